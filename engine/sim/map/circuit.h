// A closed road: a smooth centre line with widths, and where along it a point lies.
//
// The circuit is a curve through the given points, resampled at even steps of about two metres. It
// never changes once made. Distances are metres from the first point in driving order and may be
// any number of laps either way; offsets are metres to the left. It copies its points, and the
// caller destroys it.
#pragma once

#include "base/error.h"
#include "base/grid.h"

typedef struct cb_circuit cb_circuit;

typedef struct {
    cb_vec position;
    double right, left; // metres of road on each side
} cb_circuit_point;

typedef struct {
    cb_vec position, forward;
    double right, left;
    double curvature; // 1/m, positive turning left
} cb_circuit_node;

typedef struct {
    double distance, offset;
} cb_station;

// Repeated points are dropped. Fails if what is left is no loop, or too short or long a one.
cb_circuit *cb_circuit_create(const cb_circuit_point *points, int count, cb_error *error);
void cb_circuit_destroy(cb_circuit *circuit);

double cb_circuit_length(const cb_circuit *circuit);
int cb_circuit_node_count(const cb_circuit *circuit);
double cb_circuit_spacing(const cb_circuit *circuit);
// The index wraps round.
const cb_circuit_node *cb_circuit_node_at(const cb_circuit *circuit, int index);
cb_circuit_node cb_circuit_at(const cb_circuit *circuit, double distance);
cb_vec cb_circuit_position(const cb_circuit *circuit, cb_station station);

// The nodes whose road may reach into the area.
cb_grid_search cb_circuit_find_nodes(const cb_circuit *circuit, cb_bounds area);

// Searches the whole circuit, and answers on the lap nearest to `near`. Where two roads are close,
// it takes the one running along `facing` (which may be zero).
cb_station cb_circuit_locate(const cb_circuit *circuit, cb_vec point, cb_vec facing, double near);

// Moves on from the last distance, so a crossing or a neighbouring straight is never mistaken for
// this road. Far from it, the distance stays put until the point comes back.
cb_station cb_circuit_follow(const cb_circuit *circuit, cb_vec point, double last_distance);

// The starting grid, from slot 1 at pole position. False once the grid would be a lap long.
bool cb_circuit_slot(const cb_circuit *circuit, int slot, cb_station *station);

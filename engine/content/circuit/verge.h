// The plan of the land beside a circuit's road: where kerbs and traps go, and how far out the
// barrier stands. It owns its lists and borrows the circuit. Nothing fails: where there is no room
// for a barrier, the plan is left open.
#pragma once

#include "sim/map/circuit.h"

// A side is the sign of an offset.
enum { CB_RIGHT_SIDE = -1, CB_LEFT_SIDE = 1 };

// One side of one node.
typedef struct {
    double reach; // metres from the road's edge to the barrier
    double trap;  // 0 along a straight, up to 1 outside a corner
    bool kerb;
    bool open; // another road is too close for there to be a barrier
} cb_verge_plan;

typedef struct {
    const cb_circuit *circuit;
    int count;
    cb_verge_plan *sides[2];
} cb_verge;

cb_verge cb_plan_verge(const cb_circuit *circuit, double run_off, double trap_run_off);
void cb_verge_free(cb_verge *verge);

// The index wraps round.
cb_verge_plan *cb_verge_at(const cb_verge *verge, int side, int index);

// The point that is `beyond` metres past the road's edge.
cb_vec cb_past_edge(const cb_circuit_node *node, int side, double beyond);

// Whether a point beside this node lies on some other part of the road.
bool cb_on_other_road(const cb_verge *verge, int index, cb_vec point);

// The curvature round a node, averaged over this many metres each way.
double cb_mean_curvature(const cb_circuit *circuit, int index, double reach);

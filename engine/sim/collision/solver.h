// Bends the movers' shifts and velocities to obey a list of constraint rows: contacts, ropes and
// hitches.
//
// It solves twice. First the shifts, so that no row ends the tick overlapping: that is what stops
// tunnelling, and it parts overlapping bodies without giving them speed. Then the velocities, on
// just the rows that ended up touching, with bounce and friction. Rows against fixed things go
// at the end of the list. They are solved again alone, so that when something must give, it is
// never a wall.
#pragma once

#include "sim/collision/mover.h"

enum { CB_FIXED = -1 };

typedef struct {
    int first, second; // movers; the first may be CB_FIXED
    cb_vec normal;     // from the first to the second
    cb_vec first_arm, second_arm;
    double gap;
    double bounce, friction;
    bool rigid; // the gap is held at zero from both sides
    bool crash; // the movers' `give` counts

    // Results. `closing` is the speed of approach in m/s, and `impulse` is in N s.
    double closing, impulse;

    // The solver's own.
    double normal_mass, tangent_mass, push, rub;
    bool touching;
} cb_constraint;

void cb_solve(cb_constraint *rows, int count, cb_mover *movers);

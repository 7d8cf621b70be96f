#include "sim/collision/solver.h"

enum { MOST_PASSES = 16 };
static const double SLOP = 0.005;          // metres of overlap that are left alone
static const double PARTING_SHARE = 0.4;   // of any more, removed each tick
static const double FASTEST_PARTING = 0.1; // metres a tick
static const double QUIET_IMPACT = 1;      // m/s; gentler ones do not bounce
static const double SHIFT_SETTLED = 1e-5;  // metres
static const double SPEED_SETTLED = 1e-4;  // m/s

typedef struct {
    const cb_constraint *row;
    const cb_mover *first, *second;
    cb_twist *first_motion, *second_motion;
    double first_give, second_give;
} joined;

typedef enum { SHIFTS, VELOCITIES } quantity;

static joined join(const cb_constraint *row, cb_mover *movers, cb_mover *fixed, quantity which)
{
    cb_mover *first = row->first == CB_FIXED ? fixed : &movers[row->first];
    cb_mover *second = &movers[row->second];
    return (joined){row,
                    first,
                    second,
                    which == SHIFTS ? &first->shift : &first->velocity,
                    which == SHIFTS ? &second->shift : &second->velocity,
                    row->crash ? first->give : 1,
                    row->crash ? second->give : 1};
}

static double parting(const joined *pair, cb_vec axis)
{
    return cb_dot(cb_sub(cb_twist_at(*pair->second_motion, pair->row->second_arm),
                         cb_twist_at(*pair->first_motion, pair->row->first_arm)),
                  axis);
}

static double mass_along(const joined *pair, cb_vec axis)
{
    double first_lever = cb_cross(pair->row->first_arm, axis);
    double second_lever = cb_cross(pair->row->second_arm, axis);
    double first = pair->first->per_mass + first_lever * first_lever * pair->first->per_inertia;
    double second =
        pair->second->per_mass + second_lever * second_lever * pair->second->per_inertia;
    return 1 / (first * pair->first_give + second * pair->second_give);
}

static void kick(cb_twist *motion, const cb_mover *mover, cb_vec arm, cb_vec impulse)
{
    motion->linear = cb_along(motion->linear, impulse, mover->per_mass);
    motion->angular += cb_cross(arm, impulse) * mover->per_inertia;
}

// Moves *total toward what makes the pair part at `target` along the axis, keeping it within its
// limits, and returns how much the parting changed.
static double relax(const joined *pair, cb_vec axis, double mass, double target, double *total,
                    double least, double most)
{
    double wanted = cb_clamp(*total + mass * (target - parting(pair, axis)), least, most);
    double change = wanted - *total;
    if (change == 0)
        return 0;
    *total = wanted;
    kick(pair->first_motion, pair->first, pair->row->first_arm,
         cb_scale(axis, -change * pair->first_give));
    kick(pair->second_motion, pair->second, pair->row->second_arm,
         cb_scale(axis, change * pair->second_give));
    return fabs(change) / mass;
}

static double least_impulse(const cb_constraint *row)
{
    return row->rigid ? -INFINITY : 0;
}

static double least_parting(const cb_constraint *row)
{
    double gap = row->gap;
    if (row->rigid)
        return cb_clamp(-gap, -FASTEST_PARTING, FASTEST_PARTING);
    return gap >= 0 ? -gap : cb_clamp(PARTING_SHARE * (-gap - SLOP), 0, FASTEST_PARTING);
}

static void solve_shifts(cb_constraint *rows, int count, cb_mover *movers, cb_mover *fixed)
{
    double worst = INFINITY;
    for (int pass = 0; pass < MOST_PASSES && worst > SHIFT_SETTLED; pass++) {
        worst = 0;
        for (cb_constraint *row = rows; row < rows + count; row++) {
            joined pair = join(row, movers, fixed, SHIFTS);
            worst = cb_max(worst, relax(&pair, row->normal, row->normal_mass, least_parting(row),
                                        &row->push, least_impulse(row), INFINITY));
        }
    }
}

static void find_touching(cb_constraint *rows, int count, cb_mover *movers, cb_mover *fixed)
{
    for (cb_constraint *row = rows; row < rows + count; row++) {
        joined pair = join(row, movers, fixed, SHIFTS);
        row->touching =
            row->rigid || row->push > 0 || row->gap + parting(&pair, row->normal) < SLOP;
    }
}

static void solve_velocities(cb_constraint *rows, int count, cb_mover *movers, cb_mover *fixed)
{
    double worst = INFINITY;
    for (int pass = 0; pass < MOST_PASSES && worst > SPEED_SETTLED; pass++) {
        worst = 0;
        for (cb_constraint *row = rows; row < rows + count; row++) {
            if (!row->touching)
                continue;
            joined pair = join(row, movers, fixed, VELOCITIES);
            double grip = row->friction * fabs(row->impulse);
            double rebound = row->closing > QUIET_IMPACT ? row->bounce * row->closing : 0;
            worst = cb_max(worst, relax(&pair, cb_left(row->normal), row->tangent_mass, 0,
                                        &row->rub, -grip, grip));
            worst = cb_max(worst, relax(&pair, row->normal, row->normal_mass, rebound,
                                        &row->impulse, least_impulse(row), INFINITY));
        }
    }
}

void cb_solve(cb_constraint *rows, int count, cb_mover *movers)
{
    if (count == 0)
        return;
    cb_mover fixed = {0};
    for (cb_constraint *row = rows; row < rows + count; row++) {
        joined pair = join(row, movers, &fixed, VELOCITIES);
        row->normal_mass = mass_along(&pair, row->normal);
        row->tangent_mass = mass_along(&pair, cb_left(row->normal));
        row->closing = -parting(&pair, row->normal);
        row->push = row->impulse = row->rub = 0;
    }
    int walls = count;
    while (walls > 0 && rows[walls - 1].first == CB_FIXED)
        walls--;
    solve_shifts(rows, count, movers, &fixed);
    solve_shifts(rows + walls, count - walls, movers, &fixed);
    find_touching(rows, count, movers, &fixed);
    solve_velocities(rows, count, movers, &fixed);
    solve_velocities(rows + walls, count - walls, movers, &fixed);
}

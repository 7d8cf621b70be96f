#include "sim/tyre/batch.h"

#include "base/memory.h"
#include "sim/tyre/tune.h"

// Slip ratio and angle are reported against at least this speed, in m/s.
static const float SLIP_SPEED_FLOOR = 0.5F;

typedef struct {
    const cb_vehicle_def *def;
} occupant;

struct cb_tyre_batch {
    CB_ARRAY(cb_tyre_block) blocks;
    CB_ARRAY(occupant) lanes;
    cb_tyre_kernel *kernel;
    int substeps;
    double substep;
};

static cb_tyre_kernel *kernel_for(cb_simd simd)
{
#if defined(__x86_64__)
    if (simd == CB_AVX512)
        return cb_tyre_kernel_16;
    if (simd == CB_AVX2)
        return cb_tyre_kernel_8;
#endif
    return simd == CB_SCALAR ? cb_tyre_kernel_1 : cb_tyre_kernel_4;
}

cb_tyre_batch *cb_tyre_batch_create(cb_simd simd, int substeps, double tick_seconds)
{
    cb_tyre_batch *batch = cb_alloc(1, sizeof *batch);
    batch->kernel = kernel_for(simd);
    batch->substeps = substeps;
    batch->substep = tick_seconds / substeps;
    return batch;
}

void cb_tyre_batch_destroy(cb_tyre_batch *batch)
{
    free(batch->blocks.items);
    free(batch->lanes.items);
    free(batch);
}

static cb_tyre_block *block_of(const cb_tyre_batch *batch, int lane)
{
    return &batch->blocks.items[lane / CB_BLOCK_LANES];
}

static const cb_vehicle_def *def_of(const cb_tyre_batch *batch, int lane)
{
    return batch->lanes.items[lane].def;
}

static cb_tyre_state state_of(const cb_tyre_batch *batch, int lane)
{
    cb_tyre_state state = {0};
    cb_read_lane(&state, block_of(batch, lane)->state,
                 CB_USED(cb_tyre_state, def_of(batch, lane)->axle_count), lane % CB_BLOCK_LANES);
    return state;
}

static void set_state(cb_tyre_batch *batch, int lane, const cb_tyre_state *state)
{
    cb_write_lane(block_of(batch, lane)->state, state, sizeof *state, lane % CB_BLOCK_LANES);
}

static void occupy(cb_tyre_batch *batch, int lane, const cb_vehicle_def *def)
{
    cb_tyre_block *block = block_of(batch, lane);
    cb_tyre_tune tune = cb_tune_tyres(def, batch->substep);
    cb_write_lane(block->tune, &tune, sizeof tune, lane % CB_BLOCK_LANES);
    block->axle_count = cb_maxi(block->axle_count, def->axle_count);
    batch->lanes.items[lane].def = def;
}

void cb_tyre_batch_add(cb_tyre_batch *batch, const cb_vehicle_def *def)
{
    int lane = batch->lanes.count;
    CB_RESIZE(batch->lanes, lane + 1);
    CB_RESIZE(batch->blocks, lane / CB_BLOCK_LANES + 1);
    occupy(batch, lane, def);
    cb_tyre_batch_reset(batch, lane, 0);
}

void cb_tyre_batch_remove(cb_tyre_batch *batch, int lane)
{
    int last = batch->lanes.count - 1;
    cb_tyre_state state = state_of(batch, last);
    occupy(batch, lane, def_of(batch, last));
    set_state(batch, lane, &state);
    batch->lanes.count--;
}

void cb_tyre_batch_clear(cb_tyre_batch *batch)
{
    batch->lanes.count = 0;
}

void cb_tyre_batch_reset(cb_tyre_batch *batch, int lane, double speed)
{
    const cb_vehicle_def *def = def_of(batch, lane);
    cb_tyre_tune tune = cb_tune_tyres(def, batch->substep);
    cb_tyre_state state = {.direction = 1};
    for (int axle = 0; axle < def->axle_count; axle++) {
        state.axles[axle][CB_LEFT] = state.axles[axle][CB_RIGHT] = (cb_tyre_wheel_state){
            .tread_speed = (float)speed,
            .ground_speed = (float)speed,
            .load = tune.axles[axle].rest_load / 2,
        };
    }
    set_state(batch, lane, &state);
}

static cb_vec wheel_position(const cb_vehicle *vehicle, const cb_axle_def *axle, int side)
{
    cb_vec local = {axle->x, side == CB_LEFT ? axle->track / 2 : -axle->track / 2};
    return cb_add(vehicle->pose.position, cb_to_world(local, vehicle->forward));
}

static void gather(cb_tyre_tick *tick, const cb_vehicle *vehicle, const cb_vehicle_def *def,
                   const cb_terrain *terrain)
{
    const cb_controls *controls = &vehicle->controls;
    tick->motion = (cb_tyre_motion){.vx = (float)vehicle->velocity.x,
                                    .vy = (float)vehicle->velocity.y,
                                    .yaw_rate = (float)vehicle->yaw_rate};
    tick->forward_x = (float)vehicle->forward.x;
    tick->forward_y = (float)vehicle->forward.y;
    tick->steer = (float)controls->steer;
    tick->throttle = controls->locked ? 0 : (float)controls->throttle;
    tick->brake = controls->locked ? 1 : (float)controls->brake;
    tick->handbrake = controls->locked ? 1 : (float)controls->handbrake;
    tick->direction = controls->reverse ? -1 : 1;
    for (int axle = 0; axle < def->axle_count; axle++) {
        for (int side = CB_LEFT; side <= CB_RIGHT; side++) {
            int under =
                cb_terrain_surface_at(terrain, wheel_position(vehicle, &def->axles[axle], side));
            const cb_surface *surface = cb_terrain_surface(terrain, under);
            tick->axles[axle][side] =
                (cb_tyre_ground){surface->grip, surface->rolling_resistance, surface->drag};
        }
    }
}

void cb_tyre_batch_step(cb_tyre_batch *batch, const cb_terrain *terrain, const cb_vehicle *vehicles,
                        cb_mover *movers)
{
    cb_row rows[CB_ROWS_IN(cb_tyre_tick)] = {0};
    for (int first = 0; first < batch->lanes.count; first += CB_BLOCK_LANES) {
        int count = cb_mini(CB_BLOCK_LANES, batch->lanes.count - first);
        for (int i = 0; i < count; i++) {
            const cb_vehicle_def *def = def_of(batch, first + i);
            cb_tyre_tick tick;
            gather(&tick, &vehicles[first + i], def, terrain);
            cb_write_lane(rows, &tick, CB_USED(cb_tyre_tick, def->axle_count), i);
        }

        batch->kernel(block_of(batch, first), rows, count, batch->substeps, (float)batch->substep);

        for (int i = 0; i < count; i++) {
            cb_tyre_motion motion;
            cb_read_lane(&motion, rows, sizeof motion, i);
            movers[first + i].velocity = (cb_twist){{motion.vx, motion.vy}, motion.yaw_rate};
            movers[first + i].shift = (cb_twist){{motion.shift_x, motion.shift_y}, motion.turn};
        }
    }
}

cb_chassis cb_tyre_batch_chassis(const cb_tyre_batch *batch, int lane)
{
    cb_tyre_state state = state_of(batch, lane);
    return (cb_chassis){state.steer_angle, state.pitch, state.roll};
}

cb_wheel cb_tyre_batch_wheel(const cb_tyre_batch *batch, int lane, int wheel,
                             const cb_vehicle *vehicle, const cb_terrain *terrain)
{
    const cb_axle_def *axle = &def_of(batch, lane)->axles[wheel / 2];
    cb_tyre_wheel_state state = state_of(batch, lane).axles[wheel / 2][wheel % 2];
    cb_vec position = wheel_position(vehicle, axle, wheel % 2);
    float pace = cb_maxf(fabsf(state.ground_speed), SLIP_SPEED_FLOOR);
    float slip = state.tread_speed - state.ground_speed;
    return (cb_wheel){
        .position = position,
        .steer_angle = (float)cb_asin(cb_clamp(state.steer_sine, -1, 1)),
        .spin = state.tread_speed / axle->wheel_radius,
        .slip_ratio = slip / pace,
        .slip_angle = (float)cb_atan2(-state.side_speed, pace),
        .slip_speed = sqrtf(slip * slip + state.side_speed * state.side_speed),
        .load = state.load,
        .demand = state.demand,
        .surface = cb_terrain_surface_at(terrain, position),
    };
}

void cb_tyre_batch_save(const cb_tyre_batch *batch, int lane, cb_bytes *out)
{
    uint32_t size = (uint32_t)CB_USED(cb_tyre_state, def_of(batch, lane)->axle_count);
    cb_tyre_state state = state_of(batch, lane);
    CB_WRITE(out, size);
    cb_bytes_write(out, &state, size);
}

void cb_tyre_batch_restore(cb_tyre_batch *batch, int lane, double speed, cb_reader *in)
{
    uint32_t size = 0;
    CB_READ(in, size);
    if (size == CB_USED(cb_tyre_state, def_of(batch, lane)->axle_count)) {
        cb_tyre_state state = {0};
        cb_reader_read(in, &state, size);
        set_state(batch, lane, &state);
    } else {
        cb_reader_take(in, size);
        cb_tyre_batch_reset(batch, lane, speed);
    }
}

#include "game/telemetry.h"

#include "formats/text.h"

#include <inttypes.h>
#include <string.h>

void cb_telemetry_header(cb_bytes *out)
{
    cb_bytes_print(
        out, "tick,time,id,vehicle,x,y,z,heading,speed,vx,vy,vz,yaw_rate,slip_angle,pitch,roll,"
             "heave,airborne,throttle,brake,handbrake,steer,reverse,steer_angle,gear,rpm,slide,"
             "progress,front_demand,rear_demand\n");
}

// An id comes from a file's name. It starts with a letter, a digit or `_`, so it is no formula.
static void write_text(const char *text, cb_bytes *out)
{
    cb_bytes safe = {0};
    cb_printable_text(text, strlen(text), &safe);
    const char *quote = strpbrk(safe.data, "\",;\t\n") ? "\"" : "";
    cb_bytes_print(out, "%s", quote);
    for (const char *c = safe.data; *c; c++)
        cb_bytes_print(out, *c == '"' ? "%c\"" : "%c", *c);
    cb_bytes_print(out, "%s", quote);
    cb_bytes_free(&safe);
}

// The most that any tyre ahead of the centre of mass, or behind it, is asked for.
static double demand_on(const cb_world *world, const cb_vehicle *vehicle, bool front)
{
    double most = 0;
    for (int i = 0; i < cb_wheel_count(cb_world_def_of(world, vehicle)); i++) {
        cb_wheel wheel = cb_world_wheel(world, vehicle, i);
        if ((cb_point_in(vehicle, wheel.position).x > 0) == front)
            most = cb_max(most, wheel.demand);
    }
    return most;
}

static void write_row(const cb_run_parts *run, const cb_vehicle *v, cb_bytes *out)
{
    int64_t tick = cb_world_tick(run->world);
    cb_chassis chassis = cb_world_chassis(run->world, v);
    const cb_controls *controls = &v->controls;
    cb_vec local = cb_to_local(v->velocity, v->forward);
    // clang-format off
    double values[] = {
        v->pose.position.x, v->pose.position.y, chassis.z, v->pose.heading,
        cb_speed_of(v), v->velocity.x, v->velocity.y, v->stance.climb, v->yaw_rate,
        cb_atan2(local.y, fabs(local.x)),
        chassis.ground_pitch + chassis.pitch, chassis.ground_roll + chassis.roll,
        v->springs.heave.at, v->stance.airborne,
        controls->throttle, controls->brake, controls->handbrake, controls->steer, controls->reverse,
        chassis.steer_angle, v->driveline.gear, v->driveline.rpm, chassis.slide, v->station.distance,
        demand_on(run->world, v, true), demand_on(run->world, v, false),
    };
    // clang-format on
    cb_bytes_print(out, "%" PRId64 ",%.4f,%" PRIu32 ",", tick, (double)tick * CB_TICK_SECONDS,
                   v->number);
    write_text(cb_garage_find(run->garage, v->spec_key)->id, out);
    for (int i = 0; i < CB_COUNT(values); i++)
        cb_bytes_print(out, ",%.*g", i < 2 ? 10 : 7, values[i] + 0.0);
    cb_bytes_print(out, "\n");
}

void cb_telemetry_rows(const cb_run *run, cb_bytes *out)
{
    cb_run_parts parts = cb_run_parts_of(run);
    int count = 0;
    const cb_vehicle *vehicles = cb_world_vehicles(parts.world, &count);
    for (int i = 0; i < count; i++)
        write_row(&parts, &vehicles[i], out);
}

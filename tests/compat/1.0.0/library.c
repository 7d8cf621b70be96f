// Makes every call of libcamber. It exits with the line of the first that goes wrong.
#include <camber/camber.h>

#define EXPECT(holds) \
    if (!(holds))     \
    return __LINE__

static int use(camber_world *world, camber_spec *spec)
{
    static const char *const keys[] = {"downforce",          "drag",
                                       "rolling_resistance", "bounce",
                                       "cg_height",          "grip",
                                       "axles.1.steer",      "axles.1.drive",
                                       "axles.2.brake",      "axles.2.wheel_radius",
                                       "axles.2.grip"};
    for (unsigned i = 0; i < sizeof keys / sizeof *keys; i++)
        EXPECT(camber_spec_set(spec, keys[i], 0.5));
    EXPECT(camber_spec_set(spec, "mass", 1000) && camber_spec_set(spec, "yaw_inertia", 1500));
    EXPECT(camber_spec_set(spec, "length", 4) && camber_spec_set(spec, "width", 2));
    EXPECT(camber_spec_set(spec, "brake_force", 9000) &&
           camber_spec_set(spec, "handbrake_force", 9000));
    EXPECT(camber_spec_set(spec, "steering.lock_deg", 30) &&
           camber_spec_set(spec, "steering.rate_deg", 120));
    EXPECT(camber_spec_set(spec, "motor.power", 1e5) &&
           camber_spec_set(spec, "motor.max_force", 1500));
    EXPECT(camber_spec_set(spec, "motor.max_speed", 50) &&
           camber_spec_set(spec, "motor.reverse_speed", 5));
    EXPECT(camber_spec_set(spec, "axles.1.x", 1.3) && camber_spec_set(spec, "axles.1.track", 1.6));
    EXPECT(camber_spec_set(spec, "axles.1.cornering_stiffness", 1e5));
    EXPECT(camber_spec_set(spec, "rolling_resistance", 0) && camber_spec_set(spec, "grip", 1));
    EXPECT(!camber_spec_set(spec, "mass", -1) && camber_error()[0] != 0);

    const double wall[] = {30, -20, 30, 20};
    EXPECT(camber_world_add_wall(world, wall, 2));
    camber_car car = camber_world_spawn(world, spec, 0, 1, 0, 5);
    EXPECT(car != 0 && camber_car_set(world, car, "throttle", 2));
    uint64_t hash = camber_world_hash(world);
    while (camber_world_time(world) < 0.999)
        camber_world_step(world);
    EXPECT(camber_world_hash(world) != hash && camber_car_get(world, car, "throttle") == 1);
    EXPECT(camber_car_get(world, car, "speed") > 6.2 && camber_car_get(world, car, "vx") < 6.6);
    EXPECT(camber_car_get(world, car, "y") > 0.99 && camber_car_get(world, car, "vy") < 0.01);
    for (int tick = 0; tick < 600; tick++)
        camber_world_step(world);
    EXPECT(camber_car_get(world, car, "x") > 20 && camber_car_get(world, car, "x") < 30);

    EXPECT(camber_car_set(world, car, "reverse", 1) && camber_car_set(world, car, "steer", 1));
    EXPECT(camber_car_set(world, car, "brake", 0) && camber_car_set(world, car, "handbrake", 0));
    for (int tick = 0; tick < 120; tick++)
        camber_world_step(world);
    EXPECT(camber_car_get(world, car, "steer_angle") > 0 &&
           camber_car_get(world, car, "yaw_rate") < 0);
    EXPECT(camber_car_get(world, car, "heading") < 0);
    EXPECT(camber_car_remove(world, car) && !camber_car_remove(world, car));
    return 0;
}

int main(void)
{
    camber_world *world = camber_world_create();
    camber_spec *spec = camber_spec_create();
    int line = use(world, spec);
    camber_spec_destroy(spec);
    camber_world_destroy(world);
    return line;
}

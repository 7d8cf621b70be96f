// Takes a heavy car to 100 km/h, brakes, and says how far that took.
//
//     cc brake_test.c $(pkg-config --cflags --libs camber) -o brake_test
#include <camber/camber.h>
#include <stdio.h>

int main(void)
{
    camber_world *world = camber_world_create();
    camber_spec *spec = camber_spec_create();
    camber_car car = 0;
    if (camber_spec_set(spec, "mass", 1600) && camber_spec_set(spec, "motor.power", 110e3))
        car = camber_world_spawn(world, spec, 0, 0, 0, 0);
    camber_spec_destroy(spec);
    if (!car) {
        fprintf(stderr, "%s\n", camber_error());
        camber_world_destroy(world);
        return 1;
    }

    camber_car_set(world, car, "throttle", 1);
    while (camber_car_get(world, car, "speed") < 100 / 3.6)
        camber_world_step(world);
    printf("0 to 100 km/h in %.1f s\n", camber_world_time(world));

    double mark = camber_car_get(world, car, "x");
    camber_car_set(world, car, "throttle", 0);
    camber_car_set(world, car, "brake", 1);
    while (camber_car_get(world, car, "speed") > 0.01)
        camber_world_step(world);
    printf("and back to rest in %.0f m\n", camber_car_get(world, car, "x") - mark);

    camber_world_destroy(world);
    return 0;
}

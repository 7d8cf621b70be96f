// What a frame costs: at night beside SDL's software renderer, and at its worst in a split screen.
#include "bench.h"
#include "peers/stand_in.h"
#include "platform/system.h"
#include "workshop.h"

enum { WARM_UP = 120, NIGHT_FRAMES = 900, RACE_FRAMES = 9000, RACES = 2 };

static double timed_draw(workshop *w)
{
    double start = cb_cpu_seconds();
    draw(w, 0.5);
    return cb_cpu_seconds() - start;
}

static void night(void)
{
    static double ours[NIGHT_FRAMES];
    static double theirs[NIGHT_FRAMES];
    workshop *w = open_workshop(true);
    add_mod(w, "tests/mods/pictures");
    begin(w, "pictures:throng", NULL, false);
    stand_in *scene = stand_in_create(CB_VIEW_WIDTH, CB_VIEW_HEIGHT);
    for (int frame = -WARM_UP; frame < NIGHT_FRAMES; frame++) {
        play(w, 1);
        ours[cb_maxi(frame, 0)] = timed_draw(w);
        double start = cb_cpu_seconds();
        stand_in_draw(scene, frame);
        theirs[cb_maxi(frame, 0)] = cb_cpu_seconds() - start;
    }
    double median = bench_median(ours, NIGHT_FRAMES);
    bench_heading("The town at night in rain, with 200 vehicles and people and 40 lamps in view");
    bench_row("Camber", "%.2f ms", 1e3 * median);
    bench_row("SDL's software renderer, flat", "%.2f ms, %.2f times ours",
              1e3 * bench_median(theirs, NIGHT_FRAMES),
              bench_median(theirs, NIGHT_FRAMES) / median);
    stand_in_destroy(scene);
    close_workshop(w);
}

// The race is the same each time, so the quicker of two goes at a frame drops only the machine's
// own stalls.
static void split_screen(const char *name, const char *map_file)
{
    static double frames[RACE_FRAMES];
    for (int race = 0; race < RACES; race++) {
        workshop *w = open_workshop(true);
        if (map_file)
            ask_for(w, "map_file", cb_string_value(map_file));
        ask_for(w, "players", cb_integer_value(4));
        set_option(w, "opponents", cb_integer_value(16));
        set_option(w, "laps", cb_integer_value(5));
        begin(w, "base:race", NULL, false);
        draw(w, 0.5);
        for (int frame = 0; frame < RACE_FRAMES; frame++) {
            double start = cb_cpu_seconds();
            play(w, 1);
            draw(w, 0.5);
            double seconds = cb_cpu_seconds() - start;
            frames[frame] = race == 0 ? seconds : cb_min(frames[frame], seconds);
        }
        close_workshop(w);
    }
    double median = bench_median(frames, RACE_FRAMES);
    double worst = bench_quantile(frames, RACE_FRAMES, 0.999);
    bench_row(name, "median %.2f ms; 99.9th percentile %.2f ms, %.1f times that", 1e3 * median,
              1e3 * worst, worst / median);
}

int main(void)
{
    night();
    bench_heading("A tick and a frame, with four players and 20 cars");
    split_screen("Larkfield", NULL);
    const char *spa = bench_spa();
    if (spa)
        split_screen("Spa", spa);
    return 0;
}

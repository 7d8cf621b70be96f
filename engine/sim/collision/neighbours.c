#include "sim/collision/neighbours.h"

// A plot is wider than its mover's reach by this many metres, and this many ticks of its travel.
// Wider plots last longer and list more pairs.
static const double LEEWAY = 2.5;
static const double LEEWAY_TICKS = 2;

typedef struct {
    cb_neighbours *near;
    const cb_terrain *terrain;
} survey;

void cb_expect_movers(cb_neighbours *near, int count)
{
    near->outgrown = count != near->plots.count;
    CB_RESIZE(near->reaches, count);
    CB_RESIZE(near->travels, count);
    CB_RESIZE(near->plots, count);
    CB_RESIZE(near->by_wall, count);
    CB_RESIZE(near->parts, cb_parts_for(count));
}

// Shell's sort. There are seldom more than a few, but a pile may have thousands.
static void sort_by_second(cb_pair *pairs, int count)
{
    for (int stride = count / 3 + 1; stride > 0; stride = stride == 2 ? 1 : stride / 3) {
        for (int i = stride; i < count; i++) {
            cb_pair moved = pairs[i];
            int place = i;
            for (; place >= stride && pairs[place - stride].second > moved.second; place -= stride)
                pairs[place] = pairs[place - stride];
            pairs[place] = moved;
        }
    }
}

static void survey_part(void *context, int part)
{
    const survey *s = context;
    const cb_circle *plots = s->near->plots.items;
    cb_neighbourhood *found = &s->near->parts.items[part];
    cb_span span = cb_part_of(s->near->plots.count, part);
    found->pairs.count = 0;
    for (int i = span.first; i < span.end; i++) {
        int start = found->pairs.count;
        cb_crowd_search search = cb_crowd_find(
            &s->near->crowd,
            cb_bounds_around(plots[i].centre, plots[i].radius + s->near->crowd.largest_radius));
        for (int other = 0; cb_crowd_next(&search, &other);) {
            if (other > i && cb_circles_touch(&plots[i], &plots[other]))
                CB_PUSH(found->pairs, (cb_pair){i, other});
        }
        if (found->pairs.count - start > 1)
            sort_by_second(found->pairs.items + start, found->pairs.count - start);

        cb_grid_search walls = cb_terrain_find_walls(
            s->terrain, cb_bounds_around(plots[i].centre, plots[i].radius + CB_WALL_ALLOWANCE));
        s->near->by_wall.items[i] = cb_grid_next(&walls, &(int){0});
    }
}

void cb_update_neighbours(cb_neighbours *near, const cb_terrain *terrain, cb_workers workers)
{
    if (!near->outgrown)
        return;
    for (int i = 0; i < near->plots.count; i++) {
        cb_circle plot = near->reaches.items[i];
        plot.radius += LEEWAY + LEEWAY_TICKS * near->travels.items[i];
        near->plots.items[i] = plot;
    }
    cb_crowd_fill(&near->crowd, near->plots.items, near->plots.count);
    cb_share_out(workers, survey_part, &(survey){near, terrain}, near->parts.count);
}

void cb_neighbours_free(cb_neighbours *near)
{
    for (int i = 0; i < near->parts.capacity; i++)
        free(near->parts.items[i].pairs.items);
    free(near->parts.items);
    free(near->reaches.items);
    free(near->travels.items);
    free(near->plots.items);
    free(near->by_wall.items);
    cb_crowd_free(&near->crowd);
}

#include "render/model.h"

cb_model *cb_model_create(void)
{
    cb_model *model = cb_alloc(1, sizeof *model);
    model->key = (uintptr_t)model;
    model->frames = 1;
    return model;
}

static void note_uses(cb_layer_uses *uses, const cb_shape *shape)
{
    unsigned hidden = shape->hidden;
    uses->used = true;
    uses->painted |= shape->finish == CB_PAINT;
    uses->steered |= shape->steer != 0;
    uses->spun |= shape->finish == CB_SPOKES;
    uses->lit |= shape->finish == CB_LAMP || shape->finish == CB_BRAKE_LAMP ||
                 shape->finish == CB_REVERSE_LAMP;
    uses->changes_with_driver |= (hidden & 3) != hidden >> CB_WAITING;
    uses->changes_with_motion |= (hidden & 5) != (hidden >> CB_ROLLING_EMPTY & 5);
}

static double bulk_of(const cb_blocker *blocker)
{
    return blocker->half_size.x * blocker->half_size.y * blocker->top;
}

// Only the bulkiest few are kept. Light passes under what is overhead, such as a tree's crown.
static void add_blocker(cb_model *model, const cb_shape *shape)
{
    enum { MOST = 8 };
    static const double OVERHEAD = 1.4;
    static const double SQUARED_CIRCLE = 0.85;
    double fit = shape->form == CB_BOX ? 1 : SQUARED_CIRCLE;
    cb_blocker blocker = {{shape->centre.x, shape->centre.y},
                          cb_direction(shape->heading),
                          {fit * shape->half_size.x, fit * shape->half_size.y},
                          shape->centre.z + shape->half_size.z};
    if (shape->centre.z - shape->half_size.z > OVERHEAD || shape->pitch != 0 || shape->roll != 0 ||
        shape->frame > 1 || shape->hidden)
        return;
    if (model->blockers.count < MOST) {
        CB_PUSH(model->blockers, blocker);
        return;
    }
    cb_blocker *least = model->blockers.items;
    CB_EACH(known, model->blockers)
        least = bulk_of(known) < bulk_of(least) ? known : least;
    if (bulk_of(&blocker) > bulk_of(least))
        *least = blocker;
}

void cb_model_add(cb_model *model, cb_shape shape)
{
    cb_vec3 half = shape.half_size;
    double across = cb_length((cb_vec){half.x, half.y});
    double diagonal = cb_length((cb_vec){across, half.z});
    bool tilted = shape.pitch != 0 || shape.roll != 0;
    double out = cb_length((cb_vec){shape.centre.x, shape.centre.y});
    model->frames = cb_maxi(model->frames, shape.frame);
    if (shape.form == CB_LIGHT) {
        model->shine = cb_max(model->shine, out + 2 * half.x);
        CB_PUSH(model->lights, shape);
        return;
    }
    model->radius = cb_max(model->radius, out + (tilted ? diagonal : across));
    model->height = cb_max(model->height, shape.centre.z + (tilted ? diagonal : half.z));
    add_blocker(model, &shape);
    note_uses(&model->layers[shape.unsprung ? CB_UNSPRUNG : CB_SPRUNG], &shape);
    CB_PUSH(model->shapes, shape);
}

void cb_model_destroy(cb_model *model)
{
    if (!model)
        return;
    free(model->shapes.items);
    free(model->lights.items);
    free(model->blockers.items);
    free(model);
}

cb_bounds cb_model_reach(const cb_model *model, cb_vec position, double z)
{
    static const double OUTLINE = 0.3;
    cb_vec top = cb_project(position, z + model->height);
    cb_vec points[] = {position, cb_unproject(top.x, top.y),
                       cb_shadow_of(position, z + model->height)};
    return cb_bounds_of(points, CB_COUNT(points), model->radius + OUTLINE);
}

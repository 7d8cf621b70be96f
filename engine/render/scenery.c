#include "render/scenery.h"

static const double CELL = 16;

void cb_scenery_seal(cb_scenery *scenery)
{
    int most = cb_maxi(scenery->markings.count, scenery->props.count);
    cb_bounds *bounds = cb_alloc((size_t)most, sizeof *bounds);
    for (int i = 0; i < scenery->markings.count; i++)
        bounds[i] = cb_bounds_of(scenery->markings.items[i].corners, 4, 0);
    scenery->marking_grid = cb_grid_create(bounds, scenery->markings.count, CELL);
    for (int i = 0; i < scenery->props.count; i++)
        bounds[i] = cb_model_reach(scenery->props.items[i].model, scenery->props.items[i].position);
    scenery->prop_grid = cb_grid_create(bounds, scenery->props.count, CELL);
    free(bounds);
}

void cb_scenery_free(cb_scenery *scenery)
{
    CB_EACH(model, scenery->models)
        cb_model_destroy(*model);
    free(scenery->models.items);
    free(scenery->looks.items);
    free(scenery->markings.items);
    free(scenery->props.items);
    cb_grid_destroy(scenery->marking_grid);
    cb_grid_destroy(scenery->prop_grid);
    *scenery = (cb_scenery){0};
}

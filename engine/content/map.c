#include "content/map.h"

#include "content/circuit/centre_line.h"
#include "content/circuit/dressing.h"
#include "content/looks.h"
#include "content/map_parts.h"

#include <string.h>

static const double WALL_PIECE = 1; // metres of wall in one sprite

typedef CB_ARRAY(cb_vec) point_list;

static point_list build_points(const cb_value *points)
{
    point_list list = {0};
    CB_EACH(point, points->children)
        CB_PUSH(list, (cb_vec){cb_as_number(cb_at(point, 0)), cb_as_number(cb_at(point, 1))});
    return list;
}

static cb_pose build_pose(const cb_value *def)
{
    return (cb_pose){{cb_get_number(def, "x"), cb_get_number(def, "y")},
                     cb_get_number(def, "heading_deg") * CB_DEGREE};
}

static void add_surface(cb_map *map, const cb_value *def)
{
    cb_terrain_add_surface(map->terrain, cb_build_surface(def));
    CB_PUSH(map->scenery.looks, cb_build_surface_look(def));
    CB_PUSH(map->surface_ids, cb_copy_string(def->key));
}

static void add_surfaces(cb_map *map, const cb_value *surfaces, const char *ground)
{
    add_surface(map, cb_get(surfaces, ground));
    CB_EACH(def, surfaces->children) {
        if (strcmp(def->key, ground) != 0)
            add_surface(map, def);
    }
}

static void add_area(cb_map *map, const cb_value *def)
{
    point_list points = build_points(cb_get(def, "points"));
    int surface = cb_map_surface(map, cb_get(def, "surface"));
    cb_terrain_add_patch(map->terrain, (cb_patch){points.items, points.count, surface});
    free(points.items);
}

static const cb_model *wall_piece(cb_map *map, const cb_value *def)
{
    float height = cb_get_float(def, "height");
    cb_model *model = cb_model_create();
    cb_model_add(model,
                 (cb_shape){
                     .ramp = cb_ramp_of(cb_build_colour(cb_get(def, "color"))),
                     .centre = {0, 0, height / 2},
                     .half_size = {(float)WALL_PIECE / 2 + 0.1F,
                                   cb_maxf(cb_get_float(def, "thickness") / 2, 0.08F), height / 2},
                 });
    return cb_map_keep_model(map, model);
}

static void add_wall(cb_map *map, const cb_value *def)
{
    point_list points = build_points(cb_get(def, "points"));
    if (cb_get_boolean(def, "closed") && points.count > 0)
        CB_PUSH(points, points.items[0]);
    cb_terrain_add_wall(map->terrain, points.items, points.count, cb_get_number(def, "thickness"),
                        cb_get_number(def, "height"));
    const cb_model *piece = wall_piece(map, def);
    cb_prop_row row = {{.items = &piece, .count = 1}, WALL_PIECE};
    for (int i = 0; i + 1 < points.count; i++)
        cb_map_add_row(map, &row, &points.items[i], 2);
    free(points.items);
}

static void add_props(cb_map *map, const cb_value *def)
{
    const cb_model *model = cb_map_keep_model(map, cb_build_model(cb_get(def, "model")));
    CB_EACH(place, cb_get(def, "at")->children) {
        cb_pose pose = build_pose(place);
        CB_PUSH(map->scenery.props, (cb_prop){model, pose.position, pose.heading});
    }
}

cb_map *cb_build_map(const cb_value *definition, cb_error *error)
{
    cb_map *map = cb_alloc(1, sizeof *map);
    map->scenery.terrain = map->terrain = cb_terrain_create();
    add_surfaces(map, cb_get(definition, "surfaces"), cb_get_string(definition, "ground"));
    if (cb_has(definition, "circuit")) {
        map->circuit = cb_build_centre_line(cb_get(definition, "circuit"), error);
        if (!map->circuit) {
            cb_map_destroy(map);
            return NULL;
        }
        cb_dress_circuit(map, cb_get(cb_get(definition, "circuit"), "theme"));
    }
    CB_EACH(area, cb_get(definition, "areas")->children)
        add_area(map, area);
    CB_EACH(wall, cb_get(definition, "walls")->children)
        add_wall(map, wall);
    CB_EACH(props, cb_get(definition, "props")->children)
        add_props(map, props);
    CB_EACH(slot, cb_get(definition, "grid")->children)
        CB_PUSH(map->grid, build_pose(slot));
    cb_terrain_seal(map->terrain);
    cb_scenery_seal(&map->scenery);
    return map;
}

void cb_map_destroy(cb_map *map)
{
    if (!map)
        return;
    CB_EACH(id, map->surface_ids)
        free(*id);
    free(map->surface_ids.items);
    free(map->grid.items);
    cb_scenery_free(&map->scenery);
    cb_circuit_destroy(map->circuit);
    cb_terrain_destroy(map->terrain);
    free(map);
}

bool cb_map_slot(const cb_map *map, int slot, cb_placement *placement)
{
    cb_station station;
    if (slot >= 1 && slot <= map->grid.count) {
        *placement = (cb_placement){.pose = map->grid.items[slot - 1]};
        return true;
    }
    if (map->grid.count > 0 || !map->circuit || !cb_circuit_slot(map->circuit, slot, &station))
        return false;
    *placement = (cb_placement){
        .pose = {cb_circuit_position(map->circuit, station),
                 cb_heading(cb_circuit_at(map->circuit, station.distance).forward)},
        .near_distance = station.distance,
    };
    return true;
}

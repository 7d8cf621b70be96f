// The actors on each car, and undoing what a part did to cars and crews before it failed.
#include "script/stage/private.h"

#include <string.h>

cb_actor *cb_next_in_crew(cb_stage *stage, cb_handle car, int *actor)
{
    if (car.id.slot >= (uint32_t)stage->crews.capacity)
        return NULL;
    *actor = *actor ? stage->actors.items[*actor].crewmate : stage->crews.items[car.id.slot];
    for (; *actor; *actor = stage->actors.items[*actor].crewmate) {
        cb_actor *found = &stage->actors.items[*actor];
        if (found->saved.car.number == car.number && !found->saved.stopped)
            return found;
    }
    return NULL;
}

void cb_join_crew(cb_stage *stage, int actor)
{
    cb_actor *joining = &stage->actors.items[actor];
    if (joining->script->kind == CB_MODE)
        return;
    int slot = (int)joining->saved.car.id.slot;
    CB_RESERVE(stage->crews, slot + 1);
    joining->crewmate = stage->crews.items[slot];
    stage->crews.items[slot] = actor;
}

void cb_dismiss(cb_stage *stage, cb_actor *actor)
{
    cb_will_change_actor(stage, actor);
    actor->saved.stopped = true;
}

void cb_dismiss_crew(cb_stage *stage, cb_handle car, bool parts_too)
{
    cb_actor *actor = NULL;
    for (int i = 0; (actor = cb_next_in_crew(stage, car, &i));) {
        if (parts_too || actor->script->kind != CB_PART)
            cb_dismiss(stage, actor);
    }
}

void cb_let_go(cb_stage *stage, cb_handle car)
{
    cb_vehicle *vehicle = cb_world_find(stage->setting.world, car.id);
    if (!vehicle)
        return;
    cb_will_change_vehicle(stage, vehicle);
    vehicle->controls = (cb_controls){.locked = vehicle->controls.locked};
    vehicle->driveline.gear = vehicle->driveline.engaged;
    cb_actor *mate = NULL;
    for (int i = 0; (mate = cb_next_in_crew(stage, car, &i));) {
        cb_will_change_actor(stage, mate);
        memset(mate->actions, 0, sizeof mate->actions);
    }
}

// A part that changes one car again and again needs only the first copy.
void cb_will_change_vehicle(cb_stage *stage, const cb_vehicle *vehicle)
{
    cb_undo *undo = &stage->undo;
    for (int i = undo->mark.changed_vehicles; i < undo->vehicles.count; i++) {
        if (undo->vehicles.items[i].number == vehicle->number)
            return;
    }
    if (undo->parts_running > 0)
        CB_PUSH(undo->vehicles, *vehicle);
}

void cb_will_change_actor(cb_stage *stage, const cb_actor *actor)
{
    cb_undo *undo = &stage->undo;
    for (int i = undo->mark.changed_actors; i < undo->actors.count; i++) {
        if (undo->actors.items[i].key == actor->key)
            return;
    }
    if (undo->parts_running > 0)
        CB_PUSH(undo->actors, *actor);
}

cb_undo_mark cb_begin_part(cb_stage *stage)
{
    cb_undo *undo = &stage->undo;
    cb_undo_mark outer = undo->mark;
    undo->parts_running++;
    undo->mark = (cb_undo_mark){stage->actors.count, undo->vehicles.count, undo->actors.count};
    return outer;
}

// A part cannot move or remove a vehicle, so a copy can be put back whole.
static void roll_back(cb_stage *stage)
{
    cb_undo *undo = &stage->undo;
    while (undo->vehicles.count > undo->mark.changed_vehicles) {
        const cb_vehicle *was = &undo->vehicles.items[--undo->vehicles.count];
        *cb_world_find(stage->setting.world, was->id) = *was;
    }
    while (undo->actors.count > undo->mark.changed_actors) {
        const cb_actor *was = &undo->actors.items[--undo->actors.count];
        CB_EACH(actor, stage->actors)
            *actor = actor->key == was->key ? *was : *actor;
    }
    for (int i = undo->mark.actors; i < stage->actors.count; i++)
        stage->actors.items[i].saved.stopped = true;
}

void cb_end_part(cb_stage *stage, cb_undo_mark outer, bool failed)
{
    cb_undo *undo = &stage->undo;
    if (failed)
        roll_back(stage);
    undo->mark = outer;
    if (--undo->parts_running == 0)
        undo->vehicles.count = undo->actors.count = 0;
}

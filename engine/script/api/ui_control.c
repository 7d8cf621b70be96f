// ui:control, which names what a player must press.
#include "script/api/api.h"
#include "script/stage/private.h"

#include <string.h>

// NULL unless the player has it in hand. With no legend, it is SDL's name.
static const char *label_of(const cb_legend *legend, int player, const char *binding)
{
    return legend ? legend->label(legend->context, player, binding) : strchr(binding, ':') + 1;
}

static const cb_action *find_action(lua_State *L, const cb_ui_target *target, const char *name)
{
    if (target->stage != cb_lua_owner(L))
        return NULL;
    const cb_script *script = target->stage->actors.items[cb_lua_current_call(L)->actor].script;
    bool of_part = script->kind == CB_PART;
    CB_EACH(action, target->stage->actions) {
        if (action->player == target->player && action->of_part == of_part &&
            strcmp(action->owner, of_part ? script->id : "mode") == 0 &&
            strcmp(action->name, name) == 0)
            return action;
    }
    return NULL;
}

int cb_ui_control(lua_State *L)
{
    const cb_ui_target *target = cb_lua_check_ui(L);
    const cb_legend *legend = target->legend;
    const char *name = luaL_checkstring(L, 2);
    if (cb_lua_host(L)->is_binding(name)) {
        lua_pushstring(L, label_of(legend, 0, name));
        return 1;
    }
    const cb_action *action = find_action(L, target, name);
    if (!action)
        return luaL_error(L, "'%s' is neither in this script's `bindings` nor a control", name);
    const cb_value *bindings = cb_bindings_of(action, legend ? legend->rebound : NULL);
    const char *label = NULL;
    for (int player = target->player; !label && player >= 0; player -= target->player) {
        for (int i = 0; !label && i < bindings->children.count; i++)
            label = label_of(legend, player, cb_as_string(cb_at(bindings, i)));
    }
    lua_pushstring(L, label ? label : "(unbound)");
    return 1;
}

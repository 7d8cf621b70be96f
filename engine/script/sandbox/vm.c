#include "base/memory.h"
#include "script/data/vectors.h"
#include "script/sandbox/chunks.h"
#include "script/sandbox/vm_private.h"

#include <lualib.h>
#include <stdio.h>
#include <string.h>

enum { MOST_BYTES = 512 << 20 };

// The state that the watchdog watches: the innermost that is running.
static cb_vm *volatile watched;

// Each block starts with its birth number, which gives objects an order that addresses do not, and
// in the low byte the account that it is charged to.
static void *allocate(void *context, void *old, size_t old_size, size_t size)
{
    cb_vm *vm = context;
    uint64_t *block = old ? (uint64_t *)old - 1 : NULL;
    old_size = old ? old_size : 0;
    uint64_t header = old ? *block : ++vm->objects_made * CB_MOST_ACCOUNTS + (uint64_t)vm->charged;
    if (size > old_size && size - old_size > MOST_BYTES - vm->bytes)
        return NULL;
    block = cb_pool_resize(&vm->pool, block, old ? sizeof *block + old_size : 0,
                           size ? sizeof *block + size : 0, 2 * (size_t)MOST_BYTES);
    if (size > 0 && !block)
        return NULL;
    vm->bytes += size - old_size;
    vm->accounts[header % CB_MOST_ACCOUNTS].bytes += size - old_size;
    if (size == 0)
        return NULL;
    *block = header;
    return block + 1;
}

uint64_t cb_lua_birth(const void *object)
{
    return ((const uint64_t *)object)[-1] / CB_MOST_ACCOUNTS;
}

static const char OVERFLOW[] = "stack overflow: does a function call itself for ever?";

static int account_of(cb_vm *vm, const char *mod)
{
    int i = 0;
    while (mod && i < vm->account_count && strcmp(vm->accounts[i].mod, mod) != 0)
        i++;
    if (i < vm->account_count || i == CB_MOST_ACCOUNTS)
        return cb_mini(i, CB_MOST_ACCOUNTS - 1);
    snprintf(vm->accounts[i].mod, sizeof vm->accounts[i].mod, "%s", mod);
    return vm->account_count++;
}

// Settles the time of the call that has been running, if one has, and starts charging another.
static void charge(cb_vm *vm, int account)
{
    double now = vm->clock ? vm->clock() : 0;
    vm->accounts[vm->charged].seconds += vm->front.call ? now - vm->charged_since : 0;
    vm->charged_since = now;
    vm->charged = account;
    vm->charged_mod = NULL;
}

const cb_account *cb_vm_accounts(const cb_vm *vm, int *count)
{
    *count = vm->account_count;
    return vm->accounts;
}

void cb_vm_set_clock(cb_vm *vm, double (*seconds)(void))
{
    vm->clock = seconds;
}

const cb_host *cb_lua_host(lua_State *L)
{
    return cb_lua_vm(L)->host;
}

cb_bytes *cb_lua_scratch(lua_State *L)
{
    cb_bytes *scratch = &cb_lua_vm(L)->scratch;
    scratch->size = 0;
    return scratch;
}

void cb_check_time(lua_State *L)
{
    if (!cb_vm_out_of_time(cb_lua_vm(L)))
        return;
    lua_pushfstring(L, "stopped after running for %d s: is there a loop that never ends?",
                    cb_lua_current_call(L)->milliseconds / 1000);
    lua_error(L);
}

// Runs before every instruction once time is up, so a pcall cannot swallow the error.
static void stop_script(lua_State *L, lua_Debug *event)
{
    (void)event;
    cb_check_time(L);
}

// A standing hook would slow every script by half, so it is set only when time is up.
void cb_watchdog_pulse(int milliseconds)
{
    cb_vm *vm = watched;
    if (!vm || cb_vm_out_of_time(vm))
        return;
    vm->milliseconds_left -= milliseconds;
    if (cb_vm_out_of_time(vm))
        lua_sethook(vm->running, stop_script, LUA_MASKCOUNT, 1);
}

void cb_vm_switch_to(cb_vm *vm, lua_State *thread)
{
    vm->running = thread;
    if (lua_gethook(thread))
        lua_sethook(thread, NULL, 0, 0);
    if (cb_vm_out_of_time(vm))
        lua_sethook(thread, stop_script, LUA_MASKCOUNT, 1);
}

static int locate_error(lua_State *L)
{
    cb_lua_describe_error(L, 1, &cb_lua_vm(L)->located);
    return 1;
}

static void explain(cb_vm *vm, lua_State *L, int status, cb_error *error)
{
    if (status == LUA_ERRRUN)
        *error = vm->located;
    else if (status == LUA_ERRMEM)
        cb_fail(error, "out of memory: scripts may use %d MB in all", MOST_BYTES >> 20);
    else
        cb_fail(error, "%s", OVERFLOW);
    if (!error->file[0] && vm->front.call->file)
        cb_error_locate(error, vm->front.call->mod, vm->front.call->file, 0);
    lua_pop(L, 1);
}

bool cb_lua_call_as(lua_State *L, cb_call *call, int arguments, cb_error *error)
{
    cb_vm *vm = cb_lua_vm(L);
    int handler = lua_gettop(L) - arguments;
    lua_pushcfunction(L, locate_error);
    lua_insert(L, handler);

    cb_vm *outer_vm = watched;
    watched = NULL;
    cb_call *outer_call = vm->front.call;
    cb_random *outer_random = vm->random;
    int outer_time = vm->milliseconds_left;
    int outer_account = vm->charged;
    charge(vm, account_of(vm, call->mod));
    cb_random fresh = {call->random || !call->file ? 0 : cb_hash_string(call->file)};
    vm->front.call = call;
    vm->random = call->random ? call->random : &fresh;
    vm->milliseconds_left = call->milliseconds;
    cb_vm_switch_to(vm, L);
    watched = vm;

    int status = lua_pcall(L, arguments, 1, handler);

    watched = NULL;
    call->timed_out = status != LUA_OK && cb_vm_out_of_time(vm);
    if (status != LUA_OK)
        explain(vm, L, status, error);
    lua_remove(L, handler);
    charge(vm, outer_account);
    vm->front.call = outer_call;
    vm->random = outer_random;
    vm->milliseconds_left = outer_time;
    cb_vm_switch_to(vm, L);
    watched = outer_vm;
    return status == LUA_OK;
}

void cb_lua_renew_call(lua_State *L)
{
    cb_vm *vm = cb_lua_vm(L);
    const cb_call *call = vm->front.call;
    if (call->mod != vm->charged_mod) {
        charge(vm, account_of(vm, call->mod));
        vm->charged_mod = call->mod;
    }
    vm->random = call->random;
    bool hooked = cb_vm_out_of_time(vm);
    vm->milliseconds_left = call->milliseconds;
    if (hooked)
        cb_vm_switch_to(vm, L);
}

typedef struct {
    cb_job *job;
    void *data;
} errand;

static int run_errand(lua_State *L)
{
    const errand *task = lua_touserdata(L, 1);
    lua_pop(L, 1);
    task->job(L, task->data);
    return 0;
}

bool cb_vm_run(cb_vm *vm, cb_call *call, cb_job *job, void *data, cb_error *error)
{
    // Pushing these two allocates nothing, so nothing can fail outside the protected call.
    lua_State *L = vm->running;
    if (!lua_checkstack(L, 3))
        return cb_fail(error, "%s", OVERFLOW);
    lua_pushcfunction(L, run_errand);
    lua_pushlightuserdata(L, &(errand){job, data});
    bool good = cb_lua_call_as(L, call, 1, error);
    lua_pop(L, good ? 1 : 0);
    return good;
}

bool cb_vm_do(cb_vm *vm, cb_job *job, void *data, cb_error *error)
{
    // The engine's own work is bounded by its input, and mods run in calls nested inside it. So
    // this limit is only a last resort.
    enum { TWO_MINUTES = 120000 };
    cb_call call = {.role = CB_AS_LOADER, .milliseconds = TWO_MINUTES};
    return cb_vm_run(vm, &call, job, data, error);
}

void cb_lua_push_private(lua_State *L, const void *key, const char *weak)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) == LUA_TTABLE)
        return;
    lua_pop(L, 1);
    lua_newtable(L);
    if (weak) {
        lua_createtable(L, 0, 1);
        lua_pushstring(L, weak);
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
    }
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

static void open_libraries(lua_State *L, void *data)
{
    (void)data;
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    for (int i = 0; i < CB_COUNT(libraries); i++)
        luaL_requiref(L, libraries[i].name, libraries[i].func, 1);
    lua_settop(L, 0);
    cb_open_basics(L);
    cb_open_maths(L);
    cb_open_strings(L);
    lua_register(L, "vec", cb_lua_vec);
    cb_lua_open_engine_require(L);
    cb_lua_require(L, "sandbox/library");
}

cb_vm *cb_vm_create(const cb_host *host, void *owner, cb_error *error)
{
    cb_vm *vm = cb_alloc(1, sizeof *vm);
    *vm = (cb_vm){.host = host, .front.owner = owner, .account_count = 1, .milliseconds_left = 1};
    vm->pool.use_large_pages = host->use_large_pages;
    vm->running = vm->main = lua_newstate(allocate, vm);
    if (vm->main) {
        *(cb_vm **)lua_getextraspace(vm->main) = vm;
        // Loading keeps much of what it makes, so until it settles there is little to collect.
        lua_gc(vm->main, LUA_GCINC, 1000, 100, 10);
    }
    if (vm->main ? cb_vm_do(vm, open_libraries, NULL, error) : cb_fail(error, "out of memory"))
        return vm;
    cb_vm_destroy(vm);
    return NULL;
}

// Small steps, spread over many frames. At Lua's usual pace a whole cycle falls within one.
void cb_vm_settle(cb_vm *vm)
{
    lua_gc(vm->main, LUA_GCINC, 150, 1, 10);
}

void cb_vm_destroy(cb_vm *vm)
{
    if (!vm)
        return;
    if (vm->main)
        lua_close(vm->main);
    cb_pool_free(&vm->pool);
    cb_bytes_free(&vm->scratch);
    free(vm);
}

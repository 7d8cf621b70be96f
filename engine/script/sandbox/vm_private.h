// The inside of a cb_vm, for the files of this folder alone.
#pragma once

#include "script/sandbox/pool.h"
#include "script/sandbox/vm.h"

#include <signal.h>

// Any more mods than this share the last account.
enum { CB_MOST_ACCOUNTS = 256 };

struct cb_vm {
    cb_vm_front front;
    const cb_host *host;
    lua_State *main;
    cb_pool pool;
    size_t bytes;
    uint64_t objects_made;
    cb_bytes scratch;

    cb_account accounts[CB_MOST_ACCOUNTS];
    int account_count, charged;
    const char *charged_mod; // the address of the name that was last renewed, or NULL
    double (*clock)(void);
    double charged_since;

    cb_random *random; // the call's stream
    cb_error located;  // by the message handler, while the stack was still there

    // Shared with the watchdog's signal handler.
    lua_State *volatile running;
    volatile sig_atomic_t milliseconds_left;
};

static inline bool cb_vm_out_of_time(const cb_vm *vm)
{
    return vm->milliseconds_left <= 0;
}

// Makes `thread` the one that the watchdog stops, and stops it now if time is already up.
void cb_vm_switch_to(cb_vm *vm, lua_State *thread);

// Each replaces the parts of a standard library that are unsafe or unrepeatable.
void cb_open_basics(lua_State *L);
void cb_open_maths(lua_State *L);
void cb_open_strings(lua_State *L);

// Each replacement keeps the function that it replaces as its upvalue, for cb_call_original to call
// with all that is on the stack.
void cb_replace_functions(lua_State *L, const char *library, const luaL_Reg *replacements);
int cb_call_original(lua_State *L);

// Pushes what `tostring` gives: never an address, which would differ from run to run.
void cb_push_text_of(lua_State *L, int index);

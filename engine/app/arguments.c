#include "app/arguments.h"

#include "base/suggest.h"
#include "files/disk.h"
#include "sim/world.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

static const double LONGEST_RUN = 1e9; // seconds
enum { MOST_COMPARED = 4, FASTEST_FRAMES = 1000 };

static const struct {
    const char *name, *operand;
    int most_operands;
    const char *needs; // or NULL, if it takes no operand
    const char *purpose, *example;
} COMMANDS[CB_COMMAND_COUNT] = {
    [CB_COMMAND_MENU] = {"", "", 0, NULL, "Open the menu", "camber --mod my_mod.zip"},
    [CB_COMMAND_PLAY] = {"play", "MODE", 1, "a mode, such as base:race",
                         "Open a window straight into a mode",
                         "camber play base:race --vehicle base:taxi --set laps=5"},
    [CB_COMMAND_SIM] = {"sim", "MODE", 1, "a mode, such as base:race",
                        "Run a mode with no display, as fast as it can",
                        "camber sim base:race --map monza.csv --json --screenshot race.png"},
    [CB_COMMAND_REPLAY] = {"replay", "FILE", 1, "a replay's file",
                           "Show a replay, or check that it repeats",
                           "camber replay race.replay --verify"},
    [CB_COMMAND_LIST] = {"list", "", 0, NULL, "List the mods and what they hold",
                         "camber list --json"},
    [CB_COMMAND_EXPLAIN] = {"explain", "ID [KEY]", 2, "an id, such as base:taxi",
                            "Say which file set each value of a definition",
                            "camber explain base:taxi mass"},
    [CB_COMMAND_DYNO] = {"dyno", "VEHICLE...", MOST_COMPARED, "a vehicle, such as base:taxi",
                         "Measure a vehicle, or up to four side by side",
                         "camber dyno base:taxi base:van --plot dyno.png"},
    [CB_COMMAND_NEW] = {"new", "DIR", 1, "a name for the new mod's folder",
                        "Make a small working mod", "camber new my_mod"},
    [CB_COMMAND_CHECK] = {"check", "MOD", 1, "a mod's folder",
                          "Report every problem in a mod, and run each thing in it briefly",
                          "camber check my_mod"},
    [CB_COMMAND_TEST] = {"test", "MOD [WORD...]", INT_MAX, "a mod's folder",
                         "Run a mod's tests, or those with a word in their name",
                         "camber test my_mod"},
    [CB_COMMAND_PACK] = {"pack", "MOD", 1, "a mod's folder", "Check a mod, and make a zip of it",
                         "camber pack my_mod -o my_mod.zip"},
};

enum {
    REPLAY = 1 << CB_COMMAND_REPLAY,
    WINDOWS = 1 << CB_COMMAND_MENU | 1 << CB_COMMAND_PLAY | REPLAY,
    RUNS = 1 << CB_COMMAND_PLAY | 1 << CB_COMMAND_SIM,
    DYNO = 1 << CB_COMMAND_DYNO,
    TOOLS = 1 << CB_COMMAND_CHECK | 1 << CB_COMMAND_TEST | 1 << CB_COMMAND_PACK,
    QUESTIONS = 1 << CB_COMMAND_LIST | 1 << CB_COMMAND_EXPLAIN,
    ANY = (1 << CB_COMMAND_COUNT) - 1,
};

// clang-format off
typedef enum {
    MOD, MAP, VEHICLE, INPUT, SET, PLAYERS, SEED, SECONDS, SCREENSHOT, PLOT, TELEMETRY, RECORD,
    VERIFY, JSON, OUTPUT, FULL_SCREEN, FPS, HOME, HELP, VERSION, OPTION_COUNT,
} option;
// clang-format on

static const struct {
    const char *name, *value;
    int commands;
    const char *purpose;
} OPTIONS[OPTION_COUNT] = {
    [MOD] = {"--mod", "PATH", ANY, "Also load this folder or zip; repeatable"},
    [MAP] = {"--map", "ID|FILE", RUNS, "Use this map, or a .tmx, .csv or .lua file"},
    [VEHICLE] = {"--vehicle", "ID", RUNS, "The players' vehicle"},
    [INPUT] = {"--input", "ID", RUNS, "The players' input mapping"},
    [SET] = {"--set", "KEY=VALUE", RUNS, "Set one of the mode's options; repeatable"},
    [PLAYERS] = {"--players", "N", RUNS, "The number of local players"},
    [SEED] = {"--seed", "N", RUNS, "The random seed; sim uses 0 unless given"},
    [SECONDS] = {"--seconds", "S", RUNS | REPLAY,
                 "Stop after this much game time; sim stops at an hour"},
    [SCREENSHOT] = {"--screenshot", "FILE.png", RUNS | REPLAY, "Write the last frame"},
    [PLOT] = {"--plot", "FILE.png", DYNO, "Draw the dyno's curves"},
    [TELEMETRY] = {"--telemetry", "FILE.csv", RUNS | DYNO | REPLAY,
                   "Write a row for each vehicle in each tick"},
    [RECORD] = {"--record", "FILE", RUNS, "Write a replay"},
    [VERIFY] = {"--verify", "", 1 << CB_COMMAND_SIM | REPLAY,
                "Check that the run repeats: from snapshots, or from the replay"},
    [JSON] = {"--json", "", RUNS | REPLAY | DYNO | TOOLS | QUESTIONS,
              "Write one JSON object to stdout"},
    [OUTPUT] = {"-o", "FILE.zip", 1 << CB_COMMAND_PACK,
                "Where to write it; its id and .zip unless given"},
    [FULL_SCREEN] = {"--fullscreen", "", WINDOWS, "Start in full screen; F11 switches"},
    [FPS] = {"--fps", "N", WINDOWS, "Draw this many frames a second, and not the display's number"},
    [HOME] = {"--home", "DIR", ANY, "The user's folder, for their mods/, settings and storage"},
    [HELP] = {"--help", "", ANY, "Show this"},
    [VERSION] = {"--version", "", ANY, "Show the version"},
};

static void print_row(const char *first, const char *second, const char *purpose)
{
    printf("  %s %-*s %s\n", first, 21 - (int)strlen(first), second, purpose);
}

void cb_print_help(cb_command command)
{
    if (command == CB_COMMAND_MENU) {
        puts("Camber, a Lua-scriptable top-down vehicle engine.\n\nUsage: camber [COMMAND] "
             "[OPTIONS]\n\nCommands:");
        for (cb_command i = 0; i < CB_COMMAND_COUNT; i++)
            print_row(i == CB_COMMAND_MENU ? "(none)" : COMMANDS[i].name, COMMANDS[i].operand,
                      COMMANDS[i].purpose);
    } else {
        printf("%s.\n\nUsage: camber %s %s%s[OPTIONS]\n", COMMANDS[command].purpose,
               COMMANDS[command].name, COMMANDS[command].operand,
               *COMMANDS[command].operand ? " " : "");
    }
    puts("\nOptions:");
    for (option i = 0; i < OPTION_COUNT; i++) {
        if (command == CB_COMMAND_MENU || OPTIONS[i].commands & 1 << command)
            print_row(OPTIONS[i].name, OPTIONS[i].value, OPTIONS[i].purpose);
    }
    puts("\nFor example:");
    for (cb_command i = 0; i < CB_COMMAND_COUNT; i++) {
        if (command == CB_COMMAND_MENU || command == i)
            printf("  %s\n", COMMANDS[i].example);
    }
}

static bool refuse_word(const char *what, const cb_suggestion *near, cb_error *error)
{
    if (near->best)
        return cb_fail(error, "unknown %s '%s'; did you mean '%s'?", what, near->word, near->best);
    return cb_fail(error, "unknown %s '%s'", what, near->word);
}

static bool read_word(cb_arguments *arguments, const char *word, cb_error *error)
{
    if (arguments->command == CB_COMMAND_MENU) {
        cb_suggestion near = {.word = word};
        for (cb_command i = CB_COMMAND_PLAY; i < CB_COMMAND_COUNT; i++) {
            cb_consider(&near, COMMANDS[i].name);
            arguments->command = strcmp(word, COMMANDS[i].name) == 0 ? i : arguments->command;
        }
        return arguments->command != CB_COMMAND_MENU || refuse_word("command", &near, error);
    }
    int most = COMMANDS[arguments->command].most_operands;
    if (++arguments->operands > most && arguments->command == CB_COMMAND_DYNO)
        return cb_fail(error, "dyno compares %d vehicles at most", most);
    if (arguments->operands > most)
        return cb_fail(error, "'%s' is one argument too many", word);
    if (1 << arguments->command & TOOLS && !arguments->subject) {
        arguments->subject = word;
        if (cb_exists(word))
            CB_PUSH(arguments->mods, word);
    } else if (1 << arguments->command & RUNS) {
        cb_value_set(&arguments->request, "mode", cb_string_value(word));
    } else {
        cb_value_append(&arguments->words, cb_string_value(word));
    }
    return arguments->command != CB_COMMAND_REPLAY || cb_exists(word) ||
           cb_fail(error, "there is no file '%s'", word);
}

static bool read_whole(const char *text, uint64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return end != text && *end == '\0' && errno == 0;
}

static bool read_seconds(const char *text, int64_t *ticks)
{
    char *end = NULL;
    double seconds = strtod(text, &end);
    if (end == text || *end != '\0' || !(seconds >= 0 && seconds <= LONGEST_RUN))
        return false;
    *ticks = (int64_t)(seconds * CB_TICKS_PER_SECOND + 0.5);
    return true;
}

static bool read_setting(cb_value *request, const char *text)
{
    const char *equals = strchr(text, '=');
    if (!equals || equals == text)
        return false;
    cb_value options = cb_value_copy(cb_get(request, "options"));
    char *key = cb_copy(text, (size_t)(equals - text));
    cb_value_set(&options, key, cb_string_value(equals + 1));
    cb_value_set(request, "options", options);
    free(key);
    return true;
}

static bool must_exist(option which, const char *path, cb_error *error)
{
    return cb_exists(path) ||
           cb_fail(error, "%s: there is no file or folder '%s'", OPTIONS[which].name, path);
}

// An id has no dot, so a name with one is a file.
static bool read_map(cb_value *request, const char *name, cb_error *error)
{
    bool is_file = strpbrk(name, "./") != NULL;
    cb_value_set(request, "map", is_file ? (cb_value){0} : cb_string_value(name));
    cb_value_set(request, "map_file", is_file ? cb_string_value(name) : (cb_value){0});
    return !is_file || must_exist(MAP, name, error);
}

static bool apply(cb_arguments *arguments, option which, const char *value, cb_error *error)
{
    cb_value *request = &arguments->request;
    uint64_t whole = 0;
    const char *wanted = NULL;
    switch (which) {
    case MOD: CB_PUSH(arguments->mods, value); return must_exist(MOD, value, error);
    case MAP: return read_map(request, value, error);
    case VEHICLE: cb_value_set(request, "vehicle", cb_string_value(value)); break;
    case INPUT: cb_value_set(request, "input", cb_string_value(value)); break;
    case SET: wanted = read_setting(request, value) ? NULL : "KEY=VALUE"; break;
    case PLAYERS:
        wanted = read_whole(value, &whole) ? NULL : "a whole number";
        cb_value_set(request, "players", cb_integer_value((int64_t)whole));
        break;
    case SEED:
        wanted = read_whole(value, &arguments->seed) ? NULL : "a whole number";
        arguments->seeded = true;
        break;
    case SECONDS:
        wanted = read_seconds(value, &arguments->ticks) ? NULL : "a number of seconds";
        break;
    case TELEMETRY: arguments->telemetry = value; break;
    case PLOT:
    case SCREENSHOT: arguments->screenshot = value; break;
    case OUTPUT: arguments->output = value; break;
    case RECORD: arguments->record = value; break;
    case FPS:
        wanted = read_whole(value, &whole) && whole >= 1 && whole <= FASTEST_FRAMES
                     ? NULL
                     : "a number from 1 to 1000";
        arguments->frame_rate = (double)whole;
        break;
    case HOME: arguments->home = value; break;
    case VERIFY: arguments->verify = true; break;
    case JSON: arguments->json = true; break;
    case FULL_SCREEN: arguments->full_screen = true; break;
    case VERSION: arguments->version = true; break;
    default: arguments->help = true;
    }
    return !wanted || cb_fail(error, "%s needs %s, not '%s'", OPTIONS[which].name, wanted, value);
}

// Reads "--name", "--name VALUE" or "--name=VALUE" at argv[*index], and steps past its value.
static bool read_option(cb_arguments *arguments, char **argv, int *index, bool *given,
                        cb_error *error)
{
    const char *word = strcmp(argv[*index], "-h") == 0 ? "--help" : argv[*index];
    size_t length = strcspn(word, "=");
    cb_suggestion near = {.word = word};
    for (option i = 0; i < OPTION_COUNT; i++) {
        cb_consider(&near, OPTIONS[i].name);
        if (strlen(OPTIONS[i].name) != length || strncmp(word, OPTIONS[i].name, length) != 0)
            continue;
        given[i] = true;
        const char *value = word[length] ? word + length + 1 : NULL;
        if (!*OPTIONS[i].value)
            return value ? cb_fail(error, "%s takes no value", OPTIONS[i].name)
                         : apply(arguments, i, "", error);
        value = value ? value : argv[++*index];
        return value ? apply(arguments, i, value, error)
                     : cb_fail(error, "%s needs %s after it", OPTIONS[i].name, OPTIONS[i].value);
    }
    return refuse_word("option", &near, error);
}

bool cb_parse_arguments(int argc, char **argv, cb_arguments *arguments, cb_error *error)
{
    *arguments = (cb_arguments){.request.type = CB_RECORD, .words.type = CB_LIST, .ticks = -1};
    bool given[OPTION_COUNT] = {false};
    for (int i = 1; i < argc; i++) {
        if (!(argv[i][0] == '-' ? read_option(arguments, argv, &i, given, error)
                                : read_word(arguments, argv[i], error)))
            return false;
    }
    if (arguments->help || arguments->version)
        return true;
    const char *name = COMMANDS[arguments->command].name;
    for (option i = 0; i < OPTION_COUNT; i++) {
        if (given[i] && !(OPTIONS[i].commands & 1 << arguments->command))
            return cb_fail(error, "%s does not go with %s", OPTIONS[i].name,
                           *name ? name : "the menu");
    }
    if (COMMANDS[arguments->command].needs && arguments->operands == 0)
        return cb_fail(error, "%s needs %s", name, COMMANDS[arguments->command].needs);
    if (arguments->command == CB_COMMAND_DYNO) {
        cb_value_set(&arguments->request, "mode", cb_string_value("base:dyno"));
        cb_value_set(&arguments->request, "vehicles", cb_value_copy(&arguments->words));
    }
    cb_value_set(&arguments->request, "humans",
                 cb_boolean_value(arguments->command == CB_COMMAND_PLAY));
    return true;
}

void cb_arguments_free(cb_arguments *arguments)
{
    cb_value_free(&arguments->request);
    cb_value_free(&arguments->words);
    free(arguments->mods.items);
}

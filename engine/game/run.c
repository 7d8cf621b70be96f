#include "game/run.h"

#include "base/hash.h"

struct cb_run {
    double (*cpu_seconds)(void);
    cb_stage *stage;
    cb_value plan;
    cb_map *map;
    cb_world *world;
    cb_garage *garage;
    cb_journal journal;
    cb_timing timing;
};

static bool build_map(cb_run *run, cb_error *error)
{
    run->map = cb_build_map(cb_get(&run->plan, "map"), error);
    if (run->map)
        return true;
    const cb_value *source = cb_get(&run->plan, "circuit_source");
    cb_error_locate(error, cb_get_string(source, "mod"), cb_get_string(source, "file"),
                    error->line ? error->line : (int)cb_get_number(source, "line"));
    return false;
}

static bool prepare(cb_run *run, const cb_run_settings *settings, bool *wrong_call, cb_error *error)
{
    run->stage = cb_stage_create(settings->host, settings->mods, settings->loading, error);
    cb_value request = cb_value_copy(settings->request);
    cb_value_set(&request, "seed", cb_integer_value((int64_t)settings->seed));
    bool planned = run->stage && cb_stage_ask(run->stage, "plan", &request, &run->plan, error);
    cb_value_free(&request);
    if (!planned)
        return false;
    *wrong_call = cb_has(&run->plan, "refusal");
    if (*wrong_call)
        return cb_fail(error, "%s", cb_get_string(&run->plan, "refusal"));
    return build_map(run, error);
}

cb_run *cb_run_create(const cb_run_settings *settings, bool *wrong_call, cb_error *error)
{
    cb_run *run = cb_alloc(1, sizeof *run);
    run->cpu_seconds = settings->cpu_seconds;
    *wrong_call = false;
    if (!prepare(run, settings, wrong_call, error)) {
        cb_run_destroy(run);
        return NULL;
    }
    cb_world_def def = cb_default_world_def(run->map->terrain);
    def.circuit = run->map->circuit;
    def.simd = settings->simd;
    run->world = cb_world_create(&def);
    run->garage = cb_garage_create(run->world);

    uint64_t seed = (uint64_t)cb_get(&run->plan, "seed")->integer; // a test has its own
    double before = run->cpu_seconds();
    cb_stage_start(run->stage, &(cb_setting){&run->plan, run->map, run->world, run->garage,
                                             cb_journal_kills(&run->journal), seed});
    run->timing.script = run->cpu_seconds() - before;
    return run;
}

void cb_run_destroy(cb_run *run)
{
    if (!run)
        return;
    cb_stage_destroy(run->stage);
    cb_garage_destroy(run->garage);
    cb_world_destroy(run->world);
    cb_map_destroy(run->map);
    cb_value_free(&run->plan);
    cb_journal_free(&run->journal);
    free(run);
}

void cb_run_tick(cb_run *run, const cb_controller *controller)
{
    if (cb_run_progress(run) != CB_RUNNING)
        return;
    int count = 0;
    cb_action *actions = cb_stage_actions(run->stage, &count);
    cb_journal_play(&run->journal, cb_run_ticks(run), actions, count, controller);

    double start = run->cpu_seconds();
    cb_stage_before_step(run->stage);
    double step_start = run->cpu_seconds();
    cb_world_step(run->world);
    double step = run->cpu_seconds() - step_start;
    cb_stage_after_step(run->stage);
    run->timing.physics += step;
    run->timing.script += run->cpu_seconds() - start - step;
}

cb_run_parts cb_run_parts_of(const cb_run *run)
{
    return (cb_run_parts){run->stage, run->world, run->map, run->garage,
                          (int)cb_get_number(&run->plan, "players")};
}

int64_t cb_run_ticks(const cb_run *run)
{
    return cb_world_tick(run->world);
}

cb_progress cb_run_progress(const cb_run *run)
{
    return cb_stage_progress(run->stage);
}

cb_timing cb_run_timing(const cb_run *run)
{
    return run->timing;
}

void cb_run_save(cb_run *run, cb_snapshot *snapshot)
{
    snapshot->tick = cb_run_ticks(run);
    snapshot->bytes.size = 0;
    snapshot->scripts.count = 0;
    cb_world_save(run->world, &snapshot->bytes);
    cb_stage_save(run->stage, &snapshot->bytes, &snapshot->scripts);
}

bool cb_run_restore(cb_run *run, const cb_snapshot *snapshot, cb_error *error)
{
    cb_reader in = cb_reader_of(&snapshot->bytes);
    return cb_world_restore(run->world, &in, error) && cb_stage_restore(run->stage, &in, error);
}

void cb_snapshot_free(cb_snapshot *snapshot)
{
    cb_bytes_free(&snapshot->bytes);
    free(snapshot->scripts.items);
    *snapshot = (cb_snapshot){0};
}

uint64_t cb_run_hash(cb_run *run)
{
    cb_snapshot now = {0};
    cb_run_save(run, &now);
    uint64_t hash = cb_hash(now.bytes.data, now.bytes.size);
    cb_snapshot_free(&now);
    return hash;
}

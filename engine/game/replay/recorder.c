#include "game/replay/recorder.h"

#include "base/hash.h"
#include "game/replay/poses.h"

// Packing more state than this in every tick would slow the run, so it is done once a second.
enum { LARGEST_SUMMED = 64 << 10, MOST_TICKS = (1 << 24) - 1 };
enum { OUTLINE_POINTS = 2000 };
static const double WIDEST_CROWD = 800; // metres of radius, to narrow down from

void cb_recorder_free(cb_recorder *recorder)
{
    cb_track_free(&recorder->track);
    cb_value_free(&recorder->kinds);
    free(recorder->kind_keys.items);
    cb_snapshot_free(&recorder->latest);
    cb_bytes_free(&recorder->world);
    *recorder = (cb_recorder){0};
}

cb_checksum cb_checksum_of(const cb_snapshot *snapshot)
{
    const cb_bytes *all = &snapshot->bytes;
    size_t split = snapshot->world_size;
    return (cb_checksum){
        (uint16_t)cb_hash(all->data, split),
        (uint16_t)(cb_hash(all->data + split, all->size - split) % UINT16_MAX + 1)};
}

static cb_checksum sum_up(cb_recorder *recorder, cb_run *run)
{
    if (recorder->latest.bytes.size < LARGEST_SUMMED ||
        cb_run_ticks(run) % CB_TICKS_PER_SECOND == 0) {
        cb_run_save(run, &recorder->latest);
        return cb_checksum_of(&recorder->latest);
    }
    recorder->world.size = 0;
    cb_world_save(cb_run_parts_of(run).world, &recorder->world);
    return (cb_checksum){(uint16_t)cb_hash(recorder->world.data, recorder->world.size), 0};
}

static int kind_of(cb_recorder *recorder, const cb_run_parts *run, uint64_t key)
{
    for (int i = 0; i < recorder->kind_keys.count; i++) {
        if (recorder->kind_keys.items[i] == key)
            return i;
    }
    cb_value id = cb_string_value(cb_garage_find(run->garage, key)->id);
    cb_value kind = {0};
    cb_error unsaid; // it then has a plain stand-in
    cb_stage_ask(run->stage, "describe_vehicle", &id, &kind, &unsaid);
    cb_value_free(&id);
    recorder->kinds.type = CB_LIST;
    cb_value_append(&recorder->kinds, kind);
    CB_PUSH(recorder->kind_keys, key);
    return recorder->kind_keys.count - 1;
}

static void add_pose(cb_recorder *recorder, const cb_run_parts *run, const cb_vehicle *vehicle,
                     cb_pose_frame *frame)
{
    frame->poses[frame->count++] =
        cb_store_pose(run->world, vehicle, kind_of(recorder, run, vehicle->spec_key));
}

// In a crowd, those in a circle round the subject that holds few enough.
static void add_frame(cb_recorder *recorder, const cb_run_parts *run)
{
    const cb_vehicle *subject = cb_stage_subject(run->stage, 1);
    int count = 0;
    const cb_vehicle *vehicles = cb_world_vehicles(run->world, &count);
    cb_track *track = &recorder->track;
    cb_pose_frame frame;
    frame.count = 0;
    double radius = count > CB_MOST_POSED ? WIDEST_CROWD : INFINITY;
    for (int near = count; subject && near > CB_MOST_POSED && radius > 1;) {
        radius *= 0.7;
        near = 0;
        for (int i = 0; i < count; i++)
            near += cb_distance(vehicles[i].pose.position, subject->pose.position) <= radius;
    }
    if (subject && cb_track_pose_count(track) + CB_MOST_POSED <= CB_MOST_POSES) {
        add_pose(recorder, run, subject, &frame);
        for (int i = 0; i < count && frame.count < CB_MOST_POSED; i++) {
            if (&vehicles[i] != subject &&
                cb_distance(vehicles[i].pose.position, subject->pose.position) <= radius)
                add_pose(recorder, run, &vehicles[i], &frame);
        }
    }
    cb_track_add_frame(track, &frame);
}

void cb_recorder_add(cb_recorder *recorder, cb_run *run)
{
    int64_t tick = cb_run_ticks(run);
    if (tick != recorder->track.sums.count || tick >= MOST_TICKS)
        return;
    CB_PUSH(recorder->track.sums, sum_up(recorder, run));
    cb_run_parts parts = cb_run_parts_of(run);
    if (tick % CB_TICKS_PER_POSE == 0)
        add_frame(recorder, &parts);
}

void cb_recorder_cut(cb_recorder *recorder, int64_t tick)
{
    if (tick < cb_recorder_last(recorder))
        cb_track_cut(&recorder->track, (int)tick);
}

// Each point is x, y and the widths to the right and left, as a map gives them.
static cb_value outline_of(const cb_circuit *circuit)
{
    static const double SPACING = 6; // metres
    cb_value points = {.type = CB_LIST};
    int count = cb_clampi((int)(cb_circuit_length(circuit) / SPACING), 12, OUTLINE_POINTS);
    for (int i = 0; i < count; i++) {
        cb_circuit_node node = cb_circuit_at(circuit, cb_circuit_length(circuit) * i / count);
        double numbers[] = {node.position.x, node.position.y, node.right, node.left};
        cb_value *point = cb_value_append(&points, (cb_value){.type = CB_LIST});
        for (int k = 0; k < CB_COUNT(numbers); k++)
            cb_value_append(point, cb_number_value(floor(numbers[k] * 64 + 0.5) / 64));
    }
    return points;
}

bool cb_recorder_write(const cb_recorder *recorder, cb_run *run, const char *path, cb_error *error)
{
    cb_run_parts parts = cb_run_parts_of(run);
    cb_value about = {0};
    cb_bytes file = {0};
    bool good = cb_stage_ask(parts.stage, "provenance", &(cb_value){0}, &about, error);
    cb_value_set(&about, "engine", cb_string_value(CAMBER_VERSION));
    cb_value_set(&about, "request", cb_value_copy(parts.request));
    cb_value_set(&about, "seed", cb_integer_value((int64_t)parts.seed));
    cb_value_set(&about, "kinds", cb_value_copy(&recorder->kinds));
    if (parts.map->circuit)
        cb_value_set(&about, "outline", outline_of(parts.map->circuit));
    if (good)
        cb_encode_replay(&about, parts.journal, &recorder->track, &file);
    good = good && cb_write_file(path, &file, error);
    cb_bytes_free(&file);
    cb_value_free(&about);
    return good;
}

#include "game/replay/recorder.h"

#include "base/hash.h"

// Packing more state than this in every tick would slow the run, so it is done once a second.
enum { LARGEST_SUMMED = 64 << 10, MOST_TICKS = (1 << 24) - 1 };
enum { OUTLINE_POINTS = 2000 };
static const double CENTIMETRES = 100;
static const double THOUSANDTHS = 1000;
static const double FARTHEST = 1e6; // metres
static const double STEEPEST = 4;   // of a slope, or radians
static const double TELEPORT = 20;  // metres from one frame to the next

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

static int32_t in_units(double value, double units)
{
    return cb_round_int(cb_clamp(value, -FARTHEST, FARTHEST) * units);
}

enum { PIECES_IN_FIELD = 4, PIECE_BITS = 6 };

static int32_t pack_pieces(const uint8_t *pieces)
{
    int32_t packed = 0;
    for (int i = 0; i < PIECES_IN_FIELD; i++)
        packed |= pieces[i] << i * PIECE_BITS;
    return packed;
}

static void add_pose(cb_recorder *recorder, const cb_run_parts *run, const cb_vehicle *vehicle)
{
    cb_posture p = cb_world_posture(run->world, vehicle);
    cb_sky sky = cb_world_sky(run->world);
    CB_PUSH(recorder->track.poses,
            (cb_stored_pose){{
                [CB_POSE_NUMBER] = (int32_t)vehicle->number,
                [CB_POSE_KIND] = kind_of(recorder, run, vehicle->spec_key),
                [CB_POSE_PAINT] = (int32_t)(vehicle->paint & 0xffffff),
                [CB_POSE_X] = in_units(p.pose.position.x, CENTIMETRES),
                [CB_POSE_Y] = in_units(p.pose.position.y, CENTIMETRES),
                [CB_POSE_Z] = in_units(p.z, CENTIMETRES),
                [CB_POSE_HEADING] = in_units(p.pose.heading, THOUSANDTHS),
                [CB_POSE_SLOPE_X] = in_units(p.slope.x, THOUSANDTHS),
                [CB_POSE_SLOPE_Y] = in_units(p.slope.y, THOUSANDTHS),
                [CB_POSE_HEAVE] = in_units(p.heave, CENTIMETRES),
                [CB_POSE_PITCH] = in_units(p.pitch, THOUSANDTHS),
                [CB_POSE_ROLL] = in_units(p.roll, THOUSANDTHS),
                [CB_POSE_STEER] = in_units(p.steer_angle, THOUSANDTHS),
                [CB_POSE_BRAKE] = in_units(p.brake, THOUSANDTHS),
                [CB_POSE_OCCUPIED] = p.occupied,
                [CB_POSE_LAMPS] = p.lamps,
                [CB_POSE_PIECES] = pack_pieces(p.pieces),
                [CB_POSE_MORE_PIECES] = pack_pieces(p.pieces + PIECES_IN_FIELD),
                [CB_POSE_HOUR] = in_units(sky.hour, THOUSANDTHS),
                [CB_POSE_RAIN] = in_units(sky.rain, THOUSANDTHS),
                [CB_POSE_SNOW] = in_units(sky.snow, THOUSANDTHS),
            }});
}

static cb_posture posture_of(const cb_stored_pose *from, const cb_stored_pose *to, double share)
{
    double at[CB_POSE_FIELDS];
    for (int field = 0; field < CB_POSE_FIELDS; field++) {
        bool is_length = (field >= CB_POSE_X && field <= CB_POSE_Z) || field == CB_POSE_HEAVE;
        double units = is_length ? CENTIMETRES : THOUSANDTHS;
        double change = (to->fields[field] - (double)from->fields[field]) / units;
        change = field == CB_POSE_HEADING ? cb_wrap_angle(change) : change;
        double limit = is_length && field != CB_POSE_HEAVE ? FARTHEST : STEEPEST;
        at[field] = cb_clamp(from->fields[field] / units + share * change, -limit, limit);
    }
    cb_posture posture = {{{at[CB_POSE_X], at[CB_POSE_Y]}, at[CB_POSE_HEADING]},
                          at[CB_POSE_Z],
                          {at[CB_POSE_SLOPE_X], at[CB_POSE_SLOPE_Y]},
                          at[CB_POSE_HEAVE],
                          at[CB_POSE_PITCH],
                          at[CB_POSE_ROLL],
                          at[CB_POSE_STEER],
                          at[CB_POSE_BRAKE],
                          from->fields[CB_POSE_OCCUPIED] != 0,
                          .lamps = from->fields[CB_POSE_LAMPS] != 0};
    for (int i = 0; i < CB_MOST_PIECES; i++)
        posture.pieces[i] = (uint32_t)from->fields[CB_POSE_PIECES + i / PIECES_IN_FIELD] >>
                                i % PIECES_IN_FIELD * PIECE_BITS &
                            CB_MOST_PIECE_POSES;
    return posture;
}

cb_sky cb_sky_over(const cb_stored_pose *pose)
{
    return (cb_sky){cb_clamp(pose->fields[CB_POSE_HOUR] / THOUSANDTHS, 0, 24),
                    cb_clamp(pose->fields[CB_POSE_RAIN] / THOUSANDTHS, 0, 1),
                    cb_clamp(pose->fields[CB_POSE_SNOW] / THOUSANDTHS, 0, 1)};
}

// The same vehicle in another frame, unless it was moved there by hand; else the pose itself.
static const cb_stored_pose *match(const cb_track *track, const cb_stored_pose *pose, int frame)
{
    int count = 0;
    const cb_stored_pose *poses =
        frame >= 0 && frame < track->frames.count ? cb_track_frame(track, frame, &count) : NULL;
    for (int i = 0; i < count; i++) {
        if (poses[i].fields[CB_POSE_NUMBER] != pose->fields[CB_POSE_NUMBER])
            continue;
        double metres = cb_distance(posture_of(pose, pose, 0).pose.position,
                                    posture_of(pose, &poses[i], 1).pose.position);
        return metres < TELEPORT ? &poses[i] : pose;
    }
    return pose;
}

bool cb_track_posture(const cb_track *track, double tick, int place, cb_posture *posture)
{
    int frame = cb_clampi((int)(tick / CB_TICKS_PER_POSE), 0, track->frames.count - 1);
    int count = 0;
    const cb_stored_pose *poses = cb_track_frame(track, frame, &count);
    if (place >= count)
        return false;
    // Past the last frame, it goes on as it came.
    int step = frame + 1 < track->frames.count ? 1 : -1;
    *posture = posture_of(&poses[place], match(track, &poses[place], frame + step),
                          step * (tick / CB_TICKS_PER_POSE - frame));
    return true;
}

// In a crowd, those in a circle round the subject that holds few enough.
static void add_frame(cb_recorder *recorder, const cb_run_parts *run)
{
    const cb_vehicle *subject = cb_stage_subject(run->stage, 1);
    int count = 0;
    const cb_vehicle *vehicles = cb_world_vehicles(run->world, &count);
    cb_track *track = &recorder->track;
    int end = track->poses.count + CB_MOST_POSED;
    double radius = count > CB_MOST_POSED ? 2 * TELEPORT * TELEPORT : INFINITY;
    for (int near = count; subject && near > CB_MOST_POSED && radius > 1;) {
        radius *= 0.7;
        near = 0;
        for (int i = 0; i < count; i++)
            near += cb_distance(vehicles[i].pose.position, subject->pose.position) <= radius;
    }
    if (subject && end <= CB_MOST_POSES) {
        add_pose(recorder, run, subject);
        for (int i = 0; i < count && track->poses.count < end; i++) {
            if (&vehicles[i] != subject &&
                cb_distance(vehicles[i].pose.position, subject->pose.position) <= radius)
                add_pose(recorder, run, &vehicles[i]);
        }
    }
    CB_PUSH(track->frames, track->poses.count);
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
    cb_track *track = &recorder->track;
    if (tick >= cb_recorder_last(recorder))
        return;
    track->sums.count = (int)tick + 1;
    track->frames.count = (int)tick / CB_TICKS_PER_POSE + 1;
    track->poses.count = track->frames.items[track->frames.count - 1];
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

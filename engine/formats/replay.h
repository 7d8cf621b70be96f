// A replay file: the journal, which re-simulates a run; checksums, which prove that it did; and a
// track of poses, which can be watched whatever has changed. docs/replays.md has the layout.
//
// Zeroed, each struct is empty, and it owns its lists until it is freed.
#pragma once

#include "base/error.h"
#include "base/value.h"

enum { CB_REPLAY_FORMAT = 1, CB_TICKS_PER_POSE = 3, CB_MOST_POSED = 128, CB_MOST_POSES = 4 << 20 };

typedef struct {
    int64_t tick;
    uint64_t action; // its key
    float value;
} cb_action_change;

// All that came into a run from outside.
typedef struct {
    int64_t ticks; // how many it covers
    CB_ARRAY(cb_action_change) changes;
    CB_ARRAY(int64_t) kills; // the script calls that the watchdog stopped
    // A list, each with the `tick` that it comes before, and either a console `command`, or the
    // `tuning` from then on and whether files were `edited`.
    cb_value entries;
    cb_value reads; // see cb_stage_create
} cb_journal;

// Lengths are in centimetres, and angles, slopes, hours and shares in thousandths.
typedef enum {
    CB_POSE_NUMBER,
    CB_POSE_KIND, // its place in the replay's `kinds`
    CB_POSE_PAINT,
    CB_POSE_X,
    CB_POSE_Y,
    CB_POSE_Z,
    CB_POSE_HEADING,
    CB_POSE_SLOPE_X,
    CB_POSE_SLOPE_Y,
    CB_POSE_HEAVE,
    CB_POSE_PITCH,
    CB_POSE_ROLL,
    CB_POSE_STEER,
    CB_POSE_BRAKE,
    CB_POSE_OCCUPIED,
    CB_POSE_LAMPS,
    CB_POSE_PIECES, // the poses of its first four, in six bits each
    CB_POSE_MORE_PIECES,
    CB_POSE_HOUR, // the sky over it
    CB_POSE_RAIN,
    CB_POSE_SNOW,
    CB_POSE_FIELDS,
} cb_pose_field;

typedef struct {
    int32_t fields[CB_POSE_FIELDS];
} cb_stored_pose;

typedef struct {
    uint16_t world;
    uint16_t scripts; // zero if it was not taken
} cb_checksum;

typedef struct {
    CB_ARRAY(cb_checksum) sums; // one for each tick, from zero
    CB_ARRAY(cb_stored_pose) poses;
    // For every CB_TICKS_PER_POSE ticks, where its poses end. The first is the camera's subject.
    CB_ARRAY(int) frames;
} cb_track;

typedef struct {
    cb_value about;
    cb_journal journal;
    cb_track track;
} cb_replay;

void cb_journal_free(cb_journal *journal);
void cb_track_free(cb_track *track);
void cb_replay_free(cb_replay *replay);

// The poses of a frame that exists.
const cb_stored_pose *cb_track_frame(const cb_track *track, int frame, int *count);

// Appends the file.
void cb_encode_replay(const cb_value *about, const cb_journal *journal, const cb_track *track,
                      cb_bytes *out);
// Fills an empty replay, to be freed even if this fails. It has at least one checksum, and a frame
// for each tick that should have one. An error gives the cause but no place.
bool cb_decode_replay(const cb_bytes *file, cb_replay *replay, cb_error *error);

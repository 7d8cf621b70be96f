// Sound output. With no audio device there is no speaker, and each function takes NULL for it.
#pragma once

typedef struct cb_speaker cb_speaker;

// Gives interleaved left and right samples. It is called on another thread.
typedef void cb_sound_source(void *context, float *samples, int frames);

// The context is borrowed until the speaker is closed, which must be before the window is.
cb_speaker *cb_speaker_open(int rate, cb_sound_source *source, void *context);
void cb_speaker_close(cb_speaker *speaker);

// The source is not called between these two.
void cb_speaker_lock(cb_speaker *speaker);
void cb_speaker_unlock(cb_speaker *speaker);

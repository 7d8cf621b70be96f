// A line on stderr that says how far a long command has got, if that is a terminal.
#pragma once

// Shows nothing for the first second, and is cheap enough to call every tick. The next message on
// stderr wipes it.
void cb_show_progress(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Call this before writing to stdout.
void cb_end_progress(void);

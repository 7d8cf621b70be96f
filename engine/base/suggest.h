// "Did you mean": finds the known word nearest to a mistyped one. It borrows every word it is
// given, and allocates nothing.
#pragma once

typedef struct {
    const char *word;
    const char *best; // NULL while nothing is near enough
    int distance;
} cb_suggestion;

// Start from (cb_suggestion){.word = word}. Ties go to the first in byte order, so the order of
// the candidates does not matter.
void cb_consider(cb_suggestion *suggestion, const char *candidate);
// The nearest in a list that ends with NULL.
cb_suggestion cb_nearest_of(const char *word, const char *const *candidates);

typedef struct {
    char text[256];
} cb_hint;

// The end of a message: "; did you mean 'best'?", or nothing. A very long word is cut.
cb_hint cb_hint_of(cb_suggestion suggestion);

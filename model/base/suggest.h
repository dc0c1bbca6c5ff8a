/* Finds what a mistyped word was meant to be: offer each candidate, then read `best`. */
#pragma once

#include "model/base/error.h"

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *best; /* NULL while nothing offered is near enough */
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);
/* Adds "did you mean ...?" to the error, if there is a candidate; says whether there was. */
bool suggestion_add_help(const Suggestion *suggestion, Error *error);
/* Adds the nearest of the NULL-terminated `choices` to the error, or else lists them. */
void suggest_among(Error *error, const char *typed, const char *const *choices);

/* The position of `word` in the NULL-terminated `choices`, or -1. */
int choice_index(const char *const *choices, const char *word);

/* Insertions, deletions, changes and swaps of neighbours, ignoring letter case. */
size_t edit_distance(const char *a, const char *b);

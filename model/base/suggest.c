#include "model/base/suggest.h"

#include "model/base/text.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_COMPARED = 128 };

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

size_t edit_distance(const char *a, const char *b) {
    size_t a_length = strnlen(a, LONGEST_COMPARED);
    size_t b_length = strnlen(b, LONGEST_COMPARED);
    size_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1,
                             above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    size_t length = strlen(suggestion->typed);
    size_t distance = edit_distance(suggestion->typed, candidate);
    bool near = distance <= (length + 2) / 3 ||
                (length >= 3 && string_starts_with(candidate, suggestion->typed));
    if (near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

bool suggestion_add_help(const Suggestion *suggestion, Error *error) {
    if (suggestion->best) {
        error_add_help(error, "did you mean '%s'?", suggestion->best);
    }
    return suggestion->best != NULL;
}

void suggest_among(Error *error, const char *typed, const char *const *choices) {
    Suggestion suggestion = {.typed = typed};
    Text all = {0};
    for (size_t i = 0; choices[i]; i++) {
        suggestion_offer(&suggestion, choices[i]);
        text_printf(&all, "%s%s", i ? ", " : "", choices[i]);
    }
    if (!suggestion_add_help(&suggestion, error) && all.length) {
        error_add_help(error, "use one of: %s", text_string(&all));
    }
    text_free(&all);
}

int choice_index(const char *const *choices, const char *word) {
    for (int i = 0; choices[i]; i++) {
        if (string_equal(choices[i], word)) {
            return i;
        }
    }
    return -1;
}

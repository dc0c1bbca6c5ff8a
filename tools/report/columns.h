/* Packs a column of integers as text for the page, which unpacks it in page/data.js.
 *
 * A column is a list of tokens. 0 is a null; 1 and a count repeat the token before; any other is 2
 * plus the zigzagged difference from the last value. Tokens are written five bits to a character,
 * lowest first, in the base64 alphabet; the sixth bit says that more follow. */
#pragma once

#include "model/base/numbers.h"
#include "model/base/text.h"

/* Zero-initialise it, with the text. */
typedef struct {
    Text *text;
    int64_t last_value;
    uint64_t token, times; /* not yet written */
} ColumnWriter;

/* NO_TIME is a null. Values must lie within twice the time limit. */
void column_add(ColumnWriter *column, int64_t value);
void column_finish(ColumnWriter *column);

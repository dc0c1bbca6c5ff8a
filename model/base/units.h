/* Reading and writing quantities exactly: nothing here passes through a double. */
#pragma once

#include "model/base/numbers.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    QUANTITY_COUNT,    /* a whole number */
    QUANTITY_DURATION, /* ns */
    QUANTITY_SIZE,     /* bytes */
    QUANTITY_RATE,     /* bytes per second */
} Quantity;

/* Reads "300us", "300 µs", "1e3us", "6MiB", "25GB/s" or "64". The value is never negative.
 * Returns NULL, or what is wrong, worded to follow the quoted text. */
const char *quantity_parse(Quantity quantity, const char *text, int64_t *value);

/* Reads a decimal number, times ten to the `exponent`, rounded half away from zero.
 * Returns how many of the `length` bytes it used: 0 if there is no number or it overflows. */
size_t decimal_parse(const char *text, size_t length, int exponent, int64_t *value);

/* Returned by value, so that `duration_text(ns).text` can be a printf argument. */
typedef struct {
    char text[40];
} ShortText;

/* Text that quantity_parse reads back unchanged: "12.345us". */
ShortText quantity_text(Quantity quantity, int64_t value);
/* For people, to about four digits: "12.35 us", "6 MiB", "1,234,567". */
ShortText duration_text(int64_t ns);
ShortText size_text(int64_t bytes);
ShortText count_text(int64_t count);
/* "62%", "0.4%", "<0.1%"; "0%" of nothing. */
ShortText percent_text(int64_t part, int64_t whole);

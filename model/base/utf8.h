/* Decoding UTF-8 without a locale. */
#pragma once

#include <stdint.h>

#define UTF8_INVALID UINT32_MAX

/* Steps over one character of a terminated string, or over one byte that is not UTF-8. */
uint32_t utf8_next(const char **at);
/* Terminal columns: two for East Asian wide characters, none for combining marks. */
int utf8_columns(uint32_t code);

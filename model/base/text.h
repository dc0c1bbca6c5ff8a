/* A growing string, and the escapes that keep users' text as text. Zero-initialise it. */
#pragma once

#include "model/base/error.h"

#include <stdarg.h>
#include <stddef.h>

typedef struct {
    char *bytes;
    size_t length, capacity;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char character);
void text_add_integer(Text *text, int64_t value);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* For a terminal: control characters and bytes that are not UTF-8 become \xNN. */
void text_add_visible(Text *text, const char *string);
/* As text_add_visible, padded or cut (with "...") to `columns` on screen. */
void text_add_column(Text *text, const char *string, int columns);
/* A quoted JSON string, which is also valid YAML and safe inside an HTML script element. */
void text_add_json(Text *text, const char *string);
/* One CSV cell, quoted if need be, that a spreadsheet will not run as a formula. */
void text_add_csv(Text *text, const char *string);

static inline const char *text_string(const Text *text) { return text->bytes ? text->bytes : ""; }
void text_truncate(Text *text, size_t length);
/* Hands the string to the caller, who frees it, and leaves the text empty. */
char *text_take(Text *text);
void text_free(Text *text);

/* A new string, which the caller frees. */
char *string_printf(const char *format, ...) PRINTF_LIKE(1, 2);
char *string_vprintf(const char *format, va_list arguments) PRINTF_LIKE(1, 0);
bool string_equal(const char *a, const char *b);
bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with(const char *string, const char *suffix);
/* The width on a terminal of what text_add_visible gives; East Asian characters take two. */
int string_columns(const char *string);

static inline const char *plural(int64_t count) { return count == 1 ? "" : "s"; }

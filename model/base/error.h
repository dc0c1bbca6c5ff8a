/* Failures carry a message for the user. Only tools/ prints it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))

/* The values are the program's exit statuses. */
typedef enum { ERROR_NONE = 0, ERROR_INPUT = 2, ERROR_OUTPUT = 3 } ErrorKind;

typedef struct {
    ErrorKind kind;
    char message[2048];
} Error;

void error_set(Error *error, ErrorKind kind, const char *file, uint64_t line, const char *format,
               ...) PRINTF_LIKE(5, 6);

/* Adds a line that says what to do about the failure. */
void error_add_help(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool error_false(void) { return false; }

/* Each is false, for `return fail(...)`. They are macros so that analysers can see that. */
#define fail(error, ...) (error_set(error, ERROR_INPUT, NULL, 0, __VA_ARGS__), error_false())
/* "FILE:LINE: cause", or "FILE: cause" for line 0. */
#define fail_at(error, file, line, ...)                                                            \
    (error_set(error, ERROR_INPUT, file, line, __VA_ARGS__), error_false())
#define fail_output(error, file, ...)                                                              \
    (error_set(error, ERROR_OUTPUT, file, 0, __VA_ARGS__), error_false())

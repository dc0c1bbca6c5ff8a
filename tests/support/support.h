/* What every suite includes: Criterion, the kit, and a few assertions. */
#pragma once

#include "tests/kit/process.h"

#include <criterion/criterion.h>

/* Skips the test with a visible message, or in CI fails it. */
void skip_without(const char *what);
/* A path under ../shared, without which the test is skipped in that way. */
const char *shared_path(const char *relative);

/* The first row's columns joined by '|', further rows after '\n', as the sqlite3 shell prints. */
const char *sql_text(const char *database, const char *query);
/* The value at a path such as "$.findings[0].kind"; fails the test if `json` is not JSON. */
const char *json_text(const char *json, const char *path);
int64_t json_integer(const char *json, const char *path);

/* Functions behind macros, which keep the caller's line and evaluate each argument once. */
void expect_equal_at(const char *file, int line, int64_t actual, int64_t expected);
void expect_text_at(const char *file, int line, const char *actual, const char *expected);
void expect_contains_at(const char *file, int line, const char *text, const char *part,
                        bool wanted);
void expect_status_at(const char *file, int line, Process process, int status);

#define expect_equal(actual, expected) expect_equal_at(__FILE__, __LINE__, actual, expected)
#define expect_text(actual, expected) expect_text_at(__FILE__, __LINE__, actual, expected)
#define expect_contains(text, part) expect_contains_at(__FILE__, __LINE__, text, part, true)
#define expect_lacks(text, part) expect_contains_at(__FILE__, __LINE__, text, part, false)
#define expect_status(process, status) expect_status_at(__FILE__, __LINE__, process, status)

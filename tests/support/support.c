#include "tests/support/support.h"

#include <inttypes.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void skip_without(const char *what) {
    const char *ci = getenv("CI");
    cr_assert(!ci || !*ci, "CI needs %s", what);
    fprintf(stderr, "SKIPPED: no %s\n", what);
    cr_skip_test("no %s", what);
}

const char *shared_path(const char *relative) {
    if (access(source_path("../shared"), F_OK) != 0) {
        skip_without(kept_printf("../shared/%s", relative));
    }
    return source_path(kept_printf("../shared/%s", relative));
}

static const char *query_text(const char *database, const char *query, const char *first,
                              const char *second) {
    sqlite3 *connection = NULL;
    sqlite3_stmt *statement = NULL;
    Text rows = {0};
    int status = sqlite3_open_v2(database, &connection, SQLITE_OPEN_READONLY, NULL);
    if (status == SQLITE_OK &&
        sqlite3_prepare_v2(connection, query, -1, &statement, NULL) == SQLITE_OK) {
        sqlite3_bind_text(statement, 1, first, -1, SQLITE_STATIC);
        sqlite3_bind_text(statement, 2, second, -1, SQLITE_STATIC);
        for (int row = 0; (status = sqlite3_step(statement)) == SQLITE_ROW; row++) {
            text_add(&rows, row ? "\n" : "");
            for (int column = 0; column < sqlite3_column_count(statement); column++) {
                const char *cell = (const char *)sqlite3_column_text(statement, column);
                text_printf(&rows, "%s%s", column ? "|" : "", cell ? cell : "");
            }
        }
    }
    cr_assert(status == SQLITE_DONE, "%s: %s\n%s", query, sqlite3_errmsg(connection),
              first ? first : database);
    sqlite3_finalize(statement);
    sqlite3_close(connection);
    return kept_text(&rows);
}

const char *sql_text(const char *database, const char *query) {
    return query_text(database, query, NULL, NULL);
}

const char *json_text(const char *json, const char *path) {
    return query_text(":memory:", "SELECT json_extract(?1, ?2)", json, path);
}

int64_t json_integer(const char *json, const char *path) {
    const char *text = json_text(json, path);
    cr_assert(*text, "no %s in %s", path, json);
    return strtoll(text, NULL, 10);
}

void expect_equal_at(const char *file, int line, int64_t actual, int64_t expected) {
    cr_expect(actual == expected, "%s:%d: got %" PRId64 ", expected %" PRId64, file, line, actual,
              expected);
}

void expect_text_at(const char *file, int line, const char *actual, const char *expected) {
    cr_expect(actual && string_equal(actual, expected), "%s:%d: got\n%s\nexpected\n%s", file, line,
              actual ? actual : "NULL", expected);
}

void expect_contains_at(const char *file, int line, const char *text, const char *part,
                        bool wanted) {
    /* A command that failed prints nothing, and that must not pass for lacking the part. */
    cr_expect(text && *text && (strstr(text, part) != NULL) == wanted,
              "%s:%d: expected %s'%s' in\n%s", file, line, wanted ? "" : "no ", part,
              text ? text : "NULL");
}

void expect_status_at(const char *file, int line, Process process, int status) {
    cr_assert(process.status == status, "%s:%d: exit %d, expected %d\n%s%s", file, line,
              process.status, status, process.out, process.err);
}

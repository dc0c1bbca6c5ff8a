/* Hands the rows of a profiler database's tables to their readers. The export leaves out empty
 * tables and its columns vary by version, so each table is optional and columns are chosen by name.
 */
#pragma once

#include "model/base/progress.h"
#include "traces/profile/read/capture.h"

#include <sqlite3.h>

typedef struct {
    const char *path;
    Names strings; /* of STRING_IDS */
    Map strings_by_id;
} ProfileDatabase;

/* Has the columns that its table asks for, in that order. */
typedef struct {
    const ProfileDatabase *database;
    sqlite3_value **values;
} DatabaseRow;

/* A list of these ends with a NULL name. */
typedef struct {
    const char *name;
    const char *columns; /* with spaces between them */
    int required;        /* If the table exists, it must have this many of the first columns. */
    void (*read)(void *context, const DatabaseRow *row);
} DatabaseTable;

/* Reads the strings that the other tables refer to. Close the database either way. */
bool profile_database_open(ProfileDatabase *database, const char *path, Error *error);
/* Uses a connection of its own, so threads may call it side by side. */
bool profile_database_read_tables(const ProfileDatabase *database, const DatabaseTable *tables,
                                  void *context, Progress *progress, Error *error);
void profile_database_close(ProfileDatabase *database);

/* -1 for a NULL, which is also what a missing column reads as. */
static inline int64_t integer_at(const DatabaseRow *row, int column) {
    int64_t value = sqlite3_value_int64(row->values[column]);
    return value == 0 && sqlite3_value_type(row->values[column]) == SQLITE_NULL ? -1 : value;
}

static inline uint32_t id_at(const DatabaseRow *row, int column) {
    return capture_id(integer_at(row, column));
}

const char *text_at(const DatabaseRow *row, int column);
/* These two are for a column that refers to STRING_IDS. */
const char *string_at(const DatabaseRow *row, int column);
TextSlice slice_at(const DatabaseRow *row, int column);

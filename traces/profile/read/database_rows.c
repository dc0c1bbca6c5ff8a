#include "traces/profile/read/database_rows.h"

#include "model/base/paths.h"

#include <ctype.h>
#include <sys/stat.h>

enum { ROWS_PER_REPORT = 1 << 16 };

typedef struct {
    const ProfileDatabase *database;
    sqlite3 *sqlite;
    void *context;
    Progress *progress;
    Error *error;
    const DatabaseTable *table; /* that is being read */
    int64_t rows_read;
} TableReader;

const char *text_at(const DatabaseRow *row, int column) {
    const unsigned char *text = sqlite3_value_text(row->values[column]);
    return text ? (const char *)text : "";
}

const char *string_at(const DatabaseRow *row, int column) {
    Name name = map_get(&row->database->strings_by_id, (uint64_t)integer_at(row, column));
    return name == NONE ? "" : names_text(&row->database->strings, name);
}

TextSlice slice_at(const DatabaseRow *row, int column) {
    const char *text = string_at(row, column);
    return (TextSlice){text, strlen(text)};
}

static bool fail_sqlite(const TableReader *reader) {
    error_set(reader->error, ERROR_INPUT, reader->database->path, 0,
              "cannot be read as a database: %s", sqlite3_errmsg(reader->sqlite));
    error_add_help(reader->error,
                   "Copy or export it again, or point at the timeline JSON of the same run.");
    return false;
}

/* Whether the query compiles, and so whether what it names exists. */
static bool can_select(const TableReader *reader, const char *column, int length,
                       const char *table) {
    char *sql = string_printf("SELECT %.*s FROM %s", length, column, table);
    sqlite3_stmt *statement = NULL;
    bool ok = sqlite3_prepare_v2(reader->sqlite, sql, -1, &statement, NULL) == SQLITE_OK;
    sqlite3_finalize(statement);
    free(sql);
    return ok;
}

static bool has_table(const TableReader *reader, const char *table) {
    return can_select(reader, "1", 1, table);
}

static bool write_query(const TableReader *reader, Text *sql) {
    const DatabaseTable *table = reader->table;
    const char *column = table->columns;
    for (int i = 0; *column; i++) {
        int length = (int)strcspn(column, " ");
        bool exists = can_select(reader, column, length, table->name);
        if (!exists && i < table->required) {
            return fail_at(reader->error, reader->database->path, 0,
                           "not a profiler export that aclsim knows: table %s has no column %.*s",
                           table->name, length, column);
        }
        text_add(sql, i ? ", " : "SELECT take_row(");
        text_add_bytes(sql, exists ? column : "NULL", exists ? (size_t)length : strlen("NULL"));
        column += length + (column[length] == ' ');
    }
    text_printf(sql, ") FROM %s", table->name);
    return true;
}

/* Rows arrive as the arguments of an SQL aggregate, which costs SQLite about half as much as
 * returning each row and then each of its columns. */
static void take_row(sqlite3_context *context, int column_count, sqlite3_value **values) {
    (void)column_count;
    TableReader *reader = sqlite3_user_data(context);
    reader->table->read(reader->context, &(DatabaseRow){reader->database, values});
    if (reader->rows_read++ % ROWS_PER_REPORT == 0) {
        progress_report(reader->progress, "reading the database", reader->rows_read, 0);
    }
}

static bool read_table(TableReader *reader, const DatabaseTable *table) {
    Text sql = {0};
    reader->table = table;
    bool ok = write_query(reader, &sql) &&
              (sqlite3_exec(reader->sqlite, text_string(&sql), NULL, NULL, NULL) == SQLITE_OK ||
               fail_sqlite(reader));
    text_free(&sql);
    return ok;
}

/* "Immutable" keeps SQLite from making the -wal and -shm files that even a reader otherwise would.
 * Close the connection either way. */
static bool connect_untouched(TableReader *reader) {
    Text uri = {0};
    text_add(&uri, "file:");
    for (const unsigned char *at = (const unsigned char *)reader->database->path; *at; at++) {
        text_printf(&uri, *at < 0x80 && isalnum(*at) ? "%c" : "%%%02X", *at);
    }
    text_add(&uri, "?immutable=1");
    int status =
        sqlite3_open_v2(text_string(&uri), &reader->sqlite,
                        SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL);
    text_free(&uri);
#ifdef SQLITE_DBCONFIG_ENABLE_VIEW
    if (status == SQLITE_OK) { /* Views are turned off, because one could run for ever. */
        sqlite3_db_config(reader->sqlite, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    }
#endif
    return (status == SQLITE_OK && has_table(reader, "sqlite_master") &&
            sqlite3_create_function(reader->sqlite, "take_row", -1, SQLITE_UTF8, reader, NULL,
                                    take_row, sqlite3_result_null) == SQLITE_OK) ||
           fail_sqlite(reader);
}

bool profile_database_read_tables(const ProfileDatabase *database, const DatabaseTable *tables,
                                  void *context, Progress *progress, Error *error) {
    TableReader reader = {database, NULL, context, progress, error};
    bool ok = connect_untouched(&reader);
    for (const DatabaseTable *table = tables; ok && table->name; table++) {
        ok = !has_table(&reader, table->name) || read_table(&reader, table);
    }
    sqlite3_close(reader.sqlite);
    return ok;
}

/* SQLite cannot read a write-ahead log without writing beside the database, and without the log it
 * would see an earlier state. */
static bool refuse_unmerged_log(const char *path, Error *error) {
    char *real = realpath(path, NULL);
    char *log = string_printf("%s-wal", real ? real : path);
    struct stat status;
    bool ok = stat(log, &status) != 0 || status.st_size == 0;
    if (!ok) {
        (void)fail_at(error, path, 0, "part of it is still in %s, which aclsim does not read",
                      path_name(log));
        error_add_help(error, "Close any program that has it open, then run: sqlite3 FILE 'PRAGMA "
                              "wal_checkpoint(TRUNCATE)'");
    }
    free(log);
    free(real);
    return ok;
}

static void read_string(void *context, const DatabaseRow *row) {
    ProfileDatabase *database = context;
    map_put(&database->strings_by_id, (uint64_t)integer_at(row, 0),
            names_add(&database->strings, text_at(row, 1)));
}

bool profile_database_open(ProfileDatabase *database, const char *path, Error *error) {
    static const DatabaseTable strings = {"STRING_IDS", "id value", 2, read_string};
    *database = (ProfileDatabase){path};
    TableReader reader = {.database = database, .context = database, .error = error};
    bool ok = refuse_unmerged_log(path, error) && connect_untouched(&reader);
    if (ok && !has_table(&reader, strings.name)) {
        ok = fail_at(error, path, 0,
                     "a database, but not a profiler export: it has no STRING_IDS table");
        error_add_help(error, "Use msprof_*.db or ascend_pytorch_profiler*.db, or give "
                              "the folder that holds it.");
    }
    ok = ok && read_table(&reader, &strings);
    sqlite3_close(reader.sqlite);
    return ok;
}

void profile_database_close(ProfileDatabase *database) {
    names_free(&database->strings);
    map_free(&database->strings_by_id);
}

/* SQLite itself judges the pages that we write. Small pages make the trees deep. */
#include "model/base/units.h"
#include "sim/store/bulk.h"
#include "tests/support/support.h"

enum { WIDTH = 4 };

/* Integers on both sides of each size that SQLite stores, and NULL. */
static void fill(void *context, uint32_t row, int64_t *columns) {
    (void)context;
    int64_t power = (int64_t)1 << row % 63;
    columns[0] = row;
    columns[1] = power - row / 63 % 2;
    columns[2] = -power - 1 + (row % 63 && row / 63 % 2);
    columns[3] = row % 3 ? (int64_t)(row % 2) : NO_TIME;
}

static const char SAME_ROWS[] = "SELECT count(*), sum(a = (1 << id % 63) - id / 63 % 2 AND "
                                "b = -(1 << id % 63) - 1 + (id % 63 AND id / 63 % 2) AND "
                                "c IS CASE WHEN id % 3 THEN id % 2 END) FROM t WHERE id >= 0";

static void check_table_of(uint32_t count) {
    const char *path = scratch_path("bulk.db");
    OutputFile file;
    Error error;
    sqlite3 *database = NULL;
    cr_assert(output_file_open(&file, path, &error));
    sqlite3_open(file.temporary_path, &database);
    cr_assert(!sqlite3_exec(database,
                            "PRAGMA page_size = 512; PRAGMA auto_vacuum = NONE;"
                            "PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF;"
                            "CREATE TABLE t (id PRIMARY KEY, a, b, c) WITHOUT ROWID;"
                            "SELECT * FROM t",
                            NULL, NULL, NULL));
    cr_assert(!bulk_write(database, &file, 2, (BulkRows){count, WIDTH, fill}));
    cr_assert(!sqlite3_exec(database, "INSERT INTO t (id) VALUES (-1)", NULL, NULL, NULL));
    sqlite3_close(database);
    expect_text(sql_text(file.temporary_path, "PRAGMA integrity_check"), "ok");
    expect_text(sql_text(file.temporary_path, SAME_ROWS), kept_printf("%u|%u", count, count));
    output_file_discard(&file);
}

Test(bulk, a_table_of_any_length_is_sound_and_can_be_added_to) {
    for (uint32_t count = 1; count < 900; count++) {
        check_table_of(count);
    }
    check_table_of(300000);
}

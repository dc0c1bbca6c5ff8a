/* Fills an empty WITHOUT ROWID table by writing its B-tree's pages, as sqlite.org/fileformat.html
 * lays them out. The rows come in order of key, so there is nothing to search or balance, and this
 * is several times as fast as inserting them. */
#pragma once

#include "model/base/output_file.h"

#include <sqlite3.h>
#include <stdint.h>

enum { BULK_MOST_COLUMNS = 10 };

/* Fills in the row's columns, all integers; NO_TIME is NULL. */
typedef void FillRow(void *context, uint32_t row, int64_t *columns);

typedef struct {
    uint32_t count;
    int width; /* the key's columns come first */
    FillRow *fill;
    void *context;
} BulkRows;

/* The database is `file`, with pages under 64 KiB and no auto-vacuum. It is in no transaction.
 * Returns SQLite's status. */
int bulk_write(sqlite3 *database, const OutputFile *file, uint32_t root_page, BulkRows rows);

/* Splits delimited text into rows of cells, in place. */
#pragma once

#include "model/base/error.h"
#include "model/base/vec.h"

typedef struct {
    const char *path; /* for messages */
    char *at;         /* terminated text, which reading overwrites */
    char separator;
    uint32_t line; /* where the current row starts */
    uint32_t lines_read;
    VEC(const char *) cells; /* unquoted, without the blanks around them */
} CsvReader;

/* The file's text, which the caller frees; NULL on failure. */
char *csv_load(const char *path, size_t limit_bytes, Error *error);

static inline bool csv_at_end(const CsvReader *reader) { return !*reader->at; }

/* Reads one row into `cells`. Lines may end in LF, CRLF or CR. */
bool csv_read_row(CsvReader *reader, Error *error);
bool csv_row_is_empty(const CsvReader *reader);
void csv_reader_free(CsvReader *reader);

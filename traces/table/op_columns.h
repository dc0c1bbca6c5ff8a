/* Finds the header of an operator table, its separator, and what each column means. */
#pragma once

#include "traces/table/csv.h"

typedef enum {
    COLUMN_NAME,
    COLUMN_TYPE,
    COLUMN_CORE,
    COLUMN_START,
    COLUMN_DURATION,
    COLUMN_DEVICE,
    COLUMN_STREAM,
    COLUMN_TASK,
    COLUMN_STEP,
    COLUMN_BLOCKS,
    COLUMN_MIX_BLOCKS,
    COLUMN_INPUT_SHAPES,
    COLUMN_INPUT_DTYPES,
    COLUMN_INPUT_FORMATS,
    COLUMN_OUTPUT_SHAPES,
    COLUMN_OUTPUT_DTYPES,
    COLUMN_OUTPUT_FORMATS,
    COLUMN_ATTRIBUTES,
    COLUMN_CONTEXT,
    COLUMN_COUNT
} OpColumn;

typedef struct {
    uint32_t position[COLUMN_COUNT]; /* NONE if the table lacks it */
    const char *title[COLUMN_COUNT]; /* as written, or else as msprof writes it */
    int ns_exponent[COLUMN_COUNT];   /* 3 for a time in microseconds */
    uint32_t count;                  /* cells in the header */
    uint32_t least_count;            /* that a row needs to reach every known column */
} OpColumns;

/* Skips any title rows, sets the reader's separator and reads the header. */
bool op_columns_find(OpColumns *columns, CsvReader *csv, Error *error);
/* Whether the current row is the header again, as in tables joined end to end. */
bool op_columns_repeat(const OpColumns *columns, const CsvReader *csv);

/* Durations by name, for the kernels and models of a live program: a YAML file of patterns, or a
 * profiler's operator table, which gives each name its mean. */
#pragma once

#include "model/base/error.h"
#include "model/base/names.h"

typedef struct {
    Name pattern;
    bool is_model;
    int64_t total_ns, count;
} CostRow;

/* Zero-initialised, it is empty. */
typedef struct {
    Names names;
    VEC(CostRow) rows;
    Map found; /* by name and kind: the row, or rows.count for none */
    bool has_patterns;
} CostTable;

/* Free the table either way. */
bool cost_table_load(CostTable *table, const char *path, Error *error);
/* From the first row that matches, or NO_TIME. */
int64_t cost_table_find(CostTable *table, const char *name, bool is_model);
void cost_table_free(CostTable *table);

static inline bool cost_table_is_empty(const CostTable *table) { return table->rows.count == 0; }

/* Tables with a row per kernel: msprof's op_summary, torch_npu's kernel_details, and benchmark
 * tables with the same columns, also after a spreadsheet has saved them again. */
#pragma once

#include "model/cost/prediction.h"
#include "sim/program/program.h"
#include "traces/table/pipe_ratios.h"

/* Absent text is "", and an absent time NO_TIME. Text lasts for the callback. */
typedef struct {
    uint32_t line;
    const char *name;
    OpText op; /* its shapes are not checked here */
    CoreKind core;
    bool is_collective;
    bool type_is_guessed; /* from the name of the file */
    int64_t start_ns, duration_ns;
    uint32_t device, stream, step; /* NONE if unknown */
    uint32_t blocks, mix_blocks;   /* 0 if unknown */
    PipeRatios pipes;
} OpRow;

typedef struct {
    const char *path;
    /* For a table with no type column. NULL takes it from a name like Add_Ascend310.csv. */
    const char *type;
    bool needs_shapes, needs_durations; /* refuse a table without those columns */
    bool ignores_measurements;          /* leave times, ids and block counts unread */
    bool (*take_row)(void *context, const OpRow *row, Error *error);
    void *context;
} OpTableRequest;

bool op_table_read(const OpTableRequest *request, Error *error);
/* As op_table_read, on terminated text, which it overwrites. */
bool op_table_parse(const OpTableRequest *request, char *text, Error *error);
/* Whether the file starts like such a table. */
bool op_table_recognise(const char *path);
/* Whether the file starts like a table with a shape and a duration for each kernel. The profiler
 * writes many other tables beside those. */
bool op_table_has_samples(const char *path);

/* The row's operator, with its text added to the program's names. */
Operator op_row_operator(const OpRow *row, Program *program);

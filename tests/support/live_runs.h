/* Runs AscendCL programs under `exec` and `record`. */
#pragma once

#include "model/base/memory.h"
#include "tests/support/support.h"

/* From tests/live/programs/, and from tools/virtual/examples/. */
const char *live_program(const char *name);
const char *example_program(const char *name);
const char *example_models(void);

/* Asks the scratch file run.db. */
static inline const char *query(const char *sql) { return sql_text(scratch_path("run.db"), sql); }

/* Each stream's tasks in order, and the dependencies between streams, with no times. */
const char *tasks_and_edges(const char *database);
/* "FILE:LINE:" of the first line of a source file that holds the text. */
const char *place_in_source(const char *relative_path, const char *text);

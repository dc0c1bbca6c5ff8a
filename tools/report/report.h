/* The HTML report: one file with its script, style and data inside, made from a run database. */
#pragma once

#include "sim/store/query.h"
#include "tools/cli/guard.h"

extern const OutputKind OUTPUT_REPORT;

/* `variant`, unless 0, is the run that the page opens with under the baseline. */
bool report_write(StoredReader *reader, uint32_t variant, const char *path, Progress *progress,
                  Error *error);

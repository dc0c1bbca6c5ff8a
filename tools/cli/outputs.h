/* What run, check, whatif, optimize and exec share: loading the input, and turning outcomes into
 * the summary, the run database, the report and the terminal timeline.
 *
 * Open, add each run, commit, print. For a single run, outputs_finish does the last three. */
#pragma once

#include "sim/store/store.h"
#include "sim/study/outcome.h"
#include "tools/cli/command.h"

#include <stdio.h>

/* Entries for a command's table of options. */
#define OPTION_DEVICE                                                                              \
    { "--device", 0, "D", "a built-in device or a device file, in place of the input's own" }
#define OPTION_RECORDED_ON                                                                         \
    {                                                                                              \
        "--recorded-on", 0, "D",                                                                   \
            "the device that a profile was taken on, if it names none or another"                  \
    }
#define OPTION_STEP                                                                                \
    { "--step", 0, "N", "only that step of the input" }
#define OPTION_DATAFLOW                                                                            \
    { "--dataflow", 0, "FILE", "a PyTorch execution trace, for a capture's data dependencies" }
#define OPTION_STORE                                                                               \
    { "--output", 'o', "RUN.db", "store the run in an SQLite file" }
#define OPTION_REPORT                                                                              \
    { "--report", 0, "FILE.html", "write a self-contained page with the timeline" }
#define OPTION_TIMELINE                                                                            \
    { "--timeline", 0, NULL, "draw the schedule in the terminal" }
#define OPTIONS_OF_A_RUN OPTION_DEVICE, OPTION_STORE, OPTION_JSON, OPTION_REPORT, OPTION_TIMELINE

typedef struct {
    const Arguments *arguments;
    Store *store; /* NULL unless --output or --report was given */
    const char *report_path;
    bool keeps_programs; /* a store that only feeds a report need not */
    bool json, timeline;
    Text more_keys; /* what a command adds to the JSON summary */
} Outputs;

/* Sets InputRequest.step from --step. */
bool option_step(const Arguments *arguments, uint32_t *step, Error *error);
/* Loads the operands, on --device, with --dataflow and cut to --step. Free the program and the
 * measurements either way. */
bool load_operands(const Arguments *arguments, Program *program, Measurements *measurements,
                   Error *error);

/* Adds a line on how much of the input lined up with --dataflow, if it was given. */
void write_dataflow_note(const Program *program, Text *text);

/* Checks the output paths, so call it before the work. Close the outputs either way. */
bool outputs_open(Outputs *outputs, const Arguments *arguments, Error *error);
/* Asks the engine for what these outputs need. */
EngineOptions outputs_engine_options(const Outputs *outputs);
/* Adds a key to the JSON summary; append exactly one JSON value to the text returned. */
Text *outputs_add_key(Outputs *outputs, const char *key);
/* Adds a plain run to the store, if there is one. */
bool outputs_add(Outputs *outputs, const Outcome *outcome, Error *error);
/* Adds a run of a study. There must be a store. */
bool outputs_add_summarised(Outputs *outputs, const Outcome *outcome, const char *summary,
                            RunLabel label, Error *error);
/* Puts the database and the report in place. */
bool outputs_commit(Outputs *outputs, Error *error);
/* Adds, commits and prints the summary and the timeline. Returns the exit status. */
int outputs_finish(Outputs *outputs, const Outcome *outcome, Error *error);
/* Drops whatever was not committed. */
void outputs_close(Outputs *outputs);

static inline int outcome_status(const Outcome *outcome) {
    return outcome_has_errors(outcome) ? EXIT_FINDINGS : EXIT_CLEAN;
}

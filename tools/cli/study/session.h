/* What whatif, advise and merge share: running a study on all cores, storing it and printing it. */
#pragma once

#include "sim/whatif/study.h"
#include "tools/cli/outputs.h"
#include "tools/cli/study/ranking.h"

#define OPTION_JOBS                                                                                \
    { "--jobs", 'j', "N", "run on N threads (default: one a core); the results are the same" }
#define OPTION_TOP                                                                                 \
    { "--top", 0, "N", "show the best N variants (default 20)" }

/* The properties by which merge knows the parts of one study. */
#define PROPERTY_STUDY "study"           /* a fingerprint of the input and the variants */
#define PROPERTY_STUDY_SIZE "study_size" /* how many variants the whole study has */
#define PROPERTY_SHARDS "shards"         /* N of --shard K/N; 1 for a whole study */

typedef struct {
    int64_t jobs;
    int64_t keep; /* how many variants' schedules to store; ANY chooses by their size */
    uint32_t shard, shard_count; /* from 1 */
    RankingStyle style;
} StudyOptions;

/* Reads whichever of --jobs, --top, --keep and --shard the command has. */
bool study_options_read(StudyOptions *options, const Arguments *arguments, Error *error);

/* Runs the shard's variants, and adds them and the baseline to the outputs. Free the ranking either
 * way. */
bool study_run(const Study *study, Outcome *baseline, const StudyOptions *options, Outputs *outputs,
               Ranking *ranking, Error *error);

/* Sets the three properties, if there is a store. */
bool study_store_identity(Outputs *outputs, const char *fingerprint, uint32_t size,
                          uint32_t shard_count, Error *error);

/* Commits the outputs and prints the ranking. Returns the exit status. */
int study_finish(Outputs *outputs, const Ranking *ranking, RankingStyle style, Error *error);

/* Runs a study's variants on all cores, and judges each against the baseline. */
#pragma once

#include "sim/study/ranking.h"
#include "sim/study/study.h"

typedef struct {
    int64_t jobs; /* 0 is one a core, as far as memory allows */
    int64_t keep; /* how many variants' schedules to store; ANY chooses by their size */
    uint32_t shard, shard_count; /* from 1 */
    Progress *progress;
    bool prints_only_table; /* so results need no summaries, unless they are stored */
} StudyOptions;

/* The baseline or a variant, for as long as its schedule exists. */
typedef struct {
    const Outcome *outcome;
    const RunResult *result, *baseline;
    RunLabel label;
} StudyRun;

/* What the caller does with each run before its schedule is freed. */
typedef struct {
    /* Gives the result its summary. Several threads may call it at once. */
    char *(*summarise)(const StudyRun *run);
    /* Is called from one thread, in the order of the runs. NULL if nothing is stored. */
    bool (*store)(void *context, const StudyRun *run, Error *error);
    void *context;
} StudySink;

/* Fills a zeroed ranking with the baseline and the shard's variants. Free it either way. */
bool study_run(const Study *study, const Outcome *baseline, const StudyOptions *options,
               StudySink sink, Ranking *ranking, Error *error);
/* How many of the best variants are stored with their schedules. The rest have only a summary. */
int64_t study_kept_schedules(const StudyOptions *options, const Outcome *baseline);

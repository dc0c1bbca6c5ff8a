/* A study's results. Each holds all that the ranked table shows and outlives its run, so that a
 * large study stays small in memory, and merged shards print what the whole study would have. */
#pragma once

#include "sim/store/store.h"
#include "sim/study/outcome.h"
#include "sim/study/shortfall.h"

typedef enum {
    EFFECT_FASTER,
    EFFECT_SLOWER,
    EFFECT_SAME,
    EFFECT_NOISE, /* the baseline's makespan lies within the variant's range */
    EFFECT_FIXED, /* the baseline hangs, and this does not */
    EFFECT_BROKEN /* it hangs, or has an error that the baseline has not */
} VariantEffect;

/* NULL-terminated. */
extern const char *const EFFECT_WORDS[];

/* Where a variant's makespan may lie, given the baseline's noise and what its edits estimated. */
typedef struct {
    int64_t low_ns, high_ns;
} MakespanRange;

/* Of a variant that `ranks` scaled; otherwise zeros. */
typedef struct {
    uint32_t ranks;
    int64_t one_replica_ns; /* its step, or its makespan, on one replica; 0 if that cannot be run */
} Scaling;

/* It owns all that it points at. Zero-initialised, it may be freed. */
typedef struct {
    uint32_t run;
    char *device, *verdict;
    bool hangs;
    bool has_replay_error; /* it was compared with times measured on its device */
    int64_t makespan_ns, noise_ns;
    int64_t step_ns;               /* of the steady step, or 0 */
    int64_t share_ns[SHARE_COUNT]; /* of the critical path */
    Findings findings;
    /* The baseline has none of these. */
    char *name, *sweep;
    VariantEffect effect;
    MakespanRange range;
    Scaling scaling;
    Shortfall shortfall;
    int64_t samples, baseline_samples; /* see EditLog */
    Ids introduced; /* the positions in `findings` of errors that the baseline has not */
    Sentences edits, changes, assumptions;
    int64_t capped_ns;    /* what it saved only to wait longer for ranks outside the capture */
    Sentences unmodelled; /* what its edits added to the list of what is not modelled */
    /* The run's summary, to print and store as it is. NULL if neither is done. */
    char *summary;
} RunResult;

void run_result_free(RunResult *result);

/* What scaling efficiency compares: the steady step, or the whole run where there are no steps. */
static inline int64_t result_pace_ns(const RunResult *result) {
    return result->step_ns ? result->step_ns : result->makespan_ns;
}

/* One of the variant's times, as it would be for the baseline's number of samples. */
static inline int64_t result_comparable_ns(const RunResult *result, int64_t ns) {
    return result->samples ? scale64(ns, result->baseline_samples, result->samples) : ns;
}

/* Zero-initialise it. */
typedef struct {
    RunResult baseline;
    VEC(RunResult) variants; /* by run */
    uint32_t study_size;     /* more than `variants` has, for a shard */
} Ranking;

/* Positions in `variants`, the best first and the broken last. Free the list. */
Ids ranking_order(const Ranking *ranking);
bool ranking_has_errors(const Ranking *ranking);
void ranking_free(Ranking *ranking);

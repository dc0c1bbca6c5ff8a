/* One variant, made, run, checked and compared with the baseline. */
#pragma once

#include "sim/study/outcome.h"
#include "sim/study/overlap_change.h"
#include "sim/study/ranking.h"
#include "sim/study/study.h"

/* What variants are made from and compared with. Threads may share it. */
typedef struct {
    Baseline editable;
    const Outcome *outcome;
    bool is_advice; /* as in Study */
    OverlapSummary overlap;
    MakespanParts parts;
    bool has_parts; /* only if some variant spreads work */
    Findings known; /* all that is wrong with the baseline, under any timing */
    Measurements
        inherited; /* what each variant gets: the baseline's noise, and no recorded times */
} StudyBaseline;

/* Works out what the study's variants need of the baseline. Free it either way. */
bool study_baseline_prepare(StudyBaseline *baseline, const Outcome *outcome, const Study *study,
                            Error *error);
void study_baseline_free(StudyBaseline *baseline);

/* Zero-initialised, it may be freed. It must not move, as the outcome points at the program. */
typedef struct {
    Program program;
    Outcome outcome;
    EditLog log;
    MakespanRange range;
    Scaling scaling;
    Shortfall shortfall;
} Trial;

bool trial_run(Trial *trial, const StudyBaseline *baseline, const Variant *variant, bool keep_calls,
               Error *error);
void trial_free(Trial *trial);

/* These leave the result's summary to the caller. */
RunResult baseline_result(const Outcome *outcome);
RunResult trial_result(const Trial *trial, const StudyBaseline *baseline, const Variant *variant,
                       uint32_t run);

/* Widens the range by the baseline's noise, and by the errors that were measured on whole runs. */
MakespanRange range_with_errors(MakespanRange range, int64_t makespan_ns,
                                const Uncertainty *uncertainty, int64_t noise_ns);

/* Looks for the best plan of a graph: list schedules first, then annealing. The effort is counted
 * in nodes visited, never in time, so the result is the same on every machine. */
#pragma once

#include "model/base/progress.h"
#include "sim/optimize/estimate.h"

typedef struct {
    int64_t effort;
    int64_t wait_penalty_ns; /* above 0: only list schedules, which pay this for each wait */
    int64_t bound_ns;        /* on reaching it, only events are still worth saving */
} SearchOptions;

/* Replaces the plan. It is the input's own unless another is estimated to be faster. */
void search_plan(const TaskGraph *graph, SearchOptions options, Plan *plan);

/* Whether every task is where the input has it. */
bool plan_is_unchanged(const TaskGraph *graph, const Plan *plan);

typedef Score Judge(void *context, const Plan *plan);

/* Anneals the plan for that many moves, as the judge scores them. */
void search_refine(const TaskGraph *graph, Judge *judge, void *context, int64_t moves, Plan *plan);

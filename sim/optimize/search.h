/* Looks for the best plan of a graph: list schedules first, then annealing. The effort is counted
 * in nodes visited, never in time, so the result is the same on every machine. */
#pragma once

#include "sim/optimize/estimate.h"

/* Replaces the plan. It is the input's own unless another is estimated to be faster. */
void search_plan(const TaskGraph *graph, int64_t effort, Plan *plan);

typedef Score Judge(void *context, const Plan *plan);

/* Anneals the plan for that many moves, as the judge scores them. */
void search_refine(const TaskGraph *graph, Judge *judge, void *context, int64_t moves, Plan *plan);

/* What each rank's device did in each step, in the profiler's terms. A step covers its kernels and
 * collectives. The time between two steps' goes to the earlier until the host enters the later.
 * Computing is the time in which some kernel runs, overlapped or not, so computing, exposed
 * communication and free time add up to the step. Copies count as free time. */
#pragma once

#include "sim/analysis/activity.h"

typedef struct {
    uint32_t rank;
    uint32_t step; /* a step_tag */
    Span span;
    int64_t computing_ns, exposed_communication_ns, overlapped_ns, free_ns;
    bool is_warm_up; /* it and all before it are clearly slower than the usual step */
} StepTimes;

/* Positions are in `steps`. */
typedef struct {
    VEC(StepTimes) steps; /* by rank and number */
    /* The median step after the warm-up, of the rank where that is longest. NONE if there are no
     * steps, or only the one that stands for a capture in which none were found. */
    uint32_t steady;
    int64_t steady_ns; /* its length, or the makespan if the run is one step */
    /* The step after the warm-up that most exceeds its rank's median, or NONE if none does. */
    uint32_t slowest;
    uint32_t slowest_against; /* that median step */
} StepReport;

void step_report_find(StepReport *report, const Program *program, const Schedule *schedule);
void step_report_free(StepReport *report);

/* Whether the profiler counts it as computing or as communication. */
static inline bool task_fills_step(const Task *task) {
    return task->kind == TASK_COLLECTIVE ||
           ((task->kind == TASK_KERNEL || task->kind == TASK_MODEL) && task_does_work(task));
}

static inline int64_t step_length_ns(const StepTimes *step) {
    return step->span.end_ns - step->span.start_ns;
}

/* The time per step. NO_TIME if there is no steady step. */
static inline int64_t steady_step_ns(const StepReport *report) {
    return report->steady < report->steps.count ? report->steady_ns : NO_TIME;
}

/* What direct evaluation needs to know of each call, worked out once. */
#pragma once

#include "sim/engine/state.h"

enum { SLOTS_FETCHED_AHEAD = 8 };

typedef struct {
    int64_t end_ns;
    TaskId task;
} Slot;

/* A stream's slots, each with the last task that had it. They are taken in turn. */
typedef struct {
    Slot *next, *first, *last;
} Queue;

typedef struct {
    CallOp op;
    Ref event;
    Stream *stream;
    Queue *queue;
    int64_t before_ns, host_ns;
    int64_t delay_ns, duration_ns, gap_after_ns; /* of its task */
    Task task;                                   /* without times and causes */
} Step;

typedef struct {
    Step *by_call;
    VEC(Queue) queues; /* by stream */
    /* Over every pass. Each stream's tasks are counted in its row of the schedule. */
    int64_t calls, tasks, records, waits;
} Steps;

/* A quick look, before an engine is made. */
bool steps_may_suit(const Program *program);
/* Tries each call on a new engine, which is then good only for direct evaluation. False if one
 * needs the engine proper. Free them either way. */
bool steps_make(Steps *steps, Engine *engine);
void steps_free(Steps *steps);

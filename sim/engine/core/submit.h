/* A call that queues a task finds its stream, waits for a slot, then queues or stores it. */
#pragma once

#include "sim/engine/core/streams.h"

/* Running a graph or a model queues its start and the wait for its end. */
enum { EXECUTION_SLOTS = 2, BLOCKING_CALLBACK_SLOTS = 3 };

/* The slots that one task of the call takes. A graph's execution is two tasks. */
static inline uint8_t call_task_slots(const Call *call) {
    if (op_runs_model(call->op)) {
        return EXECUTION_SLOTS;
    }
    bool blocks = call_task_kind(call) == TASK_CALLBACK && !(call->flags & CALL_NO_BLOCK);
    return blocks ? BLOCKING_CALLBACK_SLOTS : 1;
}

Code require_context(Engine *engine, const Thread *thread);
/* The call's stream, in whichever context. */
Code find_stream(Engine *engine, const Thread *thread, Stream **stream);
/* The call's stream, which must be in the thread's current context. */
Code find_own_stream(Engine *engine, const Thread *thread, Stream **stream);
/* As find_own_stream, and the stream must be taking work. */
Code find_open_stream(Engine *engine, Thread *thread, Stream **stream);

/* BLOCKED while the queue is too full. A handler changes nothing before this has succeeded. */
Code reserve_slots(Engine *engine, Thread *thread, Stream *stream, unsigned slots);
/* Queues the call's task, or stores it for a graph and returns NONE. */
TaskId submit_reserved(Engine *engine, Thread *thread, Stream *stream, QueueEntry entry);
/* Does reserve_slots and then submit_reserved. */
Code submit(Engine *engine, Thread *thread, Stream *stream, QueueEntry entry);

/* The call's own duration, or else the cost model's. */
int64_t submit_duration_ns(Engine *engine, const Thread *thread);
/* The same for a record or a reset. */
int64_t submit_marker_ns(const Thread *thread);
/* The timeout of a wait task, 0 for none. Refuses a negative one. */
Code submit_wait_timeout(Engine *engine, const Thread *thread, int64_t *timeout_ns);

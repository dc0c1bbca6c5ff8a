/* A stream's queue: its entries, its slots, and the threads that wait for it to move. */
#pragma once

#include "sim/engine/core/state.h"

/* `name` is taken over. The stream is in no context until stream_attach. */
Stream *stream_create(Engine *engine, Ref object, char *name);
void stream_attach(Engine *engine, Stream *stream, uint32_t context);
void stream_detach(Engine *engine, Stream *stream);

static inline QueueEntry entry_make(Action action, CallId call) {
    return (QueueEntry){.call = call,
                        .task = NONE,
                        .signal = NONE,
                        .link = NONE,
                        .first_edge = NONE,
                        .action = (uint8_t)action,
                        .slots = 1};
}

/* The place after the stream's tail, where its next entry is drafted. Filling it there spares a
 * copy, which stalls the processor when it comes straight after the writes. */
QueueEntry *stream_draft(Stream *stream);
/* Queues the draft as a new task of `thread`'s, whether or not there is a free slot. */
TaskId stream_add_task(Engine *engine, Stream *stream, Thread *thread, QueueEntry *draft,
                       TaskKind kind);
/* Queues an entry that is no task and takes no slot. */
void stream_add_entry(Engine *engine, Stream *stream, QueueEntry entry);
/* Takes the head, which is `entry`, off the queue, and wakes who waited for that. The entry can
 * still be read until the stream's next one is queued. */
void stream_pop(Engine *engine, Stream *stream, const QueueEntry *entry);

/* Notes that one of the stream's tasks depends on another stream's. An edge to NONE is implied: it
 * waits for the next task that is submitted. */
void stream_add_edge(Engine *engine, Stream *stream, Edge edge);

/* Tells the observer, which must exist. `task` may be NONE and `thread` NULL. */
void stream_observe(Engine *engine, const Stream *stream, HappeningKind kind, TaskId task,
                    const Thread *thread, Cause source);
/* Tells the observer that the stream, and `task` unless NONE, now follows `source`. */
void stream_follows(Engine *engine, const Stream *stream, TaskId task, Cause source);

/* Blocks the thread until the stream's head reaches `position`. Returns BLOCKED. */
Code stream_await(Engine *engine, Stream *stream, Thread *thread, Awaits awaits, uint64_t position);

/* Streams that wait for one thing form a list through next_waiter. Returns the one before it. */
uint32_t stream_unlink(const Engine *engine, uint32_t *first, const Stream *stream);

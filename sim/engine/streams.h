/* Streams on the device: starting, ending and dropping the entry at the head. */
#pragma once

#include "sim/engine/state.h"

/* `name` is taken over. The stream is in no context until stream_attach. */
Stream *stream_create(Engine *engine, Ref object, char *name);
void stream_attach(Engine *engine, Stream *stream, uint32_t context);
void stream_detach(Engine *engine, Stream *stream);
void stream_free(Stream *stream);
void stream_step(Engine *engine, Stream *stream, bool by_timer);

static inline Entry entry_make(Action action, CallId call) {
    return (Entry){.call = call,
                   .task = NONE,
                   .signal = NONE,
                   .link = NONE,
                   .first_edge = NONE,
                   .action = (uint8_t)action,
                   .slots = 1};
}

/* Queues the entry as a new task of `thread`'s, whether or not there is a free slot. */
TaskId stream_add_task(Engine *engine, Stream *stream, Thread *thread, Entry entry, TaskKind kind);
/* Queues an entry that is no task and takes no slot. */
void stream_add_entry(Engine *engine, Stream *stream, Entry entry);
/* Orders the stream's next task after one that has already ended. */
void stream_imply(Engine *engine, Stream *stream, TaskId source, const Signal *signal);

/* Tells the observer that the stream, and `task` if it is not NONE, is now ordered after `source`.
 */
void stream_follows(Engine *engine, const Stream *stream, TaskId task, Cause source);

/* The head has what it waited for: it starts now, or ends at `end_ns`. */
void stream_grant(Engine *engine, Stream *stream, Cause cause);
void stream_release(Engine *engine, Stream *stream, Cause cause, int64_t end_ns);
/* Lets the wait at the head pass, its condition being met. */
void stream_pass_wait(Engine *engine, Stream *stream);

/* Drops every entry, or all but a head that is running. `by` is the call to blame. */
void stream_drop(Engine *engine, Stream *stream, CallId by, bool spare_running);
void stream_stop(Engine *engine, Stream *stream, CallId by);

/* Blocks the thread until the stream's head reaches `position`. Returns BLOCKED. */
Code stream_await(Engine *engine, Stream *stream, Thread *thread, Awaits awaits, uint64_t position);

/* Streams that wait for one thing form a list through next_waiter. Returns the one before it. */
uint32_t stream_unlink(const Engine *engine, uint32_t *first, const Stream *stream);

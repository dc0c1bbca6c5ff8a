/* Words for findings, and the findings that calls cause. Phrases last as long as the engine. */
#pragma once

#include "sim/engine/core/state.h"

const char *phrase(Engine *engine, const char *format, ...) PRINTF_LIKE(2, 3);
/* "stream 's'", with " of rank 1" when there are several ranks. */
const char *stream_phrase(Engine *engine, uint32_t stream);
const char *thread_phrase(Engine *engine, uint32_t thread);
const char *actor_phrase(Engine *engine, Actor actor);
const char *task_stream_phrase(Engine *engine, TaskId task);
/* "event 'ready'" */
const char *object_phrase(Engine *engine, Ref object);
const char *context_phrase(Engine *engine, uint32_t context);
/* "kernel 'conv'", "the record of event 'ready'" */
const char *task_phrase(Engine *engine, TaskId task);
/* "107003 (ACL_ERROR_RT_STREAM_CONTEXT)" */
const char *code_phrase(Engine *engine, Code code);
/* The call as its author wrote it: a scenario's word, or the vendor's function. */
const char *call_phrase(const Engine *engine, CallId call);
/* " (line 12)", or "" for a call that has none. */
const char *line_phrase(Engine *engine, CallId call);

Place place_of(const Engine *engine, CallId call);
Place task_place(const Engine *engine, TaskId task);

/* Adds a finding at the call, or counts a repeat of one there and returns NULL. */
Finding *report_once(Engine *engine, FindingKind kind, Code code, CallId call, const char *format,
                     ...) PRINTF_LIKE(5, 6);
/* The index of that finding, or NONE. */
uint32_t reported_finding(const Engine *engine, FindingKind kind, Code code, CallId call);

/* Reports that the runtime refuses the thread's call, and returns the code. `help` may be NULL. */
Code refuse(Engine *engine, const Thread *thread, Code code, const char *help, const char *format,
            ...) PRINTF_LIKE(5, 6);
/* Refuses with "not supported" unless the device has the feature. */
Code require_feature(Engine *engine, const Thread *thread, Figure feature, const char *what);
/* Refuses a call whose object is none, of another kind, not yet created or destroyed. */
Code refuse_object(Engine *engine, const Thread *thread, Ref object, ObjectKind kind);

static inline Code require_object(Engine *engine, const Thread *thread, Ref object,
                                  ObjectKind kind) {
    return object_is_alive(engine, object, kind) ? CODE_OK
                                                 : refuse_object(engine, thread, object, kind);
}

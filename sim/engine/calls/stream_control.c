/* Creating, destroying, querying and halting streams. */
#include "sim/engine/calls/calls.h"
#include "sim/engine/calls/capture.h"
#include "sim/engine/calls/contexts.h"
#include "sim/engine/calls/syncs.h"
#include "sim/engine/core/faults.h"

enum { STREAM_COMPLETE = 0, STREAM_NOT_READY = 1, KNOWN_STREAM_FLAGS = 0x3f };

#define ABORT_NS (10 * NS_PER_MS)

Code call_create_stream(Engine *engine, Thread *thread) {
    uint32_t flags = thread_detail(engine, thread)->create_flags & KNOWN_STREAM_FLAGS;
    Code code = require_context(engine, thread);
    if (!code && !thread->call.stream) {
        code = refuse_object(engine, thread, 0, OBJECT_STREAM);
    }
    if (!code && (flags & STREAM_DEVICE_ONLY) && flags != STREAM_DEVICE_ONLY) {
        code = refuse(engine, thread, CODE_PARAM_INVALID, NULL,
                      "DEVICE_USE_ONLY cannot be combined with another flag");
    }
    if (!code && (flags & STREAM_HUGE)) {
        code = require_feature(engine, thread, FIGURE_HAS_HUGE_STREAMS, "HUGE streams");
    }
    code = code ? code : sync_await_stream_list(engine, thread, thread->context);
    code = code ? code : context_require_free_stream(engine, thread, thread_card(engine, thread));
    if (code == CODE_OK) {
        context_add_stream(engine, thread->context, thread->call.stream, flags);
        object_at(engine, thread->call.stream)->changed_by = thread->row.call;
    }
    return code;
}

/* Whether all that a graph's stream has queued is for executions on `caller`. */
static bool serves_only(const Stream *member, const Stream *caller) {
    bool serves = member->head < member->tail && ((head_entry(member)->flags & ENTRY_OPENS_RUN) ||
                                                  member->reports_to == caller->id);
    for (uint64_t position = member->head; serves && position < member->tail; position++) {
        const QueueEntry *entry = entry_at(member, position);
        serves = !(entry->flags & ENTRY_OPENS_RUN) || entry->link == caller->id;
    }
    return serves;
}

/* Dropping the execution of a graph also drops the tasks on the graph's streams. */
static void drop_with_graphs(Engine *engine, Stream *stream, CallId by) {
    const Ids *siblings = &context_at(engine, stream->context)->streams;
    bool had_work = stream->head < stream->tail;
    stream_drop(engine, stream, by, false);
    for (uint32_t i = 0; had_work && i < siblings->count; i++) {
        Stream *member = stream_at(engine, siblings->items[i]);
        if (serves_only(member, stream)) {
            stream_drop(engine, member, by, false);
        }
    }
}

Code call_destroy_stream(Engine *engine, Thread *thread) {
    Stream *stream = NULL;
    Code code = require_object(engine, thread, thread->call.stream, OBJECT_STREAM);
    code = code ? code : find_own_stream(engine, thread, &stream);
    code = code ? code : capture_forbid_stream(engine, thread, stream);
    if (!code && !thread->stage) {
        code = sync_await_stream_list(engine, thread, thread->context);
    }
    if (code) {
        return code;
    }
    if (!(thread->call.flags & CALL_FORCE)) {
        sync_add_stream(engine, thread, stream);
        if (sync_drain(engine, thread) == BLOCKED) {
            return BLOCKED;
        }
    }
    if (stream->head < stream->tail) {
        threads_wake_all(engine, &stream->waiting_threads,
                         cause_make(CAUSE_CALL, thread_keep_row(engine, thread)));
    }
    drop_with_graphs(engine, stream, thread->row.call);
    context_remove_stream(engine, stream, thread->row.call);
    return CODE_OK;
}

Code call_abort_stream(Engine *engine, Thread *thread) {
    Stream *stream = NULL;
    Code code = require_feature(engine, thread, FIGURE_HAS_ABORT, "stream abort");
    code = code ? code : find_stream(engine, thread, &stream);
    if (code) {
        return code;
    }
    vec_each (i, &stream->waiting_threads) {
        thread_at(engine, stream->waiting_threads.items[i])->interruption = CODE_STREAM_ABORT;
    }
    threads_wake_all(engine, &stream->waiting_threads,
                     cause_make(CAUSE_CALL, thread_keep_row(engine, thread)));
    drop_with_graphs(engine, stream, thread->row.call);
    thread->busy_ns = ABORT_NS;
    stream->aborting_until_ns = engine->options.stepped ? 0 : engine->now_ns + ABORT_NS;
    return CODE_OK;
}

Code call_stop_stream(Engine *engine, Thread *thread) {
    Stream *stream = NULL;
    Code code = find_stream(engine, thread, &stream);
    if (!code && stream->head < stream->tail) {
        stream_stop(engine, stream, thread->row.call);
    } else if (!code && (stream->create_flags & STREAM_DEVICE_ONLY)) {
        stream->halted_by = thread->row.call; /* the host cannot tell that it is idle */
    }
    return code;
}

Code call_query_stream(Engine *engine, Thread *thread) {
    Stream *stream = NULL;
    Code code = require_context(engine, thread);
    code = code ? code : find_stream(engine, thread, &stream);
    code = code ? code : capture_forbid_stream(engine, thread, stream);
    if (code) {
        return code;
    }
    Fault fault = context_at(engine, stream->context)->stopped_by;
    if (fault.code) {
        return fault_report(engine, thread, fault);
    }
    thread->row.value = stream->head == stream->tail ? STREAM_COMPLETE : STREAM_NOT_READY;
    if (stream->head == stream->tail) {
        thread_sees_end(engine, thread, stream->last_submitted);
    }
    return CODE_OK;
}

Code call_failure_mode(Engine *engine, Thread *thread) {
    Stream *stream = NULL;
    Code code = find_own_stream(engine, thread, &stream);
    if (!code && !thread->call.stream) {
        code = require_feature(engine, thread, FIGURE_HAS_DEFAULT_FAILURE_MODE,
                               "failure mode for the default stream");
    }
    if (code) {
        return code;
    }
    uint32_t mode = thread_detail(engine, thread)->mode;
    Context *context = context_at(engine, thread->context);
    if (mode > FAILURE_STOP) {
        return refuse(engine, thread, CODE_PARAM_INVALID, NULL, "there is no failure mode %u",
                      mode);
    }
    if (mode == FAILURE_CONTINUE && context->failure_mode == FAILURE_STOP) {
        return refuse(
            engine, thread, CODE_NOT_SUPPORTED,
            "the mode belongs to the whole context; use another context for work that must go on",
            "%s already stops on failure, and cannot go back",
            context_phrase(engine, thread->context));
    }
    context->failure_mode = mode;
    return CODE_OK;
}

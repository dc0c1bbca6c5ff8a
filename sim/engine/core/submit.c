#include "sim/engine/core/submit.h"

#include "sim/engine/calls/calls.h"
#include "sim/engine/core/faults.h"
#include "sim/engine/core/phrases.h"
#include "sim/engine/core/signals.h"
#include "sim/engine/resources/core_limits.h"
#include "sim/engine/resources/resources.h"

Code require_context(Engine *engine, const Thread *thread) {
    if (thread->context == NONE) {
        return refuse(
            engine, thread, CODE_CONTEXT_NULL,
            "the current context is per thread: set a device or a context in this one first",
            "%s has no context", thread_phrase(engine, thread->id));
    }
    if (!context_at(engine, thread->context)->alive) {
        return refuse(engine, thread, CODE_CONTEXT_NULL, NULL,
                      "%s, which is current in %s, has been destroyed",
                      context_phrase(engine, thread->context), thread_phrase(engine, thread->id));
    }
    return CODE_OK;
}

Code find_stream(Engine *engine, const Thread *thread, Stream **stream) {
    Ref ref = thread->call.stream;
    Code code =
        ref ? require_object(engine, thread, ref, OBJECT_STREAM) : require_context(engine, thread);
    if (code == CODE_OK) {
        *stream = stream_at(engine, thread_named_stream(engine, thread, ref));
    }
    return code;
}

Code find_own_stream(Engine *engine, const Thread *thread, Stream **stream) {
    Code code = require_context(engine, thread);
    code = code ? code : find_stream(engine, thread, stream);
    if (code || (*stream)->context == thread->context) {
        return code;
    }
    return refuse(
        engine, thread, CODE_STREAM_CONTEXT, "make the stream's context current before using it",
        "%s belongs to %s, but %s is current", stream_phrase(engine, (*stream)->id),
        context_phrase(engine, (*stream)->context), context_phrase(engine, thread->context));
}

Code find_open_stream(Engine *engine, Thread *thread, Stream **stream) {
    Code code = find_own_stream(engine, thread, stream);
    if (code) {
        return code;
    }
    if (thread->interruption || engine->now_ns < (*stream)->aborting_until_ns) {
        return fault_refuse_aborted(engine, thread, *stream);
    }
    Fault *fault = &context_at(engine, thread->context)->stopped_by;
    return fault->code ? fault_report(engine, thread, *fault) : CODE_OK;
}

Code reserve_slots(Engine *engine, Thread *thread, Stream *stream, unsigned slots) {
    if (stream->free_slots >= slots || stream->free_slots == stream->slots ||
        stream->storage.stores_in != NONE) {
        return CODE_OK;
    }
    return stream_await(engine, stream, thread, AWAITS_SLOT, stream->head + 1);
}

static TaskId submit_draft(Engine *engine, Thread *thread, Stream *stream, QueueEntry *draft) {
    if (stream->storage.stores_in == NONE) {
        return stream_add_task(engine, stream, thread, draft, call_task_kind(&thread->call));
    }
    if (draft->signal != NONE) {
        signal_retain(engine, draft->signal);
    }
    vec_push(&stream_at(engine, stream->storage.stores_in)->storage.stored, *draft);
    return NONE;
}

TaskId submit_reserved(Engine *engine, Thread *thread, Stream *stream, QueueEntry entry) {
    QueueEntry *draft = stream_draft(stream);
    *draft = entry;
    return submit_draft(engine, thread, stream, draft);
}

Code submit(Engine *engine, Thread *thread, Stream *stream, QueueEntry entry) {
    Code code = reserve_slots(engine, thread, stream, entry.slots);
    if (code == CODE_OK) {
        submit_reserved(engine, thread, stream, entry);
    }
    return code;
}

RARE_PATH static int64_t modelled_ns(Engine *engine, const Thread *thread) {
    int64_t duration_ns = 0;
    bool is_costed = !engine->failure.kind &&
                     task_cost(&engine->costing, engine->program, thread->rank, thread->figures,
                               &thread->call, &duration_ns, &engine->failure);
    return is_costed ? duration_ns : 0;
}

int64_t submit_duration_ns(Engine *engine, const Thread *thread) {
    return thread->call.duration_ns == NO_TIME ? modelled_ns(engine, thread)
                                               : thread->call.duration_ns;
}

int64_t submit_marker_ns(const Thread *thread) {
    return thread->call.duration_ns == NO_TIME ? thread->figures[FIGURE_MARKER_DURATION]
                                               : thread->call.duration_ns;
}

Code submit_wait_timeout(Engine *engine, const Thread *thread, int64_t *timeout_ns) {
    if (!(thread->call.flags & CALL_HAS_TIMEOUT)) {
        *timeout_ns =
            thread->call.op == OP_WAIT ? engine->ranks.items[thread->rank]->wait_timeout_ns : 0;
        return CODE_OK;
    }
    int64_t given_ns = thread_detail(engine, thread)->timeout_ns;
    bool is_ignored = thread->call.op == OP_WAIT && !thread->figures[FIGURE_HAS_WAIT_TIMEOUT];
    *timeout_ns = is_ignored ? 0 : given_ns;
    if (given_ns < 0) {
        return refuse(engine, thread, CODE_PARAM_INVALID, "for a stream's wait, 0 means for ever",
                      "the timeout is negative");
    }
    return CODE_OK;
}

Code call_launch(Engine *engine, Thread *thread) {
    Stream *stream = NULL;
    Code code = find_open_stream(engine, thread, &stream);
    code = code ? code : reserve_slots(engine, thread, stream, 1);
    if (code) {
        return code;
    }
    const Call *call = &thread->call;
    QueueEntry *entry = stream_draft(stream);
    *entry = entry_make(ACTION_RUN, thread->row.call);
    entry->duration_ns = entry->operand =
        call->flags & CALL_ENDLESS ? NO_TIME : submit_duration_ns(engine, thread);
    entry->link = engine->has_core_limits ? core_limit_of_call(engine, stream, entry->call) : NONE;
    if (entry->link != NONE) {
        entry->duration_ns =
            core_limit_lengthen(engine, stream, entry->call, entry->link, entry->operand);
    }
    int64_t limit_ns = engine->ranks.items[thread->rank]->op_timeout_ns;
    bool overruns = limit_ns && (entry->duration_ns == NO_TIME || entry->duration_ns > limit_ns) &&
                    call->task_kind == TASK_KERNEL;
    entry->duration_ns = overruns ? limit_ns : entry->duration_ns;
    entry->flags =
        (overruns ? ENTRY_OVERRUNS : 0) | (resources_needed(engine, call) ? ENTRY_CLAIMS : 0);
    submit_draft(engine, thread, stream, entry);
    return CODE_OK;
}

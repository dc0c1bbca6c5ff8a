#include "sim/engine/resources/core_limits.h"

#include "sim/engine/calls/calls.h"
#include "sim/engine/calls/contexts.h"
#include "sim/engine/live.h"

static Code check_count(Engine *engine, const Thread *thread, uint32_t limit, Figure cores) {
    if (limit <= min64(thread->figures[cores], LARGEST_CORE_LIMIT)) {
        return CODE_OK;
    }
    return refuse(engine, thread, CODE_INVALID_PARAM, NULL,
                  "the limit is %u %s cores, but the device has %d", limit,
                  cores == FIGURE_CUBE_CORES ? "cube" : "vector", (int)thread->figures[cores]);
}

static Cores device_limit(const Engine *engine, uint32_t rank, uint32_t device) {
    return core_limit_unpack(map_get(&engine->device_core_limits, map_key(rank, device)));
}

Cores engine_device_core_limit(const Engine *engine, uint32_t device) {
    return device_limit(engine, 0, device);
}

Cores engine_stream_core_limit(const Engine *engine, uint32_t stream) {
    const StreamRow *row = &engine->schedule.streams.items[stream];
    return core_limit_in_force(stream_at(engine, stream)->share.limit,
                               device_limit(engine, row->rank, row->device));
}

Code call_set_core_limit(Engine *engine, Thread *thread) {
    const CallDetail *detail = thread_detail(engine, thread);
    Stream *stream = NULL;
    Code code = detail->mode == LIMIT_OF_DEVICE ? require_device(engine, thread)
                                                : find_stream(engine, thread, &stream);
    code = code ? code : check_count(engine, thread, detail->cube_limit, FIGURE_CUBE_CORES);
    code = code ? code : check_count(engine, thread, detail->vector_limit, FIGURE_VECTOR_CORES);
    if (code) {
        return code;
    }
    if (stream) {
        stream->share.limit = core_limit_after(stream->share.limit, detail);
    } else {
        uint32_t device = (uint32_t)detail->amount;
        Cores limit = core_limit_after(device_limit(engine, thread->rank, device), detail);
        map_put(&engine->device_core_limits, map_key(thread->rank, device), core_limit_pack(limit));
    }
    engine->has_core_limits = true;
    return CODE_OK;
}

static void report_unmodelled_limit(Engine *engine, Stream *stream, CallId call) {
    bool is_model = op_runs_model(call_at(engine, call)->op);
    /* One finding for a stream is enough, where a capture could give one for every kernel. */
    if (stream->share.reported_unknown_cores) {
        return;
    }
    stream->share.reported_unknown_cores = true;
    Finding *finding = report_once(
        engine, FINDING_UNMODELLED, 0, call,
        "the core limit of %s is not applied to '%s' or its like, as %s",
        stream_phrase(engine, stream->id), call_task_name(engine->program, call_at(engine, call)),
        is_model ? "a model's kernels are not known" : "nothing says which cores it runs on");
    if (finding && !is_model) {
        finding_set_help(finding, "give the launch a 'core', or an 'op' with its 'inputs'; "
                                  "profile at Level1 or above");
    }
}

static CostedTask limited_task(Engine *engine, const Stream *stream, CallId call, Cores limit) {
    return (CostedTask){&engine->costing, engine->program, stream->figures, call_at(engine, call),
                        limit};
}

uint32_t core_limit_of_call(Engine *engine, Stream *stream, CallId call) {
    CostedTask task =
        limited_task(engine, stream, call, engine_stream_core_limit(engine, stream->id));
    bool is_launch = task.call->op == OP_LAUNCH;
    if (!core_limit_binds(stream->figures, task.limit) ||
        (is_launch && task.call->task_kind != TASK_KERNEL) || task_is_on_media_engine(&task)) {
        return NONE;
    }
    if (!is_launch || !kernel_cores_are_known(&task)) {
        report_unmodelled_limit(engine, stream, call);
        return NONE;
    }
    return core_limit_pack(task.limit);
}

int64_t core_limit_lengthen(Engine *engine, const Stream *stream, CallId call, uint32_t limit,
                            int64_t duration_ns) {
    CostedTask task = limited_task(engine, stream, call, core_limit_unpack(limit));
    return duration_ns == NO_TIME ? NO_TIME : kernel_ns_under_limit(&task, duration_ns);
}

void core_limit_note_loss(Engine *engine, const Stream *stream) {
    const QueueEntry *entry = head_entry(stream);
    if (entry->operand != NO_TIME && entry->duration_ns > entry->operand) {
        CostedTask task = limited_task(engine, stream, entry->call, entry_core_limit(entry));
        vec_push(&engine->schedule.slowdowns,
                 (Slowdown){entry->task, (uint8_t)kernel_scarce_cores(&task), true,
                            entry->duration_ns - entry->operand});
    }
}

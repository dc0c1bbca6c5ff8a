#include "sim/engine/touches.h"

#include "sim/engine/calls/calls.h"
#include "sim/engine/calls/events.h"
#include "sim/engine/resources/resources.h"

static void add(Touches *touches, SharedKind kind, TouchMode mode, uint64_t id, Ref object) {
    vec_push(touches, (Touch){kind, mode, id, object});
}

static const Event *live_event(const Engine *engine, Ref object) {
    return object_is_alive(engine, object, OBJECT_EVENT) ? &object_at(engine, object)->event : NULL;
}

/* A value's signal may not exist yet when the host stores to it, so it goes by its address. */
static Touch value_touch(const Engine *engine, CallId call, TouchMode mode) {
    return (Touch){SHARED_NUMBER, mode, call_value_key(engine, call) >> 5 | UINT64_C(1) << 59,
                   call_at(engine, call)->object};
}

/* False for signals that are set once and never cleared, where order cannot matter. */
static bool signal_touch(const Engine *engine, const QueueEntry *entry, Touch *touch) {
    const Signal *signal = signal_at(engine, entry->signal);
    CallOp op = call_at(engine, entry->call)->op;
    TouchMode mode = entry->action == ACTION_UPDATE ? TOUCH_WRITE
                     : entry->flags & ENTRY_CLEARS  ? TOUCH_TAKE
                                                    : TOUCH_PASS;
    if (signal->edge_kind == EDGE_VALUE) {
        *touch = value_touch(engine, entry->call, mode);
        return true;
    }
    *touch = (Touch){SHARED_NUMBER, mode, signal->serial, signal->object};
    if (op == OP_COUNT_RECORD || op == OP_COUNT_WAIT || op == OP_COUNT_RESET) {
        return true;
    }
    if (entry->action == ACTION_UPDATE) {
        touch->mode = signal->value == entry->operand ? TOUCH_READ
                      : entry->operand                ? TOUCH_OPEN
                                                      : TOUCH_WRITE;
    }
    touch->kind =
        signal->is_reused || signal->edge_kind == EDGE_NOTIFY ? SHARED_FLAG : SHARED_OWN_FLAG;
    return signal->edge_kind != EDGE_GRAPH && !signal->inferred;
}

static Touch queue_touch(const Engine *engine, uint32_t stream, TouchMode mode) {
    return (Touch){SHARED_QUEUE, mode, stream, engine->schedule.streams.items[stream].object};
}

static Touch halt_touch(const Stream *stream, TouchMode mode) {
    return (Touch){SHARED_HALT, mode, stream->context, 0};
}

static Touch cores_touch(const Stream *stream) {
    TouchMode mode = head_entry(stream)->action == ACTION_COLLECTIVE ? TOUCH_TAKE : TOUCH_PASS;
    return (Touch){SHARED_CORES, mode, stream->card, 0};
}

static Touch dispatch_touch(const Engine *engine, const QueueEntry *entry) {
    const Thread *runner = thread_at(engine, entry->link);
    TouchMode mode = runner->is_internal                                         ? TOUCH_TAKE
                     : runner->callbacks.due_until < runner->callbacks.due.count ? TOUCH_WRITE
                                                                                 : TOUCH_OPEN;
    return (Touch){SHARED_CALLBACKS, mode, runner->id, 0};
}

static void list_for_task(const Engine *engine, const Happening *happening, Touches *touches) {
    const Stream *stream = stream_at(engine, happening->stream);
    const QueueEntry *entry = head_entry(stream);
    bool updates = happening->kind == HAPPENED_TASK_ENDED && entry->action == ACTION_UPDATE &&
                   task_at(engine, entry->task)->state != TASK_DROPPED;
    const Call *call = call_at(engine, entry->call);
    if (updates && call->op == OP_RECORD && !signal_at(engine, entry->signal)->inferred) {
        add(touches, SHARED_PROGRESS, TOUCH_WRITE, entry->task, call->object);
    }
    /* A flag's wait is stale if it can end before the record that was called for it. */
    if (happening->kind == HAPPENED_TASK_ENDED && call->op == OP_WAIT && entry->link != NONE &&
        signal_at(engine, entry->signal)->is_reused) {
        add(touches, SHARED_PROGRESS, TOUCH_READ, entry->link, call->object);
    }
    Touch touch;
    if ((updates || happening->kind == HAPPENED_WAIT_PASSED) &&
        signal_touch(engine, entry, &touch)) {
        vec_push(touches, touch);
    }
    TaskState state = task_at(engine, entry->task)->state;
    if (happening->kind == HAPPENED_TASK_STARTED || state == TASK_DROPPED || state == TASK_FAILED) {
        vec_push(touches, halt_touch(stream, state == TASK_FAILED ? TOUCH_WRITE : TOUCH_READ));
    }
    if (happening->kind == HAPPENED_TASK_STARTED && (entry->flags & ENTRY_CLAIMS)) {
        vec_push(touches, cores_touch(stream));
    }
    if (happening->kind == HAPPENED_TASK_STARTED && entry->action == ACTION_CALLBACK) {
        vec_push(touches, dispatch_touch(engine, entry));
    }
}

static bool changes_existence(CallOp op) {
    switch (op) {
    case OP_CREATE_STREAM:
    case OP_DESTROY_STREAM:
    case OP_CREATE_EVENT:
    case OP_DESTROY_EVENT:
    case OP_CREATE_NOTIFY:
    case OP_DESTROY_NOTIFY:
    case OP_CREATE_CONTEXT:
    case OP_DESTROY_CONTEXT:
    case OP_CREATE_GRAPH:
    case OP_DESTROY_GRAPH:
    case OP_LOAD_MODEL:
    case OP_UNLOAD_MODEL:
        return true;
    default:
        return false;
    }
}

bool call_halts_stream(const Call *call) {
    return call->op == OP_ABORT_STREAM || call->op == OP_STOP_STREAM ||
           (call->op == OP_DESTROY_STREAM && (call->flags & CALL_FORCE));
}

bool op_changes_process(CallOp op) {
    switch (op) {
    case OP_RESET_DEVICE:
    case OP_DESTROY_CONTEXT:
    case OP_ENABLE_PEER_ACCESS:
    case OP_DISABLE_PEER_ACCESS:
    case OP_SET_WAIT_TIMEOUT:
    case OP_SET_OP_TIMEOUT:
    case OP_CAPTURE_BEGIN:
    case OP_CAPTURE_END:
    case OP_BIND_STREAM:
    case OP_UNBIND_STREAM:
    case OP_SUBSCRIBE:
    case OP_UNSUBSCRIBE:
        return true;
    default:
        return false;
    }
}

static void list_binding(const Engine *engine, const Call *call, Ref object, Touches *touches) {
    const Event *event = live_event(engine, object);
    bool on_device = call->op == OP_WAIT || call->op == OP_RESET;
    if (event && !(on_device && event_keeps_signal(event))) {
        bool binds = call->op == OP_RECORD || call->op == OP_RESET;
        add(touches, SHARED_BINDING, binds ? TOUCH_WRITE : TOUCH_READ, object, object);
    }
}

static void list_context_sync(const Engine *engine, const Thread *thread, Touches *touches) {
    const Ids *streams = &context_at(engine, thread->context)->streams;
    add(touches, SHARED_STREAM_LIST, TOUCH_WRITE, thread->context, 0);
    vec_each (i, streams) {
        vec_push(touches, queue_touch(engine, streams->items[i], TOUCH_READ));
    }
}

static void list_among_threads(const Engine *engine, const Thread *thread, const Call *call,
                               uint32_t stream, Touches *touches) {
    CallOp op = call->op;
    if (op_purpose(op) == PURPOSE_HOST) {
        return;
    }
    bool looks_at_process = op != OP_PROCESS_REPORT || !(call->flags & CALL_LOOP);
    if (looks_at_process) {
        add(touches, SHARED_PROCESS, op_changes_process(op) ? TOUCH_WRITE : TOUCH_READ,
            thread->rank, 0);
    }
    Ref named[] = {call->stream, call->object, call_detail(engine->program, call)->other};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (named[i] && object_at(engine, named[i])->kind != OBJECT_BUFFER) {
            add(touches, SHARED_OBJECT, changes_existence(op) ? TOUCH_WRITE : TOUCH_READ, named[i],
                named[i]);
            list_binding(engine, call, named[i], touches);
        }
    }
    if (stream != NONE && (op_queues_task(op) || op == OP_SYNC_STREAM)) {
        /* A call that needs several slots may block where a smaller one would not. */
        bool is_large = op_purpose(op) == PURPOSE_DELEGATE || call_task_slots(call) > 1;
        TouchMode mode = op == OP_SYNC_STREAM ? TOUCH_READ : is_large ? TOUCH_TAKE : TOUCH_WRITE;
        vec_push(touches, queue_touch(engine, stream, mode));
    }
    if (op_communicates(op) && call->object) {
        add(touches, SHARED_SEQUENCE, TOUCH_WRITE, map_key(call->object, thread->rank), 0);
    }
    if (thread->context == NONE) {
        return;
    }
    if (op == OP_CREATE_STREAM || op == OP_DESTROY_STREAM) {
        add(touches, SHARED_STREAM_LIST, TOUCH_READ, thread->context, 0);
    } else if (op == OP_SYNC_DEVICE || (call->flags & CALL_SYNC_FIRST)) {
        list_context_sync(engine, thread, touches);
    }
}

static void list_progress(const Engine *engine, const Call *call, Ref object, uint32_t stream,
                          Touches *touches) {
    const Event *event = live_event(engine, object);
    if (!event || event->record.task == NONE) {
        return;
    }
    bool may_skip = !event_keeps_signal(event) && !event->was_reset &&
                    !(event->kind == EVENT_EX && event->record.stream == stream);
    if (call->op == OP_WAIT ? may_skip : call->op == OP_ELAPSED || call->op == OP_TIMESTAMP) {
        add(touches, SHARED_PROGRESS, TOUCH_READ, event->record.task, object);
    }
}

static void list_for_call(const Engine *engine, const Happening *happening, bool among_threads,
                          Touches *touches) {
    const Thread *thread = thread_at(engine, happening->thread);
    const Call *call = call_at(engine, happening->call);
    bool began = happening->kind == HAPPENED_CALL_BEGAN;
    if (began && call->op == OP_VALUE_STORE) {
        vec_push(touches, value_touch(engine, happening->call, TOUCH_WRITE));
    }
    if (!began && call->op == OP_PROCESS_REPORT && !(call->flags & CALL_LOOP) &&
        thread->row.result == CODE_OK) {
        add(touches, SHARED_CALLBACKS, TOUCH_TAKE, thread->id, 0);
    }
    if (!began && among_threads && (call->op == OP_LOCK || call->op == OP_AWAIT)) {
        add(touches, SHARED_HOST_OBJECT, TOUCH_TAKE, call->object, call->object);
    }
    if (began && among_threads && call->op == OP_SIGNAL) {
        add(touches, SHARED_OBJECT, TOUCH_WRITE, call->object, call->object);
    }
    /* A call that may wait for a queue slot does nothing until it has one. */
    bool drains = call->op == OP_COPY_ASYNC && call_moves_pageable(engine->program, call);
    if (happening->kind != HAPPENED_TASK_SUBMITTED &&
        began == (op_queues_task(call->op) && !drains)) {
        return;
    }
    uint32_t stream = happening->stream != NONE
                          ? happening->stream
                          : thread_named_stream(engine, thread, thread->call.stream);
    if (stream != NONE && (op_queues_task(call->op) || call_halts_stream(call))) {
        vec_push(touches, halt_touch(stream_at(engine, stream),
                                     call_halts_stream(call) ? TOUCH_WRITE : TOUCH_READ));
    }
    if (among_threads) {
        list_among_threads(engine, thread, call, stream, touches);
    }
    list_progress(engine, call, call->object, stream, touches);
    list_progress(engine, call, call_detail(engine->program, call)->other, stream, touches);
}

void engine_list_touches(const Engine *engine, const Happening *happening, bool among_threads,
                         Touches *touches) {
    touches->count = 0;
    switch (happening->kind) {
    case HAPPENED_CALL_BEGAN:
    case HAPPENED_CALL_SETTLED:
    case HAPPENED_TASK_SUBMITTED:
        list_for_call(engine, happening, among_threads, touches);
        break;
    case HAPPENED_TASK_STARTED:
    case HAPPENED_WAIT_PASSED:
    case HAPPENED_TASK_ENDED:
        list_for_task(engine, happening, touches);
        break;
    default:
        break;
    }
}

static bool stream_is_blocked(const Engine *engine, const Stream *stream) {
    if (stream->phase == STREAM_STOPPED) {
        return head_entry(stream)->task != NONE;
    }
    if (stream->phase != STREAM_ARRIVING && stream->phase != STREAM_AWAITS_SIGNAL &&
        stream->phase != STREAM_AWAITS_RESOURCES) {
        return false;
    }
    const QueueEntry *entry = head_entry(stream);
    if (entry->action == ACTION_WAIT) {
        return entry->task != NONE && !signal_satisfies(signal_at(engine, entry->signal), entry);
    }
    if (entry->action == ACTION_CALLBACK) {
        const Thread *runner = thread_at(engine, entry->link);
        return runner->is_internal && runner->frames.count;
    }
    return (entry->flags & (ENTRY_CLAIMS | ENTRY_HOLDS)) == ENTRY_CLAIMS &&
           !resources_available(engine, stream);
}

static bool thread_is_blocked(const Engine *engine, const Thread *thread) {
    const Call *call = &thread->call;
    bool is_host_wait = call->op == OP_LOCK || call->op == OP_AWAIT;
    if (thread->phase == THREAD_BLOCKED) {
        return is_host_wait || thread->awaits == AWAITS_SLOT;
    }
    if (!is_host_wait || thread->next_call == NONE) {
        return false;
    }
    const HostObject *object = host_object_at(engine, call->object);
    return call->op == OP_LOCK ? object->owner != NONE
                               : object->count < max64(thread_detail(engine, thread)->amount, 1);
}

bool engine_is_blocked(const Engine *engine, Actor actor) {
    return actor.is_thread ? thread_is_blocked(engine, thread_at(engine, actor.index))
                           : stream_is_blocked(engine, stream_at(engine, actor.index));
}

BlockedTouch engine_blockage(const Engine *engine, Actor actor) {
    if (actor.is_thread) {
        const Thread *thread = thread_at(engine, actor.index);
        Ref object = thread->call.object;
        return (BlockedTouch){op_queues_task(thread->call.op)
                                  ? queue_touch(engine, thread->awaited, TOUCH_TAKE)
                                  : (Touch){SHARED_HOST_OBJECT, TOUCH_TAKE, object, object},
                              thread->next_call == NONE ? thread->row.call : thread->next_call,
                              NONE};
    }
    const Stream *stream = stream_at(engine, actor.index);
    const QueueEntry *entry = head_entry(stream);
    BlockedTouch blockage = {cores_touch(stream), entry->call, entry->task};
    if (stream->phase == STREAM_STOPPED) {
        blockage.touch = halt_touch(stream, TOUCH_READ);
    } else if (entry->action == ACTION_WAIT) {
        signal_touch(engine, entry, &blockage.touch);
    } else if (entry->action == ACTION_CALLBACK) {
        blockage.touch = dispatch_touch(engine, entry);
    }
    return blockage;
}

uint32_t engine_queue_capacity(const Engine *engine, uint32_t stream) {
    const Stream *state = stream_at(engine, stream);
    bool bounded = state->is_counted && !(state->create_flags & STREAM_PERSISTENT);
    return bounded ? (uint32_t)min64(state->slots, INT32_MAX) : 0;
}

uint32_t engine_task_slots(const Engine *engine, TaskId task) {
    return call_task_slots(call_at(engine, task_at(engine, task)->call));
}

CallId engine_object_creator(const Engine *engine, Ref object) {
    const ObjectState *state = object_at(engine, object);
    bool is_orphan = state->card != NONE && card_at(engine, state->card)->used.streams == 0;
    return state->life == LIFE_ALIVE && !is_orphan ? state->changed_by : NONE;
}

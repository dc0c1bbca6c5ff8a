/* Notifies, count notifies and values in memory. Each is one signal that lives as long as its
 * object, so a wait may be queued before the record. */
#include "sim/engine/calls/calls.h"
#include "sim/engine/calls/contexts.h"

#include <inttypes.h>

enum { VALUE_BYTES = 8 };

void notify_create(Engine *engine, Ref object, uint32_t card, NotifyKind kind, CallId by) {
    object_create(engine, object, card, signal_create(engine, object, EDGE_NOTIFY), by);
    object_at(engine, object)->notify_kind = kind;
    engine->schedule.peak.notifies =
        max64(engine->schedule.peak.notifies, ++card_at(engine, card)->used.notifies);
}

static Code require_count_notifies(Engine *engine, const Thread *thread) {
    return require_feature(engine, thread, FIGURE_HAS_COUNT_NOTIFY, "count notifies");
}

Code call_create_notify(Engine *engine, Thread *thread) {
    NotifyKind kind = thread_detail(engine, thread)->mode;
    Code code = require_context(engine, thread);
    if (!code && !thread->call.object) {
        code = refuse_object(engine, thread, 0, OBJECT_NOTIFY);
    }
    if (!code && kind == NOTIFY_COUNT) {
        code = require_count_notifies(engine, thread);
    }
    if (code) {
        return code;
    }
    if (card_at(engine, thread_card(engine, thread))->used.notifies >=
        thread->figures[FIGURE_NOTIFIES]) {
        return refuse(engine, thread, CODE_NO_NOTIFIES, NULL,
                      "all %" PRId64 " notifies of the device are in use",
                      thread->figures[FIGURE_NOTIFIES]);
    }
    notify_create(engine, thread->call.object, thread_card(engine, thread), kind, thread->row.call);
    return CODE_OK;
}

Code call_destroy_notify(Engine *engine, Thread *thread) {
    Ref object = thread->call.object;
    Code code = require_object(engine, thread, object, OBJECT_NOTIFY);
    if (code == CODE_OK) {
        signal_release(engine, object_at(engine, object)->index);
        card_at(engine, object_at(engine, object)->card)->used.notifies--;
        object_destroy(engine, object, thread->row.call);
    }
    return code;
}

static Code submit_on_notify(Engine *engine, Thread *thread, NotifyKind kind, QueueEntry entry) {
    Ref object = thread->call.object;
    const ObjectState *notify = object_at(engine, object);
    Stream *stream = NULL;
    Code code = kind == NOTIFY_COUNT ? require_count_notifies(engine, thread) : CODE_OK;
    code = code ? code : require_object(engine, thread, object, OBJECT_NOTIFY);
    code = code ? code : find_open_stream(engine, thread, &stream);
    if (code) {
        return code;
    }
    if (notify->notify_kind != kind) {
        return refuse(engine, thread, CODE_INVALID_HANDLE, NULL, "%s is %s count notify",
                      object_phrase(engine, object), kind == NOTIFY_COUNT ? "no" : "a");
    }
    entry.signal = notify->index;
    if (entry.action == ACTION_UPDATE) {
        entry.duration_ns = submit_marker_ns(thread);
        return submit(engine, thread, stream, entry);
    }
    if (notify->card != stream->card && engine->program->objects.items[object].rank != NONE) {
        return refuse(engine, thread, CODE_PARAM_INVALID,
                      "any device may record a notify; create it on the device that waits",
                      "%s belongs to another device than %s", object_phrase(engine, object),
                      stream_phrase(engine, stream->id));
    }
    code = submit_wait_timeout(engine, thread, &entry.duration_ns);
    return code ? code : submit(engine, thread, stream, entry);
}

/* An entry whose mode and operand are the call's own. */
static QueueEntry entry_as_called(const Engine *engine, const Thread *thread, Action action) {
    QueueEntry entry = entry_make(action, thread->row.call);
    entry.mode = (uint8_t)thread_detail(engine, thread)->mode;
    entry.operand = thread_detail(engine, thread)->amount;
    entry.flags = thread->call.flags & CALL_CLEAR ? ENTRY_CLEARS : 0;
    return entry;
}

Code call_notify_record(Engine *engine, Thread *thread) {
    return submit_on_notify(engine, thread, NOTIFY_BINARY,
                            entry_setting(thread->row.call, NONE, true));
}

Code call_notify_wait(Engine *engine, Thread *thread) {
    QueueEntry entry = entry_awaiting(thread->row.call, NONE);
    entry.flags = ENTRY_CLEARS;
    return submit_on_notify(engine, thread, NOTIFY_BINARY, entry);
}

Code call_count_record(Engine *engine, Thread *thread) {
    return submit_on_notify(engine, thread, NOTIFY_COUNT,
                            entry_as_called(engine, thread, ACTION_UPDATE));
}

Code call_count_wait(Engine *engine, Thread *thread) {
    return submit_on_notify(engine, thread, NOTIFY_COUNT,
                            entry_as_called(engine, thread, ACTION_WAIT));
}

Code call_count_reset(Engine *engine, Thread *thread) {
    return submit_on_notify(engine, thread, NOTIFY_COUNT,
                            entry_setting(thread->row.call, NONE, false));
}

uint64_t call_value_key(const Engine *engine, CallId call) {
    int64_t word = detail_at(engine, call)->from_offset / VALUE_BYTES;
    return mix64(mix64(call_at(engine, call)->object) + (uint64_t)word);
}

/* Memory that nothing has written holds 0. */
static SignalId value_signal(Engine *engine, const Thread *thread) {
    uint64_t key = call_value_key(engine, thread->row.call);
    SignalId signal = map_get(&engine->calls.values, key);
    if (signal == NONE) {
        signal = signal_create(engine, thread->call.object, EDGE_VALUE);
        map_put(&engine->calls.values, key, signal);
    }
    return signal;
}

static Code submit_on_value(Engine *engine, Thread *thread, QueueEntry entry) {
    Stream *stream = NULL;
    Code code = require_feature(engine, thread, FIGURE_HAS_VALUE_WAIT, "value writes or waits");
    code = code ? code : find_open_stream(engine, thread, &stream);
    if (code) {
        return code;
    }
    if (!thread->call.object || thread_detail(engine, thread)->from_offset % VALUE_BYTES) {
        return refuse(engine, thread, CODE_PARAM_INVALID, NULL,
                      "the address must be in a buffer and aligned to 8 bytes");
    }
    entry.signal = value_signal(engine, thread);
    return submit(engine, thread, stream, entry);
}

Code call_value_write(Engine *engine, Thread *thread) {
    QueueEntry entry = entry_as_called(engine, thread, ACTION_UPDATE);
    entry.mode = UPDATE_SET;
    entry.duration_ns = submit_marker_ns(thread);
    return submit_on_value(engine, thread, entry);
}

Code call_value_wait(Engine *engine, Thread *thread) {
    return submit_on_value(engine, thread, entry_as_called(engine, thread, ACTION_WAIT));
}

Code call_value_store(Engine *engine, Thread *thread) {
    signal_update(engine, value_signal(engine, thread), UPDATE_SET,
                  thread_detail(engine, thread)->amount, NONE);
    return CODE_OK;
}

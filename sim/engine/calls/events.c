#include "sim/engine/calls/events.h"

#include "sim/engine/calls/calls.h"
#include "sim/engine/calls/capture.h"
#include "sim/engine/calls/contexts.h"

#include <inttypes.h>

enum { COMBINABLE_FLAGS = EVENT_SYNC | EVENT_PROGRESS | EVENT_TIMELINE };

static const char *const RECORD_FIRST = "this kind of event binds a wait to the last record called "
                                        "before it: record first, or use a flag event";

static bool is_waitable(const Event *event) {
    return event->flags & ~(EVENT_PROGRESS | EVENT_TIMELINE);
}

static bool event_takes_id(const Event *event, const int64_t *figures) {
    return event->kind != EVENT_INFERRED &&
           (is_waitable(event) || figures[FIGURE_TIMING_EVENTS_TAKE_IDS]);
}

static SignalId new_signal(Engine *engine, Ref object, const Event *event, uint32_t card) {
    SignalId id = signal_create(engine, object, EDGE_EVENT);
    const int64_t *figures = engine->ranks.items[card_at(engine, card)->rank]->figures;
    bool is_software =
        engine->program->input->holds_only_graphs && !figures[FIGURE_GRAPHS_HOLD_STREAMS];
    if (!is_software && event_takes_id(event, figures) && !signal_take_id(engine, id, card)) {
        signal_release(engine, id);
        return NONE;
    }
    Signal *signal = signal_at(engine, id);
    signal->id_ends_with_tasks = event->kind == EVENT_EX;
    signal->is_reused = event->kind == EVENT_FLAG;
    signal->inferred = event->kind == EVENT_INFERRED;
    return id;
}

static void release_event_signal(Engine *engine, Event *event) {
    if (event->signal != NONE) {
        signal_at(engine, event->signal)->id_ends_with_tasks = false;
        signal_release(engine, event->signal);
        event->signal = NONE;
    }
}

bool event_create(Engine *engine, Ref object, uint32_t card, EventKind kind, uint32_t flags,
                  CallId by) {
    Event event = {.kind = (uint8_t)kind,
                   .flags = kind == EVENT_PLAIN || kind == EVENT_INFERRED ? COMBINABLE_FLAGS
                                                                          : (uint8_t)flags,
                   .signal = NONE,
                   .captured = NONE,
                   .record = {.task = NONE}};
    if (event_keeps_signal(&event)) {
        event.signal = new_signal(engine, object, &event, card);
        if (event.signal == NONE) {
            return false;
        }
    }
    object_create(engine, object, card, NONE, by);
    object_at(engine, object)->event = event;
    return true;
}

bool event_renew(Engine *engine, Ref object, uint32_t card) {
    Event *event = &object_at(engine, object)->event;
    if (event_keeps_signal(event) || event->is_promised) {
        return true;
    }
    release_event_signal(engine, event);
    event->signal = new_signal(engine, object, event, card);
    if (event->signal == NONE) {
        event->record.task = NONE;
    }
    return event->signal != NONE;
}

void event_note_record(Engine *engine, Thread *thread, Ref object, const Stream *stream,
                       TaskId task) {
    Event *event = &object_at(engine, object)->event;
    event->record = (StreamPoint){stream->id, task, stream->tail};
    event->was_reset = event->is_promised = event->last_record_is_stored = false;
    event->captured = NONE;
    uint32_t still_waiting = 0;
    vec_each (i, &engine->calls.record_waiters) {
        Thread *waiter = thread_at(engine, engine->calls.record_waiters.items[i]);
        if (waiter->awaited == object) {
            thread_wake(engine, waiter, cause_make(CAUSE_CALL, thread_keep_row(engine, thread)));
        } else {
            engine->calls.record_waiters.items[still_waiting++] = waiter->id;
        }
    }
    engine->calls.record_waiters.count = still_waiting;
}

void event_bind_wait(Engine *engine, Ref object, QueueEntry *wait) {
    Event *event = &object_at(engine, object)->event;
    if (event->signal == NONE) {
        event->signal = signal_create(engine, object, EDGE_EVENT);
        event->is_promised = true;
    }
    wait->signal = event->signal;
    wait->link = event->record.task;
    wait->flags |= ENTRY_COUNTED;
    event->pending_waits++;
}

Code find_event(Engine *engine, const Thread *thread, Ref object, Event **event) {
    *event = &object_at(engine, object)->event;
    return require_object(engine, thread, object, OBJECT_EVENT);
}

static Code refuse_no_ids(Engine *engine, const Thread *thread) {
    return refuse(engine, thread, CODE_NO_EVENT_IDS,
                  "a flag event holds an id for life and a plain one until its next record; "
                  "destroy or reuse them, or use 'ex' events",
                  "all %" PRId64 " event ids of the device are in use",
                  thread->figures[FIGURE_EVENT_IDS]);
}

static Code check_flags(Engine *engine, const Thread *thread, EventKind kind, uint32_t flags) {
    bool alone = kind == EVENT_EX ? flags == EVENT_IPC
                                  : flags == EVENT_DEVICE_ONLY || flags == EVENT_EXTERNAL;
    if (kind == EVENT_PLAIN || kind == EVENT_INFERRED ||
        (flags && !(flags & ~(uint32_t)COMBINABLE_FLAGS))) {
        return CODE_OK;
    }
    if (!alone) {
        return refuse(engine, thread, CODE_PARAM_INVALID,
                      "SYNC, CAPTURE_STREAM_PROGRESS and TIME_LINE combine; EXTERNAL and "
                      "DEVICE_USE_ONLY stand alone on a flag event, and IPC on an Ex event",
                      "0x%x is no valid set of flags for %s event", flags,
                      kind == EVENT_EX ? "an Ex" : "a flag");
    }
    return flags == EVENT_DEVICE_ONLY
               ? require_feature(engine, thread, FIGURE_HAS_DEVICE_ONLY_EVENTS,
                                 "DEVICE_USE_ONLY events")
               : CODE_OK;
}

Code call_create_event(Engine *engine, Thread *thread) {
    const CallDetail *detail = thread_detail(engine, thread);
    Code code = check_flags(engine, thread, detail->mode, detail->create_flags);
    code = code ? code : require_context(engine, thread);
    if (!code && !thread->call.object) {
        code = refuse_object(engine, thread, 0, OBJECT_EVENT);
    }
    if (code || event_create(engine, thread->call.object, thread_card(engine, thread), detail->mode,
                             detail->create_flags, thread->row.call)) {
        return code;
    }
    return refuse_no_ids(engine, thread);
}

Code call_destroy_event(Engine *engine, Thread *thread) {
    Event *event = NULL;
    Code code = find_event(engine, thread, thread->call.object, &event);
    if (code == CODE_OK) {
        release_event_signal(engine, event);
        object_destroy(engine, thread->call.object, thread->row.call);
    }
    return code;
}

/* What record, wait and reset all check. */
static Code event_find_operands(Engine *engine, Thread *thread, Event **event, Stream **stream) {
    Ref object = thread->call.object;
    Code code = find_event(engine, thread, object, event);
    code = code ? code : find_open_stream(engine, thread, stream);
    if (code) {
        return code;
    }
    if ((*event)->flags == EVENT_DEVICE_ONLY) {
        return refuse(engine, thread, CODE_PARAM_INVALID, NULL, "%s is DEVICE_USE_ONLY",
                      object_phrase(engine, object));
    }
    if (thread->call.op != OP_RECORD && !is_waitable(*event)) {
        return refuse(engine, thread, CODE_NOT_SUPPORTED, "create it with the SYNC flag",
                      "%s is only for timing and host syncs", object_phrase(engine, object));
    }
    if (((*stream)->create_flags & STREAM_PERSISTENT) && !event_keeps_signal(*event)) {
        return refuse(engine, thread, CODE_NOT_SUPPORTED, "use a flag event there",
                      "%s is bound to a graph, where plain and Ex events do not work",
                      stream_phrase(engine, (*stream)->id));
    }
    return thread->call.op == OP_RESET
               ? CODE_OK
               : capture_check_external_use(engine, thread, *event, *stream);
}

HOT_PATH Code call_record(Engine *engine, Thread *thread) {
    Ref object = thread->call.object;
    Event *event = NULL;
    Stream *stream = NULL;
    Code code = event_find_operands(engine, thread, &event, &stream);
    if (!code && object_at(engine, object)->card != stream->card && event->kind != EVENT_INFERRED) {
        code = refuse(engine, thread, CODE_PARAM_INVALID, "use a notify between devices",
                      "%s belongs to another device than %s", object_phrase(engine, object),
                      stream_phrase(engine, stream->id));
    }
    code = code ? code : reserve_slots(engine, thread, stream, 1);
    if (code) {
        return code;
    }
    QueueEntry entry = entry_setting(thread->row.call, NONE, true);
    entry.duration_ns = submit_marker_ns(thread);
    if (stream_is_captured(stream)) {
        return capture_record(engine, thread, stream, event, entry);
    }
    if (!event_renew(engine, object, stream->card)) {
        return refuse_no_ids(engine, thread);
    }
    entry.signal = event->signal;
    TaskId task = submit_reserved(engine, thread, stream, entry);
    event->last_record_is_stored = task == NONE;
    if (task != NONE) {
        event_note_record(engine, thread, object, stream, task);
    }
    return CODE_OK;
}

static Code warn_void(Engine *engine, const Thread *thread, const Stream *stream, const char *why,
                      const char *help) {
    Finding *finding = report_once(
        engine, FINDING_VOID_WAIT, 0, thread->row.call, "the wait on %s does nothing: %s %s",
        stream_phrase(engine, stream->id), object_phrase(engine, thread->call.object), why);
    if (finding) {
        finding_set_help(finding, "%s", help);
    }
    return CODE_OK;
}

Code event_warn_never_recorded(Engine *engine, const Thread *thread, const Stream *stream) {
    if (object_at(engine, thread->call.object)->event.captured != NONE) {
        return warn_void(engine, thread, stream, "was recorded only in a capture",
                         "a graph signals the outside with an external record");
    }
    return warn_void(engine, thread, stream, "has never been recorded", RECORD_FIRST);
}

static Code queue_wait(Engine *engine, Thread *thread, Stream *stream, QueueEntry entry) {
    bool silent = (thread->call.flags & CALL_SILENT) && stream->storage.stores_in == NONE;
    Code code = silent ? CODE_OK : reserve_slots(engine, thread, stream, 1);
    if (code) {
        return code;
    }
    if (stream->storage.stores_in == NONE) {
        event_bind_wait(engine, thread->call.object, &entry);
    } else {
        entry.signal = object_at(engine, thread->call.object)->event.signal;
    }
    if (silent) {
        entry.duration_ns = 0;
        stream_add_entry(engine, stream, entry);
    } else {
        submit_reserved(engine, thread, stream, entry);
    }
    return CODE_OK;
}

HOT_PATH Code call_wait(Engine *engine, Thread *thread) {
    Ref object = thread->call.object;
    Event *event = NULL;
    Stream *stream = NULL;
    QueueEntry entry = entry_awaiting(thread->row.call, NONE);
    Code code = event_find_operands(engine, thread, &event, &stream);
    code = code ? code : submit_wait_timeout(engine, thread, &entry.duration_ns);
    if (code) {
        return code;
    }
    if (stream_is_captured(stream) || capture_holds_event(engine, event)) {
        return capture_wait(engine, thread, stream, event, entry);
    }
    if (object_at(engine, object)->card != stream->card && event->kind != EVENT_INFERRED &&
        !thread->figures[FIGURE_HAS_CROSS_DEVICE_WAIT]) {
        return warn_void(
            engine, thread, stream,
            "belongs to another device, and this product returns success without waiting",
            "use a notify between devices");
    }
    if (event_keeps_signal(event)) {
        return queue_wait(engine, thread, stream, entry);
    }
    if (event->record.task == NONE && event->kind == EVENT_PLAIN) {
        return refuse(engine, thread, CODE_PARAM_INVALID, RECORD_FIRST,
                      "%s has never been recorded", object_phrase(engine, object));
    }
    if (event->record.task == NONE) {
        return event_warn_never_recorded(engine, thread, stream);
    }
    observe_binding(engine, thread->row.call, task_at(engine, event->record.task)->call);
    bool is_seen = event->record.task < stream_at(engine, event->record.stream)->tasks_seen_until;
    bool has_run = event_has_run(engine, event) && !engine->options.queue_every_wait &&
                   (is_seen || !(thread->call.flags & CALL_QUEUED));
    if (!event->was_reset &&
        (has_run || (event->kind == EVENT_EX && event->record.stream == stream->id))) {
        stream_add_edge(engine, stream,
                        signal_edge(signal_at(engine, event->signal), event->record.task, NONE));
        return CODE_OK;
    }
    return queue_wait(engine, thread, stream, entry);
}

Code call_reset(Engine *engine, Thread *thread) {
    Event *event = NULL;
    Stream *stream = NULL;
    Code code = event_find_operands(engine, thread, &event, &stream);
    if (!code && event->kind == EVENT_EX) {
        code = refuse(
            engine, thread, CODE_NOT_SUPPORTED, "leave the reset out: recording it again is enough",
            "%s is an Ex event, which cannot be reset", object_phrase(engine, thread->call.object));
    }
    if (!code && stream_is_captured(stream)) {
        code = capture_check_event(engine, thread, event);
    }
    code = code ? code : reserve_slots(engine, thread, stream, 1);
    if (code || event->signal == NONE) {
        return code;
    }
    QueueEntry entry = entry_setting(thread->row.call, event->signal, false);
    entry.duration_ns = submit_marker_ns(thread);
    event->was_reset = true;
    submit_reserved(engine, thread, stream, entry);
    return CODE_OK;
}

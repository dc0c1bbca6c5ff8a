#include "sim/engine/core/streams.h"

#include "sim/engine/calls/callbacks.h"
#include "sim/engine/calls/calls.h"
#include "sim/engine/calls/collectives.h"
#include "sim/engine/calls/flights.h"
#include "sim/engine/calls/peer_timers.h"
#include "sim/engine/core/faults.h"
#include "sim/engine/core/signals.h"
#include "sim/engine/resources/core_limits.h"
#include "sim/engine/resources/resources.h"
#include "sim/engine/resources/running.h"
#include "sim/engine/timing.h"

enum { PREFETCHED_ENTRIES = 3 };

static void move_at(Engine *engine, Stream *stream, StreamPhase phase, int64_t at_ns) {
    stream->phase = phase;
    alarm_set(engine, &stream->alarm, ALARM_STREAM, stream->id, at_ns);
}

static TaskId first_queued_task(const Stream *stream) {
    TaskId task = NONE;
    for (uint64_t position = stream->head; position < stream->tail && task == NONE; position++) {
        task = entry_at(stream, position)->task;
    }
    return task;
}

/* Takes from the signal what the wait at the head needs, and returns the record behind it. */
static TaskId take_signal(Engine *engine, Stream *stream) {
    const QueueEntry *entry = head_entry(stream);
    if (engine->options.observe && entry->task != NONE) {
        stream_observe(engine, stream, HAPPENED_WAIT_PASSED, entry->task, NULL, (Cause){0});
    }
    TaskId record = signal_consume(engine, entry);
    if (!(entry->flags & ENTRY_AWAITS_RUN)) {
        if (record != NONE && !(entry->flags & ENTRY_OPENS_RUN)) {
            observe_binding(engine, entry->call, task_at(engine, record)->call);
        }
        stream_add_edge(
            engine, stream,
            signal_edge(signal_at(engine, entry->signal), record, first_queued_task(stream)));
        stream_follows(engine, stream, entry->task, cause_make(CAUSE_RECORD, record));
    }
    return record;
}

void stream_pass_wait(Engine *engine, Stream *stream) {
    TaskId record = take_signal(engine, stream);
    int64_t recorded_ns = record == NONE ? NO_TIME : task_at(engine, record)->end_ns;
    TaskId wait = head_entry(stream)->task;
    if (wait == NONE) {
        /* With no task of its own, the wait hands its cause to the stream's next task. */
        if (stream->phase == STREAM_AWAITS_SIGNAL && record != NONE) {
            stream->last = cause_make(CAUSE_RECORD, record);
            stream->clock.free_ns = engine->now_ns;
        }
        move_at(engine, stream, STREAM_RUNNING, engine->now_ns);
        return;
    }
    int64_t start_ns = task_at(engine, wait)->start_ns;
    int64_t end_ns =
        max64(timing_wait_end_ns(stream->figures, start_ns, recorded_ns), engine->now_ns);
    /* A record that ends just as the wait starts does not hold it, whichever stream moves first. */
    bool held_up = engine->now_ns > start_ns ||
                   end_ns > timing_wait_end_ns(stream->figures, start_ns, NO_TIME);
    stream_release(engine, stream, cause_make(CAUSE_RECORD, held_up ? record : NONE), end_ns);
}

void stream_release(Engine *engine, Stream *stream, Cause cause, int64_t end_ns) {
    task_at(engine, head_entry(stream)->task)->released_by = cause;
    move_at(engine, stream, STREAM_RUNNING, end_ns);
}

static void begin_wait(Engine *engine, Stream *stream, const QueueEntry *entry) {
    if (signal_satisfies(signal_at(engine, entry->signal), entry)) {
        stream_pass_wait(engine, stream);
        return;
    }
    stream->phase = STREAM_AWAITS_SIGNAL;
    signal_add_waiter(engine, entry->signal, stream);
    if (entry->duration_ns) {
        alarm_set(engine, &stream->alarm, ALARM_STREAM_TIMER, stream->id,
                  engine->now_ns + entry->duration_ns);
    }
}

void stream_arrive(Engine *engine, Stream *stream) {
    if (stream->head == stream->tail) {
        stream->phase = STREAM_IDLE;
        return;
    }
    /* If the host is thousands of tasks ahead, what it wrote has left the cache by now. */
    TaskId next = stream->head + 1 < stream->tail ? entry_at(stream, stream->head + 1)->task : NONE;
    if (next != NONE) {
        __builtin_prefetch(&task_at(engine, next)->submit_ns);
        __builtin_prefetch(&task_at(engine, next)->started_by);
        __builtin_prefetch(entry_at(stream, stream->head + PREFETCHED_ENTRIES));
    }
    const QueueEntry *entry = head_entry(stream);
    int64_t start_ns = engine->now_ns;
    if (entry->task != NONE) {
        Task *task = task_at(engine, entry->task);
        TaskStart start = timing_start_task(stream->figures, &stream->clock, task->submit_ns);
        /* The stream is the cause unless the launch came after it was free. */
        if (stream->last.kind &&
            max64(stream->clock.free_ns, stream->clock.dispatched_ns - 1) >= start.by_launch_ns) {
            task->started_by = stream->last;
        }
        start_ns = max64(start.start_ns, start_ns) + detail_at(engine, entry->call)->delay_ns;
    }
    move_at(engine, stream, STREAM_ARRIVING, start_ns);
}

void stream_grant(Engine *engine, Stream *stream, Cause cause) {
    task_at(engine, head_entry(stream)->task)->started_by = cause;
    move_at(engine, stream, STREAM_ARRIVING, engine->now_ns);
}

RARE_PATH static void observe_start(Engine *engine, const Stream *stream, const QueueEntry *entry) {
    const Schedule *schedule = &engine->schedule;
    for (uint32_t i = entry->first_edge;
         i < schedule->edges.count && schedule->edges.items[i].to == entry->task; i++) {
        stream_follows(engine, stream, NONE,
                       cause_make(CAUSE_RECORD, schedule->edges.items[i].from));
    }
    stream_observe(engine, stream, HAPPENED_TASK_STARTED, entry->task, NULL, (Cause){0});
}

static void start_head(Engine *engine, Stream *stream) {
    QueueEntry *entry = head_entry(stream);
    if (entry->action == ACTION_MODEL && !(entry->flags & ENTRY_HOLDS)) {
        model_begin(engine, stream);
    }
    if ((entry->flags & (ENTRY_CLAIMS | ENTRY_HOLDS)) == ENTRY_CLAIMS &&
        !resources_claim(engine, stream)) {
        stream->phase = STREAM_AWAITS_RESOURCES;
        return;
    }
    if (entry->task != NONE) {
        Task *task = task_at(engine, entry->task);
        task->start_ns = engine->now_ns;
        task->state = TASK_STARTED;
        if (engine->options.observe) {
            observe_start(engine, stream, entry);
        }
    }
    switch (entry->action) {
    case ACTION_WAIT:
        begin_wait(engine, stream, entry);
        break;
    case ACTION_COLLECTIVE:
        collective_arrive(engine, stream);
        break;
    case ACTION_CALLBACK:
        callback_dispatch(engine, stream);
        break;
    default:
        if (entry->duration_ns == NO_TIME) {
            stream->phase = STREAM_ENDLESS;
        } else if (!card_is_shared(engine, stream->figures) || !running_start_own(engine, stream)) {
            move_at(engine, stream, STREAM_RUNNING, engine->now_ns + entry->duration_ns);
        }
    }
}

static void end_task(Engine *engine, Stream *stream, const QueueEntry *entry, TaskState state) {
    Task *task = task_at(engine, entry->task);
    if (task->state == TASK_STARTED) {
        int64_t gap_ns =
            call_gap_after_ns(stream->figures, call_at(engine, entry->call), task->kind);
        task->end_ns = engine->now_ns;
        stream->last = cause_make(CAUSE_STREAM, entry->task);
        stream->last_ended = entry->task;
        stream->clock.free_ns = task->end_ns + gap_ns;
    }
    task->state = state & 0xfU;
    if (entry->flags & ENTRY_HOLDS) {
        resources_release(engine, stream);
    }
    if (engine->options.observe) {
        stream_observe(engine, stream, HAPPENED_TASK_ENDED, entry->task, NULL, (Cause){0});
    }
}

/* Ends the first or last entry that a graph's run puts on one of its streams. */
RARE_PATH static void end_taskless(Engine *engine, Stream *stream, const QueueEntry *entry) {
    if (entry->flags & ENTRY_OPENS_RUN) {
        stream->reports_to = entry->link;
    }
    if (entry->flags & ENTRY_ENDS_RUN) {
        TaskId last = cause_is_task(stream->last) ? stream->last.id : NONE;
        const Stream *caller = stream_at(engine, task_at(engine, entry->link)->stream);
        if (last != NONE && task_at(engine, last)->stream == stream->id) {
            vec_push(&engine->schedule.edges, (Edge){last, entry->link, EDGE_GRAPH, false});
            stream_follows(engine, caller, entry->link, cause_make(CAUSE_RECORD, last));
        }
        signal_update(engine, entry->signal, entry->mode, entry->operand, last);
    }
}

static void end_head(Engine *engine, Stream *stream, Code fault) {
    const QueueEntry *entry = head_entry(stream);
    if (stream->share.is_sharing) {
        running_end_head(engine, stream);
    }
    if (entry_is_limited(entry)) {
        core_limit_note_loss(engine, stream);
    }
    if (entry->task == NONE) {
        end_taskless(engine, stream, entry);
    } else {
        if (entry->flags & ENTRY_OVERRUNS) {
            fault = entry->action == ACTION_COLLECTIVE ? CODE_VECTOR_TIMEOUT : CODE_AICORE_TIMEOUT;
        }
        fault = fault ? fault : detail_at(engine, entry->call)->fault;
        end_task(engine, stream, entry, fault ? TASK_FAILED : TASK_DONE);
        if (entry->action == ACTION_UPDATE) {
            signal_update(engine, entry->signal, entry->mode, entry->operand, entry->task);
        }
    }
    stream->phase = STREAM_IDLE;
    stream_pop(engine, stream, entry);
    if (fault) {
        fault_raise(engine, stream, entry, fault);
    }
    if (stream->drops_after_head) {
        stream_drop(engine, stream, stream->halted_by, false);
    }
    stream_arrive(engine, stream);
}

/* Takes the stream off whatever list its head waits in, and cancels its alarm. */
static void withdraw(Engine *engine, Stream *stream) {
    if (stream->phase == STREAM_AWAITS_SIGNAL) {
        signal_remove_waiter(engine, head_entry(stream)->signal, stream);
    } else if (stream->phase == STREAM_AWAITS_PEERS) {
        collective_withdraw(engine, stream);
    } else if (stream->phase == STREAM_AWAITS_RESOURCES) {
        resources_withdraw(engine, stream);
    } else if (stream->flight.number) {
        flight_leave(engine, stream);
    } else if (stream->share.is_sharing) {
        running_end_head(engine, stream);
    }
    stream->alarm = ALARM_NEVER;
}

RARE_PATH void stream_drop(Engine *engine, Stream *stream, CallId by, bool spare_running) {
    stream->halted_by = by;
    stream->drops_after_head = spare_running && stream->phase == STREAM_RUNNING;
    if (stream->drops_after_head) {
        return;
    }
    withdraw(engine, stream);
    stream->phase = STREAM_IDLE;
    stream->implied.count = 0;
    while (stream->head < stream->tail) {
        const QueueEntry *entry = head_entry(stream);
        if (entry->task != NONE) {
            end_task(engine, stream, entry, TASK_DROPPED);
        }
        stream_pop(engine, stream, entry);
    }
}

void stream_stop(Engine *engine, Stream *stream, CallId by) {
    withdraw(engine, stream);
    stream->phase = STREAM_STOPPED;
    stream->halted_by = by;
}

RARE_PATH static void time_out_wait(Engine *engine, Stream *stream) {
    Code code = stream->phase == STREAM_AWAITS_PEERS ? peer_timer_report(engine, stream)
                                                     : fault_note_wait_timeout(engine, stream);
    withdraw(engine, stream);
    task_at(engine, head_entry(stream)->task)->released_by = cause_make(CAUSE_TIMER, 0);
    end_head(engine, stream, code);
}

void stream_step(Engine *engine, Stream *stream, bool by_timer) {
    if (by_timer) {
        time_out_wait(engine, stream);
        return;
    }
    do {
        if (stream->phase == STREAM_ARRIVING) {
            start_head(engine, stream);
        } else if (!stream->flight.number || flight_may_end(engine, stream)) {
            end_head(engine, stream, CODE_OK);
        }
    } while (alarm_take_early(engine, &stream->alarm));
}

#include "sim/engine/streams.h"

#include "sim/engine/callbacks.h"
#include "sim/engine/collectives.h"
#include "sim/engine/faults.h"
#include "sim/engine/models.h"
#include "sim/engine/resources.h"
#include "sim/engine/signals.h"
#include "sim/engine/threads.h"
#include "sim/engine/timing.h"

enum { STREAM_LIMIT = (1 << 24) - 1, FIRST_RING_SIZE = 8 };

static void arrive(Engine *engine, Stream *stream);

Stream *stream_create(Engine *engine, Ref object, char *name) {
    if (engine->streams.count >= STREAM_LIMIT) {
        engine_fail(engine, (Place){0}, "the run makes more than %d streams", STREAM_LIMIT);
    }
    Stream *stream = NEW(Stream);
    *stream = (Stream){.alarm = ALARM_NEVER,
                       .id = engine->streams.count,
                       .dispatched_ns = -TIME_LIMIT_NS,
                       .last_submitted = NONE,
                       .last_ended = NONE,
                       .next_waiter = NONE,
                       .wakes_at = UINT64_MAX,
                       .context = NONE,
                       .reports_to = engine->streams.count,
                       .halted_by = NONE,
                       .subscriber = NONE,
                       .stores_in = NONE,
                       .graph = NONE};
    vec_push(&engine->streams, stream);
    vec_push(&engine->schedule.streams, (StreamRow){.name = name, .object = object});
    return stream;
}

void stream_attach(Engine *engine, Stream *stream, uint32_t context) {
    stream->context = context;
    stream->card = context_at(engine, context)->card;
    stream->rank = card_at(engine, stream->card)->rank;
    stream->figures = engine->ranks.items[stream->rank]->figures;
    int64_t slots = stream->figures[FIGURE_QUEUE_DEPTH] - 1;
    int64_t pending_limit = stream->figures[FIGURE_PENDING_LIMIT];
    stream->slots = stream->free_slots =
        max64(pending_limit ? min64(slots, pending_limit) : slots, 1);
    stream->fault.code = CODE_OK;
    engine->schedule.streams.items[stream->id].rank = stream->rank;
    engine->schedule.streams.items[stream->id].device = card_at(engine, stream->card)->number;
    vec_push(&context_at(engine, context)->streams, stream->id);
}

void stream_detach(Engine *engine, Stream *stream) {
    ids_remove(&context_at(engine, stream->context)->streams, stream->id);
}

void stream_free(Stream *stream) {
    free(stream->ring);
    vec_free(&stream->waiting_threads);
    vec_free(&stream->implied);
    vec_free(&stream->stored);
    free(stream);
}

static void move_at(Engine *engine, Stream *stream, StreamPhase phase, int64_t at_ns) {
    stream->phase = phase;
    alarm_set(engine, &stream->alarm, ALARM_STREAM, stream->id, at_ns);
}

RARE_PATH static void observe_task(Engine *engine, const Stream *stream, HappeningKind kind,
                                   TaskId task, const Thread *thread, Cause source) {
    Happening happening = happening_make(kind);
    happening.stream = stream->id;
    happening.task = task;
    happening.call = task == NONE ? NONE : task_at(engine, task)->call;
    happening.thread = thread ? thread->id : NONE;
    happening.row = thread ? thread->row_id : NONE;
    happening.source = source;
    engine->options.observe(engine->options.observer, engine, &happening);
}

void stream_follows(Engine *engine, const Stream *stream, TaskId task, Cause source) {
    if (engine->options.observe && source.kind != CAUSE_NONE) {
        observe_task(engine, stream, HAPPENED_STREAM_FOLLOWS, task, NULL, source);
    }
}

RARE_PATH static void grow_ring(Stream *stream) {
    if (stream->ring_size > UINT32_MAX / 2) {
        memory_exhausted();
    }
    uint32_t size = stream->ring_size ? stream->ring_size * 2 : FIRST_RING_SIZE;
    Entry *ring = memory_resize(NULL, size, sizeof *ring);
    for (uint64_t position = stream->head; position < stream->tail; position++) {
        ring[position & (size - 1)] = *entry_at(stream, position);
    }
    free(stream->ring);
    stream->ring = ring;
    stream->ring_size = size;
}

static void push_entry(Engine *engine, Stream *stream, const Entry *entry) {
    if (stream->tail - stream->head == stream->ring_size) {
        grow_ring(stream);
    }
    *entry_at(stream, stream->tail++) = *entry;
    stream->free_slots -= entry->slots;
    if (entry->signal != NONE) {
        signal_retain(engine, entry->signal);
    }
    if (stream->phase == STREAM_IDLE) {
        arrive(engine, stream);
    }
}

void stream_add_entry(Engine *engine, Stream *stream, Entry entry) {
    entry.slots = 0;
    push_entry(engine, stream, &entry);
}

TaskId stream_add_task(Engine *engine, Stream *stream, Thread *thread, Entry entry, TaskKind kind) {
    Schedule *schedule = &engine->schedule;
    entry.task = schedule->tasks.count;
    if (entry.task >= ROW_LIMIT) {
        engine_fail(engine, call_place(engine->program, call_at(engine, entry.call)),
                    "the run has more than %d tasks", ROW_LIMIT);
    }
    vec_push(&schedule->tasks,
             (Task){.submit_ns = engine->now_ns,
                    .start_ns = NO_TIME,
                    .end_ns = NO_TIME,
                    .call = entry.call,
                    .stream = stream->id & STREAM_LIMIT,
                    .kind = kind & 0xfU,
                    .started_by = cause_make(CAUSE_SUBMIT, thread->last_kept_row)});
    schedule->streams.items[stream->id].task_count++;
    stream->last_submitted = entry.task;
    if (stream->implied.count) {
        entry.first_edge = schedule->edges.count;
        vec_each (i, &stream->implied) {
            stream->implied.items[i].to = entry.task;
            vec_push(&schedule->edges, stream->implied.items[i]);
        }
        stream->implied.count = 0;
    }
    if (entry.action == ACTION_COLLECTIVE) {
        entry.link = collective_issue(engine, stream, entry.call);
    }
    if (engine->options.observe) {
        observe_task(engine, stream, HAPPENED_TASK_SUBMITTED, entry.task, thread, (Cause){0});
    }
    push_entry(engine, stream, &entry);
    return entry.task;
}

/* Notes that the first task at or after `position` depends on `source`. */
static void add_edge(Engine *engine, Stream *stream, uint64_t position, TaskId source,
                     const Signal *signal) {
    if (source == NONE || task_at(engine, source)->stream == stream->id) {
        return;
    }
    Edge edge = {source, NONE, signal->edge_kind, signal->inferred};
    for (; position < stream->tail && edge.to == NONE; position++) {
        edge.to = entry_at(stream, position)->task;
    }
    if (edge.to != NONE) {
        vec_push(&engine->schedule.edges, edge);
    } else if (!stream->implied.count || vec_last(&stream->implied)->from != source) {
        vec_push(&stream->implied, edge);
    }
}

void stream_imply(Engine *engine, Stream *stream, TaskId source, const Signal *signal) {
    add_edge(engine, stream, stream->tail, source, signal);
}

Code stream_await(Engine *engine, Stream *stream, Thread *thread, Awaits awaits,
                  uint64_t position) {
    vec_push(&stream->waiting_threads, thread->id);
    thread->awaited_position = position;
    stream->wakes_at = position < stream->wakes_at ? position : stream->wakes_at;
    return thread_block(engine, thread, awaits, stream->id);
}

RARE_PATH static void wake_threads(Engine *engine, Stream *stream) {
    uint32_t still_waiting = 0;
    stream->wakes_at = UINT64_MAX;
    vec_each (i, &stream->waiting_threads) {
        Thread *thread = thread_at(engine, stream->waiting_threads.items[i]);
        if (thread->awaited_position <= stream->head) {
            CauseKind kind = thread->awaits == AWAITS_SLOT ? CAUSE_QUEUE : CAUSE_SYNC;
            thread_wake(engine, thread,
                        cause_is_task(stream->last) ? cause_make(kind, stream->last.id)
                                                    : stream->last);
        } else {
            stream->waiting_threads.items[still_waiting++] = thread->id;
            if (thread->awaited_position < stream->wakes_at) {
                stream->wakes_at = thread->awaited_position;
            }
        }
    }
    stream->waiting_threads.count = still_waiting;
}

static void pop_entry(Engine *engine, Stream *stream, const Entry *entry) {
    stream->head++;
    stream->free_slots += entry->slots;
    if (entry->signal != NONE) {
        signal_leave(engine, entry);
    }
    if (stream->head >= stream->wakes_at) {
        wake_threads(engine, stream);
    }
}

/* Takes from the signal what the wait at the head needs, and returns the record behind it. */
static TaskId take_signal(Engine *engine, Stream *stream) {
    const Entry *entry = head_entry(stream);
    if (engine->options.observe && entry->task != NONE) {
        observe_task(engine, stream, HAPPENED_WAIT_PASSED, entry->task, NULL, (Cause){0});
    }
    TaskId record = signal_consume(engine, entry);
    if (!(entry->flags & ENTRY_AWAITS_RUN)) {
        add_edge(engine, stream, stream->head, record, signal_at(engine, entry->signal));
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
            stream->last_start_ns = engine->now_ns;
        }
        move_at(engine, stream, STREAM_RUNNING, engine->now_ns);
        return;
    }
    int64_t start_ns = task_at(engine, wait)->start_ns;
    int64_t end_ns =
        max64(timing_wait_end_ns(stream->figures, start_ns, recorded_ns), engine->now_ns);
    bool held_up = end_ns > timing_wait_end_ns(stream->figures, start_ns, NO_TIME) ||
                   stream->phase == STREAM_AWAITS_SIGNAL;
    stream_release(engine, stream, cause_make(CAUSE_RECORD, held_up ? record : NONE), end_ns);
}

void stream_release(Engine *engine, Stream *stream, Cause cause, int64_t end_ns) {
    task_at(engine, head_entry(stream)->task)->released_by = cause;
    move_at(engine, stream, STREAM_RUNNING, end_ns);
}

static void begin_wait(Engine *engine, Stream *stream, const Entry *entry) {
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

/* Entries and their tasks were written a queue's length ago, and have left the cache since. */
static void prefetch_ahead(const Engine *engine, const Stream *stream) {
    enum { ENTRIES_AHEAD = 4 };
    if (stream->tail - stream->head > ENTRIES_AHEAD) {
        __builtin_prefetch(entry_at(stream, stream->head + ENTRIES_AHEAD));
        TaskId next = entry_at(stream, stream->head + 1)->task;
        const Task *task = task_at(engine, next == NONE ? 0 : next);
        __builtin_prefetch(task);
        __builtin_prefetch(&task->released_by);
    }
}

/* Sets the alarm for the start of the entry that has come to the head. */
static void arrive(Engine *engine, Stream *stream) {
    if (stream->head == stream->tail) {
        stream->phase = STREAM_IDLE;
        return;
    }
    const Entry *entry = head_entry(stream);
    int64_t start_ns = engine->now_ns;
    if (entry->task != NONE) {
        prefetch_ahead(engine, stream);
        Task *task = task_at(engine, entry->task);
        int64_t by_host_ns = task->submit_ns + stream->figures[FIGURE_LAUNCH_LATENCY];
        stream->dispatched_ns = timing_dispatch_ns(stream, task);
        start_ns = max64(max64(stream->dispatched_ns, stream->last_start_ns), start_ns);
        if (stream->last.kind &&
            max64(stream->last_start_ns, stream->dispatched_ns - 1) >= by_host_ns) {
            task->started_by = stream->last;
        }
        start_ns += detail_at(engine, entry->call)->delay_ns;
    }
    move_at(engine, stream, STREAM_ARRIVING, start_ns);
}

void stream_grant(Engine *engine, Stream *stream, Cause cause) {
    task_at(engine, head_entry(stream)->task)->started_by = cause;
    move_at(engine, stream, STREAM_ARRIVING, engine->now_ns);
}

RARE_PATH static void observe_start(Engine *engine, const Stream *stream, const Entry *entry) {
    const Schedule *schedule = &engine->schedule;
    for (uint32_t i = entry->first_edge;
         i < schedule->edges.count && schedule->edges.items[i].to == entry->task; i++) {
        stream_follows(engine, stream, NONE,
                       cause_make(CAUSE_RECORD, schedule->edges.items[i].from));
    }
    observe_task(engine, stream, HAPPENED_TASK_STARTED, entry->task, NULL, (Cause){0});
}

static void start_head(Engine *engine, Stream *stream) {
    Entry *entry = head_entry(stream);
    if (entry->action == ACTION_MODEL && !(entry->flags & ENTRY_HOLDS) && !stream->head_is_placed) {
        model_begin(engine, stream);
    }
    if ((entry->flags & (ENTRY_CLAIMS | ENTRY_HOLDS)) == ENTRY_CLAIMS &&
        !resources_claim(engine, stream)) {
        stream->phase = STREAM_AWAITS_RESOURCES;
        return;
    }
    if (resources_are_shared(engine, stream->figures) && !resources_place_head(engine, stream)) {
        return;
    }
    if (entry->task != NONE) {
        task_at(engine, entry->task)->start_ns = engine->now_ns;
        task_at(engine, entry->task)->state = TASK_STARTED;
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
        } else {
            move_at(engine, stream, STREAM_RUNNING, engine->now_ns + entry->duration_ns);
        }
    }
}

static void end_task(Engine *engine, Stream *stream, const Entry *entry, TaskState state) {
    Task *task = task_at(engine, entry->task);
    if (task->state == TASK_STARTED) {
        task->end_ns = engine->now_ns;
        stream->last = cause_make(CAUSE_STREAM, entry->task);
        stream->last_ended = entry->task;
        stream->last_start_ns = engine->now_ns + timing_gap_after_ns(stream->figures, task,
                                                                     call_at(engine, entry->call));
    }
    task->state = state & 0xfU;
    if (entry->flags & ENTRY_HOLDS) {
        resources_release(engine, stream);
    }
    if (engine->options.observe) {
        observe_task(engine, stream, HAPPENED_TASK_ENDED, entry->task, NULL, (Cause){0});
    }
}

/* What the entries that frame a graph's run on one of its streams do when they end. */
RARE_PATH static void end_taskless(Engine *engine, Stream *stream, const Entry *entry) {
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
    Entry entry = *head_entry(stream);
    if (entry.task == NONE) {
        end_taskless(engine, stream, &entry);
    } else {
        fault = entry.flags & ENTRY_OVERRUNS ? CODE_AICORE_TIMEOUT : fault;
        fault = fault ? fault : detail_at(engine, entry.call)->fault;
        end_task(engine, stream, &entry, fault ? TASK_FAILED : TASK_DONE);
        if (entry.action == ACTION_UPDATE) {
            signal_update(engine, entry.signal, entry.mode, entry.operand, entry.task);
        }
    }
    stream->phase = STREAM_IDLE;
    pop_entry(engine, stream, &entry);
    if (fault) {
        fault_raise(engine, stream, &entry, fault);
    }
    if (stream->drops_after_head) {
        stream_drop(engine, stream, stream->halted_by, false);
    }
    arrive(engine, stream);
}

/* Takes the stream off whatever list its head waits in, and cancels its alarm. */
static void withdraw(Engine *engine, Stream *stream) {
    if (stream->phase == STREAM_AWAITS_SIGNAL) {
        signal_remove_waiter(engine, head_entry(stream)->signal, stream);
    } else if (stream->phase == STREAM_AWAITS_PEERS) {
        collective_withdraw(engine, stream);
    } else if (stream->phase == STREAM_AWAITS_RESOURCES) {
        resources_withdraw(engine, stream);
    }
    stream->alarm = ALARM_NEVER;
}

RARE_PATH void stream_drop(Engine *engine, Stream *stream, CallId by, bool spare_running) {
    stream->halted_by = by;
    stream->drops_after_head = spare_running && stream->phase == STREAM_RUNNING;
    if (stream->drops_after_head) {
        return;
    }
    resources_cancel(engine, stream);
    withdraw(engine, stream);
    stream->phase = STREAM_IDLE;
    stream->implied.count = 0;
    while (stream->head < stream->tail) {
        Entry entry = *head_entry(stream);
        if (entry.task != NONE) {
            end_task(engine, stream, &entry, TASK_DROPPED);
        }
        pop_entry(engine, stream, &entry);
    }
}

void stream_stop(Engine *engine, Stream *stream, CallId by) {
    resources_cancel(engine, stream);
    withdraw(engine, stream);
    stream->phase = STREAM_STOPPED;
    stream->halted_by = by;
}

RARE_PATH static void time_out_wait(Engine *engine, Stream *stream) {
    fault_note_late_wait(engine, stream);
    withdraw(engine, stream);
    task_at(engine, head_entry(stream)->task)->released_by = cause_make(CAUSE_TIMER, 0);
    end_head(engine, stream, CODE_TASK_TIMEOUT);
}

void stream_step(Engine *engine, Stream *stream, bool by_timer) {
    if (by_timer) {
        time_out_wait(engine, stream);
        return;
    }
    do {
        if (stream->phase == STREAM_ARRIVING) {
            start_head(engine, stream);
        } else {
            end_head(engine, stream, CODE_OK);
        }
    } while (alarm_take_early(engine, &stream->alarm));
}

uint32_t stream_unlink(const Engine *engine, uint32_t *first, const Stream *stream) {
    uint32_t previous = NONE;
    uint32_t *link = first;
    while (*link != stream->id) {
        previous = *link;
        link = &stream_at(engine, previous)->next_waiter;
    }
    *link = stream->next_waiter;
    return previous;
}

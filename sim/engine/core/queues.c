#include "sim/engine/core/queues.h"

#include "sim/engine/calls/collectives.h"
#include "sim/engine/core/phrases.h"
#include "sim/engine/core/signals.h"
#include "sim/engine/core/streams.h"
#include "sim/engine/core/threads.h"

enum { FIRST_RING_SIZE = 8, STREAM_LIMIT = (1 << 24) - 1 };

Stream *stream_create(Engine *engine, Ref object, char *name) {
    if (engine->streams.count >= STREAM_LIMIT) {
        engine_fail(engine, (Place){0}, "the run makes more than %d streams", STREAM_LIMIT);
    }
    Stream *stream = NEW(Stream);
    *stream = (Stream){.alarm = ALARM_NEVER,
                       .id = engine->streams.count,
                       .clock = NEW_STREAM_CLOCK,
                       .last_submitted = NONE,
                       .last_ended = NONE,
                       .next_waiter = NONE,
                       .wakes_at = UINT64_MAX,
                       .context = NONE,
                       .reports_to = engine->streams.count,
                       .halted_by = NONE,
                       NEW_STREAM_CALL_STATE};
    vec_push(&engine->streams, stream);
    vec_push(&engine->schedule.streams, (StreamRow){.name = name, .object = object});
    return stream;
}

void stream_attach(Engine *engine, Stream *stream, uint32_t context) {
    stream->context = context;
    stream->card = context_at(engine, context)->card;
    stream->rank = context_at(engine, context)->rank;
    stream->figures = engine->ranks.items[stream->rank]->figures;
    int64_t slots = stream->figures[FIGURE_QUEUE_DEPTH] - 1;
    int64_t pending_limit = stream->figures[FIGURE_PENDING_LIMIT];
    stream->slots = stream->free_slots =
        max64(pending_limit ? min64(slots, pending_limit) : slots, 1);
    stream->fault.code = CODE_OK;
    stream->share.limit = (Cores){0};
    engine->schedule.streams.items[stream->id].rank = stream->rank;
    engine->schedule.streams.items[stream->id].device = card_at(engine, stream->card)->number;
    vec_push(&context_at(engine, context)->streams, stream->id);
}

void stream_detach(Engine *engine, Stream *stream) {
    ids_remove(&context_at(engine, stream->context)->streams, stream->id);
}

RARE_PATH void stream_observe(Engine *engine, const Stream *stream, HappeningKind kind, TaskId task,
                              const Thread *thread, Cause source) {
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
        stream_observe(engine, stream, HAPPENED_STREAM_FOLLOWS, task, NULL, source);
    }
}

RARE_PATH static void grow_ring(Stream *stream) {
    if (stream->ring_size > UINT32_MAX / 2) {
        memory_exhausted();
    }
    uint32_t size = stream->ring_size ? stream->ring_size * 2 : FIRST_RING_SIZE;
    QueueEntry *ring = memory_resize(NULL, size, sizeof *ring);
    for (uint64_t position = stream->head; position < stream->tail; position++) {
        ring[position & (size - 1)] = *entry_at(stream, position);
    }
    free(stream->ring);
    stream->ring = ring;
    stream->ring_size = size;
}

QueueEntry *stream_draft(Stream *stream) {
    if (stream->tail - stream->head == stream->ring_size) {
        grow_ring(stream);
    }
    return entry_at(stream, stream->tail);
}

static void queue_draft(Engine *engine, Stream *stream, const QueueEntry *draft) {
    stream->tail++;
    stream->free_slots -= draft->slots;
    if (draft->signal != NONE) {
        signal_retain(engine, draft->signal);
    }
    if (stream->phase == STREAM_IDLE) {
        stream_arrive(engine, stream);
    }
}

void stream_add_entry(Engine *engine, Stream *stream, QueueEntry entry) {
    entry.slots = 0;
    *stream_draft(stream) = entry;
    queue_draft(engine, stream, &entry);
}

TaskId stream_add_task(Engine *engine, Stream *stream, Thread *thread, QueueEntry *draft,
                       TaskKind kind) {
    Schedule *schedule = &engine->schedule;
    TaskId task = draft->task = schedule->tasks.count;
    vec_push(&schedule->tasks,
             (Task){.submit_ns = engine->now_ns,
                    .start_ns = NO_TIME,
                    .end_ns = NO_TIME,
                    .call = draft->call,
                    .stream = stream->id & STREAM_LIMIT,
                    .kind = kind & 0xfU,
                    .started_by = cause_make(CAUSE_SUBMIT, thread->last_kept_row)});
    if (task >= ROW_LIMIT) {
        engine_fail(engine, place_of(engine, draft->call), "the run has more than %d tasks",
                    ROW_LIMIT);
    }
    schedule->streams.items[stream->id].task_count++;
    stream->last_submitted = task;
    if (stream->implied.count) {
        draft->first_edge = schedule->edges.count;
        vec_each (i, &stream->implied) {
            stream->implied.items[i].to = task;
            vec_push(&schedule->edges, stream->implied.items[i]);
        }
        stream->implied.count = 0;
    }
    if (draft->action == ACTION_COLLECTIVE) {
        draft->link = collective_issue(engine, stream, draft->call);
    }
    if (engine->options.observe) {
        stream_observe(engine, stream, HAPPENED_TASK_SUBMITTED, task, thread, (Cause){0});
    }
    queue_draft(engine, stream, draft);
    return task;
}

void stream_add_edge(Engine *engine, Stream *stream, Edge edge) {
    if (edge.from == NONE || task_at(engine, edge.from)->stream == stream->id) {
        return;
    }
    if (edge.to != NONE) {
        vec_push(&engine->schedule.edges, edge);
    } else if (!stream->implied.count || vec_last(&stream->implied)->from != edge.from) {
        vec_push(&stream->implied, edge);
    }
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

void stream_pop(Engine *engine, Stream *stream, const QueueEntry *entry) {
    stream->head++;
    stream->free_slots += entry->slots;
    if (entry->signal != NONE) {
        signal_leave(engine, entry);
    }
    if (stream->head >= stream->wakes_at) {
        wake_threads(engine, stream);
    }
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

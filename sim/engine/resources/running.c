#include "sim/engine/resources/running.h"

#include "sim/engine/resources/core_limits.h"

/* An owner is a stream's id, or a thread's id with this bit. */
#define OWNED_BY_THREAD (UINT32_C(1) << 31)

static Sharing *sharing_on(const Engine *engine, uint32_t card) {
    return &card_at(engine, card)->resources.sharing;
}

static void note_use(Engine *engine, const Card *card) {
    const Sharing *sharing = &card->resources.sharing;
    CardUse use = {engine->now_ns, card->rank, card->number};
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        int64_t used = 0;
        vec_each (i, &sharing->running) {
            const Sharer *task = &sharing->running.items[i];
            used += task->demand.parts[resource] * task->speed / WHOLE_RESOURCE;
        }
        use.percent[resource] =
            (uint8_t)min64((100 * used + WHOLE_RESOURCE / 2) / WHOLE_RESOURCE, 100);
    }
    vec_push(&engine->schedule.card_use, use);
}

/* After each start and end on the card. */
static void follow_speeds(Engine *engine, uint32_t card) {
    const Sharing *sharing = sharing_on(engine, card);
    if (engine->keeps_use) {
        note_use(engine, card_at(engine, card));
    }
    const Sharer *first = sharing_next_end(sharing);
    vec_each (i, &sharing->running) {
        const Sharer *task = &sharing->running.items[i];
        AlarmKind kind = task->owner & OWNED_BY_THREAD ? ALARM_THREAD : ALARM_STREAM;
        uint32_t id = task->owner & ~OWNED_BY_THREAD;
        Alarm due = alarm_make(kind, id, task->end_ns);
        Alarm *alarm = alarm_owner(engine, due);
        if (*alarm != due && task->end_ns == first->end_ns) {
            alarm_set(engine, alarm, kind, id, task->end_ns);
        } else if (*alarm != due) {
            *alarm = ALARM_NEVER;
        }
    }
}

static bool head_demand(Engine *engine, const Stream *stream, Demand *demand) {
    const QueueEntry *entry = head_entry(stream);
    CostedTask task = {&engine->costing, engine->program, stream->figures,
                       call_at(engine, entry->call), entry_core_limit(entry)};
    return task_demand(&task, entry->duration_ns, demand);
}

/* A task that is alone runs at full speed whatever its demand, and most tasks stay alone. So its
 * demand is worked out only here, when another is about to join it. A run that keeps the use
 * of resources needs every demand, and has no lone tasks. */
static Sharing *sharing_to_join(Engine *engine, uint32_t card) {
    Resources *resources = &card_at(engine, card)->resources;
    if (resources->has_lone_task) {
        resources->has_lone_task = false;
        Stream *stream = stream_at(engine, resources->lone_stream);
        const QueueEntry *entry = head_entry(stream);
        Demand demand;
        stream->share.is_sharing = head_demand(engine, stream, &demand);
        if (stream->share.is_sharing) {
            sharing_start(&resources->sharing, task_at(engine, entry->task)->start_ns, stream->id,
                          &demand, entry->duration_ns);
        }
    }
    return &resources->sharing;
}

void running_start_head(Engine *engine, Stream *stream, const Demand *demand, int64_t duration_ns) {
    Sharing *sharing = sharing_to_join(engine, stream->card);
    stream->phase = STREAM_RUNNING;
    stream->share.is_sharing = true;
    sharing_start(sharing, engine->now_ns, stream->id, demand, duration_ns);
    follow_speeds(engine, stream->card);
}

bool running_start_own(Engine *engine, Stream *stream) {
    const QueueEntry *entry = head_entry(stream);
    if ((entry->action != ACTION_RUN && entry->action != ACTION_MODEL) || entry->task == NONE) {
        return false;
    }
    Resources *resources = &card_at(engine, stream->card)->resources;
    if (!engine->keeps_use && !resources->has_lone_task && !resources->sharing.running.count) {
        resources->has_lone_task = stream->share.is_sharing = true;
        resources->lone_stream = stream->id;
        return false;
    }
    Demand demand;
    if (!head_demand(engine, stream, &demand)) {
        return false;
    }
    running_start_head(engine, stream, &demand, entry->duration_ns);
    return true;
}

void running_end_head(Engine *engine, Stream *stream) {
    Resources *resources = &card_at(engine, stream->card)->resources;
    stream->share.is_sharing = false;
    if (resources->has_lone_task) {
        resources->has_lone_task = false;
        return;
    }
    Sharing *sharing = &resources->sharing;
    Sharer ended = sharing_end(sharing, engine->now_ns, stream->id);
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        if (ended.lost_ns[resource]) {
            vec_push(&engine->schedule.slowdowns,
                     (Slowdown){head_entry(stream)->task, (uint8_t)resource, false,
                                ended.lost_ns[resource]});
        }
    }
    follow_speeds(engine, stream->card);
}

void running_start_host_copy(Engine *engine, Thread *thread) {
    CostedTask task = {&engine->costing, engine->program, thread->figures, &thread->call};
    Demand demand;
    if (!card_is_shared(engine, thread->figures) || thread->context == NONE ||
        !task_demand(&task, thread->busy_ns, &demand)) {
        return;
    }
    thread->share = (ThreadShare){true, false, context_at(engine, thread->context)->card};
    sharing_start(sharing_to_join(engine, thread->share.card), engine->now_ns,
                  thread->id | OWNED_BY_THREAD, &demand, thread->busy_ns);
}

/* The call has been settled as if the copy ran alone, so what it lost is added to its return. */
bool running_await_host_copy(Engine *engine, Thread *thread) {
    Sharing *sharing = sharing_on(engine, thread->share.card);
    if (!thread->share.has_waited) {
        thread->share.has_waited = true;
        follow_speeds(engine, thread->share.card);
        return false;
    }
    Sharer ended = sharing_end(sharing, engine->now_ns, thread->id | OWNED_BY_THREAD);
    thread->free_ns += sharer_lost_ns(&ended);
    thread->row.end_ns = engine->schedule.calls.items[thread->row_id].end_ns = thread->free_ns;
    thread->share.is_sharing = false;
    follow_speeds(engine, thread->share.card);
    return true;
}

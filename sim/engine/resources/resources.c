#include "sim/engine/resources/resources.h"

#include "sim/engine/core/phrases.h"
#include "sim/engine/core/streams.h"
#include "sim/engine/resources/core_limits.h"

Cores resources_wanted(const Engine *engine, const Stream *stream) {
    const QueueEntry *entry = head_entry(stream);
    return task_cores_held(&(CostedTask){NULL, engine->program, stream->figures,
                                         call_at(engine, entry->call), entry_core_limit(entry)});
}

static Cores cores_added(Cores cores, int sign, Cores more) {
    return (Cores){cores.cube + sign * more.cube, cores.vector + sign * more.vector,
                   cores.ai_cpu + sign * more.ai_cpu};
}

static bool cores_fit(Cores cores, Cores room) {
    return cores.cube <= room.cube && cores.vector <= room.vector && cores.ai_cpu <= room.ai_cpu;
}

static Cores cores_free(const Engine *engine, const Stream *stream) {
    Cores all = {stream->figures[FIGURE_CUBE_CORES], stream->figures[FIGURE_VECTOR_CORES],
                 stream->figures[FIGURE_AI_CPU_CORES]};
    return cores_added(all, -1, card_at(engine, stream->card)->resources.in_use);
}

bool resources_available(const Engine *engine, const Stream *stream) {
    return cores_fit(resources_wanted(engine, stream), cores_free(engine, stream));
}

static bool take(Engine *engine, Stream *stream) {
    Resources *resources = &card_at(engine, stream->card)->resources;
    if (!resources_available(engine, stream)) {
        return false;
    }
    resources->in_use = cores_added(resources->in_use, 1, resources_wanted(engine, stream));
    vec_push(&resources->holding, stream->id);
    head_entry(stream)->flags |= ENTRY_HOLDS;
    return true;
}

bool resources_claim(Engine *engine, Stream *stream) {
    if (take(engine, stream)) {
        return true;
    }
    vec_push(&card_at(engine, stream->card)->resources.waiting, stream->id);
    return false;
}

void resources_release(Engine *engine, Stream *stream) {
    Resources *resources = &card_at(engine, stream->card)->resources;
    Cores was_in_use = resources->in_use;
    resources->in_use = cores_added(was_in_use, -1, resources_wanted(engine, stream));
    ids_remove(&resources->holding, stream->id);
    /* No waiter fitted before, so none can once all that came free has been taken again. */
    for (uint32_t i = 0;
         i < resources->waiting.count && !cores_fit(was_in_use, resources->in_use);) {
        Stream *waiter = stream_at(engine, resources->waiting.items[i]);
        if (take(engine, waiter)) {
            resources_withdraw(engine, waiter);
            stream_grant(engine, waiter, cause_make(CAUSE_RESOURCE, stream->last_ended));
        } else {
            i++;
        }
    }
}

void resources_withdraw(Engine *engine, Stream *stream) {
    ids_remove(&card_at(engine, stream->card)->resources.waiting, stream->id);
}

void resources_free(Resources *resources) {
    vec_free(&resources->waiting);
    vec_free(&resources->holding);
    sharing_free(&resources->sharing);
}

static int64_t cores_of_kind(Cores cores, Resource kind) {
    return kind == RESOURCE_CUBE     ? cores.cube
           : kind == RESOURCE_VECTOR ? cores.vector
                                     : cores.ai_cpu;
}

const char *resources_lacking(Engine *engine, const Stream *stream, Ids *holders) {
    static const struct {
        const char *word;
        Figure figure;
    } KINDS[] = {[RESOURCE_CUBE] = {"cube", FIGURE_CUBE_CORES},
                 [RESOURCE_VECTOR] = {"vector", FIGURE_VECTOR_CORES},
                 [RESOURCE_AI_CPU] = {"AI CPU", FIGURE_AI_CPU_CORES}};
    Cores wanted = resources_wanted(engine, stream);
    Cores available = cores_free(engine, stream);
    Resource kind = wanted.cube > available.cube       ? RESOURCE_CUBE
                    : wanted.ai_cpu > available.ai_cpu ? RESOURCE_AI_CPU
                                                       : RESOURCE_VECTOR;
    const Ids *holding = &card_at(engine, stream->card)->resources.holding;
    vec_each (i, holding) {
        if (cores_of_kind(resources_wanted(engine, stream_at(engine, holding->items[i])), kind)) {
            vec_push(holders, holding->items[i]);
        }
    }
    int count = (int)cores_of_kind(wanted, kind);
    return phrase(engine, "%d %s core%s (%d of %d are free)", count, KINDS[kind].word,
                  plural(count), (int)cores_of_kind(available, kind),
                  (int)stream->figures[KINDS[kind].figure]);
}

#include "sim/engine/calls/contexts.h"

#include "sim/engine/calls/callbacks.h"
#include "sim/engine/calls/calls.h"
#include "sim/engine/calls/capture.h"
#include "sim/engine/calls/syncs.h"

#include <inttypes.h>

void object_create(Engine *engine, Ref object, uint32_t card, uint32_t index, CallId by) {
    ObjectState *state = object_at(engine, object);
    state->life = LIFE_ALIVE;
    state->card = card;
    state->index = index;
    state->changed_by = by;
}

void object_destroy(Engine *engine, Ref object, CallId by) {
    object_at(engine, object)->life = LIFE_DESTROYED;
    object_at(engine, object)->changed_by = by;
}

static uint32_t add_card(Engine *engine, uint32_t rank, uint32_t device) {
    const Rank *declared = &engine->program->ranks.items[rank];
    bool is_named = declared->has_card && device == 0;
    if (is_named && map_get(&engine->calls.named_cards, declared->card) != NONE) {
        return map_get(&engine->calls.named_cards, declared->card);
    }
    if (is_named) {
        map_put(&engine->calls.named_cards, declared->card, engine->calls.cards.count);
    }
    vec_push(&engine->calls.cards, (Card){.rank = rank, .number = device});
    return engine->calls.cards.count - 1;
}

/* The pointer is good until the rank uses another device. */
static RankDevice *rank_device(Engine *engine, uint32_t rank, uint32_t device) {
    RankState *state = engine->ranks.items[rank];
    vec_each (i, &state->devices) {
        if (card_at(engine, state->devices.items[i].card)->number == device) {
            return &state->devices.items[i];
        }
    }
    uint32_t card = add_card(engine, rank, device);
    vec_push(&state->devices, (RankDevice){.card = card, .default_context = NONE});
    return vec_last(&state->devices);
}

static void count_stream(Engine *engine, uint32_t card) {
    Usage *used = &card_at(engine, card)->used;
    engine->schedule.peak.streams = max64(engine->schedule.peak.streams, ++used->streams);
}

static void add_counted_stream(Engine *engine, Stream *stream, uint32_t context) {
    stream_attach(engine, stream, context);
    stream->is_counted = true;
    count_stream(engine, stream->card);
}

static uint32_t create_context(Engine *engine, uint32_t rank, uint32_t card, Ref object) {
    uint32_t device = card_at(engine, card)->number;
    char *name = object   ? string_printf("%s.default", object_name(engine->program, object))
                 : device ? string_printf("device%u.default", device)
                          : string_copy("default");
    Stream *stream = stream_create(engine, 0, name);
    vec_push(&engine->calls.contexts, (Context){.rank = rank,
                                                .card = card,
                                                .default_stream = stream->id,
                                                .host_func_thread = NONE,
                                                .object = object,
                                                .alive = true});
    add_counted_stream(engine, stream, engine->calls.contexts.count - 1);
    return engine->calls.contexts.count - 1;
}

uint32_t context_default_unreferenced(Engine *engine, uint32_t rank, uint32_t device) {
    RankDevice *own = rank_device(engine, rank, device);
    if (own->default_context == NONE) {
        own->default_context = create_context(engine, rank, own->card, 0);
        own->references = 0;
    }
    return own->default_context;
}

uint32_t context_default(Engine *engine, uint32_t rank, uint32_t device) {
    uint32_t context = context_default_unreferenced(engine, rank, device);
    RankDevice *own = rank_device(engine, rank, device);
    own->references += own->references == 0;
    return context;
}

void context_add_stream(Engine *engine, uint32_t context, Ref object, uint32_t create_flags) {
    const ObjectState *state = object_at(engine, object);
    /* A name that is created again keeps its row, unless a graph or another card has it. */
    bool reuse = state->life == LIFE_DESTROYED &&
                 stream_at(engine, state->index)->storage.graph == NONE &&
                 stream_at(engine, state->index)->card == context_at(engine, context)->card;
    Stream *stream =
        reuse ? stream_at(engine, state->index)
              : stream_create(engine, object, string_copy(object_name(engine->program, object)));
    add_counted_stream(engine, stream, context);
    stream->create_flags = create_flags;
    stream->storage.stores_in = create_flags & STREAM_PERSISTENT ? stream->id : NONE;
    stream->storage.stored.count = 0;
    stream->callbacks.has_host_funcs = false;
    object_create(engine, object, stream->card, stream->id, NONE);
}

uint32_t context_add_own_stream(Engine *engine, uint32_t context, Ref owner) {
    Stream *stream = stream_create(engine, 0, string_copy(object_name(engine->program, owner)));
    stream_attach(engine, stream, context);
    return stream->id;
}

void context_remove_stream(Engine *engine, Stream *stream, CallId by) {
    capture_abandon(engine, stream);
    stream_drop(engine, stream, by, false);
    callback_unsubscribe(engine, stream);
    stream_detach(engine, stream);
    context_release_graph_stream(engine, stream);
    card_at(engine, stream->card)->used.streams -= stream->is_counted;
    Ref object = engine->schedule.streams.items[stream->id].object;
    if (object && object_at(engine, object)->index == stream->id) {
        object_destroy(engine, object, by);
    }
}

static bool card_has_other_ranks(const Engine *engine, uint32_t card, uint32_t rank) {
    vec_each (i, &engine->calls.contexts) {
        const Context *context = context_at(engine, i);
        if (context->alive && context->card == card && context->rank != rank) {
            return true;
        }
    }
    return false;
}

Code context_require_free_stream(Engine *engine, const Thread *thread, uint32_t card) {
    const Card *state = card_at(engine, card);
    if (state->used.streams < thread->figures[FIGURE_STREAMS]) {
        return CODE_OK;
    }
    uint32_t held = thread->figures[FIGURE_GRAPHS_HOLD_STREAMS] ? state->graph_streams : 0;
    return refuse(engine, thread, code_out_of_streams(thread->figures),
                  held ? "capture fewer graphs, destroy those that are done with, or move to a "
                         "driver under which a graph keeps no stream"
                       : "destroy streams that are done with, or share them",
                  "all %" PRId64 " streams of device %u are in use, default streams included%s%s",
                  thread->figures[FIGURE_STREAMS], state->number,
                  held ? phrase(engine, "; captured graphs keep %u of them", held) : "",
                  card_has_other_ranks(engine, card, thread->rank) ? "; other ranks share its card"
                                                                   : "");
}

Code context_require_graph_stream(Engine *engine, const Thread *thread, uint32_t card) {
    enum { STREAM_IDS = 32768 }; /* the platform files of A2 and A3 */
    const Card *state = card_at(engine, card);
    if (thread->figures[FIGURE_GRAPHS_HOLD_STREAMS]) {
        return context_require_free_stream(engine, thread, card);
    }
    if (state->used.streams + state->graph_streams <
        max64(STREAM_IDS, thread->figures[FIGURE_STREAMS])) {
        return CODE_OK;
    }
    return refuse(engine, thread, CODE_NO_STREAMS, "destroy graphs that are done with",
                  "the stream ids of device %u are all in use; captured graphs have %u of them",
                  state->number, state->graph_streams);
}

void context_take_graph_stream(Engine *engine, Stream *stream) {
    stream->storage.takes_graph_stream = true;
    card_at(engine, stream->card)->graph_streams++;
    if (stream->figures[FIGURE_GRAPHS_HOLD_STREAMS]) {
        count_stream(engine, stream->card);
    }
}

void context_release_graph_stream(Engine *engine, Stream *stream) {
    if (stream->storage.takes_graph_stream) {
        stream->storage.takes_graph_stream = false;
        card_at(engine, stream->card)->graph_streams--;
        card_at(engine, stream->card)->used.streams -=
            stream->figures[FIGURE_GRAPHS_HOLD_STREAMS] != 0;
    }
}

Code context_require_graph_queues(Engine *engine, const Thread *thread, const Graph *graph) {
    int64_t needed = 0;
    vec_each (i, &graph->streams) {
        needed += stream_at(engine, graph->streams.items[i].stream)->storage.takes_graph_stream;
    }
    int64_t free_queues = max64(thread->figures[FIGURE_STREAMS] -
                                    card_at(engine, thread_card(engine, thread))->used.streams,
                                0);
    if (thread->figures[FIGURE_GRAPHS_HOLD_STREAMS] || needed <= free_queues) {
        return CODE_OK;
    }
    return refuse(engine, thread, CODE_NO_QUEUES,
                  "destroy streams that are done with, or capture on fewer streams",
                  "%s needs %" PRId64 " queue%s to run, and other streams leave %" PRId64,
                  object_phrase(engine, thread->call.object), needed, plural(needed), free_queues);
}

/* Waits for the context's work, then frees it. */
static Code destroy_context(Engine *engine, Thread *thread, uint32_t id) {
    sync_add_context(engine, thread, id);
    if (sync_drain(engine, thread) == BLOCKED) {
        return BLOCKED;
    }
    Context *context = context_at(engine, id);
    while (context->streams.count) {
        context_remove_stream(engine, stream_at(engine, *vec_last(&context->streams)),
                              thread->row.call);
    }
    context->alive = false;
    thread->context = thread->context == id ? NONE : thread->context;
    return CODE_OK;
}

Code require_device(Engine *engine, const Thread *thread) {
    int64_t device = thread_detail(engine, thread)->amount;
    int64_t count = thread->figures[FIGURE_DEVICES];
    if (device >= 0 && device < min64(count, INT32_MAX)) {
        return CODE_OK;
    }
    (void)refuse(engine, thread, CODE_INVALID_DEVICE, NULL, "there is no device %" PRId64 "; %s",
                 device,
                 count ? phrase(engine, "the last is %" PRId64, count - 1) : "none is visible");
    return CODE_INVALID_DEVICE;
}

static Code find_device(Engine *engine, const Thread *thread, RankDevice **found) {
    Code code = require_device(engine, thread);
    if (code == CODE_OK) {
        *found = rank_device(engine, thread->rank, (uint32_t)thread_detail(engine, thread)->amount);
    }
    return code;
}

Code call_set_device(Engine *engine, Thread *thread) {
    RankDevice *device = NULL;
    Code code = find_device(engine, thread, &device);
    if (code == CODE_OK) {
        device->references++;
        thread->context =
            context_default(engine, thread->rank, card_at(engine, device->card)->number);
    }
    return code;
}

static Code find_default_context(Engine *engine, const Thread *thread, RankDevice **device) {
    Code code = find_device(engine, thread, device);
    if (code || (*device)->default_context != NONE) {
        return code;
    }
    return refuse(engine, thread, CODE_CONTEXT_NULL, NULL,
                  "device %u is not set, or has been reset as often as it was set",
                  card_at(engine, (*device)->card)->number);
}

Code call_reset_device(Engine *engine, Thread *thread) {
    RankDevice *device = NULL;
    Code code = find_default_context(engine, thread, &device);
    if (code) {
        return code;
    }
    if (device->references > 1 && !(thread->call.flags & CALL_FORCE) && !thread->stage) {
        device->references--;
        return CODE_OK;
    }
    code = destroy_context(engine, thread, device->default_context);
    device->default_context = code ? device->default_context : NONE;
    return code;
}

Code call_create_context(Engine *engine, Thread *thread) {
    RankDevice *device = NULL;
    Code code = find_device(engine, thread, &device);
    code = code ? code : context_require_free_stream(engine, thread, device->card);
    if (code == CODE_OK) {
        thread->context = create_context(engine, thread->rank, device->card, thread->call.object);
        object_create(engine, thread->call.object, device->card, thread->context, thread->row.call);
    }
    return code;
}

Code call_set_context(Engine *engine, Thread *thread) {
    Ref object = thread->call.object;
    RankDevice *device = NULL;
    Code code = object ? require_object(engine, thread, object, OBJECT_CONTEXT)
                       : find_default_context(engine, thread, &device);
    if (code == CODE_OK) {
        thread->context = object ? object_at(engine, object)->index : device->default_context;
    }
    return code;
}

Code call_destroy_context(Engine *engine, Thread *thread) {
    Ref object = thread->call.object;
    if (object == 0) {
        return refuse(engine, thread, CODE_CONTEXT_NULL, "reset the device instead",
                      "a default context cannot be destroyed");
    }
    Code code = require_object(engine, thread, object, OBJECT_CONTEXT);
    code = code ? code : destroy_context(engine, thread, object_at(engine, object)->index);
    if (code == CODE_OK) {
        object_destroy(engine, object, thread->row.call);
    }
    return code;
}

static Code set_peer_access(Engine *engine, Thread *thread, bool enabled) {
    RankDevice *peer = NULL;
    Code code = require_context(engine, thread);
    code = code ? code : find_device(engine, thread, &peer);
    if (code) {
        return code;
    }
    Ids *peers = &card_at(engine, thread_card(engine, thread))->peers;
    ids_remove(peers, peer->card);
    if (enabled) {
        vec_push(peers, peer->card);
    }
    return CODE_OK;
}

Code call_enable_peer_access(Engine *engine, Thread *thread) {
    return set_peer_access(engine, thread, true);
}

Code call_disable_peer_access(Engine *engine, Thread *thread) {
    return set_peer_access(engine, thread, false);
}

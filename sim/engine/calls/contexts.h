/* Devices, their contexts, and the streams that a program owns. */
#pragma once

#include "sim/engine/core/state.h"

/* Refuses unless the call's amount is the number of a device. */
Code require_device(Engine *engine, const Thread *thread);
/* The default context of a rank's device, which is made if need be, with one reference. */
uint32_t context_default(Engine *engine, uint32_t rank, uint32_t device);
/* The same for objects that exist from the start, which must not keep the context from being reset.
 */
uint32_t context_default_unreferenced(Engine *engine, uint32_t rank, uint32_t device);
/* Creates the stream in the context, whatever the limit on streams. */
void context_add_stream(Engine *engine, uint32_t context, Ref object, uint32_t create_flags);
/* A stream on which a graph or a model runs when it is executed in the blocking way. */
uint32_t context_add_own_stream(Engine *engine, uint32_t context, Ref owner);
/* Destroys a stream of the program's, or a context's own. Pending tasks are dropped. */
void context_remove_stream(Engine *engine, Stream *stream, CallId by);
/* Refuses if the card has as many streams as it may. */
Code context_require_free_stream(Engine *engine, const Thread *thread, uint32_t card);
/* An older driver runs out of stream ids, and a current one of the queues behind them. */
static inline Code code_out_of_streams(const int64_t *figures) {
    return figures[FIGURE_GRAPHS_HOLD_STREAMS] ? CODE_NO_STREAMS : CODE_NO_QUEUES;
}

/* A captured graph has a stream for each that it was captured from. Under an older driver that is
 * one of the card's streams. Under a current one it is only an id, and takes a queue to run. */
Code context_require_graph_stream(Engine *engine, const Thread *thread, uint32_t card);
void context_take_graph_stream(Engine *engine, Stream *stream);
/* Does nothing for any other stream. */
void context_release_graph_stream(Engine *engine, Stream *stream);
Code context_require_graph_queues(Engine *engine, const Thread *thread, const Graph *graph);

/* The card of the thread's current context. */
static inline uint32_t thread_card(const Engine *engine, const Thread *thread) {
    return context_at(engine, thread->context)->card;
}

void object_create(Engine *engine, Ref object, uint32_t card, uint32_t index, CallId by);
void object_destroy(Engine *engine, Ref object, CallId by);

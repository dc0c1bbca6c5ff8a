/* Declares the handler of each call, such as call_record, and the core that handlers build on. */
#pragma once

#include "sim/engine/core/phrases.h"
#include "sim/engine/core/signals.h"
#include "sim/engine/core/submit.h"
#include "sim/engine/core/threads.h"

#define X(name, word, api, purpose) CallHandler call_##word;
CALL_OPS(X)
#undef X

/* Gives state to the objects and groups that the program has gained. */
void calls_adopt(Engine *engine);
void calls_free(Engine *engine);
void models_free(Engine *engine);

void host_thread_ended(Engine *engine, Thread *thread);
/* The execution at the stream's head is about to start, and gets its duration now. */
void model_begin(Engine *engine, Stream *stream);
/* Creates the notify, whatever the limit on notifies. */
void notify_create(Engine *engine, Ref object, uint32_t card, NotifyKind kind, CallId by);
/* Names the word of memory that the call writes or waits for. */
uint64_t call_value_key(const Engine *engine, CallId call);
void graph_queue_run(Engine *engine, Thread *thread, const Graph *graph, Stream *caller);
/* The stream's position among the graph's streams, or NONE. */
uint32_t graph_find_stream(const Graph *graph, uint32_t stream);

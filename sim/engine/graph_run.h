/* One execution of a graph. It queues a start task and a wait for the end on the caller's stream,
 * and at once copies the stored tasks onto the graph's streams, behind a gate that the start task
 * opens. */
#pragma once

#include "sim/engine/state.h"

void graph_queue_run(Engine *engine, Thread *thread, const Graph *graph, Stream *caller);

/* The stream's position among the graph's lanes, or NONE. */
uint32_t graph_find_lane(const Graph *graph, uint32_t stream);

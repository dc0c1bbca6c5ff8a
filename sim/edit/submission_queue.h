/* torch_npu hands its runtime calls to a second thread through a queue, and empties that queue
 * before a sync. In a profile's program both show as signals and awaits. */
#pragma once

#include "sim/dependencies/flow.h"

/* By step: whether it is a signal that says the queue is empty, in a capture that did not record
 * what went through the queue. The work before its await is then all of the framework's time for
 * the launches before the signal, in one piece. Free the array. */
bool *find_ends_of_unrecorded_queues(const Program *program, const Flow *flow);

/* By step: for such a signal, the host time of its thread's calls since the queue was last empty,
 * and 0 for other steps. Free the array. */
int64_t *measure_queue_batches(const Program *program, const Flow *flow, const bool *ends);

/* `calls` marks syncs by CallId. This also marks what is part of them: the wait for the queue,
 * where the capture recorded the queue, and the syncs that an edit added before them. */
void mark_parts_of_syncs(const Program *program, const Flow *flow, bool *calls);

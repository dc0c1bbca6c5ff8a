/* The host time that goes away with a task: not only its launch call, but the framework's work to
 * get there. */
#pragma once

#include "sim/edit/editor.h"

/* More work than this before a launch is something else than its dispatch, such as loading data. */
#define LONGEST_DISPATCH_NS NS_PER_MS

/* `gone` marks by CallId the calls that the edit is about to erase. A framework operator loses the
 * share of its host time that they are of its tasks. In a profile without operators, a launch is
 * taken to own the work before it. Says what it assumed, and returns whether it found any time. */
bool release_launch_time(Editor *editor, const bool *gone);

/* After an edit has cut the host time of launches, cuts that of the threads that fed them through
 * a queue that the capture did not record. Takes over what measure_queue_batches gave before. */
void shorten_queue_feeders(Editor *editor, const bool *ends, int64_t *batches_ns);

/* The opposite of release_launch_time, for calls that are about to be made `times` times. Returns
 * false if the program has no framework operators, and then changes nothing. */
bool repeat_operator_time(Editor *editor, const bool *repeated, uint32_t times);

/* Under a submission queue, the framework's thread pays for a record or a wait as well as the one
 * that submits it. This charges it for those that the rewrite adds, less those that it erases. */
void charge_feeders_for_events(const Rewrite *rewrite);

/* How a device's figures turn into times. Nothing else in the engine reads a latency or a gap. */
#pragma once

#include "sim/engine/state.h"

/* The earliest that the device takes up the stream's next task. Dispatch keeps its own pace, so it
 * runs ahead during a long kernel. */
static inline int64_t timing_dispatch_ns(const Stream *stream, const Task *task) {
    return max64(task->submit_ns + stream->figures[FIGURE_LAUNCH_LATENCY],
                 stream->dispatched_ns + stream->figures[FIGURE_TASK_PERIOD]);
}

/* From the end of this task to the earliest start of the next on its stream. */
static inline int64_t timing_gap_after_ns(const int64_t *figures, const Task *task,
                                          const Call *call) {
    bool counted = task->kind == TASK_KERNEL && !(call->flags & CALL_UNCOUNTED);
    return max64(figures[FIGURE_TASK_GAP], counted ? figures[FIGURE_KERNEL_GAP] : 0);
}

/* The earliest that a sync on this task returns. It holds for a sync that came just too late to
 * block as well, so that a slightly later call never returns sooner. */
static inline int64_t timing_synced_ns(const int64_t *figures, const Task *task, const Call *call) {
    return task->end_ns + timing_gap_after_ns(figures, task, call) + figures[FIGURE_SYNC_WAKEUP];
}

/* `recorded_ns` is the end of the record that lets it pass, or NO_TIME. */
static inline int64_t timing_wait_end_ns(const int64_t *figures, int64_t start_ns,
                                         int64_t recorded_ns) {
    return max64(start_ns + figures[FIGURE_MARKER_DURATION],
                 recorded_ns + figures[FIGURE_EVENT_LATENCY]);
}

/* A collective that waited for ranks outside the program cannot end before they would have come. */
static inline int64_t timing_collective_end_ns(const CallDetail *detail, int64_t duration_ns,
                                               int64_t all_arrived_ns, int64_t previous_end_ns) {
    if (detail->transfer_ns == 0) {
        return all_arrived_ns + duration_ns;
    }
    return max64(all_arrived_ns + min64(detail->transfer_ns, duration_ns),
                 previous_end_ns + detail->outside_from_ns + duration_ns);
}

/* When a call returns, apart from any work of its own, given that it is no longer blocked. */
static inline int64_t timing_return_ns(const Thread *thread, int64_t now_ns) {
    int64_t host_ns = call_host_ns(thread->figures, &thread->call);
    if (thread->call.flags & CALL_SPINS) {
        return now_ns + host_ns;
    }
    int64_t unblocked_ns = max64(thread->row.start_ns + host_ns, thread->synced_ns);
    if (!thread->has_blocked || thread->timed_out) {
        return max64(unblocked_ns, now_ns);
    }
    if (thread->awaits == AWAITS_SLOT) {
        return now_ns + host_ns;
    }
    Figure wakeup = thread->awaits == AWAITS_STREAM ? FIGURE_SYNC_WAKEUP : FIGURE_THREAD_WAKEUP;
    return max64(unblocked_ns, now_ns + thread->figures[wakeup]);
}

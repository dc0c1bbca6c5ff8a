/* How a device's figures turn into times. Nothing else in the engine reads a latency. */
#pragma once

#include "sim/engine/state.h"

/* Returns the start of the stream's next task, and notes in it if the stream held it back. Dispatch
 * keeps its own pace, so it runs ahead during a long kernel. */
static inline int64_t timing_take_up(Stream *stream, Task *task, int64_t delay_ns,
                                     int64_t earliest_ns) {
    int64_t by_host_ns = task->submit_ns + stream->figures[FIGURE_LAUNCH_LATENCY];
    stream->dispatched_ns =
        max64(by_host_ns, stream->dispatched_ns + stream->figures[FIGURE_TASK_PERIOD]);
    if (stream->last.kind &&
        max64(stream->last_start_ns, stream->dispatched_ns - 1) >= by_host_ns) {
        task->started_by = stream->last;
    }
    return max64(max64(stream->dispatched_ns, stream->last_start_ns), earliest_ns) + delay_ns;
}

/* `next_start_ns` is the task's end and the gap after it. */
static inline void timing_end_task(Stream *stream, TaskId id, int64_t next_start_ns) {
    stream->last = cause_make(CAUSE_STREAM, id);
    stream->last_ended = id;
    stream->last_start_ns = next_start_ns;
}

/* The earliest that a sync on this task returns. It holds for a sync that came just too late to
 * block as well, so that a slightly later call never returns sooner. */
static inline int64_t timing_synced_ns(const int64_t *figures, const Task *task, const Call *call) {
    return task->end_ns + call_gap_after_ns(figures, call, task->kind) +
           figures[FIGURE_SYNC_WAKEUP];
}

/* `recorded_ns` is the end of the record that lets it pass, or NO_TIME. */
static inline int64_t timing_wait_end_ns(const int64_t *figures, int64_t start_ns,
                                         int64_t recorded_ns) {
    return max64(start_ns + figures[FIGURE_MARKER_DURATION],
                 recorded_ns + figures[FIGURE_EVENT_LATENCY]);
}

/* A record that ends just as the wait starts does not hold it, whichever stream moves first. */
static inline bool timing_wait_was_held(const int64_t *figures, int64_t start_ns, int64_t passed_ns,
                                        int64_t end_ns) {
    return passed_ns > start_ns || end_ns > timing_wait_end_ns(figures, start_ns, NO_TIME);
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

static inline int64_t timing_call_end_ns(const Thread *thread, const CallDetail *detail,
                                         int64_t now_ns) {
    bool is_delayed = thread->call.detail && !op_queues_task(thread->call.op);
    return timing_return_ns(thread, now_ns) + thread->busy_ns + (is_delayed ? detail->delay_ns : 0);
}

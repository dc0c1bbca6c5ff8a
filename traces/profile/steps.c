/* Lists what each host thread did that matters to the device or to another thread. */
#include "traces/profile/rebuild.h"
#include "model/base/sorting.h"

/* At one instant a Dequeue comes first, then launches in task order, then these. The gaps leave room
 * for a signal after a step and an await before it. */
enum { ORDER_STRIDE = 4 };
#define ORDER_OF_ENQUEUE (UINT32_MAX - 2 * ORDER_STRIDE)
#define ORDER_OF_SYNC (UINT32_MAX - ORDER_STRIDE)

static HostStep *add_step(Rebuild *rebuild, StepKind kind, uint32_t thread, int64_t at_ns,
                          uint32_t order) {
    vec_push(&rebuild->steps, host_step(kind, thread, at_ns, order));
    return vec_last(&rebuild->steps);
}

/* The tasks of one stream so far, and how many of them have ended. */
typedef struct {
    Ids tasks;
    uint32_t ended;
} Backlog;

static int64_t count_pending(const Rebuild *rebuild, Backlog *backlog, int64_t host_ns) {
    int64_t device_ns = host_ns + rebuild->fitted[FIT_LAUNCH_LATENCY];
    while (backlog->ended < backlog->tasks.count &&
           rebuild->capture.tasks.items[backlog->tasks.items[backlog->ended]].end_ns <= device_ns) {
        backlog->ended++;
    }
    return backlog->tasks.count - backlog->ended;
}

static void add_launches(Rebuild *rebuild) {
    const Capture *capture = &rebuild->capture;
    Backlog *backlogs = NEW_ARRAY(Backlog, capture->streams.count);
    uint32_t stall = 0;
    vec_reserve(&rebuild->steps, capture->tasks.count);
    vec_each (i, &capture->tasks) {
        const CapturedTask *task = &capture->tasks.items[i];
        const HostCall *call = &capture->calls.items[task->call];
        HostStep *step =
            add_step(rebuild, STEP_LAUNCH, call->thread, task->submit_ns, (i + 1) * ORDER_STRIDE);
        step->subject = i;
        if (stall < rebuild->stalls.count && rebuild->stalls.items[stall].task == i) {
            step->stall = stall++;
        }
        int64_t pending = count_pending(rebuild, &backlogs[task->stream], task->submit_ns);
        vec_push(&backlogs[task->stream].tasks, i);
        rebuild->most_pending = max64(rebuild->most_pending, pending + 1);
        if (task->flags & (HAS_NO_CALL | IN_MODEL)) {
            continue;
        }
        step->length_ns = max64(min64(call->end_ns - task->submit_ns, rebuild->launch_call_ns), 0);
        /* A launch into a full queue is long because it waits, which the replay must derive. */
        if (pending >= rebuild->queue_slots - rebuild->queue_slots / 16) {
            step->waited_ns = max64(task->submit_ns - call->start_ns, 0);
        }
    }
    vec_each (i, &capture->streams) {
        vec_free(&backlogs[i].tasks);
    }
    free(backlogs);
}

/* An Enqueue and its Dequeue, in the order of the Dequeues on each thread. */
typedef struct {
    uint32_t enqueue, dequeue;
    int64_t idle_from_ns; /* the end of the Dequeue before */
} QueuedCall;

static int compare_queued_calls(const void *a, const void *b) {
    return compare64(((const QueuedCall *)a)->dequeue, ((const QueuedCall *)b)->dequeue);
}

static void add_queued_call(Rebuild *rebuild, const QueuedCall *queued) {
    const HostCall *enqueue = &rebuild->capture.calls.items[queued->enqueue];
    const HostCall *dequeue = &rebuild->capture.calls.items[queued->dequeue];
    add_step(rebuild, STEP_ENQUEUE, enqueue->thread, enqueue->start_ns, ORDER_OF_ENQUEUE)->subject =
        queued->dequeue;
    HostStep *step = add_step(rebuild, STEP_DEQUEUE, dequeue->thread, dequeue->start_ns, 0);
    step->subject = queued->dequeue;
    int64_t woken_ns = enqueue->start_ns + rebuild->fitted[FIT_THREAD_WAKEUP];
    if (enqueue->start_ns > queued->idle_from_ns) {
        step->waited_ns = max64(dequeue->start_ns - queued->idle_from_ns, 0);
        if (dequeue->start_ns - woken_ns > stall_threshold_ns(rebuild->fitted)) {
            step->stall = rebuild->stalls.count;
            vec_push(&rebuild->stalls,
                     (Stall){dequeue->start_ns - woken_ns, NONE, STALL_QUEUE_THREAD});
        }
    }
}

static void add_queue_traffic(Rebuild *rebuild) {
    const HostCall *calls = rebuild->capture.calls.items;
    VEC(QueuedCall) traffic = {0};
    for (uint32_t i = 0; i < rebuild->logged_calls; i++) {
        uint32_t dequeue = calls[i].kind == HOST_ENQUEUE ? map_get(&rebuild->dequeues, i) : NONE;
        if (dequeue != NONE) {
            vec_push(&traffic, (QueuedCall){i, dequeue, 0});
        }
    }
    sort_vec(&traffic, compare_queued_calls);
    Numbers wakeups = {0};
    vec_each (i, &traffic) {
        QueuedCall *queued = &traffic.items[i];
        const HostCall *before = i ? &calls[traffic.items[i - 1].dequeue] : NULL;
        int64_t enqueued_ns = calls[queued->enqueue].start_ns;
        bool follows = before && before->thread == calls[queued->dequeue].thread;
        queued->idle_from_ns = follows ? before->end_ns : -TIME_LIMIT_NS;
        if (enqueued_ns > queued->idle_from_ns) {
            vec_push(&wakeups, calls[queued->dequeue].start_ns - enqueued_ns);
        }
    }
    rebuild->fitted[FIT_THREAD_WAKEUP] = numbers_median(&wakeups);
    vec_each (i, &traffic) {
        add_queued_call(rebuild, &traffic.items[i]);
    }
    vec_free(&wakeups);
    vec_free(&traffic);
}

static void add_sync(Rebuild *rebuild, StepKind kind, const HostCall *call, int64_t at_ns) {
    if (at_ns <= call->end_ns) {
        add_step(rebuild, kind, call->thread, at_ns, ORDER_OF_SYNC)->length_ns = call->end_ns - at_ns;
    }
}

/* An operator syncs only once the queue thread has dealt with all that its thread has queued. */
static int64_t hidden_sync_ns(const Rebuild *rebuild, uint32_t index, uint32_t last_dequeue) {
    const HostCall *calls = rebuild->capture.calls.items;
    const HostCall *call = &calls[index];
    for (uint32_t i = index + 1; i < rebuild->logged_calls && calls[i].thread == call->thread &&
                                 calls[i].start_ns < call->end_ns && i - index < NESTED_CALL_LIMIT;
         i++) {
        last_dequeue = calls[i].kind == HOST_ENQUEUE ? map_get(&rebuild->dequeues, i) : last_dequeue;
    }
    return last_dequeue == NONE ? call->start_ns
                                : max64(call->start_ns, calls[last_dequeue].end_ns + 1);
}

static void add_syncs(Rebuild *rebuild) {
    const HostCall *calls = rebuild->capture.calls.items;
    for (uint32_t i = 0; i < rebuild->logged_calls; i++) {
        rebuild->has_syncs = rebuild->has_syncs || host_is_sync(calls[i].kind);
    }
    const HostCall *outer = NULL;
    uint32_t last_dequeue = NONE;
    for (uint32_t i = 0; i < rebuild->logged_calls; i++) {
        const HostCall *call = &calls[i];
        last_dequeue = call->kind == HOST_ENQUEUE                      ? map_get(&rebuild->dequeues, i)
                       : i && calls[i - 1].thread == call->thread ? last_dequeue
                                                                       : NONE;
        if (outer && outer->thread == call->thread && call->start_ns < outer->end_ns) {
            continue;
        }
        if (host_is_sync(call->kind) || call->kind == HOST_EXECUTE) {
            outer = call;
            add_sync(rebuild,
                     call->kind == HOST_SYNC_STREAM  ? STEP_SYNC_STREAM
                     : call->kind == HOST_SYNC_EVENT ? STEP_SYNC_EVENT
                                                     : STEP_SYNC_DEVICE,
                     call, call->start_ns);
        } else if (call->kind == HOST_MAY_SYNC && !rebuild->has_syncs) {
            outer = call;
            add_sync(rebuild, STEP_MAY_SYNC, call, hidden_sync_ns(rebuild, i, last_dequeue));
        } else if (call->kind == HOST_WAIT && !call->has_task) {
            add_step(rebuild, STEP_TASKLESS_WAIT, call->thread, call->start_ns, ORDER_OF_ENQUEUE);
        }
    }
}

static int compare_steps(const void *left, const void *right) {
    const HostStep *a = left;
    const HostStep *b = right;
    int order = compare64(a->at_ns, b->at_ns);
    order = order ? order : compare64(a->order, b->order);
    order = order ? order : compare64(a->thread, b->thread);
    order = order ? order : compare64(a->kind, b->kind);
    return order ? order : compare64(a->subject, b->subject);
}

void sort_host_steps(Rebuild *rebuild) { sort_vec(&rebuild->steps, compare_steps); }

void list_host_steps(Rebuild *rebuild) {
    add_launches(rebuild);
    add_queue_traffic(rebuild);
    add_syncs(rebuild);
    sort_host_steps(rebuild);
}

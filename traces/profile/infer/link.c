/* Finds the host call behind each task. It tries the most reliable link first: a shared connection
 * id, then a flow from the call, then a flow from the torch operator that queued it. */
#include "model/base/sorting.h"
#include "traces/profile/infer/rebuild.h"

/* The two clocks never differ by this much: a call that much later than its task is not its call.
 */
#define CLOCK_ERROR_LIMIT_NS (50 * NS_PER_MS)
/* How long an operator may take to reach its Enqueue. */
#define ENQUEUE_REACH_NS (5 * NS_PER_MS)

static int compare_call_starts(const void *left, const void *right) {
    const HostCall *a = left;
    const HostCall *b = right;
    int order = compare64(a->thread, b->thread);
    return order ? order : compare64(a->start_ns, b->start_ns);
}

uint32_t first_call_from(const Rebuild *rebuild, uint32_t thread, int64_t time_ns) {
    HostCall key = {.thread = thread, .start_ns = time_ns};
    return count_before(&key, rebuild->capture.calls.items, rebuild->logged_calls, sizeof key,
                        compare_call_starts);
}

static void pair_queue_calls(Rebuild *rebuild) {
    const Capture *capture = &rebuild->capture;
    Map enqueues = {0};
    vec_each (i, &capture->calls) {
        const HostCall *call = &capture->calls.items[i];
        if (call->kind == HOST_ENQUEUE && call->connection != NONE) {
            map_put(&enqueues, call->connection, i);
        }
    }
    vec_each (i, &capture->calls) {
        const HostCall *call = &capture->calls.items[i];
        uint32_t enqueue = call->kind == HOST_DEQUEUE ? map_get(&enqueues, call->connection) : NONE;
        if (enqueue != NONE && capture->calls.items[enqueue].start_ns < call->start_ns) {
            map_put(&rebuild->partners, enqueue, i);
            map_put(&rebuild->partners, i, enqueue);
            map_remove(&enqueues, call->connection);
        }
    }
    map_free(&enqueues);
}

static void link(Rebuild *rebuild, CapturedTask *task, uint32_t call) {
    HostCall *host = &rebuild->capture.calls.items[call];
    if (host->start_ns < task->start_ns + CLOCK_ERROR_LIMIT_NS) {
        task->call = call;
        host->has_task = true;
        rebuild->linked_tasks++;
    }
}

/* An id may lead to a long call that encloses the one that really queued the task. */
static uint32_t narrow_call(const Capture *capture, const CapturedTask *task, uint32_t outer) {
    const HostCall *calls = capture->calls.items;
    HostKind wanted = task->type == ROW_COLLECTIVE ? HOST_COLLECTIVE_PIECE
                      : row_is_copy(task->type)    ? HOST_COPY_ASYNC
                                                   : HOST_LAUNCH;
    if (calls[outer].kind == wanted) {
        return outer;
    }
    for (uint32_t i = outer + 1;
         i < capture->calls.count && i - outer < NESTED_CALL_LIMIT &&
         calls[i].thread == calls[outer].thread && calls[i].start_ns < calls[outer].end_ns;
         i++) {
        if (calls[i].kind == wanted && !calls[i].has_task) {
            return i;
        }
    }
    return outer;
}

static bool can_queue_task(const HostCall *call) {
    return call->kind <= HOST_COPY && call->connection != NONE;
}

/* Sorts by connection id, and then by call. */
static int64_t connection_key(uint32_t connection, uint32_t call) {
    return (int64_t)connection * INT32_MAX + call;
}

/* Ids mostly rise with time, so sorting them is cheaper than hashing them. Of several calls with
 * one id, the last is taken. */
static void link_by_connection(Rebuild *rebuild) {
    Capture *capture = &rebuild->capture;
    Numbers keys = {0};
    vec_reserve(&keys, capture->calls.count);
    vec_each (i, &capture->calls) {
        const HostCall *call = &capture->calls.items[i];
        if (can_queue_task(call)) {
            vec_push(&keys, connection_key(call->connection, i));
        }
    }
    numbers_sort(&keys);
    vec_each (i, &capture->tasks) {
        CapturedTask *task = &capture->tasks.items[i];
        int64_t first = connection_key(task->connection, 0);
        int64_t key = numbers_latest(&keys, first + capture->calls.count - 1);
        if (key >= first) {
            link(rebuild, task, narrow_call(capture, task, (uint32_t)(key - first)));
        }
    }
    vec_free(&keys);
}

static int compare_flow_times(const void *left, const void *right) {
    const FlowEnd *a = left;
    const FlowEnd *b = right;
    int order = compare64(a->time_ns, b->time_ns);
    order = order ? order : compare64(a->place, b->place);
    return order ? order : compare64((int64_t)a->id, (int64_t)b->id);
}

static int compare_flow_ids(const void *left, const void *right) {
    const FlowEnd *a = left;
    const FlowEnd *b = right;
    int order = compare64((int64_t)a->id, (int64_t)b->id);
    return order ? order : compare_flow_times(left, right);
}

/* Where an id was used more than once, the last use before the task. */
static const FlowEnd *find_flow(const FlowEnds *by_id, uint64_t id, const CapturedTask *task) {
    FlowEnd key = {.id = id, .time_ns = task->start_ns + NS_PER_MS};
    uint32_t after = vec_count_before(&key, by_id, compare_flow_ids);
    if (after > 0 && by_id->items[after - 1].id == id) {
        return &by_id->items[after - 1];
    }
    return after < by_id->count && by_id->items[after].id == id ? &by_id->items[after] : NULL;
}

/* The time that flows to the task end at. */
static int64_t flow_target_ns(const Capture *capture, const CapturedTask *task) {
    return task->type == ROW_COLLECTIVE ? capture->collectives.items[task->detail].start_ns
                                        : task->start_ns;
}

/* A stream shown on several tracks, or a collective, is matched by time alone. */
static const FlowEnd *find_finish(const Capture *capture, const CapturedTask *task) {
    const FlowEnds *finishes = &capture->flow_finishes;
    FlowEnd key = {.id = (uint64_t)INT64_MIN,
                   .time_ns = flow_target_ns(capture, task),
                   .place = capture->streams.items[task->stream].track};
    uint32_t at = vec_count_before(&key, finishes, compare_flow_times);
    if (at < finishes->count && finishes->items[at].time_ns == key.time_ns) {
        return &finishes->items[at];
    }
    return at > 0 && finishes->items[at - 1].time_ns == key.time_ns ? &finishes->items[at - 1]
                                                                    : NULL;
}

static void link_to_moment(Rebuild *rebuild, CapturedTask *task, const FlowEnd *start) {
    vec_push(&rebuild->capture.calls, (HostCall){.start_ns = start->time_ns,
                                                 .end_ns = start->time_ns,
                                                 .connection = NONE,
                                                 .thread = start->place,
                                                 .kind = HOST_LAUNCH});
    link(rebuild, task, rebuild->capture.calls.count - 1);
}

static void link_by_flow(Rebuild *rebuild) {
    Capture *capture = &rebuild->capture;
    vec_sort(&capture->flow_finishes, compare_flow_times);
    vec_sort(&capture->flow_starts, compare_flow_ids);
    vec_each (i, &capture->tasks) {
        CapturedTask *task = &capture->tasks.items[i];
        const FlowEnd *finish = task->call == NONE ? find_finish(capture, task) : NULL;
        const FlowEnd *start = finish ? find_flow(&capture->flow_starts, finish->id, task) : NULL;
        if (start) {
            link_to_moment(rebuild, task, start);
        }
    }
}

static uint32_t dequeue_of_operator(const Rebuild *rebuild, const FlowEnd *start) {
    const HostCall *calls = rebuild->capture.calls.items;
    uint32_t first = first_call_from(rebuild, start->place, start->time_ns);
    for (uint32_t i = first;
         i < rebuild->logged_calls && i - first < NESTED_CALL_LIMIT &&
         calls[i].thread == start->place && calls[i].start_ns < start->time_ns + ENQUEUE_REACH_NS;
         i++) {
        if (calls[i].kind == HOST_ENQUEUE) {
            return map_get(&rebuild->partners, i);
        }
    }
    return NONE;
}

static void link_by_operator(Rebuild *rebuild) {
    Capture *capture = &rebuild->capture;
    FlowEnds *flows = &capture->operator_flows;
    vec_sort(flows, compare_flow_ids);
    vec_each (i, &capture->tasks) {
        CapturedTask *task = &capture->tasks.items[i];
        if (task->call != NONE) {
            continue;
        }
        const FlowEnd *start = find_flow(flows, (uint64_t)flow_target_ns(capture, task), task);
        start = start ? start : find_flow(flows, task->connection, task);
        uint32_t dequeue = start ? dequeue_of_operator(rebuild, start) : NONE;
        if (dequeue != NONE) {
            link(rebuild, task, dequeue);
        } else if (start) {
            link_to_moment(rebuild, task, start);
        }
    }
}

void link_tasks(Rebuild *rebuild) {
    Capture *capture = &rebuild->capture;
    rebuild->logged_calls = capture->calls.count;
    pair_queue_calls(rebuild);
    link_by_connection(rebuild);
    if (rebuild->linked_tasks < capture->tasks.count) {
        link_by_flow(rebuild);
    }
    vec_free(&capture->flow_starts);
    vec_free(&capture->flow_finishes);
    if (rebuild->linked_tasks < capture->tasks.count && capture->operator_flows.count) {
        link_by_operator(rebuild);
    }
    vec_free(&capture->operator_flows);
}

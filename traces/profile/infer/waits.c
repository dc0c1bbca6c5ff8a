/* A capture names no events, so each wait's record is inferred. A wait that blocked ended just
 * after its record did. Any other takes the last record submitted before it. */
#include "model/base/sorting.h"
#include "traces/profile/infer/forecast.h"

/* A wait counts as blocked if it ends this long after its stream was ready for it. */
#define BLOCKED_NS (3 * NS_PER_US)
/* The longest that a wait goes on after its record. */
#define RELEASE_LIMIT_NS (100 * NS_PER_US)
/* How many records, or tasks, back to look. */
enum { LOOK_BACK = 256 };

typedef struct {
    int64_t time_ns;
    uint32_t task;
} TimedRecord;

typedef VEC(TimedRecord) TimedRecords;

typedef struct {
    Rebuild *rebuild;
    TimedRecords by_end, by_submit; /* the records */
    Numbers latencies;
    Ids timed;             /* the waits whose records only their ends tell */
    Ids passing_in_graphs; /* the waits inside graphs that did not block */
    Map taken;             /* the records of the other waits */
} WaitPairing;

static int compare_records(const void *left, const void *right) {
    const TimedRecord *a = left;
    const TimedRecord *b = right;
    int order = compare64(a->time_ns, b->time_ns);
    return order ? order : compare64(a->task, b->task);
}

/* The source must come before the wait, which keeps the edges free of cycles. */
static bool can_release(const CapturedTask *source, const CapturedTask *wait) {
    return source->stream != wait->stream && source->end_ns <= wait->end_ns &&
           source->start_ns < wait->end_ns;
}

static bool fits(const CapturedTask *record, const CapturedTask *wait) {
    return can_release(record, wait) && (record->type == ROW_RECORD) == (wait->type == ROW_WAIT);
}

static uint32_t last_record(const WaitPairing *pairing, const TimedRecords *records,
                            int64_t time_ns, const CapturedTask *wait) {
    uint32_t end = vec_count_before((&(TimedRecord){time_ns, NONE}), records, compare_records);
    for (uint32_t back = 1; back <= LOOK_BACK && back <= end; back++) {
        uint32_t index = records->items[end - back].task;
        const CapturedTask *record = &pairing->rebuild->capture.tasks.items[index];
        if (fits(record, wait)) {
            return index;
        }
    }
    return NONE;
}

static bool ended_just_before(const Capture *capture, uint32_t source, const CapturedTask *wait) {
    return source != NONE && wait->end_ns - capture->tasks.items[source].end_ns <= RELEASE_LIMIT_NS;
}

static uint32_t find_source(WaitPairing *pairing, uint32_t index, int64_t ready_ns) {
    const Capture *capture = &pairing->rebuild->capture;
    const CapturedTask *tasks = capture->tasks.items;
    const CapturedTask *wait = &tasks[index];
    bool ends_graph = wait->type == ROW_MODEL_WAIT;
    uint32_t by_end = ends_graph ? map_get(&pairing->rebuild->sources, index)
                                 : last_record(pairing, &pairing->by_end, wait->end_ns, wait);
    uint32_t by_call = ends_graph || (wait->flags & HAS_NO_CALL)
                           ? by_end
                           : last_record(pairing, &pairing->by_submit, wait->submit_ns, wait);
    if (wait->end_ns - ready_ns <= BLOCKED_NS || !ended_just_before(capture, by_end, wait)) {
        if (wait->flags & IN_MODEL) {
            vec_push(&pairing->passing_in_graphs, index);
        }
        return by_call;
    }
    if (tasks[by_end].end_ns > ready_ns) {
        vec_push(&pairing->latencies, max64(wait->end_ns - tasks[by_end].end_ns, 0));
    }
    bool agree = by_call != NONE && !(wait->flags & IN_MODEL) &&
                 tasks[by_end].end_ns - tasks[by_call].end_ns <= NS_PER_US;
    if (!agree && !ends_graph) {
        vec_push(&pairing->timed, index);
    }
    return agree ? by_call : by_end;
}

/* Another record may end while a wait is already being released. So of the last two, the wait takes
 * the one that it follows most nearly by the usual latency. */
static void prefer_usual_latency(WaitPairing *pairing, uint32_t index) {
    Rebuild *rebuild = pairing->rebuild;
    const CapturedTask *tasks = rebuild->capture.tasks.items;
    int64_t expected_ns = tasks[index].end_ns - rebuild->fitted[FIT_EVENT_LATENCY];
    uint32_t last = map_get(&rebuild->sources, index);
    uint32_t earlier =
        last_record(pairing, &pairing->by_end, tasks[last].end_ns - 1, &tasks[index]);
    if (earlier != NONE &&
        llabs(tasks[earlier].end_ns - expected_ns) < llabs(tasks[last].end_ns - expected_ns)) {
        map_put(&rebuild->sources, index, earlier);
    }
}

/* All of a graph's tasks are submitted at once, so that order says nothing. But a graph has a
 * record for each wait: the earliest that no other wait has taken, in the same run or else among
 * those that the host submitted after it. */
static uint32_t first_free_record(const WaitPairing *pairing, uint32_t index) {
    const Rebuild *rebuild = pairing->rebuild;
    const CapturedTask *wait = &rebuild->capture.tasks.items[index];
    uint32_t end =
        vec_count_before((&(TimedRecord){wait->end_ns, NONE}), &pairing->by_end, compare_records);
    uint32_t inside = NONE;
    uint32_t outside = NONE;
    for (uint32_t back = 1; back <= LOOK_BACK && back <= end; back++) {
        uint32_t task = pairing->by_end.items[end - back].task;
        const CapturedTask *record = &rebuild->capture.tasks.items[task];
        if (!fits(record, wait) || map_get(&pairing->taken, task) != NONE) {
            continue;
        }
        if (rebuild->graph_runs.items[task] == rebuild->graph_runs.items[index]) {
            inside = task;
        } else if (!(record->flags & IN_MODEL) && record->submit_ns >= wait->submit_ns) {
            outside = task;
        }
    }
    return inside == NONE ? outside : inside;
}

static void pair_passing_waits(WaitPairing *pairing) {
    vec_each (i, &pairing->passing_in_graphs) {
        uint32_t wait = pairing->passing_in_graphs.items[i];
        uint32_t record = first_free_record(pairing, wait);
        if (record != NONE) {
            map_put(&pairing->rebuild->sources, wait, record);
            map_put(&pairing->taken, record, wait);
        }
    }
}

void pair_waits(Rebuild *rebuild) {
    const Capture *capture = &rebuild->capture;
    WaitPairing pairing = {.rebuild = rebuild};
    vec_reserve(&pairing.by_end, 1);
    vec_reserve(&pairing.by_submit, 1);
    vec_each (i, &capture->tasks) {
        const CapturedTask *task = &capture->tasks.items[i];
        if (task->type == ROW_RECORD || task->type == ROW_NOTIFY_RECORD) {
            vec_push(&pairing.by_end, (TimedRecord){task->end_ns, i});
            vec_push(&pairing.by_submit, (TimedRecord){task->submit_ns, i});
        }
    }
    vec_sort(&pairing.by_end, compare_records);
    vec_sort(&pairing.by_submit, compare_records);
    Ids settled = {0}; /* the waits with a record, but for those that pass in graphs */
    Forecaster forecaster = forecaster_make(capture, rebuild->fitted);
    vec_each (i, &capture->tasks) {
        const CapturedTask *task = &capture->tasks.items[i];
        int64_t ready_ns = forecast_start(&forecaster, task).start_ns;
        if (task->flags & IN_MODEL) {
            ready_ns = max64(ready_ns, task_edges_end_ns(rebuild, i));
        }
        uint32_t passing = pairing.passing_in_graphs.count;
        uint32_t source = row_is_wait(task->type) ? find_source(&pairing, i, ready_ns) : NONE;
        if (source != NONE) {
            map_put(&rebuild->sources, i, source);
        }
        if (source != NONE && passing == pairing.passing_in_graphs.count) {
            vec_push(&settled, i);
        }
    }
    forecaster_free(&forecaster);
    rebuild->fitted[FIT_EVENT_LATENCY] = numbers_median(&pairing.latencies);
    vec_each (i, &pairing.timed) {
        prefer_usual_latency(&pairing, pairing.timed.items[i]);
    }
    vec_each (i, &settled) {
        map_put(&pairing.taken, map_get(&rebuild->sources, settled.items[i]), true);
    }
    pair_passing_waits(&pairing);
    vec_free(&settled);
    vec_free(&pairing.timed);
    vec_free(&pairing.by_end);
    vec_free(&pairing.by_submit);
    vec_free(&pairing.latencies);
    vec_free(&pairing.passing_in_graphs);
    map_free(&pairing.taken);
}

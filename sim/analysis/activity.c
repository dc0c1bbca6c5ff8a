/* Each stream's working tasks are already in order of start, so a tournament among a device's
 * streams visits its tasks in that order without sorting or copying them. */
#include "sim/analysis/activity.h"

/* The length of a union of spans that are added in order of start. */
typedef struct {
    int64_t reach_ns, length_ns;
} Cover;

static inline void cover_add(Cover *cover, int64_t start_ns, int64_t end_ns) {
    int64_t reach_ns = max64(cover->reach_ns, end_ns);
    cover->length_ns += reach_ns - max64(cover->reach_ns, min64(start_ns, reach_ns));
    cover->reach_ns = reach_ns;
}

typedef struct {
    uint32_t rank, device, stream;
    TaskId first; /* that works */
} StreamStart;

typedef struct {
    int64_t start_ns; /* INT64_MAX once the stream has run out */
    TaskId task;
    uint32_t leaf;
} Entrant;

static inline Entrant entrant_make(const Schedule *schedule, TaskId task, uint32_t leaf) {
    return (Entrant){task == NONE ? INT64_MAX : schedule->tasks.items[task].start_ns, task, leaf};
}

/* Node n of the tree holds the earlier of nodes 2n and 2n + 1. */
static inline Entrant enter(Entrant *tree, Entrant entrant) {
    uint32_t node = entrant.leaf;
    for (; node > 1; node /= 2) {
        tree[node] = entrant;
        entrant = tree[node ^ (tree[node ^ 1].start_ns < entrant.start_ns)];
    }
    return entrant;
}

static DeviceActivity measure_device(const Schedule *schedule, const TaskId *next,
                                     const StreamStart *streams, uint32_t count) {
    Entrant *tree = NEW_ARRAY(Entrant, 2 * (size_t)count);
    for (uint32_t node = 0; node < 2 * count; node++) {
        tree[node] = entrant_make(schedule, NONE, node);
    }
    Entrant earliest = tree[0];
    for (uint32_t i = 0; i < count; i++) {
        earliest = enter(tree, entrant_make(schedule, streams[i].first, count + i));
    }
    Cover once = {0}, twice = {0}, communication = {0}, other = {0};
    while (earliest.task != NONE) {
        const Task *task = &schedule->tasks.items[earliest.task];
        cover_add(&twice, task->start_ns, max64(min64(task->end_ns, once.reach_ns), task->start_ns));
        cover_add(&once, task->start_ns, task->end_ns);
        if (task->kind == TASK_COLLECTIVE) {
            cover_add(&communication, task->start_ns, task->end_ns);
        } else {
            cover_add(&other, task->start_ns, task->end_ns);
        }
        earliest = enter(tree, entrant_make(schedule, next[earliest.task], earliest.leaf));
    }
    free(tree);
    return (DeviceActivity){.rank = streams->rank,
                            .device = streams->device,
                            .busy_ns = once.length_ns,
                            .overlap_ns = twice.length_ns,
                            .communication_ns = communication.length_ns,
                            .exposed_communication_ns = once.length_ns - other.length_ns};
}

/* Chains each stream's working tasks through `next`, and sums what needs no order. */
static void chain_tasks(Activity *activity, const Schedule *schedule, StreamStart *streams,
                        TaskId *next) {
    Span span = {INT64_MAX, NO_TIME};
    for (TaskId id = schedule->tasks.count; id-- > 0;) {
        const Task *task = &schedule->tasks.items[id];
        if (task->start_ns == NO_TIME) {
            continue;
        }
        span.start_ns = min64(span.start_ns, task->start_ns);
        span.end_ns = max64(span.end_ns, task->end_ns);
        if (task->end_ns > task->start_ns && task_does_work(task)) {
            activity->stream_busy_ns.items[task->stream] += task->end_ns - task->start_ns;
            next[id] = streams[task->stream].first;
            streams[task->stream].first = id;
        }
    }
    activity->span_ns = span.end_ns == NO_TIME ? 0 : span.end_ns - span.start_ns;
}

static int compare_devices(const StreamStart *a, const StreamStart *b) {
    return a->rank != b->rank ? compare64(a->rank, b->rank) : compare64(a->device, b->device);
}

static int compare_streams(const void *left, const void *right) {
    const StreamStart *a = left;
    const StreamStart *b = right;
    int order = compare_devices(a, b);
    return order ? order : compare64(a->stream, b->stream);
}

void activity_measure(Activity *activity, const Schedule *schedule) {
    *activity = (Activity){0};
    vec_lengthen(&activity->stream_busy_ns, schedule->streams.count, 0);
    VEC(StreamStart) streams = {0};
    vec_reserve(&streams, schedule->streams.count);
    vec_each (i, &schedule->streams) {
        const StreamRow *row = &schedule->streams.items[i];
        vec_push(&streams, (StreamStart){row->rank, row->device, i, NONE});
    }
    TaskId *next = NEW_ARRAY(TaskId, schedule->tasks.count);
    chain_tasks(activity, schedule, streams.items, next);
    vec_sort(&streams, compare_streams);
    for (uint32_t first = 0, end = 0; first < streams.count; first = end) {
        while (end < streams.count && !compare_devices(&streams.items[first], &streams.items[end])) {
            end++;
        }
        vec_push(&activity->devices,
                 measure_device(schedule, next, &streams.items[first], end - first));
    }
    free(next);
    vec_free(&streams);
}

void activity_free(Activity *activity) {
    vec_free(&activity->stream_busy_ns);
    vec_free(&activity->devices);
}

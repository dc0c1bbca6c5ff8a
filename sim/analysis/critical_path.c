/* Walks back from the end of the run along the causes that the engine noted. A cursor moves from
 * the makespan down to zero, and every move is charged to one share, so the shares always add up.
 * Each cause is followed at most once, which ends the walk even among things that take no time. */
#include "sim/analysis/critical_path.h"
#include "model/base/sorting.h"

#include <string.h>

const char *const SHARE_WORDS[] = {"compute", "copy",  "communication", "host",
                                   "launch",  "stall", "waiting",       NULL};
const char *const SHARE_LABELS[] = {"compute",
                                    "copy",
                                    "communication",
                                    "host",
                                    "launch latency",
                                    "stalls",
                                    "waiting for outside ranks",
                                    NULL};

enum { LEFT_BY_RELEASE = 1, LEFT_BY_START = 2 };

typedef enum { AT_ORIGIN, AT_TASK_END, AT_TASK_START, AT_CALL } Where;

typedef struct {
    Where where;
    uint32_t id;
} Position;

typedef struct {
    const Program *program;
    const Schedule *schedule;
    CriticalPath *path;
    int64_t cursor_ns;
    uint8_t *call_was_left; /* by row */
    Map by_name;            /* a name's address and a share -> in path->by_name */
} PathWalk;

static int64_t charge(PathWalk *walk, Share share, int64_t back_to_ns) {
    int64_t length_ns = max64(walk->cursor_ns - max64(back_to_ns, 0), 0);
    walk->cursor_ns -= length_ns;
    walk->path->share_ns[share] += length_ns;
    return length_ns;
}

static void charge_thread(PathWalk *walk, uint32_t thread, Share share, int64_t back_to_ns) {
    int64_t end_ns = walk->cursor_ns;
    CriticalPath *path = walk->path;
    if (!charge(walk, share, back_to_ns)) {
        return;
    }
    PathHostSpan *later = path->host_spans.count ? vec_last(&path->host_spans) : NULL;
    if (later && later->thread == thread && later->span.start_ns == end_ns) {
        later->span.start_ns = walk->cursor_ns;
    } else {
        vec_push(&path->host_spans, (PathHostSpan){thread, {walk->cursor_ns, end_ns}});
    }
}

/* Charges the call's unexplained delay, which lies somewhere after `earliest_ns`. */
static void charge_delay(PathWalk *walk, const Call *call, int64_t earliest_ns) {
    if (call->detail) {
        int64_t delay_ns = call_detail(walk->program, call)->delay_ns;
        charge(walk, SHARE_STALL, max64(walk->cursor_ns - delay_ns, earliest_ns));
    }
}

static void count_by_name(PathWalk *walk, const Call *call, Share share, int64_t length_ns) {
    const char *name = call_task_name(walk->program, call);
    uint32_t index = map_intern(&walk->by_name, (uint64_t)(uintptr_t)name * SHARE_COUNT + share);
    if (index == walk->path->by_name.count) {
        vec_push(&walk->path->by_name, (PathTasks){.name = name, .share = share});
    }
    PathTasks *entry = &walk->path->by_name.items[index];
    entry->count++;
    entry->total_ns += length_ns;
    walk->path->task_ns_by_call[call - walk->program->calls.items] += length_ns;
}

static Share task_share(const Task *task) {
    switch ((TaskKind)task->kind) {
    case TASK_COPY:
        return SHARE_COPY;
    case TASK_COLLECTIVE:
        return SHARE_COMMUNICATION;
    case TASK_CALLBACK:
        return SHARE_HOST;
    case TASK_RECORD:
    case TASK_WAIT:
    case TASK_RESET:
        return SHARE_LAUNCH;
    default:
        return task->released_by.kind == CAUSE_RECORD ? SHARE_LAUNCH : SHARE_COMPUTE;
    }
}

/* Where a cause leads, and when it took effect. A submission's time is its task's to give. */
static Position follow(const PathWalk *walk, Cause cause, int64_t *time_ns) {
    if (cause_is_task(cause)) {
        const Task *task = &walk->schedule->tasks.items[cause.id];
        /* A graph's tasks are released by the start of the task that stands for the graph. */
        bool by_start = cause.kind == CAUSE_PEER || cause.kind == CAUSE_DISPATCH ||
                        task->end_ns == NO_TIME || task->end_ns > walk->cursor_ns;
        *time_ns = by_start ? task->start_ns : task->end_ns;
        return (Position){by_start ? AT_TASK_START : AT_TASK_END, cause.id};
    }
    if (cause_is_call(cause)) {
        const CallRow *row = &walk->schedule->calls.items[cause.id];
        *time_ns = cause.kind == CAUSE_RETURN ? row->end_ns : row->released_ns;
        *time_ns = max64(*time_ns, row->start_ns);
        return (Position){AT_CALL, cause.id};
    }
    return (Position){AT_ORIGIN, NONE};
}

static Position leave_task_end(PathWalk *walk, TaskId id) {
    const Task *task = &walk->schedule->tasks.items[id];
    Position next = {AT_TASK_START, id};
    int64_t back_to_ns = task->start_ns;
    Share share = task_share(task);
    if (task->released_by.kind == CAUSE_TIMER && share != SHARE_COMPUTE) {
        share = SHARE_STALL;
    } else if (task->released_by.kind && !(walk->path->marks[id] & LEFT_BY_RELEASE)) {
        int64_t released_ns = NO_TIME;
        Position releaser = follow(walk, task->released_by, &released_ns);
        if (released_ns != NO_TIME && released_ns >= task->start_ns) {
            next = releaser;
            back_to_ns = released_ns;
        }
        walk->path->marks[id] |= LEFT_BY_RELEASE;
    }
    /* What an outside rank did while it was late is unknown, so the path stays with the members. */
    int64_t transfer_ns =
        share == SHARE_COMMUNICATION
            ? call_detail(walk->program, task_call(walk->program, task))->transfer_ns
            : 0;
    int64_t length_ns = charge(
        walk, share, transfer_ns ? max64(back_to_ns, task->end_ns - transfer_ns) : back_to_ns);
    charge(walk, SHARE_WAITING, back_to_ns);
    if (length_ns && share != SHARE_LAUNCH) {
        count_by_name(walk, task_call(walk->program, task), share, length_ns);
    }
    return next;
}

static Position leave_task_start(PathWalk *walk, TaskId id) {
    const Task *task = &walk->schedule->tasks.items[id];
    if (walk->path->marks[id] & LEFT_BY_START) {
        return (Position){AT_ORIGIN, NONE};
    }
    walk->path->marks[id] |= LEFT_BY_START;
    int64_t ready_ns = task->submit_ns;
    Position next = follow(walk, task->started_by, &ready_ns);
    if (task->started_by.kind == CAUSE_SUBMIT) {
        ready_ns = task->submit_ns;
    }
    charge_delay(walk, task_call(walk->program, task), ready_ns);
    int64_t gap_ns = charge(walk, SHARE_LAUNCH, ready_ns);
    walk->path->device_gap_ns += cause_is_task(task->started_by) ? gap_ns : 0;
    return next;
}

/* From a blocked call's return back to what released it. AT_ORIGIN means that a timer did. */
static Position leave_blocked_call(PathWalk *walk, const CallRow *row, const Call *call) {
    int64_t cause_ns = row->start_ns;
    charge_thread(walk, row->thread, SHARE_HOST, max64(row->end_ns, row->released_ns));
    Position next = follow(walk, row->released_by, &cause_ns);
    if (!op_queues_task(call->op)) {
        charge_delay(walk, call, cause_ns);
    }
    bool is_sync = row->released_by.kind == CAUSE_SYNC;
    walk->path->syncs += is_sync;
    charge_thread(walk, row->thread, is_sync ? SHARE_LAUNCH : SHARE_HOST, row->released_ns);
    charge_thread(walk, row->thread, next.where == AT_ORIGIN ? SHARE_STALL : SHARE_HOST, cause_ns);
    return next;
}

/* Only what every schedule keeps may matter here: rows that blocked or copied. */
static Position leave_call(PathWalk *walk, uint32_t id) {
    const CallRow *row = &walk->schedule->calls.items[id];
    const Call *call = &walk->program->calls.items[row->call];
    bool was_released = row->released_ns != NO_TIME && row->released_ns <= walk->cursor_ns;
    if (was_released && row->copies) {
        charge_thread(walk, row->thread, SHARE_HOST, row->end_ns);
        if (walk->cursor_ns > row->released_ns) {
            count_by_name(walk, call, SHARE_COPY, walk->cursor_ns - row->released_ns);
        }
        charge_thread(walk, row->thread, SHARE_COPY, row->released_ns);
    }
    if (was_released && row->released_by.kind && !walk->call_was_left[id]) {
        walk->call_was_left[id] = true;
        Position next = leave_blocked_call(walk, row, call);
        if (next.where != AT_ORIGIN) {
            return next;
        }
    }
    bool is_first = row->previous == NONE;
    charge_thread(walk, row->thread, SHARE_HOST, is_first ? NO_TIME : row->start_ns);
    if (!is_first) {
        charge_thread(walk, row->thread, SHARE_HOST,
                      walk->schedule->calls.items[row->previous].end_ns);
    }
    return (Position){is_first ? AT_ORIGIN : AT_CALL, row->previous};
}

/* The last thing to happen. At one instant a task comes before a call, and threads go in order. */
static Position find_end(const Schedule *schedule, int64_t *end_ns) {
    Position end = {AT_ORIGIN, NONE};
    *end_ns = NO_TIME;
    for (TaskId id = schedule->tasks.count; id-- > 0 && *end_ns < schedule->makespan_ns;) {
        const Task *task = &schedule->tasks.items[id];
        if (task->start_ns != NO_TIME && max64(task->start_ns, task->end_ns) > *end_ns) {
            *end_ns = max64(task->start_ns, task->end_ns);
            end = (Position){task->end_ns == NO_TIME ? AT_TASK_START : AT_TASK_END, id};
        }
    }
    vec_each (id, &schedule->calls) {
        const CallRow *row = &schedule->calls.items[id];
        int64_t time_ns = max64(row->start_ns, row->end_ns);
        bool wins_tie = time_ns == *end_ns && end.where == AT_CALL &&
                        row->thread <= schedule->calls.items[end.id].thread;
        if (time_ns > *end_ns || wins_tie) {
            *end_ns = time_ns;
            end = (Position){AT_CALL, id};
        }
    }
    return end;
}

static int compare_longest_first(const void *left, const void *right) {
    const PathTasks *a = left;
    const PathTasks *b = right;
    int order = compare64(b->total_ns, a->total_ns);
    order = order ? order : strcmp(a->name, b->name);
    order = order ? order : compare64(a->share, b->share);
    return order ? order : compare64(a->count, b->count);
}

void critical_path_find(CriticalPath *path, const Program *program, const Schedule *schedule) {
    *path = (CriticalPath){.marks = NEW_ARRAY(uint8_t, schedule->tasks.count)};
    PathWalk walk = {.program = program,
                     .schedule = schedule,
                     .path = path,
                     .cursor_ns = schedule->makespan_ns,
                     .call_was_left = NEW_ARRAY(uint8_t, schedule->calls.count)};
    path->task_ns_by_call = NEW_ARRAY(int64_t, program->calls.count);
    int64_t end_ns;
    Position at = find_end(schedule, &end_ns);
    charge(&walk, SHARE_STALL, end_ns);
    while (at.where != AT_ORIGIN) {
        at = at.where == AT_TASK_END     ? leave_task_end(&walk, at.id)
             : at.where == AT_TASK_START ? leave_task_start(&walk, at.id)
                                         : leave_call(&walk, at.id);
    }
    charge(&walk, SHARE_HOST, NO_TIME);
    vec_sort(&path->by_name, compare_longest_first);
    map_free(&walk.by_name);
    free(walk.call_was_left);
}

void critical_path_free(CriticalPath *path) {
    free(path->marks);
    free(path->task_ns_by_call);
    vec_free(&path->by_name);
    vec_free(&path->host_spans);
    *path = (CriticalPath){0};
}

#include "sim/analysis/activity.h"

#include "model/base/sorting.h"

/* The time in which a device ran one task, two at once, a collective, and any other task. */
typedef struct {
    Cover once, twice, communication, other;
} DeviceCovers;

/* The next task of one stream. */
typedef struct {
    int64_t start_ns;
    TaskId task;
} StreamCursor;

typedef VEC(StreamCursor) StreamCursors;

/* Tasks must come in order of start. */
static void cover_task(DeviceCovers *covers, const Task *task) {
    cover_add(&covers->twice, task->start_ns,
              max64(min64(task->end_ns, covers->once.reach_ns), task->start_ns));
    cover_add(&covers->once, task->start_ns, task->end_ns);
    cover_add(task->kind == TASK_COLLECTIVE ? &covers->communication : &covers->other,
              task->start_ns, task->end_ns);
}

static int compare_cursors(const void *left, const void *right) {
    return compare64(((const StreamCursor *)left)->start_ns,
                     ((const StreamCursor *)right)->start_ns);
}

/* Puts `cursor` in the place of the earliest one of a binary heap. */
static void replace_earliest(StreamCursors *heap, StreamCursor cursor) {
    StreamCursor *items = heap->items;
    uint32_t at = 0;
    for (uint32_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && items[child + 1].start_ns < items[child].start_ns;
        if (cursor.start_ns <= items[child].start_ns) {
            break;
        }
        items[at] = items[child];
    }
    items[at] = cursor;
}

/* Each stream starts its tasks in order, so merging the streams does the work of a sort. `cursors`
 * begins with the first task of each, and `next` leads from a task to the following one. */
static void measure_device(DeviceActivity *device, const Task *tasks, const TaskId *next,
                           StreamCursors *cursors) {
    DeviceCovers covers = {0};
    vec_sort(cursors, compare_cursors);
    while (cursors->count) {
        TaskId id = cursors->items[0].task;
        cover_task(&covers, &tasks[id]);
        replace_earliest(cursors, next[id] == NONE
                                      ? vec_pop(cursors)
                                      : (StreamCursor){tasks[next[id]].start_ns, next[id]});
    }
    device->busy_ns = covers.once.length_ns;
    device->overlap_ns = covers.twice.length_ns;
    device->communication_ns = covers.communication.length_ns;
    device->exposed_communication_ns = covers.once.length_ns - covers.other.length_ns;
}

static int compare_devices(const void *left, const void *right) {
    const DeviceActivity *a = left;
    const DeviceActivity *b = right;
    return a->rank != b->rank ? compare64(a->rank, b->rank) : compare64(a->device, b->device);
}

/* Lists the devices, and returns each stream's position in that list. */
static Ids list_devices(Activity *activity, const Schedule *schedule) {
    Map seen = {0};
    Ids positions = {0};
    vec_reserve(&positions, schedule->streams.count);
    vec_each (i, &schedule->streams) {
        const StreamRow *stream = &schedule->streams.items[i];
        if (map_intern(&seen, map_key(stream->rank, stream->device)) == activity->devices.count) {
            vec_push(&activity->devices, (DeviceActivity){stream->rank, stream->device});
        }
    }
    map_free(&seen);
    vec_sort(&activity->devices, compare_devices);
    vec_each (i, &schedule->streams) {
        DeviceActivity key = {schedule->streams.items[i].rank, schedule->streams.items[i].device};
        vec_push(&positions, vec_count_before(&key, &activity->devices, compare_devices));
    }
    return positions;
}

void activity_measure(Activity *activity, const Schedule *schedule) {
    *activity = (Activity){0};
    vec_lengthen(&activity->stream_busy_ns, schedule->streams.count, 0);
    Ids devices = list_devices(activity, schedule);
    StreamCursors *cursors = NEW_ARRAY(StreamCursors, activity->devices.count);
    TaskId *next = NEW_ARRAY(TaskId, schedule->tasks.count);
    Ids last_by_stream = {0};
    vec_lengthen(&last_by_stream, schedule->streams.count, 0xff);
    Span whole = {INT64_MAX, NO_TIME};
    vec_each (id, &schedule->tasks) {
        const Task *task = &schedule->tasks.items[id];
        if (task->start_ns != NO_TIME) {
            whole =
                (Span){min64(whole.start_ns, task->start_ns), max64(whole.end_ns, task->end_ns)};
        }
        if (task->start_ns != NO_TIME && task->end_ns > task->start_ns && task_does_work(task)) {
            activity->stream_busy_ns.items[task->stream] += task->end_ns - task->start_ns;
            TaskId *last = &last_by_stream.items[task->stream];
            if (*last == NONE) {
                vec_push(&cursors[devices.items[task->stream]], (StreamCursor){task->start_ns, id});
            } else {
                next[*last] = id;
            }
            *last = id;
            next[id] = NONE;
        }
    }
    activity->span_ns = whole.end_ns == NO_TIME ? 0 : whole.end_ns - whole.start_ns;
    vec_each (i, &activity->devices) {
        measure_device(&activity->devices.items[i], schedule->tasks.items, next, &cursors[i]);
        vec_free(&cursors[i]);
    }
    free(cursors);
    free(next);
    vec_free(&last_by_stream);
    vec_free(&devices);
}

void activity_free(Activity *activity) {
    vec_free(&activity->stream_busy_ns);
    vec_free(&activity->devices);
}

/* Edges between streams for which the capture has no record and wait. */
#include "model/base/sorting.h"
#include "traces/profile/infer/rebuild.h"

/* In a shorter gap between two kernels, another stream's task may well end by chance. */
#define SHORTEST_WAIT_NS (10 * NS_PER_US)
/* Where the waits were captured, only a sync of the host is left to guess, such as between steps.
 */
#define SHORTEST_SYNC_NS NS_PER_MS

static int compare_edges(const void *left, const void *right) {
    const TaskEdge *a = left;
    const TaskEdge *b = right;
    int order = compare64(a->task, b->task);
    return order ? order : compare64(a->source, b->source);
}

void sort_task_edges(Rebuild *rebuild) { vec_sort(&rebuild->edges, compare_edges); }

uint32_t first_task_edge(const Rebuild *rebuild, uint32_t task) {
    return rebuild->capture.tasks.items[task].flags & FOLLOWS_OTHER_STREAM
               ? vec_count_before((&(TaskEdge){task, 0}), &rebuild->edges, compare_edges)
               : rebuild->edges.count;
}

int64_t task_edges_end_ns(const Rebuild *rebuild, uint32_t task) {
    int64_t end_ns = -TIME_LIMIT_NS;
    each_task_edge(at, rebuild, task) {
        end_ns =
            max64(end_ns, rebuild->capture.tasks.items[rebuild->edges.items[at].source].end_ns);
    }
    return end_ns;
}

typedef struct {
    int64_t end_ns;
    uint32_t task;
} TaskEnd;

static int compare_ends(const void *left, const void *right) {
    const TaskEnd *a = left;
    const TaskEnd *b = right;
    int order = compare64(a->end_ns, b->end_ns);
    return order ? order : compare64(a->task, b->task);
}

void infer_edges_from_idle_time(Rebuild *rebuild) {
    CapturedTask *tasks = rebuild->capture.tasks.items;
    VEC(TaskEnd) ends = {0};
    vec_each (i, &rebuild->capture.tasks) {
        vec_push(&ends, (TaskEnd){tasks[i].end_ns, i});
    }
    vec_sort(&ends, compare_ends);
    vec_each (i, &rebuild->capture.tasks) {
        CapturedTask *task = &tasks[i];
        uint32_t ended = vec_count_before((&(TaskEnd){task->start_ns, i}), &ends, compare_ends);
        uint32_t source = ended ? ends.items[ended - 1].task : NONE;
        int64_t idle_ns =
            task->previous == NONE ? NO_TIME : task->start_ns - tasks[task->previous].end_ns;
        bool has_waited =
            rebuild->capture.has_kernels_only
                ? idle_ns == NO_TIME || task->type == ROW_COLLECTIVE || idle_ns >= SHORTEST_WAIT_NS
                : idle_ns >= SHORTEST_SYNC_NS && !row_is_wait(task->type) &&
                      !(task->flags & IN_MODEL);
        if (source != NONE && tasks[source].stream != task->stream && has_waited) {
            vec_push(&rebuild->edges, (TaskEdge){i, source});
            task->flags |= FOLLOWS_OTHER_STREAM;
        }
    }
    sort_task_edges(rebuild);
    vec_free(&ends);
}

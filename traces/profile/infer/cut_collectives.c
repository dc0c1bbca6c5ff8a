#include "traces/profile/infer/cut_collectives.h"

/* Rows that one call queued on streams without kernels. */
typedef struct {
    Span span;
    uint32_t connection;
    uint32_t rows;
    bool has_notify, has_reduction;
} StrayRows;

static bool *find_kernel_streams(const Capture *capture) {
    bool *has_kernels = NEW_ARRAY(bool, capture->streams.count);
    vec_each (i, &capture->tasks) {
        has_kernels[capture->tasks.items[i].stream] |=
            row_is_core_kernel(capture->tasks.items[i].type);
    }
    return has_kernels;
}

static Span listed_span(const Capture *capture) {
    Span listed = {INT64_MAX, INT64_MIN};
    vec_each (i, &capture->collectives) {
        listed.start_ns = min64(listed.start_ns, capture->collectives.items[i].start_ns);
        listed.end_ns = max64(listed.end_ns, capture->collectives.items[i].end_ns);
    }
    return listed;
}

/* A program's own notify call queues one row, so several with one id are HCCL's. Without ids, only
 * a reduction shows that. */
static bool is_collective(const StrayRows *stray) {
    return stray->has_reduction ||
           (stray->connection != NONE && stray->has_notify && stray->rows > 1);
}

void add_cut_collectives(Capture *capture) {
    bool *has_kernels = find_kernel_streams(capture);
    Span listed = listed_span(capture);
    VEC(StrayRows) strays = {0};
    Map by_connection = {0}; /* and by the side of the listed collectives */
    Map known = {0};
    vec_reserve(&strays, 1);
    vec_each (i, &capture->collectives) {
        map_put(&known, capture->collectives.items[i].connection, i);
    }
    map_remove(&known, NONE);
    vec_each (i, &capture->tasks) {
        const CapturedTask *task = &capture->tasks.items[i];
        bool is_notify = task->type == ROW_NOTIFY_RECORD || task->type == ROW_NOTIFY_WAIT;
        bool is_after = task->start_ns >= listed.end_ns;
        if (has_kernels[task->stream] || (task->flags & IN_MODEL) ||
            !(is_notify || task->type == ROW_REDUCE || row_is_copy(task->type)) ||
            !(is_after || task->end_ns <= listed.start_ns) ||
            map_get(&known, task->connection) != NONE) {
            continue;
        }
        uint32_t index = map_intern(&by_connection, map_key(is_after, task->connection));
        if (index == strays.count) {
            vec_push(&strays, (StrayRows){{task->start_ns, task->end_ns}, task->connection});
        }
        StrayRows *stray = &strays.items[index];
        stray->span.end_ns = max64(stray->span.end_ns, task->end_ns);
        stray->rows++;
        stray->has_notify |= is_notify;
        stray->has_reduction |= task->type == ROW_REDUCE && stray->rows > 1;
    }
    vec_each (i, &strays) {
        const StrayRows *stray = &strays.items[i];
        if (is_collective(stray)) {
            vec_push(&capture->collectives,
                     (CapturedCollective){
                         .start_ns = stray->span.start_ns,
                         .end_ns = stray->span.end_ns,
                         .name = names_find(&capture->program->names, CUT_COLLECTIVE_NAME),
                         .connection = stray->connection,
                         .position = NONE,
                         .is_partial = true});
        }
    }
    capture_sort_collectives(capture);
    vec_free(&strays);
    map_free(&by_connection);
    map_free(&known);
    free(has_kernels);
}

#include "traces/profile/read/capture.h"

#include "model/base/sorting.h"
#include "model/device/chips.h"

/* Unix time in ns stays below this until the year 2116. */
#define LATEST_TIME_NS (INT64_C(1) << 62)
/* About three days. Keeping a capture within it lets sums of its intervals fit in 64 bits. */
#define LONGEST_CAPTURE_NS (INT64_C(1) << 48)

/* A clock that counts from the start of the machine is past this before any program runs. */
#define UPTIME_AT_LEAST_NS (10 * NS_PER_S)

uint32_t capture_stream(Capture *capture, uint32_t device, uint32_t id) {
    uint32_t stream = map_intern(&capture->streams_by_id, map_key(device, id));
    if (stream == capture->streams.count) {
        vec_push(&capture->streams, (CapturedStream){.device = device, .id = id, .track = NONE});
    }
    return stream;
}

uint32_t capture_thread(Capture *capture, uint32_t id) {
    uint32_t thread = map_intern(&capture->threads_by_id, id);
    if (thread == capture->threads.count) {
        vec_push(&capture->threads, (CapturedThread){.id = id});
    }
    return thread;
}

bool capture_times_are_sane(int64_t start_ns, int64_t end_ns) {
    return start_ns >= 0 && end_ns >= start_ns && end_ns < LATEST_TIME_NS &&
           end_ns - start_ns < LONGEST_CAPTURE_NS;
}

void capture_add_row(Capture *capture, CapturedTask row) {
    if (row.type == ROW_PROFILER) {
        capture->profiler_rows++;
    } else if (!capture_times_are_sane(row.start_ns, row.end_ns)) {
        capture->unfinished_rows++;
    } else {
        row.submit_ns = NO_TIME;
        row.call = row.previous = NONE;
        vec_push(&capture->tasks, row);
    }
}

void capture_add_call(Capture *capture, HostCall call) {
    if (capture_times_are_sane(call.start_ns, call.end_ns)) {
        vec_push(&capture->calls, call);
    }
}

void capture_add_marks(Capture *capture, uint32_t thread, int64_t start_ns, int64_t end_ns) {
    if (capture_times_are_sane(start_ns, end_ns)) {
        Numbers *marks = &capture->threads.items[thread].marks_ns;
        vec_push(marks, start_ns);
        vec_push(marks, end_ns);
    }
}

uint32_t capture_copy_size(Capture *capture, int64_t bytes) {
    if (bytes <= 0) {
        return NONE;
    }
    vec_push(&capture->copy_sizes, bytes);
    return capture->copy_sizes.count - 1;
}

void capture_note_job_size(Capture *capture, uint32_t size) {
    if (size != NONE && size > capture->job_size) {
        capture->job_size = size;
    }
}

void capture_note_chip(Capture *capture, const char *chip) {
    if (!capture->chip && device_of_chip(chip)) {
        capture->chip = names_add(&capture->program->names, chip);
    }
}

uint8_t capture_row_flags(uint32_t subtask_id, uint32_t model_id) {
    return (uint8_t)((subtask_id != NONE ? IS_SUBTASK : 0) |
                     (subtask_id == 0 ? IS_FIRST_SUBTASK : 0) | (model_id != NONE ? IN_MODEL : 0));
}

uint32_t capture_id(int64_t id) {
    if (id < 0 || id == INT64_MAX) {
        return NONE;
    }
    return id <= UINT32_MAX ? (uint32_t)id : (uint32_t)(mix64((uint64_t)id) % NONE);
}

static int compare_rows(const void *left, const void *right) {
    const CapturedTask *a = left;
    const CapturedTask *b = right;
    int order = compare64(a->start_ns, b->start_ns);
    order = order ? order : compare64(a->stream, b->stream);
    order = order ? order : compare64(a->task_id, b->task_id);
    order = order ? order : compare64(a->flags & IS_SUBTASK, b->flags & IS_SUBTASK);
    order = order ? order : compare64(a->end_ns, b->end_ns);
    order = order ? order : compare64(a->type, b->type);
    order = order ? order : compare64(a->connection, b->connection);
    return order ? order : compare64(a->name, b->name);
}

static int compare_calls(const void *left, const void *right) {
    const HostCall *a = left;
    const HostCall *b = right;
    int order = compare64(a->thread, b->thread);
    order = order ? order : compare64(a->start_ns, b->start_ns);
    order = order ? order : compare64(b->end_ns, a->end_ns);
    order = order ? order : compare64(b->kind, a->kind);
    return order ? order : compare64(a->connection, b->connection);
}

static int compare_collectives(const void *left, const void *right) {
    const CapturedCollective *a = left;
    const CapturedCollective *b = right;
    int order = compare64(a->start_ns, b->start_ns);
    order = order ? order : compare64(a->end_ns, b->end_ns);
    order = order ? order : compare64(a->device, b->device);
    return order ? order : compare64(a->name, b->name);
}

static bool is_near(int64_t time_ns, int64_t origin_ns) {
    return (time_ns || origin_ns <= UPTIME_AT_LEAST_NS) &&
           time_ns > origin_ns - LONGEST_CAPTURE_NS && time_ns < origin_ns + LONGEST_CAPTURE_NS;
}

#define KEEP_NEAR(vec, field, origin_ns)                                                           \
    do {                                                                                           \
        uint32_t kept = 0;                                                                         \
        vec_each (at, vec) {                                                                       \
            if (is_near((vec)->items[at].field, origin_ns)) {                                      \
                (vec)->items[kept++] = (vec)->items[at];                                           \
            }                                                                                      \
        }                                                                                          \
        (vec)->count = kept;                                                                       \
    } while (0)

static void drop_distant_events(Capture *capture, int64_t origin_ns) {
    KEEP_NEAR(&capture->calls, start_ns, origin_ns);
    KEEP_NEAR(&capture->framework.events, start_ns, origin_ns);
    KEEP_NEAR(&capture->framework.host_steps, start_ns, origin_ns);
    KEEP_NEAR(&capture->collectives, start_ns, origin_ns);
    KEEP_NEAR(&capture->flow_starts, time_ns, origin_ns);
    KEEP_NEAR(&capture->operator_flows, time_ns, origin_ns);
}

void capture_sort_tasks(Capture *capture) { vec_sort(&capture->tasks, compare_rows); }

void capture_sort_collectives(Capture *capture) {
    vec_sort(&capture->collectives, compare_collectives);
}

/* A timeline may well count from zero. A start of zero is a missing one if the other rows begin
 * later than they last. */
static void drop_rows_without_time(Capture *capture) {
    uint32_t zeros = capture_tasks_before(capture, 1);
    if (!zeros || zeros == capture->tasks.count) {
        return;
    }
    CapturedTask *rows = capture->tasks.items;
    int64_t first_ns = rows[zeros].start_ns;
    if (first_ns > UPTIME_AT_LEAST_NS &&
        first_ns > vec_last(&capture->tasks)->start_ns - first_ns) {
        capture->tasks.count -= zeros;
        capture->unfinished_rows += zeros;
        memmove(rows, rows + zeros, capture->tasks.count * sizeof *rows);
    }
}

bool capture_sort(Capture *capture) {
    capture_sort_tasks(capture);
    drop_rows_without_time(capture);
    if (capture->tasks.count == 0) {
        return true;
    }
    int64_t origin_ns = capture->tasks.items[0].start_ns;
    drop_distant_events(capture, origin_ns);
    vec_sort(&capture->calls, compare_calls);
    capture_sort_collectives(capture);
    return is_near(vec_last(&capture->tasks)->start_ns, origin_ns);
}

static int compare_starts(const void *a, const void *b) {
    return compare64(((const CapturedTask *)a)->start_ns, ((const CapturedTask *)b)->start_ns);
}

uint32_t capture_tasks_before(const Capture *capture, int64_t time_ns) {
    return vec_count_before(&(CapturedTask){.start_ns = time_ns}, &capture->tasks, compare_starts);
}

Ids capture_devices(const Capture *capture) {
    Ids devices = {0};
    bool *seen = NEW_ARRAY(bool, capture->streams.count);
    vec_each (i, &capture->tasks) {
        uint32_t stream = capture->tasks.items[i].stream;
        if (!seen[stream] && ids_find(&devices, capture->streams.items[stream].device) == NONE) {
            vec_push(&devices, capture->streams.items[stream].device);
        }
        seen[stream] = true;
    }
    free(seen);
    vec_sort(&devices, ids_compare);
    return devices;
}

/* A thread that feeds only other devices has nothing to do with this one, its syncs included. */
static void copy_calls(Capture *copy, const Capture *capture, uint32_t device) {
    enum { FEEDS_THIS = 1, FEEDS_OTHER = 2 };
    Map feeds_by_connection = {0};
    vec_each (i, &capture->tasks) {
        const CapturedTask *task = &capture->tasks.items[i];
        bool is_here = capture->streams.items[task->stream].device == device;
        map_put(&feeds_by_connection, task->connection, is_here ? FEEDS_THIS : FEEDS_OTHER);
    }
    map_remove(&feeds_by_connection, NONE);
    uint32_t *feeds = NEW_ARRAY(uint32_t, capture->threads.count);
    vec_each (i, &capture->calls) {
        const HostCall *call = &capture->calls.items[i];
        uint32_t feed = map_get(&feeds_by_connection, call->connection);
        feeds[call->thread] |= feed != NONE && call->kind <= HOST_EXECUTE_ASYNC ? feed : 0;
    }
    vec_each (i, &capture->calls) {
        if (feeds[capture->calls.items[i].thread] != FEEDS_OTHER) {
            vec_push(&copy->calls, capture->calls.items[i]);
        }
    }
    free(feeds);
    map_free(&feeds_by_connection);
}

Capture capture_for_device(const Capture *capture, uint32_t device) {
    Capture copy = capture_empty(capture->program);
    copy.job_size = capture->job_size;
    copy.chip = capture->chip;
    copy.cube_cores = capture->cube_cores;
    copy.vector_cores = capture->vector_cores;
    copy.has_kernels_only = capture->has_kernels_only;
    copy.was_cut = capture->was_cut;
    vec_each (i, &capture->tasks) {
        if (capture->streams.items[capture->tasks.items[i].stream].device == device) {
            vec_push(&copy.tasks, capture->tasks.items[i]);
        }
    }
    vec_each (i, &capture->collectives) {
        uint32_t owner = capture->collectives.items[i].device;
        if (owner == device || owner == NONE) {
            vec_push(&copy.collectives, capture->collectives.items[i]);
        }
    }
    copy.communication = communication_clone(&capture->communication);
    vec_clone(&copy.streams, &capture->streams);
    copy_calls(&copy, capture, device);
    vec_clone(&copy.copy_sizes, &capture->copy_sizes);
    vec_clone(&copy.flow_starts, &capture->flow_starts);
    vec_clone(&copy.flow_finishes, &capture->flow_finishes);
    vec_clone(&copy.operator_flows, &capture->operator_flows);
    copy.framework = framework_clone(&capture->framework);
    vec_clone(&copy.threads, &capture->threads);
    copy.threads_by_id = map_clone(&capture->threads_by_id);
    vec_each (i, &capture->threads) {
        vec_clone(&copy.threads.items[i].marks_ns, &capture->threads.items[i].marks_ns);
    }
    return copy;
}

void capture_free(Capture *capture) {
    vec_each (i, &capture->threads) {
        vec_free(&capture->threads.items[i].marks_ns);
    }
    vec_free(&capture->tasks);
    vec_free(&capture->streams);
    vec_free(&capture->calls);
    vec_free(&capture->threads);
    vec_free(&capture->collectives);
    communication_free(&capture->communication);
    vec_free(&capture->copy_sizes);
    vec_free(&capture->flow_starts);
    vec_free(&capture->flow_finishes);
    vec_free(&capture->operator_flows);
    framework_free(&capture->framework);
    map_free(&capture->streams_by_id);
    map_free(&capture->threads_by_id);
}

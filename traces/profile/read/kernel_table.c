#include "traces/profile/read/kernel_table.h"

#include "sim/program/collective_names.h"
#include "sim/program/unmodelled.h"
#include "traces/table/op_table.h"

/* A table rounds starts and lengths separately, so neighbours on a stream may seem to overlap. */
#define ROUNDING_NS NS_PER_US
enum { GUESSED_STREAM_LIMIT = 64, NO_DIGITS = 1000 };

typedef struct {
    Capture *capture;
    uint32_t rows, timed_rows;
    bool lacks_streams;
} KernelTable;

static void add_collective(Capture *capture, const OpRow *row, CapturedTask *task) {
    /* The connection id ties the row to its collective, as it does in a timeline. */
    task->connection = capture->collectives.count;
    task->type = ROW_TRANSFER;
    vec_push(&capture->collectives, (CapturedCollective){.start_ns = task->start_ns,
                                                         .end_ns = task->end_ns,
                                                         .name = task->name,
                                                         .device = row->device,
                                                         .connection = task->connection,
                                                         .position = NONE});
}

static bool take_row(void *context, const OpRow *row, Error *error) {
    (void)error;
    KernelTable *table = context;
    Capture *capture = table->capture;
    table->rows++;
    if (row->duration_ns == NO_TIME || !capture_times_are_sane(row->start_ns, row->start_ns) ||
        !capture_times_are_sane(row->start_ns, row->start_ns + row->duration_ns)) {
        capture->unfinished_rows++;
        return true;
    }
    table->timed_rows++;
    const char *name = *row->name ? row->name : row->op.type;
    CapturedTask task = {.start_ns = row->start_ns,
                         .end_ns = row->start_ns + row->duration_ns,
                         .connection = NONE,
                         .name = names_add(&capture->program->names, name),
                         .detail = NONE,
                         .type = (uint8_t)row_type_of_core(row->core, ROW_CORE)};
    uint32_t stream = row->stream;
    if (row->is_collective && !is_expanding_kernel(name)) {
        add_collective(capture, row, &task);
        uint32_t digits = (uint32_t)min64(collective_group_digits(name), NO_DIGITS);
        stream = stream == NONE ? GROUP_STREAM_BASE + digits : stream;
    } else {
        task.type = is_expanding_kernel(name) ? ROW_AI_CPU : task.type;
        task.detail =
            program_add_operator(capture->program, op_row_operator(row, capture->program));
    }
    table->lacks_streams = table->lacks_streams || stream == NONE;
    task.stream = capture_stream(capture, row->device, stream);
    capture_add_row(capture, task);
    /* A task takes the mark that is nearest to its end, so steps may overlap on several streams. */
    step_marks_add(&capture->framework.device_steps, row->step, task.end_ns, task.end_ns);
    return true;
}

/* A spreadsheet keeps 15 digits of a start time or fewer, after which a stream's kernels seem to
 * overlap. Without streams, only equal starts show that. */
static void report_rounded_starts(Capture *capture, const char *path) {
    uint32_t *last = NEW_ARRAY(uint32_t, capture->streams.count); /* 1 + the stream's last row */
    uint32_t overlaps = 0;
    vec_each (i, &capture->tasks) {
        const CapturedTask *task = &capture->tasks.items[i];
        if (last[task->stream]) {
            const CapturedTask *before = &capture->tasks.items[last[task->stream] - 1];
            overlaps += capture->streams.items[task->stream].id == NONE
                            ? task->start_ns == before->start_ns
                            : task->start_ns + ROUNDING_NS < before->end_ns;
        }
        last[task->stream] = i + 1;
    }
    if (overlaps > capture->tasks.count / 10) {
        Finding *finding =
            program_add_unmodelled(capture->program, (Place){path, 0},
                                   "kernels of one stream overlap, so the start times seem to have "
                                   "lost digits and the idle time is wrong");
        finding_set_help(finding,
                         "Use the table as the profiler wrote it, not as a spreadsheet saved it.");
    }
    free(last);
}

/* Level 0 lists no streams. Each kernel goes on the first stream of its device that is free. */
static void guess_streams(Capture *capture) {
    Numbers free_from_ns = {0}; /* by stream */
    vec_each (i, &capture->tasks) {
        CapturedTask *task = &capture->tasks.items[i];
        CapturedStream given = capture->streams.items[task->stream];
        for (uint32_t id = 0; given.id == NONE && id < GUESSED_STREAM_LIMIT; id++) {
            task->stream = capture_stream(capture, given.device, id);
            vec_lengthen(&free_from_ns, capture->streams.count, 0);
            if (free_from_ns.items[task->stream] <= task->start_ns + ROUNDING_NS) {
                free_from_ns.items[task->stream] = task->end_ns;
                break;
            }
        }
    }
    vec_free(&free_from_ns);
    program_add_note(capture->program,
                     "The table names no streams, so kernels share one unless they overlap.");
}

bool kernel_table_read(Capture *capture, char *const *paths, uint32_t count, Error *error) {
    KernelTable table = {capture};
    capture->has_kernels_only = true;
    for (uint32_t i = 0; i < count; i++) {
        OpTableRequest request = {
            .path = paths[i], .needs_durations = true, .take_row = take_row, .context = &table};
        if (!op_table_read(&request, error)) {
            return false;
        }
    }
    if (table.rows && !table.timed_rows) {
        (void)fail_at(error, paths[0], 0, "the table has no start times, so it cannot be replayed");
        error_add_help(error, "Give the profiler's own kernel_details.csv or op_summary. `aclsim "
                              "predict` and `aclsim calibrate` take a table like this one.");
        return false;
    }
    capture_sort_tasks(capture);
    report_rounded_starts(capture, paths[0]);
    if (table.lacks_streams) {
        guess_streams(capture);
    }
    return true;
}

#include "sim/costing/recorded_contention.h"

#include "model/base/sorting.h"
#include "model/base/units.h"
#include "sim/costing/demand.h"

/* A shorter time alone means a larger demand, which shortens the time again. Each round comes
 * closer to the times that agree with their own demands, and a few are enough in practice. */
enum { ROUND_LIMIT = 64 };

typedef struct {
    CallId call;
    uint32_t rank;
    Span span;
    int64_t alone_ns;
    bool lacks_shapes; /* a kernel whose memory traffic is not known */
} ContendedTask;

typedef VEC(ContendedTask) ContendedTasks;

typedef struct {
    Program *program;
    Costing costing;
    Sharing sharing;
    int64_t figures[FIGURE_COUNT];
    ContendedTask *tasks;
} Recovery;

static int64_t recorded_ns(const ContendedTask *task) {
    return task->span.end_ns - task->span.start_ns;
}

static int compare_recorded(const void *a, const void *b) {
    const ContendedTask *left = a;
    const ContendedTask *right = b;
    int order = compare64(left->rank, right->rank);
    order = order ? order : compare64(left->span.start_ns, right->span.start_ns);
    return order ? order : compare64(left->call, right->call);
}

/* Empty if they are all on one stream, and so cannot overlap. */
static ContendedTasks list_recorded(const Program *program, const Measurements *measurements) {
    ContendedTasks tasks = {0};
    bool several_streams = false;
    vec_each (id, &measurements->recorded) {
        const Call *call = &program->calls.items[id];
        Span span = measurements->recorded.items[id];
        bool is_work = call->op == OP_LAUNCH || op_moves_bytes(call->op);
        if (is_work && call->detail && call->duration_ns != NO_TIME && span.start_ns != NO_TIME &&
            span.end_ns > span.start_ns) {
            vec_push(&tasks, (ContendedTask){id, call_rank(program, call), span,
                                             .alone_ns = span.end_ns - span.start_ns});
            several_streams |= call->stream != program->calls.items[tasks.items[0].call].stream;
        }
    }
    tasks.count = several_streams ? tasks.count : 0;
    vec_sort(&tasks, compare_recorded);
    return tasks;
}

/* Ends the tasks that were recorded to end by that time. Returns whether a time alone changed. */
static bool end_tasks(Recovery *recovery, int64_t until_ns) {
    bool changed = false;
    for (;;) {
        ContendedTask *first = NULL;
        vec_each (i, &recovery->sharing.running) {
            ContendedTask *task = &recovery->tasks[recovery->sharing.running.items[i].owner];
            first = !first || task->span.end_ns < first->span.end_ns ? task : first;
        }
        if (!first || first->span.end_ns > until_ns) {
            return changed;
        }
        Sharer ended = sharing_end(&recovery->sharing, first->span.end_ns,
                                   (uint32_t)(first - recovery->tasks));
        int64_t alone_ns = max64(1, recorded_ns(first) - sharer_lost_ns(&ended));
        changed |= alone_ns != first->alone_ns;
        first->alone_ns = alone_ns;
    }
}

/* Each task is given its whole recorded time as work, so that none runs out before its end. */
static bool run_round(Recovery *recovery, uint32_t first, uint32_t end) {
    bool changed = false;
    for (uint32_t i = first; i < end; i++) {
        ContendedTask *task = &recovery->tasks[i];
        CostedTask costed = {&recovery->costing, recovery->program, recovery->figures,
                             &recovery->program->calls.items[task->call]};
        task->lacks_shapes = costed.call->op == OP_LAUNCH && !kernel_traffic_is_known(&costed);
        Demand demand;
        changed |= end_tasks(recovery, task->span.start_ns);
        if (task_demand(&costed, task->alone_ns, &demand)) {
            sharing_start(&recovery->sharing, task->span.start_ns, i, &demand, recorded_ns(task));
        }
    }
    return end_tasks(recovery, INT64_MAX) || changed;
}

/* Returns the end of the run of tasks from `first` that overlap one another. */
static uint32_t recover_overlapping(Recovery *recovery, uint32_t first, uint32_t count) {
    const ContendedTask *tasks = recovery->tasks;
    int64_t last_end_ns = tasks[first].span.end_ns;
    uint32_t end = first + 1;
    for (; end < count && tasks[end].rank == tasks[first].rank &&
           tasks[end].span.start_ns < last_end_ns;
         end++) {
        last_end_ns = max64(last_end_ns, tasks[end].span.end_ns);
    }
    if (!first || tasks[first].rank != tasks[first - 1].rank) {
        program_rank_figures(recovery->program, tasks[first].rank, recovery->figures);
    }
    bool is_unsettled = end > first + 1 && recovery->figures[FIGURE_HAS_CONTENTION];
    for (int round = 0; is_unsettled && round < ROUND_LIMIT; round++) {
        is_unsettled = run_round(recovery, first, end);
    }
    return end;
}

/* A duration that was changed by hand shrinks in the same proportion as the recorded one. */
static bool shorten_calls(Program *program, const ContendedTasks *tasks) {
    int64_t count = 0;
    int64_t without_shapes = 0;
    int64_t slowed_ns = 0;
    int64_t lost_ns = 0;
    vec_each (i, tasks) {
        const ContendedTask *task = &tasks->items[i];
        if (task->alone_ns < recorded_ns(task)) {
            Call *call = &program->calls.items[task->call];
            call->duration_ns = scale64(call->duration_ns, task->alone_ns, recorded_ns(task));
            count++;
            without_shapes += task->lacks_shapes;
            slowed_ns = min64(slowed_ns + recorded_ns(task), TIME_LIMIT_NS);
            lost_ns = min64(lost_ns + recorded_ns(task) - task->alone_ns, TIME_LIMIT_NS);
        }
    }
    if (count) {
        program_add_note(program,
                         "%s task%s ran beside others, and by the sharing model lost %s to them "
                         "(%s of their recorded time). Their times alone are inferred.",
                         count_text(count).text, plural(count), duration_text(lost_ns).text,
                         percent_text(lost_ns, slowed_ns).text);
    }
    if (without_shapes) {
        program_add_note(program,
                         "For %s of those the capture has no shapes, so their times alone are a "
                         "guess. Profile at Level1 or above to do better.",
                         count_text(without_shapes).text);
    }
    return count;
}

bool program_undo_recorded_contention(Program *program, Measurements *measurements) {
    if (measurements->durations_are_alone || !program->device.figures[FIGURE_HAS_CONTENTION]) {
        return false;
    }
    ContendedTasks tasks = list_recorded(program, measurements);
    Recovery recovery = {.program = program, .tasks = tasks.items};
    for (uint32_t first = 0; first < tasks.count;) {
        first = recover_overlapping(&recovery, first, tasks.count);
    }
    bool shortened = shorten_calls(program, &tasks);
    measurements->durations_are_alone = tasks.count;
    costing_free(&recovery.costing);
    sharing_free(&recovery.sharing);
    vec_free(&tasks);
    return shortened;
}

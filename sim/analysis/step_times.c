#include "sim/analysis/step_times.h"

#include "model/base/sorting.h"
#include "sim/analysis/all_calls.h"
#include "sim/program/scopes.h"
#include "sim/program/span_order.h"

/* A leading step is warm-up if it takes this much of the median or more. */
enum { WARM_UP_PERCENT = 110, FEWEST_STEPS_WITH_WARM_UP = 3 };

static bool has_run(const Task *task) {
    return task->start_ns != NO_TIME && task->end_ns != NO_TIME;
}

static int compare_numbers(const void *left, const void *right) {
    const StepTimes *a = left;
    const StepTimes *b = right;
    return a->rank != b->rank ? compare64(a->rank, b->rank) : compare64(a->step, b->step);
}

/* The times at which some task of a kind runs. */
typedef VEC(Span) BusyTimes;

typedef struct {
    StepReport *report;
    Map positions;       /* by rank and step */
    uint32_t latest;     /* the position of the last task's step, which most tasks share */
    VEC(bool) is_filled; /* by position: it has a kernel or a collective */
    BusyTimes *computing, *communicating; /* by rank */
} StepSurvey;

static StepTimes *find_step(StepSurvey *survey, uint32_t rank, uint32_t tag, Span span) {
    StepReport *report = survey->report;
    const StepTimes *latest = report->steps.count ? &report->steps.items[survey->latest] : NULL;
    if (!latest || latest->rank != rank || latest->step != tag) {
        survey->latest = map_get(&survey->positions, map_key(rank, tag));
    }
    if (survey->latest == NONE) {
        survey->latest = report->steps.count;
        map_put(&survey->positions, map_key(rank, tag), survey->latest);
        vec_push(&report->steps, (StepTimes){rank, tag, span});
        vec_push(&survey->is_filled, false);
    }
    return &report->steps.items[survey->latest];
}

/* A step covers its kernels and collectives, or if it has none, its other tasks. */
static void survey_task(StepSurvey *survey, const Task *task, uint32_t rank, uint32_t tag) {
    Span span = {task->start_ns, task->end_ns};
    bool fills = task_fills_step(task);
    if (fills) {
        BusyTimes *busy = task->kind == TASK_COLLECTIVE ? survey->communicating : survey->computing;
        vec_push(&busy[rank], span);
    }
    if (!tag) {
        return;
    }
    StepTimes *step = find_step(survey, rank, tag, span);
    bool *is_filled = &survey->is_filled.items[survey->latest];
    if (fills == *is_filled) {
        step->span = (Span){min64(step->span.start_ns, span.start_ns),
                            max64(step->span.end_ns, span.end_ns)};
    } else if (fills) {
        step->span = span;
        *is_filled = true;
    }
}

typedef struct {
    const Program *program;
    const Schedule *schedule;
    const StepReport *report;
    uint32_t *tags;      /* by thread: of its latest call */
    int64_t *entered_ns; /* by position: when the host first was in the step */
} HostSurvey;

static void note_entry(void *context, const CallRow *row) {
    HostSurvey *survey = context;
    const Call *call = &survey->program->calls.items[row->call];
    if (call->step == survey->tags[row->thread] || !call_shows_step(call)) {
        return;
    }
    survey->tags[row->thread] = call->step;
    StepTimes key = {survey->schedule->threads.items[row->thread].rank, call->step};
    const StepReport *report = survey->report;
    uint32_t at = vec_count_before(&key, &report->steps, compare_numbers);
    if (at < report->steps.count && !compare_numbers(&key, &report->steps.items[at])) {
        survey->entered_ns[at] = min64(survey->entered_ns[at], row->start_ns - call->before_ns);
    }
}

/* The idle time between two steps' kernels is the earlier step's for as long as the host is still
 * in it, as when it saves a checkpoint. */
static void join_steps(StepReport *report, const Program *program, const Schedule *schedule) {
    vec_sort(&report->steps, compare_numbers);
    HostSurvey host = {program, schedule, report, NEW_ARRAY(uint32_t, schedule->threads.count),
                       NEW_ARRAY(int64_t, report->steps.count)};
    if (program_is_attributed(program)) {
        vec_each (i, &report->steps) {
            host.entered_ns[i] = report->steps.items[i].span.start_ns;
        }
        visit_all_calls(program, schedule, note_entry, &host);
    }
    for (uint32_t i = 1; i < report->steps.count; i++) {
        StepTimes *step = &report->steps.items[i];
        if (step[-1].rank == step->rank && step[-1].step + 1 == step->step) {
            int64_t start_ns = max64(step[-1].span.end_ns, host.entered_ns[i]);
            step[-1].span.end_ns = start_ns;
            step->span = (Span){start_ns, max64(step->span.end_ns, start_ns)};
        }
    }
    free(host.tags);
    free(host.entered_ns);
}

static void merge_spans(BusyTimes *busy) {
    vec_sort(busy, compare_span_starts);
    uint32_t kept = 0;
    vec_each (i, busy) {
        Span *last = kept ? &busy->items[kept - 1] : NULL;
        if (last && busy->items[i].start_ns <= last->end_ns) {
            last->end_ns = max64(last->end_ns, busy->items[i].end_ns);
        } else {
            busy->items[kept++] = busy->items[i];
        }
    }
    busy->count = kept;
}

/* How much of the span is busy, and with `also`, busy in both. */
static int64_t busy_within_ns(const BusyTimes *busy, const BusyTimes *also, Span span) {
    uint32_t later = vec_count_before(&span, busy, compare_span_starts);
    int64_t sum_ns = 0;
    for (uint32_t i = later ? later - 1 : 0;
         i < busy->count && busy->items[i].start_ns < span.end_ns; i++) {
        Span part = {max64(busy->items[i].start_ns, span.start_ns),
                     min64(busy->items[i].end_ns, span.end_ns)};
        if (part.end_ns > part.start_ns) {
            sum_ns += also ? busy_within_ns(also, NULL, part) : part.end_ns - part.start_ns;
        }
    }
    return sum_ns;
}

static void measure_steps(StepReport *report, const Program *program, const Schedule *schedule) {
    BusyTimes *computing = NEW_ARRAY(BusyTimes, program->ranks.count);
    BusyTimes *communicating = NEW_ARRAY(BusyTimes, program->ranks.count);
    StepSurvey survey = {report, .computing = computing, .communicating = communicating};
    vec_reserve(&survey.is_filled, 1);
    vec_each (id, &schedule->tasks) {
        const Task *task = &schedule->tasks.items[id];
        if (has_run(task)) {
            survey_task(&survey, task, schedule->streams.items[task->stream].rank,
                        task_call(program, task)->step);
        }
    }
    map_free(&survey.positions);
    vec_free(&survey.is_filled);
    join_steps(report, program, schedule);
    vec_each (rank, &program->ranks) {
        merge_spans(&computing[rank]);
        merge_spans(&communicating[rank]);
    }
    vec_each (i, &report->steps) {
        StepTimes *step = &report->steps.items[i];
        step->computing_ns = busy_within_ns(&computing[step->rank], NULL, step->span);
        step->overlapped_ns =
            busy_within_ns(&communicating[step->rank], &computing[step->rank], step->span);
        step->exposed_communication_ns =
            busy_within_ns(&communicating[step->rank], NULL, step->span) - step->overlapped_ns;
        step->free_ns = step_length_ns(step) - step->computing_ns - step->exposed_communication_ns;
    }
    vec_each (rank, &program->ranks) {
        vec_free(&computing[rank]);
        vec_free(&communicating[rank]);
    }
    free(computing);
    free(communicating);
}

static uint32_t median_step(const StepReport *report, uint32_t first, uint32_t end) {
    Numbers lengths = {0};
    for (uint32_t i = first; i < end; i++) {
        vec_push(&lengths, step_length_ns(&report->steps.items[i]));
    }
    int64_t median_ns = numbers_median(&lengths);
    vec_free(&lengths);
    while (step_length_ns(&report->steps.items[first]) != median_ns) {
        first++;
    }
    return first;
}

static void judge_rank(StepReport *report, uint32_t first, uint32_t end) {
    StepTimes *steps = report->steps.items;
    int64_t warm_ns =
        scale64(step_length_ns(&steps[median_step(report, first, end)]), WARM_UP_PERCENT, 100);
    bool may_warm_up = end - first >= FEWEST_STEPS_WITH_WARM_UP;
    while (may_warm_up && step_length_ns(&steps[first]) > warm_ns) {
        steps[first++].is_warm_up = true;
    }
    /* A rank's first step lacks the time that led up to its first kernel. */
    bool skips_first = end - first > 1 && (!first || steps[first - 1].rank != steps[first].rank);
    uint32_t median = median_step(report, first + skips_first, end);
    if (step_length_ns(&steps[median]) > report->steady_ns) {
        report->steady = median;
        report->steady_ns = step_length_ns(&steps[median]);
    }
    for (uint32_t i = first; i < end; i++) {
        int64_t worst_ns = report->slowest == NONE
                               ? 0
                               : step_length_ns(&steps[report->slowest]) -
                                     step_length_ns(&steps[report->slowest_against]);
        if (step_length_ns(&steps[i]) - step_length_ns(&steps[median]) > worst_ns) {
            report->slowest = i;
            report->slowest_against = median;
        }
    }
}

void step_report_find(StepReport *report, const Program *program, const Schedule *schedule) {
    *report = (StepReport){.steady = NONE, .steady_ns = NO_TIME, .slowest = NONE};
    if (!program->input->has_timings || !program_has_steps(program)) {
        return;
    }
    measure_steps(report, program, schedule);
    const StepTimes *steps = report->steps.items;
    bool is_one_step = true;
    for (uint32_t first = 0, end = 1; !schedule->deadlocked && end <= report->steps.count; end++) {
        if (end < report->steps.count && steps[end].rank == steps[first].rank) {
            continue;
        }
        bool is_whole_capture = end - first == 1 && steps[first].step == step_tag(1) &&
                                program->input->is_profiled && program->scopes.count == 1;
        if (!is_whole_capture) {
            judge_rank(report, first, end);
        }
        is_one_step &= end - first == 1;
        first = end;
    }
    if (is_one_step && report->steady != NONE) {
        report->steady_ns = schedule->makespan_ns;
    }
}

void step_report_free(StepReport *report) { vec_free(&report->steps); }

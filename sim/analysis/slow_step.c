#include "sim/analysis/slow_step.h"

#include "model/base/units.h"
#include "sim/analysis/all_calls.h"
#include "sim/program/scopes.h"

#include <string.h>

typedef struct {
    const Program *program;
    const Schedule *schedule;
    const StepTimes *slow, *usual;
    Names names;
    Numbers excess_ns; /* by Name: how much more of it the slow step has */
} StepPair;

static int64_t overlap_ns(Span a, Span b) {
    return max64(min64(a.end_ns, b.end_ns) - max64(a.start_ns, b.start_ns), 0);
}

static int64_t excess_of(const StepPair *pair, Span span) {
    return overlap_ns(span, pair->slow->span) - overlap_ns(span, pair->usual->span);
}

static bool touches_pair(const StepPair *pair, Span span) {
    return overlap_ns(span, pair->slow->span) || overlap_ns(span, pair->usual->span);
}

static void tally_add(StepPair *pair, const char *text, Span span) {
    if (excess_of(pair, span)) {
        Name name = names_add(&pair->names, text);
        vec_lengthen(&pair->excess_ns, name + 1, 0);
        pair->excess_ns.items[name] += excess_of(pair, span);
    }
}

/* Names the largest excess, unless it explains less than a quarter. */
static void write_largest(const StepPair *pair, int64_t whole_ns, Text *text) {
    const char *best = NULL;
    int64_t best_ns = whole_ns / 4;
    vec_each (name, &pair->excess_ns) {
        const char *own = names_text(&pair->names, name);
        int64_t own_ns = pair->excess_ns.items[name];
        if (own_ns > best_ns || (own_ns == best_ns && best && strcmp(own, best) < 0)) {
            best = own;
            best_ns = own_ns;
        }
    }
    if (best) {
        text_printf(text, ", with %s more in %s", duration_text(best_ns).text, best);
    }
}

static bool is_in_rank(const StepPair *pair, const Task *task) {
    return pair->schedule->streams.items[task->stream].rank == pair->slow->rank &&
           task->start_ns != NO_TIME && task->end_ns != NO_TIME;
}

static void tally_tasks(StepPair *pair, bool collectives) {
    vec_each (id, &pair->schedule->tasks) {
        const Task *task = &pair->schedule->tasks.items[id];
        const Call *call = task_call(pair->program, task);
        if (is_in_rank(pair, task) && task_fills_step(task) &&
            (task->kind == TASK_COLLECTIVE) == collectives) {
            /* Each collective has a name of its own, so they go by operation. */
            Name operation = call_detail(pair->program, call)->operation;
            tally_add(pair,
                      operation ? program_text(pair->program, operation)
                                : call_task_name(pair->program, call),
                      (Span){task->start_ns, task->end_ns});
        }
    }
}

static void tally_call(void *context, const CallRow *row) {
    StepPair *pair = context;
    const Call *call = &pair->program->calls.items[row->call];
    int64_t start_ns = row->start_ns - call->before_ns;
    if (pair->schedule->threads.items[row->thread].rank != pair->slow->rank ||
        !touches_pair(pair, (Span){start_ns, max64(row->start_ns, row->end_ns)})) {
        return;
    }
    if (op_waits_for_device(call->op) && row->end_ns != NO_TIME) {
        int64_t delay_ns = call_detail(pair->program, call)->delay_ns;
        tally_add(pair, "slow returns from syncs", (Span){row->end_ns - delay_ns, row->end_ns});
    }
    Span work = {start_ns, start_ns + call_row_work_ns(pair->program, row)};
    /* Work before an await that has no scope runs beside the launches that it feeds. */
    if (excess_of(pair, work) && (call->scope || call->op != OP_AWAIT)) {
        Text cause = {0};
        text_add(&cause, "host time for ");
        call_write_cause(pair->program, call, &cause);
        tally_add(pair, call->op == OP_WORK && !call->scope ? "host work" : text_string(&cause),
                  work);
        text_free(&cause);
    }
}

/* The device is free while it copies, stalls or waits for the host. */
static void tally_free_time(StepPair *pair) {
    const Program *program = pair->program;
    vec_each (id, &pair->schedule->tasks) {
        const Task *task = &pair->schedule->tasks.items[id];
        if (is_in_rank(pair, task)) {
            int64_t delay_ns = call_detail(program, task_call(program, task))->delay_ns;
            tally_add(pair, "stalls", (Span){task->start_ns - delay_ns, task->start_ns});
        }
        if (is_in_rank(pair, task) && task->kind == TASK_COPY) {
            tally_add(pair, "copies", (Span){task->start_ns, task->end_ns});
        }
    }
    if (program_is_attributed(program)) {
        visit_all_calls(program, pair->schedule, tally_call, pair);
    }
}

void slow_step_write_cause(const Analysis *analysis, const Program *program,
                           const Schedule *schedule, Text *text) {
    const StepReport *report = &analysis->steps;
    StepPair pair = {program, schedule, &report->steps.items[report->slowest],
                     &report->steps.items[report->slowest_against]};
    int64_t computing_ns = pair.slow->computing_ns - pair.usual->computing_ns;
    int64_t exposed_ns = pair.slow->exposed_communication_ns - pair.usual->exposed_communication_ns;
    int64_t free_ns = pair.slow->free_ns - pair.usual->free_ns;
    int64_t most_ns = max64(max64(computing_ns, exposed_ns), free_ns);
    text_printf(text, "%s more %s", duration_text(most_ns).text,
                most_ns == free_ns      ? "free time"
                : most_ns == exposed_ns ? "exposed communication"
                                        : "computing");
    if (most_ns == free_ns) {
        tally_free_time(&pair);
    } else {
        tally_tasks(&pair, most_ns == exposed_ns);
    }
    write_largest(&pair, most_ns, text);
    names_free(&pair.names);
    vec_free(&pair.excess_ns);
}

#include "sim/edit/launch_time.h"

#include "sim/edit/submission_queue.h"
#include "sim/program/scopes.h"

typedef struct {
    uint32_t tasks, marked;
} OperatorTasks;

/* A scenario may use one scope in several ranks and steps, and each of those is a run of its own.
 */
static uint64_t operator_key(const Program *program, const FlowStep *step) {
    const Call *call = step_call(program, step);
    ScopeId owner = scope_operator(program, call->scope);
    return owner ? mix64(map_key(owner, call->step)) + thread_rank(program, step->thread) : 0;
}

/* Each marked call is made `times` times. Returns whether any operator has such a call. */
static bool scale_operators(Editor *editor, const bool *marked, uint32_t times) {
    const Program *program = editor->program;
    VEC(OperatorTasks) operators = {0};
    Map by_key = {0};
    vec_reserve(&operators, 1);
    vec_each (id, &editor->flow.steps) {
        const FlowStep *step = &editor->flow.steps.items[id];
        uint64_t key = operator_key(program, step);
        if (key && (step->role == ROLE_WORK || step_call(program, step)->op == OP_COPY)) {
            uint32_t found = map_intern(&by_key, key);
            if (found == operators.count) {
                vec_push(&operators, (OperatorTasks){0});
            }
            OperatorTasks *counts = &operators.items[found];
            counts->tasks++;
            counts->marked += marked[step->call];
        }
    }
    bool has_changed = false;
    vec_each (id, &editor->flow.steps) {
        const FlowStep *step = &editor->flow.steps.items[id];
        uint32_t index = map_get(&by_key, operator_key(program, step));
        if (index == NONE || !operators.items[index].marked) {
            continue;
        }
        OperatorTasks counts = operators.items[index];
        int64_t tasks = counts.tasks - counts.marked + (int64_t)counts.marked * times;
        Call *call = step_call(program, step);
        call->before_ns = scale64(call->before_ns, tasks, counts.tasks);
        if (call->op == OP_WORK && call->duration_ns != NO_TIME) {
            call->duration_ns = scale64(call->duration_ns, tasks, counts.tasks);
        }
        has_changed = true;
    }
    vec_free(&operators);
    map_free(&by_key);
    if (has_changed) {
        editor_assume(editor, "a framework operator's host time is shared evenly among its tasks, "
                              "and goes with them");
    }
    return has_changed;
}

static bool shorten_gaps(Editor *editor, const bool *gone) {
    bool *ends = find_ends_of_unrecorded_queues(editor->program, &editor->flow);
    int64_t *batches_ns = measure_queue_batches(editor->program, &editor->flow, ends);
    bool has_saved = false;
    vec_each (id, &editor->flow.steps) {
        const FlowStep *step = &editor->flow.steps.items[id];
        Call *call = step_call(editor->program, step);
        if (gone[step->call]) {
            bool is_dispatch = call->before_ns && call->before_ns <= LONGEST_DISPATCH_NS;
            call->before_ns = is_dispatch ? 0 : call->before_ns;
            call->host_ns = 0;
            has_saved |= is_dispatch;
        }
    }
    if (has_saved) {
        editor_assume(editor,
                      "the host's work before a launch, if it is at most %s, is for that task and "
                      "goes with it, as the capture has no framework operators to say so",
                      duration_text(LONGEST_DISPATCH_NS).text);
    }
    shorten_queue_feeders(editor, ends, batches_ns);
    free(ends);
    return has_saved;
}

bool release_launch_time(Editor *editor, const bool *gone) {
    return program_has_scopes(editor->program, SCOPE_OPERATOR)
               ? scale_operators(editor, gone, 0)
               : editor->program->input->is_profiled && shorten_gaps(editor, gone);
}

void shorten_queue_feeders(Editor *editor, const bool *ends, int64_t *batches_ns) {
    const Program *program = editor->program;
    int64_t *left_ns = measure_queue_batches(program, &editor->flow, ends);
    vec_each (id, &editor->flow.steps) {
        const FlowStep *step = &editor->flow.steps.items[id];
        Call *call = step_call(program, step);
        StepId end = call->op == OP_AWAIT ? step->source : NONE;
        if (end == NONE || left_ns[end] >= batches_ns[end] || !call->before_ns) {
            continue;
        }
        /* Work that outlasted the launches was not for them. */
        int64_t feeding_ns = min64(call->before_ns, batches_ns[end]);
        call->before_ns -= scale64(feeding_ns, batches_ns[end] - left_ns[end], batches_ns[end]);
        editor_assume(editor, "the framework's time is spread over the launches that it fed, as "
                              "the capture does not show its queue");
    }
    free(left_ns);
    free(batches_ns);
}

bool repeat_operator_time(Editor *editor, const bool *repeated, uint32_t times) {
    return program_has_scopes(editor->program, SCOPE_OPERATOR) &&
           scale_operators(editor, repeated, times);
}

static bool is_record_or_wait(const Call *call) {
    return call->op == OP_RECORD || call->op == OP_WAIT;
}

/* A queued call belongs to the operator that queued it, as does the signal that handed it over. */
void charge_feeders_for_events(const Rewrite *rewrite) {
    Program *program = rewrite->program;
    const FlowStep *steps = rewrite->flow->steps.items;
    int32_t *added = NEW_ARRAY(int32_t, program->calls.count + 1); /* by the anchor's CallId */
    Ids signals = {0}; /* by thread: the step that its latest await took */
    vec_lengthen(&signals, program->threads.count, 0xff);
    vec_each (i, &rewrite->insertions) {
        const Call *call = &program->calls.items[rewrite->insertions.items[i].call];
        added[rewrite->insertions.items[i].anchor] += is_record_or_wait(call) && call->host_ns;
    }
    for (StepId id = 0; program->input->infers_host_order && id < rewrite->flow->steps.count;
         id++) {
        const Call *call = step_call(program, &steps[id]);
        StepId *signal = &signals.items[steps[id].thread];
        *signal = call->op == OP_AWAIT && !(call->flags & CALL_ADDED) ? steps[id].source : *signal;
        int64_t events = added[steps[id].call] - (is_record_or_wait(call) && call->host_ns &&
                                                  rewrite_erases(rewrite, steps[id].call));
        ScopeId owner = events && *signal != NONE ? scope_operator(program, call->scope) : 0;
        Call *handing = owner ? step_call(program, &steps[*signal]) : NULL;
        if (handing && scope_operator(program, handing->scope) == owner) {
            int64_t figures[FIGURE_COUNT];
            program_rank_figures(program, thread_rank(program, steps[id].thread), figures);
            handing->before_ns = max64(0, handing->before_ns + events * figures[FIGURE_EVENT_CALL]);
        }
    }
    vec_free(&signals);
    free(added);
}

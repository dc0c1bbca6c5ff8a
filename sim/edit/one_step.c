#include "sim/edit/one_step.h"

#include "sim/dependencies/flow.h"
#include "sim/program/scopes.h"
#include "sim/program/unroll.h"

typedef struct {
    Program *program;
    uint32_t tag;
    Schedule whole;
    bool *kept; /* by CallId */
    int64_t origin_ns;
    int64_t first_work_ns; /* the start of the first kept task that is no wait */
} StepCutter;

static Call *call_at(const StepCutter *cutter, CallId id) {
    return &cutter->program->calls.items[id];
}

/* Calls that make or set things stay wherever they are, since the step may need those. */
static bool sets_up(const Call *call) {
    return op_purpose(call->op) == PURPOSE_MANAGE && !op_moves_bytes(call->op);
}

/* A wait goes with what it waits for, and a signal with the await that takes it. */
static void choose_calls(StepCutter *cutter, const Flow *flow) {
    vec_each (id, &flow->steps) {
        const FlowStep *step = &flow->steps.items[id];
        const Call *call = call_at(cutter, step->call);
        cutter->kept[step->call] = call->step == cutter->tag || sets_up(call);
    }
    vec_each (id, &flow->steps) {
        const FlowStep *step = &flow->steps.items[id];
        if (step->source == NONE) {
            continue;
        }
        CallId source = flow->steps.items[step->source].call;
        CallOp op = call_at(cutter, step->call)->op;
        cutter->kept[step->call] &= op == OP_JOIN || cutter->kept[source];
        cutter->kept[source] &= op != OP_AWAIT || cutter->kept[step->call];
    }
}

static int64_t find_origin_ns(StepCutter *cutter) {
    const Schedule *whole = &cutter->whole;
    int64_t host_ns = INT64_MAX;
    int64_t device_ns = INT64_MAX;
    cutter->first_work_ns = INT64_MAX;
    vec_each (id, &whole->calls) {
        const CallRow *row = &whole->calls.items[id];
        const Call *call = call_at(cutter, row->call);
        if (call->step == cutter->tag && cutter->kept[row->call] && call_shows_step(call)) {
            host_ns = min64(host_ns, row->start_ns - call->before_ns);
        }
    }
    int64_t *earlier_ns = NEW_ARRAY(int64_t, cutter->program->ranks.count);
    vec_each (id, &whole->tasks) {
        const Task *task = &whole->tasks.items[id];
        int64_t *end_ns = &earlier_ns[whole->streams.items[task->stream].rank];
        uint32_t tag = call_at(cutter, task->call)->step;
        *end_ns = tag && tag < cutter->tag ? max64(*end_ns, task->end_ns) : *end_ns;
    }
    vec_each (id, &whole->tasks) {
        const Task *task = &whole->tasks.items[id];
        if (cutter->kept[task->call] && task->start_ns != NO_TIME && task->kind != TASK_WAIT) {
            int64_t end_ns = earlier_ns[whole->streams.items[task->stream].rank];
            cutter->first_work_ns = min64(cutter->first_work_ns, task->start_ns);
            /* If it was queued by then, only its own delay is the step's time before its start. */
            int64_t due_ns = task->start_ns -
                             call_detail(cutter->program, call_at(cutter, task->call))->delay_ns;
            device_ns = min64(device_ns, task->submit_ns < end_ns ? due_ns : end_ns);
        }
    }
    free(earlier_ns);
    return host_ns == INT64_MAX ? 0 : max64(host_ns, device_ns == INT64_MAX ? 0 : device_ns);
}

/* Host time before the origin is dropped, and the time of dropped calls after it is kept as work.
 */
static void cut_host_time(StepCutter *cutter) {
    const Schedule *whole = &cutter->whole;
    int64_t *free_ns = NEW_ARRAY(int64_t, whole->threads.count);
    vec_each (id, &whole->calls) {
        const CallRow *row = &whole->calls.items[id];
        Call *call = call_at(cutter, row->call);
        if (!cutter->kept[row->call]) {
            continue;
        }
        int64_t start_ns = max64(row->start_ns - cutter->origin_ns, 0);
        int64_t end_ns = max64(row->end_ns - cutter->origin_ns, 0);
        bool is_own = call->step == cutter->tag;
        call->before_ns = is_own ? max64(start_ns - free_ns[row->thread], 0) : 0;
        if (!is_own || row->start_ns < cutter->origin_ns) {
            int64_t left_ns = is_own ? end_ns : 0;
            call->host_ns = left_ns ? min64(call->host_ns, left_ns) : 0;
            call->duration_ns = call->op == OP_WORK ? left_ns : call->duration_ns;
        }
        free_ns[row->thread] = is_own ? end_ns : free_ns[row->thread];
    }
    free(free_ns);
}

/* The task is one that followed a dropped task. `ready_ns` is when the rest would let it start. */
static void keep_start(StepCutter *cutter, const Task *task, int64_t ready_ns) {
    Program *program = cutter->program;
    Call *call = call_at(cutter, task->call);
    CallDetail detail = *call_detail(program, call);
    int64_t figures[FIGURE_COUNT];
    program_rank_figures(program, cutter->whole.streams.items[task->stream].rank, figures);
    int64_t submitted_ns =
        max64(task->submit_ns, cutter->origin_ns) + figures[FIGURE_LAUNCH_LATENCY];
    /* A wait that began in an earlier step must not open this one's time on the device. */
    int64_t start_ns = task->kind == TASK_WAIT && task->start_ns < cutter->origin_ns
                           ? min64(cutter->first_work_ns, task->end_ns)
                           : task->start_ns;
    int64_t delay_ns = max64(start_ns - max64(ready_ns, submitted_ns), 0);
    if (delay_ns > detail.delay_ns) {
        detail.delay_reason = names_add(&program->names, "waited for another step");
    }
    detail.delay_ns = delay_ns;
    call->detail = program_add_detail(program, detail);
}

/* A rank outside the capture is timed from the group's previous collective, or else from 0. */
static void keep_outside_rank(StepCutter *cutter, const Task *task, const Task *previous) {
    Call *call = call_at(cutter, task->call);
    CallDetail detail = *call_detail(cutter->program, call);
    if (detail.transfer_ns && !(previous && cutter->kept[previous->call])) {
        detail.outside_from_ns = max64(
            detail.outside_from_ns + (previous ? previous->end_ns : 0) - cutter->origin_ns, 0);
        call->detail = program_add_detail(cutter->program, detail);
    }
}

static void cut_device_time(StepCutter *cutter) {
    const Schedule *whole = &cutter->whole;
    int64_t *ready_ns = NEW_ARRAY(int64_t, whole->streams.count);
    bool *follows_kept = NEW_ARRAY(bool, whole->streams.count);
    Map last_collectives = {0};
    vec_each (id, &whole->tasks) {
        const Task *task = &whole->tasks.items[id];
        bool is_kept = cutter->kept[task->call] && task->start_ns != NO_TIME;
        if (is_kept && !follows_kept[task->stream]) {
            keep_start(cutter, task, ready_ns[task->stream]);
        }
        if (task->kind == TASK_COLLECTIVE) {
            uint64_t key = map_key(whole->streams.items[task->stream].rank,
                                   call_at(cutter, task->call)->object);
            uint32_t last = map_get(&last_collectives, key);
            keep_outside_rank(cutter, task, last == NONE ? NULL : &whole->tasks.items[last]);
            map_put(&last_collectives, key, id);
        }
        follows_kept[task->stream] = is_kept;
        ready_ns[task->stream] = is_kept ? task->end_ns : ready_ns[task->stream];
    }
    map_free(&last_collectives);
    free(follows_kept);
    free(ready_ns);
}

static void drop_other_calls(const StepCutter *cutter, Measurements *measurements) {
    Program *program = cutter->program;
    vec_each (t, &program->threads) {
        Ids *calls = &program->blocks.items[program->threads.items[t].body].calls;
        uint32_t kept = 0;
        vec_each (i, calls) {
            if (cutter->kept[calls->items[i]]) {
                calls->items[kept++] = calls->items[i];
            }
        }
        calls->count = kept;
    }
    vec_each (id, &measurements->recorded) {
        Span *span = &measurements->recorded.items[id];
        bool is_known = cutter->kept[id] && span->start_ns != NO_TIME && span->end_ns != NO_TIME;
        *span = is_known
                    ? (Span){span->start_ns - cutter->origin_ns, span->end_ns - cutter->origin_ns}
                    : (Span){NO_TIME, NO_TIME};
    }
}

bool program_keep_step(Program *program, Measurements *measurements, int64_t number, Error *error) {
    StepCutter cutter = {program, step_tag(number)};
    bool exists = false;
    vec_each (id, &program->calls) {
        exists |= program->calls.items[id].step == cutter.tag;
    }
    if (!exists) {
        (void)fail(error, "there is no step %u", (unsigned)number);
        help_with_steps(program, error);
        return false;
    }
    Flow flow = {0};
    bool ok = (!program_has_loops(program) || program_unroll(program, error)) &&
              flow_build_with_run(&flow, program, &cutter.whole, error) &&
              (!cutter.whole.deadlocked ||
               fail(error, "the whole program hangs, so no step can be cut out of it"));
    if (ok) {
        cutter.kept = NEW_ARRAY(bool, program->calls.count);
        choose_calls(&cutter, &flow);
        cutter.origin_ns = find_origin_ns(&cutter);
        cut_device_time(&cutter);
        cut_host_time(&cutter);
        drop_other_calls(&cutter, measurements);
        program_add_note(program, "This is step %u alone, from %s into the whole run.",
                         (unsigned)number, duration_text(cutter.origin_ns).text);
    }
    free(cutter.kept);
    schedule_free(&cutter.whole);
    flow_free(&flow);
    return ok;
}

/* A flag event, a notify or a capture's edge may be waited for before its record is submitted. On
 * a shared queue that wait would block its own record, so here it is held back, with all that
 * follows it on its stream, until the record is on its way. */
#include "sim/edit/rewrite.h"

typedef struct {
    const Program *program;
    const Flow *flow;
    bool *emitted; /* by step */
    Ids held;
    Map blocked; /* the stream_keys and events of the held steps */
    Ids line;    /* the thread's calls in their new order */
} Sorter;

static bool waits_on_device(const FlowStep *step) {
    return step_is_queued(step) && step->source != NONE;
}

/* The event that must not be recorded again before this call, as it binds waits when they are
 * made; else 0. */
static Ref ordered_event(const Sorter *sorter, const FlowStep *step) {
    const Program *program = sorter->program;
    Ref object = step_call(program, step)->object;
    bool binds_early = step->role == ROLE_RECORD || step->role == ROLE_WAIT;
    return binds_early && program->objects.items[object].variety != EVENT_INFERRED ? object : 0;
}

static void emit(Sorter *sorter, StepId id) {
    sorter->emitted[id] = true;
    vec_push(&sorter->line, sorter->flow->steps.items[id].call);
}

static bool awaits_held(const Sorter *sorter, const FlowStep *step) {
    return step->source != NONE && !step_capture(sorter->flow, step) &&
           sorter->flow->steps.items[step->source].thread == step->thread &&
           !sorter->emitted[step->source];
}

static bool emit_or_hold(Sorter *sorter, StepId id) {
    const FlowStep *step = &sorter->flow->steps.items[id];
    uint32_t stream = stream_key(step_call(sorter->program, step)->stream, step->context);
    Ref event = ordered_event(sorter, step);
    if (!awaits_held(sorter, step) && map_get(&sorter->blocked, stream) == NONE &&
        (step->role != ROLE_RECORD || !event || map_get(&sorter->blocked, event) == NONE)) {
        emit(sorter, id);
        return true;
    }
    vec_push(&sorter->held, id);
    map_put(&sorter->blocked, stream, true);
    if (event) {
        map_put(&sorter->blocked, event, true);
    }
    return false;
}

/* Emits the held steps that can go now, or with `all` every one. */
static void release(Sorter *sorter, bool all) {
    bool progress = true;
    while (progress && sorter->held.count) {
        Ids held = sorter->held;
        sorter->held = (Ids){0};
        map_free(&sorter->blocked);
        progress = false;
        vec_each (i, &held) {
            if (all) {
                emit(sorter, held.items[i]);
            } else {
                progress |= emit_or_hold(sorter, held.items[i]);
            }
        }
        vec_free(&held);
    }
}

static bool sort_thread(Sorter *sorter, const Ids *steps, Ids *calls) {
    bool changed = false;
    vec_each (i, steps) {
        StepId id = steps->items[i];
        const FlowStep *step = &sorter->flow->steps.items[id];
        const Call *call = step_call(sorter->program, step);
        if (!step_is_queued(step)) {
            bool needs_held =
                step->drains == DRAINS_CONTEXT || call->op == OP_DESTROY_EVENT ||
                (step->role == ROLE_SYNC && awaits_held(sorter, step)) ||
                (step->lane != NONE &&
                 map_get(&sorter->blocked, stream_key(call->stream, step->context)) != NONE);
            if (needs_held) {
                release(sorter, true);
            }
            emit(sorter, id);
        } else if (!emit_or_hold(sorter, id)) {
            changed = true;
        } else if (step->waiters) {
            release(sorter, false);
        }
    }
    release(sorter, true);
    vec_free(calls);
    *calls = sorter->line;
    sorter->line = (Ids){0};
    return changed;
}

/* Between two threads, the waiting one stands still until the other has submitted the record. */
static bool hand_over(Rewrite *rewrite) {
    const Program *program = rewrite->program;
    const Flow *flow = rewrite->flow;
    vec_each (id, &flow->steps) {
        const FlowStep *step = &flow->steps.items[id];
        if (!waits_on_device(step) || step_capture(flow, step)) {
            continue;
        }
        uint32_t rank = thread_rank(program, step->thread);
        uint32_t recorder = flow->steps.items[step->source].thread;
        if (recorder != step->thread && thread_rank(program, recorder) == rank) {
            rewrite_hand_over(rewrite, step->source, id);
        }
    }
    bool changed = rewrite->insertions.count > 0;
    rewrite_apply(rewrite);
    return changed;
}

static bool follow_again(const Program *program, Flow *flow, Error *error) {
    flow_free(flow);
    return flow_build(flow, program, error);
}

bool program_hand_over_records(Program *program, Flow *flow, Error *error) {
    return !hand_over(&(Rewrite){program, flow}) || follow_again(program, flow, error);
}

bool program_put_records_first(Program *program, Flow *flow, Error *error) {
    Sorter sorter = {program, flow, NEW_ARRAY(bool, flow->steps.count + 1)};
    bool changed = false;
    Ids *steps_of_thread = NEW_ARRAY(Ids, program->threads.count + 1);
    vec_each (id, &flow->steps) {
        vec_push(&steps_of_thread[flow->steps.items[id].thread], id);
    }
    vec_each (t, &program->threads) {
        changed |= sort_thread(&sorter, &steps_of_thread[t],
                               &program->blocks.items[program->threads.items[t].body].calls);
        vec_free(&steps_of_thread[t]);
    }
    free(steps_of_thread);
    free(sorter.emitted);
    vec_free(&sorter.held);
    map_free(&sorter.blocked);
    changed |= hand_over(&(Rewrite){program, flow});
    return !changed || follow_again(program, flow, error);
}

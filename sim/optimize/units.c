#include "sim/optimize/units.h"

typedef struct {
    Units *units;
    Map units_by_key, inputs_by_key;
    bool *is_step;    /* by CallId */
    bool *is_needed;  /* by Ref: an event or stream that something else than its steps refers to */
    bool *is_watched; /* by Ref: an event whose records matter even if no wait follows them */
} UnitFinder;

static InputStream *input_of(const Units *units, StepId id) {
    uint32_t input = units->input_of_step.items[id];
    return input == NONE ? NULL : &units->inputs.items[input];
}

static uint32_t find_unit(UnitFinder *finder, const FlowStep *step) {
    uint64_t key = map_key(step->thread, step->context);
    if (step->context != NONE && map_get(&finder->units_by_key, key) == NONE) {
        map_put(&finder->units_by_key, key, finder->units->units.count);
        vec_push(&finder->units->units, (Unit){step->thread, step->context});
    }
    return map_get(&finder->units_by_key, key);
}

static uint32_t find_input(UnitFinder *finder, const FlowStep *step, uint32_t unit) {
    Units *units = finder->units;
    if (step->lane == NONE) {
        return NONE;
    }
    const Lane *lane = &units->flow->lanes.items[step->lane];
    CallOp op = step_call(units->program, step)->op;
    uint32_t key = stream_key(lane->stream, lane->context);
    uint32_t index = map_intern(&finder->inputs_by_key, key);
    if (index == units->inputs.count) {
        vec_push(&units->inputs, (InputStream){lane->stream, lane->context, unit, lane->busy_ns});
    }
    InputStream *input = &units->inputs.items[index];
    input->created |= op == OP_CREATE_STREAM;
    input->queues |= step_is_queued(step) && !lane->capture;
    input->closed |= input->unit != unit || unit == NONE || lane->context != step->context ||
                     lane->fixed || lane->capture || finder->is_needed[lane->stream] ||
                     (step->role == ROLE_HOST && op != OP_CREATE_STREAM && op != OP_FAILURE_MODE);
    return index;
}

/* Notes what the calls inside callbacks name, and the events that are queried. */
static bool survey_calls(UnitFinder *finder) {
    const Program *program = finder->units->program;
    bool builds_graphs = false;
    vec_each (i, &finder->units->flow->steps) {
        finder->is_step[finder->units->flow->steps.items[i].call] = true;
    }
    vec_each (i, &program->calls) {
        const Call *call = &program->calls.items[i];
        if (!finder->is_step[i] && call->op != OP_REPEAT) {
            finder->is_needed[call->stream] |= call->stream || op_queues_task(call->op);
        }
        if (call->object && (!finder->is_step[i] || call->op == OP_QUERY_EVENT)) {
            finder->is_needed[call->object] = true;
        }
        builds_graphs |= call->op == OP_BIND_STREAM;
    }
    return builds_graphs;
}

static void survey_events(UnitFinder *finder) {
    const Units *units = finder->units;
    const Program *program = units->program;
    Ids users = {0};
    vec_lengthen(&users, program->objects.count, 0xff);
    vec_each (id, &units->flow->steps) {
        const Call *call = step_call(program, &units->flow->steps.items[id]);
        const CallDetail *detail = call_detail(program, call);
        uint32_t unit = units->unit_of_step.items[id];
        uint32_t *user = &users.items[call->object];
        uint32_t kind = call->op == OP_CREATE_EVENT ? detail->mode
                                                    : program->objects.items[call->object].variety;
        bool only_orders = call->op == OP_RECORD || call->op == OP_WAIT ||
                           call->op == OP_CREATE_EVENT || call->op == OP_DESTROY_EVENT;
        finder->is_watched[call->object] |= !only_orders || (call->flags & ~CALL_QUEUED) ||
                                            (kind != EVENT_PLAIN && kind != EVENT_EX) ||
                                            (*user != NONE && *user != unit) ||
                                            program->input->hides_events;
        finder->is_watched[detail->other] = true;
        *user = unit;
    }
    vec_free(&users);
}

static bool is_on_open_stream(const Units *units, StepId id) {
    return input_of(units, id) && !input_of(units, id)->closed;
}

static Treatment treatment_of(const UnitFinder *finder, StepId id) {
    const Units *units = finder->units;
    const FlowStep *step = &units->flow->steps.items[id];
    const Call *call = step_call(units->program, step);
    bool open = is_on_open_stream(units, id);
    if (step->role == ROLE_HOST || step->context == NONE || step_capture(units->flow, step) ||
        (input_of(units, id) && input_of(units, id)->context != step->context)) {
        return TREAT_AS_HOST;
    }
    if (step->role == ROLE_SYNC) {
        return TREAT_AS_SYNC;
    }
    if (open && step->role == ROLE_WORK && !step->drains &&
        !call_detail(units->program, call)->fault && !(call->flags & CALL_ENDLESS)) {
        return TREAT_AS_TASK;
    }
    bool is_idle_record = call->op == OP_RECORD && !finder->is_watched[call->object];
    if (open && (step->role == ROLE_RECORD || is_idle_record)) {
        return finder->is_needed[call->object] ? TREAT_AS_MARK : TREAT_AS_EVENT;
    }
    bool follows_own_record =
        step->role == ROLE_WAIT && step->source < id &&
        units->unit_of_step.items[step->source] == units->unit_of_step.items[id] &&
        units->treatments.items[step->source] != TREAT_AS_PINNED &&
        units->treatments.items[step->source] != TREAT_AS_HOST;
    return open && follows_own_record ? TREAT_AS_EVENT : TREAT_AS_PINNED;
}

/* A record stays if anything that stays follows it. */
static void choose_treatments(const UnitFinder *finder) {
    Units *units = finder->units;
    const Flow *flow = units->flow;
    vec_each (id, &flow->steps) {
        vec_push(&units->treatments, treatment_of(finder, id));
    }
    uint32_t *treatments = units->treatments.items;
    vec_each (id, &flow->steps) {
        StepId source = flow->steps.items[id].source;
        if (source != NONE && treatments[id] != TREAT_AS_EVENT &&
            treatments[source] == TREAT_AS_EVENT) {
            treatments[source] = TREAT_AS_MARK;
        }
    }
}

static void gather_inputs(Units *units) {
    Map seen = {0};
    vec_each (id, &units->flow->steps) {
        Treatment treatment = units->treatments.items[id];
        InputStream *input = input_of(units, id);
        if (!input || !input->queues || treatment == TREAT_AS_HOST) {
            continue;
        }
        Unit *unit = &units->units.items[units->unit_of_step.items[id]];
        uint64_t key = map_key(units->unit_of_step.items[id], units->input_of_step.items[id]);
        input->pinned |= treatment == TREAT_AS_MARK || treatment == TREAT_AS_PINNED;
        unit->task_count += treatment == TREAT_AS_TASK;
        if (map_get(&seen, key) == NONE) {
            map_put(&seen, key, true);
            vec_push(&unit->inputs, units->input_of_step.items[id]);
        }
    }
    map_free(&seen);
    Ids counts = {0};
    vec_lengthen(&counts, units->flow->contexts.count + 1, 0);
    vec_each (i, &units->inputs) {
        uint32_t *count = &counts.items[units->inputs.items[i].context];
        *count += units->inputs.items[i].queues;
        units->most_streams = (uint32_t)max64(units->most_streams, *count);
    }
    vec_free(&counts);
}

void units_find(Units *units, const Program *program, const Flow *flow) {
    *units = (Units){program, flow};
    UnitFinder finder = {units, .is_step = NEW_ARRAY(bool, program->calls.count + 1),
                         .is_needed = NEW_ARRAY(bool, program->objects.count),
                         .is_watched = NEW_ARRAY(bool, program->objects.count)};
    /* A stream that is bound to a graph stores its tasks, so no event may be added to it. */
    bool builds_graphs = survey_calls(&finder);
    vec_each (id, &flow->steps) {
        uint32_t unit = find_unit(&finder, &flow->steps.items[id]);
        uint32_t input = find_input(&finder, &flow->steps.items[id], unit);
        vec_push(&units->unit_of_step, unit);
        vec_push(&units->input_of_step, input);
    }
    survey_events(&finder);
    choose_treatments(&finder);
    for (StepId id = 0; builds_graphs && id < flow->steps.count; id++) {
        units->treatments.items[id] = TREAT_AS_HOST;
    }
    for (uint32_t i = 0; builds_graphs && i < units->inputs.count; i++) {
        units->inputs.items[i].closed = true;
    }
    gather_inputs(units);
    map_free(&finder.units_by_key);
    map_free(&finder.inputs_by_key);
    free(finder.is_step);
    free(finder.is_needed);
    free(finder.is_watched);
}

/* Adds the unit's busiest stream that is not in its pool yet, or else a new one. */
static bool widen_pool(Units *units, Unit *unit, bool may_be_new) {
    uint32_t best = NONE;
    vec_each (i, &unit->inputs) {
        const InputStream *input = &units->inputs.items[unit->inputs.items[i]];
        if (!input->kept && (best == NONE || input->busy_ns > units->inputs.items[best].busy_ns)) {
            best = unit->inputs.items[i];
        }
    }
    uint32_t closed = 0;
    vec_each (i, &unit->inputs) {
        closed += units->inputs.items[unit->inputs.items[i]].closed;
    }
    if (best == NONE && (!may_be_new || unit->pool.count >= unit->task_count)) {
        return false;
    }
    if (unit->pool.count + closed >= GRAPH_STREAM_LIMIT) {
        return false;
    }
    if (best != NONE) {
        units->inputs.items[best].kept = true;
    }
    vec_push(&unit->pool, best);
    return true;
}

static void add_to_pool(Units *units, Unit *unit, bool closed) {
    vec_each (i, &unit->inputs) {
        const InputStream *input = &units->inputs.items[unit->inputs.items[i]];
        if (closed ? input->closed : input->pinned && !input->closed) {
            vec_push(&unit->pool, unit->inputs.items[i]);
        }
    }
}

/* Units take turns: first for the streams that they have, then for new ones. */
static void share_spare_streams(Units *units, int64_t *spare) {
    for (int may_be_new = 0; may_be_new <= 1; may_be_new++) {
        for (bool widened = true; widened;) {
            widened = false;
            vec_each (u, &units->units) {
                Unit *unit = &units->units.items[u];
                if (spare[unit->context] > 0 && widen_pool(units, unit, may_be_new)) {
                    spare[unit->context]--;
                    widened = true;
                }
            }
        }
    }
}

bool units_share_streams(Units *units, uint32_t limit) {
    int64_t *spare = NEW_ARRAY(int64_t, units->flow->contexts.count + 1);
    bool fits = true;
    vec_each (c, &units->flow->contexts) {
        spare[c] = limit;
    }
    vec_each (i, &units->inputs) {
        InputStream *input = &units->inputs.items[i];
        input->kept = input->closed || input->pinned || !input->queues;
        spare[input->context] -= input->kept && input->queues;
    }
    vec_each (u, &units->units) {
        Unit *unit = &units->units.items[u];
        unit->pool.count = 0;
        add_to_pool(units, unit, false);
        if (unit->task_count && !unit->pool.count) {
            fits &= widen_pool(units, unit, false);
            spare[unit->context]--;
        }
    }
    vec_each (c, &units->flow->contexts) {
        fits &= spare[c] >= 0;
    }
    share_spare_streams(units, spare);
    vec_each (u, &units->units) {
        Unit *unit = &units->units.items[u];
        unit->open = unit->pool.count;
        add_to_pool(units, unit, true);
        fits &= unit->pool.count <= GRAPH_STREAM_LIMIT;
    }
    free(spare);
    return fits;
}

void units_free(Units *units) {
    vec_each (i, &units->units) {
        vec_free(&units->units.items[i].inputs);
        vec_free(&units->units.items[i].pool);
    }
    vec_free(&units->units);
    vec_free(&units->inputs);
    vec_free(&units->unit_of_step);
    vec_free(&units->input_of_step);
    vec_free(&units->treatments);
}

#include "sim/check/witness.h"

#include "sim/whatif/flow.h"

enum { STEP_NS = 1000 };

void witness_free(Witness *witness) {
    schedule_free(&witness->schedule);
    program_free(&witness->program);
}

/* Frees the witness unless it hangs. */
static bool confirm(Witness *witness) {
    Error error;
    if (simulate(&witness->program, (EngineOptions){0}, &witness->schedule, &error) &&
        witness->schedule.deadlocked && witness->schedule.findings.count) {
        return true;
    }
    witness_free(witness);
    return false;
}

static void add_task_delay(Program *program, CallId id, int64_t delay_ns) {
    CallDetail detail = *call_detail(program, &program->calls.items[id]);
    detail.delay_ns += delay_ns;
    detail.delay_reason = names_add(&program->names, "witness");
    program->calls.items[id].detail = program_add_detail(program, detail);
}

static bool try_delay(const Hang *hang, MarkId mark, int64_t delay_ns, Witness *witness) {
    const Trail *trail = &hang->timing->trail;
    *witness = (Witness){program_clone(hang->traits->program), .delayed = mark, delay_ns};
    CallId call = trail->marks.items[mark].call;
    if (mark_actor(trail, mark).is_thread) {
        witness->program.calls.items[call].before_ns += delay_ns;
    } else {
        add_task_delay(&witness->program, call, delay_ns);
    }
    if (!confirm(witness)) {
        return false;
    }
    const Finding *wanted = hang->schedule->findings.items, *got = witness->schedule.findings.items;
    if (wanted->kind == got->kind && wanted->place.line == got->place.line) {
        return true;
    }
    witness_free(witness);
    return false;
}

/* 1 us, 2 us, 5 us, 10 us, ... */
static int64_t round_delay_ns(int rung) {
    static const int64_t leading[] = {1, 2, 5};
    int64_t delay_ns = leading[rung % 3] * NS_PER_US;
    for (; rung >= 3; rung -= 3) {
        delay_ns *= 10;
    }
    return delay_ns;
}

/* Holds one call back for longer than the whole run, and if that hangs, for as little as will do.
 */
static bool try_one_delay(const Hang *hang, MarkId mark, Witness *witness) {
    enum { TOP_RUNG = 36 };
    int low = 0, high = 0;
    while (high < TOP_RUNG && round_delay_ns(high) <= hang->makespan_ns) {
        high++;
    }
    if (!try_delay(hang, mark, round_delay_ns(high), witness)) {
        return false;
    }
    while (low < high) {
        Witness shorter;
        int middle = (low + high) / 2;
        if (try_delay(hang, mark, round_delay_ns(middle), &shorter)) {
            witness_free(witness);
            *witness = shorter;
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return true;
}

/* The latest choices come first, as they are nearest to the hang. */
static bool try_delays(const Hang *hang, Witness *witness) {
    const Trail *trail = &hang->timing->trail;
    Ids tried = {0};
    bool found = false;
    for (uint32_t i = hang->choices->count; !found && tried.count < hang->tries && i-- > 0;) {
        MarkId late = hang->choices->items[i].second;
        uint32_t key = trail->marks.items[late].call * 2 + mark_actor(trail, late).is_thread;
        if (ids_find(&tried, key) == NONE) {
            vec_push(&tried, key);
            found = try_one_delay(hang, late, witness);
        }
    }
    vec_free(&tried);
    return found;
}

static void remove_costs(Program *program) {
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (FIGURE_INFO[figure].quantity != QUANTITY_DURATION || figure == FIGURE_OP_TIMEOUT) {
            continue;
        }
        program->device.figures[figure] = 0;
        vec_each (r, &program->ranks) {
            FigureSettings *own = &program->ranks.items[r].figures;
            vec_each (i, own) {
                own->items[i].value = own->items[i].figure == figure ? 0 : own->items[i].value;
            }
        }
    }
    vec_each (id, &program->calls) {
        Call *call = &program->calls.items[id];
        CallDetail detail = *call_detail(program, call);
        detail.delay_ns = detail.transfer_ns = detail.outside_from_ns = 0;
        detail.delay_reason = 0;
        call->detail = program_add_detail(program, detail);
        call->before_ns = 0;
        call->host_ns = NO_TIME;
        bool lasts = call->op == OP_LAUNCH || call->op == OP_COLLECTIVE || call->op == OP_EXECUTE ||
                     call->op == OP_EXECUTE_ASYNC ||
                     (call->op >= OP_COPY && call->op <= OP_MEMSET_ASYNC);
        call->duration_ns = lasts || call->duration_ns != NO_TIME ? 0 : NO_TIME;
    }
    program->recorded.count = 0;
}

/* Unrolling leaves the passes of a loop with one body for their callbacks. */
static void separate_callbacks(Program *program) {
    for (CallId id = 0, count = program->calls.count; id < count; id++) {
        Call call = program->calls.items[id];
        if (call.op != OP_HOST_FUNC && call.op != OP_CALLBACK) {
            continue;
        }
        CallDetail detail = *call_detail(program, &call);
        BlockId shared = detail.body;
        detail.body = program_add_block(program);
        vec_each (i, &program->blocks.items[shared].calls) {
            CallId inner = program->blocks.items[shared].calls.items[i];
            program_add_call(program, detail.body, program->calls.items[inner]);
        }
        program->calls.items[id].detail = program_add_detail(program, detail);
    }
}

typedef struct {
    int64_t now_ns;
    MarkId began; /* its current call or task */
    bool pinned;
} ActorTime;

static void pin(Program *program, const Trail *trail, MarkId id, int64_t late_ns) {
    CallId call = trail->marks.items[id].call;

    if (mark_actor(trail, id).is_thread) {
        program->calls.items[call].before_ns = late_ns;
    } else {
        /* A graph's task runs many times, and takes the delay of its last. */
        add_task_delay(program, call,
                       late_ns - call_detail(program, &program->calls.items[call])->delay_ns);
    }
}

/* With no costs, each thing happens as soon as what it follows has. Only the touches need to be in
 * order, so the n-th call or task that has one is put at n microseconds. */
static void pin_touches(Program *program, const Timing *timing) {
    const Trail *trail = &timing->trail;
    ActorTime *times = NEW_ARRAY(ActorTime, trail->actors.count);
    int64_t *mark_ns = NEW_ARRAY(int64_t, trail->marks.count);
    int64_t clock_ns = 0;
    vec_each (id, &trail->marks) {
        const Mark *mark = &trail->marks.items[id];
        ActorTime *time = &times[mark->actor];
        if (id >= timing->first_blocked && mark->kind != MARK_BLOCKED) {
            break;
        }
        if (mark->source != NONE) {
            time->now_ns = max64(time->now_ns, mark_ns[mark->source]);
        }
        if (mark->kind == MARK_CALL || mark->kind == MARK_START || mark->kind == MARK_BLOCKED) {
            *time = (ActorTime){time->now_ns, id, false};
            mark_ns[id] = time->now_ns;
        }
        if ((mark->kind == MARK_TOUCH || mark->kind == MARK_BLOCKED) && !time->pinned) {
            clock_ns += STEP_NS;
            pin(program, trail, id, clock_ns - mark_ns[time->began]);
            mark_ns[time->began] = time->now_ns = clock_ns;
            time->pinned = true;
        }
        mark_ns[id] = time->now_ns;
    }
    free(times);
    free(mark_ns);
}

/* Takes the same steps through a copy in which every call runs once, so each can have its time. */
static bool try_pinning(const Hang *hang, Witness *witness) {
    *witness = (Witness){program_clone(hang->traits->program), .delayed = NONE};
    Program *program = &witness->program;
    Error error;
    remove_costs(program);
    if (program_unroll(program, &error)) {
        separate_callbacks(program);
        Traits traits = traits_of(program);
        Script script = {0};
        Timing timing;
        Schedule schedule;
        timing_repeat(hang->timing, &script);
        if (timing_run(&traits, &script, &timing, &schedule, &error)) {
            pin_touches(program, &timing);
        }
        schedule_free(&schedule);
        timing_free(&timing);
        vec_free(&script.actors);
        traits_free(&traits);
    }
    return confirm(witness);
}

bool witness_find(const Hang *hang, Witness *witness) {
    return try_delays(hang, witness) || try_pinning(hang, witness);
}

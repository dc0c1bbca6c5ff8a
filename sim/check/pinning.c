#include "sim/check/pinning.h"

#include "model/base/sorting.h"
#include "sim/program/insertions.h"
#include "sim/program/unroll.h"

enum { STEP_NS = 1000 };

void program_delay_task(Program *program, CallId id, int64_t delay_ns) {
    CallDetail detail = *call_detail(program, &program->calls.items[id]);
    detail.delay_ns += delay_ns;
    detail.delay_reason = delay_ns ? names_add(&program->names, "witness") : detail.delay_reason;
    program->calls.items[id].detail = program_add_detail(program, detail);
}

static void remove_costs(Program *program) {
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (FIGURE_INFO[figure].quantity != QUANTITY_DURATION || figure == FIGURE_OP_TIMEOUT) {
            continue;
        }
        program->device.figures[figure] = 0;
        program_override_ranks(program, (FigureSetting){figure, 0});
    }
    vec_each (id, &program->calls) {
        Call *call = &program->calls.items[id];
        CallDetail detail = *call_detail(program, call);
        detail.delay_ns = detail.transfer_ns = detail.outside_from_ns = 0;
        detail.delay_reason = 0;
        call->detail = program_add_detail(program, detail);
        call->before_ns = 0;
        call->host_ns = NO_TIME;
        bool lasts = call->op == OP_LAUNCH || op_communicates(call->op) ||
                     op_runs_model(call->op) || op_moves_bytes(call->op);
        call->duration_ns = lasts || call->duration_ns != NO_TIME ? 0 : NO_TIME;
    }
}

/* After unrolling, the passes of a loop share one callback body. This gives each its own. */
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

/* With no costs, each thing happens as soon as what it follows has. Only the touches need to be in
 * order, so the n-th call or task that has one is put at n microseconds. This delays the calls, and
 * returns each task's delay at the mark of its submission. */
static int64_t *pin_touches(Program *program, const Timing *timing) {
    const Trail *trail = &timing->trail;
    ActorTime *times = NEW_ARRAY(ActorTime, trail->actors.count);
    int64_t *mark_ns = NEW_ARRAY(int64_t, trail->marks.count);
    int64_t *delays_ns = NEW_ARRAY(int64_t, trail->marks.count);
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
        mark_ns[id] = time->now_ns;
        if (mark->kind == MARK_CALL || mark->kind == MARK_START || mark->kind == MARK_BLOCKED) {
            *time = (ActorTime){time->now_ns, id, false};
        }
        if ((mark->kind == MARK_TOUCH || mark->kind == MARK_BLOCKED) && !time->pinned) {
            const Mark *began = &trail->marks.items[time->began];
            clock_ns += STEP_NS;
            *(began->source == NONE ? &program->calls.items[began->call].before_ns
                                    : &delays_ns[began->source]) = clock_ns - mark_ns[time->began];
            mark_ns[id] = mark_ns[time->began] = time->now_ns = clock_ns;
            time->pinned = true;
        }
    }
    free(times);
    free(mark_ns);
    return delays_ns;
}

/* A captured task runs at every execution with the one delay that its call has. So each execution
 * gets a graph of its own, captured straight after the original. */
typedef struct {
    Program *program;
    Ids latest_end; /* by Ref: the capture_end that made the graph */
    Ids begin_of;   /* by CallId: a capture_end's capture_begin */
    Insertions copies;
} Recapturer;

static CallId copy_call_after(Recapturer *recapturer, CallId end, CallId id) {
    Call call = recapturer->program->calls.items[id];
    call.before_ns = 0;
    CallId copy = program_add_call(recapturer->program, NONE, call);
    vec_push(&recapturer->copies, (Insertion){end, copy, true});
    return copy;
}

/* The marks from `first` on are those of a call that executes a graph. */
static void recapture(Recapturer *recapturer, const Trail *trail, MarkId first,
                      const int64_t *delays_ns, const MarkId *called_at) {
    Program *program = recapturer->program;
    const Mark *marks = trail->marks.items;
    Ref graph = program->calls.items[marks[first].call].object;
    CallId end = recapturer->latest_end.items[graph];
    Numbers stored = {0}; /* submissions, to be sorted by when their calls were captured */
    for (MarkId id = first + 1; id < trail->marks.count; id++) {
        if (marks[id].actor == marks[first].actor && marks[id].kind == MARK_RETURN) {
            break;
        }
        if (marks[id].actor == marks[first].actor && marks[id].kind == MARK_SUBMIT &&
            marks[id].call != marks[first].call) {
            vec_push(&stored, (int64_t)map_key(called_at[marks[id].call], id));
        }
    }
    numbers_sort(&stored);
    if (end != NONE && stored.count) {
        copy_call_after(recapturer, end, recapturer->begin_of.items[end]);
        vec_each (i, &stored) {
            MarkId submitted = (MarkId)stored.items[i];
            program_delay_task(program, copy_call_after(recapturer, end, marks[submitted].call),
                               delays_ns[submitted]);
        }
        CallId own_end = copy_call_after(recapturer, end, end);
        char *name = string_printf("%s-%u", object_name(program, graph), program->objects.count);
        Ref own =
            program_add_object(program, OBJECT_GRAPH, program->objects.items[graph].rank, name);
        program->calls.items[own_end].object = own;
        program->calls.items[marks[first].call].object = own;
        free(name);
    }
    vec_free(&stored);
}

static void delay_tasks(Program *program, const Trail *trail, const int64_t *delays_ns) {
    Recapturer recapturer = {program};
    MarkId *called_at = NEW_ARRAY(MarkId, program->calls.count);
    CallId *latest_begin = NEW_ARRAY(CallId, program->objects.count); /* by stream */
    vec_lengthen(&recapturer.latest_end, program->objects.count, 0xff);
    vec_lengthen(&recapturer.begin_of, program->calls.count, 0);
    vec_each (id, &trail->marks) {
        const Mark *mark = &trail->marks.items[id];
        Call call = mark->kind == MARK_CALL ? program->calls.items[mark->call] : call_make(OP_WORK);
        if (mark->kind == MARK_CALL) {
            called_at[mark->call] = id;
        }
        if (call.op == OP_CAPTURE_BEGIN) {
            latest_begin[call.stream] = mark->call;
        } else if (call.op == OP_CAPTURE_END) {
            recapturer.latest_end.items[call.object] = mark->call;
            recapturer.begin_of.items[mark->call] = latest_begin[call.stream];
        } else if ((call.op == OP_EXECUTE_GRAPH || call.op == OP_RUN_GRAPH) &&
                   call.object < recapturer.latest_end.count) {
            recapture(&recapturer, trail, id, delays_ns, called_at);
        }
    }
    /* After the copying, so that no copy inherits another execution's delay. */
    vec_each (id, &trail->marks) {
        CallId call = trail->marks.items[id].call;
        if (delays_ns[id] && !call_detail(program, &program->calls.items[call])->delay_ns) {
            program_delay_task(program, call, delays_ns[id]);
        }
    }
    program_insert_calls(program, &recapturer.copies);
    vec_free(&recapturer.begin_of);
    vec_free(&recapturer.latest_end);
    free(latest_begin);
    free(called_at);
}

/* Takes the same steps through a copy in which every call runs once, so each can have its time. */
Program program_pinned(const Program *program, const Timing *timing) {
    Program pinned = program_clone(program);
    Error error;
    remove_costs(&pinned);
    if (!program_unroll(&pinned, &error)) {
        return pinned;
    }
    separate_callbacks(&pinned);
    Traits traits = traits_of(&pinned);
    Script script = {0};
    Timing again;
    Schedule schedule;
    timing_repeat(timing, &script);
    if (timing_run(&traits, &script, &again, &schedule, &error)) {
        int64_t *delays_ns = pin_touches(&pinned, &again);
        delay_tasks(&pinned, &again.trail, delays_ns);
        free(delays_ns);
    }
    schedule_free(&schedule);
    timing_free(&again);
    vec_free(&script.actors);
    traits_free(&traits);
    return pinned;
}

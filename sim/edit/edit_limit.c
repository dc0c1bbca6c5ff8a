/* Limits the cores of some streams, by the call that a program would make for that. */
#include "model/base/suggest.h"
#include "sim/edit/editor.h"
#include "sim/program/unmodelled.h"

typedef struct {
    Editor *editor;
    const Edit *edit;
    Rewrite rewrite;
    Map limited; /* by stream_key: the streams that have their limit */
} Limiter;

static bool lane_is_chosen(const Limiter *limiter, uint32_t lane) {
    const char *pattern = limiter->edit->select.stream;
    const char *name =
        object_name(limiter->editor->program, limiter->editor->flow.lanes.items[lane].stream);
    return pattern_matches(pattern, name) || stream_is_called(name, pattern);
}

static bool check_counts(const Editor *editor, const Edit *edit, uint32_t rank) {
    int64_t figures[FIGURE_COUNT];
    program_rank_figures(editor->program, rank, figures);
    bool cube = edit->core_limit.cube > figures[FIGURE_CUBE_CORES];
    return (!cube && edit->core_limit.vector <= figures[FIGURE_VECTOR_CORES]) ||
           fail(editor->error, "the limit is %s %s cores, but the device has %s",
                count_text(cube ? edit->core_limit.cube : edit->core_limit.vector).text,
                cube ? "cube" : "vector",
                count_text(figures[cube ? FIGURE_CUBE_CORES : FIGURE_VECTOR_CORES]).text);
}

static void set_limit(const Limiter *limiter, Call *call) {
    Program *program = limiter->editor->program;
    CallDetail detail = *call_detail(program, call);
    Cores limit = core_limit_in_force(limiter->edit->core_limit,
                                      (Cores){detail.cube_limit, detail.vector_limit});
    detail.cube_limit = (uint32_t)limit.cube;
    detail.vector_limit = (uint32_t)limit.vector;
    call->detail = program_add_detail(program, detail);
}

/* A program sets its limits once, as it starts up, so the call is given no host time. */
static Call limiting_call(Limiter *limiter, const Lane *lane) {
    Call call = call_make(OP_SET_CORE_LIMIT);
    call.stream = lane->stream;
    call.host_ns = 0;
    set_limit(limiter, &call);
    map_put(&limiter->limited, stream_key(lane->stream, lane->context), true);
    return call;
}

/* The limit is set as soon as the stream exists, so that it also holds for tasks that a later edit
 * moves there. */
static void limit_lane(Limiter *limiter, StepId id) {
    const Flow *flow = &limiter->editor->flow;
    const FlowStep *step = &flow->steps.items[id];
    const Lane *lane = &flow->lanes.items[step->lane];
    Program *program = limiter->editor->program;
    Call *call = step_call(program, step);
    if (call->op == OP_SET_CORE_LIMIT && call_detail(program, call)->mode == LIMIT_OF_STREAM) {
        set_limit(limiter, call);
    }
    if (step_call(program, step)->op == OP_CREATE_STREAM) {
        rewrite_after(&limiter->rewrite, id, limiting_call(limiter, lane));
    } else if (map_get(&limiter->limited, stream_key(lane->stream, lane->context)) == NONE) {
        StepId first = 0;
        while (first < id && (!lane->stream || flow->steps.items[first].context != lane->context)) {
            first++;
        }
        rewrite_before(&limiter->rewrite, first, limiting_call(limiter, lane));
    }
}

static bool fail_no_stream(const Editor *editor, const Edit *edit) {
    Suggestion suggestion = {.typed = edit->select.stream};
    vec_each (i, &editor->flow.lanes) {
        suggestion_offer(&suggestion,
                         object_name(editor->program, editor->flow.lanes.items[i].stream));
    }
    (void)fail(editor->error, "no stream that the program uses is called '%.200s'",
               edit->select.stream);
    if (!suggestion_add_help(&suggestion, editor->error)) {
        error_add_help(editor->error, "aclsim run lists the streams; one that an edit makes can be "
                                      "limited only after that edit");
    }
    return false;
}

void editor_assume_limits_hold(Editor *editor) {
    editor_assume(editor, "every operator on a limited stream obeys the limit, and "
                          "collectives keep the cores that they have");
}

static void describe(const Limiter *limiter) {
    Cores limit = limiter->edit->core_limit;
    editor_say(limiter->editor, "limited %s to %s%s%s",
               counted(limiter->limited.count, "stream", "streams").text,
               limit.cube ? counted(limit.cube, "cube core", "cube cores").text : "",
               limit.cube && limit.vector ? " and " : "",
               limit.vector ? counted(limit.vector, "vector core", "vector cores").text : "");
    editor_assume_limits_hold(limiter->editor);
}

static void report_if_cores_are_guessed(Editor *editor, const Edit *edit, const Call *call) {
    const CallDetail *detail = call_detail(editor->program, call);
    const Operator *spec = &editor->program->operators.items[detail->operator_id];
    if (call->op == OP_LAUNCH && call->task_kind == TASK_KERNEL &&
        editor->program->input->is_measured && spec->core < CORE_AI_CPU && !spec->blocks &&
        !spec->input_shapes) {
        program_add_unmodelled(editor->program, edit->place,
                               "a kernel without shapes or a block count is taken to need all the "
                               "cores of its kind, so what a limit costs it is a guess");
    }
}

bool edit_limit_cores(Editor *editor, const Edit *edit) {
    if (!editor_follow(editor, NULL, AMONG_TASKS)) {
        return false;
    }
    Limiter limiter = {editor, edit, editor_rewrite(editor)};
    const Flow *flow = &editor->flow;
    bool *is_chosen = NEW_ARRAY(bool, flow->lanes.count + 1);
    bool ok = true;
    for (uint32_t lane = 0; ok && lane < flow->lanes.count; lane++) {
        is_chosen[lane] = lane_is_chosen(&limiter, lane);
        ok = !is_chosen[lane] || check_counts(editor, edit, lane_rank(flow, lane));
    }
    for (StepId id = 0; ok && id < flow->steps.count; id++) {
        const FlowStep *step = &flow->steps.items[id];
        if (step->lane != NONE && is_chosen[step->lane] && !step->failed) {
            report_if_cores_are_guessed(editor, edit, step_call(editor->program, step));
            limit_lane(&limiter, id);
        }
    }
    ok = ok && (limiter.limited.count || fail_no_stream(editor, edit));
    if (ok) {
        describe(&limiter);
    }
    rewrite_apply(&limiter.rewrite);
    map_free(&limiter.limited);
    free(is_chosen);
    return ok;
}

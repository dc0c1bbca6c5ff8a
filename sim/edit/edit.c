/* Runs a variant's edits in order, and holds what they share. */
#include "sim/check/check.h"
#include "sim/edit/doubtful_claims.h"
#include "sim/edit/editor.h"
#include "sim/program/scopes.h"

#include <stdio.h>
#include <string.h>

const char *const EDIT_WORDS[] = {
#define X(name, word, traits) #word,
    EDIT_KINDS(X)
#undef X
        NULL};

static const struct {
    bool (*apply)(Editor *editor, const Edit *edit);
    unsigned traits;
} EDITS[] = {
#define X(name, word, traits) {edit_##word, traits},
    EDIT_KINDS(X)
#undef X
};

Edit edit_make(EditKind kind) {
    return (Edit){.kind = kind, .select = SELECT_ALL, .factor = FACTOR_ONE, .duration_ns = NO_TIME};
}

bool edits_have_trait(const Edit *edits, uint32_t count, EditTrait trait) {
    bool has = false;
    for (uint32_t i = 0; i < count; i++) {
        has |= (EDITS[edits[i].kind].traits & trait) && !edits[i].off;
    }
    return has;
}

/* Whether the first edit follows the baseline's flow, or any selects by the baseline's times. */
static bool edits_need_run(const Edit *edits, uint32_t count) {
    bool needs = count && edits_have_trait(edits, 1, EDIT_FOLLOWS_FLOW);
    for (uint32_t i = 0; i < count; i++) {
        needs |= selector_uses_times(&edits[i].select) ||
                 (edits[i].others && selector_uses_times(edits[i].others));
    }
    return needs;
}

/* Prefixes the error with the edit's place and word. */
static bool blame(const Edit *edit, Error *error) {
    Error cause = *error;
    (void)fail_at(error, edit->place.file, edit->place.line, "%s: ", EDIT_WORDS[edit->kind]);
    size_t used = strlen(error->message);
    snprintf(error->message + used, sizeof error->message - used, "%s", cause.message);
    return false;
}

static void note_spans(Spans *spans, const Program *program, const Schedule *schedule) {
    vec_reserve(spans, program->calls.count);
    while (spans->count < program->calls.count) {
        vec_push(spans, (Span){NO_TIME, NO_TIME});
    }
    for (uint32_t i = schedule->calls.count; i-- > 0;) {
        const CallRow *row = &schedule->calls.items[i];
        /* A pageable copy starts once its stream has drained. */
        bool copies = op_moves_bytes(program->calls.items[row->call].op);
        spans->items[row->call] = (Span){copies ? row->released_ns : row->start_ns, row->end_ns};
    }
    for (uint32_t i = schedule->tasks.count; i-- > 0;) {
        const Task *task = &schedule->tasks.items[i];
        if (op_queues_task(task_call(program, task)->op)) {
            spans->items[task->call] = (Span){task->start_ns, task->end_ns};
        }
    }
}

bool baseline_prepare(Baseline *baseline, const Edit *edits, uint32_t count, Error *error) {
    if (baseline->has_run || !edits_need_run(edits, count)) {
        return true;
    }
    const Program *program = baseline->program;
    if (program_has_loops(program) && !baseline->unrolled) {
        baseline->unrolled = NEW(Program);
        *baseline->unrolled = program_clone(program);
        program = baseline->unrolled;
        if (!program_unroll(baseline->unrolled, error)) {
            return blame(edits, error);
        }
    }
    Schedule schedule = {0};
    baseline->has_run = flow_build_with_run(&baseline->flow, program, &schedule, error);
    note_spans(&baseline->spans, program, &schedule);
    schedule_free(&schedule);
    return baseline->has_run;
}

void baseline_free(Baseline *baseline) {
    if (baseline->unrolled) {
        program_free(baseline->unrolled);
        free(baseline->unrolled);
    }
    flow_free(&baseline->flow);
    vec_free(&baseline->spans);
}

void edit_log_forget_check(EditLog *log) {
    schedule_free(&log->checked);
    log->checked = (Schedule){0};
    log->is_checked = false;
}

void edit_log_free(EditLog *log) {
    edit_log_forget_check(log);
    text_free(&log->effects);
    text_free(&log->assumptions);
}

ShortText counted(int64_t count, const char *one, const char *many) {
    ShortText text;
    snprintf(text.text, sizeof text.text, "%s %s", count_text(count).text, count == 1 ? one : many);
    return text;
}

void editor_say(Editor *editor, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&editor->log->effects, format, arguments);
    va_end(arguments);
    text_add_char(&editor->log->effects, '\n');
}

void editor_assume(Editor *editor, const char *format, ...) {
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    text_add_char(&line, '\n');
    if (!strstr(text_string(&editor->log->assumptions), text_string(&line))) {
        text_add(&editor->log->assumptions, text_string(&line));
    }
    text_free(&line);
}

static const Spans *editor_spans(const Editor *editor) {
    return editor->renumbered_spans.count ? &editor->renumbered_spans : &editor->baseline->spans;
}

void editor_renumber_calls(Editor *editor, const Ids *origins) {
    const Spans *known = editor_spans(editor);
    Spans spans = {0};
    Independence claims = {0};
    vec_each (id, origins) {
        CallId origin = origins->items[id];
        if (known->count) {
            vec_push(&spans,
                     origin < known->count ? known->items[origin] : (Span){NO_TIME, NO_TIME});
        }
        if (editor->independence.count) {
            vec_push(&claims,
                     origin < editor->independence.count ? editor->independence.items[origin] : 0);
        }
    }
    vec_free(&editor->renumbered_spans);
    vec_free(&editor->independence);
    editor->renumbered_spans = spans;
    editor->independence = claims;
}

bool editor_select(Editor *editor, const Selector *selector, Among among) {
    if (!selector_match(selector, among, editor->program, editor_spans(editor), &editor->selection,
                        editor->error)) {
        return false;
    }
    free(editor->chosen);
    editor->chosen = NEW_ARRAY(bool, editor->program->calls.count);
    vec_each (i, &editor->selection) {
        editor->chosen[editor->selection.items[i].call] = true;
    }
    return true;
}

static bool unroll(Editor *editor) {
    return !program_has_loops(editor->program) || program_unroll(editor->program, editor->error);
}

bool editor_follow(Editor *editor, const Selector *selector, Among among) {
    flow_free(&editor->flow);
    if (!unroll(editor) || (selector && !editor_select(editor, selector, among))) {
        return false;
    }
    if (!editor->has_baseline_flow) {
        return flow_build(&editor->flow, editor->program, editor->error);
    }
    editor->flow = flow_clone(&editor->baseline->flow);
    editor->has_baseline_flow = false;
    return true;
}

void editor_move_step(Editor *editor, StepId id, Ref stream) {
    FlowStep *step = &editor->flow.steps.items[id];
    step->lane = flow_lane_for(&editor->flow, step, stream);
    step_call(editor->program, step)->stream = stream;
}

static bool shows_hang(const Schedule *checked) {
    return checked->deadlocked || findings_find(&checked->findings, FINDING_POSSIBLE_HANG);
}

bool editor_may_hang(Editor *editor) {
    EditLog *log = editor->log;
    bool keeps_calls = log->keeps_calls || program_needs_call_rows(editor->program);
    edit_log_forget_check(log);
    log->is_checked = check_quickly(editor->program, keeps_calls, &log->checked, &(Error){0});
    return log->is_checked && shows_hang(&log->checked);
}

bool editor_check_merge(Editor *editor) {
    Schedule unedited = {0};
    bool is_no_worse = !editor_may_hang(editor) ||
                       (check_quickly(editor->baseline->program, false, &unedited, &(Error){0}) &&
                        shows_hang(&unedited));
    schedule_free(&unedited);
    if (is_no_worse) {
        return true;
    }
    (void)fail(editor->error,
               "on one stream these tasks would wait for each other, and the run would hang");
    error_add_help(editor->error,
                   "collectives that the ranks submit in different orders need streams of their "
                   "own, and so do tasks that must run at the same time");
    return false;
}

/* Claims are read from the program as it first is, so `independent` may stand anywhere. */
bool edit_independent(Editor *editor, const Edit *edit) {
    (void)editor;
    (void)edit;
    return true;
}

bool edit_optimize(Editor *editor, const Edit *edit) {
    editor->log->optimization = edit;
    return true;
}

static bool add_claim(Editor *editor, const Edit *edit, uint32_t claim) {
    Independence *independence = &editor->independence;
    if (claim == INDEPENDENCE_LIMIT) {
        return fail(editor->error, "a variant may make at most %d claims of independence",
                    INDEPENDENCE_LIMIT);
    }
    if (!unroll(editor) || !editor_select(editor, &edit->select, AMONG_TASKS)) {
        return false;
    }
    uint32_t first_side = 1U << 2 * claim;
    uint32_t count = editor->selection.count;
    vec_lengthen(independence, editor->program->calls.count, 0);
    vec_each (i, &editor->selection) {
        independence->items[editor->selection.items[i].call] |= first_side;
    }
    if (!editor_select(editor, edit->others ? edit->others : &SELECT_ALL, AMONG_TASKS)) {
        return false;
    }
    vec_each (i, &editor->selection) {
        uint32_t *claims = &independence->items[editor->selection.items[i].call];
        *claims |= edit->others || !(*claims & first_side) ? first_side << 1 : 0;
    }
    editor_assume(editor, "%s (%s) and %s share no data, so only events and syncs order them",
                  counted(count, "task", "tasks").text, edit->text,
                  edit->others ? counted(editor->selection.count, "other", "others").text
                               : "all the rest");
    return true;
}

bool edits_apply(const Baseline *baseline, const Edit *edits, uint32_t count, Program *variant,
                 EditLog *log, Error *error) {
    bool uses_run = baseline->has_run && edits_need_run(edits, count);
    *variant =
        program_clone(uses_run && baseline->unrolled ? baseline->unrolled : baseline->program);
    Editor editor = {variant,        baseline,   .has_baseline_flow = uses_run,
                     .instances = 1, .log = log, .error = error};
    bool ok = true;
    for (uint32_t i = 0, claims = 0; ok && i < count; i++) {
        editor.scales_ranks |= !edits[i].off && edits[i].kind == EDIT_RANKS;
        if (!edits[i].off && (edits[i].kind == EDIT_INDEPENDENT || edits[i].independent)) {
            ok = add_claim(&editor, &edits[i], claims++) || blame(&edits[i], error);
        }
    }
    if (ok && editor.independence.count) {
        warn_of_doubtful_claims(variant, &editor.independence);
    }
    if (editor.independence.count && !edits_have_trait(edits, count, EDIT_USES_CLAIMS)) {
        editor_say(&editor, "`independent` changes nothing without move, overlap, microbatches, "
                            "sync_to_event or async_copies");
    }
    for (uint32_t i = 0; ok && i < count; i++) {
        edit_log_forget_check(log);
        ok = edits[i].off || EDITS[edits[i].kind].apply(&editor, &edits[i]) ||
             blame(&edits[i], error);
        editor.has_baseline_flow = false;
        costing_free(&editor.costing);
    }
    if (ok && log->reaches_every_rank) {
        edit_log_forget_check(log);
        ok = editor_carry_outside_ranks(&editor);
    }
    if (editor.instances > 1) {
        log->samples = max64(log->samples, 1) * editor.instances;
        log->baseline_samples = max64(log->baseline_samples, 1);
    }
    flow_free(&editor.flow);
    vec_free(&editor.renumbered_spans);
    vec_free(&editor.selection);
    vec_free(&editor.independence);
    free(editor.chosen);
    return ok;
}

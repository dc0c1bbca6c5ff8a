/* Edits that change how long things take and nothing else. Loops stay loops. */
#include "sim/costing/costing.h"
#include "sim/edit/anchor.h"
#include "sim/edit/editor.h"
#include "sim/engine/engine.h"
#include "sim/program/unmodelled.h"

static Call *selected_call(const Editor *editor, uint32_t index) {
    return &editor->program->calls.items[editor->selection.items[index].call];
}

bool editor_duration(Editor *editor, Selected selected, int64_t *duration_ns) {
    const Call *call = &editor->program->calls.items[selected.call];
    int64_t figures[FIGURE_COUNT];
    *duration_ns = call->duration_ns;
    if (*duration_ns != NO_TIME) {
        return true;
    }
    program_rank_figures(editor->program, thread_rank(editor->program, selected.thread), figures);
    if (op_purpose(call->op) == PURPOSE_MARKER) {
        *duration_ns = figures[FIGURE_MARKER_DURATION];
        return true;
    }
    return task_cost(&editor->costing, editor->program,
                     thread_rank(editor->program, selected.thread), figures, call, duration_ns,
                     editor->error);
}

static bool runs_untimed_model(const Call *call) {
    return op_runs_model(call->op) && call->duration_ns == NO_TIME;
}

/* A model's time depends on the gear that earlier calls chose, so only a run can tell it. `varies`
 * says that one call took different times in different passes, and then nothing is changed. */
static bool time_models(Editor *editor, bool *varies) {
    Program *program = editor->program;
    Schedule schedule = {0};
    Numbers durations = {0};
    vec_lengthen(&durations, program->calls.count, 0xff);
    /* A duration is the time alone. Beside other tasks, the sharing would be charged twice. */
    bool ok = simulate(program, (EngineOptions){.shares_nothing = true}, &schedule, editor->error);
    *varies = false;
    vec_each (i, &schedule.tasks) {
        const Task *task = &schedule.tasks.items[i];
        if (task->end_ns != NO_TIME && editor->chosen[task->call] &&
            runs_untimed_model(task_call(program, task))) {
            int64_t *duration_ns = &durations.items[task->call];
            *varies |= *duration_ns >= 0 && *duration_ns != task->end_ns - task->start_ns;
            *duration_ns = task->end_ns - task->start_ns;
        }
    }
    for (CallId id = 0; !*varies && id < durations.count; id++) {
        if (durations.items[id] >= 0) {
            program->calls.items[id].duration_ns = durations.items[id];
        }
    }
    vec_free(&durations);
    schedule_free(&schedule);
    return ok;
}

/* Selects tasks and gives each a duration of its own, but for a model that never runs and a
 * copy that the runtime skips. */
static bool select_timed(Editor *editor, const Selector *selector) {
    bool ok = editor_select(editor, selector, AMONG_TASKS);
    bool has_models = false;
    vec_each (i, &editor->selection) {
        has_models |= runs_untimed_model(selected_call(editor, i));
    }
    bool varies = false;
    ok = ok && (!has_models || time_models(editor, &varies));
    if (ok && varies) {
        ok = program_unroll(editor->program, editor->error) &&
             editor_select(editor, selector, AMONG_TASKS) && time_models(editor, &varies);
    }
    for (uint32_t i = 0; ok && i < editor->selection.count; i++) {
        Call *call = selected_call(editor, i);
        if (call->duration_ns == NO_TIME && !runs_untimed_model(call) &&
            !call_moves_nothing(editor->program, call)) {
            int64_t duration_ns = 0;
            ok = (call->flags & CALL_ENDLESS) ||
                 editor_duration(editor, editor->selection.items[i], &duration_ns);
            call->duration_ns = duration_ns;
        }
    }
    return ok;
}

/* A collective that waited for ranks outside the program marks its transfer; 0 would unmark it. */
static void set_transfer(Program *program, Call *call, int64_t transfer_ns) {
    CallDetail detail = *call_detail(program, call);
    if (detail.transfer_ns) {
        detail.transfer_ns = max64(transfer_ns, 1);
        call->detail = program_add_detail(program, detail);
    }
}

static void set_transit(Program *program, Call *call, int64_t transit_ns) {
    CallDetail detail = *call_detail(program, call);
    if (detail.transit_ns) {
        detail.transit_ns = max64(transit_ns, 1);
        call->detail = program_add_detail(program, detail);
    }
}

static void say_if_peers_change(Editor *editor, const Call *call) {
    if (call_detail(editor->program, call)->transfer_ns) {
        editor_assume(editor, "a collective's time changes as a whole, the part that it spent "
                              "waiting for ranks outside the capture included");
    }
}

bool edit_scale(Editor *editor, const Edit *edit) {
    if (!select_timed(editor, &edit->select)) {
        return false;
    }
    vec_each (i, &editor->selection) {
        Call *call = selected_call(editor, i);
        if (call->duration_ns != NO_TIME) {
            call->duration_ns = factor_apply(call->duration_ns, edit->factor);
        }
        say_if_peers_change(editor, call);
        set_transfer(editor->program, call,
                     factor_apply(call_detail(editor->program, call)->transfer_ns, edit->factor));
        set_transit(editor->program, call,
                    factor_apply(call_detail(editor->program, call)->transit_ns, edit->factor));
    }
    editor_say(editor, "scaled %s by %s",
               counted(selection_size(&editor->selection), "task", "tasks").text,
               factor_text(edit->factor).text);
    return true;
}

bool edit_set(Editor *editor, const Edit *edit) {
    bool replaces = edit->duration_ns != NO_TIME;
    if (replaces ? !editor_select(editor, &edit->select, AMONG_TASKS)
                 : !select_timed(editor, &edit->select)) {
        return false;
    }
    vec_each (i, &editor->selection) {
        Call *call = selected_call(editor, i);
        if (replaces) {
            call->duration_ns = edit->duration_ns;
            call->flags &= (uint16_t)~CALL_ENDLESS;
            say_if_peers_change(editor, call);
        }
        if (call->duration_ns != NO_TIME && edit->add_ns) {
            call->duration_ns = min64(call->duration_ns + edit->add_ns, TIME_LIMIT_NS);
            set_transfer(editor->program, call,
                         call_detail(editor->program, call)->transfer_ns + edit->add_ns);
        }
    }
    editor_say(editor, "%s %s %s %s", replaces ? "set" : "lengthened",
               counted(selection_size(&editor->selection), "task", "tasks").text,
               replaces ? "to" : "by",
               duration_text((replaces ? edit->duration_ns : 0) + edit->add_ns).text);
    return true;
}

static void set_rank_figure(Program *program, uint32_t rank, Figure figure, int64_t value) {
    FigureSettings *settings = &program->ranks.items[rank].figures;
    uint32_t index = 0;
    while (index < settings->count && settings->items[index].figure != figure) {
        index++;
    }
    vec_lengthen(settings, index + 1, 0);
    settings->items[index] = (FigureSetting){figure, value};
}

static void scale_call_time(Call *call, int64_t factor) {
    call->before_ns = factor_apply(call->before_ns, factor);
    if (call->host_ns != NO_TIME) {
        call->host_ns = factor_apply(call->host_ns, factor);
    }
    if (call->op == OP_WORK && call->duration_ns != NO_TIME) {
        call->duration_ns = factor_apply(call->duration_ns, factor);
    }
}

/* Without host calls, a capture has host time only where each thread starts. */
static bool lacks_host_time(const Program *program) {
    uint32_t timed = 0;
    for (CallId id = 0; id < program->calls.count && timed <= program->threads.count; id++) {
        const Call *call = &program->calls.items[id];
        timed += call->before_ns || call->host_ns > 0 || call->op == OP_WORK;
    }
    return program->input->is_profiled && timed <= program->threads.count &&
           program->calls.count > timed;
}

/* Where whole ranks change, their figures do, which also covers the calls that later edits add. */
bool edit_scale_host(Editor *editor, const Edit *edit) {
    static const Figure host_figures[] = {FIGURE_LAUNCH_CALL, FIGURE_EVENT_CALL, FIGURE_SYNC_CALL,
                                          FIGURE_OTHER_CALL, FIGURE_THREAD_WAKEUP};
    Program *program = editor->program;
    if (!editor_select(editor, &edit->select, AMONG_CALLS)) {
        return false;
    }
    if (lacks_host_time(editor->baseline->program)) {
        program_add_unmodelled(program, edit->place,
                               "the capture has no host calls, so the host's share of its idle "
                               "time is not known, and is not scaled");
    }
    bool whole_ranks = selector_picks_whole_ranks(&edit->select);
    int64_t figures[FIGURE_COUNT];
    vec_each (i, &editor->selection) {
        Call *call = selected_call(editor, i);
        if (!whole_ranks) {
            program_rank_figures(program, thread_rank(program, editor->selection.items[i].thread),
                                 figures);
            call->host_ns = call_host_ns(figures, call);
        }
        scale_call_time(call, edit->factor);
    }
    for (uint32_t rank = 0; whole_ranks && rank < program->ranks.count; rank++) {
        if (edit->select.rank == ANY || edit->select.rank == program->ranks.items[rank].number) {
            program_rank_figures(program, rank, figures);
            for (size_t i = 0; i < COUNT_OF(host_figures); i++) {
                set_rank_figure(program, rank, host_figures[i],
                                factor_apply(figures[host_figures[i]], edit->factor));
            }
        }
    }
    editor_say(editor, "scaled the host time of %s by %s",
               counted(selection_size(&editor->selection), "call", "calls").text,
               factor_text(edit->factor).text);
    return true;
}

bool edit_scale_link(Editor *editor, const Edit *edit) {
    Program *program = editor->program;
    Selector collectives = edit->select;
    collectives.kind = TASK_COLLECTIVE;
    if (!select_timed(editor, &collectives)) {
        return false;
    }
    bool has_transit = false;
    bool lacks_transit = false;
    vec_each (i, &editor->selection) {
        Call *call = selected_call(editor, i);
        int64_t figures[FIGURE_COUNT];
        program_rank_figures(program, thread_rank(program, editor->selection.items[i].thread),
                             figures);
        int64_t transfer_ns = call_transfer_ns(program, call);
        int64_t fixed_ns =
            communication_cost(&editor->costing.topologies, program, figures,
                               thread_rank(program, editor->selection.items[i].thread), call)
                .fixed_ns;
        int64_t transit_ns = call_detail(program, call)->transit_ns;
        int64_t moving_ns =
            transit_ns ? min64(transit_ns, transfer_ns) : max64(transfer_ns - fixed_ns, 0);
        lacks_transit = lacks_transit || !transit_ns;
        has_transit = has_transit || transit_ns;
        int64_t change_ns = scale64(moving_ns, FACTOR_ONE, edit->factor) - moving_ns;
        call->duration_ns = min64(call->duration_ns + change_ns, TIME_LIMIT_NS);
        set_transfer(program, call, transfer_ns + change_ns);
        set_transit(program, call, moving_ns + change_ns);
    }
    editor_say(editor, "scaled the bandwidth of %s by %s",
               counted(selection_size(&editor->selection), "collective", "collectives").text,
               factor_text(edit->factor).text);
    if (has_transit) {
        editor_assume(editor, "bandwidth sets the time in which the capture shows bytes in "
                              "transit, and no other part of a collective");
    }
    if (lacks_transit && program->input->is_profiled) {
        editor_assume(editor,
                      "bandwidth sets all of a collective's transfer time beyond the link's "
                      "latency, and ranks outside the capture are as late as they were");
    }
    return true;
}

bool edit_remove_stalls(Editor *editor, const Edit *edit) {
    (void)edit;
    Program *program = editor->program;
    int64_t count = 0;
    int64_t total_ns = 0;
    if (!editor_select(editor, &SELECT_ALL, AMONG_CALLS)) {
        return false;
    }
    vec_each (i, &editor->selection) {
        Call *call = selected_call(editor, i);
        CallDetail detail = *call_detail(program, call);
        if (detail.delay_ns) {
            int64_t passes = editor->selection.items[i].passes;
            count = min64(count + passes, TIME_LIMIT_NS);
            total_ns = min64(total_ns + scale64(detail.delay_ns, passes, 1), TIME_LIMIT_NS);
            detail.delay_ns = 0;
            detail.delay_reason = 0;
            call->detail = program_add_detail(program, detail);
        }
    }
    editor_say(editor, "removed %s, %s in all", counted(count, "stall", "stalls").text,
               duration_text(total_ns).text);
    if (count) {
        editor_assume(editor, "the delays for which the input shows no cause can be avoided");
    }
    return true;
}

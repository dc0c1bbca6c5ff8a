/* Moves tasks to another stream, with the records and waits that are most likely theirs. */
#include "sim/dependencies/dataflow.h"
#include "sim/edit/editor.h"
#include "sim/edit/launch_time.h"

typedef struct {
    uint32_t work, moving; /* how many tasks it has, and how many of them move */
    Ref target;
    bool next_work_moves, last_work_moved;
    bool is_held; /* its tasks cannot leave */
} Split;

typedef struct {
    Editor *editor;
    Rewrite rewrite;
    Split *splits; /* by lane */
    bool *moves;   /* by step */
    uint32_t moved, held, contended;
    bool made_stream;
    Ref target; /* the last one used, to name it by */
} Mover;

static bool step_moves(const Editor *editor, const FlowStep *step) {
    return step->role == ROLE_WORK && editor->chosen[step->call];
}

static bool is_new(const char *target) { return !target || string_equal(target, "new"); }

/* The rank's stream of that name, or NONE. */
static Ref find_stream(const Program *program, uint32_t rank, const char *name) {
    for (Ref ref = 0; !is_new(name) && ref < program->objects.count; ref++) {
        const Object *object = &program->objects.items[ref];
        if (object->kind == OBJECT_STREAM && (!ref || object->rank == rank) &&
            stream_is_called(object_name(program, ref), name)) {
            return ref;
        }
    }
    return NONE;
}

static bool check_target(const Editor *editor, Ref target, uint32_t context) {
    vec_each (i, &editor->flow.lanes) {
        const Lane *lane = &editor->flow.lanes.items[i];
        if (target && lane->stream == target && lane->context != context) {
            return fail(editor->error, "stream '%s' belongs to another context than the tasks",
                        object_name(editor->program, target));
        }
    }
    return true;
}

static Split *split_of(const Mover *mover, const FlowStep *step) {
    return step->lane != NONE && mover->splits[step->lane].moving ? &mover->splits[step->lane]
                                                                  : NULL;
}

/* `targets` is by context. */
static void count_moves(Mover *mover, const Ids *targets) {
    const Flow *flow = &mover->editor->flow;
    vec_each (id, &flow->steps) {
        const FlowStep *step = &flow->steps.items[id];
        if (step->role != ROLE_WORK) {
            continue;
        }
        const Lane *lane = &flow->lanes.items[step->lane];
        bool wanted =
            step_moves(mover->editor, step) && targets->items[step->context] != lane->stream;
        Split *split = &mover->splits[step->lane];
        split->work++;
        split->moving += wanted && !split->is_held;
        mover->moved += wanted && !split->is_held;
        mover->held += wanted && lane->fixed;
        mover->contended += wanted && split->is_held && !lane->fixed;
    }
}

/* Gives every lane that loses tasks its target: one stream per context, made in time for the first
 * step that could go to it. */
static bool choose_targets(Mover *mover, const Edit *edit) {
    Editor *editor = mover->editor;
    const Flow *flow = &editor->flow;
    Ids targets = {0};
    vec_reserve(&targets, flow->contexts.count);
    vec_each (c, &flow->contexts) {
        vec_push(&targets,
                 find_stream(editor->program, flow->contexts.items[c].rank, edit->target));
    }
    count_moves(mover, &targets);
    bool ok = true;
    for (StepId id = 0; ok && id < flow->steps.count; id++) {
        const FlowStep *step = &flow->steps.items[id];
        Split *split = split_of(mover, step);
        if (!split || !step_is_queued(step) || split->target != NONE) {
            continue;
        }
        Ref *target = &targets.items[step->context];
        if (*target == NONE) {
            *target = rewrite_new_stream(&mover->rewrite, id,
                                         is_new(edit->target) ? "new" : edit->target);
            mover->made_stream = true;
        }
        ok = check_target(editor, *target, step->context);
        mover->target = split->target = *target;
    }
    vec_free(&targets);
    return ok;
}

/* A wait goes with the task after it and a record with the task before it, which they are most
 * likely for. When all of a stream's tasks go, the rest goes too. */
static void move_steps(Mover *mover) {
    Editor *editor = mover->editor;
    const Flow *flow = &editor->flow;
    for (StepId id = flow->steps.count; id-- > 0;) {
        const FlowStep *step = &flow->steps.items[id];
        Split *split = split_of(mover, step);
        if (split && step->role == ROLE_WORK) {
            split->next_work_moves = step_moves(editor, step);
        }
        if (split && (step->role == ROLE_WORK || step->role == ROLE_WAIT)) {
            mover->moves[id] = split->next_work_moves;
        }
    }
    vec_each (id, &flow->steps) {
        const FlowStep *step = &flow->steps.items[id];
        Split *split = split_of(mover, step);
        if (!split || !step_is_queued(step)) {
            continue;
        }
        if (step->role == ROLE_WORK) {
            split->last_work_moved = mover->moves[id];
        } else if (split->moving == split->work && !step_capture(flow, step)) {
            mover->moves[id] = true;
        } else if (step->role == ROLE_RECORD) {
            mover->moves[id] = split->last_work_moved;
        }
        if (mover->moves[id]) {
            editor_move_step(editor, id, split->target);
        }
    }
}

/* Whether tasks of different streams end up on one. */
static bool streams_merge(const Editor *editor, const Edit *edit) {
    const Flow *flow = &editor->flow;
    Ids lanes = {0};
    vec_lengthen(&lanes, flow->contexts.count, 0xff);
    bool merge = false;
    for (StepId id = 0; !merge && id < flow->steps.count; id++) {
        const FlowStep *step = &flow->steps.items[id];
        if (step_moves(editor, step)) {
            uint32_t *lane = &lanes.items[step->context];
            merge = *lane == NONE
                        ? find_stream(editor->program, thread_rank(editor->program, step->thread),
                                      edit->target) != NONE
                        : *lane != step->lane;
            *lane = step->lane;
        }
    }
    vec_free(&lanes);
    return merge;
}

static bool has_task_period(const Program *program) {
    vec_each (rank, &program->ranks) {
        int64_t figures[FIGURE_COUNT];
        program_rank_figures(program, rank, figures);
        if (figures[FIGURE_TASK_PERIOD]) {
            return true;
        }
    }
    return false;
}

void editor_assume_own_task_periods(Editor *editor) {
    if (has_task_period(editor->program)) {
        editor_assume(editor, "each stream has a task_period of its own; if they share one, "
                              "spreading short tasks over streams gains less, or nothing");
    }
}

static void describe(const Mover *mover) {
    Editor *editor = mover->editor;
    if (mover->held) {
        editor_say(editor,
                   "left %s on streams that are bound to a graph or a callback thread, or that "
                   "stop on a failure",
                   counted(mover->held, "task", "tasks").text);
    }
    if (mover->contended) {
        editor_say(
            editor,
            "left %s on streams that two threads use in no fixed order, which no events could keep",
            counted(mover->contended, "task", "tasks").text);
    }
    if (!mover->moved) {
        editor_say(editor, "moved nothing: no such task is free to leave another stream");
        return;
    }
    editor_say(editor, "moved %s to %sstream '%s', adding %s and %s",
               counted(mover->moved, "task", "tasks").text, mover->made_stream ? "the new " : "",
               object_name(editor->program, mover->target),
               counted(mover->rewrite.records_added, "record", "records").text,
               counted(mover->rewrite.waits_added, "wait", "waits").text);
    editor_assume_own_task_periods(editor);
    if (editor->program->input->hides_buffers && !program_has_dataflow(editor->program) &&
        !editor->independence.count && mover->rewrite.waits_added) {
        editor_say(editor, "a profile names no buffers, so the tasks kept their recorded order; "
                           "--dataflow or `independent` lets them overlap");
    }
}

static bool move_chosen(Editor *editor, const Edit *edit) {
    const Flow *flow = &editor->flow;
    OrderToKeep order = editor_order(editor, NULL);
    Mover mover = {editor, editor_rewrite(editor), NEW_ARRAY(Split, flow->lanes.count + 1),
                   NEW_ARRAY(bool, flow->steps.count + 1)};
    vec_each (i, &flow->lanes) {
        mover.splits[i] =
            (Split){.target = NONE, .is_held = !order_lets_tasks_leave(&order, flow, i)};
    }
    bool ok = choose_targets(&mover, edit);
    if (ok && mover.moved) {
        move_steps(&mover);
        rewrite_keep_order(&mover.rewrite, &order);
        charge_feeders_for_events(&mover.rewrite);
    }
    if (ok) {
        describe(&mover);
    }
    rewrite_apply(&mover.rewrite);
    order_to_keep_free(&order);
    free(mover.splits);
    free(mover.moves);
    return ok;
}

/* On a shared stream, a wait that is submitted before its record can block that record. A thread's
 * calls are put in another order only if that happens, so that moving tasks back restores it. */
static bool move_and_merge(Editor *editor, const Edit *edit) {
    Program *program = editor->program;
    Program unmoved = program_clone(program);
    size_t said = editor->log->effects.length;
    bool ok = program_hand_over_records(program, &editor->flow, editor->error) &&
              move_chosen(editor, edit);
    if (!ok || !editor_may_hang(editor)) {
        program_free(&unmoved);
        return ok;
    }
    program_free(program);
    *program = unmoved;
    text_truncate(&editor->log->effects, said);
    return editor_follow(editor, &edit->select, AMONG_TASKS) &&
           program_put_records_first(program, &editor->flow, editor->error) &&
           move_chosen(editor, edit) && editor_check_merge(editor);
}

bool edit_move(Editor *editor, const Edit *edit) {
    return editor_follow(editor, &edit->select, AMONG_TASKS) &&
           (streams_merge(editor, edit) ? move_and_merge : move_chosen)(editor, edit);
}

#include "sim/edit/batch_parts.h"

#include "sim/edit/anchor.h"
#include "sim/edit/kernel_estimates.h"
#include "sim/edit/weight_work.h"
#include "sim/program/unmodelled.h"

typedef struct {
    Editor *editor;
    const Edit *edit;
    const OrderToKeep *order;
    BatchParts *parts;
    VEC(Call) whole;  /* the program's calls as they were */
    Numbers whole_ns; /* by step: how long the candidate took */
    Ids stretches;    /* by step */
    uint32_t shapeless;
} BatchSplitter;

static const FlowStep *step_at(const BatchSplitter *splitter, StepId id) {
    return &splitter->editor->flow.steps.items[id];
}

static Selected selected_at(const BatchSplitter *splitter, StepId id) {
    return (Selected){step_at(splitter, id)->call, step_at(splitter, id)->thread, 1};
}

/* A copy between named buffers runs once, as nothing says which of its bytes a part has. */
static bool is_candidate(const BatchSplitter *splitter, StepId id) {
    const Editor *editor = splitter->editor;
    const FlowStep *step = step_at(splitter, id);
    const Call *call = step_call(editor->program, step);
    bool has_buffers = call->object || call_detail(editor->program, call)->other;
    return step->role == ROLE_WORK && editor->chosen[step->call] && !step->drains &&
           !call_is_in_optimiser(editor->program, call) &&
           order_lets_tasks_leave(splitter->order, &editor->flow, step->lane) &&
           (call->op == OP_LAUNCH || call->op == OP_COLLECTIVE ||
            (op_moves_bytes(call->op) && !has_buffers));
}

static bool is_kernel(const BatchSplitter *splitter, StepId id) {
    return is_candidate(splitter, id) &&
           call_task_kind(step_call(splitter->editor->program, step_at(splitter, id))) ==
               TASK_KERNEL;
}

static uint32_t operator_at(const BatchSplitter *splitter, StepId id) {
    const Program *program = splitter->editor->program;
    return call_detail(program, step_call(program, step_at(splitter, id)))->operator_id;
}

static bool has_shapes(const BatchSplitter *splitter, StepId id) {
    Editor *editor = splitter->editor;
    return operator_sizes(&editor->costing, editor->program, operator_at(splitter, id))->has_shapes;
}

/* The first dimension above 1 of a kernel's first input, or 0. */
static int64_t leading_dimension(const Program *program, uint32_t id) {
    OpShape shape;
    if (!operator_shape(program, id, &shape) || !shape.inputs.kept_count) {
        return 0;
    }
    const Tensor *input = &shape.inputs.kept[0];
    for (int axis = 0; axis < input->rank; axis++) {
        if (input->dims[axis] > 1) {
            return (int64_t)input->dims[axis];
        }
    }
    return 0;
}

/* The batch is taken to be the leading dimension that the most kernels have. */
static int64_t guess_batch(const BatchSplitter *splitter) {
    const Program *program = splitter->editor->program;
    uint32_t *uses = NEW_ARRAY(uint32_t, program->operators.count + 1);
    vec_each (id, &splitter->editor->flow.steps) {
        uses[operator_at(splitter, id)] += is_kernel(splitter, id);
    }
    Map counts = {0};
    int64_t batch = 0;
    uint32_t most = 0;
    vec_each (id, &program->operators) {
        int64_t dimension = uses[id] ? leading_dimension(program, id) : 0;
        uint32_t known = map_get(&counts, (uint64_t)dimension);
        uint32_t count = uses[id] + (known == NONE ? 0 : known);
        map_put(&counts, (uint64_t)dimension, count);
        if (dimension && count > most) {
            batch = dimension;
            most = count;
        }
    }
    map_free(&counts);
    free(uses);
    return batch;
}

static bool resize_kernels(BatchSplitter *splitter) {
    Editor *editor = splitter->editor;
    int64_t count = splitter->edit->count;
    editor->selection.count = 0;
    vec_each (id, &editor->flow.steps) {
        if (is_kernel(splitter, id) && has_shapes(splitter, id)) {
            vec_push(&editor->selection, selected_at(splitter, id));
        }
    }
    if (!editor->selection.count) {
        return true;
    }
    int64_t batch = splitter->edit->batch ? splitter->edit->batch : guess_batch(splitter);
    splitter->parts->batch = batch;
    if (batch < count) {
        (void)fail(editor->error, "a batch of %s has no %s parts", count_text(max64(batch, 1)).text,
                   count_text(count).text);
        error_add_help(editor->error, "name the dimension to split: {count: N, batch: SIZE}");
        return false;
    }
    Edit resize = *splitter->edit;
    resize.from_size = batch;
    resize.count = (batch + count - 1) / count;
    return editor_resize_selection(editor, &resize);
}

static void number_stretches(BatchSplitter *splitter) {
    const Program *program = splitter->editor->program;
    uint32_t *numbers = NEW_ARRAY(uint32_t, program->ranks.count); /* these two are by rank */
    uint32_t *tags = NEW_ARRAY(uint32_t, program->ranks.count);
    uint32_t count = 0;
    vec_each (id, &splitter->editor->flow.steps) {
        const FlowStep *step = step_at(splitter, id);
        uint32_t rank = thread_rank(program, step->thread);
        uint32_t tag = step->role == ROLE_WORK ? step_call(program, step)->step : tags[rank];
        if (!numbers[rank] || step->role == ROLE_SYNC || tag != tags[rank]) {
            numbers[rank] = ++count;
            tags[rank] = tag;
        }
        vec_push(&splitter->stretches, numbers[rank]);
    }
    free(numbers);
    free(tags);
}

/* A kernel without shapes is taken to, unless it is one of the few in a capture that has shapes. */
static bool works_on_batch(const BatchSplitter *splitter, StepId id) {
    const Program *program = splitter->editor->program;
    const Call *whole = &splitter->whole.items[step_at(splitter, id)->call];
    if (!is_kernel(splitter, id)) {
        return false;
    }
    return has_shapes(splitter, id)
               ? call_detail(program, whole)->operator_id != operator_at(splitter, id)
               : !splitter->parts->batch || !program->input->is_profiled;
}

static void mark_tasks(BatchSplitter *splitter) {
    const Editor *editor = splitter->editor;
    bool *is_split = splitter->parts->is_split;
    Map lasts = {0};     /* by stretch: its last kernel that works on the batch */
    Map under_way = {0}; /* the stretches that have had their first, and their lanes that have */
    vec_each (id, &editor->flow.steps) {
        if (works_on_batch(splitter, id)) {
            map_put(&lasts, splitter->stretches.items[id], id);
        }
    }
    vec_each (id, &editor->flow.steps) {
        const FlowStep *step = step_at(splitter, id);
        uint32_t stretch = splitter->stretches.items[id];
        if (works_on_batch(splitter, id)) {
            map_put(&under_way, map_key(stretch, NONE), true);
            map_put(&under_way, map_key(stretch, step->lane), true);
        }
        bool is_collective = step_call(editor->program, step)->op == OP_COLLECTIVE;
        is_split[step->call] =
            is_candidate(splitter, id) &&
            map_get(&under_way, map_key(stretch, is_collective ? step->lane : NONE)) != NONE &&
            (is_collective || id <= map_get(&lasts, stretch));
        each_dependency (i, &splitter->order->graph, id) {
            StepId from = splitter->order->graph.edges.items[i].from;
            is_split[step_at(splitter, from)->call] |=
                works_on_batch(splitter, id) && is_candidate(splitter, from) &&
                step_call(editor->program, step_at(splitter, from))->op == OP_COLLECTIVE &&
                map_get(&under_way, map_key(stretch, NONE)) != NONE &&
                splitter->stretches.items[from] == stretch;
        }
    }
    map_free(&lasts);
    map_free(&under_way);
}

/* The members of a group meet by counting its collectives, so one is split on all or on none. */
static void agree_on_collectives(BatchSplitter *splitter) {
    const Editor *editor = splitter->editor;
    Map kept_whole = {0};
    for (int pass = 0; pass < 2; pass++) {
        Map counts = {0};
        vec_each (id, &editor->flow.steps) {
            const FlowStep *step = step_at(splitter, id);
            const Call *call = step_call(editor->program, step);
            if (call->op != OP_COLLECTIVE || !call->object) {
                continue;
            }
            uint64_t member = map_key(call->object, thread_rank(editor->program, step->thread));
            uint32_t number = map_get(&counts, member) + 1; /* NONE wraps round to 0 */
            map_put(&counts, member, number);
            if (!splitter->parts->is_split[step->call]) {
                map_put(&kept_whole, map_key(call->object, number), true);
            }
            splitter->parts->is_split[step->call] =
                map_get(&kept_whole, map_key(call->object, number)) == NONE;
        }
        map_free(&counts);
    }
    map_free(&kept_whole);
}

/* With nothing to go by, a part takes its share, and at worst as long as the whole. */
static int64_t share_ns(BatchSplitter *splitter, int64_t whole_ns, int64_t setup_ns) {
    int64_t ns = min64(whole_ns, setup_ns + (whole_ns - setup_ns) / splitter->edit->count);
    splitter->shapeless++;
    return uncertainty_lean(&splitter->editor->log->uncertainty, ns,
                            (Spread){1, (double)max64(whole_ns, 1) / (double)max64(ns, 1)});
}

/* Each part keeps its share of the waiting for ranks outside the program. */
static void split_collective(BatchSplitter *splitter, Call *call, const int64_t *figures) {
    Editor *editor = splitter->editor;
    int64_t count = splitter->edit->count;
    CallDetail detail = *call_detail(editor->program, call);
    CollectiveShape shape =
        collective_shape(&editor->costing.topologies, editor->program, figures, call);
    int64_t whole_ns = call_transfer_ns(editor->program, call);
    int64_t waiting_ns = whole_ns == NO_TIME ? 0 : (call->duration_ns - whole_ns) / count;
    int64_t modelled_ns = collective_cost(figures, &shape).total_ns;
    detail.amount = shape.bytes = (detail.amount + count - 1) / count;
    int64_t transfer_ns = detail.amount || whole_ns == NO_TIME
                              ? anchored_ns(&editor->log->uncertainty, whole_ns, modelled_ns,
                                            collective_cost(figures, &shape).total_ns, &shape)
                              : share_ns(splitter, whole_ns, 0);
    call->duration_ns = transfer_ns + waiting_ns;
    detail.transfer_ns = waiting_ns ? max64(transfer_ns, 1) : 0;
    detail.transit_ns /= count;
    detail.outside_from_ns /= count;
    call->detail = program_add_detail(editor->program, detail);
    splitter->parts->collectives++;
}

/* Kernels with shapes have their part's time already. */
static bool split_task(BatchSplitter *splitter, StepId id) {
    Editor *editor = splitter->editor;
    Program *program = editor->program;
    Call *call = step_call(program, step_at(splitter, id));
    int64_t figures[FIGURE_COUNT];
    program_rank_figures(program, thread_rank(program, step_at(splitter, id)->thread), figures);
    if (call->op == OP_COLLECTIVE) {
        split_collective(splitter, call, figures);
    } else if (!has_shapes(splitter, id)) {
        call->duration_ns =
            share_ns(splitter, splitter->whole_ns.items[id], figures[FIGURE_KERNEL_SETUP]);
    }
    /* The parts use different bytes of its buffers, and nothing says which. */
    CallDetail detail = *call_detail(program, call);
    detail.first_access = detail.access_count = 0;
    call->detail = program_add_detail(program, detail);
    int64_t part_ns = 0;
    bool ok = editor_duration(editor, selected_at(splitter, id), &part_ns);
    splitter->parts->whole_ns =
        min64(splitter->parts->whole_ns + splitter->whole_ns.items[id], TIME_LIMIT_NS);
    splitter->parts->part_ns = min64(splitter->parts->part_ns + part_ns, TIME_LIMIT_NS);
    splitter->parts->split++;
    return ok;
}

bool batch_parts_make(Editor *editor, const Edit *edit, const OrderToKeep *order,
                      BatchParts *parts) {
    *parts = (BatchParts){NEW_ARRAY(bool, editor->program->calls.count + 1)};
    BatchSplitter splitter = {editor, edit, order, parts};
    uint32_t step_count = editor->flow.steps.count;
    vec_clone(&splitter.whole, &editor->program->calls);
    vec_lengthen(&splitter.whole_ns, step_count, 0);
    bool ok = true;
    for (StepId id = 0; ok && id < step_count; id++) {
        ok = !is_candidate(&splitter, id) ||
             editor_duration(editor, selected_at(&splitter, id), &splitter.whole_ns.items[id]);
    }
    ok = ok && resize_kernels(&splitter);
    if (ok) {
        number_stretches(&splitter);
        mark_tasks(&splitter);
        agree_on_collectives(&splitter);
    }
    for (StepId id = 0; ok && id < step_count; id++) {
        ok = !parts->is_split[step_at(&splitter, id)->call] || split_task(&splitter, id);
    }
    if (splitter.shapeless) {
        program_add_unmodelled(editor->program, edit->place,
                               "microbatches has no shapes or sizes for %s, so a part is given an "
                               "equal share of the time; it may take as long as the whole",
                               counted(splitter.shapeless, "task", "tasks").text);
    }
    vec_free(&splitter.whole);
    vec_free(&splitter.whole_ns);
    vec_free(&splitter.stretches);
    return ok;
}

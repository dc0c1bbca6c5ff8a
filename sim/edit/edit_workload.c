/* Edits that change what kernels compute: `resize` and `dtype`. A kernel's own time is multiplied
 * by the cost model's ratio, so whatever the model does not know about it carries over. */
#include "model/cost/predictor.h"
#include "model/cost/resize.h"
#include "sim/edit/kernel_estimates.h"
#include "sim/edit/weight_work.h"

#include <string.h>

/* What becomes of one of the program's operators. */
typedef struct {
    bool is_known, has_shapes;
    uint32_t new_id; /* the operator's own if it does not change */
    CostRatio ratio;
    int64_t predicted_ns;
} OperatorChange;

typedef struct {
    Editor *editor;
    const Edit *edit;
    Resizing resizing;
    Predictor predictor;
    OperatorChange *changes; /* by the operator's id */
    KernelEstimates estimates;
    int64_t shaped, changed, far, shapeless, transfers;
} WorkloadChange;

/* Steps over one entry of a list such as "8,16;4", and copies it unless it is replaced. A list of
 * data types may end early, and then its last entry repeats. */
static void copy_entry(const char **list, Text *text, bool is_replaced) {
    size_t length = strcspn(*list, ";");
    for (size_t i = 0; i < length && !is_replaced; i++) {
        text_add_bytes(text, *list + i, (*list)[i] != '"');
    }
    *list += (*list)[length] ? length + 1 : 0;
}

static bool differs_in_size(const Tensor *a, const Tensor *b) {
    bool differs = false;
    for (int axis = 0; axis < a->rank; axis++) {
        differs |= a->dims[axis] != b->dims[axis];
    }
    return differs;
}

/* Rewrites the entries of one side's lists that changed. */
static void rewrite_side(WorkloadChange *change, const Tensors *before, const Tensors *after,
                         const char *usual_dtype, Name lists[2]) {
    Program *program = change->editor->program;
    const char *shapes = program_text(program, lists[0]);
    const char *dtypes =
        *program_text(program, lists[1]) ? program_text(program, lists[1]) : usual_dtype;
    Text texts[2] = {{0}};
    int kept = 0;
    for (int slot = 0, more = *shapes != '\0'; more; slot++) {
        more = strchr(shapes, ';') != NULL;
        bool is_kept = kept < after->kept_count && after->kept[kept].slot == slot;
        const Tensor *old = &before->kept[is_kept ? kept : 0];
        const Tensor *new = &after->kept[is_kept ? kept++ : 0];
        bool is_resized = is_kept && differs_in_size(old, new);
        bool is_retyped = is_kept && (old->bits != new->bits || old->is_integer != new->is_integer);
        copy_entry(&shapes, &texts[0], is_resized);
        copy_entry(&dtypes, &texts[1], is_retyped);
        if (is_resized) {
            tensor_write_shape(new, &texts[0]);
        }
        text_add(&texts[1], is_retyped ? change->edit->target : "");
        text_add(&texts[0], more ? ";" : "");
        text_add(&texts[1], more ? ";" : "");
    }
    for (int i = 0; i < 2; i++) {
        bool is_wanted = texts[0].length && (change->edit->kind == EDIT_DTYPE) == (i == 1);
        lists[i] = is_wanted ? names_add(&program->names, text_string(&texts[i])) : lists[i];
    }
    text_free(&texts[0]);
    text_free(&texts[1]);
}

/* Its block counts went with its old shapes. */
static Operator rewritten(WorkloadChange *change, Operator spec, const OpShape *before,
                          const OpShape *after) {
    const char *dtypes = program_text(change->editor->program, spec.input_dtypes);
    char *usual =
        *dtypes ? string_printf("%.*s", (int)strcspn(dtypes, ";"), dtypes) : string_copy("FLOAT16");
    Name inputs[2] = {spec.input_shapes, spec.input_dtypes};
    Name outputs[2] = {spec.output_shapes, spec.output_dtypes};
    rewrite_side(change, &before->inputs, &after->inputs, usual, inputs);
    rewrite_side(change, &before->outputs, &after->outputs, usual, outputs);
    free(usual);
    spec.input_shapes = inputs[0];
    spec.input_dtypes = inputs[1];
    spec.output_shapes = outputs[0];
    spec.output_dtypes = outputs[1];
    spec.blocks = spec.mix_blocks = 0;
    return spec;
}

/* Below 16 bits only products are computed, and attention's keys and values stored. Otherwise every
 * tensor of the operator's main type changes. */
static void change_dtype(OpShape *shape, const char *dtype) {
    Tensor wanted = {0};
    tensor_set_dtype(&wanted, dtype);
    const OpKind *kind = op_kind_of_type(shape->type);
    bool is_attention = rule_is_attention(kind->rule);
    bool multiplies = shape->cube_work != CUBE_WORK_NONE || rule_uses_cube(kind->rule);
    Tensor largest = *op_largest_tensor(shape);
    for (int i = 0; i < op_tensor_count(shape); i++) {
        int inputs = shape->inputs.kept_count;
        Tensor *tensor = i < inputs ? &shape->inputs.kept[i] : &shape->outputs.kept[i - inputs];
        bool is_operand = multiplies && i < inputs && i < 2 + is_attention &&
                          !(is_attention && !i) && !(tensor->is_integer && tensor->bits >= 32);
        bool is_main = !tensor->is_integer && tensor->bits == largest.bits;
        if (is_operand || (wanted.bits >= 16 && is_main)) {
            tensor_set_dtype(tensor, dtype);
        }
    }
}

static bool shapes_differ(const OpShape *a, const OpShape *b) {
    bool differ = false;
    for (int i = 0; i < op_tensor_count(a); i++) {
        differ |= differs_in_size(op_tensor(a, i), op_tensor(b, i)) ||
                  op_tensor(a, i)->bits != op_tensor(b, i)->bits;
    }
    return differ;
}

static bool find_change(WorkloadChange *change, uint32_t id) {
    Program *program = change->editor->program;
    OperatorChange *found = &change->changes[id];
    OpShape before;
    *found = (OperatorChange){true, operator_shape(program, id, &before), id};
    if (!found->has_shapes) {
        return true;
    }
    OpShape after = before;
    if (change->edit->kind != EDIT_DTYPE) {
        resizing_apply(&change->resizing, &after);
    } else {
        change_dtype(&after, change->edit->target);
    }
    if (!shapes_differ(&before, &after)) {
        return true;
    }
    Operator spec = rewritten(change, program->operators.items[id], &before, &after);
    OpText text = operator_text(program, &spec);
    if (!op_shape_parse(&after, &text, change->editor->error)) {
        return false;
    }
    found->ratio = predictor_ratio(&change->predictor, &before, &after);
    found->predicted_ns = predictor_predict(&change->predictor, &after).ns;
    found->new_id = program_add_operator(program, spec);
    return true;
}

static bool change_call(WorkloadChange *change, Selected selected) {
    Program *program = change->editor->program;
    Call *call = &program->calls.items[selected.call];
    CallDetail detail = *call_detail(program, call);
    if (op_moves_bytes(call->op) || call_task_kind(call) == TASK_COPY ||
        call_task_kind(call) == TASK_COLLECTIVE) {
        change->transfers += selected.passes;
        return true;
    }
    const OperatorChange *found = &change->changes[detail.operator_id];
    if (!found->is_known && !find_change(change, detail.operator_id)) {
        return false;
    }
    change->shaped += found->has_shapes ? selected.passes : 0;
    change->shapeless += !found->has_shapes && call_computes(call) ? selected.passes : 0;
    if (found->new_id == detail.operator_id ||
        (change->resizing.counts_rows && call_works_on_weights(program, call))) {
        return true;
    }
    detail.operator_id = found->new_id;
    call->detail = program_add_detail(program, detail);
    if (call->duration_ns != NO_TIME) {
        call->duration_ns = rounded_ns((double)call->duration_ns * found->ratio.times);
    }
    int64_t ns = call->duration_ns == NO_TIME ? found->predicted_ns : call->duration_ns;
    vec_push(&change->estimates, (KernelEstimate){selected.call, ns, found->ratio.spread.high});
    change->changed += selected.passes;
    change->far += found->ratio.source >= COST_ROOFLINE ? selected.passes : 0;
    if (found->ratio.guessed) {
        editor_assume(change->editor,
                      "the model's guess of %s is near enough, as the shapes hide it",
                      found->ratio.guessed);
    }
    return true;
}

static bool change_kernels(WorkloadChange *change) {
    Editor *editor = change->editor;
    change->predictor = predictor_make(&editor->program->device);
    change->changes = NEW_ARRAY(OperatorChange, editor->program->operators.count + 1);
    bool ok = true;
    for (uint32_t i = 0; ok && i < editor->selection.count; i++) {
        ok = change_call(change, editor->selection.items[i]);
    }
    ok = ok && (change->shaped || editor_refuse_without_shapes(editor));
    editor_lean_kernels(editor, &change->estimates);
    editor_note_not_costed(editor, change->edit, change->shapeless, "kernels without shapes");
    editor_note_not_costed(editor, change->edit, change->transfers, "copies and collectives");
    if (change->far) {
        editor_assume(editor, "kernels that the device has no law for follow the roofline");
    }
    if (editor->program->input->is_measured && change->edit->kind != EDIT_MICROBATCHES) {
        editor_assume(editor, "the same kernels run, and the host's work stays as recorded");
    }
    vec_free(&change->estimates);
    free(change->changes);
    predictor_free(&change->predictor);
    return ok;
}

/* Weights are told from the whole program, and the dimension's meaning from the chosen kernels. */
static void study_dimension(Editor *editor, Resizing *resizing) {
    const Program *program = editor->program;
    bool *is_studied = NEW_ARRAY(bool, program->operators.count + 1);
    OpShape shape;
    for (uint32_t id = 0; id < program->operators.count; id++) {
        if (operator_shape(program, id, &shape)) {
            resizing_note_weights(resizing, &shape);
        }
    }
    vec_each (i, &editor->selection) {
        const Call *call = &program->calls.items[editor->selection.items[i].call];
        uint32_t id = call_detail(program, call)->operator_id;
        if (is_studied[id] || call_works_on_weights(program, call)) {
            continue;
        }
        if (operator_shape(program, id, &shape)) {
            resizing_note_rows(resizing, &shape);
        }
        is_studied[id] = true;
    }
    free(is_studied);
}

bool editor_resize_selection(Editor *editor, const Edit *edit) {
    WorkloadChange change = {editor, edit, {(double)edit->from_size, (double)edit->count}};
    if (!edit->everywhere) {
        study_dimension(editor, &change.resizing);
    }
    bool ok = change_kernels(&change);
    resizing_free(&change.resizing);
    if (ok && !change.changed && edit->from_size != edit->count) {
        return fail(editor->error, "none of these kernels has a dimension of %lld",
                    (long long)edit->from_size);
    }
    editor_say(editor, "resized %s of %s from %lld to %lld, %s", count_text(change.changed).text,
               counted(change.shaped, "kernel", "kernels").text, (long long)edit->from_size,
               (long long)edit->count,
               change.resizing.counts_rows ? "as a batch or a sequence, so weights keep their size"
                                           : "in every tensor that has that dimension");
    return ok;
}

bool edit_resize(Editor *editor, const Edit *edit) {
    return editor_select(editor, &edit->select, AMONG_TASKS) &&
           editor_resize_selection(editor, edit);
}

bool edit_dtype(Editor *editor, const Edit *edit) {
    WorkloadChange change = {editor, edit};
    Tensor wanted = {0};
    tensor_set_dtype(&wanted, edit->target);
    if (!editor_select(editor, &edit->select, AMONG_TASKS) || !change_kernels(&change)) {
        return false;
    }
    if (!change.changed && wanted.bits < 16) {
        (void)fail(editor->error, "none of these kernels would change at %s", edit->target);
        error_add_help(editor->error, "below 16 bits only products, convolutions and attention do");
        return false;
    }
    if (!change.changed) {
        editor_say(editor,
                   "these kernels are as wide as %s already, and types of one width cost the same",
                   edit->target);
        return true;
    }
    editor_say(editor, "costed %s of %s at %s", count_text(change.changed).text,
               counted(change.shaped, "kernel", "kernels").text, edit->target);
    if (wanted.bits < 16) {
        editor_assume(editor, "the chip has kernels for %s, and no others are added to convert",
                      edit->target);
    }
    return true;
}

/* The edit `reach_peak`: kernels take no longer than the chip's peak rates allow. */
#include "sim/costing/headroom.h"
#include "sim/edit/kernel_estimates.h"

bool edit_reach_peak(Editor *editor, const Edit *edit) {
    if (!editor_select(editor, &edit->select, AMONG_TASKS)) {
        return false;
    }
    Program *program = editor->program;
    int64_t judged = 0;
    int64_t unjudged = 0;
    int64_t before_ns = 0;
    int64_t after_ns = 0;
    Headroom known = {0};
    vec_each (i, &editor->selection) {
        Selected selected = editor->selection.items[i];
        Call *call = &program->calls.items[selected.call];
        int64_t best_ns = kernel_best_ns(&known, program, call);
        int64_t own_ns = 0;
        if (best_ns == NO_TIME) {
            unjudged += call_computes(call) ? selected.passes : 0;
            continue;
        }
        if (!editor_duration(editor, selected, &own_ns)) {
            headroom_free(&known);
            return false;
        }
        call->duration_ns = min64(own_ns, best_ns);
        judged += selected.passes;
        before_ns = min64(before_ns + scale64(own_ns, selected.passes, 1), TIME_LIMIT_NS);
        after_ns = min64(after_ns + scale64(call->duration_ns, selected.passes, 1), TIME_LIMIT_NS);
    }
    headroom_free(&known);
    if (!judged) {
        return editor_refuse_without_shapes(editor);
    }
    editor_note_not_costed(editor, edit, unjudged, "kernels whose shapes do not show their work");
    editor_say(editor, "brought %s to the chip's peak, from %s to %s in all",
               counted(judged, "kernel", "kernels").text, duration_text(before_ns).text,
               duration_text(after_ns).text);
    editor_assume(editor, "a kernel can reach the peak rates of the device's memory and cores, so "
                          "the gain is the most that tuning could give");
    return true;
}

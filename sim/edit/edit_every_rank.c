/* The edit `every_rank`: the ranks outside a capture come as long after the captured ones as they
 * did, whatever the other edits gained or lost. */
#include "sim/edit/editor.h"
#include "sim/edit/outside_ranks.h"
#include "sim/engine/engine.h"

/* It acts after all the other edits, as it needs the times that they lead to. */
bool edit_every_rank(Editor *editor, const Edit *edit) {
    (void)edit;
    editor->log->reaches_every_rank = true;
    return true;
}

static uint32_t count_waits(const Program *program) {
    uint32_t count = 0;
    vec_each (block, &program->blocks) {
        const Ids *calls = &program->blocks.items[block].calls;
        vec_each (i, calls) {
            count += call_waits_for_outside(program, &program->calls.items[calls->items[i]]);
        }
    }
    return count;
}

/* The makespan if no collective had to wait for a rank outside the capture. */
static int64_t punctual_makespan_ns(const Program *program) {
    Program punctual = program_clone(program);
    vec_each (id, &punctual.calls) {
        Call *call = &punctual.calls.items[id];
        if (call_waits_for_outside(&punctual, call)) {
            call->duration_ns = min64(call->duration_ns, call_detail(&punctual, call)->transfer_ns);
        }
    }
    program_forget_outside_ranks(&punctual);
    Schedule schedule = {0};
    simulate(&punctual, (EngineOptions){0}, &schedule, &(Error){0});
    int64_t makespan_ns = schedule.makespan_ns;
    schedule_free(&schedule);
    program_free(&punctual);
    return makespan_ns;
}

bool editor_carry_outside_ranks(Editor *editor) {
    Program *program = editor->program;
    if (count_waits(program) && !program_unroll(program, editor->error)) {
        return false;
    }
    uint32_t count = count_waits(program);
    editor_say(editor, "let the ranks outside the capture follow the captured ones, in %s",
               counted(count, "collective", "collectives").text);
    if (!count) {
        return true;
    }
    editor_assume(editor, "the ranks outside the capture gain or lose as much as the captured "
                          "ones, and stay as far behind them");
    editor->log->has_punctual_change = !editor->log->optimization && editor->instances == 1;
    editor->log->punctual_change_ns =
        punctual_makespan_ns(program) - punctual_makespan_ns(editor->baseline->program);
    /* The optimiser is still to change the times, and ranks that were placed now would not follow.
     */
    if (editor->log->optimization || !program_place_outside_ranks(program)) {
        program_forget_outside_ranks(program);
    }
    uint32_t merged = count - count_waits(program);
    if (merged) {
        editor_say(editor,
                   "in %s the wait for them counts as communication, though a faster link "
                   "would not shorten it",
                   counted(merged, "collective", "collectives").text);
    }
    return true;
}

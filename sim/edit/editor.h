/* What the edits share while they work on one variant. Only sim/edit/ includes it. */
#pragma once

#include "model/base/units.h"
#include "sim/costing/costing.h"
#include "sim/edit/edit.h"
#include "sim/edit/keep_order.h"
#include "sim/program/unroll.h"

typedef struct {
    Program *program;
    const Baseline *baseline;
    Independence independence;
    Spans renumbered_spans; /* the baseline's, once an edit has given the calls new ids */
    bool has_baseline_flow; /* the program is still the one that the baseline's flow describes */
    int64_t instances;      /* how many copies of the baseline the program is */
    bool scales_ranks;      /* one of the edits is `ranks` */
    EditLog *log;
    Error *error;
    /* These last for one edit. */
    Costing costing;
    Selection selection;
    Flow flow;
    bool *chosen; /* by CallId: whether it is in the selection */
} Editor;

#define X(name, word, traits) bool edit_##word(Editor *editor, const Edit *edit);
EDIT_KINDS(X)
#undef X

bool editor_select(Editor *editor, const Selector *selector, Among among);
/* Unrolls the loops, builds the flow and, given a selector, fills `selection` and `chosen`. */
bool editor_follow(Editor *editor, const Selector *selector, Among among);

static inline Rewrite editor_rewrite(Editor *editor) {
    return (Rewrite){editor->program, &editor->flow};
}

static inline OrderToKeep editor_order(const Editor *editor, const bool *dropped_calls) {
    return order_to_keep(editor->program, &editor->flow, dropped_calls, &editor->independence);
}

/* After the program's calls were replaced by copies. `origins` gives each one's earlier id. */
void editor_renumber_calls(Editor *editor, const Ids *origins);
/* Makes the ranks outside a capture come as long after the captured ones as they did. */
bool editor_carry_outside_ranks(Editor *editor);

/* Puts the step on another stream, in the program and in the flow. */
void editor_move_step(Editor *editor, StepId id, Ref stream);

/* Under any timing that a quick check tries. The log keeps the check, so the edit must not change
 * the program afterwards without asking again. */
bool editor_may_hang(Editor *editor);
/* After tasks of several streams were put on one: refuses if that made a sound program hang. */
bool editor_check_merge(Editor *editor);

/* The call's own duration, or else the one that the device gives it. */
bool editor_duration(Editor *editor, Selected selected, int64_t *duration_ns);

void editor_say(Editor *editor, const char *format, ...) PRINTF_LIKE(2, 3);
/* Says each assumption once. */
void editor_assume(Editor *editor, const char *format, ...) PRINTF_LIKE(2, 3);
/* What an edit that limits cores assumes, and one that gives tasks another stream. */
void editor_assume_limits_hold(Editor *editor);
void editor_assume_own_task_periods(Editor *editor);

/* "1 task", "4,173 tasks". */
ShortText counted(int64_t count, const char *one, const char *many);

/* Changes to a program's lists of calls, gathered along a flow and made at once. Calls keep their
 * ids. Put each call on its final stream before asking for an order that involves it. */
#pragma once

#include "sim/dependencies/flow.h"
#include "sim/program/insertions.h"

/* Set the first two fields and zero the rest. */
typedef struct {
    Program *program;
    const Flow *flow;
    uint32_t records_added, waits_added;
    Insertions insertions;
    VEC(bool) erased;     /* by CallId, as far as it goes */
    Map events;           /* by step: the event recorded behind it */
    uint16_t added_flags; /* for the calls that order steps */
} Rewrite;

/* The new call takes the anchor's place in the input. Several at one anchor keep their order. */
void rewrite_before(Rewrite *rewrite, StepId anchor, Call call);
void rewrite_after(Rewrite *rewrite, StepId anchor, Call call);
/* Takes the call out. The host work that led up to it stays. */
void rewrite_erase(Rewrite *rewrite, StepId step);

static inline bool rewrite_erases(const Rewrite *rewrite, CallId call) {
    return call < rewrite->erased.count && rewrite->erased.items[call];
}

/* A stream in the context of `first_user`, named `name` or, if that is taken, with a number. */
Ref rewrite_new_stream(Rewrite *rewrite, StepId first_user, const char *name);

/* Returns the event that is recorded right behind the queued step, and adds it the first time. */
Ref rewrite_record_behind(Rewrite *rewrite, StepId id);
/* Makes `to` follow the earlier queued step `from`: by a wait on its stream if it is queued, and
 * otherwise by an event sync. The call of `from` must be sure to come first. */
void rewrite_order(Rewrite *rewrite, StepId from, StepId to);
/* Makes the thread of `to` stand still there until that of `from` has made that call. */
void rewrite_hand_over(Rewrite *rewrite, StepId from, StepId to);

/* Makes the changes and frees all but the counts. The flow no longer describes the program. */
void rewrite_apply(Rewrite *rewrite);

/* Makes hosts submit every record before the waits for it, so that any streams may share a queue
 * without a deadlock. Replaces the flow if that changes the program. */
bool program_put_records_first(Program *program, Flow *flow, Error *error);
/* The same only where the record and the wait are made by different threads. */
bool program_hand_over_records(Program *program, Flow *flow, Error *error);

/* When the ranks outside a program come to its collectives: a fixed time after the group's previous
 * collective (see timing_collective_end_ns). */
#pragma once

#include "sim/program/program.h"

static inline bool call_waits_for_outside(const Program *program, const Call *call) {
    return op_communicates(call->op) && call_detail(program, call)->transfer_ns;
}

/* Each collective then takes its whole duration from when its last member comes, and no part of
 * that is marked as waiting. */
void program_forget_outside_ranks(Program *program);

/* Gives the same times as that, but keeps the waiting apart from the transfer, by setting each
 * `outside_from_ns` where that can say it. Each call must run at most once. It costs one
 * simulation, and says whether the times are exactly the same: they are not where collectives slow
 * each other. */
bool program_place_outside_ranks(Program *program);

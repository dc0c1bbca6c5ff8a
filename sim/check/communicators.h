/* HCCL's rules on the order of a rank's operations, which no single timing shows. */
#pragma once

#include "sim/check/races.h"

/* Whether the input tells enough to say that nothing orders two operations of a communicator. */
static inline bool communicators_are_checked(const Program *program) {
    return program->input->has_every_call && program->groups.count;
}

/* For the start of a task that communicates. Reports a race if the rank's last operation on that
 * communicator ran on another stream and need not have ended. */
void communicator_visit(RaceFinder *finder, const Order *order, MarkId start);

/* Why a run with no hang proves nothing about HCCL here, as a clause; NULL if it does.
 * Adds a finding where the program itself may be at fault. */
const char *communication_doubt(const Program *program, const Schedule *schedule,
                                Findings *findings);

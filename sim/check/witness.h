/* Turns an order of steps that hangs into timings that hang, and confirms them by simulating. */
#pragma once

#include "sim/check/timing.h"

typedef struct {
    Program program;
    Schedule schedule; /* of simulating it: a deadlock */
    MarkId delayed;    /* in the hung trail; NONE if it took more than one delay */
    int64_t delay_ns;
} Witness;

typedef struct {
    const Traits *traits;
    const Timing *timing;
    const Schedule *schedule;
    const Choices *choices;
    int64_t makespan_ns; /* of the program as it is */
    uint32_t tries;      /* single delays to try before pinning every step */
} Hang;

/* False if no timing was found; there is then nothing to free. */
bool witness_find(const Hang *hang, Witness *witness);
void witness_free(Witness *witness);

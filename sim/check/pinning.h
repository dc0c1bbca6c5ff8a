/* Gives a program the timings that make the ordinary engine take its steps in a given order. */
#pragma once

#include "sim/check/timing.h"

/* A copy with its loops written out and no costs but the delays that fix the order. */
Program program_pinned(const Program *program, const Timing *timing);

void program_delay_task(Program *program, CallId id, int64_t delay_ns);

/* Direct evaluation. If one thread only launches, records, waits, syncs and works, and its tasks
 * share nothing, then nothing can reach a task once it is queued, and its times follow from those
 * of earlier tasks. So each is timed as it is submitted, with no agenda and no queues, and each
 * call is checked once however often it runs. Whatever could be refused, warned about or hang is
 * left to the engine proper, and tests/engine/test_direct.c holds the two to the same rows. */
#pragma once

#include "sim/engine/engine.h"

/* False, with no schedule, for a program that it does not suit. */
bool direct_simulate(const Program *program, EngineOptions options, Schedule *schedule);

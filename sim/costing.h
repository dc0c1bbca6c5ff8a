/* How long a call's work takes on a device, when the call does not say. */
#pragma once

#include "sim/program.h"

/* For launches, copies, memsets and collectives. `figures` are the rank's. */
bool task_cost(const Program *program, const int64_t *figures, const Call *call,
               int64_t *duration_ns, Error *error);

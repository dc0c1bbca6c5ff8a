/* Which calls work on a model's weights, and not on the batch. Shapes alone cannot tell: a bias of
 * 64 values looks like a batch of 64. */
#pragma once

#include "sim/program/program.h"

/* PyTorch marks that range itself. */
bool call_is_in_optimiser(const Program *program, const Call *call);
/* That, or it adds up a weight's gradient, or it is a Foreach kernel, with which optimisers and
 * gradient clipping go through lists of weights. */
bool call_works_on_weights(const Program *program, const Call *call);

/* Checks on a whole model and on an execution. Each is true when all is well. */
#pragma once

#include "model/network/dataset.h"

/* What ATC would have refused to compile. The refusal has no code. */
bool network_check_rules(const Network *network, Refusal *refusal);
/* What the documentation demands of an execution and the runtime does not check. No code. */
bool dataset_check_rules(const Dataset *dataset, const Network *network, Refusal *refusal);

/* In a list of buffer sizes: an output of {NULL, 0}, which aclmdlExecute allocates itself. */
#define BUFFER_ABSENT INT64_C(-1)

typedef struct {
    Numbers input_bytes, output_bytes;
    bool has_gear;    /* a gear was set through the input dataset */
    bool synchronous; /* aclmdlExecute */
} ExecutionBuffers;

/* The number and sizes of the buffers. A refusal with no code is a broken rule: the runtime goes
 * ahead, and the device may overrun the buffer. */
bool network_check_buffers(const Network *network, const ExecutionBuffers *buffers,
                           Refusal *refusal);

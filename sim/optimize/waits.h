/* The fewest waits that make a plan keep its graph's dependencies under any timing. A dependency
 * needs none if stream order, a sync or a chain of other waits gives it already, which vector
 * clocks tell. Finding them costs O(edges + nodes * streams). */
#pragma once

#include "sim/optimize/graph.h"

/* Zero-initialise it, and use it with one graph. */
typedef struct {
    /* For the node at position i, awaited[first[i]] up to awaited[first[i + 1]]: the nodes whose
     * events it waits for or, for a sync, the last nodes of the other streams that it drains. */
    Ids first, awaited;
    Ids recorded; /* by node: whether an event is recorded behind it */
    uint32_t record_count, wait_count, sync_count;
    Ids positions; /* by node: in the plan's order */
    Ids clocks;    /* scratch */
} Waits;

void waits_find(Waits *waits, const TaskGraph *graph, const Plan *plan);
void waits_free(Waits *waits);

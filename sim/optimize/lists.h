/* List scheduling: good orders for a graph's nodes, and good streams for an order. */
#pragma once

#include "sim/optimize/graph.h"

typedef struct {
    int64_t key;
    uint32_t phase, tie, node;
} ListItem;

/* Set the graph and zero the rest. */
typedef struct {
    const TaskGraph *graph;
    Numbers start_ns, end_ns; /* by node, in the latest schedule made here */
    Ids counts;               /* scratch, as are the others */
    VEC(ListItem) items;
    Numbers priorities;
} Lister;

/* Orders the nodes as they would start on that many streams with no overheads, if the task with the
 * longest chain still after it always went first. A `seed` other than 0 blurs those lengths. The
 * schedule is then packed backwards and forwards for as long as that shortens it. */
void list_by_chains(Lister *lister, uint32_t streams, uint64_t seed, Ids *order);

/* Sorts each phase by `start_ns`, which must not put a node before one that it depends on. */
void list_sort_by_start(Lister *lister, Ids *order);

typedef struct {
    uint32_t streams;        /* the first so many may be used */
    int64_t wait_penalty_ns; /* a stream that needs a wait must gain this much */
    bool fewest_waits;       /* at a tie, in place of leaving the shortest gap */
    bool ignores_sharing;
} GreedyRule;

/* Takes the plan's nodes in order and puts each on the stream where it starts first, counting the
 * waits that it needs there. Returns roughly the makespan. */
int64_t list_assign_streams(Lister *lister, GreedyRule rule, Plan *plan);

void lister_free(Lister *lister);

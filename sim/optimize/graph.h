/* A scheduling problem: the calls that one thread makes between two points at which its streams are
 * empty, with only the dependencies that must be kept. Nodes are numbered in the thread's order. */
#pragma once

#include "sim/costing/demand.h"

enum { GRAPH_STREAM_LIMIT = 64 };

typedef enum {
    NODE_TASK,   /* may go to any allowed stream, and anywhere in its phase */
    NODE_PINNED, /* queued, and stays where it is */
    NODE_HOST,   /* only takes host time */
    NODE_SYNC,   /* the host waits for its predecessors, its source and its home stream */
} NodeKind;

enum {
    NODE_BLOCKS_HOST = 1 << 0, /* pinned, and the host waits for its end */
    NODE_AWAITS_ALL = 1 << 1,  /* a sync of every stream */
    NODE_SHARES = 1 << 2,      /* it has a demand */
    NODE_ON_OTHERS = 1 << 3,   /* its time was measured, and depends on work outside the graph */
};

/* Compared byte by byte, so it must have no padding. */
typedef struct {
    int64_t before_ns, host_ns, duration_ns;
    int64_t gap_ns;   /* from its end to the next start on its stream */
    uint64_t allowed; /* a bit for each stream */
    Demand demand;
    uint32_t cube_cores, vector_cores;
    uint32_t phase;  /* a run of tasks with no other node among them */
    uint32_t home;   /* its stream in the input; NONE if it has none, or that stream is given up */
    uint32_t source; /* a node that it follows by means of its own, or NONE */
    uint32_t first_predecessor, predecessor_count;
    uint16_t kind, flags;
} Node;

typedef struct {
    VEC(Node) nodes;
    Ids predecessors;
    uint32_t stream_count;
    int64_t figures[FIGURE_COUNT];
    /* Set by graph_finish. */
    Ids first_successor, successors;
    uint32_t task_count;
    int64_t mean_task_ns;
    bool contends;
} TaskGraph;

/* What the search chooses. The order keeps every dependency and every phase. */
typedef struct {
    Ids order;
    Ids streams; /* by node; NONE for a node that is not queued */
} Plan;

void graph_finish(TaskGraph *graph);
bool graph_equal(const TaskGraph *a, const TaskGraph *b);
uint64_t graph_hash(const TaskGraph *graph);
void graph_free(TaskGraph *graph);

static inline bool node_is_queued(const Node *node) { return node->kind <= NODE_PINNED; }

static inline const uint32_t *node_predecessors(const TaskGraph *graph, const Node *node) {
    return graph->predecessors.items + node->first_predecessor;
}

static inline bool node_depends_on(const TaskGraph *graph, uint32_t v, uint32_t other) {
    const Node *node = &graph->nodes.items[v];
    for (uint32_t i = 0; i < node->predecessor_count; i++) {
        if (node_predecessors(graph, node)[i] == other) {
            return true;
        }
    }
    return false;
}

static inline uint64_t first_streams(uint32_t count) {
    return count >= GRAPH_STREAM_LIMIT ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* The latest task of a stream, which holds its resources until it ends. */
typedef struct {
    const Node *node; /* NULL if there is none */
    int64_t end_ns;
} Occupant;

/* The first time from `from_ns` at which the node's cores are free and, with `whole_demand`, it
 * would run at full speed. There is an occupant for each stream. */
int64_t graph_room_at_ns(const TaskGraph *graph, const Occupant *occupants, const Node *node,
                         int64_t from_ns, bool whole_demand);

typedef enum { BOUND_BY_CHAIN, BOUND_BY_STREAMS, BOUND_BY_RESOURCE, BOUND_BY_HOST } LowerBoundKind;

typedef struct {
    int64_t ns;
    LowerBoundKind kind;
} LowerBound;

/* No plan with that many streams ends sooner. */
LowerBound graph_lower_bound(const TaskGraph *graph, int64_t streams);

/* Replaces what `plan` held. */
void plan_assign(Plan *plan, const Plan *other);
void plan_free(Plan *plan);

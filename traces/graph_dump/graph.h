/* A dumped graph, with the meaning of each task worked out. */
#pragma once

#include "sim/program/program.h"
#include "traces/graph_dump/dump_scan.h"

typedef struct {
    DumpedTask dumped;
    CallOp op;     /* a launch, a collective, an activation, or a record, wait or reset */
    TaskKind kind; /* of a launch */
    uint32_t lane;
    uint32_t signal;                   /* NONE unless it records, waits or resets, and names what */
    uint32_t cube_cores, vector_cores; /* of a collective */
} GraphTask;

typedef struct {
    uint32_t id;
    bool is_activated; /* by another stream, and not by the graph's start */
    bool communicates;
    uint32_t most_cube_cores, most_vector_cores; /* that any of its collectives needs */
} GraphLane;

typedef enum { SIGNAL_EVENT, SIGNAL_NOTIFY, SIGNAL_ADDRESS } SignalKind;

typedef struct {
    Name name; /* "7", or "7_2" for the second count of event 7 */
    SignalKind kind;
    uint32_t record_count, reset_count;
    uint32_t first_wait, last_wait; /* tasks, or NONE */
    bool is_marked_external;
} GraphSignal;

typedef struct {
    const char *path;
    VEC(GraphTask) tasks;
    VEC(GraphLane) lanes;
    VEC(GraphSignal) signals;
    Map lanes_by_id, signals_by_name;
    uint32_t unnamed_external_waits;
    /* The lines of a task that branches, and of a kernel that communicates on an unknown number of
     * cores; or 0. */
    uint32_t branch_line, unsized_line;
} DumpedGraph;

/* Tasks come by stream, in their order on it. */
void dumped_graph_add_task(DumpedGraph *graph, DumpedTask dumped, Names *names);
/* After the last task. */
void dumped_graph_settle(DumpedGraph *graph);
void dumped_graph_free(DumpedGraph *graph);

/* Whether collectives on different streams could together need more cores than there are. */
bool dumped_graph_may_run_out_of_cores(const DumpedGraph *graph, const Device *device);
/* How many event ids the graph holds for itself. Adds those that it shares to `shared`. */
uint32_t dumped_graph_count_event_ids(const DumpedGraph *graph, const Names *names, Map *shared);

static inline bool signal_is_internal(const GraphSignal *signal) {
    return signal->record_count && signal->first_wait != NONE;
}

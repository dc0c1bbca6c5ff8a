/* Works out which order a graph must keep, from the order that the input gave its nodes.
 *
 * Two nodes that touch one buffer, one of them writing, stay in the order of their calls. A node
 * that does not declare its buffers stays in order with everything that it was in order with, by
 * stream or through events. An event also stays as a dependency of the task behind its wait on the
 * task before its record. What the host has waited for needs no edge, as no task moves past a sync.
 *
 * A track is a stream of the input. Each operation costs O(tracks + edges added). */
#pragma once

#include "sim/optimize/graph.h"

typedef struct {
    Ids nodes;
    Ids barriers; /* by position: the latest node up to there that holds up all after it */
    Ids clock;    /* for each track, how many of its nodes come before this track's next */
    Ids covered;  /* likewise, and an earlier node of this track has edges from them */
    Ids pending;  /* what the waits since its last node are for */
} Track;

typedef struct {
    Ids clock;
    Ids behind; /* the nodes right before it */
} RecordPoint;

typedef struct {
    uint32_t writer;
    Ids readers; /* since then */
} BufferUse;

typedef struct {
    uint32_t track, position;
    uint32_t last_successor;
} NodePlace;

/* Start it with ordering_init. Edges go to the graph's last node. */
typedef struct {
    TaskGraph *graph;
    VEC(Track) tracks;
    Ids host_clock;
    VEC(RecordPoint) records;
    VEC(BufferUse) uses;
    VEC(NodePlace) places;
    Map records_by_key, uses_by_key;
} Ordering;

typedef enum {
    ORDER_BY_BUFFERS,
    ORDER_AFTER_ALL, /* it follows all before it */
    ORDER_AMONG_ALL, /* and all after it follow it */
} OrderKind;

void ordering_init(Ordering *ordering, TaskGraph *graph, uint32_t track_count);
void ordering_free(Ordering *ordering);

void ordering_queue(Ordering *ordering, uint32_t track_id, OrderKind kind);
/* For a node that has been queued. `key` names a buffer, or anything else that is used in turn. */
void ordering_access(Ordering *ordering, uint64_t key, bool writes);

/* `key` is the caller's name for the record. A wait for an unknown one does nothing. */
void ordering_record(Ordering *ordering, uint32_t track_id, uint64_t key);
void ordering_wait(Ordering *ordering, uint32_t track_id, uint64_t key);

/* The host waits for the track, with edges unless the call is sure to wait for all of it. */
void ordering_sync_track(Ordering *ordering, uint32_t track_id, bool with_edges);
void ordering_sync_record(Ordering *ordering, uint64_t key);
/* Whether the host has waited for every node. */
bool ordering_is_drained(const Ordering *ordering);

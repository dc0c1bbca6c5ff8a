/* Turns a rank's framework events into the program's scopes, and finds the scope and the step that
 * a thread was in at a recorded moment. A queue thread is wherever the call that it is making was
 * queued. */
#pragma once

#include "sim/program/scopes.h"
#include "traces/profile/read/capture.h"

/* When a queue thread began a queued call, and when and by which thread that was queued. */
typedef struct {
    int64_t start_ns, queued_ns;
    uint32_t thread, queued_by;
} QueuedWork;

typedef struct {
    ScopeId first_scope;
    VEC(Span) spans;   /* of the scopes from that one on */
    Ids thread_starts; /* by thread, and one more: where its scopes start in `spans` */
    VEC(QueuedWork) queued;
} ScopeIndex;

/* Starts a zeroed index with all that it needs of the host's calls. `partners` pairs each Enqueue
 * with its Dequeue, among the first `logged_calls` calls. */
void scope_index_list_queued(ScopeIndex *index, const Capture *capture, const Map *partners,
                             uint32_t logged_calls);
/* Adds the scopes to the program, and frees the capture's framework events. */
void scope_index_build(ScopeIndex *index, Capture *capture);
void scope_index_set_rank(const ScopeIndex *index, const Capture *capture, uint32_t rank);
void scope_index_free(ScopeIndex *index);

/* A call's moments, on the capture's host clock. */
typedef struct {
    uint32_t thread;
    int64_t work_ends_ns; /* the host work before it; later, the thread was blocked */
    int64_t at_ns;
    const CapturedTask *task; /* that it queues, or NULL */
} CallMoments;

/* Gives the call, which is to be added to `body` next, its scope and step. The part of the work
 * before it that was done in other operators, modules or steps goes into calls of its own. */
void scope_index_place(const ScopeIndex *index, const Capture *capture, CallMoments moments,
                       BlockId body, Call *call);

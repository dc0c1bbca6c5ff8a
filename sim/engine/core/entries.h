/* What a stream's queue holds. Every kind of event, notify, value and graph hand-off is a Signal: a
 * number that entries update and wait for. */
#pragma once

#include "sim/schedule/schedule.h"

typedef uint32_t SignalId;

typedef enum {
    ACTION_RUN,        /* takes its duration */
    ACTION_UPDATE,     /* then changes its signal: `mode` is an Update */
    ACTION_WAIT,       /* until its signal meets `mode`, a Condition */
    ACTION_COLLECTIVE, /* until its peers arrive, then takes its duration */
    ACTION_CALLBACK,   /* until a host thread has run the call's body */
    ACTION_MODEL,      /* takes the duration that its dataset, `link`, gives when it starts */
} Action;

enum {
    ENTRY_CLEARS = 1 << 0,    /* a wait that zeroes its signal on passing */
    ENTRY_OPENS_RUN = 1 << 1, /* a graph stream's gate: `link` is the stream that executes it */
    ENTRY_ENDS_RUN = 1 << 2, /* a graph stream's last entry: `link` is the task that waits for it */
    ENTRY_CLAIMS = 1 << 3,   /* needs resources before it starts */
    ENTRY_HOLDS = 1 << 4,    /* holds those resources now */
    ENTRY_OVERRUNS = 1 << 5, /* a kernel that the op timeout will end */
    ENTRY_AWAITS_RUN = 1 << 6, /* the wait for all of a graph's streams */
    ENTRY_COUNTED = 1 << 7,    /* among its event's pending waits */
};

typedef struct {
    int64_t duration_ns; /* for a wait, its timeout or 0 */
    int64_t operand;     /* for a kernel, its duration under no core limit */
    TaskId task;         /* NONE for an entry that only orders its stream */
    CallId call;
    SignalId signal;
    /* A wait's intended record, a collective's sequence, a callback's thread, a kernel's limit. */
    uint32_t link;
    uint32_t first_edge; /* the first edge from waits before it that queued no task, or NONE */
    uint8_t action, mode, slots, flags;
} QueueEntry;

typedef struct {
    int64_t value;
    Ref object;
    uint32_t serial; /* tells apart the signals that have had one id */
    uint32_t references;
    uint32_t id_card;        /* the card whose event id it holds, or NONE */
    bool id_ends_with_tasks; /* an Ex event's own reference does not keep the id */
    bool is_reused;          /* a flag event's: later records set it again */
    bool inferred;
    bool reset_last;         /* a reset, not a record, changed it last */
    bool has_timed_out_wait; /* see Engine.timeouts */
    uint8_t edge_kind;
    TaskId set_by, cleared_by;         /* the latest of each */
    TaskId passed_by, passed_again_by; /* the latest wait to pass, and a stream's second */
    TaskId overwritten; /* the record before set_by, if nothing cleared it in between */
    uint32_t first_waiter, last_waiter; /* streams, linked by next_waiter */
    /* A captured event's signal is a pattern, of which each run of the graph gets a copy. */
    uint32_t pattern_stream, pattern_position;
    uint32_t copy_run;
    SignalId copy;
} Signal;

/* A device fault that no call has reported yet. */
typedef struct {
    Code code;
    uint32_t finding;
} Fault;

typedef VEC(QueueEntry) Entries;

/* A point in a stream that a sync waits for. */
typedef struct {
    uint32_t stream;
    TaskId task; /* the last one before the point, or NONE */
    uint64_t position;
} StreamPoint;

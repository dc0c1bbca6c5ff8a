/* What the calls room keeps: the runtime's objects, and its part of each stream and thread. */
#pragma once

#include "sim/engine/core/entries.h"
#include "sim/engine/resources/state.h"

typedef enum { USE_UNSET, USE_DEFAULT, USE_EXTERNAL } EventUse;

typedef struct {
    uint8_t kind, flags;
    uint8_t record_use, wait_use; /* EventUse */
    bool was_reset;               /* since its last record */
    bool is_promised;             /* a graph waits on `signal`, which the next record must set */
    bool last_record_is_stored;   /* on a stream bound to a graph */
    SignalId signal;
    SignalId captured; /* the pattern, if its last record was in a capture */
    uint32_t capture;  /* the graph of that capture */
    uint32_t pending_waits;
    StreamPoint record; /* its task is NONE if it was never recorded */
} Event;

typedef enum { LIFE_UNBORN, LIFE_ALIVE, LIFE_DESTROYED } Life;

typedef struct {
    uint8_t life, kind;
    uint32_t card;
    CallId changed_by; /* the call that created or destroyed it */
    uint32_t index;    /* of its stream, context, graph or HostObject; a notify's signal */
    union {
        Event event;
        NotifyKind notify_kind;
        int64_t size_bytes;
    };
} ObjectState;

/* Units of a semaphore, and the call that signalled them. */
typedef struct {
    int64_t count;
    uint32_t row;
} Tokens;

/* A lock, a semaphore, or the end of a thread. */
typedef struct {
    Ids waiters;
    uint32_t owner; /* the thread that holds the lock, or NONE; for a thread's end, that thread */
    CallId taken_by;
    uint32_t released_row;
    int64_t count;
    VEC(Tokens) tokens; /* only for an observer; from next_tokens on */
    uint32_t next_tokens;
} HostObject;

typedef struct {
    uint32_t rank, card;
    uint32_t default_stream, host_func_thread;
    Ref object; /* 0 for a device's default context */
    bool alive;
    Ids streams;
    Ids syncing_threads, list_waiters;
    FailureMode failure_mode;
    Fault stopped_by; /* under stop-on-failure */
} Context;

/* One device of one rank, which is a process. */
typedef struct {
    uint32_t card;
    uint32_t default_context, references;
} RankDevice;

/* The hardware behind a device. Ranks that name one card share it as their device 0. */
typedef struct {
    uint32_t rank, number;  /* the first rank to use it, and the device that it is there */
    uint32_t graph_streams; /* that captured graphs have */
    Usage used;
    uint32_t events_refused; /* declared events for which no id was left */
    Ids peers;               /* cards that it may copy to */
    Resources resources;
} Card;

typedef struct {
    uint32_t stream; /* the stream that stores and runs the tasks */
    uint32_t source; /* the stream that they were captured from, or NONE */
    bool is_head;
} GraphStream;

typedef struct {
    VEC(GraphStream) streams; /* the first is for the stream that began the capture */
    uint32_t context;
    uint32_t capturing_thread; /* NONE once it is finished */
    CaptureMode mode;
    bool invalidated;
    uint32_t own_stream; /* where a blocking execution runs, or NONE */
} Graph;

/* The nth collective of a group. */
typedef struct {
    uint32_t arrived;
    uint32_t first_waiter; /* streams, linked by next_waiter */
    TaskId link_builder;   /* its first task, if it is the group's first of its kind; else NONE */
} Meeting;

typedef struct {
    VEC(Meeting) meetings;
    Ids issued;            /* by member: collectives submitted */
    Numbers ended_ns;      /* by member: the end of its latest */
    Ids latest;            /* by member: the task that started last, or NONE */
    uint32_t linked_kinds; /* a bit for each CollectiveKind that has been issued */
    uint32_t timeout;      /* the first, in CallState.peer_timeouts, or NONE */
} GroupState;

/* A wait for peers that timed out. */
typedef struct {
    uint32_t finding;
    TaskId task;
    uint32_t link;      /* as its entry had */
    uint32_t followers; /* later timeouts in its group */
    const char *setting;
    int64_t most_ns;
} PeerTimeout;

/* See flights.h. */
typedef struct {
    int64_t duration_ns;
    TaskId last_arrival;
    uint32_t moving;
    uint32_t first_done; /* streams, linked by next_waiter */
} Flight;

typedef struct {
    uint32_t number; /* of its head's flight, from 1; 0 if it is in none */
    int64_t done_ns; /* NO_TIME while it is moving */
} StreamFlight;

typedef enum { SIDE_SEND, SIDE_RECEIVE, SIDE_COUNT } TransferSide;

/* A task that sends and receives: see transfers.h. */
typedef struct {
    TaskId task;
    bool is_waiting;             /* it is at its stream's head, and has transfers left */
    uint32_t next[SIDE_COUNT];   /* the pairing whose turn it is, or NONE */
    int64_t free_ns[SIDE_COUNT]; /* when the transfer before that one ends */
    int64_t modelled_ns;         /* of the whole task; 0 if no transfer has a size */
} Exchange;

typedef struct {
    int64_t bytes;
    uint32_t rank_number;
    uint32_t exchange; /* NONE until this end is issued */
    uint32_t next;     /* the pairing after this one on that side of the exchange, or NONE */
} PairingEnd;

/* One send and its receive. */
typedef struct {
    PairingEnd ends[SIDE_COUNT];
    uint32_t sequence; /* in its channel */
    bool is_one_sided; /* the other end is outside the program */
} Pairing;

/* The transfers from one rank to another in one group. */
typedef struct {
    Ids pairings;
    uint32_t issued[SIDE_COUNT];
} TransferChannel;

typedef struct {
    uint32_t subscriber;
    bool has_host_funcs;
    StreamPoint last_callback; /* its last blocking callback; position 0 if none */
} StreamCallbacks;

typedef struct {
    uint32_t stores_in; /* the stream that keeps its tasks for a graph, or NONE */
    uint32_t graph;     /* the graph that captures it or that it is bound to, or NONE */
    Entries stored;
    bool takes_graph_stream; /* counts in Card.graph_streams */
} StreamStorage;

#define NEW_STREAM_CALL_STATE                                                                      \
    .callbacks.subscriber = NONE, .storage = {.stores_in = NONE, .graph = NONE}

typedef struct {
    VEC(StreamPoint) points; /* what its current call waits for, from `next` on */
    uint32_t next;
} ThreadSync;

typedef struct {
    CaptureMode mode;
    uint32_t restricting; /* how many captures it has begun in a mode that restricts it */
} ThreadCapture;

typedef struct {
    Ids due; /* callback tasks, from next_due on */
    uint32_t next_due, due_until;
    uint32_t served_streams, served_card;
    bool has_served;
} ThreadCallbacks;

typedef struct {
    VEC(ObjectState) objects; /* by Ref */
    VEC(HostObject) host_objects;
    VEC(Context) contexts;
    VEC(Card) cards;
    VEC(Graph) graphs;
    VEC(GroupState) groups;
    VEC(Exchange) exchanges;
    VEC(Pairing) pairings;
    VEC(TransferChannel) channels;
    VEC(PeerTimeout) peer_timeouts;
    VEC(Flight) flights;
    Map channels_by_key;
    Map named_cards;       /* by Rank.card */
    Map members;           /* (group, rank number) to its position in the group */
    Map values;            /* a call_value_key to its signal */
    Ids record_waiters;    /* threads waiting for an event's first record call */
    struct Models *models; /* NULL until one is used */
    uint32_t graph_runs;
} CallState;

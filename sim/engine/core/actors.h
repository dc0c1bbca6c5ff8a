/* The two things that move: a stream is a ring of entries, and a thread is a stack of blocks. The
 * first member of each is its alarm, as alarm_fire needs, and the last belong to the other rooms.
 */
#pragma once

#include "sim/engine/calls/state.h"
#include "sim/engine/core/agenda.h"
#include "sim/engine/timing.h"

typedef enum {
    STREAM_IDLE,
    STREAM_ARRIVING, /* its head starts at the alarm */
    STREAM_RUNNING,  /* its head ends at the alarm; see resources/running.h if it has none */
    STREAM_AWAITS_SIGNAL,
    STREAM_AWAITS_RESOURCES,
    STREAM_AWAITS_PEERS,
    STREAM_AWAITS_CALLBACK,
    STREAM_ENDLESS,
    STREAM_STOPPED,
} StreamPhase;

typedef struct {
    Alarm alarm;
    QueueEntry *ring;
    uint64_t head, tail; /* count entries from the first ever */
    uint32_t ring_size;  /* 0 or a power of two */
    uint32_t id;
    int64_t slots, free_slots;
    const int64_t *figures;
    StreamPhase phase;
    Cause last; /* the task, or the record, that the head follows */
    StreamClock clock;
    TaskId last_submitted, last_ended;
    TaskId tasks_seen_until; /* the host has seen that the tasks before this one ended */
    uint32_t next_waiter;
    Ids waiting_threads;
    uint64_t wakes_at; /* the first position that one of them waits for */
    VEC(Edge) implied; /* from waits that queued no task, for the next task */
    uint32_t context, card, rank;
    uint32_t create_flags;
    Fault fault;
    uint32_t reports_to; /* the stream whose syncs see its faults */
    bool drops_after_head;
    bool is_counted; /* counts against the stream limit; a graph's own streams do not */
    int64_t aborting_until_ns;
    CallId halted_by; /* the abort, stop or failed task that last ended its work early */
    StreamCallbacks callbacks;
    StreamStorage storage;
    StreamFlight flight;
    StreamShare share;
} Stream;

typedef struct {
    BlockId block;
    uint32_t position;
    int64_t passes_left;
    TaskId callback; /* NONE unless the block is a callback's body */
} Frame;

typedef enum {
    THREAD_BETWEEN_CALLS,
    THREAD_CALLING, /* its call starts, or goes on, at the alarm */
    THREAD_BLOCKED,
    THREAD_RESTING, /* at the end of an open block, or a host function thread with nothing due */
    THREAD_DONE,
} ThreadPhase;

typedef enum {
    AWAITS_STREAM, /* each of these three has a stream in `awaited` */
    AWAITS_SLOT,
    AWAITS_DROPPED_RECORD,
    AWAITS_RECORD_CALL, /* each of these four has an object there */
    AWAITS_LOCK,
    AWAITS_SEMAPHORE,
    AWAITS_THREAD,
    AWAITS_STREAM_LIST, /* has a context there */
    AWAITS_CALLBACK,
} Awaits;

typedef struct {
    Alarm alarm;
    Call call;
    CallId next_call; /* fetched into `call` but not begun, or NONE */
    CallRow row;
    uint32_t row_id, last_kept_row; /* NONE while the row is not in the schedule */
    TaskId first_task;              /* the tasks from here on were submitted after its call began */
    int64_t free_ns;                /* when its last call returns */
    const int64_t *figures;
    VEC(Frame) frames;
    uint32_t id, rank, context;
    ThreadPhase phase;
    uint32_t stage;    /* 0 until a call that may block has done what it must do only once */
    int64_t synced_ns; /* when the host can know that the tasks its call waits for have ended */
    int64_t busy_ns;   /* what the call does itself after any wait: work, a copy */
    Code interruption; /* ends the blocked call */
    bool has_blocked, timed_out;
    Awaits awaits;
    uint32_t awaited;
    uint64_t awaited_position;
    Cause dispatch; /* for the first call of a callback */
    Code last_error;
    bool is_internal;
    ThreadSync sync;
    ThreadCapture capture;
    ThreadCallbacks callbacks;
    ThreadShare share;
} Thread;

/* One rank on its way from a capture to a program. The stages below run in the order given.
 *
 * Recorded start times serve only to find structure (who launched what, who waited for what), to
 * fit a few constants, and to spot stalls. The replay derives every start from those. */
#pragma once

#include "sim/program/measurements.h"
#include "traces/profile/infer/merge_rows.h"
#include "traces/profile/infer/scope_index.h"

/* The constants of the engine's timing rule, between the capture's host and device clocks: with an
 * offset between those, the launch latency or the sync wake-up may be negative. */
typedef enum {
    FIT_LAUNCH_LATENCY,
    FIT_TASK_PERIOD,
    FIT_KERNEL_GAP,
    FIT_TASK_GAP,
    FIT_EVENT_LATENCY,
    FIT_SYNC_WAKEUP,
    FIT_THREAD_WAKEUP,
    FIT_COUNT
} Fitted;

#define STALL_CAUSES(X)                                                                            \
    X(NO_CALL, "no host call in the capture")                                                      \
    X(NO_RECORD, "waited for something outside the capture")                                       \
    X(MISSING_TASK, "a task missing from the capture")                                             \
    X(DEVICE, "unexplained stall")                                                                 \
    X(SYNC, "slow return from a sync")                                                             \
    X(QUEUE_THREAD, "queue thread woke late")

#define X(name, words) STALL_##name,
typedef enum { STALL_CAUSES(X) } StallCause;
#undef X

/* Time that the fitted constants do not explain. It is zero for a sync that returned on time. */
typedef struct {
    int64_t ns;
    uint32_t task; /* NONE for a host call's */
    StallCause cause;
} Stall;

typedef enum {
    STEP_LAUNCH,      /* of a task */
    STEP_SIGNAL,      /* of a channel */
    STEP_AWAIT,       /* of a channel */
    STEP_SYNC_STREAM, /* of a stream */
    STEP_SYNC_EVENT,  /* of a record task */
    STEP_SYNC_DEVICE,
    STEP_COPY, /* a blocking one */
    STEP_NONE,
    /* Until the steps are connected. */
    STEP_MAY_SYNC,
    STEP_ENQUEUE, /* of the Dequeue call that it leads to */
    STEP_DEQUEUE, /* of the same */
    STEP_TASKLESS_WAIT,
} StepKind;

/* A moment at which a host thread acts on the device or on another thread. The time between a
 * thread's steps is its work, less what it spent waiting. */
typedef struct {
    int64_t at_ns;
    int64_t waited_ns; /* up to at_ns */
    int64_t length_ns; /* from at_ns to the call's return */
    uint32_t order;    /* Orders the steps that share an instant. */
    uint32_t subject;
    uint32_t stall; /* or NONE; a sync has one if and only if it blocked */
    uint32_t thread : 28;
    uint32_t kind : 4; /* StepKind */
} HostStep;

typedef VEC(HostStep) HostSteps;

static inline HostStep host_step(StepKind kind, uint32_t thread, int64_t at_ns, uint32_t order) {
    return (HostStep){.at_ns = at_ns,
                      .order = order,
                      .stall = NONE,
                      .thread = thread & 0xfffffffU,
                      .kind = kind & 0xfU};
}

/* A way for one thread to release another: a semaphore in the program. */
typedef struct {
    uint32_t from, to; /* threads; from is NONE for a submission queue, which any thread feeds */
    int64_t last_signal_ns;
    uint32_t last_order;
} Channel;

/* The task cannot start, or if it is a wait cannot end, before the source has ended. */
typedef struct {
    uint32_t task, source;
} TaskEdge;

/* How a collective, a send or a receive is replayed. */
typedef struct {
    CallOp op;
    Ref group; /* may be 0 */
    int64_t duration_ns;
    CallDetail detail;
} CollectivePlan;

typedef struct {
    Capture capture;
    RowCounts before_merge;
    int64_t queue_slots;  /* pending tasks at which the device makes a launch block */
    int64_t most_pending; /* on one stream */

    /* How many calls were logged. They are sorted, and the calls after them stand for flows. */
    uint32_t logged_calls;
    Map partners;           /* an Enqueue's Dequeue, and the other way round */
    uint32_t linked_tasks;  /* How many tasks have a host call. */
    int64_t launch_call_ns; /* the usual length of a launch call */
    int64_t sync_call_ns;   /* and of a sync that had nothing to wait for */
    int64_t fitted[FIT_COUNT];
    Map sources;         /* by task: the task on another stream that it waited for */
    VEC(TaskEdge) edges; /* by task: what else it follows on other streams */
    Ids graph_runs;      /* by task: the run of a graph that it is part of, or NONE */
    VEC(Stall) stalls;
    HostSteps steps; /* in order of time */
    VEC(Channel) channels;
    ScopeIndex scopes;
    bool has_syncs, has_hidden_syncs;

    VEC(CollectivePlan) plans; /* by collective */
    int64_t clock_shift_ns;    /* added to this rank's times to line it up with the others */
    bool meets_earlier_rank;
} Rebuild;

/* link.c: finds each task's host call from ids and flows. */
void link_tasks(Rebuild *rebuild);
/* graph_runs.c: `graph_runs`, their tasks' calls, and the edges at their starts and ends. Leaves
 * IN_MODEL only on the tasks inside a run. */
void find_graph_runs(Rebuild *rebuild);
/* task_edges.c, for a capture without host calls: a task that starts on an idle stream is
 * taken to follow the task that ended last before it. */
void infer_edges_from_idle_time(Rebuild *rebuild);
/* submit.c: removes the drift between the clocks, finds the calls that time alone can tell, and
 * gives every task a submit time that keeps its stream's order. */
void time_submissions(Rebuild *rebuild);
/* fit.c: the constants from FIT_LAUNCH_LATENCY to FIT_TASK_GAP. */
void fit_timing(Rebuild *rebuild);
/* waits.c: `sources` and FIT_EVENT_LATENCY. */
void pair_waits(Rebuild *rebuild);
/* stalls.c: the stalls of tasks, in task order. */
void find_stalls(Rebuild *rebuild);
/* steps.c: each thread's launches, queue traffic and syncs; FIT_THREAD_WAKEUP. */
void list_host_steps(Rebuild *rebuild);
void sort_host_steps(Rebuild *rebuild);
/* thread_waits.c: what the threads waited for; FIT_SYNC_WAKEUP. */
void connect_host_steps(Rebuild *rebuild);

/* join_ranks.c, for all ranks: `clock_shift_ns`, which also puts the first step at 0, and `plans`.
 * The program must have the ranks already. */
void join_ranks(Rebuild *ranks, uint32_t count);
/* emit.c: adds the rank's threads, streams, calls and figures to the program. */
void emit_rank(Rebuild *rebuild, uint32_t rank, Measurements *measurements);

/* The stages up to connect_host_steps, after which the host's calls are freed. They only read the
 * program, so several ranks may go through them at once. */
void rebuild_rank(Rebuild *rebuild);
void rebuild_free(Rebuild *rebuild);

/* With an offset between the clocks, the latency or the wake-up is negative. Only their sum is
 * known, so the host's clock is moved until the latency is a usual one. */
static inline int64_t host_clock_offset_ns(const int64_t fitted[FIT_COUNT]) {
    int64_t latency_ns = fitted[FIT_LAUNCH_LATENCY];
    int64_t wakeup_ns = fitted[FIT_SYNC_WAKEUP];
    if (latency_ns >= 0 && wakeup_ns >= 0) {
        return 0;
    }
    return latency_ns - min64((latency_ns + wakeup_ns) / 2, 5 * NS_PER_US);
}

/* Lateness up to this is the usual scatter. */
static inline int64_t stall_threshold_ns(const int64_t fitted[FIT_COUNT]) {
    return max64(30 * NS_PER_US, fitted[FIT_KERNEL_GAP] / 2);
}

static inline Fitted gap_after(const CapturedTask *task) {
    bool is_counted = row_is_core_kernel(task->type) && !(task->flags & IS_UNCOUNTED);
    return is_counted ? FIT_KERNEL_GAP : FIT_TASK_GAP;
}

/* When its stream could go on to the next task. */
static inline int64_t task_clear_ns(const int64_t fitted[FIT_COUNT], const CapturedTask *task) {
    return task->end_ns + gap_after_task_ns(fitted[FIT_TASK_GAP], fitted[FIT_KERNEL_GAP],
                                            gap_after(task) == FIT_KERNEL_GAP);
}

static inline uint32_t task_thread(const Capture *capture, const CapturedTask *task) {
    return capture->calls.items[task->call].thread;
}

/* Whether their tasks overlap in recorded time. */
static inline bool ran_together(const Rebuild *a, const Rebuild *b) {
    return a->capture.tasks.items[0].start_ns <= vec_last(&b->capture.tasks)->end_ns &&
           b->capture.tasks.items[0].start_ns <= vec_last(&a->capture.tasks)->end_ns;
}

/* task_edges.c. The last gives the latest end of the task's sources in `edges`, or long ago. */
void sort_task_edges(Rebuild *rebuild);
uint32_t first_task_edge(const Rebuild *rebuild, uint32_t task);
int64_t task_edges_end_ns(const Rebuild *rebuild, uint32_t task);

#define each_task_edge(at, rebuild, index)                                                         \
    for (uint32_t at = first_task_edge(rebuild, index); /* NOLINT(bugprone-macro-parentheses) */   \
         (at) < (rebuild)->edges.count && (rebuild)->edges.items[at].task == (index); (at)++)

/* How many of the calls inside another to look through. */
enum { NESTED_CALL_LIMIT = 256 };

/* link.c: the first logged call of the thread to start at or after the time; it is another
 * thread's, or `logged_calls`, if there is none. */
uint32_t first_call_from(const Rebuild *rebuild, uint32_t thread, int64_t time_ns);

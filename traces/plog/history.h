/* What the logs show that each process did.
 *
 * Tasks are numbered in the order of their sending, and a position is how many had been sent: the
 * only clock here. A task is `finished` only where a line proves it; the absence of such a line
 * proves nothing. */
#pragma once

#include "traces/plog/log_files.h"

typedef struct {
    uint32_t file, number; /* of the line that sent it */
    uint32_t stream, thread;
    uint32_t previous, next; /* on its stream */
    uint32_t signal;         /* NONE for work, and where no line gives the id */
    uint32_t source;         /* a wait's record, or NONE */
    uint32_t earlier;        /* for a wait, the last record sent before it, or NONE */
    uint32_t finished_at;    /* the position of the first proof, or NONE */
    Name name;               /* in Logs.texts */
    uint8_t act;             /* Act */
    uint8_t lines_seen;      /* a bit for each LineKind that has told of its sending */
    bool is_silent;          /* a wait that needed no task */
    bool is_stuck;           /* a line names it as unfinished */
    bool timed_out;
    bool seems_new;   /* a wait on an id whose last record had been used up */
    bool is_replayed; /* runs on its real event or notify, since it may explain a hang */
} LoggedTask;

typedef struct {
    uint32_t process, id;
    uint16_t device;
    uint32_t first, last, first_unfinished; /* tasks */
    bool is_awaited;                        /* by a sync that never returns */
} LoggedStream;

/* An event id or a notify id, which the runtime hands out again and again. */
typedef struct {
    uint32_t process, id;
    uint16_t device;
    bool is_notify;
    bool is_recorded_in_graph;
    uint32_t graph_wait; /* a line that stores a wait for it in a graph, or NONE */
    Ids tasks;
} LoggedSignal;

typedef enum { SYNC_OPEN, SYNC_RETURNED, SYNC_ABANDONED } SyncState;

typedef struct {
    uint32_t line; /* in Logs.lines */
    uint32_t stream, thread;
    uint32_t position, last_task; /* when it began, and what it waits for */
    SyncState state;
} LoggedSync;

typedef struct {
    uint32_t process, id;
    uint16_t device;
    uint32_t sync; /* that it is inside, or NONE */
} LoggedThread;

typedef struct {
    uint32_t pid;
    uint32_t task_count, file_count, last_file;
    uint32_t startup_file; /* holds a line from the process's start, or NONE */
    uint16_t device;
    bool has_several_devices;
    bool start_is_lost; /* rotated away, as far as can be told */
    bool is_stalled;    /* it reported a stall, and has sent nothing since */
    bool is_hung;
} LoggedProcess;

/* A stall, a timeout or a snapshot. */
typedef struct {
    uint32_t line, position;
    uint32_t stream;
    uint32_t task; /* NONE if its sending is not in the logs */
    uint32_t sync; /* of a stall */
} Alert;

typedef struct {
    uint32_t task, position;
} Proof;

typedef struct {
    const Logs *logs;
    VEC(LoggedProcess) processes;
    VEC(LoggedThread) threads;
    VEC(LoggedStream) streams;
    VEC(LoggedSignal) signals;
    VEC(LoggedTask) tasks;
    VEC(LoggedSync) syncs;
    VEC(Alert) alerts;
    VEC(Proof) proofs; /* that a task, and so all before it on its stream, had finished */
    uint32_t captured_count;
    bool some_process_runs; /* has a thread that may yet send something */
    bool
        order_is_assumed; /* some hang rests on an order of records and resets that is not logged */
} LogHistory;

#define RERUN_HELP                                                                                 \
    "run the job again with 'export ASCEND_MODULE_LOG_LEVEL=RUNTIME=1', which logs every record "  \
    "and wait, and give aclsim the folder $HOME/ascend/log"

/* history.c */
void log_history_build(LogHistory *history, const Logs *logs);
void log_history_free(LogHistory *history);

/* pairing.c: finds each wait's record, what has finished, and which processes hang. */
void log_history_pair(LogHistory *history);

/* emit.c */
void log_history_emit(const LogHistory *history, Program *program);

/* alerts.c */
void log_history_report_alerts(const LogHistory *history, Program *program);
/* report.c: the findings and notes that come from lines, not from the replay. */
void log_history_report(const LogHistory *history, Program *program);

static inline LoggedTask *logged_task(const LogHistory *history, uint32_t task) {
    return &history->tasks.items[task];
}

static inline LoggedProcess *stream_process(const LogHistory *history, uint32_t stream) {
    return &history->processes.items[history->streams.items[stream].process];
}

/* Whether the wait's record could be one that these logs do not show. */
bool record_may_be_unlogged(const LogHistory *history, uint32_t wait);
/* Whether it is the wait that follows the start of a graph or a model. */
bool waits_for_graph(const LogHistory *history, uint32_t wait);
/* The stream's id, with its device if the process has several. */
ShortText stream_label(const LogHistory *history, uint32_t stream);

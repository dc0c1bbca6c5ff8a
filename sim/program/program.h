/* What every input becomes: per rank, per host thread, a list of runtime calls.
 *
 * Calls lie in one flat array and blocks list them by id, so an edit changes a list and every call
 * keeps its id. The tables only grow, and may grow while an engine runs the program. */
#pragma once

#include "model/device/device.h"
#include "sim/program/call.h"
#include "sim/program/finding.h"
#include "sim/program/input_kind.h"

typedef enum {
    OBJECT_STREAM,
    OBJECT_EVENT,
    OBJECT_NOTIFY,
    OBJECT_BUFFER,
    OBJECT_CONTEXT,
    OBJECT_GRAPH,
    OBJECT_LOCK,
    OBJECT_SEMAPHORE,
    OBJECT_THREAD,
    OBJECT_GROUP,
    OBJECT_MODEL
} ObjectKind;

/* NULL-terminated. */
extern const char *const OBJECT_KIND_WORDS[];

typedef enum { MEMORY_DEVICE, MEMORY_PINNED, MEMORY_PAGEABLE } MemoryKind;

/* A named handle. Calls may create and destroy it many times. */
typedef struct {
    uint8_t kind;    /* ObjectKind */
    uint8_t variety; /* a buffer's MemoryKind; a declared object's EventKind or NotifyKind */
    bool declared;   /* exists from the start, in the default context of its rank's device 0 */
    Name name;
    uint32_t rank; /* in Program.ranks; NONE when all ranks share it */
    uint32_t line;
    uint32_t create_flags; /* of a declared event or stream */
    uint32_t index;        /* in Program.threads, Program.groups or Program.networks */
} Object;

typedef struct {
    Ids calls;
    bool open; /* more calls may follow: a live program, or a log that just stops */
} Block;

typedef struct {
    Ref object;
    BlockId body;
    bool has_context; /* starts in the default context of device 0 */
} ProgramThread;

typedef struct {
    uint32_t number;        /* as the job knows it */
    FigureSettings figures; /* where it differs from Program.device: a capture's fitted constants */
    bool has_card;          /* else it has a card to itself */
    uint32_t card;          /* its device 0, counted through the cluster; ranks may share one */
} Rank;

typedef struct {
    Ref buffer;
    bool writes;
    int64_t offset_bytes, size_bytes; /* a size of 0 is the whole buffer */
} Access;

typedef VEC(Access) Accesses;

/* One past the last byte. */
static inline int64_t access_end(const Access *access) {
    return access->size_bytes && access->size_bytes < INT64_MAX - access->offset_bytes
               ? access->offset_bytes + access->size_bytes
               : INT64_MAX;
}

typedef enum {
    CORE_UNKNOWN,
    CORE_CUBE,
    CORE_VECTOR,
    CORE_MIX,
    CORE_AI_CPU,
    CORE_MEDIA /* The first of DVPP's engines, which follow in the order of MediaEngine. */
} CoreKind;

/* What a kernel computes, in the notation of the profiler's tables: "8,2048;1", "FLOAT16;INT64".
 * Compared byte by byte, so it must have no padding. */
typedef struct {
    Name type;
    Name input_shapes, input_dtypes, input_formats;
    Name output_shapes, output_dtypes, output_formats;
    Name attributes; /* a JSON object */
    uint32_t core;   /* CoreKind */
    uint32_t blocks, mix_blocks;
} Operator;

typedef struct {
    int64_t start_ns, end_ns;
} Span;

/* A process of the job that some logs came from. What they do not say is NONE, or the name 0. */
typedef struct {
    uint32_t rank; /* HCCL's number for it in `group`, the largest of its communicators */
    uint32_t pid, device;
    Name host, group;
} JobProcess;

typedef struct {
    const InputKind *input;
    Name source;   /* the file that the calls' lines count in */
    Device device; /* its name is NULL until one is chosen */
    Names names;
    VEC(Rank) ranks;
    VEC(ProgramThread) threads;
    VEC(Ids) groups;                    /* members, as indices in `ranks` */
    VEC(Ids) outside_members;           /* by group: see sim/program/communication.h */
    VEC(struct PeerTransfer) transfers; /* likewise */
    VEC(Object) objects;
    VEC(Block) blocks;
    VEC(Call) calls;
    VEC(CallDetail) details;
    VEC(Operator) operators;
    VEC(struct Scope) scopes;     /* see sim/program/scopes.h */
    VEC(struct Network) networks; /* see sim/program/models.h */
    VEC(struct ModelSetting) settings;
    Accesses accesses;
    Ids notes;         /* Names: a sentence each for the summary, on what the input limits */
    Findings findings; /* the reader's own, such as `truncated` */
    VEC(JobProcess) processes;
    Ids root_ranks; /* from logs: the ranks to look at first, by HCCL's numbers */
    Map details_by_hash, operators_by_hash, settings_by_hash;
} Program;

void program_init(Program *program);
/* Shares nothing with the original. */
Program program_clone(const Program *program);
void program_free(Program *program);

uint32_t program_add_rank(Program *program, uint32_t number);
/* Always a new object: names need to be unique only among one kind in one rank, and that is the
 * caller's to ensure. */
Ref program_add_object(Program *program, ObjectKind kind, uint32_t rank, const char *name);
Ref program_declare(Program *program, ObjectKind kind, uint32_t rank, const char *name,
                    unsigned variety);
/* Returns the index in `threads`. The thread has a context and an empty body. */
uint32_t program_add_thread(Program *program, uint32_t rank, const char *name);
/* Takes over `members`. */
Ref program_add_group(Program *program, const char *name, Ids members);
BlockId program_add_block(Program *program);
/* With NONE for the block, the call is in no list yet. */
CallId program_add_call(Program *program, BlockId block, Call call);
/* Equal values get the same index. */
uint32_t program_add_detail(Program *program, CallDetail detail);
uint32_t program_add_operator(Program *program, Operator operator_spec);
void program_add_note(Program *program, const char *format, ...) PRINTF_LIKE(2, 3);

/* The program's figures with the rank's own applied. */
void program_rank_figures(const Program *program, uint32_t rank, int64_t figures[FIGURE_COUNT]);
/* Changes the figure in the ranks that have their own, which would hide the device's. */
void program_override_ranks(Program *program, FigureSetting setting);

/* Whether more calls may follow in any block. */
bool program_is_open(const Program *program);

static inline const char *program_text(const Program *program, Name name) {
    return names_text(&program->names, name);
}

static inline const char *object_name(const Program *program, Ref object) {
    return program_text(program, program->objects.items[object].name);
}

static inline const CallDetail *call_detail(const Program *program, const Call *call) {
    return &program->details.items[call->detail];
}

/* The figure that gives a runtime call its host time. Not for PURPOSE_HOST. */
static inline Figure host_cost_figure(CallOp op) {
    static const Figure by_purpose[] = {
        [PURPOSE_MANAGE] = FIGURE_OTHER_CALL,    [PURPOSE_WORK] = FIGURE_LAUNCH_CALL,
        [PURPOSE_DELEGATE] = FIGURE_LAUNCH_CALL, [PURPOSE_MARKER] = FIGURE_EVENT_CALL,
        [PURPOSE_SYNC] = FIGURE_SYNC_CALL,       [PURPOSE_RUN] = FIGURE_SYNC_CALL};
    return by_purpose[op_purpose(op)];
}

/* What the call costs its thread, given the rank's figures. */
static inline int64_t call_host_ns(const int64_t *figures, const Call *call) {
    if (call->host_ns != NO_TIME) {
        return call->host_ns;
    }
    return op_purpose(call->op) == PURPOSE_HOST ? 0 : figures[host_cost_figure(call->op)];
}

/* From the end of a task to the earliest start of the next on its stream. A kernel is counted if
 * the profiler took counters for it. */
static inline int64_t gap_after_task_ns(int64_t task_gap_ns, int64_t kernel_gap_ns,
                                        bool is_counted_kernel) {
    return max64(task_gap_ns, is_counted_kernel ? kernel_gap_ns : 0);
}

static inline int64_t call_gap_after_ns(const int64_t *figures, const Call *call, TaskKind kind) {
    return gap_after_task_ns(figures[FIGURE_TASK_GAP], figures[FIGURE_KERNEL_GAP],
                             kind == TASK_KERNEL && !(call->flags & CALL_UNCOUNTED));
}

const char *call_task_name(const Program *program, const Call *call);
/* The vendor's function, or the scenario's word for what is no runtime call. */
const char *call_api_name(const Program *program, const Call *call);
Place call_place(const Program *program, const Call *call);
/* Whether it is a copy or a memset for which the runtime returns success before any check. */
bool call_moves_nothing(const Program *program, const Call *call);
/* Whether it is a copy from or to pageable memory, which the host makes even if it is "async". */
bool call_moves_pageable(const Program *program, const Call *call);
/* Replaces the list with what the call or its task touches, a copy's two ends included. */
void call_list_accesses(const Program *program, const Call *call, Accesses *accesses);

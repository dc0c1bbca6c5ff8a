/* The virtual runtime: one program, one engine and one log for the process, behind one lock.
 *
 * A call enters the library, is logged, translated and appended to its thread's calls in the
 * program, and waits until the engine has run it. `aclsim exec` reports from the log, which
 * survives a crash. Unless a function says otherwise, its caller must be between library_enter and
 * library_leave. */
#pragma once

#include "sim/engine/live.h"
#include "tools/recorder/log.h"
#include "tools/virtual/include/aclsim.h"
#include "tools/virtual/unmodelled.h"
#include "traces/recording/cost_table.h"
#include "traces/recording/translate.h"

typedef enum {
    LIVE_RUNNING, /* It runs the program's code, or is being served in the library. */
    LIVE_ARRIVED, /* It has entered the library and waits to be served. */
    LIVE_IN_ENGINE,
    LIVE_TIMED, /* It waits in the library for another thread, or else for its deadline. */
} LiveState;

/* Tells any thread whether a wait can end. With no function, it ends only at its deadline. */
typedef struct {
    bool (*is_ready)(void *object);
    void *object;
} Readiness;

typedef struct {
    uint64_t handle; /* pthread_t */
    int32_t tid;
    uint32_t host_thread, engine_thread; /* NONE until it has made a call that the engine runs */
    LiveState state;
    uint32_t wakeups; /* Atomic. It sleeps on this futex while it waits in the library. */
    bool is_arriving; /* Atomic. It is waiting for the library's lock. */
    bool in_library, is_pausing;
    bool has_called; /* It has called the runtime, and not only slept or joined. */
    bool runs_host_funcs, in_callback;
    bool was_left_behind; /* Virtual time moved on while it was outside the library. */
    uint32_t times_over_cpu_limit;
    uint32_t idle_checks;                 /* checks in a row that found its CPU time unchanged */
    int64_t checked_cpu_ns;               /* its CPU time at the latest check */
    int64_t deadline_ns;                  /* when its timed wait ends, or NO_TIME */
    int64_t timeout_at_ns;                /* when its latest call times out, or INT64_MAX */
    Readiness readiness;                  /* of its timed wait */
    int64_t asleep_since_ns, cpu_base_ns; /* Both are NO_TIME until another thread checks on it. */
    CallOp op;              /* The call that it waits for, or OP_COUNT between callbacks. */
    int64_t found_ended_ns; /* the end of the task that its latest query found complete */
    TaskId last_task;
    uint32_t fruitless_calls; /* in a row: queries, timeouts and sleeps */
    uint32_t fruitless_polls; /* those of them that were queries or timeouts */
    int64_t polling_since_ns;
    RecordingEntry last_poll;
    uint64_t answered_at; /* The session's `activity` when its latest call began. */
    int64_t pause_ns;     /* How long it must really sleep after leaving the library. */
    aclsimStandIn next_stand_in;
    uint32_t limiting_stream; /* The stream whose core limits it uses, counted from 1, or 0. */
} LiveThread;

/* What a task or call does to real memory, or which host code it runs. */
typedef struct {
    void *to;
    const void *from;
    size_t size_bytes;
    aclsimStandIn stand_in;
    aclrtCallback callback; /* its argument is `to` */
    uint64_t function;      /* a kernel's handle */
    uint64_t caller;        /* of a copy or a fill */
    uint32_t log_slot, tid;
    uint32_t input_count, output_count; /* of a model: `from` lists their RecordedBuffers */
    uint32_t fill;                      /* the four bytes that a memset repeats */
} LiveEffect;

struct aclrtExceptionInfo {
    uint32_t task, stream, thread, device, code;
    void *args;
    uint32_t args_bytes;
    uint64_t function;
};

typedef struct {
    uint64_t start, size_bytes;
    uint32_t task_count; /* Tasks with a lower id may still use the block. */
} FreedBlock;

/* A word of memory that a stream writes or waits on, and the value that the engine knows. */
typedef struct {
    uint64_t address, known;
} Watch;

/* While a thread outside the library may return without being woken, virtual time must not run
 * faster than real time. */
typedef struct {
    bool applies;
    int64_t from_ns, from_real_ns;
} RealTimeLimit;

typedef struct {
    uint64_t handle, size_bytes;
    int64_t file_offset;
    uint32_t mapping_count;
    bool is_freed; /* The program has freed it, and it goes with its last mapping. */
} PhysicalMemory;

typedef struct {
    uint64_t start, size_bytes;
    uint32_t physical; /* in `physicals`; NONE for a reservation */
} AddressRange;

/* All physical memory lies in one file, since a process may open only a few. */
typedef struct {
    VEC(PhysicalMemory) physicals;
    Map physicals_by_handle;
    VEC(AddressRange) ranges;
    int file; /* It is open once it has bytes. */
    int64_t file_bytes;
} VirtualMemory;

/* A forked child starts with an empty one. */
typedef struct {
    Program program;
    Engine *engine;
    Translator translator;
    Log log;
    int64_t figures[FIGURE_COUNT];
    Ids visible_devices; /* the machine's own id of each of the program's devices */
    CostTable costs;
    int64_t patience_ns;
    bool reports_itself; /* The program runs without `aclsim exec`. */
    VEC(LiveThread *) threads;
    VEC(LiveThread *) by_engine_thread;
    uint32_t new_threads_arriving; /* Atomic. Threads that wait for the lock for the first time. */
    RealTimeLimit real_time_limit;
    uint64_t last_to_leave; /* the thread that most recently went back to the program */
    uint64_t activity;      /* Counts all that happens, except fruitless calls (see polling.h). */
    uint32_t open_host_funcs, host_func_thread_count;
    Ids callback_by_engine_thread; /* the call whose callback it must run now, or NONE */
    VEC(LiveEffect) effects;
    Ids effect_by_call;
    Arena arguments;
    VEC(FreedBlock) freed;
    uint32_t ended_tasks; /* At least this many of the first tasks have ended. */
    VirtualMemory virtual_memory;
    VEC(Watch) watches;
    /* This is not a real thread. It tells the engine when a watched word changes. */
    LiveThread memory_writer;
    VEC(aclrtExceptionInfo) exceptions;
    aclrtExceptionInfoCallback on_exception;
    Map stand_ins_by_name, priorities, gears_by_model, unloaded_models, options;
    VEC(aclsimStandIn) stand_ins;
    uint32_t model_count;
    uint64_t op_timeout_us; /* 0 until the program sets one */
} Session;

extern Session session;

typedef enum {
    HANDLE_OBJECT = 1,
    HANDLE_CONTEXT,
    HANDLE_GRAPH,
    HANDLE_BINARY,
    HANDLE_ARGUMENTS,
    HANDLE_OTHER
} HandleSpace;

/* Handles are numbers, not addresses: they are the same on every run, and safe when stale. */
static inline uint64_t handle_make(HandleSpace space, uint32_t number) {
    return UINT64_C(0xac0000000000) | (uint64_t)space << 36 | (uint64_t)number << 4;
}

/* NONE if the handle is of another space. */
static inline uint32_t handle_number(uint64_t handle, HandleSpace space) {
    uint32_t number = (uint32_t)(handle >> 4);
    return handle == handle_make(space, number) ? number : NONE;
}

/* session.c */

/* With the lock held. Ends the process if a setting is wrong. */
void session_start(void);
/* Ends the process, after the report if nobody else will print it. */
_Noreturn void session_end_in_hang(void);
_Noreturn void session_fail(const Error *error);
void session_say(const char *format, ...) PRINTF_LIKE(1, 2);

/* submit.c */

/* Logs an entry that takes no time and that the translator need not see. */
void live_mark(const LiveThread *thread, RecordingEntry entry, const LogPayload *payload);
/* Makes the call. On success the entry's value is what it returns. `effect` may be NULL. */
Code live_submit(LiveThread *self, RecordingEntry *entry, const LogPayload *payload,
                 const LiveEffect *effect);
/* The same for a thread that does not wait for the result. */
void live_post(LiveThread *thread, RecordingEntry entry, const LogPayload *payload);
/* Spends that much virtual time, and at least 1 ns. */
void live_sleep(LiveThread *self, int64_t ns, uint64_t caller);
/* Runs the callbacks that the engine has handed to this thread. */
void live_run_callbacks(LiveThread *self);

/* calls.c */

/* Enters the library, makes the call, stores its value and leaves again. */
aclError live_call(RecordingEntry *entry, const LogPayload *payload, void *output,
                   size_t output_bytes);

/* errors.c. Call these from outside library_enter and library_leave. */

/* Remembers a failure as the thread's last, and returns its code. */
aclError note_failure(Code code, const char *function, const char *reason);
/* Refuses a call before it reaches the engine, with a finding. */
aclError refuse_call(const char *function, uint64_t caller, Code code, const char *reason);
aclError answer_call(const char *function, uint64_t caller, Code code);

#define REFUSE(code, reason) refuse_call(__func__, CALLER, code, reason)
#define REFUSE_NULL() REFUSE(CODE_INVALID_PARAM, "an argument is NULL")
/* CODE_OK, or a refusal in the words of the code itself. */
#define ANSWER(code) answer_call(__func__, CALLER, code)
/* Returns a refusal unless `check` is CODE_OK, and otherwise makes the assignments. */
#define ANSWER_WITH(check, ...)                                                                    \
    Code code = (check);                                                                           \
    return code ? ANSWER(code) : ((void)(__VA_ARGS__), CODE_OK)

/* effects.c */

void effects_observe(void *unused, const Engine *engine, const Happening *happening);
void effect_attach(CallId call, const LiveEffect *effect);
/* NULL if the call has none. */
const LiveEffect *effect_of(CallId call);
void effect_apply(CallId id);
/* The earliest task that has not ended. */
TaskId first_open_task(void);
/* 0 if the host has no such memory. */
uint64_t memory_allocate(uint64_t size_bytes);
void memory_release(uint64_t start, uint64_t size_bytes);
void watch_add(uint64_t address);
/* Call this for memory that the program gives up. */
void watches_remove(uint64_t start, uint64_t size_bytes);
/* Tells the engine of watched words that something else has written. */
void watches_check(void);

/* kernels.c */

/* Declares the duration that --costs gives a kernel, unless the program has declared a cost, and
 * returns the stand-in to run. */
aclsimStandIn prepare_work(LiveThread *self, const char *name, bool is_model);
/* Makes a launch whose entry has the arguments' address in `other` and their size in `amount`. */
Code launch_kernel(LiveThread *self, RecordingEntry *entry, const LogPayload *payload);

/* devices.c */

/* The op timeout that the hardware makes of a request: a whole number of its intervals. */
uint64_t op_timeout_rounded_us(uint64_t requested_us);

/* streams.c */

/* CODE_OK if the stream exists now; NULL is the thread's default stream. */
Code stream_facts(const LiveThread *self, aclrtStream handle, StreamFacts *facts);
/* Call this from outside library_enter and library_leave. */
void announce_stream(uint64_t stream, aclrtStreamState state);

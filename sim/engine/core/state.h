/* The engine's state, which only the files under sim/engine see. Streams and threads never move in
 * memory. Everything else does, so hold indices across calls that may add to it. */
#pragma once

#include "model/base/units.h"
#include "sim/costing/costing.h"
#include "sim/engine/core/actors.h"
#include "sim/engine/engine.h"

/* The files that every task passes through are compiled as one (see CMakeLists.txt). A hot function
 * takes in all that it calls there, except what is marked rare. */
#define HOT_PATH __attribute__((flatten))
#define RARE_PATH __attribute__((noinline))

typedef struct {
    int64_t figures[FIGURE_COUNT];
    VEC(RankDevice) devices;
    bool initialised, finalised;
    int64_t wait_timeout_ns, op_timeout_ns;
    uint32_t global_captures;
} RankState;

/* A timeout whose finding is completed at the end, when it is known how late the work was. */
typedef struct {
    uint32_t finding;
    int64_t since_ns, unit_ns;
    Ids tasks;       /* the tasks that a sync waited for */
    SignalId signal; /* the signal that a wait task waited for, or NONE */
    QueueEntry wait;
    int64_t came_ns;
} Timeout;

struct Engine {
    const Program *program;
    EngineOptions options;
    bool keeps_use; /* the caller asked for every row, and not just an observer */
    Schedule schedule;
    int64_t now_ns;
    Agenda agenda;
    const Alarm *moving; /* the actor being stepped, which the main loop puts back on the agenda */
    int64_t stop_ns;     /* the main loop takes only alarms before this; 0 outside it */
    uint32_t resting_thread;
    uint32_t calls_begun; /* for reports of progress, so it may wrap */
    VEC(Stream *) streams;
    VEC(Thread *) threads;
    VEC(RankState *) ranks;
    VEC(Signal) signals;
    Ids free_signals;
    VEC(Timeout) timeouts;
    Findings ended_cycles; /* deadlocks between ranks that a timeout ended */
    Map findings_seen;     /* (call, kind and code) to its finding */
    Ids fault_reports;     /* by finding: FAULT_RAISED and FAULT_REPORTED */
    uint32_t signals_made;
    uint32_t started_threads; /* of the program's */
    bool has_core_limits;     /* some call has set one */
    Map device_core_limits;   /* by rank and device, packed: see resources/core_limits.h */
    CallState calls;
    Costing costing;
    Names phrases;
    Error failure;
};

static inline Stream *stream_at(const Engine *engine, uint32_t id) {
    return engine->streams.items[id];
}

static inline Thread *thread_at(const Engine *engine, uint32_t id) {
    return engine->threads.items[id];
}

static inline Task *task_at(const Engine *engine, TaskId id) {
    return &engine->schedule.tasks.items[id];
}

static inline Signal *signal_at(const Engine *engine, SignalId id) {
    return &engine->signals.items[id];
}

static inline ObjectState *object_at(const Engine *engine, Ref ref) {
    return &engine->calls.objects.items[ref];
}

static inline bool object_is_alive(const Engine *engine, Ref ref, ObjectKind kind) {
    return ref && object_at(engine, ref)->life == LIFE_ALIVE &&
           object_at(engine, ref)->kind == kind;
}

/* Of a lock, a semaphore or a thread. */
static inline HostObject *host_object_at(const Engine *engine, Ref ref) {
    return &engine->calls.host_objects.items[object_at(engine, ref)->index];
}

static inline Context *context_at(const Engine *engine, uint32_t id) {
    return &engine->calls.contexts.items[id];
}

static inline Card *card_at(const Engine *engine, uint32_t id) {
    return &engine->calls.cards.items[id];
}

static inline const Call *call_at(const Engine *engine, CallId id) {
    return &engine->program->calls.items[id];
}

static inline const CallDetail *detail_at(const Engine *engine, CallId id) {
    return call_detail(engine->program, call_at(engine, id));
}

static inline const CallDetail *thread_detail(const Engine *engine, const Thread *thread) {
    return call_detail(engine->program, &thread->call);
}

/* The stream that a call of the thread would name by `ref`, or NONE if there is none now. */
static inline uint32_t thread_named_stream(const Engine *engine, const Thread *thread, Ref ref) {
    if (ref) {
        return object_is_alive(engine, ref, OBJECT_STREAM) ? object_at(engine, ref)->index : NONE;
    }
    return thread->context == NONE ? NONE : context_at(engine, thread->context)->default_stream;
}

/* To go through all actors, they are numbered with the streams first. */
static inline uint32_t actor_count(const Engine *engine) {
    return engine->streams.count + engine->threads.count;
}

static inline Actor nth_actor(const Engine *engine, uint32_t n) {
    bool is_thread = n >= engine->streams.count;
    return (Actor){is_thread, is_thread ? n - engine->streams.count : n};
}

static inline Alarm *actor_alarm(const Engine *engine, Actor actor) {
    return actor.is_thread ? &thread_at(engine, actor.index)->alarm
                           : &stream_at(engine, actor.index)->alarm;
}

static inline QueueEntry *entry_at(const Stream *stream, uint64_t position) {
    return &stream->ring[position & (stream->ring_size - 1)];
}

static inline QueueEntry *head_entry(const Stream *stream) {
    return entry_at(stream, stream->head);
}

static inline Happening happening_make(HappeningKind kind) {
    return (Happening){.kind = kind,
                       .thread = NONE,
                       .stream = NONE,
                       .row = NONE,
                       .task = NONE,
                       .call = NONE,
                       .record = NONE};
}

/* Tells the observer, if there is one, which record call the wait is bound to. */
static inline void observe_binding(Engine *engine, CallId wait, CallId record) {
    if (engine->options.observe) {
        Happening happening = happening_make(HAPPENED_WAIT_BOUND);
        happening.call = wait;
        happening.record = record;
        engine->options.observe(engine->options.observer, engine, &happening);
    }
}

/* Stops the run for good: engine_finish returns the message. */
#define engine_fail(engine, place, ...)                                                            \
    ((engine)->failure.kind                                                                        \
         ? (void)0                                                                                 \
         : (void)fail_at(&(engine)->failure, (place).file, (place).line, __VA_ARGS__))

/* Sets when an actor next moves, replacing any earlier alarm. */
static inline void alarm_set(Engine *engine, Alarm *alarm, AlarmKind kind, uint32_t id,
                             int64_t at_ns) {
    *alarm = alarm_make(kind, id, at_ns);
    if (alarm != engine->moving) {
        agenda_push(&engine->agenda, *alarm);
    }
}

/* If no other actor is due first, moves time to the moving actor's new alarm and returns true. That
 * saves putting the alarm on the heap and taking it off again. */
static inline bool alarm_take_early(Engine *engine, Alarm *alarm) {
    if (*alarm >= engine->agenda.items[0] || alarm_ns(*alarm) >= engine->stop_ns ||
        alarm_is_timer(*alarm)) {
        return false;
    }
    engine->now_ns = alarm_ns(*alarm);
    *alarm = ALARM_NEVER;
    return true;
}

/* The current alarm of the actor that `alarm` names. They differ if it has been replaced. */
static inline Alarm *alarm_owner(const Engine *engine, Alarm alarm) {
    return actor_alarm(engine, (Actor){alarm_is_threads(alarm), alarm_id(alarm)});
}

/* Clears the alarm and takes its actor's next step. */
void alarm_fire(Engine *engine, Alarm *owner);

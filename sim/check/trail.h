/* What happened in one run, as a list of marks in the order that they happened.
 *
 * A mark belongs to one actor and comes after that actor's earlier marks and after its source. That
 * is the happens-before order. A touch marks a use of something whose state depends on who gets
 * there first: a flag, a lock, the tail of a shared stream. */
#pragma once

#include "sim/engine/touches.h"

typedef uint32_t MarkId;

typedef enum {
    MARK_CALL,    /* a call began; the subject is its row */
    MARK_RETURN,  /* its result is known; the subject is its row */
    MARK_SUBMIT,  /* it queued a task; the subject is the task */
    MARK_START,   /* the subject is the task, and the source its submission */
    MARK_END,     /* the subject is the task */
    MARK_FOLLOW,  /* has only a source */
    MARK_QUEUE,   /* the source made room in the queue for the call */
    MARK_TOUCH,   /* the subject is a resource */
    MARK_BLOCKED, /* a touch that never came: it was dropped, or still waits at the end */
} MarkKind;

/* What became of a call's use of its buffers, if it queued no task. */
typedef enum { EFFECT_NONE, EFFECT_ON_HOST, EFFECT_STORED } BufferEffect;

typedef struct {
    uint32_t actor : 24; /* in Trail.actors */
    uint32_t kind : 4;   /* MarkKind */
    uint32_t mode : 4;   /* TouchMode; of a return, BufferEffect */
    CallId call;
    uint32_t subject;
    MarkId source; /* or NONE */
} Mark;

/* Keys name the same thing in every run of a program. */
typedef struct {
    Actor actor;
    uint64_t key;
    MarkId last;
} TrailActor;

/* Some things depend on timing but seldom matter, such as whether a wait is skipped because its
 * record has run. Each level of detail takes more of them into account. */
typedef enum {
    DETAIL_PLAIN,
    DETAIL_CLOSE,  /* a skipped wait is safe from a reset; cores may delay a task */
    DETAIL_QUEUES, /* a skipped wait takes no slot, and a full queue holds the host back */
} Detail;

typedef struct {
    bool holds_number; /* more than a bit: a wait may pass before any write, not only the last */
    uint8_t detail;    /* the lowest Detail at which it matters */
} SharedState;

typedef struct {
    MarkId submitted, started, ended;
} TaskMarks;

typedef struct {
    VEC(Mark) marks;
    VEC(TrailActor) actors;
    VEC(SharedState) resources;
    VEC(TaskMarks) tasks; /* by TaskId */
    bool queue_may_fill;
    uint32_t skipped_waits;
} Trail;

void trail_free(Trail *trail);

static inline bool touch_writes(const Mark *mark) {
    return mark->mode != TOUCH_READ && mark->mode != TOUCH_PASS;
}

static inline bool touch_waits(const Mark *mark) {
    return mark->mode == TOUCH_PASS || mark->mode == TOUCH_TAKE;
}

static inline Actor mark_actor(const Trail *trail, MarkId mark) {
    return trail->actors.items[trail->marks.items[mark].actor].actor;
}

/* A finished run, and how closely to look at it. */
typedef struct {
    const Program *program;
    const Schedule *schedule;
    const Trail *trail;
    Detail detail;
} CheckedRun;

static inline const Call *mark_call(const CheckedRun *run, MarkId mark) {
    return &run->program->calls.items[run->trail->marks.items[mark].call];
}

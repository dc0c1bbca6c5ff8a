/* Collectives. Each rank's nth collective on a group meets the other members' nth, and runs once
 * all have reached the heads of their streams and agree on what it is. */
#pragma once

#include "sim/engine/core/state.h"

/* Gives a state to the groups that the program has gained. */
void collectives_adopt(Engine *engine);
void collectives_free(Engine *engine);

/* These three serve sends and receives too. The first gives QueueEntry.link to the stream's latest
 * task, which is being queued: a collective's sequence number, or an exchange. */
uint32_t collective_issue(Engine *engine, const Stream *stream, CallId call);
void collective_arrive(Engine *engine, Stream *stream);
void collective_withdraw(Engine *engine, Stream *stream);

/* The stream's head has all its peers, of which `last_arrival` came last. */
void collective_run(Engine *engine, Stream *stream, TaskId last_arrival, int64_t duration_ns);

static inline GroupState *collective_group(const Engine *engine, CallId call) {
    return &engine->calls.groups
                .items[engine->program->objects.items[call_at(engine, call)->object].index];
}

/* The rank's place among the group's members in the program, or NONE. */
uint32_t collective_position(const Engine *engine, Ref group, uint32_t rank_number);

static inline uint32_t stream_rank_number(const Engine *engine, const Stream *stream) {
    return engine->program->ranks.items[stream->rank].number;
}

/* A size of 0 is unknown. */
static inline bool sizes_agree(int64_t a_bytes, int64_t b_bytes) {
    return !a_bytes || !b_bytes || a_bytes == b_bytes;
}

typedef enum {
    MISMATCH_NONE,
    MISMATCH_OPERATION,
    MISMATCH_SIZE,
    MISMATCH_DATA_TYPE,
    MISMATCH_ROOT
} Mismatch;

/* The first thing on which the collectives at the heads of two streams disagree. */
Mismatch collective_mismatch(const Engine *engine, const Stream *a, const Stream *b);
/* A stream that waits in the same collective as this one and disagrees with it, or NONE. */
uint32_t collective_find_mismatch(const Engine *engine, const Stream *stream);
/* The stream at this one's meeting that the others are compared with, and that a report starts
 * from: the latest to come of those that state a size. */
uint32_t collective_speaker(const Engine *engine, const Stream *stream);

/* What one blocked stream or thread waits for, and who could release it: its holder. Only one is
 * named, so following holders ends in a cycle or at a wait that nobody can release. */
#pragma once

#include "sim/engine/core/phrases.h"
#include "sim/engine/hang/producers.h"

/* How likely a wait is to be the mistake in a cycle. The likeliest is the one reported. */
typedef enum { BLAME_NONE, BLAME_GENERAL, BLAME_ORDER, BLAME_SURPRISE } Blame;

typedef struct {
    bool is_blocked;
    Actor holder;  /* index NONE if nothing would release it */
    Actor same_as; /* or another actor that waits for the same missing thing; else index NONE */
    CallId call;
    TaskId task;
    const char *what;     /* "event 'ready'" */
    const char *sentence; /* the whole wait, for a note */
    Blame blame;
    const char *help;
    Place help_place; /* the call that the help says to change, if the wait itself shows that */
    /* In Inquiry.verdicts, or NONE. With no holder it says why; with one, which record was lost. */
    uint32_t verdict;
} Blockage;

/* Who is missing from one collective. It is the same for all who wait there. */
typedef struct {
    uint32_t speaker, mismatch; /* see collective_speaker and collective_find_mismatch */
    Ids absent, late;           /* ranks that never come, and ranks that have yet to */
    uint32_t issued;            /* collectives, by the first of the absent */
    const Producer *first_late;
} Attendance;

typedef struct {
    Engine *engine;
    Producers producers;
    Findings verdicts;
    VEC(Attendance) attendances;
    Map attendances_by_meeting;
    bool future_is_unknown; /* the input stops while its threads are still alive */
} Inquiry;

#define NOBODY ((Actor){false, NONE})

/* Both leave is_blocked false for an actor that can move or has nothing left to do. */
Blockage stream_blockage(Inquiry *inquiry, const Stream *stream);
Blockage thread_blockage(Inquiry *inquiry, const Thread *thread);

/* For a stream whose head waits for a signal. */
void blockage_of_signal(Inquiry *inquiry, const Stream *stream, Blockage *blockage);
/* For a stream whose head waits for its peers. */
void blockage_of_peers(Inquiry *inquiry, const Stream *stream, Blockage *blockage);
/* The same, where the head is a send, a receive or a batch of them. */
void blockage_of_transfer(Inquiry *inquiry, const Stream *stream, Blockage *blockage);

Finding *blockage_add_verdict(Inquiry *inquiry, Blockage *blockage, FindingKind kind,
                              const char *message);
/* "nothing ever records it", or a weaker claim if the input stops early. */
const char *blockage_nobody_phrase(Inquiry *inquiry, const char *verb);

/* The state of reading one recording, shared by the files of this folder. */
#pragma once

#include "traces/recording/call_sites.h"
#include "traces/recording/translate.h"

/* A place in a thread: just after a call that had returned. */
typedef struct {
    BlockId block;
    CallId call; /* NONE at the start of the block */
    int64_t ns;
    uint32_t serial; /* grows with every point of the recording; 0 before a thread's first */
} CallMoment;

/* What the reader knows of a thread beyond what the translator does. */
typedef struct {
    CallMoment latest;
    CallMoment spawned_at;
    uint32_t parent;               /* the thread that started it, or NONE */
    BlockId callback;              /* the body that it is running, or 0 */
    const RecordingEntry *serving; /* its latest aclrtProcessReport */
    bool has_served;               /* that call has run a callback */
    const RecordingEntry *polling; /* its latest call, if that found nothing */
    uint32_t polls;                /* how many such calls came in a row */
    uint32_t idle_from;            /* the reader's serial when the first of them was read */
    uint64_t touched_at;           /* the best of the frames that came since its last GUARD_TOUCH */
    uint32_t open_calls;
    bool has_ended, is_stuck;
} RecordedThread;

typedef struct {
    const RecordingEntry *entry;
    uint32_t host_thread;
    BlockId block;
    CallId call; /* NONE if the entry became no call */
    Ref created;
} OpenCall;

typedef struct {
    uint32_t user, writer; /* threads plus one */
    uint32_t queued;       /* for a stream: tasks since it was last synchronised */
} HandleUse;

typedef struct {
    const RecordingHeader *header;
    Program *program;
    Translator translator;
    CallSites sites;
    int64_t last_ns;
    bool is_cut;
    VEC(RecordedThread) tracks;
    VEC(OpenCall) open_calls;
    VEC(HandleUse) uses; /* by Ref */
    Map followed;        /* (from, to) threads to the serial of the last point followed */
    Map semaphores;      /* the same key */
    Map bodies;          /* a launching entry's slot to its callback's block */
    Map mutexes;         /* by address */
    Map findings_seen;   /* (caller and code) to its finding */
    CallId first_call;   /* of this rank */
    uint32_t serial;
    uint32_t latest_thread; /* whose point is the newest, or NONE */
    Ids *uncosted;
    const RecordingEntry *first_failure;
    uint32_t failures;
    bool has_fault;
} RecordingReader;

static inline RecordedThread *track_at(const RecordingReader *reader, uint32_t host_thread) {
    return &reader->tracks.items[host_thread];
}

/* reader.c */

/* Adds the recording to the program as a rank. */
bool recording_parse_rank(const char *label, const void *bytes, size_t length, Program *program,
                          Ids *uncosted, Communicators *communicators, Error *error);

int64_t reader_time_ns(const RecordingReader *reader, int64_t recorded_ns);
/* From the thread's latest point to the start of the entry. */
int64_t reader_gap_ns(const RecordingReader *reader, uint32_t host_thread,
                      const RecordingEntry *entry);
/* Gives a track to each thread that the translator has added. */
void reader_track_threads(RecordingReader *reader);
/* The block that the thread's next call goes into. */
BlockId reader_block(RecordingReader *reader, uint32_t host_thread);
/* Appends the call, with the entry's place in the source. */
CallId reader_add_call(RecordingReader *reader, uint32_t host_thread, const RecordingEntry *entry,
                       Translation *translation);

/* read_calls.c */

Place reader_place(const RecordingReader *reader, uint64_t caller);
/* If the same thing has been found at that caller before, this counts the repeat and returns false.
 * Otherwise the next finding added must be for it. */
bool reader_is_first_at(RecordingReader *reader, uint64_t caller, uint64_t what);

void reader_take_call(RecordingReader *reader, uint32_t host_thread, const RecordingEntry *entry,
                      uint32_t slot);
/* Call this before a thread goes on from aclrtProcessReport calls that timed out. */
void reader_end_idling(RecordingReader *reader, uint32_t host_thread);
void reader_take_refusal(RecordingReader *reader, const RecordingEntry *entry);

/* read_touches.c */

void reader_take_frame(RecordingReader *reader, uint32_t host_thread, const RecordingEntry *entry);
void reader_take_touch(RecordingReader *reader, uint32_t host_thread, const RecordingEntry *entry);

/* thread_order.c */

/* Moves the thread's latest point. */
void order_pass(RecordingReader *reader, uint32_t host_thread, BlockId block, CallId call,
                int64_t ns);
/* Makes what the thread does next come after the other's latest point. */
void order_follow(RecordingReader *reader, uint32_t host_thread, uint32_t other);
/* Makes a thread's first call come after whatever started the thread. */
void order_start(RecordingReader *reader, uint32_t host_thread);
/* Keeps the recorded order of the threads that use the call's objects. */
void order_call(RecordingReader *reader, uint32_t host_thread, const Translation *translation);
void order_mutex_wait(RecordingReader *reader, uint32_t host_thread, uint32_t holder,
                      uint64_t mutex);
HandleUse *order_use(RecordingReader *reader, Ref object);

/* unexplained_waits.c */

/* Reports the waits that nothing in the recording releases, and leaves them out after an exit. */
void reader_find_unexplained_waits(RecordingReader *reader, bool has_exited);

/* ending.c */

/* Closes the blocks that are whole, and says what a recording that just stops leaves open. */
void reader_conclude(RecordingReader *reader, const char *label);

/* The recording file: a header, then one slot per call in order of entry, all little-endian. A slot
 * is written when its call begins and completed when it returns, so the file is whole at every
 * moment. Text and other long arguments fill the slots that follow their entry.
 *
 * Users keep these files: never renumber or reinterpret anything without a new version. */
#pragma once

#include "traces/recording/api_list.h"

#include <stdint.h>

#define RECORDING_MAGIC "ACLSIMRC"

enum { RECORDING_VERSION = 1, SLOT_BYTES = 104 };

typedef enum {
    ENDING_NONE, /* still running, killed or crashed */
    ENDING_EXIT,
    ENDING_HANG /* the virtual runtime found that nothing could go on */
} Ending;

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t simulated;  /* times are the virtual runtime's, and its handles are all known */
    uint32_t slot_count; /* handed out so far, this header included */
    uint32_t ending;
    int32_t lost_errno; /* why recording stopped early, or 0 */
    uint32_t pid;
    char chip[32]; /* as aclrtGetSocName gives it */
    char unused[40];
} RecordingHeader;

/* Entries that are no runtime call. X(number, name), with the fields that each uses. */
#define RECORDED_MARKS(X)                                                                          \
    X(1, MODULE)         /* object start, other end, value load bias, amount file stamp, path */   \
    X(2, SPAWN)          /* value: the new thread */                                               \
    X(3, JOIN)           /* object: a thread */                                                    \
    X(4, THREAD_END)     /* nothing */                                                             \
    X(5, CALLBACK_BEGIN) /* object: the slot of the call that queued it */                         \
    X(6, CALLBACK_END)   /* nothing */                                                             \
    X(7, SLEEP)          /* amount ns */                                                           \
    X(8, WAKE)           /* object: the thread that ran last before this one came back */          \
    X(9, MUTEX_WAIT)     /* object: a mutex that it will never get; other: the holding thread */   \
    X(10, VALUE_STORE)   /* object: an address that a stream waits on; amount: its new value */    \
    X(11, REFUSAL)       /* result; function and reason as text; option: unmodelled */             \
    X(12, MODEL)         /* the description of the model that the thread loads next, as text */    \
    X(13, FRAME)         /* caller: a frame of the next GUARD_TOUCH's stack, innermost first */    \
    X(14, GUARD_TOUCH)   /* object an address, mode GuardedUse, other the caller of the copy */    \
    X(15, UNREPLAYED)    /* the name of a function that was called, as text */                     \
    X(16, DEVICE_COUNT)  /* amount: the devices that the process sees, where some are hidden */

/* Why memory that the host touched was guarded. */
typedef enum { GUARDED_DEVICE, GUARDED_SOURCE, GUARDED_TARGET } GuardedUse;

typedef enum {
#define MARK(number, name) MARK_##name = (number),
#define CALL(number, name, ...) API_##name = (number),
    RECORDED_MARKS(MARK) RECORDED_CALLS(CALL)
#undef MARK
#undef CALL
        API_LIMIT = 256
} Api;

typedef enum { ENTRY_UNWRITTEN, ENTRY_BEGUN, ENTRY_RETURNED } EntryState;

/* api_list.h says which argument goes where. Handles and addresses are as the program saw them.
 * In a simulated recording, a query's `other` is when the work that it found complete had ended. */
typedef struct {
    uint16_t api, state;
    uint32_t payload_bytes;
    uint32_t tid;         /* the kernel's id of the thread */
    uint32_t returned_at; /* slot_count at the return: it orders returns among entries */
    int32_t result, timeout;
    uint32_t mode, option;
    uint64_t thread; /* pthread_t */
    uint64_t caller; /* the return address */
    int64_t begin_ns, end_ns;
    uint64_t stream, object, other, amount;
    uint64_t value; /* what came back through the call's pointer argument */
} RecordingEntry;

_Static_assert(sizeof(RecordingHeader) == SLOT_BYTES && sizeof(RecordingEntry) == SLOT_BYTES,
               "the layout is fixed");

/* A buffer of a model's dataset, in a payload. */
typedef struct {
    uint64_t address, size_bytes;
} RecordedBuffer;

static inline const char *entry_payload(const RecordingEntry *entry) {
    return (const char *)(entry + 1);
}

/* With the slots of its payload. */
static inline uint32_t entry_slot_count(const RecordingEntry *entry) {
    return 1 + (uint32_t)(((uint64_t)entry->payload_bytes + SLOT_BYTES - 1) / SLOT_BYTES);
}

/* Tells a program file from a later build of it. */
static inline uint64_t file_stamp(int64_t size_bytes, int64_t modified_s) {
    return (uint64_t)modified_s << 32 ^ (uint64_t)size_bytes;
}

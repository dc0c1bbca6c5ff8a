/* Turns entries into a program's calls and objects. The virtual library does this as the program
 * runs and the recording reader afterwards, so both build the same program.
 *
 * For each entry: translate, put the call in a block, and once it has returned, translate_return.
 * It checks only what a Call cannot express, such as a NULL or foreign handle. The rest is the
 * engine's. */
#pragma once

#include "model/network/dataset.h"
#include "sim/program/program.h"
#include "traces/recording/communicators.h"
#include "traces/recording/format.h"

/* For a kernel that nothing gives a cost. */
#define UNKNOWN_KERNEL_NS (10 * NS_PER_US)

/* What aclsim.h has said about a thread's next launch. */
typedef struct {
    int64_t duration_ns;
    uint32_t operator_id, cube_cores, vector_cores;
    Code fault;
    Accesses accesses;
} Declared;

typedef VEC(RecordedTransfer) RecordedTransfers;

/* What a thread has sent and received since HcclGroupStart. */
typedef struct {
    uint32_t depth;
    uint64_t communicator;
    Ref stream;
    RecordedTransfers transfers;
} TransferGroup;

/* One host thread, from its start to its end. */
typedef struct {
    uint32_t thread; /* in Program.threads; NONE until it needs one */
    Name name;       /* if the program gave one */
    Ref context;     /* the one it made current last; 0 for a default one */
    uint32_t device; /* likewise */
    Ref pageable;    /* stands for all ordinary host memory that it copies */
    bool is_main;
    Declared next;
    Network *next_model;
    TransferGroup transfer_group;
} TranslatedThread;

typedef struct {
    uint64_t start, size_bytes;
    Ref buffer;
    bool is_on_device;
    bool is_for_dvpp;      /* It came from acldvppMalloc. */
    bool is_mapping;       /* of physical memory, by aclrtMapMem */
    bool is_registered;    /* The program allocated it itself, and the runtime only pinned it. */
    bool device_can_reach; /* It is host memory that may be mapped for the device. */
} Allocation;

typedef struct {
    Name name;
    bool has_gear;
    VEC(ModelSetting) shapes; /* set since its last execution */
} TranslatedDataset;

typedef struct {
    Program *program;
    uint32_t rank;
    bool knows_all_handles; /* else one that was never created is taken to exist from the start */
    VEC(TranslatedThread) host_threads;
    Map threads_by_handle, objects_by_handle, kernel_names, taken_names;
    Map default_contexts;        /* from handle to device, since they have no object */
    VEC(Allocation) allocations; /* live ones, by address */
    Ids subscriptions;           /* by stream: SUBSCRIBED_ bits */
    uint32_t name_counts[OBJECT_MODEL + 1];
    Map models_by_id, datasets_by_handle, aipps_by_handle;
    VEC(TranslatedDataset) datasets;
    VEC(Aipp) aipps;
    Map binary_numbers; /* by handle, for the loaded binaries that kernels were fetched from by
                           entry */
    uint32_t binary_count;
    Communicators *communicators; /* shared by a job's recordings; NULL in a live program */
    Map communicators_by_handle;
    int64_t origin_ns; /* the recorded time at which the rank starts */
    Name api_names[API_LIMIT];
    uint32_t last_details[OP_COUNT]; /* a loop repeats them, which saves hashing */
} Translator;

typedef enum {
    TRANSLATED_NOTHING, /* the entry only informs later ones */
    TRANSLATED_CALL,
    TRANSLATED_REFUSAL
} Translated;

typedef struct {
    Call call;
    CallDetail detail;
    Ref created;      /* the object that the entry's value will stand for */
    bool lacks_cost;  /* a launch that was given UNKNOWN_KERNEL_NS */
    bool breaks_rule; /* The call goes ahead, and the refusal says which rule it breaks. */
    FindingKind rule_kind;
    Ids first_calls; /* rarely any: calls to put before this one; the caller frees the list */
} Translation;

void translator_init(Translator *translator, Program *program, uint32_t rank,
                     bool knows_all_handles);
void translator_free(Translator *translator);

/* The index in `host_threads` of a pthread_t, which is made if there is none. */
uint32_t translator_host_thread(Translator *translator, uint64_t handle);
/* The system may give the pthread_t to a new thread from here on. */
void translator_forget_thread(Translator *translator, uint64_t handle);
/* Makes the program's thread for it if need be. Its block is open. */
uint32_t translator_thread(Translator *translator, uint32_t host_thread);

/* `payload` has entry->payload_bytes. */
Translated translate(Translator *translator, uint32_t host_thread, const RecordingEntry *entry,
                     const char *payload, Translation *translation, Refusal *refusal);
/* Appends the call, and any that go before it. */
CallId translator_add_call(Translator *translator, BlockId block, Translation *translation);
/* After a success: learns the handle or address that came back. */
void translate_return(Translator *translator, uint32_t host_thread, const RecordingEntry *entry,
                      const char *payload, Ref created);

/* From the start of the rank. */
static inline int64_t translator_time_ns(const Translator *translator, int64_t recorded_ns) {
    return min64(max64(recorded_ns, translator->origin_ns) - translator->origin_ns, TIME_LIMIT_NS);
}

/* Such a copy is made by the host, and blocks, even if it was asked for as a queued one. */
static inline bool copies_pageable_memory(const Program *program, const Translation *copy) {
    return program->objects.items[copy->call.object].variety == MEMORY_PAGEABLE ||
           program->objects.items[copy->detail.other].variety == MEMORY_PAGEABLE;
}

/* The object behind a handle, whether or not it has been destroyed; 0 if there is none. */
Ref translator_find(const Translator *translator, uint64_t handle, ObjectKind kind);
/* The live allocation that holds the address, or NULL. */
const Allocation *translator_allocation(const Translator *translator, uint64_t address);
/* How many bytes from its start the device may use: with its padding, or with the mappings that
 * follow it without a gap. */
uint64_t translator_reach(const Translator *translator, const Allocation *allocation);
/* 0 for an id that was never loaded. */
Ref translator_model(const Translator *translator, uint64_t id);

static inline bool is_registration(unsigned api) {
    return api >= API_aclrtHostRegister && api <= API_aclrtHostUnregister;
}

/* The vendor's name for it; NULL for a mark or an unknown number. */
const char *api_name(unsigned api);
/* The text at that position in a payload; "" if there is none. */
const char *payload_text(const RecordingEntry *entry, const char *payload, unsigned position);

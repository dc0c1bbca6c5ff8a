/* The calls of HCCL. Peers stay ranks of their communicator, and a call without one has NONE, until
 * communicators_join. */
#include "sim/program/communication.h"
#include "traces/recording/translate_parts.h"

#include <string.h>

typedef struct {
    const char *operation;
    BufferExtent read, written;
} HcclRule;

static const HcclRule HCCL_RULES[API_LIMIT] = {
#define X(number, name, op, operation, read, written)                                              \
    [number] = {operation, EXTENT_##read, EXTENT_##written},
    HCCL_OPERATIONS(X)
#undef X
};

/* By the vendor's HcclDataType. */
static const struct {
    const char *name;
    int64_t size_bytes;
} ELEMENTS[] = {{"int8", 1},   {"int16", 2},  {"int32", 4},  {"fp16", 2},
                {"fp32", 4},   {"int64", 8},  {"uint64", 8}, {"uint8", 1},
                {"uint16", 2}, {"uint32", 4}, {"fp64", 8},   {"bf16", 2}};

static bool leave_out(const Job *job, const char *reason) {
    return job_leave_out(job, "%s is left out, because %s", api_name(job->entry->api), reason);
}

static int64_t bytes_of(const Job *job, uint64_t count, uint32_t data_type) {
    if (data_type >= COUNT_OF(ELEMENTS)) {
        refusal_set(job->refusal, CODE_OK, NULL,
                    "HCCL's data type %u is not known, and is taken to have one byte", data_type);
        job_breaks_rule(job, FINDING_UNMODELLED);
    }
    int64_t element_bytes = data_type < COUNT_OF(ELEMENTS) ? ELEMENTS[data_type].size_bytes : 1;
    return count > (uint64_t)(SIZE_LIMIT / element_bytes) ? SIZE_LIMIT
                                                          : (int64_t)count * element_bytes;
}

static int64_t extent_bytes(BufferExtent extent, int64_t bytes, uint32_t members, bool is_root) {
    int64_t all_bytes = bytes > SIZE_LIMIT / members ? SIZE_LIMIT : bytes * members;
    switch (extent) {
    case EXTENT_ONE:
        return bytes;
    case EXTENT_ALL:
        return all_bytes;
    case EXTENT_ONE_AT_ROOT:
        return is_root ? bytes : 0;
    case EXTENT_ALL_AT_ROOT:
        return is_root ? all_bytes : 0;
    case EXTENT_ONE_OFF_ROOT:
        return is_root ? 0 : bytes;
    default:
        return 0;
    }
}

static uint64_t payload_address(const Job *job, bool is_written) {
    uint64_t addresses[2] = {0};
    if (job->entry->payload_bytes == sizeof addresses) {
        memcpy(addresses, job->payload, sizeof addresses);
    }
    return addresses[is_written];
}

static bool translate_operation(const Job *job, const Communicator *communicator) {
    const RecordingEntry *entry = job->entry;
    HcclRule rule = HCCL_RULES[entry->api];
    CallDetail *detail = &job->out->detail;
    uint32_t members = communicator->members.count;
    bool has_peer =
        !rule.operation || rule.read >= EXTENT_ONE_AT_ROOT || rule.written >= EXTENT_ONE_AT_ROOT;
    if (has_peer && entry->option >= members) {
        return leave_out(job, "it names a rank that its communicator does not have");
    }
    bool is_root =
        has_peer && communicator->members.items[entry->option].rank == job->translator->rank;
    int64_t bytes = bytes_of(job, entry->amount, entry->mode);
    declare_access(job, payload_address(job, false),
                   (uint64_t)extent_bytes(rule.read, bytes, members, is_root), false);
    declare_access(job, payload_address(job, true),
                   (uint64_t)extent_bytes(rule.written, bytes, members, is_root), true);
    take_declared(job);
    Names *names = &job_program(job)->names;
    bool reads_all = rule.read == EXTENT_ALL || rule.read == EXTENT_ALL_AT_ROOT;
    /* A call needs a size to have a cost, and a barrier has none. */
    detail->amount =
        max64(extent_bytes(reads_all ? EXTENT_ALL : EXTENT_ONE, bytes, members, true), 1);
    detail->peer = has_peer ? entry->option : NONE;
    detail->operation = rule.operation ? names_add(names, rule.operation) : 0;
    detail->data_type = entry->amount && entry->mode < COUNT_OF(ELEMENTS)
                            ? names_add(names, ELEMENTS[entry->mode].name)
                            : 0;
    return true;
}

static bool translate_batch(const Job *job, const Communicator *communicator,
                            RecordedTransfers *transfers) {
    bool is_valid = transfers->count > 0;
    vec_each (i, transfers) {
        is_valid &= transfers->items[i].peer < communicator->members.count;
    }
    for (uint32_t i = 0; is_valid && i < transfers->count; i++) {
        RecordedTransfer transfer = transfers->items[i];
        int64_t bytes = bytes_of(job, transfer.count, transfer.data_type);
        declare_access(job, transfer.address, (uint64_t)bytes, transfer.receives);
        batch_add_transfer(job_program(job), &job->out->detail,
                           (PeerTransfer){transfer.peer, transfer.receives, max64(bytes, 1)});
    }
    vec_free(transfers);
    take_declared(job);
    job->out->call.op = OP_BATCH_SEND_RECV;
    job->out->detail.peer = NONE;
    return is_valid || leave_out(job, "it is empty, or names a rank that does not exist");
}

static void add_transfers(const Job *job, RecordedTransfers *transfers) {
    const RecordingEntry *entry = job->entry;
    bool receives = entry->api == API_HcclRecv;
    if (entry->api != API_HcclBatchSendRecv) {
        vec_push(transfers, (RecordedTransfer){.receives = receives,
                                               .address = payload_address(job, receives),
                                               .count = entry->amount,
                                               .data_type = entry->mode,
                                               .peer = entry->option});
        return;
    }
    for (uint32_t i = 0; i < entry->payload_bytes / sizeof(RecordedTransfer); i++) {
        RecordedTransfer transfer;
        memcpy(&transfer, job->payload + i * sizeof transfer, sizeof transfer);
        vec_push(transfers, transfer);
    }
}

/* NULL if the recording does not show how it was made. */
static const Communicator *find_communicator(const Translator *translator, uint64_t handle) {
    uint32_t index = map_get(&translator->communicators_by_handle, handle);
    return index == NONE ? NULL : &translator->communicators->all.items[index];
}

/* The sends and receives between HcclGroupStart and HcclGroupEnd run together, as a batch does. */
static bool gather_transfers(const Job *job) {
    TransferGroup *group = &job_thread(job)->transfer_group;
    if (!group->transfers.count) {
        group->communicator = job->entry->object;
        group->stream = job->out->call.stream;
    }
    if (group->communicator != job->entry->object || group->stream != job->out->call.stream) {
        return leave_out(job, "its group spans several communicators or streams");
    }
    add_transfers(job, &group->transfers);
    return job_skip(job);
}

static bool translate_group_end(const Job *job) {
    TransferGroup *group = &job_thread(job)->transfer_group;
    const Communicator *communicator = find_communicator(job->translator, group->communicator);
    group->depth -= group->depth > 0;
    if (group->depth || !group->transfers.count || !communicator) {
        return job_skip(job);
    }
    job->out->call.stream = group->stream;
    job->out->call.object = communicator->group;
    return translate_batch(job, communicator, &group->transfers);
}

bool translate_hccl_call(const Job *job) {
    const RecordingEntry *entry = job->entry;
    CallOp op = job->out->call.op;
    if (entry->api == API_HcclGroupEnd) {
        return translate_group_end(job);
    }
    job_thread(job)->transfer_group.depth += entry->api == API_HcclGroupStart;
    if (entry->result) {
        return job_leave_out(job, "%s failed with HCCL's code %d when recorded, and is left out",
                             api_name(entry->api), entry->result);
    }
    if (!op_communicates(op)) {
        return entry->state == ENTRY_RETURNED
                   ? job_skip(job)
                   : leave_out(job, "the recording ends inside it, perhaps waiting for a peer");
    }
    const Communicator *communicator = find_communicator(job->translator, entry->object);
    if (!communicator) {
        return leave_out(job, "the recording does not show the members of its communicator");
    }
    job->out->call.object = communicator->group;
    if (op_is_point_to_point(op) && job_thread(job)->transfer_group.depth) {
        return gather_transfers(job);
    }
    if (op != OP_BATCH_SEND_RECV) {
        return translate_operation(job, communicator);
    }
    RecordedTransfers transfers = {0};
    add_transfers(job, &transfers);
    return translate_batch(job, communicator, &transfers);
}

void translate_hccl_return(Translator *translator, const RecordingEntry *entry) {
    if (entry->api == API_HcclCommDestroy) {
        map_remove(&translator->communicators_by_handle, entry->object);
    }
    if (entry->api > API_HcclCreateSubCommConfig) {
        return;
    }
    const Communicator *parent = find_communicator(translator, entry->other);
    int64_t ready_ns = translator_time_ns(translator, entry->end_ns);
    uint32_t index = communicators_enter(
        translator->communicators, translator->program, entry->amount + (parent ? parent->key : 0),
        entry->mode, entry->option, (CommunicatorMember){translator->rank, ready_ns});
    if (index != NONE) {
        map_put(&translator->communicators_by_handle, entry->value, index);
    }
}

/* Host memory that the program allocated itself and had the runtime pin. From then on it is a
 * pinned buffer like any other, so a copy that uses it is really asynchronous. */
#include "traces/recording/translate_parts.h"

bool translate_registration(const Job *job) {
    const RecordingEntry *entry = job->entry;
    Translation *out = job->out;
    const Allocation *known = translator_allocation(job->translator, entry->object);
    bool is_host = known && !known->is_on_device;
    if (!entry->object || (out->call.op == OP_MALLOC && !entry->amount)) {
        return deny(job->refusal, CODE_INVALID_PARAM, NULL, "the address is NULL or the size is 0");
    }
    if (out->call.op == OP_MALLOC && !known && entry->amount <= SIZE_LIMIT) {
        out->call.object = out->created = new_object(job->translator, OBJECT_BUFFER, NULL);
        job_program(job)->objects.items[out->created].variety = MEMORY_PINNED;
        out->detail.amount = (int64_t)entry->amount;
        return true;
    }
    if (out->call.op == OP_FREE && known && known->is_registered && known->start == entry->object) {
        out->call.object = known->buffer;
        return true;
    }
    /* Memory from aclrtMallocHost is pinned already, and is registered only to be mapped. */
    return is_host || !job->translator->knows_all_handles
               ? job_skip(job)
               : deny(job->refusal, CODE_PARAM_INVALID, NULL, "the address is %s",
                      known ? "on the device" : "not in registered memory");
}

static void forget_registrations(Translator *translator, Ref buffer) {
    for (uint32_t i = translator->allocations.count; i-- > 0;) {
        const Allocation *allocation = &translator->allocations.items[i];
        if (allocation->is_registered && allocation->buffer == buffer) {
            remove_allocation(translator, allocation->start);
        }
    }
}

void translate_registration_return(Translator *translator, const RecordingEntry *entry,
                                   Ref created) {
    if (created) {
        add_allocation(translator,
                       (Allocation){entry->object, entry->amount, created, .is_registered = true});
    }
    const Allocation *found = translator_allocation(translator, entry->object);
    if (!found) {
        return;
    }
    if (entry->api == API_aclrtHostUnregister) {
        forget_registrations(translator, found->buffer);
        return;
    }
    Allocation *host = &translator->allocations.items[found - translator->allocations.items];
    host->device_can_reach = true;
    /* The device may know the same memory by another address. */
    if (entry->value && host->start == entry->object &&
        !translator_allocation(translator, entry->value)) {
        add_allocation(translator, (Allocation){entry->value, host->size_bytes, host->buffer,
                                                .is_registered = true, .device_can_reach = true});
    }
}

/* From handles and addresses to a program's objects, and the calls on memory. */
#include "traces/recording/translate_parts.h"

#include "sim/program/unmodelled.h"

#include <string.h>

/* The runtime rounds an allocation up to this and adds as much again. */
enum { ALLOCATION_GRAIN_BYTES = 32 };
/* aclrtMemcpyKind */
enum {
    KIND_HOST_TO_HOST,
    KIND_TO_DEVICE,
    KIND_TO_HOST,
    KIND_ON_DEVICE,
    KIND_DEFAULT,
    KIND_LAST = 7
};

Name unique_name(Translator *translator, ObjectKind kind, const char *wanted) {
    bool is_given = wanted && *wanted;
    Text text = {0};
    text_add(&text, is_given ? wanted : OBJECT_KIND_WORDS[kind]);
    size_t stem_length = text.length;
    for (bool is_bare = is_given && !string_equal(wanted, "default");; is_bare = false) {
        text_truncate(&text, stem_length);
        if (!is_bare) {
            text_add(&text, is_given ? "-" : "");
            text_add_integer(&text, ++translator->name_counts[kind]);
        }
        Name name = names_add(&translator->program->names, text_string(&text));
        if (map_get(&translator->taken_names, map_key(kind, name)) == NONE) {
            map_put(&translator->taken_names, map_key(kind, name), 0);
            text_free(&text);
            return name;
        }
    }
}

Ref new_object(Translator *translator, ObjectKind kind, const char *name) {
    Program *program = translator->program;
    return program_add_object(program, kind, translator->rank,
                              program_text(program, unique_name(translator, kind, name)));
}

static Ref declare_object(Translator *translator, ObjectKind kind, const char *name,
                          unsigned variety) {
    Program *program = translator->program;
    return program_declare(program, kind, translator->rank,
                           program_text(program, unique_name(translator, kind, name)), variety);
}

Ref translator_find(const Translator *translator, uint64_t handle, ObjectKind kind) {
    Ref object = map_get(&translator->objects_by_handle, handle);
    return object != NONE && translator->program->objects.items[object].kind == kind ? object : 0;
}

bool resolve_handle(const Job *job, uint64_t handle, ObjectKind kind, Ref *object) {
    Translator *translator = job->translator;
    const char *word = OBJECT_KIND_WORDS[kind];
    if (!handle) {
        return deny(job->refusal, CODE_INVALID_PARAM, NULL, "the %s is NULL", word);
    }
    *object = map_get(&translator->objects_by_handle, handle);
    const Object *found = *object == NONE ? NULL : &job_program(job)->objects.items[*object];
    if (found && found->kind == kind) {
        return true;
    }
    if (!translator->knows_all_handles) {
        *object = declare_object(translator, kind, NULL, kind == OBJECT_EVENT ? EVENT_EX : 0);
        map_put(&translator->objects_by_handle, handle, *object);
        return true;
    }
    if (found) {
        return deny(job->refusal, CODE_INVALID_HANDLE, NULL, "%s '%s' was given as the %s",
                    OBJECT_KIND_WORDS[found->kind], object_name(job_program(job), *object), word);
    }
    return deny(job->refusal, CODE_INVALID_HANDLE, NULL, "the handle is no %s", word);
}

/* How many allocations start at or before the address. */
static uint32_t count_allocations_to(const Translator *translator, uint64_t address) {
    uint32_t low = 0;
    for (uint32_t high = translator->allocations.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (translator->allocations.items[middle].start <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Allocation *translator_allocation(const Translator *translator, uint64_t address) {
    uint32_t count = count_allocations_to(translator, address);
    const Allocation *last = count ? &translator->allocations.items[count - 1] : NULL;
    return last && address - last->start < last->size_bytes ? last : NULL;
}

uint64_t translator_reach(const Translator *translator, const Allocation *allocation) {
    if (!allocation->is_mapping) {
        return ((allocation->size_bytes - 1) / ALLOCATION_GRAIN_BYTES + 2) * ALLOCATION_GRAIN_BYTES;
    }
    const Allocation *last = allocation;
    while (last < vec_last(&translator->allocations) && last[1].is_mapping &&
           last[1].start == last->start + last->size_bytes) {
        last++;
    }
    return last->start + last->size_bytes - allocation->start;
}

void add_allocation(Translator *translator, Allocation allocation) {
    uint32_t position = count_allocations_to(translator, allocation.start);
    vec_push(&translator->allocations, allocation);
    Allocation *place = &translator->allocations.items[position];
    memmove(place + 1, place, (translator->allocations.count - 1 - position) * sizeof *place);
    *place = allocation;
}

void remove_allocation(Translator *translator, uint64_t start) {
    uint32_t count = count_allocations_to(translator, start);
    if (count && translator->allocations.items[count - 1].start == start) {
        Allocation *place = &translator->allocations.items[count - 1];
        memmove(place, place + 1, (translator->allocations.count-- - count) * sizeof *place);
    }
}

void declare_access(const Job *job, uint64_t address, uint64_t size_bytes, bool writes) {
    const Allocation *allocation = translator_allocation(job->translator, address);
    if (allocation && size_bytes) {
        uint64_t offset = address - allocation->start;
        uint64_t room = allocation->size_bytes - offset;
        vec_push(&job_thread(job)->next.accesses,
                 (Access){allocation->buffer, writes, (int64_t)offset,
                          (int64_t)(size_bytes < room ? size_bytes : room)});
    }
}

void take_declared(const Job *job) {
    Declared *next = &job_thread(job)->next;
    CallDetail *detail = &job->out->detail;
    Accesses *accesses = &job_program(job)->accesses;
    job->out->call.duration_ns = next->duration_ns;
    detail->operator_id = next->operator_id;
    detail->cube_cores = next->cube_cores;
    detail->vector_cores = next->vector_cores;
    detail->fault = next->fault;
    detail->access_count = next->accesses.count;
    detail->first_access = next->accesses.count ? accesses->count : 0;
    vec_each (i, &next->accesses) {
        vec_push(accesses, next->accesses.items[i]);
    }
    next->accesses.count = 0;
    *next = (Declared){.duration_ns = NO_TIME, .accesses = next->accesses};
}

static bool is_device_memory(const Allocation *allocation) {
    return allocation && allocation->is_on_device;
}

static bool check_fits(const Job *job, const Allocation *allocation, uint64_t address,
                       uint64_t size_bytes, const char *role) {
    uint64_t offset = address - allocation->start;
    return !job->translator->knows_all_handles ||
           size_bytes <= translator_reach(job->translator, allocation) - offset ||
           deny(job->refusal, CODE_PARAM_INVALID, NULL,
                "the %llu bytes of %s at offset %llu run past the end of '%s', which has %llu",
                (unsigned long long)size_bytes, role, (unsigned long long)offset,
                object_name(job_program(job), allocation->buffer),
                (unsigned long long)allocation->size_bytes);
}

static bool refuse_unallocated(const Job *job, uint64_t address, const char *role) {
    Ref freed = translator_find(job->translator, address, OBJECT_BUFFER);
    return freed ? deny(job->refusal, CODE_PARAM_INVALID, NULL,
                        "%s is at the address of '%s', which has been freed", role,
                        object_name(job_program(job), freed))
                 : deny(job->refusal, CODE_PARAM_INVALID, "device memory comes from aclrtMalloc",
                        "%s must be on the device, but is in no live allocation", role);
}

bool check_device_range(const Job *job, uint64_t address, uint64_t size_bytes, const char *role) {
    const Allocation *allocation = translator_allocation(job->translator, address);
    if (!job->translator->knows_all_handles || !address || !size_bytes) {
        return true;
    }
    if (!allocation) {
        return refuse_unallocated(job, address, role);
    }
    if (!allocation->is_on_device && !allocation->device_can_reach) {
        refusal_set(job->refusal, CODE_OK, "device memory comes from aclrtMalloc",
                    "%s must be on the device, but '%s' is host memory", role,
                    object_name(job_program(job), allocation->buffer));
        job_breaks_rule(job, FINDING_MISUSE);
    }
    return check_fits(job, allocation, address, size_bytes, role);
}

/* The buffer and offset of `size_bytes` at an address, which the call's kind says is on the device
 * or not. */
static bool locate(const Job *job, uint64_t address, uint64_t size_bytes, bool on_device,
                   const char *role, Ref *buffer, int64_t *offset) {
    Translator *translator = job->translator;
    if (!address) {
        return deny(job->refusal, CODE_INVALID_PARAM, NULL, "an address is NULL");
    }
    const Allocation *allocation = translator_allocation(translator, address);
    if (allocation) {
        *buffer = allocation->buffer;
        *offset = (int64_t)(address - allocation->start);
        if (allocation->is_mapping && (uint64_t)*offset + size_bytes > allocation->size_bytes) {
            program_add_unmodelled(job_program(job), (Place){0},
                                   "a copy runs past the end of a mapping of virtual memory, and "
                                   "races are looked for only in the first mapping that it uses");
        }
        return check_fits(job, allocation, address, size_bytes, role);
    }
    if (on_device && translator->knows_all_handles) {
        return refuse_unallocated(job, address, role);
    }
    if (on_device) {
        return resolve_handle(job, address, OBJECT_BUFFER, buffer);
    }
    TranslatedThread *host_thread = job_thread(job);
    if (!host_thread->pageable) {
        host_thread->pageable =
            declare_object(translator, OBJECT_BUFFER, "pageable", MEMORY_PAGEABLE);
    }
    *buffer = host_thread->pageable;
    return true;
}

/* The runtime goes by the pointers, so the copy is made. But a kind that contradicts them usually
 * means that the arguments are swapped, and older runtimes refuse it. */
static void check_direction(const Job *job, const Allocation *from, const Allocation *to) {
    static const char *const KINDS[] = {"HOST_TO_HOST", "HOST_TO_DEVICE", "DEVICE_TO_HOST",
                                        "DEVICE_TO_DEVICE"};
    uint32_t kind = job->entry->mode > KIND_DEFAULT + 1 ? KIND_ON_DEVICE : job->entry->mode;
    uint32_t actual =
        (is_device_memory(from) ? KIND_TO_HOST : 0) | (is_device_memory(to) ? KIND_TO_DEVICE : 0);
    bool is_either = (from && from->device_can_reach) || (to && to->device_can_reach);
    if (!job->translator->knows_all_handles || kind >= KIND_DEFAULT || kind == actual ||
        is_either) {
        return;
    }
    bool is_reversed = (kind == KIND_TO_DEVICE && actual == KIND_TO_HOST) ||
                       (kind == KIND_TO_HOST && actual == KIND_TO_DEVICE);
    if (job->out->call.op == OP_COPY && !is_reversed) {
        /* The vendor's own ACLLite does this, and swapped arguments cannot be the cause. */
        program_add_note(job_program(job),
                         "aclrtMemcpy was given ACL_MEMCPY_%s for a copy that is %s. The runtime "
                         "goes by the pointers.",
                         KINDS[kind], KINDS[actual]);
    } else {
        refusal_set(job->refusal, CODE_OK, "the destination is the first argument",
                    "the kind is ACL_MEMCPY_%s, but the copy from '%s' to '%s' is %s", KINDS[kind],
                    object_name(job_program(job), job->out->call.object),
                    object_name(job_program(job), job->out->detail.other), KINDS[actual]);
        job_breaks_rule(job, FINDING_MISUSE);
    }
}

static bool translate_copy(const Job *job, bool has_source) {
    const RecordingEntry *entry = job->entry;
    CallDetail *detail = &job->out->detail;
    if (entry->amount == 0) {
        return job_skip(job);
    }
    if (entry->option || entry->amount > SIZE_LIMIT) {
        return deny(job->refusal, CODE_PARAM_INVALID, NULL,
                    "the count is larger than the destination's size");
    }
    detail->amount = (int64_t)entry->amount;
    if (!has_source) {
        return locate(job, entry->other, entry->amount, job->out->call.op == OP_MEMSET_ASYNC,
                      "the destination", &detail->other, &detail->to_offset);
    }
    if (entry->mode > KIND_LAST) {
        return deny(job->refusal, CODE_INVALID_PARAM, NULL, "%u is no kind of copy", entry->mode);
    }
    /* The pointers decide the direction, so the kind counts only where they are unknown. */
    const Allocation *from = translator_allocation(job->translator, entry->object);
    const Allocation *to = translator_allocation(job->translator, entry->other);
    bool on_device = entry->mode == KIND_ON_DEVICE || entry->mode > KIND_DEFAULT + 1;
    bool trusts_kind =
        !job->translator->knows_all_handles || !(is_device_memory(from) || is_device_memory(to));
    bool from_device = on_device || (trusts_kind && entry->mode == KIND_TO_HOST);
    bool to_device = on_device || (trusts_kind && entry->mode == KIND_TO_DEVICE);
    if (!locate(job, entry->object, entry->amount, from_device, "the source",
                &job->out->call.object, &detail->from_offset) ||
        !locate(job, entry->other, entry->amount, to_device, "the destination", &detail->other,
                &detail->to_offset)) {
        return false;
    }
    check_direction(job, from, to);
    return entry->object != entry->other || job_skip(job);
}

static bool translate_free(const Job *job, MemoryKind kind) {
    Ref buffer = translator_find(job->translator, job->entry->object, OBJECT_BUFFER);
    const Object *object = &job_program(job)->objects.items[buffer];
    job->out->call.object = buffer;
    if (!job->entry->object) {
        return deny(job->refusal, CODE_INVALID_PARAM, NULL, "the address is NULL");
    }
    if (buffer && object->variety == kind) {
        return true;
    }
    if (!job->translator->knows_all_handles) {
        return job_skip(job);
    }
    return deny(job->refusal, CODE_PARAM_INVALID, NULL, "the address did not come from %s",
                kind == MEMORY_DEVICE ? "aclrtMalloc" : "aclrtMallocHost");
}

bool translate_memory(const Job *job) {
    const RecordingEntry *entry = job->entry;
    Translation *out = job->out;
    if (is_registration(entry->api)) {
        return translate_registration(job);
    }
    bool on_host = entry->api == API_aclrtMallocHost || entry->api == API_aclrtMallocHostWithCfg ||
                   entry->api == API_aclrtFreeHost || entry->api == API_aclrtFreeHostWithDevSync;
    MemoryKind kind = on_host ? MEMORY_PINNED : MEMORY_DEVICE;
    switch (out->call.op) {
    case OP_MALLOC:
        if (entry->amount == 0) {
            return deny(job->refusal, CODE_INVALID_PARAM, NULL, "the size is 0");
        }
        if (entry->amount > SIZE_LIMIT) {
            return deny(job->refusal, CODE_NO_MEMORY, NULL, "no memory is that large");
        }
        out->call.object = out->created = new_object(job->translator, OBJECT_BUFFER, NULL);
        job_program(job)->objects.items[out->created].variety = (uint8_t)kind;
        out->detail.amount = (int64_t)entry->amount;
        return true;
    case OP_FREE:
        return translate_free(job, kind);
    case OP_VALUE_WRITE:
    case OP_VALUE_WAIT:
    case OP_VALUE_STORE:
        out->detail.amount = (int64_t)entry->amount;
        if (entry->object % sizeof(uint64_t)) {
            return deny(job->refusal, CODE_PARAM_INVALID, NULL,
                        "the address is not aligned to 8 bytes");
        }
        return locate(job, entry->object, sizeof(uint64_t), true, "the word", &out->call.object,
                      &out->detail.from_offset);
    default:
        return translate_copy(job, op_copies(out->call.op));
    }
}

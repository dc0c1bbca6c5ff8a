/* Reserving addresses, and mapping physical memory to them.
 *
 * Physical memory is a buffer to the engine, and a file in memory to the system, so that it keeps
 * its bytes from one mapping to the next. Addresses that are not mapped hold throwaway pages: the
 * translator refuses new work on them, and work that was queued earlier must not crash. */
#include "tools/virtual/guard.h"
#include "tools/virtual/scheduler.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum { GRANULARITY_BYTES = 2 << 20 };

static VirtualMemory *const state = &session.virtual_memory;

static uint64_t whole_granules(uint64_t size_bytes) {
    return (size_bytes + GRANULARITY_BYTES - 1) / GRANULARITY_BYTES * GRANULARITY_BYTES;
}

/* `start` may be 0, for anywhere. Returns 0 on failure. */
static uint64_t map_throwaway(uint64_t start, uint64_t size_bytes) {
    void *block =
        mmap(pointer_from_bits(start), size_bytes, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (start ? MAP_FIXED : 0), -1, 0);
    return block == MAP_FAILED ? 0 : BITS(block);
}

/* The first reservation or mapping that shares an address with the range, or NULL. */
static AddressRange *find_range(uint64_t start, uint64_t size_bytes, bool is_mapping) {
    vec_each (i, &state->ranges) {
        AddressRange *range = &state->ranges.items[i];
        if ((range->physical != NONE) == is_mapping &&
            (start - range->start < range->size_bytes || range->start - start < size_bytes)) {
            return range;
        }
    }
    return NULL;
}

static AddressRange *range_at(const void *start, bool is_mapping) {
    AddressRange *range = find_range(BITS(start), 1, is_mapping);
    return range && range->start == BITS(start) ? range : NULL;
}

static void forget_range(AddressRange *range) {
    *range = state->ranges.items[--state->ranges.count];
}

/* Leaves the library, and refuses the call if there is a reason. */
#define LEAVE(self, code, reason)                                                                  \
    (library_leave(self), (reason) ? REFUSE(CODE_PARAM_INVALID, reason) : (code))

EXPORT aclError aclrtMemGetAllocationGranularity(aclrtPhysicalMemProp *prop,
                                                 aclrtMemGranularityOptions options,
                                                 size_t *granularity) {
    bool is_known = (uint32_t)options <= ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED;
    ANSWER_WITH(prop && granularity && is_known ? CODE_OK : CODE_INVALID_PARAM,
                *granularity = GRANULARITY_BYTES);
}

static bool lengthen_file(uint64_t size_bytes) {
    state->file = state->file_bytes ? state->file : memfd_create("aclsim-physical", MFD_CLOEXEC);
    bool ok = ftruncate(state->file, state->file_bytes + (int64_t)size_bytes) == 0;
    state->file_bytes += ok ? (int64_t)size_bytes : 0;
    return ok;
}

EXPORT aclError aclrtMallocPhysical(aclrtDrvMemHandle *memory, size_t size,
                                    const aclrtPhysicalMemProp *prop, uint64_t flags) {
    static bool has_said;
    if (!memory || !prop || flags || !size || size > SIZE_LIMIT) {
        return REFUSE(CODE_INVALID_PARAM,
                      "an argument is NULL, or the size or the flags are wrong");
    }
    int32_t device = 0;
    if (prop->location.type != ACL_MEM_LOCATION_TYPE_DEVICE ||
        (aclrtGetDevice(&device) == CODE_OK && prop->location.id != (uint32_t)device)) {
        return refuse_unmodelled("aclrtMallocPhysical outside the thread's device", &has_said);
    }
    RecordingEntry entry = {
        .api = API_aclrtMallocPhysical, .caller = CALLER, .amount = whole_granules(size)};
    LiveThread *self = library_enter();
    int64_t file_offset = state->file_bytes;
    const char *reason = lengthen_file(entry.amount) ? NULL : "the host has no room for it";
    Code code = reason ? CODE_OK : live_submit(self, &entry, NULL, NULL);
    if (!reason && !code) {
        map_put(&state->physicals_by_handle, entry.value, state->physicals.count);
        vec_push(&state->physicals, (PhysicalMemory){entry.value, entry.amount, file_offset});
        *memory = pointer_from_bits(entry.value);
    }
    return LEAVE(self, code, reason);
}

static Code free_if_unused(LiveThread *self, uint32_t index, uint64_t caller) {
    PhysicalMemory physical = state->physicals.items[index];
    if (!physical.is_freed || physical.mapping_count) {
        return CODE_OK;
    }
    (void)fallocate(state->file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, physical.file_offset,
                    (int64_t)physical.size_bytes);
    RecordingEntry entry = {
        .api = API_aclrtFreePhysical, .caller = caller, .object = physical.handle};
    return live_submit(self, &entry, NULL, NULL);
}

#define NOT_PHYSICAL "the handle did not come from aclrtMallocPhysical, or has been freed"

EXPORT aclError aclrtFreePhysical(aclrtDrvMemHandle memory) {
    LiveThread *self = library_enter();
    uint32_t index = map_get(&state->physicals_by_handle, BITS(memory));
    const char *reason = index == NONE ? NOT_PHYSICAL : NULL;
    Code code = CODE_OK;
    if (!reason) {
        map_remove(&state->physicals_by_handle, BITS(memory));
        state->physicals.items[index].is_freed = true;
        code = free_if_unused(self, index, CALLER);
    }
    return LEAVE(self, code, reason);
}

EXPORT aclError aclrtReserveMemAddress(void **virPtr, size_t size, size_t alignment,
                                       void *expectPtr, uint64_t flags) {
    static bool has_said;
    (void)flags;
    if (!virPtr || !size || size > SIZE_LIMIT || alignment) {
        return REFUSE(CODE_INVALID_PARAM,
                      "virPtr is NULL, the size is wrong, or the alignment is not 0");
    }
    if (expectPtr) {
        return refuse_unmodelled("aclrtReserveMemAddress at a chosen address", &has_said);
    }
    uint64_t size_bytes = whole_granules(size);
    uint64_t block = map_throwaway(0, size_bytes + GRANULARITY_BYTES);
    if (!block) {
        return REFUSE(CODE_NO_MEMORY, "the host has no such range of addresses");
    }
    uint64_t start = whole_granules(block);
    munmap(pointer_from_bits(block), start - block);
    munmap(pointer_from_bits(start + size_bytes), block + GRANULARITY_BYTES - start);
    LiveThread *self = library_enter();
    vec_push(&state->ranges, (AddressRange){start, size_bytes, NONE});
    library_leave(self);
    *virPtr = pointer_from_bits(start);
    return CODE_OK;
}

EXPORT aclError aclrtReleaseMemAddress(void *virPtr) {
    LiveThread *self = library_enter();
    AddressRange *range = range_at(virPtr, false);
    const char *reason = !range ? "the address did not come from aclrtReserveMemAddress"
                         : find_range(range->start, range->size_bytes, true)
                             ? "a part of the range is still mapped"
                             : NULL;
    if (!reason) {
        /* A task that is still queued may use the addresses, so then they stay. */
        if (!engine_device_is_busy(session.engine)) {
            munmap(virPtr, range->size_bytes);
        }
        forget_range(range);
    }
    return LEAVE(self, CODE_OK, reason);
}

static const char *why_not_mappable(AddressRange wanted) {
    if (wanted.physical == NONE) {
        return NOT_PHYSICAL;
    }
    const AddressRange *reserved = find_range(wanted.start, 1, false);
    return wanted.size_bytes != state->physicals.items[wanted.physical].size_bytes
               ? "the size is not that of the physical memory, in whole multiples of 2 MiB"
           : !reserved || wanted.start + wanted.size_bytes > reserved->start + reserved->size_bytes
               ? "the range does not lie within one from aclrtReserveMemAddress"
           : wanted.start % GRANULARITY_BYTES ? "the address is no multiple of 2 MiB"
           : find_range(wanted.start, wanted.size_bytes, true)
               ? "a part of the range is mapped already"
               : NULL;
}

EXPORT aclError aclrtMapMem(void *virPtr, size_t size, size_t offset, aclrtDrvMemHandle memory,
                            uint64_t flags) {
    if (offset || flags) {
        return REFUSE(CODE_INVALID_PARAM, "the offset or the flags are not 0");
    }
    LiveThread *self = library_enter();
    AddressRange range = {BITS(virPtr), size, map_get(&state->physicals_by_handle, BITS(memory))};
    const char *reason = why_not_mappable(range);
    if (!reason && mmap(virPtr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, state->file,
                        state->physicals.items[range.physical].file_offset) == MAP_FAILED) {
        reason = "the host cannot map it";
    }
    if (!reason) {
        vec_push(&state->ranges, range);
        state->physicals.items[range.physical].mapping_count++;
        guard_lift(range.start);
        live_post(self,
                  (RecordingEntry){.api = API_aclrtMapMem,
                                   .caller = CALLER,
                                   .object = range.start,
                                   .other = BITS(memory),
                                   .amount = size},
                  NULL);
    }
    return LEAVE(self, CODE_OK, reason);
}

#define NOT_MAPPED "no mapping starts at the address"

EXPORT aclError aclrtUnmapMem(void *virPtr) {
    LiveThread *self = library_enter();
    AddressRange *range = range_at(virPtr, true);
    const char *reason = range ? NULL : NOT_MAPPED;
    Code code = CODE_OK;
    if (range) {
        uint32_t physical = range->physical;
        map_throwaway(range->start, range->size_bytes);
        watches_remove(range->start, range->size_bytes);
        forget_range(range);
        state->physicals.items[physical].mapping_count--;
        live_post(
            self,
            (RecordingEntry){.api = API_aclrtUnmapMem, .caller = CALLER, .object = BITS(virPtr)},
            NULL);
        code = free_if_unused(self, physical, CALLER);
    }
    return LEAVE(self, code, reason);
}

/* A mapping can be read and written from the start, and nothing less is modelled. */
EXPORT aclError aclrtMemSetAccess(void *virPtr, size_t size, aclrtMemAccessDesc *desc,
                                  size_t count) {
    static bool has_said;
    if (!desc || !count) {
        return REFUSE(CODE_INVALID_PARAM, "the list is NULL or empty");
    }
    for (size_t i = 0; i < count; i++) {
        if (desc[i].flags != ACL_RT_MEM_ACCESS_FLAGS_READWRITE ||
            desc[i].location.type != ACL_MEM_LOCATION_TYPE_DEVICE) {
            return refuse_unmodelled(
                "aclrtMemSetAccess with other rights than a device's to read and write", &has_said);
        }
    }
    LiveThread *self = library_enter();
    const AddressRange *range = range_at(virPtr, true);
    const char *reason = !range                      ? NOT_MAPPED
                         : range->size_bytes != size ? "the size is not the mapping's"
                                                     : NULL;
    return LEAVE(self, CODE_OK, reason);
}

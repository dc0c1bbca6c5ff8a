/* DVPP's memory. It is device memory, and the older chips' engines can use no other. */
#include "tools/virtual/dvpp/task.h"
#include "tools/virtual/scheduler.h"

Code dvpp_allocate(void **address, size_t size_bytes, uint64_t caller) {
    RecordingEntry entry = {.api = API_acldvppMalloc, .caller = caller, .amount = size_bytes};
    return live_call(&entry, NULL, address, sizeof *address);
}

Code dvpp_release(void *address, uint64_t caller) {
    LiveThread *self = library_enter();
    const Allocation *allocation = translator_allocation(&session.translator, BITS(address));
    bool is_other_memory = allocation && !allocation->is_for_dvpp;
    library_leave(self);
    RecordingEntry entry = {.api = API_acldvppFree, .caller = caller, .object = BITS(address)};
    return is_other_memory ? refuse_call("acldvppFree", caller, CODE_PARAM_INVALID,
                                         "the address did not come from acldvppMalloc")
                           : live_call(&entry, NULL, NULL, 0);
}

EXPORT aclError acldvppMalloc(void **devPtr, size_t size) {
    return dvpp_allocate(devPtr, size, CALLER);
}

EXPORT aclError acldvppFree(void *devPtr) { return dvpp_release(devPtr, CALLER); }

/* Questions about addresses, and the batched and indirect copies, which become ordinary ones. */
#include "tools/virtual/scheduler.h"

#include <string.h>

enum { HOST_PAGE_BYTES = 4 << 10, DEVICE_PAGE_BYTES = 2 << 20 };

typedef struct {
    aclrtMemLocation location;
    uint64_t room_bytes; /* from the address to the end of its allocation */
} Whereabouts;

typedef struct {
    uint64_t from, to, size_bytes;
} Copy;

static Whereabouts locate(const void *address) {
    Whereabouts found = {{0, ACL_MEM_LOCATION_TYPE_UNREGISTERED}, 0};
    LiveThread *self = library_enter();
    const Allocation *allocation = translator_allocation(&session.translator, BITS(address));
    if (allocation) {
        bool on_device = allocation->is_on_device;
        found.location.type = on_device ? ACL_MEM_LOCATION_TYPE_DEVICE : ACL_MEM_LOCATION_TYPE_HOST;
        found.location.id =
            on_device ? engine_buffer_device(session.engine, allocation->buffer) : 0;
        found.room_bytes = allocation->start + allocation->size_bytes - BITS(address);
    }
    library_leave(self);
    return found;
}

static bool is_on_device(const void *address, size_t size_bytes) {
    Whereabouts found = locate(address);
    return found.location.type == ACL_MEM_LOCATION_TYPE_DEVICE && found.room_bytes >= size_bytes;
}

EXPORT aclError aclrtPointerGetAttributes(const void *ptr, aclrtPtrAttributes *attributes) {
    if (!ptr || !attributes) {
        return REFUSE_NULL();
    }
    aclrtMemLocation location = locate(ptr).location;
    bool on_device = location.type == ACL_MEM_LOCATION_TYPE_DEVICE;
    *attributes = (aclrtPtrAttributes){location, on_device ? DEVICE_PAGE_BYTES : HOST_PAGE_BYTES};
    return CODE_OK;
}

EXPORT aclError aclrtCheckMemType(void **addrList, uint32_t size, uint32_t memType,
                                  uint32_t *checkResult, uint32_t reserve) {
    if (!addrList || !checkResult || reserve) {
        return REFUSE(CODE_INVALID_PARAM, "an argument is NULL, or the reserved one is not 0");
    }
    *checkResult = (memType & ACL_RT_MEM_TYPE_DEV) != 0;
    for (uint32_t i = 0; i < size && *checkResult; i++) {
        *checkResult = is_on_device(addrList[i], 1);
    }
    return CODE_OK;
}

/* `call` has the api, the caller, the kind and the stream. */
static Code submit(RecordingEntry call, Copy copy, size_t room_bytes) {
    call.object = copy.from;
    call.other = copy.to;
    call.amount = copy.size_bytes;
    call.option = copy.size_bytes > room_bytes;
    return live_call(&call, NULL, NULL, 0);
}

#define BLOCKING(kind) ((RecordingEntry){.api = API_aclrtMemcpy, .caller = CALLER, .mode = (kind)})
#define QUEUED(kind, queue)                                                                        \
    ((RecordingEntry){                                                                             \
        .api = API_aclrtMemcpyAsync, .caller = CALLER, .mode = (kind), .stream = BITS(queue)})

typedef struct {
    void **to, **from;
    const size_t *room_bytes, *size_bytes;
    size_t count;
    bool has_attributes; /* Attributes are not read, since the addresses tell the same. */
} Batch;

/* `failed` may be NULL. It becomes the index of the copy that was refused, or SIZE_MAX. */
static Code submit_batch(const char *function, RecordingEntry call, Batch batch, size_t *failed) {
    size_t unwanted = 0;
    failed = failed ? failed : &unwanted;
    *failed = SIZE_MAX;
    if (!batch.to || !batch.from || !batch.room_bytes || !batch.size_bytes || !batch.count ||
        !batch.has_attributes) {
        return refuse_call(function, call.caller, CODE_INVALID_PARAM, "a list is NULL or empty");
    }
    for (size_t i = 0; i < batch.count; i++) {
        Code code =
            submit(call, (Copy){BITS(batch.from[i]), BITS(batch.to[i]), batch.size_bytes[i]},
                   batch.room_bytes[i]);
        if (code) {
            *failed = i;
            return code;
        }
    }
    return CODE_OK;
}

/* NOLINTBEGIN(readability-non-const-parameter): the vendor's prototypes */
#define BATCH_PARAMETERS                                                                           \
    void **dsts, size_t *destMaxs, void **srcs, size_t *sizes, size_t numBatches,                  \
        aclrtMemcpyBatchAttr *attrs, size_t *attrsIndexes, size_t numAttrs
#define BATCH ((Batch){dsts, srcs, destMaxs, sizes, numBatches, attrs && attrsIndexes && numAttrs})

EXPORT aclError aclrtMemcpyBatch(BATCH_PARAMETERS, size_t *failIndex) {
    return submit_batch(__func__, BLOCKING(ACL_MEMCPY_DEFAULT), BATCH, failIndex);
}

EXPORT aclError aclrtMemcpyBatchV2(BATCH_PARAMETERS) {
    return submit_batch(__func__, BLOCKING(ACL_MEMCPY_DEFAULT), BATCH, NULL);
}

EXPORT aclError aclrtMemcpyBatchAsync(BATCH_PARAMETERS, size_t *failIndex, aclrtStream stream) {
    return submit_batch(__func__, QUEUED(ACL_MEMCPY_DEFAULT, stream), BATCH, failIndex);
}

EXPORT aclError aclrtMemcpyBatchAsyncV2(BATCH_PARAMETERS, aclrtStream stream) {
    return submit_batch(__func__, QUEUED(ACL_MEMCPY_DEFAULT, stream), BATCH, NULL);
}
/* NOLINTEND(readability-non-const-parameter) */

/* An indirect copy stays within one device, and has its addresses in that device's memory. */
static Code check_indirect(aclrtMemcpyKind kind, const void *addresses, size_t size_bytes) {
    return !addresses ? CODE_INVALID_PARAM
           : kind == ACL_MEMCPY_INNER_DEVICE_TO_DEVICE && is_on_device(addresses, size_bytes)
               ? CODE_OK
               : CODE_PARAM_INVALID;
}

EXPORT aclError aclrtGetMemcpyDescSize(aclrtMemcpyKind kind, size_t *descSize) {
    ANSWER_WITH(descSize && kind == ACL_MEMCPY_INNER_DEVICE_TO_DEVICE ? CODE_OK
                                                                      : CODE_INVALID_PARAM,
                *descSize = sizeof(Copy));
}

EXPORT aclError aclrtSetMemcpyDesc(void *desc, aclrtMemcpyKind kind, void *srcAddr, void *dstAddr,
                                   size_t count, void *config) {
    (void)config;
    Copy copy = {BITS(srcAddr), BITS(dstAddr), count};
    ANSWER_WITH(check_indirect(kind, srcAddr && dstAddr ? desc : NULL, sizeof copy),
                memcpy(desc, &copy, sizeof copy));
}

EXPORT aclError aclrtMemcpyAsyncWithDesc(void *desc, aclrtMemcpyKind kind, aclrtStream stream) {
    Copy copy;
    Code code = check_indirect(kind, desc, sizeof copy);
    if (code) {
        return ANSWER(code);
    }
    memcpy(&copy, desc, sizeof copy);
    return submit(QUEUED(kind, stream), copy, SIZE_MAX);
}

EXPORT aclError aclrtMemcpyAsyncWithOffset(void **dst, size_t destMax, size_t dstDataOffset,
                                           const void **src, size_t count, size_t srcDataOffset,
                                           aclrtMemcpyKind kind, aclrtStream stream) {
    Code code = check_indirect(kind, dst, sizeof *dst);
    code = code ? code : check_indirect(kind, src, sizeof *src);
    return code ? ANSWER(code)
                : submit(QUEUED(kind, stream),
                         (Copy){BITS(*src) + srcDataOffset, BITS(*dst) + dstDataOffset, count},
                         destMax);
}

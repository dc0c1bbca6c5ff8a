/* Limits on the cores of a stream or a device (aclrtSetStreamResLimit, aclrtSetDeviceResLimit).
 *
 * The host reads the limit when it divides a kernel into blocks. So a kernel keeps the limit that
 * was in force at its launch, and a captured one keeps that of its capture. A limit reserves no
 * cores: two streams whose limits add up to more than the chip share it like any others. */
#pragma once

#include "sim/engine/core/state.h"

/* A limited kernel's `link` holds its two limits, in this many bits each. */
enum { CORE_LIMIT_BITS = 15, LARGEST_CORE_LIMIT = (1 << CORE_LIMIT_BITS) - 1 };

static inline uint32_t core_limit_pack(Cores limit) {
    return (uint32_t)(limit.cube << CORE_LIMIT_BITS | limit.vector);
}

/* NONE is no limit. */
static inline Cores core_limit_unpack(uint32_t packed) {
    return packed == NONE ? (Cores){0}
                          : (Cores){packed >> CORE_LIMIT_BITS, packed & LARGEST_CORE_LIMIT};
}

static inline bool entry_is_limited(const QueueEntry *entry) {
    return entry->action == ACTION_RUN && entry->link != NONE;
}

static inline Cores entry_core_limit(const QueueEntry *entry) {
    return core_limit_unpack(entry_is_limited(entry) ? entry->link : NONE);
}

/* The stream's limit, packed, for the call's kernel; NONE if it leaves out no core. A launch or a
 * model whose time cannot be told gets NONE too, and is reported as not modelled. */
uint32_t core_limit_of_call(Engine *engine, Stream *stream, CallId call);
/* What the kernel takes under that limit, given its time with none. */
int64_t core_limit_lengthen(Engine *engine, const Stream *stream, CallId call, uint32_t limit,
                            int64_t duration_ns);
/* The stream's limited head has ended. What the limit cost it goes into the schedule. */
void core_limit_note_loss(Engine *engine, const Stream *stream);

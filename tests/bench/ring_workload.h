/* The work that the engine and its peer both do. In each pass every stream runs eight kernels, and
 * one of them waits for a kernel of the next stream round the ring. */
#pragma once

enum { RING_STREAMS = 8, RING_KERNELS = 8, RING_RECORD_AFTER = 4, RING_WAIT_BEFORE = 5 };

static inline int ring_duration_ns(int stream, int kernel) {
    return 2000 + (stream * 7919 + kernel * 104729 + stream * kernel * 1299709) % 18000;
}

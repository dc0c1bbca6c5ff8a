/* Integer helpers that behave alike on every CPU. */
#pragma once

#include <stdint.h>

/* Marks a time or a duration that is absent. */
#define NO_TIME INT64_MIN

/* About 36 years. Sums of a few times this long still fit in 64 bits. */
#define TIME_LIMIT_NS (INT64_C(1) << 60)

#define NS_PER_US INT64_C(1000)
#define NS_PER_MS INT64_C(1000000)
#define NS_PER_S INT64_C(1000000000)

static inline int64_t min64(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t max64(int64_t a, int64_t b) { return a > b ? a : b; }
static inline int compare64(int64_t a, int64_t b) { return (a > b) - (a < b); }

/* Holds the product of any two 64-bit numbers. */
__extension__ typedef __int128 Wide;

/* value * numerator / denominator for values >= 0, rounded half up and capped at TIME_LIMIT_NS. */
static inline int64_t scale64(int64_t value, int64_t numerator, int64_t denominator) {
    Wide scaled = ((Wide)value * numerator + denominator / 2) / denominator;
    return scaled > TIME_LIMIT_NS ? TIME_LIMIT_NS : (int64_t)scaled;
}

/* The fractional part of the golden ratio, times 2^64. */
#define GOLDEN_RATIO_BITS UINT64_C(0x9e3779b97f4a7c15)

/* Spreads the bits of a key (the SplitMix64 finaliser). */
static inline uint64_t mix64(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* A seeded sequence: the state is the seed. */
static inline uint64_t random_next(uint64_t *state) {
    *state += GOLDEN_RATIO_BITS;
    return mix64(*state);
}

static inline uint32_t random_below(uint64_t *state, uint32_t bound) {
    return (uint32_t)(random_next(state) % bound);
}

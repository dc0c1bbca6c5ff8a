#include "model/base/map.h"

#include "model/base/numbers.h"

#include <string.h>

/* Most keys are ids that are used in order, so each run of consecutive keys gets consecutive slots
 * and shares its cache misses. A probe steps over a whole run. The step is odd, so it reaches every
 * slot, and multiplying a distance by its inverse gives the number of steps. */
enum { RUN_LENGTH = 256, PROBE_STEP = RUN_LENGTH + 1 };
#define PROBE_STEP_INVERSE UINT32_C(0xff00ff01)
_Static_assert((uint32_t)(PROBE_STEP *PROBE_STEP_INVERSE) == 1, "the inverse is modulo 2^32");

/* Multiples of the golden ratio spread consecutive runs more evenly than a random hash would. */
static uint32_t home_slot(const Map *map, uint64_t key) {
    uint64_t fraction = key / RUN_LENGTH * GOLDEN_RATIO_BITS >> 32;
    return (uint32_t)((fraction * map->capacity >> 32) + key % RUN_LENGTH) & (map->capacity - 1);
}

static uint32_t next_slot(const Map *map, uint32_t slot) {
    return (slot + PROBE_STEP) & (map->capacity - 1);
}

static uint32_t steps_between(const Map *map, uint32_t from, uint32_t to) {
    return (to - from) * PROBE_STEP_INVERSE & (map->capacity - 1);
}

static inline uint32_t find_slot(const Map *map, uint64_t key) {
    uint32_t slot = home_slot(map, key);
    while (map->values[slot] != NONE && map->keys[slot] != key) {
        slot = next_slot(map, slot);
    }
    return slot;
}

static void grow(Map *map) {
    if (map->capacity > UINT32_MAX / 2) {
        memory_exhausted();
    }
    Map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    grown.keys = NEW_ARRAY(uint64_t, grown.capacity);
    grown.values = memory_resize(NULL, grown.capacity, sizeof *grown.values);
    memset(grown.values, 0xff, grown.capacity * sizeof *grown.values);
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->values[i] != NONE) {
            uint32_t slot = find_slot(&grown, map->keys[i]);
            grown.keys[slot] = map->keys[i];
            grown.values[slot] = map->values[i];
        }
    }
    Map old = *map;
    *map = grown;
    map_free(&old);
}

uint32_t map_get(const Map *map, uint64_t key) {
    return map->count ? map->values[find_slot(map, key)] : NONE;
}

void map_put(Map *map, uint64_t key, uint32_t value) {
    if (map->count >= map->capacity - map->capacity / 4) {
        grow(map);
    }
    uint32_t slot = find_slot(map, key);
    map->count += map->values[slot] == NONE;
    map->keys[slot] = key;
    map->values[slot] = value;
}

uint32_t map_intern(Map *map, uint64_t key) {
    uint32_t index = map_get(map, key);
    if (index == NONE) {
        index = map->count;
        map_put(map, key, index);
    }
    return index;
}

void map_remove(Map *map, uint64_t key) {
    if (map_get(map, key) == NONE) {
        return;
    }
    uint32_t hole = find_slot(map, key);
    /* Entries that probed past the hole move back into it, so no tombstones are needed. */
    for (uint32_t next = next_slot(map, hole); map->values[next] != NONE;
         next = next_slot(map, next)) {
        if (steps_between(map, home_slot(map, map->keys[next]), next) >=
            steps_between(map, hole, next)) {
            map->keys[hole] = map->keys[next];
            map->values[hole] = map->values[next];
            hole = next;
        }
    }
    map->values[hole] = NONE;
    map->count--;
}

Map map_clone(const Map *map) {
    Map copy = *map;
    copy.keys = memory_copy(map->keys, map->capacity, sizeof *map->keys);
    copy.values = memory_copy(map->values, map->capacity, sizeof *map->values);
    return copy;
}

void map_free(Map *map) {
    free(map->keys);
    free(map->values);
    *map = (Map){0};
}

uint64_t hash_bytes(const void *bytes, size_t length) {
    const unsigned char *at = bytes;
    uint64_t hash = length;
    for (; length >= sizeof hash; length -= sizeof hash, at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, at, sizeof word);
        hash = (hash ^ word) * GOLDEN_RATIO_BITS;
        hash ^= hash >> 32;
    }
    uint64_t tail = 0;
    while (length) {
        tail = tail << 8 | at[--length];
    }
    return mix64(hash + mix64(tail));
}

/* A hash map from 64-bit keys to indices. Zero-initialise it. It cannot be iterated, so that no
 * result depends on hash order. */
#pragma once

#include "model/base/vec.h"

typedef struct {
    uint64_t *keys;
    uint32_t *values;
    uint32_t count, capacity;
} Map;

/* NONE when the key is absent. */
uint32_t map_get(const Map *map, uint64_t key);
/* Adds or replaces. `value` must not be NONE. */
void map_put(Map *map, uint64_t key, uint32_t value);
/* Numbers keys in the order they are first seen: a new one gets the count of those before it. */
uint32_t map_intern(Map *map, uint64_t key);
void map_remove(Map *map, uint64_t key);
Map map_clone(const Map *map);
void map_free(Map *map);

static inline uint64_t map_key(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

uint64_t hash_bytes(const void *bytes, size_t length);

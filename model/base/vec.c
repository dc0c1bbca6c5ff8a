#include "model/base/vec.h"

#include <string.h>

void *vec_grow(void *items, uint32_t *capacity, uint64_t wanted, size_t size) {
    if (wanted >= NONE) {
        memory_exhausted();
    }
    uint64_t grown = *capacity ? (uint64_t)*capacity * 2 : 4;
    grown = grown < wanted ? wanted : grown;
    *capacity = grown >= NONE ? NONE - 1 : (uint32_t)grown;
    return memory_resize(items, *capacity, size);
}

void *vec_extend(void *items, uint32_t *count, uint32_t *capacity, uint64_t wanted, size_t size,
                 int fill_byte) {
    if (wanted > *capacity || !items) {
        items = vec_grow(items, capacity, wanted, size);
    }
    if (wanted > *count) {
        memset((char *)items + *count * size, fill_byte, (wanted - *count) * size);
        *count = (uint32_t)wanted;
    }
    return items;
}

uint32_t ids_find(const Ids *ids, uint32_t id) {
    vec_each (i, ids) {
        if (ids->items[i] == id) {
            return i;
        }
    }
    return NONE;
}

void ids_remove(Ids *ids, uint32_t id) {
    uint32_t at = ids_find(ids, id);
    if (at != NONE) {
        ids->count--;
        memmove(ids->items + at, ids->items + at + 1, (ids->count - at) * sizeof *ids->items);
    }
}

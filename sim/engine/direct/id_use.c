#include "sim/engine/direct/id_use.h"

#include "model/base/numbers.h"

#include <stdbool.h>

/* The first use taken at or after that time, or the count. It is looked for around `near`. */
static uint32_t first_taken_from(const IdUses *uses, int64_t time_ns, uint32_t near) {
    int64_t low = near;
    int64_t high = near;
    for (int64_t stride = 8; low > 0 && uses->items[low - 1].taken_ns >= time_ns; stride *= 2) {
        high = low - 1;
        low = max64(low - stride, 0);
    }
    for (int64_t stride = 8; high < uses->count && uses->items[high].taken_ns < time_ns;
         stride *= 2) {
        low = high + 1;
        high = min64(high + stride, uses->count);
    }
    while (low < high) {
        int64_t middle = (low + high) / 2;
        bool is_early = uses->items[middle].taken_ns < time_ns;
        low = is_early ? middle + 1 : low;
        high = is_early ? high : middle;
    }
    return (uint32_t)low;
}

int64_t id_uses_peak(const IdUses *uses) {
    uint32_t *freed_before = NEW_ARRAY(uint32_t, (size_t)uses->count + 1);
    uint32_t late_enough = 0;
    int64_t in_use = 0;
    int64_t peak = 0;
    vec_each (i, uses) {
        const IdUse *use = &uses->items[i];
        in_use += 1 - (int64_t)freed_before[i];
        peak = max64(peak, in_use);
        late_enough = first_taken_from(uses, use->free_ns, late_enough);
        freed_before[min64(max64(late_enough, use->free_from), uses->count)]++;
    }
    free(freed_before);
    return peak;
}

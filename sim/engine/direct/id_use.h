/* How many event ids a directly evaluated run has in use at once. Each record takes one. */
#pragma once

#include "model/base/vec.h"

/* The id is free for the first record that is both late enough and far enough on. */
typedef struct {
    int64_t taken_ns, free_ns;
    uint32_t free_from; /* a later position in the list, or NONE for never */
} IdUse;

typedef VEC(IdUse) IdUses; /* in order of taking */

int64_t id_uses_peak(const IdUses *uses);

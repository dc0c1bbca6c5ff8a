/* Makes a timeline that is too long for a page small enough. */
#pragma once

#include "sim/store/timeline.h"

/* Merges neighbours on each lane into about `wanted` blocks in all. A block takes the name and
 * kind of its longest member. Causes and edges are dropped, and tasks lose their ids. Returns the
 * longest time that a block may span. */
int64_t timeline_aggregate(Timeline *timeline, uint32_t wanted);

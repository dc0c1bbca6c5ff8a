/* Fits the figures of the collective cost model to measured times. The link figures in
 * model/device/built_in/seeds come from it, through tests/cost/test_collective_cost.c. */
#pragma once

#include "model/cost/collective_cost.h"

typedef struct {
    CollectiveShape shape;
    int64_t measured_ns;
} CollectiveSample;

typedef VEC(CollectiveSample) CollectiveSamples;

/* Changes the `chosen` figures, which must start above 0, and leaves the others. */
void collective_fit(int64_t figures[FIGURE_COUNT], const Figure *chosen, size_t chosen_count,
                    const CollectiveSamples *samples);

/* How long one execution of a model takes. */
#pragma once

#include "model/network/dataset.h"

typedef struct {
    int64_t work; /* any measure that grows with the input: a batch, a count of elements */
    int64_t duration_ns;
} Timing;

/* From at least one timing, in any order. Between two it follows the line through them; above them
 * all it keeps the last throughput; below them all it extends the first line, but never to a better
 * throughput than the first or a longer time. */
int64_t timings_interpolate(const Timing *timings, size_t count, int64_t work);

bool network_is_timed(const Network *network);
/* At that many input elements, without AIPP. NO_TIME if the model has no timing at all. */
int64_t network_duration_ns(const Network *network, int64_t elements);
int64_t network_gear_duration_ns(const Network *network, uint32_t gear);
bool network_gear_is_measured(const Network *network, uint32_t gear);
/* What an execution must read and write at least once, to estimate a model with no timing. */
int64_t network_traffic_bytes(const Network *network);

/* With the dataset's gear or shapes, without AIPP. NO_TIME if the model has no timing at all. */
int64_t dataset_duration_ns(const Dataset *dataset, const Network *network);
/* The pixels that AIPP reads in one execution. */
int64_t dataset_aipp_pixels(const Dataset *dataset, const Network *network);

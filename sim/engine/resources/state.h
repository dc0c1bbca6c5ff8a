/* What the resources room keeps for each card, stream and thread. It starts as zeros. */
#pragma once

#include "sim/costing/demand.h"

typedef struct {
    Cores in_use;
    Ids waiting, holding; /* streams, in order of arrival */
    Sharing sharing;
    bool has_lone_task; /* the head of `lone_stream` runs alone, and is not yet in `sharing` */
    uint32_t lone_stream;
} Resources;

typedef struct {
    Cores limit;
    bool is_sharing; /* its head is among its card's running tasks */
    bool reported_unknown_cores;
} StreamShare;

typedef struct {
    bool is_sharing; /* its blocking copy is among the running tasks of `card` */
    bool has_waited; /* for that copy's end */
    uint32_t card;
} ThreadShare;

void resources_free(Resources *resources);

/* How fast a kernel could be on its chip. */
#pragma once

#include "sim/program/program.h"

/* Remembers the answer for each operator and rank. Zero-initialise it, and use it with one program.
 */
typedef struct {
    Map places; /* in `best_ns` */
    Numbers best_ns;
} Headroom;

/* The fixed part of a kernel, and its work at the peak of the device's memory or cores, whichever
 * takes longer. NO_TIME if the call is no kernel for those cores, or its work is not known. */
int64_t kernel_best_ns(Headroom *known, const Program *program, const Call *call);
void headroom_free(Headroom *known);

/* Runs a program by direct evaluation and by the engine proper, and compares every row. */
#pragma once

#include "sim/engine/engine.h"

typedef enum { WAYS_AGREE, WAYS_DIFFER, WAYS_NOT_DIRECT } Ways;

Ways both_ways_compare(const Program *program, EngineOptions options);

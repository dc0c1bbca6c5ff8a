/* Loaded models. An execution is one task, whose length follows what its dataset holds when it
 * starts: the setters write to the device at once, not in stream order. */
#pragma once

#include "sim/engine/state.h"

/* The execution at the stream's head is about to start, and gets its duration now. */
void model_begin(Engine *engine, Stream *stream);
void models_free(Engine *engine);

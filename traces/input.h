/* Turns whatever the user points at into a program. Formats are told apart by content. */
#pragma once

#include "model/base/progress.h"
#include "sim/program/measurements.h"

typedef struct {
    const char *const *paths;
    uint32_t path_count;
    const char *device;      /* a name or a file that replaces the input's own; may be NULL */
    const char *recorded_on; /* the same, as the device that a profile was taken on */
    Progress *progress;
    Measurements *measurements; /* is filled, for the caller to free; may be NULL */
    uint32_t run;               /* which run of a run database; 0 is its first */
    uint32_t step;              /* the step_tag of the only step to keep; 0 keeps all */
    const char *dataflow; /* an execution trace that gives the tasks their buffers; may be NULL */
} InputRequest;

/* Initialises the program, which the caller frees either way. On success it has a device. */
bool input_load(const InputRequest *request, Program *program, Error *error);

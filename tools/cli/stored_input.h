/* Any input as a run database: a stored run as it is, and anything else simulated into a temporary
 * one. So report, export and diff each read one thing. */
#pragma once

#include "sim/store/query.h"
#include "tools/cli/outputs.h"

typedef struct {
    StoredReader reader;
    Store *temporary;
} StoredInput;

/* With --device, a stored run is simulated again too. Close the input either way. */
bool stored_input_open(StoredInput *input, const Arguments *arguments, Error *error);
void stored_input_close(StoredInput *input);

/* The run that the option names, or 0 if it was not given. */
bool option_run(const Arguments *arguments, const char *name, uint32_t *run, Error *error);

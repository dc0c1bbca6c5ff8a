/* Builds a program from the graphs that aclmdlRIDebugJsonPrint dumps, so that `check` can try their
 * timings. The format is known from the runtime's source, not from real dumps. */
#pragma once

#include "traces/input_format.h"

bool graph_dump_recognises(const InputSample *sample);
bool graph_dump_load(const InputRequest *request, Program *program, Error *error);

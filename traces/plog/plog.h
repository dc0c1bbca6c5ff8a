/* Rebuilds a program from CANN's host logs (plog), to say why a job hangs. docs/my-job-hangs.md
 * gives the rules. The lines are known from the runtime's source, not from real logs. */
#pragma once

#include "traces/input_format.h"

bool plog_recognises(const InputSample *sample);
/* Each path is a log, or a folder with logs somewhere under it. */
bool plog_load(const InputRequest *request, Program *program, Error *error);

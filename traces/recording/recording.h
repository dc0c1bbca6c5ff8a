/* Reads what `aclsim record` and the virtual library write. docs/record.md says what is kept, what
 * is inferred and what is left out. */
#pragma once

#include "model/base/progress.h"
#include "sim/program/program.h"
#include "traces/recording/format.h"

/* Whether the bytes are the start of a recording. */
bool recording_detect(const char *bytes, size_t length);
/* All zeros if the file is no recording. */
RecordingHeader recording_header(const char *path);

/* Each recording among the paths becomes a rank of the initialised program. Any other path must be
 * a profile of the same run, and gives the kernels their durations. */
bool recording_load(const char *const *paths, uint32_t count, Progress *progress, Program *program,
                    Error *error);

/* Adds one rank. `bytes` must be aligned for a RecordingEntry; `label` names them in messages. */
bool recording_parse(const char *label, const void *bytes, size_t length, Program *program,
                     Ids *uncosted, Error *error);

/* Gives the launches in `uncosted` their durations from the profile's rank of the same position,
 * and removes those from the list. */
void recording_take_durations(Program *program, Ids *uncosted, const Program *profile);

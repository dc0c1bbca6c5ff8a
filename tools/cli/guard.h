/* Keeps an output from destroying the user's files. Every command asks before it starts work. */
#pragma once

#include "tools/cli/command.h"

/* A kind of file that we write, and the bytes by which we know one again. */
typedef struct {
    const char *what; /* "a run database" */
    const char *mark;
    size_t mark_offset;
} OutputKind;

/* Scenarios and device files that we write start with this; those that people write do not. */
#define WRITTEN_YAML_MARK "# Written by aclsim"

extern const OutputKind OUTPUT_RUN_DATABASE, OUTPUT_YAML;

/* Refuses a path that is also an operand or another option's value, and a file that is neither
 * empty nor of that kind. `option` is the one that names the output; it need not have been given.
 */
bool guard_output(const Arguments *arguments, const char *option, const OutputKind *kind,
                  Error *error);

#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether the short cut for simple lines gives the tree, or the refusal, that libyaml alone gives.
 */
bool yaml_readings_agree(const char *bytes, size_t length);

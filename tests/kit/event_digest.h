/* Compares the timeline's two parsers. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A hash of every field read from the file, and of how the reading ended. */
uint64_t event_digest(const char *path, bool yajl_only);

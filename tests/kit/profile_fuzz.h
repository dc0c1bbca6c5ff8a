/* What the fuzz targets for profiler exports share. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Saves the input, always to the same scratch file. */
const char *profile_fuzz_save(const uint8_t *bytes, size_t length);
/* Loads the file and, if that works, replays and analyses it. */
void profile_fuzz_replay(const char *path);

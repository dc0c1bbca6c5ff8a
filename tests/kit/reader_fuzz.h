/* What the fuzz targets for scenarios, logs and graph dumps share. */
#pragma once

#include "traces/input.h"

typedef bool Loader(const InputRequest *request, Program *program, Error *error);

/* Loads the bytes as a file. A program that loads must survive being written and read back, and if
 * it is small it is run. */
void reader_fuzz(Loader *load, const uint8_t *bytes, size_t length);

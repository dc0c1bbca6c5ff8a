/* What the fuzz targets share whose input becomes a program. */
#pragma once

#include "traces/input.h"

typedef bool Loader(const InputRequest *request, Program *program, Error *error);

/* A small program that loads must survive being written and read back. It is then run and
 * analysed. */
void reader_fuzz_request(Loader *load, InputRequest request);
/* The same for one file that holds the bytes. */
void reader_fuzz(Loader *load, const uint8_t *bytes, size_t length);

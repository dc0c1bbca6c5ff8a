#pragma once

#include <stddef.h>
#include <stdint.h>

/* What each fuzz_NAME.c defines. It is run on the files in corpus/NAME/, and on mutations of them.
 */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

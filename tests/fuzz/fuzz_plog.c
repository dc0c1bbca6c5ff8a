#include "tests/fuzz/target.h"
#include "tests/kit/reader_fuzz.h"
#include "traces/plog/plog.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    reader_fuzz(plog_load, bytes, length);
    return 0;
}

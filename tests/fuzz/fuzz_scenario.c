#include "tests/fuzz/target.h"
#include "tests/kit/reader_fuzz.h"
#include "traces/scenario/scenario.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    reader_fuzz(scenario_load, bytes, length);
    return 0;
}

/* The profiler's SQLite export. */
#include "tests/fuzz/target.h"
#include "tests/kit/profile_fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    profile_fuzz_replay(profile_fuzz_save(bytes, length));
    return 0;
}

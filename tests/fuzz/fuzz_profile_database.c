/* The profiler's SQLite export. */
#include "tests/fuzz/target.h"
#include "tests/kit/reader_fuzz.h"
#include "traces/profile/profile.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    reader_fuzz(profile_load, bytes, length);
    return 0;
}

/* Timeline JSON: the scanner must agree with yajl, and whatever loads must replay. */
#include "tests/fuzz/target.h"
#include "tests/kit/event_digest.h"
#include "tests/kit/profile_fuzz.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const char *path = profile_fuzz_save(bytes, length);
    if (event_digest(path, false) != event_digest(path, true)) {
        abort();
    }
    profile_fuzz_replay(path);
    return 0;
}

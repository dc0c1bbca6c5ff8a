/* Timeline JSON: the scanner must agree with yajl, and whatever loads must replay. */
#include "tests/fuzz/target.h"
#include "tests/kit/event_digest.h"
#include "tests/kit/reader_fuzz.h"
#include "tests/kit/scratch.h"
#include "traces/profile/profile.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const char *path = scratch_write_bytes("timeline.json", bytes, length);
    if (event_digest(path, false) != event_digest(path, true)) {
        abort();
    }
    reader_fuzz_request(profile_load, (InputRequest){&path, 1});
    return 0;
}

/* Any bytes as a recording, which is then replayed. */
#include "sim/engine/engine.h"
#include "tests/fuzz/target.h"
#include "traces/recording/recording.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    void *aligned = memory_copy(bytes, length, 1);
    Program program;
    Schedule schedule = {0};
    Ids uncosted = {0};
    Error error;
    program_init(&program);
    if (recording_parse("fuzz", aligned, length, &program, &uncosted, &error)) {
        (void)simulate(&program, (EngineOptions){0}, &schedule, &error);
    }
    schedule_free(&schedule);
    vec_free(&uncosted);
    program_free(&program);
    free(aligned);
    return 0;
}

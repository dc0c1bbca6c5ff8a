/* Reads any bytes as a study, and makes its first variants of a small program. */
#include "sim/engine/engine.h"
#include "tests/fuzz/target.h"
#include "traces/scenario/scenario.h"
#include "traces/study/study_read.h"

enum { TRIED_VARIANT_LIMIT = 4 };

static const char SCENARIO[] =
    "aclsim: 1\n"
    "device: ideal\n"
    "streams: [s, t]\n"
    "events: {e: ex, f: flag}\n"
    "buffers: {h: pageable, x: device, y: device}\n"
    "threads:\n"
    "  main:\n"
    "    - wait: {event: f, stream: t}\n"
    "    - record: {event: f, stream: s}\n"
    "    - repeat:\n"
    "        times: 2\n"
    "        calls:\n"
    "          - copy_async: {stream: s, from: h, to: x, bytes: 100}\n"
    "          - launch: {stream: s, name: a, duration: 1us, reads: [x], writes: [y]}\n"
    "          - launch: {stream: s, name: b, duration: 2us, delay: 1us}\n"
    "          - record: {event: e, stream: s}\n"
    "          - wait: {event: e, stream: t}\n"
    "          - launch: {stream: t, name: c, duration: 3us}\n"
    "          - sync_stream: t\n"
    "          - copy: {from: y, to: h, bytes: 100}\n";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Program program;
    Study study = {0};
    Error error = {0};
    program_init(&program);
    if (!scenario_parse("fuzz.yaml", SCENARIO, sizeof SCENARIO - 1, &program, &error)) {
        abort();
    }
    Baseline baseline = {&program};
    bool ok = study_parse(&study, "study.yaml", (const char *)bytes, length, &error);
    for (uint32_t i = 0; ok && i < study.variants.count && i < TRIED_VARIANT_LIMIT; i++) {
        const Variant *variant = &study.variants.items[i];
        Program edited = {0};
        Schedule schedule = {0};
        EditLog log = {0};
        ok = baseline_prepare(&baseline, variant->edits, variant->edit_count, &error) &&
             edits_apply(&baseline, variant->edits, variant->edit_count, &edited, &log, &error) &&
             simulate(&edited, (EngineOptions){0}, &schedule, &error);
        edit_log_free(&log);
        schedule_free(&schedule);
        program_free(&edited);
    }
    baseline_free(&baseline);
    study_free(&study);
    program_free(&program);
    return 0;
}

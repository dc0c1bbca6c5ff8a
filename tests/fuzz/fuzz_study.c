/* Reads any bytes as a study, and makes its first variants of two small programs. */
#include "sim/engine/engine.h"
#include "tests/fuzz/target.h"
#include "traces/scenario/scenario.h"
#include "traces/study/study_read.h"

#include <stdio.h>
#include <string.h>

enum { TRIED_VARIANT_LIMIT = 4 };

static const char STREAMS[] =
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

/* Many edits apply only to shapes, steps, collectives or gears. */
static const char JOB[] =
    "aclsim: 1\n"
    "device: atlas-a2\n"
    "groups: {dp: [0, 1]}\n"
    "streams: [s, t]\n"
    "models: {m: {inputs: {i: [-1, 8]}, outputs: {o: [-1, 2]}, gears: {batch: [1, 4]},\n"
    "             duration: 9us}}\n"
    "ranks:\n"
    "  - &rank\n"
    "    threads:\n"
    "      main:\n"
    "        - launch: {stream: s, name: a, op: MatMul, inputs: '64,512;512,256', step: 1}\n"
    "        - launch: {stream: s, name: b, op: Add, inputs: '64,256;64,256', step: 1}\n"
    "        - collective: {stream: t, group: dp, op: all_reduce, bytes: 4KiB, step: 1}\n"
    "        - launch: {stream: s, name: c, op: Mul, inputs: '64,256;64,256', step: 1}\n"
    "        - collective: {stream: t, group: dp, op: all_reduce, bytes: 4KiB, step: 1}\n"
    "        - set_batch: {model: m, batch: 1}\n"
    "        - execute: {model: m}\n"
    "        - sync_device\n"
    "  - *rank\n";

static void try_variant(Baseline *baseline, const Variant *variant) {
    Program edited = {0};
    Schedule schedule = {0};
    EditLog log = {0};
    Error error;
    (void)(baseline_prepare(baseline, variant->edits, variant->edit_count, &error) &&
           edits_apply(baseline, variant->edits, variant->edit_count, &edited, &log, &error) &&
           simulate(&edited, (EngineOptions){0}, &schedule, &error));
    edit_log_free(&log);
    schedule_free(&schedule);
    program_free(&edited);
}

/* The program is read once, since that takes longer than most studies. */
static void try_study(const Study *study, Program *program, const char *scenario) {
    if (!program->calls.count) {
        Error error;
        program_init(program);
        if (!scenario_parse("fuzz.yaml", scenario, strlen(scenario), program, &error)) {
            (void)fprintf(stderr, "%s\n", error.message);
            abort();
        }
    }
    Baseline baseline = {program};
    for (uint32_t i = 0; i < study->variants.count && i < TRIED_VARIANT_LIMIT; i++) {
        try_variant(&baseline, &study->variants.items[i]);
    }
    baseline_free(&baseline);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static Program streams;
    static Program job;
    Study study = {0};
    if (study_parse(&study, "study.yaml", (const char *)bytes, length, &(Error){0})) {
        try_study(&study, &streams, STREAMS);
        try_study(&study, &job, JOB);
    }
    study_free(&study);
    return 0;
}

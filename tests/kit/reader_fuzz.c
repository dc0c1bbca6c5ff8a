#include "tests/kit/reader_fuzz.h"

#include "sim/analysis/analysis.h"
#include "sim/engine/engine.h"
#include "tests/kit/scratch.h"
#include "traces/scenario/scenario.h"

#include <stdio.h>

enum { CALLS_RUN_LIMIT = 20000 };

/* An upper bound, as if all loops were nested. */
static bool is_small(const Program *program) {
    int64_t calls = program->calls.count;
    vec_each (i, &program->calls) {
        const Call *call = &program->calls.items[i];
        calls =
            scale64(calls, call->op == OP_REPEAT ? call_detail(program, call)->amount + 1 : 1, 1);
    }
    return calls <= CALLS_RUN_LIMIT;
}

static void require_readable(const Program *program, const Measurements *measurements) {
    Text text = {0};
    Program copy;
    Error error;
    scenario_write_measured(program, measurements, SCENARIO_STORED, &text);
    program_init(&copy);
    if (!scenario_parse("written.yaml", text_string(&text), text.length, &copy, &error)) {
        (void)fprintf(stderr, "%s\n%s", error.message, text_string(&text));
        abort();
    }
    program_free(&copy);
    text_free(&text);
}

/* Reading a device would take longer than reading most inputs, so it is done once. */
static Device ideal_device(void) {
    static Device ideal;
    if (!ideal.name && !device_load(&ideal, "ideal", &(Error){0})) {
        abort();
    }
    return device_clone(&ideal);
}

void reader_fuzz_request(Loader *load, InputRequest request) {
    Program program;
    Measurements measurements = {0};
    Schedule schedule = {0};
    Error error;
    program_init(&program);
    request.measurements = &measurements;
    if (load(&request, &program, &error) && is_small(&program)) {
        require_readable(&program, &measurements);
        if (!program.device.name) {
            program.device = ideal_device();
        }
        if (simulate(&program, (EngineOptions){0}, &schedule, &error)) {
            Analysis analysis;
            analysis_run(&analysis, &program, &measurements, &schedule);
            analysis_free(&analysis);
        }
    }
    schedule_free(&schedule);
    program_free(&program);
    measurements_free(&measurements);
}

void reader_fuzz(Loader *load, const uint8_t *bytes, size_t length) {
    const char *path = scratch_write_bytes("input", bytes, length);
    reader_fuzz_request(load, (InputRequest){&path, 1});
}

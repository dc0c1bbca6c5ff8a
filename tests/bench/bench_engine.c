/* A whole `aclsim run` of 2 million kernels against the same work in SystemC. */
#include "sim/engine/engine.h"
#include "tests/bench/ring_workload.h"
#include "tests/kit/bench.h"
#include "traces/input.h"

#include <stdio.h>
#include <string.h>

enum { KERNELS = 2000000, PASSES = KERNELS / (RING_STREAMS * RING_KERNELS), ROUNDS = 25 };

static const char *write_scenario(void) {
    Text yaml = {0};
    text_add(&yaml, "aclsim: 1\ndevice: ideal\nstreams:\n");
    for (int stream = 0; stream < RING_STREAMS; stream++) {
        text_printf(&yaml, "  - s%d\n", stream);
    }
    text_add(&yaml, "events:\n");
    for (int stream = 0; stream < RING_STREAMS; stream++) {
        text_printf(&yaml, "  e%d: ex\n", stream);
    }
    text_printf(&yaml, "threads:\n main:\n - repeat:\n    times: %d\n    calls:\n", PASSES);
    for (int kernel = 0; kernel < RING_KERNELS; kernel++) {
        for (int stream = 0; stream < RING_STREAMS; stream++) {
            if (kernel == RING_RECORD_AFTER) {
                text_printf(&yaml, "    - record: {stream: s%d, event: e%d}\n", stream, stream);
            } else if (kernel == RING_WAIT_BEFORE) {
                text_printf(&yaml, "    - wait: {stream: s%d, event: e%d}\n", stream,
                            (stream + 1) % RING_STREAMS);
            }
            text_printf(&yaml, "    - launch: {stream: s%d, name: k%d, duration: %dns}\n", stream,
                        kernel, ring_duration_ns(stream, kernel));
        }
    }
    const char *path = scratch_write("ring.yaml", text_string(&yaml));
    text_free(&yaml);
    return path;
}

static double engine_seconds(const char *scenario, uint32_t *tasks) {
    Program program;
    Schedule schedule;
    Error error;
    if (!input_load(&(InputRequest){&scenario, 1}, &program, &error)) {
        abort();
    }
    double start = clock_seconds();
    simulate(&program, (EngineOptions){0}, &schedule, &error);
    double seconds = clock_seconds() - start;
    *tasks = schedule.tasks.count;
    schedule_free(&schedule);
    program_free(&program);
    return seconds;
}

int main(void) {
    const char *scenario = write_scenario();
    const char *compile =
        "c++ -std=c++17 -O2 -I\"$1\" \"$1/tests/bench/systemc_peer.cpp\" -o \"$2\" "
        "$(pkg-config --cflags --libs systemc)";
    const char *peer = scratch_path("peer");
    BEST_OF(1, "sh", "-c", compile, "sh", source_path("."), peer);
    Process ours = {0};
    Process theirs = {0};
    double our_seconds = 1e9;
    double their_seconds = 1e9;
    double alone_seconds = 1e9;
    uint32_t tasks = 0;
    for (int round = 0; round < ROUNDS; round++) {
        ours = BEST_OF(1, build_path("aclsim"), "run", scenario, "--json");
        theirs = BEST_OF(1, peer, kept_printf("%d", PASSES));
        our_seconds = least(our_seconds, ours.cpu_seconds);
        their_seconds = least(their_seconds, theirs.cpu_seconds);
    }
    for (int round = 0; round < ROUNDS; round++) {
        alone_seconds = least(alone_seconds, engine_seconds(scenario, &tasks));
    }
    long long our_ns = strtoll(strchr(strstr(ours.out, "\"makespan_ns\""), ':') + 1, NULL, 10);
    long long their_ns = strtoll(theirs.out, NULL, 10);
    printf("%d kernels on %d streams, %u tasks with records and waits; best of %d, the two "
           "programs in CPU time\n",
           KERNELS, RING_STREAMS, tasks, ROUNDS);
    printf("engine alone  %6.1f ms  %5.1f million tasks/s\n", alone_seconds * 1e3,
           tasks / alone_seconds / 1e6);
    printf("aclsim run    %6.1f ms  %5.1f million kernels/s, %d MiB, makespan %lld ns\n",
           our_seconds * 1e3, KERNELS / our_seconds / 1e6, (int)(ours.peak_bytes >> 20), our_ns);
    printf("SystemC       %6.1f ms  %5.1f million kernels/s, makespan %lld ns\n",
           their_seconds * 1e3, KERNELS / their_seconds / 1e6, their_ns);
    printf("aclsim is %.2f times as fast\n", their_seconds / our_seconds);
    return our_ns != their_ns;
}

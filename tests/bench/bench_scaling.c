/* Whether ten times the tasks, streams, threads, events or ranks costs ten times as much. Each of
 * them brings its own share of work, so the tasks grow tenfold in every row. */
#include "model/base/memory.h"
#include "tests/kit/bench.h"

#include <stdio.h>

enum { RUNS = 3 };

static void many_tasks(Text *yaml, int count) {
    text_printf(
        yaml, "threads:\n  main:\n    - repeat: {times: %d, calls: [{launch: {duration: 3us}}]}\n",
        count);
}

static void many_streams(Text *yaml, int count) {
    text_add(yaml, "streams:\n");
    for (int i = 0; i < count; i++) {
        text_printf(yaml, "  - s%d\n", i);
    }
    text_add(yaml, "threads:\n  main:\n    - repeat:\n        times: 1000\n        calls:\n");
    for (int i = 0; i < count; i++) {
        text_printf(yaml, "          - launch: {stream: s%d, duration: %dns}\n", i,
                    2000 + i * 37 % 900);
    }
    text_add(yaml, "          - sync_device: {}\n");
}

static void many_threads(Text *yaml, int count) {
    text_add(yaml, "threads:\n");
    for (int i = 0; i < count; i++) {
        text_printf(
            yaml,
            "  t%d:\n    - create_stream: s%d\n    - repeat: {times: 1000, calls: [{work: %dns}, "
            "{launch: {stream: s%d, duration: 3us}}, {sync_stream: s%d}]}\n",
            i, i, 500 + i * 37 % 900, i, i);
    }
}

static void many_events(Text *yaml, int count) {
    text_printf(
        yaml,
        "streams: [a, b]\nthreads:\n  main:\n    - repeat:\n        times: %d\n        calls:\n"
        "          - create_event: {event: e$i, kind: ex}\n"
        "          - launch: {stream: a, duration: 3us}\n"
        "          - record: {event: e$i, stream: a}\n"
        "          - wait: {event: e$i, stream: b}\n",
        count);
}

static void many_ranks(Text *yaml, int count) {
    text_add(yaml, "groups:\n  all:\n");
    for (int i = 0; i < count; i++) {
        text_printf(yaml, "    - %d\n", i);
    }
    text_add(yaml, "ranks:\n");
    for (int i = 0; i < count; i++) {
        text_printf(
            yaml,
            "  - threads: {main: [{repeat: {times: 500, calls: [{launch: {duration: %dns}}, "
            "{collective: {group: all, op: all_reduce, duration: 5us}}]}}]}\n",
            2000 + i * 37 % 900);
    }
}

static void add_kernels_on_streams(Text *yaml, int count, const char *kernel) {
    text_add(yaml, "streams:\n");
    for (int i = 0; i < count; i++) {
        text_printf(yaml, "  - s%d\n", i);
    }
    text_add(yaml, "threads:\n  main:\n    - repeat:\n        times: 10\n        calls:\n");
    for (int i = 0; i < count; i++) {
        text_printf(yaml, "          - launch: {stream: s%d, %s, duration: %dus}\n", i, kernel,
                    200 + i * 37 % 90);
    }
}

/* The streams' kernels take turns with the cores that they declare. */
static void many_holders(Text *yaml, int count) {
    add_kernels_on_streams(yaml, count, "cores: {cube: 12}");
}

/* The streams' kernels all run at once, and share the card. */
static void many_sharers(Text *yaml, int count) {
    add_kernels_on_streams(yaml, count, "op: Add, inputs: [[1024, 1024], [1024, 1024]]");
}

static Process measure(void (*write)(Text *yaml, int count), int count, const char *device) {
    Text yaml = {0};
    text_printf(&yaml, "aclsim: 1\ndevice: %s\n", device);
    write(&yaml, count);
    const char *path = scratch_write("scaled.yaml", text_string(&yaml));
    text_free(&yaml);
    return BEST_OF(RUNS, build_path("aclsim"), "run", path);
}

int main(void) {
    static const struct {
        const char *what;
        void (*write)(Text *yaml, int count);
        int count;
        const char *device;
    } rows[] = {
        {"tasks", many_tasks, 10000000, "ideal"},   {"streams", many_streams, 1900, "ideal"},
        {"threads", many_threads, 1000, "ideal"},   {"events", many_events, 500000, "ideal"},
        {"ranks", many_ranks, 1024, "ideal"},       {"holders", many_holders, 1000, "ideal"},
        {"sharers", many_sharers, 1000, "atlas-a2"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Process tenth = measure(rows[i].write, rows[i].count / 10, rows[i].device);
        Process whole = measure(rows[i].write, rows[i].count, rows[i].device);
        printf("%9d %-8s %7.0f ms of CPU time %5d MiB: %4.1f times the time and %4.1f times the "
               "memory of a tenth\n",
               rows[i].count, rows[i].what, whole.cpu_seconds * 1e3, (int)(whole.peak_bytes >> 20),
               whole.cpu_seconds / tenth.cpu_seconds,
               (double)whole.peak_bytes / (double)tenth.peak_bytes);
    }
    return 0;
}

/* A whole `aclsim check` on a million calls over 64 streams, beside `aclsim run` on the same file,
 * and how it grows from a tenth of that. */
#include "model/base/memory.h"
#include "tests/kit/bench.h"

#include <stdio.h>

enum { STREAMS = 64, CALLS = 1000000, RUNS = 3, MIB = 1 << 20 };

typedef struct {
    const char *name, *event_kind;
    bool written_out; /* a line for each call, not a loop */
    bool has_choices; /* two threads contend for a lock in every pass */
} Workload;

/* A pipeline: each stream reads what the one before it wrote, and hands over with an event. Returns
 * how many calls that is. */
static int add_pass(Text *text, const Workload *workload, const char *indent) {
    bool resets = string_equal(workload->event_kind, "flag");
    for (int s = 0; s < STREAMS; s++) {
        int next = (s + 1) % STREAMS;
        text_printf(text,
                    "%s- launch: {stream: s%d, name: k%d, duration: %dus, reads: [b%d], "
                    "writes: [b%d, {buffer: shared, offset: %d, bytes: 8}]}\n",
                    indent, s, s, 5 + s % 7, s, next, 8 * s);
        text_printf(text, "%s- record: {event: e%d, stream: s%d}\n", indent, s, s);
        text_printf(text, "%s- wait: {event: e%d, stream: s%d}\n", indent, s, next);
        if (resets) {
            text_printf(text, "%s- reset: {event: e%d, stream: s%d}\n", indent, s, next);
        }
    }
    if (workload->has_choices) {
        text_printf(text, "%s- lock: log\n%s- unlock: log\n", indent, indent);
    }
    return STREAMS * (resets ? 4 : 3);
}

static void add_names(Text *text, const char *key, const char *prefix, const char *value) {
    text_printf(text, "%s: %s", key, value ? "{" : "[");
    for (int s = 0; s < STREAMS; s++) {
        text_printf(text, "%s%s%d%s%s", s ? ", " : "", prefix, s, value ? ": " : "",
                    value ? value : "");
    }
}

static const char *write_scenario(const Workload *workload, int calls) {
    Text text = {0}, pass = {0};
    int per_pass = add_pass(&pass, workload, workload->written_out ? "    " : "          ");
    int passes = (calls + per_pass - 1) / per_pass;
    text_add(&text, "aclsim: 1\ndevice: atlas-a2\n");
    add_names(&text, "streams", "s", NULL);
    add_names(&text, "]\nevents", "e", workload->event_kind);
    add_names(&text, "}\nbuffers", "b", "device");
    text_add(&text, ", shared: device}\nthreads:\n  main:\n");
    if (!workload->written_out) {
        text_printf(&text, "    - repeat:\n        times: %d\n        calls:\n", passes);
    }
    for (int i = 0; i < (workload->written_out ? passes : 1); i++) {
        text_add(&text, text_string(&pass));
    }
    text_add(&text, "    - sync_device: {}\n");
    if (workload->has_choices) {
        text_printf(&text,
                    "  logger:\n    - repeat: {times: %d, calls: [{lock: log}, {unlock: log}]}\n",
                    passes);
    }
    const char *path = scratch_write("pipeline.yaml", text_string(&text));
    text_free(&text);
    text_free(&pass);
    return path;
}

static Process best_of(const char *command, const char *path) {
    return BEST_OF(RUNS, build_path("aclsim"), command, path, "--json");
}

int main(void) {
    static const Workload workloads[] = {{"Ex events, in a loop", "ex"},
                                         {"Ex events, written out", "ex", .written_out = true},
                                         {"flag events and resets", "flag"},
                                         {"with a bounded search", "ex", .has_choices = true}};
    printf("check on 1,000,000 calls over %d streams, in CPU time\n", STREAMS);
    for (const Workload *workload = workloads; workload < workloads + COUNT_OF(workloads);
         workload++) {
        Process tenth = best_of("check", write_scenario(workload, CALLS / 10));
        const char *path = write_scenario(workload, CALLS);
        Process check = best_of("check", path), run = best_of("run", path);
        printf("  %-24s %5.2f s %5lld MiB  %4.1f times a tenth  (run: %.2f s %lld MiB)\n",
               workload->name, check.cpu_seconds, (long long)(check.peak_bytes / MIB),
               check.cpu_seconds / tenth.cpu_seconds, run.cpu_seconds,
               (long long)(run.peak_bytes / MIB));
    }
    return 0;
}

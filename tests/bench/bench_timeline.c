/* A whole `aclsim run` on a large timeline, beside Python's json.load on the same file. With a size
 * in MB as its argument it also measures the peak memory on a timeline of that size (default 2000;
 * 0 skips it). */
#include "model/base/numbers.h"
#include "tests/kit/bench.h"
#include "tests/kit/trace_writer.h"

#include <stdio.h>
#include <stdlib.h>

enum { MB = 1000000, SPEED_MB = 200, MEMORY_MB = 2000, RUNS = 3, KERNELS_PER_STEP = 4000 };

typedef struct {
    TraceWriter writer;
    uint64_t seed;
    int64_t host_ns, device_ns, connection;
} Job;

/* As in an export at profiler level 0: a launch, its flow, the task and the overlap analysis. */
static void add_kernel(Job *job) {
    char name[64];
    snprintf(name, sizeof name, "aclnnOperator%u_AiCore_Kernel", random_below(&job->seed, 200));
    int64_t start_ns = max64(job->host_ns + 6000 + random_below(&job->seed, 2000), job->device_ns);
    int64_t length_ns = 2000 + random_below(&job->seed, 20000);
    trace_call(&job->writer, 1, "Node@launch", job->host_ns, 4000, job->connection);
    trace_flow(&job->writer, 1, job->host_ns, 2, start_ns);
    trace_task(&job->writer, 2, "KERNEL_AIVEC", name, start_ns, length_ns, job->connection++);
    trace_overlap(&job->writer, "Computing", start_ns, length_ns);
    job->device_ns = start_ns + length_ns + 20;
    job->host_ns += 5000 + random_below(&job->seed, 14000);
}

static const char *write_timeline(int64_t bytes) {
    const char *path = scratch_path("trace_view.json");
    FILE *file = fopen(path, "we");
    Job job = {0};
    bool ok = file != NULL;
    for (int64_t written = 0; ok && written < bytes;) {
        for (int i = 0; i < KERNELS_PER_STEP; i++) {
            add_kernel(&job);
        }
        int64_t length_ns = max64(job.device_ns - job.host_ns, 0) + 15000;
        trace_call(&job.writer, 1, "AscendCL@aclrtSynchronizeStream", job.host_ns, length_ns,
                   job.connection++);
        job.host_ns += length_ns + 2 * NS_PER_MS;
        written += (int64_t)job.writer.text.length;
        if (written >= bytes) {
            trace_name_lanes(&job.writer);
            text_add_char(&job.writer.text, ']');
        }
        ok = fputs(text_string(&job.writer.text), file) >= 0;
        text_truncate(&job.writer.text, 0);
    }
    text_free(&job.writer.text);
    if (!ok || fclose(file) != 0) {
        perror(path);
        exit(1);
    }
    return path;
}

int main(int count, char **arguments) {
    const char *path = write_timeline((int64_t)SPEED_MB * MB);
    const char *const replay[] = {build_path("aclsim"), "run", path, "--json", NULL};
    const char *const load[] = {"python3", "-c", "import json, sys; json.load(open(sys.argv[1]))",
                                path, NULL};
    Process ours = bench_best_of(RUNS, replay);
    Process python = bench_best_of(RUNS, load);
    printf("run on a %d MB timeline: %.2f s, %.0f MB/s (target 200)\n", SPEED_MB, ours.seconds,
           SPEED_MB / ours.seconds);
    printf("Python's json.load alone: %.2f s, so %.1f times as fast (target 4); %.1f by CPU time\n",
           python.seconds, python.seconds / ours.seconds, python.cpu_seconds / ours.cpu_seconds);
    long memory_mb = count > 1 ? strtol(arguments[1], NULL, 10) : MEMORY_MB;
    if (memory_mb > 0) {
        write_timeline((int64_t)memory_mb * MB);
        Process large = bench_best_of(1, replay);
        printf("run on a %ld MB timeline: %.1f s, peak %.0f MB, %.0f%% of its size (target 25%%)\n",
               memory_mb, large.seconds, (double)large.peak_bytes / MB,
               100.0 * (double)large.peak_bytes / MB / (double)memory_mb);
    }
    return 0;
}

/* Whole commands on real captures from ../shared, repeated until they are as long as a real job's.
 * A database is measured beside a bare loop over its rows, and a timeline beside Python's
 * json.load. An argument picks one part: database, timelines or growth. */
#include "model/base/memory.h"
#include "model/base/numbers.h"
#include "model/base/parallel.h"
#include "tests/kit/bench.h"
#include "tests/kit/tiled_capture.h"
#include "tests/kit/trace_writer.h"

#include <sqlite3.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MB = 1000000, RUNS = 3, DATABASE_TILES = 250, TIMELINE_TILES = 100, RANK_TILES = 5 };

#define QWEN "qwen/qwen_ascend_pt"

static const char *export_path(const char *rank, const char *file) {
    return source_path(kept_printf("../shared/profiles/%s/ASCEND_PROFILER_OUTPUT/%s", rank, file));
}

static const char *qwen_database(void) { return export_path(QWEN, "ascend_pytorch_profiler.db"); }

static Process run_on(const char *input) {
    return BEST_OF(RUNS, build_path("aclsim"), "run", input, "--json");
}

/* Fetches each column that aclsim reads from qwen's large tables, and keeps nothing. */
static int bare_loop(const char *path) {
    static const char *const queries[] = {
        "SELECT globalTaskId, name, taskType, opType, inputShapes, inputDataTypes, inputFormats, "
        "outputShapes, outputDataTypes, outputFormats, blockDim, mixBlockDim FROM "
        "COMPUTE_TASK_INFO",
        "SELECT startNs, endNs, streamId, taskType, deviceId, taskId, contextId, modelId, "
        "connectionId, globalTaskId FROM TASK",
        "SELECT startNs, endNs, globalTid, name, connectionId, type FROM CANN_API"};
    sqlite3 *sqlite = NULL;
    sqlite3_open_v2(path, &sqlite, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL);
    uint64_t sum = 0;
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        sqlite3_stmt *row = NULL;
        bench_require(!sqlite3_prepare_v2(sqlite, queries[i], -1, &row, NULL), queries[i]);
        for (int columns = sqlite3_column_count(row); sqlite3_step(row) == SQLITE_ROW;) {
            for (int column = 0; column < columns; column++) {
                sum += (uint64_t)sqlite3_column_int64(row, column);
            }
        }
        sqlite3_finalize(row);
    }
    sqlite3_close(sqlite);
    return sum == 0;
}

static void measure_database(void) {
    const char *path = tile_database(qwen_database(), "long.db", DATABASE_TILES, 0);
    Process loop = BEST_OF(RUNS, build_path("tests/bench_captures"), "bare-loop", path);
    Process run = run_on(path);
    Process advise = BEST_OF(1, build_path("aclsim"), "advise", path, "--json");
    printf("qwen's database %d times over, in CPU time (and elapsed time)\n", DATABASE_TILES);
    printf("  bare loop %5.2f s (%.2f s)\n", loop.cpu_seconds, loop.seconds);
    printf("  run       %5.2f s (%.2f s), %d MiB: %.2f (%.2f) times the loop\n", run.cpu_seconds,
           run.seconds, (int)(run.peak_bytes >> 20), run.cpu_seconds / loop.cpu_seconds,
           run.seconds / loop.seconds);
    printf("  advise    %5.2f s (%.2f s), %d MiB: %.2f (%.2f) times a run\n", advise.cpu_seconds,
           advise.seconds, (int)(advise.peak_bytes >> 20), advise.cpu_seconds / run.cpu_seconds,
           advise.seconds / run.seconds);
}

static void measure_timeline(const char *rank) {
    const char *path =
        tile_timeline(export_path(rank, "trace_view.json"), "long.json", TIMELINE_TILES);
    struct stat file;
    bench_require(stat(path, &file) == 0, path);
    Process run = run_on(path);
    Process python =
        BEST_OF(1, "python3", "-c", "import json, sys; json.load(open(sys.argv[1]))", path);
    printf("%s's timeline %d times over, %d MB: %.2f s of CPU time, %.1f times as fast as "
           "json.load; peak memory %.0f%% of its size\n",
           rank, TIMELINE_TILES, (int)(file.st_size / MB), run.cpu_seconds,
           python.cpu_seconds / run.cpu_seconds,
           100.0 * (double)run.peak_bytes / (double)file.st_size);
}

static void print_growth(const char *what, Process tenth, Process whole) {
    printf("%s: %.2f s of CPU time, %d MiB: %.1f times the time and %.1f times the memory of a "
           "tenth\n",
           what, whole.cpu_seconds, (int)(whole.peak_bytes >> 20),
           whole.cpu_seconds / tenth.cpu_seconds,
           (double)whole.peak_bytes / (double)tenth.peak_bytes);
}

static const char *write_job(int ranks) {
    for (int rank = 0; rank < ranks; rank++) {
        tile_database(qwen_database(),
                      kept_printf("job%d/rank%d_ascend_pt/ASCEND_PROFILER_OUTPUT/"
                                  "ascend_pytorch_profiler_%d.db",
                                  ranks, rank, rank),
                      RANK_TILES, rank);
    }
    return scratch_path(kept_printf("job%d", ranks));
}

/* No real capture has many ranks. In this made-up job, each node's eight ranks meet four times in a
 * step and then the whole job does. Each node has a clock of its own. */
static const char *write_meeting_job(int ranks) {
    enum { NODE_RANKS = 8, MEETINGS = 200, PERIOD_NS = 500000, TRANSFER_NS = 80000 };
    for (int rank = 0; rank < ranks; rank++) {
        int node = rank / NODE_RANKS;
        TraceWriter trace = {.skew_ns = (int64_t)(mix64(node) % (5 * NS_PER_MS))};
        uint64_t seed = rank;
        for (int64_t i = 0; i < MEETINGS; i++) {
            int group = i % 5 == 4 ? 0 : 1 + node;
            int64_t work_ns = PERIOD_NS - TRANSFER_NS - random_below(&seed, PERIOD_NS / 2);
            trace_task(&trace, 1, "AI_CORE", "MatMul", i * PERIOD_NS, work_ns, -1);
            trace_task(&trace, 1, "NOTIFY_WAIT", "NOTIFY_WAIT", i * PERIOD_NS + work_ns,
                       PERIOD_NS - work_ns, i);
            trace.group_track = 2 * group;
            trace_name_group(&trace, kept_printf("group%d", group));
            trace_collective(&trace, kept_printf("hcom_allReduce__%03d_%d_1", group, (int)i),
                             i * PERIOD_NS + work_ns, PERIOD_NS - work_ns, 1024, i);
        }
        trace_save(&trace, kept_printf("meeting%d/PROF_%d/msprof_1.json", ranks, rank));
    }
    return scratch_path(kept_printf("meeting%d", ranks));
}

static void measure_growth(void) {
    const char *step =
        export_path("ddp-a2-db-level1/rank0_ascend_pt", "ascend_pytorch_profiler_0.db");
    print_growth("400 training steps with their scopes",
                 run_on(tile_database(step, "tenth.db", 40, 0)),
                 run_on(tile_database(step, "whole.db", 400, 0)));
    Process job = run_on(write_job(40));
    print_growth("40 ranks", run_on(write_job(4)), job);
    printf("  they kept %.1f of %u cores busy\n", job.cpu_seconds / job.seconds,
           parallel_core_count());
    print_growth("640 ranks that meet in collectives", run_on(write_meeting_job(64)),
                 run_on(write_meeting_job(640)));
}

int main(int count, char **arguments) {
    const char *part = count > 1 ? arguments[1] : NULL;
    if (count > 2 && string_equal(part, "bare-loop")) {
        return bare_loop(arguments[2]);
    }
    if (access(qwen_database(), R_OK) != 0) {
        printf("skipped: there is no capture at %s\n", qwen_database());
        return 0;
    }
    if (!part || string_equal(part, "database")) {
        measure_database();
    }
    if (!part || string_equal(part, "timelines")) {
        measure_timeline(QWEN);
        measure_timeline("ddp-a2-text-level2/rank0_ascend_pt");
    }
    if (!part || string_equal(part, "growth")) {
        measure_growth();
    }
    return 0;
}

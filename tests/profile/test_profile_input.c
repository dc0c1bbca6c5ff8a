/* Finding and reading exports, and what bad ones are answered with. */
#include "tests/kit/event_digest.h"
#include "tests/kit/trace_writer.h"
#include "tests/support/replay.h"

#include <sqlite3.h>
#include <string.h>

static void add_kernels(TraceWriter *trace, int first, int count) {
    for (int64_t i = first; i < first + count; i++) {
        trace_call(trace, 1, "Node@launch", i * 20000, 2000, i);
        trace_task(trace, 2, "KERNEL_AICORE", "matmul", i * 20000 + 5000, 10000, i);
    }
}

static const char *save_kernels(const char *name, int first, int count) {
    TraceWriter trace = {0};
    add_kernels(&trace, first, count);
    return trace_save(&trace, name);
}

static const char *save_database(const char *name, const char *sql) {
    const char *path = scratch_write(name, "");
    sqlite3 *database = NULL;
    cr_assert(sqlite3_open(path, &database) == SQLITE_OK);
    cr_assert(sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK, "%s", sql);
    sqlite3_close(database);
    return path;
}

static const char ONE_TASK[] =
    "PRAGMA journal_mode = WAL;"
    "CREATE TABLE STRING_IDS(id, value); INSERT INTO STRING_IDS VALUES (1, 'KERNEL_AICORE');"
    "CREATE TABLE TASK(depth, endNs, startNs, streamId, taskId, taskType);"
    "INSERT INTO TASK VALUES (0, 1784177144500000107, 1784177144500000007, 2, 0, 1);";

static int64_t tasks_in(const char *path) {
    Process run = ACLSIM("run", path, "--json");
    expect_status(run, 0);
    return json_integer(run.out, "$.tasks");
}

static void expect_refused(const char *path, const char *message) {
    Process run = ACLSIM("run", path);
    expect_status(run, 2);
    expect_contains(run.err, message);
}

Test(sources, prefer_the_database_and_count_a_run_once) {
    save_kernels("top/a b 中_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json", 0, 3);
    save_kernels(
        "top/a b 中_ascend_pt/PROF_1/mindstudio_profiler_output/msprof_20260101000000.json", 0, 2);
    expect_equal(tasks_in(scratch_path("top")), 3);
    save_database("top/a b 中_ascend_pt/ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler.db",
                  ONE_TASK);
    expect_equal(tasks_in(scratch_path("top")), 1);
}

Test(sources, fall_back_from_a_broken_database_and_say_so) {
    save_kernels("PROF_1/mindstudio_profiler_output/msprof_20260101000000.json", 0, 2);
    scratch_write("PROF_1/msprof_20260101000000.db", "the copy failed half way");
    Process run = ACLSIM("run", scratch_path("PROF_1"));
    expect_status(run, 0);
    expect_contains(run.out, "cannot be read as a database");
}

Test(sources, take_the_latest_export_and_all_its_slices) {
    save_kernels("whole/msprof_20260101000000.json", 0, 2);
    save_kernels("whole/msprof_20260102000000.json", 0, 3);
    expect_equal(tasks_in(scratch_path("whole")), 3);

    TraceWriter trace = {0};
    trace_task(&trace, 2, "KERNEL_AICORE", "far", 1005000, 10000, 99);
    add_kernels(&trace, 0, 2);
    trace_save(&trace, "sliced/msprof_slice_0_20260101000000.json");
    trace_call(&trace, 1, "Node@launch", 1000000, 2000, 99);
    add_kernels(&trace, 2, 2);
    expect_status(RUN("gzip", trace_save(&trace, "sliced/msprof_slice_1_20260101000001.json")), 0);
    Replay *replay = replay_open(scratch_path("sliced"));
    expect_equal(replay->schedule.tasks.count, 5);
    expect_equal(replay->analysis.accuracy.assisted_tasks, 0);
    replay_close(replay);
}

Test(sources, replay_each_device_as_a_rank) {
    TraceWriter trace = {0};
    for (trace.device = 0; trace.device < 2; trace.device++) {
        trace_call(&trace, 1 + trace.device, "Node@launch", 0, 2000, trace.device);
        trace_task(&trace, 2, "KERNEL_AICORE", "matmul", 5000, 10000, trace.device);
        trace_name_lanes(&trace);
    }
    Replay *replay = replay_open(trace_save(&trace, "msprof_1.json"));
    expect_equal(replay->program.ranks.count, 2);
    expect_equal(replay->program.threads.count, 2);
    expect_equal(replay->schedule.makespan_ns, 15000);
    replay_close(replay);
}

Test(sources, take_the_chip_and_the_rank_from_the_files_beside) {
    save_kernels("PROF_1/mindstudio_profiler_output/msprof_1.json", 0, 2);
    scratch_write("PROF_1/device_3/info.json.3", "{\"platform_version\":\"7\",\"rank_id\": 5}");
    Process run = ACLSIM("run", scratch_path("PROF_1"), "--json");
    expect_text(json_text(run.out, "$.device"), "atlas-310b");
    expect_equal(json_integer(run.out, "$.by_stream[0].rank"), 5);
}

Test(sources, refuse_separate_runs_and_raw_folders) {
    save_kernels("runs/PROF_1/msprof_1.json", 0, 2);
    save_kernels("runs/PROF_2/msprof_1.json", 1000, 2);
    expect_refused(scratch_path("runs"), "are separate runs, not ranks of one job");
    scratch_write("raw/PROF_1/device_0/data/stars_soc.data.0.slice_0", "");
    expect_refused(scratch_path("raw"), "msprof --export=on --output=");
}

Test(database, is_left_untouched_even_in_wal_mode) {
    const char *path = save_database("db/50% of?it#.db", ONE_TASK);
    const char *before = RUN("ls", "-lA", "--full-time", "-a", scratch_path("db")).out;
    Process run = ACLSIM("run", path, "--json");
    expect_equal(json_integer(run.out, "$.recorded_device_span_ns"), 100);
    expect_text(RUN("ls", "-lA", "--full-time", "-a", scratch_path("db")).out, before);
}

Test(database, that_is_no_profile_is_refused) {
    expect_refused(save_database("a.db", "CREATE TABLE t(x)"), "not a profiler export");
    expect_refused(
        save_database("b.db", "CREATE TABLE STRING_IDS(id, value); CREATE TABLE TASK(x)"),
        "table TASK has no column startNs");
    expect_refused(save_database("c.db", "CREATE TABLE STRING_IDS(id, value)"), "no device tasks");
}

Test(timeline, that_is_cut_off_replays_what_it_has) {
    const char *text = file_contents(save_kernels("whole.json", 0, 4));
    const char *third = text;
    for (int i = 0; i < 3; i++) {
        third = strstr(third + 1, "matmul");
    }
    Process run =
        ACLSIM("run", scratch_write_bytes("cut.json", text, (size_t)(third - text)), "--json");
    expect_status(run, 0);
    expect_equal(json_integer(run.out, "$.tasks"), 2);
    expect_text(json_text(run.out, "$.findings[0].kind"), "truncated");
    expect_refused(scratch_write_bytes("stub.json", text, 150),
                   "stub.json:1: the JSON is cut off before its first device task");
}

Test(timeline, that_is_broken_is_refused_with_its_place) {
    expect_refused(scratch_write("a.json", "[\n{\"ph\": \"M\"},\n{\"ph\": X}]"),
                   "a.json:3: broken JSON: lexical error");
    expect_refused(scratch_write("b.json", "[{\"ph\": \"M\"}\n{\"ph\": \"M\"}]"),
                   "b.json:2: broken JSON: expected ','");
    expect_refused(scratch_write("c.json", "[{\"ph\": \"X\", \"ts\": \"soon\", \"dur\": 1,\n"
                                           "\"args\": {\"Task Type\": \"AI_CORE\"}}]"),
                   "c.json:2: an event's \"ts\" is missing or is not a time");
    expect_refused(scratch_write("d.json", "[{\"ph\": \"M\"}]"), "no device tasks");
}

Test(timeline, reads_the_same_however_it_was_saved) {
    const char *path = scratch_write(
        "saved.json",
        "\xef\xbb\xbf{\"meta\": {\"traceEvents\": [1]},\r\n\t\"traceEvents\" : [ {\r\n"
        "\"args\": {\"shape\": [[1], {\"Task Id\": 2}], \"Task Type\": \"AI_CORE\", \"ok\": true},"
        "\"name\": \"a\\\"\\u4e2d\", \"ph\": \"X\", \"ts\": 1784177144500000.0075, \"dur\": 1e1},"
        "] }");
    Replay *replay = replay_open(path);
    expect_equal(replay_task(replay, 0, "a\"中")->end_ns, 10000);
    replay_close(replay);
}

Test(timeline, is_read_alike_by_the_scanner_and_by_yajl) {
    const char *large = save_kernels("large.json", 0, 3000); /* several windows */
    cr_expect(event_digest(large, false) == event_digest(large, true));

    static const char pieces[] = "\"\\{}[],:-.eE0 \n\x01tu\xe4";
    const char *original = file_contents(save_kernels("small.json", 0, 1));
    size_t length = strlen(original);
    char *text = string_copy(original);
    for (uint64_t seed = 0; seed < 2000; seed++) {
        uint64_t state = seed;
        uint32_t at = random_below(&state, (uint32_t)length);
        text[at] = pieces[random_below(&state, sizeof pieces)];
        const char *path = scratch_write_bytes("damaged.json", text, length);
        cr_assert(event_digest(path, false) == event_digest(path, true), "seed %d", (int)seed);
        text[at] = original[at];
    }
    free(text);
}

/* Finding and reading exports, and what bad ones are answered with. */
#include "tests/kit/event_digest.h"
#include "tests/kit/trace_writer.h"
#include "tests/support/replay.h"

#include <sqlite3.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

Test(timeline, with_an_unknown_task_type_says_what_rests_on_it) {
    TraceWriter trace = {0};
    add_kernels(&trace, 0, 1);
    trace_task(&trace, 2, "WARP_WAIT", "WARP_WAIT", 15000, 60000, 0);
    const char *path = trace_save(&trace, "trace_view.json");
    const char *warning =
        "'WARP_WAIT' is unknown, so its tasks are replayed as work of a fixed length "
        "even if they were waiting; 80% of the critical path";
    expect_contains(ACLSIM("run", path).out, warning);
    expect_contains(ACLSIM("advise", path).out, warning);
    Process study = ACLSIM("whatif", path, "--scale", "matmul=1");
    expect_contains(study.out, warning);
    expect_lacks(study.out, "1.000x");
    expect_status(ACLSIM("run", path, "-o", scratch_path("run.db")), 0);
    expect_contains(ACLSIM("run", scratch_path("run.db")).out, warning);
}

Test(timeline, with_a_zero_timestamp_leaves_that_task_out) {
    static const char row[] =
        "{\"ph\": \"X\", \"ts\": %s, \"dur\": 5, \"args\": {\"Task Type\": \"AI_CORE\"}}";
    static const char *const times[] = {"1784177144500000", "56635987370", "20"};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        const char *path = scratch_write("zero.json", kept_printf("[%s, %s]", kept_printf(row, "0"),
                                                                  kept_printf(row, times[i])));
        bool counts_from_zero = i == 2;
        expect_equal(tasks_in(path), 1 + counts_from_zero);
        expect_equal(!strstr(ACLSIM("run", path).out, "1 device row with no usable times"),
                     counts_from_zero);
    }
}

Test(sources, count_a_copy_or_a_repeated_input_once) {
    const char *file = save_kernels("job/rank0/trace_view.json", 0, 2);
    save_kernels("job/rank0 - 副本/trace_view.json", 0, 2);
    const char *database = save_database("job/rank0/msprof_1.db", ONE_TASK);
    const struct {
        Process run;
        const char *note;
    } cases[] = {{ACLSIM("run", file, scratch_path("job/rank0 - 副本"), "--json"),
                  "holds the same capture as"},
                 {ACLSIM("run", file, file, "--json"), "was given twice"},
                 {ACLSIM("run", file, database, "--json"), "is another export of a run"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_equal(json_integer(cases[i].run.out, "$.ranks"), 1);
        expect_contains(cases[i].run.out, cases[i].note);
    }
}

Test(sources, name_a_rank_folder_that_is_empty_or_unreadable) {
    save_kernels("job/rank0_ascend_pt/trace_view.json", 0, 2);
    scratch_write("job/rank1_ascend_pt/profiler_info_1.json", "{}");
    expect_contains(ACLSIM("run", scratch_path("job")).out, "rank1_ascend_pt has no timeline");
    if (geteuid() != 0) { /* Permissions do not hold for root. */
        cr_assert(chmod(scratch_path("job/rank1_ascend_pt"), 0) == 0);
        Process run = ACLSIM("run", scratch_path("job"));
        cr_assert(chmod(scratch_path("job/rank1_ascend_pt"), 0700) == 0);
        expect_contains(run.out, "rank1_ascend_pt cannot be read");
    }
}

Test(sources, take_cores_and_memory_from_the_name_of_the_chip) {
    static const char chip[] =
        "%s CREATE TABLE NPU_INFO(name); INSERT INTO NPU_INFO VALUES ('%s');";
    Replay *replay =
        replay_open(save_database("a/a.db", kept_printf(chip, ONE_TASK, "Ascend910B4")));
    expect_equal(replay_figure(replay, FIGURE_CUBE_CORES), 20);
    expect_equal(replay_figure(replay, FIGURE_MEMORY), INT64_C(32) << 30);
    expect_lacks(replay_notes(replay), "A3");
    replay_close(replay);
    expect_contains(
        ACLSIM("run", save_database("b/b.db", kept_printf(chip, ONE_TASK, "Ascend910B"))).out,
        "labels an A3");
    expect_contains(
        ACLSIM("run", save_database("c/c.db", kept_printf(chip, ONE_TASK, "Ascend950"))).out,
        "on atlas-950");
}

Test(database, whose_log_is_not_merged_is_refused_by_name) {
    const char *path = save_database("a.db", ONE_TASK);
    sqlite3 *writer = NULL;
    cr_assert(sqlite3_open(path, &writer) == SQLITE_OK);
    cr_assert(sqlite3_exec(writer, "INSERT INTO TASK SELECT * FROM TASK", NULL, NULL, NULL) ==
              SQLITE_OK);
    expect_refused(path, "still in a.db-wal");
    sqlite3_close(writer);
    expect_equal(tasks_in(path), 2);
}

static const char KERNEL_TABLE[] =
    "Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us),Input Shapes\n"
    "2,matmul,MatMul,AI_CORE,1784177144500000.000\t,1000,\"8,8;8,8\"\n"
    "N/A,hcom_allReduce__123_0_1,hcom_allReduce_,HCCL,1784177144501000.000\t,80,N/A\n"
    "2,add,Add,AI_VECTOR_CORE,1784177144501080.000\t,20,\"8,8;8,8\"\n";

Test(timeline, keeps_the_calls_of_a_lane_that_was_renamed) {
    const char *path = scratch_write(
        "trace_view.json",
        "[{\"name\": \"process_name\", \"ph\": \"M\", \"pid\": 7, \"args\": {\"name\": \"rank 0 "
        "CANN\"}},"
        "{\"name\": \"Node@launch\", \"ph\": \"X\", \"pid\": 7, \"tid\": 5, \"ts\": 100, \"dur\": "
        "2,"
        " \"args\": {\"Thread Id\": 5, \"connection_id\": 1}},"
        "{\"name\": \"Add\", \"ph\": \"X\", \"pid\": 8, \"tid\": 2, \"ts\": 110, \"dur\": 20,"
        " \"args\": {\"Task Type\": \"AI_CORE\", \"connection_id\": 1}}]");
    const char *stored = scratch_path("run.db");
    expect_lacks(ACLSIM("run", path, "-o", stored).out, "no host calls");
    expect_text(sql_text(stored, "SELECT start_ns - submit_ns FROM tasks"), "10000");
}

Test(table, alone_replays_the_device_and_says_what_it_guessed) {
    const char *path = scratch_write("rank/kernel_details.csv", KERNEL_TABLE);
    Process study = ACLSIM("whatif", path, "--scale", "matmul=0.5", "--json");
    expect_equal(json_integer(study.out, "$.baseline.makespan_ns"), 1100 * NS_PER_US);
    expect_equal(json_integer(study.out, "$.variants[0].makespan_ns"), 600 * NS_PER_US);
    expect_text(json_text(study.out, "$.baseline.findings[0].kind"), "unmodelled");
    expect_equal(tasks_in(scratch_path("rank")), tasks_in(path));
    expect_refused(scratch_write("costs.csv", "Type,Duration(us),Input Shapes\nAdd,5,\"8;8\"\n"),
                   "has no start times");
    scratch_write("rank/op_statistic.csv", "OP Type,Count,Total Time(us)\nAdd,1,20\n");
    Process fit = ACLSIM("calibrate", scratch_path("rank"), "-o", scratch_path("device.yaml"));
    expect_contains(fit.err, "op_statistic.csv: skipped");
}

Test(table, gives_its_steps_their_numbers_even_where_they_overlap) {
    const char *path =
        scratch_write("kernel_details.csv", "Step Id,Stream ID,Name,Start Time(us),Duration(us)\n"
                                            "13,2,first,1000,20\n13,3,late,1030,200\n"
                                            "14,2,first,1100,20\n14,3,late,1230,200\n");
    const char *stored = scratch_path("run.db");
    ACLSIM("run", path, "-o", stored);
    expect_text(sql_text(stored, "SELECT group_concat(step) FROM (SELECT step FROM tasks "
                                 "WHERE kind = 'kernel' ORDER BY start_ns)"),
                "13,13,14,14");
}

Test(table, whose_start_times_a_spreadsheet_rounded_says_so) {
    const char *path =
        scratch_write("op_summary.csv", "Stream ID,Op Name,Task Start Time(us),Task Duration(us)\n"
                                        "2,first,1.78418E+15,20\n2,second,1.78418E+15,30\n");
    expect_contains(ACLSIM("run", path).out, "seem to have lost digits");
    expect_lacks(ACLSIM("run", scratch_write("whole.csv", KERNEL_TABLE)).out, "lost digits");
}

Test(table, that_is_too_large_is_refused_from_its_size) {
    const char *path = scratch_write("kernel_details.csv", KERNEL_TABLE);
    cr_assert(truncate(path, INT64_C(3) << 30) == 0);
    expect_refused(path, "is larger than the limit");
}

/* The recorder over the virtual runtime, and the reader on what it leaves. */
#include "tests/kit/trace_writer.h"
#include "tests/support/live_runs.h"
#include "traces/recording/format.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FIXTURE "tests/fuzz/corpus/recording/version-1.rec"

static const char *recording(void) { return scratch_path("app.rec"); }

static Process replay(void) {
    return ACLSIM("run", recording(), "--json", "-o", scratch_path("run.db"));
}

Test(recorder, a_program_killed_while_hung_is_explained) {
    static const char SCRIPT[] =
        "\"$0\" record -o \"$1\" -- \"$2\" > \"$1.out\" 2> \"$1.err\" &\n"
        "until grep -q hangs \"$1.err\" 2> /dev/null; do sleep 0.02; done\n"
        "kill -9 $!; wait $!";
    setenv("ACLSIM_ON_HANG", "wait", true);
    expect_status(
        RUN("sh", "-c", SCRIPT, build_path("aclsim"), recording(), example_program("hang")),
        128 + 9);
    Process run = replay();
    expect_status(run, 1);
    expect_text(query("SELECT kind FROM findings"), "deadlock");
    expect_contains(run.out, "is inside aclrtSynchronizeStream");
}

Test(recorder, keeps_core_limits) {
    expect_status(
        ACLSIM("record", "-o", recording(), "--", live_program("extras"), "limited_kernels"), 0);
    expect_status(ACLSIM("run", recording(), "--device", "ideal", "-o", scratch_path("run.db")), 0);
    expect_text(query("SELECT end_ns - start_ns FROM tasks ORDER BY id"), "200000\n600000\n100000");
}

Test(recorder, threads_keep_their_order_and_their_hangs) {
    static const char *const cases[][2] = {{"conditions", ""},
                                           {"bystanders", ""},
                                           {"sleeping", ""},
                                           {"joins_stuck_thread", "missing_record"},
                                           {"callback_syncs_own_stream", "deadlock"},
                                           {"stuck_beside_callback_thread", "missing_record"},
                                           {"awaits_stuck_thread", "truncated"}};
    setenv("ACLSIM_PATIENCE", "200ms", true);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ACLSIM("record", "-o", recording(), "--", live_program("threads"), cases[i][0]);
        replay();
        expect_text(query("SELECT kind FROM findings"), cases[i][1]);
    }
}

Test(recorder, a_child_writes_its_own_file) {
    expect_status(ACLSIM("record", "-o", recording(), "--", live_program("api"), "forks"), 0);
    expect_status(RUN("sh", "-c", "\"$0\" run \"$1\" \"$1\".[0-9]* -o \"$2\"", build_path("aclsim"),
                      recording(), scratch_path("run.db")),
                  0);
    expect_text(query("SELECT rank, name FROM tasks ORDER BY rank"), "0|in_parent\n1|in_child");
    expect_contains(ACLSIM("record", "-o", recording(), "--", live_program("api"), "forks").err,
                    "also matches files from an earlier run");
}

Test(recorder, each_process_notes_its_chip) {
    setenv("ACLSIM_DEVICE", "atlas-310p", true);
    expect_lacks(ACLSIM("record", "-o", recording(), "--", live_program("api"), "forks").err,
                 "earlier run");
    unsetenv("ACLSIM_DEVICE");
    Process child =
        RUN("sh", "-c", "\"$0\" run \"$1\".[0-9]* --json", build_path("aclsim"), recording());
    expect_text(json_text(child.out, "$.device"), "atlas-310p");
}

Test(recorder, the_program_outlives_a_full_disk) {
    Process run = RUN("sh", "-c", "ulimit -f 64; exec \"$0\" record -o \"$1\" -- \"$2\" 20000",
                      build_path("aclsim"), recording(), live_program("call_loop"));
    expect_status(run, 0);
    expect_contains(run.err, "holds only the start");
    expect_status(replay(), 0);
    expect_text(query("SELECT kind FROM findings"), "truncated");
    expect_text(query("SELECT count(*) BETWEEN 100 AND 1000 FROM tasks"), "1");
}

Test(recorder, earlier_files_are_not_lost) {
    const char *notes = scratch_write("notes.txt", "mine");
    expect_status(ACLSIM("record", "-o", notes, "--", live_program("call_loop")), 2);
    expect_text(file_contents(notes), "mine");
    expect_status(ACLSIM("record", "-o", recording(), "--", live_program("api"), "fails"), 7);
    expect_status(ACLSIM("record", "-o", recording(), "--", scratch_path("absent")), 2);
    expect_contains(ACLSIM("record", "-o", recording(), "--", "true").err, "nothing was recorded");
    replay();
    expect_text(query("SELECT name FROM tasks"), "before_exit");
}

Test(recorder, needs_only_libc) {
    Process needed = RUN(
        "sh", "-c", "readelf -d \"$0\" | grep NEEDED | grep -Ev 'lib(c|dl|pthread)\\.|ld-linux'",
        build_path("lib/aclsim/recorder/libaclsim_recorder.so"));
    expect_text(needed.out, "");
    expect_text(needed.err, "");
}

/* The last of the names is repeated. */
static const char *profile_of(const char *const *names, int name_count, int kernels) {
    TraceWriter writer = {0};
    for (int i = 0; i < kernels; i++) {
        const char *name = names[i < name_count ? i : name_count - 1];
        trace_call(&writer, 1, "Node@launch", i * 100000, 1000, i + 1);
        trace_task(&writer, 2, "AI_VECTOR_CORE", name, i * 100000 + 9000, 30000 + i * 2000, i + 1);
    }
    return trace_save(&writer, "msprof.json");
}

Test(reader, durations_come_from_a_profile) {
    static const struct {
        const char *name;
        int kernels;
        const char *tasks;
    } cases[] = {{"add_custom_0", 2,
                  "add_custom|30000\nadd_custom|32000\n"
                  "add_custom|31000\nadd_custom|31000"},
                 {"Add", 4, "Add|30000\nAdd|32000\nAdd|34000\nAdd|36000"},
                 {"Add", 3,
                  "add_custom|10000\nadd_custom|10000\n"
                  "add_custom|10000\nadd_custom|10000"}};
    ACLSIM("record", "-o", recording(), "--", live_program("call_loop"), "8");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_status(ACLSIM("run", profile_of(&cases[i].name, 1, cases[i].kernels), recording(),
                             "--device", "ideal", "-o", scratch_path("run.db")),
                      0);
        expect_text(query("SELECT name, end_ns - start_ns FROM tasks WHERE kind = 'kernel' "
                          "ORDER BY id"),
                    cases[i].tasks);
    }
}

Test(reader, a_profiled_kernel_goes_to_the_longest_name_that_it_starts_with) {
    ACLSIM("record", "-o", recording(), "--", live_program("recorded"), "has_similar_names");
    expect_status(ACLSIM("run",
                         profile_of((const char *[]){"add_custom_0", "add_0", "add_1"}, 3, 3),
                         recording(), "--device", "ideal", "-o", scratch_path("run.db")),
                  0);
    expect_text(query("SELECT name, end_ns - start_ns FROM tasks ORDER BY id"),
                "add_custom|30000\nadd|32000\nadd|34000");
}

Test(reader, the_version_1_fixture_opens) {
    expect_status(ACLSIM("run", source_path(FIXTURE), "-o", scratch_path("run.db")), 0);
    expect_text(tasks_and_edges(scratch_path("run.db")),
                "compute|wait|ready\ncompute|kernel|add\ncompute|copy|copy_async\n"
                "copy|copy|copy_async\ncopy|record|ready\ncopy|2|compute|1|event");
}

static void copy_fixture(int length) {
    expect_status(RUN("cp", source_path(FIXTURE), recording()), 0);
    expect_equal(truncate(recording(), length), 0);
}

Test(reader, a_cut_or_newer_file_is_named_as_such) {
    copy_fixture(20 * SLOT_BYTES + 7);
    expect_text(json_text(replay().out, "$.findings[0].kind"), "truncated");
    copy_fixture(50);
    expect_contains(replay().err, "cut off");
    RecordingHeader header = {.version = RECORDING_VERSION + 1};
    memcpy(header.magic, RECORDING_MAGIC, sizeof header.magic);
    scratch_write_bytes("app.rec", &header, sizeof header);
    Process newer = replay();
    expect_status(newer, 2);
    expect_contains(newer.err, "format version 2");
}

Test(reader, an_unknown_chip_is_unmodelled) {
    RecordingHeader header = {.version = RECORDING_VERSION, .slot_count = 1, .chip = "Ascend1"};
    memcpy(header.magic, RECORDING_MAGIC, sizeof header.magic);
    scratch_write_bytes("app.rec", &header, sizeof header);
    replay();
    expect_text(query("SELECT message FROM findings WHERE kind = 'unmodelled'"),
                "the chip 'Ascend1' is not known, and is taken to be atlas-a2");
}

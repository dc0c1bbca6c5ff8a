/* The recorder leaves a program's probes as they were, and holds or names every call it sees. */
#include "tests/support/live_runs.h"

#include <stdlib.h>

static const char *record(const char *program, const char *mode, const char *rank) {
    const char *path = scratch_path(kept_printf("%s.rec", rank));
    setenv("RANK", rank, true);
    setenv("HCCL", build_path("tests/live/stand_ins/libhccl.so"), true);
    Process run = ACLSIM("record", "-o", path, "--", live_program(program), mode);
    expect_status(run, 0);
    expect_text(run.out, "");
    return path;
}

static Process replay(const char *path) {
    return ACLSIM("run", path, "--json", "-o", scratch_path("run.db"));
}

/* The files are out of order on purpose. */
static Process check_job(const char *mode) {
    return ACLSIM("check", record("recorded", mode, "2"), record("recorded", mode, "0"),
                  record("recorded", mode, "1"), "--json", "-o", scratch_path("run.db"));
}

Test(recorded_calls, a_probing_program_behaves_the_same_and_its_calls_are_recorded) {
    const char *path = scratch_path("probing.rec");
    Process alone = RUN(live_program("probing"));
    expect_contains(alone.out, "default aclrtMemcpyAsyncWithCondition: absent, error\n"
                               "default aclrtMemcpyAsync: found\n");
    expect_contains(alone.out, "copy: 0\nweak: 1 0\n");
    expect_text(ACLSIM("record", "-o", path, "--", live_program("probing")).out, alone.out);
    expect_status(replay(path), 0);
    expect_text(query("SELECT count(*) FROM calls WHERE api = 'aclrtMemcpyAsync'"), "4");
}

Test(recorded_calls, registered_memory_makes_conditional_and_batched_copies_tasks) {
    expect_status(replay(record("recorded", "copies", "0")), 0);
    expect_text(query("SELECT kind, count(*) FROM tasks"), "copy|3");
    expect_text(query("SELECT message FROM findings"), "");
    Process live = ACLSIM("exec", "--guard", "--json", "-o", scratch_path("run.db"), "--",
                          live_program("recorded"), "copies");
    expect_status(live, 0);
    expect_text(live.err, "");
    expect_text(query("SELECT kind, count(*) FROM tasks"), "copy|3");
}

Test(recorded_calls, kernels_with_the_same_entry_in_two_binaries_differ) {
    replay(record("recorded", "fetches_by_entry", "0"));
    expect_text(query("SELECT name FROM tasks ORDER BY id"), "kernel_0\nkernel_0_of_binary2");
}

Test(recorded_calls, what_cannot_be_replayed_is_unmodelled) {
    replay(record("extras", "indirect", "0"));
    expect_text(query("SELECT kind, substr(message, 1, 24) FROM findings ORDER BY 2"),
                "unmodelled|aclrtMemcpyAsyncWithDesc\nunmodelled|aclrtMemcpyAsyncWithOffs");
    expect_status(replay(record("recorded", "waits_for_a_kernel", "0")), 0);
    expect_text(query("SELECT kind, substr(message, 1, 14) FROM findings"),
                "unmodelled|aclrtValueWait");
}

Test(recorded_calls, a_value_wait_stays_only_if_a_recorded_value_satisfies_it) {
    expect_status(replay(record("recorded", "waits_in_every_way", "0")), 0);
    expect_text(query("SELECT DISTINCT kind FROM findings"), "unmodelled");
    expect_text(query("SELECT count(*) FROM calls WHERE api = 'aclrtValueWait'"), "4");
}

Test(recorded_calls, the_processes_of_a_job_meet_in_their_communicators) {
    expect_status(check_job("communicates"), 0);
    expect_text(query("SELECT message FROM findings WHERE severity != 'note'"), "");
    expect_text(query("SELECT rank, count(*) FROM tasks WHERE kind = 'collective' GROUP BY 1"),
                "0|6\n1|7\n2|7");
    /* Rank 0 started 200 ms before the others, which is no wait in the first collective. */
    expect_text(query("SELECT max(end_ns - start_ns) < 150e6 FROM tasks"), "1");
    const char *scenario = scratch_path("job.yaml");
    ACLSIM("export", scratch_path("run.db"), "--format", "scenario", "-o", scenario);
    expect_contains(file_contents(scenario), "op: all_reduce, bytes: 2KiB");
    expect_contains(file_contents(scenario), "op: reduce_scatter, bytes: 12KiB");
    expect_contains(file_contents(scenario), "op: all_to_all_v, bytes: 24");
    expect_status(ACLSIM("run", scenario), 0);
}

Test(recorded_calls, a_job_keeps_its_hangs_and_races) {
    expect_status(check_job("all_send_first"), 1);
    expect_text(query("SELECT DISTINCT kind FROM findings WHERE severity = 'error'"), "deadlock");
    expect_status(check_job("reads_result_early"), 1);
    expect_text(query("SELECT DISTINCT kind FROM findings WHERE severity = 'error'"), "race");
}

Test(recorded_calls, one_process_of_a_job_says_that_its_peers_are_missing) {
    expect_status(replay(record("recorded", "communicates", "1")), 0);
    expect_text(query("SELECT kind FROM findings"), "unmodelled");
    expect_text(query("SELECT rank, count(*) FROM tasks WHERE kind = 'collective'"), "1|7");
}

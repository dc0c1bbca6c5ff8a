/* The virtual runtime under `exec`: threads, hangs, wrong calls, exit statuses and options. */
#include "tests/support/live_runs.h"

#include <stdlib.h>
#include <unistd.h>

static Process exec(const char *program, const char *mode) {
    return ACLSIM("exec", "--device", "ideal", "--json", "-o", scratch_path("run.db"), "--",
                  live_program(program), mode);
}

Test(threads, meet_without_false_races_and_on_exact_virtual_time) {
    /* Each prints its count and the time, after a memset of 4 ns, and then copies 4 bytes. */
    static const struct {
        const char *mode;
        int count;
        int64_t ms;
    } cases[] = {{"mutexes", 2, 2},      {"conditions", 40, 40}, {"callback_wakes_main", 2, 2},
                 {"spinning", 2, 2},     {"sleeping", 0, 300},   {"blocked_in_input", 0, 0},
                 {"bystanders", 20, 20}, {"polling", 2, 100001}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Process run = exec("threads", cases[i].mode);
        int64_t now_ns = cases[i].ms * 1000000 + 4;
        expect_status(run, 0);
        expect_text(run.err, kept_printf("%d at %lld\n", cases[i].count, (long long)now_ns));
        expect_equal(json_integer(run.out, "$.makespan_ns"), now_ns + 4);
    }
}

Test(threads, the_report_keeps_the_times_that_the_program_saw) {
    static const char *const modes[] = {"mutexes", "conditions", "callback_wakes_main", "polling"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        Process run = ACLSIM("exec", "--json", "-o", scratch_path("run.db"), "--",
                             live_program("threads"), modes[i]);
        expect_contains(run.err, kept_printf(" at %s\n", query("SELECT start_ns FROM calls "
                                                               "WHERE api = 'aclrtMemcpy'")));
    }
}

Test(threads, a_race_between_threads_is_found) {
    expect_text(json_text(exec("threads", "racing").out, "$.findings[0].kind"), "race");
}

Test(threads, one_may_be_cancelled_while_it_waits_in_the_runtime) {
    Process run = exec("threads", "cancels_callback_thread");
    expect_text(run.err, "");
    expect_status(run, 0);
}

Test(threads, hangs_end_the_process_with_their_cause) {
    static const char *const cases[][3] = {
        {"callback_needs_mutex", "deadlock", "pthread_mutex_lock"},
        {"callback_syncs_own_stream", "deadlock", "aclrtSynchronizeStream"},
        {"nobody_serves", "deadlock", "callback"},
        {"joins_stuck_thread", "missing_record", "pthread_join"},
        {"awaits_stuck_thread", "missing_record", "event 'go'"},
        {"stuck_beside_callback_thread", "missing_record", "event 'go'"},
        {"outlives_main_thread", "missing_record", "event 'go'"},
        {"polls_for_ever", "missing_record", "aclrtQueryEventStatus"},
        {"fills_the_queue", "missing_record", "aclrtLaunchKernel"}};
    setenv("ACLSIM_PATIENCE", "200ms", true);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Process run = exec("threads", cases[i][0]);
        expect_status(run, 1);
        expect_text(json_text(run.out, "$.status"), "deadlock");
        expect_text(query("SELECT kind FROM findings"), cases[i][1]);
        expect_contains(run.out, cases[i][2]);
    }
}

Test(api, wrong_calls_return_the_vendors_codes_and_are_reported) {
    static const char *const modes[] = {"handles", "wrong_memory"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        Process run = exec("api", modes[i]);
        expect_text(run.err, "");
        expect_equal(json_integer(run.out, "$.exit_status"), 0);
        expect_status(run, 1);
        expect_status(ACLSIM("run", scratch_path("run.db")), 1);
    }
    expect_contains(query("SELECT message FROM findings"), "run past the end of 'number'");
    expect_contains(query("SELECT message FROM findings WHERE kind = 'race'"), "may be freed");
}

Test(api, right_calls_get_the_right_answers) {
    static const char *const modes[] = {"memory", "kernels", "halves", "models"};
    setenv("MODELS", example_models(), true);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        Process run = exec("api", modes[i]);
        expect_text(run.err, "");
        expect_equal(json_integer(run.out, "$.exit_status"), 0);
    }
}

Test(api, settings_and_further_copies_work_and_leave_no_finding) {
    static const char *const modes[] = {"identities", "options", "core_limits",
                                        "fills",      "batches", "indirect"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        Process run = exec("extras", modes[i]);
        expect_text(run.err, "");
        expect_status(run, 0);
    }
    expect_text(query("SELECT count(*) FROM tasks"), "2");
}

Test(api, a_kernel_keeps_the_core_limit_of_its_launch) {
    expect_status(exec("extras", "limited_kernels"), 0);
    expect_text(query("SELECT end_ns - start_ns FROM tasks ORDER BY id"), "200000\n600000\n100000");
}

Test(api, the_chip_fits_the_device_and_is_compatible_with_its_own_family) {
    static const char *const cases[][2] = {{"atlas-a2", "Ascend910B2 with 24 takes Ascend910B4.\n"},
                                           {"atlas-a3", " takes Ascend910_9382.\n"},
                                           {"atlas-910", " takes Ascend910A.\n"},
                                           {"atlas-310", " takes Ascend310.\n"},
                                           {"atlas-310p", " takes Ascend310P1.\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Process run = ACLSIM("exec", "--device", cases[i][0], "--", live_program("extras"), "chip");
        expect_contains(run.out, cases[i][1]);
    }
}

Test(api, wrong_settings_and_copies_are_refused) {
    Process run = exec("extras", "mistakes");
    expect_text(run.err, "");
    expect_equal(json_integer(run.out, "$.exit_status"), 0);
    expect_status(run, 1);
}

Test(api, the_op_timeout_that_is_read_back_is_the_one_enforced) {
    Process run = ACLSIM("exec", "--json", "--", live_program("extras"), "op_timeout");
    expect_text(run.err, "");
    expect_equal(json_integer(run.out, "$.exit_status"), 0);
    expect_text(json_text(run.out, "$.findings[0].kind"), "timeout");
}

Test(api, a_real_om_file_loads_and_runs) {
    setenv("MODEL", shared_path("models/pong-metadata.om"), true);
    Process run = exec("api", "any_model");
    expect_status(run, 0);
    expect_text(run.err, "");
    expect_text(query("SELECT DISTINCT kind FROM tasks"), "model");
}

Test(api, an_unmodelled_call_says_so_once) {
    expect_text(exec("api", "unmodelled").err,
                "aclsim: aclrtIpcMemClose is not supported, and returns 200001\n");
}

Test(api, a_stand_in_that_calls_the_runtime_is_stopped) {
    Process run = exec("api", "reenters");
    expect_status(run, 2);
    expect_contains(run.err, "a stand-in");
}

Test(exec, passes_on_a_failure_and_still_reports) {
    expect_status(exec("api", "fails"), 7);
    expect_text(query("SELECT name FROM tasks"), "before_exit");
    expect_status(exec("api", "dies"), 128 + 9);
    expect_text(query("SELECT name FROM tasks"), "before_kill");
    expect_text(query("SELECT kind FROM findings"), "truncated");
}

Test(exec, each_process_is_a_rank) {
    expect_status(exec("api", "forks"), 0);
    expect_text(query("SELECT rank, name FROM tasks ORDER BY rank"), "0|in_parent\n1|in_child");
}

Test(exec, costs_come_from_patterns_or_a_table) {
    const char *files[] = {
        scratch_write("costs.yaml", "aclsim: 1\nkernels: {other: 1s, \"add_*\": 25us}\n"),
        scratch_write("costs.csv", "Op Name,OP Type,Task Duration(us),Input Shapes\n"
                                   "add_custom,Add,20,8\nadd_custom,Add,30,8\n")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_status(ACLSIM("exec", "--device", "ideal", "--costs", files[i], "-o",
                             scratch_path("run.db"), "--", live_program("call_loop")),
                      0);
        expect_text(query("SELECT DISTINCT end_ns - start_ns FROM tasks WHERE kind = 'kernel'"),
                    "25000");
    }
    Process models =
        ACLSIM("exec", "--costs", scratch_write("models.yaml", "models: {batch: 80ms}"), "--",
               example_program("gears"), example_models());
    expect_contains(models.out, "batch 8: 80 ms");
}

Test(exec, the_program_gets_the_same_device_from_any_folder) {
    static const char *const devices[] = {"mine.yaml", "mine.yaml+noprofiler", "atlas-a2"};
    scratch_write("mine.yaml", "base: atlas-a2\n");
    scratch_write("atlas-a2/results.txt", "");
    cr_assert(chdir(scratch_path(".")) == 0);
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        Process run = ACLSIM("exec", "--device", devices[i], "--", "sh", "-c",
                             "cd atlas-a2 && exec \"$0\"", live_program("call_loop"));
        expect_text(run.err, "");
        expect_status(run, 0);
    }
}

Test(exec, bad_usage_is_refused_before_the_program_starts) {
    const char *program = example_program("cross_stream_wait");
    const char *costs = scratch_write("costs.yaml", "aclsim: 1\nkernel: {}\n");
    Process runs[] = {ACLSIM("exec", "--costs", costs, "--", program),
                      ACLSIM("exec", "--device", "atlas-a22", "--", program),
                      ACLSIM("exec", "--patience", "soon", "--", program),
                      ACLSIM("exec", "--", scratch_path("absent"))};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        expect_status(runs[i], 2);
        expect_text(runs[i].out, "");
    }
    expect_contains(runs[0].err, "costs.yaml:2:");
    expect_contains(ACLSIM("exec", "--", "true").err, "made no call");
}

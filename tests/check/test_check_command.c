/* `aclsim check` as its users run it. */
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

#include <unistd.h>

static const char *case_path(const char *name) {
    return source_path(kept_printf("tests/cases/%s.yaml", name));
}

Test(check_command, writes_a_witness_that_run_shows_hanging) {
    const char *witness = scratch_path("hang.yaml");
    Process check =
        ACLSIM("check", case_path("reset-eats-record-slow-host"), "--witness", witness, "--json");
    expect_status(check, 1);
    expect_text(json_text(check.out, "$.status"), "completed");
    expect_text(json_text(check.out, "$.findings[0].kind"), "possible_hang");
    expect_text(json_text(check.out, "$.check.witness"), witness);
    Process run = ACLSIM("run", witness, "--json");
    expect_status(run, 1);
    expect_text(json_text(run.out, "$.status"), "deadlock");
    expect_text(json_text(run.out, "$.findings[0].kind"), "lost_record");
    expect_contains(file_contents(witness), "delay: 5ms");
}

Test(check_command, says_that_a_clean_result_is_proven) {
    const char *path = case_path("reset-eats-record-fixed"), *witness = scratch_path("none.yaml");
    Process json = ACLSIM("check", path, "--json");
    expect_status(json, 0);
    expect_text(json_text(json.out, "$.check.coverage"), "proven");
    expect_equal(json_integer(json.out, "$.limits.streams.peak"), 3);
    expect_equal(json_integer(json.out, "$.limits.event_ids.limit"), 65536);
    Process text = ACLSIM("check", path, "--witness", witness, "--device", "atlas-310p");
    expect_contains(text.out, "Proven for every timing: no hang");
    expect_contains(text.out, "3 of 1,024 streams, 1 of 1,023 event ids");
    expect_contains(text.out, "No witness was written");
    cr_expect(access(witness, F_OK) != 0);
}

Test(check_command, states_the_bound_of_a_search) {
    const char *path =
        scenario_file("threads:\n"
                      "  one: [{repeat: {times: 20, calls: [{lock: m}, {unlock: m}]}}]\n"
                      "  two: [{repeat: {times: 20, calls: [{lock: m}, {unlock: m}]}}]\n");
    Process check = ACLSIM("check", path, "--timings", "50", "--json");
    expect_status(check, 0);
    expect_text(json_text(check.out, "$.check.coverage"), "searched");
    expect_equal(json_integer(check.out, "$.check.timings"), 51);
    cr_expect(json_integer(check.out, "$.check.untried") > 0);
    expect_status(ACLSIM("check", path, "--timings", "0"), 2);
}

Test(check_command, stores_its_findings) {
    const char *database = scratch_path("run.db");
    expect_status(ACLSIM("check", case_path("buffer-reused-too-soon"), "-o", database), 1);
    expect_text(sql_text(database, "SELECT kind, severity, line FROM findings"), "race|error|16");
}

Test(check_command, spares_a_file_that_it_did_not_write) {
    const char *own = scratch_write("own.yaml", "aclsim: 1\n");
    const char *path = case_path("reset-eats-record-slow-host");
    expect_status(ACLSIM("check", path, "--witness", own), 2);
    expect_text(file_contents(own), "aclsim: 1\n");
    expect_status(ACLSIM("check", path, "--witness", scratch_path("no/folder.yaml")), 3);
}

Test(check_command, finds_no_error_in_a_healthy_capture) {
    static const char *const captures[] = {"310b-addcmul",
                                           "cpp-add-b1",
                                           "cpp-add-b2",
                                           "cpp-add-b4",
                                           "cpp-add-b8",
                                           "cpp-add-b16",
                                           "cpp-add-b32",
                                           "cpp-add-b64",
                                           "ddp-910-db-level1",
                                           "ddp-910-text-level1",
                                           "ddp-a2-db-level1",
                                           "ddp-a2-text-level0",
                                           "ddp-a2-text-level2",
                                           "mindspore-2023",
                                           "pypto-add-b1",
                                           "pypto-add-b64",
                                           "qwen",
                                           "torch-2024",
                                           "torch-add-b1",
                                           "torch-add-b64",
                                           "triton"};
    for (size_t i = 0; i < COUNT_OF(captures); i++) {
        Process check =
            ACLSIM("check", shared_path(kept_printf("profiles/%s", captures[i])), "--json");
        expect_status(check, 0);
        expect_text(json_text(check.out, "$.check.coverage"), "proven");
    }
}

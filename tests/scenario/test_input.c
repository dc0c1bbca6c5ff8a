/* Inputs are told apart by content, and the device is chosen in a fixed order. */
#include "tests/support/support.h"

static const char SCENARIO[] = "aclsim: 1\nthreads: {main: [work: 1us]}\n";

static void expect_refusal(Process process, const char *message) {
    expect_status(process, 2);
    expect_contains(process.err, message);
}

Test(input, reads_a_scenario_whatever_its_name_or_packing) {
    const char *path = scratch_write("场景 1.json", SCENARIO);
    expect_status(ACLSIM("run", path), 0);
    expect_status(RUN("gzip", path), 0);
    expect_status(ACLSIM("run", kept_printf("%s.gz", path)), 0);
    expect_status(ACLSIM("run", scratch_write("j", "{\"aclsim\": 1, \"threads\": {\"t\": []}}")),
                  0);
}

Test(input, takes_the_given_device_then_the_inputs_own_then_the_default) {
    const char *plain = scratch_write("plain.yaml", SCENARIO);
    const char *own = scratch_write("own.yaml", kept_printf("%sdevice: ideal\n", SCENARIO));
    expect_text(json_text(ACLSIM("run", plain, "--json").out, "$.device"), "atlas-a2");
    expect_text(json_text(ACLSIM("run", own, "--json").out, "$.device"), "ideal");
    expect_text(json_text(ACLSIM("run", own, "--device", "atlas-310p", "--json").out, "$.device"),
                "atlas-310p");
}

Test(input, says_why_something_is_no_input) {
    const char *scenario = scratch_write("a.yaml", SCENARIO);
    expect_refusal(ACLSIM("run", scratch_path("absent")), "absent: cannot open: No such file");
    expect_refusal(ACLSIM("run", scratch_write("empty.yaml", "\n")),
                   "empty.yaml: the file is empty");
    expect_refusal(ACLSIM("run", scratch_write("d/notes", "hello")), "notes: not a kind of input");
    expect_refusal(ACLSIM("run", scratch_path("d")),
                   "no profile, CANN log or graph dump lies in this folder");
    expect_refusal(ACLSIM("run", scratch_write("a.zip", "PK\3\4")), "this is an archive");
    expect_refusal(ACLSIM("run", scratch_write("b.yaml", "threads: {}")),
                   "b.yaml:1: a scenario starts with");
    expect_refusal(ACLSIM("run", scenario, scenario),
                   "a scenario cannot be combined with a scenario");
}

/* What the vendor's programs need beside DVPP: the folder that their build files look into, the
 * variables of CANN, and a few small calls. */
#include "tests/support/live_runs.h"

#include <stdlib.h>

static Process exec(const char *mode) {
    return ACLSIM("exec", "--device", "ideal", "--json", "-o", scratch_path("run.db"), "--",
                  live_program("toolkit"), mode);
}

/* Builds and runs a program with the paths that the vendor's samples use, after `setup`. */
static Process build_as_samples_do(const char *setup, const char *argument) {
    const char *source = scratch_write(
        "main.c", "#include \"acl/acl.h\"\n#include \"acl/ops/acl_dvpp.h\"\n#include <stdio.h>\n"
                  "int main(void) {\n"
                  "  return acldvppDestroyPicDesc(acldvppCreatePicDesc()) || "
                  "puts(aclrtGetSocName()) < 0; }\n");
    const char *script =
        kept_printf("set -eu; %s; . \"$ASCEND_HOME_PATH/bin/setenv.bash\"\n"
                    "test -f \"$ASCENDC_CMAKE_DIR/ascendc.cmake\"\n"
                    "test -f \"$INSTALL_DIR/$CPU_ARCH-linux/devlib/libacl_rt.so\"\n"
                    "cc \"$2\" -o \"$2.out\" -I\"$DDK_PATH/runtime/include\" -L\"$NPU_HOST_LIB\" "
                    "-lacl_dvpp -lacl_cblas -lascend_hal -lascendcl\n"
                    "echo $SOC_VERSION; LD_PRELOAD=$(ldd \"$2.out\" | grep -o '/.*libasan[^ ]*' || "
                    "true) \"$2.out\"",
                    setup);
    return RUN("bash", "-c", script, "bash", argument, source);
}

Test(env, lets_a_build_file_find_the_virtual_runtime) {
    Process built =
        build_as_samples_do("eval \"$(\"$1\" env --device atlas-310p)\"", build_path("aclsim"));
    expect_status(built, 0);
    expect_text(built.out, "Ascend310P3\nAscend310P3\n");
    expect_status(ACLSIM("env", "--device", "atlas-31"), 2);
}

Test(env, works_when_installed_under_an_awkward_name_and_reached_by_a_link) {
    const char *prefix = scratch_path("it's a $folder");
    expect_status(RUN("cmake", "--install", build_path("."), "--prefix", prefix), 0);
    expect_text(RUN("find", prefix, "-xtype", "l").out, "");
    expect_status(
        RUN("ln", "-s", kept_printf("%s/lib/aclsim/Ascend", prefix), scratch_path("Ascend")), 0);
    Process built =
        build_as_samples_do(". \"$1/ascend-toolkit/set_env.sh\"", scratch_path("Ascend"));
    expect_status(built, 0);
    expect_text(built.out, "Ascend910B2\nAscend910B2\n");
}

Test(virtual_memory, keeps_its_bytes_and_refuses_what_is_not_mapped) {
    expect_text(exec("virtual_memory").err, "");
    expect_contains(query("SELECT message FROM findings WHERE kind = 'unmodelled'"),
                    "past the end of a mapping");
}

Test(virtual_memory, two_mappings_of_one_memory_race) {
    expect_text(json_text(exec("two_mappings").out, "$.findings[0].kind"), "race");
}

Test(virtual_memory, is_not_touched_by_a_child_or_after_it_is_given_up) {
    static const char *const modes[] = {"forks", "gives_up_written_words"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        Process run = exec(modes[i]);
        expect_text(run.err, "");
        expect_status(run, 0);
    }
}

Test(copies, a_conditional_one_to_pageable_memory_blocks) {
    Process run = exec("conditional_copy");
    expect_status(run, 0);
    expect_text(run.err, "");
}

Test(copies, a_blocking_one_whose_kind_is_wrong_but_not_reversed_only_gets_a_note) {
    Process run = exec("mislabelled_copy");
    expect_status(run, 0);
    expect_contains(run.out, "was given ACL_MEMCPY_HOST_TO_HOST for a copy that is DEVICE_TO_HOST");
}

Test(app_log, prints_only_what_the_variables_ask_for) {
    expect_text(exec("log_lines").err, "");
    setenv("ASCEND_SLOG_PRINT_TO_STDOUT", "1", true);
    const char *errors = exec("log_lines").err;
    expect_contains(errors, "] log_lines: failed\n");
    expect_lacks(errors, "step");
    setenv("ASCEND_GLOBAL_LOG_LEVEL", "1", true);
    expect_contains(exec("log_lines").err, "] log_lines: step 1\n[ERROR] APP [");
}

Test(tensors, describe_themselves_and_an_aipp_input_is_its_source_image) {
    expect_text(exec("tensors").err, "3145728 1,208,304,3\n");
}

Test(visible_devices, are_read_as_the_runtime_reads_them) {
    static const char *const cases[][2] = {
        {"1", "0: 1"},      {"2,5,7", "0: 2 5 7"}, {"1, 2,3", "0: 1"}, {"1,3,8", "0: 1 3"},
        {"3,1", "207004:"}, {"1,1", "207004:"},    {"", "207004:"},    {"all", "207004:"}};
    expect_text(exec(NULL).err, "0: 0 1 2 3 4 5 6 7");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        setenv("ASCEND_RT_VISIBLE_DEVICES", cases[i][0], true);
        Process run = exec(NULL);
        expect_text(run.err, cases[i][1]);
        expect_equal(json_integer(run.out, "$.exit_status"), 0);
        /* The stored run must refuse the same device. */
        expect_contains(ACLSIM("run", scratch_path("run.db")).out, "107001");
    }
}

/* The program as a whole under hostile conditions: too little memory or disk, signals, and input
 * past its limits. An earlier output must come through each of them unchanged. */
#include "model/base/memory.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

#include <signal.h>

static const char *launches(const char *times) {
    return scenario_file(kept_printf(
        "threads: {main: [{repeat: {times: %s, calls: [{launch: {duration: 1us}}]}}]}", times));
}

/* Runs a shell script in which $0 is the program, and $1 and $2 are the two arguments. */
static Process shell(const char *script, const char *first, const char *second) {
    return RUN("bash", "-c", script, build_path("aclsim"), first, second);
}

static const char *digest(const char *path) { return RUN("cksum", path).out; }

static const char *earlier_output(void) {
    scratch_write("out/keep", "");
    const char *path = scratch_path("out/run.db");
    expect_status(ACLSIM("run", launches("3"), "-o", path), 0);
    return path;
}

static void expect_no_litter(void) {
    expect_text(RUN("ls", "-A", scratch_path("out")).out, "keep\nrun.db\n");
}

static void skip_under_sanitizers(void) {
    if (shell("ulimit -v 2097152; \"$0\" --version", "", "").status != 0) {
        cr_skip_test("a sanitizer's shadow memory does not fit under a memory cap");
    }
}

Test(outputs, survive_running_out_of_memory) {
    skip_under_sanitizers();
    const char *output = earlier_output();
    const char *before = digest(output);
    Process run =
        shell("ulimit -v 200000; \"$0\" run \"$1\" -o \"$2\"", launches("50000000"), output);
    expect_status(run, 2);
    expect_contains(run.err, "out of memory");
    expect_text(digest(output), before);
    expect_no_litter();
}

Test(outputs, of_every_kind_survive_a_full_disk) {
    static const char *const commands[] = {
        "run \"$1\" -o", "run \"$1\" --report", "export \"$1\" --format chrome -o",
        "export \"$1\" --format csv -o", "whatif \"$1\" --streams 1 -o"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *output = scratch_write("out/run.db", "");
        const char *script = kept_printf("\"$0\" %s \"$2\"", commands[i]);
        scratch_write("out/keep", "");
        expect_status(shell(script, launches("3"), output), 0);
        const char *before = digest(output);
        Process run = shell(kept_printf("ulimit -f 64; %s", script), launches("30000"), output);
        expect_status(run, 3);
        expect_contains(run.err, ": cannot be written: ");
        expect_text(digest(output), before);
        expect_no_litter();
    }
}

/* Signals the program once its temporary file has begun to fill. */
static Process interrupt(const char *output, int signal_number) {
    return shell(kept_printf("set -m; \"$0\" run \"$1\" -o \"$2\" & "
                             "until [ -n \"$(find \"${2%%/*}\" -name '*.tmp' -size +1)\" ] || ! "
                             "kill -0 $!; do sleep 0.01; done; "
                             "kill -%d $!; wait $!",
                             signal_number),
                 launches("2000000"), output);
}

Test(outputs, survive_signals) {
    const char *output = earlier_output();
    const char *before = digest(output);
    expect_status(interrupt(output, SIGTERM), 128 + SIGTERM);
    expect_status(interrupt(output, SIGINT), 128 + SIGINT);
    expect_no_litter();
    expect_status(interrupt(output, SIGKILL), 128 + SIGKILL);
    expect_text(digest(output), before);
}

static const char *repeated(const char *piece, int times) {
    Text text = {0};
    for (int i = 0; i < times; i++) {
        text_printf(&text, piece, i + 1, i + 1, i, i);
    }
    return kept_text(&text);
}

Test(limits, refuse_quickly_under_a_memory_cap) {
    skip_under_sanitizers();
    const struct {
        const char *input, *message;
    } cases[] = {
        {launches("1e15"), "more than 100,000,000 calls"},
        {scenario_file("threads: {main: [{repeat: {times: 1e7, calls: [{create_event: e$i}]}}]}"),
         "repeat"},
        {scenario_file(kept_printf("threads: %s", repeated("[", 100000))), "levels deep"},
        {scenario_file(kept_printf("a0: &a0 [x]\n%s", repeated("a%d: &a%d [*a%d, *a%d]\n", 60))),
         "aliases expand"},
        {scenario_file("threads: {main: [{work: 1e12s}]}"), "too large"},
        {scratch_write("trace_view.json",
                       kept_printf("[{\"ph\": \"X\", \"args\": %s", repeated("[", 100000))),
         "deep"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Process run = shell("ulimit -v 2097152 -t 20; \"$0\" run \"$1\"", cases[i].input, "");
        expect_status(run, 2);
        expect_contains(run.err, cases[i].message);
    }
}

Test(paths, may_hold_spaces_and_chinese) {
    const char *input = scratch_write("我的 作业/流水 线.yaml",
                                      file_contents(source_path("traces/examples/pipeline.yaml")));
    const char *output = scratch_path("我的 作业/结果 ?#%.db");
    Process run = ACLSIM("run", input, "-o", output, "--json");
    expect_status(run, 0);
    expect_equal(json_integer(ACLSIM("run", output, "--json").out, "$.makespan_ns"),
                 json_integer(run.out, "$.makespan_ns"));
}

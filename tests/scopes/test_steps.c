/* Steps: finding them, splitting their time as the profiler does, and cutting one out. */
#include "tests/kit/trace_writer.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

#include <string.h>

#define US NS_PER_US

static const char *summary_of(const char *input) {
    Process run = ACLSIM("run", input, "--json");
    expect_status(run, 0);
    return run.out;
}

static int64_t step_figure(const char *summary, int index, const char *key) {
    return json_integer(summary, kept_printf("$.steps[%d].%s", index, key));
}

static int count_steps(const char *summary) {
    int count = 0;
    while (*json_text(summary, kept_printf("$.steps[%d]", count))) {
        count++;
    }
    return count;
}

Test(steps, time_is_split_as_the_profiler_does) {
    const char *summary = summary_of(
        scenario_file("streams: [a, b]\ngroups: {g: [0]}\nthreads:\n  main:\n"
                      "    - launch: {stream: a, duration: 100us, step: 1}\n"
                      "    - collective: {stream: b, group: g, op: all_reduce, duration: 100us, "
                      "before: 70us, step: 1}\n"
                      "    - copy_async: {stream: b, duration: 20us, step: 1}\n"
                      "    - launch: {stream: a, duration: 10us, before: 180us, step: 2}\n"));
    expect_equal(step_figure(summary, 1, "free_ns"), 80 * US);
    expect_text(json_text(summary, "$.steps[0]"),
                "{\"rank\":0,\"step\":1,\"start_ns\":0,\"end_ns\":170000,\"computing_ns\":100000,"
                "\"exposed_communication_ns\":70000,\"overlapped_ns\":30000,\"free_ns\":0,"
                "\"warm_up\":false}");
}

/* Each letter is a kernel of 100 us, or of 500 us as a capital, and each bar is a sync. */
static const char *capture_of(const char *pattern) {
    TraceWriter trace = {0};
    int64_t now_ns = 0;
    for (int i = 0; pattern[i]; i++) {
        if (pattern[i] == '|') {
            trace_call(&trace, 1, "AscendCL@aclrtSynchronizeStream", now_ns, 5 * US, -1);
            now_ns += 10 * US;
            continue;
        }
        int64_t length_ns = pattern[i] < 'a' ? 500 * US : 100 * US;
        trace_call(&trace, 1, "Node@launch", now_ns, 4 * US, i);
        trace_task(&trace, 2, "AI_CORE", kept_printf("kernel_%c", pattern[i] | 0x20),
                   now_ns + 5 * US, length_ns, i);
        now_ns += length_ns + 10 * US;
    }
    return trace_save(&trace, "trace_view.json");
}

Test(steps, are_found_from_what_repeats_between_syncs) {
    const char *const cases[][2] = {
        {"ab|ab|ab|", "2,2,2"},
        {"ab|c|ab|c|ab|c||", "3,3,3"},           /* two syncs in a step */
        {"a|a|a|b|a|a|a|b|", "4,4"},             /* a sync in each layer */
        {"wwww|ab|ab|ab|", "4,2,2,2"},           /* a warm-up */
        {"abc|abc|x|abc|abc|abc|", "3,4,3,3,3"}, /* one step also logs */
        {"ab|cd|ef|", "6"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *db = scratch_path("run.db");
        expect_status(ACLSIM("run", capture_of(cases[i][0]), "-o", db), 0);
        expect_text(
            sql_text(db,
                     "SELECT group_concat(n) FROM (SELECT count(*) AS n FROM tasks GROUP BY step)"),
            cases[i][1]);
    }
}

Test(steps, the_steady_one_stands_apart_from_warm_up_and_the_slowest) {
    const char *path = capture_of("AB|ab|ab|aB|ab|ab|");
    const char *summary = summary_of(path);
    expect_equal(step_figure(summary, 0, "warm_up"), 1);
    expect_equal(step_figure(summary, 3, "warm_up"), 0);
    expect_equal(json_integer(summary, "$.step_ns"), 230 * US);
    expect_equal(json_integer(summary, "$.slowest_step.step"), 4);
    expect_text(json_text(summary, "$.slowest_step.cause"),
                "400 us more computing, with 400 us more in kernel_b");
    expect_contains(ACLSIM("whatif", path, "--scale-host", "1").out, "per step");
}

Test(steps, own_the_time_that_leads_up_to_their_first_kernel) {
    const char *input = source_path("traces/examples/steps.yaml");
    expect_equal(json_integer(summary_of(input), "$.step_ns"), 530 * US);
    const char *alone = ACLSIM("whatif", input, "--step", "2", "--scale-host", "0", "--json").out;
    expect_equal(json_integer(alone, "$.baseline.step_ns"), 530 * US);
    expect_equal(json_integer(alone, "$.variants[0].step_ns"), 315 * US);
    const char *two = summary_of(
        scenario_file("threads: {main: [launch: {duration: 10us, before: 90us, step: 1},\n"
                      "                 launch: {duration: 10us, before: 100us, step: 2}]}\n"));
    expect_equal(json_integer(two, "$.step_ns"), 100 * US);
    const char *late = summary_of(scenario_file(
        "threads: {main: [launch: {duration: 10us, step: 1}, launch: {duration: 10us, step: 2},\n"
        "                 launch: {duration: 10us, before: 1ms, step: 3}]}\n"));
    expect_equal(json_integer(late, "$.slowest_step.step"), 3);
}

Test(steps, a_capture_stored_without_them_gains_them) {
    const char *summary = summary_of(scenario_file(
        "origin: profile\nstreams: [s]\nthreads:\n  main:\n"
        "    - launch: {stream: s, name: a, duration: 10us}\n    - sync_stream: s\n"
        "    - launch: {stream: s, name: a, duration: 10us}\n    - sync_stream: s\n"));
    expect_equal(count_steps(summary), 2);
}

Test(steps, a_loop_gains_them_when_one_is_asked_for) {
    const char *input =
        scenario_file("streams: [s]\nthreads:\n  main:\n    - repeat:\n        times: 5\n        "
                      "calls: [work: 7us, launch: {stream: s, duration: 10us}, sync_stream: s]\n");
    expect_equal(json_integer(ACLSIM("run", input, "--step", "5", "--json").out, "$.makespan_ns"),
                 17 * US);
}

Test(steps, every_command_takes_one_step) {
    const char *input = source_path("traces/examples/steps.yaml");
    expect_equal(json_integer(ACLSIM("run", input, "--step", "2", "--json").out, "$.makespan_ns"),
                 530 * US);
    expect_equal(json_integer(ACLSIM("check", input, "--step", "0", "--json").out, "$.tasks"), 5);
    expect_equal(
        json_integer(ACLSIM("whatif", input, "--step", "2", "--scale-host", "0", "--json").out,
                     "$.variants[0].makespan_ns"),
        315 * US);
    expect_equal(
        json_integer(ACLSIM("advise", input, "--step", "2", "--json").out, "$.baseline.tasks"), 5);
    expect_equal(json_integer(ACLSIM("optimize", input, "--step", "2", "-o",
                                     scratch_path("better.yaml"), "--json")
                                  .out,
                              "$.baseline.tasks"),
                 5);
    const char *db = scratch_path("run.db");
    expect_status(ACLSIM("run", input, "-o", db), 0);
    const char *table = ACLSIM("export", db, "--step", "3", "--format", "csv", "-o", "-").out;
    expect_contains(table, "done,3,");
    expect_lacks(table, "done,2,");
    expect_status(ACLSIM("report", db, "--step", "3", "-o", scratch_path("step.html")), 0);
    expect_contains(ACLSIM("diff", db, input, "--step", "3").out, "530 us");
    Process missing = ACLSIM("run", input, "--step", "4");
    expect_status(missing, 2);
    expect_contains(missing.err, "steps are 0 to 3");
}

static void expect_within_2_percent(int64_t actual_ns, double expected_us, const char *what) {
    double off_us = (double)actual_ns / 1000 - expected_us;
    cr_expect(off_us <= 0.02 * expected_us && -off_us <= 0.02 * expected_us,
              "%s: %lld ns against %f us", what, (long long)actual_ns, expected_us);
}

/* The figure in the table's first row, in the column of that name. */
static double profiler_figure(const char *table, const char *column) {
    const char *cell = strchr(table, '\n') + 1;
    for (const char *at = table, *end = strstr(table, column); at < end; at++) {
        cell = *at == ',' ? strchr(cell, ',') + 1 : cell;
    }
    return strtod(cell, NULL);
}

Test(steps, agree_with_the_profilers_own_table) {
    const char *const folders[] = {"qwen/qwen",
                                   "ddp-a2-text-level0/rank0",
                                   "ddp-a2-text-level0/rank1",
                                   "ddp-a2-text-level2/rank0",
                                   "ddp-a2-text-level2/rank1",
                                   "ddp-910-text-level1/rank0",
                                   "ddp-910-text-level1/rank1"};
    const char *const figures[][2] = {{"computing_ns", "Computing"},
                                      {"exposed_communication_ns", "Communication(Not Overlapped)"},
                                      {"overlapped_ns", "Overlapped,"},
                                      {"free_ns", "Free"}};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *folder = shared_path(kept_printf("profiles/%s_ascend_pt", folders[i]));
        const char *table =
            file_contents(kept_printf("%s/ASCEND_PROFILER_OUTPUT/step_trace_time.csv", folder));
        const char *summary = summary_of(folder);
        for (size_t f = 0; f < COUNT_OF(figures); f++) {
            int64_t sum_ns = 0;
            for (int step = 0; step < count_steps(summary); step++) {
                sum_ns += step_figure(summary, step, figures[f][0]);
            }
            expect_within_2_percent(sum_ns, profiler_figure(table, figures[f][1]),
                                    kept_printf("%s of %s", figures[f][0], folders[i]));
        }
    }
}

Test(steps, of_real_captures_are_counted_and_replay_alone) {
    const char *qwen = shared_path("profiles/qwen");
    const char *mindspore = shared_path("field/profiles/mindspore-10-steps");
    expect_equal(count_steps(summary_of(qwen)), 3);
    expect_equal(count_steps(summary_of(mindspore)), 2 * 10);
    const char *const inputs[] = {qwen, mindspore};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        const char *alone = ACLSIM("run", inputs[i], "--step", "3", "--json").out;
        expect_equal(step_figure(alone, 0, "step"), 3);
        expect_within_2_percent(json_integer(alone, "$.device_span_ns"),
                                (double)json_integer(alone, "$.recorded_device_span_ns") / 1000,
                                inputs[i]);
    }
}

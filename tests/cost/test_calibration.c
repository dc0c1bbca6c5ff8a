/* Calibration against real measurements that were left out of the fit. */
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

#include <math.h>
#include <string.h>

typedef struct {
    double median_percent, total_percent;
} Errors;

static Errors compare(const char *device, const char *table) {
    Process process = ACLSIM("predict", "--compare", "--device", device, table);
    expect_status(process, 0);
    const char *all = strstr(process.out, "\nall ");
    cr_assert(all);
    const char *median = strchr(all, '%');
    while (*median != ' ') {
        median--;
    }
    return (Errors){strtod(median, NULL), strtod(strrchr(all, '(') + 1, NULL)};
}

static const char *table_910(const char *name) {
    return shared_path(kept_printf("costs/910/%s.csv", name));
}

Test(calibrate, predicts_a_batch_size_left_out) {
    const char *device = scratch_path("910.yaml");
    Process process =
        ACLSIM("calibrate", "--base", source_path("model/devices/seeds/atlas-910.yaml"), "-o",
               device, table_910("resnet50_16_224_224"), table_910("resnet50_64_224_224"));
    expect_status(process, 0);
    expect_contains(process.out, "errors on shapes left out of the fit");
    Errors errors = compare(device, table_910("resnet50_32_224_224"));
    cr_expect(errors.median_percent < 8, "%g", errors.median_percent);
    cr_expect(fabs(errors.total_percent) < 6, "%g", errors.total_percent);
}

/* These rows were in the fit: this guards the files against drifting from the code that reads them.
 */
Test(calibrate, built_in_devices_reproduce_their_tables) {
    cr_expect(compare("atlas-910", table_910("vit64")).median_percent < 4);
    cr_expect(
        compare("atlas-310", shared_path("costs/310/MaxPool3D_Ascend310.csv")).median_percent < 5);
    cr_expect(compare("atlas-310", shared_path("costs/310/L2Loss_Ascend310.csv")).median_percent <
              1);
    cr_expect(compare("atlas-a2", shared_path("costs/a2/llm_kernel_details.csv")).median_percent <
              4);
}

static const char *add_profile(int batch) {
    return shared_path(kept_printf("profiles/cpp-add-b%d", batch));
}

static const char *stored_replay(int batch) {
    const char *run = scratch_path(kept_printf("b%d.db", batch));
    expect_status(ACLSIM("run", add_profile(batch), "-o", run), 0);
    return run;
}

/* The captures hold no shapes, so a table gives the kernel its size, in batches. */
static const char *add_kernel_row(int batch) {
    return kept_printf("add_kernel,\"%d,65536\",%s\n", batch,
                       sql_text(stored_replay(batch),
                                "SELECT end_ns - start_ns AS ns FROM tasks WHERE kind = 'kernel' "
                                "ORDER BY ns LIMIT 1 OFFSET 350"));
}

/* The median of the five loops, each timed by a pair of events. */
static double timed_loop_ns(const char *run, const char *column) {
    return strtod(
        sql_text(run, kept_printf("SELECT ns FROM (SELECT %s - lag(%s) OVER (ORDER BY id) AS ns, "
                                  "row_number() OVER (ORDER BY id) AS n FROM tasks "
                                  "WHERE kind = 'record') WHERE n %% 2 = 0 "
                                  "ORDER BY ns LIMIT 1 OFFSET 2",
                                  column, column)),
        NULL);
}

Test(calibrate, batches_1_and_64_predict_the_timed_loops_of_the_others) {
    const char *device = scratch_path("a2.yaml");
    const char *table =
        scratch_write("add.csv", kept_printf("Type,Input Shapes,Duration(ns)\n%s%s",
                                             add_kernel_row(1), add_kernel_row(64)));
    expect_status(ACLSIM("calibrate", add_profile(1), add_profile(64), table, "-o", device), 0);
    for (int batch = 2; batch < 64; batch *= 2) {
        const char *launch =
            kept_printf("{launch: {stream: s, op: add_kernel, inputs: [[%d, 65536]]}}", batch);
        const char *mimic = scenario_file(kept_printf(
            "streams: [s]\nevents: {start: plain, stop: plain}\nthreads:\n  main:\n"
            "  - repeat: {times: 200, calls: [%s]}\n  - sync_stream: s\n"
            "  - repeat:\n      times: 5\n      calls:\n"
            "      - record: {event: start, stream: s}\n      - repeat: {times: 100, calls: [%s]}\n"
            "      - record: {event: stop, stream: s}\n      - sync_stream: s\n",
            launch, launch));
        const char *run = scratch_path("mimic.db");
        expect_status(ACLSIM("run", mimic, "--device", device, "-o", run), 0);
        double error =
            timed_loop_ns(run, "end_ns") / timed_loop_ns(stored_replay(batch), "recorded_end_ns") -
            1;
        cr_log_info("batch %d: %+.2f%%", batch, 100 * error);
        cr_expect(fabs(error) < 0.03, "batch %d: %g", batch, error);
    }
}

Test(calibrate, refuses_what_holds_no_measurements_and_keeps_the_users_files) {
    const char *output = scratch_path("d.yaml");
    const char *table = scratch_write("t.csv", "Type,Input Shapes,Duration(us)\nAdd,8,1\n");
    Process process = ACLSIM("calibrate", scenario_file("threads: {main: []}\n"), "-o", output);
    expect_status(process, 2);
    expect_contains(process.err, "holds no measured times");
    process =
        ACLSIM("calibrate", scratch_write("u.csv", "Type,Input Shapes\nAdd,8\n"), "-o", output);
    expect_contains(process.err, "u.csv:1: the table has no 'Task Duration(us)' column");
    expect_status(ACLSIM("calibrate", table, "-o", table), 2);
    expect_text(file_contents(output), "");
}

Test(recost, a_profile_keeps_its_times_on_its_own_chip_and_changes_on_another) {
    const char *profile = shared_path("profiles/ddp-a2-text-level2");
    int64_t own_ns = json_integer(ACLSIM("run", profile, "--json").out, "$.makespan_ns");
    expect_equal(
        json_integer(ACLSIM("run", profile, "--json", "--device", "atlas-a2").out, "$.makespan_ns"),
        own_ns);
    const char *json = ACLSIM("run", profile, "--json", "--device", "atlas-310").out;
    cr_expect(json_integer(json, "$.makespan_ns") > own_ns + own_ns / 4);
    expect_contains(json, "Re-costed for atlas-310");
    expect_contains(json, "copies and collectives");
}

/* Studies on real captures: predictions against what was measured, and that the replay responds. */
#include "model/base/memory.h"
#include "model/base/numbers.h"
#include "model/base/sorting.h"
#include "tests/support/support.h"

#include <inttypes.h>
#include <stdio.h>

enum { LOOPS = 5, PARTS_PER_MILLION = 1000000 };

static const char *profile(const char *name) {
    return shared_path(kept_printf("profiles/%s", name));
}

static int64_t sql_number(const char *database, const char *query) {
    return strtoll(sql_text(database, query), NULL, 10);
}

/* Runs the variants on the capture, and returns the database. */
static const char *run_study(const char *capture, const char *variants) {
    const char *database = scratch_path("study.db");
    const char *study =
        scratch_write("study.yaml", kept_printf("aclsim: 1\nvariants:\n%s", variants));
    expect_status(ACLSIM("whatif", profile(capture), "--study", study, "-o", database), 0);
    return database;
}

static int64_t change_ns(const char *database, int run) {
    return sql_number(database,
                      kept_printf("SELECT (SELECT makespan_ns FROM runs WHERE run = %d) - "
                                  "(SELECT makespan_ns FROM runs WHERE run = 1)",
                                  run));
}

/* From the record before a timed loop to the record after it. */
static int64_t loop_ns(const char *database, int run, const char *column, int loop) {
    const char *record = kept_printf(
        "SELECT %s FROM tasks WHERE run = %d AND kind = 'record' ORDER BY id LIMIT 1", column, run);
    return sql_number(database, kept_printf("SELECT (%s OFFSET %d) - (%s OFFSET %d)", record,
                                            2 * loop + 1, record, 2 * loop));
}

/* All that the study learns of another batch is its mean kernel time. */
Test(captures, batch_1_predicts_the_loops_of_the_other_batches) {
    const int batches[] = {2, 4, 8, 16, 32, 64};
    int64_t errors[COUNT_OF(batches) * LOOPS];
    size_t count = 0;
    for (size_t b = 0; b < COUNT_OF(batches); b++) {
        const char *real = scratch_path("real.db");
        expect_status(ACLSIM("run", profile(kept_printf("cpp-add-b%d", batches[b])), "-o", real),
                      0);
        int64_t kernel_ns = sql_number(
            real,
            "SELECT avg(recorded_end_ns - recorded_start_ns) FROM tasks WHERE kind = 'kernel'");
        const char *predicted = run_study(
            "cpp-add-b1",
            kept_printf("  other: [set: {tasks: 'add_kernel*', duration: %" PRId64 "ns}]\n",
                        kernel_ns));
        printf("batch %2d, kernel %5.2f us, errors:", batches[b], (double)kernel_ns / 1e3);
        for (int loop = 0; loop < LOOPS; loop++) {
            int64_t real_ns = loop_ns(real, 1, "recorded_end_ns", loop);
            int64_t off_ns = loop_ns(predicted, 2, "end_ns", loop) - real_ns;
            errors[count++] = scale64(llabs(off_ns), PARTS_PER_MILLION, real_ns);
            printf(" %+.2f%%", 100.0 * (double)off_ns / (double)real_ns);
        }
        printf("\n");
    }
    numbers_sort(&(Numbers){errors, (uint32_t)count});
    int64_t median = (errors[count / 2 - 1] + errors[count / 2]) / 2;
    int64_t ninetieth = errors[(count * 9 + 9) / 10 - 1];
    printf("median %.2f%%, 90th percentile %.2f%%, worst %.2f%%\n", (double)median / 1e4,
           (double)ninetieth / 1e4, (double)errors[count - 1] / 1e4);
    fflush(stdout);
    cr_assert(median <= 20000);
    cr_assert(ninetieth <= 50000);
}

Test(captures, a_longer_kernel_on_the_critical_path_moves_the_end) {
    const char *const captures[] = {"cpp-add-b64", "qwen", "ddp-a2-text-level2", "torch-add-b64"};
    for (size_t i = 0; i < COUNT_OF(captures); i++) {
        const char *plain = scratch_path("plain.db");
        expect_status(ACLSIM("run", profile(captures[i]), "-o", plain), 0);
        const char *selector = sql_text(plain, "SELECT printf('{rank: %d, stream: %s, from: %dns, "
                                               "to: %dns}', rank, stream, start_ns, start_ns + 1) "
                                               "FROM tasks WHERE critical AND kind = 'kernel' "
                                               "ORDER BY end_ns - start_ns DESC LIMIT 1");
        int64_t moved_ns =
            change_ns(run_study(captures[i],
                                kept_printf("  slow: [set: {tasks: %s, add: 10ms}]\n", selector)),
                      2);
        cr_assert(llabs(moved_ns - 10 * NS_PER_MS) <= 10 * NS_PER_US, "%s moved by %" PRId64,
                  captures[i], moved_ns);
    }
}

Test(captures, a_shorter_all_reduce_shortens_the_sync_that_waits_for_it) {
    const char *database =
        run_study("ddp-a2-text-level2",
                  "  half: [scale: {tasks: {kind: collective, longer_than: 50ms}, by: 0.5}]\n");
    const char *longest =
        "SELECT max(end_ns - start_ns) FROM %s WHERE run = %d AND rank = 0 AND %s";
    int64_t saved_ns[2];
    for (int i = 0; i < 2; i++) {
        const char *table = i ? "calls" : "tasks";
        const char *which = i ? "api LIKE 'aclrtSynchronize%'" : "kind = 'collective'";
        saved_ns[i] = sql_number(database, kept_printf(longest, table, 1, which)) -
                      sql_number(database, kept_printf(longest, table, 2, which));
    }
    cr_assert(saved_ns[0] > 30 * NS_PER_MS);
    cr_assert(llabs(saved_ns[1] - saved_ns[0]) <= 10 * NS_PER_US,
              "the collective saved %" PRId64 " and the sync %" PRId64, saved_ns[0], saved_ns[1]);
}

Test(captures, a_faster_late_rank_promises_nothing_that_an_absent_one_holds_up) {
    const char *database =
        run_study("ddp-a2-text-level0", "  fast: [scale_host: {calls: {rank: 1}, by: 0.5}]\n");
    cr_assert(change_ns(database, 2) > -NS_PER_MS);
}

Test(captures, an_empty_variant_equals_the_baseline) {
    const char *database = run_study("qwen", "  nothing: []\n");
    const char *const views[][2] = {
        {"tasks", "id, rank, stream, kind, name, line, submit_ns, start_ns, end_ns, "
                  "critical"},
        {"calls", "id, rank, thread, api, line, start_ns, end_ns, result, value"},
        {"edges", "from_task, to_task, kind, inferred"}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        const char *rows = kept_printf("SELECT %s FROM %s WHERE run =", views[i][1], views[i][0]);
        const char *baseline = sql_text(database, kept_printf("%s 1", rows));
        cr_assert(*baseline);
        expect_text(sql_text(database, kept_printf("%s 2", rows)), baseline);
    }
}

Test(captures, edits_that_change_nothing_leave_the_makespan) {
    const char *const captures[] = {"pypto-add-b64", "ddp-a2-text-level2", "ddp-910-text-level1"};
    for (size_t i = 0; i < COUNT_OF(captures); i++) {
        const char *database =
            run_study(captures[i],
                      "  same: [scale: 1, scale_host: 1, streams: 99, device: {notifies: 99}]\n");
        expect_equal(change_ns(database, 2), 0);
    }
}

Test(captures, another_device_changes_kernels_and_says_what_it_left) {
    Process process =
        ACLSIM("whatif", profile("ddp-a2-text-level2"), "--to-device", "atlas-310p", "--json");
    expect_text(json_text(process.out, "$.variants[0].device"), "atlas-310p");
    expect_text(json_text(process.out, "$.variants[0].effect"), "slower");
    expect_contains(json_text(process.out, "$.variants[0].changes"), "as recorded");
}

Test(captures, restructuring_breaks_no_capture) {
    const char *const captures[] = {
        "ddp-910-text-level1", "ddp-a2-db-level1", "mindspore-2023", "pypto-add-b1", "qwen",
        "torch-2024"};
    const char *study =
        scratch_write("study.yaml", "variants:\n"
                                    "  fold: [streams: [1, 2]]\n"
                                    "  move: [move: {tasks: {longer_than: 5us, kind: kernel}}]\n"
                                    "  fuse: [fuse: all]\n"
                                    "  remove: [remove: {kind: kernel, longer_than: 5us}]\n");
    for (size_t i = 0; i < COUNT_OF(captures); i++) {
        Process process = ACLSIM("whatif", profile(captures[i]), "--study", study);
        expect_status(process, 0);
        expect_lacks(process.out, "BROKEN");
        expect_status(ACLSIM("advise", profile(captures[i])), 0);
    }
}

Test(captures, a_profile_keeps_its_order_unless_told_otherwise) {
    const char *database = run_study(
        "cpp-add-b64", "  ordered: [move: {tasks: {kind: kernel, to: 2ms}}]\n"
                       "  free: [move: {tasks: {kind: kernel, to: 2ms}, independent: true}]\n");
    const char *overtakes =
        "SELECT (SELECT min(submit_ns) FROM tasks WHERE run = %d AND kind = 'kernel' AND stream != "
        "'new') > 0 AND "
        "(SELECT min(start_ns) FROM tasks WHERE run = %d AND kind = 'kernel' AND stream != 'new') "
        "< "
        "(SELECT max(end_ns) FROM tasks WHERE run = %d AND kind = 'kernel' AND stream = 'new')";
    expect_text(sql_text(database, kept_printf(overtakes, 2, 2, 2)), "0");
    expect_text(sql_text(database, kept_printf(overtakes, 3, 3, 3)), "1");
}

Test(captures, a_gain_within_the_replay_error_is_called_noise) {
    Process process = ACLSIM("whatif", profile("cpp-add-b64"), "--scale", "*=0.9999,0.5", "--json");
    expect_text(json_text(process.out, "$.variants[0].effect"), "noise");
    expect_text(json_text(process.out, "$.variants[1].effect"), "faster");
}

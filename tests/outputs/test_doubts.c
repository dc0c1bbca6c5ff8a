/* Real captures on which a result would look sure, although it rests on what is not modelled. */
#include "tests/support/replay.h"

#define MS NS_PER_MS

static const char *ddp(void) { return shared_path("profiles/ddp-a2-text-level2"); }
static const char *ten_steps(void) { return shared_path("field/profiles/mindspore-10-steps"); }

static void expect_unsure(Process study, const char *why) {
    expect_status(study, 0);
    expect_lacks(study.out, "1.000x");
    expect_contains(study.out, "not all modelled");
    expect_contains(study.out, why);
}

Test(figures, that_recorded_times_override_are_not_modelled) {
    expect_unsure(ACLSIM("whatif", ddp(), "--figure", "launch_call=1ms"),
                  "the edit scale_host does");
    expect_unsure(ACLSIM("whatif", ddp(), "--figure", "h2d_bandwidth=1GB/s"), "copy calls");
    expect_unsure(ACLSIM("whatif", ddp(), "--figure", "link_bandwidth=1GB/s"), "the 8 collectives");
    expect_unsure(ACLSIM("whatif", ddp(), "--to-device", "ideal"), "keeps its recorded time");
    expect_lacks(
        ACLSIM("whatif", ddp(), "--figure", "network_bandwidth=5GB/s", "--ranks", "64").out,
        "network_bandwidth does not change");
}

Test(every_rank, says_what_the_wait_for_a_late_rank_hides) {
    const char *slower = "*Conv*Backprop*=20";
    expect_unsure(ACLSIM("whatif", ddp(), "--scale", slower, "--every-rank"), "if none were late");
    const char *json = ACLSIM("whatif", ddp(), "--scale", slower, "--every-rank", "--json").out;
    expect_near(json_integer(json, "$.variants[0].range_ns[1]") -
                    json_integer(json, "$.baseline.makespan_ns"),
                20 * MS, MS);
    expect_lacks(ACLSIM("whatif", ddp(), "--scale-link", "2", "--every-rank").out, "were late");
}

static int64_t link_gain_ns(Process study) {
    return json_integer(study.out, "$.baseline.makespan_ns") -
           json_integer(study.out, "$.variants[0].makespan_ns");
}

Test(capture_without_host_calls, gains_in_every_step_what_it_gains_in_one) {
    int64_t one_ns = link_gain_ns(ACLSIM("whatif", ten_steps(), "--scale-link", "2", "--every-rank",
                                         "--json", "--step", "7"));
    int64_t all_ns =
        link_gain_ns(ACLSIM("whatif", ten_steps(), "--scale-link", "2", "--every-rank", "--json"));
    expect_near(one_ns, 4500 * NS_PER_US, 200 * NS_PER_US);
    expect_near(all_ns, 10 * one_ns, 2 * MS);
}

Test(capture_without_host_calls, cannot_tell_what_a_faster_host_gains) {
    expect_unsure(ACLSIM("whatif", shared_path("profiles/mindspore-2023"), "--scale-host", "0.5"),
                  "has no host calls");
}

Test(slowest_step, takes_as_long_when_it_is_cut_out) {
    const char *const inputs[] = {shared_path("profiles/cpp-add-b1"), ten_steps()};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        const char *whole = ACLSIM("run", inputs[i], "--json").out;
        const char *step = kept_printf("%d", (int)json_integer(whole, "$.slowest_step.step"));
        int64_t cut_ns =
            json_integer(ACLSIM("run", inputs[i], "--step", step, "--json").out, "$.makespan_ns");
        expect_near(cut_ns, i ? 33210 * NS_PER_US : 3293 * NS_PER_US, cut_ns / 100);
    }
}

Test(kernels_without_shapes, are_not_modelled_under_a_limit_or_on_another_chip) {
    const char *qwen = shared_path("profiles/qwen");
    expect_unsure(ACLSIM("whatif", qwen, "--limit-vector", "*=4"), "is a guess");
    expect_contains(ACLSIM("run", qwen, "--device", "atlas-310").out,
                    "cannot be costed for atlas-310");
}

Test(graphs, that_save_one_long_pause_say_so) {
    expect_contains(ACLSIM("whatif", shared_path("profiles/triton"), "--graph", "*").out,
                    "one pause of 168.2 ms");
    expect_lacks(ACLSIM("whatif", shared_path("profiles/qwen"), "--graph", "*").out, "one pause");
}

Test(recorded_on, corrects_the_chip_without_costing_anything_anew) {
    const char *json = ACLSIM("run", ddp(), "--recorded-on", "atlas-a3", "--json").out;
    expect_text(json_text(json, "$.device"), "atlas-a3");
    expect_lacks(json, "Re-costed");
    expect_lacks(json, "names no chip");
    expect_contains(
        ACLSIM("run", source_path("traces/examples/steps.yaml"), "--recorded-on", "atlas-a3").err,
        "is for a profile");
}

Test(logs, that_show_no_work_prove_nothing) {
    Process check = ACLSIM("check", shared_path("field/logs/ok-compile-workers"));
    expect_status(check, 0);
    expect_contains(check.out, "cannot tell whether the job hangs");
    expect_contains(check.out, "Not proven");
}

Test(predict, gives_an_error_that_nine_in_ten_are_within) {
    expect_contains(ACLSIM("predict", "--compare", "--device", "atlas-a3",
                           shared_path("field/costs/moe-decode-layer.csv"))
                        .out,
                    "13.0%         81.1%");
}

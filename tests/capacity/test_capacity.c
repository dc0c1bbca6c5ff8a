#include "model/base/numbers.h"
#include "tests/support/support.h"

#define TINY "inputs: {x: {shape: [1], dtype: uint8}}\nduration: 1ms\n"
#define BATCHED                                                                                    \
    "inputs: {x: {shape: [-1, 1000], dtype: uint8}}\noutputs: {y: {shape: [-1, 10], dtype: "       \
    "uint8}}\n"                                                                                    \
    "gears: {batch: [1, 4, 8], durations: [1ms, 2ms, 3ms]}\n"
#define IMAGES                                                                                     \
    "inputs: {x: {shape: [1, 3, -1, -1], dtype: uint8}}\n"                                         \
    "gears: {image_size: [[10, 10], [20, 20]], durations: [1ms, 4ms]}\n"

#define CAPACITY(model, ...)                                                                       \
    ACLSIM("capacity", scratch_write("model.yaml", model), "--device", "ideal", "--json",          \
           __VA_ARGS__)

static int64_t first_point(Process run, const char *key) {
    expect_status(run, 0);
    return json_integer(run.out, kept_printf("$.points[0].%s", key));
}

static void expect_within(int64_t actual, int64_t expected, int per_mille) {
    cr_assert(llabs(actual - expected) * 1000 <= expected * per_mille, "%lld is not near %lld",
              (long long)actual, (long long)expected);
}

/* With Poisson arrivals and a fixed service time S, the mean is S + S * load / (2 * (1 - load)). */
Test(capacity, agrees_with_the_theory_of_an_md1_queue) {
    Process run = CAPACITY(TINY, "--rate", "500,800", "--requests", "200000");
    expect_within(first_point(run, "mean_ns"), 1500000, 30);
    expect_within(json_integer(run.out, "$.points[1].mean_ns"), 3000000, 30);
}

Test(capacity, a_batch_waits_to_fill_and_is_padded_to_a_gear) {
    /* Requests come at 0, 4 and 8 ms, and leave together at 10 ms in the gear of 4. */
    Process run = CAPACITY(BATCHED, "--arrivals", "steady", "--rate", "250", "--max-wait", "10ms",
                           "--requests", "3");
    expect_equal(first_point(run, "p50_ns"), 8 * NS_PER_MS + 3000 + 30);
    expect_text(json_text(run.out, "$.points[0].padding"), "0.25");
    /* A full batch leaves at once. */
    run = CAPACITY(BATCHED, "--arrivals", "steady", "--rate", "250", "--max-wait", "10ms",
                   "--requests", "2", "--batch", "2");
    expect_equal(first_point(run, "mean_ns"), 4 * NS_PER_MS + 2000 + 20);
}

Test(capacity, says_when_the_queue_grows_without_bound) {
    Process run = CAPACITY(TINY, "--rate", "990,1010", "--requests", "2000");
    expect_equal(first_point(run, "stable"), true);
    expect_equal(json_integer(run.out, "$.points[1].stable"), false);
    expect_contains(
        ACLSIM("capacity", scratch_write("m.yaml", TINY), "--rate", "1010", "--requests", "100")
            .out,
        "grows without bound");
}

Test(capacity, streams_share_the_chip_and_overlap_only_copies) {
    const char *model = scratch_write(
        "m.yaml", "device: {base: atlas-310p, h2d_bandwidth: 1GB/s}\nmodels: {m: {inputs: {x: "
                  "{shape: [1, 500000], dtype: uint8}}, duration: 1ms}}\n");
    Process run = ACLSIM("capacity", model, "--streams", "1,2", "--rate", "5000", "--requests",
                         "2000", "--json");
    expect_within(first_point(run, "most_throughput"), 650, 30);
    int64_t most = json_integer(run.out, "$.points[1].most_throughput");
    cr_assert(most > 900 && most <= 1000, "%d", (int)most);
}

Test(capacity, finds_the_setting_that_serves_most_within_a_limit) {
    Process loose = CAPACITY(BATCHED, "--slo", "p99=20ms", "--streams", "1", "--requests", "4000");
    expect_equal(json_integer(loose.out, "$.best.batch"), 8);
    cr_assert(json_integer(loose.out, "$.best.p99_ns") <= 20 * NS_PER_MS);
    cr_assert(json_integer(loose.out, "$.best.rate") > 2000);
    expect_equal(first_point(loose, "batch"), 1);
    Process none = CAPACITY(BATCHED, "--slo", "p99=900us", "--requests", "1000");
    expect_equal(first_point(none, "meets_slo"), false);
    expect_contains(none.out, "\"best\": null");
}

Test(capacity, a_request_takes_the_smallest_gear_that_holds_it) {
    expect_equal(first_point(CAPACITY(IMAGES, "--mix", "8x10", "--arrivals", "steady", "--rate",
                                      "10", "--requests", "9"),
                             "mean_ns"),
                 NS_PER_MS + 300);
    Process mixed = CAPACITY(IMAGES, "--mix", "10x10=2,11x5=1", "--arrivals", "steady", "--rate",
                             "10", "--requests", "9000");
    expect_within(first_point(mixed, "mean_ns"), 2 * NS_PER_MS, 30);
    expect_contains(CAPACITY(IMAGES, "--mix", "30x10").err,
                    "no gear holds a request of size [30, 10]");
}

Test(capacity, dynamic_aipp_is_set_and_its_images_are_uploaded) {
    const char *model = "inputs: {x: {shape: [-1, 3, 20, 20], dtype: fp32, aipp: dynamic}}\ngears: "
                        "{batch: [1, 4], durations: [1ms, 2ms]}\n";
    expect_equal(first_point(CAPACITY(model, "--rate", "1", "--requests", "1"), "mean_ns"),
                 NS_PER_MS + 20 * 20 * 3 / 2);
}

Test(capacity, recorded_arrivals_keep_their_bursts) {
    const char *times = scratch_write(
        "times.csv", "time,client\r\n1718000002.0,b\r\n1718000000.0,a\r\n1718000000.0,a\r\n");
    Process run = CAPACITY(TINY, "--arrivals", times);
    expect_equal(first_point(run, "rate"), 1);
    expect_equal(first_point(run, "mean_ns"), (4 * NS_PER_MS + 4) / 3);
    expect_contains(CAPACITY(TINY, "--arrivals", scratch_write("bad.csv", "0\n1\nsoon\n")).err,
                    "bad.csv:3: 'soon' is not a time");
    const char *first_is_bad = scratch_write("nan.csv", "Log,\ntime,client\nNaN,a\n0,a\n1,b\n");
    expect_contains(CAPACITY(TINY, "--arrivals", first_is_bad).err, "nan.csv:3: 'NaN' is not a");
    expect_contains(CAPACITY(TINY, "--arrivals", scratch_write("comma.csv", "0,25\n0,5\n")).err,
                    "decimal comma");
}

Test(capacity, the_first_arrivals_of_a_file_have_their_own_rate) {
    const char *times = scratch_write("times.txt", "0\n0.0005\n0.001\n1000\n");
    Process run = CAPACITY(TINY, "--arrivals", times, "--requests", "3");
    expect_equal(first_point(run, "rate"), 2000);
    expect_equal(first_point(run, "stable"), false);
    expect_contains(CAPACITY(TINY, "--arrivals", times, "--requests", "1").err,
                    "a rate needs arrivals at two times");
}

Test(capacity, the_result_depends_on_the_seed_and_not_on_the_threads) {
    const char *one = CAPACITY(BATCHED, "--batch", "1,4,8", "--requests", "500", "-j", "1").out;
    expect_text(CAPACITY(BATCHED, "--batch", "1,4,8", "--requests", "500", "-j", "3").out, one);
    cr_assert_str_neq(CAPACITY(BATCHED, "--batch", "1,4,8", "--requests", "500", "--seed", "2").out,
                      one);
}

Test(capacity, a_scenario_from_a_pipe_keeps_its_device) {
    Process run = RUN("sh", "-c", "cat \"$1\" | \"$0\" capacity - --requests 9 --json",
                      build_path("aclsim"), source_path("traces/examples/models/classifier.yaml"));
    expect_text(json_text(run.out, "$.device"), "atlas-310p");
}

Test(capacity, refuses_what_it_cannot_tell) {
    const char *untimed = "inputs: {x: [-1, 3]}\ngears: {batch: [1, 4]}\n";
    expect_contains(CAPACITY(untimed, "--rate", "1").err, "has no measured time");
    expect_contains(CAPACITY(untimed, "--durations", "1ms").err, "takes 2, not 1");
    expect_contains(CAPACITY(untimed, "--durations", "-,2ms", "--requests", "9").out,
                    "gear 1 was not measured");
    expect_contains(CAPACITY(BATCHED, "--batch", "9").err, "largest batch, 8");
    expect_contains(CAPACITY(TINY "memory: 40GiB\n", "--streams", "2", "--requests", "9").err,
                    "would not run this server on 2 streams");
}

Test(capacity, the_page_plots_each_setting_and_keeps_names_as_text) {
    const char *model =
        scratch_write("m.yaml", "models: {\"<b>&\": {inputs: {x: [1]}, duration: 1ms}}\n");
    const char *page = scratch_path("page.html");
    expect_status(
        ACLSIM("capacity", model, "--streams", "1..2", "--requests", "200", "--report", page), 0);
    expect_contains(file_contents(page),
                    "<title>batch 1, longest wait 0 ns, 2 streams</title>\n<polyline");
    expect_contains(file_contents(page), "textContent = \"Model '\\u003cb");
}

Test(capacity, whatif_ranks_gears_by_time_per_sample) {
    const char *scenario = scratch_write(
        "s.yaml",
        "aclsim: 1\ndevice: ideal\n"
        "models: {net: {inputs: {x: [-1, 3]}, gears: {batch: [1, 4, 8], durations: [1ms, 2ms, "
        "3ms]}}}\n"
        "threads: {main: [set_batch: {model: net, batch: 4}, execute: net, execute: net]}\n");
    Process study = ACLSIM("whatif", scenario, "--batch", "1,4,8", "--json");
    expect_text(json_text(study.out, "$.ranking"), "[2,1,0]");
    expect_text(json_text(study.out, "$.variants[0].effect"), "slower");
    expect_equal(json_integer(study.out, "$.variants[2].samples"), 16);
    expect_contains(ACLSIM("whatif", scenario, "--batch", "8").out, "1.333x");
}

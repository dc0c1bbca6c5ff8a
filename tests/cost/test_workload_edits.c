/* Edits that cost kernels anew, their ranges, and the advice on kernels far from the peak. */
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

#include <string.h>

#define PRODUCT "op: MatMulV3, inputs: [[4096, 1024], [1024, 4096]], dtype: bf16"
#define ADDITION "op: Add, inputs: [[8192, 16384], [8192, 16384]], dtype: fp16"

static const char *launching(const char *launch) {
    return scenario_file(kept_printf(
        "device: {base: atlas-a2, launch_call: 0ns, launch_latency: 0ns}\nstreams: [s]\n"
        "threads: {main: [launch: {stream: s, name: k, %s}]}\n",
        launch));
}

static const char *edited(const char *launch, const char *edit) {
    Process process = ACLSIM("whatif", launching(launch), "--edit", edit, "--json");
    expect_status(process, 0);
    return process.out;
}

static void expect_times(const char *launch, const char *edit, double least, double most) {
    const char *json = edited(launch, edit);
    double times = (double)json_integer(json, "$.variants[0].makespan_ns") /
                   (double)json_integer(json, "$.baseline.makespan_ns");
    cr_expect(times >= least && times <= most, "%s: %g times", edit, times);
}

/* The variant as a scenario, which shows its shapes. */
static const char *shapes_after(const char *launch, const char *edit) {
    const char *run = scratch_path("edited.db");
    expect_status(ACLSIM("whatif", launching(launch), "--edit", edit, "-o", run), 0);
    const char *exported = scratch_path("edited.yaml");
    expect_status(ACLSIM("export", run, "--run", "2", "-o", exported), 0);
    return file_contents(exported);
}

Test(resize, multiplies_the_kernels_own_time) {
    expect_times(PRODUCT ", duration: 150us", "resize: {from: 4096, to: 8192}", 1.8, 2.1);
    expect_times(PRODUCT ", duration: 1500us", "resize: {from: 4096, to: 8192}", 1.8, 2.1);
    expect_times(PRODUCT, "resize: {from: 4096, to: 8192, everywhere: true}", 3.5, 4.4);
    expect_times(PRODUCT ", duration: 150us", "resize: {from: 1024, to: 512}", 0.45, 0.65);
    /* A small batch only waits for the weights. */
    expect_times("op: MatMulV2, inputs: [[8, 8192], [8192, 8192]], duration: 110us",
                 "resize: {from: 8, to: 32}", 1, 1.2);
}

Test(resize, tells_a_batch_from_channels_and_keeps_layouts) {
    const char *text = shapes_after(
        "op: Conv2D, inputs: [[16, 1, 56, 56, 16], [9, 1, 16, 16]], format: [NC1HWC0, FRACTAL_Z], "
        "outputs: [[16, 1, 56, 56, 16]], output_format: NC1HWC0, duration: 50us",
        "resize: {from: 16, to: 64}");
    expect_contains(text, "64,1,56,56,16;9,1,16,16");
    text =
        shapes_after("op: MatMul, inputs: [[48, 4, 16, 16], [4, 48, 16, 16]], format: FRACTAL_NZ",
                     "resize: {from: 64, to: 128}");
    expect_contains(text, "48,8,16,16;4,48,16,16");
}

Test(resize, leaves_the_kernels_that_work_on_weights) {
    const char *input = scenario_file(
        "device: {base: atlas-a2, launch_call: 0ns, launch_latency: 0ns}\n"
        "scopes: {update: {range: 'Optimizer.step#SGD.step'}, sum: {op: "
        "'torch::autograd::AccumulateGrad'}}\n"
        "threads:\n  main:\n"
        "    - launch: {op: Relu, inputs: [[32, 4096]], duration: 5us}\n"
        "    - launch: {op: Mul, inputs: [[4096]], duration: 5us, scope: sum}\n"
        "    - launch: {op: Add, inputs: [[64], [64]], duration: 5us, scope: update}\n"
        "    - launch: {op: ForeachMulScalar, inputs: [[64, 3, 11, 11], [64]], duration: 5us}\n");
    expect_contains(ACLSIM("whatif", input, "--resize", "32=64").out, "resized 1 of 4 kernels");
    /* No activation has 64 rows, so that is a width, and weights do change. */
    expect_contains(ACLSIM("whatif", input, "--resize", "64=128").out, "resized 2 of 4 kernels");
}

Test(resize, attention_grows_with_the_square_of_its_sequence) {
    expect_times("op: FlashAttentionScore, duration: 2ms, inputs: [[2, 4096, 16, 128], "
                 "[2, 4096, 16, 128], [2, 4096, 16, 128]]",
                 "resize: {from: 4096, to: 8192}", 3.3, 4);
}

Test(dtype, follows_the_peak_rates_and_the_bytes) {
    const char *large = "op: MatMulV3, inputs: [[8192, 8192], [8192, 8192]], duration: 3500us";
    expect_times(large, "dtype: {to: int8}", 0.5, 0.65);
    expect_times(large, "dtype: {to: bf16}", 1, 1);
    expect_times(large, "dtype: {to: fp32}", 1.7, 2.3);
    expect_times(ADDITION ", duration: 650us", "dtype: {tasks: k, to: fp32}", 1.8, 2.2);
    expect_contains(shapes_after(PRODUCT, "dtype: {to: int8}"), "int8;int8");
}

Test(device, cores_and_bandwidth_change_what_depends_on_them) {
    const char *product = PRODUCT ", duration: 115us";
    const char *addition = ADDITION ", duration: 620us";
    expect_times(product, "device: {cube_cores: 12}", 1.8, 2);
    expect_times(product, "device: {vector_cores: 12}", 1, 1);
    expect_times(product, "device: {memory_bandwidth: 3518GB/s}", 0.9, 1);
    expect_times(addition, "device: {memory_bandwidth: 880GB/s}", 1.9, 2);
    expect_times(addition, "device: {vector_cores: 96}", 0.95, 1);
    expect_times(PRODUCT, "device: {cube_cores: 12}", 1.7, 2);
    expect_times(product, "device: atlas-950", 0.8, 1.05);
}

Test(range, holds_the_makespan_and_hides_a_small_gain) {
    const char *product = PRODUCT ", duration: 115us";
    const char *json = edited(product, "resize: {from: 4096, to: 8192}");
    int64_t makespan_ns = json_integer(json, "$.variants[0].makespan_ns");
    cr_expect(json_integer(json, "$.variants[0].range_ns[0]") < makespan_ns);
    cr_expect(json_integer(json, "$.variants[0].range_ns[1]") > makespan_ns);
    expect_text(json_text(json, "$.variants[0].effect"), "slower");
    json = edited(product, "scale: 0.5");
    expect_equal(json_integer(json, "$.variants[0].range_ns[1]"), 57500);
    expect_text(
        json_text(edited(product, "device: {memory_bandwidth: 3518GB/s}"), "$.variants[0].effect"),
        "noise");
    expect_contains(
        ACLSIM("whatif", launching(product), "--figure", "memory_bandwidth=3518GB/s").out,
        "within its range");
}

Test(refusal, says_what_is_missing) {
    static const char *const options[][2] = {{"--resize", "1=64"},
                                             {"--dtype", "*=int8"},
                                             {"--figure", "vector_cores=8"},
                                             {"--to-device", "atlas-950"}};
    expect_contains(ACLSIM("whatif", launching(PRODUCT), "--resize", "7=8").err, "dimension of 7");
    expect_contains(ACLSIM("whatif", launching(ADDITION), "--dtype", "*=int8").err,
                    "only products");
    expect_contains(edited("duration: 1ms", "device: {cube_cores: 12}"), "\"unmodelled\"");
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        Process process =
            ACLSIM("whatif", shared_path("profiles/cpp-add-b1"), options[i][0], options[i][1]);
        expect_status(process, 2);
        expect_contains(process.err, "record_shapes=True");
    }
}

Test(advise, names_the_kernel_far_from_the_peak) {
    const char *text = ACLSIM("advise", launching(PRODUCT ", duration: 930us")).out;
    expect_contains(text, "MatMulV3 at the chip's peak (now 10% of it)");
    expect_times(PRODUCT ", duration: 930us", "reach_peak: k", 0.099, 0.101);
    cr_expect(!strstr(ACLSIM("advise", launching(PRODUCT ", duration: 90us")).out, "chip's peak"));
}

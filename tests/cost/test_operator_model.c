/* Shapes, formulas and predictions, and fitting to times made up by a known rule. */
#include "model/cost/decimal.h"
#include "model/cost/fit/calibration.h"
#include "model/cost/predictor.h"
#include "tests/support/support.h"

#include <math.h>

static OpShape shape_of(OpText text) {
    OpShape shape;
    Error error;
    cr_assert(op_shape_parse(&shape, &text, &error), "%s", error.message);
    return shape;
}

static int64_t flops_of(OpText text) {
    OpShape shape = shape_of(text);
    return (int64_t)op_flops(&shape);
}

Test(operator, counts_arithmetic_in_any_layout) {
    int64_t matmul = INT64_C(2) * 64 * 768 * 32;
    expect_equal(flops_of((OpText){"MatMul", "64,768;768,32"}), matmul);
    expect_equal(flops_of((OpText){"MatMulV3", "768,64;32,768", .output_shapes = "64,32"}), matmul);
    expect_equal(flops_of((OpText){"MatMul", "48,4,16,16;2,48,16,16", "", "FRACTAL_NZ", "2,4,16,16",
                                   "", "FRACTAL_NZ"}),
                 matmul);
    expect_equal(flops_of((OpText){"BatchMatMul", "5,64,768;5,768,32"}), 5 * matmul);
    int64_t convolution = INT64_C(2) * 8 * 28 * 28 * 64 * 32 * 9;
    expect_equal(
        flops_of((OpText){"Conv2D", "8,32,56,56;64,32,3,3", .output_shapes = "8,64,28,28"}),
        convolution);
    expect_equal(flops_of((OpText){"Conv2DBackpropFilter", "8,4,28,28,16;8,2,56,56,16", "",
                                   "NC1HWC0", "18,4,16,16", "", "FracZ"}),
                 convolution);
    expect_equal(flops_of((OpText){"Add", "8;8"}), 0);
}

Test(operator, counts_bytes_of_scalars_but_not_of_absent_inputs) {
    OpShape shape =
        shape_of((OpText){"X", "\"10;;;3\"", "DT_BF16;FLOAT;UNDEFINED;INT64", "", "10", "BOOL"});
    expect_equal(shape.inputs.count, 3);
    expect_equal((int64_t)op_bytes(&shape), 20 + 4 + 24 + 10);
    expect_equal(shape_of((OpText){"X", "-1,8"}).inputs.count, 0);
}

Test(operator, finds_the_window_in_either_channel_order) {
    static const char *const attributes[] = {
        "{\"ksize\": [1, 3, 5, 1], \"strides\": [1, 2, 4, 1], \"data_format\": \"NHWC\"}",
        "{\"data_format\": \"NCHW\", \"ksize\": [1, 1, 3, 5], \"strides\": [1, 1, 2, 4]}",
        "{\"kernel_size\": [3, 5], \"strides\": [2, 4]}"};
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        Window window =
            shape_of((OpText){"MaxPool", "1,16,8,8", .attributes = attributes[i]}).window;
        expect_text(kept_printf("%d: %g %g %g / %g %g", window.rank, window.size[WINDOW_D],
                                window.size[WINDOW_H], window.size[WINDOW_W],
                                window.stride[WINDOW_H], window.stride[WINDOW_W]),
                    "2: 1 3 5 / 2 4");
    }
}

Test(operator, tiles_divide_the_data_evenly) {
    OpShape shape = shape_of((OpText){"X", "6,35,4"});
    Features features;
    features_compute(&(FeatureSpace){.cores = 4, .tile_bytes = 200}, &shape, &features);
    expect_equal((int64_t)features.value[FEATURE_TILE], 84);
    expect_equal((int64_t)features.value[FEATURE_TILE_HEIGHT], 7);
    cr_expect_float_eq(features.value[FEATURE_BATCH_WASTE], 8.0 / 6, 1e-12);
}

Test(decimal, agrees_with_the_c_library_and_survives_text) {
    uint64_t seed = 7;
    for (int i = 0; i < 2000; i++) {
        double value =
            ldexp(1 + random_below(&seed, 1000000) / 1e6, (int)random_below(&seed, 100) - 50);
        cr_assert_float_eq(portable_log(value), log(value), 1e-13);
        cr_assert_float_eq(portable_exp(log(value)) / value, 1, 1e-13);
        double rounded = decimal_round(value, 4);
        ShortText text = decimal_text(rounded);
        const char *at = text.text;
        double read = 0;
        cr_assert(decimal_read(&at, &read) && !*at && read == rounded, "%s", text.text);
        cr_assert_float_eq(rounded / value, 1, 5e-4);
    }
}

/* "1500 measured" */
static const char *predict(const Device *device, OpText text) {
    Predictor predictor = predictor_make(device);
    OpShape shape = shape_of(text);
    Prediction prediction = predictor_predict(&predictor, &shape);
    predictor_free(&predictor);
    return kept_printf("%lld %s", (long long)prediction.ns, COST_SOURCE_WORDS[prediction.source]);
}

Test(predictor, says_what_each_prediction_rests_on) {
    Device device = {0};
    Error error;
    cr_assert(device_load(&device, source_path("tests/cost/device-v1.yaml"), &error));
    expect_text(predict(&device, (OpText){"Scale", "20,50"}), "3000 measured");
    expect_text(predict(&device, (OpText){"Scale", "40,50"}), "4580 interpolated");
    expect_text(predict(&device, (OpText){"scale", "30,100"}), "6500 fitted");
    expect_text(predict(&device, (OpText){"Scale", "3,10,100"}), "6500 extrapolated");
    expect_contains(predict(&device, (OpText){"Scale", "30000,100"}), "extrapolated");
    expect_text(predict(&device, (OpText){"ScaleV2", "30,100"}), "6500 similar");
    expect_text(predict(&device, (OpText){"FusionOp_Scale_Relu", "30,100"}), "6500 similar");
    expect_text(predict(&device, (OpText){"Scale", "30,100", .attributes = "{\"mode\": \"fast\"}"}),
                "1234 fitted");
    expect_text(predict(&device, (OpText){"Pool", "30,100"}), "2000 extrapolated");
    expect_text(predict(&device, (OpText){"Other", "30,100"}), "13000 roofline");
    expect_text(predict(&device, (OpText){"Other"}), "1000 no_shapes");
    device_free(&device);
}

static int64_t made_up_ns(uint32_t rows, uint32_t row) {
    return 2000 + rows * row + (row % 16 ? 300 * rows : 0);
}

static void add_sample(Samples *samples, uint32_t rows, uint32_t row, int64_t ns) {
    Error error;
    cr_assert(samples_add(samples, &(OpText){"Op", kept_printf("%u,%u", rows, row)}, ns, 0, "rule",
                          &error));
}

static Device calibrated(Samples *samples, int64_t *median_error) {
    Device device = {0};
    Error error;
    cr_assert(device_load(&device, "ideal", &error));
    samples_finish(samples);
    CalibrationReport report =
        calibrate_operators(&device, samples, (CalibrationOptions){.cross_validates = true});
    *median_error = report.all.median_error;
    calibration_report_free(&report);
    samples_free(samples);
    return device;
}

static void expect_near(const Device *device, const char *shapes, int64_t ns, double tolerance) {
    const char *prediction = predict(device, (OpText){"Op", shapes});
    cr_expect_float_eq(strtod(prediction, NULL) / (double)ns, 1, tolerance, "%s: %s", shapes,
                       prediction);
}

Test(fit, finds_a_switch_of_strategy_despite_outliers) {
    Samples samples = {0};
    uint64_t seed = 3;
    for (int i = 0; i < 150; i++) {
        uint32_t rows = 1 + random_below(&seed, 500);
        uint32_t row = (1 + random_below(&seed, 40)) * (i % 2 ? 16 : 7);
        add_sample(&samples, rows, row, made_up_ns(rows, row) * (i % 15 ? 1 : 3));
    }
    int64_t median_error = 0;
    Device device = calibrated(&samples, &median_error);
    cr_expect(median_error >= 0 && median_error < 10000, "%lld", (long long)median_error);
    expect_near(&device, "777,48", made_up_ns(777, 48), 0.02);
    expect_near(&device, "777,51", made_up_ns(777, 51), 0.02);
    device_free(&device);
}

Test(fit, cross_validation_does_not_see_what_it_predicts) {
    Samples samples = {0};
    uint64_t seed = 5;
    for (uint32_t i = 1; i <= 40; i++) {
        int64_t noise_ns = 1000 + random_below(&seed, 9000);
        add_sample(&samples, i, 1000 - i, noise_ns);
        add_sample(&samples, i, 1000 - i, noise_ns);
    }
    int64_t median_error = 0;
    Device device = calibrated(&samples, &median_error);
    cr_expect(median_error > 150000, "%lld", (long long)median_error);
    device_free(&device);
}

Test(fit, two_sizes_give_a_straight_line_and_one_still_scales) {
    Samples two = {0};
    int64_t median_error = 0;
    add_sample(&two, 1, 100000, 2300);
    add_sample(&two, 64, 100000, 21200);
    Device device = calibrated(&two, &median_error);
    expect_near(&device, "16,100000", 6800, 0.005);
    device_free(&device);
    Samples one = {0};
    add_sample(&one, 64, 100000, 20000);
    device = calibrated(&one, &median_error);
    expect_equal(median_error, NO_ERROR_KNOWN);
    expect_near(&device, "128,100000", 38500, 0.01);
    device_free(&device);
}

Test(fit, a_first_kernel_with_an_empty_tensor_does_not_flatten_the_law) {
    Samples samples = {0};
    int64_t median_error = 0;
    add_sample(&samples, 0, 4096, 2000);
    for (uint32_t rows = 8; rows < 10000; rows *= 10) {
        add_sample(&samples, rows, 4096, 2000 + 40 * rows);
    }
    Device device = calibrated(&samples, &median_error);
    expect_near(&device, "1000,4000", 41000, 0.1);
    device_free(&device);
}

Test(fit, believes_a_kernel_that_is_far_slower_than_its_shapes_suggest) {
    Samples samples = {0};
    int64_t median_error = 0;
    add_sample(&samples, 8, 8, 50 * NS_PER_MS);
    cr_assert(samples_add(&samples, &(OpText){"Shapeless"}, 2 * NS_PER_S, 0, "rule", &(Error){0}));
    Device device = calibrated(&samples, &median_error);
    expect_near(&device, "7,9", 50 * NS_PER_MS, 0.05);
    expect_text(predict(&device, (OpText){"Shapeless"}), "2000000000 fitted");
    device_free(&device);
}

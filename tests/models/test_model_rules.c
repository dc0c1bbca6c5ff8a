/* Gears, shape ranges and AIPP as a scenario meets them: times, codes and messages. */
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"
#include "traces/scenario/scenario.h"

#define BATCH_NET(aipp)                                                                            \
    "{inputs: {image: {shape: [-1, 3, 224, 224], dtype: fp16, aipp: " aipp "}}, "                  \
    "gears: {batch: [1, 4, 8], durations: [1ms, 2500us, 4ms]}}"
#define SIZE_NET(aipp)                                                                             \
    "{inputs: {image: {shape: [1, 3, -1, -1], aipp: " aipp "}}, "                                  \
    "gears: {image_size: [[100, 200], [300, 400]], durations: [1ms, 3ms]}}"
#define DIMS_NET(more)                                                                             \
    "{inputs: {a: [1, -1], b: [-1, 8]}, "                                                          \
    "gears: {dims: [[16, 2], [32, 4]], durations: [1ms, 2ms]" more "}}"
#define RANGE_NET(aipp)                                                                            \
    "{inputs: {image: {shape: [1~10, 3, 32~64, 32~64], aipp: " aipp "}}, "                         \
    "timings: {dims: [[2, 32, 32], [10, 32, 32]], durations: [2ms, 6ms]}}"
#define IMAGE_NET(width, height, aipp)                                                             \
    "{inputs: {image: {shape: [2, 3, " #height ", " #width "], aipp: " aipp "}}, duration: 1ms}"
#define PLAIN_AIPP IMAGE_NET(64, 32, "dynamic")
#define TWO_AIPP                                                                                   \
    "{inputs: {a: {shape: [1, 3, 8, 8], aipp: dynamic}, plain: [4], "                              \
    "b: {shape: [1, 3, 16, 16], aipp: dynamic}}, duration: 1ms}"

#define SET(what, arguments) "set_" #what ": {model: net, " arguments "}"
#define RGB(more) SET(aipp, "format: RGB888_U8, src: {w: 64, h: 32}" more)
#define RUN_ON(stream) "execute_async: {model: net, stream: " #stream "}"

typedef struct {
    const char *model, *calls;
    int64_t makespan_ns; /* checked if there is no message */
    Code code;           /* 0 with a message is a model_rule */
    const char *message;
    const char *device;
} Case;

/* Each case also runs as it is written and read back, which must change nothing. */
static void check_cases(const Case *cases, size_t count) {
    for (const Case *c = cases; c < cases + count; c++) {
        const char *yaml =
            kept_printf("device: %s\nstreams: [s, t]\nmodels: {net: %s}\nthreads: {main: [%s]}\n",
                        c->device ? c->device : "ideal", c->model, c->calls);
        const Simulated *run = simulate_yaml(yaml);
        const Findings *findings = &run->schedule.findings;
        cr_assert(findings->count == (c->message != NULL), "%s%s", yaml, findings_text(findings));
        if (c->message) {
            expect_contains(findings_text(findings), c->message);
            cr_expect(findings->items[0].code == c->code, "%s", findings_text(findings));
            expect_equal(findings->items[0].kind, c->code ? FINDING_API_ERROR : FINDING_MODEL_RULE);
        } else {
            cr_expect(run->schedule.makespan_ns == c->makespan_ns, "%stakes %ld ns", yaml,
                      (long)run->schedule.makespan_ns);
        }
        Text written = {0};
        scenario_write(&run->program, SCENARIO_STORED, &written);
        const Simulated *again = simulate_yaml(text_string(&written));
        expect_text(schedule_text(&again->program, &again->schedule),
                    schedule_text(&run->program, &run->schedule));
        expect_text(findings_text(&again->schedule.findings), findings_text(findings));
        text_free(&written);
    }
}

#define CHECK_CASES(...)                                                                           \
    static const Case CASES[] = {__VA_ARGS__};                                                     \
    check_cases(CASES, COUNT_OF(CASES))

Test(models, an_execution_takes_the_time_of_its_gear) {
    CHECK_CASES(
        {BATCH_NET("none"), "execute: net", 4000000},
        {BATCH_NET("none"), SET(batch, "batch: 4") ", execute: net, execute: net", 5000000},
        {BATCH_NET("none"), SET(batch, "batch: 1, dataset: other") ", execute: net", 4000000},
        {BATCH_NET("none"), "execute: {model: net, duration: 7us}", 7000},
        {SIZE_NET("none"), SET(image_size, "height: 100, width: 200") ", execute: net", 1000000},
        {DIMS_NET(""), SET(dims, "dims: [1, 16, 2, 8]") ", execute: net", 1000000},
        {DIMS_NET(", order: [b, a]"), SET(dims, "dims: [16, 8, 1, 2]") ", execute: net", 1000000},
        {"{inputs: {a: [1, -1]}, gears: {dims: [[1, 16], [1, 32]], durations: [1ms, 2ms]}}",
         SET(dims, "dims: [1, 16]") ", execute: net", 1000000},
        {"{inputs: {a: [-1]}, gears: {batch: [2, 4, 10], durations: [2ms, null, 6ms]}}",
         SET(batch, "batch: 4") ", execute: net", 3000000},
        {RANGE_NET("none"), SET(shape, "shape: [4, 3, 32, 32]") ", execute: net", 3000000},
        {"{inputs: {a: [1~8, 1~512]}, timings: {dims: [[1, 512], [4, 128]], durations: [9ms, "
         "2ms]}}",
         SET(shape, "shape: [4, 128]") ", execute: net", 2000000},
        {"{inputs: {a: [1, 3, -1, -1]}, duration: 5ms, "
         "gears: {image_size: [[8, 16], [16, 8]], durations: [null, 2ms]}}",
         "execute: net", 5000000},
        {"{inputs: {a: {shape: [1000], dtype: int8}}, weights: 500}", "execute: net", 1500});
}

Test(models, aipp_costs_the_pixels_of_the_gear_in_use) {
    CHECK_CASES(
        {BATCH_NET("dynamic"),
         SET(aipp, "format: RGB888_U8, src: {w: 256, h: 256}, crop: [0, 0, 224, 224]") ", " SET(
             batch, "batch: 4") ", execute: net",
         2500000 + 4 * 224 * 224, .device = "{base: ideal, aipp_rate: 1000000000}"},
        {SIZE_NET("static"), SET(image_size, "height: 100, width: 200") ", execute: net",
         1000000 + 100 * 200, .device = "{base: ideal, aipp_rate: 1000000000}"},
        {PLAIN_AIPP, RGB(""), 3 * 5000, .device = "{base: ideal, h2d_latency: 5us}"});
}

Test(models, gear_setters_refuse_with_the_vendors_codes) {
    CHECK_CASES(
        {BATCH_NET("none"), SET(batch, "batch: 5"), 0, 145013, "whose batch gears are 1, 4, 8"},
        {BATCH_NET("none"), SET(batch, "batch: 0"), 0, 100000, "batch 0 is not valid"},
        {BATCH_NET("none"), SET(batch, "batch: 5, buffer_bytes: 3"), 0, 145012, "at least 4"},
        {BATCH_NET("none"), SET(image_size, "height: 1, width: 4"), 0, 145013,
         "use aclmdlSetDynamicBatchSize"},
        {PLAIN_AIPP, SET(batch, "batch: 2"), 0, 145013, "which has no gears"},
        {SIZE_NET("none"), SET(image_size, "height: 200, width: 100"), 0, 145013,
         "100x200, 300x400 [api_error]\n  help: the height comes first"},
        {SIZE_NET("none"), SET(image_size, "height: 0, width: 100"), 0, 100000, "0x100"},
        {DIMS_NET(""), SET(dims, "dims: [16, 2]"), 0, 145012, "[1, 16, 2, 8], [1, 32, 4, 8]"},
        {DIMS_NET(""), SET(dims, "dims: [2, 16, 2, 8]"), 0, 145012, "a fixed dimension"},
        {DIMS_NET(""), SET(dims, "dims: [1, 16, 4, 8], buffer_bytes: 1"), 0, 145013, "not a gear"},
        {DIMS_NET(""), SET(dims, "dims: [1, 16, 2, 8], buffer_bytes: 7"), 0, 145012, "at least 8"},
        {DIMS_NET(""), SET(dims, "dims: []"), 0, 100000, "is not valid"});
}

Test(models, aipp_setters_have_their_ranges) {
    CHECK_CASES(
        {PLAIN_AIPP,
         RGB(", csc: true, rbuv_swap: true, ax_swap: true, mean: [0, 255], min: [0.5, 255], "
             "var_reci: [-65504, 0.017124753, 65504, 1], crop: false") ", execute: net",
         1000000},
        {PLAIN_AIPP, RGB(", batch: 0"), 0, 100000, "returns NULL for a batch of 0"},
        {PLAIN_AIPP, SET(aipp, "format: 15"), 0, 100000, "InputFormat takes 1 to 14"},
        {PLAIN_AIPP, SET(aipp, "src: {w: 1, h: 1}"), 0, 100000, "src w is 1"},
        {PLAIN_AIPP, SET(aipp, "src: [2, 4097]"), 0, 100000, "takes 1 to 4096"},
        {PLAIN_AIPP, RGB(", csc: {matrix: [0, 0, 0, 0, 0, 0, 0, 0, 32677]}"), 0, 100000, "32676"},
        {PLAIN_AIPP, RGB(", csc: {input_bias: [0, 0, 256]}"), 0, 100000, "input_bias is 256"},
        {PLAIN_AIPP, RGB(", crop: {x: 4096, w: 1, h: 1}"), 0, 100000, "takes 0 to 4095"},
        {PLAIN_AIPP, RGB(", resize: {w: 1921, h: 16}"), 0, 100000, "takes 16 to 1920"},
        {PLAIN_AIPP, RGB(", pad: {right: 33}"), 0, 100000, "pad right is 33"},
        {PLAIN_AIPP, RGB(", mean: [256]"), 0, 100000, "DtcPixelMean takes 0 to 255"},
        {PLAIN_AIPP, RGB(", min: [-0.5]"), 0, 100000, "min is -0.5"},
        {PLAIN_AIPP, RGB(", images: [{}, {var_reci: [65505]}]"), 0, 100000, "to 65504"});
}

Test(models, applying_aipp_checks_sizes_in_the_vendors_order) {
    CHECK_CASES(
        {BATCH_NET("static"), RGB(""), 0, 500001, "has no dynamic AIPP"},
        {PLAIN_AIPP, RGB(", input: 2"), 0, 100000, "there is no index 2"},
        {PLAIN_AIPP, RGB(", parameter_input: image"), 0, 100000, "does not hold AIPP parameters"},
        {PLAIN_AIPP, RGB(", parameter_input: ascend_dynamic_aipp_data") ", execute: net", 1000000},
        {IMAGE_NET(64, 32, "{mode: dynamic, max_src_image_size: 12288}"), RGB(""), 0},
        {IMAGE_NET(64, 32, "{mode: dynamic, max_src_image_size: 12287}"), RGB(""), 0, 100000,
         "take 12288 bytes"},
        {PLAIN_AIPP, RGB(", batch: 1"), 0, 100000, "batch of 1, and input 'image' needs 2"},
        {PLAIN_AIPP, SET(aipp, "src: [32, 64]"), 0, 100000, "take the width first"},
        {PLAIN_AIPP, SET(aipp, "format: RGB888_U8"), 0, 100000, "call aclmdlSetAIPPSrcImageSize"},
        {PLAIN_AIPP, SET(aipp, "src: [64, 32]"), 0, 100000, "format is not set"},
        {PLAIN_AIPP, SET(aipp, "format: RAW10, src: [64, 32]"), 0, 100000, "format RAW10"},
        {PLAIN_AIPP, SET(aipp, "format: YUV400_U8, src: [64, 32], csc: true"), 0, 100000,
         "has no colour"},
        {PLAIN_AIPP, SET(aipp, "format: 1, src: [65, 32], crop: [0, 0, 64, 32]"), 0, 100000,
         "even width and height"},
        {PLAIN_AIPP, RGB(", resize: true"), 0, 100000, "no chip applies it"},
        {PLAIN_AIPP, RGB(", crop: [0, 1, 64, 32]"), 0, 100000, "ends at row 33"},
        {PLAIN_AIPP, SET(aipp, "format: 1, src: [66, 32], crop: [1, 0, 64, 32]"), 0, 100000,
         "both must be even"},
        {IMAGE_NET(1082, 32, "dynamic"), SET(aipp, "format: 3, src: [1080, 32], pad: {left: 2}"), 0,
         100000, "at most 1080"},
        {IMAGE_NET(1082, 32, "dynamic"), SET(aipp, "format: 3, src: [1080, 32], pad: {left: 2}"), 0,
         .device = "{base: ideal, aipp_padded_width: 0}"},
        {PLAIN_AIPP, RGB(", images: [{}, {pad: {top: 2}}]"), 0, 100000, "image 1 64 wide and 34"},
        {PLAIN_AIPP, RGB(", buffer_bytes: 255"), 0, 145012, "needs 256"});
}

Test(models, documented_rules_that_the_runtime_does_not_check) {
    CHECK_CASES(
        {PLAIN_AIPP, "execute: net", 0, 0, "were never set"},
        {TWO_AIPP, SET(aipp, "input: a, format: 3, src: [8, 8]") ", execute: net", 0, 0,
         "input 'b' of model 'net' has dynamic AIPP"},
        {TWO_AIPP,
         SET(aipp, "input: a, format: 3, src: [8, 8]") ", " SET(
             aipp, "parameter_input: 4, format: 3, src: [16, 16]") ", execute: net",
         1000000},
        {SIZE_NET("dynamic"),
         SET(aipp, "format: 3, src: [400, 300]") ", " SET(
             image_size, "height: 100, width: 200") ", execute: net",
         0, 0, "the largest gear, 300x400, but model 'net' runs at 100x200"},
        {SIZE_NET("dynamic"),
         SET(aipp, "format: 3, src: [500, 500], crop: [0, 0, 400, 300]") ", execute: net", 0, 0,
         "must not crop or pad"},
        {SIZE_NET("{mode: static, src: [400, 300]}"), "execute: net", 0, 0, "a source size of 0"},
        {IMAGE_NET(64, 32, "{mode: static, src: [64, 64]}"), "execute: net", 0, 0,
         "needs them 64 wide and 32 high"},
        {"{inputs: {a: {shape: [1, 3, -1, 8], aipp: static}}, gears: {dims: [8, 16]}}",
         "execute: net", 0, 0, "both AIPP and dims gears"},
        {"{inputs: {a: {shape: [1, 3, 8, 8], aipp: static}, b: {shape: [1], aipp: dynamic}}}",
         "load_model: net", 0, 0, "both static and dynamic AIPP"},
        {"{inputs: {a: [-1]}, gears: {batch: [1]}}", "execute: net", 0, 0, "must have 2 to 100"},
        {RANGE_NET("static"), "load_model: net", 0, 0, "static AIPP and a shape range"},
        {RANGE_NET("none"), "load_model: net", 0, 0, "atlas-310b does not run", "atlas-310b"},
        {RANGE_NET("none"), "execute: net", 0, 0, "was given none"},
        {RANGE_NET("none"), SET(shape, "shape: [11, 3, 32, 32]") ", execute: net", 0, 0,
         "within [1~10, 3, 32~64, 32~64], and was given [11, 3, 32, 32]"},
        {RANGE_NET("dynamic"),
         SET(shape, "shape: [1, 3, 32, 32]") ", " SET(aipp,
                                                      "format: 3, src: [66, 32]") ", execute: net",
         0, 0, "within [32~64, 32~64]"},
        {BATCH_NET("none"), SET(shape, "shape: [1, 3, 224, 224]") ", execute: net", 0, 0,
         "has gears"});
}

Test(models, executions_and_streams) {
    CHECK_CASES(
        {BATCH_NET("none"), "launch: {stream: default, duration: 3ms}, execute: net", 4000000},
        {BATCH_NET("none"), RUN_ON(s) ", launch: {stream: s, duration: 1ms}", 5000000},
        {BATCH_NET("none"), "execute: net, " RUN_ON(s), 0, 500002, "fixes the mode"},
        {BATCH_NET("none"), "execute: net, unload_model: net, load_model: net, " RUN_ON(s),
         8000000},
        {BATCH_NET("none"), "unload_model: net, execute: net", 0, 145003, "has been unloaded"},
        {"{loaded: false}", "execute: net", 0, 145003, "has not been loaded"},
        {"{weights: 65GiB}", "load_model: net", 0, 207001, "needs 65 GiB"},
        {"{weights: 65GiB}", "load_model: {model: net, with_memory: true}", 0},
        {BATCH_NET("none"), RUN_ON(s) ", " RUN_ON(t), 0, 0, "on stream 's' and on stream 't'"},
        {BATCH_NET("none"), RUN_ON(s) ", sync_stream: s, " RUN_ON(t), 8000000},
        {BATCH_NET("none"), RUN_ON(s) ", unload_model: net", 0, 0, "before its execution"},
        {BATCH_NET("none"), "load_model: net, create_context: c, execute: net", 0, 0,
         "in one context"},
        {BATCH_NET("none"), RUN_ON(s) ", " RUN_ON(s) ", " SET(batch, "batch: 8"), 8000000},
        {BATCH_NET("none"), RUN_ON(s) ", " RUN_ON(s) ", " SET(batch, "batch: 1"), 0, 0,
         "queued but has not started"});
}

Test(models, a_late_setter_changes_the_queued_execution) {
    const Simulated *run = simulate_yaml("streams: [s]\nmodels: {net: " BATCH_NET(
        "none") "}\nthreads: {main: [" RUN_ON(s) ", " RUN_ON(s) ", " SET(batch, "batch: 1") "]}");
    expect_equal(run->schedule.makespan_ns, 4000000 + 1000000);
}

Test(models, a_fault_shows_at_the_next_sync_as_a_failed_model) {
    const Simulated *run =
        simulate_yaml("streams: [s]\nmodels: {net: {duration: 1ms}}\n"
                      "threads:\n  main:\n"
                      "  - execute_async: {model: net, stream: s, fail: 507015}\n"
                      "  - sync_stream: s\n");
    expect_equal(call_on_line(run, 5)->result, CODE_OK);
    expect_equal(call_on_line(run, 6)->result, CODE_MODEL_EXECUTE);
}

Test(models, each_rank_loads_a_shared_model_for_itself) {
    const Simulated *run =
        simulate_yaml("models: {net: " BATCH_NET("none") "}\nranks:\n- threads: {main: [" SET(
            batch, "batch: 1") ", execute: net]}\n"
                               "- threads: {main: [execute: net]}\n");
    expect_equal(run->schedule.findings.count, 0);
    expect_equal(run->schedule.tasks.items[0].end_ns, 1000000);
    expect_equal(run->schedule.tasks.items[1].end_ns, 4000000);
}

Test(models, a_wrong_description_names_its_line) {
    static const char *const CASES[][2] = {
        {"{inputs: {a: [-1]}, gears: {batch: [1, 2], durations: [1ms]}}",
         "2 gears, but 1 duration"},
        {"{inputs: {a: [4]}, gears: {batch: [1, 2]}}", "no input has -1"},
        {"{inputs: {a: [4, -1]}, gears: {batch: [1, 2]}}", "only the first dimension"},
        {"{inputs: {a: [-1]}, gears: {batch: [1, 1]}}", "gear 2 repeats gear 1"},
        {"{inputs: {a: [-1]}, gears: {batch: [0, 1]}}", "outside 1 to"},
        {"{inputs: {a: [-1]}, gears: {batch: [1], dims: [1]}}", "not both batch and dims"},
        {"{inputs: {a: [-1, -1]}, gears: {dims: [[1], [2]]}}", "has 1 value and needs 2"},
        {"{inputs: {a: [-1, -1]}, gears: {image_size: [[1, 2]]}}", "must be NCHW or NHWC"},
        {"{inputs: {a: [1~4]}, gears: {batch: [1, 2]}}", "cannot go with gears"},
        {"{inputs: {a: [4~1]}}", "ends before it starts"},
        {"{inputs: {a: {shape: [1], dtype: fp61}}}", "did you mean 'fp16'"},
        {"{inputs: {a: {shape: [1], aipp: dynamc}}}", "did you mean 'dynamic'"},
        {"{om: no-such.om}", "no-such.om"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *message =
            yaml_refusal(kept_printf("threads: {main: []}\nmodels:\n  net: %s\n", CASES[i][0]));
        expect_contains(message, "test.yaml:3: ");
        expect_contains(message, CASES[i][1]);
    }
    expect_contains(yaml_refusal("models: {net: " TWO_AIPP "}\nthreads: {main: [" RGB("") "]}"),
                    "needs 'input'");
}

Test(models, the_examples_run_clean) {
    static const char *const NAMES[] = {"dynamic-batch", "dynamic-image-size", "dynamic-dims",
                                        "aipp-one-input", "aipp-two-inputs"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Process run =
            ACLSIM("run", source_path(kept_printf("traces/examples/%s.yaml", NAMES[i])), "--json");
        expect_status(run, 0);
        expect_text(json_text(run.out, "$.findings"), "[]");
        cr_expect(json_integer(run.out, "$.makespan_ns") > 1000000);
    }
}

/* Device files: reading, writing, provenance, and the figures of the built-in ones. */
#include "model/cost/predictor.h"
#include "model/cost/transfer.h"
#include "tests/support/support.h"

#include <string.h>

static Device load(const char *name) {
    Device device = {0};
    Error error;
    cr_assert(device_load(&device, name, &error), "%s", error.message);
    return device;
}

static const char *fixture(void) { return source_path("tests/cost/device-v1.yaml"); }

static const char *details(const char *name) {
    Process process = ACLSIM("devices", name, "--json");
    expect_status(process, 0);
    return process.out;
}

static const char *refusal(const char *yaml) {
    Process process = ACLSIM("devices", scratch_write("d.yaml", yaml));
    expect_status(process, 2);
    return process.err;
}

Test(device, keeps_where_each_figure_comes_from) {
    const char *json = details(fixture());
    expect_text(json_text(json, "$.figures.task_gap.basis"), "measured");
    expect_text(json_text(json, "$.figures.task_gap.source"), "a bench");
    expect_equal(json_integer(json, "$.figures.task_gap.samples"), 12);
    expect_text(json_text(json, "$.figures.queue_depth.basis"), "assumed");
    expect_text(json_text(json, "$.figures.streams.basis"), "published");
    expect_text(json_text(json, "$.operators.Scale.basis"), "measured");
    expect_contains(ACLSIM("devices", fixture()).out, "20ns  measured: a bench (12 samples)");
}

Test(device, only_assumes_what_it_borrows) {
    const char *json = details("atlas-a3");
    expect_text(json_text(json, "$.figures.sync_wakeup.basis"), "assumed");
    expect_text(json_text(json, "$.figures.sync_wakeup.source"), "as on atlas-a2");
    expect_text(json_text(json, "$.operators.Gelu.basis"), "assumed");
    expect_text(json_text(json, "$.operators.MatMul.basis"), "measured");
}

Test(device, only_assumes_the_laws_of_a_file_that_it_is_like) {
    const char *like = scratch_write("like.yaml", kept_printf("like: '%s'\n", fixture()));
    const char *table = scratch_write("t.csv", "Type,Input Shapes\nScale,\"20,50\"\n");
    expect_text(json_text(details(like), "$.operators.Scale.basis"), "assumed");
    expect_contains(ACLSIM("predict", "--device", fixture(), table).out, "3000,measured");
    expect_contains(ACLSIM("predict", "--device", like, table).out, "3000,assumed");
}

Test(device, uses_a_law_that_names_its_source_but_no_range) {
    const char *device = scratch_write(
        "d.yaml", "operators: {K: {ns: 10 + 1*elements, measured: {source: a bench}}}");
    const char *table = scratch_write("t.csv", "Type,Input Shapes\nK,100\nK,\n");
    expect_contains(ACLSIM("predict", "--device", device, table).out,
                    "1,K,110,fitted\n2,K,10,fitted");
}

Test(device, takes_true_for_every_feature) {
    const char *json = details(
        scratch_write("d.yaml", "{graphs_hold_streams: true, timing_events_take_ids: true}"));
    expect_equal(json_integer(json, "$.figures.graphs_hold_streams.value"), 1);
    expect_equal(json_integer(json, "$.figures.timing_events_take_ids.value"), 1);
}

/* A figure that was changed in a built-in file alone would be lost when it is next regenerated. */
Test(device, a_regenerated_one_keeps_the_figures_of_its_seed) {
    static const char *const names[] = {"atlas-a2", "atlas-a3", "atlas-950", "atlas-910",
                                        "atlas-310"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Device device = load(names[i]);
        Device seed =
            load(source_path(kept_printf("model/device/built_in/seeds/%s.yaml", names[i])));
        for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
            bool is_fitted = device.provenance[figure].basis == BASIS_MEASURED &&
                             seed.provenance[figure].basis != BASIS_MEASURED;
            cr_expect(is_fitted || device.figures[figure] == seed.figures[figure], "%s: %s",
                      names[i], FIGURE_INFO[figure].key);
        }
        device_free(&device);
        device_free(&seed);
    }
}

static int64_t task_gap_of(const char *name) {
    Device device = load(name);
    int64_t gap_ns = device.figures[FIGURE_TASK_GAP];
    device_free(&device);
    return gap_ns;
}

Test(device, switches_profiler_overhead) {
    expect_equal(task_gap_of(fixture()), 20);
    expect_equal(task_gap_of(kept_printf("%s+profiler", fixture())), 700);
    const char *on = scratch_write("on.yaml", kept_printf("{base: '%s', profiler: on}", fixture()));
    expect_equal(task_gap_of(on), 700);
    expect_equal(task_gap_of(kept_printf("%s+noprofiler", on)), 20);
    expect_equal(task_gap_of(scratch_write("more.yaml", "{base: on.yaml, task_gap: 1us}")), 1680);
}

static void expect_round_trip(const char *name) {
    void (*const writers[])(const Device *, Text *) = {device_write, device_write_file};
    Device device = load(name);
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        Text first = {0};
        Text second = {0};
        writers[i](&device, &first);
        const char *path = scratch_write("copy.yaml", first.bytes);
        Device copy = load(path);
        writers[i](&copy, &second);
        expect_text(second.bytes, first.bytes);
        expect_text(details(path), details(name));
        device_free(&copy);
        text_free(&first);
        text_free(&second);
    }
    device_free(&device);
}

Test(device, is_read_back_as_written) {
    expect_round_trip(fixture());
    expect_round_trip("atlas-a2+profiler");
    expect_round_trip("atlas-a3");
    expect_round_trip(scratch_write("like.yaml", "{name: '板 #1', like: atlas-310, streams: 9}"));
    expect_round_trip(source_path("model/device/built_in/atlas-910.yaml"));
}

Test(device, every_built_in_one_has_a_source_for_its_figures) {
    for (const EmbeddedFile *file = BUILT_IN_DEVICES; file->name; file++) {
        Device device = load(kept_printf("%.*s", (int)strcspn(file->name, "."), file->name));
        for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
            Provenance from = device.provenance[figure];
            cr_expect(!device.figures[figure] || from.source, "%s: %s", file->name,
                      FIGURE_INFO[figure].key);
            cr_expect(from.basis != BASIS_MEASURED || from.samples, "%s: %s", file->name,
                      FIGURE_INFO[figure].key);
        }
        Predictor predictor = predictor_make(&device);
        cr_expect(!device.built_in_operators == !predictor.layers[LAWS_BUILT_IN].count);
        predictor_free(&predictor);
        device_free(&device);
    }
}

Test(device, names_the_line_and_cause_of_damage) {
    expect_contains(refusal(""), "d.yaml:1: is not a device file");
    expect_contains(refusal("aclsim: 2\n"), "d.yaml:1: this device is in format 2");
    expect_contains(refusal("base: atlas-a22\n"), "did you mean 'atlas-a2'");
    expect_contains(refusal("base: d.yaml\n"), "is its own base");
    expect_contains(refusal("base: ideal\ntask_gpa: 1us\n"), "d.yaml:2: unknown device figure");
    expect_contains(refusal("h2d_bandwidth: 0GB/s\n"), "h2d_bandwidth must be at least");
    expect_contains(refusal("base:\u00a0ideal\nstreams: 4\n"),
                    "the line above has a no-break space");
    expect_contains(refusal("queue_depth: 1\n"), "queue_depth must be at least 2");
    expect_contains(refusal("task_gap: {measured: x}\n"), "task_gap needs 'value'");
    expect_contains(refusal("task_gap: {value: 1us, measured: x, assumed: y}\n"), "is one of");
    expect_contains(refusal("profiler: {streams: 4}\n"), "adds only to durations");
    expect_contains(refusal("operators:\n  A: {cores: 2}\n"), "d.yaml:2: A needs 'ns'");
    expect_contains(refusal("operators:\n  A:\n    ns: 1 + 2*bites\n"),
                    "d.yaml:3: unknown name 'bites'");
    expect_contains(refusal("operators: {A: {ns: 1 +}}\n"), "ends where a number");
    expect_contains(refusal("operators: {A: {ns: 1/bytes}}\n"), "cannot divide by bytes");
    expect_contains(refusal("operators: {A: {ns: {row <= 1: 5}}}\n"), "must be 'else'");
    expect_contains(refusal("operators: {A: {ns: 1, corrections: {k: {Nx: 1}}}}\n"),
                    "not a list of shapes");
    expect_contains(refusal("operators: {A: {ns: 1, corrections: {k: {N: {cores: 0}}}}}\n"),
                    "'0' is not a number of cores");
}

Test(device, refuses_costs_that_it_could_not_read_back) {
    static const char *const laws[] = {
        "{ns: {row<=1: 5, row <= 1: 6, else: 7}}",
        "{ns: 1, corrections: {k: {N: {10: 2, 1e1: 3}}}}",
        "{ns: 1, corrections: {k: {N: {1: 1e-50}}}}",
    };
    for (size_t i = 0; i < COUNT_OF(laws); i++) {
        expect_contains(refusal(kept_printf("operators:\n  A: %s\n", laws[i])),
                        "d.yaml:2: the costs of A repeat");
    }
}

Test(device, leaves_out_a_measured_type_that_cannot_be_a_key) {
    const char *table = scratch_write("t.csv", "Type,Input Shapes,Task Duration(us)\n"
                                               "<<,16,3\nOdd,16,4\n");
    const char *path = scratch_path("fitted.yaml");
    expect_status(ACLSIM("calibrate", table, "-o", path), 0);
    expect_text(json_text(details(path), "$.operators.Odd.basis"), "measured");
    expect_lacks(file_contents(path), "<<");
}

/* The vendor's ascend-dmi on a 310P1. Small copies to the host took 10.5 to 11.9 us. */
Test(device, copies_on_the_310p_are_within_a_tenth_of_the_published_times) {
    static const int64_t table[][3] = {{2, 11300, 10500},           {16 << 10, 11300, 11900},
                                       {32 << 10, 15970, 16450},    {64 << 10, 19310, 21220},
                                       {128 << 10, 29560, 30280},   {256 << 10, 53410, 48400},
                                       {512 << 10, 103000, 91310},  {1 << 20, 185500, 170000},
                                       {4 << 20, 695500, 635200},   {16 << 20, 2721000, 2490000},
                                       {32 << 20, 5421000, 4954000}};
    Device device = load("atlas-310p");
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        for (Route route = ROUTE_HOST_TO_DEVICE; route <= ROUTE_DEVICE_TO_HOST; route++) {
            int64_t published_ns = table[i][1 + route];
            int64_t ns = copy_ns(device.figures, route, table[i][0]);
            cr_expect(10 * llabs(ns - published_ns) <= published_ns, "row %zu: %lld ns", i,
                      (long long)ns);
        }
    }
    device_free(&device);
}

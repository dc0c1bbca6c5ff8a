/* A kernel's time on fewer cores: by a call, by an edit, and by the blocks of a costed launch. */
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

/* 192 tiles, which 24, 12 and 4 cores divide evenly. */
#define MATMUL "op: MatMul, inputs: [[3072, 1024], [1024, 2048]]"
#define LAUNCH(stream) "  - launch: {stream: " stream ", duration: 100us, " MATMUL "}\n"
#define HEAD "streams: [a, b]\nthreads:\n  main:\n"
#define SHARED "device: {base: ideal, has_contention: 1}\n"

static int64_t makespan_ns(const char *yaml) { return simulate_yaml(yaml)->schedule.makespan_ns; }

Test(core_limit, lengthens_a_matmul_by_its_waves_of_tiles) {
    Simulated *run =
        simulate_yaml(HEAD "  - set_core_limit: {stream: a, cube: 4}\n" LAUNCH("a") LAUNCH("b"));
    expect_equal(run->schedule.tasks.items[0].end_ns, 600000);
    expect_equal(run->schedule.tasks.items[1].end_ns, 100000);
    expect_equal(lost_time_in_all(&run->schedule.slowdowns).to_limit_ns, 500000);
    expect_equal(makespan_ns(HEAD "  - set_core_limit: {stream: a, cube: 23}\n" LAUNCH("a")),
                 112500);
    expect_equal(makespan_ns(HEAD "  - set_core_limit: {stream: a, vector: 2}\n" LAUNCH("a")),
                 100000);
}

Test(core_limit, costs_a_memory_bound_kernel_nothing_until_its_cores_cannot_keep_up) {
    /* 48 MB in 100 us is all that memory moves, and 16 cores can move that. */
    static const struct {
        int cores;
        const char *more;
        int64_t ns;
    } cases[] = {{16, "", 100000}, {8, "", 200000}, {16, ", compute_percent: 50", 150000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *yaml = kept_printf(
            "device: {base: ideal, memory_bandwidth: 480GB/s, vector_core_bandwidth: 30GB/s}\n" HEAD
            "  - set_core_limit: {vector: %d}\n"
            "  - launch: {duration: 100us, op: Add, inputs: [[8000000], [8000000]]%s}\n",
            cases[i].cores, cases[i].more);
        expect_equal(makespan_ns(yaml), cases[i].ns);
    }
}

Test(core_limit, is_that_of_the_launch_or_the_capture) {
    expect_equal(makespan_ns(HEAD "  - set_core_limit: {stream: a, cube: 12}\n" LAUNCH("a")
                                 LAUNCH("a") "  - set_core_limit: a\n" LAUNCH("a")),
                 500000);
    expect_equal(
        makespan_ns(HEAD "  - set_core_limit: {stream: a, cube: 12}\n  - capture_begin: a\n" LAUNCH(
            "a") "  - capture_end: {stream: a, graph: g}\n  - execute_graph: {graph: g, stream: "
                 "b}\n"),
        200000);
}

Test(core_limit, of_a_stream_comes_before_that_of_its_device) {
    expect_equal(makespan_ns(HEAD "  - set_core_limit: {level: device, cube: 4}\n"
                                  "  - set_core_limit: {stream: a, cube: 12}\n" LAUNCH(
                                      "a") "  - sync_device\n" LAUNCH("b")),
                 800000);
}

Test(core_limit, lets_kernels_that_hold_their_cores_fit_together) {
    expect_equal(makespan_ns(HEAD "  - set_core_limit: {level: device, cube: 12}\n"
                                  "  - launch: {stream: a, duration: 100us, cores: {cube: 16}}\n"
                                  "  - launch: {stream: b, duration: 30us, cores: {cube: 24}}\n"),
                 133333);
}

Test(core_limit, above_the_chip_is_refused_and_on_an_unknown_kernel_is_not_modelled) {
    Simulated *run = simulate_yaml(HEAD "  - set_core_limit: {stream: a, cube: 25}\n"
                                        "  - set_core_limit: {stream: a, cube: 4}\n"
                                        "  - launch: {stream: a, name: opaque, duration: 1us}\n");
    expect_equal(call_on_line(run, 4)->result, CODE_INVALID_PARAM);
    expect_equal(run->schedule.makespan_ns, 1000);
    expect_contains(findings_text(&run->schedule.findings), "is not applied to 'opaque'");
}

Test(costed_launch, takes_longer_on_fewer_blocks_or_cores) {
    int64_t whole_ns = makespan_ns(SHARED HEAD "  - launch: {" MATMUL "}\n");
    expect_equal(makespan_ns(SHARED HEAD "  - launch: {blocks: 4, " MATMUL "}\n"), 6 * whole_ns);
    expect_equal(makespan_ns(SHARED HEAD "  - launch: {cores: {cube: 12}, " MATMUL "}\n"),
                 2 * whole_ns);
    expect_equal(makespan_ns(SHARED HEAD "  - launch: {blocks: 96, " MATMUL "}\n"), whole_ns);
    expect_equal(makespan_ns(HEAD "  - launch: {blocks: 4, " MATMUL "}\n"), whole_ns);
}

static Process study(const char *yaml, const char *edits) {
    return ACLSIM("whatif", scenario_file(yaml), "--json", "--study",
                  scratch_write("study.yaml", kept_printf("variants: {v: [%s]}", edits)));
}

static int64_t variant_ns(const char *yaml, const char *edits) {
    Process process = study(yaml, edits);
    expect_status(process, 0);
    return json_integer(process.out, "$.variants[0].makespan_ns");
}

Test(limit_cores, limits_the_streams_that_it_names_however_they_come_to_be) {
    expect_equal(variant_ns(HEAD LAUNCH("a"), "limit_cores: {stream: 'a|b', cube: 12}"), 200000);
    expect_equal(variant_ns(HEAD LAUNCH("default"), "limit_cores: {cube: 12}"), 200000);
    expect_equal(variant_ns(HEAD "  - set_core_limit: {stream: a, cube: 4}\n" LAUNCH(
                                "a") "  - set_core_limit: a\n" LAUNCH("a"),
                            "limit_cores: {stream: a, cube: 12}"),
                 400000);
    expect_equal(variant_ns("threads:\n  main:\n  - repeat: {times: 2, calls: [create_stream: c, "
                            "launch: {stream: c, duration: 100us, " MATMUL
                            "}, destroy_stream: c]}\n",
                            "limit_cores: {stream: c, cube: 12}"),
                 400000);
    expect_equal(
        variant_ns(HEAD LAUNCH("a") "  - sync_device\n" LAUNCH("b"),
                   "limit_cores: {stream: b, cube: 12}, move: {tasks: {stream: a}, to: b}"),
        400000);
}

Test(limit_cores, is_undone_by_folding_the_streams_that_it_split_the_chip_between) {
    const char *yaml = SHARED HEAD LAUNCH("a") LAUNCH("b");
    expect_equal(variant_ns(yaml, "limit_cores: {cube: 4}"), 600000);
    expect_equal(variant_ns(yaml, "limit_cores: {cube: 4}, streams: 1"), 200000);
}

Test(limit_cores, names_what_is_wrong) {
    static const char *const cases[][2] = {
        {"limit_cores: {stream: a}", "needs 'cube', 'vector' or both"},
        {"limit_cores: {cube: 0}", "cube"},
        {"limit_cores: {cube: 32}", "the limit is 32 cube cores, but the device has 24"},
        {"limit_cores: {stream: side, cube: 8}",
         "no stream that the program uses is called 'side'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Process process = study(HEAD LAUNCH("a"), cases[i][0]);
        expect_status(process, 2);
        expect_contains(process.err, cases[i][1]);
    }
}

Test(range, widens_only_where_an_edit_changes_what_overlaps) {
    const char *yaml = SHARED HEAD LAUNCH("a") LAUNCH("a");
    expect_text(json_text(study(yaml, "scale: 0.5").out, "$.variants[0].range_ns"),
                "[100000,100000]");
    Process moved = study(yaml, "move: {tasks: {nth: 2}, independent: true}");
    expect_equal(json_integer(moved.out, "$.variants[0].makespan_ns"), 200000);
    cr_expect(json_integer(moved.out, "$.variants[0].range_ns[0]") < 190000);
    cr_expect(json_integer(moved.out, "$.variants[0].range_ns[1]") > 210000);
}

Test(range, comes_with_a_warning_where_kernels_say_too_little) {
    const char *yaml =
        SHARED HEAD LAUNCH("a") "  - launch: {stream: a, name: opaque, duration: 100us}\n";
    expect_contains(json_text(study(yaml, "move: {tasks: opaque, independent: true}").out,
                              "$.variants[0].unmodelled[0]"),
                    "kernels without shapes");
    expect_contains(
        json_text(study(yaml, "limit_cores: {cube: 8}").out, "$.variants[0].unmodelled[0]"),
        "is not applied to 'opaque'");
}

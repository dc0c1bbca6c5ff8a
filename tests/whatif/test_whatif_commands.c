/* whatif, merge and advise, as a user runs them. */
#include "model/base/memory.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

#include <unistd.h>

static const char *example(void) { return source_path("traces/examples/serial-inference.yaml"); }

static const char *sweep(void) {
    return scratch_write("sweep.yaml",
                         "aclsim: 1\n"
                         "variants:\n"
                         "  grid:\n"
                         "    - scale: {tasks: backbone, by: {from: 0.2, to: 1, step: 0.2}}\n"
                         "    - async_copies: [true, false]\n"
                         "  serial: [streams: 1]\n");
}

static const char *handover(void) {
    return scenario_file("streams: [a, b]\n"
                         "buffers: {x: device}\n"
                         "threads:\n"
                         "  main:\n"
                         "    - launch: {stream: a, name: write, duration: 100us, writes: [x]}\n"
                         "    - sync_stream: a\n"
                         "    - launch: {stream: b, name: read, duration: 100us, reads: [x]}\n"
                         "    - sync_device: {}\n");
}

Test(commands, json_has_the_baseline_and_each_variant_in_order) {
    const char *study = scratch_write("study.yaml", "aclsim: 1\nvariants:\n"
                                                    "  slow: [scale: {tasks: read, by: 2}]\n"
                                                    "  fast: [scale: {tasks: '*', by: 0.5}]\n");
    const char *database = scratch_path("study.db");
    Process process = ACLSIM("whatif", handover(), "--study", study, "--json", "-o", database);
    expect_status(process, 0);
    expect_equal(json_integer(process.out, "$.baseline.makespan_ns"), 200000);
    expect_text(json_text(process.out, "$.variants[0].name"), "slow");
    expect_text(json_text(process.out, "$.variants[0].effect"), "slower");
    expect_equal(json_integer(process.out, "$.variants[1].speedup"), 2);
    expect_text(json_text(process.out, "$.ranking"), "[1,0]");
    expect_text(sql_text(database, "SELECT run, name, makespan_ns FROM runs"),
                "1|baseline|200000\n2|slow|300000\n3|fast|100000");
    expect_text(sql_text(database, "SELECT end_ns FROM tasks WHERE name = 'read' ORDER BY run"),
                "200000\n300000\n100000");
}

Test(commands, a_race_that_an_edit_brings_in_is_reported) {
    Process process = ACLSIM("whatif", handover(), "--drop-sync", "sync_stream");
    expect_status(process, 1);
    expect_contains(process.out, "BROKEN: race");
    expect_contains(process.out, "[1] Assumes that nothing after a dropped sync");
    expect_status(ACLSIM("whatif", handover(), "--sync-to-event", "sync_stream"), 0);
}

Test(commands, a_race_that_the_baseline_has_is_not_blamed_on_the_edit) {
    const char *racy =
        scenario_file("streams: [a, b]\nbuffers: {x: device}\nthreads:\n  main:\n"
                      "    - launch: {stream: a, name: write, duration: 1us, writes: [x]}\n"
                      "    - launch: {stream: b, name: read, duration: 1us, reads: [x]}\n"
                      "    - launch: {stream: b, name: other, duration: 1us}\n");
    expect_status(ACLSIM("whatif", racy, "--remove", "other"), 0);
}

Test(commands, hangs_come_and_go_with_the_queue_depth) {
    const char *yaml =
        "streams: [a, b]\nevents: {e: flag}\nthreads:\n  main:\n"
        "    - wait: {event: e, stream: a}\n"
        "    - repeat: {times: %d, calls: [launch: {stream: a, name: k, duration: 1us}]}\n"
        "    - record: {event: e, stream: b}\n";
    Process breaks =
        ACLSIM("whatif", scenario_file(kept_printf(yaml, 10)), "--figure", "queue_depth=4,64");
    expect_status(breaks, 1);
    expect_contains(breaks.out, "BROKEN: deadlock");
    Process fixes = ACLSIM("whatif", scenario_file(kept_printf(yaml, 3000)), "--streams", "1");
    expect_contains(fixes.out, "no longer hangs");
}

Test(commands, results_do_not_depend_on_the_thread_count) {
    Process one = ACLSIM("whatif", example(), "--study", sweep(), "--json", "--jobs", "1");
    expect_status(one, 0);
    expect_text(ACLSIM("whatif", example(), "--study", sweep(), "--json", "--jobs", "7").out,
                one.out);
    expect_text(ACLSIM("whatif", example(), "--study", sweep(), "--json", "-j", "3", "-o",
                       scratch_path("a.db"))
                    .out,
                one.out);
    const char *wrong = scratch_write("wrong.yaml", "variants: {v: [remove: [head, x, y, z]]}\n");
    expect_contains(ACLSIM("whatif", example(), "--study", wrong, "-j", "4").err, "matches 'x'");
}

Test(commands, merged_shards_are_the_whole_study) {
    const char *whole = scratch_path("whole.db");
    const char *merged = scratch_path("merged.db");
    const char *shards[3];
    Process direct = ACLSIM("whatif", example(), "--study", sweep(), "-o", whole);
    for (int i = 0; i < 3; i++) {
        shards[i] = scratch_path(kept_printf("shard%d.db", i));
        expect_status(ACLSIM("whatif", example(), "--study", sweep(), "--shard",
                             kept_printf("%d/3", i + 1), "-o", shards[i]),
                      0);
    }
    Process joined = ACLSIM("merge", shards[2], shards[0], shards[1], shards[0], "-o", merged);
    expect_status(joined, 0);
    expect_text(joined.out, direct.out);
    expect_text(ACLSIM("merge", merged, "--json").out,
                ACLSIM("whatif", example(), "--study", sweep(), "--json").out);
    const char *const queries[] = {"SELECT * FROM runs ORDER BY run",
                                   "SELECT * FROM tasks ORDER BY run, id",
                                   "SELECT * FROM swept_values ORDER BY run, parameter"};
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        expect_text(sql_text(merged, queries[i]), sql_text(whole, queries[i]));
    }

    Process gap = ACLSIM("merge", shards[0], shards[2], "-o", scratch_path("gap.db"));
    expect_status(gap, 2);
    expect_contains(gap.err, "add shard 2/3");
    cr_assert(access(scratch_path("gap.db"), F_OK) != 0);
    expect_contains(ACLSIM("merge", shards[0], "--partial").out,
                    "This is 4 of the study's 11 variants");

    expect_status(ACLSIM("whatif", example(), "--study", sweep(), "--device", "ideal", "--shard",
                         "2/3", "-o", shards[1]),
                  0);
    expect_contains(ACLSIM("merge", shards[0], shards[1], shards[2]).err, "another study");
    expect_status(ACLSIM("run", example(), "-o", whole), 0);
    expect_contains(ACLSIM("merge", whole).err, "holds no study");
}

Test(commands, only_the_best_schedules_are_kept) {
    const char *database = scratch_path("kept.db");
    expect_status(
        ACLSIM("whatif", handover(), "--scale", "read=3,0.5,2", "--keep", "1", "-o", database), 0);
    expect_text(sql_text(database, "SELECT count(*) FROM runs"), "4");
    expect_text(sql_text(database, "SELECT DISTINCT run FROM tasks"), "1\n3");
}

Test(commands, the_example_study_ranks_the_upload_stream_first) {
    const char *study = source_path("traces/examples/studies/serial-inference.yaml");
    Process process = ACLSIM("whatif", example(), "--study", study);
    expect_status(process, 0);
    expect_contains(process.out, "1  upload-stream");
}

Test(commands, options_make_one_variant) {
    Process process = ACLSIM("whatif", handover(), "--set", "wr*=10us..30us:10us", "--edit",
                             "scale: {tasks: read, by: 0.5}", "--json");
    expect_text(json_text(process.out, "$.variants[2].name"), "set wr* scale[duration=30us]");
    expect_equal(json_integer(process.out, "$.variants[2].makespan_ns"), 80000);
    process = ACLSIM("whatif", handover(), "--edit", " { scale_host: 0 }", "--json");
    expect_text(json_text(process.out, "$.variants[0].name"), "scale_host");
    const char *const wrong[][3] = {{"--scale", "read", "--scale needs GLOB=F"},
                                    {"--scale", "raed=2", "near names: 'read'"},
                                    {"--streams", "few", "not a whole number"},
                                    {"--shard", "0/4", "K from 1 to N"},
                                    {"--top", "3", "needs --study FILE"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        process = ACLSIM("whatif", handover(), wrong[i][0], wrong[i][1]);
        expect_status(process, 2);
        expect_contains(process.err, wrong[i][2]);
    }
}

Test(commands, names_stay_text) {
    const char *study = scratch_write(
        "study.yaml", "variants:\n  \"\\e[2J快'; DROP TABLE runs\": [scale_host: 1]\n");
    Process process =
        ACLSIM("whatif", handover(), "--study", study, "-o", scratch_path("names.db"));
    expect_status(process, 0);
    expect_contains(process.out, "\\x1b[2J快'; DROP TABLE runs");
    expect_lacks(process.out, "\033");
}

Test(commands, advice_is_a_study_that_can_be_rerun) {
    Process advice = ACLSIM("advise", example(), "--json");
    expect_status(advice, 0);
    const char *best = kept_printf("$.variants[%s]", json_text(advice.out, "$.ranking[0]"));
    expect_text(json_text(advice.out, kept_printf("%s.effect", best)), "faster");
    Text study = {0};
    text_add(&study, "variants:\n  again:\n");
    for (int i = 0; *json_text(advice.out, kept_printf("%s.edits[%d]", best, i)); i++) {
        text_printf(&study, "    - %s\n",
                    json_text(advice.out, kept_printf("%s.edits[%d]", best, i)));
    }
    Process again =
        ACLSIM("whatif", example(), "--study", scratch_write("again.yaml", study.bytes), "--json");
    text_free(&study);
    expect_equal(json_integer(again.out, "$.variants[0].makespan_ns"),
                 json_integer(advice.out, kept_printf("%s.makespan_ns", best)));
}

Test(commands, advice_tries_the_host_of_the_late_rank_among_many) {
    Text ranks = {0};
    text_add(&ranks, "groups: {g: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}\nranks:\n");
    for (int rank = 0; rank < 12; rank++) {
        text_printf(&ranks,
                    "  - threads:\n      main:\n        - work: %dus\n"
                    "        - collective: {group: g, op: all_reduce, duration: 10us}\n",
                    rank == 10 ? 900 : 100);
    }
    Process advice = ACLSIM("advise", scenario_file(kept_text(&ranks)), "--json");
    expect_contains(advice.out, "2x faster host on rank 10");
    expect_lacks(advice.out, "on rank 0");
}

Test(commands, advice_goes_on_past_a_change_that_cannot_be_made) {
    const char *input = scenario_file(
        "groups: {g: [0, 1], h: [0, 1]}\nranks:\n"
        "  - streams: [s, t]\n    threads:\n      main:\n"
        "        - collective: {stream: s, group: g, op: all_reduce, duration: 10us}\n"
        "        - copy_async: {stream: s, duration: 5us, from: a, to: b, bytes: 8}\n"
        "        - copy_async: {stream: t, duration: 5us, from: a, to: c, bytes: 8}\n"
        "        - collective: {stream: t, group: h, op: all_reduce, duration: 10us}\n"
        "    buffers: {a: pinned, b: device, c: device}\n"
        "  - threads:\n      main:\n"
        "        - collective: {group: h, op: all_reduce, duration: 10us}\n"
        "        - collective: {group: g, op: all_reduce, duration: 10us}\n");
    Process advice = ACLSIM("advise", input, "--json", "-o", scratch_path("advice.db"));
    expect_status(advice, 0);
    expect_contains(advice.out, "this change could not be made: move: on one stream");
    expect_status(ACLSIM("whatif", input, "--edit", "move: {tasks: {kind: copy}}"), 2);
}

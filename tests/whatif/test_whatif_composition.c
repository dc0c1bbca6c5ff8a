/* Edits compose: seeded random sequences of them, on scenarios and on captures. */
#include "sim/check/check.h"
#include "sim/engine/engine.h"
#include "tests/kit/random_scenario.h"
#include "tests/kit/toy_program.h"
#include "tests/whatif/study_support.h"
#include "traces/input.h"
#include "traces/scenario/scenario.h"

enum { SEEDS = 150, TOY_SEEDS = 1500, CAPTURE_SEEDS = 6, MOST_EDITS = 4 };

/* None of these claims independence or gives up a sync. */
static const char *const SAFE_EDITS[] = {"move: {tasks: 'a*|*Mat*|*Conv*', to: new}",
                                         "move: {tasks: 'b*|*Add*', to: s1}",
                                         "move: {tasks: {kind: kernel, nth: 2}, to: new}",
                                         "move: {tasks: {kind: kernel}, to: side}",
                                         "move: {tasks: {kind: copy}, to: side}",
                                         "move: {tasks: {kind: collective}, to: new}",
                                         "move: {tasks: {stream: s0}, to: s2}",
                                         "instances: 2",
                                         "streams: 1",
                                         "streams: 2",
                                         "sync_to_event: all",
                                         "sync_to_event: {syncs: {nth: 1}}",
                                         "async_copies: all",
                                         "graph: all",
                                         "fuse: {tasks: all, at_most: 3}",
                                         "remove: 'c*|*Mul*'",
                                         "scale: {tasks: all, by: 3}",
                                         "scale_host: 0"};

static const char *const IDENTITIES[] = {
    "scale: {tasks: all, by: 1}",
    "scale_host: 1",
    "instances: 1",
    "microbatches: 1",
    "streams: 1000",
    "move: {tasks: {stream: s0}, to: s0}",
    "scale: {tasks: all, by: 2}, scale: {tasks: all, by: 0.5}"};

static const char *const CAPTURES[] = {"qwen",
                                       "torch-2024",
                                       "ddp-a2-db-level1",
                                       "ddp-a2-text-level2",
                                       "ddp-910-text-level1",
                                       "pypto-add-b64",
                                       "mindspore-2023"};

static int64_t seed_count(int64_t usual) {
    const char *more = getenv("ACLSIM_SEEDS");
    return more ? strtol(more, NULL, 10) : usual;
}

static Program parse(const char *yaml) {
    Program program;
    Error error = {0};
    program_init(&program);
    cr_assert(scenario_parse("random.yaml", yaml, strlen(yaml), &program, &error), "%s",
              error.message);
    return program;
}

static Program load(const char *path) {
    Program program;
    Error error = {0};
    cr_assert(input_load(&(InputRequest){&path, 1}, &program, &error), "%s", error.message);
    return program;
}

static Program load_capture(const char *name) {
    return load(shared_path(kept_printf("profiles/%s", name)));
}

/* False if a selector matches nothing, the device has no graphs, or the streams cannot be merged.
 */
static bool applies(const Program *program, const char *edits) {
    Edited edited;
    bool ok = try_edits(program, edits, &edited);
    cr_assert(ok || strstr(edited.error.message, " no ") ||
                  strstr(edited.error.message, "cannot capture") ||
                  strstr(edited.error.message, "would hang"),
              "%s", edited.error.message);
    edited_free(&edited);
    return ok;
}

/* Collectives hold cores while they wait, so two jobs on one card can truly hang each other. */
static bool may_starve_collectives(const Program *program, const char *edits) {
    return program->groups.count && program->input->is_authored && strstr(edits, "instances");
}

static char *random_edits(const Program *program, uint64_t seed) {
    const char *edits = IDENTITIES[1];
    for (uint32_t left = 1 + random_below(&seed, MOST_EDITS); left; left--) {
        const char *more =
            kept_printf("%s, %s", edits, SAFE_EDITS[random_below(&seed, COUNT_OF(SAFE_EDITS))]);
        edits = !may_starve_collectives(program, more) && applies(program, more) ? more : edits;
    }
    return string_copy(edits);
}

/* Every error under any timing. With `races_allowed`, races are left out. */
static char *errors_of(const Program *program, bool races_allowed) {
    Schedule schedule = {0};
    CheckResult result;
    Error error = {0};
    cr_assert(
        check_program(program, (CheckOptions){.timing_limit = 300}, &schedule, &result, &error),
        "%s", error.message);
    Text text = {0};
    vec_each (i, &schedule.findings) {
        const Finding *finding = &schedule.findings.items[i];
        if (finding_severity(finding->kind) == SEVERITY_ERROR &&
            !(races_allowed && finding->kind == FINDING_RACE)) {
            text_printf(&text, "%s\n", finding->message);
        }
    }
    check_result_free(&result);
    schedule_free(&schedule);
    char *errors = string_copy(text_string(&text));
    text_free(&text);
    return errors;
}

static bool is_sound(const Program *program, bool races_allowed) {
    char *errors = errors_of(program, races_allowed);
    bool sound = !*errors;
    free(errors);
    return sound;
}

static void expect_stays_sound(const Program *program, uint64_t seed, bool races_allowed,
                               const char *name) {
    char *edits = random_edits(program, seed);
    Edited edited;
    cr_assert(try_edits(program, edits, &edited));
    char *errors = errors_of(&edited.run.program, races_allowed);
    cr_assert(!*errors, "seed %d with [%s]: %s%s", (int)seed, edits, errors, name);
    edited_free(&edited);
    free(errors);
    free(edits);
}

/* These claim that tasks share no data. That may be false, but it must not make anything hang. */
static void expect_claims_add_no_hang(const Program *program, uint64_t seed, const char *name) {
    const char *const claims[] = {
        "overlap: {tasks: 'a*|*Mat*|*Conv*', with: all}", "microbatches: 2",
        "overlap: {tasks: {kind: kernel, every: 2}, with: {kind: kernel}}", "microbatches: 3"};
    Edited edited;
    if (try_edits(program, claims[seed % COUNT_OF(claims)], &edited)) {
        bool has_races = !is_sound(program, false) || seed % 2 == 0;
        char *errors = errors_of(&edited.run.program, has_races);
        cr_assert(!*errors, "seed %d: %s%s", (int)seed, errors, name);
        free(errors);
        expect_stays_sound(&edited.run.program, seed, has_races, name);
    }
    edited_free(&edited);
}

Test(composition, safe_edits_add_no_hang_and_no_race_to_scenarios) {
    for (int64_t seed = 1; seed <= seed_count(SEEDS); seed++) {
        char *yaml = random_scenario((uint64_t)seed);
        Program program = parse(yaml);
        if (is_sound(&program, true)) {
            expect_stays_sound(&program, (uint64_t)seed, !is_sound(&program, false), yaml);
        }
        program_free(&program);
        free(yaml);
    }
}

/* These have ranks, locks, callbacks, and threads that share streams and events. */
Test(composition, safe_edits_add_no_hang_and_no_race_among_threads_and_ranks) {
    int sound = 0;
    for (int64_t seed = 1; seed <= seed_count(TOY_SEEDS); seed++) {
        Toy toy = toy_generate((uint64_t)seed);
        Text yaml = {0};
        toy_write(&toy, &yaml);
        Program program = parse(text_string(&yaml));
        /* Added events can fill a tiny queue, as the next test shows. */
        program.device.figures[FIGURE_QUEUE_DEPTH] = 1024;
        if (is_sound(&program, false)) {
            expect_stays_sound(&program, (uint64_t)seed, false, text_string(&yaml));
            expect_claims_add_no_hang(&program, (uint64_t)seed, text_string(&yaml));
            sound++;
        }
        program_free(&program);
        text_free(&yaml);
    }
    cr_assert(sound > TOY_SEEDS / 10, "only %d programs were tested", sound);
}

Test(composition, events_that_fill_a_queue_behind_an_early_wait_break_the_variant) {
    const char *input = scenario_file(
        "device: {base: ideal, queue_depth: 3}\nstreams: [s, t]\nevents: {e: flag}\nthreads:\n"
        "  main: [wait: {event: e, stream: s}, launch: {stream: s, duration: 20us},\n"
        "         record: {event: e, stream: t}, sync_stream: s]\n");
    Process whatif = ACLSIM("whatif", input, "--microbatches", "3");
    expect_status(whatif, 1);
    expect_contains(whatif.out, "BROKEN");
    expect_status(ACLSIM("whatif", input, "--microbatches", "3", "--figure", "queue_depth=64"), 0);
}

Test(composition, safe_edits_add_no_hang_to_captures) {
    for (size_t i = 0; i < COUNT_OF(CAPTURES); i++) {
        Program program = load_capture(CAPTURES[i]);
        for (int64_t seed = 1; seed <= seed_count(CAPTURE_SEEDS); seed++) {
            expect_stays_sound(&program, (uint64_t)seed * COUNT_OF(CAPTURES) + i, false,
                               CAPTURES[i]);
        }
        program_free(&program);
    }
}

/* Every launch names its buffers here, so `overlap` has nothing to claim. */
static const char *declared_scenario(uint64_t *seed) {
    Text yaml = {0};
    text_add(&yaml, "streams: [s0]\nbuffers: {x0: device, x1: device, x2: device, x3: "
                    "device}\nthreads:\n  main:\n");
    for (uint32_t i = 0; i < 14; i++) {
        uint32_t name = i < 2 ? i : random_below(seed, 3);
        uint32_t duration_us = 1 + random_below(seed, 50);
        uint32_t read = random_below(seed, 4);
        text_printf(
            &yaml,
            "  - launch: {stream: s0, name: %c, duration: %uus, reads: [x%u], writes: [x%u]}\n",
            (char)('a' + name), duration_us, read, random_below(seed, 4));
    }
    return kept_text(&yaml);
}

Test(composition, overlap_adds_no_race_where_the_buffers_are_known) {
    int faster = 0;
    for (int64_t seed = 1; seed <= seed_count(SEEDS); seed++) {
        uint64_t state = (uint64_t)seed;
        const char *yaml = declared_scenario(&state);
        const Program *program = program_from_yaml(yaml);
        Edited edited;
        cr_assert(try_edits(program, "overlap: {tasks: a, with: all}", &edited));
        cr_assert(is_sound(&edited.run.program, false), "%s", yaml);
        expect_stays_sound(&edited.run.program, state, false, yaml);
        faster += simulate_program(&edited.run.program)->makespan_ns <
                  simulate_program(program)->makespan_ns;
        edited_free(&edited);
    }
    cr_assert(faster > SEEDS / 2, "only %d gained", faster);
}

Test(composition, forks_and_microbatches_add_no_hang) {
    for (int64_t seed = 1; seed <= seed_count(SEEDS); seed++) {
        char *yaml = random_scenario((uint64_t)seed);
        Program program = parse(yaml);
        if (is_sound(&program, true)) {
            expect_claims_add_no_hang(&program, (uint64_t)seed, yaml);
        }
        program_free(&program);
        free(yaml);
    }
}

Test(composition, forks_and_microbatches_add_no_hang_to_captures) {
    for (size_t i = 0; i < COUNT_OF(CAPTURES); i++) {
        Program program = load_capture(CAPTURES[i]);
        expect_claims_add_no_hang(&program, 0, CAPTURES[i]);
        expect_claims_add_no_hang(&program, 1, CAPTURES[i]);
        program_free(&program);
    }
}

/* When each task ran, on which stream, and the makespan. */
static char *times_after(const Program *program, const char *edits) {
    Edited edited;
    cr_assert(try_edits(program, edits, &edited), "%s", edited.error.message);
    Schedule *schedule = &edited.run.schedule;
    cr_assert(simulate(&edited.run.program, (EngineOptions){0}, schedule, &edited.error));
    Text text = {0};
    text_printf(&text, "%s in %lld\n", schedule_status(schedule), (long long)schedule->makespan_ns);
    vec_each (i, &schedule->tasks) {
        const Task *task = &schedule->tasks.items[i];
        text_printf(&text, "%s %lld %lld\n", schedule->streams.items[task->stream].name,
                    (long long)task->start_ns, (long long)task->end_ns);
    }
    edited_free(&edited);
    return text_take(&text);
}

static void expect_same_times(const Program *program, const char *one, const char *other,
                              const char *name) {
    char *first = times_after(program, one);
    char *second = times_after(program, other);
    cr_assert(string_equal(first, second), "[%s] gives %.30s and [%s] %.30s\n%s", one, first, other,
              second, name);
    free(first);
    free(second);
}

static void expect_identity_changes_nothing(const Program *program, uint64_t seed,
                                            const char *name) {
    char *edits = random_edits(program, seed);
    const char *longer = kept_printf("%s, %s", edits, IDENTITIES[seed % COUNT_OF(IDENTITIES)]);
    if (applies(program, longer)) {
        expect_same_times(program, edits, longer, name);
    }
    free(edits);
}

Test(composition, an_identity_changes_nothing_after_other_edits) {
    for (int64_t seed = 1; seed <= seed_count(SEEDS); seed++) {
        char *yaml = random_scenario((uint64_t)seed);
        Program program = parse(yaml);
        expect_identity_changes_nothing(&program, (uint64_t)seed, yaml);
        program_free(&program);
        free(yaml);
    }
}

Test(composition, an_identity_changes_no_capture) {
    for (size_t i = 0; i < COUNT_OF(CAPTURES); i++) {
        Program program = load_capture(CAPTURES[i]);
        expect_identity_changes_nothing(&program, i, CAPTURES[i]);
        program_free(&program);
    }
}

Test(composition, moving_back_restores_a_scenario) {
    for (int64_t seed = 1; seed <= seed_count(SEEDS); seed++) {
        char *yaml = random_scenario((uint64_t)seed);
        Program program = parse(yaml);
        const char *away = kept_printf("move: {tasks: {name: '%c*', stream: s0}, to: side}",
                                       (char)('a' + seed % 3));
        expect_same_times(&program, "",
                          kept_printf("%s, move: {tasks: {stream: side}, to: s0}", away), yaml);
        expect_same_times(
            &program, "",
            kept_printf(
                "%s, move: {tasks: {stream: side}, to: far}, move: {tasks: {stream: far}, to: s0}",
                away),
            yaml);
        program_free(&program);
        free(yaml);
    }
}

Test(composition, moving_back_restores_a_capture) {
    const char *const moves[][3] = {{"qwen", "*MatMul*", "47"},
                                    {"torch-2024", "*a*", "3"},
                                    {"ddp-a2-text-level2", "*Conv*", "2"}};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        Program program = load_capture(moves[i][0]);
        expect_same_times(&program, "",
                          kept_printf("move: {tasks: '%s', to: new}, move: {tasks: '%s', to: '%s'}",
                                      moves[i][1], moves[i][1], moves[i][2]),
                          moves[i][0]);
        program_free(&program);
    }
}

Test(composition, graphs_and_events_give_the_same_in_either_order) {
    Program program = load_capture("qwen");
    expect_same_times(&program, "sync_to_event: all, graph: all", "graph: all, sync_to_event: all",
                      "qwen");
    program_free(&program);
}

Test(composition, a_sync_for_another_threads_queue_becomes_an_event_that_is_recorded_first) {
    const char *const captures[] = {"ddp-a2-db-level1", "torch-2024"};
    for (size_t i = 0; i < COUNT_OF(captures); i++) {
        Process whatif =
            ACLSIM("whatif", shared_path(kept_printf("profiles/%s", captures[i])),
                   "--sync-to-event", "all", "--async-copies", "--graph", "all", "--json");
        expect_status(whatif, 0);
        expect_text(json_text(whatif.out, "$.variants[0].effect"), "faster");
    }
}

Test(composition, a_model_scaled_by_one_is_not_charged_twice_for_sharing) {
    const Program *program =
        program_from_yaml("device: atlas-a2\nstreams: [a, b]\n"
                          "models: {net: {inputs: {x: {shape: [-1, 3], dtype: fp16}}, gears: "
                          "{batch: [1, 4], durations: [1ms, 2ms]}}}\n"
                          "threads:\n  main:\n"
                          "    - launch: {stream: b, name: k, duration: 2ms, cores: {cube: 12}}\n"
                          "    - execute_async: {stream: a, model: net}\n");
    expect_same_times(program, "", "scale: {tasks: net, by: 1}", "");
}

static void expect_refused(const char *yaml, const char *edits, const char *reason) {
    Edited edited;
    cr_assert(try_edits(program_from_yaml(yaml), edits, &edited), "%s", edited.error.message);
    expect_contains(text_string(&edited.log.effects), reason);
    cr_assert(is_sound(&edited.run.program, false));
    edited_free(&edited);
}

Test(composition, tasks_stay_on_a_stream_that_two_threads_fill_in_no_fixed_order) {
    expect_refused("streams: [s]\ngroups: {g: [0]}\nthreads:\n"
                   "  t0: [collective: {stream: s, group: g, op: all_reduce, duration: 1us},\n"
                   "       launch: {stream: s, name: a, duration: 1us}]\n"
                   "  t1: [collective: {stream: s, group: g, op: all_reduce, duration: 1us}]\n",
                   "move: {tasks: a, to: new}", "two threads use in no fixed order");
}

Test(composition, a_sync_that_orders_two_threads_stays) {
    expect_refused(
        "streams: [s]\nevents: {e: plain}\nbuffers: {x: device}\nthreads:\n"
        "  t0: [launch: {stream: s, duration: 1us, writes: [x]}, record: {event: e, stream: s}]\n"
        "  t1: [poll_event: e, launch: {stream: s, duration: 1us, reads: [x]}]\n",
        "sync_to_event: all", "kept 1 sync that waits for work that another thread");
}

Test(composition, collectives_that_ranks_submit_in_opposite_orders_cannot_share_a_stream) {
    const char *rank =
        "  - streams: [s, t]\n    threads:\n      main:\n"
        "        - collective: {stream: s, group: %s, op: all_reduce, duration: 1us}\n"
        "        - collective: {stream: t, group: %s, op: all_reduce, duration: 1us}\n";
    const Program *program =
        program_from_yaml(kept_printf("groups: {g: [0, 1], h: [0, 1]}\nranks:\n%s%s",
                                      kept_printf(rank, "g", "h"), kept_printf(rank, "h", "g")));
    const char *const merges[] = {"streams: 1", "move: {tasks: all, to: new}"};
    for (size_t i = 0; i < COUNT_OF(merges); i++) {
        Edited edited;
        cr_assert(!try_edits(program, merges[i], &edited));
        expect_contains(edited.error.message, "would wait for each other");
        edited_free(&edited);
    }
}

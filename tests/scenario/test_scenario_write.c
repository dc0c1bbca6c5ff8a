/* A program written as a scenario and read back is the same program. */
#include "model/base/paths.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"
#include "traces/scenario/scenario.h"
#include "traces/scenario/syntax.h"

#include <string.h>

static const char *written(const Program *program, ScenarioStyle style) {
    Text text = {0};
    scenario_write(program, style, &text);
    return kept_text(&text);
}

static const char *stored_text(const Program *program, const Measurements *measurements) {
    Text text = {0};
    scenario_write_measured(program, measurements, SCENARIO_STORED, &text);
    return kept_text(&text);
}

/* The copy's calls may have other ids, so the times are compared row by row. */
static const char *recorded_text(const Program *program, const Measurements *measurements) {
    const Schedule *schedule = simulate_program(program);
    Text text = {0};
    vec_each (i, &schedule->calls) {
        Span span = recorded_span(measurements, schedule->calls.items[i].call);
        text_printf(&text, "%lld..%lld\n", (long long)span.start_ns, (long long)span.end_ns);
    }
    return kept_text(&text);
}

static void expect_same_run(const Program *program, const Program *copy, const char *what) {
    cr_expect(string_equal(schedule_text(program, simulate_program(program)),
                           schedule_text(copy, simulate_program(copy))),
              "%s runs differently when written and read", what);
    expect_text(findings_text(&copy->findings), findings_text(&program->findings));
    expect_equal(copy->notes.count, program->notes.count);
}

/* Returns whether the path could be loaded. */
static bool expect_round_trip(const char *path) {
    Program program;
    Measurements measurements = {0};
    Error error;
    bool ok =
        input_load(&(InputRequest){&path, 1, .measurements = &measurements}, &program, &error);
    if (ok) {
        const char *stored = stored_text(&program, &measurements);
        const Simulated *copy = read_yaml(stored);
        expect_same_run(&program, &copy->program, path);
        cr_expect(string_equal(recorded_text(&program, &measurements),
                               recorded_text(&copy->program, &copy->measurements)),
                  "%s loses recorded times", path);
        cr_expect(string_equal(stored_text(&copy->program, &copy->measurements), stored),
                  "%s is written anew", path);
    }
    program_free(&program);
    measurements_free(&measurements);
    return ok;
}

static void expect_round_trips(const char *folder, const char *glob, uint32_t at_least) {
    Paths paths = folder_list(folder, glob);
    uint32_t loaded = 0;
    vec_each (i, &paths) {
        loaded += expect_round_trip(paths.items[i]);
    }
    cr_expect(loaded >= at_least, "only %u inputs in %s were loaded", loaded, folder);
    paths_free(&paths);
}

Test(scenario_write, keeps_cases_examples_logs_and_dumps) {
    expect_round_trips(source_path("tests/cases"), "*.yaml", 34);
    expect_round_trips(source_path("traces/examples"), "*.yaml", 6);
    expect_round_trips(source_path("tests/plog/fixtures"), "*", 8);
    expect_round_trips(source_path("tests/graph_dump/fixtures"), "*.json", 4);
}

Test(scenario_write, keeps_real_captures) { expect_round_trips(shared_path("profiles"), "*", 20); }

/* A detail with its ids replaced by whether they are set, as two programs number things apart. */
static CallDetail without_ids(CallDetail detail) {
    uint32_t *ids[] = {&detail.other,       &detail.body,         &detail.delay_reason,
                       &detail.file,        &detail.api,          &detail.operation,
                       &detail.operator_id, &detail.first_access, &detail.dataset,
                       &detail.setting_id};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        *ids[i] = *ids[i] != 0;
    }
    return detail;
}

Test(scenario_write, keeps_every_call_and_field) {
    const char *path = source_path("tests/scenario/every-call.yaml");
    const Program *program = program_from_yaml(file_contents(path));
    const Program *copy = program_from_yaml(written(program, SCENARIO_STORED));
    bool used[OP_COUNT] = {0};
    cr_assert(copy->calls.count == program->calls.count);
    vec_each (i, &program->calls) {
        const Call *a = &program->calls.items[i];
        const Call *b = &copy->calls.items[i];
        CallDetail details[] = {without_ids(*call_detail(program, a)),
                                without_ids(*call_detail(copy, b))};
        used[a->op] = true;
        cr_expect(a->op == b->op && a->flags == b->flags && a->line == b->line &&
                      a->task_kind == b->task_kind && a->before_ns == b->before_ns &&
                      a->host_ns == b->host_ns && a->duration_ns == b->duration_ns &&
                      memcmp(&details[0], &details[1], sizeof(CallDetail)) == 0,
                  "the call on line %u changed", a->line);
    }
    for (CallOp op = 0; op < OP_COUNT; op++) {
        cr_expect(used[op], "every-call.yaml lacks %s", CALL_OP_INFO[op].word);
    }
    expect_same_run(program, copy, path);
    expect_same_run(program, program_from_yaml(written(program, SCENARIO_EDITABLE)), path);
    cr_expect(copy->input == &INPUT_RECORDING);
    cr_expect(copy->blocks.items[vec_last(&copy->threads)->body].open);
}

Test(scenario_write, is_as_short_as_a_person_would_write_it) {
    const char *body = "streams: [a, b]\n"
                       "events:\n"
                       "  e: ex\n"
                       "threads:\n"
                       "  main:\n"
                       "    - work: 1.5ms\n"
                       "    - repeat:\n"
                       "        times: 2\n"
                       "        calls:\n"
                       "          - launch: {stream: a, name: k, duration: 3us}\n"
                       "    - record: {event: e, stream: b}\n"
                       "    - sync_device: {}\n";
    expect_contains(written(program_from_yaml(body), SCENARIO_EDITABLE), body);
}

Test(scenario_write, keeps_objects_with_one_name_apart) {
    Program *program =
        program_from_yaml("streams: [s]\nthreads: {main: [launch: {stream: s, duration: 5us}]}");
    const char *names[] = {"s", "default", ""};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Call call = program->calls.items[0];
        call.stream = program_declare(program, OBJECT_STREAM, 0, names[i], 0);
        program_add_call(program, program->threads.items[0].body, call);
    }
    const Schedule *schedule =
        simulate_program(program_from_yaml(written(program, SCENARIO_EDITABLE)));
    expect_equal(schedule->makespan_ns, 5000);
    expect_equal(schedule->streams.count, 5);
}

Test(scenario_write, keeps_a_body_open) {
    const Program *program = program_from_yaml("threads: {main: [host_func: {open: true}]}");
    const Program *copy = program_from_yaml(written(program, SCENARIO_EDITABLE));
    cr_expect(copy->blocks.items[call_detail(copy, copy->calls.items)->body].open);
}

Test(scenario_write, has_a_manual_that_lists_every_call) {
    const char *page = file_contents(source_path("docs/scenarios.md"));
    for (CallOp op = 0; op < OP_COUNT; op++) {
        cr_expect(strstr(page, kept_printf("`%s`", CALL_OP_INFO[op].word)), "%s",
                  CALL_OP_INFO[op].word);
    }
}

/* The reader would give both values to the first of two arguments with one key. */
Test(scenario_write, no_call_has_two_arguments_with_one_key) {
    for (CallOp op = 0; op < OP_COUNT; op++) {
        Grammar grammar = call_grammar(op);
        Names keys = {0};
        for (const Argument *const *list = grammar.lists; *list; list++) {
            for (const Argument *argument = *list; argument->key; argument++) {
                cr_expect(names_find(&keys, argument->key) == NONE, "%s has '%s' twice",
                          CALL_OP_INFO[op].word, argument->key);
                names_add(&keys, argument->key);
            }
        }
        names_free(&keys);
    }
}

Test(scenario_write, a_core_limit_keeps_its_level_and_its_scope) {
    const Program *program = program_from_yaml(
        "scopes: {net: {module: Net_0}}\n"
        "threads: {main: [set_core_limit: {level: device, cube: 4, scope: net}]}\n");
    const char *text = written(program, SCENARIO_EDITABLE);
    expect_contains(text, "set_core_limit: {cube: 4, level: device, scope: s1}");
    expect_text(written(&read_yaml(text)->program, SCENARIO_EDITABLE), text);
}

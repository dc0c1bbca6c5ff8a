/* aclsim check: one run, and what other timings could do. */
#include "model/base/units.h"
#include "tools/cli/guard.h"
#include "tools/cli/outputs.h"
#include "traces/scenario/scenario.h"

static const Option OPTIONS[] = {
    OPTIONS_OF_A_RUN,
    OPTION_STEP,
    OPTION_RECORDED_ON,
    OPTION_DATAFLOW,
    {"--witness", 0, "FILE", "write the first possible hang as a scenario that hangs"},
    {"--timings", 0, "N", "try at most N other timings (default: a few seconds' worth)"},
    {0}};

static void add_limits(Outputs *outputs, Outcome *outcome, const CheckResult *result) {
    const Usage *peak = &outcome->schedule.peak;
    const int64_t *figures = outcome->program->device.figures;
    const struct {
        const char *key, *words;
        int64_t peak, limit;
    } uses[] = {{"streams", "streams", peak->streams, figures[FIGURE_STREAMS]},
                {"event_ids", "event ids", result->most_event_ids, figures[FIGURE_EVENT_IDS]},
                {"notifies", "notifies", peak->notifies, figures[FIGURE_NOTIFIES]}};
    Text line = {0};
    Text *json = outputs_add_key(outputs, "limits");
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        text_printf(json, "%s\"%s\": {\"peak\": %lld, \"limit\": %lld}", i ? ", " : "{",
                    uses[i].key, (long long)uses[i].peak, (long long)uses[i].limit);
        if (i == 0 || !outcome->program->input->hides_events) {
            text_printf(&line, "%s%s of %s %s", i ? ", " : "", count_text(uses[i].peak).text,
                        count_text(uses[i].limit).text, uses[i].words);
        }
    }
    text_add_char(json, '}');
    outcome_add_line(outcome, "Peak use of a device: %s.", text_string(&line));
    text_free(&line);
}

static void add_coverage(Outputs *outputs, Outcome *outcome, const CheckResult *result,
                         const char *witness_path) {
    outcome_add_line(outcome, "%s", result->coverage);
    Text *json = outputs_add_key(outputs, "check");
    text_printf(json, "{\"coverage\": \"%s\", \"timings\": %lld, \"untried\": %lld, \"witness\": ",
                result->proven ? "proven" : "searched", (long long)result->timings,
                (long long)result->untried);
    if (result->witness && witness_path) {
        text_add_json(json, witness_path);
        outcome_add_line(outcome, "To see the hang: aclsim run %s", witness_path);
    } else {
        text_add(json, "null");
    }
    text_add_char(json, '}');
    if (result->witness && !witness_path) {
        outcome_add_line(outcome, "--witness FILE writes the timing that hangs as a scenario.");
    } else if (!result->witness && witness_path) {
        outcome_add_line(outcome, "No witness was written, as there is no possible_hang.");
    }
}

static int check(const Arguments *arguments, Outputs *outputs, Program *program,
                 Measurements *measurements, Error *error) {
    const char *witness_path = option_value(arguments, "--witness");
    CheckOptions options = {.progress = arguments->progress};
    if (!option_integer(arguments, "--timings", 1, INT32_MAX, &options.timing_limit, error) ||
        !guard_output(arguments, "--witness", &OUTPUT_YAML, error) ||
        !outputs_open(outputs, arguments, error) ||
        !load_operands(arguments, program, measurements, error)) {
        return error->kind;
    }
    options.keep_calls = outputs_engine_options(outputs).keep_calls;
    CheckResult result;
    Outcome outcome;
    int status = EXIT_CLEAN;
    if (outcome_check(&outcome, program, measurements, options, &result, error) &&
        (!witness_path || !result.witness ||
         scenario_save(result.witness, NULL, SCENARIO_EDITABLE, witness_path, error))) {
        add_coverage(outputs, &outcome, &result, witness_path);
        add_limits(outputs, &outcome, &result);
        status = outputs_finish(outputs, &outcome, error);
    }
    outcome_free(&outcome);
    check_result_free(&result);
    return status;
}

static int run(const Arguments *arguments, Error *error) {
    Outputs outputs = {0};
    Program program = {0};
    Measurements measurements = {0};
    int status = check(arguments, &outputs, &program, &measurements, error);
    outputs_close(&outputs);
    program_free(&program);
    measurements_free(&measurements);
    return status;
}

const Command COMMAND_CHECK = {
    .name = "check",
    .position = 20,
    .usage = "INPUT... [--device D] [--witness FILE] [-o RUN.db] [--json]",
    .summary = "Find the hangs and races that any timing could cause",
    .description =
        "Runs the input as `run` does, then looks for buffer races, for other timings that\n"
        "hang, for redundant syncs and for leaks. It says whether the result is proven\n"
        "for every timing or searched to a bound.",
    .example = "aclsim check decode.yaml --witness hang.yaml\naclsim run hang.yaml",
    .options = OPTIONS,
    .least_operands = 1,
    .most_operands = NONE,
    .run = run};

/* aclsim run: simulates an input and says where its time goes. */
#include "model/base/suggest.h"
#include "tools/cli/outputs.h"
#include "tools/render/terminal.h"
#include "tools/render/time_by_place.h"

enum { DEFAULT_TOP = 20 };

typedef struct {
    int by; /* in BREAKDOWN_WORDS, or -1 */
    int64_t most_rows;
} BreakdownRequest;

static bool read_breakdown(const Arguments *arguments, BreakdownRequest *request, Error *error) {
    const char *word = option_value(arguments, "--by");
    *request = (BreakdownRequest){word ? choice_index(BREAKDOWN_WORDS, word) : -1, DEFAULT_TOP};
    if (word && request->by < 0) {
        (void)fail(error, "aclsim run: --by takes op, module, line or sync, not '%.80s'", word);
        return false;
    }
    return option_integer(arguments, "--top", 1, INT32_MAX, &request->most_rows, error);
}

static int finish_with_breakdown(Outputs *outputs, Outcome *outcome, BreakdownRequest request,
                                 Error *error) {
    Analysis *analysis = &outcome->analysis;
    if (!outcome->program->input->has_timings) {
        (void)fail(error, "aclsim run: --by needs timings, and this input has none");
        return (int)error->kind;
    }
    if (!analysis->attribution.is_known) {
        attribution_find(&analysis->attribution, outcome->program, &outcome->schedule);
    }
    breakdown_write_json(outcome, request.by, outputs_add_key(outputs, "breakdown"));
    int status = outputs_finish(outputs, outcome, error);
    if (!error->kind && !outputs->json) {
        Text text = {0};
        breakdown_write_text(outcome, request.by, (uint32_t)request.most_rows,
                             terminal_has_colour(stdout), &text);
        terminal_print(stdout, &text);
    }
    return status;
}

static int run(const Arguments *arguments, Error *error) {
    Outputs outputs;
    Program program = {0};
    Measurements measurements = {0};
    Outcome outcome = {0};
    BreakdownRequest breakdown = {0};
    int status = EXIT_CLEAN;
    if (outputs_open(&outputs, arguments, error) && read_breakdown(arguments, &breakdown, error) &&
        load_operands(arguments, &program, &measurements, error)) {
        EngineOptions options = outputs_engine_options(&outputs);
        options.keep_calls |= breakdown.by >= 0;
        if (outcome_simulate(&outcome, &program, &measurements, options, error)) {
            status = breakdown.by < 0 ? outputs_finish(&outputs, &outcome, error)
                                      : finish_with_breakdown(&outputs, &outcome, breakdown, error);
        }
    }
    outputs_close(&outputs);
    outcome_free(&outcome);
    program_free(&program);
    measurements_free(&measurements);
    return status;
}

const Command COMMAND_RUN = {
    .name = "run",
    .position = 10,
    .usage =
        "INPUT... [--device D] [-o RUN.db] [--json] [--report FILE.html] [--timeline] [--by WHAT]",
    .summary = "Simulate a profile or a scenario, and show where the time goes or why it hangs",
    .description =
        "INPUT is a scenario, a profiler file or folder, a table of kernels, a recording,\n"
        "a job's logs or console output, a graph dump or a stored run. With - as INPUT,\n"
        "logs or console output are read from standard input.",
    .example = "aclsim run traces/examples/pipeline.yaml --timeline\n"
               "aclsim run ./rank0_ascend_pt --by sync\n"
               "aclsim run ./PROF_000001 -o run.db --report run.html\n"
               "aclsim run ~/ascend/log train.out",
    .options = (const Option[]){OPTIONS_OF_A_RUN,
                                OPTION_STEP,
                                OPTION_RECORDED_ON,
                                {"--by", 0, "WHAT",
                                 "also list time by op, module or line, or list each sync"},
                                {"--top", 0, "N", "how many rows --by shows (20)"},
                                {0}},
    .least_operands = 1,
    .most_operands = NONE,
    .run = run,
};

/* aclsim advise: tries the usual what-ifs, and ranks them by what they gain. */
#include "tools/cli/study/advice.h"
#include "tools/cli/study/session.h"

static bool can_advise(const Outcome *baseline, Error *error) {
    if (baseline->schedule.deadlocked) {
        (void)fail(error, "this program hangs, so it has no time to shorten");
        error_add_help(error, "`aclsim run` on the same input says why it hangs");
        return false;
    }
    return (program_has_timings(baseline->program) && baseline->schedule.makespan_ns) ||
           fail(error, "this input has no timings, so there is no gain to work out");
}

static int run(const Arguments *arguments, Error *error) {
    Outputs outputs;
    StudyOptions options;
    Study study = {0};
    Program program = {0};
    Outcome baseline = {0};
    Ranking ranking = {0};
    EngineOptions engine = {.keep_calls = true, .progress = arguments->progress};
    int status = EXIT_CLEAN;
    if (outputs_open(&outputs, arguments, error) &&
        study_options_read(&options, arguments, error) &&
        load_operands(arguments, &program, error) &&
        outcome_simulate(&baseline, &program, engine, error) && can_advise(&baseline, error) &&
        advice_make_study(&study, &baseline, error) &&
        study_run(&study, &baseline, &options, &outputs, &ranking, error)) {
        options.style.gains_only = true;
        study_finish(&outputs, &ranking, options.style, error);
        /* A change of our own that breaks the program is no fault of the user's. */
        status = outcome_status(&baseline);
    }
    outputs_close(&outputs);
    ranking_free(&ranking);
    outcome_free(&baseline);
    program_free(&program);
    study_free(&study);
    return status;
}

const Command COMMAND_ADVISE = {
    .name = "advise",
    .position = 35,
    .usage = "INPUT... [--device D] [-o RUN.db] [--json] [--report FILE.html]",
    .summary = "Try the usual changes, and rank them by simulated gain",
    .description = "Each change is shown as a study's edit, to refine with `aclsim whatif`.",
    .example = "aclsim advise traces/examples/serial-inference.yaml\n"
               "aclsim advise ./PROF_000001 --report advice.html",
    .options =
        (const Option[]){
            OPTION_DEVICE, OPTION_STORE, OPTION_JSON, OPTION_REPORT, OPTION_TOP, OPTION_JOBS, {0}},
    .least_operands = 1,
    .most_operands = NONE,
    .run = run,
};

/* aclsim advise: tries the usual what-ifs, and ranks them by what they gain. */
#include "sim/study/advice.h"
#include "tools/cli/study_session.h"
#include "traces/study/study_read.h"

static bool read_advice(Study *study, const Outcome *baseline, Error *error) {
    Text text = {0};
    study->is_advice = true;
    bool ok = advice_write_study(baseline, &text, error) &&
              study_parse(study, NULL, text.bytes, text.length, error);
    text_free(&text);
    return ok;
}

static int run(const Arguments *arguments, Error *error) {
    StudySession session;
    EngineOptions engine = {.keep_calls = true, .progress = arguments->progress};
    int status = EXIT_CLEAN;
    bool is_open = study_open(&session, arguments, error);
    session.options.prints_only_table = !session.outputs.json;
    if (is_open && study_run_baseline(&session, engine, error) &&
        read_advice(&session.study, &session.baseline, error) &&
        study_run_variants(&session, error)) {
        session.style.gains_only = true;
        study_finish(&session, error);
        /* A change of our own that breaks the program is no fault of the user's. */
        status = outcome_status(&session.baseline);
    }
    study_close(&session);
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
    .options = (const Option[]){OPTION_DEVICE,
                                OPTION_STEP,
                                OPTION_RECORDED_ON,
                                OPTION_DATAFLOW,
                                OPTION_STORE,
                                OPTION_JSON,
                                OPTION_REPORT,
                                OPTION_TOP,
                                OPTION_JOBS,
                                {0}},
    .least_operands = 1,
    .most_operands = NONE,
    .run = run,
};

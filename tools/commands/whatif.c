/* aclsim whatif: runs a baseline and its variants, and ranks them. */
#include "tools/cli/edit_flags.h"
#include "tools/cli/study_session.h"
#include "traces/study/study_read.h"

static bool read_study(Study *study, const Arguments *arguments, Error *error) {
    vec_each (i, &arguments->given) {
        const GivenOption *given = &arguments->given.items[i];
        if (string_equal(given->option->name, "--study") &&
            !study_load(study, given->value, error)) {
            return false;
        }
    }
    if (!edit_flags_read(study, arguments, error)) {
        return false;
    }
    if (!study->variants.count) {
        (void)fail(error, "whatif needs --study FILE, or an edit such as --scale-host 0.5");
        error_add_help(error, "`aclsim advise INPUT` tries the usual changes by itself");
        return false;
    }
    return true;
}

static int run(const Arguments *arguments, Error *error) {
    StudySession session;
    bool ok = study_open(&session, arguments, error);
    session.options.prints_only_table = !session.outputs.json;
    ok = ok && read_study(&session.study, arguments, error) &&
         study_run_baseline(&session, outputs_engine_options(&session.outputs), error) &&
         study_run_variants(&session, error);
    int status = ok ? study_finish(&session, error) : EXIT_CLEAN;
    study_close(&session);
    return status;
}

const Command COMMAND_WHATIF = {
    .name = "whatif",
    .position = 30,
    .usage = "INPUT... [--study FILE] [EDIT...] [-o RUN.db] [--json] [--report FILE.html]",
    .summary = "Simulate changes to a program, and rank them against its baseline",
    .description = "A study lists named variants, each a list of edits; the edit options together\n"
                   "make one more. F, N, TIME, VALUE and D may be swept: 1,2,4 or 0.1..1:0.1.",
    .example = "aclsim whatif traces/examples/serial-inference.yaml --study "
               "traces/examples/studies/serial-inference.yaml\n"
               "aclsim whatif ./PROF_000001 --scale '*MatMul*=0.5' --scale-host 0.25,0.5,1",
    .options =
        (const Option[]){{"--study", 0, "FILE", "the variants to try"},
                         EDIT_FLAGS(EDIT_FLAG_OPTION) OPTION_DEVICE,
                         OPTION_STEP,
                         OPTION_RECORDED_ON,
                         OPTION_DATAFLOW,
                         OPTION_STORE,
                         OPTION_JSON,
                         OPTION_REPORT,
                         OPTION_TOP,
                         OPTION_JOBS,
                         {"--keep", 0, "N", "store the schedules of the best N variants only"},
                         {"--shard", 0, "K/N", "run part K of N, from 1, for `aclsim merge`"},
                         {0}},
    .least_operands = 1,
    .most_operands = NONE,
    .run = run,
};

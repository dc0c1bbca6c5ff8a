/* aclsim report: one HTML page from a stored run, or from any input. */
#include "tools/report/report.h"

#include "tools/cli/stored_input.h"

static int report(const Arguments *arguments, Error *error) {
    const char *path = option_required(arguments, "--output", error);
    StoredInput input = {0};
    uint32_t variant = 0;
    if (path && option_run(arguments, "--run", &variant, error) &&
        guard_output(arguments, "--output", &OUTPUT_REPORT, error) &&
        stored_input_open(&input, arguments, error)) {
        report_write(&input.reader, variant, path, arguments->progress, error);
    }
    stored_input_close(&input);
    return EXIT_CLEAN;
}

const Command COMMAND_REPORT = {
    .name = "report",
    .position = 50,
    .usage = "RUN.db -o FILE.html [--run N]",
    .summary = "Draw a run or a study as one HTML page that works offline",
    .description = "Any other input is simulated first.",
    .example = "aclsim report run.db -o run.html",
    .options = (const Option[]){{"--output", 'o', "FILE.html", "the page to write"},
                                {"--run", 0, "N", "the variant of a study to open the page with"},
                                OPTION_DEVICE,
                                OPTION_STEP,
                                OPTION_RECORDED_ON,
                                {0}},
    .least_operands = 1,
    .most_operands = NONE,
    .run = report,
};

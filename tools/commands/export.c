/* aclsim export: a schedule for Perfetto or a spreadsheet, or a program for editing by hand. */
#include "model/base/suggest.h"
#include "sim/store/stored.h"
#include "tools/cli/guard.h"
#include "tools/cli/stored_input.h"
#include "traces/export/chrome.h"
#include "traces/export/task_table.h"
#include "traces/scenario/scenario.h"

typedef enum { FORMAT_CHROME, FORMAT_CSV, FORMAT_SCENARIO } Format;

static const char *const FORMAT_WORDS[] = {"chrome", "csv", "scenario", NULL};
static const OutputKind OUTPUT_CHROME = {"a trace", CHROME_TRACE_MARK, 0};
static const OutputKind OUTPUT_CSV = {"a table of tasks", TASK_TABLE_HEADER, 0};
static const OutputKind *const FORMAT_KINDS[] = {&OUTPUT_CHROME, &OUTPUT_CSV, &OUTPUT_YAML};

static bool read_format(const Arguments *arguments, const char *path, Format *format,
                        Error *error) {
    const char *word = option_value(arguments, "--format");
    if (!word) {
        word = string_ends_with(path, ".json")                                     ? "chrome"
               : string_ends_with(path, ".csv")                                    ? "csv"
               : string_ends_with(path, ".yaml") || string_ends_with(path, ".yml") ? "scenario"
                                                                                   : NULL;
    }
    if (!word) {
        return fail(error, "aclsim export: give --format chrome, csv or scenario");
    }
    int index = choice_index(FORMAT_WORDS, word);
    if (index < 0) {
        (void)fail(error, "aclsim export: unknown format '%s'", word);
        suggest_among(error, word, FORMAT_WORDS);
        return false;
    }
    *format = (Format)index;
    return true;
}

static bool load_run(const Arguments *arguments, uint32_t run, Program *program,
                     Measurements *measurements, Error *error) {
    if (!run) {
        return load_operands(arguments, program, measurements, error);
    }
    InputRequest request = {arguments->operands.items,
                            1,
                            option_value(arguments, "--device"),
                            option_value(arguments, "--recorded-on"),
                            arguments->progress,
                            measurements,
                            run};
    /* Only a run database has numbered runs, and opening one says why another file is none. */
    sqlite3 *database = stored_open(request.paths[0], error);
    bool is_stored = database != NULL;
    sqlite3_close(database);
    return is_stored && option_step(arguments, &request.step, error) &&
           input_load(&request, program, error);
}

static void export_program(const Arguments *arguments, uint32_t run, const char *path,
                           Error *error) {
    Program program = {0};
    Measurements measurements = {0};
    if (load_run(arguments, run, &program, &measurements, error)) {
        scenario_save(&program, &measurements, SCENARIO_EDITABLE, path, error);
    }
    program_free(&program);
    measurements_free(&measurements);
}

static void export_schedule(const Arguments *arguments, uint32_t run, Format format,
                            const char *path, Error *error) {
    StoredInput input;
    Timeline timeline = {0};
    OutputFile file;
    if (stored_input_open(&input, arguments, error) &&
        stored_read_timeline(&timeline, &input.reader, run, error) &&
        output_file_open(&file, path, error)) {
        (format == FORMAT_CHROME ? chrome_trace_write : task_table_write)(&timeline, &file);
        output_file_commit(&file, error);
    }
    timeline_free(&timeline);
    stored_input_close(&input);
}

static int export(const Arguments *arguments, Error *error) {
    const char *path = option_required(arguments, "--output", error);
    Format format = FORMAT_CHROME;
    uint32_t run = 0;
    if (!path || !read_format(arguments, path, &format, error) ||
        !option_run(arguments, "--run", &run, error) ||
        !guard_output(arguments, "--output", FORMAT_KINDS[format], error)) {
        return (int)error->kind;
    }
    if (format == FORMAT_SCENARIO) {
        export_program(arguments, run, path, error);
    } else {
        export_schedule(arguments, run, format, path, error);
    }
    return EXIT_CLEAN;
}

const Command COMMAND_EXPORT = {
    .name = "export",
    .position = 55,
    .usage = "INPUT... --format chrome|csv|scenario -o FILE [--run N]",
    .summary = "Write a run for Perfetto or a spreadsheet, or as a scenario to edit",
    .description = "Without --format, the file's ending decides: .json, .csv or .yaml.",
    .example = "aclsim export run.db --format chrome -o trace.json\n"
               "aclsim export ./PROF_000001 --format scenario -o step.yaml",
    .options =
        (const Option[]){{"--format", 0, "FORMAT", "chrome, csv or scenario"},
                         {"--output", 'o', "FILE", "the file to write; - is standard output"},
                         {"--run", 0, "N", "which run of a stored study, if not the first"},
                         OPTION_DEVICE,
                         OPTION_STEP,
                         OPTION_RECORDED_ON,
                         {0}},
    .least_operands = 1,
    .most_operands = NONE,
    .run = export,
};

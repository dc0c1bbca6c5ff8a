/* aclsim calibrate: a device file from profiles, operator tables and experiments. */
#include "model/base/output_file.h"
#include "model/base/paths.h"
#include "model/base/sorting.h"
#include "model/base/suggest.h"
#include "sim/costing/timing_fit.h"
#include "tools/cli/guard.h"
#include "tools/cli/outputs.h"
#include "tools/render/device_text.h"
#include "tools/render/error_table.h"
#include "tools/render/experiment_table.h"
#include "tools/render/terminal.h"
#include "traces/input.h"
#include "traces/profile/profile.h"
#include "traces/scenario/measured_span.h"
#include "traces/table/op_samples.h"
#include "traces/table/op_table.h"

#include <string.h>

typedef struct {
    const Arguments *arguments;
    bool wants_timing, wants_operators, wants_sharing;
    Samples samples;
    TimingEvidence timing;
    Experiments experiments;
    Names source_names;
    Ids timing_sources, sharing_sources;
    Device device; /* --base, or else the first capture's chip */
    Error *error;
} Calibration;

static char *last_path_part(const char *path) {
    size_t end = strlen(path);
    while (end > 1 && path[end - 1] == '/') {
        end--;
    }
    const char *slash = memrchr(path, '/', end);
    const char *start = slash && end > 1 ? slash + 1 : path;
    return string_printf("%.*s", (int)(path + end - start), start);
}

static char *source_of(const Calibration *calibration, const char *path) {
    const char *given = option_value(calibration->arguments, "--source");
    return given ? string_copy(given) : last_path_part(path);
}

static bool add_table(Calibration *calibration, const char *path, const char *source) {
    return !calibration->wants_operators ||
           op_table_add_samples(&calibration->samples, path,
                                option_value(calibration->arguments, "--op"), source,
                                calibration->error);
}

static bool check_chip(Calibration *calibration, const Program *program, const char *path) {
    Device *device = &calibration->device;
    if (!device->name) {
        *device = device_clone(&program->device);
    }
    if (option_value(calibration->arguments, "--base") ||
        device->built_in == program->device.built_in) {
        return true;
    }
    (void)fail_at(calibration->error, path, 0, "is from an %s, but an earlier input is from an %s",
                  program->device.name, device->name);
    error_add_help(calibration->error, "calibrate each chip by itself, or name one with --base");
    return false;
}

/* Takes over the program. Experiments from several chips may be fitted together. */
static void add_experiment(Calibration *calibration, Program *program, const char *path,
                           const char *source, int64_t measured_ns) {
    if (!calibration->device.name) {
        calibration->device = device_clone(&program->device);
    }
    if (calibration->wants_sharing) {
        vec_push(&calibration->experiments,
                 (Experiment){last_path_part(path), *program, measured_ns});
        program_init(program);
        source_list_add(&calibration->sharing_sources,
                        names_add(&calibration->source_names, source));
    }
}

static bool add_measured(Calibration *calibration, const Program *program,
                         const Measurements *measurements, const char *path, const char *source) {
    if (!check_chip(calibration, program, path)) {
        return false;
    }
    if (calibration->wants_timing) {
        timing_evidence_add(&calibration->timing, program, measurements);
        source_list_add(&calibration->timing_sources,
                        names_add(&calibration->source_names, source));
    }
    if (calibration->wants_operators) {
        samples_add_program(&calibration->samples, program, source);
    }
    return true;
}

static bool refuse_unmeasured(const char *path, Error *error) {
    (void)fail_at(error, path, 0,
                  "holds no measured times: calibrate needs a profile, a recording or a table");
    error_add_help(error, "a scenario counts if it starts with its measured device span, as in "
                          "'# measured_ns: 8720000'");
    return false;
}

static bool add_capture(Calibration *calibration, const char *path, const char *source) {
    Program program;
    Measurements measurements = {0};
    InputRequest request = {.paths = &path,
                            .path_count = 1,
                            .progress = calibration->arguments->progress,
                            .measurements = &measurements};
    bool ok = option_step(calibration->arguments, &request.step, calibration->error) &&
              input_load(&request, &program, calibration->error);
    int64_t measured_ns = NO_TIME;
    if (ok && program.input->is_measured) {
        ok = add_measured(calibration, &program, &measurements, path, source);
    } else if (ok) {
        ok = !program.input->is_authored ||
             measured_span_read(path, &measured_ns, calibration->error);
        ok = ok && (measured_ns != NO_TIME || refuse_unmeasured(path, calibration->error));
    }
    if (ok && measured_ns != NO_TIME) {
        add_experiment(calibration, &program, path, source, measured_ns);
    }
    program_free(&program);
    measurements_free(&measurements);
    return ok;
}

static void report_skipped(const char *path) {
    Text line = {0};
    text_add_visible(&line, path);
    fprintf(stderr, "%s: skipped, as it has no shapes and durations of kernels\n",
            text_string(&line));
    text_free(&line);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* A fit depends a little on the order of its inputs, so this lists them as a shell's * does. */
static Paths list_files(const char *folder, const char *glob) {
    Paths paths = folder_list(folder, glob);
    vec_sort(&paths, compare_paths);
    return paths;
}

static bool add_tables(Calibration *calibration, const Paths *tables, const char *source) {
    /* If no table has samples, reading the first says what it lacks. */
    bool skips = false;
    vec_each (i, tables) {
        skips = skips || op_table_has_samples(tables->items[i]);
    }
    vec_each (i, tables) {
        if (skips && !op_table_has_samples(tables->items[i])) {
            report_skipped(tables->items[i]);
        } else if (!add_table(calibration, tables->items[i], source)) {
            return false;
        }
    }
    return true;
}

/* A folder with neither tables nor scenarios is taken as one input. */
static bool add_folder(Calibration *calibration, const char *folder, const char *source) {
    Paths tables = list_files(folder, "*.[cC][sS][vV]*");
    Paths scenarios = tables.count ? (Paths){0} : list_files(folder, "*.y*ml");
    bool ok = tables.count || scenarios.count ? add_tables(calibration, &tables, source)
                                              : add_capture(calibration, folder, source);
    for (uint32_t i = 0; ok && i < scenarios.count; i++) {
        ok = add_capture(calibration, scenarios.items[i], source);
    }
    paths_free(&tables);
    paths_free(&scenarios);
    return ok;
}

static bool add_input(Calibration *calibration, const char *path) {
    bool is_folder = path_is_folder(path);
    char *source = source_of(calibration, path);
    bool ok = false;
    if (is_folder && !profile_is_in_folder(path, false)) {
        ok = add_folder(calibration, path, source);
    } else if (!is_folder && (string_ends_with(path, ".csv") || op_table_recognise(path))) {
        ok = add_table(calibration, path, source);
    } else {
        ok = add_capture(calibration, path, source);
    }
    free(source);
    return ok;
}

static bool choose_device(Calibration *calibration) {
    if (calibration->device.name) {
        return true;
    }
    fprintf(stderr, "tables do not name their chip: starting from %s (--base chooses another)\n",
            DEFAULT_DEVICE_NAME);
    return device_load(&calibration->device, DEFAULT_DEVICE_NAME, calibration->error);
}

static void rename_device(Device *device, const Arguments *arguments) {
    const char *given = option_value(arguments, "--name");
    char *name = given ? string_copy(given) : last_path_part(option_value(arguments, "--output"));
    char *extension = given ? NULL : strrchr(name, '.');
    if (extension && extension > name) {
        *extension = '\0';
    }
    free(device->name);
    device->name = name;
}

static bool fit_sharing_and_timing(Calibration *calibration, CalibrationOptions options) {
    char *sharing_source =
        source_list_text(&calibration->source_names, &calibration->sharing_sources);
    char *timing_source =
        source_list_text(&calibration->source_names, &calibration->timing_sources);
    bool ok = !calibration->experiments.count ||
              calibrate_sharing(&calibration->device, &calibration->experiments, sharing_source,
                                options.cross_validates, options.progress, calibration->error);
    if (ok) {
        calibrate_timing(&calibration->device, &calibration->timing, timing_source);
    }
    free(sharing_source);
    free(timing_source);
    return ok;
}

static void fit_and_save(Calibration *calibration) {
    const Arguments *arguments = calibration->arguments;
    Device *device = &calibration->device;
    Device base = device_clone(device);
    CalibrationOptions options = {!option_value(arguments, "--quick"), arguments->progress};
    if (!fit_sharing_and_timing(calibration, options)) {
        device_free(&base);
        return;
    }
    samples_finish(&calibration->samples);
    CalibrationReport report = calibrate_operators(device, &calibration->samples, options);
    if (option_value(arguments, "--unprofiled")) {
        device_switch_profiler(device, false);
    }
    rename_device(device, arguments);
    Text text = {0};
    const char *path = option_value(arguments, "--output");
    text_add(&text, WRITTEN_YAML_MARK " calibrate.\n");
    device_write_file(device, &text);
    if (output_file_save(path, &text, calibration->error)) {
        device_text_write_changes(device, &base, &text);
        if (report.types.count) {
            text_add(&text, options.cross_validates
                                ? "Operators, with errors on shapes left out of the fit:\n"
                                : "Operators:\n");
            error_table_write(&report, &text);
        }
        if (calibration->experiments.count) {
            experiment_table_write(&calibration->experiments, &text);
        }
        if (!text.length) {
            fprintf(stderr, "the inputs gave nothing new%s, so the file equals its base\n",
                    option_value(arguments, "--only") ? " for the part that --only names" : "");
        }
        terminal_print(output_is_standard(path) ? stderr : stdout, &text);
    }
    text_free(&text);
    calibration_report_free(&report);
    device_free(&base);
}

static bool read_options(Calibration *calibration) {
    static const char *const parts[] = {"timing", "operators", "sharing", NULL};
    const Arguments *arguments = calibration->arguments;
    Error *error = calibration->error;
    const char *only = option_value(arguments, "--only");
    const char *base = option_value(arguments, "--base");
    if (only && choice_index(parts, only) < 0) {
        (void)fail(error, "aclsim calibrate: --only cannot be '%s'", only);
        suggest_among(error, only, parts);
        return false;
    }
    calibration->wants_timing = !only || string_equal(only, "timing");
    calibration->wants_operators = !only || string_equal(only, "operators");
    calibration->wants_sharing = !only || string_equal(only, "sharing");
    return option_required(arguments, "--output", error) &&
           guard_output(arguments, "--output", &OUTPUT_YAML, error) &&
           (!base || device_load(&calibration->device, base, error));
}

static int run(const Arguments *arguments, Error *error) {
    Calibration calibration = {.arguments = arguments, .error = error};
    bool ok = read_options(&calibration);
    for (const char *const *path = arguments->operands.items; ok && *path; path++) {
        ok = add_input(&calibration, *path);
    }
    if (ok && choose_device(&calibration)) {
        fit_and_save(&calibration);
    }
    samples_free(&calibration.samples);
    timing_evidence_free(&calibration.timing);
    experiments_free(&calibration.experiments);
    vec_free(&calibration.timing_sources);
    vec_free(&calibration.sharing_sources);
    names_free(&calibration.source_names);
    device_free(&calibration.device);
    return EXIT_CLEAN;
}

static const Option OPTIONS[] = {
    {"--output", 'o', "DEVICE.yaml", "the device file to write"},
    {"--base", 0, "D", "the device to start from (default: the profiles' chip)"},
    {"--name", 0, "NAME", "the new device's name (default: the file's)"},
    {"--source", 0, "TEXT", "what to credit the measurements to (default: the inputs' names)"},
    {"--only", 0, "PART", "fit only 'timing', 'operators' or 'sharing'"},
    {"--op", 0, "TYPE", "the operator of a table with no type column (default: from its name)"},
    {"--unprofiled", 0, NULL, "leave the profiler's overhead switched off in the file"},
    {"--quick", 0, NULL, "skip cross-validation, which takes most of the time"},
    OPTION_STEP,
    {0},
};

const Command COMMAND_CALIBRATE = {
    .name = "calibrate",
    .position = 80,
    .usage = "INPUT... [--base D] -o DEVICE.yaml",
    .summary = "Fit a device file from profiles and operator tables",
    .description =
        "An INPUT is a profile, a recording, an op_summary or kernel_details table, or a folder "
        "of\n"
        "such tables. Profiles give host costs, latencies and gaps; anything with shapes gives\n"
        "operator costs. It prints each operator's error on shapes left out of the fit.\n"
        "Scenarios that start with '# measured_ns: N', or a folder of them, fit the sharing model.",
    .example = "aclsim calibrate PROF_000001 --base atlas-a2 -o mine.yaml\n"
               "aclsim run job.yaml --device mine.yaml+noprofiler",
    .options = OPTIONS,
    .least_operands = 1,
    .most_operands = NONE,
    .run = run,
};

/* aclsim exec: runs a program on the virtual runtime, then replays the log of its calls. */
#include "model/base/paths.h"
#include "model/base/units.h"
#include "tools/cli/launcher.h"
#include "tools/cli/outputs.h"
#include "tools/virtual/settings.h"
#include "traces/recording/cost_table.h"
#include "traces/recording/recording.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#define LOG_NAME "calls"

/* The program may change folder, so it gets files by their whole paths. */
static void pass_on(const char *variable, const char *value, bool is_file) {
    if (value) {
        char *path = is_file ? launcher_absolute_path(value) : NULL;
        setenv(variable, path ? path : value, true);
        free(path);
    }
}

/* Checks the settings here, where a mistake can be reported before the program starts. */
static bool prepare(const Arguments *arguments, Program *program, Error *error) {
    const char *device = launcher_setting(arguments, "--device", DEVICE_VARIABLE);
    const char *costs = launcher_setting(arguments, "--costs", COSTS_VARIABLE);
    const char *patience = launcher_setting(arguments, "--patience", PATIENCE_VARIABLE);
    int64_t patience_ns = 0;
    const char *problem =
        patience ? quantity_parse(QUANTITY_DURATION, patience, &patience_ns) : NULL;
    CostTable table = {0};
    bool ok = (!problem || fail(error, "--patience: '%s' %s", patience, problem)) &&
              device_load(&program->device, device ? device : DEFAULT_DEVICE_NAME, error) &&
              (!costs || cost_table_load(&table, costs, error)) &&
              launcher_use_virtual_runtime(error);
    cost_table_free(&table);
    pass_on(DEVICE_VARIABLE, device, device && !device_is_built_in(device));
    pass_on(COSTS_VARIABLE, costs, true);
    pass_on(PATIENCE_VARIABLE, patience, false);
    pass_on(GUARD_VARIABLE, option_value(arguments, "--guard") ? "1" : NULL, false);
    pass_on(REAL_CLOCKS_VARIABLE, option_value(arguments, "--real-clocks") ? "1" : NULL, false);
    return ok;
}

/* NULL on failure. */
static char *make_log_folder(Error *error) {
    const char *temporary = getenv("TMPDIR");
    char *parent = launcher_absolute_path(temporary && *temporary ? temporary : "/tmp");
    char *folder = string_printf("%s/aclsim-XXXXXX", parent);
    if (mkdtemp(folder)) {
        char *path = string_printf("%s/" LOG_NAME, folder);
        setenv(CALL_LOG_VARIABLE, path, true);
        free(path);
    } else {
        (void)fail_output(error, parent, "cannot make a folder for the log: %s", strerror(errno));
        error_add_help(error, "set TMPDIR to a folder that can be written");
        free(folder);
        folder = NULL;
    }
    free(parent);
    return folder;
}

static int is_log(const struct dirent *item) { return string_starts_with(item->d_name, LOG_NAME); }

/* A log for each process that used the runtime: the first to do so, then the rest by process id. */
static Paths list_logs(const char *folder) {
    Paths logs = {0};
    struct dirent **items = NULL;
    int count = scandir(folder, &items, is_log, versionsort);
    for (int i = 0; i < count; i++) {
        vec_push(&logs, string_printf("%s/%s", folder, items[i]->d_name));
        free(items[i]);
    }
    free(items);
    return logs;
}

static bool check_logs(const Paths *logs, bool *has_hung, Error *error) {
    vec_each (i, logs) {
        RecordingHeader header = recording_header(logs->items[i]);
        *has_hung |= header.ending == ENDING_HANG;
        if (header.lost_errno || !header.version) {
            (void)fail_output(error, logs->items[i], "cannot log the program's calls: %s",
                              strerror(header.lost_errno ? header.lost_errno : ENOSPC));
            error_add_help(error, "set TMPDIR to a folder with more room");
            return false;
        }
    }
    return true;
}

static bool is_whole(const Program *program) {
    vec_each (i, &program->blocks) {
        if (program->blocks.items[i].open) {
            return false;
        }
    }
    return true;
}

/* The run as it went, with its races. Other timings are for `check`. */
static bool replay(Outcome *outcome, const Program *program, EngineOptions options, Error *error) {
    if (!is_whole(program)) {
        return outcome_simulate(outcome, program, NULL, options, error);
    }
    CheckOptions check = {.quick = true,
                          .keep_calls = options.keep_calls,
                          .timing_limit = 1,
                          .progress = options.progress};
    CheckResult result;
    bool ok = outcome_check(outcome, program, NULL, check, &result, error);
    check_result_free(&result);
    return ok;
}

static void describe_exit(Outputs *outputs, Outcome *outcome, Exit ended, bool has_hung) {
    text_add_integer(outputs_add_key(outputs, "exit_status"), ended.status);
    if (has_hung && !outcome->schedule.deadlocked) {
        outcome_add_line(outcome, "The program was ended because its threads wait for each other "
                                  "outside the runtime, or keep retrying a call.");
    } else if (ended.signal) {
        outcome_add_line(outcome, "The program was ended by signal %d (%s).", ended.signal,
                         strsignal(ended.signal));
    } else if (ended.status && !has_hung) {
        outcome_add_line(outcome, "The program exited with status %d.", ended.status);
    }
}

static int report(Outputs *outputs, Program *program, const Paths *logs, Exit ended, Error *error) {
    const Arguments *arguments = outputs->arguments;
    if (!logs->count) {
        fprintf(stderr, "aclsim: %s made no call to the virtual runtime\n",
                arguments->operands.items[0]);
        return ended.status;
    }
    bool has_hung = false;
    Outcome outcome = {0};
    int status = EXIT_CLEAN;
    if (check_logs(logs, &has_hung, error) &&
        recording_load((const char *const *)logs->items, logs->count, arguments->progress, program,
                       error) &&
        replay(&outcome, program, outputs_engine_options(outputs), error)) {
        describe_exit(outputs, &outcome, ended, has_hung);
        status = outputs_finish(outputs, &outcome, error);
    }
    outcome_free(&outcome);
    return has_hung ? EXIT_FINDINGS : ended.status ? ended.status : status;
}

static int run(const Arguments *arguments, Error *error) {
    Outputs outputs;
    Program program;
    program_init(&program);
    int status = EXIT_CLEAN;
    char *folder = outputs_open(&outputs, arguments, error) && prepare(arguments, &program, error)
                       ? make_log_folder(error)
                       : NULL;
    Exit ended;
    if (folder && launcher_run(arguments, outputs.json, &ended, error)) {
        Paths logs = list_logs(folder);
        program.source = names_add(&program.names, arguments->operands.items[0]);
        status = report(&outputs, &program, &logs, ended, error);
        vec_each (i, &logs) {
            unlink(logs.items[i]);
        }
        paths_free(&logs);
    }
    if (folder) {
        rmdir(folder);
    }
    free(folder);
    outputs_close(&outputs);
    program_free(&program);
    return status;
}

const Command COMMAND_EXEC = {
    .name = "exec",
    .position = 70,
    .usage = "[--device D] [--costs FILE] [-o RUN.db] [--json] -- APP...",
    .summary = "Run an AscendCL program on the virtual runtime, with no NPU",
    .description =
        "Build the program against aclsim's acl/acl.h (pkg-config aclsim), with -g for source\n"
        "lines. A hang ends it with a report and status 1; otherwise a failing program's own\n"
        "status is passed on. With --json, the program's output goes to standard error.",
    .example = "cc -g app.c $(pkg-config --cflags --libs aclsim) -o app\n"
               "aclsim exec -o run.db -- ./app",
    .options =
        (const Option[]){
            OPTIONS_OF_A_RUN,
            {"--costs", 0, "FILE",
             "durations by kernel and model name: YAML, or an operator table"},
            {"--patience", 0, "TIME",
             "real time of mere polling that counts as a hang (default " DEFAULT_PATIENCE ")"},
            {"--guard", 0, NULL,
             "catch the host touching device memory, or a queued copy's buffer"},
            {"--real-clocks", 0, NULL,
             "let the program read the system's clocks, not virtual time"},
            {0}},
    .least_operands = 1,
    .most_operands = NONE,
    .runs_program = true,
    .run = run,
};

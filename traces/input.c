#include "traces/input.h"

#include "model/base/input_file.h"
#include "sim/costing/recorded_contention.h"
#include "sim/costing/recost.h"
#include "sim/dependencies/dataflow.h"
#include "sim/edit/one_step.h"
#include "sim/engine/engine.h"
#include "sim/program/scopes.h"
#include "sim/program/step_pattern.h"
#include "sim/program/unmodelled.h"
#include "sim/program/unroll.h"
#include "sim/store/sqlite_header.h"
#include "traces/execution_trace/execution_trace.h"
#include "traces/graph_dump/graph_dump.h"
#include "traces/input_format.h"
#include "traces/plog/plog.h"
#include "traces/profile/profile.h"
#include "traces/recording/recording.h"
#include "traces/scenario/scenario.h"
#include "traces/stored_run.h"
#include "traces/table/op_table.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Databases and JSON that are nothing else go to the profile reader, which says what they lack. */
static bool recognises_profile(const InputSample *sample) {
    char first = sample_first_character(sample);
    return sample->is_folder ? profile_is_in_folder(sample->path, true)
                             : sample_is_sqlite(sample) || first == '[' || first == '{' ||
                                   op_table_recognise(sample->path);
}

static bool recognises_recording(const InputSample *sample) {
    return recording_detect(sample->head, sample->head_length);
}

static bool load_recording(const InputRequest *request, Program *program, Error *error) {
    return recording_load(request->paths, request->path_count, request->progress, program, error);
}

/* A profiler's folder may hold logs too. */
static bool recognises_log(const InputSample *sample) {
    return !(sample->is_folder && profile_is_in_folder(sample->path, false)) &&
           plog_recognises(sample);
}

/* The first format that recognises a path reads it, so the stricter tests come first. */
static const InputFormat FORMATS[] = {
    {"a stored run", stored_run_recognises, stored_run_load, false},
    {"a recording", recognises_recording, load_recording, true},
    {"a scenario", scenario_recognises, scenario_load, false},
    {"a graph dump", graph_dump_recognises, graph_dump_load, true},
    {"a CANN log", recognises_log, plog_load, true},
    {"a profile", recognises_profile, profile_load, true},
};

bool sample_is_sqlite(const InputSample *sample) {
    return string_equal(sample->head, SQLITE_FILE_MAGIC);
}

char sample_first_character(const InputSample *sample) {
    return sample->head[strspn(sample->head, " \t\r\n")];
}

static void fail_unrecognised(const InputSample *sample, Error *error) {
    if (!sample->is_folder && !sample_first_character(sample) &&
        strlen(sample->head) == sample->head_length) {
        (void)fail_at(error, sample->path, 0, "the file is empty");
        return;
    }
    (void)fail_at(error, sample->path, 0, "%s",
                  sample->is_folder ? "no profile, CANN log or graph dump lies in this folder"
                                    : "not a kind of input that aclsim reads");
    if (string_starts_with(sample->head, "PK\3\4") ||
        (sample->head_length > 262 && memcmp(sample->head + 257, "ustar", 5) == 0)) {
        error_add_help(error, "this is an archive; unpack it and give the folder");
        return;
    }
    Text kinds = {0};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const char *separator = i + 1 == COUNT_OF(FORMATS) ? " or " : ", ";
        text_printf(&kinds, "%s%s", i ? separator : "", FORMATS[i].what);
    }
    error_add_help(error, "give %s", text_string(&kinds));
    error_add_help(error, "a scenario is a YAML file that starts with 'aclsim: 1'");
    text_free(&kinds);
}

/* NULL on failure. */
static const InputFormat *find_format(const char *path, Error *error) {
    /* Standard input cannot be sampled and read again. Only logs are read in a single pass. */
    for (size_t i = 0; string_equal(path, STANDARD_INPUT_PATH) && i < COUNT_OF(FORMATS); i++) {
        if (FORMATS[i].load == plog_load) {
            return &FORMATS[i];
        }
    }
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
        (void)fail_at(error, path, 0, "cannot open: %s", strerror(errno));
        return NULL;
    }
    if (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode)) {
        (void)fail_at(error, path, 0, "not a file or a folder");
        error_add_help(error, "inputs are read more than once; save this one to a file first");
        return NULL;
    }
    Text head = {0};
    const InputFormat *format = NULL;
    if (S_ISDIR(status.st_mode) || input_file_peek(path, INPUT_SAMPLE_BYTES, &head, error)) {
        InputSample sample = {path, S_ISDIR(status.st_mode), text_string(&head), head.length};
        for (size_t i = 0; !format && i < COUNT_OF(FORMATS); i++) {
            format = FORMATS[i].recognises(&sample) ? &FORMATS[i] : NULL;
        }
        if (!format) {
            fail_unrecognised(&sample, error);
        }
    }
    text_free(&head);
    return format;
}

static const InputFormat *find_common_format(const InputRequest *request, Error *error) {
    const InputFormat *format = find_format(request->paths[0], error);
    for (uint32_t i = 1; format && i < request->path_count; i++) {
        const InputFormat *other = find_format(request->paths[i], error);
        if (other == format && format->takes_several) {
            continue;
        }
        /* A profile of the same run gives a recording its durations. */
        if (other && other->load == profile_load && format->load == load_recording) {
            continue;
        }
        if (other && other->load == load_recording && format->load == profile_load) {
            format = other;
            continue;
        }
        if (other) {
            (void)fail_at(error, request->paths[i], 0, "%s cannot be combined with %s (%s)",
                          other->what, format->what, request->paths[0]);
            error_add_help(error, "run them one at a time");
        }
        return NULL;
    }
    return format;
}

static void change_device(Program *program, Measurements *measurements, Device *device) {
    const char *measured = program->device.name;
    if (measurements->recorded.count && measured && !measurements->moved_from &&
        !string_equal(measured, device->name)) {
        measurements->moved_from = names_add(&program->names, measured);
    }
    DeviceEdit change = {0};
    program_change_device(program, device, program->input->is_profiled ? &change : NULL);
    if (change.shapeless) {
        program_add_unmodelled(program, (Place){0},
                               "%s kernel%s without shapes or on the AI CPU cannot be costed for "
                               "%s, and the recorded time stands in",
                               count_text(change.shapeless).text, plural(change.shapeless),
                               program->device.name);
    }
    vec_free(&change.estimates);
}

/* For a capture that an earlier release stored, and for any other input once a step is asked for.
 */
static bool add_missing_steps(Program *program, bool is_asked, Error *error) {
    bool has_loops = program_has_loops(program);
    if (program_has_steps(program) || !(is_asked || (program->input->is_profiled && !has_loops))) {
        return true;
    }
    if (has_loops && !program_unroll(program, error)) {
        return false;
    }
    Schedule schedule = {0};
    Ids order = {0};
    bool ok = simulate(program, (EngineOptions){.keep_calls = true}, &schedule, error);
    vec_each (i, &schedule.calls) {
        vec_push(&order, schedule.calls.items[i].call);
    }
    program_infer_steps(program, &order);
    vec_free(&order);
    schedule_free(&schedule);
    return ok;
}

/* What recorded tasks lost to each other is worked out on the device that they ran on, or else on
 * the chosen one. On a device where nothing is shared they keep their recorded times. */
static bool choose_device(Program *program, Measurements *measurements, Device *chosen,
                          Error *error) {
    if (chosen) {
        if (chosen->figures[FIGURE_HAS_CONTENTION]) {
            program_undo_recorded_contention(program, measurements);
        }
        change_device(program, measurements, chosen);
    } else if (!program->device.name &&
               !device_load(&program->device, DEFAULT_DEVICE_NAME, error)) {
        return false;
    }
    program_undo_recorded_contention(program, measurements);
    return true;
}

/* Whether the path leads to the same file or folder as one of those before it. */
static bool repeats_earlier_path(const char *const *paths, uint32_t index) {
    struct stat own;
    struct stat other;
    bool exists = stat(paths[index], &own) == 0;
    for (uint32_t i = 0; exists && i < index; i++) {
        if (stat(paths[i], &other) == 0 && other.st_dev == own.st_dev &&
            other.st_ino == own.st_ino) {
            return true;
        }
    }
    return false;
}

static bool load_each_once(const InputFormat *format, InputRequest request, Program *program,
                           Error *error) {
    VEC(const char *) paths = {0};
    for (uint32_t i = 0; i < request.path_count; i++) {
        if (repeats_earlier_path(request.paths, i)) {
            program_add_note(program, "%s was given twice, and counts once.", request.paths[i]);
        } else {
            vec_push(&paths, request.paths[i]);
        }
    }
    request.paths = paths.items;
    request.path_count = paths.count;
    bool ok = format->load(&request, program, error);
    vec_free(&paths);
    return ok;
}

static bool take_recorded_device(const InputFormat *format, const InputRequest *request,
                                 Program *program, Error *error) {
    if (request->recorded_on && format->load != profile_load) {
        return fail_at(error, request->paths[0], 0,
                       "--recorded-on is for a profile, and this is %s", format->what);
    }
    return !request->recorded_on || device_load(&program->device, request->recorded_on, error);
}

static bool load(const InputRequest *request, Program *program, Error *error) {
    if (!request->path_count) {
        return fail(error, "no input was given");
    }
    /* A mistyped device or trace should not cost the time it takes to read a large capture. */
    Device chosen = {0};
    TracedOperators trace = {0};
    bool ok = (!request->device || device_load(&chosen, request->device, error)) &&
              (!request->dataflow || execution_trace_load(request->dataflow, &trace, error));
    const InputFormat *format = ok ? find_common_format(request, error) : NULL;
    ok = format && take_recorded_device(format, request, program, error) &&
         load_each_once(format, *request, program, error);
    ok = ok &&
         choose_device(program, request->measurements, request->device ? &chosen : NULL, error);
    ok = ok && (!request->dataflow || program_add_dataflow(program, &trace, error));
    device_free(&chosen);
    traced_operators_free(&trace);
    return ok && add_missing_steps(program, request->step != 0, error) &&
           (!request->step ||
            program_keep_step(program, request->measurements, step_number(request->step), error));
}

bool input_load(const InputRequest *request, Program *program, Error *error) {
    Measurements unwanted = {0};
    InputRequest whole = *request;
    whole.measurements = request->measurements ? request->measurements : &unwanted;
    program_init(program);
    bool ok = load(&whole, program, error);
    measurements_free(&unwanted);
    return ok;
}

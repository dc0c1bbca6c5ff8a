/* aclsim record: runs a program with the recorder preloaded. The recording is written in place, as
 * it must survive a kill, so an earlier one is set aside until the new one exists. */
#include "model/base/paths.h"
#include "tools/cli/guard.h"
#include "tools/cli/launcher.h"
#include "tools/recorder/recorder.h"
#include "traces/recording/recording.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const OutputKind OUTPUT_RECORDING = {"a recording", RECORDING_MAGIC, 0};

static bool preload_recorder(const char *path, Error *error) {
    char *library = launcher_find_library("recorder/libaclsim_recorder.so", error);
    if (!library) {
        return false;
    }
    /* LD_PRELOAD is split at spaces, so from such a folder the library goes by name. */
    char *name = strrchr(library, '/');
    if (strchr(library, ' ')) {
        *name = 0;
        launcher_prepend("LD_LIBRARY_PATH", library);
        launcher_prepend("LD_PRELOAD", name + 1);
    } else {
        launcher_prepend("LD_PRELOAD", library);
    }
    launcher_prepend("ASAN_OPTIONS", "verify_asan_link_order=0");
    setenv(RECORD_PATH_VARIABLE, path, true);
    free(library);
    return true;
}

static bool make_room(const char *path, const char *earlier, Error *error) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        return fail_output(error, path, "a recording must be a regular file");
    }
    int file = exists && rename(path, earlier) != 0
                   ? -1
                   : open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return fail_output(error, path, "cannot write: %s", strerror(errno));
    }
    close(file);
    return true;
}

/* Space is taken ahead of need. It can go once nothing writes to the file any more. */
static void trim(const char *path, RecordingHeader header) {
    struct stat status;
    off_t used_bytes = (off_t)header.slot_count * SLOT_BYTES;
    if (kill((pid_t)header.pid, 0) != 0 && stat(path, &status) == 0 &&
        used_bytes < status.st_size) {
        (void)!truncate(path, used_bytes);
    }
}

static void conclude(const char *shown, const char *path, const char *earlier, Error *error) {
    RecordingHeader header = recording_header(path);
    if (!header.version) {
        if (rename(earlier, path) != 0) {
            unlink(path);
        }
        if (!error->kind) {
            fprintf(stderr, "aclsim: nothing was recorded, so %s was not written\n", shown);
        }
        return;
    }
    unlink(earlier);
    trim(path, header);
    if (header.lost_errno) {
        fprintf(stderr, "aclsim: %s holds only the start of the run: %s\n", shown,
                strerror(header.lost_errno));
    } else {
        fprintf(stderr, "aclsim: recorded %s; 'aclsim run' replays it\n", shown);
    }
}

/* The further processes of an earlier run had other ids, so their files are never replaced. */
static void warn_of_earlier_processes(const char *shown, const char *path) {
    char *folder = path_parent(path);
    char *prefix = string_printf("%s.", path_name(path));
    Paths files = folder_list(folder, "*.[0-9]*");
    vec_each (i, &files) {
        const char *name = path_name(files.items[i]);
        if (string_starts_with(name, prefix) && recording_header(files.items[i]).version) {
            fprintf(stderr, "aclsim: %s.* also matches files from an earlier run, such as %s\n",
                    shown, name);
            break;
        }
    }
    paths_free(&files);
    free(prefix);
    free(folder);
}

static int run(const Arguments *arguments, Error *error) {
    const char *output = option_required(arguments, "--output", error);
    if (!output || !guard_output(arguments, "--output", &OUTPUT_RECORDING, error)) {
        return error->kind;
    }
    if (string_equal(output, "-")) {
        return fail(error, "--output: a recording must be a regular file");
    }
    char *path = realpath(output, NULL);
    path = path ? path : launcher_absolute_path(output);
    char *earlier = string_printf("%s-earlier-%d", path, (int)getpid());
    Exit ended = {0};
    if (preload_recorder(path, error) &&
        (!option_value(arguments, "--virtual") || launcher_use_virtual_runtime(error)) &&
        make_room(path, earlier, error)) {
        warn_of_earlier_processes(output, path);
        launcher_run(arguments, false, &ended, error);
        conclude(output, path, earlier, error);
    }
    free(earlier);
    free(path);
    return ended.status;
}

const Command COMMAND_RECORD = {
    .name = "record",
    .position = 75,
    .usage = "-o FILE [--virtual] -- APP...",
    .summary = "Record an AscendCL program's calls, on whichever runtime it links",
    .description =
        "The file is whole at every moment, so a hung program can be killed and its recording\n"
        "explained. Further processes write FILE.PID. The program's status is passed on.",
    .example = "aclsim record -o app.rec -- ./app\naclsim run app.rec ./PROF_000001",
    .options = (const Option[]){{"--output", 'o', "FILE", "where to write the recording"},
                                {"--virtual", 0, NULL, "run on aclsim's virtual runtime"},
                                {0}},
    .least_operands = 1,
    .most_operands = NONE,
    .runs_program = true,
    .run = run,
};

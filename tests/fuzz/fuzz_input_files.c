/* Several files that are given together, as `aclsim run` takes them: a capture's ranks and side
 * files, a job's logs, graph dumps, or recordings with a profile. The input is in the form that
 * `tail -n +1 FILE...` prints, where a line "==> PATH <==" starts each file. */
#include "tests/fuzz/target.h"
#include "tests/kit/reader_fuzz.h"
#include "tests/kit/scratch.h"

#include <string.h>
#include <unistd.h>

#define TORCH_OUTPUT(rank) "job/" rank "_ascend_pt/ASCEND_PROFILER_OUTPUT/"

/* Only these are written, so that no input can name a place outside the scratch folder. */
static const char *const PATHS[] = {
    TORCH_OUTPUT("0") "trace_view.json",
    TORCH_OUTPUT("0") "kernel_details.csv",
    TORCH_OUTPUT("0") "communication.json",
    TORCH_OUTPUT("1") "trace_view.json",
    TORCH_OUTPUT("1") "kernel_details.csv",
    "job/0_ascend_pt/profiler_info_0.json",
    "job/0_ascend_pt/profiler_metadata.json",
    "job/1_ascend_pt/profiler_info_1.json",
    "job/PROF_1/device_0/info.json.0",
    "job/PROF_1/mindstudio_profiler_output/msprof_slice_0.json",
    "job/PROF_1/mindstudio_profiler_output/msprof_slice_1.json",
    "job/PROF_1/mindstudio_profiler_output/op_summary.csv",
    "job/a/debug/plog/plog-1_0.log",
    "job/b/debug/plog/plog-2_0.log",
    "job/b/debug/device-0/device-2_0.log",
    "job/console.txt",
    "job/hccl_trace_rank_1.json",
    "job/graph_0.json",
    "job/graph_1.json",
    "first",
    "second",
    "dataflow",
};

static const char HEADING[] = "\n==> ";

/* NULL unless the text starts with the rest of a heading for one of PATHS. */
static const char *path_in_heading(const char *text) {
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        if (string_starts_with(text, PATHS[i]) &&
            string_starts_with(text + strlen(PATHS[i]), " <==\n")) {
            return PATHS[i];
        }
    }
    return NULL;
}

static void write_files(const Text *input) {
    const char *end = input->bytes + input->length;
    for (const char *at = input->bytes, *next; at < end; at = next) {
        next = memmem(at + 1, (size_t)(end - at - 1), HEADING, strlen(HEADING));
        next = next ? next : end;
        const char *path =
            string_starts_with(at, HEADING) ? path_in_heading(at + strlen(HEADING)) : NULL;
        if (path) {
            const char *start = strchr(at + 1, '\n') + 1;
            scratch_write_bytes(path, start, start < next ? (size_t)(next - start) : 0);
        }
    }
}

/* NULL if the input did not write it. */
static const char *written(const char *name) {
    const char *path = scratch_path(name);
    return access(path, F_OK) == 0 ? path : NULL;
}

/* input_load initialises the program itself. */
static bool load_any_format(const InputRequest *request, Program *program, Error *error) {
    program_free(program);
    return input_load(request, program, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const char *const arguments[] = {"first", "second", "job"};
    Text input = {0};
    text_add_char(&input, '\n');
    text_add_bytes(&input, (const char *)bytes, length);
    write_files(&input);
    const char *paths[COUNT_OF(arguments)];
    InputRequest request = {paths, .dataflow = written("dataflow")};
    for (size_t i = 0; i < COUNT_OF(arguments); i++) {
        paths[request.path_count] = written(arguments[i]);
        request.path_count += paths[request.path_count] != NULL;
    }
    reader_fuzz_request(load_any_format, request);
    scratch_clear();
    text_free(&input);
    return 0;
}

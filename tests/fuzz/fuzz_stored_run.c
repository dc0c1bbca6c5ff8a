/* Reads any bytes as a run database, in every way that a command does. */
#include "sim/store/comparison.h"
#include "sim/store/stored.h"
#include "tests/fuzz/target.h"
#include "tests/kit/scratch.h"
#include "tools/report/aggregate.h"
#include "tools/report/report.h"
#include "traces/export/chrome.h"
#include "traces/export/task_table.h"
#include "traces/stored_run.h"

static void export_all(StoredReader *reader, Error *error) {
    Timeline timeline;
    OutputFile file;
    if (stored_read_timeline(&timeline, reader, 0, error) &&
        output_file_open(&file, "/dev/null", error)) {
        chrome_trace_write(&timeline, &file);
        task_table_write(&timeline, &file);
        output_file_discard(&file);
        timeline_aggregate(&timeline, 2);
    }
    timeline_free(&timeline);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const char *path = scratch_write_bytes("run.db", bytes, length);
    Error error = {0};
    StoredReader reader = {.database = stored_open(path, &error), .path = path};
    if (!reader.database) {
        return 0;
    }
    Comparison comparison;
    Program program;
    program_init(&program);
    Measurements measurements = {0};
    stored_run_load(&(InputRequest){&path, 1, .measurements = &measurements}, &program, &error);
    measurements_free(&measurements);
    export_all(&reader, &error);
    report_write(&reader, 0, "/dev/null", NULL, &error);
    comparison_make(&comparison, (StoredReader *[]){&reader, &reader}, (uint32_t[]){0, 0}, &error);
    comparison_free(&comparison);
    program_free(&program);
    sqlite3_close(reader.database);
    return 0;
}

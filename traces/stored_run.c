#include "traces/stored_run.h"

#include "sim/store/stored.h"
#include "traces/scenario/scenario.h"

bool stored_run_recognises(const InputSample *sample) {
    return stored_header_version(sample->head, sample->head_length) != NONE;
}

bool stored_run_load(const InputRequest *request, Program *program, Error *error) {
    if (!stored_recognise(request->paths[0])) {
        (void)fail_at(error, request->paths[0], 0, "this run database is compressed");
        error_add_help(error, "unpack it first, with gunzip");
        return false;
    }
    return stored_run_read(request->paths[0], 0, program, error);
}

bool stored_run_read(const char *path, uint32_t run, Program *program, Error *error) {
    Text scenario = {0};
    bool read = stored_read_scenario(path, run, &scenario, error) &&
                scenario_parse(path, scenario.bytes, scenario.length, program, error);
    text_free(&scenario);
    return read;
}

#include "traces/profile/read/database.h"

#include "model/base/parallel.h"
#include "traces/profile/read/device_tables.h"
#include "traces/profile/read/host_tables.h"

enum { SIDE_OF_DEVICE, SIDE_OF_HOST, SIDE_COUNT };

typedef struct {
    ProfileDatabase database;
    Capture *capture;
    Progress *progress;
    Capture host; /* is filled apart from `capture`, so that the two threads share no cache line */
    Names host_names;
} DatabaseSides;

static bool read_side(void *context, uint32_t side, Error *error) {
    DatabaseSides *sides = context;
    return side == SIDE_OF_HOST
               ? host_tables_read(&sides->database, &sides->host, &sides->host_names, error)
               : device_tables_read(&sides->database, sides->capture, sides->progress, error);
}

static void take_over_host(Capture *capture, const Capture *host, const Names *host_names) {
    capture->calls = host->calls;
    capture->threads = host->threads;
    capture->threads_by_id = host->threads_by_id;
    capture->operator_flows = host->operator_flows;
    capture->framework = host->framework;
    Name *names = names_add_all(&capture->program->names, host_names);
    framework_rename(&capture->framework, names);
    free(names);
}

bool profile_database_read(Capture *capture, const char *path, Progress *progress, Error *error) {
    DatabaseSides sides = {.capture = capture, .progress = progress};
    ParallelJob job = {SIDE_COUNT, parallel_core_count(), read_side, &sides};
    bool ok = profile_database_open(&sides.database, path, error) && parallel_run(&job, error);
    take_over_host(capture, &sides.host, &sides.host_names);
    names_free(&sides.host_names);
    profile_database_close(&sides.database);
    return ok;
}

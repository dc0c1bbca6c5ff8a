/* The start and the end of the virtual runtime in a process. */
#include "tools/virtual/session.h"

#include "model/base/units.h"
#include "tools/virtual/clocks.h"
#include "tools/virtual/guard.h"
#include "tools/virtual/probe.h"
#include "tools/virtual/settings.h"
#include "tools/virtual/visible_devices.h"
#include "traces/recording/recording.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { EXIT_HANG = 1, CLOSE_ON_EXEC = 1 };

Session session;

static const char *setting(const char *variable, const char *otherwise) {
    const char *value = getenv(variable);
    return value && *value ? value : otherwise;
}

static bool is_switched_on(const char *variable) {
    return !string_equal(setting(variable, "0"), "0");
}

static void print_and_free(Text *text) {
    /* Not through stdio, whose locks a stuck thread may hold. */
    (void)!write(STDERR_FILENO, text_string(text), text->length);
    text_free(text);
}

void session_say(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add(&text, "aclsim: ");
    text_vprintf(&text, format, arguments);
    text_add_char(&text, '\n');
    va_end(arguments);
    print_and_free(&text);
}

static void flush_program_output(void) {
    if (ftrylockfile(stdout) == 0) {
        (void)fflush(stdout);
        funlockfile(stdout);
    }
}

void session_fail(const Error *error) {
    flush_program_output();
    /* `aclsim exec` meets the engine's failure again, and knows its place in the source. */
    if (session.reports_itself || !session.engine || error != engine_failure(session.engine)) {
        session_say("%s", error->message);
    }
    _exit((int)error->kind);
}

static bool open_log(Error *error) {
    const char *path = setting(CALL_LOG_VARIABLE, NULL);
    char own_path[48];
    session.reports_itself = !path;
    if (!path) {
        long file = syscall(SYS_memfd_create, "aclsim", CLOSE_ON_EXEC);
        (void)snprintf(own_path, sizeof own_path, "/proc/thread-self/fd/%ld", file);
    }
    return log_open(&session.log, path ? path : own_path, true) || !path ||
           fail_output(error, path, "cannot log the calls: %s", strerror(errno));
}

static bool read_settings(Error *error) {
    const char *costs = setting(COSTS_VARIABLE, NULL);
    const char *patience = setting(PATIENCE_VARIABLE, DEFAULT_PATIENCE);
    const char *problem = quantity_parse(QUANTITY_DURATION, patience, &session.patience_ns);
    return (!problem || fail(error, "%s: '%s' %s", PATIENCE_VARIABLE, patience, problem)) &&
           device_load(&session.program.device, setting(DEVICE_VARIABLE, DEFAULT_DEVICE_NAME),
                       error) &&
           (!costs || cost_table_load(&session.costs, costs, error));
}

/* The log gets the count, so that the replay refuses the same devices. */
static void hide_devices(void) {
    uint32_t count = (uint32_t)session.program.device.figures[FIGURE_DEVICES];
    session.visible_devices = visible_devices(getenv(VISIBLE_DEVICES_VARIABLE), count);
    if (session.visible_devices.count < count) {
        vec_push(&session.program.ranks.items[0].figures,
                 (FigureSetting){FIGURE_DEVICES, session.visible_devices.count});
        log_mark(&session.log,
                 &(RecordingEntry){.api = MARK_DEVICE_COUNT,
                                   .thread = (uint64_t)pthread_self(),
                                   .tid = (uint32_t)own_tid(),
                                   .amount = session.visible_devices.count},
                 NULL);
    }
}

void session_start(void) {
    Error error;
    program_init(&session.program);
    if (!read_settings(&error) || !open_log(&error)) {
        session_fail(&error);
    }
    translator_init(&session.translator, &session.program, program_add_rank(&session.program, 0),
                    true);
    hide_devices();
    program_rank_figures(&session.program, 0, session.figures);
    session.engine = engine_new(&session.program,
                                (EngineOptions){.observe = effects_observe, .ignores_calls = true});
    if (is_switched_on(GUARD_VARIABLE)) {
        guard_start();
    }
    if (!is_switched_on(REAL_CLOCKS_VARIABLE)) {
        clocks_start();
    }
}

/* Replays the log, as `aclsim exec` would, since that has the places in the source. */
static void report_hang(void) {
    const RecordingHeader *header = session.log.header;
    Program program;
    Schedule schedule = {0};
    Ids uncosted = {0};
    Error error;
    Text text = {0};
    program_init(&program);
    program.device = device_clone(&session.program.device);
    if (header && !header->lost_errno &&
        recording_parse("the run", header, (size_t)header->slot_count * SLOT_BYTES, &program,
                        &uncosted, &error) &&
        simulate(&program, (EngineOptions){0}, &schedule, &error)) {
        vec_each (i, &schedule.findings) {
            finding_write(&schedule.findings.items[i], false, &text);
        }
    }
    session_say("the program hangs");
    print_and_free(&text);
}

void session_end_in_hang(void) {
    flush_program_output();
    log_end(&session.log, ENDING_HANG);
    if (session.reports_itself) {
        report_hang();
    }
    while (string_equal(setting(ON_HANG_VARIABLE, ""), "wait")) {
        real_pause(NS_PER_S);
    }
    _exit(EXIT_HANG);
}

__attribute__((destructor)) static void note_exit(void) { log_end(&session.log, ENDING_EXIT); }

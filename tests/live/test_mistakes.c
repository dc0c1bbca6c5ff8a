/* Mistakes with memory under `exec`, with and without --guard. */
#include "tests/support/live_runs.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define SOURCE "tests/live/programs/mistakes.c"

typedef struct {
    const char *mode, *comment, *kind, *words;
} Mistake;

static Process exec(const char *option, const char *program, const char *mode) {
    setenv("MODELS", example_models(), true);
    return ACLSIM("exec", option, "-o", scratch_path("run.db"), "--", program, mode);
}

static const char *errors(const char *columns) {
    return query(kept_printf("SELECT %s FROM findings WHERE severity != 'note'", columns));
}

static void expect_mistake(const char *option, const Mistake *mistake) {
    Process run = exec(option, live_program("mistakes"), mistake->mode);
    expect_status(run, 1);
    expect_lacks(run.out, "wrong:");
    expect_text(errors("kind"), mistake->kind);
    expect_contains(errors("message"), mistake->words);
    expect_contains(run.out, kept_printf("%s error", place_in_source(SOURCE, mistake->comment)));
}

Test(mistakes, wrong_buffers_and_directions_are_errors_at_their_line) {
    static const Mistake cases[] = {
        {"freed_input", "/* refused model", "api_error", "which has been freed"},
        {"pageable_input", "/* refused model", "api_error", "input 0 must be on the device"},
        {"short_input", "/* refused model", "api_error", "run past the end"},
        {"pinned_input", "/* pinned input", "misuse", "is host memory"},
        {"swapped_kind", "/* swapped kind", "misuse", "is HOST_TO_DEVICE"},
        {"freed_target", "/* freed target", "api_error", "which has been freed"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_mistake("--patience=5s", &cases[i]);
    }
}

Test(mistakes, the_guard_catches_touches_at_their_line) {
    static const Mistake cases[] = {
        {"reads_device", "/* reads device", "misuse", "device memory, at byte 5"},
        {"fills_device", "/* fills device", "misuse", "device memory"},
        {"reads_file_into_device", "/* reads a file", "misuse", "device memory"},
        {"reads_device_in_callback", "/* in a callback", "misuse", "device memory"},
        {"sleeps_for_a_copy", "/* reads too early", "misuse", "a queued copy writes"},
        {"reuses_source", "/* reuses the source", "misuse", "writes byte 2"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_mistake("--guard", &cases[i]);
        expect_status(ACLSIM("exec", "--", live_program("mistakes"), cases[i].mode), 0);
    }
}

Test(mistakes, a_report_names_the_allocation_and_the_copy_and_is_stored) {
    const char *line = place_in_source(SOURCE, "/* device allocation");
    exec("--guard", live_program("mistakes"), "reads_device");
    expect_contains(errors("message"), kept_printf("'buffer1@%.*s'", (int)strlen(line) - 1, line));
    exec("--guard", live_program("mistakes"), "sleeps_for_a_copy");
    Process stored = ACLSIM("run", scratch_path("run.db"));
    expect_status(stored, 1);
    expect_contains(stored.out, place_in_source(SOURCE, "/* the download"));
}

Test(mistakes, the_guard_leaves_correct_programs_alone) {
    const char *cases[][2] = {
        {live_program("mistakes"), "comes_close"}, {live_program("api"), "memory"},
        {live_program("api"), "kernels"},          {live_program("extras"), "indirect"},
        {live_program("threads"), "conditions"},   {example_program("callbacks"), ""},
        {example_program("graph_replay"), ""},     {example_program("aipp"), example_models()}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Process guarded = exec("--guard", cases[i][0], cases[i][1]);
        expect_text(query("SELECT count(*) FROM findings WHERE kind = 'misuse'"), "0");
        expect_text(guarded.out, exec("--patience=5s", cases[i][0], cases[i][1]).out);
        expect_lacks(guarded.out, "wrong:");
    }
}

Test(mistakes, a_real_crash_still_ends_the_program) {
    expect_lacks(exec("--guard", live_program("mistakes"), "crashes").out, "misuse");
    expect_text(errors("kind"), "truncated");
}

Test(mistakes, a_stray_access_neither_spoils_the_log_nor_raises_a_bus_error) {
    expect_status(exec("--patience=5s", live_program("mistakes"), "strays_to_the_log"),
                  128 + SIGSEGV);
    expect_text(errors("kind"), "truncated");
}

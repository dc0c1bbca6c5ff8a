/* The example programs: what they print, what `exec` finds, and that their recordings agree. */
#include "tests/support/live_runs.h"

#include <stdlib.h>
#include <string.h>

#define TASK_TIMES "SELECT stream, name, submit_ns, start_ns, end_ns FROM tasks ORDER BY id"

typedef struct {
    const char *name, *output, *errors;
} Example;

static const Example EXAMPLES[] = {
    {"arrangements",
     "one thread, one stream: 4 ms, results 1 and 1\n"
     "one thread, two streams: 2 ms, results 2 and 2\n"
     "two threads, two streams: 2 ms, results 3 and 3\n",
     ""},
    {"cross_stream_wait", "before the sync: 40\nafter the sync: 42\n", ""},
    {"event_timing",
     "never recorded: 0\njust recorded: 0\nelapsed: 250 ms\ntimestamps: 250 ms apart\nresult: 1\n",
     ""},
    {"timeouts", "stream sync: 507046\nevent sync: 507047\nafter the wait: 107020\nresult: 1\n",
     "timeout|107020\ntimeout|507046\ntimeout|507047"},
    {"stop_on_failure",
     "exception 507015\ncontinue: syncs return 507015 and 0, result 2\n"
     "exception 507015\nstop: syncs return 507015 and 507015, result 1\n",
     "task_failure|507015"},
    {"callbacks", "the host sees 1\nthe host sees 2\nthe host sees 3\n", ""},
    {"graph_replay", "captured: 0 and 0\nreplayed: 3 and 30\n", ""},
    {"gears",
     "batch 1: 1 ms, 1 rows out\nbatch 4: 3 ms, 4 rows out\nbatch 8: 5 ms, 8 rows out\n"
     "image 224x224: 1 ms\nimage 448x640: 4 ms\n16 tokens: 2 ms\n128 tokens: 6 ms\n",
     ""},
    {"aipp",
     "one image: 2 ms\nscene takes its parameters from input 2\n"
     "face takes its parameters from input 3\ntwo images: 3 ms\n",
     ""},
    {"hang", "waiting\n", "deadlock|"},
    {"race", "downloaded 0, computed 42\n", "race|"},
};

static const char *errors_in(const char *database) {
    return sql_text(
        database,
        "SELECT DISTINCT kind, code FROM findings WHERE severity != 'note' ORDER BY 1, 2");
}

static void expect_example(const Example *example, const char *aclsim, const char *program,
                           const char *database) {
    Process exec = RUN(aclsim, "exec", "--json", "-o", database, "--", program, example_models());
    expect_status(exec, *example->errors ? 1 : 0);
    expect_text(exec.err, example->output);
    expect_text(errors_in(database), example->errors);
}

Test(examples, exec_a_recording_and_the_stored_run_agree) {
    const char *live = scratch_path("live.db");
    const char *again = scratch_path("again.db");
    const char *recording = scratch_path("example.rec");
    for (size_t i = 0; i < COUNT_OF(EXAMPLES); i++) {
        const char *program = example_program(EXAMPLES[i].name);
        expect_example(&EXAMPLES[i], build_path("aclsim"), program, live);
        ACLSIM("run", live, "-o", again);
        expect_text(sql_text(again, TASK_TIMES), sql_text(live, TASK_TIMES));

        expect_text(ACLSIM("record", "-o", recording, "--", program, example_models()).out,
                    EXAMPLES[i].output);
        expect_status(ACLSIM("check", recording, "-o", again), *EXAMPLES[i].errors ? 1 : 0);
        expect_text(tasks_and_edges(again), tasks_and_edges(live));
        expect_text(errors_in(again), EXAMPLES[i].errors);
    }
}

Test(examples, reports_name_the_source_lines) {
    static const char HANG[] = "tools/virtual/examples/hang.c";
    static const char RACE[] = "tools/virtual/examples/race.c";
    Process hang = ACLSIM("exec", "--", example_program("hang"));
    expect_contains(hang.out, place_in_source(HANG, "aclrtStreamWaitEvent(copy"));
    expect_contains(hang.out, place_in_source(HANG, "aclrtSynchronizeStream"));
    Process alone = RUN(example_program("hang"));
    expect_status(alone, 1);
    expect_contains(alone.err, place_in_source(HANG, "aclrtStreamWaitEvent(compute"));
    Process race = ACLSIM("exec", "--", example_program("race"));
    expect_contains(race.out, place_in_source(RACE, "&numbers[0], 4, ACL"));
    expect_lacks(race.out, place_in_source(RACE, "&numbers[1], 4, ACL"));
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#ifdef __has_feature
#define IS_PLAIN_BUILD !(__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define IS_PLAIN_BUILD 1
#endif
#else
#define IS_PLAIN_BUILD 0
#endif

static void require_plain_build(void) {
    if (!IS_PLAIN_BUILD) {
        cr_skip_test("other programs cannot load a library that was built with a sanitizer");
    }
}

Test(examples, a_program_built_with_thread_sanitizer_runs_clean) {
    require_plain_build();
    const char *program = scratch_path("callbacks");
    Process built = RUN("cc", "-fsanitize=thread", "-pthread",
                        source_path("tools/virtual/examples/callbacks.c"),
                        kept_printf("-I%s", build_path("include/aclsim")),
                        kept_printf("-L%s", build_path("lib/aclsim")), "-lascendcl", "-o", program);
    Process run = ACLSIM("exec", "--json", "--", program);
    if (built.status != 0 || strstr(run.err, "unexpected memory mapping")) {
        cr_skip_test("ThreadSanitizer does not work here");
    }
    expect_status(run, 0);
    expect_lacks(run.err, "Sanitizer");
}

static const char *install(void) {
    require_plain_build();
    const char *prefix = scratch_path("prefix");
    expect_status(RUN("cmake", "--install", build_path(""), "--prefix", prefix), 0);
    setenv("PKG_CONFIG_PATH", kept_printf("%s/lib/pkgconfig", prefix), true);
    return prefix;
}

Test(examples, build_and_run_against_an_installation) {
    const char *prefix = install();
    const char *program = scratch_path("program");
    for (size_t i = 0; i < COUNT_OF(EXAMPLES); i++) {
        const char *source =
            kept_printf("%s/share/aclsim/examples/programs/%s.c", prefix, EXAMPLES[i].name);
        expect_status(RUN("sh", "-c",
                          "cc -g -pthread \"$0\" $(pkg-config --cflags --libs aclsim) -o \"$1\"",
                          source, program),
                      0);
        expect_example(&EXAMPLES[i], kept_printf("%s/bin/aclsim", prefix), program,
                       scratch_path("run.db"));
    }
}

Test(examples, cmake_finds_the_package_and_the_newer_library_names_link) {
    const char *prefix = install();
    scratch_write("app/main.c", "#include \"acl/acl.h\"\nint main(void) { return aclInit(0); }\n");
    scratch_write("app/CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.16)\nproject(app C)\n"
                  "find_package(aclsim REQUIRED)\nadd_executable(app main.c)\n"
                  "target_link_libraries(app aclsim::ascendcl)\n");
    expect_status(RUN("cmake", "-S", scratch_path("app"), "-B", scratch_path("app/build"),
                      kept_printf("-DCMAKE_PREFIX_PATH=%s", prefix)),
                  0);
    expect_status(RUN("cmake", "--build", scratch_path("app/build")), 0);
    expect_status(RUN(scratch_path("app/build/app")), 0);
    expect_status(RUN("cc", scratch_path("app/main.c"), kept_printf("-I%s/include/aclsim", prefix),
                      kept_printf("-L%s/lib/aclsim", prefix), "-lacl_rt", "-lacl_mdl", "-o",
                      scratch_path("newer")),
                  0);
    expect_status(ACLSIM("exec", "--", scratch_path("newer")), 0);
}

#include "tests/outputs/examples.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

#include <glob.h>
#include <sqlite3.h>

static const char *exported(const char *input, const char *format) {
    Process run = ACLSIM("export", input, "--format", format, "-o", "-");
    expect_status(run, 0);
    return run.out;
}

/* Selects from the trace's events, each of which is `value`. */
static const char *events(const char *trace, const char *columns, const char *where) {
    char *query = sqlite3_mprintf("SELECT %s FROM json_each(%Q, '$.traceEvents') WHERE %s", columns,
                                  trace, where);
    const char *rows = sql_text(":memory:", query);
    sqlite3_free(query);
    return rows;
}

#define FIELD(name) "json_extract(value, '$." name "')"

Test(export, a_chrome_trace_has_slices_and_flows) {
    const char *trace = exported(scenario_file(PIPELINE_YAML), "chrome");
    expect_text(events(trace, FIELD("name") "," FIELD("ts") "," FIELD("dur"),
                       FIELD("cat") " = 'kernel' ORDER BY 1"),
                "conv|110.0|300.0\nside|10.0|50.0");
    expect_text(events(trace, "count(*)", FIELD("cat") " = 'call'"), "8");
    /* Perfetto needs this order among events of one instant. */
    expect_text(events(trace, FIELD("ph") "," FIELD("name"), FIELD("ts") " = 110"),
                "X|ready\ns|event\nf|event\nX|conv");
}

Test(export, a_hang_exports_what_started) {
    const char *trace = exported(scenario_file(DEADLOCK_YAML), "chrome");
    expect_text(events(trace, FIELD("name"), FIELD("args.stuck")), "go\naclrtSynchronizeStream");
    expect_contains(exported(scenario_file(DEADLOCK_YAML), "csv"),
                    "kernel,never,7,0,,,,,0,,queued,,,,,,,\n");
}

Test(export, names_stay_text) {
    const char *scenario = scenario_file(AWKWARD_NAMES_YAML);
    expect_text(events(exported(scenario, "chrome"), FIELD("name"), FIELD("cat") " = 'kernel'"),
                "</script><img src=x onerror=alert(1)>\n=1+2\n\033[2J卷积\na \"b\", 'c' <!--");
    const char *table = exported(scenario, "csv");
    expect_status(ACLSIM("export", scenario, "-o", scratch_path("tasks.csv")), 0);
    expect_text(RUN("od", "-An", "-tx1", "-N4", scratch_path("tasks.csv")).out, " ef bb bf 72\n");
    expect_contains(table, "'=1+2");
    expect_contains(table, ",计算流,kernel,\"a \"\"b\"\", 'c' <!--\",");
}

Test(export, replaces_its_own_files_and_takes_the_format_from_their_names) {
    static const char *const names[] = {"out.json", "out.csv", "out.yaml"};
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        expect_status(
            ACLSIM("export", scenario_file(AWKWARD_NAMES_YAML), "-o", scratch_path(names[i / 2])),
            0);
    }
    expect_contains(file_contents(scratch_path("out.json")), "traceEvents");
    expect_contains(ACLSIM("export", "x", "--format", "chrom", "-o", "y").err,
                    "did you mean 'chrome'");
}

static const char *schedule_of(const char *input, const char *database) {
    Process run = ACLSIM("run", input, "-o", database);
    return run.status > 1
               ? NULL
               : sql_text(database, "SELECT rank, stream, kind, name, submit_ns, start_ns, "
                                    "end_ns, recorded_start_ns, critical FROM tasks");
}

static void check_round_trips(const char *pattern, size_t least) {
    const char *stored = scratch_path("stored.db");
    const char *scenario = scratch_path("exported.yaml");
    size_t checked = 0;
    glob_t inputs;
    cr_assert(glob(pattern, 0, NULL, &inputs) == 0);
    for (size_t i = 0; i < inputs.gl_pathc; i++) {
        const char *expected = schedule_of(inputs.gl_pathv[i], stored);
        if (expected) {
            expect_status(ACLSIM("export", stored, "--format", "scenario", "-o", scenario), 0);
            const char *actual = schedule_of(scenario, scratch_path("again.db"));
            cr_expect(actual && string_equal(actual, expected), "%s", inputs.gl_pathv[i]);
            checked++;
        }
    }
    globfree(&inputs);
    cr_expect(checked >= least, "only %zu inputs ran", checked);
}

Test(export, every_stored_case_runs_alike_as_a_scenario) {
    check_round_trips(source_path("tests/cases/*.yaml"), 25);
}

Test(export, so_does_every_stored_capture) { check_round_trips(shared_path("profiles/*"), 21); }

static const char *slower_pipeline(void) {
    const char *study = scratch_write(
        "study.yaml", "aclsim: 1\nvariants: {slow: [{scale: {tasks: upload, by: 1.1}}]}");
    const char *database = scratch_path("study.db");
    expect_status(ACLSIM("whatif", scenario_file(PIPELINE_YAML), "--study", study, "-o", database),
                  0);
    return database;
}

Test(export, a_variant_can_be_chosen) {
    const char *study = slower_pipeline();
    expect_status(ACLSIM("export", study, "--run", "2", "-o", scratch_path("slow.yaml")), 0);
    expect_equal(
        json_integer(ACLSIM("run", scratch_path("slow.yaml"), "--json").out, "$.makespan_ns"),
        440000);
    expect_contains(ACLSIM("export", study, "--run", "3", "-o", scratch_path("x.csv")).err,
                    "there is no run 3");
}

Test(diff, names_the_share_the_task_and_the_waits_that_changed) {
    const char *study = slower_pipeline();
    Process diff = ACLSIM("diff", study, study, "--run-b", "2");
    expect_status(diff, 0);
    expect_contains(diff.out,
                    "B is 10 us slower than A (+2.33%).\n"
                    "\n"
                    "Critical path                                     A          B      change\n"
                    "  copy                                       100 us     110 us      +10 us\n"
                    "\n"
                    "Tasks on the path                                 A          B      change\n"
                    "  upload                                     100 us     110 us      +10 us\n");
    const char *json = ACLSIM("diff", study, study, "--run-b", "2", "--json").out;
    expect_equal(json_integer(json, "$.change_ns"), 10000);
    expect_text(json_text(json, "$.waits[0].name"), "host in aclrtSynchronizeStream");
    expect_text(json_text(json, "$.waits[1].name"), "waits on stream compute");
}

Test(diff, claims_nothing_that_its_inputs_do_not_show) {
    const char *log = scratch_write("out.txt", "[rank0]: EI0002: Notify register timed out\n");
    expect_text(ACLSIM("diff", log, log).out,
                kept_printf("A: %s: no timings\nB: %s: no timings\nWithout timings, only their "
                            "findings can be compared.\n",
                            log, log));
    const char *partial =
        scenario_file("findings: [{kind: unmodelled, message: a prefetch}]\n" PIPELINE_YAML);
    expect_contains(ACLSIM("diff", partial, partial).err, "warning: a prefetch [unmodelled]");
}

Test(diff, is_a_gate) {
    const char *study = slower_pipeline();
    const struct {
        const char *limit;
        int status;
    } limits[] = {{"2%", 1}, {"2.5 %", 0}, {"10us", 0}, {"9.999us", 1},
                  {"2", 2},  {"-1%", 2},   {"2x%", 2},  {"%", 2}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        expect_status(
            ACLSIM("diff", study, study, "--run-b", "2", "--max-regression", limits[i].limit),
            limits[i].status);
    }
    expect_status(ACLSIM("diff", study, study, "--run-a", "2", "--max-regression", "0%"), 0);
    Process hang = ACLSIM("diff", study, scenario_file(DEADLOCK_YAML), "--max-regression", "50%");
    expect_status(hang, 1);
    expect_contains(hang.out, "B hangs, and A does not.");
}

#include "sim/store/stored.h"
#include "tests/outputs/examples.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *store(const char *input, const char *name) {
    Process run = ACLSIM("run", input, "-o", scratch_path(name));
    cr_assert(run.status <= 1, "%s", run.err);
    return scratch_path(name);
}

static void change(const char *path, const char *sql) {
    sqlite3 *database = NULL;
    sqlite3_open(path, &database);
    cr_assert(sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK, "%s", sql);
    sqlite3_close(database);
}

static const char *rows_of(const char *database) {
    return kept_printf("%s\n%s\n%s\n%s", sql_text(database, "SELECT * FROM tasks"),
                       sql_text(database, "SELECT * FROM calls"),
                       sql_text(database, "SELECT * FROM edges"),
                       sql_text(database, "SELECT * FROM findings"));
}

Test(store, a_long_run_has_the_same_rows_as_the_first_of_a_study_and_as_a_later_one) {
    const char *scenario = scenario_file(
        "streams: [a, b]\nevents: {e: ex}\nthreads: {main: [{repeat: {times: 700, calls: ["
        "{launch: {stream: a, name: k, duration: 9us}}, {record: {stream: a, event: e}},"
        "{wait: {stream: b, event: e}}, {work: 2us}]}}]}");
    const char *study =
        scratch_write("study.yaml", "aclsim: 1\nvariants: {same: [{scale: {tasks: k, by: 1}}]}");
    const char *db = scratch_path("study.db");
    expect_status(ACLSIM("whatif", scenario, "--study", study, "-o", db), 0);
    expect_text(sql_text(db, "PRAGMA integrity_check"), "ok");
    expect_text(sql_text(db, "SELECT count(*), sum(n = 2) FROM (SELECT count(*) AS n FROM tasks "
                             "GROUP BY id, stream, name, submit_ns, start_ns, end_ns, start_task)"),
                "2100|2100");
}

Test(store, holds_the_promised_tables) {
    const char *db = store(scenario_file(PIPELINE_YAML), "run.db");
    expect_text(sql_text(db, "PRAGMA user_version"), "1");
    expect_text(sql_text(db, "SELECT run, name, device, status, makespan_ns FROM runs"),
                "1|baseline|ideal|completed|430000");
    expect_text(sql_text(db, "SELECT run, id, rank, stream, kind, name, line, submit_ns, start_ns, "
                             "end_ns, recorded_start_ns, recorded_end_ns, critical FROM tasks"),
                "1|0|0|copy|copy|upload|7|10000|10000|110000|||1\n"
                "1|1|0|copy|record|ready|8|10000|110000|110000|||1\n"
                "1|2|0|compute|wait|ready|9|10000|10000|110000|||1\n"
                "1|3|0|compute|kernel|conv|10|10000|110000|410000|||1\n"
                "1|4|0|other|kernel|side|11|10000|10000|60000|||0");
    expect_text(sql_text(db, "SELECT run, id, rank, thread, api, line, start_ns, end_ns, result, "
                             "value, release_task FROM calls WHERE blocked_ns"),
                "1|6|0|main|aclrtSynchronizeStream|12|10000|410000|0||3");
    expect_text(sql_text(db, "SELECT * FROM edges"), "1|1|2|event|0");
    expect_text(sql_text(db, "SELECT release_cause, release_task FROM tasks WHERE id = 2"),
                "record|1");
}

Test(store, keeps_a_hang_with_its_graph_and_input_lines) {
    const char *db = store(scenario_file(DEADLOCK_YAML), "run.db");
    expect_text(sql_text(db, "SELECT run, kind, severity, code FROM findings"),
                "1|deadlock|error|");
    expect_text(sql_text(db, "SELECT state, start_ns, end_ns FROM tasks WHERE id > 0"),
                "started|10000|\nqueued||");
    expect_text(sql_text(db, "SELECT text FROM wait_for JOIN source_lines USING (run, file, line) "
                             "WHERE is_root ORDER BY line"),
                "- wait: {event: go, stream: a}\n- sync_stream: a");
}

Test(store, rows_past_a_batch_are_all_there) {
    const char *db = store(scenario_file("threads: {main: [{repeat: {times: 333, calls: [{launch: "
                                         "{name: k$i, duration: 2ns}}]}}]}"),
                           "run.db");
    expect_text(
        sql_text(db, "SELECT count(*), sum(name = 'k' || id AND start_ns = 2 * id) FROM tasks"),
        "333|333");
}

Test(store, a_stored_run_replays_without_its_original) {
    const char *const inputs[] = {PIPELINE_YAML, DEADLOCK_YAML, AWKWARD_NAMES_YAML};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        const char *scenario = scenario_file(inputs[i]);
        const char *first = store(scenario, "first.db");
        unlink(scenario);
        expect_text(rows_of(store(first, "second.db")), rows_of(first));
    }
}

Test(store, so_does_a_stored_capture) {
    const char *first = store(shared_path("profiles/ddp-a2-db-level1"), "first.db");
    const char *second = store(first, "second.db");
    cr_expect(string_equal(rows_of(second), rows_of(first)));
    expect_text(sql_text(second, "SELECT summary FROM runs"),
                sql_text(first, "SELECT summary FROM runs"));
}

Test(store, runs_can_be_copied_into_one_file) {
    Error error;
    sqlite3 *source = stored_open(store(scenario_file(PIPELINE_YAML), "one.db"), &error);
    Store *both = store_create(scratch_path("both.db"), &error);
    cr_assert(store_copy_run(both, source, 1, 5, &error) &&
              store_copy_run(both, source, 1, 0, &error));
    cr_assert(store_set_property(both, "shard", "it's 1/2", &error) && store_commit(both, &error));
    sqlite3_close(source);
    expect_text(sql_text(scratch_path("both.db"), "SELECT run, name FROM tasks WHERE id = 3"),
                "5|conv\n6|conv");
    expect_text(sql_text(scratch_path("both.db"), "SELECT value FROM properties"), "it's 1/2");
}

Test(store, every_command_opens_the_version_1_fixture) {
    const char *fixture = source_path("tests/outputs/run-v1.db");
    const char *stored_ns = sql_text(fixture, "SELECT makespan_ns FROM runs");
    expect_text(stored_ns, "430000");
    expect_text(json_text(ACLSIM("run", fixture, "--json").out, "$.makespan_ns"), stored_ns);
    expect_status(ACLSIM("check", fixture), 0);
    expect_status(ACLSIM("report", fixture, "-o", scratch_path("page.html")), 0);
    expect_contains(ACLSIM("export", fixture, "--format", "csv", "-o", "-").out,
                    "1,3,0,compute,kernel,conv,10,10000,110000,410000,,,1,300000,done,,,,,,,\n");
    expect_contains(ACLSIM("diff", fixture, scenario_file(PIPELINE_YAML)).out,
                    "B takes as long as A.");
}

Test(store, the_columns_of_version_1_keep_their_names_and_places) {
    const char *db = store(scenario_file(PIPELINE_YAML), "run.db");
    const char *columns = "SELECT t.name, c.cid, c.name FROM sqlite_master t, "
                          "pragma_table_info(t.name) c WHERE t.type != 'index'";
    const char *today = kept_printf("\n%s\n", sql_text(db, columns));
    char *first = string_copy(sql_text(source_path("tests/outputs/run-v1.db"), columns));
    for (char *rest = first; rest;) {
        expect_contains(today, kept_printf("\n%s\n", strsep(&rest, "\n")));
    }
    free(first);
}

Test(store, a_newer_format_is_refused) {
    const char *db = store(scenario_file(PIPELINE_YAML), "run.db");
    change(db, "PRAGMA user_version = 2");
    Process refusals[] = {ACLSIM("run", db), ACLSIM("report", db, "-o", scratch_path("page.html")),
                          ACLSIM("diff", db, db)};
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        expect_status(refusals[i], 2);
        expect_contains(refusals[i].err, "run.db: this run is stored in format 2, which is newer");
    }
}

Test(store, a_compressed_file_is_called_that) {
    expect_status(RUN("gzip", store(scenario_file(PIPELINE_YAML), "run.db")), 0);
    expect_contains(ACLSIM("run", scratch_path("run.db.gz")).err,
                    "this run database is compressed");
}

Test(store, a_damaged_file_is_called_that) {
    static const char *const damage[] = {
        "DELETE FROM task_rows WHERE id = 1", "UPDATE task_sites SET stream = 99",
        "UPDATE edge_rows SET to_task = -4", "UPDATE task_rows SET started_by = 99 * 16 + 1",
        "DROP TABLE threads"};
    for (size_t i = 0; i <= COUNT_OF(damage); i++) {
        const char *db = store(scenario_file(PIPELINE_YAML), "run.db");
        if (i < COUNT_OF(damage)) {
            change(db, damage[i]);
        } else {
            cr_assert(truncate(db, 40000) == 0);
        }
        Process report = ACLSIM("report", db, "-o", scratch_path("page.html"));
        expect_status(report, 2);
        expect_contains(report.err, "run.db: the run database is damaged: ");
        cr_expect(access(scratch_path("page.html"), F_OK) != 0);
    }
}

Test(store, a_failed_run_leaves_the_old_output_and_no_litter) {
    const char *scenario = scenario_file(PIPELINE_YAML);
    mkdir(scratch_path("out"), 0700);
    const char *db = store(scenario, "out/run.db");
    expect_status(ACLSIM("run", scratch_write("bad.yaml", "aclsim: 1\nthreds: {}\n"), "-o", db), 2);
    Process full = RUN("sh", "-c", "ulimit -f 16; exec \"$@\"", "sh", build_path("aclsim"), "run",
                       scenario_file(DEADLOCK_YAML), "-o", db);
    expect_status(full, 3);
    expect_contains(full.err, "run.db: cannot be written: ");
    expect_text(sql_text(db, "SELECT status FROM runs"), "completed");
    expect_text(RUN("ls", "-A", scratch_path("out")).out, "run.db\n");
    expect_status(ACLSIM("run", scenario, "-o", scratch_path("missing/run.db")), 3);
}

Test(store, inputs_and_other_peoples_files_are_not_overwritten) {
    const char *scenario = scenario_file(PIPELINE_YAML);
    const char *db = store(scenario, "run.db");
    const char *notes = scratch_write("notes.txt", "mine");
    const char *own = scratch_write("own.yaml", "aclsim: 1\n");
    cr_assert(symlink(db, scratch_path("link.db")) == 0);
    change(scratch_path("other.db"), "CREATE TABLE t (x)");
    const struct {
        Process process;
        const char *message;
    } refusals[] = {
        {ACLSIM("run", scenario, "-o", scenario), "this is an input"},
        {ACLSIM("run", db, "-o", scratch_path("link.db")), "this is an input"},
        {ACLSIM("run", scenario, "-o", notes), "is not a run database that aclsim wrote"},
        {ACLSIM("run", scenario, "-o", scratch_path("other.db")), "is not a run database"},
        {ACLSIM("run", scenario, "--report", db), "is not a report"},
        {ACLSIM("run", scenario, "-o", scratch_path("new"), "--report", scratch_path("./new")),
         "given to both"},
        {ACLSIM("export", db, "--format", "csv", "-o", notes), "is not a table"},
        {ACLSIM("export", db, "--format", "scenario", "-o", own), "is not YAML that aclsim wrote"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        expect_status(refusals[i].process, 2);
        expect_contains(refusals[i].process.err, refusals[i].message);
    }
    expect_text(file_contents(notes), "mine");
    expect_text(file_contents(own), "aclsim: 1\n");
    expect_text(sql_text(db, "SELECT count(*) FROM tasks"), "5");
}

Test(store, each_query_in_the_docs_gives_rows) {
    const char *study =
        scratch_write("study.yaml", "aclsim: 1\nvariants: {host: [{scale_host: [0, 2]}]}");
    const char *databases[] = {store(scenario_file(PIPELINE_YAML), "plain.db"),
                               store(scenario_file(DEADLOCK_YAML), "hang.db"),
                               store(source_path("tests/outputs/recorded.yaml"), "recorded.db"),
                               scratch_path("study.db"),
                               store(source_path("traces/examples/steps.yaml"), "steps.db")};
    expect_status(ACLSIM("whatif", databases[0], "--study", study, "-o", databases[3]), 0);
    int count = 0;
    const char *page = file_contents(source_path("docs/sql.md"));
    for (const char *start = page; (start = strstr(start, "```sql\n")); count++) {
        start += strlen("```sql\n");
        const char *query = kept_printf("%.*s", (int)(strstr(start, "```") - start), start);
        bool has_rows = false;
        for (size_t i = 0; i < COUNT_OF(databases); i++) {
            has_rows |= *sql_text(databases[i], query) != '\0';
        }
        cr_expect(has_rows, "%s", query);
    }
    cr_expect(count >= 10);
}

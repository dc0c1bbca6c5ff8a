/* Storing, analysing and drawing a million tasks. The store's peer is the plain way to fill SQLite:
 * a prepared statement per row, in one transaction. */
#include "sim/engine/engine.h"
#include "sim/store/store.h"
#include "tests/kit/bench.h"
#include "tests/kit/browser.h"
#include "traces/input.h"

#include <stdio.h>
#include <sys/stat.h>

enum { STREAMS = 8, TASKS_PER_PASS = 10 * STREAMS, ROUNDS = 3 };

static const char *write_scenario(int tasks) {
    Text yaml = {0};
    uint64_t seed = 1;
    text_add(&yaml, "aclsim: 1\ndevice: {base: ideal, launch_call: 900ns, task_gap: 700ns}\n"
                    "streams: [s0, s1, s2, s3, s4, s5, s6, s7]\nevents: {e: ex}\n");
    text_printf(&yaml, "threads:\n main:\n - repeat:\n    times: %d\n    calls:\n",
                tasks / TASKS_PER_PASS);
    for (int i = 0; i < 8 * STREAMS; i++) {
        text_printf(&yaml, "    - launch: {stream: s%d, name: kernel%d, duration: %uns}\n",
                    i % STREAMS, i, 2000 + random_below(&seed, 18000));
        if (i / STREAMS == i % STREAMS) {
            text_printf(
                &yaml,
                "    - record: {stream: s%d, event: e}\n    - wait: {stream: s%d, event: e}\n",
                i % STREAMS, (i + 1) % STREAMS);
        }
    }
    const char *path = scratch_write("tasks.yaml", yaml.bytes);
    text_free(&yaml);
    return path;
}

static double store_seconds(const RunToStore *run) {
    Error error;
    double start = clock_seconds();
    Store *store = store_create(scratch_path("run.db"), &error);
    bench_require(store && store_add_run(store, run, &error) && store_commit(store, &error),
                  error.message);
    return clock_seconds() - start;
}

static double plain_seconds(const Program *program, const Schedule *schedule) {
    sqlite3 *database = NULL;
    sqlite3_stmt *insert = NULL;
    remove(scratch_path("plain.db"));
    double start = clock_seconds();
    sqlite3_open(scratch_path("plain.db"), &database);
    sqlite3_exec(database,
                 "CREATE TABLE tasks (id INTEGER PRIMARY KEY, stream, kind, name, line, "
                 "submit_ns, start_ns, end_ns); BEGIN",
                 NULL, NULL, NULL);
    sqlite3_prepare_v2(database, "INSERT INTO tasks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", -1,
                       &insert, NULL);
    vec_each (i, &schedule->tasks) {
        const Task *task = &schedule->tasks.items[i];
        sqlite3_bind_text(insert, 1, schedule->streams.items[task->stream].name, -1, NULL);
        sqlite3_bind_text(insert, 2, TASK_KIND_WORDS[task->kind], -1, NULL);
        sqlite3_bind_text(insert, 3, call_task_name(program, task_call(program, task)), -1, NULL);
        sqlite3_bind_int64(insert, 4, task_call(program, task)->line);
        sqlite3_bind_int64(insert, 5, task->submit_ns);
        sqlite3_bind_int64(insert, 6, task->start_ns);
        sqlite3_bind_int64(insert, 7, task->end_ns);
        bench_require(sqlite3_step(insert) == SQLITE_DONE, sqlite3_errmsg(database));
        sqlite3_reset(insert);
    }
    sqlite3_finalize(insert);
    sqlite3_exec(database, "COMMIT", NULL, NULL, NULL);
    sqlite3_close(database);
    return clock_seconds() - start;
}

static double megabytes(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (double)status.st_size / 1e6 : 0;
}

static void measure_store(const char *scenario) {
    Program program;
    Schedule schedule;
    Analysis analysis = {0};
    Error error;
    bench_require(input_load(&(InputRequest){&scenario, 1}, &program, &error) &&
                      simulate(&program, (EngineOptions){.keep_calls = true}, &schedule, &error),
                  error.message);
    double analysing = 1e9, storing = 1e9, plain = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        analysis_free(&analysis);
        double start = clock_seconds();
        analysis_run(&analysis, &program, NULL, &schedule);
        analysing = least(analysing, clock_seconds() - start);
        RunToStore run = {.program = &program, .schedule = &schedule, .analysis = &analysis};
        storing = least(storing, store_seconds(&run));
        plain = least(plain, plain_seconds(&program, &schedule));
    }
    double millions = schedule.tasks.count / 1e6;
    printf("%u tasks, %u calls and %u edges; best of %d\n", schedule.tasks.count,
           schedule.calls.count, schedule.edges.count, ROUNDS);
    printf("analysis      %6.0f ms\n", analysing * 1e3);
    printf("store         %6.0f ms  %.2f million tasks/s, with their calls, %.0f MB\n",
           storing * 1e3, millions / storing, megabytes(scratch_path("run.db")));
    printf("plain inserts %6.0f ms  %.2f million tasks/s, without calls or causes\n", plain * 1e3,
           millions / plain);
    analysis_free(&analysis);
    schedule_free(&schedule);
    program_free(&program);
}

/* Zooms from the whole run down to single tasks. Reading a pixel makes the browser finish drawing.
 */
static const char FRAME_TIMES[] =
    "(({timeline}, pen, times) => {"
    "  for (let i = 0; i < 60; i++) {"
    "    const start = performance.now();"
    "    timeline.zoom(0.83); timeline.draw();"
    "    pen.drawImage(timeline.canvas, 0, 0); pen.getImageData(0, 0, 1, 1);"
    "    times.push(performance.now() - start);"
    "  }"
    "  times.sort((a, b) => a - b);"
    "  return `${times[30].toFixed(0)} ms a frame, ${times[59].toFixed(0)} at worst`;"
    "})(report, new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true}), [])";

static void measure_page(Browser *browser, const char *what, const char *input) {
    const char *page = scratch_path(kept_printf("%s.html", what));
    Process report = ACLSIM("report", input, "-o", page);
    bench_require(report.status == 0, report.err);
    double start = clock_seconds();
    browser_open(browser, page);
    double seconds = clock_seconds() - start;
    printf("report of %s tasks: %.0f MB, written in %.1f s, opens in %.2f s; %s%s\n", what,
           megabytes(page), report.seconds, seconds, browser_evaluate(browser, "%s", FRAME_TIMES),
           *browser_evaluate(browser, "report.aggregation.innerText") ? "; aggregated" : "");
    bench_require(!*browser_complaints(browser), browser_complaints(browser));
}

int main(void) {
    const char *scenario = write_scenario(1000000);
    measure_store(scenario);
    Browser *browser = browser_start();
    if (!browser) {
        printf("report skipped: there is no Chromium\n");
        return 0;
    }
    measure_page(browser, "1M", scenario);
    measure_page(browser, "3M", write_scenario(3000000));
    return 0;
}

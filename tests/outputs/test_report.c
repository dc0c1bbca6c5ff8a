/* The report, used in a real browser with a real mouse and keyboard. */
#include "tests/kit/browser.h"
#include "tests/outputs/examples.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"
#include "tools/report/aggregate.h"

#include <stdio.h>

static Browser *browser;

static void start(void) {
    browser = browser_start();
    if (!browser) {
        skip_without("Chromium");
    }
}

static const char *new_page(void) {
    static int made;
    return scratch_path(kept_printf("page%d.html", made++));
}

static void open_report(const char *input) {
    const char *page = new_page();
    expect_status(ACLSIM("report", input, "-o", page), 0);
    browser_open(browser, page);
}

static void open_study(const char *input, const char *variants, int status) {
    const char *study =
        scratch_write("study.yaml", kept_printf("aclsim: 1\nvariants:\n%s", variants));
    const char *page = new_page();
    expect_status(ACLSIM("whatif", input, "--study", study, "--report", page), status);
    browser_open(browser, page);
}

static const char *text_of(const char *selector) {
    return browser_evaluate(browser, "document.querySelector('%s').innerText", selector);
}

static double number(const char *expression) {
    return strtod(browser_evaluate(browser, "%s", expression), NULL);
}

static int64_t count_of(const char *selector) {
    return (int64_t)number(kept_printf("document.querySelectorAll('%s').length", selector));
}

static void scroll_to(const char *selector) {
    browser_evaluate(browser, "document.querySelector('%s').scrollIntoView({block: 'center'})",
                     selector);
}

static double x_of(double time_ns) {
    return number(kept_printf("report.timeline.canvas.getBoundingClientRect().left + LABEL_WIDTH + "
                              "(%f - report.timeline.from) / report.timeline.perPixel()",
                              time_ns));
}

static double y_of(const char *lane) {
    scroll_to("canvas");
    return number(kept_printf("report.timeline.canvas.getBoundingClientRect().top + 12 + "
                              "report.timeline.rows.findLast((row) => row.label === '%s').top",
                              lane));
}

static void click_on(const char *selector) {
    scroll_to(selector);
    const char *box = kept_printf("document.querySelector('%s').getBoundingClientRect()", selector);
    browser_click(browser, number(kept_printf("%s.left + 5", box)),
                  number(kept_printf("%s.top + 8", box)));
}

/* Through a copy, since the browser warns of reading one canvas many times. */
static const char *colour_at(double x, double y) {
    return browser_evaluate(
        browser,
        "((canvas, pen) => {"
        "  const {left, top} = canvas.getBoundingClientRect();"
        "  pen.drawImage(canvas, Math.round(left - %f), Math.round(top - %f));"
        "  return pen.getImageData(0, 0, 1, 1).data;"
        "})(report.timeline.canvas, new OffscreenCanvas(1, 1).getContext('2d'))",
        x, y);
}

static double span_ns(void) { return number("report.timeline.to - report.timeline.from"); }

/* Whether the middle of the selected slice is in the window, with nothing over it or the details.
 */
static void expect_selection_in_sight(void) {
    expect_text(
        browser_evaluate(
            browser,
            "(({selection: {schedule, slice}, canvas, details, scroller}) => {"
            "  const box = canvas.getBoundingClientRect(), panel = details.getBoundingClientRect();"
            "  const painter = new Painter(report.timeline);"
            "  const x = Math.max(painter.x(schedule.slices.start[slice]), LABEL_WIDTH) + 1;"
            "  return [document.elementFromPoint(box.left + x, box.top + "
            "painter.middle(schedule, slice)) === canvas, panel.left >= box.right,"
            "    details.contains(document.elementFromPoint(panel.left + 20, panel.top + 20))];"
            "})(report.timeline)"),
        "true,true,true");
}

static void search_for(const char *text, const char *order) {
    browser_press(browser, "Escape");
    browser_press(browser, "/");
    browser_type(browser, text);
    browser_evaluate(browser,
                     "(report.controls.orderBox.value = '%s', "
                     "report.controls.orderBox.dispatchEvent(new Event('change')))",
                     order);
}

static void draws_the_run(void) {
    expect_text(text_of("#verdict"),
                "The run is bound by the device: compute takes 70% of the critical path.");
    expect_contains(text_of("#advice"), "1. Speed up conv");
    expect_contains(text_of("#advice"), "3. Cut host work");
    expect_text(colour_at(x_of(95000), y_of("copy")), "53,176,138,255");
    expect_text(colour_at(x_of(95000), y_of("copy") + 12), "224,36,94,255"); /* the critical path */
    expect_text(colour_at(x_of(40000), y_of("other") + 12), "255,255,255,255");
}

static void follows_causes(void) {
    browser_click(browser, x_of(250000), y_of("compute"));
    expect_text(text_of("#selected"), "conv");
    expect_contains(text_of("#details"), "300 µs from 110 µs");
    expect_contains(text_of("#causes"), "it waited for record ready on stream copy");
    static const char *const causes[] = {"wait ready", "record ready", "upload",
                                         "aclrtMemcpyAsync upload"};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        browser_press(browser, "[");
        expect_text(text_of("#selected"), causes[i]);
    }
    browser_press(browser, "]");
    expect_text(text_of("#selected"), "upload");
    click_on("#causes button");
    expect_text(text_of("#selected"), "aclrtMemcpyAsync upload");
}

static void zooms_and_pans(void) {
    double whole_ns = span_ns();
    double x = x_of(200000);
    browser_wheel(browser, x, y_of("other"), -400);
    cr_expect(span_ns() < whole_ns / 2);
    cr_expect_float_eq(x_of(200000), x, 3);
    browser_drag(browser, x, y_of("other"), x + 100);
    cr_expect_float_eq(x_of(200000), x + 100, 3);
    browser_press(browser, "d");
    cr_expect(x_of(200000) < x);
    browser_press(browser, "0");
    browser_press(browser, "w");
    cr_expect_float_eq(span_ns(), 0.75 * whole_ns, 1);
    browser_press(browser, "s");
    cr_expect_float_eq(span_ns(), whole_ns, 1);
}

static void searches(void) {
    browser_press(browser, "/");
    browser_type(browser, "SIDE");
    expect_text(text_of("#found"), "2 found"); /* the task and its launch */
    browser_press(browser, "Enter");
    expect_text(text_of("#selected"), "side");
    cr_expect(!string_equal(colour_at(x_of(95000), y_of("copy")), "53,176,138,255"), "others fade");
    browser_press(browser, "Escape");
    expect_text(text_of("#found"), "");
    expect_text(colour_at(x_of(95000), y_of("copy")), "53,176,138,255");
    search_for("wait ready", "time");
    expect_text(text_of("#selected"), "wait ready");
    search_for("aclrtMemcpyAsync up", "time");
    expect_text(text_of("#selected"), "aclrtMemcpyAsync upload");
}

static void finds_the_longest_and_the_critical_match(void) {
    open_report(scenario_file("streams: [a, b]\n"
                              "threads:\n"
                              "  main:\n"
                              "    - launch: {stream: a, name: mm, duration: 10us}\n"
                              "    - launch: {stream: a, name: mm, duration: 50us}\n"
                              "    - launch: {stream: b, name: mm, duration: 30us}\n"
                              "    - launch: {stream: b, name: rest, duration: 90us}\n"));
    search_for("mm", "longest");
    expect_contains(text_of("#details"), "50 µs from 10 µs");
    search_for("mm", "critical");
    expect_contains(text_of("#details"), "30 µs from 0 ns");
}

static void works_by_keyboard(void) {
    open_report(scenario_file(PIPELINE_YAML));
    const char *outline = "getComputedStyle(report.timeline.scroller).outlineStyle";
    expect_text(browser_evaluate(browser, "%s", outline), "none");
    for (int i = 0; i < 30 && !count_of("canvas:focus"); i++) {
        browser_press(browser, "Tab");
    }
    expect_text(browser_evaluate(browser, "%s", outline), "solid");
    static const char *const moves[][2] = {{"ArrowRight", "work"},      {"ArrowDown", "upload"},
                                           {"ArrowDown", "wait ready"}, {"ArrowRight", "conv"},
                                           {"ArrowDown", "side"},       {"ArrowUp", "wait ready"}};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        browser_press(browser, moves[i][0]);
        expect_text(text_of("#selected"), moves[i][1]);
    }
}

static void keeps_the_selection_in_sight(void) {
    Text yaml = {0};
    text_add(&yaml, "streams: [");
    for (int i = 0; i < 30; i++) {
        text_printf(&yaml, "%ss%d", i ? ", " : "", i);
    }
    text_add(&yaml, "]\nthreads:\n  main:\n");
    for (int i = 0; i < 30; i++) {
        text_printf(&yaml, "    - launch: {stream: s%d, name: k%d, duration: 10us}\n", i, i);
    }
    open_report(scenario_file(kept_text(&yaml)));
    browser_click(browser, x_of(5000), y_of("s15"));
    expect_text(text_of("#selected"), "k15");
    expect_selection_in_sight();
    for (int i = 0; i < 6; i++) {
        browser_press(browser, "ArrowDown");
    }
    expect_text(text_of("#selected"), "k21");
    expect_selection_in_sight();
}

/* Rank 1 comes at 20 us, the outside rank at 80 us, and the transfer ends at 100 us. */
static void tells_waiting_from_transfer(void) {
    const char *collective = "collective: {stream: s, group: g, op: all_reduce, name: grads, "
                             "duration: 100us, transfer: 20us, outside_rank: 5}";
    open_report(scenario_file(kept_printf("groups: {g: {ranks: [0, 1], outside: [5]}}\n"
                                          "ranks:\n"
                                          "  - {streams: [s], threads: {main: [%s]}}\n"
                                          "  - {streams: [s], threads: {main: [work: 20us, %s]}}\n",
                                          collective, collective)));
    expect_contains(text_of("#facts"),
                    "for rank 5, which is outside the capture, all of it in grads");
    expect_text(colour_at(x_of(78000), y_of("s") - 8), "221,226,234,255");
    expect_text(colour_at(x_of(90000), y_of("s") - 8), "154,111,219,255");
    click_on("#facts button");
    expect_contains(text_of("#details"), "20 µs for its peers");
    expect_contains(text_of("#details"), "Transfer\n20 µs");
    expect_text(text_of("#causes li"), "it waited 60 µs for rank 5, which is outside the capture");
}

/* Only the third `fill` races. */
static void points_at_the_tasks_that_race(void) {
    const char *input = scenario_file(
        "streams: [a, b]\n"
        "buffers: {x: device}\n"
        "threads:\n"
        "  main:\n"
        "    - repeat:\n"
        "        times: 3\n"
        "        calls:\n"
        "          - sync_device\n"
        "          - launch: {stream: a, name: fill, duration: 50us, writes: [x], before: 100us}\n"
        "    - launch: {stream: b, name: use, duration: 50us, reads: [x]}\n");
    const char *page = new_page();
    expect_status(ACLSIM("check", input, "--report", page), 1);
    browser_open(browser, page);
    expect_contains(text_of("#verdict"), "Error: kernel 'use' may read 'x' before");
    expect_text(colour_at(x_of(450000) - 4, y_of("a") - 12), "196,38,46,255");
    expect_text(colour_at(x_of(150000) - 4, y_of("a") - 12), "255,255,255,255");
    click_on("#findings li button");
    expect_contains(text_of("#details"), "50 µs from 400 µs");
    expect_contains(text_of("#details"), "It races");
    expect_selection_in_sight();
}

/* A queue of up to four fills before the record that would drain it, so 30 variants hang. */
static void plots_a_whole_sweep(void) {
    open_study(
        scenario_file(
            "streams: [a, b]\n"
            "events: {go: flag}\n"
            "threads:\n"
            "  main:\n"
            "    - wait: {event: go, stream: a}\n"
            "    - repeat: {times: 3, calls: [launch: {stream: a, name: k, duration: 10us}]}\n"
            "    - record: {event: go, stream: b}\n"),
        "  grid:\n"
        "    - scale: {tasks: k, by: [10, 9, 8, 7, 6, 5, 4, 3, 2, 0.5]}\n"
        "    - device: {queue_depth: {from: 2, to: 11}}\n",
        1);
    expect_equal(count_of(".plot:first-child circle"), 70);
    expect_equal(count_of(".plot:first-child .broken"), 30);
    expect_equal(count_of(".plot .best"), 2);
    expect_text(text_of(".grid .best"), "15 µs");
    expect_contains(text_of(".sweep"), "the 30 that hang");
    click_on(".grid .bad");
    click_on("#chosen .finding button");
    expect_contains(text_of("#details"), "In grid[by=10,queue_depth=2]");
    expect_contains(text_of("#details"), "It is stuck");
}

static void compares_by_the_sample(void) {
    open_study(scenario_file(
                   "models:\n"
                   "  net:\n"
                   "    inputs: {x: {shape: [-1, 8], dtype: fp16}}\n"
                   "    outputs: {y: {shape: [-1, 8], dtype: fp16}}\n"
                   "    gears: {batch: [1, 4], durations: [1ms, 2ms]}\n"
                   "threads: {main: [set_batch: {model: net, batch: 1}, execute: {model: net}]}\n"),
               "  quicker: [{scale: {tasks: {kind: model}, by: 0.8}}]\n"
               "  four: [{gear: {batch: 4}}]\n",
               0);
    expect_contains(text_of("#study tbody tr:nth-child(2)"), "2.000× per sample");
    expect_contains(text_of("#chosen"), "4 samples where the baseline handles 1");
}

static void shows_steps_scopes_and_syncs(void) {
    const char *input = source_path("traces/examples/steps.yaml");
    open_report(input);
    cr_expect(count_of("#steps tbody tr") > 1);
    expect_text(browser_evaluate(browser, "document.querySelector('#printout pre').textContent"),
                ACLSIM("run", input).out);
    click_on("#time-by [value=module]");
    const char *module = text_of("#time-by td button");
    click_on("#time-by td button");
    expect_contains(text_of("#details"), kept_printf("Module\n%s", module));
    expect_contains(text_of("#syncs td"), " at train.py:");
    click_on("#syncs button");
    expect_contains(text_of("#selected"), "aclrtSynchronize");
}

/* Two kernels that each fill the vector cores, then a pause, and then one alone. */
static void shows_the_use_of_resources(void) {
    open_report(scratch_write(
        "sharing.yaml",
        "aclsim: 1\ndevice: atlas-a2\nstreams: [a, b]\nthreads:\n  main:\n"
        "    - launch: {stream: a, name: one, core: vector, blocks: 48, duration: 1ms}\n"
        "    - launch: {stream: b, name: two, core: vector, blocks: 48, duration: 1ms}\n"
        "    - work: 4ms\n"
        "    - launch: {stream: a, name: three, core: vector, blocks: 48, duration: 1ms}\n"));
    expect_text(colour_at(x_of(4500000), y_of("vector cores") - 7), "91,127,166,255");
    expect_text(colour_at(x_of(1000000), y_of("vector cores") - 7), "91,127,166,255");
    expect_text(colour_at(x_of(3300000), y_of("vector cores")), "244,246,249,255");
    expect_contains(text_of("#lost"), "sharing vector cores");
    browser_click(browser, x_of(1000000), y_of("a"));
    expect_contains(text_of("#details"), "to sharing vector cores");
}

/* Nothing says which cores the kernel uses, so what the limit does to it is unknown. */
static void says_what_is_not_modelled(void) {
    open_study(scratch_write("limited.yaml",
                             "aclsim: 1\ndevice: atlas-a2\nstreams: [a]\nthreads:\n  main:\n"
                             "    - set_core_limit: {stream: a, vector: 4}\n"
                             "    - launch: {stream: a, name: mystery, duration: 1ms}\n"),
               "  fewer: [{limit_cores: {vector: 2}}]\n", 0);
    expect_contains(text_of("header .unmodelled"), "cores");
    expect_contains(text_of("#study"), "unsure");
}

static void draws_a_hang(void) {
    open_report(scenario_file(DEADLOCK_YAML));
    expect_contains(text_of("#verdict"), "The run hangs: ");
    expect_equal(count_of(".node.root"), 2);
    expect_equal(count_of(".graph .arrow"), 2);
    expect_contains(text_of("#advice h3"), "Fix the deadlock: change ");
    expect_text(text_of("#advice .quote"), "- record: {event: go, stream: b}");
    expect_contains(text_of("#hang"), "- wait: {event: go, stream: a}");
    click_on(".node button");
    expect_contains(text_of("#details"), "It is stuck waiting for ");
}

static void draws_a_study(void) {
    open_study(scenario_file(PIPELINE_YAML),
               "  host: [{scale_host: 0}]\n"
               "  conv: [{scale: {tasks: conv, by: [2, 0.5]}}]\n",
               0);
    expect_text(browser_evaluate(browser, "[...document.querySelectorAll('#study tbody tr')]"
                                          ".map((row) => row.cells[2].innerText)"),
                "430 µs,280 µs,400 µs,730 µs");
    expect_contains(text_of("#study tbody tr"), "compute 70%");
    expect_equal(count_of(".plot circle"), 2);
    click_on("#study tr:last-child button");
    browser_click(browser, x_of(600000), y_of("compute"));
    expect_contains(text_of("#details"), "600 µs from 110 µs");
    expect_contains(text_of("#study tr:last-child .change"), "scaled 1 task by 2");
    expect_contains(text_of("#chosen"), "scale: {tasks: conv, by: 2}");
    expect_contains(text_of("#chosen table"), "makespan\t430 µs\t730 µs\t+300 µs");
    expect_contains(text_of("#top-tasks"), "(“conv[by=2]”)");
    expect_contains(text_of("#top-tasks"), "600 µs");
    click_on("#tables-of button");
    expect_contains(text_of("#top-tasks"), "(baseline)");
    expect_contains(text_of("#top-tasks"), "300 µs");
}

/* Both ranks wait, and their calls differ, so neither is known to be the wrong one. */
static void admits_what_logs_leave_open(void) {
    for (int rank = 0; rank < 2; rank++) {
        scratch_write(kept_printf("job/host-%d/stderr", rank),
                      kept_printf("[rank%d]: Watchdog caught collective operation timeout: "
                                  "WorkHCCL(SeqNum=7, OpType=ALLREDUCE, NumelIn=%d)\n",
                                  rank, 8 + rank));
    }
    open_report(scratch_path("job"));
    expect_text(text_of("#doubt"), "The logs do not settle this: neither call has a majority.");
    expect_contains(text_of("#findings"), "host-1/stderr:1");
    expect_equal(count_of("#advice .card"), 1);
    expect_equal(count_of("#timeline[hidden]"), 1);
}

static void keeps_names_as_text(void) {
    open_report(scenario_file(AWKWARD_NAMES_YAML));
    browser_click(browser, x_of(2000), y_of("计算流"));
    expect_text(text_of("#selected"), "</script><img src=x onerror=alert(1)>");
    expect_contains(text_of("#causes"), "on thread <b>主线程");
    expect_contains(text_of("main"), "a \"b\", 'c' <!--");
    expect_equal((int64_t)number("document.images.length"), 0);
}

/* One test, since starting a browser takes longer than all of it. */
Test(report, works_offline_in_a_browser) {
    start();
    open_report(scenario_file(PIPELINE_YAML));
    draws_the_run();
    follows_causes();
    zooms_and_pans();
    searches();
    finds_the_longest_and_the_critical_match();
    works_by_keyboard();
    keeps_the_selection_in_sight();
    tells_waiting_from_transfer();
    points_at_the_tasks_that_race();
    plots_a_whole_sweep();
    compares_by_the_sample();
    shows_steps_scopes_and_syncs();
    shows_the_use_of_resources();
    says_what_is_not_modelled();
    draws_a_hang();
    draws_a_study();
    admits_what_logs_leave_open();
    keeps_names_as_text();
    open_report(source_path("tests/outputs/recorded.yaml"));
    browser_click(browser, x_of(130000), y_of("recorded"));
    expect_contains(text_of("#details"), "100 µs from 60 µs");
    open_report(source_path("tests/outputs/run-v1.db"));
    click_on("#top-tasks button");
    expect_contains(text_of("#details"), "on the critical path");
    open_report(scenario_file("threads: {main: []}"));
    expect_contains(text_of("#verdict"), "nothing in it takes any time");
    expect_text(browser_complaints(browser), "");
    browser_evaluate(browser, "console.error('noticed')");
    expect_contains(browser_complaints(browser), "noticed");
}

Test(report, explains_a_real_capture_and_real_logs) {
    const char *capture = shared_path("profiles/ddp-a2-text-level2");
    start();
    open_report(capture);
    click_on("#facts button");
    expect_text(text_of("#selected"), "hcom_allReduce__271_0_1");
    expect_contains(text_of("#causes li"), "for rank 5, which is outside the capture");
    expect_selection_in_sight();
    expect_contains(text_of("#syncs td"), "aten::item at main.py:511");
    expect_contains(text_of("#syncs"), "(aclrtSynchronizeStream) in step 50 on rank 1");
    open_report(shared_path("field/logs/link-chain-silent-rank"));
    expect_text(text_of("#advice h3"), "1. Look at rank 9 first");
    expect_text(text_of(".node.root h3"), "rank 9");
    expect_contains(text_of("#ranks"), "10\twaits for rank ");
    expect_text(browser_complaints(browser), "");
}

Test(report, aggregating_keeps_the_count_the_extent_and_long_tasks) {
    Timeline timeline = {.makespan_ns = 200000, .stream_count = 1};
    vec_push(&timeline.lanes, (TimelineLane){0});
    for (int64_t i = 0; i < 10000; i++) {
        vec_push(&timeline.tasks,
                 (TimelineItem){.start_ns = 10 * i, .end_ns = 10 * i + 9, .name = 1});
    }
    vec_push(&timeline.tasks, (TimelineItem){.start_ns = 100000, .end_ns = 200000, .name = 2});
    int64_t grain_ns = timeline_aggregate(&timeline, 100);
    int64_t count = 0;
    vec_each (i, &timeline.tasks) {
        const TimelineItem *block = &timeline.tasks.items[i];
        count += block->merged ? block->merged : 1;
        cr_expect(block->name == 2 ? !block->merged : block->end_ns - block->start_ns <= grain_ns);
    }
    expect_equal(count, 10001);
    expect_equal(timeline.tasks.count, 51);
    expect_equal(vec_last(&timeline.tasks)->end_ns, 200000);
    timeline_free(&timeline);
}

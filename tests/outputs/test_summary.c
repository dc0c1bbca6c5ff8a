#include "tests/outputs/examples.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"
#include "tools/render/gantt.h"
#include "tools/render/summary.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static int count_lines(const char *text) {
    int count = 0;
    for (; *text; text++) {
        count += *text == '\n';
    }
    return count;
}

/* What `write` makes of the program's outcome. */
static const char *written(const Program *program, void (*write)(const Outcome *, Text *)) {
    Outcome outcome;
    Error error;
    Text text = {0};
    cr_assert(outcome_simulate(&outcome, program, NULL, (EngineOptions){0}, &error));
    write(&outcome, &text);
    const char *kept = kept_printf("%s", text.bytes);
    text_free(&text);
    outcome_free(&outcome);
    return kept;
}

static void write_summary(const Outcome *outcome, Text *text) {
    summary_write_text(outcome, false, text);
}
static void write_chart(const Outcome *outcome, Text *text) {
    gantt_write(outcome, 54, false, text);
}

Test(summary, reads_like_this) {
    expect_text(written(program_from_yaml(PIPELINE_YAML), write_summary),
                "Completed in 430 us on ideal: 5 tasks on 3 streams.\n"
                "The run is bound by the device: compute takes 70% of the critical path.\n"
                "\n"
                "Critical path\n"
                "  compute                                      300 us   70%  ##############\n"
                "  copy                                         100 us   23%  #####\n"
                "  host                                          30 us    7%  #\n"
                "\n"
                "Top tasks on the path\n"
                "  conv                                         300 us   70%  1 task\n"
                "  upload                                       100 us   23%  1 task\n"
                "\n"
                "Busy time per stream\n"
                "  compute                                      300 us   70%  2 tasks\n"
                "  copy                                         100 us   23%  2 tasks\n"
                "  other                                         50 us   12%  1 task\n"
                "  The device works for 93% of the run, with streams overlapping for 12%.\n");
}

Test(summary, the_chart_has_a_lane_for_each_thread_and_stream) {
    expect_text(written(program_from_yaml(PIPELINE_YAML), write_chart),
                "\n"
                "main    |H........................................HH|\n"
                "copy    | CCCCCCCCCC                                |\n"
                "compute | ..........KKKKKKKKKKKKKKKKKKKKKKKKKKKKKK  |\n"
                "other   | KKKKK                                     |\n"
                "        0                                      430 us\n"
                "K kernel  C copy  H host  . waiting  (lower case: under half of the cell)\n");
    expect_contains(written(program_from_yaml(DEADLOCK_YAML), write_chart), "KKKK!!!!!!!!|\n");
}

Test(summary, json_has_the_promised_keys) {
    Process run = ACLSIM("run", scenario_file(PIPELINE_YAML), "--json", "--timeline");
    expect_status(run, 0);
    expect_contains(run.out, "{\"status\": \"completed\", \"device\": \"ideal\", \"ranks\": 1, "
                             "\"streams\": 3, \"tasks\": 5, \"makespan_ns\": 430000, "
                             "\"device_span_ns\": 400000, \"recorded_device_span_ns\": null, "
                             "\"assisted_tasks\": 0,");
    expect_text(json_text(run.out, "$.findings"), "[]");
    expect_equal(json_integer(run.out, "$.critical_path.copy_ns"), 100000);
    expect_contains(run.err, "KKKK");
}

Test(summary, a_hang_leads_with_its_finding_and_exits_with_1) {
    const char *scenario = scenario_file(DEADLOCK_YAML);
    Process run = ACLSIM("run", scenario);
    expect_status(run, 1);
    cr_expect(strstr(run.out, "[deadlock]") < strchr(run.out, '\n'), "%s", run.out);
    expect_contains(run.out, "Stuck after 10 us on ideal: 3 tasks on 1 stream, 2 unfinished.");
    expect_lacks(run.out, "Critical path");
    expect_text(json_text(ACLSIM("run", scenario, "--json").out, "$.findings[0].kind"), "deadlock");
}

Test(summary, many_findings_are_capped_in_text_and_whole_in_json) {
    const char *yaml = "events: {e: ex}\nthreads:\n  main:\n";
    for (int i = 0; i < 40; i++) {
        yaml = kept_printf("%s    - wait: {event: e}\n", yaml);
    }
    Process text = ACLSIM("run", scenario_file(yaml));
    expect_contains(text.out, "Not shown: 32 void_wait.");
    expect_text(json_text(ACLSIM("run", scenario_file(yaml), "--json").out, "$.findings[39].kind"),
                "void_wait");
}

Test(summary, an_input_without_timings_states_none) {
    Program *program = program_from_yaml(PIPELINE_YAML);
    program->input = &INPUT_LOG;
    program_add_note(program, "The log starts late.");
    expect_text(written(program, write_summary),

                "No hang is visible. This input gives the order of work, but no timings.\n"
                "\nNote: The log starts late.\n");
    expect_text(json_text(written(program, summary_write_json), "$.bound"), "none");
}

Test(summary, names_cannot_steer_the_terminal) {
    const char *scenario = scenario_file(AWKWARD_NAMES_YAML);
    Process run = ACLSIM("run", scenario, "--timeline");
    expect_lacks(run.out, "\033");
    expect_contains(run.out, "\\x1b[2J卷积");
    expect_text(
        json_text(ACLSIM("run", scenario, "--json").out, "$.critical_path.top_tasks[2].name"),
        "\033[2J卷积");
}

Test(summary, colour_needs_a_terminal_and_no_no_color) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    if (terminal < 0) {
        skip_without("pseudo-terminals");
    }
    cr_assert(grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    for (int plain = 0; plain < 2; plain++) {
        RUN("sh", "-c", "unset NO_COLOR; env TERM=xterm $1 \"$2\" run \"$3\" --timeline >\"$4\"",
            "sh", plain ? "NO_COLOR=1" : "", build_path("aclsim"), scenario_file(PIPELINE_YAML),
            ptsname(terminal));
        char shown[4096] = {0};
        size_t length = 0;
        for (ssize_t got; (got = read(terminal, shown + length, sizeof shown - 1 - length)) > 0;) {
            length += (size_t)got;
        }
        expect_contains(shown, "KKKK");
        cr_expect((strchr(shown, '\033') == NULL) == plain, "%s", shown);
    }
    close(terminal);
}

Test(summary, a_real_pair_of_ranks_fits_a_screen) {
    Process run = ACLSIM("run", shared_path("profiles/ddp-a2-text-level2"));
    expect_contains(run.out, "Recorded against simulated");
    cr_expect(count_lines(run.out) <= 37, "%s", run.out);
}

Test(summary, names_the_line_to_change_for_each_kind_of_hang) {
    static const struct {
        const char *name;
        int line;
    } hangs[] = {{"callback-needs-lock", 8}, {"collectives-fight-for-cores", 17},
                 {"full-queue", 14},         {"pageable-copy-blocks", 11},
                 {"wait-first-flag", 11},    {"wrong-event-recorded", 15}};
    for (size_t i = 0; i < COUNT_OF(hangs); i++) {
        const char *path = source_path(kept_printf("tests/cases/%s.yaml", hangs[i].name));
        expect_equal(
            json_integer(ACLSIM("run", path, "--json").out, "$.findings[0].help_place.line"),
            hangs[i].line);
    }
}

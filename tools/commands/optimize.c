/* aclsim optimize: a faster assignment of tasks to streams, written as a scenario. */
#include "sim/optimize/optimize.h"
#include "model/base/output_file.h"
#include "model/base/units.h"
#include "model/text/json_write.h"
#include "sim/dependencies/dataflow.h"
#include "sim/study/trial.h"
#include "tools/cli/guard.h"
#include "tools/cli/outputs.h"
#include "tools/render/summary.h"
#include "tools/render/terminal.h"
#include "traces/scenario/scenario.h"

#include <string.h>

enum { STREAMS_LIMIT = 1 << 20 };

static const char *const VERDICT_WORDS[] = {"faster",     "fitted", "repaired", "no_gain",
                                            "undeclared", "unsafe", "hangs"};

static const char *const BOUND_MEANINGS[] = {
    "the longest chain of dependent work", "the work divided among the streams",
    "the load on the device's cores, memory or links", "the host's own time"};

typedef struct {
    Optimized optimized;
    Measurements measured, inherited; /* of the input, and of a changed program */
    Outcome before, after;
    MakespanRange range; /* of the result */
    Sentences changes, assumptions;
} Optimization;

static void write_run(const Outcome *outcome, Text *text) {
    uint32_t streams = outcome_stream_count(outcome);
    text_printf(text, "%s on %u stream%s", duration_text(outcome->schedule.makespan_ns).text,
                streams, plural(streams));
    if (outcome->program->ranks.count > 1) {
        text_printf(text, " of %u ranks", outcome->program->ranks.count);
    }
}

static void write_no_change(const Optimization *optimization, Text *text) {
    const Optimized *optimized = &optimization->optimized;
    if (optimized->verdict == OPTIMIZE_UNSAFE) {
        text_add(text,
                 "No safe gain: each other schedule that was found could hang, race or fail.");
    } else if (optimized->verdict == OPTIMIZE_UNDECLARED && optimized->program.input->is_profiled) {
        text_add(text,
                 "Nothing can be moved: a profile does not say what its tasks read and write. "
                 "--dataflow FILE takes that from a PyTorch execution trace.");
    } else if (optimized->verdict == OPTIMIZE_UNDECLARED) {
        text_add(text, "More streams do not help: no two tasks that could move declare 'reads' and "
                       "'writes', so all keep their order.");
    } else {
        text_printf(text, "More streams do not help: nothing faster was found on up to %u.",
                    optimized->stream_limit);
    }
    text_add(text, " The input takes ");
    write_run(&optimization->before, text);
    text_add(text, ".\n");
}

static void write_range(const Optimization *optimization, Text *text) {
    MakespanRange range = optimization->range;
    if (range.low_ns < range.high_ns) {
        text_printf(text, "Given the measured errors, expect %s to %s%s.\n",
                    duration_text(range.low_ns).text, duration_text(range.high_ns).text,
                    optimization->optimized.verdict == OPTIMIZE_FASTER &&
                            range.high_ns >= optimization->before.schedule.makespan_ns
                        ? ", so there may be no gain at all"
                        : "");
    }
}

static void write_verdict(const Optimization *optimization, Text *text) {
    const Optimized *optimized = &optimization->optimized;
    int64_t before_ns = optimization->before.schedule.makespan_ns;
    int64_t after_ns = optimization->after.schedule.makespan_ns;
    if (optimized->verdict >= OPTIMIZE_NO_GAIN) {
        write_no_change(optimization, text);
    } else {
        if (optimized->verdict == OPTIMIZE_FASTER) {
            text_printf(text, "Saves %s: ", percent_text(before_ns - after_ns, before_ns).text);
        } else {
            text_add(text, optimized->verdict == OPTIMIZE_FITTED
                               ? "No faster, but on no more streams than allowed: "
                               : "No faster, but free of the input's races: ");
        }
        write_run(&optimization->after, text);
        text_add(text, ", where the input takes ");
        write_run(&optimization->before, text);
        text_add(text, ".\n");
    }
    LowerBound bound = optimized->bound;
    if (bound.ns) {
        text_printf(text, "That is %s%s the lower bound of %s for %u stream%s, which is %s.\n",
                    after_ns > bound.ns ? percent_text(after_ns - bound.ns, bound.ns).text : "",
                    after_ns > bound.ns ? " above" : "exactly", duration_text(bound.ns).text,
                    optimized->stream_limit, plural(optimized->stream_limit),
                    BOUND_MEANINGS[bound.kind]);
    }
    write_range(optimization, text);
}

static void write_json(const Optimization *optimization, Text *text) {
    const Optimized *optimized = &optimization->optimized;
    json_open(text, NULL, '{');
    json_key(text, "baseline");
    summary_write_json(&optimization->before, text);
    json_key(text, "optimized");
    summary_open_json(&optimization->after, text);
    json_open(text, "range_ns", '[');
    json_add_integer(text, NULL, optimization->range.low_ns);
    json_add_integer(text, NULL, optimization->range.high_ns);
    text_add(text, "]}");
    json_add_integer(text, "lower_bound_ns", optimized->bound.ns);
    json_add_integer(text, "stream_limit", optimized->stream_limit);
    json_add_string(text, "verdict", VERDICT_WORDS[optimized->verdict]);
    json_add_strings(text, "assumptions", optimization->assumptions.items,
                     optimization->assumptions.count);
    json_open(text, "changes", '[');
    vec_each (i, &optimization->changes) {
        const char *line = optimization->changes.items[i];
        json_add_string(text, NULL, line + strspn(line, " "));
    }
    text_add(text, "]}\n");
}

static void write_text(const Optimization *optimization, const char *path, Text *text) {
    const Optimized *optimized = &optimization->optimized;
    bool colour = terminal_has_colour(stdout);
    if (optimized->verdict == OPTIMIZE_HANGS) {
        text_add(text, "The input hangs, so there is nothing to optimise yet.\n\n");
        summary_write_findings(&optimization->before.schedule.findings, colour, text);
        return;
    }
    write_dataflow_note(&optimized->program, text);
    if (optimized->program.input->has_timings) {
        write_verdict(optimization, text);
    } else {
        text_add(text, "This input has no timings, so there is no gain to work out.\n");
    }
    if (optimized->verdict == OPTIMIZE_NO_GAIN) {
        text_add(text, "Syncs and copies of pageable memory stay as they are here; `aclsim advise` "
                       "tries changing them.\n");
    }
    vec_each (i, &optimization->assumptions) {
        text_printf(text, "Assumed: %s.\n", optimization->assumptions.items[i]);
    }
    vec_each (i, &optimization->changes) {
        text_add(text, i ? "  " : "\nChanges\n  ");
        text_add_visible(text, optimization->changes.items[i]);
        text_add_char(text, '\n');
    }
    if (optimization->after.schedule.findings.count) {
        text_add(text, "\nFindings that remain\n");
        summary_write_findings(&optimization->after.schedule.findings, colour, text);
    }
    if (path) {
        text_add(text,
                 optimized->verdict < OPTIMIZE_NO_GAIN ? "\nWrote " : "\nWrote it unchanged to ");
        text_add_visible(text, path);
        text_add(text, ".\n");
    } else if (optimized->verdict < OPTIMIZE_NO_GAIN) {
        text_add(text, "\n-o FILE.yaml writes this schedule as a scenario.\n");
    }
}

static bool has_profiler_pauses(const Program *program) {
    bool has = false;
    vec_each (rank, &program->ranks) {
        int64_t figures[FIGURE_COUNT];
        program_rank_figures(program, rank, figures);
        has |= figures[FIGURE_KERNEL_GAP] || figures[FIGURE_TASK_PERIOD];
    }
    return has && program->input->is_profiled;
}

static int64_t count_waits(const Program *program) {
    int64_t waits = 0;
    vec_each (i, &program->calls) {
        waits += program->calls.items[i].op == OP_WAIT;
    }
    return waits;
}

/* Finds the range and the assumptions of a changed program, as a study does for a variant. */
static void judge_change(Optimization *optimization) {
    Optimized *optimized = &optimization->optimized;
    Program *program = &optimized->program;
    EditLog log = {0};
    if (program_has_dataflow(program)) {
        text_add(&log.assumptions, "operators that line up use the same tensors as in the trace, "
                                   "and no tasks need to run at the same time\n");
    } else if (program->input->hides_buffers) {
        text_add(&log.assumptions, "the profile's streams and inferred events show every "
                                   "dependency, and no tasks need to run at the same time\n");
    }
    if (has_profiler_pauses(program)) {
        text_add(&log.assumptions,
                 "the profiler's pauses between kernels stay, and streams hide each other's; "
                 "without a profiler that part of the gain is gone\n");
    }
    OverlapSummary overlap =
        overlap_summarise(optimization->before.program, &optimization->before.schedule);
    overlap_judge_change(&overlap, program, &optimized->after, &log);
    optimization->range =
        range_with_errors(optimization->range, optimized->after.makespan_ns, &log.uncertainty,
                          optimization->inherited.inherited_noise_ns);
    /* A fork and its join are two waits. */
    if (program->device.figures[FIGURE_HAS_CONTENTION]) {
        int64_t added = max64(count_waits(program) - count_waits(optimization->before.program), 0);
        optimization->range.high_ns +=
            scale64(UNEXPLAINED_FORK_NS, added, 2 * (int64_t)program->ranks.count);
    }
    /* The bound takes every task at its time alone, which no error in sharing can beat. */
    optimization->range.low_ns =
        max64(optimization->range.low_ns,
              optimized->bound.ns - optimization->inherited.inherited_noise_ns);
    optimization->assumptions = sentences_from_lines(&log.assumptions);
    edit_log_free(&log);
}

static bool optimize(const Arguments *arguments, Program *program, Optimization *optimization,
                     Error *error) {
    const char *path = option_value(arguments, "--output");
    Optimized *optimized = &optimization->optimized;
    int64_t streams = 0;
    if (!option_integer(arguments, "--streams", 1, STREAMS_LIMIT, &streams, error) ||
        !guard_output(arguments, "--output", &OUTPUT_YAML, error) ||
        !load_operands(arguments, program, &optimization->measured, error) ||
        !optimize_program(program, (OptimizeOptions){(uint32_t)streams, arguments->progress},
                          optimized, error)) {
        return false;
    }
    outcome_adopt(&optimization->before, program, &optimization->measured, &optimized->before);
    optimization->inherited.inherited_noise_ns = optimization->before.analysis.noise_ns;
    optimization->range =
        (MakespanRange){optimized->after.makespan_ns, optimized->after.makespan_ns};
    if (optimized->verdict < OPTIMIZE_NO_GAIN) {
        judge_change(optimization);
    }
    const Measurements *kept =
        optimized->verdict < OPTIMIZE_NO_GAIN ? &optimization->inherited : &optimization->measured;
    outcome_adopt(&optimization->after, &optimized->program, kept, &optimized->after);
    optimization->changes = sentences_from_lines(&optimized->changes);
    return !path || optimized->verdict == OPTIMIZE_HANGS ||
           scenario_save(&optimized->program, kept, SCENARIO_EDITABLE, path, error);
}

static int run(const Arguments *arguments, Error *error) {
    const char *path = option_value(arguments, "--output");
    Program program = {0};
    Optimization optimization = {0};
    int status = EXIT_CLEAN;
    if (optimize(arguments, &program, &optimization, error)) {
        Text text = {0};
        if (option_value(arguments, "--json")) {
            write_json(&optimization, &text);
        } else {
            write_text(&optimization, path, &text);
        }
        terminal_print(path && output_is_standard(path) ? stderr : stdout, &text);
        status = outcome_status(&optimization.after);
    }
    outcome_free(&optimization.before);
    outcome_free(&optimization.after);
    sentences_free(&optimization.changes);
    sentences_free(&optimization.assumptions);
    optimized_free(&optimization.optimized);
    measurements_free(&optimization.measured);
    program_free(&program);
    return status;
}

const Command COMMAND_OPTIMIZE = {
    .name = "optimize",
    .position = 40,
    .usage = "INPUT... [--streams N] [--device D] [-o BETTER.yaml] [--json]",
    .summary = "Find a faster assignment of tasks to streams and events",
    .description =
        "Tasks that both declare their buffers ('reads', 'writes') may overlap or change\n"
        "order if neither writes what the other uses. All other order is kept.\n"
        "For a profile, --dataflow gives the buffers, and the plan is told by layer.",
    .example = "aclsim optimize traces/examples/branches.yaml --streams 3 -o better.yaml",
    .options = (const Option[]){{"--streams", 0, "N",
                                 "use at most N streams (default: 4, or all that the input has)"},
                                OPTION_DEVICE,
                                OPTION_STEP,
                                OPTION_RECORDED_ON,
                                OPTION_DATAFLOW,
                                {"--output", 'o', "BETTER.yaml", "write the result as a scenario"},
                                OPTION_JSON,
                                {0}},
    .least_operands = 1,
    .most_operands = NONE,
    .run = run};

/* aclsim diff: what explains the difference between two runs, and a gate on it for CI. */
#include "model/base/units.h"
#include "model/text/json_write.h"
#include "sim/store/comparison.h"
#include "tools/cli/stored_input.h"
#include "tools/render/terminal.h"

#include <string.h>

enum { SHOWN_CHANGES = 6, NAME_COLUMNS = 38, PARTS_PER_MILLION = 1000000 };

static const struct {
    const char *key, *heading;
} SECTIONS[SECTION_COUNT] = {
    {"critical_path", "Critical path"},
    {"path_tasks", "Tasks on the path"},
    {"tasks", "All tasks"},
    {"waits", "Waits"},
    {"findings", "Findings"},
};

typedef struct {
    const char *text; /* as given; NULL for no gate */
    bool is_relative;
    int64_t amount; /* millionths of A's makespan, or ns */
} Gate;

static bool read_gate(const Arguments *arguments, Gate *gate, Error *error) {
    const char *text = option_value(arguments, "--max-regression");
    *gate = (Gate){.text = text, .is_relative = text && string_ends_with(text, "%")};
    if (!text) {
        return true;
    }
    size_t used = gate->is_relative ? decimal_parse(text, strlen(text), 4, &gate->amount) : 0;
    bool is_valid = gate->is_relative
                        ? used && gate->amount >= 0 && !text[used + strspn(text + used, " ") + 1]
                        : !quantity_parse(QUANTITY_DURATION, text, &gate->amount);
    return is_valid || fail(error,
                            "aclsim diff: --max-regression takes a share such as 2%% or a duration "
                            "such as 50us, not '%s'",
                            text);
}

/* A run that hangs never passes, and one that completes beats one that hangs. */
static bool gate_passes(const Gate *gate, const ComparedRun runs[2]) {
    int64_t allowed_ns = gate->is_relative
                             ? scale64(runs[0].makespan_ns, gate->amount, PARTS_PER_MILLION)
                             : gate->amount;
    return runs[1].completed &&
           (!runs[0].completed || runs[1].makespan_ns - runs[0].makespan_ns <= allowed_ns);
}

static bool is_timed(const ComparedRun *run) { return run->completed && run->has_timings; }

static void write_verdict(const Comparison *comparison, Text *text) {
    const ComparedRun *a = &comparison->runs[0];
    const ComparedRun *b = &comparison->runs[1];
    int64_t change = b->makespan_ns - a->makespan_ns;
    if (!a->has_timings || !b->has_timings) {
        text_add(text, "Without timings, only their findings can be compared.");
    } else if (!a->completed || !b->completed) {
        text_add(text, a->completed   ? "B hangs, and A does not."
                       : b->completed ? "A hangs, and B does not."
                                      : "Both hang.");
    } else if (!change) {
        text_add(text, "B takes as long as A.");
    } else {
        text_printf(text, "B is %s %s than A", duration_text(llabs(change)).text,
                    change > 0 ? "slower" : "faster");
        if (a->makespan_ns) {
            text_printf(text, " (%+.2f%%)", 100 * (double)change / (double)a->makespan_ns);
        }
        text_add_char(text, '.');
    }
}

static void write_change_text(ComparisonSection section, const Change *change, Text *text) {
    text_add(text, "  ");
    text_add_column(text, change->name, NAME_COLUMNS);
    if (section == SECTION_FINDINGS) {
        text_printf(text, " %10s", count_text(change->count[0]).text);
        text_printf(text, " %10s\n", count_text(change->count[1]).text);
        return;
    }
    char *signed_change = string_printf("%s%s", change_ns(change) > 0 ? "+" : "",
                                        duration_text(change_ns(change)).text);
    text_printf(text, " %10s %10s %11s", duration_text(change->total_ns[0]).text,
                duration_text(change->total_ns[1]).text, signed_change);
    free(signed_change);
    if (change->count[0] != change->count[1]) {
        text_printf(text, "  count %s to %s", count_text(change->count[0]).text,
                    count_text(change->count[1]).text);
    }
    text_add_char(text, '\n');
}

static void write_text(const Comparison *comparison, const Arguments *arguments, const Gate *gate,
                       Text *text) {
    for (int side = 0; side < 2; side++) {
        const ComparedRun *run = &comparison->runs[side];
        bool is_variant = !string_equal(run->name, "baseline");
        text_add(text, side ? "B: " : "A: ");
        text_add_visible(text, arguments->operands.items[side]);
        text_add(text, is_variant ? ", " : "");
        text_add_visible(text, is_variant ? run->name : "");
        text_printf(text, ": %s",
                    is_timed(run)    ? duration_text(run->makespan_ns).text
                    : run->completed ? "no timings"
                                     : "hangs");
        text_add(text, run->has_timings ? " on " : "");
        text_add_visible(text, run->has_timings ? run->device : "");
        text_add_char(text, '\n');
    }
    write_verdict(comparison, text);
    text_add_char(text, '\n');
    for (ComparisonSection section = 0; section < SECTION_COUNT; section++) {
        const Changes *changes = &comparison->sections[section];
        if (changes->count) {
            text_printf(text, "\n%-*s %10s %10s%s\n", NAME_COLUMNS + 2, SECTIONS[section].heading,
                        "A", "B", section == SECTION_FINDINGS ? "" : "      change");
        }
        for (uint32_t i = 0; i < changes->count && i < SHOWN_CHANGES; i++) {
            write_change_text(section, &changes->items[i], text);
        }
        if (changes->count > SHOWN_CHANGES) {
            text_printf(text, "  and %u more\n", changes->count - SHOWN_CHANGES);
        }
    }
    if (gate->text) {
        text_printf(text, "\n--max-regression %s: %s\n", gate->text,
                    gate_passes(gate, comparison->runs) ? "passed" : "FAILED");
    }
}

static void write_changes_json(const Changes *changes, const char *key, Text *text) {
    json_open(text, key, '[');
    vec_each (i, changes) {
        const Change *change = &changes->items[i];
        json_open(text, NULL, '{');
        json_add_string(text, "name", change->name);
        json_add_integer(text, "a_count", change->count[0]);
        json_add_integer(text, "b_count", change->count[1]);
        json_add_integer(text, "a_ns", change->total_ns[0]);
        json_add_integer(text, "b_ns", change->total_ns[1]);
        json_add_integer(text, "change_ns", change_ns(change));
        text_add_char(text, '}');
    }
    text_add_char(text, ']');
}

static void write_json(const Comparison *comparison, const Gate *gate, Text *text) {
    const ComparedRun *runs = comparison->runs;
    text_add_char(text, '{');
    for (int side = 0; side < 2; side++) {
        json_open(text, side ? "b" : "a", '{');
        json_add_string(text, "name", runs[side].name);
        json_add_string(text, "device", runs[side].device);
        json_add_string(text, "status", runs[side].completed ? "completed" : "deadlock");
        json_add_integer(text, "makespan_ns", runs[side].makespan_ns);
        text_add_char(text, '}');
    }
    bool are_timed = is_timed(&runs[0]) && is_timed(&runs[1]);
    json_add_integer(text, "change_ns",
                     are_timed ? runs[1].makespan_ns - runs[0].makespan_ns : NO_TIME);
    json_add_string(text, "gate",
                    !gate->text               ? NULL
                    : gate_passes(gate, runs) ? "passed"
                                              : "failed");
    for (ComparisonSection section = 0; section < SECTION_COUNT; section++) {
        write_changes_json(&comparison->sections[section], SECTIONS[section].key, text);
    }
    text_add(text, "}\n");
}

static bool open_side(StoredInput *input, const Arguments *arguments, int side, Error *error) {
    Arguments one = *arguments;
    one.operands.items += side;
    one.operands.count = 1;
    return stored_input_open(input, &one, error);
}

static void warn_of_unmodelled(StoredReader *reader, uint32_t run) {
    Query query = query_start(reader,
                              "SELECT message FROM findings WHERE kind = 'unmodelled' AND "
                              "run = max(%u, (SELECT min(run) FROM runs))",
                              run);
    Text text = {0};
    while (query_next(&query)) {
        text_add_visible(&text, reader->path);
        text_add(&text, ": warning: ");
        text_add_visible(&text, query_text(&query, 0));
        text_add(&text, " [unmodelled]\n");
    }
    terminal_print(stderr, &text);
}

static int print_comparison(const Comparison *comparison, const Arguments *arguments,
                            const Gate *gate, Error *error) {
    for (int side = 0; side < 2; side++) {
        if (gate->text && !comparison->runs[side].has_timings) {
            (void)fail_at(error, arguments->operands.items[side], 0,
                          "this input has no timings for --max-regression to compare");
            return ERROR_INPUT;
        }
    }
    Text text = {0};
    if (option_value(arguments, "--json")) {
        write_json(comparison, gate, &text);
    } else {
        write_text(comparison, arguments, gate, &text);
    }
    terminal_print(stdout, &text);
    return gate->text && !gate_passes(gate, comparison->runs) ? EXIT_FINDINGS : EXIT_CLEAN;
}

static int diff(const Arguments *arguments, Error *error) {
    StoredInput a = {0};
    StoredInput b = {0};
    Comparison comparison = {0};
    uint32_t runs[2];
    Gate gate;
    int status = ERROR_INPUT;
    if (read_gate(arguments, &gate, error) && option_run(arguments, "--run-a", &runs[0], error) &&
        option_run(arguments, "--run-b", &runs[1], error) && open_side(&a, arguments, 0, error) &&
        open_side(&b, arguments, 1, error) &&
        comparison_make(&comparison, (StoredReader *[]){&a.reader, &b.reader}, runs, error)) {
        warn_of_unmodelled(&a.reader, runs[0]);
        warn_of_unmodelled(&b.reader, runs[1]);
        status = print_comparison(&comparison, arguments, &gate, error);
    }
    comparison_free(&comparison);
    stored_input_close(&a);
    stored_input_close(&b);
    return status;
}

const Command COMMAND_DIFF = {
    .name = "diff",
    .position = 60,
    .usage = "A B [--max-regression 2%] [--json]",
    .summary = "Compare two runs: which tasks, waits and critical-path shares changed",
    .description = "A and B are stored runs, or any inputs, which are simulated first.",
    .example = "aclsim diff before.db after.db --max-regression 2%\n"
               "aclsim diff study.db study.db --run-b 3",
    .options = (const Option[]){{"--max-regression", 0, "LIMIT",
                                 "exit 1 if B hangs, or is slower by more than 2%, 50us, ..."},
                                {"--run-a", 0, "N", "which run of A, if it is a stored study"},
                                {"--run-b", 0, "N", "which run of B"},
                                OPTION_DEVICE,
                                OPTION_STEP,
                                OPTION_JSON,
                                {0}},
    .least_operands = 2,
    .most_operands = 2,
    .run = diff,
};

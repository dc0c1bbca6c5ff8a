#include "tools/cli/outputs.h"

#include "sim/dependencies/dataflow.h"
#include "sim/program/scopes.h"
#include "tools/cli/guard.h"
#include "tools/render/gantt.h"
#include "tools/render/source_lines.h"
#include "tools/render/summary.h"
#include "tools/render/terminal.h"
#include "tools/report/report.h"
#include "traces/input.h"
#include "traces/scenario/scenario.h"

bool option_step(const Arguments *arguments, uint32_t *step, Error *error) {
    int64_t number = -1;
    bool ok = option_integer(arguments, "--step", 0, STEP_NUMBER_LIMIT, &number, error);
    *step = number < 0 ? 0 : step_tag(number);
    return ok;
}

bool load_operands(const Arguments *arguments, Program *program, Measurements *measurements,
                   Error *error) {
    InputRequest request = {.paths = arguments->operands.items,
                            .path_count = arguments->operands.count,
                            .device = option_value(arguments, "--device"),
                            .recorded_on = option_value(arguments, "--recorded-on"),
                            .progress = arguments->progress,
                            .measurements = measurements,
                            .dataflow = option_value(arguments, "--dataflow")};
    return option_step(arguments, &request.step, error) && input_load(&request, program, error);
}

void write_dataflow_note(const Program *program, Text *text) {
    vec_each (i, &program->notes) {
        const char *note = program_text(program, program->notes.items[i]);
        if (string_starts_with(note, DATAFLOW_NOTE_START)) {
            text_add_visible(text, note);
            text_add_char(text, '\n');
        }
    }
}

bool outputs_open(Outputs *outputs, const Arguments *arguments, Error *error) {
    const char *store_path = option_value(arguments, "--output");
    *outputs = (Outputs){.arguments = arguments,
                         .report_path = option_value(arguments, "--report"),
                         .keeps_programs = store_path != NULL,
                         .json = option_value(arguments, "--json") != NULL,
                         .timeline = option_value(arguments, "--timeline") != NULL};
    if (!guard_output(arguments, "--output", &OUTPUT_RUN_DATABASE, error) ||
        !guard_output(arguments, "--report", &OUTPUT_REPORT, error)) {
        return false;
    }
    if (store_path || outputs->report_path) {
        outputs->store = store_create(store_path, error);
        return outputs->store != NULL;
    }
    return true;
}

EngineOptions outputs_engine_options(const Outputs *outputs) {
    return (EngineOptions){.keep_calls = outputs->store != NULL,
                           .progress = outputs->arguments->progress};
}

Text *outputs_add_key(Outputs *outputs, const char *key) {
    text_add(&outputs->more_keys, ", ");
    text_add_json(&outputs->more_keys, key);
    text_add(&outputs->more_keys, ": ");
    return &outputs->more_keys;
}

static void write_json(const Outputs *outputs, const Outcome *outcome, Text *text) {
    summary_open_json(outcome, text);
    text_printf(text, "%s}", text_string(&outputs->more_keys));
}

bool outputs_add(Outputs *outputs, const Outcome *outcome, Error *error) {
    if (!outputs->store) {
        return true;
    }
    Text summary = {0};
    write_json(outputs, outcome, &summary);
    bool added = outputs_add_summarised(outputs, outcome, summary.bytes, (RunLabel){0}, error);
    text_free(&summary);
    return added;
}

bool outputs_add_summarised(Outputs *outputs, const Outcome *outcome, const char *summary,
                            RunLabel label, Error *error) {
    Text scenario = {0};
    if (outputs->keeps_programs && !label.summary_only) {
        scenario_write_measured(outcome->program, outcome->measurements, SCENARIO_STORED,
                                &scenario);
    }
    Text printout = {0};
    if (!label.summary_only) {
        summary_write_text(outcome, false, &printout);
    }
    SourceLines quoted =
        source_lines_read(outputs->arguments, outcome->program, &outcome->schedule);
    RunToStore run = {.label = label,
                      .program = outcome->program,
                      .measurements = outcome->measurements,
                      .schedule = &outcome->schedule,
                      .analysis = &outcome->analysis,
                      .scenario = scenario.bytes,
                      .summary = summary,
                      .printout = printout.bytes,
                      .source_lines = quoted.lines.items,
                      .source_line_count = quoted.lines.count,
                      .progress = outputs->arguments->progress};
    bool added = store_add_run(outputs->store, &run, error);
    source_lines_free(&quoted);
    text_free(&scenario);
    text_free(&printout);
    return added;
}

bool outputs_commit(Outputs *outputs, Error *error) {
    Store *store = outputs->store;
    if (!store) {
        return true;
    }
    outputs->store = NULL;
    /* A live program's run cannot be had again, so it is kept even if its report fails. */
    StoredReader reader = {.database = store_database(store), .path = "the run"};
    bool reported = !outputs->report_path || report_write(&reader, 0, outputs->report_path,
                                                          outputs->arguments->progress, error);
    return store_commit(store, error) && reported;
}

static void print_outcome(const Outputs *outputs, const Outcome *outcome) {
    Text text = {0};
    if (outputs->json) {
        write_json(outputs, outcome, &text);
        text_add_char(&text, '\n');
    } else {
        summary_write_text(outcome, terminal_has_colour(stdout), &text);
    }
    terminal_print(stdout, &text);
    if (outputs->timeline) {
        /* With --json, standard output holds that one object and nothing else. */
        FILE *chart_stream = outputs->json ? stderr : stdout;
        gantt_write(outcome, terminal_columns(), terminal_has_colour(chart_stream), &text);
        terminal_print(chart_stream, &text);
    }
}

int outputs_finish(Outputs *outputs, const Outcome *outcome, Error *error) {
    if (!outputs_add(outputs, outcome, error) || !outputs_commit(outputs, error)) {
        return (int)error->kind;
    }
    print_outcome(outputs, outcome);
    return outcome_status(outcome);
}

void outputs_close(Outputs *outputs) {
    text_free(&outputs->more_keys);
    store_discard(outputs->store);
    outputs->store = NULL;
}

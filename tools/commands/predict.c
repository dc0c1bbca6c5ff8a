/* aclsim predict: kernel times for a table of operators. */
#include "model/cost/fit/law_fit.h"
#include "tools/cli/command.h"
#include "tools/render/error_table.h"
#include "tools/render/terminal.h"
#include "traces/table/op_samples.h"
#include "traces/table/op_table.h"

typedef struct {
    const Predictor *predictor;
    const char *path;
    Text csv;
    int64_t rows, by_source[COST_NO_SHAPES + 1];
    int64_t guessed_rows;
    const char *guessed; /* the attribute that the first of them lacks */
    bool guessed_unknown_type, has_intervals;
} Listing;

static bool list_row(void *context, const OpRow *row, Error *error) {
    Listing *listing = context;
    OpShape shape;
    Error cause;
    if (!op_shape_parse(&shape, &row->op, &cause)) {
        return fail_at(error, listing->path, row->line, "%s", cause.message);
    }
    Prediction prediction = predictor_predict(listing->predictor, &shape);
    listing->by_source[prediction.source]++;
    if (prediction.guessed && !listing->guessed_rows++) {
        listing->guessed = prediction.guessed;
    }
    listing->guessed_unknown_type |= row->type_is_guessed && prediction.source == COST_ROOFLINE;
    text_add_integer(&listing->csv, ++listing->rows);
    text_add_char(&listing->csv, ',');
    text_add_csv(&listing->csv, row->op.type);
    text_add_char(&listing->csv, ',');
    text_add_integer(&listing->csv, prediction.ns);
    text_printf(&listing->csv, ",%s", COST_SOURCE_WORDS[prediction.source]);
    if (listing->has_intervals) {
        text_printf(&listing->csv, ",%lld,%lld,%s",
                    (long long)rounded_ns((double)prediction.ns * prediction.spread.low),
                    (long long)rounded_ns((double)prediction.ns * prediction.spread.high),
                    prediction.guessed ? prediction.guessed : "");
    }
    text_add_char(&listing->csv, '\n');
    return true;
}

static void warn_of_estimates(const Listing *listing) {
    Text kinds = {0};
    int64_t count = 0;
    for (CostSource source = 0; source <= COST_NO_SHAPES; source++) {
        if (!cost_rests_on_measurement(source) && listing->by_source[source]) {
            text_printf(&kinds, "%s%s %s", count ? ", " : "",
                        count_text(listing->by_source[source]).text, COST_SOURCE_WORDS[source]);
            count += listing->by_source[source];
        }
    }
    Text warning = {0};
    if (count) {
        text_printf(&warning, "far from any measurement: %s of %s row%s (%s)\n",
                    count_text(count).text, count_text(listing->rows).text, plural(listing->rows),
                    kinds.bytes);
    }
    if (listing->guessed_rows) {
        text_printf(&warning,
                    "a guess, as the shapes hide the work: %s of %s row%s\n"
                    "  help: an Attributes column can tell it, as in {\"%s\": N}\n",
                    count_text(listing->guessed_rows).text, count_text(listing->rows).text,
                    plural(listing->rows), listing->guessed);
    }
    if (listing->guessed_unknown_type) {
        text_add(&warning,
                 "  help: with no type column, the file's name was taken for the operator; "
                 "--op TYPE names it\n");
    }
    terminal_print(stderr, &warning);
    text_free(&kinds);
}

static bool list_predictions(const Arguments *arguments, const Predictor *predictor, Error *error) {
    Listing listing = {predictor, .has_intervals = option_value(arguments, "--intervals")};
    text_printf(&listing.csv, "row,op_type,predicted_ns,source%s\n",
                listing.has_intervals ? ",low_ns,high_ns,guessed" : "");
    bool ok = true;
    for (const char *const *path = arguments->operands.items; ok && *path; path++) {
        listing.path = *path;
        ok = op_table_read(&(OpTableRequest){.path = *path,
                                             .type = option_value(arguments, "--op"),
                                             .needs_shapes = true,
                                             .ignores_measurements = true,
                                             .take_row = list_row,
                                             .context = &listing},
                           error);
    }
    if (ok) {
        terminal_print(stdout, &listing.csv);
        warn_of_estimates(&listing);
    }
    text_free(&listing.csv);
    return ok;
}

static void write_comparison(const Samples *samples, const Predictor *predictor, Text *text) {
    CalibrationReport report = {0};
    double predicted_ns = 0;
    double measured_ns = 0;
    int64_t within = 0;
    vec_each (i, &samples->types) {
        const TypeSamples *type = &samples->types.items[i];
        Numbers errors = {0};
        vec_each (j, &type->samples) {
            const Sample *sample = &type->samples.items[j];
            Prediction prediction = predictor_predict(predictor, &sample->shape);
            int64_t ns = prediction.ns;
            sample_add_errors(&errors, sample, ns);
            vec_each (k, &sample->times_ns) {
                predicted_ns += (double)ns;
                double one_ns = (double)sample->times_ns.items[k];
                measured_ns += one_ns;
                within += one_ns >= (double)ns * prediction.spread.low &&
                          one_ns <= (double)ns * prediction.spread.high;
            }
        }
        calibration_report_add(&report, type, &errors);
        vec_free(&errors);
    }
    calibration_report_finish(&report);
    error_table_write(&report, text);
    text_printf(text, "\n%s of the measurements lie in their prediction's 80%% interval\n",
                percent_text(within, report.all.kernels).text);
    text_printf(text, "total: predicted %.3f ms, measured %.3f ms (%+.1f%%)\n", predicted_ns / 1e6,
                measured_ns / 1e6, measured_ns > 0 ? 100 * (predicted_ns / measured_ns - 1) : 0);
    calibration_report_free(&report);
}

static bool compare_predictions(const Arguments *arguments, const Predictor *predictor,
                                Error *error) {
    Samples samples = {0};
    bool ok = true;
    for (const char *const *path = arguments->operands.items; ok && *path; path++) {
        ok = op_table_add_samples(&samples, *path, option_value(arguments, "--op"), "", error);
    }
    ok = ok &&
         (samples.types.count || fail(error, "there is nothing to compare: collectives and rows "
                                             "without a type or a duration are left out"));
    if (ok) {
        Text text = {0};
        samples_finish(&samples);
        write_comparison(&samples, predictor, &text);
        terminal_print(stdout, &text);
    }
    samples_free(&samples);
    return ok;
}

static int run(const Arguments *arguments, Error *error) {
    const char *name = option_value(arguments, "--device");
    Device device = {0};
    if (device_load(&device, name ? name : DEFAULT_DEVICE_NAME, error)) {
        Predictor predictor = predictor_make(&device);
        (option_value(arguments, "--compare") ? compare_predictions
                                              : list_predictions)(arguments, &predictor, error);
        predictor_free(&predictor);
    }
    device_free(&device);
    return EXIT_CLEAN;
}

static const Option OPTIONS[] = {
    {"--device", 0, "D", "a built-in device or a device file (default " DEFAULT_DEVICE_NAME ")"},
    {"--op", 0, "TYPE", "the operator of a table with no type column (default: from its name)"},
    {"--intervals", 0, NULL, "add low_ns and high_ns, an 80% interval, and what was guessed"},
    {"--compare", 0, NULL, "print the errors against the table's own durations instead"},
    {0},
};

const Command COMMAND_PREDICT = {
    .name = "predict",
    .position = 85,
    .usage = "[--device D] OPS.csv...",
    .summary = "Predict kernel times from operator types and shapes",
    .description =
        "Prints CSV: row,op_type,predicted_ns,source, with rows counted from 1. The table has the\n"
        "columns of op_summary or kernel_details; durations, blocks and counters are not used.\n"
        "A source of measured, interpolated or fitted rests on measurements nearby. The others,\n"
        "extrapolated, similar, assumed, roofline and no_shapes, are estimates.",
    .example = "aclsim predict --device atlas-910 op_summary.csv",
    .options = OPTIONS,
    .least_operands = 1,
    .most_operands = NONE,
    .run = run,
};

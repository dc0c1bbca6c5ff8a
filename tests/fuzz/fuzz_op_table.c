/* Reads any bytes as an operator table, predicts each row, and fits the first few. */
#include "model/cost/fit/calibration.h"
#include "model/cost/predictor.h"
#include "tests/fuzz/target.h"
#include "traces/table/op_table.h"

enum { FITTED_ROW_LIMIT = 40 };

static Device device;
static Predictor predictor;

static bool take_row(void *samples, const OpRow *row, Error *error) {
    OpShape shape;
    if (op_shape_parse(&shape, &row->op, error) && predictor_predict(&predictor, &shape).ns < 0) {
        abort();
    }
    return row->line > FITTED_ROW_LIMIT ||
           samples_add(samples, &row->op, row->duration_ns, row->blocks, "fuzz", error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Error error;
    if (!device.name && device_load(&device, "atlas-310", &error)) {
        predictor = predictor_make(&device);
    }
    Text text = {0};
    text_add_bytes(&text, (const char *)bytes, length);
    char *table = text_take(&text);
    Samples samples = {0};
    op_table_parse(&(OpTableRequest){.path = "Add.csv", .take_row = take_row, .context = &samples},
                   table, &error);
    samples_finish(&samples);
    Device fitted = device_clone(&device);
    CalibrationReport report =
        calibrate_operators(&fitted, &samples, (CalibrationOptions){.cross_validates = true});
    device_write_file(&fitted, &text); /* which reads the fitted laws back */
    text_free(&text);
    calibration_report_free(&report);
    device_free(&fitted);
    samples_free(&samples);
    free(table);
    return 0;
}

#include "model/cost/fit/calibration.h"

#include "model/base/sorting.h"
#include "model/cost/decimal.h"
#include "model/cost/fit/law_fit.h"
#include "model/cost/fit/sum_fit.h"
#include "model/device/laws.h"

#include <math.h>

enum { LEAST_ROOFLINE_SHAPES = 20, LEAST_CUBE_SHAPES = 5, POINTS_PER_TYPE = 400 };

typedef struct {
    Ids sources;
    int64_t kernels;
} Evidence;

static void add_evidence(Evidence *evidence, const TypeSamples *type, const Sample *sample) {
    evidence->kernels += sample->times_ns.count;
    vec_each (i, &type->sources) {
        source_list_add(&evidence->sources, type->sources.items[i]);
    }
}

static void set_measured(Device *device, Figure figure, int64_t value, const Samples *samples,
                         const Evidence *evidence) {
    char *source = source_list_text(&samples->names, &evidence->sources);
    device_set_figure(device, figure, value,
                      device_provenance(device, BASIS_MEASURED, source, evidence->kernels));
    free(source);
}

/* One pass over the data, element for element: the commonest kind of operator. */
static bool is_elementwise(const OpShape *shape) {
    double elements = tensor_elements(&shape->outputs.kept[0]);
    bool alike = shape->inputs.count && tensor_elements(op_largest_tensor(shape)) == elements;
    for (int i = 0; i < op_tensor_count(shape); i++) {
        const Tensor *tensor = op_tensor(shape, i);
        alike &= tensor_elements(tensor) == elements || tensor_elements(tensor) == 1;
    }
    const OpKind *kind = op_kind_of_type(shape->type);
    return alike && shape->cube_work == CUBE_WORK_NONE && !shape->window.rank &&
           kind->rule == RULE_WHOLE && kind->vector_passes == 1;
}

static void fit_streaming(Device *device, const Samples *samples) {
    VEC(FitPoint) points = {0};
    Evidence evidence = {0};
    vec_each (i, &samples->types) {
        const TypeSamples *type = &samples->types.items[i];
        for (uint32_t j = 0; j < type->samples.count;
             j += type->samples.count / POINTS_PER_TYPE + 1) {
            const Sample *sample = &type->samples.items[j];
            if (is_elementwise(&sample->shape)) {
                vec_push(&points,
                         (FitPoint){.features.value[FEATURE_BYTES] = op_bytes(&sample->shape),
                                    .ns = sample->ns});
                add_evidence(&evidence, type, sample);
            }
        }
    }
    LatencyAndRate line;
    if (points.count >= LEAST_ROOFLINE_SHAPES &&
        latency_and_rate_fit(points.items, points.count, &line)) {
        set_measured(device, FIGURE_KERNEL_LATENCY, line.latency_ns, samples, &evidence);
        set_measured(device, FIGURE_KERNEL_BANDWIDTH, line.bytes_per_s, samples, &evidence);
    }
    vec_free(&points);
    vec_free(&evidence.sources);
}

/* The median rate of the kernels whose arithmetic, not their bytes, takes the time. */
static void fit_cube(Device *device, const Samples *samples) {
    Roofline roofline = roofline_of(device->figures);
    Numbers gflops = {0};
    Evidence evidence = {0};
    vec_each (i, &samples->types) {
        const TypeSamples *type = &samples->types.items[i];
        vec_each (j, &type->samples) {
            const Sample *sample = &type->samples.items[j];
            OpShape used = op_used_part(&sample->shape);
            Amounts amounts = op_amounts(&roofline.peaks, &used);
            double flops = amounts.flops;
            if (flops / roofline.flops_per_ns > amounts_bytes(amounts) / roofline.bytes_per_ns &&
                sample->ns > 4 * roofline.latency_ns) {
                vec_push(&gflops, (int64_t)fmin(1e9, flops / (sample->ns - roofline.latency_ns)));
                add_evidence(&evidence, type, sample);
            }
        }
    }
    if (gflops.count >= LEAST_CUBE_SHAPES) {
        set_measured(device, FIGURE_CUBE_GFLOPS,
                     max64(1, (int64_t)decimal_round((double)numbers_median(&gflops), 3)), samples,
                     &evidence);
    }
    vec_free(&gflops);
    vec_free(&evidence.sources);
}

static void set_errors(TypeReport *report, Numbers *errors) {
    report->median_error = errors->count ? numbers_median(errors) : NO_ERROR_KNOWN;
    numbers_sort(errors);
    /* The least error that nine in ten do not exceed. */
    report->ninth_decile_error =
        errors->count ? errors->items[errors->count - 1 - errors->count / 10] : NO_ERROR_KNOWN;
}

void calibration_report_add(CalibrationReport *report, const TypeSamples *type, Numbers *errors) {
    TypeReport line = {.type = type->name, .shapes = type->samples.count};
    vec_each (i, &type->samples) {
        line.kernels += type->samples.items[i].times_ns.count;
    }
    set_errors(&line, errors);
    vec_push(&report->types, line);
    report->all.kernels += line.kernels;
    report->all.shapes += line.shapes;
    vec_each (i, errors) {
        vec_push(&report->all_errors, errors->items[i]);
    }
}

void calibration_report_finish(CalibrationReport *report) {
    report->all.type = "all";
    set_errors(&report->all, &report->all_errors);
}

static Law calibrate_type(const Samples *samples, const TypeSamples *type, const int64_t *figures,
                          Numbers *errors) {
    Sample *used = memory_copy(type->samples.items, type->samples.count, sizeof *used);
    SampleList list = {0};
    vec_each (i, &type->samples) {
        used[i].shape = op_used_part(&used[i].shape);
        vec_push(&list, &used[i]);
    }
    Law law = law_fit(type->name, &list, figures);
    law.source = source_list_text(&samples->names, &type->sources);
    if (errors) {
        law_cross_validate(&law, &list, figures, errors);
    }
    vec_free(&list);
    free(used);
    return law;
}

/* An earlier law for one of the related types would hide the new one that they share. */
static void replace_laws(Laws *laws, const TypeSamples *type, Law law) {
    vec_each (i, &type->samples) {
        const Law *earlier = laws_find(laws, type->samples.items[i].shape.type);
        if (earlier && !earlier->chip.count) {
            laws_remove(laws, earlier);
        }
    }
    laws_put(laws, law);
}

CalibrationReport calibrate_operators(Device *device, const Samples *samples,
                                      CalibrationOptions options) {
    fit_streaming(device, samples);
    fit_cube(device, samples);
    CalibrationReport report = {0};
    Laws laws = {0};
    device_own_laws(device, &laws);
    vec_each (i, &samples->types) {
        progress_report(options.progress, "fitting operators", i, samples->types.count);
        const TypeSamples *type = &samples->types.items[i];
        Numbers errors = {0};
        Law law = calibrate_type(samples, type, device->figures,
                                 options.cross_validates ? &errors : NULL);
        if (law_can_be_kept(&law)) {
            calibration_report_add(&report, type, &errors);
            replace_laws(&laws, type, law);
        } else {
            law_free(&law);
        }
        vec_free(&errors);
    }
    calibration_report_finish(&report);
    device_set_own_laws(device, &laws);
    laws_free(&laws);
    return report;
}

void calibration_report_free(CalibrationReport *report) {
    vec_free(&report->types);
    vec_free(&report->all_errors);
}

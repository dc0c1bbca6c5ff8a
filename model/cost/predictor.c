#include "model/cost/predictor.h"

#include "model/cost/law_choice.h"
#include "model/cost/spread.h"
#include "model/device/laws.h"

/* A size is far from the measurements when it is this many times beyond them. */
#define FAR 2.5
/* Below this many bytes a kernel's time is mostly fixed, so all such sizes are near each other. */
#define SMALL_BYTES 4096.0
/* The part of the vector units' peak that a usual kernel reaches. */
#define USUAL_VECTOR_USE 0.5
/* Sizes this many times apart share none of a law's error. */
#define UNRELATED_SIZES 3.0

const char *const COST_SOURCE_WORDS[] = {"measured",     "interpolated", "fitted",
                                         "extrapolated", "similar",      "assumed",
                                         "roofline",     "no_shapes",    NULL};

/* A law's time for an operator, before anything is known about where the law comes from. */
typedef struct {
    double ns, within;
    double floor_ns;
    CostSource source;
    Neighbours neighbours;
} LawEstimate;

Roofline roofline_of(const int64_t figures[FIGURE_COUNT]) {
    return (Roofline){(double)figures[FIGURE_KERNEL_LATENCY],
                      (double)max64(1, figures[FIGURE_KERNEL_BANDWIDTH]) / 1e9,
                      (double)max64(1, figures[FIGURE_CUBE_GFLOPS]), chip_peaks(figures)};
}

/* The rate of cube work already allows for its usual stalls, so its bytes move at the peak. */
static double usual_bytes_per_ns(const Roofline *roofline, bool uses_cube) {
    return fmax(roofline->bytes_per_ns, uses_cube ? roofline->peaks.memory_bytes_per_ns : 0);
}

static double roofline_ns(const Roofline *roofline, const OpShape *shape) {
    KernelWork work = kernel_work(shape);
    PeakTimes times = peak_times(&roofline->peaks, &work);
    double bytes_ns = work_bytes(&work) / usual_bytes_per_ns(roofline, work.cube_ops > 0);
    double cube_ns = times.cube_ns * roofline->peaks.fp16_ops_per_ns / roofline->flops_per_ns;
    return roofline->latency_ns + fmax(fmax(bytes_ns, cube_ns),
                                       fmax(times.vector_ns / USUAL_VECTOR_USE, least_ns(&times)));
}

static double floor_ns(const ChipPeaks *peaks, const OpShape *used) {
    KernelWork work = kernel_work(used);
    PeakTimes times = peak_times(peaks, &work);
    return least_ns(&times);
}

/* How many times the operator is larger than the largest measured, in any respect; at least 1. */
static double excess(const Law *law, const OpShape *shape, Amounts amounts) {
    double times = fmax(1, amounts_bytes(amounts) / fmax(SMALL_BYTES, law->bytes.most));
    if (law->most_flops > 0) {
        times = fmax(times, amounts.flops / law->most_flops);
    }
    if (law->most_window > 0) {
        times = fmax(times, window_elements(&shape->window) / law->most_window);
    }
    return times;
}

/* A formula can run wild on shapes unlike those it was fitted to. It may not be much slower than
 * the slowest measurement scaled up, nor move the bytes beyond the measured ones for free, nor far
 * outrun the cube. */
static double within_reason(const Law *law, const Roofline *roofline, const OpShape *shape,
                            Amounts amounts, double ns) {
    double unmeasured_bytes = amounts_bytes(amounts) - FAR * law->bytes.most;
    double lowest_ns = fmax(unmeasured_bytes / usual_bytes_per_ns(roofline, amounts.flops > 0),
                            fmin(roofline->latency_ns, law->ns.least));
    lowest_ns = fmax(lowest_ns, amounts.flops / (FAR * roofline->flops_per_ns));
    return fmax(lowest_ns, fmin(ns, FAR * law->ns.most * excess(law, shape, amounts)));
}

/* Pooling without its window counts too: the window matters more than the shapes do. */
static bool is_unlike_measured(const Law *law, const OpShape *shape, Amounts amounts) {
    const Tensor *data = op_largest_tensor(shape);
    return excess(law, shape, amounts) > FAR ||
           fmax(SMALL_BYTES, amounts_bytes(amounts)) * FAR < law->bytes.least ||
           (law->most_window > 0 && !shape->window.rank) ||
           (law->only_rank && data->rank != law->only_rank) ||
           (law->only_layout && data->layout != law->only_layout);
}

static LawEstimate estimate_on_own_chip(const Law *law, const Roofline *roofline,
                                        const OpShape *shape, bool corrects) {
    LawEstimate estimate = {.within = law->within >= 1 ? law->within : WITHIN_FEW_SHAPES,
                            .source = COST_FITTED};
    estimate.ns =
        law->attribute_formula.cases.count && op_has_attributes(shape)
            ? formula_ns(&law->attribute_formula, shape)
            : corrected_ns(&law->formula, corrects ? &law->corrections : &(Corrections){0}, shape,
                           &estimate.neighbours);
    if (estimate.neighbours >= NEIGHBOURS_BOTH_SIDES) {
        estimate.source =
            estimate.neighbours == NEIGHBOURS_EXACT ? COST_MEASURED : COST_INTERPOLATED;
    } else if (law->ns.most > 0) {
        Amounts amounts = op_amounts(&law->formula.space.peaks, shape);
        double bounded = within_reason(law, roofline, shape, amounts, estimate.ns);
        if (bounded < estimate.ns || is_unlike_measured(law, shape, amounts)) {
            estimate.source = COST_EXTRAPOLATED;
            estimate.within = within_both(estimate.within, WITHIN_EXTRAPOLATED);
        }
        estimate.ns = bounded;
    }
    return estimate;
}

static void weaken(LawEstimate *estimate, CostSource source, double within) {
    estimate->source = estimate->source > source ? estimate->source : source;
    estimate->within = within_both(estimate->within, within);
}

/* A law that names no chip counts whole tensors, and holds as it is on any device. */
static LawEstimate law_estimate(const Law *law, const Roofline *roofline, const OpShape *shape,
                                const OpShape *used, bool corrects) {
    LawEstimate estimate =
        estimate_on_own_chip(law, roofline, law->chip.count ? used : shape, corrects);
    const ChipPeaks *fitted_on = &law->formula.space.peaks;
    if (law->chip.count) {
        if (!chip_peaks_equal(fitted_on, &roofline->peaks)) {
            KernelWork work = kernel_work(used);
            estimate.ns = moved_ns(estimate.ns, &work, fitted_on, &roofline->peaks);
            weaken(&estimate, COST_SIMILAR, WITHIN_OTHER_CARD);
        }
        estimate.floor_ns = floor_ns(&roofline->peaks, used) / law->peak_reached;
        estimate.ns = fmax(estimate.ns, estimate.floor_ns);
    }
    if (!law->source) {
        /* With a chip, it was fitted on another product, and `like` took its source away. */
        weaken(&estimate, COST_ASSUMED, law->chip.count ? WITHIN_OTHER_PRODUCT : 1);
    }
    return estimate;
}

static LawEstimate chosen_estimate(const Predictor *predictor, LawChoice choice,
                                   const OpShape *shape, const OpShape *used, bool corrects) {
    const Roofline *roofline = &predictor->roofline;
    if (!choice.law) {
        return (LawEstimate){roofline_ns(roofline, used), WITHIN_ROOFLINE,
                             floor_ns(&roofline->peaks, used),
                             shape->inputs.count ? COST_ROOFLINE : COST_NO_SHAPES};
    }
    LawEstimate estimate = law_estimate(choice.law, roofline, shape, used, corrects);
    bool is_borrowed = choice.layer >= predictor->first_borrowed;
    if (is_borrowed || choice.is_relative) {
        weaken(&estimate, is_borrowed ? COST_ASSUMED : COST_SIMILAR, WITHIN_OTHER_PRODUCT);
    }
    return estimate;
}

static Prediction prediction_of(LawEstimate estimate, const OpShape *used) {
    Spread spread = spread_within(within_both(estimate.within, used->guessed ? WITHIN_GUESSED : 1));
    if (!used->guessed && estimate.ns > 0) {
        spread.low = fmin(1, fmax(spread.low, estimate.floor_ns / estimate.ns));
    }
    return (Prediction){rounded_ns(estimate.ns), estimate.source, spread, used->guessed};
}

Prediction law_predict(const Law *law, const Roofline *roofline, const OpShape *shape) {
    OpShape used = op_used_part(shape);
    return prediction_of(law_estimate(law, roofline, shape, &used, true), &used);
}

Prediction predictor_predict(const Predictor *predictor, const OpShape *shape) {
    OpShape used = op_used_part(shape);
    LawChoice choice = law_choose(predictor, LAWS_OWN, &used);
    return prediction_of(chosen_estimate(predictor, choice, shape, &used, true), &used);
}

/* The factors by which the bytes and the arithmetic change, widened to take in 1. */
static Range work_growth(const ChipPeaks *peaks, const OpShape *before, const OpShape *after) {
    KernelWork work[2] = {kernel_work(before), kernel_work(after)};
    PeakTimes old = peak_times(peaks, &work[0]);
    PeakTimes new = peak_times(peaks, &work[1]);
    double bytes = old.memory_ns > 0 ? new.memory_ns / old.memory_ns : 1;
    double cube = old.cube_ns > 0 ? new.cube_ns / old.cube_ns : 1;
    return (Range){fmin(1, fmin(bytes, cube)), fmax(1, fmax(bytes, cube))};
}

/* Errors cancel in a ratio only if both sides are estimated alike: from the same set of laws, and
 * both with corrections or both without. */
CostRatio predictor_ratio(const Predictor *predictor, const OpShape *before, const OpShape *after) {
    const OpShape *shapes[2] = {before, after};
    OpShape used[2] = {op_used_part(before), op_used_part(after)};
    LawChoice choices[2] = {law_choose(predictor, LAWS_OWN, &used[0])};
    choices[1] = law_choose(predictor, LAWS_OWN, &used[1]);
    while (choices[0].layer != choices[1].layer) {
        int nearer = choices[1].layer < choices[0].layer;
        choices[nearer] = law_choose(predictor, choices[!nearer].layer, &used[nearer]);
    }
    LawEstimate sides[2];
    for (int corrects = 1; corrects >= 0; corrects--) {
        for (int side = 0; side < 2; side++) {
            sides[side] =
                chosen_estimate(predictor, choices[side], shapes[side], &used[side], corrects);
        }
        if (sides[0].neighbours && sides[1].neighbours) {
            break;
        }
    }
    CostRatio ratio = {.times = fmax(1, sides[1].ns) / fmax(1, sides[0].ns),
                       .source = sides[sides[1].source > sides[0].source].source,
                       .guessed = used[1].guessed ? used[1].guessed : used[0].guessed};
    double within = within_both(sides[0].within, sides[1].within);
    if (choices[0].law == choices[1].law) {
        Range growth = work_growth(&predictor->roofline.peaks, &used[0], &used[1]);
        double distance = portable_log(growth.most / fmax(1e-9, growth.least));
        within = within_part(within, fmin(1, distance / portable_log(UNRELATED_SIZES)));
        /* More work is never faster, whatever two cases of a formula say. */
        ratio.times = fmax(ratio.times, growth.least < 1 ? growth.least / FAR : 1);
        ratio.times = fmin(ratio.times, growth.most > 1 ? growth.most * FAR : 1);
    }
    ratio.spread = spread_within(within);
    return ratio;
}

Predictor predictor_make(const Device *device) {
    Predictor predictor = {.roofline = roofline_of(device->figures),
                           .first_borrowed =
                               device->borrows_operators ? LAWS_BUILT_IN : LAWS_INHERITED};
    device_own_laws(device, &predictor.layers[LAWS_OWN]);
    built_in_laws(device->built_in_operators, &predictor.layers[LAWS_BUILT_IN]);
    built_in_laws(device->inherited_operators, &predictor.layers[LAWS_INHERITED]);
    for (LawLayer layer = 0; layer < LAW_LAYER_COUNT; layer++) {
        vec_each (i, &predictor.layers[layer]) {
            law_set_peaks(&predictor.layers[layer].items[i], device->figures);
        }
    }
    return predictor;
}

void predictor_free(Predictor *predictor) {
    for (LawLayer layer = 0; layer < LAW_LAYER_COUNT; layer++) {
        laws_free(&predictor->layers[layer]);
    }
}

/* Predicts a kernel's time on a device: by its operator's law, a related operator's, or the
 * roofline. */
#pragma once

#include "model/cost/law.h"
#include "model/device/device.h"

/* What a usual kernel reaches, and what none exceeds. */
typedef struct {
    double latency_ns, bytes_per_ns, flops_per_ns;
    ChipPeaks peaks;
} Roofline;

/* The first that has a law for an operator is used. */
typedef enum { LAWS_OWN, LAWS_BUILT_IN, LAWS_INHERITED, LAW_LAYER_COUNT } LawLayer;

typedef struct Predictor {
    Roofline roofline;
    Laws layers[LAW_LAYER_COUNT];
    LawLayer first_borrowed; /* from this one on, they were fitted on another product */
} Predictor;

/* Parses the device's operator costs, which takes a few milliseconds for the largest. */
Predictor predictor_make(const Device *device);
void predictor_free(Predictor *predictor);
Prediction predictor_predict(const Predictor *predictor, const OpShape *shape);

/* How many times longer something takes after a change. */
typedef struct {
    double times;
    Spread spread;
    CostSource source; /* the less trustworthy of the two sides' */
    const char *guessed;
} CostRatio;

/* For a change of an operator's sizes or data types. */
CostRatio predictor_ratio(const Predictor *predictor, const OpShape *before, const OpShape *after);

Roofline roofline_of(const int64_t figures[FIGURE_COUNT]);
Prediction law_predict(const Law *law, const Roofline *roofline, const OpShape *shape);

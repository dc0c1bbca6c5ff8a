/* Predicts a kernel's time on a device: by its operator's law, a related operator's, or the
 * roofline. */
#pragma once

#include "model/cost/law.h"
#include "model/device.h"

/* From the most to the least trustworthy. */
typedef enum {
    COST_MEASURED,     /* this very shape was measured */
    COST_INTERPOLATED, /* between measured sizes of the same shape */
    COST_FITTED,       /* the operator's formula, within the sizes that were measured */
    COST_EXTRAPOLATED, /* the same, far from any measurement */
    COST_SIMILAR,      /* a related operator's formula */
    COST_ASSUMED,      /* a formula written by hand, or fitted on another product */
    COST_ROOFLINE,     /* an unknown operator: its bytes and arithmetic alone */
    COST_NO_SHAPES,    /* nothing to go by: the fixed part of a kernel */
} CostSource;

/* NULL-terminated. */
extern const char *const COST_SOURCE_WORDS[];

typedef struct {
    int64_t ns;
    CostSource source;
} Prediction;

typedef struct {
    double latency_ns, bytes_per_ns, flops_per_ns;
} Roofline;

typedef struct {
    Roofline roofline;
    Laws own, built_in;
    bool built_in_are_borrowed;
} Predictor;

/* Parses the device's operator costs, which takes a few milliseconds for the largest. */
Predictor predictor_make(const Device *device);
void predictor_free(Predictor *predictor);
Prediction predictor_predict(const Predictor *predictor, const OpShape *shape);

Roofline roofline_of(const Device *device);
double roofline_ns(const Roofline *roofline, const OpShape *shape);
Prediction law_predict(const Law *law, const Roofline *roofline, const OpShape *shape);

static inline bool cost_rests_on_measurement(CostSource source) { return source <= COST_FITTED; }

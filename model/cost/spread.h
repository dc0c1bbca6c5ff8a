/* How far from an estimate four measurements in five lie, as one factor either way. */
#pragma once

#include "model/cost/decimal.h"
#include "model/cost/prediction.h"

#include <math.h>

/* What each kind of estimate adds to a law's own error. All are assumed. */
#define WITHIN_FEW_SHAPES 1.5    /* the law has too few shapes to show its own error */
#define WITHIN_EXTRAPOLATED 1.2  /* far from the law's measurements */
#define WITHIN_OTHER_CARD 1.15   /* on the same product, with other cores or memory */
#define WITHIN_OTHER_PRODUCT 1.8 /* on another product, or by another operator's law */
#define WITHIN_ROOFLINE 3.0      /* with no law at all */
#define WITHIN_GUESSED 3.0       /* with work that the shapes hide */

/* Of two independent errors together. Both factors are at least 1. */
static inline double within_both(double a, double b) {
    double log_a = portable_log(a);
    double log_b = portable_log(b);
    return portable_exp(sqrt(log_a * log_a + log_b * log_b));
}

/* The reverse: what is left of `both` without `other`. */
static inline double within_without(double both, double other) {
    double log_both = portable_log(both);
    double log_other = portable_log(other);
    return portable_exp(sqrt(fmax(0, log_both * log_both - log_other * log_other)));
}

/* That part of the error, on a logarithmic scale. */
static inline double within_part(double within, double part) {
    return part > 0 ? portable_exp(part * portable_log(within)) : 1;
}

static inline Spread spread_within(double within) { return (Spread){1 / within, within}; }

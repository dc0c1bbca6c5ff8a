#include "model/cost/fit/prior_fit.h"

#include "model/cost/decimal.h"

#include <math.h>

enum { STEP_SIZES = 10, ROUND_LIMIT = 40, COEFFICIENT_DIGITS = 4 };

/* These and the doubts of the terms are on a logarithmic scale: 0.7 is a factor of two. */
#define USUAL_ERROR 0.07
#define COMMON_DOUBT 0.7
/* Beyond this many doubts, a term's usual value pulls no harder, so that it cannot outweigh a
 * measurement. A kernel on the AI CPU can take thousands of times what its shapes suggest. */
#define STRONGEST_PULL 5.0

/* No real kernel is faster, whatever the device that the fit starts from says. */
#define LEAST_LATENCY_NS 1000.0

/* The unknowns are logarithms of factors: one for each term, and one for all terms but the
 * constant, since a kernel that is slow is mostly slow in all that it does. */
enum { COMMON = SUM_TERM_LIMIT, PRIOR_UNKNOWNS };

typedef struct {
    const FitPoint *points;
    uint32_t count;
    Sum usual;
    double doubts[PRIOR_UNKNOWNS]; /* the standard deviation of each unknown */
} PriorProblem;

/* FEATURE_LIMIT stands for the constant. */
static void add_term(PriorProblem *problem, Feature feature, double usual, double doubt) {
    Sum *sum = &problem->usual;
    sum->terms[sum->count] =
        (Term){.count = feature != FEATURE_LIMIT, .features = {(uint8_t)feature}};
    sum->coefficients[sum->count] = usual;
    problem->doubts[sum->count++] = doubt;
}

/* One kernel may have been given an empty tensor, so no single point can tell. */
static bool any_point_has(const PriorProblem *problem, Feature amount) {
    bool found = false;
    for (uint32_t i = 0; i < problem->count; i++) {
        found |= problem->points[i].features.value[amount] > 0;
    }
    return found;
}

/* Together the terms give a kernel about half of the chip's peak. Short rows and ragged ones cost
 * most kernels nothing and a few a great deal, so those terms start small, with much doubt. */
static void add_usual_terms(PriorProblem *problem, const Roofline *roofline) {
    const ChipPeaks *peaks = &roofline->peaks;
    double ns_per_byte = 1 / peaks->memory_bytes_per_ns;
    bool uses_cube = any_point_has(problem, FEATURE_FLOPS);
    add_term(problem, FEATURE_LIMIT,
             fmax(LEAST_LATENCY_NS, roofline->latency_ns) * (uses_cube ? 4.5 : 1.5), 0.8);
    if (!any_point_has(problem, FEATURE_BYTES)) {
        /* Without shapes nothing suggests a time but the measurement. */
        problem->usual.coefficients[0] = problem->points[0].ns;
        return;
    }
    add_term(problem, FEATURE_BYTES, 0.3 * ns_per_byte, 1);
    if (uses_cube) {
        add_term(problem, FEATURE_PEAK_NS, 0.7, 0.7);
        add_term(problem, FEATURE_FLOPS, 0.3 / peaks->fp16_ops_per_ns, 1);
    } else {
        add_term(problem, FEATURE_ROWS, 10 / peaks->vector_cores, 2);
    }
    /* Small kernels run below their full rate, but it takes three sizes to show a curve. */
    if (!uses_cube && problem->count >= 3) {
        add_term(problem, FEATURE_ROOT, 0.5, 1.5);
    }
    if (any_point_has(problem, FEATURE_VECTOR_OPS)) {
        add_term(problem, FEATURE_VECTOR_OPS, 1 / peaks->vector_ops_per_ns, 1);
    }
    add_term(problem, FEATURE_SPILLED, 0.25 * ns_per_byte, 0.7);
    add_term(problem, FEATURE_RAGGED, 0.1 * ns_per_byte, 2);
}

static Sum sum_at(const PriorProblem *problem, const double *unknowns) {
    Sum sum = problem->usual;
    for (int i = 0; i < sum.count; i++) {
        sum.coefficients[i] *= portable_exp(unknowns[i] + (i ? unknowns[COMMON] : 0));
    }
    return sum;
}

/* Less is likelier. The errors have long tails, so that one odd shape has little pull. */
static double surprise(const PriorProblem *problem, const double *unknowns) {
    Sum sum = sum_at(problem, unknowns);
    double total = 0;
    for (int i = 0; i < PRIOR_UNKNOWNS; i++) {
        double distance = problem->doubts[i] > 0 ? fabs(unknowns[i]) / problem->doubts[i] : 0;
        double pull = fmin(distance, STRONGEST_PULL);
        total += pull * (distance - pull / 2);
    }
    for (uint32_t i = 0; i < problem->count; i++) {
        const FitPoint *point = &problem->points[i];
        double error = portable_log(sum_value(&sum, &point->features) / point->ns) / USUAL_ERROR;
        total += sqrt(1 + error * error);
    }
    return total;
}

/* Moves each unknown by the step, if that helps. Says whether any moved. */
static bool try_steps(const PriorProblem *problem, double *unknowns, double step, double *best) {
    bool has_moved = false;
    for (int i = COMMON; i >= 0; i--) {
        for (int sign = -1; sign <= 1 && problem->doubts[i] > 0; sign += 2) {
            double before = unknowns[i];
            unknowns[i] += sign * step;
            double tried = surprise(problem, unknowns);
            has_moved |= tried < *best;
            unknowns[i] = tried < *best ? unknowns[i] : before;
            *best = fmin(*best, tried);
        }
    }
    return has_moved;
}

Sum prior_fit(const FitPoint *points, uint32_t count, const Roofline *roofline) {
    PriorProblem problem = {points, count, .doubts[COMMON] = COMMON_DOUBT};
    add_usual_terms(&problem, roofline);
    double unknowns[PRIOR_UNKNOWNS] = {0};
    double best = surprise(&problem, unknowns);
    for (int size = 1; size <= STEP_SIZES; size++) {
        int round = 0;
        while (round < ROUND_LIMIT && try_steps(&problem, unknowns, 1.0 / (1 << size), &best)) {
            round++;
        }
    }
    Sum sum = sum_at(&problem, unknowns);
    for (int i = 0; i < sum.count; i++) {
        sum.coefficients[i] = decimal_round(sum.coefficients[i], COEFFICIENT_DIGITS);
    }
    return sum;
}

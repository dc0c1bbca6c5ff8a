/* The model takes maxima and has thresholds, so it is fitted by a search: each figure, and each
 * pair of figures, is tried larger and smaller by a step that halves when nothing improves. */
#include "tests/kit/collective_fit.h"

#include <math.h>

#define FIRST_STEP 0.4
#define LAST_STEP 0.002
/* Repeated runs differ by about this much. Larger errors count in proportion rather than squared,
 * so that one disturbed run does not drag the fit. */
#define USUAL_ERROR 0.1

typedef struct {
    int64_t *figures;
    const CollectiveSamples *samples;
    double loss;
} CollectiveSearch;

static double loss_of(const int64_t *figures, const CollectiveSamples *samples) {
    double loss = 0;
    vec_each (i, samples) {
        const CollectiveSample *sample = &samples->items[i];
        int64_t predicted_ns = collective_cost(figures, &sample->shape).total_ns;
        loss += hypot(log((double)max64(predicted_ns, 1) / (double)max64(sample->measured_ns, 1)),
                      USUAL_ERROR);
    }
    return loss;
}

/* Keeps the change if it is better. With one figure twice, the second factor counts. */
static bool try_factors(CollectiveSearch *search, Figure a, double a_factor, Figure b,
                        double b_factor) {
    int64_t *figures = search->figures;
    int64_t a_value = figures[a];
    int64_t b_value = figures[b];
    figures[a] = max64(rounded_ns((double)a_value * a_factor), 1);
    figures[b] = max64(rounded_ns((double)b_value * b_factor), 1);
    double loss = loss_of(figures, search->samples);
    if (loss < search->loss) {
        search->loss = loss;
        return true;
    }
    figures[a] = a_value;
    figures[b] = b_value;
    return false;
}

static bool try_pair(CollectiveSearch *search, Figure a, Figure b, double up) {
    return try_factors(search, a, up, b, up) || try_factors(search, a, 1 / up, b, 1 / up) ||
           (a != b &&
            (try_factors(search, a, up, b, 1 / up) || try_factors(search, a, 1 / up, b, up)));
}

void collective_fit(int64_t figures[FIGURE_COUNT], const Figure *chosen, size_t chosen_count,
                    const CollectiveSamples *samples) {
    CollectiveSearch search = {figures, samples, loss_of(figures, samples)};
    double step = FIRST_STEP;
    while (step > LAST_STEP) {
        bool improved = false;
        for (size_t a = 0; a < chosen_count; a++) {
            for (size_t b = a; b < chosen_count; b++) {
                improved |= try_pair(&search, chosen[a], chosen[b], 1 + step);
            }
        }
        step /= improved ? 1 : 2;
    }
}

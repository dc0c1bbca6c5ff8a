/* Times of gears that were not measured, and how far those are from published measurements. */
#include "model/base/sorting.h"
#include "model/network/timing.h"
#include "tests/support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

Test(model_timing, interpolates_and_extrapolates) {
    static const ModelTiming RISING[] = {{8, 4000}, {4, 3000}, {16, 12000}};
    expect_equal(timings_interpolate(RISING, 3, 8), 4000);
    expect_equal(timings_interpolate(RISING, 3, 6), 3500);
    expect_equal(timings_interpolate(RISING, 3, 12), 8000);
    expect_equal(timings_interpolate(RISING, 3, 32), 24000);
    expect_equal(timings_interpolate(RISING, 3, 1), 2250);
    expect_equal(timings_interpolate(RISING, 1, 2), 1000);
    expect_equal(timings_interpolate((ModelTiming[]){{4, 400}, {8, 4000}}, 2, 1), 100);
    expect_equal(timings_interpolate((ModelTiming[]){{4, 400}, {8, 200}}, 2, 1), 400);
    expect_equal(timings_interpolate((ModelTiming[]){{4, 400}, {8, 200}}, 2, 6), 300);
}

typedef VEC(ModelTiming) Series;

/* In hundredths of a percent, by which timing was left out. */
typedef struct {
    Numbers between, above, below, from_ends;
} Errors;

static int64_t error_of(const ModelTiming *known, size_t count, ModelTiming wanted) {
    int64_t predicted_ns = timings_interpolate(known, count, wanted.work);
    return scale64(llabs(predicted_ns - wanted.duration_ns), 10000, wanted.duration_ns);
}

static int compare_timings(const void *a, const void *b) {
    return compare64(((const ModelTiming *)a)->work, ((const ModelTiming *)b)->work);
}

static void leave_each_out(Series *series, Errors *errors) {
    vec_sort(series, compare_timings);
    ModelTiming *all = series->items;
    for (uint32_t i = 0; series->count > 2 && i < series->count; i++) {
        uint32_t last = series->count - 1;
        ModelTiming wanted = all[i];
        if (i > 0 && i < last) {
            vec_push(&errors->from_ends, error_of((ModelTiming[]){all[0], all[last]}, 2, wanted));
        }
        Numbers *group = i == 0 ? &errors->below : i == last ? &errors->above : &errors->between;
        all[i] = all[last];
        vec_push(group, error_of(all, last, wanted));
        all[i] = wanted;
    }
    series->count = 0;
}

static void expect_median_within(Numbers *errors, const char *what, int64_t limit_percent) {
    cr_assert(errors->count > 100);
    numbers_sort(errors);
    int64_t median = errors->items[errors->count / 2];
    int64_t ninetieth = errors->items[errors->count * 9 / 10];
    printf("%-28s %4u batch sizes, median %4.1f%%, 90th percentile %4.1f%%\n", what, errors->count,
           (double)median / 100, (double)ninetieth / 100);
    cr_expect(median <= limit_percent * 100, "%s", what);
    vec_free(errors);
}

Test(model_timing, predicts_published_batch_sizes_that_are_left_out) {
    FILE *table = fopen(shared_path("costs/batch-throughput.tsv"), "r");
    cr_assert(table);
    Series series = {0};
    Errors errors = {0};
    char line[1024];
    char current[1024] = "";
    while (fgets(line, sizeof line, table)) {
        char *numbers = strchr(strchr(line, '\t') + 1, '\t');
        *numbers++ = '\0';
        int64_t batch = strtoll(numbers, &numbers, 10);
        double per_second = strtod(numbers, NULL);
        if (!string_equal(line, current)) {
            leave_each_out(&series, &errors);
            memcpy(current, line, sizeof current);
        }
        if (batch > 0 && per_second > 0) {
            vec_push(&series, (ModelTiming){batch, llround((double)batch * 1e9 / per_second)});
        }
    }
    fclose(table);
    leave_each_out(&series, &errors);
    vec_free(&series);
    expect_median_within(&errors.between, "between its neighbours", 5);
    expect_median_within(&errors.above, "above all others", 7);
    expect_median_within(&errors.from_ends, "from the two ends alone", 17);
    expect_median_within(&errors.below, "below all others", 25);
}

/* Weighted least squares for a handful of coefficients that may not be negative. */
#pragma once

enum { UNKNOWN_LIMIT = 8 };

/* The sums over rows that decide the solution. Zero-initialise it. */
typedef struct {
    double products[UNKNOWN_LIMIT][UNKNOWN_LIMIT]; /* the lower triangle */
    double targets[UNKNOWN_LIMIT];
    double target_squares;
} Moments;

static inline void moments_add(Moments *moments, const double *row, int count, double target,
                               double weight) {
    for (int i = 0; i < count; i++) {
        double weighted = weight * row[i];
        for (int j = 0; j <= i; j++) {
            moments->products[i][j] += weighted * row[j];
        }
        moments->targets[i] += weighted * target;
    }
    moments->target_squares += weight * target * target;
}

Moments moments_minus(const Moments *whole, const Moments *part, int count);

/* Returns the squared error that remains. Unknowns that would be negative, or that repeat earlier
 * ones, are dropped one by one and come out as 0. */
double least_squares_solve(const Moments *moments, int count, double *solution);

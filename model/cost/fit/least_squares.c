#include "model/cost/fit/least_squares.h"

#include <math.h>
#include <string.h>

typedef struct {
    int count;
    int unknowns[UNKNOWN_LIMIT]; /* those not dropped */
    double lower[UNKNOWN_LIMIT][UNKNOWN_LIMIT];
    double values[UNKNOWN_LIMIT];
    double explained;
} System;

Moments moments_minus(const Moments *whole, const Moments *part, int count) {
    Moments rest = *whole;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j <= i; j++) {
            rest.products[i][j] -= part->products[i][j];
        }
        rest.targets[i] -= part->targets[i];
    }
    rest.target_squares -= part->target_squares;
    return rest;
}

/* Cholesky's method. Returns the first unknown that earlier ones already express, or -1. */
static int factorise(System *system, const Moments *moments) {
    for (int i = 0; i < system->count; i++) {
        const double *products = moments->products[system->unknowns[i]];
        for (int j = 0; j <= i; j++) {
            double rest = products[system->unknowns[j]];
            for (int k = 0; k < j; k++) {
                rest -= system->lower[i][k] * system->lower[j][k];
            }
            if (j == i && !(rest > 1e-9 * fabs(products[system->unknowns[i]]))) {
                return i;
            }
            system->lower[i][j] = j == i ? sqrt(rest) : rest / system->lower[j][j];
        }
    }
    return -1;
}

/* Returns the unknown that pulls hardest below zero, or -1. */
static int substitute(System *system, const Moments *moments) {
    double *values = system->values;
    system->explained = 0;
    for (int i = 0; i < system->count; i++) {
        double rest = moments->targets[system->unknowns[i]];
        for (int k = 0; k < i; k++) {
            rest -= system->lower[i][k] * values[k];
        }
        values[i] = rest / system->lower[i][i];
        system->explained += values[i] * values[i];
    }
    int worst = -1;
    double worst_pull = 0;
    for (int i = system->count - 1; i >= 0; i--) {
        for (int k = i + 1; k < system->count; k++) {
            values[i] -= system->lower[k][i] * values[k];
        }
        values[i] /= system->lower[i][i];
        double pull = values[i] * sqrt(moments->products[system->unknowns[i]][system->unknowns[i]]);
        if (pull <= worst_pull) {
            worst = i;
            worst_pull = pull;
        }
    }
    return worst;
}

double least_squares_solve(const Moments *moments, int count, double *solution) {
    System system = {.count = count};
    for (int i = 0; i < count; i++) {
        system.unknowns[i] = i;
        solution[i] = 0;
    }
    for (;;) {
        int dropped = factorise(&system, moments);
        dropped = dropped < 0 ? substitute(&system, moments) : dropped;
        if (dropped < 0) {
            break;
        }
        system.count--;
        memmove(&system.unknowns[dropped], &system.unknowns[dropped + 1],
                (size_t)(system.count - dropped) * sizeof(int));
    }
    for (int i = 0; i < system.count; i++) {
        solution[system.unknowns[i]] = system.values[i];
    }
    return moments->target_squares - system.explained;
}

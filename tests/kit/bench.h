/* What benchmarks share. Other work on the machine only ever adds time, so they keep the least. */
#pragma once

#include "tests/kit/process.h"

/* Ends the benchmark with the message. */
_Noreturn void bench_fail(const char *message);

static inline void bench_require(bool succeeded, const char *message) {
    if (!succeeded) {
        bench_fail(message);
    }
}

/* The fastest of several runs, each of which must exit with 0. */
Process bench_best_of(int runs, const char *const *words);

#define BEST_OF(runs, ...) bench_best_of(runs, (const char *const[]){__VA_ARGS__, NULL})

static inline double least(double a, double b) { return a < b ? a : b; }

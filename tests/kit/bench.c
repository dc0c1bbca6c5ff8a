#include "tests/kit/bench.h"

#include <stdio.h>
#include <stdlib.h>

_Noreturn void bench_fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(1);
}

Process bench_best_of(int runs, const char *const *words) {
    Process best = {0};
    for (int i = 0; i < runs; i++) {
        Process run = process_run(words);
        bench_require(run.status == 0, kept_printf("%s exits with %d: %s%s", words[0], run.status,
                                                   run.out, run.err));
        best = i == 0 || run.seconds < best.seconds ? run : best;
    }
    return best;
}

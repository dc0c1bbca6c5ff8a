/* Calls a second on the virtual runtime, and what the recorder adds to a call. Both are the CPU
 * time of the calling thread, system time included, and the best of a few runs. */
#include "tests/kit/bench.h"

#include <stdio.h>
#include <stdlib.h>

#define CALLS "2000000"

enum { RUNS = 3 };

typedef struct {
    double call_ns, seconds;
} Best;

static void keep_best(Best *best, Process process) {
    double call_ns = strtod(process.out, NULL);
    bench_require(process.status == 0 && call_ns > 0,
                  kept_printf("the program failed: %s", process.err));
    if (best->call_ns == 0 || call_ns < best->call_ns) {
        *best = (Best){call_ns, process.seconds};
    }
}

int main(void) {
    const char *on_nothing = build_path("tests/live/live_call_loop_null");
    Best simulated = {0};
    Best bare = {0};
    Best recorded = {0};
    for (int run = 0; run < RUNS; run++) {
        keep_best(&simulated, ACLSIM("exec", "--", build_path("tests/live/live_call_loop"), CALLS));
        keep_best(&bare, RUN(on_nothing, CALLS));
        keep_best(&recorded,
                  ACLSIM("record", "-o", scratch_path("loop.rec"), "--", on_nothing, CALLS));
    }
    printf("virtual runtime: %.2f million calls/s; the whole exec of %s calls: %.2f s\n",
           1e3 / simulated.call_ns, CALLS, simulated.seconds);
    printf("recorder: adds %.0f ns a call; without it a call takes %.1f ns\n",
           recorded.call_ns - bare.call_ns, bare.call_ns);
    return 0;
}

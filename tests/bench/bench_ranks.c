/* Whole `aclsim whatif --ranks` commands on one rank of ../shared/profiles/ddp-a2-text-level2, or
 * on the capture given as the argument. */
#include "tests/kit/bench.h"

#include <stdio.h>
#include <unistd.h>

enum { RUNS = 3 };

int main(int count, char **arguments) {
    const char *capture =
        count > 1 ? arguments[1]
                  : source_path("../shared/profiles/ddp-a2-text-level2/rank0_ascend_pt");
    if (access(capture, R_OK) != 0) {
        printf("skipped: there is no capture at %s\n", capture);
        return 0;
    }
    const char *aclsim = build_path("aclsim");
    Process sweep = BEST_OF(RUNS, aclsim, "whatif", capture, "--ranks",
                            "8,16,32,64,128,256,512,1024", "--json");
    printf("a sweep from 8 to 1,024 ranks: %.2f s, %.2f s of CPU time\n", sweep.seconds,
           sweep.cpu_seconds);
    for (int ranks = 64; ranks <= 4096; ranks *= 4) {
        Process run =
            BEST_OF(1, aclsim, "whatif", capture, "--ranks", kept_printf("%d", ranks), "--json");
        printf("%d ranks: %.2f s of CPU time, %.0f MB at most, or %.0f kB a rank\n", ranks,
               run.cpu_seconds, (double)run.peak_bytes / 1e6, (double)run.peak_bytes / 1e3 / ranks);
    }
    return 0;
}

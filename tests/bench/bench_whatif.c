/* Whole `aclsim whatif` commands with 1,000 variants of a capture: ../shared/profiles/qwen, or the
 * one given as the argument. */
#include "tests/kit/bench.h"

#include <stdio.h>
#include <unistd.h>

enum { RUNS = 3 };

static void measure(const char *capture, const char *what, const char *edits) {
    const char *study =
        scratch_write("study.yaml", kept_printf("variants: {sweep: [%s]}\n", edits));
    Process best =
        BEST_OF(RUNS, build_path("aclsim"), "whatif", capture, "--study", study, "--json");
    printf("1,000 variants %s: %.2f s, %.2f s of CPU time\n", what, best.seconds, best.cpu_seconds);
}

int main(int count, char **arguments) {
    const char *capture = count > 1 ? arguments[1] : source_path("../shared/profiles/qwen");
    if (access(capture, R_OK) != 0) {
        printf("skipped: there is no capture at %s\n", capture);
        return 0;
    }
    const char *scaling = "scale: {tasks: {kind: kernel}, by: {from: 0.025, to: 1, count: 40}}";
    const char *host = "scale_host: {from: 0.04, to: 1, count: 25}";
    measure(capture, "of kernel and host times", kept_printf("%s, %s", scaling, host));
    measure(capture, "folded onto one stream and checked",
            kept_printf("%s, %s, streams: 1", scaling, host));
    return 0;
}

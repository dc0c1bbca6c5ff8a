/* Whole `aclsim optimize` commands on random graphs: the gap to max(critical path, work / streams),
 * and the time taken. */
#include "model/base/numbers.h"
#include "tests/kit/bench.h"
#include "tests/kit/task_graphs.h"

#include <stdio.h>
#include <string.h>

enum { SEEDS = 4 };

typedef struct {
    double gap_percent;
    Process run;
} Trial;

static Trial optimize(GraphRecipe recipe, uint64_t seed, uint32_t streams, const char *device) {
    GraphTasks tasks = random_tasks(recipe, seed);
    Text yaml = graph_tasks_yaml(&tasks, device);
    Process run = BEST_OF(1, build_path("aclsim"), "optimize",
                          scratch_write("graph.yaml", text_string(&yaml)), "--streams",
                          kept_printf("%u", streams), "-o", scratch_path("better.yaml"), "--json");
    const char *optimized = strstr(run.out, "\"optimized\"");
    const char *makespan = optimized ? strstr(optimized, "\"makespan_ns\":") : NULL;
    bench_require(makespan != NULL, "optimize gave no makespan");
    double ratio =
        strtod(strchr(makespan, ':') + 1, NULL) / (double)graph_tasks_bound_ns(&tasks, streams);
    text_free(&yaml);
    graph_tasks_free(&tasks);
    return (Trial){100 * (ratio - 1), run};
}

static void measure_family(const char *name, GraphRecipe recipe) {
    double sum = 0;
    double worst = 0;
    double slowest = 0;
    int count = 0;
    int within = 0;
    for (uint32_t streams = 2; streams <= 4; streams++) {
        for (uint64_t seed = 1; seed <= SEEDS; seed++, count++) {
            Trial trial = optimize(recipe, seed * 10 + streams, streams, "ideal");
            sum += trial.gap_percent;
            within += trial.gap_percent <= 1;
            worst = trial.gap_percent > worst ? trial.gap_percent : worst;
            slowest = trial.run.cpu_seconds > slowest ? trial.run.cpu_seconds : slowest;
        }
    }
    printf("120 tasks, %s, 2 to 4 streams: %d of %d within 1%% of the bound (mean %.2f%%, worst "
           "%.2f%%); at most %.2f s of CPU time\n",
           name, within, count, sum / count, worst, slowest);
}

int main(void) {
    measure_family("up to 3 inputs from any earlier task", (GraphRecipe){120, 3, 120, 100});
    measure_family("up to 3 inputs from the last 20", (GraphRecipe){120, 3, 20, 1000});
    measure_family("up to 6 inputs from any earlier task", (GraphRecipe){120, 6, 120, 1000});
    measure_family("up to 4 inputs from the last 10", (GraphRecipe){120, 4, 10, 100});
    const char *const devices[] = {"ideal", "atlas-a2"};
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        Trial trial = optimize((GraphRecipe){10000, 3, 50, 200}, 1, 4, devices[i]);
        printf("10,000 tasks on 4 streams of %s: %.2f s, %.2f s of CPU time, %.2f%% above "
               "the bound\n",
               devices[i], trial.run.seconds, trial.run.cpu_seconds, trial.gap_percent);
    }
    return 0;
}

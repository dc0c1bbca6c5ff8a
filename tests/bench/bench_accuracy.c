/* Replays every capture in a folder (default ../shared/profiles) and prints the table of
 * docs/accuracy.md. */
#include "model/base/paths.h"
#include "model/base/units.h"
#include "sim/analysis/accuracy.h"
#include "sim/engine/engine.h"
#include "tests/kit/scratch.h"
#include "traces/profile/profile.h"

#include <stdio.h>

typedef struct {
    bool replayed;
    uint32_t ranks, tasks;
    Accuracy accuracy;
} Result;

typedef struct {
    int count;
    double sum, worst;
    int64_t tasks, assisted;
} Totals;

static Result replay(const char *path) {
    Program program;
    Measurements measurements = {0};
    Schedule schedule = {0};
    Error error;
    Result result = {0};
    program_init(&program);
    if (profile_load(&(InputRequest){&path, 1, .measurements = &measurements}, &program, &error) &&
        simulate(&program, (EngineOptions){0}, &schedule, &error)) {
        result = (Result){true, program.ranks.count, schedule.tasks.count,
                          accuracy_measure(&program, &measurements, &schedule)};
    }
    schedule_free(&schedule);
    program_free(&program);
    measurements_free(&measurements);
    return result;
}

static void print_ranks_alone(const char *folder) {
    Paths ranks = folder_list(folder, "*");
    vec_each (i, &ranks) {
        Result alone = replay(ranks.items[i]);
        printf("%s%.2f%%", i ? ", " : " ", 100 * accuracy_error(&alone.accuracy));
    }
    paths_free(&ranks);
}

static void print_row(const char *folder, Totals *totals) {
    Result result = replay(folder);
    if (!result.replayed) {
        return;
    }
    const Accuracy *accuracy = &result.accuracy;
    double error = 100 * accuracy_error(accuracy);
    printf("| `%s` | %s | %u | %.2f%% |", path_name(folder), count_text(result.tasks).text,
           accuracy->busy_periods, error);
    if (result.ranks > 1) {
        print_ranks_alone(folder);
    }
    printf(" | %u (%.1f%%) | %u |\n", accuracy->assisted_tasks,
           100.0 * accuracy->assisted_tasks / result.tasks, accuracy->assisted_calls);
    totals->count++;
    totals->sum += error;
    totals->worst = error > totals->worst ? error : totals->worst;
    totals->tasks += result.tasks;
    totals->assisted += accuracy->assisted_tasks;
}

int main(int count, char **arguments) {
    const char *top = count > 1 ? arguments[1] : source_path("../shared/profiles");
    Paths folders = folder_list(top, "*");
    if (folders.count == 0) {
        printf("skipped: no captures in %s\n", top);
        return 0;
    }
    Totals totals = {0};
    puts("| Capture | Tasks | Busy periods | Error | Each rank alone | Assisted tasks | Assisted "
         "calls |\n|---|--:|--:|--:|--:|--:|--:|");
    vec_each (i, &folders) {
        print_row(folders.items[i], &totals);
    }
    if (totals.count) {
        printf("\nmean error %.2f%%, worst %.2f%%, %.2f%% of tasks assisted\n",
               totals.sum / totals.count, totals.worst,
               100.0 * (double)totals.assisted / (double)totals.tasks);
    }
    paths_free(&folders);
    return 0;
}

#include "sim/study/runner.h"

#include "model/base/allocator.h"
#include "model/base/parallel.h"
#include "sim/study/trial.h"

#include <unistd.h>

enum {
    STORED_ROW_BUDGET =
        500000, /* tasks and calls of all variants, unless the options say otherwise */
    LEAST_KEPT = 10,
    TRIAL_BYTES_PER_ROW = 400, /* a generous figure for a variant's program, run and analysis */
};

typedef struct {
    const Study *study;
    const StudyOptions *options;
    StudySink sink;
    Ranking *ranking;
    StudyBaseline baseline;
    bool *has_rows; /* by position in the ranking: whether its schedule is stored */
    Trial *batch;   /* while storing: the trials from position `first` */
    uint32_t first;
} StudyRunner;

static int64_t row_count(const Outcome *baseline) {
    return 1 + baseline->schedule.tasks.count +
           max64(baseline->schedule.calls.count, baseline->program->calls.count);
}

/* One thread a core, unless that many variants would not fit in half of the memory. */
static uint32_t choose_threads(const StudyOptions *options, const Outcome *baseline) {
    int64_t memory_bytes = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    int64_t fitting = memory_bytes / 2 / (row_count(baseline) * TRIAL_BYTES_PER_ROW);
    return (uint32_t)(options->jobs ? options->jobs
                                    : max64(1, min64(parallel_core_count(), fitting)));
}

int64_t study_kept_schedules(const StudyOptions *options, const Outcome *baseline) {
    return options->keep != ANY ? options->keep
                                : max64(LEAST_KEPT, STORED_ROW_BUDGET / row_count(baseline));
}

static const Variant *variant_at(const StudyRunner *runner, uint32_t position) {
    return &runner->study->variants
                .items[runner->ranking->variants.items[position].run - FIRST_VARIANT_RUN];
}

static StudyRun run_at(const StudyRunner *runner, uint32_t position, const Trial *trial) {
    const Variant *variant = variant_at(runner, position);
    const RunResult *result = &runner->ranking->variants.items[position];
    RunLabel label = {result->run,          variant->name,
                      variant->sweep,       variant->values,
                      variant->value_count, .summary_only = !runner->has_rows[position]};
    return (StudyRun){&trial->outcome, result, &runner->ranking->baseline, label};
}

static char *summarise(const StudyRunner *runner, const StudyRun *run) {
    bool is_read = !runner->options->prints_only_table || runner->sink.store;
    return is_read ? runner->sink.summarise(run) : NULL;
}

static bool run_trial(StudyRunner *runner, uint32_t position, Trial *trial, Error *error) {
    const Variant *variant = variant_at(runner, position);
    RunResult *result = &runner->ranking->variants.items[position];
    bool ok = trial_run(trial, &runner->baseline, variant, runner->has_rows[position], error);
    if (ok && !result->name) {
        *result = trial_result(trial, &runner->baseline, variant, result->run);
        StudyRun run = run_at(runner, position, trial);
        result->summary = summarise(runner, &run);
    }
    return ok;
}

static bool run_and_drop(void *runner, uint32_t position, Error *error) {
    Trial trial;
    bool ok = run_trial(runner, position, &trial, error);
    trial_free(&trial);
    return ok;
}

static bool run_into_batch(void *context, uint32_t index, Error *error) {
    StudyRunner *runner = context;
    return run_trial(runner, runner->first + index, &runner->batch[index], error);
}

/* Runs a few at a time and stores them in order, so that memory does not grow with the study. */
static bool run_and_store(StudyRunner *runner, uint32_t threads, Error *error) {
    uint32_t count = runner->ranking->variants.count;
    runner->batch = NEW_ARRAY(Trial, threads);
    bool ok = true;
    for (runner->first = 0; ok && runner->first < count; runner->first += threads) {
        progress_report(runner->options->progress, "Storing variants", runner->first, count);
        ParallelJob job = {(uint32_t)min64(threads, count - runner->first), threads, run_into_batch,
                           runner};
        ok = parallel_run(&job, error);
        for (uint32_t i = 0; i < job.count; i++) {
            StudyRun run = run_at(runner, runner->first + i, &runner->batch[i]);
            ok = ok && runner->sink.store(runner->sink.context, &run, error);
            trial_free(&runner->batch[i]);
            runner->batch[i] = (Trial){0};
        }
    }
    free(runner->batch);
    return ok;
}

/* When not every schedule is stored, the variants run twice: first to find the best, and then to
 * store the schedules of those. */
static bool run_variants(StudyRunner *runner, const StudyRun *baseline, Error *error) {
    uint32_t count = runner->ranking->variants.count;
    int64_t keep = study_kept_schedules(runner->options, baseline->outcome);
    ParallelJob job = {count,
                       choose_threads(runner->options, baseline->outcome),
                       run_and_drop,
                       runner,
                       runner->options->progress,
                       "Running variants"};
    if ((!runner->sink.store || keep < count) && !parallel_run(&job, error)) {
        return false;
    }
    if (!runner->sink.store) {
        return true;
    }
    Ids order = ranking_order(runner->ranking);
    for (uint32_t i = 0; i < count && i < keep; i++) {
        runner->has_rows[order.items[i]] = true;
    }
    vec_free(&order);
    return runner->sink.store(runner->sink.context, baseline, error) &&
           run_and_store(runner, job.threads, error);
}

bool study_run(const Study *study, const Outcome *baseline, const StudyOptions *options,
               StudySink sink, Ranking *ranking, Error *error) {
    StudyRunner runner = {study, options, sink, ranking,
                          .has_rows = NEW_ARRAY(bool, study->variants.count + 1)};
    allocator_keep_freed();
    ranking->study_size = study->variants.count;
    for (uint32_t i = options->shard - 1; i < study->variants.count; i += options->shard_count) {
        vec_push(&ranking->variants, (RunResult){.run = FIRST_VARIANT_RUN + i});
    }
    ranking->baseline = baseline_result(baseline);
    StudyRun run = {baseline, &ranking->baseline, &ranking->baseline, {.run = BASELINE_RUN}};
    ranking->baseline.summary = summarise(&runner, &run);
    bool ok = study_baseline_prepare(&runner.baseline, baseline, study, error) &&
              run_variants(&runner, &run, error);
    study_baseline_free(&runner.baseline);
    free(runner.has_rows);
    return ok;
}

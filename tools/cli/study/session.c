#include "tools/cli/study/session.h"

#include "model/base/parallel.h"
#include "tools/cli/study/trial.h"
#include "tools/cli/terminal.h"

#include <inttypes.h>
#include <malloc.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_TOP = 20,
    JOB_LIMIT = 4096,
    STORED_ROW_BUDGET = 500000, /* tasks and calls of all variants, unless --keep says otherwise */
    LEAST_KEPT = 10,
    TRIAL_BYTES_PER_ROW = 400, /* a generous figure for a variant's program, run and analysis */
};

typedef struct {
    const Study *study;
    Yardstick yardstick;
    Ranking *ranking;
    bool *has_rows; /* by position in the ranking: whether its schedule is stored */
    Trial *batch;   /* while storing: the trials from position `first` */
    uint32_t first;
} Session;

static bool read_shard(StudyOptions *options, const char *text, Error *error) {
    const char *slash = strchr(text, '/');
    char *number = string_printf("%.*s", slash ? (int)(slash - text) : 0, text);
    int64_t shard = 0;
    int64_t count = 0;
    bool ok = slash && !quantity_parse(QUANTITY_COUNT, number, &shard) &&
              !quantity_parse(QUANTITY_COUNT, slash + 1, &count) && shard >= 1 && shard <= count &&
              count <= STUDY_VARIANT_LIMIT;
    free(number);
    options->shard = (uint32_t)shard;
    options->shard_count = (uint32_t)count;
    return ok || fail(error, "--shard: '%.80s' is not K/N with K from 1 to N, such as 3/8", text);
}

bool study_options_read(StudyOptions *options, const Arguments *arguments, Error *error) {
    *options = (StudyOptions){.keep = ANY, .shard = 1, .shard_count = 1};
    int64_t top = DEFAULT_TOP;
    const char *shard = option_value(arguments, "--shard");
    bool ok = option_integer(arguments, "--jobs", 1, JOB_LIMIT, &options->jobs, error) &&
              option_integer(arguments, "--top", 1, INT32_MAX, &top, error) &&
              option_integer(arguments, "--keep", 0, INT32_MAX, &options->keep, error) &&
              (!shard || read_shard(options, shard, error));
    options->style =
        (RankingStyle){.most_rows = (uint32_t)top, .colour = terminal_has_colour(stdout)};
    return ok;
}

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

/* Each variant allocates what the last one freed; handing that back to the system in between would
 * take longer than the simulation. */
static void keep_freed_memory(void) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_TOP_PAD, 16 << 20);
#endif
}

static const Variant *variant_at(const Session *session, uint32_t position) {
    return &session->study->variants
                .items[session->ranking->variants.items[position].run - FIRST_VARIANT_RUN];
}

static bool run_trial(Session *session, uint32_t position, Trial *trial, bool keep_calls,
                      Error *error) {
    Result *result = &session->ranking->variants.items[position];
    bool ok = trial_run(trial, &session->yardstick, variant_at(session, position), result->run,
                        keep_calls, error);
    if (ok && !result->summary) {
        *result = result_of(&trial->outcome, result->run, trial->effect);
    }
    return ok;
}

static bool run_and_drop(void *session, uint32_t position, Error *error) {
    Trial trial;
    bool ok = run_trial(session, position, &trial, false, error);
    trial_free(&trial);
    return ok;
}

static bool run_into_batch(void *context, uint32_t index, Error *error) {
    Session *session = context;
    uint32_t position = session->first + index;
    return run_trial(session, position, &session->batch[index], session->has_rows[position], error);
}

static bool store_trial(const Session *session, uint32_t index, Outputs *outputs, Error *error) {
    uint32_t position = session->first + index;
    const Variant *variant = variant_at(session, position);
    RunLabel label = {.run = session->ranking->variants.items[position].run,
                      .name = variant->name,
                      .sweep = variant->sweep,
                      .values = variant->values,
                      .value_count = variant->value_count,
                      .summary_only = !session->has_rows[position]};
    return outputs_add(outputs, &session->batch[index].outcome, label, error);
}

/* Runs a few at a time and stores them in order, so that memory does not grow with the study. */
static bool run_and_store(Session *session, uint32_t threads, Outputs *outputs, Error *error) {
    uint32_t count = session->ranking->variants.count;
    session->batch = NEW_ARRAY(Trial, threads);
    bool ok = true;
    for (session->first = 0; ok && session->first < count; session->first += threads) {
        progress_report(outputs->arguments->progress, "Storing variants", session->first, count);
        ParallelJob job = {(uint32_t)min64(threads, count - session->first), threads,
                           run_into_batch, session};
        ok = parallel_run(&job, error);
        for (uint32_t i = 0; i < job.count; i++) {
            ok = ok && store_trial(session, i, outputs, error);
            trial_free(&session->batch[i]);
            session->batch[i] = (Trial){0};
        }
    }
    free(session->batch);
    return ok;
}

bool study_store_identity(Outputs *outputs, const char *fingerprint, uint32_t size,
                          uint32_t shard_count, Error *error) {
    Store *store = outputs->store;
    return !store || (store_set_property(store, PROPERTY_STUDY, fingerprint, error) &&
                      store_set_property(store, PROPERTY_STUDY_SIZE,
                                         quantity_text(QUANTITY_COUNT, size).text, error) &&
                      store_set_property(store, PROPERTY_SHARDS,
                                         quantity_text(QUANTITY_COUNT, shard_count).text, error));
}

static bool store_baseline(const Session *session, const StudyOptions *options, Outputs *outputs,
                           Error *error) {
    const Schedule *schedule = &session->yardstick.outcome->schedule;
    uint64_t fingerprint =
        mix64(study_fingerprint(session->study) ^ (uint64_t)schedule->makespan_ns);
    vec_each (i, &schedule->tasks) {
        fingerprint = mix64(fingerprint ^ (uint64_t)schedule->tasks.items[i].end_ns);
    }
    Text device = {0};
    device_write(&session->yardstick.outcome->program->device, &device);
    fingerprint ^= hash_bytes(device.bytes, device.length);
    text_free(&device);
    char text[24];
    snprintf(text, sizeof text, "%016" PRIx64, fingerprint);
    return outputs_add(outputs, session->yardstick.outcome, (RunLabel){.run = BASELINE_RUN},
                       error) &&
           study_store_identity(outputs, text, session->study->variants.count, options->shard_count,
                                error);
}

/* When not every schedule is stored, a first round finds the best variants, whose schedules are. */
static bool run_variants(Session *session, const StudyOptions *options, Outputs *outputs,
                         Error *error) {
    const Outcome *baseline = session->yardstick.outcome;
    uint32_t count = session->ranking->variants.count;
    int64_t keep = options->keep != ANY
                       ? options->keep
                       : max64(LEAST_KEPT, STORED_ROW_BUDGET / row_count(baseline));
    ParallelJob job = {count,   choose_threads(options, baseline), run_and_drop,
                       session, outputs->arguments->progress,      "Running variants"};
    if ((!outputs->store || keep < count) && !parallel_run(&job, error)) {
        return false;
    }
    if (!outputs->store) {
        return true;
    }
    Ids order = ranking_order(session->ranking);
    for (uint32_t i = 0; i < count && i < keep; i++) {
        session->has_rows[order.items[i]] = true;
    }
    vec_free(&order);
    if (keep < count && options->keep == ANY) {
        Text note = {0};
        text_printf(&note,
                    "note: storing every variant's summary, and the schedules of the best "
                    "%d; --keep N changes that\n",
                    (int)keep);
        terminal_print(stderr, &note);
    }
    return store_baseline(session, options, outputs, error) &&
           run_and_store(session, job.threads, outputs, error);
}

bool study_run(const Study *study, Outcome *baseline, const StudyOptions *options, Outputs *outputs,
               Ranking *ranking, Error *error) {
    Session session = {study, .ranking = ranking,
                       .has_rows = NEW_ARRAY(bool, study->variants.count + 1)};
    keep_freed_memory();
    ranking->study_size = study->variants.count;
    for (uint32_t i = options->shard - 1; i < study->variants.count; i += options->shard_count) {
        vec_push(&ranking->variants, (Result){.run = FIRST_VARIANT_RUN + i});
    }
    bool ok = yardstick_make(&session.yardstick, baseline, study, error) &&
              run_variants(&session, options, outputs, error);
    ranking->baseline = result_of(baseline, BASELINE_RUN, EFFECT_SAME);
    yardstick_free(&session.yardstick);
    free(session.has_rows);
    return ok;
}

int study_finish(Outputs *outputs, const Ranking *ranking, RankingStyle style, Error *error) {
    if (!outputs_commit(outputs, error)) {
        return (int)error->kind;
    }
    Text text = {0};
    if (outputs->json) {
        ranking_write_json(ranking, &text);
    } else {
        ranking_write_text(ranking, style, &text);
    }
    terminal_print(stdout, &text);
    return ranking_status(ranking);
}

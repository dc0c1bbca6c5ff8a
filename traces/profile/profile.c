#include "traces/profile/profile.h"

#include "model/base/allocator.h"
#include "model/base/parallel.h"
#include "model/base/sorting.h"
#include "sim/edit/outside_ranks.h"
#include "sim/program/step_pattern.h"
#include "sim/program/unmodelled.h"
#include "traces/profile/infer/cut_collectives.h"
#include "traces/profile/infer/false_dependencies.h"
#include "traces/profile/infer/rebuild.h"
#include "traces/profile/infer/unmodelled_tasks.h"
#include "traces/profile/read/chip_choice.h"
#include "traces/profile/read/copies.h"
#include "traces/profile/read/source_batch.h"

typedef struct {
    Rebuild rebuild;
    const char *path;
    uint32_t position; /* in the order found */
} Found;

typedef struct {
    Program *program;
    Measurements *measurements;
    Progress *progress;
    Error *error;
    VEC(Found) ranks;
    uint32_t rebuilt; /* the ranks from this one on still wait to be rebuilt */
    SeenCaptures seen;
} ProfileLoader;

static bool rebuild_one(void *ranks, uint32_t index, Error *unused) {
    (void)unused;
    rebuild_rank(&((Found *)ranks)[index].rebuild);
    return true;
}

static void rebuild_waiting_ranks(ProfileLoader *loader) {
    uint32_t count = loader->ranks.count - loader->rebuilt;
    if (count) {
        progress_report(loader->progress, "rebuilding the program", loader->rebuilt, 0);
        parallel_run(
            &(ParallelJob){count, count, rebuild_one, &loader->ranks.items[loader->rebuilt]},
            &(Error){0});
        loader->rebuilt += count;
    }
}

/* Takes over the capture. Rebuilding frees its host calls, so no more ranks wait for that than
 * there are cores. */
static void add_rank(ProfileLoader *loader, Capture capture, const char *path) {
    const int64_t *figures = loader->program->device.figures;
    Rebuild rebuild = {.capture = capture, .queue_slots = figures[FIGURE_QUEUE_DEPTH] - 1};
    if (figures[FIGURE_PENDING_LIMIT]) {
        rebuild.queue_slots = min64(rebuild.queue_slots, figures[FIGURE_PENDING_LIMIT]);
    }
    uint32_t position = loader->ranks.count;
    vec_push(&loader->ranks, (Found){rebuild, path, position});
    if (loader->ranks.count - loader->rebuilt >= parallel_core_count()) {
        rebuild_waiting_ranks(loader);
    }
}

static void report_losses(Program *program, const Capture *capture, const char *path) {
    if (capture->was_cut) {
        Finding *finding = findings_add(
            &program->findings, FINDING_TRUNCATED, 0, (Place){path, 0},
            "the timeline is cut off; the replay covers the %s device rows before the cut",
            count_text(capture->tasks.count).text);
        finding_set_help(finding, "Copy or export it again, or use the .db of the same run.");
    }
    if (capture->unfinished_rows) {
        program_add_note(program, "%s device row%s with no usable times had to be left out.",
                         count_text(capture->unfinished_rows).text,
                         plural(capture->unfinished_rows));
    }
}

/* Each device of an export is replayed as a rank. */
static bool add_source(ProfileLoader *loader, SourceBatch *batch, uint32_t index) {
    const ProfileSource *source = &batch->sources->sources.items[index];
    Capture capture = capture_empty(loader->program);
    const char *path = NULL;
    SourceResult result = source_batch_take(batch, index, &capture, &path, loader->error);
    const char *original =
        result == SOURCE_READ ? seen_captures_add(&loader->seen, &capture, path) : NULL;
    if (original) {
        program_add_note(loader->program, "%s holds the same capture as %s, so it counts once.",
                         path, original);
    }
    if (original || result == SOURCE_EMPTY) {
        capture_free(&capture);
        return true;
    }
    if (result == SOURCE_WITHOUT_TASKS) { /* among several, a launcher process for instance */
        program_add_note(loader->program, "%s has no device tasks and is left out.",
                         path_name(source->folder));
        return true;
    }
    if (result == SOURCE_BROKEN || !capture_choose_device(&capture, loader->error)) {
        capture_free(&capture);
        return false;
    }
    report_losses(loader->program, &capture, path);
    Ids devices = capture_devices(&capture);
    if (devices.count == 1) {
        add_rank(loader, capture, path);
    } else {
        vec_each (i, &devices) {
            add_rank(loader, capture_for_device(&capture, devices.items[i]), path);
        }
        capture_free(&capture);
    }
    vec_free(&devices);
    return true;
}

static int compare_ranks(const void *left, const void *right) {
    const Found *a = left;
    const Found *b = right;
    int order = compare64(a->rebuild.capture.rank_id, b->rebuild.capture.rank_id);
    return order ? order : compare64(a->position, b->position);
}

/* Whether each of the sorted ranks has a number of its own. */
static bool are_numbered(const Rebuild *ranks, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t id = ranks[i].capture.rank_id;
        if (id == NONE || (i && id == ranks[i - 1].capture.rank_id)) {
            return false;
        }
    }
    return true;
}

static bool check_one_job(const ProfileLoader *loader, const Rebuild *ranks, uint32_t count) {
    bool numbered = are_numbered(ranks, count);
    for (uint32_t i = 1; i < count; i++) {
        const char *first = loader->ranks.items[0].path;
        const char *path = loader->ranks.items[i].path;
        uint32_t id = ranks[i].capture.rank_id;
        bool repeats_rank = id != NONE && id == ranks[i - 1].capture.rank_id &&
                            !ran_together(&ranks[i - 1], &ranks[i]);
        first = repeats_rank ? loader->ranks.items[i - 1].path : first;
        if (!repeats_rank && (ranks[i].meets_earlier_rank || ran_together(&ranks[0], &ranks[i]))) {
            continue;
        }
        if (!numbered && path != first) {
            error_set(loader->error, ERROR_INPUT, path, 0,
                      "this and %s are separate runs, not ranks of one job", first);
            error_add_help(loader->error, "Point at one of them; `aclsim diff A B` compares two.");
            return false;
        }
        program_add_note(loader->program,
                         "Some ranks share no collective and no moment with the first, so they "
                         "are replayed from the same start.");
    }
    return true;
}

static void note_limits(Program *program, const Rebuild *rank) {
    if (rank->capture.has_kernels_only) {
        program_add_note(program,
                         "A table of kernels has no host calls or copies: idle time is kept as "
                         "delays, and only the device's side can be studied.");
        if (rank->edges.count) {
            program_add_unmodelled(program, (Place){0},
                                   "a table of kernels lists no records or waits, so what a stream "
                                   "waited for is guessed from its idle time");
        }
    } else if (rank->linked_tasks == 0) {
        program_add_note(program,
                         "The capture has no host calls for its tasks: idle time is kept as "
                         "delays, and host time, launch latency and syncs cannot be studied.");
    } else if (rank->has_hidden_syncs) {
        program_add_note(program, "The capture has no sync calls, so syncs are inferred from "
                                  "torch operators. Profiler level 1 records them.");
    } else if (!rank->has_syncs) {
        program_add_note(program, "The capture has no sync calls: any time that the host spent "
                                  "waiting for the device counts as host work.");
    }
}

static void note_collectives(Program *program, const Rebuild *ranks, uint32_t count) {
    int64_t rows = 0;
    int64_t tasks = 0;
    int64_t streams = 0;
    for (uint32_t i = 0; i < count; i++) {
        rows += ranks[i].before_merge.tasks;
        streams += ranks[i].before_merge.streams;
        tasks += ranks[i].capture.tasks.count;
    }
    if (rows > tasks) {
        program_add_note(
            program,
            "Each collective is one task, so the capture's %s tasks on %s stream%s are %s here.",
            count_text(rows).text, count_text(streams).text, plural(streams),
            count_text(tasks).text);
    }
}

/* Each rank's calls were added in the order of their recorded times. */
static void infer_steps(Program *program) {
    Ids order = {0};
    vec_each (id, &program->calls) {
        vec_push(&order, id);
    }
    program_infer_steps(program, &order);
    vec_free(&order);
}

/* Takes over the loader's ranks. */
static bool write_program(ProfileLoader *loader) {
    Program *program = loader->program;
    uint32_t count = loader->ranks.count;
    vec_sort(&loader->ranks, compare_ranks);
    Rebuild *ranks = NEW_ARRAY(Rebuild, count);
    vec_each (i, &loader->ranks) {
        ranks[i] = loader->ranks.items[i].rebuild;
        loader->ranks.items[i].rebuild = (Rebuild){0};
    }
    bool numbered = are_numbered(ranks, count);
    for (uint32_t i = 0; i < count; i++) {
        program_add_rank(program, numbered ? ranks[i].capture.rank_id : i);
        note_limits(program, &ranks[i]);
    }
    note_collectives(program, ranks, count);
    join_ranks(ranks, count);
    bool ok = check_one_job(loader, ranks, count);
    bool has_edges = program->groups.count > 0;
    for (uint32_t i = 0; i < count; i++) {
        has_edges =
            has_edges || ranks[i].sources.count || ranks[i].edges.count || ranks[i].channels.count;
        if (ok) {
            emit_rank(&ranks[i], i, loader->measurements);
        }
        rebuild_free(&ranks[i]);
    }
    free(ranks);
    if (ok) {
        infer_steps(program);
    }
    if (ok && has_edges) {
        remove_false_dependencies(program, loader->measurements);
        /* Recorded times could place them too, but would pull the replay back to the capture at
         * each collective, and so hide its error. */
        program_place_outside_ranks(program);
    }
    return ok;
}

static bool fail_without_export(const Sources *sources, const char *path, Error *error) {
    if (sources->unreadable.count) {
        error_set(error, ERROR_INPUT, sources->unreadable.items[0], 0,
                  "this folder cannot be read: permission is denied");
    } else if (sources->unexported.count) {
        const char *raw = sources->unexported.items[0];
        error_set(error, ERROR_INPUT, raw, 0,
                  "raw profiler data that has not been exported: no timeline JSON and no database");
        error_add_help(error, "Where CANN is installed, run: msprof --export=on --output=%s", raw);
    } else {
        error_set(error, ERROR_INPUT, path, 0, "no profiler export lies under this folder");
        error_add_help(error, "Looked for msprof_*.db, ascend_pytorch_profiler*.db, "
                              "trace_view.json, msprof_*.json, kernel_details.csv and "
                              "op_summary*.csv. Name any other file directly.");
    }
    return false;
}

/* The others' waits for a rank that is left out count as waits for one outside the capture. */
static void report_unused_folders(Program *program, const Sources *sources) {
    vec_each (i, &sources->unexported) {
        program_add_note(program, "%s was never exported and is left out.",
                         path_name(sources->unexported.items[i]));
    }
    vec_each (i, &sources->empty_ranks) {
        program_add_note(program,
                         "%s has no timeline, database or table of kernels, and is left out.",
                         path_name(sources->empty_ranks.items[i]));
    }
    vec_each (i, &sources->repeated) {
        program_add_note(
            program,
            "%s is another export of a run that was already given, so the run counts once.",
            sources->repeated.items[i]);
    }
    vec_each (i, &sources->unreadable) {
        program_add_unmodelled(program, (Place){0},
                               "the folder %s cannot be read, so any rank in it is left out",
                               sources->unreadable.items[i]);
    }
}

/* If none has tasks, the error stands that says so. */
static bool add_sources(ProfileLoader *loader, const Sources *sources) {
    SourceBatch batch = {sources, loader->progress};
    bool ok = true;
    names_add(&loader->program->names, CUT_COLLECTIVE_NAME);
    for (uint32_t i = 0; ok && i < sources->sources.count; i++) {
        ok = add_source(loader, &batch, i);
    }
    source_batch_free(&batch);
    if (!ok) {
        return false;
    }
    rebuild_waiting_ranks(loader);
    /* What adds to the program comes last, so that its order is the same on any number of cores. */
    vec_each (i, &loader->ranks) {
        Found *rank = &loader->ranks.items[i];
        scope_index_build(&rank->rebuild.scopes, &rank->rebuild.capture);
        report_unmodelled_tasks(&rank->rebuild.capture, rank->path);
    }
    report_unused_folders(loader->program, sources);
    return loader->ranks.count > 0;
}

bool profile_load(const InputRequest *request, Program *program, Error *error) {
    const char *const *paths = request->paths;
    Sources sources = {0};
    ProfileLoader loader = {.program = program,
                            .measurements = request->measurements,
                            .progress = request->progress,
                            .error = error};
    allocator_return_freed();
    bool ok = true;
    for (uint32_t i = 0; ok && i < request->path_count; i++) {
        uint32_t before = sources.exports_found;
        ok = sources_add(&sources, paths[i], error) &&
             (!path_is_folder(paths[i]) || sources.exports_found > before ||
              fail_without_export(&sources, paths[i], error));
    }
    program->input = &INPUT_PROFILE;
    program->source = names_add(&program->names, paths[0]);
    ok = ok && add_sources(&loader, &sources) && write_program(&loader);
    vec_each (i, &loader.ranks) {
        rebuild_free(&loader.ranks.items[i].rebuild);
    }
    vec_free(&loader.ranks);
    vec_free(&loader.seen);
    sources_free(&sources);
    if (ok) {
        *error = (Error){0}; /* an export may have been passed over */
    }
    return ok;
}

bool profile_is_in_folder(const char *folder, bool counts_tables) {
    Sources sources = {0};
    Error ignored;
    bool found = sources_add(&sources, folder, &ignored) && sources.unexported.count;
    vec_each (i, &sources.sources) {
        found = found || counts_tables || source_has_whole_export(&sources.sources.items[i]);
    }
    sources_free(&sources);
    return found;
}

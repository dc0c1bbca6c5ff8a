/* The advice is written as a study, so each line of it can be pasted into one. */
#include "sim/study/advice.h"

#include "model/base/sorting.h"
#include "model/text/yaml_read.h"
#include "sim/analysis/short_chains.h"
#include "sim/dependencies/flow.h"
#include "sim/edit/selector.h"
#include "sim/program/scopes.h"
#include "sim/study/peak_advice.h"
#include "sim/study/stream_advice.h"

#include <string.h>

enum {
    TRIED_NAME_LIMIT = 3,
    TRIED_SYNC_LIMIT = 3,
    TRIED_CHAIN_LIMIT = 3,
    TRIED_RANK_LIMIT = 8,
};

/* A kernel this short takes about as long to launch as to run. */
#define SHORT_KERNEL_NS (10 * NS_PER_US)

typedef struct {
    bool host_time, blocking_copies, async_copies, collectives, stalls, syncs, profiler_gaps;
    uint32_t kernels, short_kernels;
} ProgramContents;

static ProgramContents survey(const Outcome *baseline) {
    const Program *program = baseline->program;
    const Accuracy *accuracy = &baseline->analysis.accuracy;
    ProgramContents contents = {.host_time = baseline->analysis.path.share_ns[SHARE_HOST] > 0,
                                .stalls = accuracy->assisted_ns > 0,
                                .profiler_gaps = program->input->is_profiled};
    vec_each (i, &baseline->schedule.calls) {
        const Call *call = &program->calls.items[baseline->schedule.calls.items[i].call];
        contents.blocking_copies |= call->op == OP_COPY || call_moves_pageable(program, call);
        contents.async_copies |= call->op == OP_COPY_ASYNC && call->object;
        contents.collectives |= op_communicates(call->op);
        contents.syncs |= call_is_sync(call);
    }
    vec_each (i, &baseline->schedule.tasks) {
        const Task *task = &baseline->schedule.tasks.items[i];
        if (task->kind == TASK_KERNEL && task->state == TASK_DONE) {
            contents.kernels++;
            contents.short_kernels += task->end_ns - task->start_ns < SHORT_KERNEL_NS;
        }
    }
    return contents;
}

void advice_add_variant(Text *study, const char *name, const char *format, ...) {
    text_add(study, "  ? ");
    text_add_json(study, name);
    text_add(study, "\n  : [");
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(study, format, arguments);
    va_end(arguments);
    text_add(study, "]\n");
}

/* Tries halving each of the kinds of task that take the most time on the critical path. */
static void try_faster_tasks(Text *study, const Outcome *baseline) {
    const CriticalPath *path = &baseline->analysis.path;
    Names tried = {0};
    for (uint32_t i = 0, count = 0; i < path->by_name.count && count < TRIED_NAME_LIMIT; i++) {
        const PathTasks *tasks = &path->by_name.items[i];
        Selector selector = SELECT_ALL;
        selector.name = tasks->name;
        Selection selection = {0};
        if (tasks->share <= SHARE_COPY && names_find(&tried, tasks->name) == NONE &&
            selector_match(&selector, AMONG_TASKS, baseline->program, NULL, &selection,
                           &(Error){0})) {
            Text quoted = {0};
            text_add_json(&quoted, tasks->name);
            char *name = string_printf("2x faster %s", tasks->name);
            advice_add_variant(study, name, "scale: {tasks: {name: %s}, by: 0.5}",
                               text_string(&quoted));
            free(name);
            text_free(&quoted);
            names_add(&tried, tasks->name);
            count++;
        }
        vec_free(&selection);
    }
    names_free(&tried);
}

/* The syncs of one line, or where the input has no lines, one sync. */
typedef struct {
    uint32_t line, nth;
    int64_t blocked_ns;
} SyncSite;

static int compare_sites(const void *left, const void *right) {
    const SyncSite *a = left;
    const SyncSite *b = right;
    return a->blocked_ns != b->blocked_ns ? compare64(b->blocked_ns, a->blocked_ns)
                                          : compare64(a->nth, b->nth);
}

static void try_single_syncs(Text *study, const Outcome *baseline) {
    VEC(SyncSite) sites = {0};
    Map by_line = {0};
    vec_reserve(&sites, 1);
    uint32_t nth = 0;
    vec_each (i, &baseline->schedule.calls) {
        const CallRow *row = &baseline->schedule.calls.items[i];
        const Call *call = &baseline->program->calls.items[row->call];
        if (!call_is_sync(call)) {
            continue;
        }
        uint32_t site = call->line ? map_get(&by_line, call->line) : NONE;
        nth++;
        if (site == NONE) {
            site = sites.count;
            vec_push(&sites, (SyncSite){call->line, nth});
            map_put(&by_line, call->line, site);
        }
        sites.items[site].blocked_ns += row->end_ns - row->start_ns;
    }
    vec_sort(&sites, compare_sites);
    for (uint32_t i = 0; sites.count > 1 && i < sites.count && i < TRIED_SYNC_LIMIT; i++) {
        const SyncSite *site = &sites.items[i];
        uint32_t number = site->line ? site->line : site->nth;
        char *name =
            string_printf("events for the sync %s %u", site->line ? "on line" : "number", number);
        advice_add_variant(study, name, "sync_to_event: {%s: %u}", site->line ? "line" : "nth",
                           number);
        free(name);
    }
    vec_free(&sites);
    map_free(&by_line);
}

/* Adds `, KEY: "VALUE"`, unless the value is empty. */
static void add_condition(Text *selector, const char *key, const char *value) {
    if (*value) {
        text_printf(selector, "%s%s: ", selector->length ? ", " : "", key);
        text_add_json(selector, value);
    }
}

/* Tries doing without the costliest syncs whose line is known. Returns whether there are any. */
static bool try_removing_syncs(Text *study, const Outcome *baseline) {
    const Program *program = baseline->program;
    const Attribution *attribution = &baseline->analysis.attribution;
    Names tried = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < attribution->syncs.count && count < TRIED_SYNC_LIMIT; i++) {
        const Call *call = &program->calls.items[attribution->syncs.items[i].call];
        const char *cause = scope_operator_name(program, call->scope);
        Text source = {0};
        Text selector = {0};
        scope_write_source(program, call->scope, &source);
        add_condition(&selector, "source", text_string(&source));
        add_condition(&selector, "op", cause);
        bool is_item = string_equal(cause, "aten::item");
        char *name = string_printf("remove the %s%s at %s",
                                   is_item  ? ".item()"
                                   : *cause ? "sync in "
                                            : "sync",
                                   is_item ? "" : cause, text_string(&source));
        if (source.length && call_is_sync(call) && names_find(&tried, name) == NONE) {
            advice_add_variant(study, name, "drop_sync: {%s}", text_string(&selector));
            names_add(&tried, name);
            count++;
        }
        free(name);
        text_free(&selector);
        text_free(&source);
    }
    names_free(&tried);
    return count > 0;
}

/* The operator type, which a kernel's name ends with: "aclnnMul_MulAiCore_Mul". */
static const char *short_task_name(const Program *program, const Call *call) {
    const char *name = call_task_name(program, call);
    return string_starts_with(name, "aclnn") && strchr(name, '_') ? strrchr(name, '_') + 1 : name;
}

static void try_chain(Text *study, const Outcome *baseline, const ShortChain *chain, Names *tried) {
    const Program *program = baseline->program;
    const Task *tasks = baseline->schedule.tasks.items;
    const Call *first = task_call(program, &tasks[chain->tasks[0]]);
    const Call *last = task_call(program, &tasks[chain->tasks[chain->length - 1]]);
    const char *module =
        program_text(program, scope_at(program, scope_module(program, first->scope))->name);
    char *class = string_printf("%.*s", (int)module_class_length(module), module);
    Text names = {0};
    for (uint32_t i = 0; i < chain->length; i++) {
        text_printf(&names, "%s%s", i ? " > " : "",
                    call_task_name(program, task_call(program, &tasks[chain->tasks[i]])));
    }
    Text selector = {0};
    add_condition(&selector, "chain", text_string(&names));
    add_condition(&selector, "module", class);
    Text name = {0};
    text_printf(&name, "fuse %u kernels %s%s%s(%s to %s), ", chain->length, *class ? "of " : "",
                class, *class ? " " : "", short_task_name(program, first),
                short_task_name(program, last));
    bool is_per_step = chain->steps && steady_step_ns(&baseline->analysis.steps) != NO_TIME;
    int64_t times = is_per_step ? scale64(chain->occurrences, 1, chain->steps) : chain->occurrences;
    text_printf(&name, "%s time%s%s", count_text(times).text, plural(times),
                is_per_step ? " a step" : "");
    Selector chained = SELECT_ALL;
    chained.chain = text_string(&names);
    Selection selection = {0};
    /* A chain that runs on from one pass of a loop into the next is none that an edit can select.
     */
    if (names_find(tried, text_string(&name)) == NONE &&
        selector_match(&chained, AMONG_TASKS, program, NULL, &selection, &(Error){0})) {
        names_add(tried, text_string(&name));
        advice_add_variant(study, text_string(&name), "fuse: {tasks: {%s}, at_most: %u}",
                           text_string(&selector), chain->length);
    }
    vec_free(&selection);
    text_free(&name);
    text_free(&selector);
    text_free(&names);
    free(class);
}

static void try_fusing_chains(Text *study, const Outcome *baseline) {
    ShortChains chains =
        short_chains_find(baseline->program, &baseline->schedule, TRIED_CHAIN_LIMIT);
    Names tried = {0};
    vec_each (i, &chains) {
        try_chain(study, baseline, &chains.items[i], &tried);
    }
    names_free(&tried);
    vec_free(&chains);
}

/* Of many ranks, only the one that the others wait for is tried. */
static void try_faster_ranks(Text *study, const Outcome *baseline) {
    const Program *program = baseline->program;
    bool *has_calls = NEW_ARRAY(bool, program->ranks.count);
    vec_each (t, &program->threads) {
        has_calls[thread_rank(program, t)] |=
            program->blocks.items[program->threads.items[t].body].calls.count > 0;
    }
    for (uint32_t r = 0; program->ranks.count > 1 && r < program->ranks.count; r++) {
        uint32_t number = program->ranks.items[r].number;
        char *name = string_printf("2x faster host on rank %u", number);
        if (has_calls[r] && (program->ranks.count <= TRIED_RANK_LIMIT ||
                             r == baseline->analysis.stragglers.straggler.rank)) {
            advice_add_variant(study, name, "scale_host: {calls: {rank: %u}, by: 0.5}", number);
        }
        free(name);
    }
    free(has_calls);
}

static void try_restructuring(Text *study, const Outcome *baseline, ProgramContents contents) {
    bool tries_graphs = contents.host_time && contents.kernels > 1 &&
                        baseline->program->device.figures[FIGURE_HAS_CAPTURE];
    if (tries_graphs) {
        advice_add_variant(study, "replay as graphs", "graph: all");
    }
    if (contents.short_kernels > 1) {
        advice_add_variant(study, "fuse short kernels",
                           "fuse: {tasks: {shorter_than: %s}, at_most: 4}",
                           quantity_text(QUANTITY_DURATION, SHORT_KERNEL_NS).text);
    }
    try_fusing_chains(study, baseline);
    stream_advice_write(baseline, tries_graphs, study);
    if (contents.syncs) {
        advice_add_variant(study, "events for all syncs", "sync_to_event: all");
        if (!try_removing_syncs(study, baseline)) {
            try_single_syncs(study, baseline);
        }
    }
    if (contents.blocking_copies) {
        advice_add_variant(study, "async, pinned copies", "async_copies: all");
    }
    if (contents.async_copies) {
        advice_add_variant(study, "a stream for copies", "move: {tasks: {kind: copy}, to: new}");
    }
    if (contents.syncs && (contents.async_copies || contents.blocking_copies)) {
        advice_add_variant(study, "async copies, no syncs",
                           "async_copies: all, sync_to_event: all");
        advice_add_variant(
            study, "a stream for copies, no syncs",
            "async_copies: all, sync_to_event: all, move: {tasks: {kind: copy}, to: new}");
    }
}

static bool can_advise(const Outcome *baseline, Error *error) {
    if (baseline->schedule.deadlocked) {
        (void)fail(error, "this program hangs, so it has no time to shorten");
        error_add_help(error, "`aclsim run` on the same input says why it hangs");
        return false;
    }
    return (baseline->program->input->has_timings && baseline->schedule.makespan_ns) ||
           fail(error, "this input has no timings, so there is no gain to work out");
}

bool advice_write_study(const Outcome *baseline, Text *study, Error *error) {
    if (!can_advise(baseline, error)) {
        return false;
    }
    ProgramContents contents = survey(baseline);
    text_add(study, "variants:\n");
    advice_add_variant(study, "2x faster host", "scale_host: 0.5");
    try_faster_ranks(study, baseline);
    try_faster_tasks(study, baseline);
    try_restructuring(study, baseline, contents);
    if (contents.collectives) {
        advice_add_variant(study, "2x link bandwidth", "scale_link: 2");
    }
    if (contents.stalls) {
        advice_add_variant(study, "no stalls", "remove_stalls");
    }
    if (contents.profiler_gaps) {
        advice_add_variant(study, "no profiler", "remove_overhead");
    }
    peak_advice_write(baseline, study);
    return true;
}

#include "sim/analysis/short_chains.h"

#include "model/base/sorting.h"
#include "sim/program/scopes.h"

#include <string.h>

/* Dispatching a kernel through a framework takes about this long. */
#define CHAINED_KERNEL_NS (30 * NS_PER_US)

/* A pattern shows well before this many tasks. */
enum { SEARCHED_TASK_LIMIT = 200000, FEWEST_OCCURRENCES = 3 };

/* A task in the order of its stream. */
typedef struct {
    TaskId task;
    uint32_t stream;
    ScopeId module;
    uint64_t symbol; /* of its name and its module's class; 0 if it can be in no chain */
} ChainLink;

typedef VEC(ChainLink) ChainLinks;

static int compare_links(const void *left, const void *right) {
    const ChainLink *a = left;
    const ChainLink *b = right;
    return a->stream != b->stream ? compare64(a->stream, b->stream) : compare64(a->task, b->task);
}

static bool may_be_chained(const Program *program, const Task *task) {
    const Call *call = task_call(program, task);
    uint32_t core = program->operators.items[call_detail(program, call)->operator_id].core;
    /* A mixed kernel may be a reduction, which fuses well, or a matrix product, which does not. */
    const char *name = call_task_name(program, call);
    bool multiplies =
        core == CORE_CUBE || strcasestr(name, "matmul") || strcasestr(name, "attention");
    return task->kind == TASK_KERNEL && task->state == TASK_DONE &&
           task->end_ns - task->start_ns < CHAINED_KERNEL_NS && !multiplies && core != CORE_AI_CPU;
}

static ChainLinks list_links(const Program *program, const Schedule *schedule) {
    ChainLinks links = {0};
    uint32_t rank = NONE;
    for (TaskId id = 0; id < schedule->tasks.count && links.count < SEARCHED_TASK_LIMIT; id++) {
        const Task *task = &schedule->tasks.items[id];
        const Call *call = task_call(program, task);
        uint32_t own_rank = schedule->streams.items[task->stream].rank;
        bool is_short = may_be_chained(program, task);
        rank = rank == NONE && is_short ? own_rank : rank;
        if (own_rank == rank) {
            ChainLink link = {id, task->stream, scope_module(program, call->scope)};
            const char *name = call_task_name(program, call);
            const char *module = program_text(program, scope_at(program, link.module)->name);
            uint64_t symbol = mix64(hash_bytes(name, strlen(name))) +
                              hash_bytes(module, module_class_length(module));
            link.symbol = is_short ? symbol | 1 : 0;
            vec_push(&links, link);
        }
    }
    vec_sort(&links, compare_links);
    return links;
}

/* 0 if the links from there make no chain of that length. */
static uint64_t chain_key(const ChainLinks *links, uint32_t first, uint32_t length) {
    const ChainLink *head = &links->items[first];
    uint64_t key = 0;
    for (uint32_t i = 0; i < length; i++) {
        if (first + i == links->count || !head[i].symbol || head[i].stream != head->stream ||
            head[i].module != head->module) {
            return 0;
        }
        key = mix64(key + head[i].symbol);
    }
    return key | 1;
}

/* The occurrences of one chain that do not overlap. */
typedef struct {
    uint32_t first, length, count, free_from;
} ChainTally;

static int64_t launches_saved(ChainTally tally) {
    return tally.count < FEWEST_OCCURRENCES ? 0 : (int64_t)tally.count * (tally.length - 1);
}

static ChainTally find_best(const ChainLinks *links) {
    ChainTally best = {0};
    for (uint32_t length = 2; length <= CHAIN_LENGTH_LIMIT; length++) {
        VEC(ChainTally) tallies = {0};
        Map by_key = {0};
        vec_reserve(&tallies, 1);
        vec_each (i, links) {
            uint64_t key = chain_key(links, i, length);
            if (!key) {
                continue;
            }
            uint32_t index = map_intern(&by_key, key);
            if (index == tallies.count) {
                vec_push(&tallies, (ChainTally){i, length});
            }
            ChainTally *tally = &tallies.items[index];
            if (i >= tally->free_from) {
                tally->count++;
                tally->free_from = i + length;
                best = launches_saved(*tally) > launches_saved(best) ? *tally : best;
            }
        }
        vec_free(&tallies);
        map_free(&by_key);
    }
    return best;
}

/* Takes its occurrences out of the links. */
static ShortChain take_chain(const Program *program, const Schedule *schedule, ChainLinks *links,
                             ChainTally tally) {
    ShortChain chain = {.length = tally.length, .occurrences = tally.count};
    for (uint32_t i = 0; i < tally.length; i++) {
        chain.tasks[i] = links->items[tally.first + i].task;
    }
    uint64_t key = chain_key(links, tally.first, tally.length);
    Map steps = {0};
    vec_each (first, links) {
        if (chain_key(links, first, tally.length) == key) {
            const Task *task = &schedule->tasks.items[links->items[first].task];
            map_put(&steps, task_call(program, task)->step, true);
            for (uint32_t i = 0; i < tally.length; i++) {
                links->items[first + i].symbol = 0;
            }
        }
    }
    map_remove(&steps, 0);
    chain.steps = steps.count;
    map_free(&steps);
    return chain;
}

ShortChains short_chains_find(const Program *program, const Schedule *schedule, uint32_t limit) {
    ShortChains chains = {0};
    ChainLinks links = list_links(program, schedule);
    while (links.count && chains.count < limit) {
        ChainTally best = find_best(&links);
        if (!best.count) {
            break;
        }
        vec_push(&chains, take_chain(program, schedule, &links, best));
    }
    vec_free(&links);
    return chains;
}

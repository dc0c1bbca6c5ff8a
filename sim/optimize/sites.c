#include "sim/optimize/sites.h"

#include "model/base/sorting.h"
#include "sim/dependencies/buffer_uses.h"
#include "sim/dependencies/dataflow.h"
#include "sim/program/scopes.h"

/* A fork, its neighbour and their join make the shortest layer. */
enum { SHORTEST_LAYER = 3, PERIODS_TRIED = 16, NESTING_LIMIT = 8 };

typedef struct {
    uint32_t kind;     /* a number for its name and the classes of its modules */
    uint32_t distance; /* see distance_to_input */
} OperationTraits;

const char *operation_name(const CodeSites *sites, const Operation *operation) {
    const Program *program = sites->program;
    const FlowStep *step = operation_first_step(sites, operation);
    const Call *call = step_call(program, step);
    if (scope_tensor_operator(program, operation->scope)) {
        return program_text(program, scope_at(program, operation->scope)->name);
    }
    if (op_communicates(call->op) || step->role != ROLE_WORK) {
        return call_api_name(program, call);
    }
    return call_task_name(program, call);
}

static int compare_operations(const void *left, const void *right) {
    const Operation *a = left;
    const Operation *b = right;
    return a->pass != b->pass ? compare64(a->pass, b->pass)
                              : compare64(a->steps.items[0], b->steps.items[0]);
}

static void list_operations(CodeSites *sites) {
    const Program *program = sites->program;
    Map passes = {0};
    Map by_scope = {0};
    vec_reserve(&sites->operations, 1);
    vec_each (id, &sites->flow->steps) {
        const FlowStep *step = &sites->flow->steps.items[id];
        const Call *call = step_call(program, step);
        if (step->role == ROLE_HOST || (call->flags & CALL_ADDED)) {
            continue;
        }
        uint64_t pass_key = map_key(thread_rank(program, step->thread), call->step);
        uint32_t pass = map_intern(&passes, pass_key);
        ScopeId owner = scope_tensor_operator(program, call->scope);
        /* In a scenario one scope may serve every pass of a loop, so the tasks must be in a row. */
        uint32_t index = owner ? map_get(&by_scope, map_key(pass, owner)) : NONE;
        if (index == NONE ||
            (program->input->is_authored && index + 1 != sites->operations.count)) {
            index = sites->operations.count;
            map_put(&by_scope, map_key(pass, owner), index);
            vec_push(&sites->operations, (Operation){owner ? owner : call->scope, .pass = pass});
        }
        vec_push(&sites->operations.items[index].steps, id);
    }
    vec_sort(&sites->operations, compare_operations);
    vec_lengthen(&sites->operation_of_call, program->calls.count, 0xff);
    vec_each (i, &sites->operations) {
        const Ids *steps = &sites->operations.items[i].steps;
        vec_each (k, steps) {
            sites->operation_of_call.items[sites->flow->steps.items[steps->items[k]].call] = i;
        }
    }
    map_free(&passes);
    map_free(&by_scope);
}

/* How far back in its pass the latest operation that it depends on is, or 0 if there is none. */
static uint32_t distance_to_input(const CodeSites *sites, const DependencyGraph *graph,
                                  uint32_t index) {
    const Operation *operation = &sites->operations.items[index];
    uint32_t nearest = NONE;
    each_dependency (i, graph, operation->steps.items[0]) {
        uint32_t from = sites_operation_of(sites, graph->edges.items[i].from);
        if (from < index && sites->operations.items[from].pass == operation->pass) {
            nearest = (uint32_t)min64(nearest, index - from);
        }
    }
    return nearest == NONE ? 0 : nearest;
}

/* By operation. The caller frees them. */
static OperationTraits *find_traits(const CodeSites *sites, const DependencyGraph *graph) {
    const Program *program = sites->program;
    Names kinds = {0};
    OperationTraits *traits = NEW_ARRAY(OperationTraits, sites->operations.count + 1);
    Text text = {0};
    vec_each (i, &sites->operations) {
        const Operation *operation = &sites->operations.items[i];
        text_truncate(&text, 0);
        text_add(&text, operation_name(sites, operation));
        for (ScopeId id = scope_module(program, operation->scope); id;
             id = scope_at(program, id)->parent) {
            const char *name = program_text(program, scope_at(program, id)->name);
            if (scope_at(program, id)->kind == SCOPE_MODULE) {
                text_printf(&text, "/%.*s", (int)module_class_length(name), name);
            }
        }
        traits[i] = (OperationTraits){names_add(&kinds, text_string(&text)),
                                      distance_to_input(sites, graph, i)};
    }
    text_free(&text);
    names_free(&kinds);
    return traits;
}

/* The first layer takes its input from elsewhere than the later ones, which take it from the layer
 * before. Branches side by side all reach further back than that. */
static bool repeats_earlier(OperationTraits later, OperationTraits earlier, uint32_t period,
                            bool starts_run) {
    bool follows_layer = later.distance && later.distance <= period;
    return later.kind == earlier.kind && (later.distance == earlier.distance ||
                                          (follows_layer && (starts_run || !earlier.distance)));
}

/* `list` has operations. Counts those that repeat the one `period` before, where a whole period or
 * more does so. With `originals`, which is by operation, it also notes which one that is. */
static uint32_t find_repeats(const Ids *list, const OperationTraits *traits, uint32_t period,
                             Ids *originals) {
    uint32_t count = 0;
    uint32_t run = 0;
    for (uint32_t i = period; i <= list->count; i++) {
        if (i < list->count && repeats_earlier(traits[list->items[i]],
                                               traits[list->items[i - period]], period, !run)) {
            run++;
            continue;
        }
        for (uint32_t k = i - run; originals && run >= period && k < i; k++) {
            originals->items[list->items[k]] = list->items[k - period];
        }
        count += run >= period ? run : 0;
        run = 0;
    }
    return count;
}

/* Counts, by distance, how often a few operations in a row come again. One alone may come many
 * times in a layer, and so never show the layer's length. */
static void vote_for_periods(const Ids *list, const OperationTraits *traits, bool with_distances,
                             Ids *votes) {
    Map last_seen = {0};
    for (uint32_t i = 0; i + SHORTEST_LAYER <= list->count; i++) {
        OperationTraits row[SHORTEST_LAYER];
        for (uint32_t k = 0; k < SHORTEST_LAYER; k++) {
            row[k] = traits[list->items[i + k]];
            row[k].distance = with_distances ? row[k].distance : 0;
        }
        uint32_t last = map_get(&last_seen, hash_bytes(row, sizeof row));
        if (last != NONE && i - last >= SHORTEST_LAYER) {
            votes->items[i - last]++;
        }
        map_put(&last_seen, hash_bytes(row, sizeof row), i);
    }
    map_free(&last_seen);
}

/* Of the distances with the most votes, the one that repeats the most, or 0. */
static uint32_t find_period(const Ids *list, const OperationTraits *traits) {
    Ids votes = {0};
    vec_lengthen(&votes, list->count + 1, 0);
    vote_for_periods(list, traits, false, &votes);
    vote_for_periods(list, traits, true, &votes);
    uint32_t best = 0, most = 0;
    for (int tried = 0; tried < PERIODS_TRIED; tried++) {
        uint32_t period = 0;
        vec_each (distance, &votes) {
            period = votes.items[distance] > votes.items[period] ? distance : period;
        }
        uint32_t repeats = period ? find_repeats(list, traits, period, NULL) : 0;
        if (repeats > most) {
            best = period;
            most = repeats;
        }
        votes.items[period] = 0;
    }
    vec_free(&votes);
    return best;
}

/* Leaves only the operations of the list that repeat no other. */
static void fold_repeats(Ids *list, const OperationTraits *traits, Ids *originals) {
    uint32_t period = 0;
    for (int round = 0; round < NESTING_LIMIT && (period = find_period(list, traits)); round++) {
        find_repeats(list, traits, period, originals);
        uint32_t kept = 0;
        vec_each (i, list) {
            if (originals->items[list->items[i]] == NONE) {
                list->items[kept++] = list->items[i];
            }
        }
        list->count = kept;
    }
}

/* Once the repeats are folded, the nth operation of a kind is at the same site in every pass. */
static void assign_sites(CodeSites *sites, const OperationTraits *traits) {
    Operation *operations = sites->operations.items;
    Ids originals = {0};
    Ids list = {0};
    Map sites_by_key = {0};
    vec_lengthen(&originals, sites->operations.count, 0xff);
    for (uint32_t first = 0, end = 0; first < sites->operations.count; first = end) {
        for (list.count = 0;
             end < sites->operations.count && operations[end].pass == operations[first].pass;
             end++) {
            vec_push(&list, end);
        }
        fold_repeats(&list, traits, &originals);
        Map seen = {0}; /* by kind: how many, less one */
        vec_each (i, &list) {
            OperationTraits own = traits[list.items[i]];
            uint32_t nth = map_get(&seen, own.kind) == NONE ? 0 : map_get(&seen, own.kind) + 1;
            uint64_t key = hash_bytes((uint32_t[]){own.kind, own.distance, nth}, 3 * sizeof nth);
            map_put(&seen, own.kind, nth);
            uint32_t found = map_intern(&sites_by_key, key);
            if (found == sites->sites.count) {
                vec_push(&sites->sites, (CodeSite){.is_movable = true});
            }
            operations[list.items[i]].site = found;
        }
        map_free(&seen);
    }
    vec_each (i, &sites->operations) {
        if (originals.items[i] != NONE) {
            operations[i].site = operations[originals.items[i]].site;
        }
        vec_push(&sites->sites.items[operations[i].site].operations, i);
    }
    vec_free(&originals);
    vec_free(&list);
    map_free(&sites_by_key);
}

/* Some of its tasks must have buffers; the last of a pass has none, yet may go with the rest. */
static void describe_site(CodeSites *sites, const DependencyGraph *graph, CodeSite *site) {
    const Flow *flow = sites->flow;
    Accesses accesses = {0};
    bool has_buffers = false;
    vec_each (i, &site->operations) {
        const Operation *operation = &sites->operations.items[site->operations.items[i]];
        uint32_t lane = operation_first_step(sites, operation)->lane;
        site->repeats += operation->pass == sites->operations.items[site->operations.items[0]].pass;
        vec_each (k, &operation->steps) {
            const FlowStep *step = &flow->steps.items[operation->steps.items[k]];
            site->is_movable = site->is_movable && step->role == ROLE_WORK && step->lane == lane &&
                               !step->drains && !flow->lanes.items[lane].fixed &&
                               !step_capture(flow, step) && !graph->lane_is_contended[lane] &&
                               !op_communicates(step_call(sites->program, step)->op);
            has_buffers |= step_list_accesses(sites->program, step, &accesses);
        }
    }
    site->is_movable &= has_buffers;
    vec_free(&accesses);
}

CodeSites sites_find(const Program *program, const Flow *flow, const DependencyGraph *graph) {
    CodeSites sites = {program, flow};
    list_operations(&sites);
    OperationTraits *traits = find_traits(&sites, graph);
    assign_sites(&sites, traits);
    vec_each (i, &sites.sites) {
        describe_site(&sites, graph, &sites.sites.items[i]);
    }
    free(traits);
    return sites;
}

void sites_free(CodeSites *sites) {
    vec_each (i, &sites->operations) {
        vec_free(&sites->operations.items[i].steps);
    }
    vec_each (i, &sites->sites) {
        vec_free(&sites->sites.items[i].operations);
    }
    vec_free(&sites->operations);
    vec_free(&sites->sites);
    vec_free(&sites->operation_of_call);
}

#include "sim/optimize/search.h"

#include "sim/optimize/lists.h"

#include <string.h>

/* Tries per task and per pair of tasks, beyond which a small graph has nothing new to offer. */
enum { RESTARTS_PER_TASK = 4, MOVES_PER_PAIR = 400 };
/* One restart costs about as much as this many estimates. */
enum { RESTART_COST = 12 };
/* In a large graph single moves achieve nothing, and a plan with fewer events may be a little
 * slower: a stream's share of this many events is worth the time of one task. */
enum { LARGE_GRAPH_TASKS = 2000, EVENTS_PER_TASK_TIME = 64 };

/* Each round of annealing starts from the best plan, and at first accepts a loss of up to the mean
 * task's duration divided by this. */
static const int64_t COOLNESS[] = {1, 16, 4, 64};

typedef struct {
    const TaskGraph *graph;
    Lister lister;
    Estimator estimator;
    Plan best, trial;
    Score best_score;
    GreedyRule best_rule;
    int64_t bound_ns; /* on reaching it, only events are still worth saving */
} PlanSearch;

static Score with_events_priced(const TaskGraph *graph, Score score) {
    if (graph->task_count > LARGE_GRAPH_TASKS && score.makespan_ns < INT64_MAX) {
        score.makespan_ns += scale64(graph->mean_task_ns, score.added_calls,
                                     (int64_t)EVENTS_PER_TASK_TIME * graph->stream_count);
    }
    return score;
}

static bool offer(PlanSearch *search, const Plan *plan) {
    Score score = estimate_plan(&search->estimator, search->graph, plan);
    bool better = score_is_better(with_events_priced(search->graph, score),
                                  with_events_priced(search->graph, search->best_score));
    if (better) {
        search->best_score = score;
        plan_assign(&search->best, plan);
    }
    return better;
}

/* Once tasks are in the order of their starts, any free stream will do for each, so the one that
 * needs the fewest waits can be taken. */
static void offer_order(PlanSearch *search, const Ids *order, GreedyRule rule) {
    Plan *trial = &search->trial;
    memmove(trial->order.items, order->items, order->count * sizeof(uint32_t));
    GreedyRule second = rule;
    second.fewest_waits = true;
    list_assign_streams(&search->lister, rule, trial);
    bool better = offer(search, trial);
    list_sort_by_start(&search->lister, &trial->order);
    list_assign_streams(&search->lister, second, trial);
    if (offer(search, trial) || better) {
        search->best_rule = rule;
    }
}

static void offer_with_each_rule(PlanSearch *search, const Ids *order, uint32_t streams) {
    const TaskGraph *graph = search->graph;
    int64_t calls_ns = 2 * graph->figures[FIGURE_EVENT_CALL];
    int64_t penalties_ns[] = {0,
                              calls_ns,
                              4 * calls_ns,
                              graph->mean_task_ns / 8,
                              graph->mean_task_ns / 2,
                              graph->mean_task_ns};
    for (size_t i = 0; i < COUNT_OF(penalties_ns); i++) {
        for (int ignores = 0; (!i || penalties_ns[i]) && ignores <= graph->contends; ignores++) {
            int64_t penalty_ns = min64(penalties_ns[i], TIME_LIMIT_NS / GRAPH_STREAM_LIMIT);
            offer_order(search, order, (GreedyRule){streams, penalty_ns, false, ignores});
        }
    }
}

static void try_lists(PlanSearch *search, const Ids *input_order, int64_t effort) {
    const TaskGraph *graph = search->graph;
    Ids order = {0};
    for (uint32_t streams = 1; search->best_score.makespan_ns > search->bound_ns || streams == 1;
         streams += (streams + 3) / 4) {
        streams = (uint32_t)min64(streams, graph->stream_count);
        offer_with_each_rule(search, input_order, streams);
        list_by_chains(&search->lister, streams, 0, &order);
        offer_with_each_rule(search, &order, streams);
        if (streams == graph->stream_count) {
            break;
        }
    }
    int64_t restarts = min64(effort / 4 / RESTART_COST / graph->nodes.count,
                             (int64_t)RESTARTS_PER_TASK * graph->task_count);
    for (int64_t seed = 1; seed <= restarts && search->best_score.makespan_ns > search->bound_ns;
         seed++) {
        GreedyRule rule = search->best_rule;
        rule.streams = graph->stream_count;
        list_by_chains(&search->lister, rule.streams, (uint64_t)seed, &order);
        offer_order(search, &order, rule);
    }
    vec_free(&order);
}

typedef struct {
    const TaskGraph *graph;
    Judge *judge;
    void *context;
    bool keeps_streams; /* the judge chooses them, so only the order changes */
    int64_t stop_at_ns;
    uint64_t random;
} Annealer;

/* Moves a task up to `distance` places, and stops at a dependency or at the end of its phase. */
static bool shift(const TaskGraph *graph, Ids *order, uint32_t at, bool later, uint32_t distance) {
    uint32_t v = order->items[at];
    uint32_t from = at;
    for (; distance && (later ? at + 1 < order->count : at > 0); distance--) {
        uint32_t next = later ? at + 1 : at - 1;
        uint32_t other = order->items[next];
        if (graph->nodes.items[other].phase != graph->nodes.items[v].phase ||
            (later ? node_depends_on(graph, other, v) : node_depends_on(graph, v, other))) {
            break;
        }
        order->items[at] = other;
        at = next;
    }
    order->items[at] = v;
    return at != from;
}

/* Exchanges two streams' tasks from position `at`, for up to `count` of them. */
static bool exchange(const TaskGraph *graph, Plan *plan, uint32_t at, uint32_t other,
                     uint32_t count) {
    uint32_t own = plan->streams.items[plan->order.items[at]];
    bool changed = false;
    for (; own != other && count && at < plan->order.count; at++) {
        uint32_t v = plan->order.items[at];
        uint32_t *stream = &plan->streams.items[v];
        uint32_t target = *stream == own ? other : own;
        if ((*stream == own || *stream == other) && (graph->nodes.items[v].allowed >> target & 1)) {
            *stream = target;
            changed = true;
            count--;
        }
    }
    return changed;
}

static bool make_move(Annealer *annealer, Plan *plan) {
    enum { NEAR = 8, KINDS = 8 };
    const TaskGraph *graph = annealer->graph;
    uint64_t *random = &annealer->random;
    uint32_t at = random_below(random, plan->order.count);
    if (graph->nodes.items[plan->order.items[at]].kind != NODE_TASK) {
        return false;
    }
    uint32_t kind = annealer->keeps_streams ? 0 : random_below(random, KINDS);
    uint32_t reach = 1 + random_below(random, random_below(random, 4) ? NEAR : plan->order.count);
    bool changed = false;
    if (kind >= 2) {
        uint32_t count = kind < 6 ? 1 : kind == 6 ? 1 + reach : NONE;
        changed = exchange(graph, plan, at, random_below(random, graph->stream_count), count);
    }
    if (kind < 4) {
        changed |= shift(graph, &plan->order, at, random_below(random, 2), reach);
    }
    return changed;
}

static void anneal_once(Annealer *annealer, int64_t moves, int64_t heat_ns, Plan *best,
                        Score *best_score) {
    Plan current = {0};
    Plan trial = {0};
    plan_assign(&current, best);
    Score score = *best_score;
    for (int64_t left = moves; left > 0 && best_score->makespan_ns > annealer->stop_at_ns; left--) {
        plan_assign(&trial, &current);
        if (!make_move(annealer, &trial)) {
            continue;
        }
        if (random_below(&annealer->random, 4) == 0) {
            make_move(annealer, &trial);
        }
        Score tried = annealer->judge(annealer->context, &trial);
        int64_t loss_ns = tried.makespan_ns - score.makespan_ns;
        uint64_t allowed_ns = (uint64_t)scale64(heat_ns, left, moves);
        if (heat_ns ? loss_ns <= (int64_t)(random_next(&annealer->random) % (allowed_ns + 1))
                    : !score_is_better(score, tried)) {
            Plan previous = current;
            current = trial;
            trial = previous;
            score = tried;
        }
        if (score_is_better(score, *best_score)) {
            *best_score = score;
            plan_assign(best, &current);
        }
    }
    plan_free(&current);
    plan_free(&trial);
}

/* Half of the moves look for time. The rest take no loss, and so save streams and events. */
static void anneal(Annealer *annealer, int64_t moves, Plan *plan) {
    Score score = annealer->judge(annealer->context, plan);
    int64_t hot_moves = annealer->keeps_streams ? moves : moves / 2;
    int64_t task_ns = annealer->graph->mean_task_ns + annealer->graph->figures[FIGURE_EVENT_CALL];
    for (size_t round = 0; round < COUNT_OF(COOLNESS); round++) {
        anneal_once(annealer, hot_moves / (int64_t)COUNT_OF(COOLNESS),
                    task_ns / COOLNESS[round] + 1, plan, &score);
    }
    annealer->stop_at_ns = -1;
    anneal_once(annealer, moves - hot_moves, 0, plan, &score);
}

void search_refine(const TaskGraph *graph, Judge *judge, void *context, int64_t moves, Plan *plan) {
    anneal(&(Annealer){graph, judge, context, .stop_at_ns = -1}, moves, plan);
}

static Score judge_by_estimate(void *context, const Plan *plan) {
    PlanSearch *search = context;
    return estimate_plan(&search->estimator, search->graph, plan);
}

static Score judge_order(void *context, const Plan *plan) {
    PlanSearch *search = context;
    Plan ordered = {plan->order, search->trial.streams};
    return (Score){list_assign_streams(&search->lister, search->best_rule, &ordered)};
}

static void improve(PlanSearch *search, int64_t effort) {
    const TaskGraph *graph = search->graph;
    int64_t moves = min64(effort / graph->nodes.count,
                          (int64_t)MOVES_PER_PAIR * graph->task_count * graph->task_count);
    Plan plan = {0};
    if (search->best_score.makespan_ns > search->bound_ns) {
        search->best_rule.streams = graph->stream_count;
        plan_assign(&plan, &search->best);
        anneal(&(Annealer){graph, judge_order, search, true, search->bound_ns}, moves / 2, &plan);
        offer_order(search, &plan.order, search->best_rule);
    }
    plan_assign(&plan, &search->best);
    anneal(&(Annealer){graph, judge_by_estimate, search, false, search->bound_ns}, moves / 2,
           &plan);
    offer(search, &plan);
    plan_free(&plan);
}

void search_plan(const TaskGraph *graph, int64_t effort, Plan *plan) {
    PlanSearch search = {graph,
                         {graph},
                         .best_score = {INT64_MAX},
                         .bound_ns = graph_lower_bound(graph, graph->stream_count).ns};
    bool input_fits = true;
    plan->order.count = plan->streams.count = 0;
    vec_each (v, &graph->nodes) {
        const Node *node = &graph->nodes.items[v];
        vec_push(&plan->order, v);
        vec_push(&plan->streams, node_is_queued(node) ? node->home : NONE);
        input_fits &= !node_is_queued(node) || node->home != NONE;
    }
    if (graph->task_count) {
        int64_t input_ns =
            input_fits ? estimate_plan(&search.estimator, graph, plan).makespan_ns : INT64_MAX;
        plan_assign(&search.trial, plan);
        if (input_ns > search.bound_ns) {
            try_lists(&search, &plan->order, effort);
        }
        if (input_ns > search.bound_ns && graph->task_count <= LARGE_GRAPH_TASKS) {
            improve(&search, effort);
        }
        if (search.best_score.makespan_ns < input_ns) {
            plan_assign(plan, &search.best);
        }
    }
    lister_free(&search.lister);
    estimator_free(&search.estimator);
    plan_free(&search.best);
    plan_free(&search.trial);
}

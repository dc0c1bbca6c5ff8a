#include "sim/optimize/site_search.h"

#include "sim/edit/keep_order.h"
#include "sim/edit/launch_time.h"
#include "sim/engine/engine.h"
#include "sim/optimize/search.h"
#include "sim/optimize/site_words.h"

enum {
    SIDE_STREAM_LIMIT = GRAPH_STREAM_LIMIT / 2,
    GRAPH_EFFORT = 4000000,
    /* Calls that the engine may simulate, which takes a few seconds, but never fewer runs than: */
    ENGINE_EFFORT = 6000000,
    LEAST_RUNS = 16,
    ROUND_LIMIT = 4,
    /* A branch is not worth its lines of code for less than one part in this many of the saving. */
    WORTHWHILE_PART = 100,
};

typedef struct {
    const Program *program;
    const Flow *flow;
    uint32_t side_streams;
    OrderToKeep order;
    CodeSites sites;
    TaskGraph graph;
    uint32_t own_streams; /* the graph's first streams, which the program has already */
    Ids sides;            /* by site: 0 where it stays, or else the number of its side stream */
    Score score;          /* of those */
    int64_t runs_left;
} SiteSearch;

static int64_t time_alone_ns(const Program *program, const FlowStep *step) {
    int64_t duration_ns = step_call(program, step)->duration_ns;
    return duration_ns == NO_TIME ? step->tasks.end_ns - step->tasks.start_ns : duration_ns;
}

static Program apply_sides(const SiteSearch *search, const Ids *sides, uint32_t *added_calls) {
    Program program = program_clone(search->program);
    Flow flow = flow_clone(search->flow);
    Rewrite rewrite = {&program, &flow};
    Map streams = {0}; /* by context and side */
    vec_each (id, &flow.steps) {
        FlowStep *step = &flow.steps.items[id];
        uint32_t operation = sites_operation_of(&search->sites, id);
        uint32_t side =
            operation == NONE ? 0 : sides->items[search->sites.operations.items[operation].site];
        uint64_t key = map_key(step->context, side);
        if (side && map_get(&streams, key) == NONE) {
            map_put(&streams, key, rewrite_new_stream(&rewrite, id, "side"));
        }
        if (side) {
            step_call(&program, step)->stream = map_get(&streams, key);
            step->lane = flow_lane_for(&flow, step, map_get(&streams, key));
        }
    }
    rewrite_keep_order(&rewrite, &search->order);
    charge_feeders_for_events(&rewrite);
    rewrite_apply(&rewrite);
    *added_calls = rewrite.records_added + rewrite.waits_added;
    map_free(&streams);
    flow_free(&flow);
    return program;
}

static Score judge_sides(SiteSearch *search, const Ids *sides) {
    Score score = {TIME_LIMIT_NS};
    Program candidate = apply_sides(search, sides, &score.added_calls);
    Schedule schedule = {0};
    if (simulate(&candidate, (EngineOptions){0}, &schedule, &(Error){0}) && !schedule.deadlocked) {
        score.makespan_ns = schedule.makespan_ns;
    }
    score.streams = schedule.streams.count;
    search->runs_left--;
    schedule_free(&schedule);
    program_free(&candidate);
    return score;
}

/* Puts those sites on that side, if that loses no more than `allowed_ns`, or with 0 is better. */
static bool try_move(SiteSearch *search, const Ids *moved, uint32_t side, int64_t allowed_ns) {
    Ids sides;
    vec_clone(&sides, &search->sides);
    vec_each (i, moved) {
        sides.items[moved->items[i]] = side;
    }
    Score score = judge_sides(search, &sides);
    bool taken = score_is_better(score, search->score) ||
                 (allowed_ns && score.makespan_ns - search->score.makespan_ns <= allowed_ns);
    if (taken) {
        vec_free(&search->sides);
        search->sides = sides;
        search->score = score;
    } else {
        vec_free(&sides);
    }
    return taken;
}

/* Gives the node its time, and the demand of its longest task. */
static void time_node(SiteSearch *search, const Operation *operation, Costing *costing,
                      Node *node) {
    const int64_t *figures = search->graph.figures;
    int64_t longest_ns = 0;
    vec_each (i, &operation->steps) {
        const FlowStep *step = &search->flow->steps.items[operation->steps.items[i]];
        const Call *call = step_call(search->program, step);
        if (step->role != ROLE_WORK) {
            continue;
        }
        int64_t task_ns = time_alone_ns(search->program, step);
        node->duration_ns = min64(node->duration_ns + node->gap_ns + task_ns, TIME_LIMIT_NS);
        node->gap_ns = call_gap_after_ns(figures, call, call_task_kind(call));
        if (task_ns > longest_ns && !op_communicates(call->op)) {
            CostedTask task = {costing, search->program, figures, call, step->core_limit};
            Cores held = task_cores_held(&task);
            bool shares =
                figures[FIGURE_HAS_CONTENTION] && task_demand(&task, task_ns, &node->demand);
            longest_ns = task_ns;
            node->flags = shares ? NODE_SHARES : 0;
            node->cube_cores = (uint32_t)held.cube;
            node->vector_cores = (uint32_t)held.vector;
        }
    }
}

static void link_node(SiteSearch *search, uint32_t site, Node *node) {
    const CodeSites *sites = &search->sites;
    const Ids *steps = &site_example(sites, site)->steps;
    Ids *predecessors = &search->graph.predecessors;
    node->first_predecessor = predecessors->count;
    vec_each (k, steps) {
        each_dependency (i, &search->order.graph, steps->items[k]) {
            uint32_t from = sites_operation_of(sites, search->order.graph.edges.items[i].from);
            if (from != NONE && sites->operations.items[from].site < site) {
                vec_push(predecessors, sites->operations.items[from].site);
                node->predecessor_count++;
            }
        }
    }
}

/* By step: its thread's time since the previous operation, leaving out what syncs waited. */
static int64_t *measure_host_leads(const SiteSearch *search) {
    int64_t *leads_ns = NEW_ARRAY(int64_t, search->flow->steps.count + 1);
    int64_t *open_ns = NEW_ARRAY(int64_t, search->program->threads.count + 1);
    vec_each (id, &search->flow->steps) {
        const FlowStep *step = &search->flow->steps.items[id];
        uint32_t operation = sites_operation_of(&search->sites, id);
        open_ns[step->thread] += step_call(search->program, step)->before_ns;
        if (operation != NONE && search->sites.operations.items[operation].steps.items[0] == id) {
            leads_ns[id] = step->role == ROLE_SYNC ? 0 : open_ns[step->thread];
            open_ns[step->thread] = 0;
        }
        open_ns[step->thread] += step->role == ROLE_SYNC ? 0 : step->call_ns;
    }
    free(open_ns);
    return leads_ns;
}

/* Each node is a phase of its own, so the search keeps their order. */
static void build_graph(SiteSearch *search) {
    TaskGraph *graph = &search->graph;
    int64_t *leads_ns = measure_host_leads(search);
    Costing costing = {0};
    Map homes = {0}; /* by the stream's name, which ranks have in common */
    program_rank_figures(search->program, 0, graph->figures);
    vec_each (site, &search->sites.sites) {
        const Operation *operation = site_example(&search->sites, site);
        const FlowStep *last = &search->flow->steps.items[*vec_last(&operation->steps)];
        Name stream = search->program->objects.items[step_call(search->program, last)->stream].name;
        if (map_get(&homes, stream) == NONE && last->role != ROLE_SYNC) {
            map_put(&homes, stream, homes.count % SIDE_STREAM_LIMIT);
        }
        Node node = {.before_ns = leads_ns[operation->steps.items[0]],
                     .phase = site,
                     .home = map_get(&homes, stream) == NONE ? 0 : map_get(&homes, stream),
                     .source = NONE,
                     .kind = search->sites.sites.items[site].is_movable ? NODE_TASK : NODE_PINNED};
        node.flags = last->role == ROLE_SYNC ? NODE_BLOCKS_HOST : 0;
        time_node(search, operation, &costing, &node);
        link_node(search, site, &node);
        vec_push(&graph->nodes, node);
    }
    search->own_streams = (uint32_t)min64(max64(homes.count, 1), SIDE_STREAM_LIMIT);
    graph->stream_count = search->own_streams + search->side_streams;
    uint64_t sides = first_streams(graph->stream_count) & ~first_streams(search->own_streams);
    vec_each (v, &graph->nodes) {
        Node *node = &graph->nodes.items[v];
        node->allowed = UINT64_C(1) << node->home | (node->kind == NODE_TASK ? sides : 0);
    }
    graph_finish(graph);
    map_free(&homes);
    costing_free(&costing);
    free(leads_ns);
}

static void start_from_graph(SiteSearch *search) {
    Plan plan = {0};
    Ids sides = {0};
    vec_reserve(&sides, search->sides.count);
    search_plan(&search->graph, GRAPH_EFFORT, &plan);
    vec_each (site, &search->sites.sites) {
        uint32_t stream = plan.streams.items[site];
        vec_push(&sides, stream < search->own_streams ? 0 : stream - search->own_streams + 1);
    }
    Score score = judge_sides(search, &sides);
    if (score.makespan_ns < search->score.makespan_ns) {
        vec_free(&search->sides);
        vec_clone(&search->sides, &sides);
        search->score = score;
    }
    vec_free(&sides);
    plan_free(&plan);
}

static bool continues_branch(const SiteSearch *search, uint32_t site) {
    return site && site < search->sides.count && search->sites.sites.items[site].is_movable &&
           search->sites.sites.items[site - 1].is_movable &&
           search->sides.items[site] == search->sides.items[site - 1] &&
           node_depends_on(&search->graph, site, site - 1);
}

/* Tries the sites from `first` on each other stream: the first alone, and then with more and more
 * of the chain that follows it. */
static bool improve_branch(SiteSearch *search, uint32_t first) {
    uint32_t used = 0;
    vec_each (site, &search->sides) {
        used = (uint32_t)max64(used, search->sides.items[site]);
    }
    Ids moved = {0};
    bool improved = false;
    for (uint32_t site = first; !improved && (site == first || continues_branch(search, site));
         site++) {
        vec_push(&moved, site);
        bool is_worth_trying =
            !(moved.count & (moved.count - 1)) || !continues_branch(search, site + 1);
        for (uint32_t side = 0; is_worth_trying && side <= min64(used + 1, search->side_streams);
             side++) {
            if (side != search->sides.items[first] && search->runs_left > 0) {
                improved |= try_move(search, &moved, side, 0);
            }
        }
    }
    vec_free(&moved);
    return improved;
}

static void improve(SiteSearch *search) {
    bool improved = true;
    for (int round = 0; improved && round < ROUND_LIMIT; round++) {
        improved = false;
        vec_each (site, &search->sites.sites) {
            if (search->sites.sites.items[site].is_movable && !continues_branch(search, site) &&
                search->runs_left > 0) {
                improved |= improve_branch(search, site);
            }
        }
    }
}

/* Brings back whole side streams, and then single branches, that save next to nothing. */
static void simplify(SiteSearch *search, int64_t input_ns) {
    int64_t allowed_ns = (input_ns - search->score.makespan_ns) / WORTHWHILE_PART;
    Ids moved = {0};
    for (uint32_t side = search->side_streams; side > 0; side--) {
        moved.count = 0;
        vec_each (site, &search->sides) {
            if (search->sides.items[site] == side) {
                vec_push(&moved, site);
            }
        }
        if (moved.count) {
            try_move(search, &moved, 0, allowed_ns);
        }
    }
    for (uint32_t site = 0; site < search->sides.count && search->runs_left > 0;) {
        moved.count = 0;
        do {
            vec_push(&moved, site);
        } while (continues_branch(search, ++site));
        if (search->sides.items[moved.items[0]]) {
            try_move(search, &moved, 0, allowed_ns);
        }
    }
    vec_free(&moved);
}

/* A collective counts for nothing, as its time may be a wait for other ranks. */
static LowerBound find_bound(const SiteSearch *search, uint32_t stream_limit) {
    const Flow *flow = search->flow;
    int64_t *chains_ns = NEW_ARRAY(int64_t, flow->steps.count + 1);
    int64_t *work_ns = NEW_ARRAY(int64_t, flow->contexts.count + 1);
    LowerBound bound = {0};
    vec_each (id, &flow->steps) {
        const FlowStep *step = &flow->steps.items[id];
        each_dependency (i, &search->order.graph, id) {
            Dependency edge = search->order.graph.edges.items[i];
            chains_ns[id] = max64(chains_ns[id], edge.is_ordered ? chains_ns[edge.from] : 0);
        }
        if (step->role != ROLE_WORK || op_communicates(step_call(search->program, step)->op)) {
            continue;
        }
        int64_t task_ns = time_alone_ns(search->program, step);
        chains_ns[id] = min64(chains_ns[id] + task_ns, TIME_LIMIT_NS);
        work_ns[step->context] = min64(work_ns[step->context] + task_ns, TIME_LIMIT_NS);
        if (chains_ns[id] >= bound.ns) {
            bound = (LowerBound){chains_ns[id], BOUND_BY_CHAIN};
        }
        if (work_ns[step->context] / stream_limit > bound.ns) {
            bound = (LowerBound){work_ns[step->context] / stream_limit, BOUND_BY_STREAMS};
        }
    }
    int64_t *host_ns = NEW_ARRAY(int64_t, search->program->threads.count + 1);
    vec_each (id, &flow->steps) {
        const FlowStep *step = &flow->steps.items[id];
        int64_t *sum_ns = &host_ns[step->thread];
        *sum_ns +=
            step_call(search->program, step)->before_ns + (step->blocked ? 0 : step->call_ns);
        bound = *sum_ns > bound.ns ? (LowerBound){*sum_ns, BOUND_BY_HOST} : bound;
    }
    free(chains_ns);
    free(work_ns);
    free(host_ns);
    return bound;
}

SitePlan search_sites(const Program *program, const Flow *flow, uint32_t side_streams,
                      uint32_t stream_limit) {
    SiteSearch search = {program, flow, (uint32_t)min64(side_streams, SIDE_STREAM_LIMIT),
                         order_to_keep(program, flow, NULL, NULL)};
    int64_t runs = max64(ENGINE_EFFORT / max64(flow->steps.count, 1), LEAST_RUNS);
    search.sites = sites_find(program, flow, &search.order.graph);
    vec_lengthen(&search.sides, search.sites.sites.count, 0);
    SitePlan plan = {.bound = find_bound(&search, stream_limit)};
    search.score = judge_sides(&search, &search.sides);
    int64_t input_ns = search.score.makespan_ns;
    build_graph(&search);
    if (search.graph.task_count && search.side_streams) {
        start_from_graph(&search);
        search.runs_left = runs;
        improve(&search);
        search.runs_left = runs;
        simplify(&search, input_ns);
    }
    plan.has_gain = search.score.makespan_ns < input_ns;
    if (plan.has_gain) {
        plan.program = apply_sides(&search, &search.sides, &search.score.added_calls);
        site_plan_write(&search.sites, &plan.program, &plan.changes);
    }
    graph_free(&search.graph);
    vec_free(&search.sides);
    sites_free(&search.sites);
    order_to_keep_free(&search.order);
    return plan;
}

/* Turns each unit's steps into graphs, with their times from the cost model and from one run. */
#include "sim/optimize/problem.h"

#include "sim/dependencies/clocks.h"
#include "sim/dependencies/graph.h"

typedef struct {
    Problem *problem;
    const Units *units;
    const Program *program;
    Costing costing;
    DependencyGraph dependencies;
    bool *leaves_drained; /* by step: the host has waited for all of its unit's tasks */
    /* Of the unit. */
    uint32_t unit;
    int64_t figures[FIGURE_COUNT];
    Ids home_of_input;
    uint64_t alive;
    int64_t carried_ns; /* host work before events that have gone */
    /* Of the part. */
    TaskGraph graph;
    Ids steps;
    Map nodes_by_step;
} ProblemBuilder;

static void begin_part(ProblemBuilder *builder) {
    const Unit *unit = &builder->units->units.items[builder->unit];
    builder->graph = (TaskGraph){.stream_count = (uint32_t)max64(unit->pool.count, 1)};
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        builder->graph.figures[figure] = builder->figures[figure];
    }
    builder->steps = (Ids){0};
}

static void end_part(ProblemBuilder *builder) {
    Problem *problem = builder->problem;
    TaskGraph *graph = &builder->graph;
    map_free(&builder->nodes_by_step);
    if (!graph->nodes.count) {
        return;
    }
    graph_finish(graph);
    uint64_t hash = graph_hash(graph);
    uint32_t index = map_get(&problem->graphs_by_hash, hash);
    if (index != NONE && graph_equal(&problem->graphs.items[index], graph)) {
        graph_free(graph);
    } else {
        index = problem->graphs.count;
        map_put(&problem->graphs_by_hash, hash, index);
        vec_push(&problem->graphs, *graph);
    }
    vec_push(&problem->parts, (Part){builder->unit, index, builder->steps});
}

static const FlowStep *step_at(const ProblemBuilder *builder, StepId id) {
    return &builder->units->flow->steps.items[id];
}

static uint32_t home_of(const ProblemBuilder *builder, StepId id) {
    uint32_t input = builder->units->input_of_step.items[id];
    return input == NONE ? NONE : builder->home_of_input.items[input];
}

static Node *add_node(ProblemBuilder *builder, StepId id, NodeKind kind) {
    TaskGraph *graph = &builder->graph;
    const FlowStep *step = step_at(builder, id);
    const Call *call = step_call(builder->program, step);
    const Node *last = graph->nodes.count ? vec_last(&graph->nodes) : NULL;
    Node node = {.before_ns = call->before_ns + builder->carried_ns,
                 .host_ns = call_host_ns(graph->figures, call),
                 .phase = last ? last->phase + (kind != NODE_TASK || last->kind != NODE_TASK) : 0,
                 .home = kind == NODE_HOST ? NONE : home_of(builder, id),
                 .source =
                     kind == NODE_HOST ? NONE : map_get(&builder->nodes_by_step, step->source),
                 .first_predecessor = graph->predecessors.count,
                 .kind = (uint16_t)kind};
    builder->carried_ns = 0;
    if (node_is_queued(&node)) {
        map_put(&builder->nodes_by_step, id, graph->nodes.count);
    }
    vec_push(&builder->steps, id);
    vec_push(&graph->nodes, node);
    return vec_last(&graph->nodes);
}

static void time_task(ProblemBuilder *builder, const FlowStep *step, Node *node) {
    const Program *program = builder->program;
    const Call *call = step_call(program, step);
    const CallDetail *detail = call_detail(program, call);
    const int64_t *figures = builder->figures;
    Span span = step->tasks;
    bool has_cost = step->role == ROLE_WORK && call->op != OP_EXECUTE_ASYNC &&
                    !call_moves_nothing(program, call);
    node->duration_ns = call->duration_ns;
    if (node->source != NONE) {
        node->duration_ns = figures[FIGURE_MARKER_DURATION];
    } else if (call->duration_ns == NO_TIME &&
               !(has_cost &&
                 task_cost(&builder->costing, program, thread_rank(program, step->thread), figures,
                           call, &node->duration_ns, &(Error){0}))) {
        node->duration_ns = span.end_ns - span.start_ns;
        node->flags |= step->role == ROLE_WORK ? 0 : NODE_ON_OTHERS;
    }
    CostedTask task = {&builder->costing, program, figures, call, step->core_limit};
    if (call->op == OP_LAUNCH && !(node->flags & NODE_ON_OTHERS)) {
        node->duration_ns = kernel_ns_under_limit(&task, node->duration_ns);
    }
    if (step->role == ROLE_WORK && !op_communicates(call->op) && figures[FIGURE_HAS_CONTENTION] &&
        task_demand(&task, node->duration_ns, &node->demand)) {
        node->flags |= NODE_SHARES;
    }
    node->gap_ns = call_gap_after_ns(figures, call, call_task_kind(call));
    node->duration_ns += detail->delay_ns;
    Cores cores = task_cores_held(&task);
    node->cube_cores = (uint32_t)cores.cube;
    node->vector_cores = (uint32_t)cores.vector;
}

/* No task moves past a sync or out of its part, so those keep an order without an edge. */
static void add_predecessors(ProblemBuilder *builder, StepId id, Node *node) {
    each_dependency (i, &builder->dependencies, id) {
        Dependency edge = builder->dependencies.edges.items[i];
        uint32_t from = map_get(&builder->nodes_by_step, edge.from);
        if (from != NONE && (edge.reason != DEPENDS_BY_SYNC || node->kind == NODE_SYNC)) {
            vec_push(&builder->graph.predecessors, from);
            node->predecessor_count++;
        }
    }
}

static void add_queued(ProblemBuilder *builder, StepId id, Treatment treatment) {
    const FlowStep *step = step_at(builder, id);
    Node *node = add_node(builder, id, treatment == TREAT_AS_TASK ? NODE_TASK : NODE_PINNED);
    time_task(builder, step, node);
    node->allowed = treatment == TREAT_AS_TASK ? builder->alive : UINT64_C(1) << node->home;
    node->flags |= step->drains ? NODE_BLOCKS_HOST : 0;
    builder->problem->has_homeless_task |= !node->allowed;
    add_predecessors(builder, id, node);
}

static void add_sync(ProblemBuilder *builder, StepId id) {
    const FlowStep *step = step_at(builder, id);
    Node *node = add_node(builder, id, NODE_SYNC);
    if (step->drains == DRAINS_CONTEXT) {
        node->flags |= NODE_AWAITS_ALL;
    } else if (step->drains == DRAINS_LANE) {
        bool is_given_up =
            node->home == NONE && step_call(builder->program, step)->op == OP_SYNC_STREAM;
        node->host_ns = is_given_up ? 0 : node->host_ns;
        add_predecessors(builder, id, node);
    }
}

static void add_host(ProblemBuilder *builder, StepId id) {
    Node *node = add_node(builder, id, NODE_HOST);
    node->host_ns = step_at(builder, id)->call_ns;
    node->flags |= step_at(builder, id)->blocked ? NODE_ON_OTHERS : 0;
}

static void follow_lifetime(ProblemBuilder *builder, StepId id) {
    CallOp op = step_call(builder->program, step_at(builder, id))->op;
    uint32_t home = home_of(builder, id);
    if (home < builder->units->units.items[builder->unit].open) {
        uint64_t bit = UINT64_C(1) << home;
        builder->alive |= op == OP_CREATE_STREAM ? bit : 0;
        builder->alive &= op == OP_DESTROY_STREAM ? ~bit : UINT64_MAX;
    }
}

static void add_step(ProblemBuilder *builder, StepId id) {
    const Units *units = builder->units;
    bool is_own = units->unit_of_step.items[id] == builder->unit;
    Treatment treatment = is_own ? units->treatments.items[id] : TREAT_AS_HOST;
    if (treatment == TREAT_AS_HOST) {
        add_host(builder, id);
    } else if (treatment == TREAT_AS_EVENT) {
        builder->carried_ns += step_call(builder->program, step_at(builder, id))->before_ns;
    } else if (treatment == TREAT_AS_SYNC) {
        add_sync(builder, id);
    } else {
        add_queued(builder, id, treatment);
    }
    follow_lifetime(builder, id);
    if (treatment == TREAT_AS_SYNC && builder->leaves_drained[id]) {
        end_part(builder);
        begin_part(builder);
    }
}

static void add_unit(ProblemBuilder *builder, const Ids *steps) {
    const Units *units = builder->units;
    const Unit *unit = &units->units.items[builder->unit];
    program_rank_figures(builder->program, thread_rank(builder->program, unit->thread),
                         builder->figures);
    builder->alive = first_streams(unit->open);
    builder->carried_ns = 0;

    vec_each (i, &unit->pool) {
        if (unit->pool.items[i] != NONE) {
            const InputStream *input = &units->inputs.items[unit->pool.items[i]];
            bool unborn =
                input->created && !builder->program->objects.items[input->stream].declared;
            builder->home_of_input.items[unit->pool.items[i]] = i;
            builder->alive &= ~((uint64_t)unborn << i);
        }
    }
    begin_part(builder);
    vec_each (i, steps) {
        add_step(builder, steps->items[i]);
    }
    end_part(builder);
    vec_each (i, &unit->inputs) {
        builder->home_of_input.items[unit->inputs.items[i]] = NONE;
    }
}

static DependencyGraph find_dependencies(const Units *units) {
    uint8_t *fates = NEW_ARRAY(uint8_t, units->flow->steps.count + 1);
    vec_each (id, &units->treatments) {
        Treatment treatment = units->treatments.items[id];
        fates[id] = treatment == TREAT_AS_EVENT    ? FATE_REPLACED
                    : treatment == TREAT_AS_PINNED ? FATE_PINNED
                                                   : FATE_KEPT;
    }
    DependencyGraph graph = dependency_graph_make(units->program, units->flow, fates, NULL);
    free(fates);
    return graph;
}

/* By step: whether it is a sync after which none of its unit's nodes can still be running. */
static bool *find_drained(const Units *units) {
    bool *drained = NEW_ARRAY(bool, units->flow->steps.count + 1);
    FlowClocks clocks = flow_clocks_make(units->program, units->flow);
    Map last_nodes = {0}; /* by unit and input */
    vec_each (id, &units->flow->steps) {
        Treatment treatment = units->treatments.items[id];
        uint32_t unit = units->unit_of_step.items[id];
        const FlowClock *known = flow_clocks_enter(&clocks, id);
        flow_clocks_leave(&clocks, id);
        if (treatment == TREAT_AS_SYNC) {
            const Ids *inputs = &units->units.items[unit].inputs;
            drained[id] = true;
            vec_each (i, inputs) {
                StepId last = map_get(&last_nodes, map_key(unit, inputs->items[i]));
                drained[id] &= last == NONE || clock_on_lane_of(&clocks, known, last).by_any > last;
            }
        } else if (treatment != TREAT_AS_HOST && treatment != TREAT_AS_EVENT) {
            map_put(&last_nodes, map_key(unit, units->input_of_step.items[id]), id);
        }
    }
    map_free(&last_nodes);
    flow_clocks_free(&clocks);
    return drained;
}

void problem_build(Problem *problem, const Units *units) {
    *problem = (Problem){units};
    ProblemBuilder builder = {problem, units, units->program};
    Ids *steps_by_thread = NEW_ARRAY(Ids, units->program->threads.count + 1);
    vec_each (id, &units->flow->steps) {
        vec_push(&steps_by_thread[units->flow->steps.items[id].thread], id);
    }
    builder.dependencies = find_dependencies(units);
    builder.leaves_drained = find_drained(units);
    vec_lengthen(&builder.home_of_input, units->inputs.count, 0xff);
    for (; builder.unit < units->units.count; builder.unit++) {
        add_unit(&builder, &steps_by_thread[units->units.items[builder.unit].thread]);
    }
    vec_each (t, &units->program->threads) {
        vec_free(&steps_by_thread[t]);
    }
    free(steps_by_thread);
    costing_free(&builder.costing);
    dependency_graph_free(&builder.dependencies);
    free(builder.leaves_drained);
    vec_free(&builder.home_of_input);
}

void problem_free(Problem *problem) {
    vec_each (i, &problem->parts) {
        vec_free(&problem->parts.items[i].steps);
    }
    vec_each (i, &problem->graphs) {
        graph_free(&problem->graphs.items[i]);
    }
    vec_free(&problem->parts);
    vec_free(&problem->graphs);
    map_free(&problem->graphs_by_hash);
}

/* A unit's parts follow one another. What bounds the longest of them names the whole. */
LowerBound problem_lower_bound(const Problem *problem, int64_t streams) {
    LowerBound best = {0};
    LowerBound sum = {0};
    int64_t longest_ns = 0;
    vec_each (i, &problem->parts) {
        const Part *part = &problem->parts.items[i];
        if (i && part->unit != part[-1].unit) {
            sum.ns = longest_ns = 0;
        }
        LowerBound bound = graph_lower_bound(&problem->graphs.items[part->graph], streams);
        sum.kind = bound.ns >= longest_ns ? bound.kind : sum.kind;
        sum.ns = min64(sum.ns + bound.ns, TIME_LIMIT_NS);
        longest_ns = max64(longest_ns, bound.ns);
        best = sum.ns > best.ns ? sum : best;
    }
    return best;
}

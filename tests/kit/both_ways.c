#include "tests/kit/both_ways.h"

#include "sim/engine/direct/direct.h"

#include <string.h>

static bool same_cause(Cause a, Cause b) { return a.kind == b.kind && a.id == b.id; }

static bool same_call(const CallRow *a, const CallRow *b) {
    return a->start_ns == b->start_ns && a->released_ns == b->released_ns &&
           a->end_ns == b->end_ns && a->value == b->value && a->call == b->call &&
           a->thread == b->thread && a->previous == b->previous && a->result == b->result &&
           same_cause(a->released_by, b->released_by) && a->copies == b->copies;
}

static int compare_edges(const void *left, const void *right) {
    const Edge *a = left;
    const Edge *b = right;
    int order = a->to != b->to ? compare64(a->to, b->to) : compare64(a->from, b->from);
    return order ? order : compare64(2 * a->kind + a->inferred, 2 * b->kind + b->inferred);
}

static bool same_rows(Schedule *a, Schedule *b) {
    bool same = a->deadlocked == b->deadlocked && a->makespan_ns == b->makespan_ns &&
                !memcmp(&a->peak, &b->peak, sizeof a->peak) &&
                a->streams.count == b->streams.count && a->threads.count == b->threads.count &&
                a->tasks.count == b->tasks.count && a->calls.count == b->calls.count &&
                a->edges.count == b->edges.count && a->findings.count == b->findings.count;
    vec_sort(&a->edges, compare_edges);
    vec_sort(&b->edges, compare_edges);
    for (uint32_t i = 0; same && i < a->streams.count; i++) {
        same = a->streams.items[i].task_count == b->streams.items[i].task_count;
    }
    for (uint32_t i = 0; same && i < a->tasks.count; i++) {
        same = !memcmp(&a->tasks.items[i], &b->tasks.items[i], sizeof(Task));
    }
    for (uint32_t i = 0; same && i < a->calls.count; i++) {
        same = same_call(&a->calls.items[i], &b->calls.items[i]);
    }
    for (uint32_t i = 0; same && i < a->edges.count; i++) {
        same = !compare_edges(&a->edges.items[i], &b->edges.items[i]);
    }
    return same;
}

Ways both_ways_compare(const Program *program, EngineOptions options) {
    Schedule direct = {0};
    Schedule in_turns = {0};
    if (!direct_simulate(program, options, &direct)) {
        return WAYS_NOT_DIRECT;
    }
    bool same = simulate_in_turns(program, options, &in_turns, &(Error){0}) &&
                same_rows(&direct, &in_turns);
    schedule_free(&direct);
    schedule_free(&in_turns);
    return same ? WAYS_AGREE : WAYS_DIFFER;
}

/* How good the optimiser's schedules are: against every possible one, and against the bound. */
#include "sim/engine/engine.h"
#include "sim/optimize/optimize.h"
#include "tests/kit/task_graphs.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

enum { MOST_TASKS = 8, MOST_STREAMS = 3 };

#define COSTLY_DEVICE                                                                              \
    "{base: ideal, launch_call: 5us, event_call: 4us, sync_call: 1us, launch_latency: 3us, "       \
    "task_gap: 1us, marker_duration: 1us, event_latency: 2us, sync_wakeup: 6us}"

/* Tries every order of submission with every choice of streams, in the real engine. */
typedef struct {
    const GraphTasks *tasks;
    uint32_t stream_count;
    Program program;
    Ref streams[MOST_STREAMS];
    CallId launches[MOST_TASKS], records[MOST_TASKS], waits[MOST_TASKS][MOST_TASKS], sync;
    uint32_t order[MOST_TASKS], stream_of[MOST_TASKS];
    int64_t best_ns;
} Exhaustion;

static CallId add_event_call(Program *program, CallOp op, Ref event) {
    Call call = call_make(op);
    call.object = event;
    return program_add_call(program, NONE, call);
}

static void submit(Exhaustion *search, CallId call, uint32_t task) {
    Program *program = &search->program;
    program->calls.items[call].stream = search->streams[search->stream_of[task]];
    vec_push(&program->blocks.items[program->threads.items[0].body].calls, call);
}

/* A task waits for each predecessor that nothing has put before it yet, the latest first. */
static void run_choice(Exhaustion *search) {
    uint32_t count = search->tasks->count;
    uint32_t before[MOST_TASKS] = {0};
    uint32_t awaits[MOST_TASKS] = {0};
    uint32_t on_stream[MOST_STREAMS] = {0};
    uint32_t awaited = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t task = search->order[i];
        uint32_t *known = &on_stream[search->stream_of[task]];
        for (uint32_t j = i; j-- > 0;) {
            uint32_t other = search->order[j];
            if (!(*known >> other & 1) &&
                ids_find(&search->tasks->items[task].predecessors, other) != NONE) {
                awaits[task] |= 1U << other;
                *known |= before[other];
            }
        }
        awaited |= awaits[task];
        before[task] = *known |= 1U << task;
    }
    Ids *calls = &search->program.blocks.items[search->program.threads.items[0].body].calls;
    calls->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t task = search->order[i];
        for (uint32_t j = i; j-- > 0;) {
            if (awaits[task] >> search->order[j] & 1) {
                submit(search, search->waits[task][search->order[j]], task);
            }
        }
        submit(search, search->launches[task], task);
        if (awaited >> task & 1) {
            submit(search, search->records[task], task);
        }
    }
    vec_push(calls, search->sync);
    Schedule schedule;
    if (!simulate(&search->program, (EngineOptions){0}, &schedule, &(Error){0})) {
        cr_assert_fail();
    }
    search->best_ns = min64(search->best_ns, schedule.makespan_ns);
    schedule_free(&schedule);
}

static void choose(Exhaustion *search, uint32_t depth, uint32_t placed, uint32_t streams_used) {
    if (depth == search->tasks->count) {
        run_choice(search);
    }
    vec_each (task, search->tasks) {
        const Ids *predecessors = &search->tasks->items[task].predecessors;
        bool ready = !(placed >> task & 1);
        vec_each (p, predecessors) {
            ready &= placed >> predecessors->items[p] & 1;
        }
        for (uint32_t s = 0; ready && s <= streams_used && s < search->stream_count; s++) {
            search->order[depth] = task;
            search->stream_of[task] = s;
            choose(search, depth + 1, placed | 1U << task, streams_used + (s == streams_used));
        }
    }
}

static int64_t exhaustive_ns(const Program *input, const GraphTasks *tasks, uint32_t streams) {
    Exhaustion search = {tasks, streams, program_clone(input), .best_ns = INT64_MAX};
    Program *program = &search.program;
    const Ids *calls = &input->blocks.items[input->threads.items[0].body].calls;
    search.sync = *vec_last(calls);
    for (uint32_t s = 0; s < streams; s++) {
        search.streams[s] = program_declare(program, OBJECT_STREAM, 0, "any", 0);
    }
    vec_each (task, tasks) {
        Ref event = program_declare(program, OBJECT_EVENT, 0, "any", EVENT_EX);
        search.launches[task] = calls->items[task];
        search.records[task] = add_event_call(program, OP_RECORD, event);
        vec_each (waiter, tasks) {
            search.waits[waiter][task] = add_event_call(program, OP_WAIT, event);
        }
    }
    choose(&search, 0, 0, 0);
    program_free(program);
    return search.best_ns;
}

static void compare_with_exhaustion(const char *device, bool has_cores, uint64_t seeds) {
    uint32_t improved = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        uint32_t streams = 2 + seed % 2;
        GraphTasks tasks = random_tasks((GraphRecipe){9 - streams, 2, 6, 60, has_cores}, seed);
        Text yaml = graph_tasks_yaml(&tasks, device);
        const Program *input = program_from_yaml(text_string(&yaml));
        Optimized result;
        cr_assert(optimize_program(input, (OptimizeOptions){streams}, &result, &(Error){0}));
        int64_t best_ns = exhaustive_ns(input, &tasks, streams);
        cr_expect(result.after.makespan_ns == best_ns, "seed %d: %ld ns, and the best is %ld ns",
                  (int)seed, (long)result.after.makespan_ns, (long)best_ns);
        cr_expect(result.bound.ns <= best_ns);
        improved += result.verdict == OPTIMIZE_FASTER;
        optimized_free(&result);
        text_free(&yaml);
        graph_tasks_free(&tasks);
    }
    cr_expect(improved > seeds / 2);
}

Test(optimize_search, matches_exhaustive_search) { compare_with_exhaustion("ideal", false, 8); }

Test(optimize_search, matches_it_when_calls_and_events_cost_time) {
    compare_with_exhaustion(COSTLY_DEVICE, false, 8);
}

Test(optimize_search, matches_it_when_tasks_contend_for_cores) {
    compare_with_exhaustion("ideal", true, 8);
}

Test(optimize_search, comes_within_a_percent_of_the_bound) {
    for (uint32_t streams = 2; streams <= 4; streams++) {
        GraphTasks tasks = random_tasks((GraphRecipe){120, 3, 30, 1000}, streams);
        Text yaml = graph_tasks_yaml(&tasks, "ideal");
        Optimized result;
        cr_assert(optimize_program(program_from_yaml(text_string(&yaml)),
                                   (OptimizeOptions){streams}, &result, &(Error){0}));
        expect_equal(result.bound.ns, graph_tasks_bound_ns(&tasks, streams));
        cr_expect(result.after.makespan_ns * 100 <= result.bound.ns * 101);
        optimized_free(&result);
        text_free(&yaml);
        graph_tasks_free(&tasks);
    }
}

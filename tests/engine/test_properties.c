/* Seeded random programs, checked against what must hold of any schedule. The expectations are
 * worked out from the calls and the rows alone, not from the engine's own record of causes. */
#include "sim/engine/engine.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

enum { PROGRAMS = 500, STREAMS = 4, EVENTS = 3, CUBE_CORES = 24 };

static void add_call(Text *yaml, uint64_t *seed) {
    uint32_t stream = random_below(seed, STREAMS);
    uint32_t event = random_below(seed, EVENTS);
    uint32_t amount = random_below(seed, 6) * 100;
    switch (random_below(seed, 12)) {
    case 0:
    case 1:
        text_printf(yaml, "{record: {stream: s%u, event: e%u}}", stream, event);
        break;
    case 2:
    case 3:
        text_printf(yaml, "{wait: {stream: s%u, event: e%u}}", stream, event);
        break;
    case 4:
        text_printf(yaml, "{work: %uns}", amount);
        break;
    case 5:
        text_printf(yaml, amount % 200 ? "{sync_stream: s%u}" : "{sync_event: e%u}", event);
        break;
    case 6:
        text_printf(yaml, "{repeat: {times: 5, calls: [{launch: {stream: s%u, duration: 70ns}}]}}",
                    stream);
        break;
    default:
        text_printf(yaml, "{launch: {stream: s%u, duration: %uns, cores: {cube: %u}}}", stream,
                    amount, event * 8);
    }
}

static const char *random_scenario(uint64_t seed) {
    Text yaml = {0};
    uint32_t overhead_ns = random_below(&seed, 2) * 30;
    uint32_t queue_depth = 2 + random_below(&seed, 8);
    text_printf(&yaml,
                "device: {base: ideal, queue_depth: %u, launch_call: %uns, launch_latency: %uns, "
                "task_gap: %uns, sync_wakeup: %uns}\n"
                "streams: [s0, s1, s2, s3]\nevents: {e0: ex, e1: ex, e2: plain}\nthreads:\n",
                queue_depth, overhead_ns, 2 * overhead_ns, overhead_ns / 3, overhead_ns);
    for (uint32_t thread = 1 + random_below(&seed, 3); thread > 0; thread--) {
        text_printf(&yaml, "  t%u:\n", thread);
        for (uint32_t calls = 5 + random_below(&seed, 40); calls > 0; calls--) {
            text_add(&yaml, "    - ");
            add_call(&yaml, &seed);
            text_add(&yaml, "\n");
        }
    }
    return kept_text(&yaml);
}

static bool tasks_keep_order_and_limits(const Simulated *run) {
    const Schedule *schedule = &run->schedule;
    bool ok = true;
    vec_each (i, &schedule->tasks) {
        const Task *task = &schedule->tasks.items[i];
        const Call *call = task_call(&run->program, task);
        int64_t pending = 0;
        uint32_t cores = 0;
        vec_each (j, &schedule->tasks) {
            const Task *other = &schedule->tasks.items[j];
            bool is_ahead = j < i && other->stream == task->stream;
            ok = ok && (!is_ahead || other->end_ns <= task->start_ns);
            pending += is_ahead && other->end_ns > task->submit_ns;
            if (other->start_ns <= task->start_ns && task->start_ns < other->end_ns) {
                cores += call_detail(&run->program, task_call(&run->program, other))->cube_cores;
            }
        }
        ok = ok && task->state == TASK_DONE && cores <= CUBE_CORES &&
             pending < run->program.device.figures[FIGURE_QUEUE_DEPTH] - 1 &&
             task->start_ns >=
                 task->submit_ns + run->program.device.figures[FIGURE_LAUNCH_LATENCY] &&
             (task->kind != TASK_KERNEL || task->end_ns - task->start_ns == call->duration_ns);
    }
    return ok;
}

/* The last record of the call's event that was surely submitted before `before_ns`, or NULL if
 * there is none or another may have come in at that very instant. */
static const Task *record_before(const Simulated *run, const Call *call, int64_t before_ns) {
    const Task *record = NULL;
    vec_each (i, &run->schedule.tasks) {
        const Task *task = &run->schedule.tasks.items[i];
        if (task->kind == TASK_RECORD && task_call(&run->program, task)->object == call->object &&
            task->submit_ns <= before_ns) {
            record = task->submit_ns < before_ns ? task : NULL;
        }
    }
    return record;
}

/* Counts the dependencies that it could check, or returns -1 for one that does not hold. */
static int check_dependencies(const Simulated *run, const CallRow *row) {
    const Call *call = &run->program.calls.items[row->call];
    const Task *record = record_before(run, call, row->released_ns);
    if (call->op == OP_SYNC_EVENT) {
        record = record_before(run, call, row->start_ns);
        return !record ? 0 : record->end_ns <= row->end_ns ? 1 : -1;
    }
    int checked = 0;
    vec_each (i, &run->schedule.tasks) {
        const Task *task = &run->schedule.tasks.items[i];
        bool on_stream = task_call(&run->program, task)->stream == call->stream;
        bool after_wait =
            on_stream && call->op == OP_WAIT && record && task->submit_ns > row->released_ns;
        bool before_sync =
            on_stream && call->op == OP_SYNC_STREAM && task->submit_ns < row->start_ns;
        if ((after_wait && task->start_ns < record->end_ns) ||
            (before_sync && task->end_ns > row->end_ns)) {
            return -1;
        }
        checked += after_wait || before_sync;
    }
    return checked;
}

Test(properties, order_limits_and_dependencies_hold) {
    int64_t dependencies = 0;
    for (int seed = 1; seed <= PROGRAMS; seed++) {
        const Simulated *run = simulate_yaml(random_scenario(seed));
        cr_assert(!run->schedule.deadlocked, "seed %d: plain and Ex events cannot hang", seed);
        cr_assert(tasks_keep_order_and_limits(run), "seed %d", seed);
        vec_each (i, &run->schedule.calls) {
            int checked = check_dependencies(run, &run->schedule.calls.items[i]);
            cr_assert(checked >= 0, "seed %d, call %u", seed, i);
            dependencies += checked;
        }
    }
    cr_assert_gt(dependencies, 10 * PROGRAMS);
}

Test(properties, two_runs_give_identical_rows) {
    for (int seed = 1; seed <= PROGRAMS; seed++) {
        const Simulated *first = simulate_yaml(random_scenario(seed));
        const Simulated *second = simulate_yaml(random_scenario(seed));
        cr_assert(string_equal(schedule_text(&first->program, &first->schedule),
                               schedule_text(&second->program, &second->schedule)),
                  "seed %d", seed);
    }
}

Test(properties, tasks_are_the_same_when_calls_get_no_rows) {
    for (int seed = 1; seed <= PROGRAMS; seed++) {
        const Simulated *run = simulate_yaml(random_scenario(seed));
        Schedule lean;
        Error error;
        cr_assert(simulate(&run->program, (EngineOptions){0}, &lean, &error));
        Schedule lean_tasks = lean;
        Schedule full_tasks = run->schedule;
        lean_tasks.calls.count = full_tasks.calls.count = 0;
        cr_assert(string_equal(schedule_text(&run->program, &full_tasks),
                               schedule_text(&run->program, &lean_tasks)),
                  "seed %d", seed);
        schedule_free(&lean);
    }
}

/* Feeds each thread its calls one at a time, as a live program does. */
static Schedule simulate_call_by_call(Program *program) {
    Ids scripts[3] = {{0}};
    vec_each (i, &program->threads) {
        Block *body = &program->blocks.items[program->threads.items[i].body];
        scripts[i] = body->calls;
        *body = (Block){.open = true};
    }
    Engine *engine = engine_new(program, (EngineOptions){.keep_calls = true});
    for (uint32_t thread = 0; (thread = engine_advance(engine)) != NONE;) {
        Block *body = &program->blocks.items[engine_thread_block(engine, thread)];
        uint32_t next = body->calls.count;
        body->open = next < scripts[thread].count;
        if (body->open) {
            vec_push(&body->calls, scripts[thread].items[next]);
        }
        engine_resume(engine, thread);
    }
    Schedule schedule;
    Error error;
    cr_assert(engine_finish(engine, &schedule, &error));
    vec_each (i, &program->threads) {
        vec_free(&scripts[i]);
    }
    return schedule;
}

Test(properties, feeding_calls_one_by_one_changes_nothing) {
    for (int seed = 1; seed <= PROGRAMS; seed++) {
        Simulated *run = simulate_yaml(random_scenario(seed));
        Schedule fed = simulate_call_by_call(&run->program);
        cr_assert(string_equal(schedule_text(&run->program, &run->schedule),
                               schedule_text(&run->program, &fed)),
                  "seed %d", seed);
        schedule_free(&fed);
    }
}

Test(limits, time_cannot_overflow) {
    Process run = ACLSIM(
        "run", scenario_file("threads: {main: [{repeat: {times: 99, calls: [{work: 1e9s}]}}]}"));
    expect_status(run, 2);
    expect_contains(run.err, "test.yaml:1: virtual time passes its limit");
}

/* What the optimiser keeps, and what the command says. */
#include "sim/optimize/optimize.h"
#include "tests/kit/task_graphs.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"
#include "traces/scenario/scenario.h"

enum { ITEM_LIMIT = 64, OBJECT_LIMIT = 256, BUFFERS = 8, STREAMS = 3 };

/* Kernels and host work are items named by their number. A set of them is a word of bits. */
typedef struct {
    uint64_t before[ITEM_LIMIT];
    uint64_t declared;
    uint32_t reads[ITEM_LIMIT], writes[ITEM_LIMIT];
    uint32_t count, streams;
} Items;

static void note_item(Items *items, const Program *program, const Call *call, uint64_t *known) {
    uint32_t item = (uint32_t)atoi(call_task_name(program, call) + 1);
    Accesses accesses = {0};
    call_list_accesses(program, call, &accesses);
    vec_each (i, &accesses) {
        uint32_t *set = accesses.items[i].writes ? items->writes : items->reads;
        set[item] |= 1U << atoi(object_name(program, accesses.items[i].buffer) + 1);
    }
    items->declared |= (uint64_t)(accesses.count > 0) << item;
    items->before[item] = *known;
    items->count++;
    *known |= UINT64_C(1) << item;
    vec_free(&accesses);
}

/* What comes before what under every timing, for one thread and events of the Ex kind. */
static Items follow_order(const Program *program) {
    Items items = {0};
    uint64_t known[OBJECT_LIMIT] = {0};
    bool used[OBJECT_LIMIT] = {0};
    uint64_t host = 0;
    uint64_t all = 0;
    cr_assert(program->objects.count <= OBJECT_LIMIT);
    const Ids *calls = &program->blocks.items[program->threads.items[0].body].calls;
    vec_each (i, calls) {
        const Call *call = &program->calls.items[calls->items[i]];
        uint64_t *stream = &known[call->stream];
        *stream |= host;
        items.streams += op_queues_task(call->op) && !used[call->stream];
        used[call->stream] |= op_queues_task(call->op);
        if (call->op == OP_LAUNCH || (call->op == OP_WORK && call->name)) {
            note_item(&items, program, call, call->op == OP_WORK ? &host : stream);
        }
        known[call->object] = call->op == OP_RECORD ? *stream : known[call->object];
        *stream |= call->op == OP_WAIT ? known[call->object] : 0;
        all |= *stream;
        host |= call->op == OP_SYNC_STREAM   ? *stream
                : call->op == OP_SYNC_EVENT  ? known[call->object]
                : call->op == OP_SYNC_DEVICE ? all
                                             : 0;
    }
    return items;
}

static void add_random_call(Text *text, uint64_t *seed, uint32_t *items, uint32_t *events) {
    uint32_t kind = random_below(seed, 24);
    uint32_t stream = random_below(seed, 2) ? 0 : random_below(seed, STREAMS);
    uint32_t event = *events ? random_below(seed, *events) : 0;
    if (kind < 15) {
        text_printf(text, "  - launch: {stream: s%u, name: t%u, duration: %uus", stream, (*items)++,
                    10 + random_below(seed, 200));
        if (kind > 1) {
            uint32_t read = random_below(seed, BUFFERS);
            text_printf(text, ", reads: [b%u], writes: [b%u]", read, random_below(seed, BUFFERS));
        }
        text_add(text, "}\n");
    } else if (kind < 18 || !*events) {
        *events += !*events || (*events < 4 && kind == 15);
        text_printf(text, "  - record: {event: e%u, stream: s%u}\n", *events - 1, stream);
    } else if (kind < 21) {
        text_printf(text, "  - wait: {event: e%u, stream: s%u}\n", event, stream);
    } else if (kind == 21) {
        text_printf(text, "  - sync_stream: s%u\n", stream);
    } else if (kind == 22 && stream) {
        text_printf(text, "  - sync_event: e%u\n", event);
    } else {
        text_printf(text, "  - work: {name: h%u, duration: 5us}\n", (*items)++);
    }
}

static const Program *random_program(uint64_t seed) {
    Text text = {0};
    text_printf(&text,
                "device: %s\nstreams: [s0, s1, s2]\nevents: {e0: ex, e1: ex, e2: ex, e3: ex}\n"
                "buffers: [b0, b1, b2, b3, b4, b5, b6, b7]\nthreads:\n main:\n",
                seed % 3 ? "ideal" : "{base: ideal, launch_call: 3us, event_call: 2us}");
    uint32_t items = 0;
    uint32_t events = 0;
    for (int i = 0; i < 44; i++) {
        add_random_call(&text, &seed, &items, &events);
    }
    text_printf(&text, "  - sync_stream: s0\n  - work: {name: h%u, duration: 1us}\n", items);
    const Program *program = program_from_yaml(text_string(&text));
    text_free(&text);
    return program;
}

static void expect_order_kept(const Items *input, const Items *output, uint64_t seed) {
    expect_equal(output->count, input->count);
    for (uint32_t b = 0; b < input->count; b++) {
        for (uint32_t a = 0; a < b; a++) {
            uint64_t pair = UINT64_C(1) << a | UINT64_C(1) << b;
            bool conflict = (input->writes[a] & (input->reads[b] | input->writes[b])) ||
                            (input->reads[a] & input->writes[b]);
            bool required = (input->before[b] >> a & 1) && (input->declared & pair) != pair;
            cr_assert(!(conflict || required) || (output->before[b] >> a & 1),
                      "seed %d: item %u no longer follows %u", (int)seed, b, a);
        }
    }
}

Test(optimize, random_programs_keep_every_dependency) {
    uint32_t changed = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        const Program *input = random_program(seed);
        uint32_t streams = 1 + seed % 4;
        Optimized result;
        Error error = {0};
        cr_assert(optimize_program(input, (OptimizeOptions){streams}, &result, &error),
                  "seed %d: %s", (int)seed, error.message);
        cr_expect(result.verdict != OPTIMIZE_UNSAFE, "seed %d", (int)seed);
        Items before = follow_order(input);
        Text written = {0};
        scenario_write(&result.program, SCENARIO_EDITABLE, &written);
        const Simulated *again = simulate_yaml(text_string(&written));
        Items after = follow_order(&again->program);
        expect_equal(again->schedule.makespan_ns, result.after.makespan_ns);
        cr_expect(after.streams <= streams, "seed %d", (int)seed);
        if (before.streams <= streams && result.verdict != OPTIMIZE_REPAIRED) {
            cr_expect(result.after.makespan_ns <= result.before.makespan_ns);
        }
        /* Folding whole streams keeps the input's races. */
        if (result.verdict < OPTIMIZE_NO_GAIN && before.streams <= streams) {
            changed++;
            expect_order_kept(&before, &after, seed);
        }
        for (uint32_t item = 0; item < before.count; item++) {
            uint64_t kept = before.declared >> item & 1 ? ~before.declared : UINT64_MAX;
            cr_expect(!(before.before[item] & kept & ~after.before[item]), "seed %d", (int)seed);
        }
        text_free(&written);
        optimized_free(&result);
    }
    cr_expect(changed >= 15);
}

#define HEAD "streams: [s, t]\nbuffers: [a, b, c]\nthreads:\n main:\n"
#define TASK(stream, buffer)                                                                       \
    "  - launch: {stream: " #stream ", name: " #buffer ", duration: 1ms, writes: [" #buffer "]}\n"

/* Runs the command, and requires that `check` accepts what it wrote and finds it as fast. */
static const char *optimized(const char *yaml, const char *streams) {
    const char *path = scratch_path("better.yaml");
    Process run =
        ACLSIM("optimize", scenario_file(yaml), "--streams", streams, "-o", path, "--json");
    expect_status(run, 0);
    Process check = ACLSIM("check", path, "--json");
    expect_status(check, 0);
    expect_equal(json_integer(check.out, "$.makespan_ns"),
                 json_integer(run.out, "$.optimized.makespan_ns"));
    return run.out;
}

static void expect_result(const char *yaml, const char *streams, const char *verdict,
                          int64_t makespan_us) {
    const char *json = optimized(yaml, streams);
    cr_expect(string_equal(json_text(json, "$.verdict"), verdict) &&
                  json_integer(json, "$.optimized.makespan_ns") == makespan_us * NS_PER_US,
              "%s\ngives %s in %ld ns", yaml, json_text(json, "$.verdict"),
              (long)json_integer(json, "$.optimized.makespan_ns"));
}

Test(optimize, only_declared_tasks_overlap) {
    expect_result(HEAD TASK(s, a) TASK(s, b) TASK(s, c), "3", "faster", 1000);
    expect_result(HEAD TASK(s, a) TASK(s, b) TASK(s, c), "2", "faster", 2000);
    expect_result(HEAD TASK(s, a) TASK(s, a), "2", "no_gain", 2000);
    expect_result(HEAD TASK(s, a) "  - launch: {stream: s, duration: 1ms}\n" TASK(s, b), "3",
                  "no_gain", 3000);
    expect_result(HEAD TASK(s, a) "  - launch: {stream: s, duration: 1ms}\n", "3", "undeclared",
                  2000);
}

Test(optimize, events_and_syncs_of_the_input_still_order) {
    expect_result("events: {unused: ex}\n" HEAD TASK(
                      s, a) "  - record: {event: unused, stream: s}\n" TASK(s, b),
                  "2", "faster", 1000);
    expect_result("events: {e: ex}\n" HEAD TASK(s, a) "  - record: {event: e, stream: s}\n"
                                                      "  - wait: {event: e, stream: t}\n" TASK(t, b)
                                                          TASK(t, c) TASK(t, c),
                  "3", "faster", 2000);
    expect_result(
        "events: {e: ex}\n" HEAD TASK(s, a) "  - record: {event: e, stream: s}\n"
                                            "  - wait: {event: e, stream: t}\n" TASK(t, b),
        "3", "no_gain", 2000);
    expect_result(HEAD TASK(s, a) TASK(s, b) "  - sync_stream: s\n" TASK(s, c), "3", "faster",
                  2000);
    expect_result("events: {e: flag}\n" HEAD "  - wait: {event: e, stream: t}\n"
                  "  - launch: {stream: t, duration: 1ms, reads: [a]}\n" TASK(s, a)
                      TASK(s, b) "  - record: {event: e, stream: s}\n",
                  "3", "faster", 2000);
}

Test(optimize, timing_events_still_enclose_their_tasks) {
    optimized("events: {from: plain, to: plain}\n" HEAD
              "  - record: {event: from, stream: s}\n" TASK(s, a)
                  TASK(s, b) "  - record: {event: to, stream: s}\n  - sync_event: to\n"
                             "  - elapsed: {from: from, to: to}\n",
              "2");
    const Simulated *run = simulate_yaml(file_contents(scratch_path("better.yaml")));
    expect_equal(vec_last(&run->schedule.calls)->value, NS_PER_MS);
}

Test(optimize, loops_threads_ranks_and_created_streams) {
    expect_result(HEAD
                  "  - repeat: {times: 100, calls: [launch: {stream: s, duration: 1ms, writes: "
                  "[a]}, launch: {stream: s, duration: 1ms, writes: [b]}, sync_stream: s]}\n",
                  "2", "faster", 100000);
    expect_result(HEAD TASK(s, a) TASK(s, b) " other:\n" TASK(t, c), "3", "faster", 1000);
    expect_result(HEAD TASK(s, a) TASK(s, b) " other:\n" TASK(t, c), "2", "no_gain", 2000);
    expect_result(HEAD TASK(s, a) TASK(s, b) " other:\n  - sync_stream: s\n", "3", "undeclared",
                  2000);
    expect_result(HEAD "  - create_context: own\n  - create_stream: u\n" TASK(u, a) TASK(
                      u, b) "  - destroy_stream: u\n  - work: {duration: 1ms, reads: [a, b]}\n",
                  "2", "faster", 2000);
    const char *rank = "{streams: [s], buffers: [a, b], threads: {main: [\n"
                       "  collective: {stream: s, group: all, duration: 1ms, writes: [a]},\n"
                       "  launch: {stream: s, duration: 1ms, writes: [b]}, sync_stream: s]}}";
    expect_result(kept_printf("groups: {all: [0, 1]}\nranks: [%s, %s]\n", rank, rank), "2",
                  "faster", 1000);
}

Test(optimize, a_captured_graph_stays_whole) {
    expect_result(HEAD "  - capture_begin: t\n" TASK(t, c) TASK(s, a)
                      TASK(s, b) "  - capture_end: {stream: t, graph: g}\n  - sync_stream: s\n"
                                 "  - execute_graph: {graph: g, stream: t}\n",
                  "3", "faster", 2000);
}

Test(optimize, too_many_streams_are_folded_and_races_repaired) {
    expect_result(HEAD TASK(s, a) TASK(t, b) "  - sync_stream: s\n  - sync_stream: t\n", "1",
                  "fitted", 2000);
    expect_lacks(file_contents(scratch_path("better.yaml")), "sync_stream: t");
    expect_result(HEAD TASK(s, a) " other:\n" TASK(t, b), "1", "fitted", 2000);
    expect_result(HEAD TASK(s, a) TASK(t, a), "2", "repaired", 2000);
}

Test(optimize, costs_can_outweigh_the_overlap) {
    expect_result("device: {base: ideal, launch_call: 2ms}\n" HEAD TASK(s, a) TASK(s, b), "2",
                  "no_gain", 4000);
    Process run =
        ACLSIM("optimize", scenario_file(HEAD "  - launch: {stream: s, duration: 1ms, writes: [a], "
                                              "cores: {cube: 24}}\n"
                                              "  - launch: {stream: s, duration: 1ms, writes: [b], "
                                              "cores: {cube: 24}}\n"));
    expect_contains(run.out, "More streams do not help");
    expect_contains(run.out, "exactly the lower bound of 2 ms");
}

Test(optimize, stays_within_the_event_ids_of_the_device) {
    GraphTasks tasks = random_tasks((GraphRecipe){2500, 3, 12, 100}, 1);
    Text yaml = graph_tasks_yaml(&tasks, "{base: ideal, event_ids: 200}");
    const char *json = optimized(text_string(&yaml), "4");
    expect_contains(json, "so that the event ids do not run out");
    cr_expect(json_integer(json, "$.optimized.makespan_ns") * 100 <
              json_integer(json, "$.lower_bound_ns") * 110);
    text_free(&yaml);
    graph_tasks_free(&tasks);
}

Test(optimize, tells_the_changes_in_words) {
    Process run = ACLSIM("optimize", source_path("traces/examples/branches.yaml"));
    expect_status(run, 0);
    expect_contains(run.out, "above the lower bound");
    expect_contains(run.out, "to a new stream 'extra'");
    expect_contains(run.out, "waits for 'stem' (line 11) on 'main'");
}

Test(optimize, refuses_a_hang_and_bad_usage) {
    const char *hanging =
        scenario_file("events: {e: flag}\n" HEAD "  - wait: {event: e, stream: s}\n");
    Process run = ACLSIM("optimize", hanging, "-o", scratch_path("never.yaml"));
    expect_status(run, 1);
    expect_contains(run.out, "[missing_record]");
    expect_text(file_contents(scratch_path("never.yaml")), "");
    expect_status(ACLSIM("optimize", hanging, "--streams", "0"), 2);
    expect_status(ACLSIM("optimize", hanging, "-o", hanging), 2);
}

Test(optimize, gives_no_time_for_an_input_that_has_none) {
    const char *log = scratch_write(
        "log.yaml", "aclsim: 1\norigin: log\nthreads: {main: [launch: {duration: 1ns}]}\n");
    expect_text(ACLSIM("optimize", log).out,
                "This input has no timings, so there is no gain to work out.\n");
}

/* Direct evaluation must give the rows of the engine proper, or leave the program to it. */
#include "tests/kit/both_ways.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

enum { PROGRAMS = 3000, EVENTS = 3 };

/* Few distinct lengths, and often none, so that much happens at one instant. */
static uint32_t random_ns(uint64_t *seed) {
    return random_below(seed, 2) * random_below(seed, 5) * 10;
}

static void add_call(Text *yaml, uint64_t *seed) {
    static const char *const streams[] = {"s0", "s1", "s2", "default"};
    const char *stream = streams[random_below(seed, COUNT_OF(streams))];
    uint32_t event = random_below(seed, EVENTS);
    uint32_t choice = random_below(seed, 32);
    if (choice < 6) {
        text_printf(yaml, "{record: {stream: %s, event: e%u", stream, event);
    } else if (choice < 13) {
        text_printf(yaml, "{wait: {stream: %s, event: e%u", stream, event);
    } else if (choice == 13) {
        text_printf(yaml, "{sync_stream: {stream: %s", stream);
    } else if (choice == 14) {
        text_printf(yaml, "{sync_event: {event: e%u", event);
    } else if (choice == 15) {
        text_add(yaml, "{sync_device: {before: 0ns}}");
        return;
    } else if (choice == 16) {
        text_printf(yaml, "{work: {duration: %uns", random_ns(seed));
    } else {
        text_printf(yaml, "{launch: {stream: %s, duration: %uns, uncounted: %s", stream,
                    3 * random_ns(seed), choice % 4 ? "false" : "true");
    }
    static const char *const extras[] = {"before", "host", "delay"};
    for (size_t i = 0; i < COUNT_OF(extras); i++) {
        if (random_below(seed, 8) == 0) {
            text_printf(yaml, ", %s: %uns", extras[i], random_ns(seed));
        }
    }
    text_add(yaml, "}}");
}

static void add_calls(Text *yaml, uint64_t *seed) {
    int depth = 0;
    for (uint32_t left = random_below(seed, 40); left > 0 || depth > 0; left -= left > 0) {
        uint32_t choice = left ? random_below(seed, 10) : 0;
        if (choice == 0 && depth > 0) {
            text_add(yaml, "]}}, ");
            depth--;
        } else if (choice == 1 && depth < 3) {
            text_printf(yaml, "{repeat: {times: %u, calls: [", random_below(seed, 5));
            depth++;
        } else {
            add_call(yaml, seed);
            text_add(yaml, ", ");
        }
    }
}

static const char *random_scenario(uint64_t seed) {
    static const char *const figures[] = {
        "launch_call", "event_call",  "sync_call",     "launch_latency",  "task_gap",
        "kernel_gap",  "task_period", "event_latency", "marker_duration", "sync_wakeup"};
    Text yaml = {0};
    text_printf(&yaml, "device: {base: ideal, queue_depth: %u", 2 + random_below(&seed, 9));
    for (size_t i = 0, count = random_below(&seed, 2) * COUNT_OF(figures); i < count; i++) {
        text_printf(&yaml, ", %s: %uns", figures[i], random_ns(&seed));
    }
    text_add(&yaml, "}\nstreams: [s0, s1, s2]\nevents: {e0: ex, e1: ex, e2: plain, idle: flag}\n"
                    "threads: {main: [");
    for (int event = 0; event < EVENTS; event++) {
        text_printf(&yaml, "{record: {stream: s%d, event: e%d}}, ", event, event);
    }
    add_calls(&yaml, &seed);
    text_add(&yaml, "]}");
    return kept_text(&yaml);
}

Test(direct, random_programs_give_the_engines_rows) {
    for (int seed = 1; seed <= PROGRAMS; seed++) {
        const char *yaml = random_scenario(seed);
        const Program *program = program_from_yaml(yaml);
        for (int keep_calls = 0; keep_calls < 2; keep_calls++) {
            Ways ways = both_ways_compare(program, (EngineOptions){.keep_calls = keep_calls});
            cr_assert_eq(ways, WAYS_AGREE, "seed %d gives %d:\n%s", seed, ways, yaml);
        }
    }
}

Test(direct, a_run_long_enough_for_a_second_core_gives_them_too) {
    const Program *program = program_from_yaml(
        "device: atlas-a2\nstreams: [a, b]\nevents: {e: ex}\nthreads: {main: [{repeat: {times: "
        "40000, calls: [{launch: {stream: a, duration: 90us}}, {record: {stream: a, event: e}}, "
        "{wait: {stream: b, event: e}}, {launch: {stream: b, duration: 70us}}]}}]}");
    cr_assert_eq(both_ways_compare(program, (EngineOptions){0}), WAYS_AGREE);
}

Test(direct, what_needs_the_engine_is_left_to_it) {
    static const char *const cases[][2] = {
        {"ideal", "{wait: {stream: s, event: ex}}"},
        {"ideal", "{record: {event: flag}}, {wait: {stream: s, event: flag}}"},
        {"ideal", "{record: {event: ex}}, {wait: {stream: s, event: ex, timeout: 1s}}"},
        {"ideal", "{launch: {duration: 2000s}}"},
        {"ideal", "{launch: {endless: true}}"},
        {"ideal", "{launch: {duration: 1us, cores: {cube: 8}}}"},
        {"ideal", "{repeat: {times: 99, calls: [{work: 1e9s}]}}"},
        {"{base: ideal, op_timeout: 0s}",
         "{repeat: {times: 99, calls: [{launch: {duration: 1e9s}}]}}"},
        {"{base: ideal, event_ids: 3}",
         "{launch: {duration: 1s}}, {repeat: {times: 3, calls: [{record: {event: ex}}]}}"},
        {"atlas-a2", "{launch: {op: Add, inputs: '8,8;8,8'}}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Program *program =
            program_from_yaml(kept_printf("device: %s\nstreams: [s]\nevents: {ex: ex, flag: flag}\n"
                                          "threads: {main: [%s]}",
                                          cases[i][0], cases[i][1]));
        cr_expect_eq(both_ways_compare(program, (EngineOptions){0}), WAYS_NOT_DIRECT, "%s",
                     cases[i][1]);
    }
}

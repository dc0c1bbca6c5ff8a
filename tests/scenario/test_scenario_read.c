#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

static const char *with_calls(const char *calls) {
    return kept_printf(
        "streams: [s]\nevents: {e: ex}\nbuffers: {x: device}\nthreads:\n  main: [%s]", calls);
}

static const CallDetail *first_detail(const Program *program) {
    return call_detail(program, &program->calls.items[0]);
}

Test(scenario_read, spells_the_numbers_in_attributes_as_json_does) {
    const Program *program = program_from_yaml(with_calls(
        "launch: {op: Add, attributes: {a: [.5, -.5, +1, 007, 1., 1.e3, 0, -0.25, 10]}}"));
    Name attributes = program->operators.items[first_detail(program)->operator_id].attributes;
    expect_text(program_text(program, attributes),
                "{\"a\": [0.5, -0.5, 1, 7, 1, 1e3, 0, -0.25, 10]}");
}

Test(scenario_read, takes_a_call_bare_in_braces_or_alone) {
    const Program *program =
        program_from_yaml(with_calls("sync_stream: s, sync_stream: {stream: s}, sync_stream, "
                                     "sync_stream: {}, sync_stream: default, "
                                     "lock: gil, unlock: {lock: gil}, lock: {name: gil}"));
    const Call *calls = program->calls.items;
    cr_expect(calls[0].stream && calls[0].stream == calls[1].stream);
    cr_expect(!calls[2].stream && !calls[3].stream && !calls[4].stream);
    cr_expect(calls[5].object == calls[6].object && calls[5].object == calls[7].object);
}

Test(scenario_read, adds_flags_to_the_kind_of_event) {
    static const struct {
        const char *entry;
        EventKind kind;
        uint32_t flags;
    } forms[] = {{"[e]", EVENT_PLAIN, EVENT_SYNC},
                 {"[e: flag]", EVENT_FLAG, EVENT_SYNC},
                 {"{e: external}", EVENT_FLAG, EVENT_EXTERNAL},
                 {"{e: {kind: ex, flags: [timeline]}}", EVENT_EX, EVENT_SYNC | EVENT_TIMELINE},
                 {"{e: {kind: ex, flags: ipc, sync: false}}", EVENT_EX, EVENT_IPC},
                 {"{e: {flags: [ACL_EVENT_TIME_LINE, 2]}}", EVENT_FLAG, 0xb}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const Program *program =
            program_from_yaml(kept_printf("events: %s\nthreads: {}", forms[i].entry));
        expect_equal(vec_last(&program->objects)->variety, forms[i].kind);
        expect_equal(vec_last(&program->objects)->create_flags, forms[i].flags);
    }
}

Test(scenario_read, gives_timeouts_the_vendors_meaning) {
    static const struct {
        const char *call;
        int64_t ns;
    } forms[] = {{"sync_device: {timeout: 1.5 ms}", 1500000},
                 {"sync_device: {timeout: 0}", 0},
                 {"sync_device: {timeout: -1}", -NS_PER_MS},
                 {"sync_device: {timeout: -2ms}", -2 * NS_PER_MS},
                 {"sync_device: forever", -NS_PER_MS},
                 {"wait: {event: e, timeout: forever}", 0},
                 {"wait: {event: e, timeout: -1}", -NS_PER_S}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const Program *program = program_from_yaml(with_calls(forms[i].call));
        expect_equal(first_detail(program)->timeout_ns, forms[i].ns);
        cr_expect(program->calls.items[0].flags & CALL_HAS_TIMEOUT);
    }
}

Test(scenario_read, takes_shapes_in_any_spelling) {
    static const char *const forms[][3] = {
        {"inputs: [[8, 2048], [1]], dtype: [fp16, int64]", "8,2048;1", "fp16;int64"},
        {"inputs: \"8,2048;1\", dtype: fp16", "8,2048;1", "fp16"},
        {"inputs: [8x2048, []]", "8,2048;", ""},
        {"inputs: [8, 2048]", "8,2048", ""},
        {"inputs: [{shape: [8, 2], dtype: bf16}, {shape: 4, dtype: fp32}]", "8,2;4", "bf16;fp32"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const Program *program =
            program_from_yaml(with_calls(kept_printf("launch: {op: Add, %s}", forms[i][0])));
        const Operator *spec = &program->operators.items[first_detail(program)->operator_id];
        expect_text(program_text(program, spec->input_shapes), forms[i][1]);
        expect_text(program_text(program, spec->input_dtypes), forms[i][2]);
    }
}

Test(scenario_read, finds_names_that_another_thread_creates_later) {
    const Simulated *run =
        simulate_yaml("threads:\n"
                      "  user: [await: made, launch: {stream: s, duration: 2us}]\n"
                      "  maker: [work: 1us, create_stream: s, signal: made]");
    expect_equal(run->schedule.makespan_ns, 3000);
    expect_text(findings_text(&run->schedule.findings), "");
}

Test(scenario_read, gives_each_rank_its_streams_and_shares_the_rest) {
    const Simulated *run = simulate_yaml("streams: [s]\nnotifies: [n]\nranks:\n"
                                         "  - threads: {main: [notify_wait: {notify: n, stream: "
                                         "s}, launch: {stream: s, duration: 1us}]}\n"
                                         "  - threads: {main: [launch: {stream: s, duration: 2us}, "
                                         "notify_record: {notify: n, stream: s}]}");
    expect_equal(run->schedule.makespan_ns, 3000);
    expect_text(findings_text(&run->schedule.findings), "");
}

static uint32_t calls_kept(const char *calls) {
    return program_from_yaml(with_calls(calls))->calls.count;
}

Test(scenario_read, unrolls_only_loops_that_use_their_pass) {
    expect_equal(calls_kept("repeat: {times: 1000000, calls: [work: 1us]}"), 2);
    expect_equal(
        calls_kept("repeat: {times: 9, calls: [repeat: {times: 2, calls: [create_event: e$i]}]}"),
        3);
    const Simulated *run =
        simulate_yaml(with_calls("repeat: {times: 2, as: step, calls: [repeat: {times: 3, calls: "
                                 "[launch: {name: k$step.$i$$, duration: 1us}]}]}"));
    expect_equal(task_named(run, "k1.2$")->start_ns, 5000);
}

Test(scenario_read, refuses_what_would_expand_too_far) {
    expect_contains(
        yaml_refusal(with_calls(
            "repeat: {times: 100000, calls: [repeat: {times: 100000, calls: [work: 1us]}]}")),
        "test.yaml:5: the scenario would make more than 100,000,000 calls");
    expect_contains(yaml_refusal(with_calls("repeat: {times: 9000000000000000000, calls: []}")),
                    "more than 100,000,000");
    expect_contains(
        yaml_refusal(with_calls("repeat: {times: 6000000, calls: [create_event: e$i]}")),
        "expand to more than 5,000,000 calls");
}

Test(scenario_read, names_the_line_the_cause_and_the_nearest_word) {
    static const char *const mistakes[][2] = {
        {"lanch: {}", "unknown call 'lanch'\n  help: did you mean 'launch'?"},
        {"aclrtRecordEvent: e", "unknown call 'aclrtRecordEvent'\n  help: did you mean 'record'?"},
        {"launch: {durration: 1us}",
         "unknown key 'durration' in launch\n  help: did you mean 'duration'?"},
        {"sync_event: {event: e, stream: s}",
         "unknown key 'stream' in sync_event\n  help: sync_event takes: event, timeout"},
        {"sync_stream: ss", "unknown stream 'ss'\n  help: did you mean 's'?\n  help: declare it "
                            "under 'streams:', or make it with create_stream"},
        {"record: s", "unknown event 's'\n  help: 's' is the name of a stream"},
        {"join: mian", "unknown thread 'mian'\n  help: did you mean 'main'?"},
        {"execute_graph: g", "unknown graph 'g'\n  help: make it with capture_end"},
        {"work: 5", "duration: '5' is not a duration: write a number and ns, us, ms or s"},
        {"record: {stream: s}", "record needs 'event'"},
        {"copy: {to: x}", "copy needs 'bytes' or 'duration'"},
        {"{work: 1us, reads: [x]}", "'reads' stands beside the call 'work'"},
        {"create_stream: default", "'default' names the runtime's own stream"},
        {"malloc: {buffer: x, bytes: 1, kind: pinned}", "buffer 'x' is device memory elsewhere"},
        {"malloc: {buffer: y, bytes: 1, kind: device}, malloc: {buffer: y, bytes: 1, kind: pinned}",
         "buffer 'y' is device memory elsewhere"},
        {"launch: {inputs: [wide]}", "'wide' is not a shape"},
        {"create_event: {event: f, flags: [timelin]}",
         "unknown flag 'timelin'\n  help: did you mean 'timeline'?"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        expect_contains(yaml_refusal(with_calls(mistakes[i][0])),
                        kept_printf("test.yaml:5: %s", mistakes[i][1]));
    }
}

Test(scenario_read, refuses_a_wrong_outline) {
    static const char *const mistakes[][2] = {
        {"aclsim: 2\nthreads: {}", "1: this scenario is in format 2"},
        {"thraeds: {}", "1: unknown key 'thraeds' in a scenario\n  help: did you mean 'threads'?"},
        {"streams: [s]", "1: a scenario needs 'threads' or 'ranks'"},
        {"variants: {}", "1: this is a study, not a scenario"},
        {"threads: {}\nstreams: [s, s]", "2: stream 's' is declared twice"},
        {"threads: {}\ngroups: {g: [0, 1]}", "2: there is no rank 1"},
        {"ranks: [{rank: 1}, {}]", "1: there are two ranks numbered 1"},
        {"groups: {g: [1]}\nranks: [{threads: {t: [collective: {group: g, bytes: 1}]}}, {}]",
         "2: rank 0 is not a member of group 'g'"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        expect_contains(yaml_refusal(mistakes[i][0]), kept_printf("test.yaml:%s", mistakes[i][1]));
    }
}

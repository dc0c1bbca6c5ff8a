/* What each edit does to a small scenario on the ideal device. */
#include "sim/engine/engine.h"
#include "tests/whatif/study_support.h"

static Edited edited;

static void free_edited(void) { edited_free(&edited); }

TestSuite(edits, .fini = free_edited);

/* The makespan in microseconds; the variant stays in `edited`. */
static int64_t edit_us(const char *yaml, const char *edits) {
    edited_free(&edited);
    cr_assert(try_edits(program_from_yaml(yaml), edits, &edited), "%s", edited.error.message);
    Schedule *schedule = &edited.run.schedule;
    cr_assert(
        simulate(&edited.run.program, (EngineOptions){.keep_calls = true}, schedule, &edited.error),
        "%s", edited.error.message);
    cr_assert(!findings_count(&schedule->findings, SEVERITY_ERROR), "%s",
              findings_text(&schedule->findings));
    return schedule->makespan_ns / NS_PER_US;
}

static const char *refusal(const char *yaml, const char *edits) {
    edited_free(&edited);
    cr_assert(!try_edits(program_from_yaml(yaml), edits, &edited));
    return edited.error.message;
}

static const char *effects(void) { return text_string(&edited.log.effects); }

static const char LOOP[] = "streams: [s]\n"
                           "threads:\n"
                           "  main:\n"
                           "    - repeat:\n"
                           "        times: 4\n"
                           "        calls:\n"
                           "          - work: 10us\n"
                           "          - launch: {stream: s, name: MatMulV2, duration: 100us}\n"
                           "          - launch: {stream: s, name: Gelu, duration: 20us}\n"
                           "          - sync_stream: s\n";

Test(edits, durations) {
    expect_equal(edit_us(LOOP, ""), 520);
    expect_equal(edit_us(LOOP, "scale: {tasks: '*MatMul*', by: 0.5}"), 320);
    expect_text(effects(), "scaled 4 tasks by 0.5\n");
    expect_equal(edit_us(LOOP, "scale: {tasks: 'Gelu|Mat*', by: 50%}"), 280);
    expect_equal(edit_us(LOOP, "set: {tasks: Gelu, duration: 1ms}"), 4440);
    expect_equal(edit_us(LOOP, "set: {tasks: Gelu, add: 5us}"), 540);
    expect_equal(edit_us(LOOP, "scale_host: 0"), 480);
    expect_equal(edit_us(LOOP, "scale_host: {calls: work, by: 2}"), 560);
}

Test(edits, times_pick_single_passes_of_a_loop) {
    expect_equal(edit_us(LOOP, "scale: {tasks: {from: 130us, to: 260us}, by: 0}"), 400);
    expect_equal(edit_us(LOOP, "scale: {tasks: {name: Gelu, nth: 3}, by: 2}"), 540);
    expect_equal(edit_us(LOOP, "scale: {tasks: {shorter_than: 100us}, by: 0}"), 440);
    expect_equal(
        edit_us(LOOP,
                "scale: {tasks: {line: 9, stream: s, rank: 0, thread: main, kind: kernel}, by: 0}"),
        440);
}

Test(edits, times_are_the_baselines_whatever_came_before) {
    expect_equal(edit_us(LOOP, "scale: {tasks: all, by: 10}, scale: {tasks: {from: 390us}, by: 0}"),
                 3640);
}

Test(edits, a_selector_that_matches_nothing_lists_near_names) {
    expect_text(refusal(LOOP, "scale: {tasks: '*Matmull*', by: 2}"),
                "study.yaml:1: scale: no task matches '*Matmull*'\n  help: near names: 'MatMulV2'");
    expect_contains(refusal(LOOP, "remove: matmul"), "letter case counts");
    expect_contains(refusal(LOOP, "remove: Softmax"), "'Gelu', 'MatMulV2'");
    expect_contains(refusal(LOOP, "remove: {stream: t}"), "no task is on stream 't'");
    expect_contains(refusal(LOOP, "remove: {rank: 3}"), "the input's ranks are 0");
    expect_contains(refusal(LOOP, "remove: {from: 1s}"), "start from 10 us to 500 us");
    expect_contains(refusal(LOOP, "drop_sync: {nth: 5}"), "only 4 match");
    expect_contains(refusal(LOOP, "scale_link: 2"), "collective");
}

Test(edits, fewer_tasks) {
    expect_equal(edit_us(LOOP, "remove: Gelu"), 440);
    expect_equal(edit_us(LOOP, "fuse: {tasks: all, by: 0.75}"), 400);
    expect_text(effects(), "fused 8 kernels into 4\n");
    expect_equal(edit_us(LOOP, "device: {launch_call: 200us}"), 1640);
    expect_equal(edit_us(LOOP, "device: {launch_call: 200us}, fuse: all"), 840);
}

Test(edits, syncs) {
    expect_equal(edit_us(LOOP, "drop_sync: all"), 490);
    expect_contains(text_string(&edited.log.assumptions), "dropped sync");
    expect_equal(edit_us(LOOP, "drop_sync: {nth: 1}"), 510);
}

static const char HANDOVER[] = "streams: [a, b]\n"
                               "threads:\n"
                               "  main:\n"
                               "    - launch: {stream: a, name: first, duration: 100us}\n"
                               "    - sync_stream: a\n"
                               "    - work: 30us\n"
                               "    - launch: {stream: b, name: second, duration: 100us}\n";

Test(edits, a_sync_becomes_an_event_that_keeps_the_device_in_order) {
    expect_equal(edit_us(HANDOVER, "sync_to_event: sync_stream"), 200);
    expect_equal(edit_us(HANDOVER, "drop_sync: aclrtSynchronizeStream"), 130);
    expect_equal(edit_us(HANDOVER, "sync_to_event: all, independent: {tasks: first, of: second}"),
                 130);
}

Test(edits, a_fault_still_stops_its_stream_and_reaches_its_sync) {
    const char *faulty = "streams: [s]\n"
                         "threads:\n"
                         "  main:\n"
                         "    - failure_mode: {stream: s, mode: stop}\n"
                         "    - launch: {stream: s, name: bad, duration: 1us, fail: 507015}\n"
                         "    - sync_stream: s\n";
    cr_assert(
        try_edits(program_from_yaml(faulty), "move: {tasks: bad}, sync_to_event: all", &edited));
    expect_contains(effects(), "moved nothing");
    expect_contains(effects(), "kept 1 sync that returns an error");
}

Test(edits, a_move_owns_up_to_dodging_the_task_period) {
    edit_us(HANDOVER, "move: {tasks: first}");
    expect_text(text_string(&edited.log.assumptions), "");
    edit_us(HANDOVER, "device: {task_period: 5us}, move: {tasks: first}");
    expect_contains(text_string(&edited.log.assumptions), "task_period of its own");
}

Test(edits, a_graph_costs_one_launch) {
    const char *launches = "device: {base: ideal, launch_call: 10us}\n"
                           "streams: [s]\n"
                           "threads:\n"
                           "  main:\n"
                           "    - repeat: {times: 10, calls: [work: 5us, launch: {stream: s, name: "
                           "k, duration: 1us}]}\n"
                           "    - sync_stream: s\n"
                           "    - launch: {stream: s, name: after, duration: 1us}\n";
    expect_equal(edit_us(launches, ""), 160);
    expect_equal(edit_us(launches, "graph: all"), 25);
    expect_text(effects(), "replayed 10 tasks as 1 graph\n");
    expect_equal(edit_us(launches, "graph: {tasks: k, at_most: 5}"), 40);
    expect_contains(refusal(launches, "device: {has_capture: 0}, graph: all"),
                    "cannot capture graphs");
}

static const char TWO_JOBS[] =
    "streams: [s]\n"
    "buffers: {x: device, y: device}\n"
    "threads:\n"
    "  main:\n"
    "    - launch: {stream: s, name: make_x, duration: 100us, writes: [x]}\n"
    "    - launch: {stream: s, name: make_y, duration: 70us, writes: [y]}\n"
    "    - launch: {stream: s, name: use, duration: 10us, reads: [x, y]}\n"
    "    - launch: {stream: s, name: opaque, duration: 5us}\n"
    "    - sync_stream: s\n"
    "    - work: 1us\n";

Test(edits, moved_tasks_overlap_only_where_buffers_or_the_study_allow) {
    expect_equal(edit_us(TWO_JOBS, "move: {tasks: make_y, to: side}"), 116);
    expect_text(effects(), "moved 1 task to the new stream 'side', adding 1 record and 1 wait\n");
    expect_text(text_string(&edited.log.assumptions), "");
    expect_equal(edit_us(TWO_JOBS, "move: {tasks: opaque, to: side}"), 186);
    expect_equal(edit_us(TWO_JOBS, "move: {tasks: opaque, to: side, independent: true}"), 181);
    expect_contains(text_string(&edited.log.assumptions), "opaque");
    expect_equal(edit_us(TWO_JOBS, "move: {tasks: make_y, to: side}, streams: 1"), 186);
    expect_equal(edited.run.schedule.tasks.count, 4);
}

static const char OWN_CONTEXT[] = "threads:\n"
                                  "  main:\n"
                                  "    context: none\n"
                                  "    calls:\n"
                                  "      - create_context: {context: c, device: 1}\n"
                                  "      - create_stream: a\n"
                                  "      - launch: {stream: a, name: one, duration: 100us}\n"
                                  "      - create_stream: b\n"
                                  "      - launch: {stream: b, name: two, duration: 30us}\n"
                                  "      - launch: {stream: a, name: three, duration: 10us}\n"
                                  "      - destroy_stream: a\n"
                                  "      - launch: {stream: b, name: four, duration: 5us}\n"
                                  "      - destroy_stream: b\n"
                                  "      - work: 1us\n";

Test(edits, streams_that_calls_create_and_destroy) {
    expect_equal(edit_us(OWN_CONTEXT, ""), 116);
    expect_equal(edit_us(OWN_CONTEXT, "streams: 1"), 146);
    expect_equal(edit_us(OWN_CONTEXT, "move: {tasks: three}"), 116);
    expect_equal(edit_us(OWN_CONTEXT, "move: {tasks: three, independent: true}"), 106);
}

Test(edits, a_new_stream_is_made_before_the_record_that_moves_first) {
    const char *timed = "threads:\n"
                        "  main:\n"
                        "    - create_context: {context: c, device: 0}\n"
                        "    - create_stream: s\n"
                        "    - create_event: {event: start, kind: plain}\n"
                        "    - record: {event: start, stream: s}\n"
                        "    - launch: {stream: s, name: k, duration: 7us}\n"
                        "    - destroy_stream: s\n"
                        "    - work: 1us\n";
    expect_equal(edit_us(timed, "move: {tasks: k}"), 8);
}

Test(edits, folding_puts_a_record_before_the_wait_for_it) {
    const char *wait_first =
        "streams: [a, b]\n"
        "events: {e: flag}\n"
        "threads:\n"
        "  one: [wait: {event: e, stream: a}, launch: {stream: a, name: late, duration: 10us}]\n"
        "  two: [work: 5us, launch: {stream: b, name: early, duration: 20us}, record: {event: e, "
        "stream: b}]\n";
    expect_equal(edit_us(wait_first, "streams: 1"), 35);
    expect_equal(task_named(&edited.run, "late")->start_ns, 25000);
}

Test(edits, edits_reach_into_graphs) {
    const char *graph = "streams: [s]\n"
                        "buffers: {x: device, y: device}\n"
                        "threads:\n"
                        "  main:\n"
                        "    - capture_begin: {stream: s}\n"
                        "    - launch: {stream: s, name: left, duration: 30us, writes: [x]}\n"
                        "    - launch: {stream: s, name: right, duration: 20us, writes: [y]}\n"
                        "    - capture_end: {stream: s, graph: g}\n"
                        "    - repeat: {times: 3, calls: [execute_graph: {stream: s, graph: g}]}\n"
                        "    - sync_stream: s\n";
    expect_equal(edit_us(graph, "scale: {tasks: left, by: 2}"), 240);
    expect_equal(edit_us(graph, "move: {tasks: right}"), 90);
    expect_equal(edit_us(graph, "remove: left"), 60);
    expect_equal(edit_us(graph, "fuse: {tasks: all, by: 0.5}"), 75);
}

Test(edits, async_copies_free_the_host_until_it_needs_the_data) {
    const char *copies =
        "streams: [s]\n"
        "buffers: {in: pageable, out: pageable, x: device, y: device}\n"
        "threads:\n"
        "  main:\n"
        "    - copy: {from: in, to: x, bytes: 100000}\n"
        "    - work: 60us\n"
        "    - launch: {stream: s, name: k, duration: 10us, reads: [x], writes: [y]}\n"
        "    - copy_async: {stream: s, from: y, to: out, bytes: 50000}\n"
        "    - work: 20us\n"
        "    - work: {duration: 1us, reads: [out]}\n";
    expect_equal(edit_us(copies, ""), 241);
    expect_equal(edit_us(copies, "async_copies"), 161);
    expect_equal(edit_us(copies, "scale: {tasks: {kind: copy}, by: 0.5}"), 166);
}

Test(edits, pinning_undoes_the_hang_that_a_pageable_copy_causes) {
    expect_equal(edit_us("streams: [s, u]\n"
                         "events: {e: flag}\n"
                         "buffers: {in: pageable, x: device}\n"
                         "threads:\n"
                         "  main:\n"
                         "    - wait: {event: e, stream: s}\n"
                         "    - copy_async: {stream: s, from: in, to: x, bytes: 1000}\n"
                         "    - record: {event: e, stream: u}\n",
                         "async_copies"),
                 1);
}

static const char FOUR_RANKS[] =
    "device: {base: ideal, link_bandwidth: 1GB/s, link_latency: 10us}\n"
    "groups: {all: [0, 1, 2, 3]}\n"
    "ranks:\n"
    "  - &prompt\n"
    "    threads: {main: [launch: {stream: default, name: step, duration: 100us}, collective: "
    "{stream: default, group: all, op: broadcast, duration: 90us}]}\n"
    "  - *prompt\n"
    "  - threads: {main: [launch: {stream: default, name: step, duration: 400us}, collective: "
    "{stream: default, group: all, op: broadcast, duration: 90us}]}\n"
    "  - *prompt\n";

Test(edits, a_faster_straggler_speeds_up_every_rank) {
    expect_equal(edit_us(FOUR_RANKS, "scale: {tasks: {name: step, rank: 0}, by: 0.5}"), 490);
    expect_equal(edit_us(FOUR_RANKS, "scale: {tasks: {name: step, rank: 2}, by: 0.5}"), 290);
    uint32_t collectives = 0;
    vec_each (i, &edited.run.schedule.tasks) {
        const Task *task = &edited.run.schedule.tasks.items[i];
        collectives += task->kind == TASK_COLLECTIVE && task->end_ns == 290000;
    }
    expect_equal(collectives, 4);
}

Test(edits, bandwidth_leaves_the_latency) {
    expect_equal(edit_us(FOUR_RANKS, "scale_link: 2"), 450);
}

Test(edits, stalls) {
    const char *stalled = "streams: [s]\n"
                          "threads:\n"
                          "  main:\n"
                          "    - launch: {stream: s, name: a, duration: 10us, delay: 1ms}\n"
                          "    - launch: {stream: s, name: b, duration: 10us}\n";
    expect_equal(edit_us(stalled, "remove_stalls"), 20);
    expect_equal(edit_us(stalled, "remove_stalls: false"), 1020);
    expect_equal(edit_us(stalled, "remove: a"), 1010);
}

static const char GEARS[] =
    "models:\n"
    "  net:\n"
    "    inputs: {image: {shape: [-1, 3, 224, 224], dtype: fp16}}\n"
    "    gears: {batch: [1, 4, 8], durations: [1ms, 2.5ms, 4ms]}\n"
    "threads:\n"
    "  main:\n"
    "    - set_batch: {model: net, batch: 8}\n"
    "    - repeat: {times: 2, calls: [execute: net, set_batch: {model: net, batch: 1}]}\n";

Test(edits, gears) {
    expect_equal(edit_us(GEARS, ""), 5000);
    expect_equal(edit_us(GEARS, "gear: {batch: 1}"), 2000);
    expect_equal(edit_us(GEARS, "scale: {tasks: net, by: 0.5}"), 2500);
    expect_equal(edit_us(GEARS, "gear: {model: net, batch: 8}, scale: {tasks: net, by: 2}"), 16000);
    expect_contains(refusal(GEARS, "gear: {batch: 3}"), "1, 4, 8");
    expect_contains(refusal(GEARS, "gear: {model: other, batch: 4}"), "its models are 'net'");
}

Test(edits, tasks_of_a_thread_without_a_context_are_left_alone) {
    const char *stuck = "streams: [s, t]\n"
                        "threads:\n"
                        "  main:\n"
                        "    context: none\n"
                        "    calls:\n"
                        "      - await: never\n"
                        "      - launch: {stream: s, name: a, duration: 10us}\n"
                        "      - sync_stream: s\n"
                        "      - launch: {stream: t, name: b, duration: 10us}\n";
    cr_assert(try_edits(program_from_yaml(stuck), "move: {tasks: a}, sync_to_event: all", &edited));
    expect_contains(effects(), "moved nothing");
    expect_contains(effects(), "replaced 1 sync with 0 event waits");
}

Test(edits, a_recordings_queued_wait_is_an_ordinary_one) {
    expect_equal(edit_us("streams: [s, t]\n"
                         "events: {e: ex}\n"
                         "threads:\n"
                         "  main:\n"
                         "    - launch: {stream: s, name: a, duration: 10us}\n"
                         "    - record: {event: e, stream: s}\n"
                         "    - wait: {event: e, stream: t, queued: true}\n"
                         "    - launch: {stream: t, name: b, duration: 10us}\n",
                         "streams: 1"),
                 20);
    expect_contains(effects(), "made 2 event calls needless");
}

Test(edits, a_copy_that_the_runtime_skips_stays_skipped) {
    const char *onto_itself = "buffers: [x]\n"
                              "threads:\n"
                              "  main:\n"
                              "    - copy_async: {from: x, to: x, bytes: 1GiB}\n"
                              "    - launch: {duration: 10us}\n";
    expect_equal(edit_us(onto_itself, ""), 10);
    expect_equal(edit_us(onto_itself, "scale: {tasks: all, by: 2}"), 20);
}

Test(edits, stalls_are_counted_at_every_pass) {
    edit_us("threads: {main: [repeat: {times: 4, calls: [launch: {duration: 1us, delay: 1ms}]}]}\n",
            "remove_stalls");
    expect_text(effects(), "removed 4 stalls, 4 ms in all\n");
}

Test(edits, independence_that_is_off_assumes_nothing) {
    expect_equal(edit_us(HANDOVER, "independent: false, move: {tasks: first}"), 230);
    expect_text(text_string(&edited.log.assumptions), "");
}

/* What `check` finds, and what it leaves alone, in programs that brute force does not generate. */
#include "sim/check/check.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

typedef struct {
    const char *text, *kinds, *coverage;
    bool proven;
    int64_t timings;
} Checked;

static Checked check_with(const char *yaml, CheckOptions options) {
    Schedule schedule;
    CheckResult result;
    Error error;
    bool ran = check_program(program_from_yaml(yaml), options, &schedule, &result, &error);
    cr_assert(ran, "%s", error.message);
    const char *kinds = "";
    vec_each (i, &schedule.findings) {
        kinds = kept_printf("%s%s%s", kinds, i ? " " : "",
                            FINDING_KIND_WORDS[schedule.findings.items[i].kind]);
    }
    Checked checked = {findings_text(&schedule.findings), kinds, kept_printf("%s", result.coverage),
                       result.proven, result.timings};
    check_result_free(&result);
    schedule_free(&schedule);
    return checked;
}

static Checked check(const char *yaml) { return check_with(yaml, (CheckOptions){0}); }

/* The calls of one thread, from line 6 on. */
static const char *calls(const char *lines) {
    return kept_printf("streams: [a, b]\n"
                       "events: {e: ex, f: flag, p: plain}\n"
                       "buffers: {x: device, h: pinned, u: pageable}\n"
                       "threads:\n"
                       " main:\n%s",
                       lines);
}

#define expect_kinds(lines, expected) expect_text(check(calls(lines)).kinds, expected)

Test(race, between_streams) {
    expect_text(
        check(calls(" - launch: {stream: a, name: fill, duration: 1us, writes: [x]}\n"
                    " - work: 1ms\n"
                    " - launch: {stream: b, name: use, duration: 1us, reads: [x]}\n"))
            .text,

        "test.yaml:8: error: kernel 'use' may read 'x' before kernel 'fill' has written it [race]\n"
        "  test.yaml:6: kernel 'fill' on stream 'a' writes 'x'\n"
        "  test.yaml:8: kernel 'use' on stream 'b' reads 'x'\n"
        "  help: record an event on stream 'a' after kernel 'fill', and make stream 'b' wait for "
        "it before kernel 'use'\n");
}

Test(race, with_the_host) {
    expect_text(check(calls(" - copy_async: {stream: a, from: x, to: h, bytes: 1KiB}\n"
                            " - work: {duration: 1ms, reads: [h]}\n"))
                    .text,

                "test.yaml:7: error: host work may read 'h' before the copy has written it [race]\n"
                "  test.yaml:6: the copy on stream 'a' writes bytes 0 to 1,023 of 'h'\n"
                "  test.yaml:7: host work in thread 'main' reads 'h'\n"
                "  help: synchronise stream 'a' before host work\n");
}

Test(race, on_a_stream_that_threads_share) {
    expect_text(
        check(calls(" - launch: {stream: a, name: fill, duration: 1us, writes: [x]}\n"
                    " other:\n"
                    " - work: 1ms\n"
                    " - launch: {stream: a, name: use, duration: 1us, reads: [x]}\n"))
            .text,

        "test.yaml:9: error: kernel 'use' may read 'x' before kernel 'fill' has written it [race]\n"
        "  test.yaml:6: kernel 'fill' on stream 'a' writes 'x'\n"
        "  test.yaml:9: kernel 'use' on stream 'a' reads 'x'\n"
        "  thread 'main' and thread 'other' share the stream, and either may call first\n"
        "  help: order the two threads' calls with a lock, a join, or a signal and an await\n");
}

Test(race, a_blocking_copy_is_ordered_with_no_stream) {
    expect_kinds(" - launch: {duration: 1us, writes: [x]}\n"
                 " - copy: {from: x, to: u, bytes: 8}\n",
                 "race");
}

Test(race, a_pageable_copy_drains_its_own_stream_only) {
    const char *copy = " - copy_async: {stream: a, from: x, to: u, bytes: 8}\n"
                       " - work: {duration: 1us, reads: [u]}\n";
    expect_kinds(kept_printf(" - launch: {stream: a, duration: 1us, writes: [x]}\n%s", copy), "");
    expect_kinds(kept_printf(" - launch: {stream: b, duration: 1us, writes: [x]}\n%s", copy),
                 "race");
}

Test(race, needs_a_byte_in_common) {
    const char *format = " - copy_async: {stream: a, from: h, to: x, bytes: 8}\n"
                         " - copy_async: {stream: b, from: h, to: x, bytes: %d, to_offset: %d}\n";
    expect_kinds(kept_printf(format, 8, 8), "");
    expect_kinds(kept_printf(format, 8, 7), "race");
    expect_kinds(kept_printf(format, 0, 0), "");
}

Test(race, a_query_orders_nothing_but_a_poll_does) {
    const char *format = " - copy_async: {stream: a, from: x, to: h, bytes: 8}\n"
                         " - record: {event: e, stream: a}\n"
                         " - work: 1ms\n"
                         " - %s: e\n"
                         " - work: {duration: 1us, reads: [h]}\n";
    expect_kinds(kept_printf(format, "query_event"), "race");
    expect_kinds(kept_printf(format, "poll_event"), "");
}

Test(race, a_skipped_wait_orders_a_later_sync) {
    expect_kinds(" - copy_async: {stream: a, from: x, to: h, bytes: 8}\n"
                 " - record: {event: e, stream: a}\n"
                 " - work: 1ms\n"
                 " - wait: {event: e, stream: b}\n"
                 " - sync_stream: b\n"
                 " - work: {duration: 1us, reads: [h]}\n",
                 "");
}

Test(race, a_sync_that_timed_out_orders_nothing) {
    expect_kinds(" - launch: {stream: a, duration: 5ms, writes: [h]}\n"
                 " - sync_stream: {stream: a, timeout: 1ms}\n"
                 " - work: {duration: 1us, reads: [h]}\n",
                 "timeout race");
}

Test(race, a_device_sync_covers_its_own_context_only) {
    expect_kinds(" - launch: {stream: a, duration: 1us, writes: [h]}\n"
                 " - set_device: 1\n"
                 " - launch: {duration: 1ms}\n"
                 " - sync_device: {}\n"
                 " - work: {duration: 1us, reads: [h]}\n",
                 "race");
}

Test(race, a_graph_of_two_streams_orders_as_it_was_captured) {
    const char *format = " - capture_begin: a\n"
                         " - record: {event: e, stream: a}\n"
                         " - wait: {event: e, stream: b}\n"
                         " - launch: {stream: b, duration: 1us, writes: [x]}\n"
                         " - launch: {stream: a, duration: 1us, reads: [%s]}\n"
                         " - record: {event: e, stream: b}\n"
                         " - wait: {event: e, stream: a}\n"
                         " - capture_end: {stream: a, graph: g}\n"
                         " - repeat: {times: 3, calls: [{execute_graph: {graph: g, stream: a}}]}\n"
                         " - sync_stream: a\n"
                         " - copy: {from: x, to: h, bytes: 8}\n";
    expect_kinds(kept_printf(format, "h"), "");
    expect_kinds(kept_printf(format, "x"), "race");
}

Test(race, a_callback_that_does_not_block_may_outlast_the_sync) {
    const char *format = " - subscribe: {stream: a, thread: server}\n"
                         " - signal: subscribed\n"
                         " - callback: {stream: a, block: %s, calls: [{work: {writes: [h]}}]}\n"
                         " - sync_stream: a\n"
                         " - work: {duration: 1us, reads: [h]}\n"
                         " server:\n"
                         " - await: subscribed\n"
                         " - process_report: {}\n";
    expect_kinds(kept_printf(format, "true"), "");
    expect_kinds(kept_printf(format, "false"), "race");
}

Test(race, is_counted_in_a_loop_and_capped_in_a_long_list) {
    const char *pass = " - launch: {stream: a, duration: 1us, writes: [x]}\n"
                       " - launch: {stream: b, duration: 1us, writes: [x]}\n"
                       " - sync_device: {}\n";
    const char *passes = "";
    for (int i = 0; i < 10; i++) {
        passes = kept_printf("%s%s", passes, pass);
    }
    Checked long_list = check(calls(passes));
    expect_text(long_list.kinds, "race race race race");
    expect_contains(long_list.text, "6 more pairs of places race");
    expect_contains(check(calls(" - repeat: {times: 10, calls: [\n"
                                "    {launch: {stream: a, duration: 1us, writes: [x]}},\n"
                                "    {launch: {stream: b, duration: 1us, writes: [x]}},\n"
                                "    {sync_device: {}}]}\n"))
                        .text,
                    "(10 times) [race]");
}

Test(freed, while_a_task_may_still_use_it) {
    expect_text(check(calls(" - launch: {stream: a, name: use, duration: 1us, reads: [x]}\n"
                            " - work: 1ms\n"
                            " - free: x\n"))
                    .text,

                "test.yaml:8: error: 'x' may be freed before kernel 'use' has read it [race]\n"
                "  test.yaml:6: kernel 'use' on stream 'a' reads 'x'\n"
                "  help: a free waits for nothing: synchronise stream 'a' first\n");
}

Test(freed, before_its_use) {
    expect_text(check(calls(" - free: x\n"
                            " - launch: {stream: a, name: use, duration: 1us, reads: [x]}\n"))
                    .text,

                "test.yaml:7: error: kernel 'use' reads 'x' after it was freed [race]\n"
                "  test.yaml:6: thread 'main' frees it here\n"
                "  help: free 'x' after its last use has finished\n");
}

Test(freed, and_allocated_again) {
    const char *format = " - repeat: {times: 3, calls: [\n"
                         "    {malloc: {buffer: y, bytes: 8}},\n"
                         "    {launch: {stream: a, duration: 1us, writes: [y]}},\n"
                         "    {%s}, {free: y}]}\n";
    expect_kinds(kept_printf(format, "sync_stream: a"), "");
    expect_kinds(kept_printf(format, "work: 1ns"), "race");
}

Test(freed, since_a_graph_captured_its_address) {
    expect_kinds(" - capture_begin: a\n"
                 " - launch: {stream: a, duration: 1us, reads: [x]}\n"
                 " - capture_end: {stream: a, graph: g}\n"
                 " - free: x\n"
                 " - malloc: {buffer: x, bytes: 8}\n"
                 " - execute_graph: {graph: g, stream: a}\n"
                 " - sync_stream: a\n"
                 " - free: x\n",
                 "race");
}

static const char *const LATE_WAITER = " - record: {event: f, stream: a}\n"
                                       " - wait: {event: f, stream: b}\n"
                                       " - launch: {stream: a, duration: 30us}\n"
                                       " - reset: {event: f, stream: a}\n";

Test(hang, a_reset_overtakes_a_wait) {
    expect_text(check(calls(LATE_WAITER)).text,
                "test.yaml:7: error: the program hangs if the wait for event 'f' on stream 'b' is "
                "50 us late [possible_hang]\n"
                "  test.yaml:9: the reset of event 'f' on stream 'a' can overtake the wait for "
                "event 'f' on stream 'b' (line 7), as nothing orders the two\n"
                "  test.yaml:7: then stream 'b' waits for event 'f', but a reset has erased its "
                "record [lost_record]\n"
                "  test.yaml:6: the record of event 'f' on stream 'a' ran at 0 ns\n"
                "  test.yaml:9: the reset of event 'f' on stream 'a' erased it at 30 us\n"
                "  help: order the reset of event 'f' (line 9) after the wait for event 'f' (line "
                "7): put both on one stream, or a sync or an Ex event between them\n");
}

Test(hang, two_locks_in_two_orders) {
    expect_text(
        check(calls(" - lock: one\n - lock: two\n - unlock: two\n - unlock: one\n"
                    " other:\n"
                    " - work: 1ms\n"
                    " - lock: two\n - lock: one\n - unlock: one\n - unlock: two\n"))
            .text,

        "test.yaml:7: error: the program hangs if the claim of lock 'two' in thread 'main' is 2 ms "
        "late [possible_hang]\n"
        "  test.yaml:12: the claim of lock 'two' in thread 'other' can overtake the claim of lock "
        "'two' in thread 'main' (line 7), as nothing orders the two\n"
        "  test.yaml:7: then thread 'main' and thread 'other' wait for each other [deadlock]\n"
        "  test.yaml:7: thread 'main' waits in lock for lock 'two', which thread 'other' holds "
        "(line 12)\n"
        "  test.yaml:13: thread 'other' waits in lock for lock 'one', which thread 'main' holds "
        "(line 6)\n"
        "  help: do not hold a lock across a call that blocks, and take locks in one order "
        "everywhere\n");
}

Test(hang, collectives_claim_cores_in_two_orders) {
    const char *rank = "- streams: [a, b]\n"
                       "  threads:\n"
                       "    main:\n"
                       "    - collective: {stream: a, group: g, op: all_reduce, duration: 1ms, "
                       "cores: {vector: %d}}\n"
                       "    - collective: {stream: b, group: k, op: all_gather, duration: 1ms, "
                       "cores: {vector: 24}}\n";
    const char *format = kept_printf("groups: {g: [0, 1], k: [0, 1]}\nranks:\n%s%s", rank, rank);
    expect_text(
        check(kept_printf(format, 32, 32)).text,
        "test.yaml:11: error: the program hangs if collective 'all_reduce' on stream 'a' of rank 1 "
        "is 1 us late [possible_hang]\n"
        "  test.yaml:12: collective 'all_gather' on stream 'b' of rank 1 can overtake collective "
        "'all_reduce' on stream 'a' of rank 1 (line 11), as nothing orders the two\n"
        "  test.yaml:11: then stream 'a' of rank 1, stream 'b' of rank 1 and 2 more wait for one "
        "another in a cycle [deadlock]\n"
        "  test.yaml:11: stream 'a' of rank 1 needs 32 vector cores (24 of 48 are free) for "
        "collective 'all_reduce'; collective 'all_gather' on stream 'b' of rank 1 holds the rest\n"
        "  test.yaml:12: stream 'b' of rank 1 waits in all_gather, collective 1 of group 'k', for "
        "rank 0; stream 'b' of rank 0 has yet to reach it (line 7)\n"
        "  test.yaml:7: stream 'b' of rank 0 needs 24 vector cores (16 of 48 are free) for "
        "collective 'all_gather'; collective 'all_reduce' on stream 'a' of rank 0 holds the rest\n"
        "  test.yaml:6: stream 'a' of rank 0 waits in all_reduce, collective 1 of group 'g', for "
        "rank 1; stream 'a' of rank 1 has yet to reach it (line 11)\n"
        "  on a device, stream 'b' of rank 1 gives up after 1836 s with 507048 "
        "(ACL_ERROR_RT_FFTS_PLUS_TIMEOUT); raising HCCL_EXEC_TIMEOUT only delays that\n"
        "  help: order collective 'all_gather' (line 12) after collective 'all_reduce' (line 11): "
        "put both on one stream, or a sync or an Ex event between them\n");
    Checked fitting = check(kept_printf(format, 24, 24));
    expect_text(fitting.kinds, "");
    expect_equal(fitting.timings, 1);
}

Test(hang, cores_cannot_cause_one_when_collectives_share_a_stream) {
    const char *rank = "- streams: [a, b]\n"
                       "  threads:\n"
                       "    main:\n"
                       "    - repeat: {times: 100, calls: [\n"
                       "       {launch: {stream: a, duration: 1ms, cores: {vector: 48}}},\n"
                       "       {collective: {stream: b, group: g, op: all_reduce, duration: 1ms,\n"
                       "                     cores: {vector: 8}}}]}\n";
    Checked checked = check(kept_printf("groups: {g: [0, 1]}\nranks:\n%s%s", rank, rank));
    cr_expect(checked.proven);
    expect_equal(checked.timings, 1);
}

Test(hang, one_report_call_takes_two_callbacks) {
    expect_kinds(" - subscribe: {stream: a, thread: server}\n"
                 " - signal: subscribed\n"
                 " - callback: {stream: a, block: false}\n"
                 " - work: 1ms\n"
                 " - callback: {stream: a, block: false}\n"
                 " - join: server\n"
                 " server:\n"
                 " - await: subscribed\n"
                 " - process_report: {}\n"
                 " - process_report: {}\n",
                 "possible_hang");
}

Test(hang, an_abort_may_drop_the_record) {
    Checked checked = check(calls(" - record: {event: f, stream: a}\n"
                                  " - wait: {event: f, stream: b}\n"
                                  " - work: 1ms\n"
                                  " - abort_stream: a\n"));
    expect_text(checked.kinds, "possible_hang");
    expect_contains(checked.coverage, "the effects of aclrtStreamAbort at line 9 are only sampled");
}

Test(hang, a_stop_or_a_failure_may_strand_a_waiter) {
    expect_kinds(" - record: {event: f, stream: a}\n"
                 " - wait: {event: f, stream: b}\n"
                 " - work: 1ms\n"
                 " - stop_stream: a\n",
                 "possible_hang");
    expect_kinds(" - failure_mode: {stream: a, mode: stop}\n"
                 " - record: {event: f, stream: a}\n"
                 " - launch: {stream: b, duration: 1ms, fail: 507015}\n"
                 " - create_context: {context: c, device: 0}\n"
                 " - wait: {event: f}\n"
                 " - destroy_context: c\n",
                 "task_failure possible_hang");
}

Test(hang, in_the_last_pass_of_a_long_loop) {
    expect_kinds(kept_printf(" - repeat: {times: 2000, calls: [\n"
                             "    {record: {event: f, stream: a}}, {wait: {event: f, stream: b}},\n"
                             "    {reset: {event: f, stream: b}}, {sync_stream: b}]}\n%s",
                             LATE_WAITER),
                 "possible_hang");
}

Test(other_errors, a_time_is_read_before_its_record_must_have_run) {
    expect_text(check(calls(" - record: {event: p, stream: a}\n"
                            " - work: 1ms\n"
                            " - timestamp: p\n"))
                    .text,

                "test.yaml:8: error: under another timing, timestamp returns 107006 "
                "(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID): the record of event 'p' (line 6) has not "
                "run yet [api_error]\n"
                "  test.yaml:8: timestamp in thread 'main' can overtake the record of event 'p' on "
                "stream 'a' (line 6), as nothing orders the two\n"
                "  help: this call does not block: sync the event first\n");
}

Test(other_errors, a_flag_is_recorded_again_with_no_reset) {
    expect_kinds(" - repeat: {times: 2, calls: [{record: {event: f, stream: a}},\n"
                 "    {wait: {event: f, stream: b}}, {work: 1ms}]}\n",
                 "stale_wait");
}

Test(other_errors, a_wait_with_a_timeout_loses_its_record) {
    expect_kinds(" - record: {event: f, stream: a}\n"
                 " - wait: {event: f, stream: b, timeout: 1s}\n"
                 " - launch: {stream: a, duration: 30us}\n"
                 " - reset: {event: f, stream: a}\n",
                 "timeout");
}

Test(other_errors, event_ids_run_out_when_the_host_is_ahead) {
    const char *format = "device: {base: ideal, event_ids: 16}\n%s";
    const char *loop = " - repeat: {times: 99, calls: [{record: {event: e, stream: a}}, {%s}]}\n";
    expect_contains(check(kept_printf(format, calls(kept_printf(loop, "work: 1us")))).text,
                    "error: if the device falls behind the host, record returns 207007");
    expect_text(check(kept_printf(format, calls(kept_printf(loop, "sync_event: e")))).kinds, "");
}

Test(coverage, one_run_proves_a_program_that_leaves_nothing_to_chance) {
    Checked checked =
        check(calls(" - repeat: {times: 5000, calls: [\n"
                    "    {launch: {stream: a, duration: 1us, writes: [x]}},\n"
                    "    {record: {event: p, stream: a}}, {work: 1500ns},\n"
                    "    {wait: {event: p, stream: b}}, {reset: {event: p, stream: b}},\n"
                    "    {launch: {stream: b, duration: 1us, reads: [x]}},\n"
                    "    {record: {event: e, stream: b}}, {wait: {event: e, stream: a}}]}\n"));
    expect_text(checked.kinds, "");
    expect_equal(checked.timings, 1);
    expect_text(checked.coverage, "Proven for every timing: no hang and no race, as no wait, lock "
                                  "or claim depends on which side gets there first.");
}

Test(coverage, a_search_says_where_it_stopped) {
    const char *loop =
        " - repeat: {times: 3, calls: [{lock: m}, {work: {writes: [h]}}, {unlock: m}]}\n";
    const char *yaml = calls(kept_printf("%s other:\n%s", loop, loop));
    Checked whole = check(yaml), part = check_with(yaml, (CheckOptions){.timing_limit = 4});
    cr_expect(whole.proven && !part.proven);
    expect_contains(whole.coverage, "Proven for every timing: no hang and no race, as a search of");
    expect_contains(part.coverage, "Searched, not proven: 5 timings were run, and ");
}

Test(coverage, part_of_a_program_proves_nothing) {
    Checked checked = check("threads: {main: {open: true, calls: [{launch: {duration: 1us}}]}}\n");
    cr_expect(!checked.proven);
    expect_contains(checked.coverage, "Not proven: the input shows only part of the program.");
}

Test(coverage, a_recording_keeps_the_order_of_its_threads) {
    const char *threads = calls(" - work: 1ms\n"
                                " - launch: {stream: a, duration: 1us, reads: [x]}\n"
                                " other:\n"
                                " - launch: {stream: a, duration: 1us, writes: [x]}\n");
    Checked recorded = check(kept_printf("origin: recording\n%s", threads));
    expect_text(recorded.kinds, "");
    expect_contains(recorded.coverage, "Host threads were kept in the order captured.");
    expect_text(check(threads).kinds, "race");
}

Test(quick, finds_hangs_and_races_but_no_notes) {
    const char *lines = kept_printf("%s - launch: {stream: a, duration: 1us, writes: [h]}\n"
                                    " - work: {writes: [h]}\n - create_stream: c\n",
                                    LATE_WAITER);
    expect_text(check(calls(lines)).kinds, "possible_hang race leak");
    expect_text(check_with(calls(lines), (CheckOptions){.quick = true}).kinds,
                "possible_hang race");
}

Test(sync, that_has_nothing_to_wait_for) {
    expect_text(check(calls(" - launch: {stream: a, duration: 1us}\n"
                            " - sync_device: {}\n"
                            " - sync_stream: a\n"))
                    .text,

                "test.yaml:8: note: this sync_stream has nothing to wait for under any timing "
                "[redundant_sync]\n"
                "  test.yaml:7: the thread last synchronised here\n"
                "  help: remove it\n");
}

Test(sync, that_could_be_an_event_wait) {
    expect_text(check(calls(" - launch: {stream: a, duration: 1ms, writes: [x]}\n"
                            " - sync_stream: a\n"
                            " - launch: {stream: b, name: use, duration: 1us, reads: [x]}\n"
                            " - sync_stream: b\n"))
                    .text,

                "test.yaml:7: note: this sync_stream blocks the host for 1 ms, and seems only to "
                "order stream 'b' after stream 'a' [redundant_sync]\n"
                "  test.yaml:8: the thread then queues kernel 'use'\n"
                "  help: unless the host needs the results, record an event on stream 'a' and make "
                "stream 'b' wait for it\n");
}

Test(sync, that_is_needed_gets_no_note) {
    const char *const after[] = {
        " - launch: {stream: a, duration: 1us}\n",
        " - work: 1us\n - launch: {stream: b, duration: 1us}\n",
        " - launch: {stream: b, duration: 1us}\n - copy: {from: x, to: h, bytes: 8}\n",
        " - launch: {stream: b, duration: 1us}\n - free: x\n", ""};
    for (size_t i = 0; i < COUNT_OF(after); i++) {
        expect_kinds(kept_printf(" - launch: {stream: a, duration: 1ms, writes: [x]}\n"
                                 " - sync_stream: a\n%s",
                                 after[i]),
                     "");
    }
    expect_kinds(" - launch: {stream: a, duration: 1us}\n - work: 1ms\n - sync_stream: a\n", "");
    expect_kinds(
        " - repeat: {times: 2, calls: [{sync_stream: a}, {launch: {stream: a, duration: 1us}}]}\n",
        "");
}

Test(leak, is_counted_by_line) {
    expect_text(check(calls(" - create_stream: c\n"
                            " - repeat: {times: 3, calls: [{malloc: {buffer: y, bytes: 8}}]}\n"))
                    .text,

                "test.yaml:6: note: stream 'c' is never destroyed [leak]\n"
                "  help: call destroy_stream after the last use\n"
                "test.yaml:7: note: buffer 'y' and 2 more made here are never freed [leak]\n"
                "  help: call free after the last use\n");
}

Test(leak, is_told_apart_by_file) {
    const char *text = check(calls(" - malloc: {buffer: y, bytes: 8, file: a.cpp, line: 9}\n"
                                   " - malloc: {buffer: z, bytes: 8, file: b.cpp, line: 9}\n"))
                           .text;
    expect_contains(text, "a.cpp:9: note: buffer 'y' is never freed");
    expect_contains(text, "b.cpp:9: note: buffer 'z' is never freed");
}

Test(leak, is_not_what_went_with_its_context) {
    expect_kinds(" - create_context: {context: c, device: 0}\n"
                 " - create_stream: s\n"
                 " - destroy_context: c\n",
                 "");
    expect_kinds(" - create_event: {event: g, kind: ex}\n - reset_device: 0\n", "");
}

Test(coverage, a_capture_with_something_unmodelled_proves_nothing) {
    static const char *const origins[] = {"profile", "recording", "graph_dump"};
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        const char *whole =
            kept_printf("origin: %s\nthreads: {main: [launch: {duration: 1us}]}\n", origins[i]);
        Checked checked =
            check(kept_printf("%sfindings: [{kind: unmodelled, message: FOO_WAIT}]\n", whole));
        cr_expect(check(whole).proven && !checked.proven);
        expect_contains(checked.coverage, "Not proven: the input holds something that aclsim");
    }
}

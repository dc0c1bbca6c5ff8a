/* The edits that scale a job: ranks, bucket and every_rank. */
#include "sim/check/check.h"
#include "tests/support/replay.h"
#include "tests/whatif/study_support.h"
#include "traces/scenario/scenario.h"

enum { US = 1000 };

static Edited edited;

static void forget_edited(void) { edited_free(&edited); }

TestSuite(ranks, .fini = forget_edited);
TestSuite(bucket, .fini = forget_edited);

static int64_t edited_ns(const Program *program, const char *edits) {
    edited_free(&edited);
    cr_assert(try_edits(program, edits, &edited), "%s", edited.error.message);
    cr_assert(
        simulate(&edited.run.program, (EngineOptions){0}, &edited.run.schedule, &edited.error));
    cr_assert(!edited.run.schedule.deadlocked, "%s", findings_text(&edited.run.schedule.findings));
    return edited.run.schedule.makespan_ns;
}

static const char *refusal(const char *yaml, const char *edits) {
    edited_free(&edited);
    cr_assert(!try_edits(program_from_yaml(yaml), edits, &edited), "%s was accepted", edits);
    return edited.error.message;
}

static int64_t collectives_on_first_rank(bool in_ns) {
    const Schedule *schedule = &edited.run.schedule;
    int64_t sum = 0;
    vec_each (i, &schedule->tasks) {
        const Task *task = &schedule->tasks.items[i];
        if (task->kind == TASK_COLLECTIVE && schedule->streams.items[task->stream].rank == 0) {
            sum += in_ns ? task->end_ns - task->start_ns : 1;
        }
    }
    return sum;
}

/* A job of two stages, two ranks wide, in Megatron's order. Only those that `listed` names are
 * written, and the others stand outside their groups. */
static const char *megatron_job(int replicas, bool (*listed)(int rank)) {
    const char *groups = "";
    const char *ranks = "";
    for (int rank = 0; rank < 4 * replicas; rank++) {
        int stage = rank / (2 * replicas), peer = (rank + 2 * replicas) % (4 * replicas);
        int firsts[] = {rank - rank % 2, rank % (2 * replicas), stage * 2 * replicas + rank % 2};
        int strides[] = {1, 2 * replicas, 2}, sizes[] = {2, 2, replicas};
        const char *const names[] = {"tp", "pp", "dp"};
        for (int g = 0; g < 3; g++) {
            const char *lists[] = {"", ""};
            for (int i = 0, member = firsts[g]; i < sizes[g]; i++, member += strides[g]) {
                lists[listed(member)] = kept_printf("%s%d, ", lists[listed(member)], member);
            }
            groups = rank != firsts[g] ? groups
                                       : kept_printf("%s  %s%d: {ranks: [%s], outside: [%s]}\n",
                                                     groups, names[g], rank, lists[1], lists[0]);
        }
        ranks =
            !listed(rank)
                ? ranks
                : kept_printf(
                      "%s  - rank: %d\n    threads:\n      main:\n"
                      "        - launch: {duration: %dus}\n"
                      "        - collective: {group: tp%d, op: all_reduce, bytes: 4MiB}\n"
                      "        - %s: {group: pp%d, peer: %d, bytes: 1MiB}\n"
                      "        - batch_send_recv: {group: pp%d, sends: [{peer: %d, bytes: 8}], "
                      "recvs: [{peer: %d, bytes: 8}]}\n"
                      "        - collective: {group: dp%d, op: reduce_scatter, bytes: 48MiB}\n"
                      "        - collective: {group: dp%d, op: all_gather, bytes: %dMiB}\n",
                      ranks, rank, 100 + 50 * stage, firsts[0], stage ? "recv" : "send", firsts[1],
                      peer, firsts[1], peer, peer, firsts[2], firsts[2], 48 / replicas);
    }
    return kept_printf("device: atlas-a2\ngroups:\n%sranks:\n%s", groups, ranks);
}

static bool every_rank(int rank) { return rank >= 0; }
static bool one_of_each_stage(int rank) { return rank == 0 || rank == 4; }
static bool first_rank(int rank) { return rank == 0; }

Test(ranks, gives_the_job_that_one_would_write_by_hand) {
    const int counts[] = {1, 2, 3, 12};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const char *edit = kept_printf("ranks: %d", 4 * counts[i]);
        int64_t by_hand_ns =
            simulate_yaml(megatron_job(counts[i], every_rank))->schedule.makespan_ns;
        expect_equal(edited_ns(program_from_yaml(megatron_job(2, every_rank)), edit), by_hand_ns);
        expect_equal(edited_ns(program_from_yaml(megatron_job(2, one_of_each_stage)), edit),
                     by_hand_ns);
        expect_equal(edited.run.program.ranks.count, 4 * counts[i]);
        expect_equal(edited.run.program.groups.count, 4 * counts[i] + 4);
    }
}

Test(ranks, a_scaled_job_can_be_written_and_read_back) {
    int64_t makespan_ns =
        edited_ns(program_from_yaml(megatron_job(2, one_of_each_stage)), "ranks: 24");
    Text text = {0};
    scenario_write(&edited.run.program, SCENARIO_STORED, &text);
    expect_equal(simulate_yaml(text_string(&text))->schedule.makespan_ns, makespan_ns);
    text_free(&text);
}

static const char ONE_OF_FOUR[] = "groups: {dp: {ranks: [0], outside: [1, 2, 3]}}\n"
                                  "streams: [s]\nbuffers: {grad: device}\n"
                                  "threads:\n  main:\n"
                                  "    - repeat: {times: 2, calls: [launch: {stream: s, name: "
                                  "step, duration: 50us, writes: [grad]}]}\n"
                                  "    - collective: {stream: s, group: dp, op: all_reduce, bytes: "
                                  "4000, duration: 109us, transfer: 9us, outside_from: 100us}\n";

Test(ranks, keeps_the_measured_transfer_and_drops_the_wait_for_outside_ranks) {
    const Program *program = program_from_yaml(ONE_OF_FOUR);
    expect_equal(edited_ns(program, "ranks: 4"), 109 * US);
    /* The model gives 6 us on four ranks, 7 us on eight and 4 us on two. */
    expect_equal(edited_ns(program, "ranks: 8"), 110 * US);
    expect_equal(edited_ns(program, "ranks: 2"), 106 * US);
}

Test(ranks, a_later_edit_reaches_every_rank_or_any_one) {
    const Program *program = program_from_yaml(ONE_OF_FOUR);
    expect_equal(edited_ns(program, "scale: {tasks: step, by: 0.5}"), 209 * US);
    expect_equal(edited_ns(program, "every_rank, scale: {tasks: step, by: 0.5}"), 159 * US);
    expect_equal(edited_ns(program, "ranks: 4, scale: {tasks: step, by: 0.5}"), 59 * US);
    expect_equal(
        edited_ns(program, "ranks: 4, scale: {tasks: {name: step, longer_than: 1us}, by: 0.5}"),
        59 * US);
    expect_equal(edited_ns(program, "ranks: 4, scale: {tasks: {name: step, rank: 3}, by: 2}"),
                 209 * US);
}

Test(ranks, every_rank_keeps_the_waiting_apart_from_the_transfer) {
    const char *json = ACLSIM("whatif", scenario_file(ONE_OF_FOUR), "--every-rank", "--scale",
                              "step=0.5", "--json")
                           .out;
    expect_equal(json_integer(json, "$.variants[0].critical_path.communication_ns"), 9 * US);
    expect_equal(json_integer(json, "$.variants[0].critical_path.waiting_ns"), 100 * US);
    expect_equal(json_integer(json, "$.variants[0].capped_ns"), 0);
}

Test(ranks, a_loss_that_the_wait_for_outside_ranks_hides_is_named) {
    const char *input = scenario_file(ONE_OF_FOUR);
    const char *hidden = ACLSIM("whatif", input, "--scale", "step=1.5").out;
    expect_contains(hidden, "1.000x");
    expect_contains(hidden, "only shortens the wait");
    expect_lacks(ACLSIM("whatif", input, "--scale", "step=1.5", "--every-rank").out,
                 "only shortens the wait");
}

Test(ranks, a_lone_rank_without_groups_is_one_of_many) {
    expect_equal(
        edited_ns(program_from_yaml("threads: {main: [collective: {op: all_reduce, bytes: 4000}]}"),
                  "ranks: 8"),
        7 * US);
}

static const char *pair_running(const char *group, const char *call) {
    return kept_printf("groups: {%s}\nranks: [&r {threads: {main: [%s]}}, *r]\n", group, call);
}

Test(ranks, refuses_what_cannot_be_scaled) {
    const char *sum = "collective: {group: dp, op: all_reduce, bytes: 8}";
    expect_contains(refusal("threads: {main: [launch: {duration: 1us}]}", "ranks: 8"),
                    "no collective here is data-parallel");
    expect_contains(
        refusal(pair_running("tp: [0, 1]", "collective: {group: tp, bytes: 8}"), "ranks: 8"),
        "no collective here is data-parallel");
    expect_contains(refusal(pair_running("dp: [0, 1]",
                                         "collective: {group: dp, op: all_reduce, duration: 1us}"),
                            "ranks: 8"),
                    "is not known");
    expect_contains(
        refusal(pair_running("dp: [0, 1]", "collective: {group: dp, op: all_to_all, bytes: 8}"),
                "ranks: 8"),
        "all-to-all across replicas");
    expect_contains(refusal(pair_running("dp: {ranks: [0, 1], outside: [2]}, x: [0, 1]",
                                         kept_printf("%s, collective: {group: x, bytes: 8}", sum)),
                            "ranks: 6"),
                    "nothing says whether it grows");
    expect_contains(refusal(pair_running("dp: [0, 1], ep: [0, 1]",
                                         kept_printf("%s, collective: {group: ep, bytes: 8}", sum)),
                            "ranks: 4"),
                    "neither within one replica");
    expect_contains(refusal(pair_running("dp: [0, 1]", sum), "ranks: {count: 4, captured: 8}"),
                    "a job of 2 ranks");
    expect_contains(refusal(megatron_job(2, every_rank), "ranks: 6"), "takes 4 ranks");
    expect_contains(refusal(megatron_job(2, first_rank), "ranks: 16"),
                    "no captured rank does the work of rank 4");
}

Test(ranks, one_captured_rank_on_its_own_eight_keeps_its_transfer_time) {
    Replay *replay = replay_open(shared_path("profiles/ddp-a2-text-level2/rank0_ascend_pt"));
    int64_t transfer_ns = 0;
    vec_each (id, &replay->program.calls) {
        const Call *call = &replay->program.calls.items[id];
        int64_t marked_ns = call_detail(&replay->program, call)->transfer_ns;
        transfer_ns += call->op != OP_COLLECTIVE ? 0 : marked_ns ? marked_ns : call->duration_ns;
    }
    edited_ns(&replay->program, "ranks: 8");
    expect_equal(collectives_on_first_rank(true), transfer_ns);
    /* The profiler's own table gives 4.04 ms of transit; the rest is handshakes. */
    expect_near(transfer_ns, 4300 * US, 400 * US);
    edited_ns(&replay->program, "ranks: 128");
    cr_expect(collectives_on_first_rank(true) > transfer_ns * 3 / 2);
    edited_ns(&replay->program, "bucket: 1GiB, ranks: 8");
    expect_equal(collectives_on_first_rank(false), 1);
    replay_close(replay);
}

Test(ranks, says_when_the_captured_size_is_a_guess) {
    const char *capture = shared_path("profiles/ddp-a2-text-level0/rank0_ascend_pt");
    expect_contains(json_text(ACLSIM("whatif", capture, "--ranks", "16", "--json").out,
                              "$.variants[0].unmodelled"),
                    "taken to have had 8");
    expect_text(
        json_text(
            ACLSIM("whatif", capture, "--edit", "ranks: {count: 16, captured: 8}", "--json").out,
            "$.variants[0].unmodelled"),
        "[]");
}

Test(ranks, prints_step_time_efficiency_and_a_range) {
    const char *scenario = scenario_file(ONE_OF_FOUR);
    const char *json = ACLSIM("whatif", scenario, "--ranks", "8", "--json").out;
    expect_equal(json_integer(json, "$.variants[0].ranks"), 8);
    expect_equal(json_integer(json, "$.variants[0].one_replica_ns"), 100 * US);
    expect_contains(json_text(json, "$.variants[0].efficiency"), "0.909");
    cr_expect(json_integer(json, "$.variants[0].range_ns[0]") < 109 * US);
    cr_expect(json_integer(json, "$.variants[0].range_ns[1]") > 111 * US);
    expect_contains(ACLSIM("whatif", scenario, "--ranks", "4,8").out, "8      110 us         91%");
}

/* Four gradients of 1,000 bytes, each ready 10 us after the last. `between` follows the second. */
static const Program *backward_pass(const char *between) {
    const char *calls = "";
    for (int i = 0; i < 4; i++) {
        calls = kept_printf("%s"
                            "        - launch: {stream: compute, duration: 10us, writes: [{buffer: "
                            "g, offset: %d, bytes: 1}]}\n"
                            "        - record: {event: ready, stream: compute}\n"
                            "        - wait: {event: ready, stream: comm}\n"
                            "        - collective: {stream: comm, group: dp, op: all_reduce, "
                            "bytes: 1000, writes: [{buffer: g, offset: %d, bytes: 1}]}\n"
                            "        - record: {event: done%d, stream: comm}\n%s",
                            calls, i, i, i, i == 1 ? between : "");
    }
    return program_from_yaml(kept_printf(
        "device: {base: ideal, link_latency: 20us}\ngroups: {dp: [0, 1]}\n"
        "ranks:\n  - &r\n    streams: [compute, comm]\n    buffers: {g: device, other: device}\n"
        "    events: {ready: ex, done0: ex, done1: ex, done2: ex, done3: ex}\n"
        "    threads:\n      main:\n%s"
        "        - repeat: {times: 4, calls: [wait: {event: done$i, stream: compute}, "
        "launch: {stream: compute, duration: 0us, reads: [{buffer: g, offset: $i, bytes: 1}]}]}\n  "
        "- *r\n",
        calls));
}

static void expect_no_hang_or_race(void) {
    Schedule checked;
    cr_assert(check_quickly(&edited.run.program, false, &checked, &edited.error));
    cr_expect(!findings_count(&checked.findings, SEVERITY_ERROR), "%s",
              findings_text(&checked.findings));
    schedule_free(&checked);
}

Test(bucket, trades_latency_for_overlap) {
    const Program *program = backward_pass("");
    expect_equal(edited_ns(program, "bucket: 1000"), (10 + 4 * 21) * US);
    expect_equal(edited_ns(program, "bucket: 2500"), (20 + 2 * 22) * US);
    expect_no_hang_or_race();
    expect_equal(edited_ns(program, "bucket: 1GiB"), (40 + 24) * US);
    expect_no_hang_or_race();
    expect_equal(collectives_on_first_rank(false), 1);
}

Test(bucket, closes_where_a_result_may_be_needed) {
    static const struct {
        const char *call;
        int buckets;
    } cases[] = {{"sync_stream: comm", 2},
                 {"sync_device", 2},
                 {"sync_event: done0", 2},
                 {"wait: {event: done1, stream: compute}", 2},
                 {"launch: {stream: comm, duration: 1us}", 2},
                 {"launch: {stream: comm, duration: 1us, reads: [{buffer: g, bytes: 1}]}", 2},
                 {"launch: {stream: comm, duration: 1us, reads: [other]}", 1},
                 {"collective: {stream: comm, group: dp, op: broadcast, bytes: 8}", 3},
                 {"sync_stream: compute", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        edited_ns(backward_pass(kept_printf("        - %s\n", cases[i].call)), "bucket: 1GiB");
        cr_expect(collectives_on_first_rank(false) == cases[i].buckets, "%s", cases[i].call);
        expect_no_hang_or_race();
    }
}

Test(bucket, every_member_makes_the_same_buckets) {
    const char *sum = "collective: {group: dp, op: all_reduce, bytes: 8}";
    edited_ns(program_from_yaml(
                  kept_printf("groups: {dp: [0, 1]}\nranks:\n  - threads: {main: [%s, %s, %s]}\n"
                              "  - threads: {main: [%s, sync_device, %s, %s]}\n",
                              sum, sum, sum, sum, sum, sum)),
              "bucket: 1MiB");
    expect_equal(collectives_on_first_rank(false), 2);
}

Test(bucket, says_what_it_cannot_do) {
    edited_ns(backward_pass(""), "bucket: 500");
    expect_contains(findings_text(&edited.run.program.findings), "not split");
    expect_contains(refusal("threads: {main: [launch: {duration: 1us}]}", "bucket: 1MiB"),
                    "no all-reduce");
}

Test(pipeline, one_forward_one_backward_has_its_textbook_bubble) {
    const char *json =
        ACLSIM("check", source_path("traces/examples/pipeline-1f1b.yaml"), "--json").out;
    expect_near(json_integer(json, "$.makespan_ns"), (8 + 4 - 1) * 3000 * US, 25 * US);
    expect_text(json_text(json, "$.check.coverage"), "proven");
    json = ACLSIM("run", source_path("traces/examples/deadlock-pipeline.yaml"), "--json").out;
    expect_contains(json, "waits in its send to rank 1, number 2");
    expect_contains(json, "in one batch_send_recv");
}

/* It runs only because each rank's two streams do not wait for each other. */
static const char CROSSED_TRANSFERS[] =
    "groups: {a: [0, 1], b: [0, 1]}\n"
    "streams: [s, t]\nranks:\n"
    "  - threads: {main: [send: {stream: s, group: a, peer: 1, bytes: 1000}, recv: {stream: t, "
    "group: b, peer: 1, bytes: 1000}]}\n"
    "  - threads: {main: [send: {stream: t, group: b, peer: 0, bytes: 1000}, recv: {stream: s, "
    "group: a, peer: 0, bytes: 1000}]}\n";

Test(ranks, no_edit_puts_transfers_in_an_order_that_hangs) {
    expect_contains(refusal(CROSSED_TRANSFERS, "streams: 1"), "would hang");
    expect_contains(refusal(CROSSED_TRANSFERS, "move: {tasks: send|recv, to: t}"), "would hang");
    const char *better = scratch_path("better.yaml");
    const char *scenario = scenario_file(CROSSED_TRANSFERS);
    expect_contains(ACLSIM("optimize", scenario, "--streams", "1", "-o", better).err, "would hang");
    expect_status(ACLSIM("optimize", scenario, "--streams", "2", "-o", better), 0);
    expect_status(ACLSIM("check", better), 0);
}

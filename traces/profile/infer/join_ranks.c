/* Decides how each collective, send and receive is replayed. Its recorded time has three parts:
 *
 * - Until its last captured member arrives. The replay derives that.
 * - Waiting for ranks outside the capture. Its own notify waits show that, and name the rank. Where
 *   they were not captured, it is whatever takes far longer than its bytes need.
 * - Transfer, which is the rest. */
#include "model/base/units.h"
#include "sim/program/collective_names.h"
#include "sim/program/unmodelled.h"
#include "traces/profile/infer/cut_collectives.h"
#include "traces/profile/infer/rank_groups.h"

/* The shortest time and the highest rate that one operation reached in one group. */
typedef struct {
    int64_t shortest_ns;
    int64_t bytes, bytes_ns; /* the fastest rate */
} TransferPace;

/* One task: a run of the members, which is longer than one only for a batch. */
typedef struct {
    const MeetingMember *member;
    const CapturedMeeting *meeting; /* NULL unless it is a collective that has captured peers */
    int64_t arrival_ns;             /* of the last captured rank that it needs */
    int64_t length_ns;              /* from then to the first end among them */
    uint32_t pace;
} JoinedTask;

typedef struct {
    CapturedMeetings found;
    RankGroups groups;
    Program *program;
    VEC(JoinedTask) tasks;
    VEC(TransferPace) paces;
    Map paces_by_operation;
    uint32_t guessed_pairs, guessed_waits, unsplit;
} RankJoiner;

static CollectivePlan *plan_of(const RankJoiner *joiner, const MeetingMember *member) {
    return &joiner->found.ranks[member->rank]
                .plans.items[member_task(&joiner->found, member)->detail];
}

static void plan_exchange(RankJoiner *joiner, const MeetingMember *member,
                          const CapturedMeeting *meeting) {
    static const CallOp ops[] = {
        [ROLE_SEND] = OP_SEND, [ROLE_RECEIVE] = OP_RECV, [ROLE_BATCH] = OP_BATCH_SEND_RECV};
    const MeetingMember *partner = meeting_partner(&joiner->found, meeting, member);
    CollectivePlan *plan = plan_of(joiner, member);
    uint32_t peer = joiner->program->ranks.items[partner->rank].number;
    bool receives = member_receives(member, partner);
    plan->op = ops[member->role];
    if (member->role == ROLE_BATCH) {
        batch_add_transfer(joiner->program, &plan->detail, (PeerTransfer){peer, receives});
        plan->detail.amount = 0;
    } else {
        plan->detail.peer = peer;
    }
    plan->detail.operation = 0;
    joiner->guessed_pairs += receives && member->peer == NONE && partner->peer == NONE;
}

static void add_member(RankJoiner *joiner, uint32_t index) {
    const MeetingMember *member = &joiner->found.members.items[index];
    const CapturedMeeting *meeting = &joiner->found.meetings.items[member->meeting];
    const CapturedCollective *collective = member_collective(&joiner->found, member);
    CollectivePlan *plan = plan_of(joiner, member);
    Span span = member_span(&joiner->found, member);
    if (!plan->op) {
        *plan = (CollectivePlan){
            .op = OP_COLLECTIVE,
            .detail = {.amount = collective->bytes,
                       .operation = collective_operation(joiner->program, collective->name)}};
        vec_push(&joiner->tasks, (JoinedTask){member, .arrival_ns = span.start_ns});
    }
    JoinedTask *task = vec_last(&joiner->tasks);
    Ref group = joiner->groups.by_meeting[member->meeting];
    bool is_joint = group && meeting->size > 1;
    plan->group = is_joint || plan->op == OP_COLLECTIVE ? group : plan->group;
    if (is_joint) {
        task->arrival_ns = max64(task->arrival_ns, meeting->shared.start_ns);
    }
    if (is_joint && member->role != ROLE_COLLECTIVE) {
        plan_exchange(joiner, member, meeting);
    } else if (is_joint) {
        task->meeting = meeting;
    }
    plan->duration_ns = max64(span.end_ns - task->arrival_ns, 0);
    task->length_ns =
        task->meeting ? max64(meeting->shared.end_ns - task->arrival_ns, 0) : plan->duration_ns;
}

/* Operations of unknown size are comparable only if a graph ran the same one again. */
static void note_pace(RankJoiner *joiner, JoinedTask *task) {
    const CapturedCollective *collective = member_collective(&joiner->found, task->member);
    const CollectivePlan *plan = plan_of(joiner, task->member);
    int64_t bytes = collective->bytes;
    uint64_t key = map_key(plan->group, bytes ? plan->detail.operation : collective->name);
    task->pace = map_intern(&joiner->paces_by_operation, key);
    if (task->pace == joiner->paces.count) {
        vec_push(&joiner->paces, (TransferPace){.shortest_ns = INT64_MAX});
    }
    TransferPace *pace = &joiner->paces.items[task->pace];
    pace->shortest_ns = min64(pace->shortest_ns, task->length_ns);
    if (bytes && (!pace->bytes || task->length_ns < scale64(pace->bytes_ns, bytes, pace->bytes))) {
        pace->bytes = bytes;
        pace->bytes_ns = task->length_ns;
    }
}

/* For a collective whose waits were not captured. 0 if it took about as long as it should. */
static int64_t inferred_wait_ns(const RankJoiner *joiner, const JoinedTask *task) {
    const CapturedCollective *collective = member_collective(&joiner->found, task->member);
    const TransferPace *pace = &joiner->paces.items[task->pace];
    int64_t latency_ns = min64(pace->shortest_ns, COLLECTIVE_LATENCY_NS);
    int64_t transfer_ns = collective->transit_ns ? latency_ns + collective->transit_ns
                          : collective->bytes
                              ? latency_ns + scale64(pace->bytes_ns, collective->bytes, pace->bytes)
                              : pace->shortest_ns;
    bool is_slow = task->length_ns > 2 * (transfer_ns + COLLECTIVE_LATENCY_NS);
    return is_slow ? task->length_ns - transfer_ns : 0;
}

/* The position of the outside rank that it waited for longest, or NONE. */
static uint32_t latest_outside_peer(const RankJoiner *joiner, const JoinedTask *task) {
    const CapturedCollective *collective = member_collective(&joiner->found, task->member);
    const Capture *capture = &joiner->found.ranks[task->member->rank].capture;
    CollectivePeer latest = {NONE};
    for (uint32_t i = 0; i < collective->peer_count; i++) {
        CollectivePeer peer = capture->communication.peers.items[collective->first_peer + i];
        if (peer.late_ns > latest.late_ns &&
            !(task->meeting &&
              meeting_has_position(&joiner->found, task->meeting, peer.position))) {
            latest = peer;
        }
    }
    return latest.position;
}

static void plan_outside_wait(RankJoiner *joiner, const JoinedTask *task) {
    const CapturedCollective *collective = member_collective(&joiner->found, task->member);
    CollectivePlan *plan = plan_of(joiner, task->member);
    uint32_t late = latest_outside_peer(joiner, task);
    int64_t derived_ns = task->arrival_ns - member_span(&joiner->found, task->member).start_ns;
    int64_t wait_ns = !collective->peer_count ? inferred_wait_ns(joiner, task)
                      : late != NONE          ? collective->waiting_ns - derived_ns
                                              : 0;
    int64_t transfer_ns = max64(plan->duration_ns - wait_ns, max64(plan->detail.transit_ns, 1));
    if (plan->duration_ns - transfer_ns <= COLLECTIVE_LATENCY_NS) {
        return;
    }
    plan->detail.transfer_ns = transfer_ns;
    plan->detail.late_rank = rank_groups_outside_number(&joiner->groups, plan->group, late) + 1;
}

static void plan_task(RankJoiner *joiner, const JoinedTask *task) {
    const CapturedCollective *collective = member_collective(&joiner->found, task->member);
    CollectivePlan *plan = plan_of(joiner, task->member);
    plan->detail.transit_ns = min64(collective->transit_ns, plan->duration_ns);
    if (collective->is_partial) {
        program_add_note(joiner->program,
                         "The capture begins or ends inside a collective. The part that it "
                         "holds is replayed as " CUT_COLLECTIVE_NAME ", without peers.");
    }
    if (plan->op != OP_COLLECTIVE || collective->is_partial ||
        (plan->group && !rank_groups_may_lack_members(&joiner->groups, plan->group))) {
        return;
    }
    if (plan->group) {
        plan_outside_wait(joiner, task);
    }
    if (!task->meeting && !collective->peer_count && !collective->transit_ns) {
        bool has_rate = plan->group && collective->bytes && task->member->role == ROLE_COLLECTIVE;
        bool may_wait = plan->duration_ns > COLLECTIVE_LATENCY_NS && !plan->detail.transfer_ns;
        joiner->guessed_waits += has_rate || plan->detail.transfer_ns;
        joiner->unsplit += !has_rate && may_wait;
    }
}

static void report_guesses(const RankJoiner *joiner) {
    if (joiner->guessed_pairs) {
        program_add_note(joiner->program,
                         "The capture names no peers for %s send%s, so each is paired with its "
                         "receive by order and end times.",
                         count_text(joiner->guessed_pairs).text, plural(joiner->guessed_pairs));
    }
    if (joiner->guessed_waits) {
        program_add_note(
            joiner->program,
            "No peer was captured for %s collective%s, and no notify waits: waiting is "
            "told from transfer only by the group's best rate.",
            count_text(joiner->guessed_waits).text, plural(joiner->guessed_waits));
    }
    if (joiner->unsplit) {
        Finding *finding = program_add_unmodelled(
            joiner->program, (Place){0},
            "no peer was captured for %s communication task%s, and nothing tells waiting from "
            "transfer there, so all of that time counts as transfer",
            count_text(joiner->unsplit).text, plural(joiner->unsplit));
        finding_set_help(finding, "Give the other ranks' captures too, or profile at level 1.");
    }
}

void join_ranks(Rebuild *ranks, uint32_t count) {
    RankJoiner joiner = {.found = meetings_find(ranks, count), .program = ranks[0].capture.program};
    joiner.groups = rank_groups_make(&joiner.found, count);
    vec_reserve(&joiner.tasks, 1);
    for (uint32_t rank = 0; rank < count; rank++) {
        vec_lengthen(&ranks[rank].plans, ranks[rank].capture.collectives.count, 0);
    }
    vec_each (i, &joiner.found.members) {
        add_member(&joiner, i);
    }
    vec_each (i, &joiner.tasks) {
        note_pace(&joiner, &joiner.tasks.items[i]);
    }
    vec_each (i, &joiner.tasks) {
        plan_task(&joiner, &joiner.tasks.items[i]);
    }
    report_guesses(&joiner);
    rank_groups_free(&joiner.groups);
    meetings_free(&joiner.found);
    vec_free(&joiner.tasks);
    vec_free(&joiner.paces);
    map_free(&joiner.paces_by_operation);
}

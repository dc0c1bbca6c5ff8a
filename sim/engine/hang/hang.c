#include "sim/engine/hang/hang.h"

#include "sim/engine/calls/peer_timers.h"
#include "sim/engine/hang/blockage.h"

enum { NOTES_SHOWN = 12, TIMEOUTS_EXPLAINED = 32 };

/* The nodes are numbered as nth_actor numbers the actors. */
typedef struct {
    Blockage blockage;
    uint32_t next;                      /* its holder, or an actor with the same wait; or NONE */
    uint32_t first_waiter, next_waiter; /* the nodes whose `next` it is */
    uint32_t walk;                      /* the walk that reached it first, from 1 */
    bool is_root;
} BlockedActor;

typedef struct {
    Inquiry inquiry;
    BlockedActor *nodes;
    uint32_t node_count;
    Findings findings;
} Diagnosis;

static uint32_t node_of(const Engine *engine, Actor actor) {
    return actor.index == NONE || !actor.is_thread ? actor.index
                                                   : engine->streams.count + actor.index;
}

static Blockage blockage_of(Inquiry *inquiry, Actor actor) {
    return actor.is_thread ? thread_blockage(inquiry, thread_at(inquiry->engine, actor.index))
                           : stream_blockage(inquiry, stream_at(inquiry->engine, actor.index));
}

static bool has_open_block(const Engine *engine, const Thread *thread) {
    vec_each (i, &thread->frames) {
        if (engine->program->blocks.items[thread->frames.items[i].block].open) {
            return true;
        }
    }
    return false;
}

static Inquiry inquiry_begin(Engine *engine) {
    Inquiry inquiry = {.engine = engine, .producers = producers_index(engine)};
    vec_each (i, &engine->threads) {
        inquiry.future_is_unknown |= has_open_block(engine, thread_at(engine, i));
    }
    return inquiry;
}

static void inquiry_end(Inquiry *inquiry) {
    producers_free(&inquiry->producers);
    findings_free(&inquiry->verdicts);
    vec_each (i, &inquiry->attendances) {
        vec_free(&inquiry->attendances.items[i].absent);
        vec_free(&inquiry->attendances.items[i].late);
    }
    vec_free(&inquiry->attendances);
    map_free(&inquiry->attendances_by_meeting);
}

/* A stopped stream and an idle callback loop are at rest, unless something waits for them. */
static bool is_unfinished(const Engine *engine, Actor actor) {
    if (actor.is_thread) {
        const Thread *thread = thread_at(engine, actor.index);
        return thread->phase == THREAD_BLOCKED && !(thread->call.flags & CALL_LOOP);
    }
    StreamPhase phase = stream_at(engine, actor.index)->phase;
    return phase != STREAM_IDLE && phase != STREAM_STOPPED;
}

static void link_nodes(Diagnosis *diagnosis) {
    Engine *engine = diagnosis->inquiry.engine;
    for (uint32_t i = 0; i < diagnosis->node_count; i++) {
        Blockage blockage = blockage_of(&diagnosis->inquiry, nth_actor(engine, i));
        Actor next = blockage.holder.index == NONE ? blockage.same_as : blockage.holder;
        diagnosis->nodes[i] = (BlockedActor){
            blockage, blockage.is_blocked ? node_of(engine, next) : NONE, NONE, NONE};
    }
    for (uint32_t i = diagnosis->node_count; i-- > 0;) {
        BlockedActor *node = &diagnosis->nodes[i];
        if (node->next != NONE && !diagnosis->nodes[node->next].blockage.is_blocked) {
            node->next = NONE;
        }
        if (node->next != NONE) {
            node->next_waiter = diagnosis->nodes[node->next].first_waiter;
            diagnosis->nodes[node->next].first_waiter = i;
        }
    }
}

static Diagnosis diagnosis_begin(Engine *engine) {
    Diagnosis diagnosis = {.inquiry = inquiry_begin(engine), .node_count = actor_count(engine)};
    diagnosis.nodes = NEW_ARRAY(BlockedActor, diagnosis.node_count);
    link_nodes(&diagnosis);
    return diagnosis;
}

static void diagnosis_end(Diagnosis *diagnosis) {
    free(diagnosis->nodes);
    findings_free(&diagnosis->findings);
    inquiry_end(&diagnosis->inquiry);
}

static bool awaits_peers(const Engine *engine, uint32_t node) {
    return node < engine->streams.count && stream_at(engine, node)->phase == STREAM_AWAITS_PEERS;
}

/* Says what a real job would show of this hang. A call that sets its own limit gets a finding. */
static void note_peer_timer(Diagnosis *diagnosis, const Ids *stuck) {
    Engine *engine = diagnosis->inquiry.engine;
    const Stream *first = NULL;
    PeerLimit limit = {0};
    vec_each (i, stuck) {
        const Stream *stream =
            awaits_peers(engine, stuck->items[i]) ? stream_at(engine, stuck->items[i]) : NULL;
        PeerLimit own = stream ? peer_limit(engine, stream) : (PeerLimit){0};
        if (own.limit_ns && (!first || own.limit_ns < limit.limit_ns)) {
            first = stream;
            limit = own;
        }
    }
    if (!first) {
        return;
    }
    CallId call = head_entry(first)->call;
    const char *sentence =
        phrase(engine, "on a device, %s gives up after %s with %s; raising %s only delays that",
               stream_phrase(engine, first->id), duration_text(limit.limit_ns).text,
               code_phrase(engine, limit.code), limit.setting);
    if (call_at(engine, call)->flags & CALL_HAS_TIMEOUT) {
        findings_add(&engine->schedule.findings, FINDING_TIMEOUT, limit.code,
                     place_of(engine, call), "%s, since it is part of a hang", sentence);
    } else {
        finding_add_note(vec_last(&diagnosis->findings), (Place){0}, "%s", sentence);
    }
}

static void add_arrow(Diagnosis *diagnosis, uint32_t index, uint32_t finding) {
    Engine *engine = diagnosis->inquiry.engine;
    const BlockedActor *node = &diagnosis->nodes[index];
    vec_push(&engine->schedule.wait_for, (WaitFor){.waiter = nth_actor(engine, index),
                                                   .holder = node->blockage.holder,
                                                   .task = node->blockage.task,
                                                   .call = node->blockage.call,
                                                   .finding = finding,
                                                   .is_root = node->is_root,
                                                   .what = string_copy(node->blockage.what)});
}

/* Lists, nearest first, everything that is stuck behind the root. `stuck` starts as the root. */
static void add_consequences(Diagnosis *diagnosis, Ids *stuck, uint32_t index, bool adds_notes) {
    Finding *finding = &diagnosis->findings.items[index];
    uint32_t roots = stuck->count;
    vec_each (i, stuck) {
        BlockedActor *node = &diagnosis->nodes[stuck->items[i]];
        node->walk = NONE;
        add_arrow(diagnosis, stuck->items[i], index);
        if (adds_notes && i >= roots && i < roots + NOTES_SHOWN) {
            finding_add_note(finding, place_of(diagnosis->inquiry.engine, node->blockage.call),
                             "as a result, %s", node->blockage.sentence);
        }
        for (uint32_t waiter = node->first_waiter; waiter != NONE;
             waiter = diagnosis->nodes[waiter].next_waiter) {
            if (!diagnosis->nodes[waiter].is_root) {
                vec_push(stuck, waiter);
            }
        }
    }
    if (adds_notes && stuck->count > roots + NOTES_SHOWN) {
        finding_add_note(finding, (Place){0},
                         "and %u more streams and threads are stuck behind these",
                         stuck->count - roots - NOTES_SHOWN);
    }
}

static const char *cycle_message(Engine *engine, const Ids *cycle) {
    const char *first = actor_phrase(engine, nth_actor(engine, cycle->items[0]));
    if (cycle->count == 1) {
        return phrase(engine, "%s waits for itself", first);
    }
    const char *second = actor_phrase(engine, nth_actor(engine, cycle->items[1]));
    if (cycle->count == 2) {
        return phrase(engine, "%s and %s wait for each other", first, second);
    }
    return phrase(engine, "%s, %s and %s wait for one another in a cycle", first, second,
                  cycle->count == 3 ? actor_phrase(engine, nth_actor(engine, cycle->items[2]))
                                    : phrase(engine, "%u more", cycle->count - 2));
}

static void report_cycle(Diagnosis *diagnosis, uint32_t on_cycle, Ids *cycle) {
    Engine *engine = diagnosis->inquiry.engine;
    BlockedActor *nodes = diagnosis->nodes;
    uint32_t culprit = on_cycle;
    for (uint32_t at = nodes[on_cycle].next; at != on_cycle; at = nodes[at].next) {
        culprit = nodes[at].blockage.blame > nodes[culprit].blockage.blame ? at : culprit;
    }
    for (uint32_t at = culprit; at != culprit || !cycle->count; at = nodes[at].next) {
        nodes[at].is_root = true;
        vec_push(cycle, at);
        /* A lost record on the cycle is why that wait needs the next one, so it comes first. */
        if (nodes[at].blockage.verdict != NONE) {
            findings_add_copy(&diagnosis->findings,
                              &diagnosis->inquiry.verdicts.items[nodes[at].blockage.verdict]);
        }
    }
    const Blockage *blamed = &nodes[culprit].blockage;
    Finding *finding =
        findings_add(&diagnosis->findings, FINDING_DEADLOCK, 0, place_of(engine, blamed->call),
                     "%s", cycle_message(engine, cycle));
    /* Where the blamed wait names no call, as at a full queue, the next one that does is to change.
     */
    Place help_place = {0};
    vec_each (i, cycle) {
        const Blockage *blockage = &nodes[cycle->items[i]].blockage;
        help_place = help_place.line ? help_place : blockage->help_place;
        finding_add_note(finding, place_of(engine, blockage->call), "%s", blockage->sentence);
    }
    finding_set_help(finding, "%s",
                     blamed->help ? blamed->help
                                  : "make one of these wait only after it has released the others");
    finding_set_help_place(finding, help_place);
}

static void report_dead_end(Diagnosis *diagnosis, uint32_t index, Ids *root) {
    BlockedActor *node = &diagnosis->nodes[index];
    node->is_root = true;
    vec_push(root, index);
    if (node->blockage.verdict != NONE) {
        findings_add_copy(&diagnosis->findings,
                          &diagnosis->inquiry.verdicts.items[node->blockage.verdict]);
    } else {
        findings_add(&diagnosis->findings, FINDING_MISSING_RECORD, 0,
                     place_of(diagnosis->inquiry.engine, node->blockage.call),
                     "%s, which never comes", node->blockage.sentence);
    }
}

/* A reader whose findings stand for calls that it could not give knows better why a stream stops at
 * the line of such a finding. `at` is a dead end or lies on a cycle. NULL if there is no finding.
 */
static const Finding *find_readers_cause(const Diagnosis *diagnosis, uint32_t at) {
    Engine *engine = diagnosis->inquiry.engine;
    const Findings *known = &engine->program->findings;
    if (!engine->program->input->findings_leave_gaps || !known->count) {
        return NULL;
    }
    uint32_t node = at;
    do {
        Place place = place_of(engine, diagnosis->nodes[node].blockage.call);
        if (node < engine->streams.count && place.line &&
            finding_severity(known->items[0].kind) == SEVERITY_ERROR &&
            place_equal(place, known->items[0].place)) {
            return &known->items[0];
        }
        node = diagnosis->nodes[node].next;
    } while (node != NONE && node != at);
    return NULL;
}

/* Several dead ends may share the one finding. */
static void report_readers_cause(Diagnosis *diagnosis, uint32_t at, const Finding *cause) {
    Ids stuck = {0};
    for (; at != NONE && !diagnosis->nodes[at].is_root; at = diagnosis->nodes[at].next) {
        diagnosis->nodes[at].is_root = true;
        vec_push(&stuck, at);
    }
    add_consequences(diagnosis, &stuck, findings_add_once(&diagnosis->findings, cause), false);
    vec_free(&stuck);
}

/* Follows the holders from one node, and reports the root there unless it has been reported. */
static void report_root_behind(Diagnosis *diagnosis, uint32_t start) {
    BlockedActor *nodes = diagnosis->nodes;
    uint32_t at = start;
    for (; !nodes[at].walk && nodes[at].next != NONE; at = nodes[at].next) {
        nodes[at].walk = start + 1;
    }
    bool is_new = !nodes[at].walk || nodes[at].walk == start + 1;
    const Finding *cause = is_new ? find_readers_cause(diagnosis, at) : NULL;
    Ids stuck = {0};
    if (cause) {
        report_readers_cause(diagnosis, at, cause);
    } else if (nodes[at].walk == start + 1) {
        report_cycle(diagnosis, at, &stuck);
    } else if (!nodes[at].walk) {
        report_dead_end(diagnosis, at, &stuck);
    }
    if (stuck.count) {
        add_consequences(diagnosis, &stuck, diagnosis->findings.count - 1, true);
        note_peer_timer(diagnosis, &stuck);
    }
    vec_free(&stuck);
}

/* With a thread that may yet call anything, no wait is known to last for ever. */
static bool report_truncation(Engine *engine, uint32_t unfinished) {
    vec_each (i, &engine->threads) {
        const Thread *thread = thread_at(engine, i);
        if (thread->phase != THREAD_RESTING || !thread->frames.count) {
            continue;
        }
        if (!findings_find(&engine->program->findings, FINDING_TRUNCATED)) {
            Finding *finding =
                findings_add(&engine->schedule.findings, FINDING_TRUNCATED, 0,
                             place_of(engine, thread->row.call),
                             "the input ends while %s is still running; the %u wait%s left open "
                             "may have passed later",
                             thread_phrase(engine, i), unfinished, plural(unfinished));
            finding_set_help(finding, "to see a hang, capture until every thread has blocked");
        }
        return true;
    }
    return false;
}

/* A log ends inside a sync, and nothing in it explains why. */
static void report_unreturned_sync(Engine *engine) {
    const Findings *known = &engine->program->findings;
    if (findings_find(known, FINDING_TRUNCATED) || findings_find(known, FINDING_TIMEOUT)) {
        return;
    }
    vec_each (i, &engine->threads) {
        const Thread *thread = thread_at(engine, i);
        if (thread->call.op == OP_SYNC_STREAM && (thread->call.flags & CALL_ENDLESS)) {
            Finding *finding = findings_add(
                &engine->schedule.findings, FINDING_TRUNCATED, 0,
                place_of(engine, thread->row.call),
                "the input ends while %s is in this sync, and shows no wait that would block it",
                thread_phrase(engine, i));
            finding_set_help(finding,
                             "a kernel or a collective may still have been running; if the "
                             "job hangs, let it log for over three minutes");
            return;
        }
    }
}

static void put_first(Engine *engine, Findings *first) {
    findings_add_all(first, &engine->schedule.findings);
    findings_free(&engine->schedule.findings);
    engine->schedule.findings = *first;
    *first = (Findings){0};
}

void hang_diagnose(Engine *engine) {
    uint32_t unfinished = 0;
    for (uint32_t i = 0; i < actor_count(engine); i++) {
        unfinished += is_unfinished(engine, nth_actor(engine, i));
    }
    if (engine->ended_cycles.count) {
        put_first(engine, &engine->ended_cycles);
    }
    if (unfinished == 0) {
        report_unreturned_sync(engine);
    }
    if (unfinished == 0 || report_truncation(engine, unfinished)) {
        return;
    }
    Diagnosis diagnosis = diagnosis_begin(engine);
    for (uint32_t i = 0; i < diagnosis.node_count; i++) {
        if (is_unfinished(engine, nth_actor(engine, i)) && diagnosis.nodes[i].blockage.is_blocked) {
            report_root_behind(&diagnosis, i);
        }
    }
    engine->schedule.deadlocked = true;
    put_first(engine, &diagnosis.findings);
    diagnosis_end(&diagnosis);
}

/* Whether the blocked actor will go on whatever its holder does, or its holder can move. */
static bool will_move(const Diagnosis *diagnosis, uint32_t index) {
    const Engine *engine = diagnosis->inquiry.engine;
    const BlockedActor *node = &diagnosis->nodes[index];
    Alarm alarm = *actor_alarm(engine, nth_actor(engine, index));
    bool has_timer =
        alarm != ALARM_NEVER &&
        (!awaits_peers(engine, index) || peer_group_has_failed(engine, stream_at(engine, index)));
    return node->blockage.is_blocked &&
           (has_timer || (node->next == NONE && node->blockage.holder.index != NONE));
}

bool hang_stops_timer(Engine *engine, uint32_t stream) {
    if (!awaits_peers(engine, stream) || peer_group_has_failed(engine, stream_at(engine, stream))) {
        return false;
    }
    Diagnosis diagnosis = diagnosis_begin(engine);
    Ids delayed = {0}; /* the actors that are only kept waiting */
    for (uint32_t i = 0; i < diagnosis.node_count; i++) {
        if (will_move(&diagnosis, i)) {
            diagnosis.nodes[i].walk = 1;
            vec_push(&delayed, i);
        }
    }
    vec_each (i, &delayed) {
        for (uint32_t waiter = diagnosis.nodes[delayed.items[i]].first_waiter; waiter != NONE;
             waiter = diagnosis.nodes[waiter].next_waiter) {
            if (!diagnosis.nodes[waiter].walk++) {
                vec_push(&delayed, waiter);
            }
        }
    }
    bool hangs = !diagnosis.nodes[stream].walk;
    vec_each (i, &engine->streams) {
        if (hangs && awaits_peers(engine, i) && !diagnosis.nodes[i].walk) {
            stream_at(engine, i)->alarm = ALARM_NEVER;
        }
    }
    vec_free(&delayed);
    diagnosis_end(&diagnosis);
    return hangs;
}

static void keep_cycle_between_ranks(Diagnosis *diagnosis, uint32_t start) {
    Engine *engine = diagnosis->inquiry.engine;
    bool has_peers = false;
    uint32_t at = start;
    for (; at != NONE && !diagnosis->nodes[at].walk++; at = diagnosis->nodes[at].next) {
        has_peers |= awaits_peers(engine, at);
    }
    if (at == start && has_peers) {
        Ids cycle = {0};
        report_cycle(diagnosis, start, &cycle);
        finding_add_note(vec_last(&diagnosis->findings), (Place){0},
                         "only the timeout of %s ends this",
                         actor_phrase(engine, nth_actor(engine, start)));
        findings_add_all(&engine->ended_cycles, &diagnosis->findings);
        vec_free(&cycle);
    }
}

static void name_late_actor(Engine *engine, Actor actor, Finding *finding) {
    const char *who = actor_phrase(engine, actor);
    if (actor.is_thread) {
        const Thread *thread = thread_at(engine, actor.index);
        bool in_call = thread->row.call != NONE && thread->row.end_ns > engine->now_ns;
        finding_add_note(finding, place_of(engine, in_call ? thread->row.call : thread->next_call),
                         "%s is late: it is still %s", who,
                         in_call ? phrase(engine, "in %s", call_phrase(engine, thread->row.call))
                                 : "running");
        return;
    }
    const Stream *stream = stream_at(engine, actor.index);
    if (stream->head < stream->tail && head_entry(stream)->task != NONE) {
        finding_add_note(finding, place_of(engine, head_entry(stream)->call),
                         "%s is late: it is still at %s", who,
                         task_phrase(engine, head_entry(stream)->task));
    }
}

void hang_explain_lateness(Engine *engine, Actor waiter, Finding *finding) {
    if (engine->timeouts.count + engine->calls.peer_timeouts.count >= TIMEOUTS_EXPLAINED) {
        return;
    }
    Inquiry inquiry = inquiry_begin(engine);
    Ids seen = {0};
    for (Actor at = waiter; at.index != NONE && seen.count < NOTES_SHOWN &&
                            ids_find(&seen, node_of(engine, at)) == NONE;) {
        Blockage blockage = blockage_of(&inquiry, at);
        if (!blockage.is_blocked) {
            name_late_actor(engine, at, finding);
            break;
        }
        bool hopeless = blockage.holder.index == NONE && blockage.verdict != NONE;
        finding_add_note(finding, place_of(engine, blockage.call), "%s",
                         hopeless ? inquiry.verdicts.items[blockage.verdict].message
                                  : blockage.sentence);
        vec_push(&seen, node_of(engine, at));
        at = blockage.holder;
    }
    vec_free(&seen);
    inquiry_end(&inquiry);
    if (engine->program->groups.count) {
        Diagnosis diagnosis = diagnosis_begin(engine);
        keep_cycle_between_ranks(&diagnosis, node_of(engine, waiter));
        diagnosis_end(&diagnosis);
    }
}

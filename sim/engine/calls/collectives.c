#include "sim/engine/calls/collectives.h"

#include "sim/engine/calls/calls.h"
#include "sim/engine/calls/flights.h"
#include "sim/engine/calls/peer_timers.h"
#include "sim/engine/calls/transfers.h"
#include "sim/engine/timing.h"
#include "sim/program/communication.h"

void collectives_adopt(Engine *engine) {
    for (uint32_t group = engine->calls.groups.count; group < engine->program->groups.count;
         group++) {
        const Ids *members = &engine->program->groups.items[group];
        GroupState state = {.timeout = NONE};
        vec_lengthen(&state.latest, members->count, 0xff);
        vec_lengthen(&state.issued, members->count, 0);
        vec_lengthen(&state.ended_ns, members->count, 0);
        vec_push(&engine->calls.groups, state);
        vec_each (i, members) {
            map_put(&engine->calls.members,
                    map_key(group, engine->program->ranks.items[members->items[i]].number), i);
        }
    }
}

void collectives_free(Engine *engine) {
    CallState *state = &engine->calls;
    vec_each (i, &state->groups) {
        vec_free(&state->groups.items[i].meetings);
        vec_free(&state->groups.items[i].issued);
        vec_free(&state->groups.items[i].latest);
        vec_free(&state->groups.items[i].ended_ns);
    }
    vec_each (i, &state->channels) {
        vec_free(&state->channels.items[i].pairings);
    }
    vec_free(&state->groups);
    vec_free(&state->exchanges);
    vec_free(&state->peer_timeouts);
    vec_free(&state->flights);
    vec_free(&state->pairings);
    vec_free(&state->channels);
    map_free(&state->channels_by_key);
    map_free(&state->members);
}

uint32_t collective_position(const Engine *engine, Ref group, uint32_t rank_number) {
    return map_get(&engine->calls.members,
                   map_key(engine->program->objects.items[group].index, rank_number));
}

static uint32_t member_of(const Engine *engine, CallId call, uint32_t rank) {
    return collective_position(engine, call_at(engine, call)->object,
                               engine->program->ranks.items[rank].number);
}

static CollectiveKind kind_of(const Engine *engine, CallId call) {
    return collective_kind(program_text(engine->program, detail_at(engine, call)->operation));
}

static void report_unmodelled_operation(Engine *engine, const Thread *thread) {
    const Program *program = engine->program;
    CallId call = thread->row.call;
    Name operation = detail_at(engine, call)->operation;
    if (program->input->is_authored && call_lacks_peer(program, &thread->call)) {
        Finding *finding = report_once(
            engine, FINDING_UNMODELLED, 0, call,
            "'op: %s' names no peer, so it is run as a collective of all of %s",
            program_text(program, operation), object_phrase(engine, thread->call.object));
        if (finding) {
            finding_set_help(finding,
                             "write it as a call of its own, such as send: {group: G, peer: N}");
        }
    } else if (operation && thread->call.duration_ns == NO_TIME &&
               kind_of(engine, call) == COLLECTIVE_OTHER) {
        report_once(engine, FINDING_UNMODELLED, 0, call,
                    "the operation '%s' is unknown, and is costed as a broadcast",
                    program_text(program, operation));
    }
}

Code call_collective(Engine *engine, Thread *thread) {
    Stream *stream = NULL;
    Code code = find_open_stream(engine, thread, &stream);
    if (code) {
        return code;
    }
    Ref group = thread->call.object;
    if (group && member_of(engine, thread->row.call, thread->rank) == NONE) {
        return refuse(engine, thread, CODE_INVALID_PARAM, NULL, "rank %u is no member of %s",
                      engine->program->ranks.items[thread->rank].number,
                      object_phrase(engine, group));
    }
    QueueEntry entry = entry_make(group ? ACTION_COLLECTIVE : ACTION_RUN, thread->row.call);
    entry.duration_ns = submit_duration_ns(engine, thread);
    Cores cores =
        task_cores_held(&(CostedTask){NULL, engine->program, thread->figures, &thread->call});
    entry.flags = cores.cube || cores.vector || cores.ai_cpu ? ENTRY_CLAIMS : 0;
    code = submit(engine, thread, stream, entry);
    if (code == CODE_OK) {
        report_unmodelled_operation(engine, thread);
    }
    return code;
}

Code call_send(Engine *engine, Thread *thread) {
    uint32_t peer = thread_detail(engine, thread)->peer;
    if (thread->call.object && peer == engine->program->ranks.items[thread->rank].number) {
        return refuse(engine, thread, CODE_INVALID_PARAM,
                      "only a batch_send_recv may pair a rank with itself",
                      "rank %u names itself as its peer", peer);
    }
    return call_collective(engine, thread);
}

Code call_recv(Engine *engine, Thread *thread) { return call_send(engine, thread); }

Code call_batch_send_recv(Engine *engine, Thread *thread) {
    return call_collective(engine, thread);
}

static bool head_is_exchange(const Engine *engine, const Stream *stream) {
    return op_is_point_to_point(call_at(engine, head_entry(stream)->call)->op);
}

uint32_t collective_issue(Engine *engine, const Stream *stream, CallId call) {
    if (op_is_point_to_point(call_at(engine, call)->op)) {
        return exchange_issue(engine, stream, stream->last_submitted);
    }
    GroupState *group = collective_group(engine, call);
    uint32_t sequence = group->issued.items[member_of(engine, call, stream->rank)]++;
    if (sequence == group->meetings.count) {
        uint32_t kind = 1U << kind_of(engine, call);
        vec_push(&group->meetings,
                 (Meeting){0, NONE, group->linked_kinds & kind ? NONE : stream->last_submitted});
        group->linked_kinds |= kind;
    } else if (group->meetings.items[sequence].link_builder != NONE) {
        peer_check_connect(engine, group->meetings.items[sequence].link_builder,
                           stream->last_submitted);
    }
    return sequence;
}

static Meeting *collective_meeting(const Engine *engine, const Stream *stream) {
    const QueueEntry *entry = head_entry(stream);
    return &collective_group(engine, entry->call)->meetings.items[entry->link];
}

Mismatch collective_mismatch(const Engine *engine, const Stream *a, const Stream *b) {
    const Program *program = engine->program;
    const CallDetail *one = detail_at(engine, head_entry(a)->call);
    const CallDetail *other = detail_at(engine, head_entry(b)->call);
    if (one->operation != other->operation) {
        CollectiveKind kind = kind_of(engine, head_entry(a)->call);
        if (kind == COLLECTIVE_OTHER || kind != kind_of(engine, head_entry(b)->call)) {
            return MISMATCH_OPERATION;
        }
    }
    if (!sizes_agree(one->amount, other->amount) &&
        !collective_sizes_vary(program_text(program, one->operation))) {
        return MISMATCH_SIZE;
    }
    if (one->data_type && other->data_type && one->data_type != other->data_type) {
        return MISMATCH_DATA_TYPE;
    }
    return one->peer != other->peer ? MISMATCH_ROOT : MISMATCH_NONE;
}

uint32_t collective_find_mismatch(const Engine *engine, const Stream *stream) {
    uint32_t other = collective_meeting(engine, stream)->first_waiter;
    while (other != NONE && !collective_mismatch(engine, stream, stream_at(engine, other))) {
        other = stream_at(engine, other)->next_waiter;
    }
    return other;
}

uint32_t collective_speaker(const Engine *engine, const Stream *stream) {
    uint32_t first = collective_meeting(engine, stream)->first_waiter;
    uint32_t id = first;
    while (id != NONE && !detail_at(engine, head_entry(stream_at(engine, id))->call)->amount) {
        id = stream_at(engine, id)->next_waiter;
    }
    return id == NONE ? first : id;
}

/* In AIV mode it is a kernel, which the op timeout ends even while it moves its bytes. */
static bool cut_by_op_timeout(Engine *engine, Stream *stream, int64_t *end_ns) {
    QueueEntry *entry = head_entry(stream);
    int64_t limit_ns = engine->ranks.items[stream->rank]->op_timeout_ns;
    int64_t start_ns = task_at(engine, entry->task)->start_ns;
    if (!limit_ns || *end_ns - start_ns <= limit_ns || engine->options.stepped ||
        communication_mode(engine->program, stream->figures, call_at(engine, entry->call)) !=
            HCCL_MODE_AIV) {
        return false;
    }
    entry->flags |= ENTRY_OVERRUNS;
    entry->duration_ns = limit_ns;
    *end_ns = max64(start_ns + limit_ns, engine->now_ns);
    return true;
}

void collective_run(Engine *engine, Stream *stream, TaskId last_arrival, int64_t duration_ns) {
    const QueueEntry *entry = head_entry(stream);
    int64_t *ended_ns = &collective_group(engine, entry->call)
                             ->ended_ns.items[member_of(engine, entry->call, stream->rank)];
    *ended_ns = timing_collective_end_ns(detail_at(engine, entry->call), duration_ns,
                                         engine->now_ns, *ended_ns);
    Cause cause = cause_make(CAUSE_PEER, entry->task == last_arrival ? NONE : last_arrival);
    if (!cut_by_op_timeout(engine, stream, ended_ns) &&
        flight_start(engine, stream, last_arrival, *ended_ns - engine->now_ns)) {
        task_at(engine, entry->task)->released_by = cause;
    } else {
        stream_release(engine, stream, cause, *ended_ns);
    }
}

/* Every member follows every other's arrival; going through the last keeps that linear. */
static void observe_meeting(Engine *engine, const Stream *last, uint32_t first) {
    TaskId last_task = head_entry(last)->task;
    for (uint32_t id = first; id != NONE; id = stream_at(engine, id)->next_waiter) {
        stream_follows(engine, last, last_task,
                       cause_make(CAUSE_PEER, head_entry(stream_at(engine, id))->task));
    }
    for (uint32_t id = first; id != NONE; id = stream_at(engine, id)->next_waiter) {
        const Stream *member = stream_at(engine, id);
        stream_follows(engine, member, head_entry(member)->task, cause_make(CAUSE_PEER, last_task));
    }
}

static void join_meeting(Engine *engine, Stream *stream) {
    Meeting *meeting = collective_meeting(engine, stream);
    stream->next_waiter = meeting->first_waiter;
    meeting->first_waiter = stream->id;
    Ref group = call_at(engine, head_entry(stream)->call)->object;
    if (++meeting->arrived < group_members(engine->program, group)->count ||
        collective_find_mismatch(engine, stream_at(engine, collective_speaker(engine, stream))) !=
            NONE) {
        return;
    }
    if (engine->options.observe) {
        observe_meeting(engine, stream, stream->next_waiter);
    }
    for (uint32_t id = meeting->first_waiter; id != NONE; id = stream_at(engine, id)->next_waiter) {
        Stream *member = stream_at(engine, id);
        collective_run(engine, member, head_entry(stream)->task, head_entry(member)->duration_ns);
    }
    meeting->first_waiter = NONE;
}

/* `check` finds this under every timing, as a race. A plain run says when it has happened. */
static void report_overlap(Engine *engine, const Stream *stream) {
    const QueueEntry *entry = head_entry(stream);
    Ref group = call_at(engine, entry->call)->object;
    TaskId *latest = &collective_group(engine, entry->call)
                          ->latest.items[member_of(engine, entry->call, stream->rank)];
    TaskId other = *latest;
    *latest = entry->task;
    if (other == NONE || task_at(engine, other)->state != TASK_STARTED || engine->options.stepped ||
        !engine->program->input->has_every_call || group_size(engine->program, group) < 2) {
        return;
    }
    Finding *finding =
        report_once(engine, FINDING_UNMODELLED, 0, entry->call,
                    "%s uses the communicator of %s while %s does. HCCL may then time out or give "
                    "wrong data, and this run takes both to succeed",
                    stream_phrase(engine, stream->id), object_phrase(engine, group),
                    task_stream_phrase(engine, other));
    if (finding) {
        finding_set_help(finding, "order the two; 'aclsim check' finds every such pair");
    }
}

void collective_arrive(Engine *engine, Stream *stream) {
    stream->phase = STREAM_AWAITS_PEERS;
    report_overlap(engine, stream);
    if (head_is_exchange(engine, stream)) {
        exchange_arrive(engine, stream);
    } else {
        join_meeting(engine, stream);
    }
    if (stream->phase == STREAM_AWAITS_PEERS) {
        peer_timer_start(engine, stream);
    }
}

void collective_withdraw(Engine *engine, Stream *stream) {
    if (head_is_exchange(engine, stream)) {
        exchange_withdraw(engine, stream);
        return;
    }
    Meeting *meeting = collective_meeting(engine, stream);
    stream_unlink(engine, &meeting->first_waiter, stream);
    meeting->arrived--;
}

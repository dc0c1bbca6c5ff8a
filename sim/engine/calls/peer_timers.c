#include "sim/engine/calls/peer_timers.h"

#include "model/base/sorting.h"
#include "sim/engine/calls/collectives.h"
#include "sim/engine/calls/transfers.h"
#include "sim/engine/core/phrases.h"
#include "sim/engine/hang/hang.h"

#include <inttypes.h>

enum { STALE_ALARMS_KEPT = 256, LONGEST_CONNECT_TIMEOUT_S = 7200 };

static int64_t earlier_limit(int64_t a_ns, int64_t b_ns) {
    return a_ns && b_ns ? min64(a_ns, b_ns) : max64(a_ns, b_ns);
}

PeerLimit peer_limit(const Engine *engine, const Stream *stream) {
    const Call *call = call_at(engine, head_entry(stream)->call);
    bool has_own = call->flags & CALL_HAS_TIMEOUT;
    PeerLimit limit = {has_own ? max64(call_detail(engine->program, call)->timeout_ns, 0)
                               : stream->figures[FIGURE_HCCL_EXEC_TIMEOUT],
                       CODE_FFTS_TIMEOUT, "HCCL_EXEC_TIMEOUT"};
    HcclMode mode = communication_mode(engine->program, stream->figures, call);
    if (mode == HCCL_MODE_AICPU) {
        limit.code = CODE_AICPU_FAULT;
    } else if (mode == HCCL_MODE_AIV) {
        /* It is a kernel, so the operator timeout ends it too, and never later than the default. */
        int64_t op_timeout_ns = engine->ranks.items[stream->rank]->op_timeout_ns;
        limit.code = CODE_VECTOR_TIMEOUT;
        limit.most_ns = stream->figures[FIGURE_OP_TIMEOUT];
        limit.limit_ns = earlier_limit(limit.limit_ns, limit.most_ns);
        if (earlier_limit(limit.limit_ns, op_timeout_ns) != limit.limit_ns) {
            limit.limit_ns = op_timeout_ns;
            limit.setting = "the op timeout (aclrtSetOpExecuteTimeOut)";
        }
    }
    return limit;
}

uint32_t peer_timeout_finding(const Engine *engine, CallId call) {
    uint32_t timeout = collective_group(engine, call)->timeout;
    return timeout == NONE ? NONE : engine->calls.peer_timeouts.items[timeout].finding;
}

bool peer_group_has_failed(const Engine *engine, const Stream *stream) {
    return peer_timeout_finding(engine, head_entry(stream)->call) != NONE;
}

static int compare_alarms(const void *left, const void *right) {
    return (*(const Alarm *)left > *(const Alarm *)right) -
           (*(const Alarm *)left < *(const Alarm *)right);
}

/* Nearly every one of these timers is replaced long before it is due, and would stay on the agenda
 * for the whole run. A sorted array is a heap. */
static void drop_stale_alarms(Engine *engine) {
    Agenda *agenda = &engine->agenda;
    if (agenda->count < 4 * (uint64_t)actor_count(engine) + STALE_ALARMS_KEPT) {
        return;
    }
    uint32_t kept = 0;
    vec_each (i, agenda) {
        if (*alarm_owner(engine, agenda->items[i]) == agenda->items[i]) {
            agenda->items[kept++] = agenda->items[i];
        }
    }
    agenda_cut(agenda, kept);
    vec_sort(agenda, compare_alarms);
}

void peer_timer_start(Engine *engine, Stream *stream) {
    int64_t limit_ns = engine->options.stepped ? 0 : peer_limit(engine, stream).limit_ns;
    if (limit_ns) {
        drop_stale_alarms(engine);
        alarm_set(engine, &stream->alarm, ALARM_STREAM_TIMER, stream->id,
                  engine->now_ns + limit_ns);
    }
}

Code peer_timer_report(Engine *engine, Stream *stream) {
    const QueueEntry *entry = head_entry(stream);
    PeerLimit limit = peer_limit(engine, stream);
    GroupState *group = collective_group(engine, entry->call);
    if (group->timeout != NONE) {
        engine->calls.peer_timeouts.items[group->timeout].followers++;
        return limit.code;
    }
    group->timeout = engine->calls.peer_timeouts.count;
    vec_push(&engine->calls.peer_timeouts, (PeerTimeout){.finding = engine->schedule.findings.count,
                                                         .task = entry->task,
                                                         .link = entry->link,
                                                         .setting = limit.setting,
                                                         .most_ns = limit.most_ns});
    Finding *finding = findings_add(
        &engine->schedule.findings, FINDING_TIMEOUT, limit.code, place_of(engine, entry->call),
        "%s on %s gives up waiting for its peers after %s, with %s%s",
        task_phrase(engine, entry->task), stream_phrase(engine, stream->id),
        duration_text(limit.limit_ns).text, code_phrase(engine, limit.code),
        limit.code == CODE_VECTOR_TIMEOUT ? "" : " and HCCL's EI0002");
    hang_explain_lateness(engine, (Actor){false, stream->id}, finding);
    return limit.code;
}

/* When the last member reached that collective of the group, or NO_TIME if one never did. */
static int64_t last_arrival_ns(const Engine *engine, Ref group, uint32_t sequence) {
    uint32_t *issued = NEW_ARRAY(uint32_t, engine->ranks.count);
    uint32_t arrived = 0;
    int64_t last_ns = NO_TIME;
    vec_each (id, &engine->schedule.tasks) {
        const Task *task = task_at(engine, id);
        const Call *call = call_at(engine, task->call);
        if (call->op == OP_COLLECTIVE && call->object == group &&
            issued[stream_at(engine, task->stream)->rank]++ == sequence) {
            arrived += task->start_ns != NO_TIME;
            last_ns = max64(last_ns, task->start_ns);
        }
    }
    free(issued);
    return arrived == group_members(engine->program, group)->count ? last_ns : NO_TIME;
}

/* The same for the peers of the transfers that an exchange had left. */
static int64_t last_peer_ns(const Engine *engine, const Exchange *exchange) {
    int64_t last_ns = NO_TIME;
    for (TransferSide side = 0; side < SIDE_COUNT; side++) {
        for (uint32_t id = exchange->next[side]; id != NONE;
             id = pairing_at(engine, id)->ends[side].next) {
            uint32_t peer = pairing_at(engine, id)->ends[!side].exchange;
            int64_t came_ns =
                peer == NONE ? NO_TIME : task_at(engine, exchange_at(engine, peer)->task)->start_ns;
            if (came_ns == NO_TIME && !pairing_at(engine, id)->is_one_sided) {
                return NO_TIME;
            }
            last_ns = max64(last_ns, came_ns);
        }
    }
    return last_ns;
}

static int64_t whole_seconds(int64_t ns) { return (ns + NS_PER_S - 1) / NS_PER_S; }

static void conclude(Engine *engine, const PeerTimeout *timeout) {
    Finding *finding = &engine->schedule.findings.items[timeout->finding];
    const Task *task = task_at(engine, timeout->task);
    const Call *call = call_at(engine, task->call);
    int64_t came_ns = call->op == OP_COLLECTIVE
                          ? last_arrival_ns(engine, call->object, timeout->link)
                          : last_peer_ns(engine, exchange_at(engine, timeout->link));
    if (timeout->followers) {
        finding_add_note(finding, (Place){0}, "as a result, %u more wait%s in %s time%s out",
                         timeout->followers, plural(timeout->followers),
                         object_phrase(engine, call->object), timeout->followers == 1 ? "s" : "");
    }
    int64_t needed_ns = came_ns - task->start_ns;
    if (came_ns == NO_TIME) {
        finding_set_help(finding, "a peer never came in this run, so raising %s would not do",
                         timeout->setting);
    } else if (timeout->most_ns && needed_ns > timeout->most_ns) {
        finding_set_help(finding,
                         "the last peer came after %s, and AIV mode waits %s at most: leave that "
                         "mode (HCCL_OP_EXPANSION_MODE), and set HCCL_EXEC_TIMEOUT to %" PRId64
                         " s or more",
                         duration_text(needed_ns).text, duration_text(timeout->most_ns).text,
                         whole_seconds(needed_ns));
    } else {
        finding_set_help(finding,
                         "the last peer came after %s: raise %s to %" PRId64
                         " s or more, or let the ranks wait for each other on the host",
                         duration_text(needed_ns).text, timeout->setting, whole_seconds(needed_ns));
    }
}

void peer_timers_conclude(Engine *engine) {
    vec_each (i, &engine->calls.peer_timeouts) {
        conclude(engine, &engine->calls.peer_timeouts.items[i]);
    }
}

void peer_check_connect(Engine *engine, TaskId first, TaskId task) {
    const Task *early = task_at(engine, first);
    int64_t limit_ns = stream_at(engine, early->stream)->figures[FIGURE_HCCL_CONNECT_TIMEOUT];
    int64_t waited_ns = engine->now_ns - early->submit_ns;
    /* An input that leaves calls out may begin after the links were built. */
    if (!limit_ns || waited_ns <= limit_ns || !engine->program->input->has_every_call) {
        return;
    }
    Finding *finding =
        report_once(engine, FINDING_TIMEOUT, CODE_HCCL_TIMEOUT, early->call,
                    "%s on %s is the first of its kind in %s, and gives up building links after "
                    "%s, with %s and "
                    "HCCL's EI0006",
                    task_phrase(engine, first), stream_phrase(engine, early->stream),
                    object_phrase(engine, call_at(engine, early->call)->object),
                    duration_text(limit_ns).text, code_phrase(engine, CODE_HCCL_TIMEOUT));
    if (finding) {
        finding_add_note(
            finding, task_place(engine, task), "rank %u makes its call %s later",
            stream_rank_number(engine, stream_at(engine, task_at(engine, task)->stream)),
            duration_text(waited_ns).text);
        finding_add_note(finding, (Place){0}, "the run goes on as if the links had been built");
    }
    /* A still later rank raises the figure. */
    finding =
        &engine->schedule.findings
             .items[reported_finding(engine, FINDING_TIMEOUT, CODE_HCCL_TIMEOUT, early->call)];
    if (whole_seconds(waited_ns) <= LONGEST_CONNECT_TIMEOUT_S) {
        finding_set_help(finding, "raise HCCL_CONNECT_TIMEOUT to %" PRId64 " s or more",
                         whole_seconds(waited_ns));
    } else {
        finding_set_help(
            finding,
            "HCCL_CONNECT_TIMEOUT goes up to %d s only, so let the ranks wait for each "
            "other on the host first",
            LONGEST_CONNECT_TIMEOUT_S);
    }
}

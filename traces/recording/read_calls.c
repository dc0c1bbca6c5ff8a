/* Adds the call that an entry stands for, or the finding if it was refused.
 *
 * Time between a thread's calls is kept as host work. Time spent waiting is not: a blocking call
 * takes the device's figure, and a polling loop shrinks to its first query and a final wait. */
#include "sim/program/unmodelled.h"
#include "traces/recording/reader.h"

/* A slow call with this many tasks before it on its stream is taken to have met a full queue. */
enum { SHORTEST_QUEUE = 500 };
#define SLOW_CALL_NS (50 * NS_PER_US)

Place reader_place(const RecordingReader *reader, uint64_t caller) {
    CallSite line = call_sites_find(&reader->sites, caller);
    return (Place){line.file ? program_text(reader->program, line.file) : NULL, line.line};
}

static const char *function_name(const RecordingEntry *entry) {
    return api_name(entry->api) ? api_name(entry->api) : "a call";
}

bool reader_is_first_at(RecordingReader *reader, uint64_t caller, uint64_t what) {
    Findings *findings = &reader->program->findings;
    uint64_t key = mix64(caller) ^ what;
    uint32_t seen = map_get(&reader->findings_seen, key);
    if (seen == NONE) {
        map_put(&reader->findings_seen, key, findings->count);
    } else {
        findings->items[seen].times++;
    }
    return seen == NONE;
}

static void report(RecordingReader *reader, FindingKind kind, const RecordingEntry *entry,
                   const char *function, const Refusal *refusal) {
    if (kind == FINDING_UNMODELLED) {
        program_add_unmodelled(reader->program, reader_place(reader, entry->caller), "%s",
                               refusal->message);
        return;
    }
    if (!reader_is_first_at(reader, entry->caller, map_key(entry->api, (uint32_t)refusal->code))) {
        return;
    }
    Findings *findings = &reader->program->findings;
    Place place = reader_place(reader, entry->caller);
    const char *code_name = code_vendor_name(refusal->code);
    Finding *finding =
        refusal->code
            ? findings_add(findings, kind, refusal->code, place, "%s returns %d (%s): %s", function,
                           refusal->code, code_name ? code_name : "an error", refusal->message)
            : findings_add(findings, kind, 0, place, "%s", refusal->message);
    if (*refusal->help) {
        finding_set_help(finding, "%s", refusal->help);
    }
}

static bool may_block(const RecordingReader *reader, const Translation *translation) {
    const Call *call = &translation->call;
    switch (call->op) {
    case OP_JOIN:
    case OP_PROCESS_REPORT:
    case OP_UNSUBSCRIBE:
    case OP_DESTROY_STREAM:
    case OP_DESTROY_CONTEXT:
    case OP_RESET_DEVICE:
    case OP_ABORT_STREAM:
        return true;
    case OP_COPY_ASYNC:
        return copies_pageable_memory(reader->program, translation);
    default:
        return op_waits_for_device(call->op) || call->flags & CALL_SYNC_FIRST;
    }
}

/* What a call on real hardware cost the host, where that is not waiting. */
static void take_host_time(RecordingReader *reader, const RecordingEntry *entry,
                           Translation *translation) {
    Call *call = &translation->call;
    int64_t spent_ns =
        max64(reader_time_ns(reader, entry->end_ns) - reader_time_ns(reader, entry->begin_ns), 0);
    HandleUse *stream = order_use(reader, call->stream);
    stream->queued = call->op == OP_SYNC_STREAM ? 0 : stream->queued + op_queues_task(call->op);
    bool is_own_work = call->op == OP_COPY || call->op == OP_MEMSET || call->op == OP_EXECUTE ||
                       (call->op == OP_WORK && translation->lacks_cost);
    if (is_own_work && (call->duration_ns == NO_TIME || translation->lacks_cost)) {
        call->duration_ns = spent_ns;
        call->host_ns = 0;
        translation->lacks_cost = false;
    } else if (call->op != OP_WORK && !may_block(reader, translation) &&
               (stream->queued < SHORTEST_QUEUE || spent_ns < SLOW_CALL_NS)) {
        call->host_ns = spent_ns;
    }
}

static bool found_nothing(const RecordingEntry *entry) {
    switch (entry->api) {
    case API_aclrtQueryEventStatus:
        return entry->result == 0 && entry->value == 0;
    case API_aclrtQueryEvent:
    case API_aclrtStreamQuery:
        return entry->result == 0 && entry->value != 0;
    case API_aclrtProcessReport:
        return entry->result != 0 && entry->result != CODE_INVALID_PARAM;
    default:
        return false;
    }
}

/* Shrinks polling loops. False for a call that is left out. */
static bool fold_polling(RecordingReader *reader, uint32_t host_thread, const RecordingEntry *entry,
                         Translation *translation) {
    RecordedThread *track = track_at(reader, host_thread);
    Call *call = &translation->call;
    bool has_returned = entry->state == ENTRY_RETURNED;
    bool is_query = call->op == OP_QUERY_EVENT || call->op == OP_QUERY_STREAM;
    if (entry->api == MARK_SLEEP || (is_query && !has_returned)) {
        return !track->polling;
    }
    if (has_returned && found_nothing(entry)) {
        track->polls = track->polling ? track->polls + 1 : 1;
        track->idle_from = track->polling ? track->idle_from : reader->serial;
        track->polling = entry;
        return track->polls == 1 && call->op != OP_PROCESS_REPORT;
    }
    if (call->op == OP_PROCESS_REPORT) {
        /* One callback at a time, and no timeout, holds under any timing. */
        call->flags = 0;
        translation->detail.timeout_ns = 0;
        translation->detail.amount = 1;
        track->serving = entry;
        track->has_served = false;
    } else if (has_returned && entry->result == 0 && entry->api == API_aclrtQueryEventStatus) {
        /* What follows may rely on the answer, whatever the timing. */
        call->op = OP_POLL_EVENT;
    } else if (has_returned && entry->result == 0 && track->polling &&
               (entry->api == API_aclrtQueryEvent || entry->api == API_aclrtStreamQuery)) {
        call->op = call->op == OP_QUERY_EVENT ? OP_SYNC_EVENT : OP_SYNC_STREAM;
        translation->detail.mode = 0;
    }
    return true;
}

void reader_end_idling(RecordingReader *reader, uint32_t host_thread) {
    RecordedThread *track = track_at(reader, host_thread);
    const RecordingEntry *last = track->polling;
    if (!last || last->api != API_aclrtProcessReport) {
        return;
    }
    track->polling = NULL;
    order_start(reader, host_thread);
    int64_t end_ns = reader_time_ns(reader, last->end_ns);
    Translation idle;
    Refusal refusal;
    if (reader->serial > track->idle_from && reader->latest_thread != host_thread) {
        /* Such a loop runs until another thread tells it to stop. */
        order_follow(reader, host_thread, reader->latest_thread);
        track->latest.ns = max64(track->latest.ns, end_ns);
    } else if (last->result == CODE_REPORT_TIMEOUT && end_ns > track->latest.ns &&
               translate(&reader->translator, host_thread, last, entry_payload(last), &idle,
                         &refusal) == TRANSLATED_CALL) {
        /* Nothing else happened, so the timeouts themselves held the program up. */
        order_call(reader, host_thread, &idle);
        idle.call.host_ns = 0;
        idle.detail.timeout_ns = end_ns - track->latest.ns;
        CallId call = reader_add_call(reader, host_thread, last, &idle);
        order_pass(reader, host_thread, reader_block(reader, host_thread), call, end_ns);
    }
}

static bool is_device_fault(Code code) {
    return code == CODE_AICORE_FAULT || code == CODE_AICPU_FAULT || code == CODE_VECTOR_FAULT ||
           code == CODE_AICORE_TIMEOUT || code == CODE_MODEL_EXECUTE;
}

/* A call that failed on hardware. False if replaying it would do what the hardware did not. */
static bool keep_failure(RecordingReader *reader, const RecordingEntry *entry,
                         const Translation *translation) {
    Code code = entry->result;
    reader->first_failure = reader->first_failure ? reader->first_failure : entry;
    reader->failures++;
    bool ran_out = code >= CODE_NO_MEMORY && code <= CODE_NO_NOTIFIES;
    if (ran_out || (is_device_fault(code) && !reader->has_fault)) {
        Refusal refusal;
        refusal_set(&refusal, code, NULL, "%s, when recorded",
                    code_meaning(code) ? code_meaning(code) : "resources ran out");
        report(reader, ran_out ? FINDING_API_ERROR : FINDING_TASK_FAILURE, entry,
               function_name(entry), &refusal);
        reader->has_fault |= !ran_out;
    }
    return !ran_out && !(op_queues_task(translation->call.op) && code >= CODE_INTERNAL) &&
           translation->call.op != OP_JOIN;
}

static CallId place_call(RecordingReader *reader, uint32_t host_thread, const RecordingEntry *entry,
                         uint32_t slot, Translation *translation) {
    bool is_real = !reader->header->simulated;
    bool has_returned = entry->state == ENTRY_RETURNED;
    CallOp op_as_called = translation->call.op;
    if (!has_returned && reader->header->ending == ENDING_EXIT) {
        return NONE;
    }
    if (!fold_polling(reader, host_thread, entry, translation) ||
        (is_real && has_returned && entry->result && !keep_failure(reader, entry, translation))) {
        return NONE;
    }
    if (translation->call.op != OP_PROCESS_REPORT) {
        reader_end_idling(reader, host_thread);
    }
    order_call(reader, host_thread, translation);
    RecordedThread *track = track_at(reader, host_thread);
    Call *call = &translation->call;
    bool ends_polling = track->polling && (call->op != op_as_called || entry == track->serving);
    call->before_ns = ends_polling ? 0 : reader_gap_ns(reader, host_thread, entry);
    track->polling = track->polling == entry ? entry : NULL;
    reader->has_fault |= translation->detail.fault != 0;
    call->flags |= is_real && call->op == OP_WAIT ? CALL_QUEUED : 0;
    if (!has_returned && is_real && call->op == OP_SYNC_STREAM) {
        call->flags |= CALL_ENDLESS;
    } else if (call->op != op_as_called) {
        /* The virtual runtime says when the answer changed, and so how late the loop saw it. */
        int64_t from_ns =
            ends_polling && !is_real
                ? max64(reader_time_ns(reader, (int64_t)entry->other), track->latest.ns)
                : reader_time_ns(reader, entry->begin_ns);
        call->flags |= CALL_SPINS;
        call->host_ns = max64(reader_time_ns(reader, entry->end_ns) - from_ns, 0);
        translation->detail.api = names_add(&reader->program->names, api_name(entry->api));
    } else if (is_real && has_returned) {
        take_host_time(reader, entry, translation);
    }
    if (translation->detail.body) {
        map_put(&reader->bodies, slot, translation->detail.body);
    }
    CallId id = reader_add_call(reader, host_thread, entry, translation);
    if (translation->lacks_cost) {
        vec_push(reader->uncosted, id);
    }
    return id;
}

void reader_take_call(RecordingReader *reader, uint32_t host_thread, const RecordingEntry *entry,
                      uint32_t slot) {
    Translation translation;
    Refusal refusal;
    Translated translated = translate(&reader->translator, host_thread, entry, entry_payload(entry),
                                      &translation, &refusal);
    reader_track_threads(reader); /* a join may name a thread that has not been seen */
    const char *function = function_name(entry);
    if (translated == TRANSLATED_REFUSAL) {
        /* The hardware's own verdict outranks ours. */
        if (reader->header->simulated || entry->result) {
            refusal.code = entry->result ? entry->result : refusal.code;
            report(reader, FINDING_API_ERROR, entry, function, &refusal);
        } else {
            program_add_unmodelled(reader->program, reader_place(reader, entry->caller),
                                   "%s is left out: it succeeded, but aclsim finds that %s",
                                   function, refusal.message);
        }
        return;
    }
    if (translation.breaks_rule) {
        report(reader, translation.rule_kind, entry, function, &refusal);
    }
    OpenCall open = {entry, host_thread, 0, NONE, translation.created};
    if (translated == TRANSLATED_CALL) {
        open.call = place_call(reader, host_thread, entry, slot, &translation);
        open.block = open.call == NONE ? 0 : reader_block(reader, host_thread);
    }
    vec_free(&translation.first_calls);
    track_at(reader, host_thread)->open_calls++;
    vec_push(&reader->open_calls, open);
}

void reader_take_refusal(RecordingReader *reader, const RecordingEntry *entry) {
    const char *function = payload_text(entry, entry_payload(entry), 0);
    Refusal refusal;
    refusal_set(&refusal, entry->result, NULL, "%s", payload_text(entry, entry_payload(entry), 1));
    if (entry->result == CODE_API_NOT_SUPPORTED && entry->option) {
        program_add_unmodelled(reader->program, reader_place(reader, entry->caller),
                               "%s is not modelled, and returned %d", function, entry->result);
    } else {
        report(reader, FINDING_API_ERROR, entry, function, &refusal);
    }
}

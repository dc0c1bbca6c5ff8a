/* Builds a rank from a recording's entries, in order of entry.
 *
 * Time between a thread's calls is kept as host work. Time spent waiting is not: a blocking call
 * takes the device's figure, and a polling loop shrinks to its first query and a final wait. */
#include "traces/recording/reader.h"

#include "traces/profile/vocabulary.h"
#include "traces/recording/recording.h"

#include <string.h>

/* A slow call with this many tasks before it on its stream is taken to have met a full queue. */
enum { SHORTEST_QUEUE = 500 };
#define SLOW_CALL_NS (50 * NS_PER_US)

int64_t reader_time_ns(const Reader *reader, int64_t recorded_ns) {
    return min64(max64(recorded_ns, reader->origin_ns) - reader->origin_ns, TIME_LIMIT_NS);
}

Place reader_place(const Reader *reader, const Entry *entry) {
    CallSite line = call_sites_find(&reader->sites, entry->caller);
    return (Place){line.file ? program_text(reader->program, line.file) : NULL, line.line};
}

BlockId reader_block(Reader *reader, uint32_t lane) {
    if (track_at(reader, lane)->callback) {
        return track_at(reader, lane)->callback;
    }
    uint32_t thread = translator_thread(&reader->translator, lane);
    return reader->program->threads.items[thread].body;
}

CallId reader_add_call(Reader *reader, uint32_t lane, const Entry *entry,
                       Translation *translation) {
    CallSite site = call_sites_find(&reader->sites, entry->caller);
    translation->call.line = site.line;
    translation->detail.file = site.file;
    return translator_add_call(&reader->translator, reader_block(reader, lane), translation);
}

static uint32_t find_lane(Reader *reader, uint64_t handle) {
    uint32_t lane = translator_lane(&reader->translator, handle);
    while (reader->tracks.count < reader->translator.lanes.count) {
        vec_push(&reader->tracks, (Track){.parent = NONE});
    }
    return lane;
}

static uint32_t new_lane(Reader *reader, uint64_t handle) {
    translator_forget_lane(&reader->translator, handle);
    return find_lane(reader, handle);
}

static int64_t gap_ns(const Reader *reader, uint32_t lane, const Entry *entry) {
    return max64(reader_time_ns(reader, entry->begin_ns) - track_at(reader, lane)->latest.ns, 0);
}

/* Counts a repeat at the same place, rather than adding a finding. */
static void report(Reader *reader, FindingKind kind, const Entry *entry, const char *function,
                   const Refusal *refusal) {
    Findings *findings = &reader->program->findings;
    uint64_t key = mix64(entry->caller) ^ map_key(entry->api, (uint32_t)refusal->code);
    uint32_t seen = map_get(&reader->findings_seen, key);
    if (seen != NONE) {
        findings->items[seen].times++;
        return;
    }
    map_put(&reader->findings_seen, key, findings->count);
    Place place = reader_place(reader, entry);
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

static void settle(Reader *reader, OpenCall open) {
    const Entry *entry = open.entry;
    Track *track = track_at(reader, open.lane);
    track->open_calls--;
    if (entry->result == 0) {
        translate_return(&reader->translator, open.lane, entry, entry_payload(entry), open.created);
    }
    if (open.call != NONE) {
        /* Its callbacks come after an aclrtProcessReport, and may have added calls like it. */
        const Ids *calls = &reader->program->blocks.items[open.block].calls;
        bool served = entry->api == API_aclrtProcessReport;
        order_pass(reader, open.lane, open.block, served ? *vec_last(calls) : open.call,
                   reader_time_ns(reader, entry->end_ns));
    }
    if (entry->api == MARK_JOIN && entry->result == 0) {
        track_at(reader, find_lane(reader, entry->object))->has_ended = true;
    }
}

/* Deals with the calls that returned before the entry in that slot began. */
static void settle_until(Reader *reader, uint32_t slot) {
    uint32_t kept = 0;
    vec_each (i, &reader->open_calls) {
        OpenCall open = reader->open_calls.items[i];
        if (open.entry->state == ENTRY_RETURNED && open.entry->returned_at <= slot) {
            settle(reader, open);
        } else {
            reader->open_calls.items[kept++] = open;
        }
    }
    reader->open_calls.count = kept;
}

static bool may_block(const Reader *reader, const Translation *translation) {
    const Call *call = &translation->call;
    const Object *objects = reader->program->objects.items;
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
        return objects[call->object].variety == MEMORY_PAGEABLE ||
               objects[translation->detail.other].variety == MEMORY_PAGEABLE;
    default:
        return CALL_OP_INFO[call->op].host_cost == HOST_COST_SYNC || call->flags & CALL_SYNC_FIRST;
    }
}

/* What a call on real hardware cost the host, where that is not waiting. */
static void take_host_time(Reader *reader, const Entry *entry, Translation *translation) {
    Call *call = &translation->call;
    int64_t spent_ns =
        max64(reader_time_ns(reader, entry->end_ns) - reader_time_ns(reader, entry->begin_ns), 0);
    ObjectUse *stream = order_use(reader, call->stream);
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

static bool found_nothing(const Entry *entry) {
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
static bool fold_polling(Reader *reader, uint32_t lane, const Entry *entry,
                         Translation *translation) {
    Track *track = track_at(reader, lane);
    Call *call = &translation->call;
    bool has_returned = entry->state == ENTRY_RETURNED;
    bool is_query = call->op == OP_QUERY_EVENT || call->op == OP_QUERY_STREAM;
    if (entry->api == MARK_SLEEP || (is_query && !has_returned)) {
        return !track->polling;
    }
    if (has_returned && found_nothing(entry)) {
        track->polls = track->polling ? track->polls + 1 : 1;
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

static bool is_device_fault(Code code) {
    return code == CODE_AICORE_FAULT || code == CODE_AICPU_FAULT || code == CODE_VECTOR_FAULT ||
           code == CODE_AICORE_TIMEOUT || code == CODE_MODEL_EXECUTE;
}

/* A call that failed on hardware. False if replaying it would do what the hardware did not. */
static bool keep_failure(Reader *reader, const Entry *entry, const Translation *translation) {
    Code code = entry->result;
    reader->first_failure = reader->first_failure ? reader->first_failure : entry;
    reader->failures++;
    bool ran_out = code >= CODE_NO_MEMORY && code <= CODE_NO_NOTIFIES;
    if (ran_out || (is_device_fault(code) && !reader->has_fault)) {
        Refusal refusal;
        refusal_set(&refusal, code, NULL, "%s, when recorded",
                    code_meaning(code) ? code_meaning(code) : "resources ran out");
        report(reader, ran_out ? FINDING_API_ERROR : FINDING_TASK_FAILURE, entry,
               api_name(entry->api) ? api_name(entry->api) : "a call", &refusal);
        reader->has_fault |= !ran_out;
    }
    return !ran_out && !(op_queues_task(translation->call.op) && code >= CODE_INTERNAL) &&
           translation->call.op != OP_JOIN;
}

static CallId place_call(Reader *reader, uint32_t lane, const Entry *entry, uint32_t slot,
                         Translation *translation) {
    bool is_real = !reader->header->simulated;
    bool has_returned = entry->state == ENTRY_RETURNED;
    CallOp op_as_called = translation->call.op;
    if (!has_returned && reader->header->ending == ENDING_EXIT) {
        return NONE;
    }
    if (!fold_polling(reader, lane, entry, translation) ||
        (is_real && has_returned && entry->result && !keep_failure(reader, entry, translation))) {
        return NONE;
    }
    order_call(reader, lane, translation);
    Track *track = track_at(reader, lane);
    Call *call = &translation->call;
    bool ends_polling = track->polling && (call->op != op_as_called || entry == track->serving);
    call->before_ns = ends_polling ? 0 : gap_ns(reader, lane, entry);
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
    CallId id = reader_add_call(reader, lane, entry, translation);
    if (translation->lacks_cost) {
        vec_push(reader->uncosted, id);
    }
    return id;
}

static void read_call(Reader *reader, uint32_t lane, const Entry *entry, uint32_t slot) {
    Translation translation;
    Refusal refusal;
    Translated translated =
        translate(&reader->translator, lane, entry, entry_payload(entry), &translation, &refusal);
    find_lane(reader, entry->thread);
    const char *function = api_name(entry->api) ? api_name(entry->api) : "a call";
    if (translated == TRANSLATED_REFUSAL) {
        /* The hardware's own verdict outranks ours. */
        if (reader->header->simulated || entry->result) {
            refusal.code = entry->result ? entry->result : refusal.code;
            report(reader, FINDING_API_ERROR, entry, function, &refusal);
        }
        return;
    }
    if (translation.breaks_rule) {
        report(reader, FINDING_MODEL_RULE, entry, function, &refusal);
    }
    OpenCall open = {entry, lane, 0, NONE, translation.created};
    if (translated == TRANSLATED_CALL) {
        open.call = place_call(reader, lane, entry, slot, &translation);
        open.block = open.call == NONE ? 0 : reader_block(reader, lane);
    }
    vec_free(&translation.first_calls);
    track_at(reader, lane)->open_calls++;
    vec_push(&reader->open_calls, open);
}

/* The time from a thread's or callback's last call to its end. */
static void add_last_work(Reader *reader, uint32_t lane, const Entry *entry) {
    Call work = call_make(OP_WORK);
    work.duration_ns = gap_ns(reader, lane, entry);
    if (work.duration_ns > 0) {
        BlockId block = reader_block(reader, lane);
        order_pass(reader, lane, block, program_add_call(reader->program, block, work),
                   reader_time_ns(reader, entry->begin_ns));
    }
}

static void begin_callback(Reader *reader, uint32_t lane, const Entry *entry) {
    Track *track = track_at(reader, lane);
    BlockId body = map_get(&reader->bodies, entry->object);
    if (body == NONE || track->callback) {
        return;
    }
    if (track->serving && track->open_calls && track->has_served) {
        Translation again = {.call = call_make(OP_PROCESS_REPORT), .detail.amount = 1};
        again.call.host_ns = 0;
        reader_add_call(reader, lane, track->serving, &again);
    }
    track->has_served = true;
    track->callback = body;
    /* A graph runs a callback again, and the latest run stands for all. Others await its signals.
     */
    Ids *calls = &reader->program->blocks.items[body].calls;
    uint32_t kept = 0;
    vec_each (i, calls) {
        if (reader->program->calls.items[calls->items[i]].op == OP_SIGNAL) {
            calls->items[kept++] = calls->items[i];
        }
    }
    calls->count = kept;
    order_pass(reader, lane, body, NONE, reader_time_ns(reader, entry->begin_ns));
}

static void end_thread(Reader *reader, uint32_t lane, const Entry *entry) {
    if (reader->translator.lanes.items[lane].thread != NONE) {
        order_start(reader, lane);
        add_last_work(reader, lane, entry);
    }
    track_at(reader, lane)->has_ended = true;
}

static void read_spawn(Reader *reader, uint32_t lane, const Entry *entry) {
    if (entry->state == ENTRY_RETURNED && entry->result == 0 && entry->value != entry->thread) {
        order_start(reader, lane);
        uint32_t child_lane = new_lane(reader, entry->value);
        Track *child = track_at(reader, child_lane);
        child->parent = lane;
        child->spawned_at = track_at(reader, lane)->latest;
    }
}

static void read_refusal(Reader *reader, const Entry *entry) {
    const char *function = payload_text(entry, entry_payload(entry), 0);
    Refusal refusal;
    refusal_set(&refusal, entry->result, NULL, "%s", payload_text(entry, entry_payload(entry), 1));
    if (entry->result == CODE_API_NOT_SUPPORTED && entry->option) {
        program_add_note(reader->program, "%s is not modelled, and returned %d.", function,
                         entry->result);
    } else {
        report(reader, FINDING_API_ERROR, entry, function, &refusal);
    }
}

static void read_entry(Reader *reader, const Entry *entry, uint32_t slot) {
    uint32_t lane = find_lane(reader, entry->thread);
    if (track_at(reader, lane)->has_ended && entry->api != MARK_THREAD_END) {
        lane = new_lane(reader, entry->thread);
    }
    reader->translator.lanes.items[lane].is_main = entry->tid == reader->header->pid;
    reader->last_ns = max64(reader->last_ns, reader_time_ns(reader, entry->begin_ns));
    switch (entry->api) {
    case MARK_SPAWN:
        read_spawn(reader, lane, entry);
        break;
    case MARK_THREAD_END:
        end_thread(reader, lane, entry);
        break;
    case MARK_CALLBACK_BEGIN:
        begin_callback(reader, lane, entry);
        break;
    case MARK_CALLBACK_END:
        if (track_at(reader, lane)->callback) {
            add_last_work(reader, lane, entry);
            track_at(reader, lane)->callback = 0;
        }
        break;
    case MARK_WAKE:
        order_start(reader, lane);
        order_follow(reader, lane, find_lane(reader, entry->object));
        break;
    case MARK_MUTEX_WAIT:
        order_mutex_wait(reader, lane, find_lane(reader, entry->other), entry->object);
        break;
    case MARK_REFUSAL:
        read_refusal(reader, entry);
        break;
    default:
        read_call(reader, lane, entry, slot);
    }
}

/* The first whole entry at or after the slot, or NULL. */
static const Entry *next_entry(const Reader *reader, uint32_t *slot, uint32_t slot_count) {
    while (*slot < slot_count) {
        const Entry *entry = (const Entry *)reader->header + *slot;
        if (entry_slot_count(entry) > slot_count - *slot) {
            break;
        }
        *slot += entry_slot_count(entry);
        if (entry->state != ENTRY_UNWRITTEN && entry->api < API_LIMIT) {
            return entry;
        }
    }
    return NULL;
}

static void read_entries(Reader *reader, uint32_t slot_count) {
    const Entry *entry = NULL;
    for (uint32_t slot = 1; (entry = next_entry(reader, &slot, slot_count));) {
        call_sites_add(&reader->sites, entry);
        if (!reader->header->simulated && !reader->origin_ns) {
            reader->origin_ns = max64(entry->begin_ns, 0);
        }
    }
    call_sites_resolve(&reader->sites, &reader->program->names);
    for (uint32_t slot = 1; (entry = next_entry(reader, &slot, slot_count));) {
        uint32_t own_slot = slot - entry_slot_count(entry);
        settle_until(reader, own_slot);
        if (entry->api != MARK_MODULE) {
            read_entry(reader, entry, own_slot);
        }
    }
    settle_until(reader, UINT32_MAX);
}

static void reader_free(Reader *reader) {
    translator_free(&reader->translator);
    call_sites_free(&reader->sites);
    vec_free(&reader->tracks);
    vec_free(&reader->open_calls);
    vec_free(&reader->uses);
    map_free(&reader->followed);
    map_free(&reader->semaphores);
    map_free(&reader->bodies);
    map_free(&reader->mutexes);
    map_free(&reader->findings_seen);
}

bool recording_detect(const char *bytes, size_t length) {
    return length >= strlen(RECORDING_MAGIC) &&
           memcmp(bytes, RECORDING_MAGIC, strlen(RECORDING_MAGIC)) == 0;
}

static bool choose_device(const RecordingHeader *header, Program *program, Error *error) {
    char chip[sizeof header->chip + 1] = {0};
    memcpy(chip, header->chip, sizeof header->chip);
    const char *device = *chip ? device_of_chip(chip) : NULL;
    return program->device.name ||
           device_load(&program->device, device ? device : DEFAULT_DEVICE_NAME, error);
}

bool recording_parse(const char *label, const void *bytes, size_t length, Program *program,
                     Ids *uncosted, Error *error) {
    const RecordingHeader *header = bytes;
    if (!recording_detect(bytes, length) || length < sizeof *header) {
        return fail_at(error, label, 0, "this is no recording, or is cut off inside its header");
    }
    if (header->version != RECORDING_VERSION) {
        error_set(error, ERROR_INPUT, label, 0,
                  "the recording has format version %u, and this aclsim reads version %d",
                  header->version, RECORDING_VERSION);
        error_add_help(error, "use the aclsim that made it, or a newer one");
        return false;
    }
    Reader reader = {
        .header = header, .program = program, .latest_lane = NONE, .uncosted = uncosted};
    reader.is_cut = length / SLOT_BYTES < header->slot_count;
    program->origin = ORIGIN_RECORDING;
    translator_init(&reader.translator, program, program_add_rank(program, program->ranks.count),
                    header->simulated);
    read_entries(&reader, reader.is_cut ? (uint32_t)(length / SLOT_BYTES) : header->slot_count);
    reader_conclude(&reader, label);
    reader_free(&reader);
    return choose_device(header, program, error);
}

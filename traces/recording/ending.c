/* How a recording ends. After an exit every block is whole. Otherwise a thread's future is unknown
 * and its block stays open, so the engine can tell a hang from a recording that was cut short. */
#include "traces/recording/reader.h"

#include <string.h>

/* Fewer fruitless queries than this are not yet a polling loop. */
enum { LOOP_POLLS = 3 };

/* A thread that was polling would have gone on until it found something. */
static bool add_endless_poll(Reader *reader, uint32_t lane) {
    const Track *track = track_at(reader, lane);
    const Entry *entry = track->polling;
    bool serves = entry->api == API_aclrtProcessReport;
    Translation translation;
    Refusal refusal;
    if ((serves ? entry->result != CODE_REPORT_TIMEOUT : track->polls < LOOP_POLLS) ||
        translate(&reader->translator, lane, entry, entry_payload(entry), &translation, &refusal) !=
            TRANSLATED_CALL) {
        return false;
    }
    translation.call.flags = 0;
    translation.detail.timeout_ns = 0;
    translation.detail.mode = 0;
    if (!serves) {
        translation.call.op =
            translation.call.op == OP_QUERY_EVENT ? OP_POLL_EVENT : OP_SYNC_STREAM;
        translation.detail.api = names_add(&reader->program->names, api_name(entry->api));
    }
    order_call(reader, lane, &translation);
    reader_add_call(reader, lane, entry, &translation);
    return true;
}

static bool is_inside_call(const Reader *reader, uint32_t lane) {
    vec_each (i, &reader->open_calls) {
        const OpenCall *open = &reader->open_calls.items[i];
        if (open->lane == lane && open->call != NONE && open->entry->api != MARK_SLEEP) {
            return true;
        }
    }
    return false;
}

static void conclude_lane(Reader *reader, uint32_t lane, bool has_exited) {
    Track *track = track_at(reader, lane);
    bool goes_on = !has_exited && !track->has_ended;
    bool waits = track->is_stuck || is_inside_call(reader, lane);
    if (goes_on && !waits && track->polling) {
        waits = add_endless_poll(reader, lane);
    }
    /* In a hang, the virtual runtime has seen that threads outside a call do nothing more. */
    bool is_open = goes_on && (waits || reader->header->ending != ENDING_HANG);
    Block *blocks = reader->program->blocks.items;
    uint32_t thread = reader->translator.lanes.items[lane].thread;
    if (thread != NONE) {
        blocks[reader->program->threads.items[thread].body].open = is_open;
    }
    if (track->callback) {
        blocks[track->callback].open = goes_on;
    }
}

static void note_open_calls(Reader *reader) {
    vec_each (i, &reader->open_calls) {
        const OpenCall *open = &reader->open_calls.items[i];
        uint32_t thread = reader->translator.lanes.items[open->lane].thread;
        if (open->call != NONE && thread != NONE) {
            Program *program = reader->program;
            program_add_note(program, "When the recording ends, thread '%s' (id %u) is inside %s.",
                             object_name(program, program->threads.items[thread].object),
                             open->entry->tid,
                             call_api_name(program, &program->calls.items[open->call]));
        }
    }
}

static void note_failures(Reader *reader) {
    const Entry *first = reader->first_failure;
    if (first && api_name(first->api)) {
        program_add_note(reader->program, "%u call%s failed when recorded; first %s, with %d.",
                         reader->failures, plural(reader->failures), api_name(first->api),
                         first->result);
    }
}

void reader_conclude(Reader *reader, const char *label) {
    const RecordingHeader *header = reader->header;
    bool is_whole = !reader->is_cut && !header->lost_errno;
    bool has_exited = is_whole && header->ending == ENDING_EXIT;
    vec_each (lane, &reader->tracks) {
        conclude_lane(reader, lane, has_exited);
    }
    Findings *findings = &reader->program->findings;
    if (header->lost_errno) {
        findings_add(findings, FINDING_TRUNCATED, 0, (Place){label, 0},
                     "recording stopped while the program went on: %s",
                     strerror(header->lost_errno));
    } else if (reader->is_cut) {
        findings_add(findings, FINDING_TRUNCATED, 0, (Place){label, 0},
                     "the file is shorter than its header says");
    }
    if (!has_exited && !header->simulated) {
        note_open_calls(reader);
    }
    note_failures(reader);
}

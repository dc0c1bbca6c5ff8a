/* How a recording ends. After an exit every block is whole. Otherwise a thread's future is unknown
 * and its block stays open, so the engine can tell a hang from a recording that was cut short. */
#include "traces/recording/reader.h"

#include <string.h>

/* Fewer fruitless queries than this are not yet a polling loop. */
enum { LOOP_POLLS = 3 };

/* A thread that was polling would have gone on until it found something. */
static bool add_endless_poll(RecordingReader *reader, uint32_t host_thread) {
    const RecordedThread *track = track_at(reader, host_thread);
    const RecordingEntry *entry = track->polling;
    bool serves = entry->api == API_aclrtProcessReport;
    Translation translation;
    Refusal refusal;
    if ((serves ? entry->result != CODE_REPORT_TIMEOUT : track->polls < LOOP_POLLS) ||
        translate(&reader->translator, host_thread, entry, entry_payload(entry), &translation,
                  &refusal) != TRANSLATED_CALL) {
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
    order_call(reader, host_thread, &translation);
    reader_add_call(reader, host_thread, entry, &translation);
    return true;
}

/* The thread's outermost call that never returned, or NULL. */
static const OpenCall *open_call_of(const RecordingReader *reader, uint32_t host_thread) {
    vec_each (i, &reader->open_calls) {
        const OpenCall *open = &reader->open_calls.items[i];
        if (open->host_thread == host_thread && open->call != NONE &&
            open->entry->api != MARK_SLEEP) {
            return open;
        }
    }
    return NULL;
}

static bool is_being_joined(const RecordingReader *reader, uint32_t host_thread) {
    vec_each (i, &reader->open_calls) {
        const RecordingEntry *entry = reader->open_calls.items[i].entry;
        if (entry->api == MARK_JOIN &&
            map_get(&reader->translator.threads_by_handle, entry->object) == host_thread) {
            return true;
        }
    }
    return false;
}

/* A callback thread that ticks over with a timeout is no part of a hang, unless it is joined. */
static bool merely_serves(RecordingReader *reader, uint32_t host_thread, const OpenCall *open) {
    const RecordedThread *track = track_at(reader, host_thread);
    const RecordingEntry *entry = open ? open->entry : track->polling;
    if (!entry || entry->api != API_aclrtProcessReport || entry->timeout < 0 || track->callback ||
        track->is_stuck || is_being_joined(reader, host_thread)) {
        return false;
    }
    if (open && !track->has_served) {
        ids_remove(&reader->program->blocks.items[open->block].calls, open->call);
    }
    return true;
}

typedef enum { FATE_DONE, FATE_WAITS, FATE_RUNS } ThreadFate;

static ThreadFate thread_fate(RecordingReader *reader, uint32_t host_thread) {
    const RecordedThread *track = track_at(reader, host_thread);
    const OpenCall *open = open_call_of(reader, host_thread);
    if (track->has_ended || merely_serves(reader, host_thread, open)) {
        return FATE_DONE;
    }
    if (open || track->is_stuck || (track->polling && add_endless_poll(reader, host_thread))) {
        return FATE_WAITS;
    }
    /* In a hang, the virtual runtime has seen that threads outside a call do nothing more. */
    return reader->header->ending == ENDING_HANG ? FATE_DONE : FATE_RUNS;
}

static void conclude_threads(RecordingReader *reader, const char *label) {
    Program *program = reader->program;
    const char *running = NULL;
    vec_each (host_thread, &reader->tracks) {
        ThreadFate end = thread_fate(reader, host_thread);
        uint32_t thread = reader->translator.host_threads.items[host_thread].thread;
        if (thread != NONE) {
            program->blocks.items[program->threads.items[thread].body].open = end != FATE_DONE;
            if (end == FATE_RUNS && !running) {
                running = object_name(program, program->threads.items[thread].object);
            }
        }
        if (track_at(reader, host_thread)->callback) {
            program->blocks.items[track_at(reader, host_thread)->callback].open = true;
        }
    }
    if (running && !reader->is_cut && !reader->header->lost_errno) {
        Finding *finding = findings_add(
            &program->findings, FINDING_TRUNCATED, 0, (Place){label, 0},
            "the program did not exit, and thread '%s' was outside the runtime when it stopped",
            running);
        finding_set_help(finding, "a hang shows only if every thread is inside a blocking call");
    }
}

static void close_threads(const RecordingReader *reader) {
    vec_each (host_thread, &reader->tracks) {
        uint32_t thread = reader->translator.host_threads.items[host_thread].thread;
        if (thread != NONE) {
            reader->program->blocks.items[reader->program->threads.items[thread].body].open = false;
        }
    }
}

static void note_open_calls(RecordingReader *reader) {
    vec_each (i, &reader->open_calls) {
        const OpenCall *open = &reader->open_calls.items[i];
        uint32_t thread = reader->translator.host_threads.items[open->host_thread].thread;
        if (open->call != NONE && thread != NONE) {
            Program *program = reader->program;
            program_add_note(program, "When the recording ends, thread '%s' (id %u) is inside %s.",
                             object_name(program, program->threads.items[thread].object),
                             open->entry->tid,
                             call_api_name(program, &program->calls.items[open->call]));
        }
    }
}

static void note_failures(RecordingReader *reader) {
    const RecordingEntry *first = reader->first_failure;
    if (first && api_name(first->api)) {
        program_add_note(reader->program, "%u call%s failed when recorded; first %s, with %d.",
                         reader->failures, plural(reader->failures), api_name(first->api),
                         first->result);
    }
}

void reader_conclude(RecordingReader *reader, const char *label) {
    const RecordingHeader *header = reader->header;
    bool is_whole = !reader->is_cut && !header->lost_errno;
    bool has_exited = is_whole && header->ending == ENDING_EXIT;
    label = header->simulated ? NULL : label;
    if (has_exited) {
        close_threads(reader);
    } else {
        conclude_threads(reader, label);
    }
    if (!header->simulated) {
        reader_find_unexplained_waits(reader, has_exited);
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

/* Builds a rank from a recording's entries, in order of entry. */
#include "traces/recording/reader.h"

#include "model/base/paths.h"
#include "model/device/chips.h"
#include "sim/program/unmodelled.h"
#include "traces/recording/recording.h"

#include <string.h>

int64_t reader_time_ns(const RecordingReader *reader, int64_t recorded_ns) {
    return translator_time_ns(&reader->translator, recorded_ns);
}

BlockId reader_block(RecordingReader *reader, uint32_t host_thread) {
    if (track_at(reader, host_thread)->callback) {
        return track_at(reader, host_thread)->callback;
    }
    uint32_t thread = translator_thread(&reader->translator, host_thread);
    return reader->program->threads.items[thread].body;
}

/* Such as buffer2@main.c:40. */
static void name_by_line(Program *program, Ref buffer, CallSite site) {
    char *name = string_printf("%s@%s:%u", object_name(program, buffer),
                               path_name(program_text(program, site.file)), site.line);
    program->objects.items[buffer].name = names_add(&program->names, name);
    free(name);
}

CallId reader_add_call(RecordingReader *reader, uint32_t host_thread, const RecordingEntry *entry,
                       Translation *translation) {
    CallSite site = call_sites_find(&reader->sites, entry->caller);
    translation->call.line = site.line;
    translation->detail.file = site.file;
    if (translation->call.op == OP_MALLOC && translation->created && site.line) {
        name_by_line(reader->program, translation->created, site);
    }
    return translator_add_call(&reader->translator, reader_block(reader, host_thread), translation);
}

void reader_track_threads(RecordingReader *reader) {
    while (reader->tracks.count < reader->translator.host_threads.count) {
        vec_push(&reader->tracks, (RecordedThread){.parent = NONE});
    }
}

static uint32_t find_thread(RecordingReader *reader, uint64_t handle) {
    uint32_t host_thread = translator_host_thread(&reader->translator, handle);
    reader_track_threads(reader);
    return host_thread;
}

static uint32_t new_thread(RecordingReader *reader, uint64_t handle) {
    translator_forget_thread(&reader->translator, handle);
    return find_thread(reader, handle);
}

int64_t reader_gap_ns(const RecordingReader *reader, uint32_t host_thread,
                      const RecordingEntry *entry) {
    return max64(reader_time_ns(reader, entry->begin_ns) - track_at(reader, host_thread)->latest.ns,
                 0);
}

static void settle(RecordingReader *reader, OpenCall open) {
    const RecordingEntry *entry = open.entry;
    RecordedThread *track = track_at(reader, open.host_thread);
    track->open_calls--;
    if (entry->result == 0) {
        translate_return(&reader->translator, open.host_thread, entry, entry_payload(entry),
                         open.created);
    }
    if (open.call != NONE) {
        /* Its callbacks come after an aclrtProcessReport, and may have added calls like it. */
        const Ids *calls = &reader->program->blocks.items[open.block].calls;
        bool served = entry->api == API_aclrtProcessReport;
        order_pass(reader, open.host_thread, open.block, served ? *vec_last(calls) : open.call,
                   reader_time_ns(reader, entry->end_ns));
    }
    if (entry->api == MARK_JOIN && entry->result == 0) {
        track_at(reader, find_thread(reader, entry->object))->has_ended = true;
    }
}

/* Deals with the calls that returned before the entry in that slot began. */
static void settle_until(RecordingReader *reader, uint32_t slot) {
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

/* The time from a thread's or callback's last call to its end. */
static void add_last_work(RecordingReader *reader, uint32_t host_thread,
                          const RecordingEntry *entry) {
    Call work = call_make(OP_WORK);
    work.duration_ns = reader_gap_ns(reader, host_thread, entry);
    if (work.duration_ns > 0) {
        BlockId block = reader_block(reader, host_thread);
        order_pass(reader, host_thread, block, program_add_call(reader->program, block, work),
                   reader_time_ns(reader, entry->begin_ns));
    }
}

static void begin_callback(RecordingReader *reader, uint32_t host_thread,
                           const RecordingEntry *entry) {
    RecordedThread *track = track_at(reader, host_thread);
    BlockId body = map_get(&reader->bodies, entry->object);
    if (body == NONE || track->callback) {
        return;
    }
    if (track->serving && track->open_calls && track->has_served) {
        Translation again = {.call = call_make(OP_PROCESS_REPORT), .detail.amount = 1};
        again.call.host_ns = 0;
        reader_add_call(reader, host_thread, track->serving, &again);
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
    order_pass(reader, host_thread, body, NONE, reader_time_ns(reader, entry->begin_ns));
}

static void end_thread(RecordingReader *reader, uint32_t host_thread, const RecordingEntry *entry) {
    if (reader->translator.host_threads.items[host_thread].thread != NONE) {
        order_start(reader, host_thread);
        reader_end_idling(reader, host_thread);
        add_last_work(reader, host_thread, entry);
    }
    track_at(reader, host_thread)->has_ended = true;
}

static void read_spawn(RecordingReader *reader, uint32_t host_thread, const RecordingEntry *entry) {
    if (entry->state == ENTRY_RETURNED && entry->result == 0 && entry->value != entry->thread) {
        order_start(reader, host_thread);
        uint32_t child_index = new_thread(reader, entry->value);
        RecordedThread *child = track_at(reader, child_index);
        child->parent = host_thread;
        child->spawned_at = track_at(reader, host_thread)->latest;
    }
}

static void read_entry(RecordingReader *reader, const RecordingEntry *entry, uint32_t slot) {
    uint32_t host_thread = find_thread(reader, entry->thread);
    if (track_at(reader, host_thread)->has_ended && entry->api != MARK_THREAD_END) {
        host_thread = new_thread(reader, entry->thread);
    }
    reader->translator.host_threads.items[host_thread].is_main = entry->tid == reader->header->pid;
    reader->last_ns = max64(reader->last_ns, reader_time_ns(reader, entry->begin_ns));
    switch (entry->api) {
    case MARK_SPAWN:
        read_spawn(reader, host_thread, entry);
        break;
    case MARK_THREAD_END:
        end_thread(reader, host_thread, entry);
        break;
    case MARK_CALLBACK_BEGIN:
        begin_callback(reader, host_thread, entry);
        break;
    case MARK_CALLBACK_END:
        if (track_at(reader, host_thread)->callback) {
            add_last_work(reader, host_thread, entry);
            track_at(reader, host_thread)->callback = 0;
        }
        break;
    case MARK_WAKE:
        order_start(reader, host_thread);
        order_follow(reader, host_thread, find_thread(reader, entry->object));
        break;
    case MARK_MUTEX_WAIT:
        order_mutex_wait(reader, host_thread, find_thread(reader, entry->other), entry->object);
        break;
    case MARK_FRAME:
        reader_take_frame(reader, host_thread, entry);
        break;
    case MARK_GUARD_TOUCH:
        reader_take_touch(reader, host_thread, entry);
        break;
    case MARK_REFUSAL:
        reader_take_refusal(reader, entry);
        break;
    default:
        reader_take_call(reader, host_thread, entry, slot);
    }
}

/* The first whole entry at or after the slot, or NULL. */
static const RecordingEntry *next_entry(const RecordingReader *reader, uint32_t *slot,
                                        uint32_t slot_count) {
    while (*slot < slot_count) {
        const RecordingEntry *entry = (const RecordingEntry *)reader->header + *slot;
        if (entry_slot_count(entry) > slot_count - *slot) {
            break;
        }
        *slot += entry_slot_count(entry);
        if (entry->state != ENTRY_UNWRITTEN) {
            return entry;
        }
    }
    return NULL;
}

static void read_entries(RecordingReader *reader, uint32_t slot_count) {
    const RecordingEntry *entry = NULL;
    for (uint32_t slot = 1; (entry = next_entry(reader, &slot, slot_count));) {
        call_sites_add(&reader->sites, entry);
        if (!reader->header->simulated && !reader->translator.origin_ns) {
            reader->translator.origin_ns = max64(entry->begin_ns, 0);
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

static void reader_free(RecordingReader *reader) {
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
    if (program->device.name) {
        return true;
    }
    if (!device_load(&program->device, device ? device : DEFAULT_DEVICE_NAME, error)) {
        return false;
    }
    device_take_chip_variant(&program->device, chip);
    if (*chip && !device) {
        finding_set_help(program_add_unmodelled(program, (Place){0},
                                                "the chip '%s' is not known, and is taken to be %s",
                                                chip, DEFAULT_DEVICE_NAME),
                         "choose a device with --device");
    }
    return true;
}

bool recording_parse_rank(const char *label, const void *bytes, size_t length, Program *program,
                          Ids *uncosted, Communicators *communicators, Error *error) {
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
    if (!choose_device(header, program, error)) {
        return false;
    }
    RecordingReader reader = {.header = header,
                              .program = program,
                              .latest_thread = NONE,
                              .uncosted = uncosted,
                              .first_call = program->calls.count};
    reader.is_cut = length / SLOT_BYTES < header->slot_count;
    program->input = &INPUT_RECORDING;
    translator_init(&reader.translator, program, program_add_rank(program, program->ranks.count),
                    header->simulated);
    reader.translator.communicators = communicators;
    read_entries(&reader, reader.is_cut ? (uint32_t)(length / SLOT_BYTES) : header->slot_count);
    reader_conclude(&reader, label);
    reader_free(&reader);
    return true;
}

#include "traces/plog/logs.h"

#include "model/base/input_file.h"
#include "model/base/sorting.h"
#include "traces/plog/console.h"
#include "traces/plog/fields.h"
#include "traces/plog/line_reader.h"

enum { MESSAGE_BYTES_KEPT = 1500, MESSAGE_LINES = 16 };

/* The state of reading one text file. */
typedef struct {
    Logs *logs;
    const LineListener *reader;
    LogFileName name;
    LogSpot at;
    Map sources;              /* by what a line calls its writer */
    Map errors;               /* the latest of each source and shape */
    Map clues;                /* those seen outside errors, which need not be kept twice */
    Map tracebacks;           /* the writers that have begun one, and not yet named its exception */
    Map *kinds;               /* of errors, by shape, in all files */
    uint32_t source;          /* of the last line, or NONE */
    uint32_t pid;             /* in the last line that had a header */
    uint32_t continued_error; /* whose message goes on in the next line, or NONE */
    uint32_t listed_rank;     /* in torchrun's list of failures, whose exit code follows */
    Clue announced;           /* a communicator whose rank the next line gives */
    uint32_t error_line;      /* the last on the console that reported an error, or 0 */
    bool is_in_advice;
} TextReading;

int log_spot_compare(LogSpot a, LogSpot b) {
    int order = compare64(a.time_us == NO_TIME ? INT64_MAX : a.time_us,
                          b.time_us == NO_TIME ? INT64_MAX : b.time_us);
    return order
               ? order
               : compare64((int64_t)map_key(a.file, a.number), (int64_t)map_key(b.file, b.number));
}

uint32_t logs_add_source(Logs *logs, uint32_t file, uint32_t pid) {
    const char *path = logs->paths.items[file];
    LogFileName name = log_file_name(path);
    vec_push(&logs->sources,
             (LogSource){.file = file,
                         .pid = pid,
                         .host_folder = names_add_bytes(&logs->texts, path, name.host_folder),
                         .is_named = name.pid != NONE,
                         .is_device_system = name.is_device_system,
                         .rank = NONE,
                         .first_us = NO_TIME,
                         .last_us = NO_TIME});
    return logs->sources.count - 1;
}

static void offer_rank(LogSource *source, uint32_t rank, uint32_t size, Name group) {
    if (rank < RANK_LIMIT && (source->rank == NONE || size > source->size)) {
        source->rank = rank;
        source->size = size;
        source->group = group;
    }
}

void logs_add_clue(Logs *logs, uint32_t source, LogSpot at, Clue clue) {
    clue.source = source;
    clue.at = at;
    vec_push(&logs->clues, clue);
    offer_rank(&logs->sources.items[source], clue.self.rank, clue.size == NONE ? 0 : clue.size,
               clue.group);
}

static LogSource *current_source(const TextReading *reading) {
    return &reading->logs->sources.items[reading->source];
}

static void note_time(TextReading *reading, int64_t time_us) {
    LogSource *source = current_source(reading);
    reading->at.time_us = time_us;
    if (time_us != NO_TIME) {
        source->first_us = source->first_us == NO_TIME ? time_us : min64(source->first_us, time_us);
        source->last_us = max64(source->last_us, time_us);
    }
}

static void enter_source(TextReading *reading, uint64_t key, uint32_t pid) {
    reading->source = map_get(&reading->sources, key);
    if (reading->source == NONE) {
        reading->source = logs_add_source(reading->logs, reading->at.file, pid);
        map_put(&reading->sources, key, reading->source);
    }
}

static void add_clue(TextReading *reading, const char *message, bool is_error) {
    Clue clue;
    if (!clue_parse(message, is_error, &reading->logs->texts, &clue)) {
        return;
    }
    /* Since 2025, one line names a communicator and the next gives the rank in it. */
    if (clue.kind == CLUE_FACTS && !is_error && clue.self.rank == NONE) {
        reading->announced = clue;
        return;
    }
    if (clue.kind == CLUE_FACTS && !is_error && clue.size == NONE) {
        clue.group = reading->announced.group;
        clue.size = reading->announced.size;
    }
    uint64_t key = mix64(hash_bytes(message, strlen(message))) ^ reading->source;
    if (is_error || clue.kind == CLUE_START || map_get(&reading->clues, key) == NONE) {
        map_put(&reading->clues, key, 0);
        logs_add_clue(reading->logs, reading->source, reading->at, clue);
    }
}

/* A hash of the message without its numbers, except for the codes in it. */
static uint64_t message_shape(const char *message, Code code) {
    const char *console_code = message_find_console_code(message);
    uint64_t shape =
        (uint32_t)code + (console_code ? hash_bytes(console_code, strlen("EI0002")) : 0);
    for (const char *at = message; *at;) {
        if (take_number(&at) == NONE && *at) {
            shape = shape * 31 + (unsigned char)*at++;
        }
    }
    return mix64(shape);
}

/* `form` is CONSOLE_OTHER for a line in CANN's format. */
static void add_error(TextReading *reading, const char *message, ConsoleLineKind form) {
    Logs *logs = reading->logs;
    Code code = message_find_code(message);
    uint64_t shape = message_shape(message, code);
    logs->error_line_count++;
    uint32_t earlier = map_get(&reading->errors, shape ^ reading->source);
    LoggedError *same = earlier == NONE ? NULL : &logs->errors.items[earlier];
    int64_t time_us = reading->at.time_us;
    bool is_raised = form >= CONSOLE_EXCEPTION && reading->name.pid == NONE;
    if (same && (time_us == NO_TIME ||
                 (same->last_us != NO_TIME && llabs(time_us - same->last_us) < ONE_FAILURE_US))) {
        same->last_us = max64(same->last_us, time_us);
        same->is_raised |= is_raised;
        return;
    }
    if (map_get(reading->kinds, shape) == NONE) {
        map_put(reading->kinds, shape, failure_kind_of(message, code));
    }
    FailureKind kind = map_get(reading->kinds, shape);
    size_t length = strnlen(message, MESSAGE_BYTES_KEPT);
    map_put(&reading->errors, shape ^ reading->source, logs->errors.count);
    vec_push(
        &logs->errors,
        (LoggedError){reading->at, time_us, reading->source,
                      names_add_bytes(&logs->texts, message, length), (uint32_t)shape, code,
                      kind == FAILED_OTHER && form == CONSOLE_EXCEPTION ? FAILED_EXCEPTION : kind,
                      is_raised});
    while (length && message[length - 1] == ' ') {
        length--;
    }
    if (length && (reading->name.pid != NONE || strchr(",:", message[length - 1]))) {
        reading->continued_error = logs->errors.count - 1;
    }
}

static void enter_source_of_header(TextReading *reading, const char *text,
                                   const LogHeader *header) {
    /* In CANN's own files the name gives the pid, since a device's lines have one of their own. */
    bool is_one_source = reading->name.pid != NONE || reading->name.is_device_system;
    uint32_t pid = is_one_source ? reading->name.pid : header->pid;
    if (reading->source == NONE || pid != reading->pid) {
        enter_source(reading, map_key('p', pid), pid);
        current_source(reading)->is_device_system |= pid == NONE;
        reading->pid = pid;
    }
    if (header->start > text) {
        offer_rank(current_source(reading), console_find_writer(text, header->start).rank, NONE, 0);
    }
}

static void add_cann_line(TextReading *reading, const char *text, const LogHeader *header) {
    Logs *logs = reading->logs;
    enter_source_of_header(reading, text, header);
    note_time(reading, header->time_us);
    reading->is_in_advice = false;
    reading->continued_error = NONE;
    LogLine line = log_line_parse(header, &logs->texts);
    if (line.kind != LINE_UNKNOWN && !current_source(reading)->is_device_system) {
        line.file = reading->at.file;
        line.number = reading->at.number;
        line.source = reading->source;
        vec_push(&logs->lines, line);
    }
    const char *message = header->message;
    bool is_hccl = SLICE_STARTS(header->module, "HCC");
    /* torch_npu says so when a collective that it had warned about starts after all. */
    bool is_error = (header->is_error && !strstr(message, "log can be ignored")) ||
                    (is_hccl && strstr(message, "status[STUCK")) ||
                    (line.kind == LINE_SYNC_EXIT && line.detail != CODE_OK);
    if (is_error) {
        add_error(reading, message, CONSOLE_OTHER);
    }
    if (is_hccl || SLICE_IS(header->module, "ATRACE") ||
        (is_error && has_phrase(message, "SeqNum=|EI00"))) {
        add_clue(reading, message, is_error);
    }
}

/* A line that names no writer belongs to the last one, unless it starts a new report. */
static void enter_source_of_console(TextReading *reading, ConsoleWriter writer,
                                    bool starts_report) {
    LogSource *last = reading->source == NONE ? NULL : current_source(reading);
    bool last_is_unnamed = last && last->pid == NONE && last->rank == NONE;
    if (reading->name.pid != NONE || reading->name.is_device_system) {
        enter_source(reading, map_key('p', reading->name.pid), reading->name.pid);
        return;
    }
    if (writer.label.length && writer.rank == NONE) {
        enter_source(reading, hash_bytes(writer.label.bytes, writer.label.length) ^ writer.pid,
                     writer.pid);
    } else if (writer.rank != NONE && !(last_is_unnamed && writer.pid != NONE)) {
        enter_source(reading, map_key('r', writer.rank), writer.pid);
    } else if (writer.pid != NONE && !last_is_unnamed) {
        enter_source(reading, map_key('p', writer.pid), writer.pid);
    } else if (!last || (starts_report && !last_is_unnamed)) {
        reading->source = logs_add_source(reading->logs, reading->at.file, NONE);
    }
    LogSource *source = current_source(reading);
    source->pid = source->pid == NONE ? writer.pid : source->pid;
    offer_rank(source, writer.rank, NONE, 0);
    offer_rank(source, reading->name.rank, 0, 0);
    reading->pid = NONE - 1; /* so that the next header looks its source up again */
}

/* A traceback ends with its exception, whatever that is called. An interrupt is only the user
 * ending the job. */
static ConsoleLineKind classify_line(TextReading *reading, ConsoleWriter writer, const char *text,
                                     const char *message) {
    ConsoleLineKind kind = console_classify(text, message);
    uint64_t key = map_key(writer.rank, writer.pid);
    if (kind == CONSOLE_TRACEBACK) {
        map_put(&reading->tracebacks, key, 0);
    } else if (map_get(&reading->tracebacks, key) != NONE && console_names_class(text, message)) {
        map_remove(&reading->tracebacks, key);
        return string_starts_with(message, "KeyboardInterrupt") ? kind : CONSOLE_EXCEPTION;
    }
    return kind;
}

static void add_console_line(TextReading *reading, const char *text) {
    Logs *logs = reading->logs;
    const char *message = console_skip_prefixes(text);
    ConsoleWriter writer = console_find_writer(text, message);
    ConsoleLineKind kind = classify_line(reading, writer, text, message);
    uint32_t continued = reading->continued_error;
    reading->continued_error = NONE;
    if (continued != NONE && kind == CONSOLE_OTHER) {
        LoggedError *error = &logs->errors.items[continued];
        char *whole =
            string_printf("%s %.*s", log_text(logs, error->text), MESSAGE_BYTES_KEPT, text);
        error->text = names_add(&logs->texts, whole);
        free(whole);
        return;
    }
    reading->is_in_advice =
        kind == CONSOLE_ADVICE ||
        (reading->is_in_advice && *message && (kind == CONSOLE_OTHER || kind == CONSOLE_MENTION) &&
         !string_starts_with(message, "TraceBack"));
    bool is_error = kind >= CONSOLE_MENTION && !reading->is_in_advice;
    if (string_starts_with(message, "rank ") && strstr(message, "(local_rank")) {
        const char *number = message + strcspn(message, "0123456789");
        reading->listed_rank = take_number(&number);
    } else if (string_starts_with(message, "exitcode ") && writer.pid != NONE) {
        enter_source(reading, map_key('p', writer.pid), writer.pid);
        offer_rank(current_source(reading), reading->listed_rank, NONE, 0);
        writer.label.length = 0;
    }
    /* torch_npu ends an exception with a line that gives the pid, and has no prefix. */
    if (reading->error_line && reading->error_line + 1 == reading->at.number &&
        writer.rank == NONE && strstr(text, "(PID:") && current_source(reading)->pid == NONE) {
        current_source(reading)->pid = writer.pid;
        map_put(&reading->sources, map_key('p', writer.pid), reading->source);
    }
    if (is_error || kind == CONSOLE_TRACEBACK || writer.rank != NONE) {
        enter_source_of_console(reading, writer,
                                kind == CONSOLE_TRACEBACK || kind == CONSOLE_EXCEPTION);
        logs->known_line_count++;
    }
    if (is_error) {
        reading->error_line = reading->at.number;
        note_time(reading, log_find_time(text));
        add_error(reading, message, kind);
    }
    /* A long message goes on over lines that report no error themselves. */
    if (is_error ||
        (reading->error_line && reading->at.number - reading->error_line < MESSAGE_LINES &&
         has_phrase(message, "rankId[|remote rank|base information"))) {
        add_clue(reading, text, true);
    }
}

static bool add_line(void *context, char *text, size_t length) {
    TextReading *reading = context;
    reading->at.number = reading->reader->line_number;
    reading->logs->line_count += length > 0;
    console_clean(text, length);
    LogHeader header;
    if (!log_header_parse(text, &header)) {
        add_console_line(reading, text);
        return true;
    }
    /* Processes that write to one file may run their lines together. */
    LogHeader next;
    for (char *more; header.is_error && (more = strstr(header.message, "[ERROR]")) &&
                     log_header_parse(more, &next);) {
        *more = '\0';
        add_cann_line(reading, text, &header);
        header = next;
        text += next.start - text;
    }
    add_cann_line(reading, text, &header);
    reading->logs->known_line_count++;
    return true;
}

static bool read_text(Logs *logs, uint32_t file, Map *kinds, LineListener *reader, Error *error) {
    const char *path = logs->paths.items[file];
    TextReading reading = {.logs = logs,
                           .reader = reader,
                           .name = log_file_name(path),
                           .at.file = file,
                           .kinds = kinds,
                           .source = NONE,
                           .continued_error = NONE,
                           .listed_rank = NONE,
                           .announced = clue_make(CLUE_FACTS)};
    reader->context = &reading;
    bool ok = lines_read(path, reader, error);
    reader->context = NULL;
    logs->cut_file = reader->was_cut ? file : logs->cut_file;
    map_free(&reading.sources);
    map_free(&reading.errors);
    map_free(&reading.clues);
    map_free(&reading.tracebacks);
    return ok;
}

static int compare_lines(const void *left, const void *right) {
    const LogLine *a = left;
    const LogLine *b = right;
    return log_spot_compare((LogSpot){a->time_us, a->file, a->number},
                            (LogSpot){b->time_us, b->file, b->number});
}

bool logs_read(const InputRequest *request, Logs *logs, Error *error) {
    *logs = (Logs){.paths = request_find_logs(request), .cut_file = NONE, .pickle_file = NONE};
    LineListener reader = {add_line, .progress = request->progress};
    Map kinds = {0};
    bool ok = true;
    for (uint32_t file = 0; ok && file < logs->paths.count; file++) {
        LogFileKind kind = log_file_kind(logs->paths.items[file]);
        if (kind == LOG_FILE_PICKLE) {
            logs->pickle_file = file;
        } else if (kind == LOG_FILE_TORCH_STATE) {
            ok = logs_read_torch_state(logs, file, error);
        } else {
            ok = read_text(logs, file, &kinds, &reader, error);
        }
        if (string_equal(logs->paths.items[file], STANDARD_INPUT_PATH)) {
            free(logs->paths.items[file]);
            logs->paths.items[file] = string_copy("<stdin>");
        }
    }
    map_free(&kinds);
    vec_sort(&logs->lines, compare_lines);
    return ok;
}

void logs_free(Logs *logs) {
    paths_free(&logs->paths);
    names_free(&logs->texts);
    vec_free(&logs->sources);
    vec_free(&logs->lines);
    vec_free(&logs->errors);
    vec_free(&logs->clues);
}

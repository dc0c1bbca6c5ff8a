#include "traces/plog/log_files.h"

#include "model/base/input_file.h"
#include "model/base/sorting.h"
#include "traces/plog/console.h"
#include "traces/plog/fields.h"
#include "traces/plog/line_reader.h"
#include "traces/plog/log_line.h"

#include <sys/stat.h>

enum { PEEK_BYTES = 1 << 13, FOLDER_DEPTH_LIMIT = 24 };

/* Notes whether the line shows that its file is a log, and stops the reading if so. */
static bool look_for_log_line(void *found, char *text, size_t length) {
    LogHeader header;
    console_clean(text, length);
    const char *message = console_skip_prefixes(text);
    ConsoleLineKind kind = console_classify(text, message);
    *(bool *)found = log_header_parse(text, &header) || kind >= CONSOLE_MENTION ||
                     kind == CONSOLE_TRACEBACK || console_find_writer(text, message).rank != NONE;
    return !*(bool *)found;
}

static bool starts_like_json(const char *head) {
    head += strspn(head, " \t\r\n");
    const char *second = *head ? head + 1 + strspn(head + 1, " \t\r\n") : head;
    return (*head == '{' && strchr("\"}", *second)) || (*head == '[' && strchr("{[]\"", *second));
}

static LogFileKind kind_by_start(const char *path, const Text *head) {
    const char *text = text_string(head);
    if (starts_like_json(text)) {
        bool is_torch = has_phrase(text, "\"last_comm_op\"|\"global_pg_end_time\"|\"pg_config\"|"
                                         "\"pg_status\"|\"collective_seq_id\"");
        return is_torch ? LOG_FILE_TORCH_STATE : LOG_FILE_NONE;
    }
    if (*text == '\x80') {
        bool is_torch = memmem(text, head->length, "pg_config", strlen("pg_config")) ||
                        memmem(text, head->length, "entries", strlen("entries")) ||
                        path_name_matches(path, "*trace_rank*");
        return is_torch ? LOG_FILE_PICKLE : LOG_FILE_NONE;
    }
    bool is_text = strlen(text) == head->length || path_name_matches(path, "*.log*") ||
                   path_name_matches(path, "*.txt*");
    return is_text ? LOG_FILE_TEXT : LOG_FILE_NONE;
}

LogFileKind log_file_kind(const char *path) {
    if (string_equal(path, STANDARD_INPUT_PATH) || path_name_matches(path, "plog-*.log*")) {
        return LOG_FILE_TEXT;
    }
    Text head = {0};
    LogFileKind kind = input_file_peek(path, PEEK_BYTES, &head, &(Error){0})
                           ? kind_by_start(path, &head)
                           : LOG_FILE_NONE;
    text_free(&head);
    return kind;
}

bool file_is_log(const char *path) {
    LogFileKind kind = log_file_kind(path);
    bool found = kind != LOG_FILE_NONE;
    if (kind == LOG_FILE_TEXT && !path_name_matches(path, "plog-*.log*")) {
        found = false;
        lines_read(path, &(LineListener){look_for_log_line, &found}, &(Error){0});
    }
    return found;
}

/* The number after `lead` in a name such as plog-812_TIME.log, or NONE. */
static uint32_t number_in_name(const char *name, const char *lead) {
    const char *at = string_starts_with(name, lead) ? name + strlen(lead) : "";
    return take_number(&at);
}

static uint32_t rank_in_name(const char *name) {
    const char *at = strstr(name, "rank");
    at = at ? at + strlen("rank") : "";
    at += *at == '_' || *at == '-';
    uint32_t rank = take_number(&at);
    return rank == NONE ? number_in_name(name, "torch_hccl_status-") : rank;
}

/* The length of the path up to its last component, if that matches one of the globs. */
static size_t without_component(const char *path, size_t length, const char *const *globs) {
    char *part = string_printf("%.*s", (int)length, path);
    for (; *globs && length; globs++) {
        if (path_name_matches(part, *globs)) {
            length = (size_t)max64(path_name(part) - part - 1, 0);
            break;
        }
    }
    free(part);
    return length;
}

LogFileName log_file_name(const char *path) {
    static const char *const leads[] = {"plog-", "plog-parser-", "device-", "device-app-"};
    const char *name = path_name(path);
    LogFileName known = {.pid = NONE, .rank = rank_in_name(name)};
    for (size_t i = 0; known.pid == NONE && i < COUNT_OF(leads); i++) {
        known.pid = number_in_name(name, leads[i]);
    }
    /* device-3/device-3_TIME.log is the firmware's, and device-3/device-812_TIME.log process 812's.
     */
    char *folder = path_parent(path);
    uint32_t device = number_in_name(name, "device-");
    known.is_device_system =
        (device != NONE && device == number_in_name(path_name(folder), "device-")) ||
        string_starts_with(name, "device-os") || strstr(path, "hisi_logs/") ||
        (strstr(path, "dev-os-") && !string_starts_with(name, "device-app"));
    known.pid = known.is_device_system ? NONE : known.pid;
    free(folder);
    size_t length = without_component(path, strlen(path), (const char *const[]){"*", NULL});
    length = without_component(path, length, (const char *const[]){"plog", "device-*", NULL});
    known.host_folder =
        without_component(path, length, (const char *const[]){"debug", "run", "security", NULL});
    return known;
}

/* Only files with such names are opened, since a job's folder also holds weights and source code.
 */
static bool is_log(const char *path) {
    static const char *const globs[] = {"*log*",  "*.txt*", "*.out*", "*.err*",
                                        "stdout", "stderr", "*rank*"};
    struct stat status;
    bool has_name = false;
    for (size_t i = 0; i < COUNT_OF(globs); i++) {
        has_name = has_name || path_name_matches(path, globs[i]);
    }
    return has_name && !path_name_matches(path, "*.py") && !path_name_matches(path, "*.sh") &&
           stat(path, &status) == 0 && S_ISREG(status.st_mode) && file_is_log(path);
}

/* A file or a folder may be named twice, or be reached through a link. */
static bool is_new(const char *path, Names *seen) {
    char *real = realpath(path, NULL);
    const char *key = real ? real : path;
    bool found = names_find(seen, key) != NONE;
    names_add(seen, key);
    free(real);
    return !found;
}

static void find_below(const char *folder, int depth, uint32_t limit, Names *seen, Paths *found) {
    Paths entries = folder_list(folder, "*");
    for (uint32_t i = 0; i < entries.count && found->count < limit; i++) {
        const char *path = entries.items[i];
        if (!path_is_folder(path)) {
            if (is_log(path) && is_new(path, seen)) {
                vec_push(found, string_copy(path));
            }
        } else if (depth < FOLDER_DEPTH_LIMIT && is_new(path, seen)) {
            find_below(path, depth + 1, limit, seen, found);
        }
    }
    paths_free(&entries);
}

void folder_find_logs(const char *folder, uint32_t limit, Paths *found) {
    Names seen = {0};
    find_below(folder, 0, limit, &seen, found);
    names_free(&seen);
}

static int compare_paths(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

Paths request_find_logs(const InputRequest *request) {
    Paths found = {0};
    Names seen = {0};
    for (uint32_t i = 0; i < request->path_count; i++) {
        if (path_is_folder(request->paths[i])) {
            find_below(request->paths[i], 0, NONE, &seen, &found);
        } else if (is_new(request->paths[i], &seen)) {
            vec_push(&found, string_copy(request->paths[i]));
        }
    }
    names_free(&seen);
    /* A rotated file's name holds its time, so lines of one instant keep their order. */
    vec_sort(&found, compare_paths);
    return found;
}

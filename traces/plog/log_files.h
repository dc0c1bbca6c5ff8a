/* Finds the logs under some paths and keeps their usable lines, in time order. */
#pragma once

#include "model/base/paths.h"
#include "traces/input.h"
#include "traces/plog/log_line.h"

typedef struct {
    Paths paths; /* LogLine.file counts in these */
    Names texts;
    VEC(LogLine) lines;
    int64_t line_count, skipped_count, foreign_count;
    uint32_t cut_file; /* one that ends in the middle of a gzip stream, or NONE */
} Logs;

/* Whether some line of the text is in the log's format. */
bool text_looks_like_log(const char *text, size_t length);
/* Adds at most `limit` logs from under the folder. */
void folder_find_logs(const char *folder, uint32_t limit, Paths *found);

/* Free the logs either way. */
bool logs_read(const InputRequest *request, Logs *logs, Error *error);
void logs_free(Logs *logs);

static inline Place log_place(const Logs *logs, uint32_t file, uint32_t number) {
    return (Place){logs->paths.items[file], number};
}

static inline Place log_line_place(const Logs *logs, const LogLine *line) {
    return log_place(logs, line->file, line->number);
}

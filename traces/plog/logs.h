/* All that a job's files say, in three lists: lines about streams, errors, and clues about ranks.
 * Memory grows with those lists alone. An error that keeps repeating is kept once, up to its first
 * 1,500 bytes. */
#pragma once

#include "traces/plog/clues.h"
#include "traces/plog/failure_kinds.h"
#include "traces/plog/log_files.h"
#include "traces/plog/log_line.h"

/* Errors of one process that lie closer together than this tell of one failure. It is also how far
 * the clocks of two hosts are trusted to agree. */
#define ONE_FAILURE_US (60 * US_PER_S)

/* The part of one file that one process wrote. What is not known is NONE, 0 or NO_TIME. */
typedef struct {
    uint32_t file, pid;
    Name host_folder;
    bool is_named;         /* by its file's name, as CANN's own logs are */
    bool is_device_system; /* no process of the job wrote it */
    /* Its rank in the largest communicator seen. A launcher's number has the size NONE, and that of
     * a line which names no communicator has the size 0. */
    uint32_t rank, size;
    Name group;
    int64_t first_us, last_us;
} LogSource;

typedef struct {
    LogSpot at;
    int64_t last_us; /* of its last repetition */
    uint32_t source;
    Name text;
    uint32_t shape; /* equal for messages that differ only in their numbers */
    Code code;
    FailureKind kind;
    bool is_raised; /* it reached the console as part of an exception */
} LoggedError;

typedef struct {
    Paths paths; /* files are numbered by these */
    Names texts;
    VEC(LogSource) sources;
    VEC(LogLine) lines; /* in time order */
    VEC(LoggedError) errors;
    VEC(Clue) clues;
    int64_t line_count;
    int64_t known_line_count; /* in CANN's format, or a console's error or torch_npu's state */
    int64_t error_line_count;
    uint32_t cut_file;    /* one that ends in the middle of a gzip stream, or NONE */
    uint32_t pickle_file; /* one that could not be read for being a pickle, or NONE */
} Logs;

/* Free the logs either way. */
bool logs_read(const InputRequest *request, Logs *logs, Error *error);
void logs_free(Logs *logs);

/* For the readers of each kind of file. The first returns the index in `sources`. */
uint32_t logs_add_source(Logs *logs, uint32_t file, uint32_t pid);
void logs_add_clue(Logs *logs, uint32_t source, LogSpot at, Clue clue);
/* torch_state.c */
bool logs_read_torch_state(Logs *logs, uint32_t file, Error *error);

static inline Place log_place(const Logs *logs, uint32_t file, uint32_t number) {
    return (Place){logs->paths.items[file], number};
}

static inline Place log_line_place(const Logs *logs, const LogLine *line) {
    return log_place(logs, line->file, line->number);
}

static inline Place log_spot_place(const Logs *logs, LogSpot at) {
    return log_place(logs, at.file, at.number);
}

static inline const char *log_text(const Logs *logs, Name name) {
    return names_text(&logs->texts, name);
}

/* By time, then by place. Lines without a time come last. */
int log_spot_compare(LogSpot a, LogSpot b);

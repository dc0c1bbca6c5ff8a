/* Hands over the lines of a file of any size, in one pass. A line of over 256 KiB loses its middle.
 */
#pragma once

#include "model/base/error.h"
#include "model/base/progress.h"

#include <stddef.h>

typedef struct {
    /* Gets each line terminated, without its end, and may change it. Returns whether to go on. */
    bool (*take_line)(void *context, char *text, size_t length);
    void *context;
    Progress *progress;   /* may be NULL */
    uint32_t line_number; /* of the line in hand */
    int64_t bytes_done;   /* in this file and earlier ones, for the progress */
    bool was_cut;         /* the file ended in the middle of a gzip stream */
} LineListener;

bool lines_read(const char *path, LineListener *reader, Error *error);

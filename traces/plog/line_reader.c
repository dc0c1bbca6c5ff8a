#include "traces/plog/line_reader.h"

#include "model/base/input_file.h"
#include "model/base/memory.h"

#include <string.h>

enum { BUFFER_BYTES = 1 << 18 };

/* A progress bar redraws itself after a carriage return, so what follows one starts afresh, though
 * it keeps the line's number. */
static bool hand_over(LineListener *reader, char *text, size_t length) {
    char *end = text + length;
    while (end > text && end[-1] == '\r') {
        end--;
    }
    reader->line_number++;
    for (char *stop; text <= end; text = stop + 1) {
        stop = memchr(text, '\r', (size_t)(end - text));
        stop = stop ? stop : end;
        *stop = '\0';
        if (!reader->take_line(reader->context, text, (size_t)(stop - text))) {
            return false;
        }
    }
    return true;
}

/* Moves what is left over to the front, and leaves its length in `held`. */
static bool hand_over_whole_lines(LineListener *reader, char *buffer, size_t *held) {
    char *end = buffer + *held;
    char *start = buffer;
    /* Where there is no line feed at all, carriage returns end the lines. */
    char line_end = memchr(buffer, '\n', *held) ? '\n' : '\r';
    for (char *stop; (stop = memchr(start, line_end, (size_t)(end - start))); start = stop + 1) {
        if (!hand_over(reader, start, (size_t)(stop - start))) {
            return false;
        }
    }
    *held = (size_t)(end - start);
    memmove(buffer, start, *held);
    return true;
}

bool lines_read(const char *path, LineListener *reader, Error *error) {
    InputFile *file = input_file_open(path, error);
    if (!file) {
        return false;
    }
    char *buffer = memory_resize(NULL, BUFFER_BYTES + 1, 1);
    reader->line_number = 0;
    size_t held = 0;
    size_t length = 0;
    bool ok = true;
    bool goes_on = true;
    while (goes_on &&
           (ok = input_file_read(file, buffer + held, BUFFER_BYTES - held, &length, error)) &&
           length) {
        held += length;
        goes_on = hand_over_whole_lines(reader, buffer, &held);
        held = held == BUFFER_BYTES ? BUFFER_BYTES / 2 : held;
        progress_report(reader->progress, "reading logs, bytes",
                        reader->bytes_done + input_file_position(file), 0);
    }
    /* The last line of a cut file may end in the middle of a number. */
    reader->was_cut = input_file_was_cut(file);
    if (ok && goes_on && !reader->was_cut) {
        hand_over(reader, buffer, held);
    }
    reader->bytes_done += input_file_size(file);
    free(buffer);
    input_file_close(file);
    return ok;
}

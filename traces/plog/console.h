/* A line of console output: whose it is, and whether it reports an error. Launchers put prefixes of
 * their own before each line, so these are searched for keys and never matched whole:
 *
 * (Worker_TP1 pid=801) ERROR 03-01 10:31:00 [executor.py:900] [rank1]: RuntimeError: ... */
#pragma once

#include "traces/slice.h"

#include <stdbool.h>

/* Who wrote a line. Numbers that it does not give are NONE. */
typedef struct {
    uint32_t rank, pid;
    TextSlice label; /* a launcher's other name for the process, such as "default3"; may be empty */
} ConsoleWriter;

typedef enum {
    CONSOLE_OTHER,
    CONSOLE_TRACEBACK, /* Python starts to print one */
    CONSOLE_ADVICE,    /* the vendor's list of possible causes starts, which reports nothing */
    CONSOLE_MENTION,   /* an error, if it is no part of such a list */
    CONSOLE_EXCEPTION,
    CONSOLE_ERROR,
} ConsoleLineKind;

/* Removes a terminal's colour codes in place, and makes a web page's no-break spaces plain. */
void console_clean(char *text, size_t length);
/* Where the line's own text starts, after any prefixes. */
const char *console_skip_prefixes(const char *text);
/* `message` is where the prefixes end. Some messages name their process too. */
ConsoleWriter console_find_writer(const char *text, const char *message);
ConsoleLineKind console_classify(const char *text, const char *message);
/* Whether the line has the form of a traceback's last one: "queue.Empty" or "Timeout: text". */
bool console_names_class(const char *text, const char *message);

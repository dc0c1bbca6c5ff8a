#include "model/base/error.h"

#include "model/base/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Messages quote users' text, so control characters are made visible here, once. */
static void append_visible(Error *error, const char *lead, Text *raw) {
    Text visible = {0};
    text_add_visible(&visible, text_string(raw));
    size_t used = strlen(error->message);
    snprintf(error->message + used, sizeof error->message - used, "%s%s", lead,
             text_string(&visible));
    text_free(&visible);
    text_free(raw);
}

void error_set(Error *error, ErrorKind kind, const char *file, uint64_t line, const char *format,
               ...) {
    Text raw = {0};
    if (file && line) {
        text_printf(&raw, "%s:%" PRIu64 ": ", file, line);
    } else if (file) {
        text_printf(&raw, "%s: ", file);
    }
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    error->kind = kind;
    error->message[0] = '\0';
    append_visible(error, "", &raw);
}

void error_add_help(Error *error, const char *format, ...) {
    Text raw = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    append_visible(error, "\n  help: ", &raw);
}

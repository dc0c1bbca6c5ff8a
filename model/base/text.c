#include "model/base/text.h"

#include "model/base/memory.h"
#include "model/base/utf8.h"

#include <stdio.h>
#include <string.h>

static void make_room(Text *text, size_t extra) {
    if (text->length + extra >= text->capacity || !text->bytes) {
        text->capacity = (text->length + extra) * 2 + 64;
        text->bytes = memory_resize(text->bytes, text->capacity, 1);
    }
}

void text_add_bytes(Text *text, const char *bytes, size_t length) {
    make_room(text, length);
    if (length) {
        memcpy(text->bytes + text->length, bytes, length);
    }
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string) { text_add_bytes(text, string, strlen(string)); }

void text_add_char(Text *text, char character) { text_add_bytes(text, &character, 1); }

void text_add_integer(Text *text, int64_t value) {
    char digits[20];
    size_t first = sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        digits[--first] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0) {
        digits[--first] = '-';
    }
    text_add_bytes(text, digits + first, sizeof digits - first);
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    enum { USUAL_BYTES = 128 };
    make_room(text, USUAL_BYTES);
    va_list again;
    va_copy(again, arguments);
    size_t room = text->capacity - text->length;
    int length = vsnprintf(text->bytes + text->length, room, format, arguments);
    if (length > 0 && (size_t)length >= room) {
        make_room(text, (size_t)length);
        vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again);
    }
    va_end(again);
    text->length += length > 0 ? (size_t)length : 0;
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

static bool is_control(uint32_t code) { return code < 0x20 || (code >= 0x7f && code < 0xa0); }

/* Adds one character, if `text` is given, and returns its width. */
static int add_visible_character(Text *text, const char **at) {
    const char *start = *at;
    uint32_t code = utf8_next(at);
    if (code != UTF8_INVALID && !is_control(code)) {
        if (text) {
            text_add_bytes(text, start, (size_t)(*at - start));
        }
        return utf8_columns(code);
    }
    if (text) {
        text_printf(text, "\\x%02x", code == UTF8_INVALID ? (unsigned char)*start : code);
    }
    return 4;
}

void text_add_visible(Text *text, const char *string) {
    while (*string) {
        add_visible_character(text, &string);
    }
}

int string_columns(const char *string) {
    int columns = 0;
    while (*string) {
        columns += add_visible_character(NULL, &string);
    }
    return columns;
}

void text_add_column(Text *text, const char *string, int columns) {
    const char *ellipsis = string_columns(string) > columns ? "..." : "";
    int room = columns - (int)strlen(ellipsis);
    while (*string) {
        const char *ahead = string;
        if (add_visible_character(NULL, &ahead) > room) {
            break;
        }
        room -= add_visible_character(text, &string);
    }
    text_printf(text, "%s%*s", ellipsis, room > 0 ? room : 0, "");
}

void text_add_json(Text *text, const char *string) {
    text_add_char(text, '"');
    const char *plain = string;
    for (const char *at = string; *at;) {
        const char *start = at;
        uint32_t code = utf8_next(&at);
        bool quoted = code == '"' || code == '\\';
        if (quoted || code == UTF8_INVALID || is_control(code) || code == '<' || code == 0x2028 ||
            code == 0x2029 || code == 0xfeff || code == 0xfffe || code == 0xffff) {
            text_add_bytes(text, plain, (size_t)(start - plain));
            plain = at;
            if (quoted || code == '\n') {
                text_printf(text, "\\%c", quoted ? *start : 'n');
            } else {
                text_printf(text, "\\u%04x", code == UTF8_INVALID ? 0xfffd : code);
            }
        }
    }
    text_add(text, plain);
    text_add_char(text, '"');
}

void text_add_csv(Text *text, const char *string) {
    bool formula = *string && strchr("=+-@\t\r", *string);
    if (!formula && !strpbrk(string, ",;\"\r\n")) {
        text_add(text, string);
        return;
    }
    text_add(text, formula ? "\"'" : "\"");
    for (; *string; string++) {
        text_add_bytes(text, *string == '"' ? "\"\"" : string, *string == '"' ? 2 : 1);
    }
    text_add_char(text, '"');
}

void text_truncate(Text *text, size_t length) {
    if (length < text->length) {
        text->length = length;
        text->bytes[length] = '\0';
    }
}

char *text_take(Text *text) {
    char *string = text->bytes ? text->bytes : string_copy("");
    *text = (Text){0};
    return string;
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

char *string_vprintf(const char *format, va_list arguments) {
    Text text = {0};
    text_vprintf(&text, format, arguments);
    return text_take(&text);
}

char *string_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = string_vprintf(format, arguments);
    va_end(arguments);
    return string;
}

bool string_equal(const char *a, const char *b) { return strcmp(a, b) == 0; }

bool string_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && string_equal(string + length - suffix_length, suffix);
}

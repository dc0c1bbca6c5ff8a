#include "traces/plog/console.h"

#include "traces/plog/failure_kinds.h"
#include "traces/plog/fields.h"

void console_clean(char *text, size_t length) {
    if (!memchr(text, '\033', length) && !memchr(text, '\xc2', length)) {
        return;
    }
    char *to = text;
    for (const char *at = text; *at; at++) {
        if (at[0] == '\033' && at[1] == '[') {
            at += 1 + strspn(at + 2, "0123456789;");
            at += at[1] != '\0';
        } else if (string_starts_with(at, "\xc2\xa0")) {
            *to++ = ' ';
            at++;
        } else {
            *to++ = *at;
        }
    }
    *to = '\0';
}

static bool names_exception(TextSlice word) {
    return (word.length > 5 && memcmp(word.bytes + word.length - 6, "Error:", 6) == 0) ||
           (word.length > 9 && memcmp(word.bytes + word.length - 10, "Exception:", 10) == 0);
}

/* The length of a prefix at the start, or 0: a bracketed group, a time, a level, or the name of a
 * host, container or task with its ':' or '|'. */
static size_t prefix_length(const char *at) {
    const char *bracket = *at ? strchr("[(<", *at) : NULL;
    const char *close = bracket ? strchr(at, *at == '[' ? ']' : *at == '(' ? ')' : '>') : NULL;
    if (close) {
        return (size_t)(close - at) + 1 + (close[1] == ':');
    }
    TextSlice word = {at, strcspn(at, " \t[")};
    if (!word.length || (*at == 'E' && message_find_console_code(at) == at) ||
        names_exception(word)) {
        return 0;
    }
    size_t digits = strspn(at, "0123456789-:.,/TZ+|>");
    bool has_digit = strcspn(at, "0123456789") < word.length;
    bool is_name = (has_digit && at[word.length - 1] == ':') ||
                   at[word.length + strspn(at + word.length, " ")] == '|';
    bool is_level = SLICE_IS(word, "ERROR") || SLICE_IS(word, "INFO") || SLICE_IS(word, "E") ||
                    SLICE_IS(word, "WARNING") || SLICE_IS(word, "stderr") || SLICE_IS(word, "F");
    return digits >= word.length || is_name || is_level ? word.length : 0;
}

const char *console_skip_prefixes(const char *text) {
    for (size_t length = 1; length; text += length) {
        text += strspn(text, " \t");
        length = prefix_length(text);
    }
    return text;
}

/* The number after `lead`, if that starts before `end`. */
static uint32_t number_after(const char *text, const char *end, const char *lead) {
    const char *at = strstr(text, lead);
    at = at && at < end ? at + strlen(lead) : "";
    at += *at == ' ';
    return take_number(&at);
}

/* A first prefix with a colon, as in "3: ", "node1: ", "[default3]:" or "[1,3]<stderr>:". */
static TextSlice find_label(const char *text, const char *message) {
    text += strspn(text, " ");
    TextSlice label = {text, strcspn(text, ": ")};
    bool is_label = text + label.length < message && text[label.length] == ':' &&
                    !is_digit(text[label.length + 1]);
    return is_label ? label : (TextSlice){text, 0};
}

ConsoleWriter console_find_writer(const char *text, const char *message) {
    static const char *const pid_leads[] = {"PID:", "(pid:", "pid="};
    ConsoleWriter writer = {number_after(text, message, "[rank"), NONE, find_label(text, message)};
    if (!has_phrase(text, "ID:|pid")) {
        return writer;
    }
    const char *end = message + strlen(message);
    for (size_t i = 0; writer.pid == NONE && i < COUNT_OF(pid_leads); i++) {
        writer.pid = number_after(text, i + 1 == COUNT_OF(pid_leads) ? message : end, pid_leads[i]);
    }
    if (writer.rank == NONE) {
        writer.rank = number_after(text, end, "RankID:");
    }
    return writer;
}

#define LETTERS(a, b, c) ((a) << 16 | (b) << 8 | (c))

/* Most lines are a program's own prints. One pass rules them out, by looking in either case for
 * the start of error, fail, fault, exception, exitcode, dumped, kill or FUNC, or the middle of
 * timeout. */
static bool may_report_error(const char *text) {
    for (uint32_t last = 0; *text; text++) {
        last = (last << 8 | (unsigned char)*text | ' ') & LETTERS(0xff, 0xff, 0xff);
        switch (last) {
        case LETTERS('e', 'r', 'r'):
        case LETTERS('f', 'a', 'i'):
        case LETTERS('f', 'a', 'u'):
        case LETTERS('e', 'x', 'c'):
        case LETTERS('e', 'x', 'i'):
        case LETTERS('d', 'u', 'm'):
        case LETTERS('k', 'i', 'l'):
        case LETTERS('f', 'u', 'n'):
        case LETTERS('m', 'e', 'o'):
            return true;
        default:
            break;
        }
    }
    return false;
}

static bool is_indented(const char *text, const char *message) {
    return message - text >= 2 && message[-1] == ' ' && message[-2] == ' ';
}

bool console_names_class(const char *text, const char *message) {
    const char *name = message;
    const char *end = message;
    for (; is_word_character(*end) || *end == '.'; end++) {
        name = *end == '.' ? end + 1 : name;
    }
    return *name >= 'A' && *name <= 'Z' && (*end == ':' || !end[strspn(end, " ")]) &&
           !is_indented(text, message);
}

/* Programs print exceptions that they have caught as warnings. */
static bool has_harmless_level(const char *text, const char *message) {
    size_t prefix = (size_t)(message - text);
    return memmem(text, prefix, "WARN", 4) || memmem(text, prefix, "INFO", 4);
}

ConsoleLineKind console_classify(const char *text, const char *message) {
    if (string_starts_with(message, "Traceback (most")) {
        return has_harmless_level(text, message) ? CONSOLE_OTHER : CONSOLE_TRACEBACK;
    }
    /* C++ prints this for an exception that nothing caught. */
    if (string_starts_with(message, "what():")) {
        return CONSOLE_EXCEPTION;
    }
    if (string_starts_with(message, "Possible Cause") || string_starts_with(message, "Solution")) {
        return CONSOLE_ADVICE;
    }
    const char *code = message_find_console_code(message);
    if (!code && !may_report_error(text)) {
        return CONSOLE_OTHER;
    }
    /* Tracebacks quote code. When a worker fails, a launcher ends the others with signal 15. */
    if (has_harmless_level(text, message) ||
        has_phrase(message, "Warning:|raise |exitcode&: -15")) {
        return CONSOLE_OTHER;
    }
    if (has_phrase(text, "[FUNC:|(PID:&ERR") ||
        (code && (code == message || code[-1] == '(' || code[strlen("EI0002")] == ':'))) {
        return CONSOLE_ERROR;
    }
    if (names_exception((TextSlice){message, strcspn(message, " ")})) {
        return CONSOLE_EXCEPTION;
    }
    /* A logger marks every line of a traceback as an error, but those are indented. */
    bool is_marked = string_starts_with(message, "ERROR:") ||
                     (memmem(text, (size_t)(message - text), "ERROR", strlen("ERROR")) &&
                      is_letter(*message) && !is_indented(text, message));
    return is_marked || message_find_code(message) || failure_kind_of(message, 0) != FAILED_OTHER
               ? CONSOLE_MENTION
               : CONSOLE_OTHER;
}

#include "traces/table/csv.h"

#include "model/base/input_file.h"

#include <string.h>

char *csv_load(const char *path, size_t limit_bytes, Error *error) {
    Text text = {0};
    bool ok = input_file_load_text(path, limit_bytes, &text, error);
    if (ok && string_starts_with(text_string(&text), "PK\3\4")) {
        ok = fail_at(error, path, 0, "is a workbook or a zip file: save the sheet as CSV");
    } else if (ok && strlen(text_string(&text)) < text.length) {
        ok = fail_at(error, path, 0, "holds zero bytes: it is damaged, or not a CSV table");
    }
    if (!ok) {
        text_free(&text);
    }
    return ok ? text_take(&text) : NULL;
}

/* The length of a space, a tab, or a no-break or ideographic space that starts here. */
static size_t blank_length(const char *at) {
    if (*at == ' ' || *at == '\t') {
        return 1;
    }
    if (at[0] == '\xc2' && at[1] == '\xa0') {
        return 2;
    }
    return at[0] == '\xe3' && at[1] == '\x80' && at[2] == '\x80' ? 3 : 0;
}

static char *trim(char *start, char *end) {
    *end = '\0';
    while (blank_length(start)) {
        start += blank_length(start);
    }
    for (int back = 1; back <= 3 && end - back >= start; back++) {
        if (blank_length(end - back) == (size_t)back) {
            end -= back;
            *end = '\0';
            back = 0;
        }
    }
    return start;
}

static bool ends_cell(const CsvReader *reader, char character) {
    return !character || character == reader->separator || character == '\n' || character == '\r';
}

/* Moves a quoted cell's content down to `out`, and returns its end; NULL if it never closes. */
static char *unquote(CsvReader *reader, char *out) {
    for (char *at = reader->at + 1; *at; at++) {
        if (*at == '"' && *++at != '"') {
            reader->at = at;
            return out;
        }
        reader->lines_read += *at == '\n';
        *out++ = *at;
    }
    return NULL;
}

bool csv_read_row(CsvReader *reader, Error *error) {
    reader->cells.count = 0;
    reader->line = ++reader->lines_read;
    for (char ending = reader->separator; ending == reader->separator;) {
        reader->at += strspn(reader->at, " ");
        char *start = reader->at;
        char *end = *start == '"' ? unquote(reader, start) : start;
        if (!end) {
            return fail_at(error, reader->path, reader->line,
                           "a quoted cell never closes: the file is cut off or damaged");
        }
        while (!ends_cell(reader, *reader->at)) {
            *end++ = *reader->at++;
        }
        ending = *reader->at;
        reader->at += ending == '\r' && reader->at[1] == '\n' ? 2 : ending != '\0';
        vec_push(&reader->cells, trim(start, end));
    }
    return true;
}

bool csv_row_is_empty(const CsvReader *reader) {
    vec_each (i, &reader->cells) {
        if (*reader->cells.items[i]) {
            return false;
        }
    }
    return true;
}

void csv_reader_free(CsvReader *reader) { vec_free(&reader->cells); }

#include "traces/table/arrivals.h"

#include "model/base/sorting.h"
#include "model/base/units.h"
#include "sim/capacity/requests.h"
#include "traces/table/csv.h"

#include <string.h>

enum { NS_DIGITS = 9 };

static bool parse_time(const char *cell, int64_t *ns) {
    size_t length = strlen(cell);
    return (length && decimal_parse(cell, length, NS_DIGITS, ns) == length && *ns >= 0) ||
           !quantity_parse(QUANTITY_DURATION, cell, ns);
}

static bool read_times(Numbers *times_ns, CsvReader *reader, Error *error) {
    bool has_column_names = false; /* titles may come before those, but only times after them */
    while (!csv_at_end(reader)) {
        if (!csv_read_row(reader, error)) {
            return false;
        }
        const char *cell = csv_row_is_empty(reader) ? "#" : reader->cells.items[0];
        int64_t ns = 0;
        bool is_heading =
            !times_ns->count && !has_column_names && !(*cell && strchr("+-.0123456789", *cell));
        if (*cell == '#' || is_heading) {
            has_column_names |= *cell != '#' && reader->cells.count > 1 && *reader->cells.items[1];
            continue;
        }
        if (!parse_time(cell, &ns)) {
            (void)fail_at(error, reader->path, reader->line, "'%.100s' is not a time of arrival",
                          cell);
            error_add_help(
                error,
                "give seconds, such as 1718000000.25, or a time with its unit, such as 250ms");
            return false;
        }
        /* "0,25" is a quarter of a second to some, and a time with a second column to others. */
        const char *next =
            reader->cells.count == 2 && reader->separator == ',' ? reader->cells.items[1] : "";
        if (*next && !next[strspn(next, "0123456789")] && !cell[strspn(cell, "0123456789")]) {
            (void)fail_at(error, reader->path, reader->line,
                          "'%.50s,%.50s' could be one time with a decimal comma, or two columns",
                          cell, next);
            error_add_help(error, "write the times with a decimal point or a unit");
            return false;
        }
        if (times_ns->count == REQUEST_LIMIT) {
            return fail_at(error, reader->path, reader->line, "more than %s arrivals",
                           count_text(REQUEST_LIMIT).text);
        }
        vec_push(times_ns, ns);
    }
    return true;
}

bool arrivals_parse(Numbers *times_ns, const char *path, char *text, Error *error) {
    CsvReader reader = {path, text, strchr(text, '\t') ? '\t' : strchr(text, ';') ? ';' : ','};
    bool ok = read_times(times_ns, &reader, error);
    csv_reader_free(&reader);
    numbers_sort(times_ns);
    for (uint32_t i = times_ns->count; i-- > 0;) {
        times_ns->items[i] -= times_ns->items[0];
    }
    if (ok && times_ns->count && *vec_last(times_ns) > TIME_LIMIT_NS) {
        return fail_at(error, path, 0,
                       "the arrivals span more than 36 years; a number alone counts as seconds");
    }
    return ok &&
           ((times_ns->count && *vec_last(times_ns)) ||
            fail_at(error, path, 0, "the first column must hold two different times at least"));
}

bool arrivals_load(Numbers *times_ns, const char *path, Error *error) {
    char *text = csv_load(path, ARRIVALS_LIMIT_BYTES, error);
    bool ok = text && arrivals_parse(times_ns, path, text, error);
    free(text);
    return ok;
}

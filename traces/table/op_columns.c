#include "traces/table/op_columns.h"

#include "model/base/numbers.h"
#include "model/base/text.h"

#include <string.h>

enum { TITLE_ROW_LIMIT = 50, SPELLING_LIMIT = 5 };

/* The better spelling first: op_summary has both a task's duration and its core time. */
static const char *const SPELLINGS[COLUMN_COUNT][SPELLING_LIMIT] = {
    [COLUMN_NAME] = {"Op Name", "Name"},
    [COLUMN_TYPE] = {"OP Type", "Type", "Operator", "Op"},
    [COLUMN_CORE] = {"Task Type", "Accelerator Core"},
    [COLUMN_START] = {"Task Start Time(us)", "Start Time"},
    [COLUMN_DURATION] = {"Task Duration(us)", "Duration", "Average Duration", "aicore_time"},
    [COLUMN_DEVICE] = {"Device_id"},
    [COLUMN_STREAM] = {"Stream ID"},
    [COLUMN_TASK] = {"Task ID"},
    [COLUMN_STEP] = {"Step Id"},
    [COLUMN_BLOCKS] = {"Block Dim", "Block Num"},
    [COLUMN_MIX_BLOCKS] = {"Mix Block Dim", "Mix Block Num"},
    [COLUMN_INPUT_SHAPES] = {"Input Shapes"},
    [COLUMN_INPUT_DTYPES] = {"Input Data Types"},
    [COLUMN_INPUT_FORMATS] = {"Input Formats"},
    [COLUMN_OUTPUT_SHAPES] = {"Output Shapes"},
    [COLUMN_OUTPUT_DTYPES] = {"Output Data Types"},
    [COLUMN_OUTPUT_FORMATS] = {"Output Formats"},
    [COLUMN_ATTRIBUTES] = {"Attributes"},
    [COLUMN_CONTEXT] = {"Context Length", "Seq Len"},
};

static const struct {
    const char *unit;
    int ns_exponent;
} TIME_UNITS[] = {{"", 3}, {"us", 3}, {"ns", 0}, {"ms", 6}};

/* Steps to the next letter or digit and returns it in lower case; a micro sign counts as 'u'. */
static char next_letter(const char **at) {
    while (**at) {
        if (string_starts_with(*at, "µ") || string_starts_with(*at, "μ")) {
            *at += 2;
            return 'u';
        }
        char character = *(*at)++;
        if (character >= 'A' && character <= 'Z') {
            return (char)(character - 'A' + 'a');
        }
        if ((character >= 'a' && character <= 'z') || (character >= '0' && character <= '9')) {
            return character;
        }
    }
    return '\0';
}

/* What follows the spelling (less its unit) in the title; NULL if the title starts otherwise. */
static const char *after_spelling(const char *title, const char *spelling) {
    while (*spelling && *spelling != '(') {
        if (next_letter(&spelling) != next_letter(&title)) {
            return NULL;
        }
    }
    return title;
}

static bool title_matches(const char *title, OpColumn column, const char *spelling, int *exponent) {
    const char *rest = after_spelling(title, spelling);
    size_t units = column == COLUMN_START || column == COLUMN_DURATION ? COUNT_OF(TIME_UNITS) : 1;
    for (size_t i = 0; rest && i < units; i++) {
        const char *end = after_spelling(rest, TIME_UNITS[i].unit);
        if (end && !next_letter(&end)) {
            *exponent = TIME_UNITS[i].ns_exponent;
            return true;
        }
    }
    return false;
}

static uint32_t find_column(const CsvReader *csv, OpColumn column, int *exponent) {
    for (const char *const *spelling = SPELLINGS[column]; *spelling; spelling++) {
        vec_each (i, &csv->cells) {
            if (title_matches(csv->cells.items[i], column, *spelling, exponent)) {
                return i;
            }
        }
    }
    return NONE;
}

/* Says whether the row has enough known titles to be the header. */
static bool map_columns(OpColumns *columns, const CsvReader *csv) {
    *columns = (OpColumns){.count = csv->cells.count};
    int known = 0;
    for (OpColumn column = 0; column < COLUMN_COUNT; column++) {
        uint32_t position = find_column(csv, column, &columns->ns_exponent[column]);
        columns->position[column] = position;
        columns->title[column] =
            position == NONE ? SPELLINGS[column][0] : csv->cells.items[position];
        known += position != NONE;
        if (position != NONE && position >= columns->least_count) {
            columns->least_count = position + 1;
        }
    }
    const uint32_t *position = columns->position;
    return position[COLUMN_INPUT_SHAPES] != NONE ||
           (known >= 2 && (position[COLUMN_TYPE] != NONE || position[COLUMN_NAME] != NONE));
}

/* The separator with which the line is a header of the most cells; 0 if there is none. */
static char header_separator(const char *line, size_t length) {
    char best = '\0';
    uint32_t most_cells = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        char *copy = string_printf("%.*s", (int)length, line);
        CsvReader trial = {.at = copy, .separator = *separator};
        OpColumns columns;
        Error ignored;
        if (csv_read_row(&trial, &ignored) && map_columns(&columns, &trial) &&
            columns.count > most_cells) {
            best = *separator;
            most_cells = columns.count;
        }
        csv_reader_free(&trial);
        free(copy);
    }
    return best;
}

bool op_columns_find(OpColumns *columns, CsvReader *csv, Error *error) {
    if (!csv->at[strspn(csv->at, " \t\r\n")]) {
        return fail_at(error, csv->path, 0, "is empty");
    }
    for (; csv->lines_read < TITLE_ROW_LIMIT && !csv_at_end(csv); csv->lines_read++) {
        size_t length = strcspn(csv->at, "\r\n");
        csv->separator = header_separator(csv->at, (size_t)min64((int64_t)length, 1 << 16));
        if (csv->separator && csv_read_row(csv, error) && map_columns(columns, csv)) {
            return true;
        }
        if (csv->separator) {
            break;
        }
        csv->at += length;
        csv->at += string_starts_with(csv->at, "\r\n") ? 2 : !csv_at_end(csv);
    }
    (void)fail_at(error, csv->path, 1, "this is not a table of operators: it has no such header");
    error_add_help(error, "expected columns such as 'OP Type', 'Input Shapes' and "
                          "'Task Duration(us)', as in op_summary or kernel_details");
    return false;
}

bool op_columns_repeat(const OpColumns *columns, const CsvReader *csv) {
    for (OpColumn column = 0; column < COLUMN_COUNT; column++) {
        uint32_t position = columns->position[column];
        if (position != NONE &&
            (position >= csv->cells.count ||
             !string_ends_with(csv->cells.items[position], columns->title[column]))) {
            return false;
        }
    }
    return true;
}

#include "traces/table/op_table.h"

#include "model/base/input_file.h"
#include "model/base/paths.h"
#include "model/base/units.h"
#include "model/cost/attention.h"
#include "traces/table/csv.h"
#include "traces/table/op_columns.h"

#include <string.h>
#include <strings.h>

#define TABLE_SIZE_LIMIT_BYTES ((size_t)1 << 31)

enum { NUMBER_BYTES = 64, PEEK_BYTES = 1 << 15 };

typedef struct {
    const OpTableRequest *request;
    CsvReader csv;
    OpColumns columns;
    VEC(uint8_t) pipe_sorts; /* PipeSort, by column */
    char *default_type;
    Error *error;
} OpTableReader;

static const char *cell(const OpTableReader *table, OpColumn column) {
    uint32_t position = table->columns.position[column];
    const char *text = position < table->csv.cells.count ? table->csv.cells.items[position] : "";
    return strcasecmp(text, "N/A") == 0 || strcasecmp(text, "#N/A") == 0 ||
                   strcasecmp(text, "NaN") == 0
               ? ""
               : text;
}

static bool refuse_cell(const OpTableReader *table, OpColumn column, const char *problem) {
    return fail_at(table->error, table->csv.path, table->csv.line, "%s: '%.80s' %s",
                   table->columns.title[column], cell(table, column), problem);
}

/* "1,234" is a little over one where commas are decimal, and over a thousand where they group. */
static bool has_ambiguous_comma(const OpTableReader *table, const char *text) {
    size_t whole = strspn(text, "0123456789");
    return table->csv.separator == ',' && whole <= 3 && *text != '0' && text[whole] == ',' &&
           strspn(text + whole + 1, "0123456789") == 3 && !text[whole + 4];
}

/* The last comma or point is the decimal mark, unless it repeats; the rest only group digits. */
static size_t plain_number(const char *text, char plain[NUMBER_BYTES]) {
    const char *mark = NULL;
    for (const char *at = text; *at; at++) {
        mark = *at == ',' || *at == '.' ? at : mark;
    }
    mark = mark && strchr(text, *mark) == mark ? mark : NULL;
    size_t length = 0;
    for (const char *at = text; *at && length < NUMBER_BYTES; at++) {
        size_t gap = strspn(at, ",.' \xc2\xa0\xe2\x80\xaf\x99");
        if (at == mark) {
            plain[length++] = '.';
        } else if (gap && at > text && strspn(at + gap, "0123456789") == 3) {
            at += gap - 1;
        } else {
            plain[length++] = *at;
        }
    }
    return length;
}

/* Leaves `value` alone for an empty cell. */
static bool read_number(const OpTableReader *table, OpColumn column, int exponent, int64_t *value) {
    const char *text = cell(table, column);
    if (!*text) {
        return true;
    }
    if (exponent && has_ambiguous_comma(table, text)) {
        return refuse_cell(table, column,
                           "could be a decimal or thousands: save the column with a decimal point");
    }
    char plain[NUMBER_BYTES];
    size_t length = plain_number(text, plain);
    return (length < NUMBER_BYTES && decimal_parse(plain, length, exponent, value) == length) ||
           refuse_cell(table, column, "is not a number");
}

static bool read_id(const OpTableReader *table, OpColumn column, uint32_t *id) {
    int64_t value = -1;
    bool ok = read_number(table, column, 0, &value);
    *id = value >= 0 && value < NONE ? (uint32_t)value : *id;
    return ok;
}

/* The ratios only refine an estimate, so a cell that is no number counts as empty. */
static void read_pipes(const OpTableReader *table, PipeRatios *pipes) {
    enum { MILLIONTHS = 6 };
    for (uint32_t i = 0; i < table->pipe_sorts.count && i < table->csv.cells.count; i++) {
        char plain[NUMBER_BYTES];
        int64_t ratio = 0;
        size_t length =
            table->pipe_sorts.items[i] ? plain_number(table->csv.cells.items[i], plain) : 0;
        if (length && length < NUMBER_BYTES &&
            decimal_parse(plain, length, MILLIONTHS, &ratio) == length) {
            pipe_ratios_add(pipes, table->pipe_sorts.items[i], (double)ratio / 1e6);
        }
    }
}

static bool read_measurements(const OpTableReader *table, OpRow *row) {
    const int *exponent = table->columns.ns_exponent;
    if (!read_number(table, COLUMN_START, exponent[COLUMN_START], &row->start_ns) ||
        !read_number(table, COLUMN_DURATION, exponent[COLUMN_DURATION], &row->duration_ns)) {
        return false;
    }
    if (row->duration_ns != NO_TIME && (row->duration_ns < 0 || row->duration_ns > TIME_LIMIT_NS)) {
        return refuse_cell(table, COLUMN_DURATION, "is not a possible duration");
    }
    read_pipes(table, &row->pipes);
    uint32_t id = 0; /* of no use, but one that is no number shows a damaged row */
    return read_id(table, COLUMN_DEVICE, &row->device) &&
           read_id(table, COLUMN_STREAM, &row->stream) && read_id(table, COLUMN_TASK, &id) &&
           read_id(table, COLUMN_STEP, &row->step) && read_id(table, COLUMN_BLOCKS, &row->blocks) &&
           read_id(table, COLUMN_MIX_BLOCKS, &row->mix_blocks);
}

static bool check_width(const OpTableReader *table) {
    const CsvReader *csv = &table->csv;
    uint32_t used = csv->cells.count;
    while (used > table->columns.count && !*csv->cells.items[used - 1]) {
        used--;
    }
    if (used >= table->columns.least_count && used <= table->columns.count) {
        return true;
    }
    (void)fail_at(table->error, csv->path, csv->line,
                  "this row has %u cell%s, but the header has %u", used, plural(used),
                  table->columns.count);
    error_add_help(table->error, used > table->columns.count
                                     ? "a cell that holds the separator needs quotes around it"
                                     : "the file is cut off or damaged here");
    return false;
}

/* "AI_VECTOR_CORE", "MIX_AIC" and their like. */
static CoreKind core_kind_from_word(const char *word) {
    if (strcasestr(word, "MIX")) {
        return CORE_MIX;
    }
    if (strcasestr(word, "CPU")) {
        return CORE_AI_CPU;
    }
    if (strcasestr(word, "VEC")) {
        return CORE_VECTOR;
    }
    return strcasestr(word, "CORE") ? CORE_CUBE : CORE_UNKNOWN;
}

/* A length is whole, so in "2,048" and "2.048" the mark only groups digits. 0 if it is no number.
 */
static int64_t read_length(const char *text) {
    char plain[NUMBER_BYTES];
    size_t length = plain_number(text, plain);
    bool groups = length > 4 && length < 8 && plain[length - 4] == '.';
    int64_t value = 0;
    return length < NUMBER_BYTES && decimal_parse(plain, length, groups ? 3 : 0, &value) == length
               ? value
               : 0;
}

/* A column can give the context length, which attention's shapes hide. It becomes an attribute. */
static void add_context(const OpTableReader *table, OpRow *row, Text *attributes) {
    int64_t length = read_length(cell(table, COLUMN_CONTEXT));
    const char *given = row->op.attributes + strspn(row->op.attributes, " ");
    if (length > 0 && (!*given || *given == '{')) {
        const char *others = *given ? given + 1 + strspn(given + 1, " ") : "}";
        text_printf(attributes, "{\"" CONTEXT_ATTRIBUTE "\": %lld%s%s", (long long)length,
                    *others == '}' ? "" : ", ", others);
        row->op.attributes = text_string(attributes);
    }
}

static bool read_row(const OpTableReader *table) {
    const char *core = cell(table, COLUMN_CORE);
    OpRow row = {
        .line = table->csv.line,
        .name = cell(table, COLUMN_NAME),
        .type_is_guessed = table->default_type && !table->request->type,
        .op = {cell(table, COLUMN_TYPE), cell(table, COLUMN_INPUT_SHAPES),
               cell(table, COLUMN_INPUT_DTYPES), cell(table, COLUMN_INPUT_FORMATS),
               cell(table, COLUMN_OUTPUT_SHAPES), cell(table, COLUMN_OUTPUT_DTYPES),
               cell(table, COLUMN_OUTPUT_FORMATS), cell(table, COLUMN_ATTRIBUTES)},
        .core = core_kind_from_word(core),
        .is_collective = strcasecmp(core, "HCCL") == 0 || strcasecmp(core, "COMMUNICATION") == 0,
        .start_ns = NO_TIME,
        .duration_ns = NO_TIME,
        .device = NONE,
        .stream = NONE,
        .step = NONE,
    };
    if (!*row.op.type) {
        row.op.type = table->default_type ? table->default_type : row.name;
    }
    const OpTableRequest *request = table->request;
    Text attributes = {0};
    add_context(table, &row, &attributes);
    bool ok = check_width(table) &&
              (request->ignores_measurements || read_measurements(table, &row)) &&
              request->take_row(request->context, &row, table->error);
    text_free(&attributes);
    return ok;
}

static char *type_from_file_name(const char *path) {
    const char *name = path_name(path);
    const char *chip = strcasestr(name, "_Ascend");
    return string_printf("%.*s", (int)(chip ? (size_t)(chip - name) : strcspn(name, ".")), name);
}

static bool require_column(const OpTableReader *table, OpColumn column, const char *help) {
    if (table->columns.position[column] != NONE) {
        return true;
    }
    (void)fail_at(table->error, table->csv.path, table->csv.line, "the table has no '%s' column",
                  table->columns.title[column]);
    error_add_help(table->error, "%s", help);
    return false;
}

static bool read_header(OpTableReader *table) {
    const OpTableRequest *request = table->request;
    if (!op_columns_find(&table->columns, &table->csv, table->error)) {
        return false;
    }
    vec_each (i, &table->csv.cells) {
        vec_push(&table->pipe_sorts, (uint8_t)pipe_sort_of(table->csv.cells.items[i]));
    }
    const uint32_t *position = table->columns.position;
    if (request->type) {
        table->default_type = string_copy(request->type);
    } else if (position[COLUMN_TYPE] == NONE && position[COLUMN_NAME] == NONE) {
        table->default_type = type_from_file_name(request->path);
    }
    return (!request->needs_shapes ||
            require_column(table, COLUMN_INPUT_SHAPES,
                           "profile at Level1 or above, which records shapes")) &&
           (!request->needs_durations ||
            require_column(table, COLUMN_DURATION,
                           "'Duration(us)' and 'aicore_time(us)' serve as well"));
}

/* Rows that people and programs add: empty ones, another header, a sum, a Markdown fence. */
static bool is_no_kernel(const OpTableReader *table) {
    static const char *const sums[] = {"Total", "Grand Total", "Sum", "合计", "总计"};
    const char *first = table->csv.cells.items[0];
    bool is_sum = false;
    for (size_t i = 0; i < COUNT_OF(sums); i++) {
        is_sum |= strcasecmp(first, sums[i]) == 0 && !*cell(table, COLUMN_INPUT_SHAPES);
    }
    return is_sum || string_equal(first, "```") || csv_row_is_empty(&table->csv) ||
           op_columns_repeat(&table->columns, &table->csv);
}

bool op_table_parse(const OpTableRequest *request, char *text, Error *error) {
    OpTableReader table = {.request = request, .csv = {.path = request->path}, .error = error};
    table.csv.at = text;
    bool ok = read_header(&table);
    while (ok && !csv_at_end(&table.csv)) {
        ok = csv_read_row(&table.csv, error);
        if (ok && !is_no_kernel(&table)) {
            ok = read_row(&table);
        }
    }
    vec_free(&table.pipe_sorts);
    free(table.default_type);
    csv_reader_free(&table.csv);
    return ok;
}

bool op_table_read(const OpTableRequest *request, Error *error) {
    char *text = csv_load(request->path, TABLE_SIZE_LIMIT_BYTES, error);
    bool ok = text && op_table_parse(request, text, error);
    free(text);
    return ok;
}

/* Only the columns' positions may be used afterwards, as their titles are freed. */
static bool peek_at_header(const char *path, OpColumns *columns) {
    Text text = {0};
    Error ignored;
    bool ok = input_file_peek(path, PEEK_BYTES, &text, &ignored);
    char *bytes = text_take(&text);
    CsvReader csv = {.path = path, .at = bytes};
    ok = ok && op_columns_find(columns, &csv, &ignored);
    csv_reader_free(&csv);
    free(bytes);
    return ok;
}

bool op_table_recognise(const char *path) { return peek_at_header(path, &(OpColumns){0}); }

bool op_table_has_samples(const char *path) {
    OpColumns columns;
    return peek_at_header(path, &columns) && columns.position[COLUMN_DURATION] != NONE &&
           columns.position[COLUMN_INPUT_SHAPES] != NONE;
}

/* Tables quote their shapes twice. A lone scalar keeps its quotes, as it would be empty. */
static Name add_shapes(Names *names, const char *shapes) {
    size_t length = strlen(shapes);
    bool quoted = length > 2 && shapes[0] == '"' && shapes[length - 1] == '"';
    return quoted ? names_add_bytes(names, shapes + 1, length - 2) : names_add(names, shapes);
}

Operator op_row_operator(const OpRow *row, Program *program) {
    Names *names = &program->names;
    Operator spec = {.core = row->core, .blocks = row->blocks, .mix_blocks = row->mix_blocks};
    spec.type = names_add(names, row->op.type);
    spec.input_shapes = add_shapes(names, row->op.input_shapes);
    spec.input_dtypes = names_add(names, row->op.input_dtypes);
    spec.input_formats = names_add(names, row->op.input_formats);
    spec.output_shapes = add_shapes(names, row->op.output_shapes);
    spec.output_dtypes = names_add(names, row->op.output_dtypes);
    spec.output_formats = names_add(names, row->op.output_formats);
    spec.attributes = names_add(names, row->op.attributes);
    return spec;
}

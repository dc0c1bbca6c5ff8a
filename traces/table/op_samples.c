#include "traces/table/op_samples.h"

#include "traces/table/op_table.h"

typedef struct {
    Samples *samples;
    const char *path, *source;
    bool has_rows;
} Gathering;

static bool take_row(void *context, const OpRow *row, Error *error) {
    Gathering *gathering = context;
    Error cause;
    gathering->has_rows |= row->duration_ns > 0;
    return row->is_collective ||
           samples_add(gathering->samples, &row->op, row->duration_ns, row->blocks,
                       gathering->source, &cause) ||
           fail_at(error, gathering->path, row->line, "%s", cause.message);
}

bool op_table_add_samples(Samples *samples, const char *path, const char *type, const char *source,
                          Error *error) {
    Gathering gathering = {samples, path, source};
    OpTableRequest request = {.path = path,
                              .type = type,
                              .needs_durations = true,
                              .take_row = take_row,
                              .context = &gathering};
    return op_table_read(&request, error) &&
           (gathering.has_rows || fail_at(error, path, 0, "has no row with a duration"));
}

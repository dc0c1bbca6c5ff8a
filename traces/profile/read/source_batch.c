#include "traces/profile/read/source_batch.h"

#include "model/base/parallel.h"

typedef struct SourceReading {
    Program program; /* what the capture's numbers refer to until it is taken */
    Capture capture;
    const char *path;
    SourceResult result;
    Error error;
} SourceReading;

static bool read_one(void *context, uint32_t index, Error *unused) {
    (void)unused;
    const SourceBatch *batch = context;
    SourceReading *reading = &batch->readings[index];
    program_init(&reading->program);
    reading->capture = capture_empty(&reading->program);
    /* Only one source reports its progress, since two threads must not do so at once. */
    reading->result =
        source_read(&batch->sources->sources.items[batch->first + index], &reading->capture,
                    &reading->path, index == 0 ? batch->progress : NULL, &reading->error);
    return true;
}

static void read_from(SourceBatch *batch, uint32_t first) {
    source_batch_free(batch);
    batch->first = first;
    batch->count = (uint32_t)min64(parallel_core_count(), batch->sources->sources.count - first);
    batch->readings = NEW_ARRAY(SourceReading, batch->count);
    parallel_run(&(ParallelJob){batch->count, batch->count, read_one, batch}, &(Error){0});
}

/* Returns the index in `to` of each operator in `from`. */
static uint32_t *add_operators(Program *to, const Program *from, const Name *names) {
    uint32_t *operators = NEW_ARRAY(uint32_t, from->operators.count);
    vec_each (i, &from->operators) {
        Operator spec = from->operators.items[i];
        Name *fields[] = {&spec.type,           &spec.input_shapes,  &spec.input_dtypes,
                          &spec.input_formats,  &spec.output_shapes, &spec.output_dtypes,
                          &spec.output_formats, &spec.attributes};
        for (size_t field = 0; field < COUNT_OF(fields); field++) {
            *fields[field] = names[*fields[field]];
        }
        operators[i] = program_add_operator(to, spec);
    }
    return operators;
}

static void move_capture(Capture *capture, Program *to) {
    const Program *from = capture->program;
    Name *names = names_add_all(&to->names, &from->names);
    uint32_t *operators = add_operators(to, from, names);
    vec_each (i, &from->notes) {
        program_add_note(to, "%s", program_text(from, from->notes.items[i]));
    }
    findings_add_all(&to->findings, &from->findings);
    vec_each (i, &capture->tasks) {
        CapturedTask *task = &capture->tasks.items[i];
        task->name = names[task->name];
        if (task->detail != NONE && (row_is_kernel(task->type) || task->type == ROW_UNKNOWN)) {
            task->detail =
                task->type == ROW_UNKNOWN ? names[task->detail] : operators[task->detail];
        }
    }
    framework_rename(&capture->framework, names);
    vec_each (i, &capture->collectives) {
        capture->collectives.items[i].name = names[capture->collectives.items[i].name];
    }
    vec_each (i, &capture->communication.groups) {
        DescribedGroup *group = &capture->communication.groups.items[i];
        group->role = names[group->role];
    }
    capture->chip = names[capture->chip];
    capture->program = to;
    free(operators);
    free(names);
}

SourceResult source_batch_take(SourceBatch *batch, uint32_t index, Capture *capture,
                               const char **path, Error *error) {
    if (index >= batch->first + batch->count) {
        read_from(batch, index);
    }
    SourceReading *reading = &batch->readings[index - batch->first];
    move_capture(&reading->capture, capture->program);
    *capture = reading->capture;
    reading->capture = capture_empty(NULL);
    *path = reading->path;
    if (reading->error.kind) {
        *error = reading->error;
    }
    return reading->result;
}

void source_batch_free(SourceBatch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        capture_free(&batch->readings[i].capture);
        program_free(&batch->readings[i].program);
    }
    free(batch->readings);
    batch->readings = NULL;
    batch->count = 0;
}

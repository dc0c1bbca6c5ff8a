#include "model/cost/fit/samples.h"

#include "model/base/numbers.h"
#include "model/base/sorting.h"
#include "model/base/text.h"
#include "model/cost/work.h"

#include <string.h>

enum { SOURCES_NAMED = 3 };

static const char *kept_text(Samples *samples, const char *text) {
    return names_text(&samples->names, names_add(&samples->names, text));
}

/* Equal whatever the letter case. */
static Name type_key(Samples *samples, const char *type) {
    char *folded = string_copy(type);
    for (char *at = folded; *at; at++) {
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    }
    Name key = names_add(&samples->names, folded);
    free(folded);
    return key;
}

static uint32_t type_index(Samples *samples, const char *type) {
    Name key = type_key(samples, type);
    uint32_t found = map_intern(&samples->type_by_name, key);
    if (found == samples->types.count) {
        vec_push(&samples->types, (TypeSamples){.name = kept_text(samples, type)});
    }
    return found;
}

/* Equal for equal shapes, whether or not a table put quotes around them. */
static Name shape_key(Samples *samples, const OpText *op) {
    const char *parts[] = {op->input_shapes,  op->input_dtypes,  op->input_formats,
                           op->output_shapes, op->output_dtypes, op->output_formats,
                           op->attributes};
    Text text = {0};
    for (size_t i = 0; i < COUNT_OF(parts) && op_text_has_shapes(op); i++) {
        for (const char *at = parts[i] ? parts[i] : ""; *at; at++) {
            text_add_bytes(&text, at, *at != '"');
        }
        text_add_char(&text, '\n');
    }
    Name key = names_add(&samples->names, text_string(&text));
    text_free(&text);
    return key;
}

bool samples_add(Samples *samples, const OpText *op, int64_t ns, uint32_t blocks,
                 const char *source, Error *error) {
    if (ns <= 0 || !op->type || !*op->type) {
        return true;
    }
    Name type_name = type_key(samples, op->type);
    uint64_t key = map_key(type_name, shape_key(samples, op));
    if (map_get(&samples->sample_by_text, key) == NONE) {
        OpShape shape;
        if (!op_shape_parse(&shape, op, error)) {
            return false;
        }
        shape.type = kept_text(samples, op->type);
        OpShape used = op_used_part(&shape);
        uint32_t index = type_index(samples, op_law_name(&used));
        map_put(&samples->type_by_text, key, index);
        map_put(&samples->sample_by_text, key, samples->types.items[index].samples.count);
        vec_push(&samples->types.items[index].samples, (Sample){.shape = shape, .blocks = blocks});
    }
    TypeSamples *type = &samples->types.items[map_get(&samples->type_by_text, key)];
    vec_push(&type->samples.items[map_get(&samples->sample_by_text, key)].times_ns, ns);
    if (op_text_has_shapes(op) || type->samples.count == 1) {
        source_list_add(&type->sources, names_add(&samples->names, source));
    }
    return true;
}

static int compare_types(const void *a, const void *b) {
    return strcmp(((const TypeSamples *)a)->name, ((const TypeSamples *)b)->name);
}

void samples_finish(Samples *samples) {
    vec_each (i, &samples->types) {
        TypeSamples *type = &samples->types.items[i];
        uint32_t kept = 0;
        vec_each (j, &type->samples) {
            Sample *sample = &type->samples.items[j];
            if (sample->shape.inputs.count || type->samples.count == 1) {
                sample->ns = (double)numbers_median(&sample->times_ns);
                type->samples.items[kept++] = *sample;
            } else {
                vec_free(&sample->times_ns);
            }
        }
        type->samples.count = kept;
    }
    vec_sort(&samples->types, compare_types);
}

void samples_free(Samples *samples) {
    vec_each (i, &samples->types) {
        TypeSamples *type = &samples->types.items[i];
        vec_each (j, &type->samples) {
            vec_free(&type->samples.items[j].times_ns);
        }
        vec_free(&type->samples);
        vec_free(&type->sources);
    }
    vec_free(&samples->types);
    map_free(&samples->type_by_name);
    map_free(&samples->type_by_text);
    map_free(&samples->sample_by_text);
    names_free(&samples->names);
}

void source_list_add(Ids *sources, Name source) {
    if (ids_find(sources, source) == NONE) {
        vec_push(sources, source);
    }
}

char *source_list_text(const Names *names, const Ids *sources) {
    Text text = {0};
    for (uint32_t i = 0; i < sources->count && i < SOURCES_NAMED; i++) {
        text_printf(&text, "%s%s", i ? ", " : "", names_text(names, sources->items[i]));
    }
    if (sources->count > SOURCES_NAMED) {
        text_printf(&text, " and %u more", sources->count - SOURCES_NAMED);
    }
    return text_take(&text);
}

#include "model/cost/corrections_yaml.h"

#include "model/cost/decimal.h"

#include <math.h>
#include <stdio.h>

static bool read_size(const char **at, double *size) {
    return decimal_read(at, size) && *size >= 1 && *size <= 1e15 && *size == floor(*size);
}

static bool read_shapes(Correction *correction, const char *at) {
    Outline *outline = &correction->outline;
    if (string_equal(at, "scalar")) {
        return true;
    }
    for (int tensor = 0; tensor < OUTLINE_TENSOR_LIMIT; tensor += *at++ == ' ') {
        if (outline->dim_count == OUTLINE_DIM_LIMIT || outline->ranks[tensor]++ == RANK_LIMIT) {
            return false;
        }
        if (*at == 'N') {
            correction->varying |= UINT32_C(1) << outline->dim_count++;
            at++;
        } else if (!read_size(&at, &outline->dims[outline->dim_count++])) {
            return false;
        }
        if (*at != ' ' && *at != 'x') {
            return !*at;
        }
    }
    return false;
}

static bool add_correction(Corrections *corrections, Correction correction,
                           const YamlReader *reader, const YamlNode *factor) {
    const char *at = "";
    if (!yaml_read_text(reader, factor, "a correction", &at)) {
        return false;
    }
    if (!decimal_read(&at, &correction.factor) || *at || correction.factor <= 0) {
        return yaml_fail(reader, factor, "a correction must be a factor above 0, not '%.80s'",
                         factor->text);
    }
    vec_push(corrections, correction);
    return true;
}

static bool read_cores(Correction *correction, const YamlReader *reader, const YamlNode *cores) {
    const char *at = "";
    return yaml_read_text(reader, cores, "a family's cores", &at) &&
           ((read_size(&at, &correction->cores) && !*at) ||
            yaml_fail(reader, cores, "'%.80s' is not a number of cores", cores->text));
}

static bool read_family(Corrections *corrections, const char *kind, const YamlReader *reader,
                        const YamlNode *shapes, const YamlNode *factors) {
    Correction correction = {0};
    snprintf(correction.outline.kind, sizeof correction.outline.kind, "%s", kind);
    if (!read_shapes(&correction, shapes->text)) {
        return yaml_fail(reader, shapes, "'%.80s' is not a list of shapes such as Nx64x56 576x64",
                         shapes->text);
    }
    if (!correction.varying) {
        return add_correction(corrections, correction, reader, factors);
    }
    bool ok = yaml_expect(reader, factors, YAML_MAPPING, "the corrections for sizes of N");
    const YamlNode *cores = ok ? yaml_find(factors, "cores") : NULL;
    ok = ok && (!cores || read_cores(&correction, reader, cores));
    for (uint32_t i = 0; ok && i < factors->count; i++) {
        const YamlNode *key = yaml_key(factors, i);
        if (string_equal(key->text, "cores")) {
            continue;
        }
        const char *at = key->text;
        double size = 0;
        if (!read_size(&at, &size) || *at) {
            return yaml_fail(reader, key, "'%.80s' is not a size for N", key->text);
        }
        for (int dim = 0; dim < correction.outline.dim_count; dim++) {
            if (correction.varying >> dim & 1) {
                correction.outline.dims[dim] = size;
            }
        }
        ok = add_correction(corrections, correction, reader, yaml_value(factors, i));
    }
    return ok;
}

bool corrections_read(Corrections *corrections, const YamlReader *reader, const YamlNode *node) {
    bool ok = yaml_expect(reader, node, YAML_MAPPING, "corrections");
    for (uint32_t i = 0; ok && node && i < node->count; i++) {
        const YamlNode *families = yaml_value(node, i);
        ok = yaml_expect(reader, families, YAML_MAPPING, "a kind of corrections");
        for (uint32_t j = 0; ok && j < families->count; j++) {
            ok = read_family(corrections, yaml_key(node, i)->text, reader, yaml_key(families, j),
                             yaml_value(families, j));
        }
    }
    return ok;
}

static bool same_family(const Correction *a, const Correction *b) {
    uint32_t varying = 0;
    return a->varying == b->varying && outline_scales_to(&a->outline, &b->outline, &varying) &&
           varying == a->varying;
}

/* Returns where the next family starts. */
static uint32_t write_family(const Corrections *corrections, uint32_t first, Text *shapes,
                             Text *factors) {
    const Correction *head = &corrections->items[first];
    text_add(shapes, head->outline.dim_count ? "" : "scalar");
    int size_dim = 0;
    for (int tensor = 0, dim = 0; tensor < OUTLINE_TENSOR_LIMIT; tensor++) {
        for (int axis = 0; axis < head->outline.ranks[tensor]; axis++, dim++) {
            text_add(shapes, axis ? "x" : tensor ? " " : "");
            if (head->varying >> dim & 1) {
                text_add(shapes, "N");
                size_dim = dim;
            } else {
                text_add_integer(shapes, (int64_t)head->outline.dims[dim]);
            }
        }
    }
    if (!head->varying) {
        text_add(factors, decimal_text(head->factor).text);
        return first + 1;
    }
    uint32_t next = first;
    do {
        const Correction *member = &corrections->items[next];
        text_add(factors, next == first ? "{" : ", ");
        text_add_integer(factors, (int64_t)member->outline.dims[size_dim]);
        text_printf(factors, ": %s", decimal_text(member->factor).text);
    } while (++next < corrections->count && same_family(head, &corrections->items[next]));
    if (head->cores > 0) {
        text_add(factors, ", cores: ");
        text_add_integer(factors, (int64_t)head->cores);
    }
    text_add(factors, "}");
    return next;
}

void corrections_write(const Corrections *corrections, YamlWriter *writer) {
    yaml_write_open(writer, "corrections");
    for (uint32_t next = 0; next < corrections->count;) {
        const char *kind = corrections->items[next].outline.kind;
        yaml_write_open(writer, kind);
        while (next < corrections->count &&
               string_equal(corrections->items[next].outline.kind, kind)) {
            Text shapes = {0};
            Text factors = {0};
            next = write_family(corrections, next, &shapes, &factors);
            text_add(yaml_write_key(writer, text_string(&shapes)), text_string(&factors));
            text_free(&shapes);
            text_free(&factors);
        }
        yaml_write_close(writer);
    }
    yaml_write_close(writer);
}

#include "model/cost/law_choice.h"

#include <string.h>
#include <strings.h>

/* Operators that do the same kind of work, by stem. */
static const char *const RELATIVES[][6] = {
    {"MatMul", "BatchMatMul", "Gemm", "FullyConnection"},
    {"MaxPool", "AvgPool", "Pooling"},
    {"MaxPool3D", "AvgPool3D"},
    {"Conv2D", "Convolution"},
};

static bool same_stem(const char *a, const char *b) {
    return op_stem_length(a) == op_stem_length(b) && strncasecmp(a, b, op_stem_length(a)) == 0;
}

static int group_of(const char *type) {
    for (int group = 0; group < (int)COUNT_OF(RELATIVES); group++) {
        for (const char *const *member = RELATIVES[group]; *member; member++) {
            if (same_stem(type, *member)) {
                return group;
            }
        }
    }
    return -1;
}

/* 0 for unrelated. A fusion is named after its parts, and its first part mostly sets its time. */
static size_t closeness_of(const char *type, const char *known) {
    static const char fusion[] = "FusionOp_";
    if (same_stem(type, known)) {
        return SIZE_MAX;
    }
    if (string_starts_with(type, fusion)) {
        const char *parts = type + strlen(fusion);
        known += string_starts_with(known, fusion) ? strlen(fusion) : 0;
        bool leads = string_starts_with(parts, known) && strchr("_", parts[strlen(known)]);
        return leads ? strlen(known) : 0;
    }
    return group_of(type) >= 0 && group_of(type) == group_of(known);
}

/* Of the closest, the best measured. */
static const Law *find_relative(const Laws *laws, const char *type) {
    const Law *best = NULL;
    size_t best_closeness = 0;
    vec_each (i, laws) {
        const Law *law = &laws->items[i];
        size_t closeness = closeness_of(type, law->type);
        if (closeness > best_closeness ||
            (best && closeness == best_closeness && law->samples > best->samples)) {
            best = law;
            best_closeness = closeness;
        }
    }
    return best;
}

/* A law measured without shapes says nothing about sizes, and the reverse. One with no range, as
 * most that are written by hand, holds for both. */
static bool applies(const Law *law, const OpShape *shape) {
    return law && (law->bytes.most > 0 ? shape->inputs.count > 0
                                       : law->ns.most <= 0 || !shape->inputs.count);
}

/* A law that names no chip was written for one type. The others go by the name that related
 * operators share. */
static const Law *find_own(const Laws *laws, const OpShape *used) {
    const Law *law = laws_find(laws, used->type);
    return applies(law, used) && !law->chip.count ? law : laws_find(laws, op_law_name(used));
}

static const Law *find_similar(const Laws *laws, const OpShape *used) {
    for (const OpKind *kind = used->kind; kind && kind->similar;
         kind = op_kind_of_law(kind->similar)) {
        if (laws_find(laws, kind->similar)) {
            return laws_find(laws, kind->similar);
        }
    }
    return find_relative(laws, used->type);
}

LawChoice law_choose(const Predictor *predictor, LawLayer first, const OpShape *used) {
    for (int is_relative = 0; is_relative <= 1; is_relative++) {
        for (LawLayer layer = first; layer < LAW_LAYER_COUNT; layer++) {
            const Law *law =
                (is_relative ? find_similar : find_own)(&predictor->layers[layer], used);
            if (applies(law, used)) {
                return (LawChoice){law, layer, is_relative};
            }
        }
    }
    return (LawChoice){.layer = LAW_LAYER_COUNT};
}

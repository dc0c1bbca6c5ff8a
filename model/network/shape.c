#include "model/network/shape.h"

#include <inttypes.h>
#include <strings.h>

const char *const DATA_TYPE_WORDS[] = {
#define X(name, word, acl_value, om_value, bytes) word,
    DATA_TYPES(X)
#undef X
        NULL};

const char *const LAYOUT_WORDS[] = {
#define X(name, acl_value) #name,
    LAYOUTS(X)
#undef X
        NULL};

static const struct {
    int acl_value, om_value, bytes;
} TYPE_FACTS[] = {
#define X(name, word, acl_value, om_value, bytes) {acl_value, om_value, bytes},
    DATA_TYPES(X)
#undef X
};

int data_type_find(const char *word) {
    static const struct {
        const char *word;
        DataType type;
    } OTHER_SPELLINGS[] = {{"float", DATA_FP32},  {"float32", DATA_FP32},  {"float16", DATA_FP16},
                           {"half", DATA_FP16},   {"bfloat16", DATA_BF16}, {"double", DATA_FP64},
                           {"float64", DATA_FP64}};
    for (int i = 0; DATA_TYPE_WORDS[i]; i++) {
        if (strcasecmp(word, DATA_TYPE_WORDS[i]) == 0) {
            return i;
        }
    }
    for (size_t i = 0; i < COUNT_OF(OTHER_SPELLINGS); i++) {
        if (strcasecmp(word, OTHER_SPELLINGS[i].word) == 0) {
            return (int)OTHER_SPELLINGS[i].type;
        }
    }
    return -1;
}

DataType data_type_from_om(int64_t om_value) {
    for (size_t i = 0; i < COUNT_OF(TYPE_FACTS); i++) {
        if (TYPE_FACTS[i].om_value == om_value) {
            return (DataType)i;
        }
    }
    return DATA_OTHER;
}

int data_type_acl_value(DataType type) { return TYPE_FACTS[type].acl_value; }

int64_t data_type_bytes(DataType type) { return TYPE_FACTS[type].bytes; }

int layout_acl_value(ModelLayout layout) {
    static const int ACL_VALUES[] = {
#define X(name, acl_value) acl_value,
        LAYOUTS(X)
#undef X
    };
    return ACL_VALUES[layout];
}

int64_t size_product(int64_t a, int64_t b) { return a && b > SIZE_LIMIT / a ? SIZE_LIMIT : a * b; }

bool shape_from_sizes(Shape *shape, const int64_t *sizes, size_t count) {
    if (count > SHAPE_RANK_LIMIT) {
        return false;
    }
    *shape = (Shape){.rank = (uint32_t)count};
    for (size_t i = 0; i < count; i++) {
        shape->dimensions[i] = dimension_of(sizes[i] > SIZE_LIMIT ? SIZE_LIMIT : sizes[i]);
    }
    return true;
}

uint32_t shape_open_count(const Shape *shape) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->rank; i++) {
        count += !dimension_is_fixed(shape->dimensions[i]);
    }
    return count;
}

uint32_t shape_fill(Shape *shape, const int64_t *values) {
    uint32_t taken = 0;
    for (uint32_t i = 0; i < shape->rank; i++) {
        if (!dimension_is_fixed(shape->dimensions[i])) {
            shape->dimensions[i] = dimension_of(values[taken++]);
        }
    }
    return taken;
}

int64_t shape_elements(const Shape *shape) {
    int64_t elements = 1;
    for (uint32_t i = 0; i < shape->rank; i++) {
        int64_t most = shape->dimensions[i].most;
        elements = size_product(elements, most == DIMENSION_OPEN ? 0 : most);
    }
    return elements;
}

static bool could_be_channels(Dimension dimension) {
    return dimension_is_fixed(dimension) && dimension.most <= 4;
}

ModelLayout shape_likely_layout(const Shape *shape) {
    if (shape->rank != 4) {
        return LAYOUT_ND;
    }
    bool channels_last =
        could_be_channels(shape->dimensions[3]) && !could_be_channels(shape->dimensions[1]);
    return channels_last ? LAYOUT_NHWC : LAYOUT_NCHW;
}

bool shape_admits(const Shape *shape, const Numbers *sizes) {
    if (sizes->count != shape->rank) {
        return false;
    }
    vec_each (i, sizes) {
        Dimension dimension = shape->dimensions[i];
        if (sizes->items[i] < dimension.least ||
            (dimension.most != DIMENSION_OPEN && sizes->items[i] > dimension.most)) {
            return false;
        }
    }
    return true;
}

void shape_write(const Shape *shape, Text *text) {
    text_add_char(text, '[');
    for (uint32_t i = 0; i < shape->rank; i++) {
        Dimension dimension = shape->dimensions[i];
        text_add(text, i ? ", " : "");
        if (dimension_is_range(dimension)) {
            text_printf(text, "%" PRId64 "~", dimension.least);
        }
        text_add_integer(text, dimension.most);
    }
    text_add_char(text, ']');
}

void sizes_write(const int64_t *sizes, size_t count, Text *text) {
    text_add_char(text, '[');
    for (size_t i = 0; i < count; i++) {
        text_printf(text, "%s%" PRId64, i ? ", " : "", sizes[i]);
    }
    text_add_char(text, ']');
}

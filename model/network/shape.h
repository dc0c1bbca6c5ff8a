/* Shapes, element types and layouts of a model's tensors. */
#pragma once

#include "model/base/text.h"
#include "model/base/vec.h"

enum { SHAPE_RANK_LIMIT = 16 };

/* Counts of elements and bytes stop growing here, so that no product overflows. */
#define SIZE_LIMIT (INT64_C(1) << 56)

/* As `most`: a gear sets the dimension or, in a model without gears, it has no upper limit. */
#define DIMENSION_OPEN INT64_C(-1)

/* A fixed dimension has equal ends. */
typedef struct {
    int64_t least, most;
} Dimension;

typedef struct {
    uint32_t rank;
    Dimension dimensions[SHAPE_RANK_LIMIT];
} Shape;

/* X(name, word, aclDataType, number in an .om file, bytes) */
#define DATA_TYPES(X)                                                                              \
    X(FP32, "fp32", 0, 1, 4)                                                                       \
    X(FP16, "fp16", 1, 2, 2)                                                                       \
    X(BF16, "bf16", 27, 27, 2)                                                                     \
    X(FP64, "fp64", 11, 12, 8)                                                                     \
    X(INT8, "int8", 2, 3, 1)                                                                       \
    X(UINT8, "uint8", 4, 4, 1)                                                                     \
    X(INT16, "int16", 6, 5, 2)                                                                     \
    X(UINT16, "uint16", 7, 6, 2)                                                                   \
    X(INT32, "int32", 3, 7, 4)                                                                     \
    X(UINT32, "uint32", 8, 9, 4)                                                                   \
    X(INT64, "int64", 9, 8, 8)                                                                     \
    X(UINT64, "uint64", 10, 10, 8)                                                                 \
    X(BOOL, "bool", 12, 11, 1)                                                                     \
    X(OTHER, "other", -1, 0, 1)

/* X(name, aclFormat) */
#define LAYOUTS(X)                                                                                 \
    X(ND, 2) X(NCHW, 0) X(NHWC, 1) X(NC1HWC0, 3) X(FRACTAL_Z, 4) X(FRACTAL_NZ, 29) X(NCDHW, 30)

typedef enum {
#define X(name, word, acl_value, om_value, bytes) DATA_##name,
    DATA_TYPES(X)
#undef X
} DataType;

typedef enum {
#define X(name, acl_value) LAYOUT_##name,
    LAYOUTS(X)
#undef X
} ModelLayout;

/* NULL-terminated. */
extern const char *const DATA_TYPE_WORDS[];
extern const char *const LAYOUT_WORDS[];

/* Takes the words above and the usual other spellings (float16, FLOAT, half). -1 if unknown. */
int data_type_find(const char *word);
DataType data_type_from_om(int64_t om_value);
int data_type_acl_value(DataType type);
int64_t data_type_bytes(DataType type);
int layout_acl_value(ModelLayout layout);

/* For values >= 0; stops at SIZE_LIMIT. */
int64_t size_product(int64_t a, int64_t b);

/* A negative size gives an open dimension. */
static inline Dimension dimension_of(int64_t size) {
    return size < 0 ? (Dimension){0, DIMENSION_OPEN} : (Dimension){size, size};
}

static inline bool dimension_is_fixed(Dimension dimension) {
    return dimension.least == dimension.most;
}

/* Neither fixed nor simply -1. */
static inline bool dimension_is_range(Dimension dimension) {
    return !dimension_is_fixed(dimension) && (dimension.least || dimension.most != DIMENSION_OPEN);
}

/* As aclmdlIODims holds it: -1 unless it is fixed. */
static inline int64_t dimension_size(Dimension dimension) {
    return dimension_is_fixed(dimension) ? dimension.most : DIMENSION_OPEN;
}

/* False if there are too many sizes. */
bool shape_from_sizes(Shape *shape, const int64_t *sizes, size_t count);
uint32_t shape_open_count(const Shape *shape);
/* Fixes the dimensions that are not fixed, left to right, and returns how many values it took. */
uint32_t shape_fill(Shape *shape, const int64_t *values);
/* At the upper ends of the ranges; 0 if a dimension is open. */
int64_t shape_elements(const Shape *shape);
/* Four dimensions are an image: NHWC if only the last could be its channels. Others are ND. */
ModelLayout shape_likely_layout(const Shape *shape);
bool shape_admits(const Shape *shape, const Numbers *sizes);

/* "[-1, 3, 16~224]", which is also its form in YAML. */
void shape_write(const Shape *shape, Text *text);
/* "[1, 16]" */
void sizes_write(const int64_t *sizes, size_t count, Text *text);

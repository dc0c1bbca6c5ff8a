/* What goes into the operator cost model and what comes out, for those who need no more of it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* An operator in the notation of the profiler's tables.
 * Any of these may be NULL or "". One type or format stands for all the tensors on its side. */
typedef struct {
    const char *type;                                           /* "MatMulV2" */
    const char *input_shapes, *input_dtypes, *input_formats;    /* "8,2048;1", "FLOAT16;INT64" */
    const char *output_shapes, *output_dtypes, *output_formats; /* likewise */
    const char *attributes;                                     /* a JSON object */
} OpText;

/* From the most to the least trustworthy. */
typedef enum {
    COST_MEASURED,     /* this very shape was measured */
    COST_INTERPOLATED, /* between measured sizes of the same shape */
    COST_FITTED,       /* the operator's formula, within the sizes that were measured */
    COST_EXTRAPOLATED, /* the same, far from any measurement */
    COST_SIMILAR,      /* a related operator's formula */
    COST_ASSUMED,      /* a formula written by hand, or fitted on another product */
    COST_ROOFLINE,     /* an unknown operator: its bytes and arithmetic alone */
    COST_NO_SHAPES,    /* nothing to go by: the fixed part of a kernel */
} CostSource;

/* NULL-terminated. */
extern const char *const COST_SOURCE_WORDS[];

typedef struct {
    int64_t ns;
    CostSource source;
} Prediction;

static inline bool cost_rests_on_measurement(CostSource source) { return source <= COST_FITTED; }

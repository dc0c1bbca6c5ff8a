/* Measured kernels, gathered by the law that costs them and by shape. Zero-initialise the
 * collection. */
#pragma once

#include "model/base/names.h"
#include "model/cost/operator.h"

/* One shape of one operator, and every time it was measured. */
typedef struct {
    OpShape shape;
    Numbers times_ns;
    double ns;       /* their median, after samples_finish */
    uint32_t blocks; /* of its first run; 0 if unknown */
} Sample;

typedef VEC(const Sample *) SampleList;

typedef struct {
    const char *name; /* of the law; related operators share one */
    Ids sources;      /* Names */
    VEC(Sample) samples;
} TypeSamples;

typedef struct {
    Names names;
    VEC(TypeSamples) types;
    Map type_by_name, type_by_text, sample_by_text;
} Samples;

/* Ignores a time of 0 and a kernel without a type. The error names no place. */
bool samples_add(Samples *samples, const OpText *op, int64_t ns, uint32_t blocks,
                 const char *source, Error *error);
/* Takes the medians and orders the types by name. Where a type has measurements with shapes, it
 * drops those without. Nothing may be added afterwards. */
void samples_finish(Samples *samples);
void samples_free(Samples *samples);

/* Adds the source to a list of them, unless it is there. */
void source_list_add(Ids *sources, Name source);
/* A new string that names the first few: "a, b, c and 2 more". */
char *source_list_text(const Names *names, const Ids *sources);

/* A study: the variants to compare with a baseline, with every sweep written out. */
#pragma once

#include "sim/edit/edit.h"
#include "sim/store/store.h"
#include "sim/study/outcome.h"

enum { STUDY_VARIANT_LIMIT = 100000 };

typedef struct {
    const char *name;  /* with its swept values, if it has any */
    const char *sweep; /* its name in the study, if it is one point of a sweep; else NULL */
    const SweptValue *values;
    uint32_t value_count;
    const Edit *edits;
    uint32_t edit_count;
} Variant;

/* Zero-initialise it. It owns all that its variants point at. */
typedef struct {
    VEC(Variant) variants;
    VEC(Device *) devices;
    Arena arena;
    bool is_advice; /* aclsim chose the variants, so one that cannot be made is no error */
} Study;

/* Tells the shards of one study from those of another. It is the same for the same names and edits,
 * however they were spelled, on a baseline with the same schedule and device. */
uint64_t study_fingerprint(const Study *study, const Outcome *baseline);
void study_free(Study *study);

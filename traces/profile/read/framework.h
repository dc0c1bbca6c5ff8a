/* What a capture says of the program above the runtime: step marks, modules, Python functions,
 * marked ranges and framework operators. Both formats are read into this. */
#pragma once

#include "model/base/names.h"
#include "traces/slice.h"

typedef struct {
    int64_t start_ns, end_ns;
    Name name, input_shapes, stack; /* as in Scope */
    uint32_t sequence;              /* pairs a backward operator with its forward one; or NONE */
    uint32_t thread;
    uint8_t kind; /* ScopeKind */
    bool is_backward;
} FrameworkEvent;

typedef struct {
    int64_t start_ns, end_ns;
    uint32_t step; /* a step_tag */
} StepMark;

typedef VEC(StepMark) StepMarks;

typedef struct {
    VEC(FrameworkEvent) events;
    StepMarks host_steps;   /* cover the calls of a step */
    StepMarks device_steps; /* cover its tasks */
    Map stacks_by_hash;     /* of the stack as captured: the Name of what is kept */
} FrameworkEvents;

typedef enum { FROM_OPERATOR, FROM_PYTHON, FROM_MARKED_RANGE } FrameworkSource;

/* One event as a file has it. Absent numbers are negative, and absent texts are empty. */
typedef struct {
    FrameworkSource source;
    int64_t start_ns, end_ns;
    uint32_t thread;
    TextSlice name, input_shapes, stack;
    int64_t sequence, forward_thread;
} FrameworkRecord;

/* Leaves out the functions of libraries, which are most of a capture with stacks. */
void framework_add(FrameworkEvents *framework, Names *names, const FrameworkRecord *record);
/* Takes the new number of each name. No event may be added afterwards. */
void framework_rename(FrameworkEvents *framework, const Name *names);

/* The number that follows the prefix in the name, or -1. */
int64_t step_number_after(const char *prefix, TextSlice name);
/* Leaves out a mark whose number or times are unusable, and says whether it added one. */
bool step_marks_add(StepMarks *marks, int64_t number, int64_t start_ns, int64_t end_ns);

FrameworkEvents framework_clone(const FrameworkEvents *framework);
void framework_free(FrameworkEvents *framework);

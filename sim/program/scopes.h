/* Where in the user's program a call was made: in which step, and inside which modules, functions,
 * marked ranges and framework operators.
 *
 * A scope is one run of such a thing, so an operator that ran three times has three. A call names
 * its innermost scope, and all of its host time belongs there. The step is kept on the call and not
 * in the tree, because one function may run through many steps.
 *
 * A parent comes before its children. A capture's scopes are in order of rank, thread and start,
 * and include operators that launched nothing. Each question below walks up the tree. */
#pragma once

#include "model/base/units.h"
#include "sim/program/program.h"

typedef enum { SCOPE_RANGE, SCOPE_FUNCTION, SCOPE_MODULE, SCOPE_OPERATOR } ScopeKind;

/* NULL-terminated. */
extern const char *const SCOPE_KIND_WORDS[];

/* Deeper scopes are refused in scenarios, and flattened in captures. */
enum { SCOPE_DEPTH_LIMIT = 256 };

typedef struct Scope {
    ScopeId parent;
    ScopeId forward;   /* of a backward operator: the operator whose gradient it computes */
    Name name;         /* "aten::addmm", "Linear_2" */
    Name input_shapes; /* of an operator, as in Operator: "32,4096;4096" */
    /* The user's own frames, innermost first: "model.py(12): forward;train.py(80): main".
     * 0 takes the parent's. */
    Name stack;
    uint32_t rank : 28; /* in Program.ranks: where it was captured */
    uint32_t kind : 4;  /* ScopeKind */
} Scope;

ScopeId program_add_scope(Program *program, Scope scope);
bool program_has_scopes(const Program *program, ScopeKind kind);
bool program_has_stacks(const Program *program);
bool program_has_steps(const Program *program);

/* Whether every summary of the program says whose time it is. */
static inline bool program_is_attributed(const Program *program) {
    return program->input->is_profiled || program->scopes.count > 1;
}

/* Whether it has, or had, loops or callbacks. */
static inline bool program_has_nested_calls(const Program *program) {
    return program->blocks.count > program->threads.count + 1;
}

/* Whether a run has to keep every call for its summary: see sim/analysis/all_calls.h. */
static inline bool program_needs_call_rows(const Program *program) {
    return program_is_attributed(program) && program_has_nested_calls(program);
}

/* How to get operators, modules and stacks into an input of this kind. */
const char *scopes_help(const Program *program);
/* Adds to the error which steps there are. */
void help_with_steps(const Program *program, Error *error);

static inline const Scope *scope_at(const Program *program, ScopeId id) {
    return &program->scopes.items[id];
}

/* The operator that the user's code called: the outermost of those that directly enclose the scope,
 * such as aten::linear for aten::addmm. A collective stands for itself wherever a hook starts it. 0
 * if the scope is no operator. */
ScopeId scope_operator(const Program *program, ScopeId id);
/* The innermost module. For a backward operator, it is that of the forward one. 0 for none. */
ScopeId scope_module(const Program *program, ScopeId id);

/* These give "" for none. */

/* The name of scope_operator, without the autograd engine's prefix. */
const char *scope_operator_name(const Program *program, ScopeId id);
/* The nearest stack. A backward operator has that of the forward one. */
const char *scope_stack(const Program *program, ScopeId id);
/* Adds "AlexNet_0/Sequential_1/Linear_2". */
void scope_write_module(const Program *program, ScopeId id, Text *text);
/* Adds the user's line as "main.py:511". */
void scope_write_source(const Program *program, ScopeId id, Text *text);

/* The length of the class in a module's name: 6 for "Linear_2". */
size_t module_class_length(const char *name);

/* Whether the host is in the call's step once it begins. A queue thread awaits a step's first work
 * while the step before still runs. */
static inline bool call_shows_step(const Call *call) { return call->op != OP_AWAIT; }

#define STEP_NUMBER_LIMIT INT32_MAX

/* The value of Call.step for the step with that number, and back. */
static inline uint32_t step_tag(int64_t number) { return (uint32_t)number + 1; }
static inline int64_t step_number(uint32_t tag) { return tag ? (int64_t)tag - 1 : NO_TIME; }

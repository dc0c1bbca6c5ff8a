#include "sim/edit/weight_work.h"

#include "sim/program/scopes.h"

static bool is_within(const Program *program, const Call *call,
                      bool (*matches)(const char *, const char *), const char *part) {
    ScopeId id = call->scope;
    while (id && !matches(program_text(program, scope_at(program, id)->name), part)) {
        id = scope_at(program, id)->parent;
    }
    return id != 0;
}

bool call_is_in_optimiser(const Program *program, const Call *call) {
    return is_within(program, call, string_starts_with, "Optimizer.");
}

bool call_works_on_weights(const Program *program, const Call *call) {
    Name type = program->operators.items[call_detail(program, call)->operator_id].type;
    return string_starts_with(program_text(program, type), "Foreach") ||
           call_is_in_optimiser(program, call) ||
           is_within(program, call, string_ends_with, "::AccumulateGrad");
}

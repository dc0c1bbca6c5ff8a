#include "traces/scenario/scopes.h"

#include "sim/program/scopes.h"
#include "traces/scenario/reader.h"
#include "traces/scenario/writer.h"

enum { RANK_INDEX_LIMIT = (1 << 28) - 1 };

/* The keys of `scopes:` are numbered as they come, so a key's Name is its ScopeId. */
static bool resolve(ScenarioReader *reader, const YamlNode *node, const char *what, ScopeId *id) {
    const char *key = NULL;
    if (!yaml_read_text(&reader->yaml, node, what, &key)) {
        return false;
    }
    *id = key && *key ? names_find(&reader->scope_keys, key) : 0;
    if (*id == NONE) {
        (void)yaml_fail(&reader->yaml, node, "there is no scope '%.80s'", key);
        error_add_help(reader->yaml.error, "declare it under 'scopes:' at the top of the scenario");
    }
    return *id != NONE;
}

static bool read_name(ScenarioReader *reader, const YamlNode *node, const char *key, Name *name) {
    const char *text = "";
    bool ok = yaml_read_text(&reader->yaml, yaml_find(node, key), key, &text);
    *name = names_add(&reader->program->names, text);
    return ok;
}

static bool read_kind(ScenarioReader *reader, const YamlNode *key, const YamlNode *node,
                      Scope *scope) {
    int given = 0;
    for (unsigned kind = 0; SCOPE_KIND_WORDS[kind]; kind++) {
        if (yaml_find(node, SCOPE_KIND_WORDS[kind])) {
            scope->kind = kind & 0xfU;
            given++;
        }
    }
    return given == 1
               ? read_name(reader, node, SCOPE_KIND_WORDS[scope->kind], &scope->name)
               : yaml_fail(&reader->yaml, key,
                           "scope '%.80s' needs one of 'module', 'op', 'function' and 'range'",
                           key->text);
}

static bool check_parent(const ScenarioReader *reader, const YamlNode *key, ScopeId parent) {
    if (parent >= reader->program->scopes.count) {
        return yaml_fail(&reader->yaml, key, "scope '%.80s' must come after the one that it is in",
                         key->text);
    }
    int depth = 1;
    for (; parent; parent = scope_at(reader->program, parent)->parent) {
        depth++;
    }
    return depth <= SCOPE_DEPTH_LIMIT ||
           yaml_fail(&reader->yaml, key, "scopes are nested more than %d deep", SCOPE_DEPTH_LIMIT);
}

static bool read_scope(ScenarioReader *reader, const YamlNode *key, const YamlNode *node) {
    static const char *const keys[] = {"module", "op",     "function", "range", "in",
                                       "inputs", "source", "forward",  "rank",  NULL};
    Scope scope = {0};
    if (!yaml_expect_keys(&reader->yaml, node, keys, "a scope") ||
        !read_kind(reader, key, node, &scope) ||
        !resolve(reader, yaml_find(node, "in"), "in", &scope.parent) ||
        !check_parent(reader, key, scope.parent) ||
        !resolve(reader, yaml_find(node, "forward"), "forward", &scope.forward) ||
        !read_name(reader, node, "inputs", &scope.input_shapes) ||
        !read_name(reader, node, "source", &scope.stack)) {
        return false;
    }
    int64_t rank = scope_at(reader->program, scope.parent)->rank;
    bool ok = yaml_read_integer(&reader->yaml, yaml_find(node, "rank"), "rank", 0, RANK_INDEX_LIMIT,
                                &rank);
    scope.rank = (uint32_t)rank & RANK_INDEX_LIMIT;
    program_add_scope(reader->program, scope);
    return ok;
}

bool read_scopes(ScenarioReader *reader, const YamlNode *scopes) {
    bool ok = yaml_expect(&reader->yaml, scopes, YAML_MAPPING, "scopes");
    uint32_t count = ok && scopes ? scopes->count : 0;
    for (uint32_t i = 0; ok && i < count; i++) {
        const YamlNode *key = yaml_key(scopes, i);
        ok = names_add(&reader->scope_keys, key->text) == i + 1 ||
             yaml_fail(&reader->yaml, key, "each scope needs a key of its own");
    }
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = read_scope(reader, yaml_key(scopes, i), yaml_value(scopes, i));
    }
    return ok;
}

static void write_key(Text *text, const char *lead, ScopeId id) {
    text_add(text, lead);
    text_add_char(text, 's');
    text_add_integer(text, id);
}

static void write_name(ScenarioWriter *writer, const char *lead, Name name) {
    if (name) {
        text_add(writer->text, lead);
        writer_name(writer, name);
    }
}

void write_scopes(ScenarioWriter *writer) {
    const Program *program = writer->program;
    Text *text = writer->text;
    text_add(text, program->scopes.count > 1 ? "scopes:\n" : "");
    for (ScopeId id = 1; id < program->scopes.count; id++) {
        const Scope *scope = scope_at(program, id);
        write_key(text, "  ", id);
        text_printf(text, ": {%s: ", SCOPE_KIND_WORDS[scope->kind]);
        writer_name(writer, scope->name);
        if (scope->parent) {
            write_key(text, ", in: ", scope->parent);
        }
        if (scope->forward) {
            write_key(text, ", forward: ", scope->forward);
        }
        if (scope->rank != scope_at(program, scope->parent)->rank) {
            text_printf(text, ", rank: %u", (unsigned)scope->rank);
        }
        write_name(writer, ", inputs: ", scope->input_shapes);
        write_name(writer, ", source: ", scope->stack);
        text_add(text, "}\n");
        if (writer->file) {
            output_file_drain(writer->file, text);
        }
    }
}

static bool read_call_scope(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                            Draft *draft) {
    return resolve(reader, node, argument->key, &draft->call.scope);
}

static void write_call_scope(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    if (draft->call.scope) {
        writer_key(writer, argument);
        write_key(writer->text, "", draft->call.scope);
    }
}

const ValueType SCOPE_VALUE = {read_call_scope, write_call_scope};

static bool read_call_step(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                           Draft *draft) {
    int64_t number = 0;
    bool ok = yaml_read_integer(&reader->yaml, node, argument->key, 0, STEP_NUMBER_LIMIT, &number);
    draft->call.step = step_tag(number);
    return ok;
}

static void write_call_step(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    if (draft->call.step) {
        writer_key(writer, argument);
        text_add_integer(writer->text, step_number(draft->call.step));
    }
}

const ValueType STEP_VALUE = {read_call_step, write_call_step};

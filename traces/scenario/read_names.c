/* Resolves the names in a scenario. Each kind of object has its own names, and each rank its own
 * beside those that all ranks share. */
#include "model/base/suggest.h"
#include "sim/program/communication.h"
#include "traces/scenario/reader.h"

bool name_is_default(ObjectKind kind, const char *name) {
    return (kind == OBJECT_STREAM || kind == OBJECT_CONTEXT) && string_equal(name, "default");
}

static Ref find(const ScenarioReader *reader, uint64_t key) {
    Ref own = map_get(&reader->own_objects, key);
    return own != NONE ? own : map_get(&reader->shared_objects, key);
}

static void remember(ScenarioReader *reader, Ref ref, uint32_t unresolved_line) {
    const Object *object = &reader->program->objects.items[ref];
    map_put(object->rank == NONE ? &reader->shared_objects : &reader->own_objects,
            map_key(object->kind, object->name), ref);
    vec_lengthen(&reader->unresolved_lines, ref + 1, 0);
    reader->unresolved_lines.items[ref] = unresolved_line;
}

bool reader_define(ScenarioReader *reader, const YamlNode *name, Ref object) {
    Object *defined = &reader->program->objects.items[object];
    if (!defined->name) {
        return yaml_fail(&reader->yaml, name, "this %s has no name",
                         OBJECT_KIND_WORDS[defined->kind]);
    }
    if (find(reader, map_key(defined->kind, defined->name)) != NONE) {
        return yaml_fail(&reader->yaml, name, "%s '%.80s' is declared twice",
                         OBJECT_KIND_WORDS[defined->kind], name->text);
    }
    defined->line = reader_line(reader, name);
    remember(reader, object, 0);
    return true;
}

static bool is_unresolved(const ScenarioReader *reader, Ref ref) {
    return ref < reader->unresolved_lines.count && reader->unresolved_lines.items[ref];
}

static bool fail_unknown(const ScenarioReader *reader, uint32_t line, ObjectKind kind,
                         const char *name) {
    const Program *program = reader->program;
    Error *error = reader->yaml.error;
    (void)fail_at(error, reader->yaml.path, line, "unknown %s '%.80s'", OBJECT_KIND_WORDS[kind],
                  name);
    Suggestion suggestion = {.typed = name};
    const char *other_kind = NULL;
    vec_each (ref, &program->objects) {
        const Object *object = &program->objects.items[ref];
        if ((object->rank != reader->rank && object->rank != NONE) || is_unresolved(reader, ref)) {
            continue;
        }
        if (object->kind == kind) {
            suggestion_offer(&suggestion, object_name(program, ref));
        } else if (string_equal(object_name(program, ref), name)) {
            other_kind = OBJECT_KIND_WORDS[object->kind];
        }
    }
    if (other_kind) {
        error_add_help(error, "'%.80s' is the name of %s %s", name, *other_kind == 'e' ? "an" : "a",
                       other_kind);
    }
    suggestion_add_help(&suggestion, error);
    const Section *section = section_of(kind);
    if (kind == OBJECT_CONTEXT || kind == OBJECT_GRAPH) {
        error_add_help(error, "make it with %s", section->maker);
    } else if (section) {
        error_add_help(error, "declare it under '%s:', or make it with %s", section->key,
                       section->maker);
    } else {
        error_add_help(error, "declare it under '%ss:'", OBJECT_KIND_WORDS[kind]);
    }
    return false;
}

/* A group joins the rank's own names once the rank is known to be a member. */
static bool admit_to_group(ScenarioReader *reader, const YamlNode *name, uint64_t key, Ref group) {
    const Program *program = reader->program;
    const Ids *members = group_members(program, group);
    if (map_get(&reader->own_objects, key) == NONE && ids_find(members, reader->rank) == NONE) {
        (void)yaml_fail(&reader->yaml, name, "rank %u is not a member of group '%.80s'",
                        program->ranks.items[reader->rank].number, name->text);
        error_add_help(reader->yaml.error, "add it to the group under 'groups:'");
        return false;
    }
    map_put(&reader->own_objects, key, group);
    return true;
}

bool reader_resolve(ScenarioReader *reader, const YamlNode *name, ObjectKind kind, bool creates,
                    Ref *object) {
    Program *program = reader->program;
    if (!yaml_expect(&reader->yaml, name, YAML_SCALAR, OBJECT_KIND_WORDS[kind])) {
        return false;
    }
    if (name_is_default(kind, name->text)) {
        *object = 0;
        return !creates || yaml_fail(&reader->yaml, name, "'default' names the runtime's own %s",
                                     OBJECT_KIND_WORDS[kind]);
    }
    uint64_t key = map_key(kind, names_add(&program->names, name->text));
    const Section *section = section_of(kind);
    *object = find(reader, key);
    if (*object == NONE) {
        if (!section) {
            return fail_unknown(reader, name->line, kind, name->text);
        }
        *object = program_add_object(program, kind, reader->rank, name->text);
        program->objects.items[*object].declared = !section->maker;
        remember(reader, *object, section->maker ? name->line : 0);
    }
    if (creates && is_unresolved(reader, *object)) {
        reader->unresolved_lines.items[*object] = 0;
        program->objects.items[*object].line = reader_line(reader, name);
    }
    return kind != OBJECT_GROUP || admit_to_group(reader, name, key, *object);
}

bool reader_end_rank(ScenarioReader *reader, Ref first_object) {
    const Program *program = reader->program;
    map_free(&reader->own_objects);
    for (Ref ref = first_object; ref < program->objects.count; ref++) {
        if (is_unresolved(reader, ref)) {
            return fail_unknown(reader, reader->unresolved_lines.items[ref],
                                program->objects.items[ref].kind, object_name(program, ref));
        }
    }
    return true;
}

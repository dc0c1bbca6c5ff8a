/* The spelling of what a task touches, holds and fails with, and of when it really ran. */
#include "model/base/suggest.h"
#include "traces/scenario/reader.h"
#include "traces/scenario/writer.h"

/* A buffer's name, or {buffer: NAME, offset: SIZE, bytes: SIZE}. */
static bool read_access(ScenarioReader *reader, const YamlNode *node, Access *access) {
    static const char *const keys[] = {"buffer", "offset", "bytes", NULL};
    const YamlReader *yaml = &reader->yaml;
    const YamlNode *name = node;
    if (node->kind == YAML_MAPPING) {
        bool ok = yaml_expect_keys(yaml, node, keys, "a part of a buffer") &&
                  yaml_read_quantity(yaml, yaml_find(node, "offset"), "offset", QUANTITY_SIZE,
                                     &access->offset_bytes) &&
                  yaml_read_quantity(yaml, yaml_find(node, "bytes"), "bytes", QUANTITY_SIZE,
                                     &access->size_bytes);
        name = ok ? yaml_require(yaml, node, "buffer", "a part of a buffer") : NULL;
    }
    return name && reader_resolve(reader, name, OBJECT_BUFFER, false, &access->buffer);
}

/* A call's reads and writes end up side by side, since nothing else adds accesses between them. */
static bool read_accesses(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                          Draft *draft) {
    Accesses *accesses = &reader->program->accesses;
    NodeList list = node_as_list(node);
    for (uint32_t i = 0; i < list.count; i++) {
        Access access = {.writes = argument->option};
        if (!read_access(reader, &list.items[i], &access)) {
            return false;
        }
        draft->detail.first_access = accesses->count - draft->detail.access_count++;
        vec_push(accesses, access);
    }
    return true;
}

static void write_accesses(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    Text *text = writer->text;
    uint32_t written = 0;
    for (uint32_t i = 0; i < draft->detail.access_count; i++) {
        const Access *access = &writer->program->accesses.items[draft->detail.first_access + i];
        if (access->writes != argument->option || !access->buffer) {
            continue;
        }
        if (!written) {
            writer_key(writer, argument);
        }
        bool is_part = access->offset_bytes || access->size_bytes;
        text_add(text, written++ ? ", " : "[");
        text_add(text, is_part ? "{buffer: " : "");
        writer_object(writer, access->buffer);
        if (is_part) {
            text_printf(text, ", offset: %s, bytes: %s}",
                        quantity_text(QUANTITY_SIZE, access->offset_bytes).text,
                        quantity_text(QUANTITY_SIZE, access->size_bytes).text);
        }
    }
    if (written) {
        text_add_char(text, ']');
    }
}

const ValueType ACCESSES_VALUE = {read_accesses, write_accesses};

static bool read_cores(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                       Draft *draft) {
    static const char *const keys[] = {"cube", "vector", NULL};
    const YamlReader *yaml = &reader->yaml;
    int64_t cube = 0;
    int64_t vector = 0;
    if (!yaml_expect(yaml, node, YAML_MAPPING, argument->key)) {
        error_add_help(yaml->error, "write cores: {cube: N, vector: N}");
        return false;
    }
    bool ok = yaml_expect_keys(yaml, node, keys, argument->key) &&
              yaml_read_integer(yaml, yaml_find(node, "cube"), "cube", 0, INT32_MAX, &cube) &&
              yaml_read_integer(yaml, yaml_find(node, "vector"), "vector", 0, INT32_MAX, &vector);
    draft->detail.cube_cores = (uint32_t)cube;
    draft->detail.vector_cores = (uint32_t)vector;
    return ok;
}

static void write_cores(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    uint32_t cube = draft->detail.cube_cores;
    uint32_t vector = draft->detail.vector_cores;
    if (!cube && !vector) {
        return;
    }
    writer_key(writer, argument);
    if (cube && vector) {
        text_printf(writer->text, "{cube: %u, vector: %u}", cube, vector);
    } else {
        text_printf(writer->text, "{%s: %u}", cube ? "cube" : "vector", cube | vector);
    }
}

const ValueType CORES_VALUE = {read_cores, write_cores};

/* The vendor's number, or its name. */
static bool read_code(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                      Draft *draft) {
    static const Code codes[] = {
#define X(name, value, vendor_name, meaning) value,
        ACL_CODES(X)
#undef X
    };
    Suggestion suggestion = {.typed = node->kind == YAML_SCALAR ? node->text : ""};
    for (size_t i = 0; *suggestion.typed == 'A' && i < COUNT_OF(codes); i++) {
        if (string_equal(suggestion.typed, code_vendor_name(codes[i]))) {
            draft->detail.fault = codes[i];
            return true;
        }
        suggestion_offer(&suggestion, code_vendor_name(codes[i]));
    }
    int64_t code = 0;
    if (!yaml_read_integer(&reader->yaml, node, argument->key, INT32_MIN, INT32_MAX, &code)) {
        if (!suggestion_add_help(&suggestion, reader->yaml.error)) {
            error_add_help(reader->yaml.error, "give the vendor's code, such as %d (%s)",
                           CODE_AICORE_FAULT, code_meaning(CODE_AICORE_FAULT));
        }
        return false;
    }
    draft->detail.fault = (Code)code;
    return true;
}

static void write_code(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    if (draft->detail.fault) {
        writer_key(writer, argument);
        text_add_integer(writer->text, draft->detail.fault);
    }
}

const ValueType CODE_VALUE = {read_code, write_code};

/* [START, END] in ns, where a null is a time that was not recorded. */
static bool read_recorded(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                          Draft *draft) {
    if (node->kind != YAML_LIST || node->count != 2) {
        return yaml_fail(&reader->yaml, node, "%s must be [START, END], in ns", argument->key);
    }
    int64_t *times[] = {&draft->recorded.start_ns, &draft->recorded.end_ns};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(times); i++) {
        ok = node->items[i].is_null ||
             yaml_read_integer(&reader->yaml, &node->items[i], argument->key, -TIME_LIMIT_NS,
                               TIME_LIMIT_NS, times[i]);
    }
    return ok;
}

static void write_time(Text *text, const char *lead, int64_t ns) {
    text_add(text, lead);
    if (ns == NO_TIME) {
        text_add(text, "null");
    } else {
        text_add_integer(text, ns);
    }
}

static void write_recorded(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    if (draft->recorded.start_ns != NO_TIME || draft->recorded.end_ns != NO_TIME) {
        writer_key(writer, argument);
        write_time(writer->text, "[", draft->recorded.start_ns);
        write_time(writer->text, ", ", draft->recorded.end_ns);
        text_add_char(writer->text, ']');
    }
}

const ValueType RECORDED_VALUE = {read_recorded, write_recorded};

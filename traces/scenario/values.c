/* How each type of argument is spelt: its reader beside its writer. */
#include "model/base/suggest.h"
#include "traces/scenario/reader.h"
#include "traces/scenario/writer.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

/* Writes the key if the value must be written: a default is left out unless it is required. */
static bool starts_value(ScenarioWriter *writer, const Argument *argument, bool is_default) {
    if (is_default && !(argument->traits & ARGUMENT_REQUIRED)) {
        return false;
    }
    writer_key(writer, argument);
    return true;
}

static bool read_object(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                        Draft *draft) {
    Ref object = 0;
    /* A null is the NULL handle, which a recorded program may well have passed. */
    bool ok = (node->is_null && (argument->option == OBJECT_STREAM || reader->has_source ||
                                 !reader->program->input->is_authored)) ||
              reader_resolve(reader, node, (ObjectKind)argument->option,
                             argument->traits & ARGUMENT_CREATES, &object);
    draft_set(draft, argument, object);
    return ok;
}

static void write_object(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    Ref object = (Ref)draft_get(draft, argument);
    if (!starts_value(writer, argument, !object)) {
        return;
    }
    if (object) {
        writer_object(writer, object);
    } else {
        text_add(writer->text, "null");
    }
}

const ValueType OBJECT_VALUE = {read_object, write_object};

static bool read_text(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                      Draft *draft) {
    const char *text = "";
    bool ok = yaml_read_text(&reader->yaml, node, argument->key, &text);
    draft_set(draft, argument, names_add(&reader->program->names, text));
    return ok;
}

static void write_text(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    Name name = (Name)draft_get(draft, argument);
    if (starts_value(writer, argument, !name)) {
        writer_name(writer, name);
    }
}

const ValueType TEXT_VALUE = {read_text, write_text};

static bool read_quantity(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                          Draft *draft) {
    Quantity quantity = argument->type == &DURATION_VALUE ? QUANTITY_DURATION : QUANTITY_SIZE;
    int64_t value = 0;
    bool ok = yaml_read_quantity(&reader->yaml, node, argument->key, quantity, &value);
    draft_set(draft, argument, value);
    return ok;
}

static void write_duration(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    int64_t ns = draft_get(draft, argument);
    if (starts_value(writer, argument, ns == argument->option)) {
        text_add(writer->text, quantity_text(QUANTITY_DURATION, ns).text);
    }
}

const ValueType DURATION_VALUE = {read_quantity, write_duration};

static void write_size(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    int64_t bytes = draft_get(draft, argument);
    bool needed = (argument->traits & ARGUMENT_OR_DURATION) && draft->call.duration_ns == NO_TIME;
    if (starts_value(writer, argument, !bytes && !needed)) {
        text_add(writer->text, quantity_text(QUANTITY_SIZE, bytes).text);
    }
}

const ValueType SIZE_VALUE = {read_quantity, write_size};

static bool read_count(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                       Draft *draft) {
    int64_t count = 0;
    bool ok = yaml_read_integer(&reader->yaml, node, argument->key, 0, argument->option, &count);
    draft_set(draft, argument, count);
    return ok;
}

/* Values above INT64_MAX keep their bits, as the runtime's unsigned ones do. */
static bool read_integer(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                         Draft *draft) {
    int64_t value = 0;
    bool ok = false;
    if (node->kind == YAML_SCALAR && *node->text >= '0' && *node->text <= '9') {
        char *end = NULL;
        errno = 0;
        value = (int64_t)strtoull(node->text, &end, strncasecmp(node->text, "0x", 2) ? 10 : 16);
        ok = !errno && !*end;
    }
    ok = ok || yaml_read_integer(&reader->yaml, node, argument->key, INT64_MIN, INT64_MAX, &value);
    draft_set(draft, argument, value);
    return ok;
}

static void write_integer(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    int64_t value = draft_get(draft, argument);
    if (starts_value(writer, argument, !value)) {
        text_add_integer(writer->text, value);
    }
}

const ValueType COUNT_VALUE = {read_count, write_integer};
const ValueType INTEGER_VALUE = {read_integer, write_integer};

static bool read_choice(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                        Draft *draft) {
    int choice = 0;
    bool ok = yaml_read_choice(&reader->yaml, node, argument->key, argument->words, &choice);
    draft_set(draft, argument, choice);
    return ok;
}

static void write_choice(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    int64_t choice = draft_get(draft, argument);
    if (starts_value(writer, argument, !choice)) {
        text_add(writer->text, argument->words[choice]);
    }
}

const ValueType CHOICE_VALUE = {read_choice, write_choice};

/* Our word for a flag that is spelt as the vendor does, with or without its prefix. */
static const char *flag_word(const char *typed) {
    static const char *const prefixes[] = {"ACL_EVENT_", "ACL_STREAM_"};
    static const char *const synonyms[][2] = {{"time_line", "timeline"},
                                              {"capture_stream_progress", "progress"},
                                              {"device_use_only", "device_only"}};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        typed += string_starts_with(typed, prefixes[i]) ? strlen(prefixes[i]) : 0;
    }
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        typed = strcasecmp(typed, synonyms[i][0]) == 0 ? synonyms[i][1] : typed;
    }
    return typed;
}

static bool read_bit(const YamlReader *yaml, const Argument *argument, const YamlNode *node,
                     int64_t *bits) {
    enum { BIT_COUNT = 32 };
    if (!yaml_expect(yaml, node, YAML_SCALAR, "a flag")) {
        return false;
    }
    if (*node->text >= '0' && *node->text <= '9') {
        return yaml_read_integer(yaml, node, argument->key, 0, UINT32_MAX, bits);
    }
    const char *named[BIT_COUNT + 1] = {0};
    for (int bit = 0, count = 0; argument->words[bit]; bit++) {
        if (!*argument->words[bit]) {
            continue;
        }
        if (strcasecmp(argument->words[bit], flag_word(node->text)) == 0) {
            *bits = INT64_C(1) << bit;
            return true;
        }
        named[count++] = argument->words[bit];
    }
    (void)yaml_fail(yaml, node, "unknown flag '%.80s'", node->text);
    suggest_among(yaml->error, node->text, named);
    return false;
}

static bool read_bits(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                      Draft *draft) {
    NodeList flags = node_as_list(node);
    for (uint32_t i = 0; i < flags.count; i++) {
        int64_t bits = 0;
        if (!read_bit(&reader->yaml, argument, &flags.items[i], &bits)) {
            return false;
        }
        draft_set(draft, argument, draft_get(draft, argument) | bits);
    }
    return true;
}

static void write_bits(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    uint32_t bits = (uint32_t)draft_get(draft, argument);
    if (!starts_value(writer, argument, !bits)) {
        return;
    }
    const char *separator = "[";
    for (int bit = 0; argument->words[bit]; bit++) {
        if (*argument->words[bit] && (bits & 1U << bit)) {
            text_printf(writer->text, "%s%s", separator, argument->words[bit]);
            separator = ", ";
            bits &= ~(1U << bit);
        }
    }
    if (bits) {
        text_printf(writer->text, "%s0x%x", separator, bits);
    }
    text_add_char(writer->text, ']');
}

const ValueType BITS_VALUE = {read_bits, write_bits};

static bool read_switch(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                        Draft *draft) {
    bool value = false;
    bool ok = yaml_read_bool(&reader->yaml, node, argument->key, &value);
    if (value == (argument->type == &SWITCH_VALUE)) {
        draft_set(draft, argument, draft_get(draft, argument) | argument->option);
    }
    return ok;
}

static void write_switch(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    if (starts_value(writer, argument, !(draft_get(draft, argument) & argument->option))) {
        text_add(writer->text, argument->type == &SWITCH_VALUE ? "true" : "false");
    }
}

const ValueType SWITCH_VALUE = {read_switch, write_switch};
const ValueType INVERSE_VALUE = {read_switch, write_switch};

/* A bare negative number is in the vendor's unit, ms on the host and s on the device. The runtime
 * takes -1 ms as for ever and refuses every other negative timeout. */
static bool read_timeout(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                         Draft *draft) {
    int64_t *ns = &draft->detail.timeout_ns;
    draft->call.flags |= CALL_HAS_TIMEOUT;
    if (!yaml_expect(&reader->yaml, node, YAML_SCALAR, argument->key)) {
        return false;
    }
    bool negative = *node->text == '-';
    if (strcasecmp(node->text, "forever") == 0) {
        *ns = argument->option;
    } else if (negative && !quantity_parse(QUANTITY_COUNT, node->text + 1, ns)) {
        *ns = -scale64(*ns, argument->option ? NS_PER_MS : NS_PER_S, 1);
    } else if (negative && !quantity_parse(QUANTITY_DURATION, node->text + 1, ns)) {
        *ns = -*ns;
    } else if (!yaml_read_quantity(&reader->yaml, node, argument->key, QUANTITY_DURATION, ns)) {
        error_add_help(reader->yaml.error, "a timeout is a duration, 0, -1 or 'forever'");
        return false;
    }
    return true;
}

static void write_timeout(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    int64_t ns = draft->detail.timeout_ns;
    if (starts_value(writer, argument, !(draft->call.flags & CALL_HAS_TIMEOUT))) {
        text_add(writer->text,
                 ns == argument->option ? "forever" : quantity_text(QUANTITY_DURATION, ns).text);
    }
}

const ValueType TIMEOUT_VALUE = {read_timeout, write_timeout};

static void write_line(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    if (writer->style == SCENARIO_STORED) {
        write_integer(writer, argument, draft);
    }
}

static void write_file(ScenarioWriter *writer, const Argument *argument, const Draft *draft) {
    if (writer->style == SCENARIO_STORED) {
        write_text(writer, argument, draft);
    }
}

const ValueType LINE_VALUE = {read_count, write_line};
const ValueType FILE_VALUE = {read_text, write_file};

static bool read_later(ScenarioReader *reader, const Argument *argument, const YamlNode *node,
                       Draft *draft) {
    (void)draft;
    return string_equal(argument->key, "calls") ||
           yaml_expect(&reader->yaml, node, YAML_SCALAR, argument->key);
}

const ValueType BODY_VALUE = {read_later, NULL};

/* `repeat` stays a loop in the program unless its calls use the pass number, which they spell `$i`.
 * An inner repeat hides the outer one's `$i` unless either takes another name with `as:`, and `$$`
 * stands for a dollar sign. The recursion here is bounded by YAML_DEPTH_LIMIT. */
#include "traces/scenario/reader.h"
#include "traces/scenario/scenario.h"

#include <string.h>

const char *loop_variable(const YamlNode *repeat) {
    const YamlNode *name = yaml_find(repeat, "as");
    return name && name->kind == YAML_SCALAR && *name->text ? name->text + (*name->text == '$')
                                                            : "i";
}

static bool text_uses(const char *text, const char *variable) {
    for (const char *at = strchr(text, '$'); at; at = strchr(at + 1 + (at[1] == '$'), '$')) {
        if (at[1] != '$' && string_starts_with(at + 1, variable)) {
            return true;
        }
    }
    return false;
}

static bool node_uses(const YamlNode *node, const char *variable) {
    if (node->kind == YAML_SCALAR) {
        return text_uses(node->text, variable);
    }
    const YamlNode *inner = yaml_find(node, "repeat");
    if (inner && string_equal(loop_variable(inner), variable)) {
        return false;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        if (node_uses(node->kind == YAML_LIST ? &node->items[i] : yaml_value(node, i), variable)) {
            return true;
        }
    }
    return false;
}

bool loop_is_unrolled(const YamlNode *repeat) {
    const YamlNode *calls = yaml_find(repeat, "calls");
    return calls && node_uses(calls, loop_variable(repeat));
}

static const char *substitute_text(ScenarioReader *reader, const char *text, Arena *arena) {
    Text *filled = &reader->text;
    text_truncate(filled, 0);
    for (const char *at = text; *at; at++) {
        const Loop *loop = *at == '$' && at[1] != '$' ? reader->loop : NULL;
        while (loop && !string_starts_with(at + 1, loop->variable)) {
            loop = loop->outer;
        }
        if (loop) {
            text_add_integer(filled, loop->pass);
            at += strlen(loop->variable);
        } else {
            text_add_char(filled, *at);
            at += *at == '$' && at[1] == '$';
        }
    }
    return arena_string(arena, text_string(filled), filled->length);
}

YamlNode loop_substitute(ScenarioReader *reader, const YamlNode *node, Arena *arena) {
    YamlNode copy = *node;
    if (node->kind == YAML_SCALAR) {
        copy.text =
            strchr(node->text, '$') ? substitute_text(reader, node->text, arena) : copy.text;
        return copy;
    }
    bool is_mapping = node->kind == YAML_MAPPING;
    size_t count = (size_t)node->count << is_mapping;
    YamlNode *items = arena_allocate(arena, count * sizeof *items);
    for (size_t i = 0; i < count; i++) {
        /* Nested calls have their turn when they are read. */
        bool kept = is_mapping && (i % 2 == 0 || string_equal(node->items[i - 1].text, "calls"));
        items[i] = kept ? node->items[i] : loop_substitute(reader, &node->items[i], arena);
    }
    copy.items = items;
    return copy;
}

static bool check_limits(const ScenarioReader *reader, const YamlNode *node, CallCounts counts) {
    if (counts.made > SCENARIO_CALL_LIMIT) {
        (void)yaml_fail(&reader->yaml, node, "the scenario would make more than %s calls",
                        count_text(SCENARIO_CALL_LIMIT).text);
        error_add_help(reader->yaml.error, "lower 'times': a few passes show the steady state");
        return false;
    }
    if (counts.unrolled > SCENARIO_UNROLLED_LIMIT) {
        (void)yaml_fail(&reader->yaml, node,
                        "repeats that use their pass number expand to more than %s calls",
                        count_text(SCENARIO_UNROLLED_LIMIT).text);
        error_add_help(reader->yaml.error, "lower 'times', or do without '$i' to keep a loop");
        return false;
    }
    return true;
}

/* Each call in `list` is made `made` times and read `copies` times. Mistakes in the calls are left
 * for the reader to report. */
static bool count_nested(const ScenarioReader *reader, const YamlNode *list, int64_t made,
                         int64_t copies, CallCounts *counts) {
    NodeList calls = node_as_list(list);
    counts->made += scale64(made, max64(calls.count, 1), 1);
    counts->unrolled += copies > 1 ? scale64(copies, calls.count, 1) : 0;
    if (list && !check_limits(reader, list, *counts)) {
        return false;
    }
    for (uint32_t i = 0; i < calls.count; i++) {
        const YamlNode *call = &calls.items[i];
        if (call->kind != YAML_MAPPING || call->count != 1) {
            continue;
        }
        const YamlNode *repeat = yaml_find(call, "repeat");
        const YamlNode *nested = yaml_find(yaml_value(call, 0), "calls");
        int64_t times = 1;
        if (!yaml_read_integer(&reader->yaml, yaml_find(repeat, "times"), "times", 0, INT64_MAX,
                               &times)) {
            return false;
        }
        int64_t nested_made = scale64(made, times, 1);
        int64_t nested_copies =
            repeat && loop_is_unrolled(repeat) ? scale64(copies, times, 1) : copies;
        CallCounts least = {nested_made, nested_copies};
        if ((repeat || nested) &&
            (!check_limits(reader, call, least) ||
             !count_nested(reader, nested, nested_made, nested_copies, counts))) {
            return false;
        }
    }
    return true;
}

bool count_calls(const ScenarioReader *reader, const YamlNode *list, CallCounts *counts) {
    return count_nested(reader, list, 1, 1, counts);
}

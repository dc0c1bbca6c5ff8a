#include "model/network/aipp_yaml.h"

#include "model/base/suggest.h"
#include "model/network/aipp_config.h"

#include <stdio.h>
#include <string.h>

enum { MOST_KEYS = 4 };

static bool read_number(const YamlReader *reader, const YamlNode *node, const char *what,
                        AippField field, AippImage *image) {
    int64_t whole = 0;
    double number = 0;
    if (field < AIPP_MIN
            ? !yaml_read_integer(reader, node, what, -AIPP_VALUE_LIMIT, AIPP_VALUE_LIMIT, &whole)
            : !yaml_read_number(reader, node, what, &number)) {
        return false;
    }
    if (number < -AIPP_VALUE_LIMIT || number > AIPP_VALUE_LIMIT) {
        return yaml_fail(reader, node, "%s: %.80s is too large", what, node->text);
    }
    image->fields[field] = field < AIPP_MIN ? (float)whole : (float)number;
    return true;
}

/* A list for the fields from `first`. Channels at the end may be left out. */
static bool read_numbers(const YamlReader *reader, const YamlNode *node, const char *what,
                         AippField first, uint32_t count, AippImage *image) {
    if (count == 1) {
        return read_number(reader, node, what, first, image);
    }
    if (!yaml_expect(reader, node, YAML_LIST, what)) {
        return false;
    }
    if (node->count > count || (first < AIPP_MEAN && node->count < count)) {
        return yaml_fail(reader, node, "%s takes %u numbers, not %u", what, count, node->count);
    }
    for (uint32_t i = 0; i < node->count; i++) {
        if (!read_number(reader, &node->items[i], what, first + i, image)) {
            return false;
        }
    }
    return true;
}

static bool read_format(const YamlReader *reader, const YamlNode *node, AippImage *image) {
    const char *word = "";
    if (!yaml_read_text(reader, node, "format", &word)) {
        return false;
    }
    if (*word == '-' || (*word >= '0' && *word <= '9')) {
        return read_number(reader, node, "format", AIPP_FORMAT, image);
    }
    image->fields[AIPP_FORMAT] = (float)aipp_format_find(word);
    if (aipp_is_unset(image, AIPP_SET_FORMAT)) {
        (void)yaml_fail(reader, node, "unknown AIPP format '%.80s'", word);
        suggest_among(reader->error, word, AIPP_FORMAT_WORDS);
        return false;
    }
    return true;
}

static bool read_named_values(const YamlReader *reader, const YamlNode *node,
                              const AippSetterInfo *setter, AippImage *image) {
    const AippFieldInfo *first = aipp_field_info(setter->first) + setter->has_switch;
    const char *keys[MOST_KEYS + 1] = {0};
    for (size_t i = 0; first[i].first < setter->end; i++) {
        keys[i] = first[i].key;
    }
    if (!yaml_expect_keys(reader, node, keys, setter->key)) {
        return false;
    }
    for (size_t i = 0; keys[i]; i++) {
        const YamlNode *value = yaml_find(node, keys[i]);
        if (value && !read_numbers(reader, value, keys[i], first[i].first, first[i].count, image)) {
            return false;
        }
    }
    return true;
}

/* What a stage starts from when it is turned on, so that only what matters need be given. */
static void turn_on(AippImage *image, AippSetter setter) {
    const AippSetterInfo *info = &AIPP_SETTERS[setter];
    if (!aipp_is_unset(image, setter)) {
        return;
    }
    AippImage defaults = aipp_config_default();
    ImageSize read = aipp_read_size(image);
    defaults.fields[AIPP_RESIZE_FROM_W] = defaults.fields[AIPP_RESIZE_W] = (float)read.width;
    defaults.fields[AIPP_RESIZE_FROM_H] = defaults.fields[AIPP_RESIZE_H] = (float)read.height;
    memcpy(&image->fields[info->first], &defaults.fields[info->first],
           (info->end - info->first) * sizeof(float));
    image->fields[info->first] = 1;
}

static bool read_setter(const YamlReader *reader, const YamlNode *node, AippSetter setter,
                        AippImage *image) {
    const AippSetterInfo *info = &AIPP_SETTERS[setter];
    AippField first = info->first + info->has_switch;
    if (setter == AIPP_SET_FORMAT) {
        return read_format(reader, node, image);
    }
    if (info->has_switch) {
        bool only_switch = node->kind == YAML_SCALAR || first == info->end;
        bool on = true;
        if (only_switch && !yaml_read_bool(reader, node, info->key, &on)) {
            return false;
        }
        turn_on(image, setter);
        image->fields[info->first] = on;
        if (only_switch) {
            return true;
        }
    }
    return node->kind == YAML_LIST || setter >= AIPP_SET_MEAN
               ? read_numbers(reader, node, info->key, first, info->end - first, image)
               : read_named_values(reader, node, info, image);
}

bool aipp_read(AippImage *image, const YamlReader *reader, const YamlNode *mapping) {
    for (AippSetter setter = 0; setter < AIPP_SETTER_COUNT; setter++) {
        const YamlNode *node = yaml_find(mapping, AIPP_SETTERS[setter].key);
        if (node && !read_setter(reader, node, setter, image)) {
            return false;
        }
    }
    return true;
}

/* The fewest digits that read back as the same float. */
static void write_number(const AippImage *image, AippField field, Text *text) {
    char digits[32];
    float value = image->fields[field];
    snprintf(digits, sizeof digits, "%.0f", (double)value);
    for (int count = 1; field >= AIPP_MIN && count <= 9 && (float)strtod(digits, NULL) != value;
         count++) {
        snprintf(digits, sizeof digits, "%.*g", count, (double)value);
    }
    text_add(text, digits);
}

static void write_values(const AippImage *image, const AippSetterInfo *setter, Text *text) {
    const AippFieldInfo *info = aipp_field_info(setter->first) + setter->has_switch;
    bool named = info->key != NULL;
    text_add(text, named ? "{" : "");
    for (AippField field = info->first; field < setter->end; field += info++->count) {
        text_printf(text, "%s%s%s", named ? info->key : "", named ? ": " : "",
                    info->count > 1 ? "[" : "");
        for (uint32_t i = 0; i < info->count; i++) {
            text_add(text, i ? ", " : "");
            write_number(image, field + i, text);
        }
        text_add(text, info->count > 1 ? "]" : "");
        text_add(text, field + info->count < setter->end ? ", " : "");
    }
    text_add(text, named ? "}" : "");
}

void aipp_write(const AippImage *image, const AippImage *base, Text *text) {
    for (AippSetter setter = 0; setter < AIPP_SETTER_COUNT; setter++) {
        const AippSetterInfo *info = &AIPP_SETTERS[setter];
        bool unset = aipp_is_unset(image, setter);
        bool same = true;
        for (AippField field = info->first; field < info->end; field++) {
            same &= image->fields[field] == base->fields[field];
        }
        if (same || (unset && aipp_is_unset(base, setter))) {
            continue;
        }
        text_printf(text, ", %s: ", info->key);
        const char *format = aipp_format_word(aipp_whole(image, AIPP_FORMAT));
        if (setter == AIPP_SET_FORMAT && format) {
            text_add(text, format);
        } else if (info->has_switch && (unset || info->first + 1 == info->end)) {
            text_add(text, unset ? "false" : "true");
        } else {
            write_values(image, info, text);
        }
    }
}

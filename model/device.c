#include "model/device.h"

#include "model/base/embedded.h"
#include "model/base/suggest.h"

#include <string.h>
#include <unistd.h>

enum { BASE_CHAIN_LIMIT = 8 };

extern const EmbeddedFile BUILT_IN_DEVICES[];

const FigureInfo FIGURE_INFO[FIGURE_COUNT] = {
#define X(name, key, quantity, meaning) {key, QUANTITY_##quantity, meaning},
    DEVICE_FIGURES(X)
#undef X
};

static bool read_node(Device *device, const YamlReader *reader, const YamlNode *node, int depth);

Figure figure_find(const char *key) {
    Figure figure = 0;
    while (figure < FIGURE_COUNT && !string_equal(FIGURE_INFO[figure].key, key)) {
        figure++;
    }
    return figure;
}

static bool read_figure(FigureSetting *setting, const YamlReader *reader, const YamlNode *key) {
    setting->figure = figure_find(key->text);
    if (setting->figure == FIGURE_COUNT) {
        Suggestion suggestion = {.typed = key->text};
        for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
            suggestion_offer(&suggestion, FIGURE_INFO[figure].key);
        }
        (void)yaml_fail(reader, key, "unknown device figure '%s'", key->text);
        suggestion_add_help(&suggestion, reader->error);
        return false;
    }
    return yaml_read_quantity(reader, key + 1, key->text, FIGURE_INFO[setting->figure].quantity,
                              &setting->value);
}

bool figure_settings_read(FigureSettings *settings, const YamlReader *reader,
                          const YamlNode *node) {
    bool ok = yaml_expect(reader, node, YAML_MAPPING, "device");
    for (uint32_t i = 0; ok && node && i < node->count; i++) {
        FigureSetting setting = {0};
        ok = read_figure(&setting, reader, yaml_key(node, i));
        vec_push(settings, setting);
    }
    return ok;
}

static const EmbeddedFile *find_built_in(const char *name) {
    size_t length = strlen(name);
    for (const EmbeddedFile *file = BUILT_IN_DEVICES; file->name; file++) {
        if (strncmp(file->name, name, length) == 0 && string_equal(file->name + length, ".yaml")) {
            return file;
        }
    }
    return NULL;
}

static bool load(Device *device, const char *name, const YamlReader *from, uint32_t line,
                 int depth) {
    const EmbeddedFile *built_in = find_built_in(name);
    const char *slash = from->path && *name != '/' ? strrchr(from->path, '/') : NULL;
    char *path = string_printf("%.*s%s", slash ? (int)(slash + 1 - from->path) : 0,
                               slash ? from->path : "", name);
    YamlTree tree = {0};
    bool ok = false;
    if (depth > BASE_CHAIN_LIMIT) {
        ok = fail_at(from->error, from->path, line, "device '%s' is its own base", name);
    } else if (built_in) {
        ok = yaml_tree_parse(&tree, name, built_in->bytes, built_in->length, from->error);
    } else if (access(path, F_OK) == 0) {
        ok = yaml_tree_load(&tree, path, from->error);
    } else {
        ok = fail_at(from->error, from->path, line, "'%s' is no built-in device and no file", name);
    }
    YamlReader reader = {tree.path, from->error};
    ok = ok && read_node(device, &reader, &tree.root, depth + 1);
    yaml_tree_free(&tree);
    free(path);
    return ok;
}

static bool read_node(Device *device, const YamlReader *reader, const YamlNode *node, int depth) {
    if (node->kind == YAML_SCALAR) {
        return load(device, node->text, reader, node->line, depth);
    }
    const char *base = NULL;
    const char *name = NULL;
    device_free(device);
    if (!yaml_expect(reader, node, YAML_MAPPING, "device") ||
        !yaml_read_text(reader, yaml_find(node, "base"), "base", &base) ||
        !yaml_read_text(reader, yaml_find(node, "name"), "name", &name) ||
        (base && !load(device, base, reader, node->line, depth))) {
        return false;
    }
    if (name || !base) {
        free(device->name);
        device->name = string_copy(name ? name : "custom");
    }
    for (uint32_t i = 0; i < node->count; i++) {
        const YamlNode *key = yaml_key(node, i);
        FigureSetting setting = {0};
        if (choice_index((const char *const[]){"aclsim", "base", "name", NULL}, key->text) < 0) {
            if (!read_figure(&setting, reader, key)) {
                return false;
            }
            device->figures[setting.figure] = setting.value;
        }
    }
    return true;
}

bool device_load(Device *device, const char *name_or_path, Error *error) {
    return load(device, name_or_path, &(YamlReader){NULL, error}, 0, 0);
}

bool device_read(Device *device, const YamlReader *reader, const YamlNode *node) {
    return read_node(device, reader, node, 0);
}

static void write_figure(Text *text, const char *separator, Figure figure, int64_t value) {
    text_printf(text, "%s%s: %s", separator, FIGURE_INFO[figure].key,
                quantity_text(FIGURE_INFO[figure].quantity, value).text);
}

void device_write(const Device *device, Text *text) {
    text_add(text, "{name: ");
    text_add_yaml(text, device->name);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        write_figure(text, ", ", figure, device->figures[figure]);
    }
    text_add(text, "}");
}

void figure_settings_write(const FigureSettings *settings, Text *text) {
    text_add(text, "{");
    vec_each (i, settings) {
        write_figure(text, i ? ", " : "", settings->items[i].figure, settings->items[i].value);
    }
    text_add(text, "}");
}

Device device_clone(const Device *device) {
    Device copy = *device;
    copy.name = device->name ? string_copy(device->name) : NULL;
    return copy;
}

void device_free(Device *device) {
    free(device->name);
    *device = (Device){0};
}

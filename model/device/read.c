/* Device files, and devices written inside other YAML. docs/devices.md has the format. */
#include "model/base/paths.h"
#include "model/base/suggest.h"
#include "model/device/laws.h"

#include <string.h>
#include <unistd.h>

enum { BASE_CHAIN_LIMIT = 8, FORMAT_VERSION = 1 };

static const char *const SECTION_KEYS[] = {"aclsim",      "name",     "base",      "like",
                                           "description", "profiler", "operators", NULL};
static const char *const PROFILER_KEYS[] = {"enabled", NULL};
static const char *const NO_KEYS[] = {NULL};

static bool read_mapping(Device *device, const YamlReader *reader, const YamlNode *node, int depth,
                         bool is_root);

static bool find_figure(Figure *figure, const YamlReader *reader, const YamlNode *key,
                        const char *const *other_keys) {
    *figure = figure_find(key->text);
    if (*figure < FIGURE_COUNT) {
        return true;
    }
    Suggestion suggestion = {.typed = key->text};
    for (Figure known = 0; known < FIGURE_COUNT; known++) {
        suggestion_offer(&suggestion, FIGURE_INFO[known].key);
    }
    for (; *other_keys; other_keys++) {
        suggestion_offer(&suggestion, *other_keys);
    }
    (void)yaml_fail(reader, key, "unknown device figure '%.80s'", key->text);
    if (!suggestion_add_help(&suggestion, reader->error)) {
        error_add_help(reader->error, "'aclsim devices " DEFAULT_DEVICE_NAME "' lists the figures");
    }
    return false;
}

static int64_t least_value(Figure figure) {
    return figure == FIGURE_QUEUE_DEPTH
               ? 2
               : FIGURE_INFO[figure].quantity == QUANTITY_RATE || figure == FIGURE_STREAMS ||
                     figure == FIGURE_TIMESTAMP_HZ || figure == FIGURE_CUBE_GFLOPS;
}

static int64_t most_value(Figure figure) {
    if (string_starts_with(FIGURE_INFO[figure].key, "has_") ||
        figure == FIGURE_GRAPHS_HOLD_STREAMS || figure == FIGURE_TIMING_EVENTS_TAKE_IDS) {
        return 1;
    }
    if (figure == FIGURE_DEVICES || string_ends_with(FIGURE_INFO[figure].key, "_cores")) {
        return 4096;
    }
    bool is_per_second = figure == FIGURE_TIMESTAMP_HZ || figure == FIGURE_AIPP_RATE;
    return FIGURE_INFO[figure].quantity == QUANTITY_COUNT && !is_per_second ? INT32_MAX
                                                                            : TIME_LIMIT_NS / 1024;
}

static bool read_value(int64_t *value, Figure figure, const YamlReader *reader,
                       const YamlNode *node) {
    const FigureInfo *info = &FIGURE_INFO[figure];
    if (most_value(figure) == 1) {
        bool on = false;
        bool ok = yaml_read_bool(reader, node, info->key, &on);
        *value = on;
        return ok;
    }
    if (!yaml_read_quantity(reader, node, info->key, info->quantity, value)) {
        return false;
    }
    bool too_low = *value < least_value(figure);
    return (!too_low && *value <= most_value(figure)) ||
           yaml_fail(
               reader, node, "%s must be at %s %s", info->key, too_low ? "least" : "most",
               quantity_text(info->quantity, too_low ? least_value(figure) : most_value(figure))
                   .text);
}

bool figure_settings_read(FigureSettings *settings, const YamlReader *reader,
                          const YamlNode *node) {
    bool ok = yaml_expect(reader, node, YAML_MAPPING, "device");
    for (uint32_t i = 0; ok && node && i < node->count; i++) {
        FigureSetting setting = {0};
        ok = find_figure(&setting.figure, reader, yaml_key(node, i), NO_KEYS) &&
             read_value(&setting.value, setting.figure, reader, yaml_value(node, i));
        if (ok) {
            vec_push(settings, setting);
        }
    }
    return ok;
}

/* A bare value, or {value: V, BASIS: SOURCE, samples: N}. `value` and `provenance` start as the
 * base's, and a bare value that changes nothing keeps the base's provenance. */
static bool read_figure(Device *device, Figure figure, const YamlReader *reader,
                        const YamlNode *node, int64_t *value, Provenance *provenance) {
    static const char *const keys[] = {"value",    "assumed", "published",
                                       "measured", "samples", NULL};
    const char *what = FIGURE_INFO[figure].key;
    if (node->kind != YAML_MAPPING) {
        int64_t inherited = *value;
        bool ok = read_value(value, figure, reader, node);
        *provenance = *value == inherited ? *provenance : (Provenance){0};
        return ok;
    }
    *provenance = (Provenance){0};
    bool ok = yaml_expect_keys(reader, node, keys, what) &&
              yaml_require(reader, node, "value", what) &&
              read_value(value, figure, reader, yaml_find(node, "value")) &&
              yaml_read_integer(reader, yaml_find(node, "samples"), "samples", 0, INT64_MAX,
                                &provenance->samples);
    int bases = 0;
    for (Basis basis = 0; ok && BASIS_WORDS[basis]; basis++) {
        const char *source = NULL;
        ok = yaml_read_text(reader, yaml_find(node, BASIS_WORDS[basis]), "a source", &source);
        if (source) {
            *provenance = device_provenance(device, basis, source, provenance->samples);
            bases++;
        }
    }
    return ok && (bases < 2 ||
                  yaml_fail(reader, node, "%s is one of measured, published and assumed", what));
}

static bool read_figures(Device *device, const YamlReader *reader, const YamlNode *node,
                         bool are_overheads) {
    const char *const *other_keys = are_overheads ? PROFILER_KEYS : SECTION_KEYS;
    int64_t *values = are_overheads ? device->overhead : device->figures;
    Provenance *provenance = are_overheads ? device->overhead_provenance : device->provenance;
    for (uint32_t i = 0; i < node->count; i++) {
        const YamlNode *key = yaml_key(node, i);
        Figure figure = 0;
        if (choice_index(other_keys, key->text) >= 0) {
            continue;
        }
        if (!find_figure(&figure, reader, key, other_keys)) {
            return false;
        }
        if (are_overheads && FIGURE_INFO[figure].quantity != QUANTITY_DURATION) {
            return yaml_fail(reader, key, "the profiler adds only to durations, and %s is none",
                             key->text);
        }
        if (!read_figure(device, figure, reader, yaml_value(node, i), &values[figure],
                         &provenance[figure])) {
            return false;
        }
    }
    return true;
}

static bool read_timing(Device *device, const YamlReader *reader, const YamlNode *node) {
    const YamlNode *profiler = yaml_find(node, "profiler");
    bool has_overheads = profiler && profiler->kind == YAML_MAPPING;
    bool on = device->profiler_on;
    device_switch_profiler(device, false);
    bool ok = read_figures(device, reader, node, false) &&
              (!has_overheads || read_figures(device, reader, profiler, true)) &&
              yaml_read_bool(reader, has_overheads ? yaml_find(profiler, "enabled") : profiler,
                             "profiler", &on);
    device_switch_profiler(device, on);
    return ok;
}

static bool read_operators(Device *device, const YamlReader *reader, const YamlNode *node) {
    if (!node) {
        return true;
    }
    Laws laws = {0};
    device_own_laws(device, &laws);
    bool ok = laws_read(&laws, reader, node);
    for (uint32_t i = 0; ok && i < node->count; i++) {
        const YamlNode *type = yaml_key(node, i);
        if (!law_can_be_kept(laws_find(&laws, type->text))) {
            ok = yaml_fail(reader, type,
                           "the costs of %.80s repeat a condition or a shape, or have a name "
                           "or a number that is out of range",
                           type->text);
        }
    }
    if (ok) {
        device_set_own_laws(device, &laws);
    }
    laws_free(&laws);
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

static bool load_built_in(Device *device, const EmbeddedFile *file, const char *name,
                          Error *error) {
    size_t head_length = built_in_operators_offset(file);
    YamlTree tree = {0};
    bool ok = yaml_tree_parse(&tree, name, file->bytes, head_length, error) &&
              read_mapping(device, &(YamlReader){name, error}, &tree.root, 0,
                           string_equal(name, IDEAL_DEVICE_NAME));
    yaml_tree_free(&tree);
    device->built_in = file;
    if (head_length < file->length) {
        device->inherited_operators = device->built_in_operators;
        device->built_in_operators = file;
        device->borrows_operators = false;
    }
    return ok;
}

static bool load_file(Device *device, const char *path, Error *error, int depth) {
    YamlTree tree = {0};
    bool ok = yaml_tree_load(&tree, path, error);
    if (ok && (tree.root.kind != YAML_MAPPING || !tree.root.count)) {
        ok = fail_at(error, path, 1, "is not a device file, which has keys such as 'base: %s'",
                     DEFAULT_DEVICE_NAME);
    }
    ok = ok && read_mapping(device, &(YamlReader){path, error}, &tree.root, depth, false);
    if (ok && !yaml_find(&tree.root, "name")) {
        const char *name = path_name(path);
        free(device->name);
        device->name = string_printf("%.*s", (int)strcspn(name + 1, ".") + 1, name);
    }
    yaml_tree_free(&tree);
    return ok;
}

static bool refuse_name(const char *name, const YamlReader *from, uint32_t line) {
    VEC(const char *) names = {0};
    Arena arena = {0};
    for (const EmbeddedFile *file = BUILT_IN_DEVICES; file->name; file++) {
        vec_push(&names, arena_string(&arena, file->name, strcspn(file->name, ".")));
    }
    vec_push(&names, NULL);
    (void)fail_at(from->error, from->path, line, "'%s' is no built-in device and no file", name);
    suggest_among(from->error, name, names.items);
    vec_free(&names);
    arena_free(&arena);
    return false;
}

static char *without_profiler_switch(const char *given) {
    bool switches = string_ends_with(given, "+profiler") || string_ends_with(given, "+noprofiler");
    return string_printf("%.*s", (int)(switches ? strrchr(given, '+') - given : INT32_MAX), given);
}

bool device_is_built_in(const char *name_or_path) {
    char *name = without_profiler_switch(name_or_path);
    bool is_built_in = find_built_in(name);
    free(name);
    return is_built_in;
}

static bool load(Device *device, const char *given, const YamlReader *from, uint32_t line,
                 int depth) {
    char *name = without_profiler_switch(given);
    const char *profiler_switch = given + strlen(name);
    const EmbeddedFile *built_in = find_built_in(name);
    char *path = path_beside(from->path, name);
    bool ok = false;
    if (built_in) {
        ok = load_built_in(device, built_in, name, from->error);
    } else if (depth > BASE_CHAIN_LIMIT) {
        ok = fail_at(from->error, from->path, line, "device '%s' is its own base", name);
    } else if (*name && access(path, F_OK) == 0) {
        ok = load_file(device, path, from->error, depth + 1);
    } else {
        ok = refuse_name(name, from, line);
    }
    if (ok && *profiler_switch) {
        device_switch_profiler(device, string_equal(profiler_switch, "+profiler"));
    }
    free(path);
    free(name);
    return ok;
}

/* A law without a source is an assumed one. */
static void assume_own_laws(Device *device) {
    Laws laws = {0};
    device_own_laws(device, &laws);
    vec_each (i, &laws) {
        free(laws.items[i].source);
        laws.items[i].source = NULL;
    }
    device_set_own_laws(device, &laws);
    laws_free(&laws);
}

static bool read_base(Device *device, const YamlReader *reader, const YamlNode *node, int depth) {
    const YamlNode *like = yaml_find(node, "like");
    const YamlNode *base = like ? like : yaml_find(node, "base");
    const char *name = IDEAL_DEVICE_NAME;
    if (like && yaml_find(node, "base")) {
        return yaml_fail(reader, like, "a device has 'base' or 'like', not both");
    }
    if (!yaml_read_text(reader, base, like ? "like" : "base", &name) ||
        !load(device, name, reader, (base ? base : node)->line, depth)) {
        return false;
    }
    if (like) {
        device_borrow_figures(device);
        assume_own_laws(device);
    } else if (!base) {
        free(device->name);
        device->name = string_copy("custom");
    }
    return true;
}

static bool replace_text(char **text, const YamlReader *reader, const YamlNode *node,
                         const char *key) {
    const char *given = NULL;
    bool ok = yaml_read_text(reader, yaml_find(node, key), key, &given);
    if (given) {
        free(*text);
        *text = string_copy(given);
    }
    return ok;
}

static bool check_version(const YamlReader *reader, const YamlNode *node) {
    int64_t version = FORMAT_VERSION;
    return yaml_read_integer(reader, node, "aclsim", 1, INT32_MAX, &version) &&
           (version == FORMAT_VERSION ||
            yaml_fail(reader, node, "this device is in format %d, which needs a newer aclsim",
                      (int)version));
}

static bool read_mapping(Device *device, const YamlReader *reader, const YamlNode *node, int depth,
                         bool is_root) {
    device_free(device);
    return yaml_expect(reader, node, YAML_MAPPING, "device") &&
           check_version(reader, yaml_find(node, "aclsim")) &&
           (is_root || read_base(device, reader, node, depth)) &&
           replace_text(&device->name, reader, node, "name") &&
           replace_text(&device->description, reader, node, "description") &&
           read_timing(device, reader, node) &&
           read_operators(device, reader, yaml_find(node, "operators"));
}

bool device_load(Device *device, const char *name_or_path, Error *error) {
    return load(device, name_or_path, &(YamlReader){NULL, error}, 0, 0);
}

bool device_read(Device *device, const YamlReader *reader, const YamlNode *node) {
    return node->kind == YAML_SCALAR ? load(device, node->text, reader, node->line, 0)
                                     : read_mapping(device, reader, node, 0, false);
}

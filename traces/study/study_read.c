#include "traces/study/study_read.h"

#include "traces/study/edit_read.h"
#include "traces/study/sweep.h"

#include <string.h>

enum { STUDY_VERSION = 1, STUDY_EDIT_LIMIT = 20 * STUDY_VARIANT_LIMIT };

/* An edit as it stands in the file. */
typedef struct {
    const YamlNode *word, *value;
} WrittenEdit;

typedef VEC(WrittenEdit) WrittenEdits;

static const YamlNode NO_VALUE = {.text = "", .is_null = true};

/* An item is `word: value`, several of those, a word alone, or a list that an alias brought in. */
static bool list_edits(const YamlReader *reader, const YamlNode *node, WrittenEdits *edits) {
    bool ok = true;
    if (node->kind == YAML_SCALAR && !node->is_null) {
        if (strchr(node->text, ':') || strstr(node->text, "：")) {
            return yaml_expect(reader, node, YAML_MAPPING, "an edit");
        }
        vec_push(edits, (WrittenEdit){node, &NO_VALUE});
    }
    for (uint32_t i = 0; ok && node->kind != YAML_SCALAR && i < node->count; i++) {
        if (node->kind == YAML_LIST) {
            ok = list_edits(reader, &node->items[i], edits);
        } else {
            vec_push(edits, (WrittenEdit){yaml_key(node, i), yaml_value(node, i)});
        }
    }
    return ok;
}

static void name_point(Variant *variant, const char *name, const Axes *axes, Arena *arena) {
    SweptValue *values = arena_allocate(arena, (axes->count + 1) * sizeof *values);
    Text text = {0};
    text_add(&text, name);
    vec_each (i, axes) {
        values[i] = axis_value(&axes->items[i], arena);
        text_printf(&text, "%s%s=%s", i ? "," : "[", values[i].parameter, values[i].text);
    }
    text_add(&text, axes->count ? "]" : "");
    variant->name = arena_string(arena, text_string(&text), text.length);
    variant->sweep = axes->count ? name : NULL;
    variant->values = values;
    variant->value_count = axes->count;
    text_free(&text);
}

static bool read_point(EditReader *reader, const char *name, const WrittenEdits *written,
                       const Axes *axes) {
    Study *study = reader->study;
    Edit *edits = arena_allocate(&study->arena, written->count * sizeof *edits + 1);
    Variant variant = {.edits = edits, .edit_count = written->count};
    Arena scratch = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < written->count; i++) {
        YamlNode value = axes_substitute(axes, written->items[i].value, &scratch);
        value.line = value.line ? value.line : written->items[i].word->line;
        ok = edit_read(reader, written->items[i].word, &value, &edits[i]);
    }
    arena_free(&scratch);
    if (ok) {
        name_point(&variant, name, axes, &study->arena);
        vec_push(&study->variants, variant);
    }
    return ok;
}

static bool check_size(const EditReader *reader, const YamlNode *key, const Axes *axes,
                       uint32_t edit_count) {
    int64_t points = 1;
    vec_each (i, axes) {
        points = min64(points * axes->items[i].count, STUDY_VARIANT_LIMIT + 1);
    }
    if (points + reader->study->variants.count <= STUDY_VARIANT_LIMIT &&
        points * edit_count <= STUDY_EDIT_LIMIT) {
        return true;
    }
    (void)yaml_fail(&reader->yaml, key, "'%.80s' brings the study to over %s variants or %s edits",
                    key->text, count_text(STUDY_VARIANT_LIMIT).text,
                    count_text(STUDY_EDIT_LIMIT).text);
    error_add_help(reader->yaml.error, "every combination of a variant's lists and ranges is run: "
                                       "use fewer values, or sweep them in separate variants");
    return false;
}

static bool read_variant(EditReader *reader, const YamlNode *key, const YamlNode *node) {
    Arena *arena = &reader->study->arena;
    WrittenEdits written = {0};
    Axes axes = {0};
    bool ok = (*key->text || yaml_fail(&reader->yaml, key, "a variant needs a name")) &&
              list_edits(&reader->yaml, node, &written);
    for (uint32_t i = 0; ok && i < written.count; i++) {
        ok = axes_find(&axes, &reader->yaml, written.items[i].word, written.items[i].value, arena);
    }
    if (ok && (ok = check_size(reader, key, &axes, written.count))) {
        const char *name = arena_string(arena, key->text, strlen(key->text));
        axes_label(&axes, arena);
        do {
            ok = read_point(reader, name, &written, &axes);
        } while (ok && axes_advance(&axes));
    }
    vec_free(&written);
    vec_free(&axes);
    return ok;
}

static bool check_head(const YamlReader *yaml, const YamlNode *root) {
    static const char *const keys[] = {"aclsim", "variants", NULL};
    if (yaml_find(root, "threads") || yaml_find(root, "ranks")) {
        (void)fail_at(yaml->error, yaml->path, 0, "this is a scenario, not a study");
        error_add_help(yaml->error, "run `aclsim whatif SCENARIO --study STUDY`");
        return false;
    }
    int64_t version = STUDY_VERSION;
    if (!yaml_expect_keys(yaml, root, keys, "a study") ||
        !yaml_require(yaml, root, "variants", "a study") ||
        !yaml_read_integer(yaml, yaml_find(root, "aclsim"), "aclsim", 1, INT32_MAX, &version)) {
        return false;
    }
    if (version > STUDY_VERSION) {
        return yaml_fail(yaml, yaml_find(root, "aclsim"),
                         "this study is of format %d, and this aclsim reads format %d",
                         (int)version, STUDY_VERSION);
    }
    const YamlNode *variants = yaml_find(root, "variants");
    if (!yaml_expect(yaml, variants, YAML_MAPPING, "variants")) {
        error_add_help(yaml->error, "give each variant as `NAME:` with a list of edits under it");
        return false;
    }
    return variants->count || yaml_fail(yaml, variants, "the study has no variants");
}

static bool read_tree(Study *study, const YamlTree *tree, Error *error) {
    const char *path =
        tree->path ? arena_string(&study->arena, tree->path, strlen(tree->path)) : NULL;
    EditReader reader = {{path, error}, study, .first_device = study->devices.count};
    const YamlNode *variants = yaml_find(&tree->root, "variants");
    bool ok = check_head(&reader.yaml, &tree->root);
    for (uint32_t i = 0; ok && i < variants->count; i++) {
        ok = read_variant(&reader, yaml_key(variants, i), yaml_value(variants, i));
    }
    names_free(&reader.devices);
    return ok;
}

bool study_load(Study *study, const char *path, Error *error) {
    YamlTree tree = {0};
    bool ok = yaml_tree_load(&tree, path, error) && read_tree(study, &tree, error);
    yaml_tree_free(&tree);
    return ok;
}

bool study_parse(Study *study, const char *path, const char *text, size_t length, Error *error) {
    YamlTree tree = {0};
    bool ok = yaml_tree_parse(&tree, path, text, length, error) && read_tree(study, &tree, error);
    yaml_tree_free(&tree);
    return ok;
}

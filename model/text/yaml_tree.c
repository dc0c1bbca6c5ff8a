#include "model/text/yaml_tree.h"

#include "model/base/input_file.h"
#include "model/base/names.h"
#include "model/text/yaml_lines.h"

#include <string.h>
#include <yaml.h>

typedef struct {
    YamlNode node;
    uint64_t size; /* nodes under it, aliases expanded; 0 until it is closed */
    uint32_t depth;
} Anchored;

typedef struct {
    YamlNode node;
    uint32_t first_child; /* in Builder.pending */
    Name anchor;
    uint64_t nodes_before;
    uint32_t depth_below;
} OpenNode;

typedef struct {
    YamlTree *tree;
    Error *error;
    VEC(YamlNode) pending; /* finished nodes whose parent is still open */
    VEC(OpenNode) open;
    Names anchor_names;
    VEC(Anchored) anchors; /* by Name */
    uint64_t nodes, aliased_nodes;
    uint32_t documents;
    const YamlLines *lines;
    uint32_t runs_found;
} YamlBuilder;

const YamlNode *yaml_find(const YamlNode *node, const char *key) {
    for (uint32_t i = 0; node && node->kind == YAML_MAPPING && i < node->count; i++) {
        if (string_equal(yaml_key(node, i)->text, key)) {
            return yaml_value(node, i);
        }
    }
    return NULL;
}

static Name anchor_name(YamlBuilder *builder, const yaml_char_t *anchor) {
    Name name = anchor ? names_add(&builder->anchor_names, (const char *)anchor) : 0;
    vec_lengthen(&builder->anchors, name + 1, 0);
    return name;
}

static bool finish_node(YamlBuilder *builder, Anchored finished, Name anchor) {
    if (builder->open.count + finished.depth > YAML_DEPTH_LIMIT) {
        return fail_at(builder->error, builder->tree->path, finished.node.line,
                       "nested more than %d levels deep", YAML_DEPTH_LIMIT);
    }
    if (anchor) {
        builder->anchors.items[anchor] = finished;
    }
    if (builder->open.count && vec_last(&builder->open)->depth_below < finished.depth) {
        vec_last(&builder->open)->depth_below = finished.depth;
    }
    vec_push(&builder->pending, finished.node);
    return true;
}

static bool is_next_stand_in(const YamlBuilder *builder, const yaml_event_t *event, uint32_t line) {
    return builder->runs_found < builder->lines->runs.count &&
           builder->lines->runs.items[builder->runs_found].line == line && builder->open.count &&
           vec_last(&builder->open)->node.kind == YAML_LIST &&
           string_equal((const char *)event->data.scalar.value, YAML_STAND_IN);
}

static bool add_run(YamlBuilder *builder) {
    YamlRun run = builder->lines->runs.items[builder->runs_found++];
    bool ok = true;
    for (uint32_t i = 0; ok && i < run.item_count; i++) {
        YamlNode item = builder->lines->items.items[run.first_item + i];
        ok = finish_node(builder, (Anchored){item, 1, YAML_LINE_DEPTH}, 0);
    }
    builder->nodes += run.node_count;
    return ok;
}

static bool add_scalar(YamlBuilder *builder, const yaml_event_t *event, uint32_t line) {
    const char *text = (const char *)event->data.scalar.value;
    YamlNode node = {.kind = YAML_SCALAR, .line = line};
    if (strlen(text) != event->data.scalar.length) {
        return fail_at(builder->error, builder->tree->path, line, "text may not hold a NUL");
    }
    node.is_null = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && yaml_text_is_null(text);
    node.text =
        node.is_null ? "" : arena_string(&builder->tree->arena, text, event->data.scalar.length);
    builder->nodes++;
    return finish_node(builder, (Anchored){node, 1, 0},
                       anchor_name(builder, event->data.scalar.anchor));
}

static bool add_alias(YamlBuilder *builder, const yaml_char_t *anchor, uint32_t line) {
    Name name = anchor_name(builder, anchor);
    Anchored target = builder->anchors.items[name];
    if (target.size == 0) {
        (void)fail_at(builder->error, builder->tree->path, line,
                      "'*%s' refers to no anchor that ends before it", (const char *)anchor);
        error_add_help(builder->error, "put quotes around text that starts with '*'");
        return false;
    }
    builder->nodes += target.size;
    builder->aliased_nodes += target.size;
    if (builder->aliased_nodes > YAML_ALIASED_NODE_LIMIT) {
        return fail_at(builder->error, builder->tree->path, line,
                       "aliases expand to more than %d values", YAML_ALIASED_NODE_LIMIT);
    }
    return finish_node(builder, target, 0);
}

static bool open_node(YamlBuilder *builder, YamlKind kind, const yaml_char_t *anchor,
                      uint32_t line) {
    OpenNode open = {.node = {.kind = kind & 3U, .line = line},
                     .first_child = builder->pending.count,
                     .anchor = anchor_name(builder, anchor),
                     .nodes_before = builder->nodes++};
    vec_push(&builder->open, open);
    return builder->open.count <= YAML_DEPTH_LIMIT ||
           finish_node(builder, (Anchored){.node = open.node}, 0);
}

/* Whether `key` is among the first `count` pairs. Long mappings keep their keys in `seen`. */
static bool repeats_key(const YamlNode *pairs, size_t count, const char *key, Names *seen) {
    enum { SCANNED_PAIRS = 16 };
    for (size_t i = 0; i < count && i < SCANNED_PAIRS; i++) {
        if (pairs[2 * i].text[0] == key[0] && string_equal(pairs[2 * i].text, key)) {
            return true;
        }
    }
    if (count < SCANNED_PAIRS) {
        return false;
    }
    bool known = *key && names_find(seen, key) != NONE;
    names_add(seen, key);
    return known;
}

static void merge_pairs(YamlBuilder *builder, uint32_t first, const YamlNode *source, Names *seen) {
    for (uint32_t i = 0; source->kind == YAML_MAPPING && i < source->count; i++) {
        if (!repeats_key(builder->pending.items + first, (builder->pending.count - first) / 2,
                         yaml_key(source, i)->text, seen)) {
            vec_push(&builder->pending, *yaml_key(source, i));
            vec_push(&builder->pending, *yaml_value(source, i));
        }
    }
}

static bool settle_keys(YamlBuilder *builder, uint32_t first) {
    Names seen = {0};
    YamlNode merged = {0};
    YamlNode *pairs = builder->pending.items + first;
    size_t kept = 0;
    bool ok = true;
    for (uint32_t at = 0; ok && first + at < builder->pending.count; at += 2) {
        const YamlNode *key = &pairs[at];
        if (key->kind != YAML_SCALAR) {
            ok = fail_at(builder->error, builder->tree->path, key->line, "a key must be a word");
        } else if (string_equal(key->text, "<<") && key[1].kind != YAML_SCALAR) {
            merged = key[1];
        } else if (repeats_key(pairs, kept, key->text, &seen)) {
            ok = fail_at(builder->error, builder->tree->path, key->line, "'%s' is given twice",
                         key->text);
        } else {
            memmove(&pairs[2 * kept++], key, 2 * sizeof *key);
        }
    }
    builder->pending.count = first + 2 * (uint32_t)kept;
    merge_pairs(builder, first, &merged, &seen);
    for (uint32_t i = 0; merged.kind == YAML_LIST && i < merged.count; i++) {
        merge_pairs(builder, first, &merged.items[i], &seen);
    }
    names_free(&seen);
    return ok;
}

static bool close_node(YamlBuilder *builder) {
    if (!builder->open.count) {
        return true;
    }
    OpenNode open = vec_pop(&builder->open);
    vec_reserve(&builder->pending, 1);
    if (open.node.kind == YAML_MAPPING && !settle_keys(builder, open.first_child)) {
        return false;
    }
    uint32_t children = builder->pending.count - open.first_child;
    size_t bytes = children * sizeof(YamlNode);
    open.node.items = memcpy(arena_allocate(&builder->tree->arena, bytes),
                             builder->pending.items + open.first_child, bytes);
    open.node.count = (open.node.kind == YAML_MAPPING ? children / 2 : children) & YAML_COUNT_MASK;
    builder->pending.count = open.first_child;
    Anchored finished = {open.node, builder->nodes - open.nodes_before, open.depth_below + 1};
    return finish_node(builder, finished, open.anchor);
}

static bool add_event(YamlBuilder *builder, const yaml_event_t *event) {
    uint32_t line = (uint32_t)event->start_mark.line + 1;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return is_next_stand_in(builder, event, line) ? add_run(builder)
                                                      : add_scalar(builder, event, line);
    case YAML_ALIAS_EVENT:
        return add_alias(builder, event->data.alias.anchor, line);
    case YAML_SEQUENCE_START_EVENT:
        return open_node(builder, YAML_LIST, event->data.sequence_start.anchor, line);
    case YAML_MAPPING_START_EVENT:
        return open_node(builder, YAML_MAPPING, event->data.mapping_start.anchor, line);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_node(builder);
    case YAML_DOCUMENT_END_EVENT:
        if (builder->documents++ == 0 || !builder->pending.count) {
            return true;
        }
        return vec_pop(&builder->pending).is_null ||
               fail_at(builder->error, builder->tree->path,
                       builder->pending.items[builder->pending.count].line,
                       "a second YAML document starts here; keep one to a file");
    default:
        return true;
    }
}

static const char *start_of_line(const char *bytes, const char *end, size_t line) {
    for (; line && bytes < end; bytes++) {
        line -= *bytes == '\n';
    }
    return bytes;
}

/* What is likely wrong with the line, counted from 0; NULL if it shows nothing. */
static const char *usual_mistake(const char *bytes, const char *end, size_t line) {
    static const struct {
        const char *sign, *mistake;
    } mistakes[] = {{"\t", "a tab; YAML is indented with spaces"},
                    {"：", "a full-width colon; use ': '"},
                    {"，", "a full-width comma; use ', '"},
                    {"\u00a0", "a no-break space, as text copied from a page does; retype it"},
                    {"```", "backticks; remove the Markdown fences around the text"}};
    const char *start = start_of_line(bytes, end, line);
    size_t length = (size_t)(start_of_line(start, end, 1) - start);
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        if (memmem(start, length, mistakes[i].sign, strlen(mistakes[i].sign))) {
            return mistakes[i].mistake;
        }
    }
    return NULL;
}

/* libyaml often notices a mistake only on the line after it. */
static void add_syntax_help(Error *error, const char *bytes, const char *end, size_t line) {
    const char *here = usual_mistake(bytes, end, line);
    const char *above = line ? usual_mistake(bytes, end, line - 1) : NULL;
    if (here || above) {
        error_add_help(error, "%s has %s", here ? "this line" : "the line above",
                       here ? here : above);
    } else {
        error_add_help(error, "check the indentation, brackets and quotes here and just above");
    }
}

static bool fail_syntax(const YamlBuilder *builder, const yaml_parser_t *parser, const char *bytes,
                        size_t length) {
    const char *path = builder->tree->path;
    if (parser->error == YAML_MEMORY_ERROR) {
        memory_exhausted();
    }
    if (parser->error == YAML_READER_ERROR) {
        uint64_t line = 1;
        for (size_t i = 0; i < parser->problem_offset && i < length; i++) {
            line += bytes[i] == '\n';
        }
        (void)fail_at(builder->error, path, line, "not text: %s", parser->problem);
        error_add_help(builder->error, "save the file as UTF-8");
        return false;
    }
    size_t line = parser->problem_mark.line;
    if (parser->context && parser->context_mark.line != line) {
        (void)fail_at(builder->error, path, line + 1, "not valid YAML: %s (%s from line %zu)",
                      parser->problem, parser->context, parser->context_mark.line + 1);
    } else {
        (void)fail_at(builder->error, path, line + 1, "not valid YAML: %s", parser->problem);
    }
    add_syntax_help(builder->error, bytes, bytes + length, line);
    return false;
}

static YamlTree empty_tree(const char *path) {
    return (YamlTree){.path = path, .root = {.text = "", .line = 1, .is_null = true}};
}

static bool build(YamlTree *tree, const YamlLines *lines, const char *bytes, size_t length,
                  Error *error) {
    YamlBuilder builder = {.tree = tree, .error = error, .lines = lines};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        memory_exhausted();
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)bytes, length);
    bool ok = true;
    for (bool ended = false; ok && !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            ok = fail_syntax(&builder, &parser, bytes, length);
            break;
        }
        ended = event.type == YAML_STREAM_END_EVENT;
        ok = add_event(&builder, &event);
        yaml_event_delete(&event);
    }
    if (ok && builder.pending.count) {
        tree->root = builder.pending.items[0];
    }
    yaml_parser_delete(&parser);
    vec_free(&builder.pending);
    vec_free(&builder.open);
    vec_free(&builder.anchors);
    names_free(&builder.anchor_names);
    return ok && builder.runs_found == lines->runs.count;
}

bool yaml_tree_parse_fully(YamlTree *tree, const char *path, const char *bytes, size_t length,
                           Error *error) {
    *tree = empty_tree(path);
    return build(tree, &(YamlLines){0}, bytes, length, error);
}

bool yaml_tree_parse(YamlTree *tree, const char *path, const char *bytes, size_t length,
                     Error *error) {
    *tree = empty_tree(path);
    YamlLines lines = yaml_lines_split(&tree->arena, bytes, length);
    Error ignored;
    bool ok =
        lines.runs.count && build(tree, &lines, lines.rest.bytes, lines.rest.length, &ignored);
    yaml_lines_free(&lines);
    if (!ok) {
        yaml_tree_free(tree);
    }
    return ok || yaml_tree_parse_fully(tree, path, bytes, length, error);
}

bool yaml_tree_load(YamlTree *tree, const char *path, Error *error) {
    *tree = (YamlTree){.path = path};
    Text text = {0};
    bool ok = input_file_load_text(path, YAML_SIZE_LIMIT_BYTES, &text, error) &&
              yaml_tree_parse(tree, path, text_string(&text), text.length, error);
    text_free(&text);
    return ok;
}

void yaml_tree_free(YamlTree *tree) { arena_free(&tree->arena); }

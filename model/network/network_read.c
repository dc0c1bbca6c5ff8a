/* Reads a model's description from YAML. */
#include "model/base/paths.h"
#include "model/base/suggest.h"
#include "model/network/aipp_config.h"
#include "model/network/aipp_yaml.h"
#include "model/network/network_file.h"

#include <string.h>

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A file of its own may have these too. */
#define COMMON_KEYS "aclsim", "name", "duration", "gears", "timings", "loaded"

/* Puts the place of the reference in front of an error about another file. */
static bool fail_in_file(const YamlReader *reader, const YamlNode *node) {
    Error *error = reader->error;
    char *cause = string_copy(error->message);
    (void)yaml_fail(reader, node, "%s", "");
    strncat(error->message, cause, sizeof error->message - strlen(error->message) - 1);
    free(cause);
    return false;
}

bool numbers_read(Numbers *values, const YamlReader *reader, const YamlNode *node,
                  const char *what) {
    bool is_list = node->kind == YAML_LIST;
    for (uint32_t i = 0; i < (is_list ? node->count : 1); i++) {
        vec_push(values, 0);
        if (!yaml_read_integer(reader, is_list ? &node->items[i] : node, what, INT64_MIN, INT64_MAX,
                               vec_last(values))) {
            return false;
        }
    }
    return true;
}

static bool read_tensor_index(uint32_t *index, const Network *network, const ModelTensors *tensors,
                              const YamlReader *reader, const YamlNode *node) {
    const char *noun = tensors == &network->inputs ? "input" : "output";
    const char *name = "";
    if (!yaml_read_text(reader, node, noun, &name)) {
        return false;
    }
    *index = network_find_tensor(network, tensors, name);
    if (*index != NONE) {
        return true;
    }
    VEC(const char *) names = {0};
    vec_each (i, tensors) {
        vec_push(&names, tensor_name(network, &tensors->items[i]));
    }
    vec_push(&names, NULL);
    (void)yaml_fail(reader, node, "model '%.80s' has no %s '%.80s'", network_name(network), noun,
                    name);
    suggest_among(reader->error, name, names.items);
    vec_free(&names);
    return false;
}

bool input_index_read(uint32_t *index, const Network *network, const YamlReader *reader,
                      const YamlNode *node) {
    int64_t number = 0;
    if (node->kind == YAML_SCALAR &&
        network_find_tensor(network, &network->inputs, node->text) == NONE &&
        !quantity_parse(QUANTITY_COUNT, node->text, &number) && number <= UINT32_MAX) {
        *index = (uint32_t)number;
        return true;
    }
    return read_tensor_index(index, network, &network->inputs, reader, node);
}

/* 224, -1, or a range as 1~16 or [1, 16]. A range may end with -1. */
static bool read_dimension(const YamlReader *reader, const YamlNode *node, Dimension *dimension) {
    const char *tilde = node->kind == YAML_SCALAR ? strchr(node->text, '~') : NULL;
    if (!tilde && node->kind != YAML_LIST) {
        int64_t size = 0;
        bool read = yaml_read_integer(reader, node, "a dimension", -1, SIZE_LIMIT, &size);
        *dimension = dimension_of(size);
        return read;
    }
    if (!tilde && node->count != 2) {
        return yaml_fail(reader, node, "a range has two ends, as in 1~16");
    }
    YamlNode least = tilde ? *node : node->items[0];
    YamlNode most = tilde ? *node : node->items[1];
    char *first = NULL;
    if (tilde) {
        least.text = first = string_printf("%.*s", (int)strcspn(node->text, "~ "), node->text);
        most.text = tilde + 1;
    }
    bool read =
        yaml_read_integer(reader, &least, "the start of a range", 0, SIZE_LIMIT,
                          &dimension->least) &&
        yaml_read_integer(reader, &most, "the end of a range", -1, SIZE_LIMIT, &dimension->most);
    free(first);
    return read && (dimension->most == DIMENSION_OPEN || dimension->least <= dimension->most ||
                    yaml_fail(reader, node, "the range ends before it starts"));
}

static bool read_shape(const YamlReader *reader, const YamlNode *node, Shape *shape) {
    if (!node || !yaml_expect(reader, node, YAML_LIST, "a shape")) {
        return !node;
    }
    if (node->count > SHAPE_RANK_LIMIT) {
        return yaml_fail(reader, node, "a shape may have at most %d dimensions", SHAPE_RANK_LIMIT);
    }
    shape->rank = node->count;
    for (uint32_t i = 0; i < node->count; i++) {
        if (!read_dimension(reader, &node->items[i], &shape->dimensions[i])) {
            return false;
        }
    }
    return true;
}

static bool read_size(const YamlReader *reader, const YamlNode *mapping, const char *key,
                      int64_t *bytes) {
    const YamlNode *node = yaml_find(mapping, key);
    return yaml_read_quantity(reader, node, key, QUANTITY_SIZE, bytes) &&
           (*bytes <= SIZE_LIMIT || yaml_fail(reader, node, "%s is too large", key));
}

static bool read_data_type(const YamlReader *reader, const YamlNode *node, DataType *type) {
    const char *word = DATA_TYPE_WORDS[*type];
    if (!yaml_read_text(reader, node, "dtype", &word)) {
        return false;
    }
    if (data_type_find(word) < 0) {
        (void)yaml_fail(reader, node, "unknown dtype '%.80s'", word);
        suggest_among(reader->error, word, DATA_TYPE_WORDS);
        return false;
    }
    *type = (DataType)data_type_find(word);
    return true;
}

/* With an input, the file's only block is for it; otherwise each block names its own. */
static bool read_aipp_config(const YamlReader *reader, const YamlNode *node, Network *network,
                             ModelTensor *input) {
    const char *name = NULL;
    if (!node || !yaml_read_text(reader, node, "an AIPP configuration's path", &name)) {
        return !node;
    }
    char *path = path_beside(reader->path, name);
    AippConfig config = {0};
    bool read = aipp_config_load(&config, path, reader->error);
    if (read && input && config.count == 1) {
        aipp_block_apply(&config.items[0], input);
    } else if (read && input) {
        read =
            fail_at(reader->error, path, 0,
                    "this is for %u inputs, so give it as the model's 'aipp_config'", config.count);
    } else if (read) {
        read = aipp_config_apply(&config, path, network, reader->error);
    }
    vec_free(&config);
    free(path);
    return read || fail_in_file(reader, node);
}

static bool read_aipp(const YamlReader *reader, const YamlNode *node, ModelTensor *input) {
    static const char *const MODES[] = {"none", "static", "dynamic", "parameters", NULL};
    if (node->kind == YAML_SCALAR && strpbrk(node->text, "./")) {
        return read_aipp_config(reader, node, NULL, input);
    }
    bool bare = node->kind != YAML_MAPPING;
    const YamlNode *mode_node = bare ? node : yaml_require(reader, node, "mode", "aipp");
    int mode = 0;
    if (!mode_node || !yaml_read_choice(reader, mode_node, "AIPP mode", MODES, &mode)) {
        return false;
    }
    input->role = (InputRole)mode;
    if (input->role != INPUT_STATIC_AIPP) {
        return bare || (yaml_expect_keys(reader, node,
                                         KEYS("mode", "max_src_image_size", "parameter_input"),
                                         "dynamic AIPP") &&
                        read_size(reader, node, "max_src_image_size", &input->max_source_bytes));
    }
    input->static_aipp = aipp_config_default();
    input->static_aipp.fields[AIPP_FORMAT] = AIPP_RGB888;
    return bare || (yaml_expect_keys(reader, node, KEYS("mode", AIPP_KEYS), "static AIPP") &&
                    aipp_read(&input->static_aipp, reader, node));
}

static bool read_tensor(const YamlReader *reader, const YamlNode *node, bool is_input,
                        ModelTensor *tensor) {
    const char *what = is_input ? "an input" : "an output";
    const char *const *keys = is_input
                                  ? KEYS("shape", "dtype", "layout", "bytes", "aipp", "outer_shape")
                                  : KEYS("shape", "dtype", "layout", "bytes", "gear_shapes");
    bool bare = node->kind == YAML_LIST;
    if (!bare && (!yaml_expect_keys(reader, node, keys, what) ||
                  !yaml_require(reader, node, "shape", what))) {
        return false;
    }
    if (!read_shape(reader, bare ? node : yaml_find(node, "shape"), &tensor->shape)) {
        return false;
    }
    int layout = shape_likely_layout(&tensor->shape);
    const YamlNode *aipp = yaml_find(node, "aipp");
    bool read =
        read_data_type(reader, yaml_find(node, "dtype"), &tensor->type) &&
        yaml_read_choice(reader, yaml_find(node, "layout"), "layout", LAYOUT_WORDS, &layout) &&
        read_size(reader, node, "bytes", &tensor->given_bytes) &&
        read_shape(reader, yaml_find(node, "outer_shape"), &tensor->outer_shape) &&
        (!aipp || read_aipp(reader, aipp, tensor));
    tensor->layout = (ModelLayout)layout;
    return read;
}

static bool read_tensors(const YamlReader *reader, const YamlNode *node, Network *network,
                         ModelTensors *tensors) {
    bool is_input = tensors == &network->inputs;
    if (!node || !yaml_expect(reader, node, YAML_MAPPING, is_input ? "inputs" : "outputs")) {
        return !node;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        ModelTensor *tensor = network_add_tensor(network, tensors, yaml_key(node, i)->text);
        if (!read_tensor(reader, yaml_value(node, i), is_input, tensor)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < node->count; i++) {
        const YamlNode *partner =
            yaml_find(yaml_find(yaml_value(node, i), "aipp"), "parameter_input");
        if (partner &&
            !read_tensor_index(&tensors->items[i].partner, network, tensors, reader, partner)) {
            return false;
        }
    }
    return true;
}

static bool read_gear_outputs(const YamlReader *reader, const YamlNode *outputs, Network *network) {
    vec_each (i, &network->outputs) {
        const YamlNode *shapes = yaml_find(yaml_value(outputs, i), "gear_shapes");
        if (!yaml_expect(reader, shapes, YAML_LIST, "gear_shapes")) {
            return false;
        }
        if (shapes && shapes->count != network_gear_count(network)) {
            return yaml_fail(reader, shapes, "gear_shapes needs a shape for each of the %u gears",
                             network_gear_count(network));
        }
        for (uint32_t gear = 0; shapes && gear < shapes->count; gear++) {
            vec_push(&network->gear_outputs, (GearOutput){gear, i});
            if (!read_shape(reader, &shapes->items[gear],
                            &vec_last(&network->gear_outputs)->shape)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_variants(const YamlReader *reader, const YamlNode *list, const char *what,
                          Network *network) {
    if (!yaml_expect(reader, list, YAML_LIST, what)) {
        return false;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        vec_push(&network->variants, (ShapeVariant){.duration_ns = NO_TIME});
        if (!numbers_read(&vec_last(&network->variants)->values, reader, &list->items[i], what)) {
            return false;
        }
    }
    return true;
}

/* A null stands for one that was not measured. */
static bool read_durations(const YamlReader *reader, const YamlNode *list, Network *network) {
    if (!list || !yaml_expect(reader, list, YAML_LIST, "durations")) {
        return !list;
    }
    if (list->count != network->variants.count) {
        (void)yaml_fail(reader, list, "model '%.80s' has %u %s%s, but %u duration%s",
                        network_name(network), network->variants.count,
                        network_has_ranges(network) ? "timed shape" : "gear",
                        plural(network->variants.count), list->count, plural(list->count));
        error_add_help(reader->error, network->variants.count
                                          ? "write null for one that you have not measured"
                                          : "give its time as 'duration'");
        return false;
    }
    vec_each (i, &network->variants) {
        if (!list->items[i].is_null &&
            !yaml_read_quantity(reader, &list->items[i], "duration", QUANTITY_DURATION,
                                &network->variants.items[i].duration_ns)) {
            return false;
        }
    }
    return true;
}

static bool read_gears(const YamlReader *reader, const YamlNode *node, Network *network) {
    if (!yaml_expect_keys(reader, node, KEYS("batch", "image_size", "dims", "durations", "order"),
                          "gears")) {
        return false;
    }
    for (GearKind kind = GEARS_BATCH; kind <= GEARS_DIMS; kind++) {
        const YamlNode *list = yaml_find(node, GEAR_KIND_WORDS[kind]);
        if (list && network->gear_kind != GEARS_NONE) {
            return yaml_fail(reader, list, "a model has one kind of gears, not both %s and %s",
                             GEAR_KIND_WORDS[network->gear_kind], GEAR_KIND_WORDS[kind]);
        }
        if (list && !read_variants(reader, list, GEAR_KIND_WORDS[kind], network)) {
            return false;
        }
        network->gear_kind = list ? kind : network->gear_kind;
    }
    if (network->gear_kind == GEARS_NONE) {
        return yaml_fail(reader, node, "gears needs 'batch', 'image_size' or 'dims'");
    }
    const YamlNode *order = yaml_find(node, "order");
    if (!yaml_expect(reader, order, YAML_LIST, "order")) {
        return false;
    }
    for (uint32_t i = 0; order && i < order->count; i++) {
        vec_push(&network->shape_order, 0);
        if (!read_tensor_index(vec_last(&network->shape_order), network, &network->inputs, reader,
                               &order->items[i])) {
            return false;
        }
    }
    return true;
}

static bool read_description(const YamlReader *reader, const YamlNode *node, Network *network) {
    const YamlNode *gears = yaml_find(node, "gears");
    return yaml_expect_keys(reader, node,
                            KEYS("inputs", "outputs", "om", "aipp_config", "memory", "weights",
                                 "streams", "events", "compiled", COMMON_KEYS),
                            "a model") &&
           read_tensors(reader, yaml_find(node, "inputs"), network, &network->inputs) &&
           read_tensors(reader, yaml_find(node, "outputs"), network, &network->outputs) &&
           read_aipp_config(reader, yaml_find(node, "aipp_config"), network, NULL) &&
           (!gears || read_gears(reader, gears, network)) &&
           read_gear_outputs(reader, yaml_find(node, "outputs"), network) &&
           read_size(reader, node, "memory", &network->work_bytes) &&
           read_size(reader, node, "weights", &network->weight_bytes) &&
           yaml_read_integer(reader, yaml_find(node, "streams"), "streams", 0, SIZE_LIMIT,
                             &network->streams) &&
           yaml_read_integer(reader, yaml_find(node, "events"), "events", 0, SIZE_LIMIT,
                             &network->events) &&
           yaml_read_bool(reader, yaml_find(node, "compiled"), "compiled", &network->compiled);
}

static bool read_file(const YamlReader *reader, const YamlNode *node, bool only_om,
                      Network *network) {
    const char *name = "";
    if (!yaml_read_text(reader, node, "a model's path", &name)) {
        return false;
    }
    char *path = path_beside(reader->path, name);
    Code code = CODE_OK;
    bool read = only_om ? network_load_om(network, path, reader->error)
                        : network_load(network, path, &code, reader->error);
    free(path);
    return read || fail_in_file(reader, node);
}

static bool read_timed_shapes(const YamlReader *reader, const YamlNode *node, Network *network) {
    if (!network_has_ranges(network)) {
        return yaml_fail(reader, node, "timings are for a model with shape ranges; give %s",
                         network->gear_kind == GEARS_NONE ? "'duration'" : "the gears 'durations'");
    }
    return yaml_expect_keys(reader, node, KEYS("dims", "durations"), "timings") &&
           yaml_require(reader, node, "dims", "timings") &&
           yaml_require(reader, node, "durations", "timings") &&
           read_variants(reader, yaml_find(node, "dims"), "dims", network) &&
           read_durations(reader, yaml_find(node, "durations"), network);
}

bool network_read(Network *network, const char *name, const YamlReader *reader,
                  const YamlNode *node) {
    const YamlNode *om = yaml_find(node, "om");
    const YamlNode *gears = yaml_find(node, "gears");
    const YamlNode *timings = yaml_find(node, "timings");
    const YamlNode *duration = yaml_find(node, "duration");
    bool is_path = node->kind == YAML_SCALAR;
    int64_t version = 1;
    if (!yaml_read_text(reader, yaml_find(node, "name"), "name", &name) ||
        !yaml_read_integer(reader, yaml_find(node, "aclsim"), "the format version", 1, 1,
                           &version) ||
        (om && (!yaml_expect_keys(reader, node, KEYS("om", COMMON_KEYS), "a model from an .om") ||
                !yaml_expect_keys(reader, gears, KEYS("durations"), "the gears of an .om"))) ||
        ((om || is_path) && !read_file(reader, om ? om : node, !is_path, network))) {
        return false;
    }
    network->name = names_add(&network->names, name);
    if (is_path) {
        return true;
    }
    network->has_duration = duration != NULL;
    if ((!om && !read_description(reader, node, network)) ||
        (gears && !read_durations(reader, yaml_find(gears, "durations"), network)) ||
        (timings && !read_timed_shapes(reader, timings, network)) ||
        !yaml_read_quantity(reader, duration, "duration", QUANTITY_DURATION,
                            &network->duration_ns)) {
        return false;
    }
    Error cause = {0};
    const YamlNode *place = gears ? gears : timings ? timings : node;
    return network_complete(network, &cause) ||
           yaml_fail(reader, place, "in model '%.80s', %s", name, cause.message);
}

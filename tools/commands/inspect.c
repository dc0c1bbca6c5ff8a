/* aclsim inspect: describes a model, or an AIPP configuration. */
#include "model/base/input_file.h"
#include "model/base/json_write.h"
#include "model/network/aipp_config.h"
#include "model/network/aipp_yaml.h"
#include "model/network/network_file.h"
#include "model/network/rules.h"
#include "model/network/timing.h"
#include "tools/cli/command.h"
#include "tools/cli/terminal.h"

#include <inttypes.h>
#include <sys/stat.h>

enum { PEEK_BYTES = 1 << 16, NAME_COLUMNS_LIMIT = 60 };

static const char *const ROLE_WORDS[] = {"data", "static_aipp", "dynamic_aipp", "aipp_parameters",
                                         "gear"};

static int64_t tensor_bytes(const Network *network, const ModelTensors *tensors, uint32_t index) {
    return tensors == &network->inputs ? network_input_bytes(network, index)
                                       : network_output_bytes(network, index);
}

static void write_static_aipp(const AippImage *image, Text *text) {
    AippImage defaults = aipp_config_default();
    text_add(text, "static AIPP");
    aipp_write(image, &defaults, text);
}

static void write_role(const ModelTensor *input, Text *text) {
    if (input->role != INPUT_PLAIN) {
        text_add(text, "\n        ");
    }
    if (input->role == INPUT_STATIC_AIPP) {
        write_static_aipp(&input->static_aipp, text);
    } else if (input->role == INPUT_DYNAMIC_AIPP) {
        text_printf(text, "dynamic AIPP, with its parameters in input %u", input->partner);
        if (input->max_source_bytes) {
            text_printf(text, "; max_src_image_size: %" PRId64, input->max_source_bytes);
        }
    } else if (!input_is_data(input)) {
        text_printf(text, "added by the compiler for the %s: allocate it, but do not write it",
                    input->role == INPUT_GEAR ? "gear" : "AIPP parameters");
    }
}

static void write_tensors(const Network *network, const ModelTensors *tensors, const char *heading,
                          Text *text) {
    int columns = 0;
    vec_each (i, tensors) {
        columns = (int)max64(columns, string_columns(tensor_name(network, &tensors->items[i])));
    }
    text_printf(text, "\n%s%s\n", heading, tensors->count ? "" : ": none described");
    vec_each (i, tensors) {
        const ModelTensor *tensor = &tensors->items[i];
        int64_t bytes = tensor_bytes(network, tensors, i);
        text_printf(text, "%4u  ", i);
        text_add_column(text, tensor_name(network, tensor),
                        (int)min64(columns, NAME_COLUMNS_LIMIT));
        text_printf(text, "  %-6s %-4s  ", DATA_TYPE_WORDS[tensor->type],
                    LAYOUT_WORDS[tensor->layout]);
        shape_write(&tensor->shape, text);
        if (bytes) {
            text_printf(text, "  %s byte%s", count_text(bytes).text, plural(bytes));
        } else {
            text_add(text, "  no fixed size");
        }
        write_role(tensor, text);
        text_add_char(text, '\n');
    }
}

static void write_gears(const Network *network, Text *text) {
    static const char *const HEADINGS[] = {"Gears: none", "Batch gears",
                                           "Image size gears (height x width)",
                                           "Dims gears (every dimension of every input)"};
    text_printf(text, "\n%s%s\n", HEADINGS[network->gear_kind],
                network_has_ranges(network) ? "; shapes are set at run time" : "");
    for (uint32_t gear = 0; gear < network_gear_count(network); gear++) {
        int64_t duration_ns = network_gear_duration_ns(network, gear);
        text_add(text, "      ");
        gear_write(network, gear, text);
        if (duration_ns != NO_TIME) {
            text_printf(text, "  takes %s%s", duration_text(duration_ns).text,
                        network_gear_is_measured(network, gear) ? "" : " (interpolated)");
        }
        text_add_char(text, '\n');
    }
}

static void write_network(const Network *network, const Refusal *broken, Text *text) {
    text_add(text, "Model ");
    text_add_visible(text, network_name(network));
    text_add_char(text, '\n');
    if (network->work_bytes || network->weight_bytes) {
        text_printf(text, "Needs %s of work memory, %s of weights, %" PRId64 " stream%s",
                    size_text(network->work_bytes).text, size_text(network->weight_bytes).text,
                    network->streams, plural(network->streams));
        text_printf(text, " and %" PRId64 " event%s\n", network->events, plural(network->events));
    }
    if (network->has_duration) {
        text_printf(text, "Takes %s\n", duration_text(network->duration_ns).text);
    }
    write_tensors(network, &network->inputs, "Inputs", text);
    write_tensors(network, &network->outputs, "Outputs", text);
    write_gears(network, text);
    if (broken) {
        text_add(text, "\nerror: ");
        text_add_visible(text, broken->message);
        text_add(text, " [model_rule]\n");
    }
}

static void json_add_sizes(Text *text, const char *key, const int64_t *sizes, size_t count) {
    json_open(text, key, '[');
    for (size_t i = 0; i < count; i++) {
        json_add_integer(text, NULL, sizes[i]);
    }
    text_add_char(text, ']');
}

static void json_add_shape(Text *text, const Shape *shape) {
    int64_t sizes[SHAPE_RANK_LIMIT] = {0};
    bool has_range = false;
    for (uint32_t i = 0; i < shape->rank; i++) {
        sizes[i] = dimension_size(shape->dimensions[i]);
        has_range |= dimension_is_range(shape->dimensions[i]);
    }
    json_add_sizes(text, "shape", sizes, shape->rank);
    if (has_range) {
        json_open(text, "ranges", '[');
        for (uint32_t i = 0; i < shape->rank; i++) {
            Dimension dimension = shape->dimensions[i];
            json_add_sizes(text, NULL, (int64_t[]){dimension.least, dimension.most}, 2);
        }
        text_add_char(text, ']');
    }
}

/* With the keys of the configuration file. */
static void json_add_aipp(Text *text, const AippImage *image) {
    for (const AippConfigKey *key = AIPP_CONFIG_KEYS; key->name; key++) {
        if (key->field == AIPP_FORMAT) {
            json_add_string(text, key->name, aipp_format_word(aipp_whole(image, AIPP_FORMAT)));
        } else if (aipp_field_info(key->field)->most == 1) {
            json_add_bool(text, key->name, aipp_whole(image, key->field) != 0);
        } else {
            json_add_number(text, key->name, image->fields[key->field]);
        }
    }
}

static void json_add_tensors(Text *text, const char *key, const Network *network,
                             const ModelTensors *tensors) {
    json_open(text, key, '[');
    vec_each (i, tensors) {
        const ModelTensor *tensor = &tensors->items[i];
        json_open(text, NULL, '{');
        json_add_string(text, "name", tensor_name(network, tensor));
        json_add_string(text, "dtype", DATA_TYPE_WORDS[tensor->type]);
        json_add_string(text, "layout", LAYOUT_WORDS[tensor->layout]);
        json_add_shape(text, &tensor->shape);
        json_add_integer(text, "bytes", tensor_bytes(network, tensors, i));
        if (tensors == &network->inputs) {
            json_add_string(text, "role", ROLE_WORDS[tensor->role]);
        }
        if (tensor->role == INPUT_DYNAMIC_AIPP) {
            json_add_integer(text, "parameter_input", tensor->partner);
            json_add_integer(text, "max_src_image_size",
                             tensor->max_source_bytes ? tensor->max_source_bytes : NO_TIME);
        } else if (tensor->role == INPUT_STATIC_AIPP) {
            json_open(text, "aipp", '{');
            json_add_aipp(text, &tensor->static_aipp);
            text_add_char(text, '}');
        }
        text_add_char(text, '}');
    }
    text_add_char(text, ']');
}

static void json_add_network(Text *text, const Network *network, const Refusal *broken) {
    json_open(text, NULL, '{');
    json_add_string(text, "name", network_name(network));
    json_add_tensors(text, "inputs", network, &network->inputs);
    json_add_tensors(text, "outputs", network, &network->outputs);
    json_add_string(text, "gear_kind", GEAR_KIND_WORDS[network->gear_kind]);
    json_open(text, "gears", '[');
    Numbers arguments = {0};
    for (uint32_t gear = 0; gear < network_gear_count(network); gear++) {
        network_gear_arguments(network, gear, &arguments);
        json_open(text, NULL, '{');
        json_add_sizes(text, "values", arguments.items, arguments.count);
        json_add_integer(text, "duration_ns", network_gear_duration_ns(network, gear));
        json_add_bool(text, "measured", network_gear_is_measured(network, gear));
        text_add_char(text, '}');
    }
    vec_free(&arguments);
    text_add_char(text, ']');
    json_add_integer(text, "duration_ns", network->has_duration ? network->duration_ns : NO_TIME);
    json_add_integer(text, "memory_bytes", network->work_bytes);
    json_add_integer(text, "weight_bytes", network->weight_bytes);
    json_add_integer(text, "streams", network->streams);
    json_add_integer(text, "events", network->events);
    json_add_string(text, "broken_rule", broken ? broken->message : NULL);
    text_add(text, "}\n");
}

static int inspect_model(const Arguments *arguments, Text *text, Error *error) {
    Network network = {0};
    Code code = CODE_OK;
    Refusal refusal;
    const Refusal *broken = NULL;
    if (network_load(&network, arguments->operands.items[0], &code, error)) {
        broken = network_check_rules(&network, &refusal) ? NULL : &refusal;
        if (option_value(arguments, "--json")) {
            json_add_network(text, &network, broken);
        } else if (option_value(arguments, "--yaml")) {
            text_add(text, "aclsim: 1\nmodels:\n  ");
            text_add_yaml(text, *network_name(&network) ? network_name(&network) : "model");
            text_add(text, ":\n");
            network_write(&network, 4, text);
        } else {
            write_network(&network, broken, text);
        }
    }
    network_free(&network);
    return broken ? EXIT_FINDINGS : EXIT_CLEAN;
}

static void write_block(const AippBlock *block, Text *text) {
    if (*block->input_name) {
        text_add(text, "Input ");
        text_add_visible(text, block->input_name);
    } else {
        text_printf(text, "Input %" PRId64, block->input_rank);
    }
    if (block->dynamic) {
        text_printf(text, ": dynamic AIPP, max_src_image_size: %" PRId64 "\n",
                    block->max_source_bytes);
        return;
    }
    text_add(text, ": ");
    write_static_aipp(&block->image, text);
    ImageSize output = aipp_output_size(&block->image);
    if (output.width && output.height && aipp_source_bytes(&block->image)) {
        text_printf(text,
                    "\n  takes %s bytes an image, and gives images %" PRId64 " wide and %" PRId64
                    " high\n",
                    count_text(aipp_source_bytes(&block->image)).text, output.width, output.height);
    } else {
        text_add(text, "\n  takes its sizes from the model\n");
    }
}

static void json_add_config(Text *text, const AippConfig *config) {
    json_open(text, NULL, '{');
    json_open(text, "aipp_op", '[');
    vec_each (i, config) {
        const AippBlock *block = &config->items[i];
        json_open(text, NULL, '{');
        json_add_string(text, "aipp_mode", block->dynamic ? "dynamic" : "static");
        json_add_integer(text, "related_input_rank", block->input_rank);
        json_add_string(text, "related_input_name", *block->input_name ? block->input_name : NULL);
        if (block->dynamic) {
            json_add_integer(text, "max_src_image_size", block->max_source_bytes);
        } else {
            json_add_aipp(text, &block->image);
        }
        text_add_char(text, '}');
    }
    text_add(text, "]}\n");
}

static void inspect_config(const Arguments *arguments, Text *text, Error *error) {
    const char *path = arguments->operands.items[0];
    AippConfig config = {0};
    if (option_value(arguments, "--yaml")) {
        (void)fail_at(error, path, 0, "--yaml is for a model, and this is an AIPP configuration");
        error_add_help(error, "a model in YAML names such a file as 'aipp_config'");
    } else if (aipp_config_load(&config, path, error) && option_value(arguments, "--json")) {
        json_add_config(text, &config);
    } else {
        vec_each (i, &config) {
            write_block(&config.items[i], text);
        }
    }
    vec_free(&config);
}

/* A pipe can be read only once, so it is taken for a model. */
static bool is_aipp_config(const char *path) {
    struct stat status;
    Text start = {0};
    Error ignored = {0};
    bool found = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                 input_file_peek(path, PEEK_BYTES, &start, &ignored) &&
                 aipp_config_recognise(text_string(&start));
    text_free(&start);
    return found || string_ends_with(path, ".cfg");
}

static int inspect(const Arguments *arguments, Error *error) {
    Text text = {0};
    int status = EXIT_CLEAN;
    if (option_value(arguments, "--json") && option_value(arguments, "--yaml")) {
        (void)fail(error, "give --json or --yaml, not both");
    } else if (is_aipp_config(arguments->operands.items[0])) {
        inspect_config(arguments, &text, error);
    } else {
        status = inspect_model(arguments, &text, error);
    }
    if (error->kind == ERROR_NONE) {
        terminal_print(stdout, &text);
    }
    text_free(&text);
    return status;
}

const Command COMMAND_INSPECT = {
    .name = "inspect",
    .position = 95,
    .usage = "MODEL.om [--json | --yaml]",
    .summary = "Describe a model: inputs, outputs, gears and AIPP",
    .description = "It also takes a model described in YAML, and an AIPP configuration for ATC.",
    .example = "aclsim inspect resnet50.om\naclsim inspect aipp.cfg",
    .options = (const Option[]){{"--json", 0, NULL, "print one JSON object in place of the text"},
                                {"--yaml", 0, NULL, "print the model as a scenario's 'models:'"},
                                {NULL}},
    .least_operands = 1,
    .most_operands = 1,
    .run = inspect,
};

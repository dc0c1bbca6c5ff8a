/* Writes a model's description as YAML, leaving out what reading it would assume. */
#include "model/network/aipp_config.h"
#include "model/network/aipp_yaml.h"
#include "model/network/network_file.h"

#include <string.h>

static void write_aipp(const Network *network, const ModelTensor *input, Text *text) {
    if (input->role == INPUT_AIPP_PARAMETERS) {
        text_add(text, ", aipp: parameters");
    } else if (input->role == INPUT_STATIC_AIPP) {
        AippImage defaults = aipp_config_default();
        defaults.fields[AIPP_FORMAT] = -1; /* so that the format is always written */
        text_add(text, ", aipp: {mode: static");
        aipp_write(&input->static_aipp, &defaults, text);
        text_add(text, "}");
    } else if (input->role == INPUT_DYNAMIC_AIPP) {
        const ModelTensor *parameters = &network->inputs.items[input->partner];
        bool bare = parameters->implied && !input->max_source_bytes;
        text_add(text, bare ? ", aipp: dynamic" : ", aipp: {mode: dynamic");
        if (input->max_source_bytes) {
            text_add(text, ", max_src_image_size: ");
            text_add_integer(text, input->max_source_bytes);
        }
        if (!parameters->implied) {
            text_add(text, ", parameter_input: ");
            text_add_yaml(text, tensor_name(network, parameters));
        }
        text_add(text, bare ? "" : "}");
    }
}

static void write_gear_shapes(const Network *network, uint32_t output, Text *text) {
    bool known = false;
    vec_each (i, &network->gear_outputs) {
        known |= network->gear_outputs.items[i].output == output;
    }
    for (uint32_t gear = 0; known && gear < network_gear_count(network); gear++) {
        Shape shape = network_output_shape(network, output, gear);
        text_add(text, gear ? ", " : ", gear_shapes: [");
        shape_write(&shape, text);
    }
    text_add(text, known ? "]" : "");
}

/* YAML limits a key on one line with its value to 1,024 characters, and escapes lengthen a name. */
static void write_key(const char *name, int indent, Text *text) {
    enum { SURELY_SHORT = 160 };
    bool is_long = strlen(name) > SURELY_SHORT;
    text_printf(text, "%*s%s", indent, "", is_long ? "? " : "");
    text_add_yaml(text, name);
    if (is_long) {
        text_printf(text, "\n%*s", indent, "");
    }
}

static void write_tensors(const Network *network, const ModelTensors *tensors, int indent,
                          Text *text) {
    bool is_input = tensors == &network->inputs;
    if (is_input || tensors->count) {
        text_printf(text, "%*s%s:%s\n", indent, "", is_input ? "inputs" : "outputs",
                    tensors->count ? "" : " {}");
    }
    vec_each (i, tensors) {
        const ModelTensor *tensor = &tensors->items[i];
        if (tensor->implied) {
            continue;
        }
        write_key(tensor_name(network, tensor), indent + 2, text);
        text_add(text, ": {shape: ");
        shape_write(&tensor->shape, text);
        text_printf(text, ", dtype: %s", DATA_TYPE_WORDS[tensor->type]);
        if (tensor->layout != shape_likely_layout(&tensor->shape)) {
            text_printf(text, ", layout: %s", LAYOUT_WORDS[tensor->layout]);
        }
        if (tensor->given_bytes) {
            text_add(text, ", bytes: ");
            text_add_integer(text, tensor->given_bytes);
        }
        if (tensor->outer_shape.rank) {
            text_add(text, ", outer_shape: ");
            shape_write(&tensor->outer_shape, text);
        }
        if (is_input) {
            write_aipp(network, tensor, text);
        } else {
            write_gear_shapes(network, i, text);
        }
        text_add(text, "}\n");
    }
}

static void write_order(const Network *network, Text *text) {
    const Ids *order = &network->shape_order;
    bool usual = true;
    for (uint32_t i = 1; i < order->count; i++) {
        usual &= order->items[i - 1] < order->items[i];
    }
    for (uint32_t i = 0; !usual && i < order->count; i++) {
        text_add(text, i ? ", " : ", order: [");
        text_add_yaml(text, tensor_name(network, &network->inputs.items[order->items[i]]));
    }
    text_add(text, usual ? "" : "]");
}

static void write_variants(const Network *network, int indent, Text *text) {
    bool are_gears = network->gear_kind != GEARS_NONE;
    text_printf(text, "%*s%s: {%s: [", indent, "", are_gears ? "gears" : "timings",
                GEAR_KIND_WORDS[are_gears ? network->gear_kind : GEARS_DIMS]);
    vec_each (i, &network->variants) {
        const Numbers *values = &network->variants.items[i].values;
        text_add(text, i ? ", " : "");
        if (network->gear_kind == GEARS_BATCH) {
            text_add_integer(text, values->items[0]);
        } else {
            sizes_write(values->items, values->count, text);
        }
    }
    text_add(text, "], durations: [");
    vec_each (i, &network->variants) {
        int64_t duration_ns = network->variants.items[i].duration_ns;
        text_printf(text, "%s%s", i ? ", " : "",
                    duration_ns == NO_TIME ? "null"
                                           : quantity_text(QUANTITY_DURATION, duration_ns).text);
    }
    text_add(text, "]");
    write_order(network, text);
    text_add(text, "}\n");
}

void network_write(const Network *network, int indent, Text *text) {
    write_tensors(network, &network->inputs, indent, text);
    write_tensors(network, &network->outputs, indent, text);
    if (network->variants.count) {
        write_variants(network, indent, text);
    }
    const struct {
        const char *key;
        bool wanted;
        Quantity quantity;
        int64_t value;
    } lines[] = {
        {"duration", network->has_duration, QUANTITY_DURATION, network->duration_ns},
        {"memory", network->work_bytes > 0, QUANTITY_SIZE, network->work_bytes},
        {"weights", network->weight_bytes > 0, QUANTITY_SIZE, network->weight_bytes},
        {"streams", network->streams > 0, QUANTITY_COUNT, network->streams},
        {"events", network->events > 0, QUANTITY_COUNT, network->events},
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (lines[i].wanted) {
            text_printf(text, "%*s%s: %s\n", indent, "", lines[i].key,
                        quantity_text(lines[i].quantity, lines[i].value).text);
        }
    }
    if (network->compiled) {
        text_printf(text, "%*scompiled: true\n", indent, "");
    }
}

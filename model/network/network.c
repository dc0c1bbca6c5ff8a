#include "model/network/network.h"

#include "model/base/numbers.h"

#include <string.h>

const char *const GEAR_KIND_WORDS[] = {"none", "batch", "image_size", "dims", NULL};

ModelTensor *network_add_tensor(Network *network, ModelTensors *tensors, const char *name) {
    vec_push(tensors, (ModelTensor){.name = names_add(&network->names, name), .partner = NONE});
    return vec_last(tensors);
}

Network network_clone(const Network *network) {
    Network copy = *network;
    copy.names = names_clone(&network->names);
    vec_clone(&copy.inputs, &network->inputs);
    vec_clone(&copy.outputs, &network->outputs);
    vec_clone(&copy.gear_outputs, &network->gear_outputs);
    vec_clone(&copy.shape_order, &network->shape_order);
    vec_clone(&copy.variants, &network->variants);
    vec_each (i, &copy.variants) {
        vec_clone(&copy.variants.items[i].values, &network->variants.items[i].values);
    }
    return copy;
}

void network_free(Network *network) {
    vec_each (i, &network->variants) {
        vec_free(&network->variants.items[i].values);
    }
    names_free(&network->names);
    vec_free(&network->inputs);
    vec_free(&network->outputs);
    vec_free(&network->gear_outputs);
    vec_free(&network->shape_order);
    vec_free(&network->variants);
    *network = (Network){0};
}

uint32_t network_find_tensor(const Network *network, const ModelTensors *tensors,
                             const char *name) {
    Name wanted = names_find(&network->names, name);
    vec_each (i, tensors) {
        if (tensors->items[i].name == wanted) {
            return i;
        }
    }
    return NONE;
}

uint32_t network_find_variant(const Network *network, const Numbers *values) {
    for (uint32_t i = 0; values->count && i < network->variants.count; i++) {
        const Numbers *own = &network->variants.items[i].values;
        if (own->count == values->count &&
            memcmp(own->items, values->items, own->count * sizeof *own->items) == 0) {
            return i;
        }
    }
    return NONE;
}

uint32_t network_count_inputs(const Network *network, InputRole role) {
    uint32_t count = 0;
    vec_each (i, &network->inputs) {
        count += network->inputs.items[i].role == role;
    }
    return count;
}

bool input_has_range(const Network *network, const ModelTensor *input) {
    return network->gear_kind == GEARS_NONE && input_is_data(input) &&
           shape_open_count(&input->shape) > 0;
}

bool network_has_ranges(const Network *network) {
    vec_each (i, &network->inputs) {
        if (input_has_range(network, &network->inputs.items[i])) {
            return true;
        }
    }
    return false;
}

const Shape *network_outer_shape(const ModelTensor *input) {
    return input->outer_shape.rank ? &input->outer_shape : &input->shape;
}

/* A batch or an image size is the same for every input; other values are dealt out in order. */
static bool inputs_share_values(const Network *network) {
    return network->gear_kind == GEARS_BATCH || network->gear_kind == GEARS_IMAGE_SIZE;
}

Shape network_input_shape(const Network *network, uint32_t input, uint32_t variant) {
    Shape shape = network->inputs.items[input].shape;
    variant = variant == NONE ? network->largest : variant;
    if (variant == NONE || !input_is_data(&network->inputs.items[input])) {
        return shape;
    }
    const int64_t *values = network->variants.items[variant].values.items;
    for (uint32_t i = 0; !inputs_share_values(network) && network->shape_order.items[i] != input;
         i++) {
        values += shape_open_count(&network->inputs.items[network->shape_order.items[i]].shape);
    }
    shape_fill(&shape, values);
    return shape;
}

Shape network_output_shape(const Network *network, uint32_t output, uint32_t gear) {
    gear = gear == NONE ? network->largest : gear;
    vec_each (i, &network->gear_outputs) {
        const GearOutput *known = &network->gear_outputs.items[i];
        if (known->gear == gear && known->output == output) {
            return known->shape;
        }
    }
    Shape shape = network->outputs.items[output].shape;
    if (network->gear_kind != GEARS_NONE &&
        shape_open_count(&shape) == network->variants.items[gear].values.count) {
        shape_fill(&shape, network->variants.items[gear].values.items);
    }
    return shape;
}

int64_t network_input_bytes(const Network *network, uint32_t input) {
    enum { WIDEST_PIXEL_BYTES = 4 };
    const ModelTensor *tensor = &network->inputs.items[input];
    if (tensor->given_bytes || tensor->max_source_bytes) {
        return tensor->given_bytes ? tensor->given_bytes : tensor->max_source_bytes;
    }
    Shape shape = network_input_shape(network, input, NONE);
    int64_t bytes = size_product(shape_elements(&shape), data_type_bytes(tensor->type));
    int64_t batch = 0;
    ImageSize size = {0};
    if (!input_has_aipp(tensor) || !shape_as_image(&shape, tensor->layout, &batch, &size)) {
        return bytes;
    }
    if (tensor->role == INPUT_DYNAMIC_AIPP) {
        int64_t pixels = size_product(batch, size_product(size.width, size.height));
        return max64(bytes, size_product(pixels, WIDEST_PIXEL_BYTES));
    }
    AippImage aipp = aipp_with_model_size(&tensor->static_aipp, size);
    return size_product(batch, aipp_source_bytes(&aipp));
}

int64_t network_output_bytes(const Network *network, uint32_t output) {
    const ModelTensor *tensor = &network->outputs.items[output];
    if (tensor->given_bytes) {
        return tensor->given_bytes;
    }
    int64_t elements = shape_elements(&tensor->shape);
    for (uint32_t gear = 0; gear < network_gear_count(network); gear++) {
        Shape shape = network_output_shape(network, output, gear);
        elements = max64(elements, shape_elements(&shape));
    }
    return size_product(elements, data_type_bytes(tensor->type));
}

int64_t network_batch(const Network *network, uint32_t variant) {
    Shape first = network_input_shape(network, network->shape_order.items[0], variant);
    return first.rank > 1 || (first.rank && network->gear_kind == GEARS_BATCH)
               ? max64(first.dimensions[0].most, 1)
               : 1;
}

int64_t network_elements(const Network *network, uint32_t variant) {
    variant = variant == NONE ? network->largest : variant;
    const int64_t *values = variant == NONE ? NULL : network->variants.items[variant].values.items;
    int64_t elements = 0;
    vec_each (i, &network->shape_order) {
        Shape shape = network->inputs.items[network->shape_order.items[i]].shape;
        if (values) {
            uint32_t taken = shape_fill(&shape, values);
            values += inputs_share_values(network) ? 0 : taken;
        }
        elements = min64(elements + shape_elements(&shape), SIZE_LIMIT);
    }
    return elements;
}

void network_gear_arguments(const Network *network, uint32_t gear, Numbers *arguments) {
    const Numbers *values = &network->variants.items[gear].values;
    arguments->count = 0;
    if (inputs_share_values(network)) {
        vec_each (i, values) {
            vec_push(arguments, values->items[i]);
        }
        return;
    }
    uint32_t taken = 0;
    vec_each (i, &network->shape_order) {
        Shape shape = network->inputs.items[network->shape_order.items[i]].shape;
        taken += shape_fill(&shape, values->items + taken);
        for (uint32_t j = 0; j < shape.rank; j++) {
            vec_push(arguments, shape.dimensions[j].most);
        }
    }
}

DimsFit network_pick_open_dims(const Network *network, const Numbers *dims, Numbers *open) {
    uint32_t at = 0;
    bool fixed_differs = false;
    vec_each (i, &network->shape_order) {
        const Shape *shape = &network->inputs.items[network->shape_order.items[i]].shape;
        for (uint32_t j = 0; j < shape->rank; j++, at++) {
            if (at == dims->count) {
                return DIMS_WRONG_COUNT;
            }
            if (dimension_is_fixed(shape->dimensions[j])) {
                fixed_differs |= dims->items[at] != shape->dimensions[j].most;
            } else {
                vec_push(open, dims->items[at]);
            }
        }
    }
    if (at != dims->count) {
        return DIMS_WRONG_COUNT;
    }
    return fixed_differs ? DIMS_CHANGE_FIXED : DIMS_FIT;
}

bool shape_as_image(const Shape *shape, ModelLayout layout, int64_t *batch, ImageSize *size) {
    if (shape->rank != 4 || (layout != LAYOUT_NCHW && layout != LAYOUT_NHWC)) {
        return false;
    }
    uint32_t height_axis = image_height_axis(layout);
    *batch = dimension_size(shape->dimensions[0]);
    size->height = dimension_size(shape->dimensions[height_axis]);
    size->width = dimension_size(shape->dimensions[height_axis + 1]);
    return *batch >= 0 && size->height >= 0 && size->width >= 0;
}

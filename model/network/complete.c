/* Finishes a description as the compiler would: checks the gears against the shapes, finds the
 * largest, and adds the inputs that carry the gear and the AIPP parameters. */
#include "model/base/numbers.h"
#include "model/network/network.h"

#include <inttypes.h>

/* Far above real models, and low enough for the pairwise checks to stay quick. */
enum { TENSOR_LIMIT = 4096, VARIANT_LIMIT = 1024 };

static bool order_inputs(Network *network, Error *error) {
    uint32_t named = network->shape_order.count;
    for (uint32_t i = 0; i < named; i++) {
        const ModelTensor *input = &network->inputs.items[network->shape_order.items[i]];
        if (!input_is_data(input) ||
            ids_find(&network->shape_order, network->shape_order.items[i]) != i) {
            return fail(error, "'%.80s' does not belong in the order of inputs, or is in it twice",
                        tensor_name(network, input));
        }
    }
    vec_each (i, &network->inputs) {
        if (input_is_data(&network->inputs.items[i]) &&
            ids_find(&network->shape_order, i) == NONE) {
            vec_push(&network->shape_order, i);
        }
    }
    return true;
}

static bool check_open_dimensions(const Network *network, const ModelTensor *input, Error *error) {
    const Shape *shape = &input->shape;
    const char *name = tensor_name(network, input);
    uint32_t open = shape_open_count(shape);
    for (uint32_t i = 0; i < shape->rank; i++) {
        if (dimension_is_range(shape->dimensions[i])) {
            return fail(error, "input '%.80s' has a shape range, which cannot go with gears", name);
        }
    }
    if (network->gear_kind == GEARS_BATCH && open &&
        (open > 1 || dimension_is_fixed(shape->dimensions[0]))) {
        return fail(error, "with batch gears only the first dimension of '%.80s' may be -1", name);
    }
    uint32_t height_axis = image_height_axis(input->layout);
    if (network->gear_kind == GEARS_IMAGE_SIZE && open &&
        (open != 2 || shape->rank != 4 || dimension_is_fixed(shape->dimensions[height_axis]) ||
         dimension_is_fixed(shape->dimensions[height_axis + 1]))) {
        return fail(error,
                    "with image size gears '%.80s' must be NCHW or NHWC, with -1 for just its "
                    "height and width",
                    name);
    }
    return true;
}

/* People copy dims gears from the setter, which takes the fixed dimensions too. This drops those,
 * if the list has that form. */
static void drop_fixed_dimensions(const Network *network, Numbers *values) {
    Numbers open = {0};
    if (network_pick_open_dims(network, values, &open) == DIMS_FIT && open.count) {
        vec_free(values);
        *values = open;
    } else {
        vec_free(&open);
    }
}

static bool check_variant(Network *network, uint32_t index, uint32_t width, Error *error) {
    Numbers *values = &network->variants.items[index].values;
    const char *noun = network->gear_kind == GEARS_NONE ? "timed shape" : "gear";
    if (network->gear_kind == GEARS_DIMS || network->gear_kind == GEARS_NONE) {
        drop_fixed_dimensions(network, values);
    }
    if (values->count != width) {
        return fail(error, "%s %u has %u value%s and needs %u, one for each open dimension", noun,
                    index + 1, values->count, plural(values->count), width);
    }
    vec_each (i, values) {
        if (values->items[i] < 1 || values->items[i] > INT32_MAX) {
            return fail(error, "%s %u has the value %" PRId64 ", which is outside 1 to %d", noun,
                        index + 1, values->items[i], INT32_MAX);
        }
    }
    uint32_t first = network_find_variant(network, values);
    return first == index || fail(error, "%s %u repeats %s %u", noun, index + 1, noun, first + 1);
}

static bool check_variants(Network *network, Error *error) {
    bool has_gears = network->gear_kind != GEARS_NONE;
    uint32_t width = 0;
    vec_each (i, &network->shape_order) {
        const ModelTensor *input = &network->inputs.items[network->shape_order.items[i]];
        if (has_gears && !check_open_dimensions(network, input, error)) {
            return false;
        }
        width += shape_open_count(&input->shape);
    }
    if (has_gears && !network->variants.count) {
        return fail(error, "the list of gears is empty");
    }
    if (network->variants.count && !width) {
        return fail(error, "the model has %s, but no input has -1 in its shape",
                    has_gears ? "gears" : "timed shapes");
    }
    width = network->gear_kind == GEARS_BATCH        ? 1
            : network->gear_kind == GEARS_IMAGE_SIZE ? 2
                                                     : width;
    vec_each (i, &network->variants) {
        if (!check_variant(network, i, width, error)) {
            return false;
        }
    }
    return true;
}

static uint32_t find_largest_gear(const Network *network) {
    uint32_t largest = NONE;
    int64_t most = -1;
    for (uint32_t gear = 0; gear < network_gear_count(network); gear++) {
        int64_t elements = network_elements(network, gear);
        if (elements > most) {
            most = elements;
            largest = gear;
        }
    }
    return largest;
}

static uint32_t add_input(Network *network, const char *name, InputRole role, DataType type,
                          int64_t elements) {
    ModelTensor *input = network_add_tensor(network, &network->inputs, name);
    input->role = role;
    input->type = type;
    input->implied = true;
    shape_from_sizes(&input->shape, &elements, 1);
    return network->inputs.count - 1;
}

/* The first parameter input that no image has claimed, or else a new one. */
static uint32_t parameter_input_for(Network *network, uint32_t image) {
    vec_each (i, &network->inputs) {
        const ModelTensor *input = &network->inputs.items[i];
        if (input->role == INPUT_AIPP_PARAMETERS && input->partner == NONE) {
            return i;
        }
    }
    Shape shape = network_input_shape(network, image, NONE);
    int64_t batch = shape.rank ? min64(max64(shape.dimensions[0].most, 1), AIPP_BATCH_LIMIT) : 1;
    char *name = network_find_tensor(network, &network->inputs, AIPP_INPUT_NAME) == NONE
                     ? string_copy(AIPP_INPUT_NAME)
                     : string_printf(AIPP_INPUT_NAME "_%s",
                                     tensor_name(network, &network->inputs.items[image]));
    uint32_t added =
        add_input(network, name, INPUT_AIPP_PARAMETERS, DATA_UINT8, aipp_parameter_bytes(batch));
    free(name);
    return added;
}

static bool link_aipp_inputs(Network *network, Error *error) {
    vec_each (i, &network->inputs) {
        const ModelTensor *image = &network->inputs.items[i];
        if (image->role != INPUT_DYNAMIC_AIPP || image->partner == NONE) {
            continue;
        }
        ModelTensor *parameters = &network->inputs.items[image->partner];
        if (parameters->role != INPUT_AIPP_PARAMETERS ||
            (parameters->partner != NONE && parameters->partner != i)) {
            return fail(error, "'%.80s' cannot hold the AIPP parameters of '%.80s'",
                        tensor_name(network, parameters), tensor_name(network, image));
        }
        parameters->partner = i;
    }
    vec_each (i, &network->inputs) {
        if (network->inputs.items[i].role == INPUT_DYNAMIC_AIPP &&
            network->inputs.items[i].partner == NONE) {
            uint32_t parameters = parameter_input_for(network, i);
            network->inputs.items[i].partner = parameters;
            network->inputs.items[parameters].partner = i;
        }
    }
    return true;
}

bool network_complete(Network *network, Error *error) {
    network->largest = NONE;
    if (network->inputs.count > TENSOR_LIMIT || network->outputs.count > TENSOR_LIMIT ||
        network->variants.count > VARIANT_LIMIT) {
        return fail(error, "a model may have at most %d inputs, %d outputs and %d gears",
                    TENSOR_LIMIT, TENSOR_LIMIT, VARIANT_LIMIT);
    }
    vec_each (i, &network->inputs) {
        ModelTensor *input = &network->inputs.items[i];
        if (string_starts_with(tensor_name(network, input), GEAR_INPUT_NAME)) {
            input->role = INPUT_GEAR;
        } else if (string_starts_with(tensor_name(network, input), AIPP_INPUT_NAME)) {
            input->role = INPUT_AIPP_PARAMETERS;
        }
    }
    if (!order_inputs(network, error) || !check_variants(network, error)) {
        return false;
    }
    network->largest = find_largest_gear(network);
    if (network->gear_kind != GEARS_NONE && !network_count_inputs(network, INPUT_GEAR)) {
        add_input(network, GEAR_INPUT_NAME, INPUT_GEAR, DATA_INT32,
                  network->variants.items[0].values.count);
    }
    return link_aipp_inputs(network, error);
}

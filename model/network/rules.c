#include "model/network/rules.h"

#include <inttypes.h>

enum { GEAR_LEAST_COUNT = 2, GEAR_MOST_COUNT = 100, BUFFER_SLACK_BYTES = 64 };

static bool crops_or_pads(const AippImage *image) {
    return aipp_whole(image, AIPP_CROP_ON) || aipp_whole(image, AIPP_PAD_ON);
}

static bool check_static_aipp(const Network *network, uint32_t index, Refusal *refusal) {
    const ModelTensor *input = &network->inputs.items[index];
    const char *name = tensor_name(network, input);
    if (input_has_range(network, input)) {
        return break_rule(refusal, "use dynamic AIPP",
                          "input '%.80s' has both static AIPP and a shape range", name);
    }
    if (network->gear_kind == GEARS_IMAGE_SIZE && shape_open_count(&input->shape) &&
        (crops_or_pads(&input->static_aipp) ||
         !aipp_is_unset(&input->static_aipp, AIPP_SET_SOURCE))) {
        return break_rule(refusal, NULL,
                          "with image size gears, the static AIPP of input '%.80s' must have no "
                          "crop, no padding and a source size of 0",
                          name);
    }
    Shape shape = network_input_shape(network, index, NONE);
    int64_t batch = 0;
    ImageSize wanted = {0};
    if (!shape_as_image(&shape, input->layout, &batch, &wanted)) {
        return true;
    }
    AippImage image = aipp_with_model_size(&input->static_aipp, wanted);
    Aipp one = {&image, 1, 1};
    Refusal cause;
    if (!aipp_check_ranges(&one, &cause) || !aipp_check_stages(&one, 0, &cause)) {
        return break_rule(refusal, NULL, "in the static AIPP of input '%.80s', %.800s", name,
                          cause.message);
    }
    ImageSize output = aipp_output_size(&image);
    if (output.width != wanted.width || output.height != wanted.height) {
        return break_rule(refusal, "the output is the source or its crop, plus padding",
                          "static AIPP gives images %" PRId64 " wide and %" PRId64
                          " high, and input '%.80s' needs them %" PRId64 " wide and %" PRId64
                          " high",
                          output.width, output.height, name, wanted.width, wanted.height);
    }
    return true;
}

bool network_check_rules(const Network *network, Refusal *refusal) {
    const char *name = network_name(network);
    uint32_t gears = network_gear_count(network);
    uint32_t static_count = network_count_inputs(network, INPUT_STATIC_AIPP);
    uint32_t dynamic_count = network_count_inputs(network, INPUT_DYNAMIC_AIPP);
    if (network->compiled) {
        return true;
    }
    if (gears && (gears < GEAR_LEAST_COUNT || gears > GEAR_MOST_COUNT)) {
        return break_rule(refusal, NULL, "model '%.80s' has %u gear%s, and must have %d to %d",
                          name, gears, plural(gears), GEAR_LEAST_COUNT, GEAR_MOST_COUNT);
    }
    if (network->gear_kind == GEARS_DIMS && static_count + dynamic_count) {
        return break_rule(refusal, "use batch or image size gears, or preprocess without AIPP",
                          "model '%.80s' has both AIPP and dims gears, which ATC refuses", name);
    }
    if (static_count && dynamic_count) {
        return break_rule(refusal, NULL,
                          "model '%.80s' has both static and dynamic AIPP, which ATC refuses",
                          name);
    }
    vec_each (i, &network->inputs) {
        if (network->inputs.items[i].role == INPUT_STATIC_AIPP &&
            !check_static_aipp(network, i, refusal)) {
            return false;
        }
    }
    return true;
}

static bool check_shape(const Network *network, const ModelTensor *input, const InputChoice *choice,
                        Refusal *refusal) {
    const char *name = tensor_name(network, input);
    if (choice->has_shape && network->gear_kind != GEARS_NONE) {
        return break_rule(refusal, "choose the shape with the gear setter alone",
                          "input '%.80s' was given a shape, but model '%.80s' has gears", name,
                          network_name(network));
    }
    if (!input_has_range(network, input) ||
        (choice->has_shape && shape_admits(&input->shape, &choice->shape))) {
        return true;
    }
    Text text = {0};
    text_printf(&text, "input '%.80s' needs a shape within ", name);
    shape_write(&input->shape, &text);
    text_add(&text, choice->has_shape ? ", and was given " : ", and was given none");
    if (choice->has_shape) {
        sizes_write(choice->shape.items, choice->shape.count, &text);
    }
    refusal_set(refusal, CODE_OK, choice->has_shape ? NULL : "call aclmdlSetDatasetTensorDesc",
                "%s", text_string(&text));
    text_free(&text);
    return false;
}

static bool check_aipp_in_range(const Network *network, const ModelTensor *input, const Aipp *aipp,
                                Refusal *refusal) {
    if (input->shape.rank != 4 || (input->layout != LAYOUT_NCHW && input->layout != LAYOUT_NHWC)) {
        return true;
    }
    const Dimension *height = &input->shape.dimensions[image_height_axis(input->layout)];
    Shape allowed = {2, {height[0], height[1]}};
    ImageSize output = aipp_output_size(&aipp->items[0]);
    int64_t sizes[] = {output.height, output.width};
    if (shape_admits(&allowed, &(Numbers){sizes, 2, 2})) {
        return true;
    }
    Text range = {0};
    shape_write(&allowed, &range);
    refusal_set(refusal, CODE_OK, NULL,
                "AIPP gives a height and width of [%" PRId64 ", %" PRId64
                "], and input '%.80s' needs them within %s",
                output.height, output.width, tensor_name(network, input), text_string(&range));
    text_free(&range);
    return false;
}

static bool check_aipp_with_image_size(const Dataset *dataset, const Network *network,
                                       const Aipp *aipp, Refusal *refusal) {
    vec_each (i, aipp) {
        if (crops_or_pads(&aipp->items[i])) {
            return break_rule(refusal, "give a source of the largest gear's size",
                              "model '%.80s' has image size gears, so AIPP must not crop or pad",
                              network_name(network));
        }
    }
    if (dataset_gear(dataset, network) == network->largest) {
        return true;
    }
    Text text = {0};
    text_add(&text, "with dynamic AIPP the image size must be the largest gear, ");
    gear_write(network, network->largest, &text);
    text_printf(&text, ", but model '%.80s' runs at ", network_name(network));
    gear_write(network, dataset->gear, &text);
    refusal_set(refusal, CODE_OK, "set the largest gear, or compile the model with static AIPP",
                "%s", text_string(&text));
    text_free(&text);
    return false;
}

static bool check_dynamic_aipp(const Dataset *dataset, const Network *network, uint32_t index,
                               Refusal *refusal) {
    const ModelTensor *input = &network->inputs.items[index];
    const Aipp *aipp = &dataset_choice(dataset, index)->aipp;
    if (!aipp->count) {
        return break_rule(refusal, "call aclmdlSetAIPPByInputIndex for each such input first",
                          "input '%.80s' of model '%.80s' has dynamic AIPP, and its parameters "
                          "were never set",
                          tensor_name(network, input), network_name(network));
    }
    if (input_has_range(network, input)) {
        return check_aipp_in_range(network, input, aipp, refusal);
    }
    return network->gear_kind != GEARS_IMAGE_SIZE || !shape_open_count(&input->shape) ||
           check_aipp_with_image_size(dataset, network, aipp, refusal);
}

bool dataset_check_rules(const Dataset *dataset, const Network *network, Refusal *refusal) {
    vec_each (i, &network->inputs) {
        const ModelTensor *input = &network->inputs.items[i];
        if (!check_shape(network, input, dataset_choice(dataset, i), refusal) ||
            (input->role == INPUT_DYNAMIC_AIPP &&
             !check_dynamic_aipp(dataset, network, i, refusal))) {
            return false;
        }
    }
    return true;
}

static bool check_buffer_count(const Network *network, const ModelTensors *tensors,
                               const Numbers *sizes, Refusal *refusal) {
    bool is_input = tensors == &network->inputs;
    if (sizes->count == tensors->count) {
        return true;
    }
    return deny(refusal, CODE_MODEL_PARAM_INVALID,
                is_input && network->shape_order.count < tensors->count
                    ? "the inputs that the compiler adds for gears and AIPP need buffers too"
                    : NULL,
                "the %s dataset has %u buffer%s, and model '%.80s' needs %u",
                is_input ? "input" : "output", sizes->count, plural(sizes->count),
                network_name(network), tensors->count);
}

static bool check_size(const Network *network, const ModelTensor *tensor, int64_t given_bytes,
                       int64_t needed_bytes, Code code, Refusal *refusal) {
    if (given_bytes >= needed_bytes - BUFFER_SLACK_BYTES) {
        return true;
    }
    return deny(refusal, code,
                network->gear_kind == GEARS_NONE ? NULL : "allocate it for the largest gear",
                "the buffer for '%.80s' has %" PRId64 " bytes and needs %" PRId64,
                tensor_name(network, tensor), given_bytes, needed_bytes);
}

bool network_check_buffers(const Network *network, const ExecutionBuffers *buffers,
                           Refusal *refusal) {
    if (!check_buffer_count(network, &network->inputs, &buffers->input_bytes, refusal) ||
        !check_buffer_count(network, &network->outputs, &buffers->output_bytes, refusal)) {
        return false;
    }
    bool checked = !buffers->has_gear && !network_count_inputs(network, INPUT_DYNAMIC_AIPP) &&
                   !network_has_ranges(network);
    vec_each (i, &network->outputs) {
        const ModelTensor *output = &network->outputs.items[i];
        int64_t bytes = buffers->output_bytes.items[i];
        if (bytes == BUFFER_ABSENT && !buffers->synchronous) {
            return deny(refusal, CODE_INVALID_PARAM, "only aclmdlExecute allocates outputs",
                        "output '%.80s' has no buffer", tensor_name(network, output));
        }
        if (bytes != BUFFER_ABSENT && checked &&
            !check_size(network, output, bytes, network_output_bytes(network, i),
                        CODE_GRAPH_ENGINE_FAILURE, refusal)) {
            return false;
        }
    }
    vec_each (i, &network->inputs) {
        const ModelTensor *input = &network->inputs.items[i];
        /* What dynamic AIPP reads depends on its source, unless a size was compiled in. */
        bool must_fit_largest_gear =
            network->gear_kind != GEARS_NONE &&
            (input->role == INPUT_STATIC_AIPP || input->max_source_bytes > 0);
        if ((checked || must_fit_largest_gear) &&
            !check_size(network, input, buffers->input_bytes.items[i],
                        network_input_bytes(network, i),
                        checked ? CODE_GRAPH_ENGINE_FAILURE : CODE_OK, refusal)) {
            return false;
        }
    }
    return true;
}

#include "model/network/dataset.h"

#include "model/base/numbers.h"

#include <inttypes.h>
#include <string.h>

#define vec_equal(a, b)                                                                            \
    ((a)->count == (b)->count && same_bytes((a)->items, (b)->items, (a)->count * VEC_ITEM_SIZE(a)))

static bool same_bytes(const void *a, const void *b, size_t length) {
    return length == 0 || memcmp(a, b, length) == 0;
}

ModelSetting setting_clone(const ModelSetting *setting) {
    ModelSetting copy = *setting;
    vec_clone(&copy.values, &setting->values);
    vec_clone(&copy.aipp, &setting->aipp);
    return copy;
}

bool setting_equal(const ModelSetting *a, const ModelSetting *b) {
    return a->kind == b->kind && a->input == b->input && a->has_buffer == b->has_buffer &&
           a->buffer_bytes == b->buffer_bytes && vec_equal(&a->values, &b->values) &&
           vec_equal(&a->aipp, &b->aipp);
}

uint64_t setting_hash(const ModelSetting *setting) {
    uint64_t hash = mix64(map_key(setting->kind, setting->input)) ^ (uint64_t)setting->buffer_bytes;
    vec_each (i, &setting->values) {
        hash = mix64(hash) ^ (uint64_t)setting->values.items[i];
    }
    vec_each (i, &setting->aipp) {
        hash = mix64(hash) ^ hash_bytes(&setting->aipp.items[i], sizeof(AippImage));
    }
    return hash;
}

void setting_free(ModelSetting *setting) {
    vec_free(&setting->values);
    vec_free(&setting->aipp);
}

int64_t setting_copy_count(const Network *network, const ModelSetting *setting) {
    if (setting->kind >= SETTING_AIPP) {
        return 1 + (int64_t)setting->aipp.count;
    }
    bool sets_gear = setting->kind != SETTING_SHAPE && network_gear_count(network);
    return sets_gear ? network->variants.items[0].values.count : 0;
}

void dataset_free(Dataset *dataset) {
    vec_each (i, &dataset->inputs) {
        vec_free(&dataset->inputs.items[i].shape);
        vec_free(&dataset->inputs.items[i].aipp);
    }
    vec_free(&dataset->inputs);
    *dataset = (Dataset){0};
}

uint32_t dataset_gear(const Dataset *dataset, const Network *network) {
    return dataset->has_gear ? dataset->gear : network->largest;
}

const InputChoice *dataset_choice(const Dataset *dataset, uint32_t input) {
    static const InputChoice NOTHING_CHOSEN;
    return input < dataset->inputs.count ? &dataset->inputs.items[input] : &NOTHING_CHOSEN;
}

Shape dataset_input_shape(const Dataset *dataset, const Network *network, uint32_t input) {
    Shape shape = network_input_shape(network, input, dataset_gear(dataset, network));
    const InputChoice *choice = dataset_choice(dataset, input);
    if (choice->has_shape && input_has_range(network, &network->inputs.items[input])) {
        shape_from_sizes(&shape, choice->shape.items, choice->shape.count);
    }
    return shape;
}

static InputChoice *choice_to_change(Dataset *dataset, uint32_t input) {
    vec_lengthen(&dataset->inputs, (uint64_t)input + 1, 0);
    return &dataset->inputs.items[input];
}

/* The image input that an AIPP setting is meant for. */
static bool find_image(const Network *network, const ModelSetting *setting, uint32_t *image,
                       Refusal *refusal) {
    const ModelTensor *input = &network->inputs.items[setting->input];
    if (setting->kind == SETTING_AIPP && input->role != INPUT_DYNAMIC_AIPP) {
        return deny(refusal, CODE_GENERAL_FAILURE,
                    input->role == INPUT_AIPP_PARAMETERS
                        ? "aclmdlSetAIPPByInputIndex takes the index of the image input"
                        : "aclmdlGetAippType tells which inputs have it",
                    "input '%.80s' of model '%.80s' has no dynamic AIPP",
                    tensor_name(network, input), network_name(network));
    }
    if (setting->kind == SETTING_AIPP_PARAMETERS &&
        (input->role != INPUT_AIPP_PARAMETERS || input->partner == NONE)) {
        return deny(refusal, CODE_INVALID_PARAM,
                    "aclmdlSetInputAIPP takes the index of " AIPP_INPUT_NAME,
                    "input '%.80s' of model '%.80s' does not hold AIPP parameters",
                    tensor_name(network, input), network_name(network));
    }
    *image = setting->kind == SETTING_AIPP ? setting->input : input->partner;
    return true;
}

static bool check_aipp_against_input(const Network *network, uint32_t image, const Aipp *aipp,
                                     Refusal *refusal) {
    const ModelTensor *input = &network->inputs.items[image];
    const char *name = tensor_name(network, input);
    int64_t source_bytes = aipp->count * aipp_source_bytes(&aipp->items[0]);
    if (input->max_source_bytes && source_bytes > input->max_source_bytes) {
        return deny(refusal, CODE_INVALID_PARAM,
                    "compile the model with a larger max_src_image_size",
                    "the source images take %" PRId64 " bytes, and max_src_image_size of input "
                    "'%.80s' is %" PRId64,
                    source_bytes, name, input->max_source_bytes);
    }
    Shape shape = network_input_shape(network, image, NONE);
    int64_t batch = 0;
    ImageSize wanted = {0};
    if (input_has_range(network, input) ||
        !shape_as_image(&shape, input->layout, &batch, &wanted)) {
        return true;
    }
    if (aipp->count != batch) {
        return deny(refusal, CODE_INVALID_PARAM,
                    network->gear_kind == GEARS_BATCH
                        ? "create it for the largest gear, whichever gear is in use"
                        : NULL,
                    "the AIPP object is made for a batch of %u, and input '%.80s' needs %" PRId64,
                    aipp->count, name, batch);
    }
    ImageSize output = aipp_output_size(&aipp->items[0]);
    if (output.width == wanted.width && output.height == wanted.height) {
        return true;
    }
    const char *help = "the output is the source or its crop, plus padding";
    if (aipp_is_unset(&aipp->items[0], AIPP_SET_SOURCE)) {
        help = "call aclmdlSetAIPPSrcImageSize";
    } else if (output.width == wanted.height && output.height == wanted.width) {
        help = "the AIPP setters take the width first";
    } else if (network->gear_kind == GEARS_IMAGE_SIZE) {
        help = "the source must have the size of the largest gear, with no crop or padding";
    }
    return deny(refusal, CODE_INVALID_PARAM, help,
                "AIPP gives images %" PRId64 " wide and %" PRId64
                " high, and input '%.80s' needs them %" PRId64 " wide and %" PRId64 " high",
                output.width, output.height, name, wanted.width, wanted.height);
}

static bool apply_aipp(Dataset *dataset, const Network *network, const ModelSetting *setting,
                       int64_t padded_width_limit, Refusal *refusal) {
    const Aipp *aipp = &setting->aipp;
    uint32_t image = 0;
    if (!aipp_check_ranges(aipp, refusal) || !find_image(network, setting, &image, refusal) ||
        !check_aipp_against_input(network, image, aipp, refusal) ||
        !aipp_check_stages(aipp, padded_width_limit, refusal)) {
        return false;
    }
    if (setting->has_buffer && setting->buffer_bytes < aipp_parameter_bytes(aipp->count)) {
        return deny(refusal, CODE_DYNAMIC_INPUT_LENGTH,
                    "allocate what aclmdlGetInputSizeByIndex reports for the parameter input",
                    "the buffer for the AIPP parameters has %" PRId64
                    " bytes, and a batch of %u needs %" PRId64,
                    setting->buffer_bytes, aipp->count, aipp_parameter_bytes(aipp->count));
    }
    InputChoice *choice = choice_to_change(dataset, image);
    if (!vec_equal(&choice->aipp, aipp)) {
        vec_free(&choice->aipp);
        vec_clone(&choice->aipp, aipp);
        dataset->changes++;
    }
    return true;
}

bool dataset_apply(Dataset *dataset, const Network *network, const ModelSetting *setting,
                   int64_t padded_width_limit, Refusal *refusal) {
    if (setting->kind < SETTING_SHAPE) {
        uint32_t gear = 0;
        if (!gear_select(network, setting, &gear, refusal)) {
            return false;
        }
        dataset->changes += gear != dataset_gear(dataset, network);
        dataset->has_gear = true;
        dataset->gear = gear;
        return true;
    }
    if (setting->input >= network->inputs.count) {
        return deny(refusal, CODE_INVALID_PARAM, NULL,
                    "model '%.80s' has %u input%s, so there is no index %u", network_name(network),
                    network->inputs.count, plural(network->inputs.count), setting->input);
    }
    if (setting->kind != SETTING_SHAPE) {
        return apply_aipp(dataset, network, setting, padded_width_limit, refusal);
    }
    InputChoice *choice = choice_to_change(dataset, setting->input);
    vec_free(&choice->shape);
    vec_clone(&choice->shape, &setting->values);
    choice->has_shape = true;
    return true;
}

/* Choosing a gear, and naming gears in messages. */
#include "model/network/dataset.h"

#include <inttypes.h>

enum { GEAR_VALUE_BYTES = 4, GEARS_LISTED = 24 };

static const char *const KIND_NOUNS[] = {"", "batch", "image size", "dims"};

static void arguments_write(GearKind kind, const Numbers *values, Text *text) {
    if (kind == GEARS_BATCH && values->count == 1) {
        text_add_integer(text, values->items[0]);
    } else if (kind == GEARS_IMAGE_SIZE && values->count == 2) {
        text_printf(text, "%" PRId64 "x%" PRId64, values->items[0], values->items[1]);
    } else {
        sizes_write(values->items, values->count, text);
    }
}

void gear_write(const Network *network, uint32_t gear, Text *text) {
    Numbers arguments = {0};
    network_gear_arguments(network, gear, &arguments);
    arguments_write(network->gear_kind, &arguments, text);
    vec_free(&arguments);
}

void gears_write(const Network *network, Text *text) {
    uint32_t count = network_gear_count(network);
    for (uint32_t gear = 0; gear < count && gear < GEARS_LISTED; gear++) {
        text_add(text, gear ? ", " : "");
        gear_write(network, gear, text);
    }
    if (count > GEARS_LISTED) {
        text_printf(text, " and %u more", count - GEARS_LISTED);
    }
}

static bool refuse_value(const Network *network, const ModelSetting *setting, Code code,
                         const char *help, const char *problem, Refusal *refusal) {
    Text text = {0};
    text_printf(&text, "%s ", KIND_NOUNS[setting->kind]);
    arguments_write((GearKind)setting->kind, &setting->values, &text);
    text_printf(&text, " %s model '%.80s', ", problem, network_name(network));
    if (network->gear_kind == GEARS_NONE) {
        text_add(&text, "which has no gears");
    } else {
        text_printf(&text, "whose %s gears%s are ", KIND_NOUNS[network->gear_kind],
                    network->gear_kind == GEARS_IMAGE_SIZE ? " (height x width)" : "");
        gears_write(network, &text);
    }
    refusal_set(refusal, code, help, "%s", text_string(&text));
    text_free(&text);
    return false;
}

static bool has_zero(const ModelSetting *setting) {
    bool found = setting->values.count == 0;
    for (uint32_t i = 0; setting->kind != SETTING_DIMS && i < setting->values.count; i++) {
        found |= setting->values.items[i] == 0;
    }
    return found;
}

static bool check_buffer(const ModelSetting *setting, uint32_t value_count, Refusal *refusal) {
    int64_t needed_bytes = (int64_t)value_count * GEAR_VALUE_BYTES;
    if (setting->has_buffer && setting->buffer_bytes < needed_bytes) {
        return deny(refusal, CODE_DYNAMIC_INPUT_LENGTH,
                    "allocate what aclmdlGetInputSizeByIndex reports for " GEAR_INPUT_NAME,
                    "the gear's buffer has %" PRId64 " byte%s and needs at least %" PRId64,
                    setting->buffer_bytes, plural(setting->buffer_bytes), needed_bytes);
    }
    return true;
}

/* Picks the values of the open dimensions out of the full list that the dims setter takes. */
static bool pick_open_values(const Network *network, const ModelSetting *setting, Numbers *open,
                             Refusal *refusal) {
    DimsFit fit = network_pick_open_dims(network, &setting->values, open);
    if (fit != DIMS_FIT) {
        return refuse_value(network, setting, CODE_DYNAMIC_INPUT_LENGTH,
                            "give every dimension of every input, the fixed ones too, in the order "
                            "of --input_shape",
                            fit == DIMS_WRONG_COUNT ? "has the wrong number of dimensions for"
                                                    : "changes a fixed dimension of",
                            refusal);
    }
    return true;
}

static const char *off_gear_help(const Network *network, const ModelSetting *setting) {
    static const char *const BY_KIND[] = {
        "compile the model with gears, or leave the call out", "use aclmdlSetDynamicBatchSize",
        "use aclmdlSetDynamicHWSize", "use aclmdlSetInputDynamicDims"};
    if ((GearKind)setting->kind != network->gear_kind) {
        return BY_KIND[network->gear_kind];
    }
    if (setting->kind == SETTING_IMAGE_SIZE && setting->values.count == 2) {
        int64_t swapped[] = {setting->values.items[1], setting->values.items[0]};
        if (network_find_variant(network, &(Numbers){swapped, 2, 2}) != NONE) {
            return "the height comes first";
        }
    }
    return "the runtime does not round up: pad the input to a gear, and set that gear";
}

bool gear_select(const Network *network, const ModelSetting *setting, uint32_t *gear,
                 Refusal *refusal) {
    bool is_dims = setting->kind == SETTING_DIMS;
    bool same_kind = (GearKind)setting->kind == network->gear_kind;
    if (has_zero(setting)) {
        return refuse_value(network, setting, CODE_INVALID_PARAM, NULL, "is not valid for",
                            refusal);
    }
    if (!is_dims && !check_buffer(setting, setting->values.count, refusal)) {
        return false;
    }
    Numbers open = {0};
    bool well_formed = !is_dims || !same_kind || pick_open_values(network, setting, &open, refusal);
    uint32_t found =
        same_kind ? network_find_variant(network, is_dims ? &open : &setting->values) : NONE;
    vec_free(&open);
    if (!well_formed) {
        return false;
    }
    if (found == NONE) {
        return refuse_value(network, setting, CODE_NOT_A_GEAR, off_gear_help(network, setting),
                            "is not a gear of", refusal);
    }
    *gear = found;
    return check_buffer(setting, network->variants.items[found].values.count, refusal);
}

#include "model/network/aipp.h"

#include "model/base/numbers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

const char *const AIPP_FORMAT_WORDS[] = {
    "YUV420SP_U8",  "XRGB8888_U8", "RGB888_U8", "YUV400_U8",   "NC1HWC0DI_FP16",
    "NC1HWC0DI_S8", "ARGB8888_U8", "YUYV_U8",   "YUV422SP_U8", "AYUV444_U8",
    "RAW10",        "RAW12",       "RAW16",     "RAW24",       NULL};

enum { FORMAT_COUNT = COUNT_OF(AIPP_FORMAT_WORDS) - 1 };

const AippSetterInfo AIPP_SETTERS[AIPP_SETTER_COUNT] = {
    {"format", "aclmdlSetAIPPInputFormat", AIPP_FORMAT, AIPP_SOURCE_W, false},
    {"src", "aclmdlSetAIPPSrcImageSize", AIPP_SOURCE_W, AIPP_CSC_ON, false},
    {"csc", "aclmdlSetAIPPCscParams", AIPP_CSC_ON, AIPP_RBUV_SWAP_ON, true},
    {"rbuv_swap", "aclmdlSetAIPPRbuvSwapSwitch", AIPP_RBUV_SWAP_ON, AIPP_AX_SWAP_ON, true},
    {"ax_swap", "aclmdlSetAIPPAxSwapSwitch", AIPP_AX_SWAP_ON, AIPP_CROP_ON, true},
    {"crop", "aclmdlSetAIPPCropParams", AIPP_CROP_ON, AIPP_RESIZE_ON, true},
    {"resize", "aclmdlSetAIPPScfParams", AIPP_RESIZE_ON, AIPP_PAD_ON, true},
    {"pad", "aclmdlSetAIPPPaddingParams", AIPP_PAD_ON, AIPP_MEAN, true},
    {"mean", "aclmdlSetAIPPDtcPixelMean", AIPP_MEAN, AIPP_MIN, false},
    {"min", "aclmdlSetAIPPDtcPixelMin", AIPP_MIN, AIPP_VAR_RECI, false},
    {"var_reci", "aclmdlSetAIPPPixelVarReci", AIPP_VAR_RECI, AIPP_FIELD_COUNT, false},
};

/* In the order of the fields. The odd limits of the matrix are the vendor's. */
static const AippFieldInfo FIELDS[] = {
    {NULL, AIPP_FORMAT, 1, 1, FORMAT_COUNT},
    {"w", AIPP_SOURCE_W, 1, 2, 4096},
    {"h", AIPP_SOURCE_H, 1, 1, 4096},
    {"switch", AIPP_CSC_ON, 1, 0, 1},
    {"matrix", AIPP_CSC_MATRIX, 9, -32677, 32676},
    {"output_bias", AIPP_CSC_OUTPUT_BIAS, 3, 0, 255},
    {"input_bias", AIPP_CSC_INPUT_BIAS, 3, 0, 255},
    {"switch", AIPP_RBUV_SWAP_ON, 1, 0, 1},
    {"switch", AIPP_AX_SWAP_ON, 1, 0, 1},
    {"switch", AIPP_CROP_ON, 1, 0, 1},
    {"x", AIPP_CROP_X, 1, 0, 4095},
    {"y", AIPP_CROP_Y, 1, 0, 4095},
    {"w", AIPP_CROP_W, 1, 1, 4096},
    {"h", AIPP_CROP_H, 1, 1, 4096},
    {"switch", AIPP_RESIZE_ON, 1, 0, 1},
    {"from_w", AIPP_RESIZE_FROM_W, 1, 16, 4096},
    {"from_h", AIPP_RESIZE_FROM_H, 1, 16, 4096},
    {"w", AIPP_RESIZE_W, 1, 16, 1920},
    {"h", AIPP_RESIZE_H, 1, 16, 4096},
    {"switch", AIPP_PAD_ON, 1, 0, 1},
    {"top", AIPP_PAD_TOP, 1, 0, 32},
    {"bottom", AIPP_PAD_BOTTOM, 1, 0, 32},
    {"left", AIPP_PAD_LEFT, 1, 0, 32},
    {"right", AIPP_PAD_RIGHT, 1, 0, 32},
    {NULL, AIPP_MEAN, 4, 0, 255},
    {NULL, AIPP_MIN, 4, 0, 255},
    {NULL, AIPP_VAR_RECI, 4, -65504, 65504},
};

const AippFieldInfo *aipp_field_info(AippField field) {
    const AippFieldInfo *info = FIELDS;
    while (field >= info->first + info->count) {
        info++;
    }
    return info;
}

AippImage aipp_image_default(void) {
    AippImage image = {{0}};
    for (int field = AIPP_VAR_RECI; field < AIPP_FIELD_COUNT; field++) {
        image.fields[field] = 1;
    }
    return image;
}

Aipp aipp_create(uint32_t batch) {
    Aipp aipp = {0};
    for (uint32_t i = 0; i < batch; i++) {
        vec_push(&aipp, aipp_image_default());
    }
    return aipp;
}

/* How many of the setter's values count. */
static uint32_t live_value_count(const AippSetterInfo *setter, const float *values) {
    return setter->has_switch && values[0] == 0 ? 1 : setter->end - setter->first;
}

static bool check_values(const AippSetterInfo *setter, const float *values, Refusal *refusal) {
    const AippFieldInfo *info = aipp_field_info(setter->first);
    for (uint32_t i = 0; i < live_value_count(setter, values); i++) {
        info += setter->first + i == info->first + info->count;
        /* Written this way round to refuse NaN too. */
        if (!(values[i] >= (float)info->least && values[i] <= (float)info->most)) {
            return deny(refusal, CODE_INVALID_PARAM, NULL, "%s%s%s is %.9g, and %s takes %d to %d",
                        setter->key, info->key ? " " : "", info->key ? info->key : "",
                        (double)values[i], setter->api, info->least, info->most);
        }
    }
    return true;
}

bool aipp_set(Aipp *aipp, AippSetter setter, const float *values, uint64_t image,
              Refusal *refusal) {
    const AippSetterInfo *info = &AIPP_SETTERS[setter];
    bool for_one = setter >= AIPP_SET_CROP;
    if (for_one && image >= aipp->count) {
        return deny(refusal, CODE_INVALID_PARAM, NULL,
                    "batch index %" PRIu64 " is outside an AIPP object made for a batch of %u",
                    image, aipp->count);
    }
    if (!check_values(info, values, refusal)) {
        return false;
    }
    for (uint64_t i = for_one ? image : 0; i < (for_one ? image + 1 : aipp->count); i++) {
        memcpy(&aipp->items[i].fields[info->first], values,
               live_value_count(info, values) * sizeof *values);
    }
    return true;
}

int aipp_format_find(const char *word) {
    word += strncasecmp(word, "ACL_", 4) == 0 ? 4 : 0;
    for (int i = 0; i < FORMAT_COUNT; i++) {
        if (strcasecmp(word, AIPP_FORMAT_WORDS[i]) == 0) {
            return i + 1;
        }
    }
    return 0;
}

const char *aipp_format_word(int64_t format) {
    return format > 0 && format <= FORMAT_COUNT ? AIPP_FORMAT_WORDS[format - 1] : NULL;
}

bool aipp_is_unset(const AippImage *image, AippSetter setter) {
    const AippSetterInfo *info = &AIPP_SETTERS[setter];
    const float *values = &image->fields[info->first];
    for (uint32_t i = 0; i < live_value_count(info, values); i++) {
        if (values[i] != (float)(setter == AIPP_SET_VAR_RECI)) {
            return false;
        }
    }
    return true;
}

bool aipp_check_ranges(const Aipp *aipp, Refusal *refusal) {
    if (aipp->count == 0) {
        return deny(refusal, CODE_INVALID_PARAM, NULL,
                    "there is no AIPP object: aclmdlCreateAIPP returns NULL for a batch of 0");
    }
    vec_each (i, aipp) {
        for (AippSetter setter = 0; setter < AIPP_SETTER_COUNT; setter++) {
            const AippSetterInfo *info = &AIPP_SETTERS[setter];
            if (!aipp_is_unset(&aipp->items[i], setter) &&
                !check_values(info, &aipp->items[i].fields[info->first], refusal)) {
                return false;
            }
        }
    }
    return true;
}

static ImageSize size_at(const AippImage *image, AippField width_field) {
    return (ImageSize){aipp_whole(image, width_field), aipp_whole(image, width_field + 1)};
}

int64_t aipp_source_bytes(const AippImage *image) {
    static const int64_t HALF_BYTES[FORMAT_COUNT + 1] = {0, 3, 8, 6, 2, 0, 0, 8,
                                                         4, 4, 8, 4, 4, 4, 8};
    ImageSize source = size_at(image, AIPP_SOURCE_W);
    int64_t format = aipp_whole(image, AIPP_FORMAT);
    bool is_known = aipp_format_word(format) && source.width > 0 && source.height > 0;
    return is_known ? source.width * source.height * HALF_BYTES[format] / 2 : 0;
}

ImageSize aipp_read_size(const AippImage *image) {
    return size_at(image, aipp_whole(image, AIPP_CROP_ON) ? AIPP_CROP_W : AIPP_SOURCE_W);
}

ImageSize aipp_output_size(const AippImage *image) {
    ImageSize size =
        aipp_whole(image, AIPP_RESIZE_ON) ? size_at(image, AIPP_RESIZE_W) : aipp_read_size(image);
    if (aipp_whole(image, AIPP_PAD_ON)) {
        size.width += aipp_whole(image, AIPP_PAD_LEFT) + aipp_whole(image, AIPP_PAD_RIGHT);
        size.height += aipp_whole(image, AIPP_PAD_TOP) + aipp_whole(image, AIPP_PAD_BOTTOM);
    }
    return size;
}

static void default_size(AippImage *image, AippField width_field, ImageSize size) {
    float *fields = &image->fields[width_field];
    fields[0] = fields[0] != 0 ? fields[0] : (float)min64(size.width, AIPP_VALUE_LIMIT);
    fields[1] = fields[1] != 0 ? fields[1] : (float)min64(size.height, AIPP_VALUE_LIMIT);
}

AippImage aipp_with_model_size(const AippImage *image, ImageSize model_size) {
    AippImage whole = *image;
    bool crops = aipp_whole(image, AIPP_CROP_ON);
    if (!aipp_whole(image, AIPP_PAD_ON)) {
        default_size(&whole, crops ? AIPP_CROP_W : AIPP_SOURCE_W, model_size);
    }
    return whole;
}

static bool check_source(const AippImage *image, Refusal *refusal) {
    int64_t format = aipp_whole(image, AIPP_FORMAT);
    ImageSize source = size_at(image, AIPP_SOURCE_W);
    if (format < AIPP_YUV420SP || format > AIPP_YUV400) {
        return deny(refusal, CODE_INVALID_PARAM,
                    "give aclmdlSetAIPPInputFormat YUV420SP_U8, XRGB8888_U8, RGB888_U8 or "
                    "YUV400_U8",
                    format ? "AIPP cannot read the format %s" : "the AIPP input format is %s",
                    format ? AIPP_FORMAT_WORDS[format - 1] : "not set");
    }
    if (format == AIPP_YUV400 && aipp_whole(image, AIPP_CSC_ON)) {
        return deny(refusal, CODE_INVALID_PARAM, "turn colour conversion off",
                    "colour conversion is on, and YUV400_U8 has no colour");
    }
    if (!source.width || !source.height) {
        return deny(refusal, CODE_INVALID_PARAM, "call aclmdlSetAIPPSrcImageSize",
                    "the AIPP source size is not set");
    }
    if (format == AIPP_YUV420SP && (source.width % 2 || source.height % 2)) {
        return deny(refusal, CODE_INVALID_PARAM, NULL,
                    "a YUV420SP_U8 source must have an even width and height, not %" PRId64
                    " and %" PRId64,
                    source.width, source.height);
    }
    return true;
}

static bool check_crop(const AippImage *image, const char *which, Refusal *refusal) {
    ImageSize source = size_at(image, AIPP_SOURCE_W);
    ImageSize start = size_at(image, AIPP_CROP_X);
    ImageSize size = size_at(image, AIPP_CROP_W);
    bool too_wide = start.width + size.width > source.width;
    if (too_wide || start.height + size.height > source.height) {
        return deny(refusal, CODE_INVALID_PARAM, NULL,
                    "the crop%s ends at %s %" PRId64 ", and the source has only %" PRId64, which,
                    too_wide ? "column" : "row",
                    too_wide ? start.width + size.width : start.height + size.height,
                    too_wide ? source.width : source.height);
    }
    if (aipp_whole(image, AIPP_FORMAT) == AIPP_YUV420SP && (start.width % 2 || start.height % 2)) {
        return deny(refusal, CODE_INVALID_PARAM, NULL,
                    "the crop%s starts at x %" PRId64 ", y %" PRId64
                    ", and with YUV420SP_U8 both must be even",
                    which, start.width, start.height);
    }
    return true;
}

static bool check_image(const Aipp *aipp, uint32_t index, int64_t padded_width_limit,
                        Refusal *refusal) {
    const AippImage *image = &aipp->items[index];
    ImageSize output = aipp_output_size(image);
    ImageSize first = aipp_output_size(&aipp->items[0]);
    char which[32] = "";
    if (index) {
        snprintf(which, sizeof which, " of image %u", index);
    }
    if (aipp_whole(image, AIPP_RESIZE_ON)) {
        return deny(refusal, CODE_INVALID_PARAM, "scale the image beforehand, or crop it",
                    "resize%s is on: its setter accepts that, but no chip applies it", which);
    }
    if (aipp_whole(image, AIPP_CROP_ON) && !check_crop(image, which, refusal)) {
        return false;
    }
    if (aipp_whole(image, AIPP_PAD_ON) && padded_width_limit && output.width > padded_width_limit) {
        return deny(refusal, CODE_INVALID_PARAM, NULL,
                    "the padded width%s is %" PRId64 ", and may be at most %" PRId64, which,
                    output.width, padded_width_limit);
    }
    if (output.width != first.width || output.height != first.height) {
        return deny(refusal, CODE_INVALID_PARAM, "set crop and padding for every batch index",
                    "AIPP makes image %u %" PRId64 " wide and %" PRId64
                    " high; like image 0 it must be %" PRId64 " wide and %" PRId64 " high",
                    index, output.width, output.height, first.width, first.height);
    }
    return true;
}

bool aipp_check_stages(const Aipp *aipp, int64_t padded_width_limit, Refusal *refusal) {
    if (!check_source(&aipp->items[0], refusal)) {
        return false;
    }
    vec_each (i, aipp) {
        if (!check_image(aipp, i, padded_width_limit, refusal)) {
            return false;
        }
    }
    return true;
}

/* The parameters of AIPP, the image preprocessing that runs before a model: what aclmdlAIPP holds,
 * its setters with their ranges, and the checks that do not depend on a model. */
#pragma once

#include "model/base/vec.h"
#include "model/network/refusal.h"

enum {
    AIPP_BATCH_LIMIT = 4096,
    AIPP_VALUE_LIMIT = 1 << 24 /* no field is further from 0, even a wrong one */
};

/* The values of aclAippInputFormat that can be applied. */
enum { AIPP_YUV420SP = 1, AIPP_XRGB8888, AIPP_RGB888, AIPP_YUV400 };

/* NULL-terminated; a format's word is at its value - 1. */
extern const char *const AIPP_FORMAT_WORDS[];

/* In the order of the setters' arguments. */
typedef enum {
    AIPP_FORMAT,
    AIPP_SOURCE_W,
    AIPP_SOURCE_H,
    AIPP_CSC_ON,
    AIPP_CSC_MATRIX,                            /* 9, by rows */
    AIPP_CSC_OUTPUT_BIAS = AIPP_CSC_MATRIX + 9, /* 3 */
    AIPP_CSC_INPUT_BIAS = AIPP_CSC_OUTPUT_BIAS + 3,
    AIPP_RBUV_SWAP_ON = AIPP_CSC_INPUT_BIAS + 3,
    AIPP_AX_SWAP_ON,
    AIPP_CROP_ON,
    AIPP_CROP_X,
    AIPP_CROP_Y,
    AIPP_CROP_W,
    AIPP_CROP_H,
    AIPP_RESIZE_ON,
    AIPP_RESIZE_FROM_W,
    AIPP_RESIZE_FROM_H,
    AIPP_RESIZE_W,
    AIPP_RESIZE_H,
    AIPP_PAD_ON,
    AIPP_PAD_TOP,
    AIPP_PAD_BOTTOM,
    AIPP_PAD_LEFT,
    AIPP_PAD_RIGHT,
    AIPP_MEAN, /* 4 channels, as are the next two */
    AIPP_MIN = AIPP_MEAN + 4,
    AIPP_VAR_RECI = AIPP_MIN + 4,
    AIPP_FIELD_COUNT = AIPP_VAR_RECI + 4
} AippField;

typedef enum {
    AIPP_SET_FORMAT,
    AIPP_SET_SOURCE,
    AIPP_SET_CSC,
    AIPP_SET_RBUV_SWAP,
    AIPP_SET_AX_SWAP,
    AIPP_SET_CROP, /* from here on, a setter is for one image */
    AIPP_SET_RESIZE,
    AIPP_SET_PAD,
    AIPP_SET_MEAN,
    AIPP_SET_MIN,
    AIPP_SET_VAR_RECI,
    AIPP_SETTER_COUNT
} AippSetter;

typedef struct {
    const char *key; /* in scenarios */
    const char *api;
    AippField first, end;
    bool has_switch; /* the first field; while it is 0 the others are neither checked nor kept */
} AippSetterInfo;

extern const AippSetterInfo AIPP_SETTERS[AIPP_SETTER_COUNT];

/* Neighbouring fields with one meaning and range. */
typedef struct {
    const char *key; /* in scenarios, inside the setter's; NULL if it is the setter's only one */
    AippField first;
    uint32_t count;
    int32_t least, most;
} AippFieldInfo;

const AippFieldInfo *aipp_field_info(AippField field);

/* A float holds every whole number that is in range exactly. */
typedef struct {
    float fields[AIPP_FIELD_COUNT];
} AippImage;

/* One item per image of the batch. Each repeats the fields that the whole batch shares. */
typedef VEC(AippImage) Aipp;

typedef struct {
    int64_t width, height;
} ImageSize;

/* All zeros, except that var_reci is 1. */
AippImage aipp_image_default(void);
/* As aclmdlCreateAIPP, for a batch of at most AIPP_BATCH_LIMIT. Free it with vec_free. */
Aipp aipp_create(uint32_t batch);
/* As aclmdlSetAIPP...: `values` are its arguments in order, the switch first. The setters for the
 * whole batch ignore `image`. */
bool aipp_set(Aipp *aipp, AippSetter setter, const float *values, uint64_t image, Refusal *refusal);

/* Takes a word of AIPP_FORMAT_WORDS in either case, with or without ACL_. 0 if it is unknown. */
int aipp_format_find(const char *word);
/* NULL if the value is no format. */
const char *aipp_format_word(int64_t format);
/* Whether the setter's fields are as in a new object. */
bool aipp_is_unset(const AippImage *image, AippSetter setter);
/* Whether the setters could have made this object. */
bool aipp_check_ranges(const Aipp *aipp, Refusal *refusal);
/* The checks on applying an object that need no model. A `padded_width_limit` of 0 is none. */
bool aipp_check_stages(const Aipp *aipp, int64_t padded_width_limit, Refusal *refusal);

static inline int64_t aipp_whole(const AippImage *image, AippField field) {
    return (int64_t)image->fields[field];
}

/* Of one image; 0 while the format or the size is unset or wrong. */
int64_t aipp_source_bytes(const AippImage *image);
/* What is read from the source: the crop, or all of it. */
ImageSize aipp_read_size(const AippImage *image);
ImageSize aipp_output_size(const AippImage *image);
/* In static AIPP a source or crop size of 0 stands for the model's. This writes those out. */
AippImage aipp_with_model_size(const AippImage *image, ImageSize model_size);

/* As aclmdlGetAippDataSize. */
static inline int64_t aipp_parameter_bytes(int64_t batch) { return 64 + 96 * batch; }

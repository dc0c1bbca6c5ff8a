/* A compiled model as the runtime describes it: inputs, outputs, gears and AIPP, with how long it
 * takes. "Network" keeps it apart from the cost model. */
#pragma once

#include "model/base/names.h"
#include "model/base/numbers.h"
#include "model/network/aipp.h"
#include "model/network/shape.h"

#define GEAR_INPUT_NAME "ascend_mbatch_shape_data"
#define AIPP_INPUT_NAME "ascend_dynamic_aipp_data"

/* The values are the vendor's type ids. */
typedef enum { GEARS_NONE, GEARS_BATCH, GEARS_IMAGE_SIZE, GEARS_DIMS } GearKind;

/* The first four have the values of aclmdlInputAippType. The compiler adds the last two. */
typedef enum {
    INPUT_PLAIN,
    INPUT_STATIC_AIPP,
    INPUT_DYNAMIC_AIPP,
    INPUT_AIPP_PARAMETERS,
    INPUT_GEAR
} InputRole;

typedef struct {
    Name name; /* in Network.names */
    DataType type;
    ModelLayout layout;
    Shape shape;         /* as the network takes it, which is after AIPP */
    Shape outer_shape;   /* what aclmdlGetInputDims gives, where an .om file says otherwise */
    int64_t given_bytes; /* 0 leaves it to the shape */
    InputRole role;
    bool implied;             /* added by network_complete */
    uint32_t partner;         /* dynamic AIPP: from image to parameter input and back; else NONE */
    int64_t max_source_bytes; /* dynamic AIPP: max_src_image_size, or 0 for no limit */
    AippImage static_aipp;
} ModelTensor;

typedef VEC(ModelTensor) ModelTensors;

/* A gear or, in a model with shape ranges, a shape that has been timed. */
typedef struct {
    Numbers values;      /* N; H and W; or one for each dimension that is not fixed */
    int64_t duration_ns; /* NO_TIME if it was not measured */
} ShapeVariant;

/* An output's shape at one gear. */
typedef struct {
    uint32_t gear, output;
    Shape shape;
} GearOutput;

/* Zero-initialise it, fill it in, and call network_complete. */
typedef struct Network {
    Names names;
    Name name;
    ModelTensors inputs, outputs;
    GearKind gear_kind;
    VEC(ShapeVariant) variants;
    VEC(GearOutput) gear_outputs;
    Ids shape_order;  /* the data inputs, in the order of ATC's --input_shape */
    uint32_t largest; /* in `variants`; NONE without gears */
    bool has_duration;
    int64_t duration_ns; /* at the largest gear or shape */
    int64_t work_bytes, weight_bytes;
    int64_t streams, events;
    bool compiled; /* it comes from an .om file, so ATC has accepted it */
} Network;

/* NULL-terminated: "none", "batch", "image_size", "dims". */
extern const char *const GEAR_KIND_WORDS[];

/* A plain tensor with no dimensions; the pointer is good until the next addition. */
ModelTensor *network_add_tensor(Network *network, ModelTensors *tensors, const char *name);
/* Checks that shapes and gears fit together and adds the inputs that the compiler would. The error
 * names no place. Calling it again changes nothing. */
bool network_complete(Network *network, Error *error);
Network network_clone(const Network *network);
void network_free(Network *network);

static inline const char *network_name(const Network *network) {
    return names_text(&network->names, network->name);
}

static inline const char *tensor_name(const Network *network, const ModelTensor *tensor) {
    return names_text(&network->names, tensor->name);
}

static inline bool input_is_data(const ModelTensor *input) {
    return input->role <= INPUT_DYNAMIC_AIPP;
}

static inline bool input_has_aipp(const ModelTensor *input) {
    return input->role == INPUT_STATIC_AIPP || input->role == INPUT_DYNAMIC_AIPP;
}

static inline uint32_t network_gear_count(const Network *network) {
    return network->gear_kind == GEARS_NONE ? 0 : network->variants.count;
}

/* The position of the tensor with that name, or NONE. */
uint32_t network_find_tensor(const Network *network, const ModelTensors *tensors, const char *name);
/* The first gear or timed shape with those values, or NONE. */
uint32_t network_find_variant(const Network *network, const Numbers *values);
uint32_t network_count_inputs(const Network *network, InputRole role);
/* Whether the model has no gears and the input's shape is chosen at run time. */
bool input_has_range(const Network *network, const ModelTensor *input);
bool network_has_ranges(const Network *network);

/* As aclmdlGetInputDims: read each dimension with dimension_size. */
const Shape *network_outer_shape(const ModelTensor *input);
/* With a `variant` of NONE: the largest gear, or the shape as declared. */
Shape network_input_shape(const Network *network, uint32_t input, uint32_t variant);
/* As aclmdlGetCurOutputDims. A dimension that the description does not settle stays open. */
Shape network_output_shape(const Network *network, uint32_t output, uint32_t gear);
/* As aclmdlGet...SizeByIndex: for the largest gear or range, and 0 if there is no limit. */
int64_t network_input_bytes(const Network *network, uint32_t input);
int64_t network_output_bytes(const Network *network, uint32_t output);
/* The samples in one execution: the first dimension of the first input, unless that is a vector. */
int64_t network_batch(const Network *network, uint32_t variant);
/* Elements in all data inputs: the measure of a variant's work. */
int64_t network_elements(const Network *network, uint32_t variant);

/* Replaces the list with the gear as its setter takes it and its query returns it. For dims that
 * is every dimension of every input. */
void network_gear_arguments(const Network *network, uint32_t gear, Numbers *arguments);

typedef enum { DIMS_FIT, DIMS_WRONG_COUNT, DIMS_CHANGE_FIXED } DimsFit;

/* The reverse: from every dimension of every input, appends those that are not fixed. */
DimsFit network_pick_open_dims(const Network *network, const Numbers *dims, Numbers *open);

/* The batch and size of an image input; false unless it is NCHW or NHWC and they are fixed. */
bool shape_as_image(const Shape *shape, ModelLayout layout, int64_t *batch, ImageSize *size);

/* The width follows it. */
static inline uint32_t image_height_axis(ModelLayout layout) {
    return layout == LAYOUT_NHWC ? 1 : 2;
}

/* What a program chooses before it executes a model (a gear, shapes, AIPP parameters) and the
 * runtime's rules for those choices. The choices belong to an input dataset, and last until they
 * are made again. The order of the checks, and so the code, follows the vendor's graph engine. */
#pragma once

#include "model/network/network.h"

typedef enum {
    SETTING_BATCH = GEARS_BATCH,           /* aclmdlSetDynamicBatchSize */
    SETTING_IMAGE_SIZE = GEARS_IMAGE_SIZE, /* aclmdlSetDynamicHWSize */
    SETTING_DIMS = GEARS_DIMS,             /* aclmdlSetInputDynamicDims */
    SETTING_SHAPE,                         /* aclmdlSetDatasetTensorDesc */
    SETTING_AIPP,                          /* aclmdlSetAIPPByInputIndex: `input` is the image */
    SETTING_AIPP_PARAMETERS                /* aclmdlSetInputAIPP: `input` is the added input */
} SettingKind;

/* The arguments of one setter, right or wrong. */
typedef struct ModelSetting {
    SettingKind kind;
    uint32_t input; /* the gear setters leave it at 0 */
    Numbers values; /* the batch; height and width; the dims; or a shape */
    Aipp aipp;
    bool has_buffer;      /* else the buffer that the setter writes to is large enough */
    int64_t buffer_bytes; /* with has_buffer */
} ModelSetting;

ModelSetting setting_clone(const ModelSetting *setting);
bool setting_equal(const ModelSetting *a, const ModelSetting *b);
uint64_t setting_hash(const ModelSetting *setting);
void setting_free(ModelSetting *setting);
/* How many blocking copies to the device the setter makes. */
int64_t setting_copy_count(const Network *network, const ModelSetting *setting);

typedef struct {
    Numbers shape; /* with has_shape */
    bool has_shape;
    Aipp aipp; /* empty until it is set */
} InputChoice;

/* Zero-initialise it. */
typedef struct {
    bool has_gear;
    uint32_t gear;
    VEC(InputChoice) inputs; /* by input, as far as it goes */
    uint32_t changes;        /* settings that altered the gear or AIPP parameters on the device */
} Dataset;

void dataset_free(Dataset *dataset);

/* Makes the choice, or refuses it as the runtime would. A `padded_width_limit` of 0 is none. */
bool dataset_apply(Dataset *dataset, const Network *network, const ModelSetting *setting,
                   int64_t padded_width_limit, Refusal *refusal);
/* The gear that an execution would use: the largest if none is set, NONE without gears. */
uint32_t dataset_gear(const Dataset *dataset, const Network *network);
const InputChoice *dataset_choice(const Dataset *dataset, uint32_t input);
/* The input's shape in such an execution. */
Shape dataset_input_shape(const Dataset *dataset, const Network *network, uint32_t input);

/* The gear that a gear setter's arguments name, with the setter's checks. */
bool gear_select(const Network *network, const ModelSetting *setting, uint32_t *gear,
                 Refusal *refusal);
/* "1, 4, 8", "224x224, 448x448" or "[1, 16], [1, 32]", as the setter takes them. */
void gear_write(const Network *network, uint32_t gear, Text *text);
void gears_write(const Network *network, Text *text);

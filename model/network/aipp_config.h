/* Reads the AIPP configuration that ATC takes with --insert_op_conf: protobuf text, with one
 * `aipp_op` block per input. */
#pragma once

#include "model/network/network.h"

typedef struct {
    uint32_t line;
    bool dynamic;
    int64_t input_rank; /* which data input, from 0 */
    char input_name[128];
    int64_t max_source_bytes; /* dynamic */
    AippImage image;          /* static */
} AippBlock;

typedef VEC(AippBlock) AippConfig;

typedef struct {
    const char *name;
    AippField field;
} AippConfigKey;

/* The keys of static AIPP; ends with a NULL name. */
extern const AippConfigKey AIPP_CONFIG_KEYS[];

/* A block with no keys: unlike a new aclmdlAIPP, it has a matrix and biases. */
AippImage aipp_config_default(void);

/* Whether the text starts with such a block. */
bool aipp_config_recognise(const char *text);
/* Append to `config`. Free it with vec_free either way. */
bool aipp_config_parse(AippConfig *config, const char *path, const char *text, Error *error);
bool aipp_config_load(AippConfig *config, const char *path, Error *error);

void aipp_block_apply(const AippBlock *block, ModelTensor *input);
/* Gives each block to its input, before network_complete. */
bool aipp_config_apply(const AippConfig *config, const char *path, Network *network, Error *error);

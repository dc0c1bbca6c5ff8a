#include "model/network/aipp_config.h"

#include "model/base/input_file.h"
#include "model/base/suggest.h"
#include "model/base/units.h"
#include "model/base/utf8.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { FILE_LIMIT_BYTES = 1 << 20 };

#define THREE(prefix, first)                                                                       \
    {prefix "0", first}, {prefix "1", (first) + 1}, { prefix "2", (first) + 2 }
#define FOUR(prefix, first)                                                                        \
    THREE(prefix, first), { prefix "3", (first) + 3 }

const AippConfigKey AIPP_CONFIG_KEYS[] = {
    {"input_format", AIPP_FORMAT},
    {"src_image_size_w", AIPP_SOURCE_W},
    {"src_image_size_h", AIPP_SOURCE_H},
    {"csc_switch", AIPP_CSC_ON},
    THREE("matrix_r0c", AIPP_CSC_MATRIX),
    THREE("matrix_r1c", AIPP_CSC_MATRIX + 3),
    THREE("matrix_r2c", AIPP_CSC_MATRIX + 6),
    THREE("output_bias_", AIPP_CSC_OUTPUT_BIAS),
    THREE("input_bias_", AIPP_CSC_INPUT_BIAS),
    {"rbuv_swap_switch", AIPP_RBUV_SWAP_ON},
    {"ax_swap_switch", AIPP_AX_SWAP_ON},
    {"crop", AIPP_CROP_ON},
    {"load_start_pos_w", AIPP_CROP_X},
    {"load_start_pos_h", AIPP_CROP_Y},
    {"crop_size_w", AIPP_CROP_W},
    {"crop_size_h", AIPP_CROP_H},
    {"resize", AIPP_RESIZE_ON},
    {"resize_output_w", AIPP_RESIZE_W},
    {"resize_output_h", AIPP_RESIZE_H},
    {"padding", AIPP_PAD_ON},
    {"top_padding_size", AIPP_PAD_TOP},
    {"bottom_padding_size", AIPP_PAD_BOTTOM},
    {"left_padding_size", AIPP_PAD_LEFT},
    {"right_padding_size", AIPP_PAD_RIGHT},
    FOUR("mean_chn_", AIPP_MEAN),
    FOUR("min_chn_", AIPP_MIN),
    FOUR("var_reci_chn_", AIPP_VAR_RECI),
    {NULL, 0},
};

enum { KEY_MODE, KEY_RANK, KEY_NAME, KEY_MAX_SOURCE };

/* After the first four come keys that change neither sizes nor time. */
static const char *const OTHER_KEYS[] = {
    "aipp_mode",        "related_input_rank", "related_input_name", "max_src_image_size",
    "padding_value",    "cpadding_value",     "support_rotation",   "rotation_angle",
    "single_line_mode", "raw_rgbir_to_f16_n", "input_edge_idx",     NULL};

AippImage aipp_config_default(void) {
    static const float CSC[] = {298, 516, 0,   298, -100, -208, 298, 0,
                                409, 16,  128, 128, 16,   128,  128};
    AippImage image = aipp_image_default();
    memcpy(&image.fields[AIPP_CSC_MATRIX], CSC, sizeof CSC);
    return image;
}

typedef struct {
    const char *path, *at;
    uint32_t line;
    Error *error;
    char token[128]; /* "" at the end */
} Lexer;

#define lexer_fail(lexer, ...) fail_at((lexer)->error, (lexer)->path, (lexer)->line, __VA_ARGS__)

/* Web pages and Chinese keyboards leave no-break, zero-width and full-width spaces. */
static bool is_space(uint32_t code) {
    return (code && code <= ' ') || code == ',' || code == ';' || code == 0xa0 || code == 0x200b ||
           code == 0x3000 || code == 0xfeff;
}

static void skip_blanks(Lexer *lexer) {
    for (;;) {
        lexer->at += *lexer->at == '#' ? strcspn(lexer->at, "\r\n") : 0;
        const char *next = lexer->at;
        if (!*next || !is_space(utf8_next(&next))) {
            return;
        }
        lexer->line += *lexer->at == '\n' || (*lexer->at == '\r' && *next != '\n');
        lexer->at = next;
    }
}

static size_t token_length(const char *start) {
    if (*start && strchr("{}:", *start)) {
        return 1;
    }
    const char *end = start;
    while (*end && !strchr("{}:#", *end)) {
        const char *next = end;
        if (is_space(utf8_next(&next))) {
            break;
        }
        end = next;
    }
    return (size_t)(end - start);
}

static const char *next_token(Lexer *lexer) {
    skip_blanks(lexer);
    const char *start = lexer->at;
    bool quoted = *start == '"' || *start == '\'';
    size_t length = quoted ? strcspn(++start, "\"'\r\n") : token_length(start);
    snprintf(lexer->token, sizeof lexer->token, "%.*s", (int)length, start);
    lexer->at = start + length + (quoted && (start[length] == '"' || start[length] == '\''));
    return lexer->token;
}

static bool read_switch(const Lexer *lexer, const char *key, float *value) {
    static const char *const WORDS[] = {"false", "true", "0", "1", "f", "t"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (strcasecmp(lexer->token, WORDS[i]) == 0) {
            *value = (float)(i % 2);
            return true;
        }
    }
    return lexer_fail(lexer, "%s: '%s' is neither true nor false", key, lexer->token);
}

static bool read_field(const Lexer *lexer, const AippConfigKey *key, AippImage *image) {
    const AippFieldInfo *info = aipp_field_info(key->field);
    float *field = &image->fields[key->field];
    if (info->most == 1) {
        return read_switch(lexer, key->name, field);
    }
    if (key->field == AIPP_FORMAT && aipp_format_find(lexer->token)) {
        *field = (float)aipp_format_find(lexer->token);
        return true;
    }
    char *end = NULL;
    double value = strtod(lexer->token, &end);
    if (end == lexer->token || (*end && strcasecmp(end, "f") != 0) || !isfinite(value)) {
        (void)lexer_fail(lexer, "%s: '%s' is not a %s", key->name, lexer->token,
                         key->field == AIPP_FORMAT ? "format" : "number");
        if (key->field == AIPP_FORMAT) {
            suggest_among(lexer->error, lexer->token, AIPP_FORMAT_WORDS);
        }
        return false;
    }
    /* A size of 0 stands for the model's. */
    if (value != 0 && (value < info->least || value > info->most)) {
        return lexer_fail(lexer, "%s: %s is outside %d to %d", key->name, lexer->token, info->least,
                          info->most);
    }
    if (key->field < AIPP_MIN && value != floor(value)) {
        return lexer_fail(lexer, "%s: %s is not a whole number", key->name, lexer->token);
    }
    *field = (float)value;
    return true;
}

static bool read_other(const Lexer *lexer, int key, AippBlock *block) {
    static const char *const MODES[] = {"static", "dynamic", NULL};
    if (key == KEY_MODE && choice_index(MODES, lexer->token) < 0) {
        return lexer_fail(lexer, "aipp_mode must be static or dynamic, not '%s'", lexer->token);
    }
    if (key == KEY_MODE) {
        block->dynamic = string_equal(lexer->token, "dynamic");
    } else if (key == KEY_NAME) {
        snprintf(block->input_name, sizeof block->input_name, "%s", lexer->token);
    } else if (key == KEY_RANK || key == KEY_MAX_SOURCE) {
        int64_t *value = key == KEY_RANK ? &block->input_rank : &block->max_source_bytes;
        if (quantity_parse(QUANTITY_COUNT, lexer->token, value) || *value > UINT32_MAX) {
            return lexer_fail(lexer, "%s: '%s' is not a whole number of 32 bits", OTHER_KEYS[key],
                              lexer->token);
        }
    }
    return true;
}

static bool refuse_key(const Lexer *lexer) {
    Suggestion suggestion = {.typed = lexer->token};
    for (const AippConfigKey *key = AIPP_CONFIG_KEYS; key->name; key++) {
        suggestion_offer(&suggestion, key->name);
    }
    for (const char *const *key = OTHER_KEYS; *key; key++) {
        suggestion_offer(&suggestion, *key);
    }
    (void)lexer_fail(lexer, "unknown key '%s' in aipp_op", lexer->token);
    if (strstr(lexer->token, "：")) {
        error_add_help(lexer->error, "a key ends with a plain colon");
    } else {
        suggestion_add_help(&suggestion, lexer->error);
    }
    return false;
}

/* The key is the current token. `seen` has a bit for each key. */
static bool read_pair(Lexer *lexer, AippBlock *block, uint64_t *seen) {
    _Static_assert(COUNT_OF(OTHER_KEYS) + COUNT_OF(AIPP_CONFIG_KEYS) <= 64, "too many keys");
    const AippConfigKey *key = AIPP_CONFIG_KEYS;
    while (key->name && !string_equal(key->name, lexer->token)) {
        key++;
    }
    int other = choice_index(OTHER_KEYS, lexer->token);
    if (!key->name && other < 0) {
        return refuse_key(lexer);
    }
    const char *name = key->name ? key->name : OTHER_KEYS[other];
    uint64_t bit = UINT64_C(1) << (key->name ? COUNT_OF(OTHER_KEYS) + (key - AIPP_CONFIG_KEYS)
                                             : (size_t)other);
    if (*seen & bit) {
        return lexer_fail(lexer, "'%s' is given twice", name);
    }
    *seen |= bit;
    uint32_t line = lexer->line;
    if (!string_equal(next_token(lexer), ":") || !*next_token(lexer) ||
        strchr("{}:", *lexer->token)) {
        return fail_at(lexer->error, lexer->path, line, "'%s' needs a colon and a value", name);
    }
    return key->name ? read_field(lexer, key, &block->image) : read_other(lexer, other, block);
}

static bool read_block(Lexer *lexer, AippBlock *block) {
    *block = (AippBlock){.line = lexer->line, .image = aipp_config_default()};
    if (string_equal(next_token(lexer), ":")) {
        next_token(lexer);
    }
    if (!string_equal(lexer->token, "{")) {
        return lexer_fail(lexer, "'{' must follow aipp_op");
    }
    uint64_t seen = 0;
    while (*next_token(lexer) && !string_equal(lexer->token, "}")) {
        if (!read_pair(lexer, block, &seen)) {
            return false;
        }
    }
    const char *missing = NULL;
    if (!*lexer->token) {
        missing = "its closing '}'";
    } else if (!(seen & 1U << KEY_MODE)) {
        missing = "'aipp_mode'";
    } else if (block->dynamic && !block->max_source_bytes) {
        missing = "'max_src_image_size', since it is dynamic";
    } else if (!block->dynamic && aipp_is_unset(&block->image, AIPP_SET_FORMAT)) {
        missing = "'input_format', since it is static";
    }
    return !missing || fail_at(lexer->error, lexer->path, block->line, "aipp_op needs %s", missing);
}

bool aipp_config_recognise(const char *text) {
    Lexer lexer = {.at = text};
    return string_starts_with(next_token(&lexer), "aipp_op");
}

bool aipp_config_parse(AippConfig *config, const char *path, const char *text, Error *error) {
    Lexer lexer = {.path = path, .at = text, .line = 1, .error = error};
    while (*next_token(&lexer) || *lexer.at) {
        AippBlock block;
        if (!string_equal(lexer.token, "aipp_op")) {
            return lexer_fail(&lexer, "expected 'aipp_op {', not '%s'", lexer.token);
        }
        if (!read_block(&lexer, &block)) {
            return false;
        }
        vec_push(config, block);
    }
    return config->count || fail_at(error, path, 0, "the file has no 'aipp_op' block");
}

bool aipp_config_load(AippConfig *config, const char *path, Error *error) {
    Text text = {0};
    bool loaded = input_file_load_text(path, FILE_LIMIT_BYTES, &text, error) &&
                  aipp_config_parse(config, path, text_string(&text), error);
    text_free(&text);
    return loaded;
}

void aipp_block_apply(const AippBlock *block, ModelTensor *input) {
    input->role = block->dynamic ? INPUT_DYNAMIC_AIPP : INPUT_STATIC_AIPP;
    input->max_source_bytes = block->dynamic ? block->max_source_bytes : 0;
    input->static_aipp = block->dynamic ? (AippImage){{0}} : block->image;
}

bool aipp_config_apply(const AippConfig *config, const char *path, Network *network, Error *error) {
    vec_each (i, config) {
        const AippBlock *block = &config->items[i];
        int64_t index = *block->input_name
                            ? network_find_tensor(network, &network->inputs, block->input_name)
                            : block->input_rank;
        if (index >= network->inputs.count && *block->input_name) {
            return fail_at(error, path, block->line, "model '%.80s' has no input '%s'",
                           network_name(network), block->input_name);
        }
        if (index >= network->inputs.count) {
            return fail_at(error, path, block->line,
                           "related_input_rank is %" PRId64 ", but model '%.80s' has %u input%s",
                           index, network_name(network), network->inputs.count,
                           plural(network->inputs.count));
        }
        ModelTensor *input = &network->inputs.items[index];
        if (input->role != INPUT_PLAIN) {
            return fail_at(error, path, block->line, "input '%.80s' has AIPP already",
                           tensor_name(network, input));
        }
        aipp_block_apply(block, input);
    }
    return true;
}

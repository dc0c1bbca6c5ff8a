#include "model/network/atc.h"

#include "model/base/paths.h"
#include "model/base/suggest.h"
#include "model/base/units.h"
#include "model/network/aipp_config.h"

#include <string.h>
#include <wordexp.h>

#define BLANKS " \t\r\n"

bool atc_recognise(const char *word) {
    word += strspn(word, BLANKS);
    char *first = string_printf("%.*s", (int)strcspn(word, BLANKS), word);
    bool is_atc =
        string_equal(path_name(first), "atc") || string_equal(path_name(first), "atc.bin");
    free(first);
    return is_atc;
}

/* The last value of --NAME=VALUE or --NAME VALUE, or NULL if there is none or it is empty. */
static const char *atc_option(const char *const *words, const char *name) {
    const char *value = NULL;
    size_t length = strlen(name);
    for (; *words; words++) {
        if (string_starts_with(*words, name) && (*words)[length] == '=') {
            value = *words + length + 1;
        } else if (string_equal(*words, name)) {
            value = words[1];
        }
    }
    return value && *value ? value : NULL;
}

/* The next piece up to a separator, without the blanks and brackets around it; NULL after the last.
 */
static char *next_piece(char **rest, const char *separators) {
    const char *const wrapping = " \t[]";
    while (*rest) {
        char *piece = strsep(rest, separators);
        piece += strspn(piece, wrapping);
        size_t length = strlen(piece);
        while (length && strchr(wrapping, piece[length - 1])) {
            piece[--length] = '\0';
        }
        if (length) {
            return piece;
        }
    }
    return NULL;
}

static bool read_size(const char *option, const char *text, int64_t *size, Error *error) {
    return (!quantity_parse(QUANTITY_COUNT, text, size) && *size <= INT32_MAX) ||
           fail(error, "%s: '%.100s' is not a size", option, text);
}

static bool read_dimension(const char *option, char *text, Dimension *dimension, Error *error) {
    if (string_equal(text, "-1")) {
        *dimension = dimension_of(-1);
        return true;
    }
    const char *least = strsep(&text, "~");
    return read_size(option, least, &dimension->least, error) &&
           read_size(option, text ? text : least, &dimension->most, error) &&
           (dimension->least <= dimension->most ||
            fail(error, "%s: the range from %.100s falls", option, least));
}

/* "name:1,3,224,224". A name may hold colons itself, as TensorFlow's do. */
static bool read_input(Network *network, const char *option, char *text, Error *error) {
    char *sizes = strrchr(text, ':');
    if (!sizes) {
        return fail(error, "%s: '%.100s' is not of the form NAME:SIZE,SIZE", option, text);
    }
    *sizes++ = '\0';
    if (network_find_tensor(network, &network->inputs, text) != NONE) {
        return fail(error, "%s: input '%.100s' is given twice", option, text);
    }
    ModelTensor *input = network_add_tensor(network, &network->inputs, text);
    for (char *size; (size = next_piece(&sizes, ","));) {
        if (input->shape.rank == SHAPE_RANK_LIMIT) {
            return fail(error, "%s: '%.100s' has more than %d dimensions", option, text,
                        SHAPE_RANK_LIMIT);
        }
        if (!read_dimension(option, size, &input->shape.dimensions[input->shape.rank++], error)) {
            return false;
        }
    }
    input->layout = shape_likely_layout(&input->shape);
    return true;
}

static bool read_inputs(Network *network, const char *const *words, Error *error) {
    const char *option =
        atc_option(words, "--input_shape") ? "--input_shape" : "--input_shape_range";
    const char *format = atc_option(words, "--input_format");
    if (!atc_option(words, option)) {
        (void)fail(error,
                   "the atc command has no --input_shape, so the shapes are only in its model");
        error_add_help(error, "add that option, or inspect the .om file that it writes");
        return false;
    }
    char *copy = string_copy(atc_option(words, option));
    char *rest = copy;
    bool ok = true;
    for (char *input; ok && (input = next_piece(&rest, ";"));) {
        ok = read_input(network, option, input, error);
    }
    free(copy);
    int layout = format ? choice_index(LAYOUT_WORDS, format) : -1;
    vec_each (i, &network->inputs) {
        if (network->inputs.items[i].shape.rank == 4 &&
            (layout == LAYOUT_NCHW || layout == LAYOUT_NHWC)) {
            network->inputs.items[i].layout = (ModelLayout)layout;
        }
    }
    return ok;
}

static bool read_fp16_inputs(Network *network, const char *const *words, Error *error) {
    const char *given = atc_option(words, "--input_fp16_nodes");
    char *copy = given ? string_copy(given) : NULL;
    char *rest = copy;
    bool ok = true;
    for (char *name; ok && (name = next_piece(&rest, ";"));) {
        uint32_t input = network_find_tensor(network, &network->inputs, name);
        ok = input != NONE || fail(error, "--input_fp16_nodes: there is no input '%.100s'", name);
        if (ok) {
            network->inputs.items[input].type = DATA_FP16;
        }
    }
    free(copy);
    return ok;
}

static bool read_gears(Network *network, const char *const *words, GearKind kind, Error *error) {
    static const char *const options[] = {NULL, "--dynamic_batch_size", "--dynamic_image_size",
                                          "--dynamic_dims"};
    const char *given = atc_option(words, options[kind]);
    if (!given) {
        return true;
    }
    if (network->gear_kind != GEARS_NONE) {
        return fail(error, "ATC does not take %s together with %s", options[kind],
                    options[network->gear_kind]);
    }
    network->gear_kind = kind;
    char *copy = string_copy(given);
    char *rest = copy;
    bool ok = true;
    for (char *gear; ok && (gear = next_piece(&rest, kind == GEARS_BATCH ? "," : ";"));) {
        vec_push(&network->variants, (ShapeVariant){.duration_ns = NO_TIME});
        for (char *text; ok && (text = next_piece(&gear, ","));) {
            int64_t size = 0;
            ok = read_size(options[kind], text, &size, error);
            vec_push(&vec_last(&network->variants)->values, size);
        }
    }
    free(copy);
    return ok;
}

static bool read_aipp(Network *network, const char *path, Error *error) {
    AippConfig config = {0};
    bool ok = !path || (aipp_config_load(&config, path, error) &&
                        aipp_config_apply(&config, path, network, error));
    vec_free(&config);
    return ok;
}

bool atc_read(Network *network, const char *const *words, Error *error) {
    const char *output = atc_option(words, "--output");
    network->name =
        names_add(&network->names, output && *path_name(output) ? path_name(output) : "model");
    return read_inputs(network, words, error) && read_fp16_inputs(network, words, error) &&
           read_gears(network, words, GEARS_BATCH, error) &&
           read_gears(network, words, GEARS_IMAGE_SIZE, error) &&
           read_gears(network, words, GEARS_DIMS, error) &&
           read_aipp(network, atc_option(words, "--insert_op_conf"), error) &&
           network_complete(network, error);
}

/* A command that was pasted may have Windows' line ends and blank lines around it, which a shell
 * would not take. The caller frees the result. */
static char *tidied_command(const char *line) {
    Text text = {0};
    size_t length = 0;
    for (const char *at = line + strspn(line, BLANKS); *at; at++) {
        at += at[0] == '\r' && at[1] == '\n';
        text_add_bytes(&text, *at == '\r' ? "\n" : at, 1);
        length = strchr(BLANKS, *at) ? length : text.length;
    }
    text_truncate(&text, length);
    return text_take(&text);
}

bool atc_read_line(Network *network, const char *line, Error *error) {
    if (strlen(line) > ATC_COMMAND_LIMIT_BYTES) {
        return fail(error, "the atc command is longer than %s",
                    size_text(ATC_COMMAND_LIMIT_BYTES).text);
    }
    wordexp_t words;
    char *command = tidied_command(line);
    bool is_split = !strpbrk(command, "$`") && wordexp(command, &words, WRDE_NOCMD) == 0;
    free(command);
    if (!is_split) {
        (void)fail(error, "the atc command has a variable, an open quote, a line break with no \\ "
                          "before it, or a character such as ; or > outside quotes");
        error_add_help(error, "let your shell split it: aclsim inspect -- atc --model=...");
        return false;
    }
    bool ok = atc_read(network, (const char *const *)words.we_wordv, error);
    wordfree(&words);
    return ok;
}

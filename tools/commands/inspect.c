/* aclsim inspect: describes a model, or an AIPP configuration. */
#include "model/base/input_file.h"
#include "model/network/atc.h"
#include "model/network/network_file.h"
#include "tools/cli/command.h"
#include "tools/render/model_summary.h"
#include "tools/render/terminal.h"

#include <sys/stat.h>

enum { PEEK_BYTES = 1 << 16 };

static bool read_model(const Arguments *arguments, Network *network, Error *error) {
    const char *const *words = arguments->operands.items;
    Code code = CODE_OK;
    if (!atc_recognise(words[0])) {
        return network_load(network, words[0], &code, error);
    }
    return words[1] ? atc_read(network, words, error) : atc_read_line(network, words[0], error);
}

/* Standard output holds the model alone, so that it can be saved. */
static void report_broken_rule(const Refusal *broken) {
    Text text = {0};
    text_add(&text, "error: ");
    text_add_visible(&text, broken->message);
    text_add(&text, " [model_rule]\n");
    terminal_print(stderr, &text);
}

static int inspect_model(const Arguments *arguments, Text *text, Error *error) {
    Network network = {0};
    bool is_atc = atc_recognise(arguments->operands.items[0]);
    Refusal refusal;
    const Refusal *broken = NULL;
    if (read_model(arguments, &network, error)) {
        broken = network_check_rules(&network, &refusal) ? NULL : &refusal;
        if (option_value(arguments, "--json")) {
            model_write_json(&network, broken, text);
        } else if (is_atc || option_value(arguments, "--yaml")) {
            text_add(text, is_atc ? "# An atc command gives neither outputs nor times: add "
                                    "`outputs`, and `duration` or the gears' `durations`.\n"
                                  : "");
            text_add(text, "aclsim: 1\nmodels:\n  ");
            text_add_yaml(text, *network_name(&network) ? network_name(&network) : "model");
            text_add(text, ":\n");
            network_write(&network, 4, text);
            if (broken) {
                report_broken_rule(broken);
            }
        } else {
            model_write_text(&network, broken, text);
        }
    }
    network_free(&network);
    return broken ? EXIT_FINDINGS : EXIT_CLEAN;
}

static void inspect_config(const Arguments *arguments, Text *text, Error *error) {
    const char *path = arguments->operands.items[0];
    AippConfig config = {0};
    if (option_value(arguments, "--yaml")) {
        (void)fail_at(error, path, 0, "--yaml is for a model, and this is an AIPP configuration");
        error_add_help(error, "a model in YAML names such a file as 'aipp_config'");
    } else if (aipp_config_load(&config, path, error) && option_value(arguments, "--json")) {
        aipp_config_write_json(&config, text);
    } else {
        aipp_config_write_text(&config, text);
    }
    vec_free(&config);
}

/* A pipe can be read only once, so it is taken for a model. */
static bool is_aipp_config(const char *path) {
    struct stat status;
    Text start = {0};
    Error ignored = {0};
    bool found = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                 input_file_peek(path, PEEK_BYTES, &start, &ignored) &&
                 aipp_config_recognise(text_string(&start));
    text_free(&start);
    return found || string_ends_with(path, ".cfg");
}

static int inspect(const Arguments *arguments, Error *error) {
    Text text = {0};
    int status = EXIT_CLEAN;
    bool is_atc = atc_recognise(arguments->operands.items[0]);
    if (option_value(arguments, "--json") && option_value(arguments, "--yaml")) {
        (void)fail(error, "give --json or --yaml, not both");
    } else if (!is_atc && arguments->operands.count > 1) {
        (void)fail(error, "inspect takes one model, and '%.200s' is a second",
                   arguments->operands.items[1]);
    } else if (!is_atc && is_aipp_config(arguments->operands.items[0])) {
        inspect_config(arguments, &text, error);
    } else {
        status = inspect_model(arguments, &text, error);
    }
    if (error->kind == ERROR_NONE) {
        terminal_print(stdout, &text);
    }
    text_free(&text);
    return status;
}

const Command COMMAND_INSPECT = {
    .name = "inspect",
    .position = 95,
    .usage = "MODEL.om [--json | --yaml], or -- atc OPTION...",
    .summary = "Describe a model: inputs, outputs, gears and AIPP",
    .description = "It also takes a model described in YAML, and an AIPP configuration for "
                   "ATC.\nGiven the atc command that compiles a model, it writes the model's YAML.",
    .example = "aclsim inspect resnet50.om\naclsim inspect aipp.cfg\naclsim inspect -- atc "
               "--input_shape=x:-1,3,224,224 --dynamic_batch_size=1,4,8",
    .options = (const Option[]){OPTION_JSON,
                                {"--yaml", 0, NULL, "print the model as a scenario's 'models:'"},
                                {NULL}},
    .least_operands = 1,
    .most_operands = NONE,
    .run = inspect,
};

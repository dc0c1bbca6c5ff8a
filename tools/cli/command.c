#include "tools/cli/command.h"

#include "model/base/suggest.h"
#include "model/base/units.h"

#include <inttypes.h>
#include <string.h>

static bool fail_usage(const Command *command, Error *error) {
    error_add_help(error, "usage: aclsim %s %s", command->name, command->usage);
    return false;
}

/* Sets `attached` to the value in "--name=VALUE" or "-oVALUE". */
static const Option *find_option(const Command *command, const char *word, const char **attached) {
    size_t length = strcspn(word, "=");
    for (const Option *option = command->options; option && option->name; option++) {
        if (strlen(option->name) == length && strncmp(option->name, word, length) == 0) {
            *attached = word[length] ? word + length + 1 : NULL;
            return option;
        }
        if (option->letter && word[1] == option->letter) {
            *attached = word[2] ? word + 2 : NULL;
            return option;
        }
    }
    return NULL;
}

static bool fail_unknown(const Command *command, const char *word, Error *error) {
    Suggestion suggestion = {.typed = word};
    for (const Option *option = command->options; option && option->name; option++) {
        suggestion_offer(&suggestion, option->name);
    }
    (void)fail(error, "aclsim %s: unknown option '%s'", command->name, word);
    suggestion_add_help(&suggestion, error);
    return fail_usage(command, error);
}

/* Leaves `*words` at the last word that it used. */
static bool parse_option(Arguments *arguments, char *const **words, Error *error) {
    const Command *command = arguments->command;
    const char *value = NULL;
    const Option *option = find_option(command, **words, &value);
    if (!option) {
        return fail_unknown(command, **words, error);
    }
    if (value && !option->value) {
        return fail(error, "aclsim %s: %s takes no value", command->name, option->name);
    }
    if (option->value && !value && (*words)[1]) {
        value = *++*words;
    }
    if (option->value && (!value || !*value)) {
        return fail(error, "aclsim %s: %s needs a value: %s", command->name, option->name,
                    option->value);
    }
    vec_push(&arguments->given, (GivenOption){option, value ? value : ""});
    return true;
}

bool arguments_parse(Arguments *arguments, const Command *command, char *const *words,
                     Error *error) {
    *arguments = (Arguments){.command = command};
    for (bool options_ended = false; *words; words++) {
        if (options_ended || (*words)[0] != '-' || !(*words)[1]) {
            vec_push(&arguments->operands, *words);
            options_ended = options_ended || command->runs_program;
        } else if (string_equal(*words, "--")) {
            options_ended = true;
        } else if (!parse_option(arguments, &words, error)) {
            return false;
        }
    }
    vec_push(&arguments->operands, NULL);
    uint32_t count = --arguments->operands.count;
    if (count < command->least_operands) {
        (void)fail(error, "aclsim %s: an argument is missing", command->name);
        return fail_usage(command, error);
    }
    if (count > command->most_operands) {
        (void)fail(error, "aclsim %s: '%s' is one argument too many", command->name,
                   arguments->operands.items[command->most_operands]);
        return fail_usage(command, error);
    }
    return true;
}

bool is_help_option(const char *word) {
    return string_equal(word, "--help") || string_equal(word, "-h");
}

bool arguments_ask_for_help(const Command *command, char *const *words) {
    for (bool is_value = false; *words && !string_equal(*words, "--"); words++) {
        if (is_help_option(*words)) {
            return true;
        }
        bool is_option = !is_value && **words == '-';
        if (command->runs_program && !is_value && !is_option) {
            break;
        }
        const char *attached = NULL;
        const Option *option = is_option ? find_option(command, *words, &attached) : NULL;
        is_value = option && option->value && !attached;
    }
    return false;
}

void arguments_free(Arguments *arguments) {
    vec_free(&arguments->operands);
    vec_free(&arguments->given);
}

const char *option_value(const Arguments *arguments, const char *name) {
    const char *value = NULL;
    vec_each (i, &arguments->given) {
        if (string_equal(arguments->given.items[i].option->name, name)) {
            value = arguments->given.items[i].value;
        }
    }
    return value;
}

const char *option_required(const Arguments *arguments, const char *name, Error *error) {
    const char *value = option_value(arguments, name);
    if (!value) {
        (void)fail(error, "aclsim %s: %s is required", arguments->command->name, name);
        fail_usage(arguments->command, error);
    }
    return value;
}

bool option_integer(const Arguments *arguments, const char *name, int64_t least, int64_t most,
                    int64_t *value, Error *error) {
    const char *text = option_value(arguments, name);
    if (text && (quantity_parse(QUANTITY_COUNT, text, value) || *value < least || *value > most)) {
        return fail(error,
                    "aclsim %s: %s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                    arguments->command->name, name, least, most, text);
    }
    return true;
}

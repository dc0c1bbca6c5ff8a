/* What a command is. Each tools/commands/NAME.c defines `const Command COMMAND_NAME`, and the build
 * lists them in COMMANDS. */
#pragma once

#include "model/base/progress.h"
#include "model/base/text.h"
#include "model/base/vec.h"

enum { EXIT_CLEAN = 0, EXIT_FINDINGS = 1 };

typedef struct {
    const char *name;  /* "--device" */
    char letter;       /* 'o' for -o, or 0 */
    const char *value; /* what the help calls its value; NULL for a switch */
    const char *help;
} Option;

#define OPTION_JSON                                                                                \
    { "--json", 0, NULL, "print one JSON object in place of the text" }

typedef struct {
    const Option *option;
    const char *value;
} GivenOption;

typedef struct {
    const struct Command *command;
    VEC(const char *) operands; /* followed by a NULL */
    VEC(GivenOption) given;     /* in order, repeats included */
    Progress *progress;         /* NULL unless standard error is a terminal */
} Arguments;

typedef struct Command {
    const char *name;
    int position;                           /* in the list of commands */
    const char *usage;                      /* "INPUT... [--device D]" */
    const char *summary;                    /* one line */
    const char *description;                /* more lines, or NULL */
    const char *example;                    /* one or more command lines */
    const Option *options;                  /* ends with a NULL name; may be NULL */
    uint32_t least_operands, most_operands; /* NONE for any number */
    bool runs_program;                      /* the first operand ends the options */
    /* Returns the exit status. If it sets the error, that is printed and its kind is the status. */
    int (*run)(const Arguments *arguments, Error *error);
} Command;

/* NULL-terminated. */
extern const Command *const COMMANDS[];

bool is_help_option(const char *word);
/* Whatever else is wrong with the words. Those of a program to run are not looked at. */
bool arguments_ask_for_help(const Command *command, char *const *words);
bool arguments_parse(Arguments *arguments, const Command *command, char *const *words,
                     Error *error);
void arguments_free(Arguments *arguments);

/* The last value given for the option; "" for a switch; NULL if it was not given. */
const char *option_value(const Arguments *arguments, const char *name);
/* As option_value, but NULL comes with an error. */
const char *option_required(const Arguments *arguments, const char *name, Error *error);
/* Leaves `value` alone if the option was not given. */
bool option_integer(const Arguments *arguments, const char *name, int64_t least, int64_t most,
                    int64_t *value, Error *error);

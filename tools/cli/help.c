#include "tools/cli/help.h"

#include <limits.h>
#include <string.h>

const Command *help_next_command(const Command *previous) {
    const Command *next = NULL;
    for (const Command *const *command = COMMANDS; *command; command++) {
        if ((*command)->position > (previous ? previous->position : INT_MIN) &&
            (!next || (*command)->position < next->position)) {
            next = *command;
        }
    }
    return next;
}

void help_write_overview(Text *text) {
    text_add(text, HELP_PURPOSE "\n\n"
                                "usage: aclsim COMMAND [ARGUMENTS]\n\n");
    for (const Command *command = help_next_command(NULL); command;
         command = help_next_command(command)) {
        text_printf(text, "  %-10s %s\n", command->name, command->summary);
    }
    text_add(text, "\n'aclsim COMMAND --help' gives a command's options and an example.\n"
                   "Exit status: " HELP_EXIT_STATUS "\n");
}

void help_write_option_label(const Option *option, Text *text) {
    if (option->letter) {
        text_printf(text, "-%c, ", option->letter);
    }
    text_printf(text, "%s %s", option->name, option->value ? option->value : "");
}

static void write_option(const Option *option, Text *text) {
    enum { HELP_COLUMN = 28 };
    size_t start = text->length;
    text_add(text, "  ");
    help_write_option_label(option, text);
    int used = (int)(text->length - start);
    text_printf(text, "%*s%s\n", used < HELP_COLUMN ? HELP_COLUMN - used : 2, "", option->help);
}

void help_write_command(const Command *command, Text *text) {
    text_printf(text, "usage: aclsim %s %s\n\n%s.\n", command->name, command->usage,
                command->summary);
    if (command->description) {
        text_printf(text, "\n%s\n", command->description);
    }
    for (const Option *option = command->options; option && option->name; option++) {
        text_add(text, option == command->options ? "\noptions:\n" : "");
        write_option(option, text);
    }
    text_add(text, "\nexample:\n");
    for (const char *line = command->example; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        text_printf(text, "  %.*s\n", length, line);
        line += length;
    }
}

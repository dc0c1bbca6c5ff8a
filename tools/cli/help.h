/* Help, written from the commands' own descriptions. */
#pragma once

#include "tools/cli/command.h"

#define HELP_PURPOSE "aclsim replays what a program asks of the Ascend runtime, with no NPU."
#define HELP_EXIT_STATUS                                                                           \
    "0 no error found, 1 an error found, 2 bad usage or input,\n3 the output could not be "        \
    "written."

/* The command after `previous` in the order that the help shows; the first after NULL. */
const Command *help_next_command(const Command *previous);

/* "-o, --output FILE" */
void help_write_option_label(const Option *option, Text *text);
void help_write_overview(Text *text);
void help_write_command(const Command *command, Text *text);

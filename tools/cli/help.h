/* Help, written from the commands' own descriptions. */
#pragma once

#include "tools/cli/command.h"

void help_write_overview(Text *text);
void help_write_command(const Command *command, Text *text);

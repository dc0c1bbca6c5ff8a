/* Writes the man page and the bash completion from the commands' own descriptions, for installing.
 * Usage: aclsim_manual MAN_PAGE COMPLETION */
#include "model/base/output_file.h"
#include "tools/cli/help.h"

static void add_roff(Text *page, const char *string) {
    for (const char *at = string; *at; at++) {
        if (at == string || at[-1] == '\n') {
            text_add(page, "\\&"); /* so that a leading dot or quote is no request */
        }
        text_add(page, *at == '\\' ? "\\e" : *at == '-' ? "\\-" : (const char[]){*at, '\0'});
    }
    text_add_char(page, '\n');
}

static void write_section(const Command *command, Text *page) {
    text_printf(page, ".SS aclsim %s\n.B aclsim %s\n", command->name, command->name);
    add_roff(page, command->usage);
    text_add(page, ".PP\n");
    add_roff(page, command->summary);
    if (command->description) {
        text_add(page, ".PP\n");
        add_roff(page, command->description);
    }
    for (const Option *option = command->options; option && option->name; option++) {
        Text label = {0};
        help_write_option_label(option, &label);
        text_add(page, ".TP\n");
        add_roff(page, text_string(&label));
        add_roff(page, option->help);
        text_free(&label);
    }
    text_add(page, ".PP\n.EX\n");
    add_roff(page, command->example);
    text_add(page, ".EE\n");
}

static void write_man_page(Text *page) {
    text_add(page, ".TH ACLSIM 1 \"\" \"aclsim " ACLSIM_VERSION "\"\n"
                   ".SH NAME\naclsim \\- simulate the Ascend runtime on virtual time\n"
                   ".SH SYNOPSIS\n.B aclsim\nCOMMAND [ARGUMENTS]\n.SH DESCRIPTION\n");
    add_roff(page, HELP_PURPOSE);
    text_add(page, ".SH COMMANDS\n");
    for (const Command *command = help_next_command(NULL); command;
         command = help_next_command(command)) {
        write_section(command, page);
    }
    text_add(page, ".SH EXIT STATUS\n");
    add_roff(page, HELP_EXIT_STATUS);
    text_add(page, ".SH SEE ALSO\nThe manual in share/doc/aclsim, and the examples in "
                   "share/aclsim/examples.\n");
}

static void write_completion(Text *script) {
    Text names = {0};
    text_add(script, "_aclsim() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n    case "
                     "${COMP_WORDS[1]} in\n");
    for (const Command *command = help_next_command(NULL); command;
         command = help_next_command(command)) {
        text_printf(&names, " %s", command->name);
        text_printf(script, "    %s) words='--help", command->name);
        for (const Option *option = command->options; option && option->name; option++) {
            text_printf(script, " %s", option->name);
        }
        text_add(script, "' ;;\n");
    }
    text_printf(script,
                "    esac\n"
                "    if ((COMP_CWORD == 1)); then\n        words='--help --version%s'\n"
                "    elif [[ $word != -* ]]; then\n        words=\n    fi\n"
                "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                "}\ncomplete -o default -F _aclsim aclsim\n",
                text_string(&names));
    text_free(&names);
}

int main(int count, char **words) {
    Text text = {0};
    Error error = {.message = "usage: aclsim_manual MAN_PAGE COMPLETION"};
    write_man_page(&text);
    bool ok = count == 3 && output_file_save(words[1], &text, &error);
    write_completion(&text);
    ok = ok && output_file_save(words[2], &text, &error);
    text_free(&text);
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }
    return !ok;
}

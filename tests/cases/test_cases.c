/* Each scenario here gives the verdict in its header, through the real commands. */
#include "model/base/paths.h"
#include "tests/support/support.h"

#include <string.h>

static bool any_finding(const char *json, const char *field, const char *value) {
    int64_t count = 0;
    for (const char *at = json; (at = strstr(at, "\"severity\"")); at++) {
        count++;
    }
    for (int64_t i = 0; i < count; i++) {
        if (string_equal(json_text(json, kept_printf("$.findings[%d].%s", (int)i, field)), value)) {
            return true;
        }
    }
    return false;
}

static bool word_holds(const char *word, const char *json, const char *database) {
    const char *value = strchr(word, '=');
    if (*word == '+' || *word == '-') {
        return any_finding(json, "kind", word + 1) == (*word == '+');
    }
    if (!value) {
        return string_equal(word, "clean") && !any_finding(json, "severity", "error") &&
               !any_finding(json, "severity", "warning");
    }
    if (string_starts_with(word, "code=")) {
        return any_finding(json, "code", value + 1);
    }
    if (string_starts_with(word, "value=")) {
        return *sql_text(database, kept_printf("SELECT id FROM calls WHERE value = %s", value + 1));
    }
    return string_equal(json_text(json, kept_printf("$.%.*s", (int)(value - word), word)),
                        value + 1);
}

/* Returns whether the case has a header for the command. */
static bool expect_verdict(const char *path, const char *command) {
    const char *prefix = kept_printf("# %s:", command);
    const char *header = strstr(file_contents(path), prefix);
    if (!header) {
        return false;
    }
    const char *database = scratch_path("case.db");
    Process process = ACLSIM(command, path, "--json", "-o", database);
    cr_assert(process.status <= 1, "%s", process.err);
    expect_status(process, any_finding(process.out, "severity", "error"));
    for (const char *at = header + strlen(prefix); *at == ' '; at += 1 + strcspn(at + 1, " \n")) {
        const char *word = kept_printf("%.*s", (int)strcspn(at + 1, " \n"), at + 1);
        cr_expect(word_holds(word, process.out, database), "%s %s: not %s\n%s", command,
                  path_name(path), word, process.out);
    }
    return true;
}

Test(cases, give_the_verdicts_in_their_headers) {
    Paths cases = folder_list(source_path("tests/cases"), "*.yaml");
    cr_assert(cases.count >= 34);
    vec_each (i, &cases) {
        int checked =
            expect_verdict(cases.items[i], "run") + expect_verdict(cases.items[i], "check");
        cr_expect(checked, "%s has no verdict", cases.items[i]);
    }
    paths_free(&cases);
}

Test(cases, examples_are_clean_unless_named_for_a_deadlock) {
    Paths examples = folder_list(source_path("traces/examples"), "*.yaml");
    cr_assert(examples.count >= 6);
    vec_each (i, &examples) {
        const char *json = ACLSIM("check", examples.items[i], "--json").out;
        bool hangs = path_name_matches(examples.items[i], "deadlock-*");
        cr_expect(word_holds(hangs ? "+deadlock" : "clean", json, NULL), "%s\n%s",
                  examples.items[i], json);
    }
    paths_free(&examples);
}

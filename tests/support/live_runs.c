#include "tests/support/live_runs.h"

#include <string.h>

const char *live_program(const char *name) {
    return build_path(kept_printf("tests/live/live_%s", name));
}

const char *example_program(const char *name) {
    return build_path(kept_printf("examples/%s", name));
}

const char *example_models(void) { return source_path("tools/virtual/examples/models"); }

const char *tasks_and_edges(const char *database) {
    return kept_printf(
        "%s\n%s", sql_text(database, "SELECT stream, kind, name FROM tasks ORDER BY stream, id"),
        sql_text(database, "WITH placed AS (SELECT id, stream, row_number() OVER "
                           "(PARTITION BY stream ORDER BY id) AS position FROM tasks) "
                           "SELECT a.stream, a.position, b.stream, b.position, kind FROM edges "
                           "JOIN placed a ON a.id = from_task JOIN placed b ON b.id = to_task "
                           "ORDER BY 1, 2, 3, 4"));
}

const char *place_in_source(const char *relative_path, const char *text) {
    const char *source = file_contents(source_path(relative_path));
    const char *found = strstr(source, text);
    cr_assert_not_null(found, "%s does not hold %s", relative_path, text);
    int line = 1;
    for (; source < found; source++) {
        line += *source == '\n';
    }
    return kept_printf("%s:%d:", strrchr(relative_path, '/') + 1, line);
}

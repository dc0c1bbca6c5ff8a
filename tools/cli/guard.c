#include "tools/cli/guard.h"

#include "model/base/output_file.h"
#include "model/base/paths.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* SQLite keeps the application id at this offset. */
const OutputKind OUTPUT_RUN_DATABASE = {"a run database", "ASIM", 68};
const OutputKind OUTPUT_YAML = {"YAML", WRITTEN_YAML_MARK, 0};

enum { MOST_MARKED_BYTES = 512 };

static bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* Also for two names of a file that does not exist yet. */
static bool same_destination(const char *a, const char *b) {
    char *folder_a = path_parent(a);
    char *folder_b = path_parent(b);
    bool same = same_file(a, b) ||
                (string_equal(path_name(a), path_name(b)) && same_file(folder_a, folder_b));
    free(folder_a);
    free(folder_b);
    return same;
}

static bool check_not_shared(const Arguments *arguments, const char *option, const char *path,
                             Error *error) {
    vec_each (i, &arguments->operands) {
        if (same_file(path, arguments->operands.items[i])) {
            (void)fail_at(error, path, 0, "this is an input, and %s would overwrite it", option);
            error_add_help(error, "give the output another name");
            return false;
        }
    }
    vec_each (i, &arguments->given) {
        const GivenOption *given = &arguments->given.items[i];
        const char *other = given->option->name;
        /* Other options take words as well as paths: "--format csv -o csv" is fine. */
        bool clashes = strpbrk(given->value, "./") ? same_destination(path, given->value)
                                                   : same_file(path, given->value);
        if (clashes && !string_equal(other, option)) {
            (void)fail_at(error, path, 0, "this file is given to both %s and %s", option, other);
            error_add_help(error, "give the output another name");
            return false;
        }
    }
    return true;
}

static bool has_mark(const char *path, const OutputKind *kind) {
    char start[MOST_MARKED_BYTES];
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return false;
    }
    size_t length = fread(start, 1, sizeof start, file);
    fclose(file);
    bool has_byte_order_mark = length >= 3 && memcmp(start, "\xef\xbb\xbf", 3) == 0;
    size_t offset = kind->mark_offset + (has_byte_order_mark ? 3 : 0);
    return offset + strlen(kind->mark) <= length &&
           memcmp(start + offset, kind->mark, strlen(kind->mark)) == 0;
}

/* Better said now than after a long run. */
static bool check_folder(const char *path, Error *error) {
    char *folder = path_parent(path);
    bool is_writable = access(folder, W_OK) == 0 ||
                       fail_output(error, path, "cannot be written: %s", strerror(errno));
    free(folder);
    return is_writable;
}

bool guard_output(const Arguments *arguments, const char *option, const OutputKind *kind,
                  Error *error) {
    const char *path = option_value(arguments, option);
    if (!path || output_is_standard(path)) {
        return true;
    }
    if (!check_not_shared(arguments, option, path, error)) {
        return false;
    }
    struct stat old;
    if (stat(path, &old) != 0) {
        return check_folder(path, error);
    }
    if (!S_ISREG(old.st_mode) || !old.st_size || has_mark(path, kind)) {
        return true;
    }
    (void)fail_at(error, path, 0, "this file exists and is not %s that aclsim wrote", kind->what);
    error_add_help(error, "it was left as it is: give the output another name, or remove the file");
    return false;
}

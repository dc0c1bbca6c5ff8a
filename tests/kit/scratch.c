#include "tests/kit/scratch.h"

#include "model/base/input_file.h"
#include "model/base/names.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Names kept;
static char *folder;
static pid_t owner;

const char *kept_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Name name = names_vprintf(&kept, format, arguments);
    va_end(arguments);
    return names_text(&kept, name);
}

const char *kept_text(Text *text) {
    Name name = names_add(&kept, text_string(text));
    text_free(text);
    return names_text(&kept, name);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type;
    return walk->level ? remove(path) : 0;
}

void scratch_clear(void) {
    if (folder) {
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
}

static void remove_folder(void) {
    if (getpid() == owner) {
        scratch_clear();
        rmdir(folder);
    }
}

const char *scratch_path(const char *name) {
    if (!folder) {
        const char *parent = getenv("TMPDIR");
        folder = string_printf("%s/aclsim-test-XXXXXX", parent ? parent : "/tmp");
        if (!mkdtemp(folder)) {
            perror(folder);
            abort();
        }
        owner = getpid();
        atexit(remove_folder);
    }
    return kept_printf("%s/%s", folder, name);
}

const char *scratch_write_bytes(const char *name, const void *bytes, size_t length) {
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(scratch_path(kept_printf("%.*s", (int)(slash - name), name)), 0777);
    }
    const char *path = scratch_path(name);
    /* The file is cut to length afterwards. One that is emptied and then written is sent to the
     * disk at once by ext4, which a fuzzer would wait for on every input. */
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0 || write(file, bytes, length) != (ssize_t)length ||
        ftruncate(file, (off_t)length) != 0 || close(file) != 0) {
        perror(path);
        abort();
    }
    return path;
}

const char *scratch_write(const char *name, const char *text) {
    return scratch_write_bytes(name, text, strlen(text));
}

const char *source_path(const char *relative) {
    return kept_printf("%s/%s", ACLSIM_SOURCE_DIR, relative);
}

const char *build_path(const char *relative) {
    return kept_printf("%s/%s", ACLSIM_BUILD_DIR, relative);
}

const char *file_contents(const char *path) {
    Text text = {0};
    Error error;
    input_file_peek(path, SIZE_MAX, &text, &error);
    return kept_text(&text);
}

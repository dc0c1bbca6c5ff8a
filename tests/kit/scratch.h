/* A folder of this process's own, removed when it exits. The strings returned here live that long.
 */
#pragma once

#include "model/base/text.h"

const char *scratch_path(const char *name);
/* Writes the file, making any folders in its name, and returns its path. */
const char *scratch_write(const char *name, const char *text);
const char *scratch_write_bytes(const char *name, const void *bytes, size_t length);
/* Removes all that the folder holds. */
void scratch_clear(void);

/* A path inside the repository, and one inside the build tree. */
const char *source_path(const char *relative);
const char *build_path(const char *relative);

/* The whole of a file; "" if it cannot be read. */
const char *file_contents(const char *path);
const char *kept_printf(const char *format, ...) PRINTF_LIKE(1, 2);
/* Frees the text. */
const char *kept_text(Text *text);

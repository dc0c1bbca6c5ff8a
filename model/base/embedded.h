/* Files compiled into the program by aclsim_embed (tools/cmake/embed.cmake). */
#pragma once

#include <stddef.h>

/* A table of these ends with a NULL name. */
typedef struct {
    const char *name;  /* without its folder */
    const char *bytes; /* terminated */
    size_t length;
} EmbeddedFile;

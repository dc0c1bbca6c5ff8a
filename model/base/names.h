/* Interned strings: equal text, equal number. Zero-initialise the table. Name 0 is "". */
#pragma once

#include "model/base/map.h"
#include "model/base/text.h"

typedef uint32_t Name;

typedef struct {
    Arena bytes;
    VEC(const char *) strings;
    Map by_hash;
} Names;

Name names_add_bytes(Names *names, const char *bytes, size_t length);
Name names_add(Names *names, const char *string);
Name names_vprintf(Names *names, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* NONE when the string was never added. */
Name names_find(const Names *names, const char *string);
/* Returns the number in `names` of each name of `other`. The caller frees that. */
Name *names_add_all(Names *names, const Names *other);
/* The copy gives every string the same number. */
Names names_clone(const Names *names);
void names_free(Names *names);

/* The text stays in place for as long as the table lives. */
static inline const char *names_text(const Names *names, Name name) {
    return name ? names->strings.items[name] : "";
}

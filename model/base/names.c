#include "model/base/names.h"

#include <string.h>

/* Strings whose hashes collide take the following keys. Leaves `key` at the first free one. */
static Name find(const Names *names, const char *bytes, size_t length, uint64_t *key) {
    for (*key = hash_bytes(bytes, length);; ++*key) {
        Name name = map_get(&names->by_hash, *key);
        if (name == NONE) {
            return NONE;
        }
        const char *known = names->strings.items[name];
        if (strncmp(known, bytes, length) == 0 && known[length] == '\0') {
            return name;
        }
    }
}

Name names_add_bytes(Names *names, const char *bytes, size_t length) {
    length = length ? strnlen(bytes, length) : 0;
    if (length == 0) {
        return 0;
    }
    uint64_t key = 0;
    Name name = find(names, bytes, length, &key);
    if (name == NONE) {
        if (names->strings.count == 0) {
            vec_push(&names->strings, "");
        }
        name = names->strings.count;
        vec_push(&names->strings, arena_string(&names->bytes, bytes, length));
        map_put(&names->by_hash, key, name);
    }
    return name;
}

Name names_add(Names *names, const char *string) {
    return names_add_bytes(names, string, strlen(string));
}

Name names_vprintf(Names *names, const char *format, va_list arguments) {
    char *string = string_vprintf(format, arguments);
    Name name = names_add(names, string);
    free(string);
    return name;
}

Name names_find(const Names *names, const char *string) {
    uint64_t key = 0;
    return *string ? find(names, string, strlen(string), &key) : 0;
}

Name *names_add_all(Names *names, const Names *other) {
    Name *numbers = NEW_ARRAY(Name, other->strings.count);
    vec_each (name, &other->strings) {
        numbers[name] = names_add(names, names_text(other, name));
    }
    return numbers;
}

Names names_clone(const Names *names) {
    Names copy = {.by_hash = map_clone(&names->by_hash)};
    vec_each (i, &names->strings) {
        const char *string = names->strings.items[i];
        vec_push(&copy.strings, arena_string(&copy.bytes, string, strlen(string)));
    }
    return copy;
}

void names_free(Names *names) {
    arena_free(&names->bytes);
    vec_free(&names->strings);
    map_free(&names->by_hash);
}

/* The start of an SQLite file, whose numbers are big-endian. */
#pragma once

#include <stdint.h>

#define SQLITE_FILE_MAGIC "SQLite format 3"

enum {
    PAGE_BYTES_AT = 16,
    RESERVED_BYTES_AT = 20,
    CHANGES_AT = 24,
    PAGE_COUNT_AT = 28,
    USER_VERSION_AT = 60,
    APPLICATION_ID_AT = 68,
    PAGE_COUNT_VALID_FOR_AT = 92,
    HEADER_BYTES = 100
};

static inline uint32_t big_endian_get(const uint8_t *bytes, uint32_t length) {
    uint32_t value = 0;
    for (uint32_t i = 0; i < length; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static inline void big_endian_put(uint8_t *bytes, uint32_t length, uint64_t value) {
    for (; length > 0; value >>= 8) {
        bytes[--length] = (uint8_t)value;
    }
}

#include "model/base/utf8.h"

#include "model/base/memory.h"

uint32_t utf8_next(const char **at) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*at)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4) {
        return UTF8_INVALID;
    }
    int following = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0x3fU >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return UTF8_INVALID;
        }
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    if (code < smallest[following] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) {
        return UTF8_INVALID;
    }
    *at += following;
    return code;
}

int utf8_columns(uint32_t code) {
    static const struct {
        uint32_t first, last;
        int columns;
    } ranges[] = {{0x0300, 0x036f, 0},   {0x1100, 0x115f, 2},  {0x200b, 0x200f, 0},
                  {0x2e80, 0xa4cf, 2},   {0xac00, 0xd7a3, 2},  {0xf900, 0xfaff, 2},
                  {0xfe30, 0xfe6f, 2},   {0xff00, 0xff60, 2},  {0xffe0, 0xffe6, 2},
                  {0x1f300, 0x1faff, 2}, {0x20000, 0x3fffd, 2}};
    for (size_t i = 0; i < COUNT_OF(ranges) && code >= ranges[i].first; i++) {
        if (code <= ranges[i].last) {
            return ranges[i].columns;
        }
    }
    return 1;
}

#include "model/network/protobuf.h"

#include <string.h>

uint64_t little_endian(const uint8_t *bytes, size_t length) {
    uint64_t value = 0;
    for (size_t i = 0; i < length; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

static bool give_up(Proto *rest) {
    *rest->damaged = true;
    rest->length = 0;
    return false;
}

static bool take_bytes(Proto *rest, uint64_t length, Proto *taken) {
    if (length > rest->length) {
        return give_up(rest);
    }
    *taken = (Proto){rest->bytes, (size_t)length, rest->damaged};
    rest->bytes += length;
    rest->length -= (size_t)length;
    return true;
}

static bool take_varint(Proto *rest, uint64_t *value) {
    *value = 0;
    for (int shift = 0; shift < 64 && rest->length; shift += 7) {
        uint8_t byte = *rest->bytes++;
        rest->length--;
        *value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return true;
        }
    }
    return give_up(rest);
}

static bool take_field(Proto *rest, ProtoField *field) {
    uint64_t tag = 0;
    if (!take_varint(rest, &tag)) {
        return false;
    }
    *field = (ProtoField){.number = (uint32_t)(tag >> 3), .type = (WireType)(tag & 7)};
    Proto fixed = {0};
    switch (field->number ? (int)field->type : -1) {
    case WIRE_VARINT:
        return take_varint(rest, &field->bits);
    case WIRE_BYTES:
        return take_varint(rest, &field->bits) && take_bytes(rest, field->bits, &field->inner);
    case WIRE_64_BITS:
    case WIRE_32_BITS:
        if (!take_bytes(rest, field->type == WIRE_64_BITS ? 8 : 4, &fixed)) {
            return false;
        }
        field->bits = little_endian(fixed.bytes, fixed.length);
        return true;
    default:
        return give_up(rest);
    }
}

bool proto_next(Proto *rest, uint32_t number, ProtoField *field) {
    while (rest->length && take_field(rest, field)) {
        if (field->number == number) {
            return true;
        }
    }
    return false;
}

Proto proto_child(Proto message, uint32_t number) {
    ProtoField field;
    return proto_next(&message, number, &field) ? field.inner : (Proto){0};
}

int64_t proto_integer(Proto message, uint32_t number) {
    ProtoField field;
    bool found = proto_next(&message, number, &field) && field.type == WIRE_VARINT;
    return found ? (int64_t)field.bits : 0;
}

void proto_integers(Proto message, uint32_t number, Numbers *values) {
    values->count = 0;
    for (ProtoField field; proto_next(&message, number, &field);) {
        if (field.type == WIRE_VARINT) {
            vec_push(values, (int64_t)field.bits);
        }
        for (uint64_t bits = 0; field.inner.length && take_varint(&field.inner, &bits);) {
            vec_push(values, (int64_t)bits);
        }
    }
}

bool proto_float(Proto message, uint32_t number, float *value) {
    ProtoField field;
    uint32_t bits = 0;
    if (!proto_next(&message, number, &field)) {
        return false;
    }
    if (field.type == WIRE_32_BITS) {
        bits = (uint32_t)field.bits;
    } else if (field.inner.length >= sizeof bits) {
        bits = (uint32_t)little_endian(field.inner.bytes, sizeof bits);
    } else {
        return false;
    }
    memcpy(value, &bits, sizeof bits);
    return true;
}

bool proto_is_text(Proto string, const char *text) {
    return proto_exists(string) && string.length == strlen(text) &&
           memcmp(string.bytes, text, string.length) == 0;
}

Proto proto_lookup(Proto message, uint32_t number, const char *key) {
    enum { ENTRY_KEY = 1, ENTRY_VALUE = 2 };
    for (ProtoField entry; proto_next(&message, number, &entry);) {
        if (proto_is_text(proto_child(entry.inner, ENTRY_KEY), key)) {
            return proto_child(entry.inner, ENTRY_VALUE);
        }
    }
    return (Proto){0};
}

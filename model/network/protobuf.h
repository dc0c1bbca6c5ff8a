/* Walks protobuf's wire format in place. Malformed data ends a walk and raises a flag that every
 * part of the message shares, so a reader checks once, at its end. */
#pragma once

#include "model/base/vec.h"

#include <stdbool.h>

/* Zero-initialised, it is an absent message: it has no fields. */
typedef struct {
    const uint8_t *bytes;
    size_t length;
    bool *damaged;
} Proto;

typedef enum { WIRE_VARINT = 0, WIRE_64_BITS = 1, WIRE_BYTES = 2, WIRE_32_BITS = 5 } WireType;

typedef struct {
    uint32_t number;
    WireType type;
    uint64_t bits; /* of a number */
    Proto inner;   /* with WIRE_BYTES: a message, a string or packed numbers */
} ProtoField;

/* Takes the next field with that number off the front of `rest`. */
bool proto_next(Proto *rest, uint32_t number, ProtoField *field);
/* The first such field, or an absent message. */
Proto proto_child(Proto message, uint32_t number);
/* 0 if there is no such field. */
int64_t proto_integer(Proto message, uint32_t number);
/* Replaces the list with a repeated field, packed or not. */
void proto_integers(Proto message, uint32_t number, Numbers *values);
/* The first of a float field, packed or not. */
bool proto_float(Proto message, uint32_t number, float *value);
/* The value for `key` in a map from strings to messages. */
Proto proto_lookup(Proto message, uint32_t number, const char *key);

static inline bool proto_exists(Proto message) { return message.bytes != NULL; }
bool proto_is_text(Proto string, const char *text);

uint64_t little_endian(const uint8_t *bytes, size_t length);

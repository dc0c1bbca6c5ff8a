/* The container: a header of 256 bytes, a partition table, and the partitions back to back. */
#include "model/network/om_file.h"

#include <inttypes.h>
#include <string.h>

enum {
    HEADER_BYTES = 256,
    AT_OLD_LENGTH = 76,
    AT_ENCRYPTED = 80,
    AT_MODEL_TYPE = 82,
    AT_NAME = 84,
    NAME_BYTES = 32,
    AT_LENGTH = 184,
    MODEL_TYPE_FLOW = 3,
    MODEL_TYPE_BUNDLE = 5,
    PARTITION_MODEL_DEF = 0
};

static const char ZIP_MAGIC[] = "PK\3\4";

static bool starts_with(const void *bytes, size_t length, const char *magic) {
    return length >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

bool om_recognise(const void *bytes, size_t length) {
    return starts_with(bytes, length, OM_MAGIC) || starts_with(bytes, length, ZIP_MAGIC) ||
           (length && memchr(bytes, 0, length < HEADER_BYTES ? length : HEADER_BYTES));
}

static bool check_header(const char *label, const uint8_t *bytes, size_t length, Error *error) {
    if (starts_with(bytes, length, ZIP_MAGIC)) {
        (void)fail_at(error, label, 0, "this is a ZIP archive, perhaps an OM2 model");
        error_add_help(error, "only classic .om files are read; describe the model in YAML");
        return false;
    }
    if (!starts_with(bytes, length, OM_MAGIC)) {
        (void)fail_at(error, label, 0, "this is not an .om file: it does not start with " OM_MAGIC);
        error_add_help(error, "ATC compiles an ONNX, TensorFlow or Caffe model into one");
        return false;
    }
    if (length < HEADER_BYTES) {
        return fail_at(error, label, 0, "the file is cut off: its header has %zu of %d bytes",
                       length, HEADER_BYTES);
    }
    uint64_t stated = little_endian(bytes + AT_LENGTH, 8);
    stated = stated ? stated : little_endian(bytes + AT_OLD_LENGTH, 4);
    if (stated != length - HEADER_BYTES) {
        (void)fail_at(error, label, 0,
                      "the file is %s: its header announces %" PRIu64 " bytes, and %zu follow",
                      stated > length - HEADER_BYTES ? "cut off" : "damaged", stated,
                      length - HEADER_BYTES);
        error_add_help(error, "copy it again, in binary mode");
        return false;
    }
    uint8_t type = bytes[AT_MODEL_TYPE];
    if (bytes[AT_ENCRYPTED] || type == MODEL_TYPE_FLOW || type == MODEL_TYPE_BUNDLE) {
        (void)fail_at(error, label, 0, "%s models cannot be read",
                      bytes[AT_ENCRYPTED]       ? "encrypted"
                      : type == MODEL_TYPE_FLOW ? "flow"
                                                : "bundled");
        error_add_help(error, "describe the model in YAML");
        return false;
    }
    return true;
}

/* Newer files have 64-bit sizes, which widen the count and all three fields of an entry. */
static bool find_description(const char *label, const uint8_t *bytes, size_t length, Proto *model,
                             Error *error) {
    size_t word = little_endian(bytes + AT_LENGTH, 8) ? 8 : 4;
    const uint8_t *table = bytes + HEADER_BYTES;
    uint64_t room = length - HEADER_BYTES;
    uint64_t count = room < word ? 1 : little_endian(table, 4);
    uint64_t at = word + count * 3 * word;
    for (uint64_t i = 0; i < count; i++) {
        if (at > room) {
            return fail_at(error, label, 0, "the partition table is damaged: it runs past the end");
        }
        const uint8_t *entry = table + word + i * 3 * word;
        uint64_t size = little_endian(entry + 2 * word, word);
        if (size > room - at) {
            return fail_at(
                error, label, 0,
                "the partition table is damaged: partition %" PRIu64 " runs past the end", i);
        }
        if (little_endian(entry, 4) == PARTITION_MODEL_DEF) {
            model->bytes = table + at;
            model->length = (size_t)size;
            return true;
        }
        at += size;
    }
    return fail_at(error, label, 0, "the file has no partition that describes the model");
}

bool om_parse(Network *network, const char *label, const void *bytes, size_t length, Error *error) {
    bool damaged = false;
    Proto model = {.damaged = &damaged};
    if (!check_header(label, bytes, length, error) ||
        !find_description(label, bytes, length, &model, error)) {
        return false;
    }
    const char *name = (const char *)bytes + AT_NAME;
    network->name = names_add_bytes(&network->names, name, strnlen(name, NAME_BYTES));
    network->compiled = true;
    Error cause = {0};
    bool read = om_read_model(network, model, &cause) && network_complete(network, &cause);
    if (damaged) {
        return fail_at(error, label, 0, "the model's description is damaged: it is not protobuf");
    }
    return read || fail_at(error, label, 0, "%s", cause.message);
}

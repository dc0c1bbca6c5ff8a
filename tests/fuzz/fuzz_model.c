/* Any bytes as a model, compiled or in YAML. What is accepted must be usable, and must read back
 * from its own YAML. */
#include "model/network/network_file.h"
#include "model/network/rules.h"
#include "model/network/timing.h"
#include "tests/fuzz/target.h"

#include <string.h>

static void use(const Network *network) {
    Refusal refusal;
    Dataset dataset = {0};
    Text yaml = {0};
    Network again = {0};
    Code code = CODE_OK;
    (void)network_check_rules(network, &refusal);
    (void)dataset_check_rules(&dataset, network, &refusal);
    (void)dataset_execution_ns(&dataset, network, (ModelRates){1, 1});
    gears_write(network, &yaml);
    text_truncate(&yaml, 0);
    network_write(network, 0, &yaml);
    if (!network_parse(&again, "again", yaml.bytes, yaml.length, &code, &(Error){0})) {
        abort();
    }
    network_free(&again);
    text_free(&yaml);
}

/* A fuzzer rarely gets a container's lengths right, so the bytes are also tried inside one. */
static Text as_description(const uint8_t *bytes, size_t length) {
    enum { AT_LENGTH = 76, AT_COUNT = 256, TABLE_BYTES = 16, AT_SIZE = 268 };
    char start[AT_COUNT + TABLE_BYTES] = "IMOD";
    start[AT_COUNT] = 1;
    for (int i = 0; i < 4; i++) {
        start[AT_LENGTH + i] = (char)((length + TABLE_BYTES) >> 8 * i);
        start[AT_SIZE + i] = (char)(length >> 8 * i);
    }
    Text file = {0};
    text_add_bytes(&file, start, sizeof start);
    text_add_bytes(&file, (const char *)bytes, length);
    return file;
}

static void try_model(const void *bytes, size_t length) {
    Network network = {0};
    Code code = CODE_OK;
    if (network_parse(&network, "fuzz", bytes, length, &code, &(Error){0})) {
        use(&network);
    }
    network_free(&network);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    /* A path in YAML would lead the reader to files outside the working folder. */
    if (!memchr(bytes, '/', length)) {
        try_model(bytes, length);
    }
    Text file = as_description(bytes, length);
    try_model(file.bytes, file.length);
    text_free(&file);
    return 0;
}

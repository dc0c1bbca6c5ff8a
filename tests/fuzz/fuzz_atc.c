/* Reads any bytes as an atc command in one string, and writes the model. */
#include "model/network/atc.h"
#include "model/network/network_file.h"
#include "tests/fuzz/target.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    /* A path would lead wildcards and --insert_op_conf outside the working folder. */
    if (memchr(bytes, '/', length)) {
        return 0;
    }
    Text line = {0};
    Text yaml = {0};
    Network network = {0};
    text_add_bytes(&line, (const char *)bytes, length);
    if (atc_recognise(text_string(&line)) &&
        atc_read_line(&network, text_string(&line), &(Error){0})) {
        network_write(&network, 0, &yaml);
    }
    network_free(&network);
    text_free(&yaml);
    text_free(&line);
    return 0;
}

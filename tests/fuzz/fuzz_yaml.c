#include "tests/fuzz/target.h"
#include "tests/kit/yaml_compare.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (!yaml_readings_agree((const char *)bytes, length)) {
        abort();
    }
    return 0;
}

#include "tests/fuzz/target.h"
#include "tests/kit/reader_fuzz.h"
#include "traces/graph_dump/graph_dump.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    reader_fuzz(graph_dump_load, bytes, length);
    return 0;
}

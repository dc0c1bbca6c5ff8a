#include "tests/fuzz/target.h"
#include "tests/kit/scratch.h"
#include "traces/execution_trace/execution_trace.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    TracedOperators trace;
    if (execution_trace_load(scratch_write_bytes("trace.json", bytes, length), &trace,
                             &(Error){0})) {
        vec_each (i, &trace.operators) {
            const Accesses *accesses = &trace.operators.items[i].accesses;
            vec_each (k, accesses) {
                const Access *access = &accesses->items[k];
                if (access->buffer >= trace.buffers.count || access->offset_bytes < 0 ||
                    access_end(access) <= access->offset_bytes) {
                    abort();
                }
            }
        }
    }
    traced_operators_free(&trace);
    return 0;
}

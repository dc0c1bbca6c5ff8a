/* Any bytes as the file that `exec --costs` takes. */
#include "model/base/numbers.h"
#include "tests/fuzz/target.h"
#include "tests/kit/scratch.h"
#include "traces/recording/cost_table.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    CostTable table = {0};
    bool ok = cost_table_load(&table, scratch_write_bytes("costs", bytes, length), &(Error){0});
    for (int is_model = 0; ok && is_model < 2; is_model++) {
        int64_t duration_ns = cost_table_find(&table, "add", is_model);
        if (duration_ns != NO_TIME && (duration_ns < 0 || duration_ns > TIME_LIMIT_NS)) {
            abort();
        }
    }
    cost_table_free(&table);
    return 0;
}

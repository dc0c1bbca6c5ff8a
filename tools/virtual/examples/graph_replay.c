/* Captures work on two streams as a graph, and runs it three times. */
#include "example.h"

static void order(aclrtStream first, aclrtStream then) {
    aclrtEvent event = NULL;
    CHECK(aclrtCreateEventExWithFlag(&event, ACL_EVENT_SYNC));
    CHECK(aclrtRecordEvent(event, first));
    CHECK(aclrtStreamWaitEvent(then, event));
}

int main(void) {
    start();
    aclrtStream origin = new_stream("origin");
    aclrtStream side = new_stream("side");
    int *a = new_buffer("a", sizeof(int));
    int *b = new_buffer("b", sizeof(int));

    aclmdlRI graph = NULL;
    CHECK(aclmdlRICaptureBegin(origin, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    order(origin, side);
    CHECK(LAUNCH_ADD(origin, a, 1, 100 * US));
    CHECK(LAUNCH_ADD(side, b, 10, 150 * US));
    order(side, origin);
    CHECK(aclmdlRICaptureEnd(origin, &graph));
    printf("captured: %d and %d\n", read_number(a), read_number(b));

    for (int i = 0; i < 3; i++) {
        CHECK(aclmdlRIExecuteAsync(graph, origin));
    }
    CHECK(aclrtSynchronizeStream(origin));
    printf("replayed: %d and %d\n", read_number(a), read_number(b));
    CHECK(aclmdlRIDestroy(graph));
    return finish();
}

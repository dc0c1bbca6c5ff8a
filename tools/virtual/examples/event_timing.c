/* Times a kernel with two events, and polls the second. */
#include "example.h"

static aclrtEventRecordedStatus status_of(aclrtEvent event) {
    aclrtEventRecordedStatus status = ACL_EVENT_RECORDED_STATUS_NOT_READY;
    CHECK(aclrtQueryEventStatus(event, &status));
    return status;
}

int main(void) {
    start();
    aclrtStream stream = new_stream("work");
    int *number = new_buffer("number", sizeof(int));
    aclrtEvent before = NULL;
    aclrtEvent after = NULL;
    CHECK(aclrtCreateEvent(&before));
    CHECK(aclrtCreateEvent(&after));
    printf("never recorded: %d\n", status_of(after));

    CHECK(aclrtRecordEvent(before, stream));
    CHECK(LAUNCH_ADD(stream, number, 1, 250 * MS));
    CHECK(aclrtRecordEvent(after, stream));
    printf("just recorded: %d\n", status_of(after));
    while (status_of(after) != ACL_EVENT_RECORDED_STATUS_COMPLETE) {
    }

    float ms = 0;
    uint64_t from_us = 0;
    uint64_t to_us = 0;
    CHECK(aclrtEventElapsedTime(&ms, before, after));
    CHECK(aclrtEventGetTimestamp(before, &from_us));
    CHECK(aclrtEventGetTimestamp(after, &to_us));
    printf("elapsed: %.0f ms\n", ms);
    printf("timestamps: %d ms apart\n", (int)((to_us - from_us) / 1000));
    printf("result: %d\n", read_number(number));
    return finish();
}

/* A sync that times out leaves the work running. A wait on the device that times out fails. */
#include "example.h"

int main(void) {
    start();
    aclrtStream slow = new_stream("slow");
    aclrtStream waiting = new_stream("waiting");
    int *number = new_buffer("number", sizeof(int));
    aclrtEvent done = NULL;
    CHECK(aclrtCreateEvent(&done));

    CHECK(LAUNCH_ADD(slow, number, 1, 5000ULL * MS));
    CHECK(aclrtRecordEvent(done, slow));
    printf("stream sync: %d\n", aclrtSynchronizeStreamWithTimeout(slow, 100));
    printf("event sync: %d\n", aclrtSynchronizeEventWithTimeout(done, 100));
    CHECK(aclrtStreamWaitEventWithTimeout(waiting, done, 1));
    printf("after the wait: %d\n", aclrtSynchronizeStream(waiting));
    CHECK(aclrtSynchronizeStream(slow));
    printf("result: %d\n", read_number(number));
    return finish();
}

/* One stream uploads a number; another waits for that, adds to it and downloads it. */
#include "example.h"

int main(void) {
    start();
    aclrtStream copy = new_stream("copy");
    aclrtStream compute = new_stream("compute");
    int *number = new_buffer("number", sizeof(int));
    int *pinned = NULL;
    aclrtEvent ready = NULL;
    CHECK(aclrtMallocHost((void **)&pinned, sizeof(int)));
    CHECK(aclrtCreateEventExWithFlag(&ready, ACL_EVENT_SYNC));
    CHECK(aclsimSetName(ready, "ready"));

    *pinned = 40;
    CHECK(aclrtMemcpyAsync(number, 4, pinned, 4, ACL_MEMCPY_HOST_TO_DEVICE, copy));
    CHECK(aclrtRecordEvent(ready, copy));
    CHECK(aclrtStreamWaitEvent(compute, ready));
    CHECK(LAUNCH_ADD(compute, number, 2, 300 * US));
    CHECK(aclrtMemcpyAsync(pinned, 4, number, 4, ACL_MEMCPY_DEVICE_TO_HOST, compute));
    printf("before the sync: %d\n", *pinned);
    CHECK(aclrtSynchronizeStream(compute));
    printf("after the sync: %d\n", *pinned);

    CHECK(aclrtDestroyEvent(ready));
    CHECK(aclrtFreeHost(pinned));
    CHECK(aclrtFree(number));
    CHECK(aclrtDestroyStream(copy));
    CHECK(aclrtDestroyStream(compute));
    return finish();
}

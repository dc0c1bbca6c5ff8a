/* A download on one stream does not wait for the kernel on another, and gets stale data. */
#include "example.h"

int main(void) {
    start();
    aclrtStream compute = new_stream("compute");
    aclrtStream copy = new_stream("copy");
    int *numbers = new_buffer("numbers", 2 * sizeof(int));
    int *pinned = NULL;
    CHECK(aclrtMallocHost((void **)&pinned, 2 * sizeof(int)));

    CHECK(LAUNCH_ADD(compute, &numbers[0], 42, 500 * MS));
    CHECK(aclrtMemcpyAsync(&pinned[1], 4, &numbers[1], 4, ACL_MEMCPY_DEVICE_TO_HOST, copy));
    CHECK(aclrtMemcpyAsync(&pinned[0], 4, &numbers[0], 4, ACL_MEMCPY_DEVICE_TO_HOST, copy));
    CHECK(aclrtSynchronizeDevice());
    printf("downloaded %d, computed %d\n", pinned[0], read_number(numbers));
    return finish();
}

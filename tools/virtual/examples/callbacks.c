/* Host code in stream order: on a thread of the program's, and on one of the runtime's. */
#include "example.h"

#include <pthread.h>
#include <stdatomic.h>

static atomic_bool is_done;

static void *serve(void *context) {
    CHECK(aclrtSetCurrentContext(context));
    while (!is_done) {
        aclrtProcessReport(20);
    }
    return NULL;
}

static void show(void *pinned) { printf("the host sees %d\n", *(int *)pinned); }

static void add_and_download(aclrtStream stream, int *number, int *pinned) {
    CHECK(LAUNCH_ADD(stream, number, 1, 30 * MS));
    CHECK(aclrtMemcpyAsync(pinned, 4, number, 4, ACL_MEMCPY_DEVICE_TO_HOST, stream));
}

int main(void) {
    start();
    aclrtStream served = new_stream("served");
    aclrtStream plain = new_stream("plain");
    int *number = new_buffer("number", sizeof(int));
    int *pinned = NULL;
    aclrtContext context = NULL;
    pthread_t server = 0;
    CHECK(aclrtMallocHost((void **)&pinned, sizeof(int)));
    CHECK(aclrtGetCurrentContext(&context));
    CHECK(pthread_create(&server, NULL, serve, context));

    CHECK(aclrtSubscribeReport(server, served));
    for (int i = 0; i < 2; i++) {
        add_and_download(served, number, pinned);
        CHECK(aclrtLaunchCallback(show, pinned, ACL_CALLBACK_BLOCK, served));
    }
    CHECK(aclrtSynchronizeStream(served));
    is_done = true;
    CHECK(pthread_join(server, NULL));
    CHECK(aclrtUnSubscribeReport(server, served));

    add_and_download(plain, number, pinned);
    CHECK(aclrtLaunchHostFunc(plain, show, pinned));
    CHECK(aclrtSynchronizeStream(plain));
    return finish();
}

/* A faulty kernel between two good ones, in each failure mode. */
#include "example.h"

static void on_exception(aclrtExceptionInfo *info) {
    printf("exception %u\n", aclrtGetErrorCodeFromExceptionInfo(info));
}

static void run(const char *mode, aclrtStream stream) {
    int *number = new_buffer(mode, sizeof(int));
    CHECK(LAUNCH_ADD(stream, number, 1, 500 * MS));
    CHECK(aclsimNextFault(ACL_ERROR_RT_AICORE_EXCEPTION));
    CHECK(aclsimNextDuration(MS));
    CHECK(aclsimLaunch("faulty", NULL, 0, stream));
    CHECK(LAUNCH_ADD(stream, number, 1, MS));
    aclError first = aclrtSynchronizeStream(stream);
    aclError second = aclrtSynchronizeStream(stream);
    printf("%s: syncs return %d and %d, result %d\n", mode, first, second, read_number(number));
}

int main(void) {
    start();
    aclrtStream stream = new_stream("work");
    CHECK(aclrtSetExceptionInfoCallback(on_exception));
    run("continue", stream);
    CHECK(aclrtSetStreamFailureMode(stream, ACL_STOP_ON_FAILURE));
    run("stop", stream);
    return finish();
}

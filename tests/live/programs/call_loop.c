/* Makes that many calls (launches, records and waits on two streams) and prints the ns per call. */
#include "acl/acl.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

int main(int count, char **words) {
    long calls = count > 1 ? strtol(words[1], NULL, 10) : 4;
    aclrtStream streams[2] = {NULL};
    aclrtEvent event = NULL;
    aclrtBinHandle binary = NULL;
    aclrtFuncHandle kernel = NULL;
    int failures = aclrtSetDevice(0) || aclrtCreateStream(&streams[0]) ||
                   aclrtCreateStream(&streams[1]) ||
                   aclrtCreateEventExWithFlag(&event, ACL_EVENT_SYNC) ||
                   aclrtBinaryLoadFromFile("add.o", NULL, &binary) ||
                   aclrtBinaryGetFunction(binary, "add_custom", &kernel);
    double start_ns = now_ns();
    for (long i = 0; i < calls / 4; i++) {
        failures |= aclrtLaunchKernel(kernel, 8, NULL, 0, streams[0]);
        failures |= aclrtRecordEvent(event, streams[0]);
        failures |= aclrtStreamWaitEvent(streams[1], event);
        failures |= aclrtLaunchKernel(kernel, 8, NULL, 0, streams[1]);
    }
    failures |= aclrtSynchronizeDevice();
    printf("%.1f\n", (now_ns() - start_ns) / (double)calls);
    return failures != 0;
}

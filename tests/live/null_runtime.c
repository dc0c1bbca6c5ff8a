/* The calls of programs/call_loop.c, each of which only succeeds. */

#define SUCCEED(name)                                                                              \
    __attribute__((visibility("default"))) int name(void) { return 0; }

SUCCEED(aclrtSetDevice)
SUCCEED(aclrtCreateStream)
SUCCEED(aclrtCreateEventExWithFlag)
SUCCEED(aclrtBinaryLoadFromFile)
SUCCEED(aclrtBinaryGetFunction)
SUCCEED(aclrtLaunchKernel)
SUCCEED(aclrtRecordEvent)
SUCCEED(aclrtStreamWaitEvent)
SUCCEED(aclrtSynchronizeDevice)

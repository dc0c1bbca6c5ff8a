/* What the examples share: a check, setting up, and a kernel that adds to a number. */
#pragma once

#include "aclsim.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { US = 1000, MS = 1000 * US };

static inline void check(aclError code, const char *call) {
    if (code != ACL_SUCCESS) {
        printf("%s returned %d\n", call, code);
        exit(EXIT_FAILURE);
    }
}

#define CHECK(call) check(call, #call)

static inline void start(void) {
    CHECK(aclInit(NULL));
    CHECK(aclrtSetDevice(0));
}

static inline int finish(void) {
    CHECK(aclrtResetDevice(0));
    CHECK(aclFinalize());
    return EXIT_SUCCESS;
}

static inline aclrtStream new_stream(const char *name) {
    aclrtStream stream = NULL;
    CHECK(aclrtCreateStream(&stream));
    CHECK(aclsimSetName(stream, name));
    return stream;
}

static inline void *new_buffer(const char *name, size_t size) {
    void *buffer = NULL;
    CHECK(aclrtMalloc(&buffer, size, ACL_MEM_MALLOC_HUGE_FIRST));
    CHECK(aclsimSetName(buffer, name));
    CHECK(aclrtMemset(buffer, size, 0, size));
    return buffer;
}

static inline int read_number(const int *on_device) {
    int number = 0;
    CHECK(aclrtMemcpy(&number, sizeof number, on_device, sizeof number, ACL_MEMCPY_DEVICE_TO_HOST));
    return number;
}

typedef struct {
    int *number;
    int amount;
} AddArguments;

static inline void add_stand_in(void *args, size_t size) {
    (void)size;
    const AddArguments *arguments = (const AddArguments *)args;
    *arguments->number += arguments->amount;
}

/* On a card this would be add<<<1, NULL, stream>>>(number, amount). It is a macro so that reports
 * name the line that uses it. */
#define LAUNCH_ADD(stream, number, amount, duration_ns)                                            \
    (aclsimNextDuration(duration_ns), aclsimNextWrites(number, sizeof(int)),                       \
     aclsimNextStandIn(add_stand_in),                                                              \
     aclsimLaunch("add", &(AddArguments){number, amount}, sizeof(AddArguments), stream))

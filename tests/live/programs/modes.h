/* A test program is a set of functions, of which its argument picks one. */
#pragma once

#include "tools/virtual/examples/example.h"

typedef struct {
    const char *name;
    void (*run)(void);
} Mode;

#define MODE(name)                                                                                 \
    { #name, name }

static inline int run_mode(const Mode *modes, const char *name) {
    for (; modes->name; modes++) {
        if (name && strcmp(modes->name, name) == 0) {
            start();
            modes->run();
            return EXIT_SUCCESS;
        }
    }
    return EXIT_FAILURE;
}

static inline aclrtEvent new_event(const char *name) {
    aclrtEvent event = NULL;
    CHECK(aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC));
    CHECK(aclsimSetName(event, name));
    return event;
}

/* Unlike CHECK, it goes on, so that one run shows every wrong answer. */
#define EXPECT(call, wanted) expect_value(call, wanted, #call)

static inline void expect_value(long long value, long long wanted, const char *call) {
    if (value != wanted) {
        printf("wrong: %s is %lld, not %lld\n", call, value, wanted);
    }
}

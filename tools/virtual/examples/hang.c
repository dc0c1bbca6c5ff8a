/* Two streams wait for each other. On a card, this program never ends. */
#include "example.h"

static aclrtEvent new_flag_event(const char *name) {
    aclrtEvent event = NULL;
    CHECK(aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC));
    CHECK(aclsimSetName(event, name));
    return event;
}

int main(void) {
    start();
    aclrtStream copy = new_stream("copy");
    aclrtStream compute = new_stream("compute");
    aclrtEvent filled = new_flag_event("filled");
    aclrtEvent emptied = new_flag_event("emptied");

    CHECK(aclrtStreamWaitEvent(copy, emptied));
    CHECK(aclrtRecordEvent(filled, copy));
    CHECK(aclrtStreamWaitEvent(compute, filled));
    CHECK(aclrtRecordEvent(emptied, compute));
    puts("waiting");
    CHECK(aclrtSynchronizeStream(compute));
    puts("never printed");
    return finish();
}

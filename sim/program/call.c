#include "sim/program/call.h"

_Static_assert(sizeof(CallDetail) == offsetof(CallDetail, vector_cores) + sizeof(uint32_t),
               "CallDetail must not end in padding: add 32-bit fields in pairs");

const CallOpInfo CALL_OP_INFO[OP_COUNT] = {
#define X(name, word, api, purpose) {#word, api, PURPOSE_##purpose},
    CALL_OPS(X)
#undef X
};

const char *const TASK_KIND_WORDS[] = {"kernel",     "copy",  "record",   "wait",  "reset",
                                       "collective", "model", "callback", "other", NULL};

const char *const CONDITION_WORDS[] = {"at_least", "equal",   "less", "greater",
                                       "all_bits", "any_bit", "nor",  NULL};

TaskKind call_task_kind(const Call *call) {
    if (call->op == OP_LAUNCH) {
        return call->task_kind;
    }
    switch (call->op) {
    case OP_COPY:
    case OP_MEMSET:
    case OP_COPY_ASYNC:
    case OP_MEMSET_ASYNC:
        return TASK_COPY;
    case OP_RECORD:
    case OP_NOTIFY_RECORD:
    case OP_COUNT_RECORD:
    case OP_VALUE_WRITE:
        return TASK_RECORD;
    case OP_WAIT:
    case OP_NOTIFY_WAIT:
    case OP_COUNT_WAIT:
    case OP_VALUE_WAIT:
        return TASK_WAIT;
    case OP_RESET:
    case OP_COUNT_RESET:
        return TASK_RESET;
    case OP_COLLECTIVE:
    case OP_SEND:
    case OP_RECV:
    case OP_BATCH_SEND_RECV:
        return TASK_COLLECTIVE;
    case OP_EXECUTE_GRAPH:
    case OP_RUN_GRAPH:
    case OP_EXECUTE:
    case OP_EXECUTE_ASYNC:
        return TASK_MODEL;
    case OP_HOST_FUNC:
    case OP_CALLBACK:
        return TASK_CALLBACK;
    default:
        return TASK_OTHER;
    }
}

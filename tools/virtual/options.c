/* Reads core limits back, and keeps system options, which do not change timing. */
#include "tools/virtual/scheduler.h"

typedef enum { PROCESS_OPTION, CONTEXT_OPTION, DEFAULT_CONTEXT_OPTION } OptionScope;

/* Names one option of the process or of a context. `code` is an error if there is no such
 * option. */
typedef struct {
    Code code;
    OptionScope scope;
    uint32_t owner, item;
} OptionSlot;

enum { ITEM_BITS = 8 };

static uint64_t slot_key(OptionSlot slot) {
    return map_key((uint32_t)slot.scope << ITEM_BITS | slot.item, slot.owner);
}

/* Core limits are set by calls that go to the engine, which keeps them. */
static Code answer_limit(Cores limit, aclrtDevResLimitType type, uint32_t *value) {
    if (!value || (uint32_t)type > ACL_RT_DEV_RES_VECTOR_CORE) {
        return CODE_INVALID_PARAM;
    }
    limit = core_limit_in_force(
        limit, (Cores){session.figures[FIGURE_CUBE_CORES], session.figures[FIGURE_VECTOR_CORES]});
    *value = (uint32_t)(type == ACL_RT_DEV_RES_CUBE_CORE ? limit.cube : limit.vector);
    return CODE_OK;
}

static Code get_device_limit(int32_t device, aclrtDevResLimitType type, uint32_t *value) {
    if (value && (device < 0 || device >= session.figures[FIGURE_DEVICES])) {
        return CODE_INVALID_DEVICE;
    }
    return answer_limit(engine_device_core_limit(session.engine, (uint32_t)device), type, value);
}

static Code get_stream_limit(const LiveThread *self, aclrtStream stream, aclrtDevResLimitType type,
                             uint32_t *value) {
    StreamFacts facts = {0};
    Code code = value ? stream_facts(self, stream, &facts) : CODE_INVALID_PARAM;
    return code ? code
                : answer_limit(engine_stream_core_limit(session.engine, facts.id), type, value);
}

static Code get_thread_limit(const LiveThread *self, aclrtDevResLimitType type, uint32_t *value) {
    ContextFacts facts;
    if (!engine_thread_context(session.engine, self->engine_thread, &facts)) {
        return value ? CODE_CONTEXT_NULL : CODE_INVALID_PARAM;
    }
    return answer_limit(self->limiting_stream
                            ? engine_stream_core_limit(session.engine, self->limiting_stream - 1)
                            : engine_device_core_limit(session.engine, facts.device),
                        type, value);
}

static Code use_limits(LiveThread *self, aclrtStream stream, bool uses) {
    StreamFacts facts = {0};
    Code code = stream_facts(self, stream, &facts);
    if (!code && (uses || self->limiting_stream == facts.id + 1)) {
        self->limiting_stream = uses ? facts.id + 1 : 0;
    }
    return code;
}

static OptionSlot process_slot(aclSysParamOpt option) {
    return (OptionSlot){(uint32_t)option <= ACL_OPT_ENABLE_KERNEL_EARLY_START ? CODE_OK
                                                                              : CODE_INVALID_PARAM,
                        PROCESS_OPTION, 0, option};
}

static OptionSlot context_slot(const LiveThread *self, aclSysParamOpt option) {
    ContextFacts facts;
    if (!engine_thread_context(session.engine, self->engine_thread, &facts)) {
        return (OptionSlot){CODE_CONTEXT_NULL};
    }
    return (OptionSlot){process_slot(option).code,
                        facts.object ? CONTEXT_OPTION : DEFAULT_CONTEXT_OPTION,
                        facts.object ? facts.object : facts.device, option};
}

static Code get_option(OptionSlot slot, int64_t *value) {
    if (!value || slot.code) {
        return value ? slot.code : CODE_INVALID_PARAM;
    }
    uint32_t stored = map_get(&session.options, slot_key(slot));
    *value = stored == NONE ? 0 : stored;
    return CODE_OK;
}

static Code set_option(OptionSlot slot, int64_t value) {
    if (slot.code || value < 0 || value > INT32_MAX) {
        return slot.code ? slot.code : CODE_PARAM_INVALID;
    }
    map_put(&session.options, slot_key(slot), (uint32_t)value);
    return CODE_OK;
}

/* Defines a call whose result is an expression. The expression is evaluated inside the library, and
 * may use the calling thread as `self`. */
#define DEFINE(name, parameters, result)                                                           \
    EXPORT aclError name parameters {                                                              \
        LiveThread *self = library_enter();                                                        \
        Code code = (result);                                                                      \
        library_leave(self);                                                                       \
        return ANSWER(code);                                                                       \
    }

DEFINE(aclrtGetDeviceResLimit, (int32_t dev, aclrtDevResLimitType type, uint32_t *value),
       get_device_limit(dev, type, value))
DEFINE(aclrtGetStreamResLimit, (aclrtStream stream, aclrtDevResLimitType type, uint32_t *value),
       get_stream_limit(self, stream, type, value))
DEFINE(aclrtUseStreamResInCurrentThread, (aclrtStream stream), use_limits(self, stream, true))
DEFINE(aclrtUnuseStreamResInCurrentThread, (aclrtStream stream), use_limits(self, stream, false))
DEFINE(aclrtGetResInCurrentThread, (aclrtDevResLimitType type, uint32_t *value),
       get_thread_limit(self, type, value))
DEFINE(aclrtGetSysParamOpt, (aclSysParamOpt opt, int64_t *value),
       get_option(process_slot(opt), value))
DEFINE(aclrtSetSysParamOpt, (aclSysParamOpt opt, int64_t value),
       set_option(process_slot(opt), value))
DEFINE(aclrtCtxGetSysParamOpt, (aclSysParamOpt opt, int64_t *value),
       get_option(context_slot(self, opt), value))
DEFINE(aclrtCtxSetSysParamOpt, (aclSysParamOpt opt, int64_t value),
       set_option(context_slot(self, opt), value))

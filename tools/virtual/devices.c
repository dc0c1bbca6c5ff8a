/* Questions about the toolkit and its devices, answered from the device description. */
#include "tools/virtual/turns.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The release whose interface this library has. */
#define CANN_VERSION "9.1.0"
enum { CANN_VERSION_NUMBER = 90100000, RESOURCE_KINDS = 2, LIMITED_DEVICES = 64 };

typedef struct {
    const char *device, *chip;
    int64_t l2_mib;
    bool has_bf16; /* and with it, infinities and the updating of captured tasks */
} Chip;

/* Any other device passes for the first. */
static const Chip CHIPS[] = {
    {"ideal", "Ascend910B1", 192, true},       {"atlas-a2", "Ascend910B3", 192, true},
    {"atlas-a3", "Ascend910_9391", 192, true}, {"atlas-910", "Ascend910A", 32, false},
    {"atlas-310p", "Ascend310P3", 16, false},  {"atlas-310b", "Ascend310B1", 4, false},
    {"atlas-310", "Ascend310", 8, false}};

/* What aclrtSetDeviceResLimit was given, or 0. It is reported back and does not change timing. */
static uint32_t core_limits[LIMITED_DEVICES][RESOURCE_KINDS];

/* A copy, so that the turn can end before the answer is stored. */
typedef struct {
    Chip chip;
    const int64_t *figures;
    int32_t device; /* -1 without a context */
    Usage used;     /* on that device */
} View;

/* A name may go on with a variant, as in atlas-a2+profiler. */
static bool is_named(const char *name, const char *device) {
    return strcspn(name, "+") == strlen(device) && string_starts_with(name, device);
}

static View look(void) {
    LiveThread *self = turn_begin();
    View view = {CHIPS[0], session.figures, -1};
    for (size_t i = 0; i < COUNT_OF(CHIPS); i++) {
        view.chip = is_named(session.program.device.name, CHIPS[i].device) ? CHIPS[i] : view.chip;
    }
    ContextFacts facts;
    if (engine_thread_context(session.engine, self->engine_thread, &facts)) {
        view.device = (int32_t)facts.device;
        view.used = engine_device_usage(session.engine, facts.device);
    }
    turn_end(self);
    return view;
}

static Code check_device(int64_t device, bool has_pointers) {
    return !has_pointers                                            ? CODE_INVALID_PARAM
           : device < 0 || device >= look().figures[FIGURE_DEVICES] ? CODE_INVALID_DEVICE
                                                                    : CODE_OK;
}

static Code check_context(View view, bool has_pointers) {
    return !has_pointers ? CODE_INVALID_PARAM : view.device < 0 ? CODE_CONTEXT_NULL : CODE_OK;
}

/* Returns a refusal unless `check` is CODE_OK, and otherwise makes the assignments. */
#define ANSWER_WITH(check, ...)                                                                    \
    Code code = (check);                                                                           \
    return code ? ANSWER(code) : ((void)(__VA_ARGS__), CODE_OK)

static Code given(bool has_pointers) { return has_pointers ? CODE_OK : CODE_INVALID_PARAM; }

EXPORT aclError aclsysGetVersionStr(char *pkgName, char *versionStr) {
    ANSWER_WITH(given(pkgName && versionStr),
                memcpy(versionStr, CANN_VERSION, sizeof CANN_VERSION));
}

EXPORT aclError aclsysGetVersionNum(char *pkgName, int32_t *versionNum) {
    ANSWER_WITH(given(pkgName && versionNum), *versionNum = CANN_VERSION_NUMBER);
}

EXPORT aclError aclrtGetVersion(int32_t *majorVersion, int32_t *minorVersion,
                                int32_t *patchVersion) {
    ANSWER_WITH(given(majorVersion && minorVersion && patchVersion),
                *majorVersion = ACL_MAJOR_VERSION, *minorVersion = ACL_MINOR_VERSION,
                *patchVersion = ACL_PATCH_VERSION);
}

EXPORT aclError aclGetCannAttributeList(const aclCannAttr **list, size_t *num) {
    static const aclCannAttr ATTRIBUTES[] = {ACL_CANN_ATTR_INF_NAN, ACL_CANN_ATTR_BF16,
                                             ACL_CANN_ATTR_JIT_COMPILE};
    ANSWER_WITH(given(list && num), *list = ATTRIBUTES, *num = COUNT_OF(ATTRIBUTES));
}

EXPORT aclError aclGetCannAttribute(aclCannAttr attr, int32_t *value) {
    ANSWER_WITH(given(value && attr >= ACL_CANN_ATTR_INF_NAN && attr <= ACL_CANN_ATTR_JIT_COMPILE),
                *value = attr == ACL_CANN_ATTR_JIT_COMPILE || look().chip.has_bf16);
}

EXPORT aclError aclrtGetRunMode(aclrtRunMode *mode) { ANSWER_WITH(given(mode), *mode = ACL_HOST); }

EXPORT const char *aclrtGetSocName(void) { return look().chip.chip; }

EXPORT aclError aclrtCheckArchCompatibility(const char *socVersion, int32_t *canCompatible) {
    /* Chips of one family differ in their last character. */
    const char *chip = look().chip.chip;
    ANSWER_WITH(given(socVersion && canCompatible),
                *canCompatible = strncmp(socVersion, chip, strlen(chip) - 1) == 0);
}

EXPORT aclError aclrtGetDeviceCount(uint32_t *count) {
    ANSWER_WITH(given(count), *count = (uint32_t)look().figures[FIGURE_DEVICES]);
}

EXPORT aclError aclrtGetDevice(int32_t *dev) {
    View view = look();
    if (dev && view.device < 0) {
        /* Programs ask this to learn whether they have one, so it is no finding. */
        return note_failure(CODE_CONTEXT_NULL, __func__, code_meaning(CODE_CONTEXT_NULL));
    }
    ANSWER_WITH(given(dev), *dev = view.device);
}

EXPORT aclError aclrtGetDeviceInfo(uint32_t dev, aclrtDevAttr attr, int64_t *value) {
    static bool has_said;
    View view = look();
    int64_t answer = attr == ACL_DEV_ATTR_AICORE_CORE_NUM || attr == ACL_DEV_ATTR_CUBE_CORE_NUM
                         ? view.figures[FIGURE_CUBE_CORES]
                     : attr == ACL_DEV_ATTR_VECTOR_CORE_NUM ? view.figures[FIGURE_VECTOR_CORES]
                     : attr == ACL_DEV_ATTR_AICPU_CORE_NUM  ? view.figures[FIGURE_AI_CPU_CORES]
                     : attr == ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE ? view.figures[FIGURE_MEMORY]
                     : attr == ACL_DEV_ATTR_L2_CACHE_SIZE         ? view.chip.l2_mib << 20
                                                                  : -1;
    if (answer < 0) {
        return refuse_unmodelled("aclrtGetDeviceInfo with this attribute", &has_said);
    }
    ANSWER_WITH(check_device(dev, value), *value = answer);
}

EXPORT aclError aclrtGetDeviceCapability(int32_t dev, aclrtDevFeatureType type, int32_t *value) {
    ANSWER_WITH(check_device(dev, value),
                *value =
                    type == ACL_FEATURE_TSCPU_TASK_UPDATE_SUPPORT_AIC_AIV && look().chip.has_bf16);
}

EXPORT aclError aclrtQueryDeviceStatus(int32_t dev, aclrtDeviceStatus *status) {
    ANSWER_WITH(check_device(dev, status), *status = ACL_RT_DEVICE_STATUS_NORMAL);
}

/* Faults of tasks come from syncs. This call reports faults of the hardware, which never happen. */
EXPORT aclError aclrtGetErrorVerbose(int32_t dev, aclrtErrorInfo *info) {
    ANSWER_WITH(check_device(dev, info), memset(info, 0, sizeof *info));
}

/* The cores read as fully used while the device has work, and as idle otherwise. */
static aclrtUtilizationInfo utilization(int32_t device) {
    LiveThread *self = turn_begin();
    int32_t cores = engine_device_is_busy(session.engine) ? 100 : 0;
    int64_t memory = scale64(engine_device_usage(session.engine, (uint32_t)device).memory_bytes,
                             100, max64(session.figures[FIGURE_MEMORY], 1));
    turn_end(self);
    return (aclrtUtilizationInfo){cores, cores, 0, (int32_t)memory, NULL};
}

EXPORT aclError aclrtGetDeviceUtilizationRate(int32_t dev, aclrtUtilizationInfo *info) {
    ANSWER_WITH(check_device(dev, info), *info = utilization(dev));
}

EXPORT aclError aclrtDeviceCanAccessPeer(int32_t *canAccessPeer, int32_t dev,
                                         int32_t peerDeviceId) {
    Code first = check_device(dev, canAccessPeer && dev != peerDeviceId);
    ANSWER_WITH(first ? first : check_device(peerDeviceId, true), *canAccessPeer = 1);
}

EXPORT aclError aclrtDeviceGetBareTgid(int32_t *pid) { ANSWER_WITH(given(pid), *pid = getpid()); }

static uint32_t core_count(aclrtDevResLimitType type) {
    return (uint32_t)look()
        .figures[type == ACL_RT_DEV_RES_CUBE_CORE ? FIGURE_CUBE_CORES : FIGURE_VECTOR_CORES];
}

static uint32_t *limit_of(int32_t device, aclrtDevResLimitType type) {
    return &core_limits[device % LIMITED_DEVICES][type];
}

static uint32_t core_limit(int32_t device, aclrtDevResLimitType type) {
    uint32_t limit = __atomic_load_n(limit_of(device, type), __ATOMIC_RELAXED);
    return limit ? limit : core_count(type);
}

static void set_core_limit(int32_t device, aclrtDevResLimitType type, uint32_t limit) {
    __atomic_store_n(limit_of(device, type), limit, __ATOMIC_RELAXED);
}

static bool is_resource(aclrtDevResLimitType type) { return type <= ACL_RT_DEV_RES_VECTOR_CORE; }

EXPORT aclError aclrtGetDeviceResLimit(int32_t dev, aclrtDevResLimitType type, uint32_t *value) {
    ANSWER_WITH(check_device(dev, value && is_resource(type)), *value = core_limit(dev, type));
}

EXPORT aclError aclrtSetDeviceResLimit(int32_t dev, aclrtDevResLimitType type, uint32_t value) {
    ANSWER_WITH(check_device(dev, is_resource(type) && value <= core_count(type)),
                set_core_limit(dev, type, value));
}

EXPORT aclError aclrtResetDeviceResLimit(int32_t dev) {
    ANSWER_WITH(check_device(dev, true), set_core_limit(dev, ACL_RT_DEV_RES_CUBE_CORE, 0),
                set_core_limit(dev, ACL_RT_DEV_RES_VECTOR_CORE, 0));
}

EXPORT aclError aclrtGetResInCurrentThread(aclrtDevResLimitType type, uint32_t *value) {
    View view = look();
    ANSWER_WITH(check_context(view, value && is_resource(type)),
                *value = core_limit(view.device, type));
}

EXPORT aclError aclrtGetStreamAvailableNum(uint32_t *streamCount) {
    View view = look();
    ANSWER_WITH(check_context(view, streamCount),
                *streamCount = (uint32_t)(view.figures[FIGURE_STREAMS] - view.used.streams));
}

EXPORT aclError aclrtGetEventAvailNum(uint32_t *eventCount) {
    View view = look();
    ANSWER_WITH(check_context(view, eventCount),
                *eventCount = (uint32_t)(view.figures[FIGURE_EVENT_IDS] - view.used.event_ids));
}

EXPORT aclError aclrtGetMemInfo(aclrtMemAttr attr, size_t *free, size_t *total) {
    (void)attr;
    View view = look();
    ANSWER_WITH(check_context(view, free && total), *total = (size_t)view.figures[FIGURE_MEMORY],
                *free = *total - (size_t)view.used.memory_bytes);
}

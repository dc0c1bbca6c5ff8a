/* Which call each entry becomes. A table says what is regular; the functions below, the rest. */
#include "traces/recording/translate_parts.h"

#include <string.h>

typedef enum {
    ON_STREAM = 1 << 0, /* NULL is the default stream */
    OWN_STREAM = 1 << 1,
    CREATES = 1 << 2,
    HOST_MS = 1 << 3,  /* the timeout; -1 is for ever */
    DEVICE_S = 1 << 4, /* the timeout; 0 is for ever */
    AMOUNT = 1 << 5,   /* taken as it is */
    OPTIONS = 1 << 6,  /* `option` has the creation flags */
    MEMORY = 1 << 7,
    MODEL = 1 << 8,
    EVENT = 1 << 9, /* the kind of `object`, or of what is created */
    NOTIFY = 1 << 10,
    CONTEXT = 1 << 11,
    GRAPH = 1 << 12,
    STREAM = 1 << 13,
    NO_CALL = 1 << 14,
} Trait;

typedef struct {
    uint16_t op, traits, flags, mode;
} Rule;

/* An entry that is not listed informs the translator or the reader, and yields no call. */
static const Rule RULES[API_LIMIT] = {
    [MARK_JOIN] = {OP_JOIN},
    [MARK_VALUE_STORE] = {OP_VALUE_STORE, MEMORY},
    [MARK_MODEL] = {0, MODEL},
    [API_aclInit] = {OP_INIT},
    [API_aclFinalize] = {OP_FINALIZE},
    [API_aclrtSetDevice] = {OP_SET_DEVICE, AMOUNT},
    [API_aclrtResetDevice] = {OP_RESET_DEVICE, AMOUNT},
    [API_aclrtResetDeviceForce] = {OP_RESET_DEVICE, AMOUNT, CALL_FORCE},
    [API_aclrtDeviceEnablePeerAccess] = {OP_ENABLE_PEER_ACCESS, AMOUNT},
    [API_aclrtDeviceDisablePeerAccess] = {OP_DISABLE_PEER_ACCESS, AMOUNT},
    [API_aclrtSynchronizeDevice] = {OP_SYNC_DEVICE},
    [API_aclrtSynchronizeDeviceWithTimeout] = {OP_SYNC_DEVICE, HOST_MS},
    [API_aclrtCreateContext] = {OP_CREATE_CONTEXT, CONTEXT | CREATES | AMOUNT},
    [API_aclrtDestroyContext] = {OP_DESTROY_CONTEXT, CONTEXT},
    [API_aclrtSetCurrentContext] = {OP_SET_CONTEXT, CONTEXT},
    [API_aclrtCreateStream] = {OP_CREATE_STREAM, STREAM | CREATES},
    [API_aclrtCreateStreamWithConfig] = {OP_CREATE_STREAM, STREAM | CREATES | AMOUNT | OPTIONS},
    [API_aclrtDestroyStream] = {OP_DESTROY_STREAM, OWN_STREAM},
    [API_aclrtDestroyStreamForce] = {OP_DESTROY_STREAM, OWN_STREAM, CALL_FORCE},
    [API_aclrtSynchronizeStream] = {OP_SYNC_STREAM, ON_STREAM},
    [API_aclrtSynchronizeStreamWithTimeout] = {OP_SYNC_STREAM, ON_STREAM | HOST_MS},
    [API_aclrtStreamQuery] = {OP_QUERY_STREAM, ON_STREAM},
    [API_aclrtSetStreamFailureMode] = {OP_FAILURE_MODE, ON_STREAM},
    [API_aclrtStreamAbort] = {OP_ABORT_STREAM, ON_STREAM},
    [API_aclrtStreamStop] = {OP_STOP_STREAM, OWN_STREAM},
    [API_aclrtActiveStream] = {OP_ACTIVATE_STREAM, OWN_STREAM | STREAM},
    [API_aclrtCreateEvent] = {OP_CREATE_EVENT, EVENT | CREATES, 0, EVENT_PLAIN},
    [API_aclrtCreateEventWithFlag] = {OP_CREATE_EVENT, EVENT | CREATES | OPTIONS, 0, EVENT_FLAG},
    [API_aclrtCreateEventExWithFlag] = {OP_CREATE_EVENT, EVENT | CREATES | OPTIONS, 0, EVENT_EX},
    [API_aclrtDestroyEvent] = {OP_DESTROY_EVENT, EVENT},
    [API_aclrtRecordEvent] = {OP_RECORD, EVENT | ON_STREAM},
    [API_aclrtRecordEventWithFlag] = {OP_RECORD, EVENT | ON_STREAM},
    [API_aclrtResetEvent] = {OP_RESET, EVENT | ON_STREAM},
    [API_aclrtStreamWaitEvent] = {OP_WAIT, EVENT | ON_STREAM},
    [API_aclrtStreamWaitEventWithTimeout] = {OP_WAIT, EVENT | ON_STREAM | DEVICE_S},
    [API_aclrtStreamWaitEventWithFlag] = {OP_WAIT, EVENT | ON_STREAM | DEVICE_S},
    [API_aclrtSynchronizeEvent] = {OP_SYNC_EVENT, EVENT},
    [API_aclrtSynchronizeEventWithTimeout] = {OP_SYNC_EVENT, EVENT | HOST_MS},
    [API_aclrtQueryEvent] = {OP_QUERY_EVENT, EVENT, 0, QUERY_DEPRECATED},
    [API_aclrtQueryEventStatus] = {OP_QUERY_EVENT, EVENT, 0, QUERY_STATUS},
    [API_aclrtQueryEventWaitStatus] = {OP_QUERY_EVENT, EVENT, 0, QUERY_WAIT_STATUS},
    [API_aclrtEventElapsedTime] = {OP_ELAPSED, EVENT},
    [API_aclrtEventGetTimestamp] = {OP_TIMESTAMP, EVENT},
    [API_aclrtSetOpWaitTimeout] = {OP_SET_WAIT_TIMEOUT, DEVICE_S},
    [API_aclrtSetOpExecuteTimeOut] = {OP_SET_OP_TIMEOUT, DEVICE_S},
    [API_aclrtSetOpExecuteTimeOutV2] = {OP_SET_OP_TIMEOUT},
    [API_aclrtCreateNotify] = {OP_CREATE_NOTIFY, NOTIFY | CREATES, 0, NOTIFY_BINARY},
    [API_aclrtDestroyNotify] = {OP_DESTROY_NOTIFY, NOTIFY},
    [API_aclrtRecordNotify] = {OP_NOTIFY_RECORD, NOTIFY | ON_STREAM},
    [API_aclrtWaitAndResetNotify] = {OP_NOTIFY_WAIT, NOTIFY | ON_STREAM | DEVICE_S},
    [API_aclrtCntNotifyCreate] = {OP_CREATE_NOTIFY, NOTIFY | CREATES, 0, NOTIFY_COUNT},
    [API_aclrtCntNotifyDestroy] = {OP_DESTROY_NOTIFY, NOTIFY},
    [API_aclrtCntNotifyRecord] = {OP_COUNT_RECORD, NOTIFY | ON_STREAM | AMOUNT},
    [API_aclrtCntNotifyWaitWithTimeout] = {OP_COUNT_WAIT, NOTIFY | ON_STREAM | AMOUNT | DEVICE_S},
    [API_aclrtCntNotifyReset] = {OP_COUNT_RESET, NOTIFY | ON_STREAM},
    [API_aclrtValueWrite] = {OP_VALUE_WRITE, MEMORY | ON_STREAM},
    [API_aclrtValueWait] = {OP_VALUE_WAIT, MEMORY | ON_STREAM},
    [API_aclrtSubscribeReport] = {OP_SUBSCRIBE, ON_STREAM},
    [API_aclrtUnSubscribeReport] = {OP_UNSUBSCRIBE, ON_STREAM},
    [API_aclrtSubscribeHostFunc] = {0, ON_STREAM | NO_CALL},
    [API_aclrtUnSubscribeHostFunc] = {0, ON_STREAM | NO_CALL},
    [API_aclrtProcessReport] = {OP_PROCESS_REPORT, HOST_MS},
    [API_aclrtLaunchCallback] = {OP_CALLBACK, ON_STREAM},
    [API_aclrtLaunchHostFunc] = {OP_HOST_FUNC, ON_STREAM},
    [API_aclrtMalloc] = {OP_MALLOC, MEMORY},
    [API_aclrtMallocAlign32] = {OP_MALLOC, MEMORY},
    [API_aclrtMallocCached] = {OP_MALLOC, MEMORY},
    [API_aclrtMallocHost] = {OP_MALLOC, MEMORY},
    [API_aclrtMallocWithCfg] = {OP_MALLOC, MEMORY},
    [API_aclrtMallocHostWithCfg] = {OP_MALLOC, MEMORY},
    [API_aclrtFree] = {OP_FREE, MEMORY},
    [API_aclrtFreeHost] = {OP_FREE, MEMORY},
    [API_aclrtFreeWithDevSync] = {OP_FREE, MEMORY, CALL_SYNC_FIRST},
    [API_aclrtFreeHostWithDevSync] = {OP_FREE, MEMORY, CALL_SYNC_FIRST},
    [API_aclrtMemcpy] = {OP_COPY, MEMORY},
    [API_aclrtMemcpyAsync] = {OP_COPY_ASYNC, MEMORY | ON_STREAM},
    [API_aclrtMemset] = {OP_MEMSET, MEMORY},
    [API_aclrtMemsetAsync] = {OP_MEMSET_ASYNC, MEMORY | ON_STREAM},
    [API_aclrtMemsetD32] = {OP_MEMSET, MEMORY},
    [API_aclrtMemsetD32Async] = {OP_MEMSET_ASYNC, MEMORY | ON_STREAM},
    [API_aclrtLaunchKernel] = {OP_LAUNCH, ON_STREAM},
    [API_aclrtLaunchKernelV2] = {OP_LAUNCH, ON_STREAM},
    [API_aclrtLaunchKernelWithConfig] = {OP_LAUNCH, ON_STREAM},
    [API_aclrtLaunchKernelWithHostArgs] = {OP_LAUNCH, ON_STREAM},
    [API_aclsimLaunch] = {OP_LAUNCH, ON_STREAM},
    [API_aclmdlRICaptureBegin] = {OP_CAPTURE_BEGIN, OWN_STREAM},
    [API_aclmdlRICaptureEnd] = {OP_CAPTURE_END, OWN_STREAM | GRAPH | CREATES},
    [API_aclmdlRICaptureThreadExchangeMode] = {OP_CAPTURE_MODE},
    [API_aclmdlRICaptureGetInfo] = {OP_QUERY_CAPTURE, ON_STREAM},
    [API_aclmdlRIExecute] = {OP_RUN_GRAPH, GRAPH | HOST_MS},
    [API_aclmdlRIExecuteAsync] = {OP_EXECUTE_GRAPH, GRAPH | ON_STREAM},
    [API_aclmdlRIDestroy] = {OP_DESTROY_GRAPH, GRAPH},
    [API_aclmdlRIBuildBegin] = {OP_CREATE_GRAPH, GRAPH | CREATES},
    [API_aclmdlRIBindStream] = {OP_BIND_STREAM, GRAPH | OWN_STREAM},
    [API_aclmdlRIUnbindStream] = {OP_UNBIND_STREAM, GRAPH | OWN_STREAM},
    [API_aclmdlRIEndTask] = {0, GRAPH | OWN_STREAM | NO_CALL},
    [API_aclmdlRIBuildEnd] = {0, GRAPH | NO_CALL},
    [API_aclmdlLoadFromFile] = {OP_LOAD_MODEL, MODEL},
    [API_aclmdlLoadFromFileWithMem] = {OP_LOAD_MODEL, MODEL, CALL_EXTERNAL},
    [API_aclmdlLoadFromMem] = {OP_LOAD_MODEL, MODEL},
    [API_aclmdlLoadFromMemWithMem] = {OP_LOAD_MODEL, MODEL, CALL_EXTERNAL},
    [API_aclmdlUnload] = {OP_UNLOAD_MODEL, MODEL},
    [API_aclmdlExecute] = {OP_EXECUTE, MODEL},
    [API_aclmdlExecuteAsync] = {OP_EXECUTE_ASYNC, MODEL | ON_STREAM},
    [API_aclmdlSetDynamicBatchSize] = {OP_SET_BATCH, MODEL},
    [API_aclmdlSetDynamicHWSize] = {OP_SET_IMAGE_SIZE, MODEL},
    [API_aclmdlSetInputDynamicDims] = {OP_SET_DIMS, MODEL},
    [API_aclmdlSetInputAIPP] = {OP_SET_AIPP, MODEL},
    [API_aclmdlSetAIPPByInputIndex] = {OP_SET_AIPP, MODEL},
    [API_aclmdlSetDatasetTensorDesc] = {0, MODEL},
    [API_aclmdlDestroyDataset] = {0, MODEL},
};

static const char *const API_NAMES[API_LIMIT] = {
#define X(number, name, ...) [number] = #name,
    RECORDED_CALLS(X)
#undef X
};

enum { SUBSCRIBED_REPORTS = 1, SUBSCRIBED_HOST_FUNCS = 2 };

const char *api_name(unsigned api) { return api < API_LIMIT ? API_NAMES[api] : NULL; }

const char *payload_text(const Entry *entry, const char *payload, unsigned position) {
    size_t start = 0;
    while (start < entry->payload_bytes) {
        const char *end = memchr(payload + start, 0, entry->payload_bytes - start);
        if (!end || position-- == 0) {
            return end ? payload + start : "";
        }
        start = (size_t)(end - payload) + 1;
    }
    return "";
}

void translator_init(Translator *translator, Program *program, uint32_t rank,
                     bool knows_all_handles) {
    *translator =
        (Translator){.program = program, .rank = rank, .knows_all_handles = knows_all_handles};
    /* Signals between threads only keep an order that was seen, so they must add no time. */
    vec_push(&program->ranks.items[rank].figures, (FigureSetting){FIGURE_THREAD_WAKEUP, 0});
}

void translator_free(Translator *translator) {
    translator_free_models(translator);
    vec_each (i, &translator->lanes) {
        vec_free(&translator->lanes.items[i].next.accesses);
    }
    vec_free(&translator->lanes);
    vec_free(&translator->allocations);
    vec_free(&translator->subscriptions);
    map_free(&translator->lanes_by_handle);
    map_free(&translator->objects_by_handle);
    map_free(&translator->default_contexts);
    map_free(&translator->kernel_names);
    map_free(&translator->taken_names);
}

uint32_t translator_lane(Translator *translator, uint64_t handle) {
    uint32_t lane = map_get(&translator->lanes_by_handle, handle);
    if (lane == NONE) {
        lane = translator->lanes.count;
        vec_push(&translator->lanes, (Lane){.thread = NONE, .next.duration_ns = NO_TIME});
        map_put(&translator->lanes_by_handle, handle, lane);
    }
    return lane;
}

void translator_forget_lane(Translator *translator, uint64_t handle) {
    map_remove(&translator->lanes_by_handle, handle);
}

uint32_t translator_thread(Translator *translator, uint32_t lane_index) {
    Lane *lane = &translator->lanes.items[lane_index];
    Program *program = translator->program;
    if (lane->thread == NONE) {
        Name name = lane->name
                        ? lane->name
                        : unique_name(translator, OBJECT_THREAD, lane->is_main ? "main" : NULL);
        lane->thread = program_add_thread(program, translator->rank, program_text(program, name));
        program->threads.items[lane->thread].has_context = false;
        program->blocks.items[program->threads.items[lane->thread].body].open = true;
    }
    return lane->thread;
}

static Ref thread_object(Translator *translator, uint64_t handle) {
    uint32_t thread = translator_thread(translator, translator_lane(translator, handle));
    return translator->program->threads.items[thread].object;
}

static ObjectKind object_kind(unsigned traits) {
    return traits & EVENT     ? OBJECT_EVENT
           : traits & NOTIFY  ? OBJECT_NOTIFY
           : traits & CONTEXT ? OBJECT_CONTEXT
           : traits & GRAPH   ? OBJECT_GRAPH
                              : OBJECT_STREAM;
}

static bool translate_handles(const Job *job, unsigned traits) {
    const Entry *entry = job->entry;
    Call *call = &job->out->call;
    bool has_stream = traits & OWN_STREAM || (traits & ON_STREAM && entry->stream);
    if (has_stream && !resolve_handle(job, entry->stream, OBJECT_STREAM, &call->stream)) {
        return false;
    }
    if (!(traits & (EVENT | NOTIFY | CONTEXT | GRAPH | STREAM))) {
        return true;
    }
    if (traits & CREATES) {
        job->out->created = new_object(job->translator, object_kind(traits), NULL);
        *(traits & STREAM ? &call->stream : &call->object) = job->out->created;
        return true;
    }
    if (traits & CONTEXT) {
        uint32_t device = map_get(&job->translator->default_contexts, entry->object);
        bool is_unknown = !job->translator->knows_all_handles &&
                          !translator_find(job->translator, entry->object, OBJECT_CONTEXT);
        if (device != NONE || is_unknown) {
            job->out->detail.amount = device == NONE ? job_lane(job)->device : device;
            return true;
        }
    }
    return resolve_handle(job, entry->object, object_kind(traits), &call->object);
}

static bool translate_timeout(const Job *job, unsigned traits) {
    int32_t timeout = job->entry->timeout;
    if (timeout == (traits & HOST_MS ? -1 : 0)) {
        return true;
    }
    if (timeout <= 0) {
        Code code =
            job->out->call.op == OP_PROCESS_REPORT ? CODE_INVALID_PARAM : CODE_PARAM_INVALID;
        return deny(job->refusal, code, traits & HOST_MS ? "-1 waits for ever" : "0 waits for ever",
                    "%d is no valid timeout", timeout);
    }
    job->out->call.flags |= CALL_HAS_TIMEOUT;
    job->out->detail.timeout_ns =
        min64(timeout * (traits & HOST_MS ? NS_PER_MS : NS_PER_S), TIME_LIMIT_NS);
    return true;
}

static int64_t bounded_ns(uint64_t ns) { return ns > TIME_LIMIT_NS ? TIME_LIMIT_NS : (int64_t)ns; }

/* `modes` has our value for each of the vendor's, and -1 where the vendor has none. */
static bool translate_mode(const Job *job, const int *modes, size_t count) {
    uint32_t given = job->entry->mode;
    if (given >= count || modes[given] < 0) {
        return deny(job->refusal, given == UINT32_MAX ? CODE_INVALID_PARAM : CODE_PARAM_INVALID,
                    NULL, "the mode is missing or unknown");
    }
    job->out->detail.mode = (uint32_t)modes[given];
    return true;
}

#define MODES(...) (const int[]){__VA_ARGS__}, COUNT_OF(((const int[]){__VA_ARGS__}))

static bool translate_launch(const Job *job) {
    const Entry *entry = job->entry;
    Translation *out = job->out;
    Names *names = &job_program(job)->names;
    out->call.name = entry->api == API_aclsimLaunch
                         ? names_add(names, payload_text(entry, job->payload, 0))
                         : map_get(&job->translator->kernel_names, entry->object);
    if (out->call.name == NONE && job->translator->knows_all_handles) {
        return deny(job->refusal, entry->object ? CODE_INVALID_HANDLE : CODE_INVALID_PARAM, NULL,
                    "the function is NULL or did not come from aclrtBinaryGetFunction");
    }
    take_declared(job);
    if (out->call.name == NONE || (!out->call.name && !out->detail.operator_id)) {
        out->call.name = names_add(names, "kernel");
    }
    if (out->call.duration_ns == NO_TIME && !out->detail.operator_id) {
        out->call.duration_ns = UNKNOWN_KERNEL_NS;
        out->lacks_cost = true;
    }
    return true;
}

static bool translate_callback(const Job *job) {
    Translation *out = job->out;
    const Ids *subscriptions = &job->translator->subscriptions;
    if (!job->entry->object) {
        return deny(job->refusal, CODE_INVALID_PARAM, NULL, "the function is NULL");
    }
    if (out->call.op == OP_CALLBACK && job->entry->mode == 0) {
        out->call.flags |= CALL_NO_BLOCK;
    }
    /* A stream has one serving thread in the engine, so that one also runs its host functions. */
    if (out->call.stream < subscriptions->count &&
        subscriptions->items[out->call.stream] == (SUBSCRIBED_REPORTS | SUBSCRIBED_HOST_FUNCS)) {
        out->call.op = OP_CALLBACK;
    }
    out->detail.body = program_add_block(job_program(job));
    return true;
}

static bool translate_irregular(const Job *job) {
    const Entry *entry = job->entry;
    Call *call = &job->out->call;
    switch (call->op) {
    case OP_LAUNCH:
        return translate_launch(job);
    case OP_RECORD:
    case OP_WAIT:
        call->flags |= entry->option ? CALL_EXTERNAL : 0;
        return entry->option <= 1 ||
               deny(job->refusal, CODE_INVALID_PARAM, NULL, "%u is no flag", entry->option);
    case OP_CALLBACK:
    case OP_HOST_FUNC:
        return translate_callback(job);
    case OP_JOIN:
    case OP_SUBSCRIBE:
    case OP_UNSUBSCRIBE:
        call->object = thread_object(job->translator, entry->object);
        return true;
    case OP_ELAPSED:
        return resolve_handle(job, entry->other, OBJECT_EVENT, &job->out->detail.other);
    case OP_SET_OP_TIMEOUT:
        if (entry->amount) {
            job->out->detail.timeout_ns = scale64(bounded_ns(entry->amount), NS_PER_US, 1);
            call->flags |= CALL_HAS_TIMEOUT;
        }
        return true;
    case OP_BIND_STREAM:
        call->flags |= entry->option ? CALL_INACTIVE : 0;
        return true;
    case OP_FAILURE_MODE:
        return translate_mode(job, MODES(FAILURE_CONTINUE, FAILURE_STOP));
    case OP_CAPTURE_BEGIN:
    case OP_CAPTURE_MODE:
        return translate_mode(job, MODES(CAPTURE_GLOBAL, CAPTURE_THREAD_LOCAL, CAPTURE_RELAXED));
    case OP_COUNT_RECORD:
        return translate_mode(job, MODES(UPDATE_SET, UPDATE_ADD, UPDATE_OR, -1, UPDATE_AND));
    case OP_COUNT_WAIT:
        call->flags |= entry->option ? CALL_CLEAR : 0;
        return translate_mode(job, MODES(CONDITION_LESS, CONDITION_EQUAL, CONDITION_GREATER,
                                         CONDITION_AT_LEAST, CONDITION_ALL_BITS));
    case OP_VALUE_WAIT:
        return translate_mode(
            job, MODES(CONDITION_AT_LEAST, CONDITION_EQUAL, CONDITION_ANY_BIT, CONDITION_NOR));
    default:
        return true;
    }
}

static bool rename_object(const Job *job, Ref object) {
    if (!object || object == NONE) {
        return !job->translator->knows_all_handles ||
               deny(job->refusal, CODE_INVALID_HANDLE, NULL, "the handle has no name to set");
    }
    Object *renamed = &job_program(job)->objects.items[object];
    renamed->name =
        unique_name(job->translator, renamed->kind, payload_text(job->entry, job->payload, 0));
    return true;
}

static void declare_operator(const Job *job) {
    Name texts[4];
    for (unsigned i = 0; i < COUNT_OF(texts); i++) {
        texts[i] = names_add(&job_program(job)->names, payload_text(job->entry, job->payload, i));
    }
    Operator declared = {.type = texts[0],
                         .input_shapes = texts[1],
                         .output_shapes = texts[2],
                         .input_dtypes = texts[3]};
    job_lane(job)->next.operator_id = program_add_operator(job_program(job), declared);
}

/* The calls of aclsim.h, and whatever else is not in RULES. */
static bool translate_unlisted(const Job *job) {
    const Entry *entry = job->entry;
    Lane *lane = job_lane(job);
    switch (entry->api) {
    case API_aclsimHostWork:
        take_declared(job);
        job->out->detail = (CallDetail){.first_access = job->out->detail.first_access,
                                        .access_count = job->out->detail.access_count};
        /* fall through */
    case MARK_SLEEP:
        job->out->call.duration_ns = bounded_ns(entry->amount);
        return true;
    case API_aclsimSetName:
        return job_skip(job) &&
               rename_object(job, map_get(&job->translator->objects_by_handle, entry->object));
    case API_aclsimSetThreadName:
        if (lane->thread != NONE) {
            rename_object(job, job_program(job)->threads.items[lane->thread].object);
        } else {
            lane->name =
                unique_name(job->translator, OBJECT_THREAD, payload_text(entry, job->payload, 0));
        }
        break;
    case API_aclsimNextDuration:
        lane->next.duration_ns = bounded_ns(entry->amount);
        break;
    case API_aclsimNextOperator:
        declare_operator(job);
        break;
    case API_aclsimNextCores:
        lane->next.cube_cores = entry->mode;
        lane->next.vector_cores = entry->option;
        break;
    case API_aclsimNextReads:
    case API_aclsimNextWrites:
        declare_access(job, entry->object, entry->amount, entry->api == API_aclsimNextWrites);
        break;
    case API_aclsimNextFault:
        lane->next.fault = (Code)(entry->amount & INT32_MAX);
        break;
    default:
        break;
    }
    return job_skip(job);
}

static bool follow_rule(const Job *job, Rule rule) {
    const Entry *entry = job->entry;
    Translation *out = job->out;
    if (rule.op == OP_WORK && !rule.traits) {
        return is_aipp_call(entry->api) ? translate_model_call(job) : translate_unlisted(job);
    }
    out->call.flags = rule.flags;
    out->detail.mode = rule.mode;
    out->detail.amount = rule.traits & AMOUNT ? (int64_t)(uint32_t)entry->amount : 0;
    out->detail.create_flags = rule.traits & OPTIONS ? entry->option : 0;
    return translate_handles(job, rule.traits) &&
           (!(rule.traits & (HOST_MS | DEVICE_S)) || translate_timeout(job, rule.traits)) &&
           (!(rule.traits & MEMORY) || translate_memory(job)) &&
           (rule.traits & MODEL ? translate_model_call(job) : translate_irregular(job)) &&
           (!(rule.traits & NO_CALL) || job_skip(job));
}

/* The function's name, where it is not the one that the call's op implies. */
static Name api_detail(Translator *translator, unsigned api, CallOp op) {
    if (!translator->api_names[api]) {
        const char *name = api == MARK_JOIN ? "pthread_join" : API_NAMES[api];
        bool is_implied = !name || op == OP_WORK || api == API_aclsimLaunch ||
                          (string_equal(name, CALL_OP_INFO[op].api) && op != OP_HOST_FUNC);
        translator->api_names[api] =
            is_implied ? NONE : names_add(&translator->program->names, name);
    }
    return translator->api_names[api] == NONE ? 0 : translator->api_names[api];
}

Translated translate(Translator *translator, uint32_t lane, const Entry *entry, const char *payload,
                     Translation *translation, Refusal *refusal) {
    Rule rule = RULES[entry->api];
    *translation = (Translation){.call = call_make(rule.op)};
    if (!follow_rule(&(Job){translator, lane, entry, payload, translation, refusal}, rule)) {
        return TRANSLATED_REFUSAL;
    }
    if (translation->call.op == OP_COUNT) {
        return TRANSLATED_NOTHING;
    }
    translation->detail.api = api_detail(translator, entry->api, translation->call.op);
    return TRANSLATED_CALL;
}

CallId translator_add_call(Translator *translator, BlockId block, Translation *translation) {
    Program *program = translator->program;
    vec_each (i, &translation->first_calls) {
        vec_push(&program->blocks.items[block].calls, translation->first_calls.items[i]);
    }
    if (translation->first_calls.items) {
        vec_free(&translation->first_calls);
    }
    uint32_t *last = &translator->last_details[translation->call.op];
    if (memcmp(&program->details.items[*last], &translation->detail, sizeof(CallDetail)) != 0) {
        *last = program_add_detail(program, translation->detail);
    }
    translation->call.detail = *last;
    return program_add_call(program, block, translation->call);
}

static void note_subscription(Translator *translator, const Entry *entry, uint32_t bit, bool on) {
    Ref stream = translator_find(translator, entry->stream, OBJECT_STREAM);
    vec_lengthen(&translator->subscriptions, stream + 1, 0);
    uint32_t *bits = &translator->subscriptions.items[stream];
    *bits = on ? *bits | bit : *bits & ~bit;
}

static void note_kernel(Translator *translator, const Entry *entry, const char *payload) {
    char *name = entry->api == API_aclrtBinaryGetFunction
                     ? string_copy(payload_text(entry, payload, 0))
                     : string_printf("kernel_%llu", (unsigned long long)entry->amount);
    map_put(&translator->kernel_names, entry->value, names_add(&translator->program->names, name));
    free(name);
}

static void note_context(Translator *translator, Lane *lane, const Entry *entry, Ref created) {
    Ref context = created ? created : translator_find(translator, entry->object, OBJECT_CONTEXT);
    uint32_t device = entry->api == API_aclrtSetCurrentContext
                          ? map_get(&translator->default_contexts, entry->object)
                          : (uint32_t)entry->amount;
    lane->context = context;
    lane->device = device == NONE ? lane->device : device;
    if (created) {
        map_remove(&translator->default_contexts, entry->value);
    }
}

void translate_return(Translator *translator, uint32_t lane_index, const Entry *entry,
                      const char *payload, Ref created) {
    Lane *lane = &translator->lanes.items[lane_index];
    Rule rule = RULES[entry->api];
    if (rule.traits & MODEL || is_aipp_call(entry->api)) {
        translate_model_return(translator, entry, created);
        return;
    }
    if (created) {
        map_put(&translator->objects_by_handle, entry->value, created);
    }
    if (rule.op == OP_MALLOC) {
        add_allocation(translator, (Allocation){entry->value, entry->amount, created});
    } else if (rule.op == OP_FREE) {
        remove_allocation(translator, entry->object);
    }
    switch (entry->api) {
    case API_aclrtSetDevice:
    case API_aclrtCreateContext:
    case API_aclrtSetCurrentContext:
        note_context(translator, lane, entry, created);
        break;
    case API_aclrtGetCurrentContext:
        if (!lane->context && lane->device != NONE) {
            map_put(&translator->default_contexts, entry->value, lane->device);
        }
        break;
    case API_aclrtCtxGetCurrentDefaultStream:
        map_put(&translator->objects_by_handle, entry->value, 0);
        break;
    case API_aclrtSubscribeReport:
    case API_aclrtUnSubscribeReport:
        note_subscription(translator, entry, SUBSCRIBED_REPORTS, rule.op == OP_SUBSCRIBE);
        break;
    case API_aclrtSubscribeHostFunc:
    case API_aclrtUnSubscribeHostFunc:
        note_subscription(translator, entry, SUBSCRIBED_HOST_FUNCS,
                          entry->api == API_aclrtSubscribeHostFunc);
        break;
    case API_aclrtBinaryGetFunction:
    case API_aclrtBinaryGetFunctionByEntry:
        note_kernel(translator, entry, payload);
        break;
    default:
        break;
    }
}

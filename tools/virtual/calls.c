/* The way of a call through the log, the translator and the engine, and the calls that need no more
 * than that. */
#include "tools/virtual/probe.h"
#include "tools/virtual/turns.h"

#include <string.h>

/* A query after a fruitless one comes this much later, or a polling loop would stop the clock. */
#define POLL_STEP_NS NS_PER_US
#define IDLE_POLL_PAUSE_NS (100 * NS_PER_US)

enum {
    EVEN_POLLS = 1000,     /* after these, the step is a share of the time spent polling */
    POLL_STEP_SHARE = 64,  /* but never goes past the next thing to happen */
    UNPAUSED_POLLS = 50000 /* after these, polling an idle device also takes real time */
};

/* A call between being appended and returning. */
typedef struct {
    Entry *slot;
    const char *payload;
    char *own_payload; /* if the log does not hold it */
    Translation translation;
    CallId call;    /* NONE if the engine has nothing to run */
    uint32_t graph; /* that was capturing the call's stream */
    Allocation freed;
} Pending;

static void stamp(const LiveThread *thread, Entry *entry) {
    entry->thread = thread->handle;
    entry->tid = (uint32_t)thread->tid;
    entry->begin_ns = engine_now_ns(session.engine);
}

void live_mark(const LiveThread *thread, Entry entry, const Payload *payload) {
    stamp(thread, &entry);
    log_mark(&session.log, &entry, payload);
}

static bool is_query(unsigned api) {
    return api == API_aclrtQueryEvent || api == API_aclrtQueryEventStatus ||
           api == API_aclrtQueryEventWaitStatus || api == API_aclrtStreamQuery;
}

static int64_t poll_step_ns(const LiveThread *self, unsigned api) {
    if (!self->fruitless_calls || !(is_query(api) || api == API_aclrtProcessReport) ||
        self->last_poll.result == CODE_REPORT_TIMEOUT) {
        return 0;
    }
    int64_t now_ns = engine_now_ns(session.engine);
    int64_t next_ns = self->fruitless_calls > EVEN_POLLS ? engine_next_ns(session.engine) : NO_TIME;
    if (next_ns == NO_TIME) {
        return POLL_STEP_NS;
    }
    return max64(min64((now_ns - self->polling_since_ns) / POLL_STEP_SHARE, next_ns - now_ns),
                 POLL_STEP_NS);
}

static void append_call(LiveThread *thread, Pending *pending, int64_t before_ns) {
    if (thread->engine_thread == NONE) {
        translator_thread(&session.translator, thread->lane);
        thread_bind(thread);
    }
    pending->translation.call.before_ns = before_ns;
    pending->call = translator_add_call(&session.translator,
                                        engine_thread_block(session.engine, thread->engine_thread),
                                        &pending->translation);
    thread->op = pending->translation.call.op;
}

static Code begin(LiveThread *thread, Entry *entry, const Payload *payload, Pending *pending) {
    int64_t before_ns = poll_step_ns(thread, entry->api);
    stamp(thread, entry);
    entry->begin_ns += before_ns;
    entry->payload_bytes = payload ? (uint32_t)payload_size(payload) : 0;
    pending->slot = log_begin(&session.log, entry, payload);
    pending->own_payload = NULL;
    pending->payload = pending->slot ? (const char *)(pending->slot + 1) : "";
    pending->call = NONE;
    if (payload && !pending->slot) {
        pending->payload = pending->own_payload = memory_zeroed(entry->payload_bytes + 1, 1);
        payload_write(payload, pending->own_payload);
    }
    Refusal refusal;
    Translated translated = translate(&session.translator, thread->lane, entry, pending->payload,
                                      &pending->translation, &refusal);
    if (translated == TRANSLATED_CALL) {
        append_call(thread, pending, before_ns);
    }
    return translated == TRANSLATED_REFUSAL
               ? note_failure(refusal.code, api_name(entry->api), refusal.message)
               : CODE_OK;
}

static void end(const LiveThread *thread, Entry *entry, Pending *pending, Code result) {
    entry->result = result;
    if (result == CODE_OK) {
        translate_return(&session.translator, thread->lane, entry, pending->payload,
                         pending->translation.created);
    }
    if (pending->slot && is_query(entry->api)) {
        pending->slot->other = (uint64_t)thread->found_ended_ns;
    }
    log_return(&session.log, pending->slot, result, entry->value, engine_now_ns(session.engine));
    free(pending->own_payload);
}

void live_post(LiveThread *thread, Entry entry, const Payload *payload) {
    Pending pending;
    Code result = begin(thread, &entry, payload, &pending);
    if (pending.call != NONE) {
        engine_resume(session.engine, thread->engine_thread);
    }
    end(thread, &entry, &pending, result);
}

void live_run_callbacks(LiveThread *self) {
    Ids *due = &session.callback_by_engine_thread;
    while (self->engine_thread < due->count && due->items[self->engine_thread] != NONE) {
        Effect effect = *effect_of(due->items[self->engine_thread]);
        due->items[self->engine_thread] = NONE;
        live_mark(self, (Entry){.api = MARK_CALLBACK_BEGIN, .object = effect.log_slot}, NULL);
        session.activity++;
        turn_end(self);
        effect.callback(effect.to);
        turn_begin();
        live_mark(self, (Entry){.api = MARK_CALLBACK_END}, NULL);
        thread_close_block(self);
        session.activity++;
        self->op = OP_COUNT;
        turn_await_engine(self);
    }
}

/* What a copy, a fill or a callback does, from its arguments. */
static void attach_effect(const Entry *entry, const Pending *pending, const Effect *given) {
    Effect effect = {.to = pointer_from_bits(entry->other), .size_bytes = entry->amount};
    switch (pending->translation.call.op) {
    case OP_COPY:
    case OP_COPY_ASYNC:
        effect.from = pointer_from_bits(entry->object);
        break;
    case OP_MEMSET:
    case OP_MEMSET_ASYNC:
        effect.fill = entry->api == API_aclrtMemsetD32 || entry->api == API_aclrtMemsetD32Async
                          ? entry->mode
                          : entry->mode * UINT32_C(0x01010101);
        break;
    case OP_VALUE_WRITE:
        effect.to = pointer_from_bits(entry->object);
        watch_add(entry->object);
        break;
    case OP_VALUE_WAIT:
        watch_add(entry->object);
        return;
    case OP_CALLBACK:
    case OP_HOST_FUNC:
        memcpy(&effect.callback, &entry->object, sizeof effect.callback);
        effect.log_slot = log_slot_number(&session.log, pending->slot);
        break;
    default:
        if (!given) {
            return;
        }
        effect = *given;
    }
    effect_attach(pending->call, &effect);
}

static bool copies_on_host(const Translation *translation) {
    const Object *objects = session.program.objects.items;
    return translation->call.op != OP_COPY_ASYNC ||
           objects[translation->call.object].variety == MEMORY_PAGEABLE ||
           objects[translation->detail.other].variety == MEMORY_PAGEABLE;
}

static uint64_t elapsed_ms_bits(int64_t ns) {
    float ms = (float)((double)ns / (double)NS_PER_MS);
    uint32_t bits = 0;
    memcpy(&bits, &ms, sizeof bits);
    return bits;
}

/* What follows a call's success in the engine: real memory, and the value to hand back. */
static Code complete(Entry *entry, const Pending *pending, int64_t value) {
    const Translation *translation = &pending->translation;
    entry->value = translation->created ? handle_make(HANDLE_OBJECT, translation->created)
                   : value == NO_TIME   ? 0
                                        : (uint64_t)value;
    switch (translation->call.op) {
    case OP_MALLOC:
        entry->value = memory_allocate(entry->amount);
        return entry->value ? CODE_OK : CODE_NO_MEMORY;
    case OP_FREE:
        memory_release(pending->freed.start, pending->freed.size_bytes);
        break;
    case OP_COPY:
    case OP_COPY_ASYNC:
    case OP_MEMSET:
        if (copies_on_host(translation)) {
            effect_apply(pending->call);
        }
        break;
    case OP_CREATE_STREAM:
        map_put(&session.priorities, translation->created, (uint32_t)entry->amount & INT32_MAX);
        break;
    case OP_CAPTURE_END:
        entry->value = handle_make(HANDLE_GRAPH, pending->graph);
        break;
    case OP_LOAD_MODEL:
        entry->value = ++session.model_count;
        break;
    case OP_UNLOAD_MODEL:
        map_put(&session.unloaded_models, entry->amount, true);
        break;
    case OP_ELAPSED:
        entry->value = elapsed_ms_bits(value);
        break;
    case OP_TIMESTAMP:
        entry->value = (uint64_t)(value / NS_PER_US);
        break;
    case OP_SET_OP_TIMEOUT:
        entry->value = session.op_timeout_us = entry->amount;
        break;
    case OP_HOST_FUNC:
        if (!session.runner_count) {
            thread_start_runner();
        }
        break;
    default:
        break;
    }
    return CODE_OK;
}

/* The engine's own words, if it has just made a finding with this code. */
static void note_engine_failure(const Entry *entry, Code code) {
    const Findings *findings = &engine_schedule(session.engine)->findings;
    bool has_words = findings->count && vec_last(findings)->code == code;
    note_failure(code, has_words ? NULL : api_name(entry->api),
                 has_words ? vec_last(findings)->message : code_meaning(code));
}

static Code run_in_engine(LiveThread *self, Entry *entry, Pending *pending) {
    const Call *call = &pending->translation.call;
    if (call->op == OP_CAPTURE_END) {
        StreamFacts facts = {0};
        engine_stream_facts(session.engine, self->engine_thread, call->stream, &facts);
        pending->graph = facts.graph;
    } else if (call->op == OP_FREE) {
        const Allocation *allocation = translator_allocation(&session.translator, entry->object);
        pending->freed = allocation ? *allocation : (Allocation){0};
    }
    turn_await_engine(self);
    CallRow row = *engine_thread_call(session.engine, self->engine_thread);
    if (call->op == OP_PROCESS_REPORT) {
        live_run_callbacks(self);
    }
    Code result = row.result ? row.result : complete(entry, pending, row.value);
    if (result && call->op != OP_PROCESS_REPORT) {
        note_engine_failure(entry, result);
    }
    return result;
}

static bool is_timeout(Code code) {
    return code == CODE_STREAM_SYNC_TIMEOUT || code == CODE_EVENT_SYNC_TIMEOUT ||
           code == CODE_REPORT_TIMEOUT;
}

static bool is_fruitless(const Entry *entry) {
    if (is_query(entry->api)) {
        return !entry->result && entry->value == (entry->api == API_aclrtQueryEventStatus ? 0 : 1);
    }
    return entry->api == MARK_SLEEP || is_timeout(entry->result) ||
           (entry->api == API_aclrtProcessReport && entry->result);
}

/* Counts the thread's fruitless calls, and says how long it should pause in real time: a loop that
 * waits on an idle device must not run through virtual time, and memory, at full speed. */
static int64_t count_fruitless(LiveThread *self, const Entry *entry) {
    if (!is_fruitless(entry)) {
        self->fruitless_calls = self->fruitless_polls = 0;
        session.activity++;
        return 0;
    }
    if (self->fruitless_calls++ == 0) {
        self->polling_since_ns = entry->begin_ns;
    }
    self->fruitless_polls += entry->api != MARK_SLEEP && entry->api != API_aclrtProcessReport;
    self->last_poll = *entry;
    int64_t pause_ns = 0;
    if (self->fruitless_calls > 1 && !engine_device_is_busy(session.engine)) {
        pause_ns = is_timeout(entry->result)                ? entry->timeout * NS_PER_MS
                   : self->fruitless_calls > UNPAUSED_POLLS ? IDLE_POLL_PAUSE_NS
                                                            : 0;
    }
    hang_check_idling(self, entry->api == MARK_SLEEP ? (int64_t)entry->amount : pause_ns);
    return pause_ns;
}

/* The same query, with nothing having happened or being about to, has the same answer. */
static bool repeats_poll(const LiveThread *self, const Entry *entry) {
    const Entry *last = &self->last_poll;
    return self->fruitless_calls > EVEN_POLLS && is_query(entry->api) && entry->api == last->api &&
           entry->object == last->object && entry->stream == last->stream &&
           self->answered_at == session.activity && engine_next_ns(session.engine) == NO_TIME;
}

Code live_submit(LiveThread *self, Entry *entry, const Payload *payload, const Effect *effect) {
    if (repeats_poll(self, entry)) {
        entry->value = self->last_poll.value;
        hang_check_idling(self, 0);
        return CODE_OK;
    }
    /* Taken before the call, since tasks may end between its answer and its return. */
    self->answered_at = session.activity;
    Pending pending;
    Code result = begin(self, entry, payload, &pending);
    if (pending.call != NONE) {
        attach_effect(entry, &pending, effect);
        result = run_in_engine(self, entry, &pending);
    }
    end(self, entry, &pending, result);
    self->pause_ns = count_fruitless(self, entry);
    return result;
}

static Code answer_about_context(const LiveThread *self, Entry *entry) {
    ContextFacts facts;
    if (!engine_thread_context(session.engine, self->engine_thread, &facts)) {
        return CODE_CONTEXT_NULL;
    }
    entry->value = entry->api != API_aclrtGetCurrentContext ? handle_make(HANDLE_OBJECT, 0)
                   : facts.object ? handle_make(HANDLE_OBJECT, facts.object)
                                  : handle_make(HANDLE_CONTEXT, facts.device);
    return CODE_OK;
}

static Code dispatch(LiveThread *self, Entry *entry, const Payload *payload) {
    static uint32_t handle_count;
    Code code = CODE_OK;
    switch (entry->api) {
    case API_aclrtLaunchKernel:
    case API_aclrtLaunchKernelV2:
    case API_aclsimLaunch:
        return launch_kernel(self, entry, payload);
    case API_aclrtGetCurrentContext:
    case API_aclrtCtxGetCurrentDefaultStream:
        /* Programs ask this to learn whether they have one, so a failure is no finding. */
        code = answer_about_context(self, entry);
        return code ? note_failure(code, api_name(entry->api), code_meaning(code))
                    : live_submit(self, entry, payload, NULL);
    case API_aclrtSetOpExecuteTimeOut:
    case API_aclrtSetOpExecuteTimeOutV2:
        entry->amount = op_timeout_rounded_us(
            entry->timeout ? (uint64_t)entry->timeout * (NS_PER_S / NS_PER_US) : entry->amount);
        return live_submit(self, entry, payload, NULL);
    case API_aclrtBinaryGetFunction:
    case API_aclrtBinaryGetFunctionByEntry:
    case API_aclmdlCreateAIPP:
        entry->value = handle_make(HANDLE_OTHER, ++handle_count);
        /* fall through */
    default:
        return live_submit(self, entry, payload, NULL);
    }
}

aclError live_call(Entry *entry, const Payload *payload, void *output, size_t output_bytes) {
    if (output_bytes && !output) {
        return refuse_call(api_name(entry->api), entry->caller, CODE_INVALID_PARAM,
                           "the pointer for the result is NULL");
    }
    bool destroys =
        entry->api == API_aclrtDestroyStream || entry->api == API_aclrtDestroyStreamForce;
    if (destroys && entry->stream) {
        announce_stream(entry->stream, ACL_RT_STREAM_STATE_DESTROY_PRE);
    }
    LiveThread *self = turn_begin();
    Code result = dispatch(self, entry, payload);
    int64_t pause_ns = self->pause_ns;
    self->pause_ns = 0;
    __atomic_store_n(&self->is_pausing, pause_ns > 0, __ATOMIC_RELAXED);
    turn_end(self);
    if (pause_ns) {
        real_pause(pause_ns);
        __atomic_store_n(&self->is_pausing, false, __ATOMIC_RELAXED);
    }
    if (result == CODE_OK && output_bytes) {
        memcpy(output, &entry->value, output_bytes);
    }
    bool creates =
        entry->api == API_aclrtCreateStream || entry->api == API_aclrtCreateStreamWithConfig;
    if (creates && result == CODE_OK) {
        announce_stream(entry->value, ACL_RT_STREAM_STATE_CREATE_POST);
    }
    return result;
}

/* NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression, misc-unused-parameters) */
#define DEFINE(number, name, parameters, arguments, output, payload, ...)                          \
    EXPORT aclError name parameters {                                                              \
        Entry entry = {.api = API_##name, .caller = CALLER, __VA_ARGS__};                          \
        return live_call(&entry, payload, output, OUTPUT_BYTES(output));                           \
    }

#pragma GCC diagnostic ignored "-Wunused-parameter"
UNIFORM_CALLS(DEFINE)
DEFINE(_, aclrtLaunchCallback,
       (aclrtCallback callback, void *userData, aclrtCallbackBlockType type, aclrtStream stream), _,
       NO_OUTPUT, NULL, .stream = BITS(stream), .object = BITS(callback), .other = BITS(userData),
       .mode = type)
DEFINE(_, aclrtLaunchHostFunc, (aclrtStream stream, aclrtHostFunc function, void *args), _,
       NO_OUTPUT, NULL, .stream = BITS(stream), .object = BITS(function), .other = BITS(args))
/* NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression, misc-unused-parameters) */

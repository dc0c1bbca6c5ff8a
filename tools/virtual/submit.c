/* Passes a call through the log, the translator and the engine. */
#include "tools/virtual/clocks.h"
#include "tools/virtual/guard.h"
#include "tools/virtual/polling.h"
#include "tools/virtual/scheduler.h"

#include <string.h>

/* A call between being appended and returning. */
typedef struct {
    RecordingEntry *slot;
    const char *payload;
    char *own_payload; /* A copy of the payload, if the log does not hold it. */
    Translation translation;
    CallId call;    /* NONE if the engine has nothing to run */
    uint32_t graph; /* The graph that was capturing the call's stream. */
    Allocation freed;
} Pending;

static void stamp(const LiveThread *thread, RecordingEntry *entry) {
    entry->thread = thread->handle;
    entry->tid = (uint32_t)thread->tid;
    entry->begin_ns = engine_now_ns(session.engine);
}

void live_mark(const LiveThread *thread, RecordingEntry entry, const LogPayload *payload) {
    stamp(thread, &entry);
    log_mark(&session.log, &entry, payload);
}

static void append_call(LiveThread *thread, Pending *pending, int64_t before_ns) {
    if (thread->engine_thread == NONE) {
        translator_thread(&session.translator, thread->host_thread);
        thread_bind(thread);
    }
    pending->translation.call.before_ns = before_ns;
    pending->call = translator_add_call(&session.translator,
                                        engine_thread_block(session.engine, thread->engine_thread),
                                        &pending->translation);
    thread->op = pending->translation.call.op;
    thread->timeout_at_ns =
        pending->translation.call.flags & CALL_HAS_TIMEOUT
            ? engine_now_ns(session.engine) + pending->translation.detail.timeout_ns
            : INT64_MAX;
}

static Code begin(LiveThread *thread, RecordingEntry *entry, const LogPayload *payload,
                  Pending *pending) {
    int64_t before_ns = thread->fruitless_calls ? poll_step_ns(thread, entry->api) : 0;
    stamp(thread, entry);
    entry->begin_ns += before_ns;
    entry->payload_bytes = payload ? (uint32_t)payload_size(payload) : 0;
    pending->slot = log_begin(&session.log, entry, payload);
    pending->own_payload = NULL;
    pending->payload = pending->slot ? entry_payload(pending->slot) : "";
    pending->call = NONE;
    if (payload && !pending->slot) {
        pending->payload = pending->own_payload = memory_zeroed(entry->payload_bytes + 1, 1);
        payload_write(payload, pending->own_payload);
    }
    Refusal refusal;
    Translated translated = translate(&session.translator, thread->host_thread, entry,
                                      pending->payload, &pending->translation, &refusal);
    if (translated == TRANSLATED_CALL) {
        append_call(thread, pending, before_ns);
    }
    return translated == TRANSLATED_REFUSAL
               ? note_failure(refusal.code, api_name(entry->api), refusal.message)
               : CODE_OK;
}

static void end(const LiveThread *thread, RecordingEntry *entry, Pending *pending, Code result) {
    entry->result = result;
    if (result == CODE_OK) {
        translate_return(&session.translator, thread->host_thread, entry, pending->payload,
                         pending->translation.created);
    }
    if (pending->slot && is_query(entry->api)) {
        pending->slot->other = (uint64_t)thread->found_ended_ns;
    }
    log_return(&session.log, pending->slot, result, entry->value, engine_now_ns(session.engine));
    free(pending->own_payload);
}

void live_post(LiveThread *thread, RecordingEntry entry, const LogPayload *payload) {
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
        LiveEffect effect = *effect_of(due->items[self->engine_thread]);
        due->items[self->engine_thread] = NONE;
        live_mark(self, (RecordingEntry){.api = MARK_CALLBACK_BEGIN, .object = effect.log_slot},
                  NULL);
        session.activity++;
        self->in_callback = true;
        guard_forget_ended_copies();
        library_leave(self);
        effect.callback(effect.to);
        library_enter();
        self->in_callback = false;
        live_mark(self, (RecordingEntry){.api = MARK_CALLBACK_END}, NULL);
        thread_close_block(self);
        session.activity++;
        self->op = OP_COUNT;
        thread_await_engine(self);
    }
}

/* What a copy, a fill or a callback does, from its arguments. */
static void attach_effect(const RecordingEntry *entry, const Pending *pending,
                          const LiveEffect *given) {
    LiveEffect effect = {.to = pointer_from_bits(entry->other),
                         .size_bytes = entry->amount,
                         .caller = entry->caller};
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
    return translation->call.op != OP_COPY_ASYNC ||
           copies_pageable_memory(&session.program, translation);
}

static uint64_t elapsed_ms_bits(int64_t ns) {
    float ms = (float)((double)ns / (double)NS_PER_MS);
    uint32_t bits = 0;
    memcpy(&bits, &ms, sizeof bits);
    return bits;
}

/* Once the engine has run a call successfully, this changes real memory and sets the value that the
 * call returns. */
static Code complete(RecordingEntry *entry, const Pending *pending, int64_t value) {
    const Translation *translation = &pending->translation;
    entry->value = translation->created ? handle_make(HANDLE_OBJECT, translation->created)
                   : value == NO_TIME   ? 0
                                        : (uint64_t)value;
    switch (translation->call.op) {
    case OP_MALLOC:
        entry->value = is_registration(entry->api) ? entry->object : memory_allocate(entry->amount);
        return entry->value ? CODE_OK : CODE_NO_MEMORY;
    case OP_FREE:
        watches_remove(pending->freed.start, pending->freed.size_bytes);
        if (!is_registration(entry->api)) {
            memory_release(pending->freed.start, pending->freed.size_bytes);
        }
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
        if (!session.host_func_thread_count) {
            thread_start_for_host_funcs();
        }
        break;
    default:
        break;
    }
    return CODE_OK;
}

/* Keeps the engine's message as the thread's last error, if the engine has just made a finding with
 * this code. */
static void note_engine_failure(const RecordingEntry *entry, Code code) {
    const Findings *findings = &engine_schedule(session.engine)->findings;
    bool has_words = findings->count && vec_last(findings)->code == code;
    note_failure(code, has_words ? NULL : api_name(entry->api),
                 has_words ? vec_last(findings)->message : code_meaning(code));
}

static Code run_in_engine(LiveThread *self, RecordingEntry *entry, Pending *pending) {
    const Call *call = &pending->translation.call;
    if (call->op == OP_CAPTURE_END) {
        StreamFacts facts = {0};
        engine_stream_facts(session.engine, self->engine_thread, call->stream, &facts);
        pending->graph = facts.graph;
    } else if (call->op == OP_FREE) {
        const Allocation *allocation = translator_allocation(&session.translator, entry->object);
        pending->freed = allocation ? *allocation : (Allocation){0};
    }
    thread_await_engine(self);
    CallRow row = *engine_thread_call(session.engine, self->engine_thread);
    if (call->op == OP_PROCESS_REPORT) {
        live_run_callbacks(self);
    }
    bool only_queues = op_queues_task(call->op) &&
                       (call->op != OP_COPY_ASYNC || !copies_on_host(&pending->translation));
    if (!only_queues && call->op != OP_WORK) {
        guard_forget_ended_copies();
    }
    Code result = row.result ? row.result : complete(entry, pending, row.value);
    if (result && call->op != OP_PROCESS_REPORT) {
        note_engine_failure(entry, result);
    }
    return result;
}

Code live_submit(LiveThread *self, RecordingEntry *entry, const LogPayload *payload,
                 const LiveEffect *effect) {
    if (self->fruitless_calls && repeats_poll(self, entry)) {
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
    if (is_fruitless(entry)) {
        self->pause_ns = count_fruitless(self, entry);
        if (is_query(entry->api) && !engine_device_is_busy(session.engine)) {
            clocks_note_idle_query();
        }
    } else {
        self->pause_ns = self->fruitless_calls = self->fruitless_polls = 0;
        session.activity++;
    }
    return result;
}

void live_sleep(LiveThread *self, int64_t ns, uint64_t caller) {
    RecordingEntry entry = {.api = MARK_SLEEP, .caller = caller, .amount = max64(ns, 1)};
    live_submit(self, &entry, NULL, NULL);
}

#include "sim/engine/calls/callbacks.h"

#include "sim/engine/calls/calls.h"
#include "sim/engine/calls/syncs.h"

#include <string.h>

static void observe_callback(Engine *engine, const Thread *thread, HappeningKind kind,
                             TaskId task) {
    if (engine->options.observe) {
        Happening happening = happening_make(kind);
        happening.thread = thread->id;
        happening.task = task;
        happening.call = task_at(engine, task)->call;
        engine->options.observe(engine->options.observer, engine, &happening);
    }
}

void callback_enter_next(Engine *engine, Thread *thread) {
    TaskId task = thread->callbacks.due.items[thread->callbacks.next_due++];
    CallId call = task_at(engine, task)->call;
    if (thread->is_internal && thread->free_ns <= task_at(engine, task)->start_ns) {
        thread->dispatch = cause_make(CAUSE_DISPATCH, task);
        thread->free_ns = engine->now_ns + thread->figures[FIGURE_THREAD_WAKEUP];
    }
    thread->free_ns =
        max64(thread->free_ns, engine->now_ns) + max64(call_at(engine, call)->duration_ns, 0);
    thread->free_ns = engine->options.stepped ? engine->now_ns : thread->free_ns;
    thread_enter(thread, detail_at(engine, call)->body, 1, task);
    thread_follows(engine, thread, cause_make(CAUSE_DISPATCH, task));
    observe_callback(engine, thread, HAPPENED_CALLBACK_BEGAN, task);
}

static void wake_if_waiting(Engine *engine, Thread *thread, Cause cause) {
    if (thread->phase == THREAD_BLOCKED && thread->awaits == AWAITS_CALLBACK) {
        thread_wake(engine, thread, cause);
    }
}

void callback_dispatch(Engine *engine, Stream *stream) {
    const QueueEntry *entry = head_entry(stream);
    Thread *thread = thread_at(engine, entry->link);
    vec_push(&thread->callbacks.due, entry->task);
    stream->phase = STREAM_AWAITS_CALLBACK;
    if (call_at(engine, entry->call)->flags & CALL_NO_BLOCK) {
        stream_release(engine, stream, (Cause){0}, engine->now_ns);
    }
    wake_if_waiting(engine, thread, cause_make(CAUSE_DISPATCH, entry->task));
    if (thread->is_internal) {
        thread->callbacks.due_until = thread->callbacks.due.count;
        if (thread->frames.count == 0) {
            callback_enter_next(engine, thread);
            thread_resume(engine, thread);
        }
    }
}

void callback_return(Engine *engine, Thread *thread, TaskId task) {
    Stream *stream = stream_at(engine, task_at(engine, task)->stream);
    bool made_calls = thread->row.call != NONE && thread->dispatch.kind == CAUSE_NONE;
    Cause cause = cause_make(CAUSE_RETURN, made_calls ? thread_keep_row(engine, thread) : NONE);
    thread->dispatch = (Cause){0};
    observe_callback(engine, thread, HAPPENED_CALLBACK_ENDED, task);
    if (stream->phase == STREAM_AWAITS_CALLBACK && head_entry(stream)->task == task) {
        stream_follows(engine, stream, task, cause);
        stream_release(engine, stream, cause, engine->now_ns);
    }
    if (thread->callbacks.next_due < thread->callbacks.due_until) {
        callback_enter_next(engine, thread);
    }
}

static uint32_t host_func_thread(Engine *engine, uint32_t id, uint32_t rank) {
    Context *context = context_at(engine, id);
    if (context->host_func_thread == NONE) {
        const char *stream_name = engine->schedule.streams.items[context->default_stream].name;
        int prefix = (int)(strlen(stream_name) - strlen("default"));
        Thread *thread =
            thread_create(engine, rank, 0, string_printf("%.*shost_func", prefix, stream_name));
        thread->is_internal = true;
        thread->context = id;
        context->host_func_thread = thread->id;
    }
    return context->host_func_thread;
}

static Code submit_callback(Engine *engine, Thread *thread, Stream *stream, uint32_t runner) {
    QueueEntry entry = entry_make(ACTION_CALLBACK, thread->row.call);
    bool blocks = !(thread->call.flags & CALL_NO_BLOCK);
    entry.link = runner;
    entry.slots = call_task_slots(&thread->call);
    Code code = submit(engine, thread, stream, entry);
    if (!code && blocks) {
        stream->callbacks.last_callback =
            (StreamPoint){stream->id, stream->last_submitted, stream->tail};
    }
    return code;
}

static Code refuse_mixing(Engine *engine, const Thread *thread, const Stream *stream) {
    return refuse(engine, thread, CODE_STREAM_SUBSCRIBE, "use one callback mechanism on a stream",
                  "%s already %s", stream_phrase(engine, stream->id),
                  stream->callbacks.has_host_funcs ? "runs host functions"
                                                   : "has a subscribed thread");
}

Code call_host_func(Engine *engine, Thread *thread) {
    Stream *stream = NULL;
    Code code = find_open_stream(engine, thread, &stream);
    if (code || stream->callbacks.subscriber != NONE) {
        return code ? code : refuse_mixing(engine, thread, stream);
    }
    stream->callbacks.has_host_funcs = true;
    return submit_callback(engine, thread, stream,
                           host_func_thread(engine, stream->context, stream->rank));
}

Code call_callback(Engine *engine, Thread *thread) {
    Stream *stream = NULL;
    Code code = find_open_stream(engine, thread, &stream);
    if (code || stream->callbacks.has_host_funcs) {
        return code ? code : refuse_mixing(engine, thread, stream);
    }
    if (stream->callbacks.subscriber == NONE) {
        return refuse(engine, thread, CODE_NO_CALLBACK_THREAD,
                      "subscribe a thread to the stream first", "no thread is subscribed to %s",
                      stream_phrase(engine, stream->id));
    }
    return submit_callback(engine, thread, stream, stream->callbacks.subscriber);
}

static Thread *named_thread(const Engine *engine, Thread *caller) {
    Ref object = caller->call.object;
    return object ? thread_at(engine, host_object_at(engine, object)->owner) : caller;
}

Code call_subscribe(Engine *engine, Thread *thread) {
    Stream *stream = NULL;
    Code code = find_own_stream(engine, thread, &stream);
    if (code || stream->callbacks.subscriber != NONE || stream->callbacks.has_host_funcs) {
        return code ? code : refuse_mixing(engine, thread, stream);
    }
    Thread *server = named_thread(engine, thread);
    if (server->callbacks.served_streams && server->callbacks.served_card != stream->card) {
        return refuse(engine, thread, CODE_THREAD_SUBSCRIBE, "use a thread for each device",
                      "%s already serves another device", thread_phrase(engine, server->id));
    }
    stream->callbacks.subscriber = server->id;
    server->callbacks.served_streams++;
    server->callbacks.served_card = stream->card;
    server->callbacks.has_served = true;
    return CODE_OK;
}

void callback_unsubscribe(Engine *engine, Stream *stream) {
    if (stream->callbacks.subscriber == NONE) {
        return;
    }
    Thread *server = thread_at(engine, stream->callbacks.subscriber);
    stream->callbacks.subscriber = NONE;
    if (--server->callbacks.served_streams == 0 && (server->call.flags & CALL_LOOP)) {
        wake_if_waiting(engine, server, (Cause){0});
    }
}

Code call_unsubscribe(Engine *engine, Thread *thread) {
    Stream *stream = NULL;
    Code code = find_stream(engine, thread, &stream);
    if (code) {
        return code;
    }
    if (stream->callbacks.subscriber == NONE) {
        return refuse(engine, thread, CODE_STREAM_SUBSCRIBE, NULL, "no thread is subscribed to %s",
                      stream_phrase(engine, stream->id));
    }
    if (stream->callbacks.subscriber != named_thread(engine, thread)->id) {
        return refuse(engine, thread, CODE_THREAD_SUBSCRIBE, NULL, "it is %s that serves %s",
                      thread_phrase(engine, stream->callbacks.subscriber),
                      stream_phrase(engine, stream->id));
    }
    if (stream->callbacks.last_callback.position) {
        sync_add_point(thread, stream->callbacks.last_callback);
    }
    code = sync_drain(engine, thread);
    if (code == CODE_OK) {
        callback_unsubscribe(engine, stream);
    }
    return code;
}

/* The call returns first, and the callbacks that it took run as the thread's next calls. */
Code call_process_report(Engine *engine, Thread *thread) {
    bool loops = thread->call.flags & CALL_LOOP;
    Code code = sync_check_timeout(engine, thread, CODE_INVALID_PARAM);
    if (code) {
        return code;
    }
    if (thread->callbacks.next_due < thread->callbacks.due.count) {
        int64_t most = thread_detail(engine, thread)->amount;
        thread->callbacks.due_until = most > 0 ? (uint32_t)min64(thread->callbacks.next_due + most,
                                                                 thread->callbacks.due.count)
                                               : thread->callbacks.due.count;
        vec_last(&thread->frames)->position -= loops;
        return CODE_OK;
    }
    if (thread->timed_out) {
        return CODE_REPORT_TIMEOUT; /* a polling loop times out routinely, so this is no finding */
    }
    if (thread->callbacks.served_streams == 0 && !loops) {
        return refuse(engine, thread, CODE_THREAD_SUBSCRIBE,
                      "it returns at once, so a polling loop spins until the subscription exists",
                      "%s is subscribed to no stream", thread_phrase(engine, thread->id));
    }
    if (thread->callbacks.served_streams == 0 && thread->callbacks.has_served) {
        return CODE_OK;
    }
    return thread_block(engine, thread, AWAITS_CALLBACK, NONE);
}

#include "sim/engine/core/threads.h"

#include "sim/engine/calls/callbacks.h"
#include "sim/engine/calls/calls.h"
#include "sim/engine/core/submit.h"
#include "sim/engine/resources/running.h"
#include "sim/engine/timing.h"

enum { CALLS_BETWEEN_REPORTS = 1 << 17 };

static CallHandler *const CALL_HANDLERS[OP_COUNT] = {
#define X(name, word, api, purpose) call_##word,
    CALL_OPS(X)
#undef X
};

static void move_thread_at(Engine *engine, Thread *thread, ThreadPhase phase, int64_t at_ns) {
    thread->phase = phase;
    alarm_set(engine, &thread->alarm, ALARM_THREAD, thread->id, at_ns);
}

Thread *thread_create(Engine *engine, uint32_t rank, Ref object, char *name) {
    Thread *thread = NEW(Thread);
    *thread = (Thread){.alarm = ALARM_NEVER,
                       .row = {.call = NONE, .value = NO_TIME},
                       .next_call = NONE,
                       .row_id = NONE,
                       .last_kept_row = NONE,
                       .figures = engine->ranks.items[rank]->figures,
                       .id = engine->threads.count,
                       .rank = rank,
                       .context = NONE,
                       .phase = THREAD_RESTING};
    vec_push(&engine->threads, thread);
    vec_push(&engine->schedule.threads, (ThreadRow){name, rank, object});
    return thread;
}

void thread_enter(Thread *thread, BlockId block, int64_t passes, TaskId callback) {
    vec_push(&thread->frames, (Frame){block, 0, passes - 1, callback});
}

RARE_PATH uint32_t thread_keep_row(Engine *engine, Thread *thread) {
    if (thread->row_id == NONE && thread->row.call != NONE) {
        if (engine->schedule.calls.count >= ROW_LIMIT) {
            engine_fail(engine, call_place(engine->program, &thread->call),
                        "the run has more than %d calls to keep", ROW_LIMIT);
        }
        thread->last_kept_row = thread->row_id = engine->schedule.calls.count;
        vec_push(&engine->schedule.calls, thread->row);
    }
    return thread->last_kept_row;
}

RARE_PATH static void observe_call(Engine *engine, const Thread *thread, HappeningKind kind,
                                   Cause source) {
    Happening happening = happening_make(kind);
    happening.thread = thread->id;
    happening.call = thread->row.call;
    happening.row = thread->row_id;
    happening.source = source;
    engine->options.observe(engine->options.observer, engine, &happening);
}

void thread_observe(Engine *engine, const Thread *thread, HappeningKind kind) {
    if (engine->options.observe) {
        observe_call(engine, thread, kind, (Cause){0});
    }
}

void thread_follows(Engine *engine, const Thread *thread, Cause source) {
    if (engine->options.observe && source.kind != CAUSE_NONE) {
        observe_call(engine, thread, HAPPENED_THREAD_FOLLOWS, source);
    }
}

void thread_sees_end(Engine *engine, const Thread *thread, TaskId task) {
    if (task != NONE) {
        Stream *stream = stream_at(engine, task_at(engine, task)->stream);
        stream->tasks_seen_until = (TaskId)max64(stream->tasks_seen_until, task + 1);
        thread_follows(engine, thread, cause_make(CAUSE_SYNC, task));
    }
}

bool call_has_deadline(const Engine *engine, const Call *call) {
    return (call->flags & CALL_HAS_TIMEOUT) && !(call->flags & CALL_LOOP) &&
           call_detail(engine->program, call)->timeout_ns > 0;
}

RARE_PATH Code thread_block(Engine *engine, Thread *thread, Awaits awaits, uint32_t awaited) {
    thread->phase = THREAD_BLOCKED;
    thread->awaits = awaits;
    thread->awaited = awaited;
    /* The tasks that the call has queued must name its row, as they do when every row is kept. */
    TaskId task = thread->has_blocked ? NONE : thread->first_task;
    thread->has_blocked = true;
    Cause submission = cause_make(CAUSE_SUBMIT, thread_keep_row(engine, thread));
    for (; task < engine->schedule.tasks.count; task++) {
        Cause *cause = &task_at(engine, task)->started_by;
        *cause = cause->kind == CAUSE_SUBMIT ? submission : *cause;
    }
    /* A wait's timeout is its task's, not the time that the call may spend on a full queue. */
    if (awaits != AWAITS_SLOT && call_has_deadline(engine, &thread->call)) {
        int64_t deadline_ns = thread->row.start_ns + thread_detail(engine, thread)->timeout_ns;
        alarm_set(engine, &thread->alarm, ALARM_THREAD_TIMER, thread->id, deadline_ns);
    }
    return BLOCKED;
}

void thread_wake(Engine *engine, Thread *thread, Cause cause) {
    thread->row.released_by = cause;
    move_thread_at(engine, thread, THREAD_CALLING, engine->now_ns);
}

void threads_wake_all(Engine *engine, Ids *threads, Cause cause) {
    vec_each (i, threads) {
        thread_wake(engine, thread_at(engine, threads->items[i]), cause);
    }
    threads->count = 0;
}

RARE_PATH static void time_out(Engine *engine, Thread *thread) {
    thread->timed_out = true;
    thread->row.released_by = cause_make(CAUSE_TIMER, 0);
    if (thread->awaits == AWAITS_STREAM) {
        ids_remove(&stream_at(engine, thread->awaited)->waiting_threads, thread->id);
    } else if (thread->awaits == AWAITS_RECORD_CALL) {
        ids_remove(&engine->calls.record_waiters, thread->id);
    }
}

static void begin_call(Engine *engine, Thread *thread) {
    thread->row = (CallRow){.start_ns = engine->now_ns,
                            .released_ns = NO_TIME,
                            .end_ns = NO_TIME,
                            .value = NO_TIME,
                            .call = thread->next_call,
                            .thread = thread->id,
                            .previous = thread->last_kept_row,
                            .released_by = thread->dispatch};
    thread->row_id = NONE;
    thread->first_task = engine->schedule.tasks.count;
    thread->next_call = NONE;
    thread->stage = 0;
    thread->busy_ns = thread->synced_ns = 0;
    thread->has_blocked = thread->timed_out = false;
    thread->interruption = CODE_OK;
    if (engine->options.keep_calls || thread->last_kept_row == NONE || thread->dispatch.kind ||
        op_waits_for_device(thread->call.op)) {
        thread->dispatch = (Cause){0};
        thread_keep_row(engine, thread);
        thread_observe(engine, thread, HAPPENED_CALL_BEGAN);
    }
    if (++engine->calls_begun % CALLS_BETWEEN_REPORTS == 0) {
        progress_report(engine->options.progress, "simulating, tasks", engine->schedule.tasks.count,
                        0);
    }
}

/* When the call returns, apart from any work of its own, given that it is no longer blocked. */
static int64_t return_ns(const Thread *thread, int64_t now_ns) {
    int64_t host_ns = call_host_ns(thread->figures, &thread->call);
    bool was_woken = thread->has_blocked && !thread->timed_out;
    if ((thread->call.flags & CALL_SPINS) || (was_woken && thread->awaits == AWAITS_SLOT)) {
        return now_ns + host_ns;
    }
    int64_t woken_ns =
        was_woken ? timing_woken_ns(thread->figures, thread->awaits == AWAITS_STREAM, now_ns)
                  : now_ns;
    return timing_return_ns(thread->row.start_ns, host_ns, max64(thread->synced_ns, woken_ns));
}

static void settle_call(Engine *engine, Thread *thread, Code result) {
    bool is_delayed = thread->call.detail && !op_queues_task(thread->call.op);
    int64_t end_ns = return_ns(thread, engine->now_ns) + thread->busy_ns +
                     (is_delayed ? thread_detail(engine, thread)->delay_ns : 0);
    thread->free_ns = thread->row.end_ns = engine->options.stepped ? engine->now_ns : end_ns;
    thread->row.released_ns = engine->now_ns;
    thread->row.result = result;
    thread->row.copies = thread->busy_ns && call_task_kind(&thread->call) == TASK_COPY;
    thread->last_error = result ? result : thread->last_error;
    thread->phase = THREAD_BETWEEN_CALLS;
    if (thread->row_id != NONE) {
        engine->schedule.calls.items[thread->row_id] = thread->row;
        thread_observe(engine, thread, HAPPENED_CALL_SETTLED);
    }
}

/* Leaves the thread's innermost block. False if the thread has nothing more to do. */
RARE_PATH static bool leave_block(Engine *engine, Thread *thread) {
    if (engine->program->blocks.items[vec_last(&thread->frames)->block].open) {
        thread->phase = THREAD_RESTING;
        engine->resting_thread = thread->id;
        return false;
    }
    Frame frame = vec_pop(&thread->frames);
    if (frame.callback != NONE) {
        callback_return(engine, thread, frame.callback);
    }
    if (thread->frames.count) {
        return true;
    }
    thread->phase = thread->is_internal ? THREAD_RESTING : THREAD_DONE;
    if (!thread->is_internal) {
        host_thread_ended(engine, thread);
    }
    return false;
}

/* Finds the next call and sets the alarm for its start. Loops cost no time and no step. */
static void fetch_call(Engine *engine, Thread *thread) {
    const Program *program = engine->program;
    for (;;) {
        Frame *frame = vec_last(&thread->frames);
        const Ids *calls = &program->blocks.items[frame->block].calls;
        if (frame->position < calls->count) {
            CallId id = calls->items[frame->position++];
            const Call *call = &program->calls.items[id];
            thread->free_ns = max64(thread->free_ns, engine->now_ns) +
                              (engine->options.stepped ? 0 : call->before_ns);
            if (call->op != OP_REPEAT) {
                thread->call = *call;
                thread->next_call = id;
                move_thread_at(engine, thread, THREAD_CALLING, thread->free_ns);
                return;
            }
            if (call_detail(program, call)->amount > 0) {
                thread_enter(thread, call_detail(program, call)->body,
                             call_detail(program, call)->amount, NONE);
            }
        } else if (frame->passes_left > 0 && calls->count) {
            frame->passes_left--;
            frame->position = 0;
        } else if (thread->frames.count > 1 && frame->callback == NONE) {
            thread->frames.count--;
        } else if (thread->free_ns > engine->now_ns) {
            move_thread_at(engine, thread, THREAD_BETWEEN_CALLS, thread->free_ns);
            return;
        } else if (!leave_block(engine, thread)) {
            return;
        }
    }
}

void thread_resume(Engine *engine, Thread *thread) {
    if (thread->phase == THREAD_RESTING && thread->frames.count) {
        move_thread_at(engine, thread, THREAD_BETWEEN_CALLS, engine->now_ns);
    }
}

void thread_go_on(Engine *engine, Thread *thread) {
    if (thread->phase == THREAD_RESTING && thread->frames.count) {
        const Frame *frame = vec_last(&thread->frames);
        const Ids *calls = &engine->program->blocks.items[frame->block].calls;
        if (frame->position < calls->count &&
            call_at(engine, calls->items[frame->position])->op != OP_REPEAT) {
            fetch_call(engine, thread);
        }
    }
    thread_resume(engine, thread);
}

static void make_call(Engine *engine, Thread *thread) {
    if (thread->next_call != NONE) {
        begin_call(engine, thread);
    }
    /* Launches are the commonest call, so they skip the table and can be inlined. */
    Code result = thread->call.op == OP_LAUNCH ? call_launch(engine, thread)
                                               : CALL_HANDLERS[thread->call.op](engine, thread);
    if (result == BLOCKED) {
        return;
    }
    settle_call(engine, thread, result);
    if (thread->callbacks.next_due < thread->callbacks.due_until &&
        vec_last(&thread->frames)->callback == NONE) {
        callback_enter_next(engine, thread);
    }
}

HOT_PATH RARE_PATH void thread_step(Engine *engine, Thread *thread, bool by_timer) {
    if (by_timer) {
        time_out(engine, thread);
    }
    do {
        if (thread->phase != THREAD_BETWEEN_CALLS) {
            make_call(engine, thread);
        }
        if (thread->phase == THREAD_BETWEEN_CALLS &&
            (!thread->share.is_sharing || running_await_host_copy(engine, thread))) {
            fetch_call(engine, thread);
        }
    } while (!engine->failure.kind && alarm_take_early(engine, &thread->alarm));
}

/* What host threads do among themselves: work, locks, semaphores and joins. Waiters are served in
 * order of arrival. */
#include "sim/engine/calls/calls.h"

static Code wait_in_line(Engine *engine, Thread *thread, Awaits awaits) {
    vec_push(&host_object_at(engine, thread->call.object)->waiters, thread->id);
    return thread_block(engine, thread, awaits, thread->call.object);
}

static Thread *wake_first(Engine *engine, HostObject *object, Thread *by) {
    Thread *next = thread_at(engine, object->waiters.items[0]);
    ids_remove(&object->waiters, next->id);
    thread_wake(engine, next, cause_make(CAUSE_CALL, thread_keep_row(engine, by)));
    return next;
}

Code call_work(Engine *engine, Thread *thread) {
    (void)engine;
    thread->busy_ns = max64(thread->call.duration_ns, 0);
    return CODE_OK;
}

Code call_repeat(Engine *engine, Thread *thread) {
    (void)engine, (void)thread;
    abort(); /* a thread enters loops while it fetches, and never calls one */
}

Code call_lock(Engine *engine, Thread *thread) {
    HostObject *lock = host_object_at(engine, thread->call.object);
    if (lock->owner != NONE && !thread->has_blocked) {
        return wait_in_line(engine, thread, AWAITS_LOCK);
    }
    lock->owner = thread->id;
    lock->taken_by = thread->row.call;
    thread_follows(engine, thread, cause_make(CAUSE_CALL, lock->released_row));
    return CODE_OK;
}

Code call_unlock(Engine *engine, Thread *thread) {
    HostObject *lock = host_object_at(engine, thread->call.object);
    if (lock->owner != thread->id) {
        report_once(engine, FINDING_API_ERROR, 0, thread->row.call,
                    "%s unlocks %s, which it does not hold", thread_phrase(engine, thread->id),
                    object_phrase(engine, thread->call.object));
        return CODE_OK;
    }
    lock->owner = lock->waiters.count ? wake_first(engine, lock, thread)->id : NONE;
    lock->released_row = thread->row_id;
    return CODE_OK;
}

static int64_t units_of(const Engine *engine, const Thread *thread) {
    return max64(thread_detail(engine, thread)->amount, 1);
}

static void take_units(Engine *engine, HostObject *semaphore, const Thread *thread) {
    int64_t wanted = units_of(engine, thread);
    semaphore->count -= wanted;
    while (wanted && semaphore->next_tokens < semaphore->tokens.count) {
        Tokens *tokens = &semaphore->tokens.items[semaphore->next_tokens];
        int64_t taken = min64(wanted, tokens->count);
        wanted -= taken;
        tokens->count -= taken;
        semaphore->next_tokens += tokens->count == 0;
        thread_follows(engine, thread, cause_make(CAUSE_CALL, tokens->row));
    }
}

Code call_signal(Engine *engine, Thread *thread) {
    HostObject *semaphore = host_object_at(engine, thread->call.object);
    semaphore->count = min64(semaphore->count + units_of(engine, thread), TIME_LIMIT_NS);
    if (engine->options.observe) {
        vec_push(&semaphore->tokens, (Tokens){units_of(engine, thread), thread->row_id});
    }
    while (semaphore->waiters.count &&
           units_of(engine, thread_at(engine, semaphore->waiters.items[0])) <= semaphore->count) {
        take_units(engine, semaphore, wake_first(engine, semaphore, thread));
    }
    return CODE_OK;
}

Code call_await(Engine *engine, Thread *thread) {
    HostObject *semaphore = host_object_at(engine, thread->call.object);
    if (thread->has_blocked) {
        return CODE_OK;
    }
    if (semaphore->waiters.count || semaphore->count < units_of(engine, thread)) {
        return wait_in_line(engine, thread, AWAITS_SEMAPHORE);
    }
    take_units(engine, semaphore, thread);
    return CODE_OK;
}

Code call_join(Engine *engine, Thread *thread) {
    const Thread *other = thread_at(engine, host_object_at(engine, thread->call.object)->owner);
    if (other->phase != THREAD_DONE) {
        return wait_in_line(engine, thread, AWAITS_THREAD);
    }
    thread_follows(engine, thread, cause_make(CAUSE_RETURN, other->last_kept_row));
    return CODE_OK;
}

void host_thread_ended(Engine *engine, Thread *thread) {
    Cause cause = cause_make(CAUSE_RETURN, thread_keep_row(engine, thread));
    threads_wake_all(
        engine, &host_object_at(engine, engine->schedule.threads.items[thread->id].object)->waiters,
        cause);
}

#include "tools/virtual/scheduler.h"

#include "tools/virtual/clocks.h"
#include "tools/virtual/guard.h"
#include "tools/virtual/outside.h"
#include "tools/virtual/probe.h"

#include <dlfcn.h>
#include <errno.h>
#include <linux/futex.h>
#include <signal.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* ThreadSanitizer does not see a lock that is taken inside a function that it wraps. */
#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#define SHOW_ACQUIRED() __tsan_acquire(&session)
#define SHOW_RELEASED() __tsan_release(&session)
#else
#define SHOW_ACQUIRED() (void)0
#define SHOW_RELEASED() (void)0
#endif

/* A waiting thread checks on the other threads after this long, and then less and less often. */
#define FIRST_CHECK_NS (100 * NS_PER_US)
#define LONGEST_CHECK_NS (5 * NS_PER_MS)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t thread_end_key;
static bool has_session;
/* The last check found no running thread that time must wait for, and none has run since. */
static bool may_advance;
static _Thread_local struct {
    LiveThread *self;
    bool in_library;
    int saved_errno, saved_cancel_state;
} this_thread;

static void take_lock(void) {
    pthread_mutex_lock(&lock);
    SHOW_ACQUIRED();
}

static void drop_lock(void) {
    guard_restore();
    SHOW_RELEASED();
    pthread_mutex_unlock(&lock);
}

bool thread_is_in_library(void) { return this_thread.in_library; }

bool threads_are_tracked(void) { return __atomic_load_n(&has_session, __ATOMIC_RELAXED); }

/* This is not a condition variable, because the library wraps those and a sanitizer would then miss
 * that waiting drops the lock. */
static void wake(LiveThread *thread) {
    __atomic_fetch_add(&thread->wakeups, 1, __ATOMIC_RELAXED);
    syscall(SYS_futex, &thread->wakeups, FUTEX_WAKE_PRIVATE, 1);
}

static void let_run(LiveThread *thread) {
    thread->state = LIVE_RUNNING;
    may_advance = thread == this_thread.self && may_advance;
    if (thread != this_thread.self) {
        wake(thread);
    }
}

static LiveThread *idle_host_func_thread(void) {
    vec_each (i, &session.threads) {
        LiveThread *thread = session.threads.items[i];
        if (thread->runs_host_funcs && thread->engine_thread == NONE) {
            return thread;
        }
    }
    return thread_start_for_host_funcs();
}

static void resume_thread(uint32_t engine_thread) {
    LiveThread *thread = thread_on_engine(engine_thread);
    if (!thread && !engine_schedule(session.engine)->threads.items[engine_thread].object) {
        thread = idle_host_func_thread();
        thread_attach(thread, engine_thread);
    }
    if (thread && thread->state == LIVE_IN_ENGINE) {
        let_run(thread);
    }
}

static bool advance_engine(void) {
    int64_t limit_ns = outside_limit_ns();
    if (session.watches.count) {
        /* Anything may write a watched word, so go one instant at a time. */
        watches_check();
        int64_t next_ns = engine_next_ns(session.engine);
        limit_ns = next_ns == NO_TIME ? limit_ns : min64(limit_ns, next_ns);
    }
    int64_t before_ns = engine_now_ns(session.engine);
    uint64_t activity = session.activity;
    uint32_t returned = engine_advance_until(session.engine, limit_ns);
    clocks_publish();
    if (engine_failure(session.engine)) {
        session_fail(engine_failure(session.engine));
    }
    if (returned != NONE) {
        resume_thread(returned);
        return true;
    }
    if (engine_now_ns(session.engine) > before_ns || session.activity != activity) {
        return true;
    }
    if (engine_next_ns(session.engine) == NO_TIME) {
        hang_check_stall();
    }
    return false;
}

static bool is_ready(Readiness readiness) {
    return readiness.is_ready && readiness.is_ready(readiness.object);
}

/* The thread whose timed wait can end now, or NULL. */
static LiveThread *thread_at_end_of_wait(void) {
    LiveThread *earliest = NULL;
    vec_each (i, &session.threads) {
        LiveThread *thread = session.threads.items[i];
        if (thread->state == LIVE_TIMED && is_ready(thread->readiness)) {
            return thread;
        }
        if (thread->deadline_ns != NO_TIME && thread->state != LIVE_IN_ENGINE &&
            (!earliest || thread->deadline_ns < earliest->deadline_ns)) {
            earliest = thread;
        }
    }
    if (!earliest || earliest->state != LIVE_TIMED) {
        return NULL;
    }
    int64_t next_ns = engine_next_ns(session.engine);
    return next_ns == NO_TIME || next_ns >= earliest->deadline_ns ? earliest : NULL;
}

/* Lets the next thread that has a call go on, or else lets virtual time pass. Returns false if
 * neither is possible yet. */
static bool make_progress(void) {
    may_advance = may_advance || outside_allows_advance();
    if (!may_advance) {
        return false;
    }
    vec_each (i, &session.threads) {
        if (session.threads.items[i]->state == LIVE_ARRIVED) {
            let_run(session.threads.items[i]);
            return true;
        }
    }
    LiveThread *timed = thread_at_end_of_wait();
    if (timed) {
        let_run(timed);
    }
    return timed || advance_engine();
}

static void wait_for_wakeup(LiveThread *self, int64_t ns) {
    struct timespec span = timespec_of(ns);
    uint32_t wakeups = __atomic_load_n(&self->wakeups, __ATOMIC_RELAXED);
    may_advance = false;
    drop_lock();
    syscall(SYS_futex, &self->wakeups, FUTEX_WAIT_PRIVATE, wakeups, &span);
    take_lock();
    may_advance = false;
}

static void wait_until_served(LiveThread *self, LiveState state) {
    self->state = state;
    for (int64_t check_ns = FIRST_CHECK_NS; self->state != LIVE_RUNNING;) {
        bool has_nothing_to_await =
            self->runs_host_funcs && self->op == OP_COUNT && !session.open_host_funcs;
        if (has_nothing_to_await || !make_progress()) {
            wait_for_wakeup(self, check_ns);
            check_ns = min64(2 * check_ns, LONGEST_CHECK_NS);
        }
    }
}

void thread_await_engine(LiveThread *self) {
    engine_resume(session.engine, self->engine_thread);
    may_advance = may_advance && outside_decision_outlives_call();
    if (session.threads.count == 1 && !session.watches.count) {
        /* In the usual case there is no other thread to wait for, and the engine finishes the call
         * at once. */
        uint32_t returned = engine_advance(session.engine);
        if (returned == self->engine_thread && !engine_failure(session.engine)) {
            return;
        }
        self->state = LIVE_IN_ENGINE;
        if (returned != NONE) {
            resume_thread(returned);
        }
    }
    wait_until_served(self, LIVE_IN_ENGINE);
}

bool thread_await_deadline(LiveThread *self, Readiness readiness) {
    self->readiness = readiness;
    may_advance = false;
    wait_until_served(self, LIVE_TIMED);
    return is_ready(readiness) || engine_now_ns(session.engine) >= self->deadline_ns;
}

static void end_own_thread(void *thread) {
    if (this_thread.self == thread) {
        library_enter_without_call();
        session.last_to_leave = this_thread.self->handle;
        thread_remove(thread);
        this_thread.self = NULL;
        this_thread.in_library = false;
        may_advance = false;
        if (session.threads.count) {
            wake(session.threads.items[0]);
        }
        drop_lock();
    }
}

/* The parent's handles mean nothing in a child, which starts afresh at its first call. */
static void forget_parent(void) {
    static Session parents; /* keeps its memory reachable, for leak checkers */
    clocks_stop();
    parents = session;
    session = (Session){.activity = parents.activity};
    may_advance = false;
    has_session = false;
    this_thread.self = NULL;
    pthread_mutex_init(&lock, NULL);
}

static void prepare_process(void) {
    pthread_key_create(&thread_end_key, end_own_thread);
    pthread_atfork(NULL, NULL, forget_parent);
}

static LiveThread *find_self(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_process);
    if (!session.engine) {
        session_start();
        __atomic_store_n(&has_session, true, __ATOMIC_RELAXED);
    }
    int32_t tid = own_tid();
    LiveThread *self = thread_find((uint64_t)pthread_self());
    if (!self || self->tid != tid) {
        self = thread_add((uint64_t)pthread_self(), tid);
    }
    pthread_setspecific(thread_end_key, self);
    return self;
}

LiveThread *library_lock(void) {
    LiveThread *self = this_thread.self;
    if (this_thread.in_library) {
        Error error;
        (void)fail(&error, "a stand-in or a signal handler called the runtime, which it must not");
        session_fail(&error);
    }
    this_thread.in_library = true;
    this_thread.saved_errno = errno;
    /* The library reads files, and a thread that was cancelled there would keep the lock. */
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &this_thread.saved_cancel_state);
    if (!self) {
        __atomic_fetch_add(&session.new_threads_arriving, 1, __ATOMIC_SEQ_CST);
        take_lock();
        __atomic_fetch_sub(&session.new_threads_arriving, 1, __ATOMIC_SEQ_CST);
        self = this_thread.self = find_self();
    } else if (pthread_mutex_trylock(&lock) != 0) {
        __atomic_store_n(&self->is_arriving, true, __ATOMIC_SEQ_CST);
        take_lock();
        __atomic_store_n(&self->is_arriving, false, __ATOMIC_RELAXED);
    }
    SHOW_ACQUIRED();
    return self;
}

void library_unlock(void) {
    drop_lock();
    this_thread.in_library = false;
    errno = this_thread.saved_errno;
    pthread_setcancelstate(this_thread.saved_cancel_state, NULL);
}

void thread_set_deadline(int64_t until_ns) {
    library_lock()->deadline_ns = until_ns;
    may_advance = false;
    library_unlock();
}

LiveThread *library_enter_without_call(void) {
    LiveThread *self = library_lock();
    self->in_library = true;
    may_advance = false;
    if (session.threads.count > 1) {
        wait_until_served(self, LIVE_ARRIVED);
    }
    if (self->was_left_behind && session.last_to_leave != self->handle) {
        live_mark(self, (RecordingEntry){.api = MARK_WAKE, .object = session.last_to_leave}, NULL);
    }
    self->was_left_behind = false;
    return self;
}

LiveThread *library_enter(void) {
    LiveThread *self = library_enter_without_call();
    self->has_called = true;
    return self;
}

void library_leave(LiveThread *self) {
    aclrtExceptionInfoCallback on_exception = session.on_exception;
    aclrtExceptionInfo *exceptions = session.exceptions.items;
    uint32_t exception_count = session.exceptions.count;
    memset(&session.exceptions, 0, sizeof session.exceptions);
    self->in_library = false;
    may_advance = false;
    self->asleep_since_ns = self->cpu_base_ns = NO_TIME;
    session.last_to_leave = self->handle;
    clocks_publish();
    library_unlock();
    for (uint32_t i = 0; on_exception && i < exception_count; i++) {
        on_exception(&exceptions[i]);
    }
    free(exceptions);
    errno = this_thread.saved_errno;
}

static void *run_host_funcs(void *thread) {
    LiveThread *self = this_thread.self = thread;
    this_thread.in_library = true;
    take_lock();
    self->tid = own_tid();
    if (self->state != LIVE_RUNNING) {
        wait_until_served(self, LIVE_IN_ENGINE);
    }
    /* The engine resumes this thread only to run a callback, so this call never returns. */
    live_run_callbacks(self);
    return NULL;
}

LiveThread *thread_start_for_host_funcs(void) {
    /* This finds the pthread_create that the program would call, because a sanitizer must see the
     * thread start. */
    __typeof__(&pthread_create) create = NULL;
    void *symbol = dlsym(dlopen(NULL, RTLD_LAZY), "pthread_create");
    memcpy(&create, &symbol, sizeof create);
    LiveThread *added = thread_add(handle_make(HANDLE_OTHER, ++session.host_func_thread_count), 0);
    added->runs_host_funcs = added->in_library = added->has_called = true;
    added->state = LIVE_IN_ENGINE;
    added->op = OP_COUNT;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigdelset(&all, SIGSEGV); /* The guard needs it. */
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread = 0;
    int failure = create(&thread, NULL, run_host_funcs, added);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (failure) {
        Error error;
        (void)fail(&error, "cannot start a thread for host functions: %s", strerror(failure));
        session_fail(&error);
    }
    pthread_detach(thread);
    return added;
}

/* Waits that end at a time on the program's clocks, such as pthread_cond_timedwait.
 *
 * The kernel knows only the real clocks, so it is given a deadline that is as far away in real
 * time, and virtual time may not pass the deadline meanwhile. If the real wait then times out while
 * the program's clocks still show an earlier time, the thread waits for the rest in the library. */
#include "tools/virtual/clocks.h"
#include "tools/virtual/probe.h"
#include "tools/virtual/real_functions.h"
#include "tools/virtual/scheduler.h"

#include <errno.h>
#include <linux/futex.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum { SIGNAL_COUNTERS = 4093, SYSTEM_CALL_ARGUMENTS = 6 };

typedef struct {
    const struct timespec *given;
    struct timespec shifted;
    bool is_shifted;
    int64_t until_ns; /* in virtual time, or NO_TIME */
} Deadline;

/* A wait for a word of memory to change. */
typedef struct {
    const uint32_t *word;
    uint32_t value;
} WordWait;

/* How often each condition has been signalled, by its address. Two that share a counter can only
 * cause a spurious wake-up, which POSIX allows. */
static uint32_t signal_counts[SIGNAL_COUNTERS];

/* The time from now to the deadline. It leaves alone one that is invalid or stands for "never". */
static int64_t shift(Deadline *deadline, clockid_t clock, const struct timespec *given) {
    *deadline = (Deadline){.given = given, .until_ns = NO_TIME};
    if (!clock_is_shifted(clock) || !timespec_is_valid(given, UINT32_MAX)) {
        return 0;
    }
    int64_t span_ns = max64(timespec_ns(given) - clock_shown_ns(clock), 0);
    deadline->shifted = timespec_of(clock_real_ns(clock) + span_ns);
    deadline->is_shifted = true;
    return span_ns;
}

static Deadline deadline_begin(clockid_t clock, const struct timespec *given) {
    Deadline deadline;
    int64_t span_ns = shift(&deadline, clock, given);
    if (span_ns && clocks_are_virtual()) {
        deadline.until_ns = clocks_virtual_ns() + span_ns;
        thread_set_deadline(deadline.until_ns);
    }
    return deadline;
}

static void deadline_end(const Deadline *deadline) {
    if (deadline->until_ns != NO_TIME) {
        thread_set_deadline(NO_TIME);
    }
}

static const struct timespec *real_deadline(const Deadline *deadline) {
    return deadline->is_shifted ? &deadline->shifted : deadline->given;
}

static bool is_ahead(const Deadline *deadline) {
    return deadline->until_ns != NO_TIME && clocks_virtual_ns() < deadline->until_ns;
}

static void wait_for_the_rest(const Deadline *deadline, Readiness readiness, uint64_t caller) {
    LiveThread *self = library_enter_without_call();
    if (!thread_await_deadline(self, readiness)) {
        live_sleep(self, deadline->until_ns - engine_now_ns(session.engine), caller);
    }
    library_leave(self);
}

/* Call this after each real attempt. It returns true if the attempt must be made again. */
static bool waits_again(const Deadline *deadline, bool timed_out, Readiness readiness,
                        uint64_t caller) {
    if (timed_out && is_ahead(deadline)) {
        wait_for_the_rest(deadline, readiness, caller);
        return true;
    }
    deadline_end(deadline);
    return false;
}

static bool word_has_changed(void *object) {
    const WordWait *wait = object;
    return __atomic_load_n(wait->word, __ATOMIC_RELAXED) != wait->value;
}

static bool semaphore_is_posted(void *semaphore) {
    int value = 0;
    return sem_getvalue(semaphore, &value) == 0 && value > 0;
}

/* NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name) */

/* The parameters name the thing waited for `object` and the deadline `given`. */
#define DEFINE_WAIT(name, parameters, clock, is_ready, ...)                                        \
    EXPORT int name parameters {                                                                   \
        FIND_REAL(name);                                                                           \
        Deadline deadline = deadline_begin(clock, given);                                          \
        int status = 0;                                                                            \
        do {                                                                                       \
            status = real(__VA_ARGS__, real_deadline(&deadline));                                  \
        } while (waits_again(&deadline, (status < 0 ? errno : status) == ETIMEDOUT,                \
                             (Readiness){is_ready, pointer_from_bits(BITS(object))}, CALLER));     \
        return status;                                                                             \
    }

/* Each of these has a form for the real-time clock and a form that names its clock. */
#define DEFINE_WAITS(timed_name, clock_name, Type, is_ready)                                       \
    DEFINE_WAIT(timed_name, (Type * object, const struct timespec *given), CLOCK_REALTIME,         \
                is_ready, object)                                                                  \
    DEFINE_WAIT(clock_name, (Type * object, clockid_t clock, const struct timespec *given), clock, \
                is_ready, object, clock)

DEFINE_WAITS(sem_timedwait, sem_clockwait, sem_t, semaphore_is_posted)
DEFINE_WAITS(pthread_mutex_timedlock, pthread_mutex_clocklock, pthread_mutex_t, NULL)
DEFINE_WAITS(pthread_rwlock_timedrdlock, pthread_rwlock_clockrdlock, pthread_rwlock_t, NULL)
DEFINE_WAITS(pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock, pthread_rwlock_t, NULL)
DEFINE_WAIT(pthread_timedjoin_np, (pthread_t object, void **result, const struct timespec *given),
            CLOCK_REALTIME, NULL, object, result)
DEFINE_WAIT(pthread_clockjoin_np,
            (pthread_t object, void **result, clockid_t clock, const struct timespec *given), clock,
            NULL, object, result, clock)

static uint32_t *signal_count(const pthread_cond_t *condition) {
    return &signal_counts[BITS(condition) / sizeof(uint64_t) % SIGNAL_COUNTERS];
}

#define DEFINE_SIGNAL(name)                                                                        \
    EXPORT int name(pthread_cond_t *condition) {                                                   \
        FIND_REAL(name);                                                                           \
        if (!thread_is_in_library()) {                                                             \
            __atomic_fetch_add(signal_count(condition), 1, __ATOMIC_RELAXED);                      \
        }                                                                                          \
        return real(condition);                                                                    \
    }

DEFINE_SIGNAL(pthread_cond_signal)
DEFINE_SIGNAL(pthread_cond_broadcast)

static WordWait next_signal(const pthread_cond_t *condition) {
    const uint32_t *count = signal_count(condition);
    return (WordWait){count, __atomic_load_n(count, __ATOMIC_RELAXED)};
}

/* A condition does not remember a signal, so after the real wait the counter stands in for it. */
static int finish_condition_wait(int status, const Deadline *deadline, WordWait signal,
                                 pthread_mutex_t *mutex, uint64_t caller) {
    if (status == ETIMEDOUT && is_ahead(deadline)) {
        pthread_mutex_unlock(mutex);
        wait_for_the_rest(deadline, (Readiness){word_has_changed, &signal}, caller);
        status = is_ahead(deadline) ? 0 : ETIMEDOUT;
        pthread_mutex_lock(mutex);
    }
    deadline_end(deadline);
    return status;
}

EXPORT int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                  clockid_t clock, const struct timespec *given) {
    FIND_REAL(pthread_cond_clockwait);
    WordWait signal = next_signal(condition);
    Deadline deadline = deadline_begin(clock, given);
    return finish_condition_wait(real(condition, mutex, clock, real_deadline(&deadline)), &deadline,
                                 signal, mutex, CALLER);
}

/* A condition or a timer does not tell which clock it uses. The real-time clock counts from 1970
 * and the others from the boot, so the deadline does. */
static clockid_t nearest_clock(const struct timespec *given) {
    return given->tv_sec > clock_real_ns(CLOCK_REALTIME) / NS_PER_S / 2 ? CLOCK_REALTIME
                                                                        : CLOCK_MONOTONIC;
}

EXPORT int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                  const struct timespec *given) {
    FIND_REAL(pthread_cond_timedwait);
    WordWait signal = next_signal(condition);
    Deadline deadline = deadline_begin(nearest_clock(given), given);
    return finish_condition_wait(real(condition, mutex, real_deadline(&deadline)), &deadline,
                                 signal, mutex, CALLER);
}

/* The timer runs in real time, but starts from the right distance. */
EXPORT int timerfd_settime(int file, int flags, const struct itimerspec *wanted,
                           struct itimerspec *earlier) {
    FIND_REAL(timerfd_settime);
    if (!wanted || !(flags & TFD_TIMER_ABSTIME) ||
        !(wanted->it_value.tv_sec || wanted->it_value.tv_nsec)) {
        return real(file, flags, wanted, earlier);
    }
    Deadline deadline;
    shift(&deadline, nearest_clock(&wanted->it_value), &wanted->it_value);
    return real(file, flags, &(struct itimerspec){wanted->it_interval, *real_deadline(&deadline)},
                earlier);
}

/* std::future and its like wait on a futex themselves. A new thread comes here before a sanitizer
 * has set it up, and the caller may have passed fewer arguments than are read. */
EXPORT __attribute__((no_sanitize_address, no_sanitize_thread)) long syscall(long number, ...) {
    static long (*real)(long, ...);
    static void *cache;
    if (!real) {
        find_real(&cache, "syscall", (void *)&real);
    }
    long words[SYSTEM_CALL_ARGUMENTS];
    va_list arguments;
    va_start(arguments, number);
    for (int i = 0; i < SYSTEM_CALL_ARGUMENTS; i++) {
        words[i] = va_arg(arguments, long);
    }
    va_end(arguments);
    if (number != SYS_futex || ((int)words[1] & FUTEX_CMD_MASK) != FUTEX_WAIT_BITSET || !words[3]) {
        return real(number, words[0], words[1], words[2], words[3], words[4], words[5]);
    }
    WordWait wait = {pointer_from_bits((uint64_t)words[0]), (uint32_t)words[2]};
    Deadline deadline =
        deadline_begin(words[1] & FUTEX_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC,
                       pointer_from_bits((uint64_t)words[3]));
    long status = 0;
    do {
        status = real(number, words[0], words[1], words[2], real_deadline(&deadline), words[4],
                      words[5]);
    } while (waits_again(&deadline, status < 0 && errno == ETIMEDOUT,
                         (Readiness){word_has_changed, &wait}, CALLER));
    return status;
}

/* NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name) */

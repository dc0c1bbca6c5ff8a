/* Reading a clock takes no lock and no virtual time. A loop that waits for the clock would then
 * never end, so a thread that keeps reading the same time is made to spend some: a fixed amount for
 * each read, which is repeatable, or real time if its reads are too rare for that to get anywhere.
 */
#include "tools/virtual/clocks.h"

#include "tools/virtual/probe.h"
#include "tools/virtual/real_functions.h"
#include "tools/virtual/scheduler.h"

#include <dlfcn.h>
#include <sys/time.h>

/* About what a read costs on real hardware, so a loop is never charged much more than it takes. */
#define READ_COST_NS 50
#define SLOW_LOOP_NS NS_PER_S

enum {
    FREE_READS = 1000,
    /* Time is spent once this share of the wait so far is owed, which keeps the log short. */
    STEP_SHARE = 256,
    SLOW_LOOP_READS = 4,
    /* A long loop looks at the real clock only this often. */
    READS_PER_CHECK = 64,
    /* Each slow loop halves the real time after which the thread's next one is noticed. */
    MOST_HALVINGS = 6,
    CLOCK_LIMIT = CLOCK_TAI + 1
};

static const bool IS_SHIFTED[CLOCK_LIMIT] = {
    [CLOCK_REALTIME] = true,        [CLOCK_MONOTONIC] = true, [CLOCK_MONOTONIC_RAW] = true,
    [CLOCK_REALTIME_COARSE] = true, [CLOCK_BOOTTIME] = true,  [CLOCK_TAI] = true,
    [CLOCK_MONOTONIC_COARSE] = true};

static struct {
    bool are_virtual; /* Atomic. */
    int64_t now_ns;   /* Atomic. */
    int64_t origins_ns[CLOCK_LIMIT];
    int64_t lead_ns; /* how far the parent's clocks were ahead of the real ones at a fork */
} clocks;

/* The calling thread's reads since anything but its own waiting last moved the clock. */
typedef struct {
    int64_t seen_ns, reads;
    int64_t from_ns, from_real_ns;
    bool follows_real_time;
} ClockWait;

static _Thread_local ClockWait clock_wait;
static _Thread_local unsigned slow_loops;

int64_t clock_real_ns(clockid_t clock) {
    FIND_REAL(clock_gettime);
    struct timespec now = {0};
    real(clock, &now);
    return timespec_ns(&now);
}

/* The program's calls reach the wrappers only if this library comes before the C library. */
static bool program_bypasses_wrappers(void) {
    return dlsym(dlopen(NULL, RTLD_LAZY), "clock_gettime") ==
           dlsym(dlopen("libc.so.6", RTLD_LAZY), "clock_gettime");
}

void clocks_start(void) {
    if (program_bypasses_wrappers()) {
        session_say(
            "the program's clocks stay real, because it does not link libascendcl.so itself; "
            "link it with -Wl,--no-as-needed -lascendcl, or preload it");
    }
    for (clockid_t clock = 0; clock < CLOCK_LIMIT; clock++) {
        clocks.origins_ns[clock] = IS_SHIFTED[clock] ? clock_real_ns(clock) + clocks.lead_ns : 0;
    }
    clocks_publish();
    __atomic_store_n(&clocks.are_virtual, true, __ATOMIC_RELEASE);
}

void clocks_publish(void) {
    __atomic_store_n(&clocks.now_ns, engine_now_ns(session.engine), __ATOMIC_RELAXED);
}

void clocks_stop(void) {
    clocks.lead_ns =
        clocks_are_virtual() ? clock_shown_ns(CLOCK_MONOTONIC) - real_now_ns() : clocks.lead_ns;
    clocks.are_virtual = false;
    clock_wait = (ClockWait){0};
}

void clocks_note_idle_query(void) { clock_wait.seen_ns = engine_now_ns(session.engine); }

bool clocks_are_virtual(void) { return __atomic_load_n(&clocks.are_virtual, __ATOMIC_ACQUIRE); }

int64_t clocks_virtual_ns(void) { return __atomic_load_n(&clocks.now_ns, __ATOMIC_RELAXED); }

/* A stand-in runs while virtual time stands still, so it gets the real clocks. */
bool clock_is_shifted(clockid_t clock) {
    return (clocks_are_virtual() || clocks.lead_ns) && clock >= 0 && clock < CLOCK_LIMIT &&
           IS_SHIFTED[clock] && !thread_is_in_library();
}

int64_t clock_shown_ns(clockid_t clock) {
    return clocks_are_virtual() ? clocks.origins_ns[clock] + clocks_virtual_ns()
                                : clock_real_ns(clock) + clocks.lead_ns;
}

/* Counts a read, and returns how long the thread's wait for the clock should have lasted by now. */
static int64_t count_read(int64_t now_ns) {
    ClockWait *wait = &clock_wait;
    if (now_ns != wait->seen_ns || !wait->reads) {
        *wait = (ClockWait){.seen_ns = now_ns, .from_ns = now_ns, .from_real_ns = real_now_ns()};
    }
    int64_t counted_ns = (++wait->reads - FREE_READS) * READ_COST_NS;
    bool is_checked = wait->reads < FREE_READS || wait->reads % READS_PER_CHECK == 0;
    if (!wait->follows_real_time && (wait->reads < SLOW_LOOP_READS || !is_checked)) {
        return counted_ns;
    }
    int64_t real_ns = real_now_ns() - wait->from_real_ns;
    /* A tight loop may be slowed by a busy machine, and must still be charged by its reads. */
    bool is_slow = real_ns > SLOW_LOOP_NS >> slow_loops && real_ns > wait->reads * NS_PER_US;
    if (is_slow && !wait->follows_real_time) {
        wait->follows_real_time = true;
        wait->from_ns = now_ns;
        wait->from_real_ns += real_ns;
        slow_loops += slow_loops < MOST_HALVINGS;
        return 0;
    }
    return wait->follows_real_time ? real_ns : counted_ns;
}

static struct timespec read_clock(clockid_t clock, uint64_t caller) {
    if (clocks_are_virtual()) {
        int64_t now_ns = clocks_virtual_ns();
        int64_t due_ns = count_read(now_ns);
        int64_t owed_ns = clock_wait.from_ns + due_ns - now_ns;
        if (owed_ns >= max64(due_ns / STEP_SHARE, NS_PER_US)) {
            LiveThread *self = library_enter_without_call();
            live_sleep(self, owed_ns, caller);
            clock_wait.seen_ns = engine_now_ns(session.engine);
            library_leave(self);
        }
    }
    return timespec_of(clock_shown_ns(clock));
}

EXPORT int clock_gettime(clockid_t clock_id, struct timespec *tp) {
    FIND_REAL(clock_gettime);
    if (!clock_is_shifted(clock_id)) {
        return real(clock_id, tp);
    }
    *tp = read_clock(clock_id, CALLER);
    return 0;
}

/* The C library's headers say that `tv` is never NULL, but it accepts that and programs pass it. */
EXPORT int wrapped_gettimeofday(struct timeval *tv, void *tz) __asm__("gettimeofday");

int wrapped_gettimeofday(struct timeval *tv, void *tz) {
    FIND_REAL(gettimeofday);
    int status = real(tv, tz);
    if (tv && clock_is_shifted(CLOCK_REALTIME)) {
        struct timespec now = read_clock(CLOCK_REALTIME, CALLER);
        *tv = (struct timeval){now.tv_sec, now.tv_nsec / NS_PER_US};
    }
    return status;
}

EXPORT time_t time(time_t *timer) {
    FIND_REAL(time);
    time_t now =
        clock_is_shifted(CLOCK_REALTIME) ? read_clock(CLOCK_REALTIME, CALLER).tv_sec : real(NULL);
    if (timer) {
        *timer = now;
    }
    return now;
}

EXPORT int timespec_get(struct timespec *ts, int base) {
    FIND_REAL(timespec_get);
    if (base != TIME_UTC || !clock_is_shifted(CLOCK_REALTIME)) {
        return real(ts, base);
    }
    *ts = read_clock(CLOCK_REALTIME, CALLER);
    return base;
}

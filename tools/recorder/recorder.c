/* Opens the log at a process's first runtime call, and follows its threads, forks and exit. */
#include "tools/recorder/recorder.h"

#include "tools/recorder/lookups.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static Log process_log;
static bool has_started, has_noted_chip;
static pthread_mutex_t start_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t thread_end_key;

static _Thread_local struct {
    uint32_t depth; /* of runtime calls: only the outermost is the program's */
    uint32_t tid;
} this_thread __attribute__((tls_model("initial-exec")));

AnyFunction hidden_function(AnyFunction *cache, const char *name) {
    AnyFunction function = __atomic_load_n(cache, __ATOMIC_RELAXED);
    if (!function) {
        void *symbol = hidden_symbol(name);
        memcpy(&function, &symbol, sizeof function);
        __atomic_store_n(cache, function, __ATOMIC_RELAXED);
    }
    return function;
}

/* The C library's own, because the virtual runtime puts another in front of it. */
static __typeof__(&clock_gettime) read_real_clock;

static int64_t now_ns(void) {
    struct timespec now;
    read_real_clock(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void stamp(RecordingEntry *entry) {
    if (!this_thread.tid) {
        this_thread.tid = (uint32_t)syscall(SYS_gettid);
        pthread_setspecific(thread_end_key, &this_thread);
    }
    entry->tid = this_thread.tid;
    entry->thread = (uint64_t)pthread_self();
    entry->begin_ns = now_ns();
}

static void mark(RecordingEntry entry) {
    stamp(&entry);
    log_mark(&process_log, &entry, NULL);
}

static void note_thread_end(void *unused) {
    (void)unused;
    mark((RecordingEntry){.api = MARK_THREAD_END});
}

/* The child starts a file of its own at its first call. */
static void forget_parent(void) {
    process_log = (Log){0};
    has_started = has_noted_chip = false;
    this_thread.tid = 0;
    pthread_mutex_init(&start_lock, NULL);
}

static void start(void) {
    static bool is_hooked;
    int saved_errno = errno;
    pthread_mutex_lock(&start_lock);
    if (!is_hooked) {
        is_hooked = true;
        void *symbol = real_dlsym(dlopen("libc.so.6", RTLD_LAZY), "clock_gettime");
        memcpy(&read_real_clock, &symbol, sizeof symbol);
        pthread_key_create(&thread_end_key, note_thread_end);
        pthread_atfork(NULL, NULL, forget_parent);
    }
    const char *path = getenv(RECORD_PATH_VARIABLE);
    if (!has_started && path && !log_open(&process_log, path, false)) {
        dprintf(STDERR_FILENO, "aclsim: cannot record to %s: %s\n", path, strerror(errno));
    }
    __atomic_store_n(&has_started, true, __ATOMIC_RELEASE);
    pthread_mutex_unlock(&start_lock);
    errno = saved_errno;
}

static bool is_started(void) { return __atomic_load_n(&has_started, __ATOMIC_ACQUIRE); }

__attribute__((destructor)) static void note_exit(void) { log_end(&process_log, ENDING_EXIT); }

RecordingEntry *recorder_begin(RecordingEntry *entry, const LogPayload *payload) {
    if (this_thread.depth++) {
        return NULL;
    }
    if (!is_started()) {
        start();
    }
    stamp(entry);
    return log_begin(&process_log, entry, payload);
}

/* Asked only once a device is open, so that asking changes nothing. */
static void note_chip(void) {
    static AnyFunction cache;
    if (__atomic_exchange_n(&has_noted_chip, true, __ATOMIC_RELAXED)) {
        return;
    }
    const char *(*ask)(void) = (const char *(*)(void))hidden_function(&cache, "aclrtGetSocName");
    const char *chip = ask ? ask() : NULL;
    snprintf(process_log.header->chip, sizeof process_log.header->chip, "%s", chip ? chip : "");
}

int recorder_return(RecordingEntry *slot, int result, const void *output, size_t output_bytes) {
    if (slot) {
        uint64_t value = 0;
        if (result == 0 && output) {
            memcpy(&value, output, output_bytes);
        }
        log_return(&process_log, slot, result, value, now_ns());
        if (result == 0 &&
            (slot->api == API_aclrtSetDevice || slot->api == API_aclrtCreateContext)) {
            note_chip();
        }
    }
    this_thread.depth--;
    return result;
}

void recorder_add_finished(const RecordingEntry *entry) {
    log_return(&process_log, log_begin(&process_log, entry, NULL), 0, 0, entry->end_ns);
}

void recorder_run_callback(void *slot) {
    const RecordingEntry *launch = slot;
    void (*function)(void *);
    memcpy(&function, &launch->object, sizeof function);
    uint32_t depth = this_thread.depth;
    this_thread.depth = 0;
    mark((RecordingEntry){.api = MARK_CALLBACK_BEGIN,
                          .object = log_slot_number(&process_log, launch)});
    function(pointer_from_bits(launch->other));
    mark((RecordingEntry){.api = MARK_CALLBACK_END});
    this_thread.depth = depth;
}

/* Before the first runtime call, threads are left out: a launcher must not take the file. */
EXPORT int pthread_create(pthread_t *newthread, const pthread_attr_t *attr,
                          void *(*start_routine)(void *), void *arg) {
    FIND_REAL(pthread_create);
    if (!is_started()) {
        return real(newthread, attr, start_routine, arg);
    }
    RecordingEntry *slot = recorder_begin(&(RecordingEntry){.api = MARK_SPAWN}, NULL);
    int failure = real(newthread, attr, start_routine, arg);
    return recorder_return(slot, failure, newthread, sizeof *newthread);
}

EXPORT int pthread_join(pthread_t th, void **thread_return) {
    FIND_REAL(pthread_join);
    if (!is_started()) {
        return real(th, thread_return);
    }
    RecordingEntry *slot =
        recorder_begin(&(RecordingEntry){.api = MARK_JOIN, .caller = CALLER, .object = th}, NULL);
    return recorder_return(slot, real(th, thread_return), NULL, 0);
}

#include "tools/virtual/probe.h"

#include "model/base/text.h"
#include "tools/virtual/clocks.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The states of a glibc mutex, and the kernel's number for a thread's CPU clock. */
enum { MUTEX_CONTENDED = 2, THREAD_CPU_CLOCK = 6 };

static bool read_task_file(int32_t tid, const char *name, char *text, size_t capacity) {
    char path[64];
    (void)snprintf(path, sizeof path, "/proc/self/task/%d/%s", tid, name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = file < 0 ? -1 : read(file, text, capacity - 1);
    if (file >= 0) {
        close(file);
    }
    text[length > 0 ? length : 0] = 0;
    return length > 0;
}

static bool thread_exists(int64_t tid) { return syscall(SYS_tgkill, getpid(), tid, 0) == 0; }

/* "running", or the system call's number and its arguments. */
static Probe read_system_call(char *text) {
    char *rest = text;
    long number = strtol(text, &rest, 10);
    if (rest == text) {
        return (Probe){PROBE_RUNNING};
    }
    uint64_t arguments[4];
    for (size_t i = 0; i < COUNT_OF(arguments); i++) {
        arguments[i] = strtoull(rest, &rest, 16);
    }
    if (number != SYS_futex) {
        return (Probe){PROBE_ELSEWHERE};
    }
    /* Another process can wake a shared futex, unless it is the one on which a join waits. */
    bool is_local = (arguments[1] & FUTEX_PRIVATE_FLAG) || thread_exists((int32_t)arguments[2]);
    return (Probe){arguments[3] || !is_local ? PROBE_TIMED : PROBE_WAITING, arguments[0]};
}

Probe probe_thread(int32_t tid) {
    char text[512];
    bool is_read = read_task_file(tid, "syscall", text, sizeof text);
    /* The number is -1 in a page fault, and once the thread has ended. */
    if (is_read && *text != '-') {
        return read_system_call(text);
    }
    const char *name_end =
        read_task_file(tid, "stat", text, sizeof text) ? strrchr(text, ')') : NULL;
    const char *state = name_end ? name_end : "";
    /* A main thread that has called pthread_exit stays as a zombie. */
    if (!thread_exists(tid) || string_starts_with(state, ") Z")) {
        return (Probe){PROBE_GONE};
    }
    return (Probe){is_read || string_starts_with(state, ") R") ? PROBE_RUNNING : PROBE_ELSEWHERE};
}

int32_t probe_mutex_owner(Probe probe) {
#ifdef __GLIBC__
    /* Through /proc, because the address may be that of something shorter than a mutex. */
    pthread_mutex_t mutex;
    int file = open("/proc/thread-self/mem", O_RDONLY | O_CLOEXEC);
    bool is_read =
        file >= 0 && pread(file, &mutex, sizeof mutex, (off_t)probe.futex) == sizeof mutex;
    if (file >= 0) {
        close(file);
    }
    if (is_read && mutex.__data.__lock == MUTEX_CONTENDED) {
        return mutex.__data.__owner;
    }
#endif
    return 0;
}

int64_t probe_cpu_ns(int32_t tid) {
    return clock_real_ns((clockid_t)(~(uint32_t)tid << 3 | THREAD_CPU_CLOCK));
}

void probe_list_threads(Ids *tids) {
    DIR *folder = opendir("/proc/self/task");
    for (const struct dirent *item = NULL; folder && (item = readdir(folder));) {
        if (item->d_name[0] != '.') {
            vec_push(tids, (uint32_t)strtoul(item->d_name, NULL, 10));
        }
    }
    if (folder) {
        closedir(folder);
    }
}

int32_t own_tid(void) { return (int32_t)syscall(SYS_gettid); }

int64_t real_now_ns(void) { return clock_real_ns(CLOCK_MONOTONIC); }

void real_pause(int64_t ns) {
    if (ns > 0) {
        struct timespec span = timespec_of(ns);
        syscall(SYS_nanosleep, &span, NULL);
    }
}

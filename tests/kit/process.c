#include "tests/kit/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { NOT_FOUND = 127, SIGNALLED = 128 };

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

Process process_run(const char *const *words) {
    const char *out = scratch_write(".stdout", "");
    const char *err = scratch_write(".stderr", "");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out, O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err, O_WRONLY, 0);
    double start = clock_seconds();
    pid_t child = 0;
    int status = 0;
    struct rusage usage = {0};
    Process process = {.status = NOT_FOUND};
    if (posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ) == 0 &&
        wait4(child, &status, 0, &usage) == child) {
        process.status = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
    }
    process.seconds = clock_seconds() - start;
    posix_spawn_file_actions_destroy(&actions);
    process.cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    process.peak_bytes = (int64_t)usage.ru_maxrss * 1024;
    process.out = file_contents(out);
    process.err = file_contents(err);
    return process;
}

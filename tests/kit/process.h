/* Runs a program as a user would, and keeps what it printed until this process exits. */
#pragma once

#include "tests/kit/scratch.h"

typedef struct {
    int status; /* the exit status, or 128 plus the signal */
    const char *out, *err;
    double seconds, cpu_seconds;
    int64_t peak_bytes;
} Process;

/* `words` ends with NULL, and the first is looked up on PATH. */
Process process_run(const char *const *words);

#define RUN(...) process_run((const char *const[]){__VA_ARGS__, NULL})
#define ACLSIM(...) RUN(build_path("aclsim"), __VA_ARGS__)

/* A monotonic clock, for benchmarks. */
double clock_seconds(void);

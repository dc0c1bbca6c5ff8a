/* Lets long work say how far it is. Libraries report; tools/ decides whether and how to show it. */
#pragma once

#include <stdint.h>

typedef struct Progress {
    /* `total` is 0 when unknown. */
    void (*show)(struct Progress *progress, const char *activity, int64_t done, int64_t total);
} Progress;

/* `progress` may be NULL. Call it every few milliseconds at most, from one thread. */
static inline void progress_report(Progress *progress, const char *activity, int64_t done,
                                   int64_t total) {
    if (progress) {
        progress->show(progress, activity, done, total);
    }
}

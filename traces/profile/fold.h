/* Turns a capture's device rows into tasks: a kernel's subtasks become one task, and so do a
 * collective's pieces, whose waits for peers and side streams cannot be replayed one by one. */
#pragma once

#include "traces/profile/capture.h"

/* The capture before its collectives were folded, without the profiler's own tasks. */
typedef struct {
    uint32_t tasks, streams;
} FoldCounts;

/* Needs a sorted capture of one device. Leaves the tasks in order of start, with `previous` set. */
FoldCounts fold_rows(Capture *capture);

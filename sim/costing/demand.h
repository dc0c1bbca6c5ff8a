/* How much of the chip a task keeps busy, and how a kernel's time follows the cores that it gets.
 * Both come from one picture of a kernel, which docs/sharing.md describes: a setup that uses
 * nothing shared, blocks that start one after another, and then work that is bound by the cores or
 * by memory. */
#pragma once

#include "sim/costing/costing.h"
#include "sim/costing/sharing.h"

/* As a limit, 0 of a kind is no limit on it. */
typedef struct {
    int64_t cube, vector;
    int64_t ai_cpu; /* only held, never limited */
} Cores;

/* A call's task on one rank's device, under its stream's core limit. */
typedef struct {
    Costing *costing;
    const Program *program;
    const int64_t *figures;
    const Call *call;
    Cores limit;
} CostedTask;

static inline bool declares_cores(const CallDetail *detail) {
    return detail->cube_cores || detail->vector_cores;
}

/* The cores that a task holds while it runs. One that asks for more than it may have runs on those,
 * in waves, and a chip with no vector cores does that work on its cube cores. A collective that
 * declares none holds those of its mode. */
Cores task_cores_held(const CostedTask *task);

/* The limit that a set_core_limit call leaves, where `before` was in force. */
Cores core_limit_after(Cores before, const CallDetail *detail);
/* A stream's own limits come before those of its device. */
Cores core_limit_in_force(Cores of_stream, Cores of_device);
/* Whether the limit leaves out any core. */
bool core_limit_binds(const int64_t *figures, Cores limit);

/* Whether it runs on one of DVPP's engines, and so on no core. */
bool task_is_on_media_engine(const CostedTask *task);
/* Whether anything says which cores the launch runs on. If not, it overlaps freely. */
bool kernel_cores_are_known(const CostedTask *task);
/* Whether anything says how much memory traffic it causes. */
bool kernel_traffic_is_known(const CostedTask *task);

/* The cost model predicts a kernel on all the cores that its shapes can use. This is its time on
 * the `blocks` or `cores` that the launch gives. */
int64_t kernel_ns_on_its_blocks(const CostedTask *task, int64_t predicted_ns);
/* `duration_ns` is the kernel's time with no limit. */
int64_t kernel_ns_under_limit(const CostedTask *task, int64_t duration_ns);
/* The kind of core whose limit takes more from the kernel. */
Resource kernel_scarce_cores(const CostedTask *task);

/* `duration_ns` is its time alone, under the limit. False if it uses nothing known to be shared. */
bool task_demand(const CostedTask *task, int64_t duration_ns, Demand *demand);

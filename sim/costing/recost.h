/* Moves a program to another device, or takes the profiler out of it. */
#pragma once

#include "sim/costing/costing.h"

/* A kernel whose time was estimated, and the factor that four in five such times are right to. */
typedef struct {
    CallId call;
    int64_t ns;
    double within;
} KernelEstimate;

typedef VEC(KernelEstimate) KernelEstimates;

/* What an edit adds to a change of device, and what it learns. */
typedef struct {
    const FigureSetting *figures; /* the device has these already; they replace the ranks' too */
    uint32_t figure_count;
    bool changes_chip;         /* so kernels may take another time */
    int64_t shaped, shapeless; /* kernels; those on other engines than the cores are shapeless */
    KernelEstimates estimates;
} DeviceEdit;

/* Takes over `device`. Kernels with shapes get the time that they would take there, and a note says
 * what kept its time. Without an `edit`, that is done only in a profile: other programs keep every
 * duration that they give. */
void program_change_device(Program *program, Device *device, DeviceEdit *edit);

/* Switches the device's profiler overhead off, and in a profile drops the pauses that were fitted
 * to it. What the profiler adds to host calls cannot be told apart, and stays. */
void program_remove_profiler_overhead(Program *program);

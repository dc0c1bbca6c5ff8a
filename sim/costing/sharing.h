/* How the tasks that run at once on a card share it. The engine, the optimiser's estimate and the
 * recovery of recorded kernels' times alone all use this one solver.
 *
 * Each task has work left, counted in its time alone, and a demand: the part of each resource that
 * it uses at full speed. Where the demands on a resource add up to more than there is, its users
 * slow down together until they fit, and a task runs at the lowest speed that any of its resources
 * allows. Speeds are solved again at each start and end, so a newcomer slows what already runs.
 *
 * For example, A needs all the vector cores for 100 us, and B needs half of them for 20 us.
 * Together they ask for 1.5 times what there is, so both run at 2/3. B ends after 30 us, and A
 * after 110 us.
 *
 * There are four more rules, which docs/sharing.md supports with measurements:
 * - A mixed kernel that does not fit beside others takes turns with them, however narrow they are.
 * - At memory, cube kernels give way to other tasks, by their priority.
 * - When the running tasks' data do not fit in L2, what cube kernels read again comes from memory.
 * - Tasks that share a kind of core ask no more of memory than the hungriest would on all of them.
 *
 * No resource is ever used beyond its capacity, a task alone runs at full speed, and no task runs
 * faster for one more neighbour. The price of that last promise is that a share which a task cannot
 * use, because another resource holds it back, is not always passed on. No speed is 0, so sharing
 * cannot hang. All arithmetic is in integers, and a start or an end takes time in proportion to the
 * tasks that are running, since it can change the speed of each. */
#pragma once

#include "model/base/numbers.h"
#include "sim/schedule/slowdown.h"

/* All of a resource, and also full speed. Every count up to 16 divides it, as do the usual counts
 * of cores, so that equal shares leave no remainder. */
enum { WHOLE_RESOURCE = 2882880 };

/* All in parts of WHOLE_RESOURCE. A task other than a kernel need fill in only `parts`. */
typedef struct {
    int32_t parts[RESOURCE_COUNT];
    int32_t footprint;      /* of L2, that its data would fill; it may be more than the whole */
    int32_t evicted_memory; /* of memory, if all that a cube kernel reads again missed L2 */
    int32_t priority;       /* of a cube kernel at memory, where other tasks have the whole */
    int32_t busy;           /* of its time, in which it is on any core at all */
    int32_t is_mixed;       /* 1 for a kernel that needs its cube and vector cores at once */
    int32_t restart;        /* of the cores, that a mixed kernel wastes beside another */
} Demand;

typedef struct {
    uint32_t owner; /* the caller's number for the task */
    Demand demand;
    Wide work_left; /* in nanoseconds alone, times WHOLE_RESOURCE */
    int64_t speed;
    Resource held_by;                /* that allows no more, when the speed is not full */
    int64_t end_ns;                  /* if no other task starts or ends first */
    int64_t lost_ns[RESOURCE_COUNT]; /* complete only once it has ended */
    int64_t soonest_end_ns;          /* at full speed, from when `lost_ns` was last added to */
} Sharer;

static inline int64_t sharer_lost_ns(const Sharer *task) {
    int64_t lost_ns = 0;
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        lost_ns += task->lost_ns[resource];
    }
    return lost_ns;
}

/* At memory, tasks are told apart by the cores that they run on. */
typedef enum { POOL_CUBE, POOL_VECTOR, POOL_OTHER, POOL_COUNT } CorePool;

/* Over the running tasks that use one resource. */
typedef struct {
    int64_t asked, by_pool[POOL_COUNT];
    int64_t mixed, wasted; /* the parts and the restarts of the mixed kernels */
    int64_t others_busy;
} ResourceSums;

typedef struct {
    ResourceSums of[RESOURCE_COUNT];
    int64_t footprint, evicted_memory;
    int64_t evicted_cores; /* the cube cores of the kernels that can be evicted */
} DemandSums;

/* Zero-initialise it. The times that are passed in never go back, nor past a task's end. */
typedef struct {
    VEC(Sharer) running; /* in order of starting */
    int64_t now_ns;
    DemandSums sums;
} Sharing;

void sharing_start(Sharing *sharing, int64_t now_ns, uint32_t owner, const Demand *demand,
                   int64_t duration_ns);
/* Takes the owner's task out, whether or not its work is done, and returns it as it was then. */
Sharer sharing_end(Sharing *sharing, int64_t now_ns, uint32_t owner);
/* The task that ends first, or NULL if none is running. */
const Sharer *sharing_next_end(const Sharing *sharing);
/* Whether the tasks ask more of some resource than there is. It reads only their demands. */
bool sharing_is_short(const Sharing *sharing);
void sharing_free(Sharing *sharing);

#include "sim/costing/sharing.h"

#include <assert.h>
#include <string.h>

/* What the running tasks ask of memory or of L2. */
typedef struct {
    int64_t asked[POOL_COUNT]; /* at full speed */
    int64_t most[POOL_COUNT];  /* at any speeds that the pool's cores allow */
    int64_t cube_priority;
} MemoryLoad;

/* The speed that a resource allows its users in each pool. It may be above full speed. */
typedef struct {
    Resource resource;
    int64_t by_pool[POOL_COUNT];
} AllowedSpeeds;

static CorePool pool_of(const Demand *demand) {
    if (demand->parts[RESOURCE_CUBE]) {
        return POOL_CUBE;
    }
    return demand->parts[RESOURCE_VECTOR] ? POOL_VECTOR : POOL_OTHER;
}

static int64_t divide_up(int64_t value, int64_t divisor) { return (value + divisor - 1) / divisor; }

/* Adds the demand to the sums, or with a sign of -1 takes it out. */
static void sum_demand(DemandSums *sums, const Demand *demand, int64_t sign) {
    CorePool pool = pool_of(demand);
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        int64_t part = sign * demand->parts[resource];
        ResourceSums *sum = &sums->of[resource];
        if (!part) {
            continue;
        }
        sum->asked += part;
        sum->by_pool[pool] += part;
        if (demand->is_mixed) {
            sum->mixed += part;
            sum->wasted += sign * demand->restart;
        } else {
            sum->others_busy += sign * demand->busy;
        }
    }
    sums->footprint += sign * demand->footprint;
    sums->evicted_memory += sign * demand->evicted_memory;
    sums->evicted_cores += demand->evicted_memory ? sign * demand->parts[RESOURCE_CUBE] : 0;
}

/* The most and the priority are no sums, so they take a pass over the tasks. */
static void find_hungriest(const Sharing *sharing, Resource resource, MemoryLoad *load) {
    vec_each (i, &sharing->running) {
        const Demand *demand = &sharing->running.items[i].demand;
        CorePool pool = pool_of(demand);
        if (pool != POOL_OTHER) {
            int64_t cores = demand->parts[pool == POOL_CUBE ? RESOURCE_CUBE : RESOURCE_VECTOR];
            int64_t most = divide_up((int64_t)demand->parts[resource] * WHOLE_RESOURCE, cores);
            load->most[pool] = max64(load->most[pool], most);
        }
        load->cube_priority = demand->priority ? demand->priority : load->cube_priority;
    }
}

static MemoryLoad memory_load(const DemandSums *sums, Resource resource) {
    MemoryLoad load = {.most[POOL_OTHER] = INT64_MAX, .cube_priority = WHOLE_RESOURCE};
    memcpy(load.asked, sums->of[resource].by_pool, sizeof load.asked);
    /* However many cube kernels miss L2, they can do no more than keep memory busy. Their times
     * alone already include what they do to their own data, so by themselves they lose nothing. */
    if (resource == RESOURCE_MEMORY && sums->footprint > WHOLE_RESOURCE) {
        int64_t evicted = min64(sums->evicted_memory, max64(sums->evicted_cores, WHOLE_RESOURCE));
        load.asked[POOL_CUBE] = max64(load.asked[POOL_CUBE], evicted);
        load.most[POOL_CUBE] = min64(evicted, WHOLE_RESOURCE);
    }
    return load;
}

static bool load_fits(const MemoryLoad *load) {
    int64_t asked = 0;
    for (CorePool pool = 0; pool < POOL_COUNT; pool++) {
        asked += min64(load->asked[pool], load->most[pool]);
    }
    return asked <= WHOLE_RESOURCE;
}

/* Speeds rise together, each in proportion to its priority, until the resource is used up. A pool
 * that reaches the most that it can ask leaves the rest to the others. Returns the speed of a task
 * with the whole priority, which may be above full speed. The load must be more than the whole. */
static int64_t fill_level(const MemoryLoad *load) {
    const Wide whole = WHOLE_RESOURCE;
    Wide left = whole * whole * whole;
    Wide growths[POOL_COUNT]; /* of each pool's use with the level; 0 once it has all it can ask */
    for (CorePool pool = 0; pool < POOL_COUNT; pool++) {
        growths[pool] = load->asked[pool] * (pool == POOL_CUBE ? load->cube_priority : whole);
    }
    for (;;) {
        Wide growth = growths[POOL_CUBE] + growths[POOL_VECTOR] + growths[POOL_OTHER];
        assert(growth > 0); /* or all that was asked would have fitted */
        Wide level = left / growth;
        Wide was_left = left;
        for (CorePool pool = 0; pool < POOL_COUNT; pool++) {
            Wide most = min64(load->asked[pool], load->most[pool]) * whole * whole;
            if (growths[pool] && growths[pool] * level >= most) {
                growths[pool] = 0;
                left -= most;
            }
        }
        if (left == was_left) {
            return (int64_t)level;
        }
    }
}

static AllowedSpeeds divide_memory(const Sharing *sharing, Resource resource) {
    MemoryLoad load = memory_load(&sharing->sums, resource);
    find_hungriest(sharing, resource, &load);
    if (load_fits(&load)) {
        return (AllowedSpeeds){resource, {WHOLE_RESOURCE, WHOLE_RESOURCE, WHOLE_RESOURCE}};
    }
    int64_t level = fill_level(&load);
    return (AllowedSpeeds){resource, {level * load.cube_priority / WHOLE_RESOURCE, level, level}};
}

/* A mixed kernel needs its cores all at once. Where they are short it waits for as long as any
 * other task is on them, and two mixed kernels hinder each other by more than taking turns. */
static AllowedSpeeds divide_evenly(const ResourceSums *sum, Resource resource) {
    int64_t asked = max64(sum->asked, sum->mixed + min64(sum->others_busy, WHOLE_RESOURCE)) +
                    (sum->mixed > WHOLE_RESOURCE ? sum->wasted : 0);
    int64_t speed = (int64_t)WHOLE_RESOURCE * WHOLE_RESOURCE / asked;
    return (AllowedSpeeds){resource, {speed, speed, speed}};
}

/* Lists the resources that slow some of their users, and returns how many there are. */
static uint32_t list_short(const Sharing *sharing, AllowedSpeeds list[RESOURCE_COUNT]) {
    const DemandSums *sums = &sharing->sums;
    uint32_t count = 0;
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        bool may_evict = resource == RESOURCE_MEMORY && sums->footprint > WHOLE_RESOURCE;
        if (sums->of[resource].asked > WHOLE_RESOURCE || may_evict) {
            list[count] = resource == RESOURCE_MEMORY || resource == RESOURCE_L2
                              ? divide_memory(sharing, resource)
                              : divide_evenly(&sums->of[resource], resource);
            /* No pool is allowed less than the cube kernels are. */
            count += list[count].by_pool[POOL_CUBE] < WHOLE_RESOURCE;
        }
    }
    return count;
}

bool sharing_is_short(const Sharing *sharing) {
    Sharing summed = {sharing->running};
    vec_each (i, &summed.running) {
        sum_demand(&summed.sums, &summed.running.items[i].demand, 1);
    }
    AllowedSpeeds list[RESOURCE_COUNT];
    return list_short(&summed, list);
}

/* How long the task's work takes from now at that speed. Past the limit on time it only has to be
 * late enough for the engine to stop there. */
static int64_t remaining_ns(const Sharer *task, int64_t speed) {
    Wide work = task->work_left + speed - 1;
    Wide ns = work <= INT64_MAX ? (int64_t)work / speed : work / speed; /* the first is faster */
    return ns > TIME_LIMIT_NS ? TIME_LIMIT_NS + 1 : (int64_t)ns;
}

/* What a task has lost is how far the end that it would reach at full speed has moved. */
static void charge_loss(Sharer *task, int64_t now_ns) {
    int64_t soonest_end_ns = now_ns + remaining_ns(task, WHOLE_RESOURCE);
    task->lost_ns[task->held_by] += soonest_end_ns - task->soonest_end_ns;
    task->soonest_end_ns = soonest_end_ns;
}

static void solve(Sharing *sharing) {
    AllowedSpeeds list[RESOURCE_COUNT];
    uint32_t short_count = sharing->running.count > 1 ? list_short(sharing, list) : 0;
    vec_each (i, &sharing->running) {
        Sharer *task = &sharing->running.items[i];
        CorePool pool = pool_of(&task->demand);
        int64_t speed = WHOLE_RESOURCE;
        Resource held_by = task->held_by;
        for (const AllowedSpeeds *allowed = list; allowed < list + short_count; allowed++) {
            if (task->demand.parts[allowed->resource] && max64(1, allowed->by_pool[pool]) < speed) {
                speed = max64(1, allowed->by_pool[pool]);
                held_by = allowed->resource;
            }
        }
        if (held_by != task->held_by) {
            charge_loss(task, sharing->now_ns);
        }
        task->held_by = held_by;
        task->speed = speed;
        task->end_ns = sharing->now_ns + remaining_ns(task, speed);
    }
}

static void advance(Sharing *sharing, int64_t now_ns) {
    int64_t passed_ns = now_ns - sharing->now_ns;
    sharing->now_ns = now_ns;
    for (uint32_t i = 0; passed_ns && i < sharing->running.count; i++) {
        Sharer *task = &sharing->running.items[i];
        Wide done = (Wide)passed_ns * task->speed;
        task->work_left -= done < task->work_left ? done : task->work_left;
    }
}

void sharing_start(Sharing *sharing, int64_t now_ns, uint32_t owner, const Demand *demand,
                   int64_t duration_ns) {
    advance(sharing, now_ns);
    vec_push(&sharing->running, (Sharer){.owner = owner,
                                         .demand = *demand,
                                         .work_left = (Wide)duration_ns * WHOLE_RESOURCE});
    Sharer *task = vec_last(&sharing->running);
    task->soonest_end_ns = now_ns + remaining_ns(task, WHOLE_RESOURCE);
    sum_demand(&sharing->sums, demand, 1);
    solve(sharing);
}

Sharer sharing_end(Sharing *sharing, int64_t now_ns, uint32_t owner) {
    advance(sharing, now_ns);
    Sharer *task = sharing->running.items;
    while (task->owner != owner) {
        task++;
    }
    charge_loss(task, now_ns);
    Sharer ended = *task;
    memmove(task, task + 1, (size_t)(vec_last(&sharing->running) - task) * sizeof *task);
    sharing->running.count--;
    sum_demand(&sharing->sums, &ended.demand, -1);
    solve(sharing);
    return ended;
}

const Sharer *sharing_next_end(const Sharing *sharing) {
    const Sharer *first = NULL;
    vec_each (i, &sharing->running) {
        const Sharer *task = &sharing->running.items[i];
        first = !first || task->end_ns < first->end_ns ? task : first;
    }
    return first;
}

void sharing_free(Sharing *sharing) { vec_free(&sharing->running); }

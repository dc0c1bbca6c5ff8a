#include "sim/costing/demand.h"

#include "model/cost/media.h"

#include <math.h>

/* Where no block count was recorded, a kernel is taken to start a block for each of these. */
#define BYTES_PER_BLOCK 8192.0

/* The cores that a kernel runs on. */
typedef struct {
    double cube, vector, ai_cpu;
} CoresUsed;

static double figure(const CostedTask *task, Figure which) { return (double)task->figures[which]; }

static const CallDetail *detail_of(const CostedTask *task) {
    return call_detail(task->program, task->call);
}

static const Operator *operator_of(const CostedTask *task) {
    return &task->program->operators.items[detail_of(task)->operator_id];
}

static const OperatorCost *sizes_of(const CostedTask *task) {
    return operator_sizes(task->costing, task->program, detail_of(task)->operator_id);
}

bool task_is_on_media_engine(const CostedTask *task) {
    return operator_of(task)->core >= CORE_MEDIA;
}

static int64_t within_limit(int64_t cores, int64_t limit) {
    return limit ? min64(cores, limit) : cores;
}

/* A capture's durations include any wait for these. */
static Cores cores_of_mode(const CostedTask *task) {
    const Program *program = task->program;
    if (!op_communicates(task->call->op) || program->input->is_profiled) {
        return (Cores){0};
    }
    return (Cores){.vector = communication_vector_cores(program, task->figures, task->call),
                   .ai_cpu =
                       task->figures[FIGURE_AI_CPU_CORES] &&
                       communication_mode(program, task->figures, task->call) == HCCL_MODE_AICPU};
}

Cores task_cores_held(const CostedTask *task) {
    const int64_t *figures = task->figures;
    const CallDetail *detail = detail_of(task);
    Cores asked = declares_cores(detail) ? (Cores){detail->cube_cores, detail->vector_cores}
                                         : cores_of_mode(task);
    int64_t cube = max64(asked.cube, figures[FIGURE_VECTOR_CORES] ? 0 : asked.vector);
    return (Cores){
        within_limit(min64(cube, figures[FIGURE_CUBE_CORES]), task->limit.cube),
        within_limit(min64(asked.vector, figures[FIGURE_VECTOR_CORES]), task->limit.vector),
        asked.ai_cpu};
}

Cores core_limit_in_force(Cores of_stream, Cores of_device) {
    return (Cores){of_stream.cube ? of_stream.cube : of_device.cube,
                   of_stream.vector ? of_stream.vector : of_device.vector};
}

Cores core_limit_after(Cores before, const CallDetail *detail) {
    Cores given = {detail->cube_limit, detail->vector_limit};
    return given.cube || given.vector ? core_limit_in_force(given, before) : (Cores){0};
}

bool core_limit_binds(const int64_t *figures, Cores limit) {
    return within_limit(figures[FIGURE_CUBE_CORES], limit.cube) < figures[FIGURE_CUBE_CORES] ||
           within_limit(figures[FIGURE_VECTOR_CORES], limit.vector) < figures[FIGURE_VECTOR_CORES];
}

/* A mixed kernel's block is a cube core with the vector cores that belong to it. */
static CoresUsed mixed_blocks(const CostedTask *task, double blocks, double other_blocks) {
    if (other_blocks > 0) {
        return (CoresUsed){fmin(blocks, other_blocks), fmax(blocks, other_blocks)};
    }
    double per_cube = figure(task, FIGURE_VECTOR_CORES) / fmax(1, figure(task, FIGURE_CUBE_CORES));
    return (CoresUsed){blocks, blocks * fmax(1, per_cube)};
}

/* With `given_blocks` 0, as many blocks as the shapes can use. */
static CoresUsed operator_blocks(const CostedTask *task, double given_blocks) {
    const Operator *spec = operator_of(task);
    if (task_is_on_media_engine(task)) {
        return (CoresUsed){0};
    }
    const OperatorCost *sizes = sizes_of(task);
    double blocks = given_blocks > 0    ? given_blocks
                    : sizes->has_shapes ? fmax(1, ceil(sizes->largest_bytes / BYTES_PER_BLOCK))
                                        : (double)UINT32_MAX;
    /* Only where vector cores outnumber the others do they take all vector work. */
    bool has_vector_cores = task->figures[FIGURE_VECTOR_CORES] >= task->figures[FIGURE_CUBE_CORES];
    switch ((CoreKind)spec->core) {
    case CORE_AI_CPU:
        return (CoresUsed){.ai_cpu = fmax(1, given_blocks)};
    case CORE_CUBE:
        return (CoresUsed){.cube = blocks};
    case CORE_VECTOR:
        return (CoresUsed){.vector = blocks};
    case CORE_MIX:
        return mixed_blocks(task, blocks, given_blocks > 0 ? spec->mix_blocks : 0);
    default:
        if (!sizes->has_shapes && !spec->blocks) {
            return (CoresUsed){0};
        }
        return sizes->uses_cube || !has_vector_cores ? (CoresUsed){.cube = blocks}
                                                     : (CoresUsed){.vector = blocks};
    }
}

static CoresUsed fit_cores(const CostedTask *task, CoresUsed blocks, Cores limit) {
    const int64_t *figures = task->figures;
    double cube = figures[FIGURE_VECTOR_CORES] ? blocks.cube : fmax(blocks.cube, blocks.vector);
    return (CoresUsed){
        fmin(cube, (double)within_limit(figures[FIGURE_CUBE_CORES], limit.cube)),
        fmin(blocks.vector, (double)within_limit(figures[FIGURE_VECTOR_CORES], limit.vector)),
        fmin(blocks.ai_cpu, figure(task, FIGURE_AI_CPU_CORES))};
}

static CoresUsed cores_used(const CostedTask *task, Cores limit) {
    const CallDetail *detail = detail_of(task);
    return fit_cores(task,
                     declares_cores(detail) ? (CoresUsed){detail->cube_cores, detail->vector_cores}
                                            : operator_blocks(task, operator_of(task)->blocks),
                     limit);
}

bool kernel_cores_are_known(const CostedTask *task) {
    CoresUsed cores = cores_used(task, (Cores){0});
    return cores.cube + cores.vector + cores.ai_cpu > 0;
}

bool kernel_traffic_is_known(const CostedTask *task) {
    return sizes_of(task)->has_shapes || detail_of(task)->memory_percent;
}

static double percent_or_all(const CostedTask *task, Figure percent) {
    return task->figures[percent] ? fmin(1, figure(task, percent) / 100) : 1;
}

/* How long the bytes keep memory busy. */
static double memory_ns(const CostedTask *task, double bytes) {
    double rate =
        figure(task, FIGURE_MEMORY_BANDWIDTH) * percent_or_all(task, FIGURE_MEMORY_EFFICIENCY);
    return rate > 0 ? bytes * 1e9 / rate : 0;
}

/* The smallest kernels take little more than the setup, yet they cannot all run at once. */
static double setup_ns(const CostedTask *task, double duration_ns) {
    return fmin(figure(task, FIGURE_KERNEL_SETUP), duration_ns / 2);
}

static double block_setups_ns(const CostedTask *task, CoresUsed cores) {
    return figure(task, FIGURE_BLOCK_SETUP) * fmax(cores.cube, cores.vector);
}

/* How long a kernel keeps memory busy. Where the profiler counted how long its memory pipes worked,
 * that bounds what the shapes suggest, or stands in for them. */
static double kernel_memory_ns(const CostedTask *task, double duration_ns) {
    const OperatorCost *sizes = sizes_of(task);
    double by_shapes_ns = memory_ns(task, sizes->bytes);
    double by_pipes_ns = duration_ns * detail_of(task)->memory_percent / 100;
    return by_pipes_ns > 0 && (!sizes->has_shapes || by_pipes_ns < by_shapes_ns) ? by_pipes_ns
                                                                                 : by_shapes_ns;
}

/* The part of the kernel's time that fewer cores would lengthen. The rest is setup, or is spent
 * waiting for memory that more cores could not make faster. */
static double core_bound_ns(const CostedTask *task, CoresUsed cores, double duration_ns) {
    const OperatorCost *sizes = sizes_of(task);
    double working_ns =
        fmax(0, duration_ns - setup_ns(task, duration_ns) - block_setups_ns(task, cores));
    double rate = cores.cube > 0 ? cores.cube * figure(task, FIGURE_CUBE_CORE_BANDWIDTH)
                                 : cores.vector * figure(task, FIGURE_VECTOR_CORE_BANDWIDTH);
    if (!sizes->has_shapes || rate <= 0) {
        return working_ns;
    }
    double loading_ns = sizes->loaded_bytes * 1e9 / rate;
    double unexplained_ns = fmax(0, working_ns - kernel_memory_ns(task, duration_ns));
    double computing_ns = duration_ns * detail_of(task)->compute_percent / 100;
    return fmin(working_ns, fmax(loading_ns + unexplained_ns, computing_ns));
}

/* How many times more work falls to each core. A large matrix is dealt out in whole tiles. */
static double work_growth(double from, double to, double tiles) {
    if (from <= 0 || to <= 0 || to >= from) {
        return 1;
    }
    return tiles >= from ? ceil(tiles / to) / ceil(tiles / from) : from / to;
}

static int64_t ns_on_fewer_cores(const CostedTask *task, int64_t duration_ns, CoresUsed from,
                                 CoresUsed to) {
    double growth = fmax(work_growth(from.cube, to.cube, sizes_of(task)->tiles),
                         work_growth(from.vector, to.vector, 0));
    double whole_ns = (double)duration_ns;
    double bound_ns = core_bound_ns(task, from, whole_ns);
    if (growth <= 1 || bound_ns <= 0) {
        return duration_ns;
    }
    return max64(duration_ns, rounded_ns(setup_ns(task, whole_ns) + block_setups_ns(task, to) +
                                         bound_ns * growth));
}

int64_t kernel_ns_on_its_blocks(const CostedTask *task, int64_t predicted_ns) {
    return ns_on_fewer_cores(task, predicted_ns,
                             fit_cores(task, operator_blocks(task, 0), (Cores){0}),
                             cores_used(task, (Cores){0}));
}

int64_t kernel_ns_under_limit(const CostedTask *task, int64_t duration_ns) {
    return ns_on_fewer_cores(task, duration_ns, cores_used(task, (Cores){0}),
                             cores_used(task, task->limit));
}

Resource kernel_scarce_cores(const CostedTask *task) {
    CoresUsed from = cores_used(task, (Cores){0});
    CoresUsed to = cores_used(task, task->limit);
    return work_growth(from.cube, to.cube, 0) >= work_growth(from.vector, to.vector, 0)
               ? RESOURCE_CUBE
               : RESOURCE_VECTOR;
}

/* Rounded to the nearest part, so that cores which fit exactly are not taken to be too many. */
static int32_t part_up_to(double most, double used, double available) {
    return used > 0 && available > 0
               ? (int32_t)fmax(1, WHOLE_RESOURCE * fmin(most, used / available) + 0.5)
               : 0;
}

static int32_t part_of(double used, double available) { return part_up_to(1, used, available); }

/* Any footprint beyond L2 has the same effect, so it is counted only up to twice that. */
static int32_t footprint_of(const CostedTask *task, double bytes) {
    return part_up_to(2, bytes, figure(task, FIGURE_L2_SIZE));
}

static bool is_mixed(const CostedTask *task, CoresUsed cores) {
    return cores.cube > 0 && cores.vector > 0 && !declares_cores(detail_of(task));
}

static void core_demand(const CostedTask *task, CoresUsed cores, double duration_ns,
                        Demand *demand) {
    /* Blocks start one after another, so on average each misses half of their setups. A mixed
     * kernel's blocks wait for each other, and declared cores are held throughout. */
    double idle_ns = setup_ns(task, duration_ns) + block_setups_ns(task, cores) / 2;
    bool holds_throughout = declares_cores(detail_of(task)) || is_mixed(task, cores);
    double held = holds_throughout ? 1 : fmax(0.5, 1 - idle_ns / duration_ns);
    demand->parts[RESOURCE_CUBE] = part_of(cores.cube * held, figure(task, FIGURE_CUBE_CORES));
    demand->parts[RESOURCE_VECTOR] =
        part_of(cores.vector * held, figure(task, FIGURE_VECTOR_CORES));
    demand->parts[RESOURCE_AI_CPU] = part_of(cores.ai_cpu, figure(task, FIGURE_AI_CPU_CORES));
    demand->busy = part_of(duration_ns - setup_ns(task, duration_ns), duration_ns);
    demand->is_mixed = is_mixed(task, cores);
    if (demand->is_mixed) {
        demand->restart = part_of(figure(task, FIGURE_MIX_RESTART), duration_ns);
    }
}

static void memory_demand(const CostedTask *task, CoresUsed cores, double duration_ns,
                          Demand *demand) {
    const OperatorCost *sizes = sizes_of(task);
    double most_ns = duration_ns - setup_ns(task, duration_ns);
    double bytes_ns = kernel_memory_ns(task, duration_ns);
    /* A block's setup is spent fetching its code and arguments. */
    demand->parts[RESOURCE_MEMORY] =
        part_of(fmin(most_ns, bytes_ns + block_setups_ns(task, cores)), duration_ns);
    demand->parts[RESOURCE_L2] =
        part_of(sizes->loaded_bytes * 1e9, figure(task, FIGURE_L2_BANDWIDTH) * duration_ns);
    demand->footprint = footprint_of(task, sizes->bytes);
    if (cores.cube > 0) {
        demand->priority = part_of(percent_or_all(task, FIGURE_CUBE_PRIORITY), 1);
        demand->evicted_memory = sizes->loaded_bytes > sizes->bytes
                                     ? part_of(memory_ns(task, sizes->loaded_bytes), duration_ns)
                                     : 0;
    }
}

static void copy_demand(const CostedTask *task, double duration_ns, Demand *demand) {
    Route route = call_route(task->program, task->call);
    if (route == ROUTE_ON_HOST) {
        return;
    }
    bool reads_and_writes = route == ROUTE_ON_DEVICE && op_copies(task->call->op);
    double bytes = (double)detail_of(task)->amount * (reads_and_writes ? 2 : 1);
    demand->parts[RESOURCE_TO_DEVICE] = route == ROUTE_HOST_TO_DEVICE ? WHOLE_RESOURCE : 0;
    demand->parts[RESOURCE_TO_HOST] = route == ROUTE_DEVICE_TO_HOST ? WHOLE_RESOURCE : 0;
    /* A copy to or from the host is too slow to matter to memory. */
    if (route == ROUTE_ON_DEVICE) {
        demand->parts[RESOURCE_MEMORY] = part_of(memory_ns(task, bytes), duration_ns);
        demand->footprint = footprint_of(task, bytes);
    }
}

/* A picture takes one of the engine's units. Its traffic in memory is not counted. */
static void media_demand(const CostedTask *task, Demand *demand) {
    static const Resource OF_ENGINE[] = {
#define X(name, word) RESOURCE_##name,
        MEDIA_ENGINES(X)
#undef X
    };
    const Operator *spec = operator_of(task);
    MediaEngine engine = spec->core - CORE_MEDIA;
    double units = figure(task, MEDIA_ENGINE_INFO[engine].units);
    demand->parts[OF_ENGINE[engine]] =
        part_of(fmax(spec->blocks, 1) / media_rounds(spec->blocks, units), units);
}

bool task_demand(const CostedTask *task, int64_t duration_ns, Demand *demand) {
    const CallDetail *detail = detail_of(task);
    *demand = (Demand){0};
    if (duration_ns <= 0) {
        return false;
    }
    if (op_moves_bytes(task->call->op)) {
        copy_demand(task, (double)duration_ns, demand);
    } else if (task_is_on_media_engine(task)) {
        media_demand(task, demand);
    } else if (detail->operator_id || declares_cores(detail)) {
        CoresUsed cores = cores_used(task, task->limit);
        core_demand(task, cores, (double)duration_ns, demand);
        if (kernel_traffic_is_known(task)) {
            memory_demand(task, cores, (double)duration_ns, demand);
        }
    } else if (op_runs_model(task->call->op)) {
        demand->parts[RESOURCE_CUBE] = demand->parts[RESOURCE_VECTOR] = WHOLE_RESOURCE;
    }
    int32_t any = 0;
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        any |= demand->parts[resource];
    }
    return any;
}

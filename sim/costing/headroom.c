#include "sim/costing/headroom.h"

#include "model/cost/peaks.h"
#include "sim/costing/costing.h"

int64_t kernel_best_ns(const Program *program, const Call *call) {
    uint32_t id = call_detail(program, call)->operator_id;
    OpShape shape;
    if (call->op != OP_LAUNCH || !call_computes(call) || (call->flags & CALL_ENDLESS) ||
        program->operators.items[id].core >= CORE_AI_CPU || !operator_shape(program, id, &shape)) {
        return NO_TIME;
    }
    int64_t figures[FIGURE_COUNT];
    program_rank_figures(program, call_rank(program, call), figures);
    ChipPeaks peaks = chip_peaks(figures);
    KernelWork work = kernel_work(&shape);
    PeakTimes times = peak_times(&peaks, &work);
    return work.guessed ? NO_TIME
                        : rounded_ns((double)figures[FIGURE_KERNEL_LATENCY] + uncached_ns(&times));
}

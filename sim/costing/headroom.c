#include "sim/costing/headroom.h"

#include "model/cost/peaks.h"
#include "sim/costing/costing.h"

static int64_t operator_best_ns(const Program *program, uint32_t id, uint32_t rank) {
    OpShape shape;
    if (program->operators.items[id].core >= CORE_AI_CPU || !operator_shape(program, id, &shape)) {
        return NO_TIME;
    }
    int64_t figures[FIGURE_COUNT];
    program_rank_figures(program, rank, figures);
    ChipPeaks peaks = chip_peaks(figures);
    KernelWork work = kernel_work(&shape);
    PeakTimes times = peak_times(&peaks, &work);
    return work.guessed ? NO_TIME
                        : rounded_ns((double)figures[FIGURE_KERNEL_LATENCY] + uncached_ns(&times));
}

int64_t kernel_best_ns(Headroom *known, const Program *program, const Call *call) {
    if (call->op != OP_LAUNCH || !call_computes(call) || (call->flags & CALL_ENDLESS)) {
        return NO_TIME;
    }
    uint32_t id = call_detail(program, call)->operator_id;
    uint32_t rank = call_rank(program, call);
    uint32_t place = map_intern(&known->places, map_key(rank, id));
    if (place == known->best_ns.count) {
        vec_push(&known->best_ns, operator_best_ns(program, id, rank));
    }
    return known->best_ns.items[place];
}

void headroom_free(Headroom *known) {
    map_free(&known->places);
    vec_free(&known->best_ns);
}

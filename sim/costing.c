#include "sim/costing.h"

static bool is_on_host(const Program *program, Ref buffer) {
    return buffer && program->objects.items[buffer].variety != MEMORY_DEVICE;
}

/* A bandwidth figure follows its latency. */
static Figure latency_figure(const Program *program, const Call *call) {
    if (call->op == OP_COLLECTIVE) {
        return FIGURE_LINK_LATENCY;
    }
    if (is_on_host(program, call_detail(program, call)->other)) {
        return FIGURE_D2H_LATENCY;
    }
    return is_on_host(program, call->object) ? FIGURE_H2D_LATENCY : FIGURE_D2D_LATENCY;
}

bool task_cost(const Program *program, const int64_t *figures, const Call *call,
               int64_t *duration_ns, Error *error) {
    if (call->op == OP_LAUNCH) {
        Place place = call_place(program, call);
        return fail_at(error, place.file, place.line, "'%s' needs a duration",
                       call_task_name(program, call));
    }
    Figure latency = latency_figure(program, call);
    int64_t bandwidth = figures[latency + 1];
    int64_t bytes = max64(call_detail(program, call)->amount, 0);
    *duration_ns = figures[latency] + (bandwidth ? scale64(bytes, NS_PER_S, bandwidth) : 0);
    return true;
}

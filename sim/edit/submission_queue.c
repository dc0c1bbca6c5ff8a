#include "sim/edit/submission_queue.h"

#include "model/base/units.h"

/* An await with no more host work than this between it and a sync is taken to be part of the sync.
 */
#define AWAIT_TO_SYNC_NS (20 * NS_PER_US)

bool *find_ends_of_unrecorded_queues(const Program *program, const Flow *flow) {
    bool *ends = NEW_ARRAY(bool, flow->steps.count + 1);
    /* A recorded queue shows as a thread that awaits again and again without signalling back. */
    bool *awaited_last = NEW_ARRAY(bool, program->threads.count + 1);
    bool *takes_items = NEW_ARRAY(bool, program->threads.count + 1);
    bool *has_launched = NEW_ARRAY(bool, program->threads.count + 1);
    for (StepId id = 0; program->input->infers_host_order && id < flow->steps.count; id++) {
        const FlowStep *step = &flow->steps.items[id];
        const Call *call = step_call(program, step);
        has_launched[step->thread] |= step->role == ROLE_WORK;
        if ((call->op == OP_SIGNAL || call->op == OP_AWAIT) && !(call->flags & CALL_ADDED)) {
            takes_items[step->thread] |= call->op == OP_AWAIT && awaited_last[step->thread];
            awaited_last[step->thread] = call->op == OP_AWAIT;
            ends[id] = call->op == OP_SIGNAL && has_launched[step->thread];
            has_launched[step->thread] = false;
        }
    }
    vec_each (id, &flow->steps) {
        ends[id] &= !takes_items[flow->steps.items[id].thread];
    }
    free(awaited_last);
    free(takes_items);
    free(has_launched);
    return ends;
}

int64_t *measure_queue_batches(const Program *program, const Flow *flow, const bool *ends) {
    int64_t *batches_ns = NEW_ARRAY(int64_t, flow->steps.count + 1);
    int64_t *open_ns = NEW_ARRAY(int64_t, program->threads.count + 1);
    vec_each (id, &flow->steps) {
        const Call *call = step_call(program, &flow->steps.items[id]);
        int64_t *sum_ns = &open_ns[flow->steps.items[id].thread];
        bool is_added = call->flags & CALL_ADDED;
        *sum_ns += call->before_ns + (is_added ? 0 : max64(call->host_ns, 0)) +
                   (call->op == OP_WORK ? max64(call->duration_ns, 0) : 0);
        batches_ns[id] = ends[id] ? *sum_ns : 0;
        if ((call->op == OP_SIGNAL || call->op == OP_AWAIT) && !is_added) {
            *sum_ns = 0;
        }
    }
    free(open_ns);
    return batches_ns;
}

void mark_parts_of_syncs(const Program *program, const Flow *flow, bool *calls) {
    bool *ends = find_ends_of_unrecorded_queues(program, flow);
    /* By thread: the host's work up to a marked sync, or negative for none. */
    Numbers work_ns = {0};
    vec_lengthen(&work_ns, program->threads.count, 0xff);
    for (StepId id = flow->steps.count; id-- > 0;) {
        const FlowStep *step = &flow->steps.items[id];
        const Call *call = step_call(program, step);
        int64_t *to_sync_ns = &work_ns.items[step->thread];
        if (*to_sync_ns >= 0 && call->op == OP_WORK && call->scope) {
            *to_sync_ns += call->before_ns + max64(call->duration_ns, 0);
            continue;
        }
        if (*to_sync_ns >= 0 && (call->flags & CALL_ADDED)) {
            calls[step->call] |= call->op == OP_SYNC_EVENT || call->op == OP_AWAIT;
            *to_sync_ns += call->before_ns;
            continue;
        }
        if (program->input->infers_host_order && call->op == OP_AWAIT && step->source != NONE &&
            !ends[step->source] && *to_sync_ns >= 0 && *to_sync_ns <= AWAIT_TO_SYNC_NS) {
            calls[step->call] = calls[flow->steps.items[step->source].call] = true;
        }
        *to_sync_ns = calls[step->call] && call->op != OP_SIGNAL ? call->before_ns : -1;
    }
    vec_free(&work_ns);
    free(ends);
}

/* None of these calls creates or destroys anything, so one that passes its handler's checks at the
 * start passes them whenever it runs. */
#include "sim/engine/direct/steps.h"

#include "sim/engine/calls.h"
#include "sim/engine/events.h"
#include "sim/engine/submit.h"

static bool op_suits(CallOp op) {
    return op == OP_LAUNCH || op == OP_RECORD || op == OP_WAIT || op == OP_WORK ||
           op == OP_REPEAT || op == OP_SYNC_STREAM || op == OP_SYNC_EVENT || op == OP_SYNC_DEVICE;
}

bool steps_may_suit(const Program *program) {
    if (program->threads.count != 1 || program->ranks.count != 1 || program_is_open(program)) {
        return false;
    }
    int64_t figures[FIGURE_COUNT];
    program_rank_figures(program, 0, figures);
    vec_each (id, &program->calls) {
        const Call *call = &program->calls.items[id];
        if (!op_suits(call->op) || (call->flags & ~CALL_UNCOUNTED) ||
            call_detail(program, call)->fault ||
            (figures[FIGURE_HAS_CONTENTION] && task_may_demand(program, call))) {
            return false;
        }
    }
    return true;
}

static bool try_launch(Engine *engine, Thread *thread, Step *step) {
    step->duration_ns = submit_duration_ns(engine, thread);
    return find_open_stream(engine, thread, &step->stream) == CODE_OK &&
           !launch_entry(engine, thread, thread->row.call, step->duration_ns).flags;
}

static bool try_marker(Engine *engine, Thread *thread, Step *step) {
    Event *event = NULL;
    step->duration_ns = submit_marker_ns(thread);
    return event_find_operands(engine, thread, &event, &step->stream) == CODE_OK &&
           !event_keeps_signal(event) && event_takes_id(event, thread->figures);
}

/* With nothing queued, the handler returns at once, and its marks tell what it would wait for. */
static bool try_sync(Engine *engine, Thread *thread, Step *step) {
    thread->stage = thread->marks.count = 0;
    if (CALL_HANDLERS[step->op](engine, thread) != CODE_OK) {
        return false;
    }
    if (step->op == OP_SYNC_STREAM && thread->marks.count) {
        step->stream = stream_at(engine, thread->marks.items[0].stream);
    }
    return step->op != OP_SYNC_EVENT || !event_keeps_signal(&object_at(engine, step->event)->event);
}

static bool try_call(Steps *steps, Engine *engine, CallId id, int64_t passes) {
    Thread *thread = thread_at(engine, 0);
    const Call *call = call_at(engine, id);
    Step *step = &steps->by_call[id];
    thread->call = *call;
    thread->row.call = id;
    steps->calls += passes;
    if (!op_queues_task(call->op)) {
        return call->op == OP_WORK || try_sync(engine, thread, step);
    }
    if (!(call->op == OP_LAUNCH ? try_launch : try_marker)(engine, thread, step)) {
        return false;
    }
    step->task = task_make(id, step->stream, call_task_kind(call));
    step->queue = &steps->queues.items[step->stream->id];
    step->task.state = TASK_DONE;
    step->host_ns = call_host_ns(thread->figures, call);
    step->delay_ns = detail_at(engine, id)->delay_ns;
    step->gap_after_ns = call_gap_after_ns(thread->figures, call, step->task.kind);
    steps->tasks += passes;
    steps->records += call->op == OP_RECORD ? passes : 0;
    steps->waits += call->op == OP_WAIT ? passes : 0;
    engine->schedule.streams.items[step->stream->id].task_count += (uint32_t)passes;
    return true;
}

typedef struct {
    BlockId block;
    int64_t passes;
} Visit;

bool steps_make(Steps *steps, Engine *engine) {
    const Program *program = engine->program;
    *steps = (Steps){.by_call = NEW_ARRAY(Step, program->calls.count)};
    vec_lengthen(&steps->queues, engine->streams.count, 0);
    VEC(Visit) visits = {0};
    vec_push(&visits, (Visit){program->threads.items[0].body, 1});
    bool suits = true;
    while (suits && visits.count) {
        Visit visit = vec_pop(&visits);
        const Block *block = &program->blocks.items[visit.block];
        for (uint32_t i = 0; suits && i < block->calls.count; i++) {
            CallId id = block->calls.items[i];
            const Call *call = call_at(engine, id);
            const CallDetail *detail = detail_at(engine, id);
            steps->by_call[id] =
                (Step){.op = call->op, .event = call->object, .before_ns = call->before_ns};
            if (call->op != OP_REPEAT) {
                suits = try_call(steps, engine, id, visit.passes) && steps->calls < ROW_LIMIT;
            } else if (detail->amount > ROW_LIMIT / visit.passes) {
                suits = false;
            } else if (detail->amount > 0) {
                vec_push(&visits, (Visit){detail->body, visit.passes * detail->amount});
            }
        }
    }
    vec_free(&visits);
    for (uint32_t i = 0; suits && i < steps->queues.count; i++) {
        int64_t count =
            min64(stream_at(engine, i)->slots, engine->schedule.streams.items[i].task_count + 1);
        Slot *slots = NEW_ARRAY(Slot, (size_t)count + SLOTS_FETCHED_AHEAD);
        steps->queues.items[i] = (Queue){slots, slots, slots + count - 1};
    }
    return suits && !engine->failure.kind;
}

void steps_free(Steps *steps) {
    vec_each (i, &steps->queues) {
        free(steps->queues.items[i].first);
    }
    vec_free(&steps->queues);
    free(steps->by_call);
}

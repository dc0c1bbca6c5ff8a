#include "sim/edit/rewrite.h"

#include <stdio.h>

static const FlowStep *step_at(const Rewrite *rewrite, StepId id) {
    return &rewrite->flow->steps.items[id];
}

static void insert(Rewrite *rewrite, StepId anchor, Call call, bool after) {
    Program *program = rewrite->program;
    const Call *beside = step_call(program, step_at(rewrite, anchor));
    CallDetail detail = *call_detail(program, &call);
    detail.file = call_detail(program, beside)->file;
    call.line = beside->line;
    call.scope = beside->scope;
    call.step = beside->step;
    /* A task that costs the host nothing is replayed by a graph, and so are the events around it.
     */
    if (op_queues_task(call.op) && beside->host_ns == 0 && beside->before_ns == 0) {
        call.host_ns = 0;
    }
    call.detail = program_add_detail(program, detail);
    Insertion insertion = {step_at(rewrite, anchor)->call, program_add_call(program, NONE, call),
                           after};
    vec_push(&rewrite->insertions, insertion);
}

void rewrite_before(Rewrite *rewrite, StepId anchor, Call call) {
    insert(rewrite, anchor, call, false);
}

void rewrite_after(Rewrite *rewrite, StepId anchor, Call call) {
    insert(rewrite, anchor, call, true);
}

void rewrite_erase(Rewrite *rewrite, StepId step) {
    vec_lengthen(&rewrite->erased, rewrite->program->calls.count, 0);
    rewrite->erased.items[step_at(rewrite, step)->call] = true;
}

static Call call_on(CallOp op, Ref stream, Ref object) {
    Call call = call_make(op);
    call.stream = stream;
    call.object = object;
    return call;
}

/* `stem`, with a number if the rank has a stream of that name. The caller frees it. */
static char *unused_stream_name(const Program *program, uint32_t rank, const char *stem) {
    for (uint32_t number = 1;; number++) {
        char *name = number == 1 ? string_copy(stem) : string_printf("%s-%u", stem, number);
        Name taken = names_find(&program->names, name);
        bool is_free = true;
        for (Ref ref = 0; taken != NONE && ref < program->objects.count; ref++) {
            const Object *object = &program->objects.items[ref];
            is_free &= object->kind != OBJECT_STREAM || object->name != taken ||
                       (ref && object->rank != rank);
        }
        if (is_free) {
            return name;
        }
        free(name);
    }
}

Ref rewrite_new_stream(Rewrite *rewrite, StepId first_user, const char *name) {
    Program *program = rewrite->program;
    const FlowContext *context =
        &rewrite->flow->contexts.items[step_at(rewrite, first_user)->context];
    char *unused = unused_stream_name(program, context->rank, name);
    Ref stream = program_add_object(program, OBJECT_STREAM, context->rank, unused);
    free(unused);
    program->objects.items[stream].declared = context->from_start;
    if (!context->from_start) {
        Call create = call_on(OP_CREATE_STREAM, stream, 0);
        create.host_ns = 0; /* a real program would do this once, at start-up */
        rewrite_before(rewrite, first_user, create);
    }
    return stream;
}

static Ref add_object(Program *program, ObjectKind kind, uint32_t rank, const char *stem) {
    char name[32];
    uint32_t number = program->objects.count;
    do {
        snprintf(name, sizeof name, "%s-%u", stem, number++);
    } while (names_find(&program->names, name) != NONE);
    return program_add_object(program, kind, rank, name);
}

static Call ordering_call(const Rewrite *rewrite, CallOp op, Ref stream, Ref object) {
    Call call = call_on(op, stream, object);
    call.flags = rewrite->added_flags;
    return call;
}

Ref rewrite_record_behind(Rewrite *rewrite, StepId id) {
    Program *program = rewrite->program;
    const FlowStep *step = step_at(rewrite, id);
    const FlowContext *context = &rewrite->flow->contexts.items[step->context];
    Ref event = map_get(&rewrite->events, id);
    if (event != NONE) {
        return event;
    }
    event = add_object(program, OBJECT_EVENT, context->rank, "added");
    program->objects.items[event].variety = EVENT_EX;
    program->objects.items[event].declared = context->from_start;
    program->objects.items[event].create_flags = EVENT_SYNC;
    if (!context->from_start) {
        Call create = ordering_call(rewrite, OP_CREATE_EVENT, 0, event);
        create.host_ns = 0;
        create.detail =
            program_add_detail(program, (CallDetail){.mode = EVENT_EX, .create_flags = EVENT_SYNC});
        rewrite_after(rewrite, id, create);
    }
    rewrite_after(rewrite, id,
                  ordering_call(rewrite, OP_RECORD, step_call(program, step)->stream, event));
    rewrite->records_added++;
    map_put(&rewrite->events, id, event);
    return event;
}

void rewrite_order(Rewrite *rewrite, StepId from, StepId to) {
    const FlowStep *step = step_at(rewrite, to);
    Ref event = rewrite_record_behind(rewrite, from);
    rewrite_before(
        rewrite, to,
        step_is_queued(step)
            ? ordering_call(rewrite, OP_WAIT, step_call(rewrite->program, step)->stream, event)
            : ordering_call(rewrite, OP_SYNC_EVENT, 0, event));
    rewrite->waits_added++;
}

void rewrite_hand_over(Rewrite *rewrite, StepId from, StepId to) {
    uint32_t rank = thread_rank(rewrite->program, step_at(rewrite, to)->thread);
    Ref semaphore = add_object(rewrite->program, OBJECT_SEMAPHORE, rank, "submitted");
    rewrite_after(rewrite, from, ordering_call(rewrite, OP_SIGNAL, 0, semaphore));
    rewrite_before(rewrite, to, ordering_call(rewrite, OP_AWAIT, 0, semaphore));
}

/* The host work that led up to an anchor now leads up to the first call inserted before it. */
static void move_work_ahead(const Rewrite *rewrite) {
    Call *calls = rewrite->program->calls.items;
    vec_each (i, &rewrite->insertions) {
        Insertion insertion = rewrite->insertions.items[i];
        if (!insertion.after) {
            calls[insertion.call].before_ns += calls[insertion.anchor].before_ns;
            calls[insertion.anchor].before_ns = 0;
        }
    }
}

/* Leaves only the host work that led up to the call, and says whether there is any. */
static bool reduce_to_work(Program *program, CallId id) {
    Call *call = &program->calls.items[id];
    *call = call_make_work(call, call->before_ns);
    return call->duration_ns;
}

/* An added call gives the host work before it back to the call that it took that from. */
static void drop_erased(const Rewrite *rewrite, Ids *calls) {
    Program *program = rewrite->program;
    uint32_t kept = 0;
    vec_each (i, calls) {
        CallId id = calls->items[i];
        Call *call = &program->calls.items[id];
        bool is_erased = rewrite_erases(rewrite, id);
        if (is_erased && (call->flags & CALL_ADDED) && i + 1 < calls->count) {
            program->calls.items[calls->items[i + 1]].before_ns += call->before_ns;
            call->before_ns = 0;
        }
        if (is_erased && (call->flags & CALL_ADDED) && call->op == OP_RECORD) {
            program->objects.items[call->object].declared = false;
        }
        if (!is_erased || reduce_to_work(program, id)) {
            calls->items[kept++] = id;
        }
    }
    calls->count = kept;
}

void rewrite_apply(Rewrite *rewrite) {
    Program *program = rewrite->program;
    move_work_ahead(rewrite);
    program_insert_calls(program, &rewrite->insertions);
    vec_each (t, &program->threads) {
        drop_erased(rewrite, &program->blocks.items[program->threads.items[t].body].calls);
    }
    vec_free(&rewrite->erased);
    map_free(&rewrite->events);
}

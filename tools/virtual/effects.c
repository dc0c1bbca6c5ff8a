/* Real memory and host code: what happens when the engine says that a task has run. Device memory
 * is ordinary memory of the process, and starts as zeros. */
#include "tools/virtual/guard.h"
#include "tools/virtual/threads.h"

#include <string.h>
#include <sys/mman.h>

/* DVPP needs this alignment, and no other call needs more. */
enum { ALIGNMENT_BYTES = 128, MAPPED_FROM_BYTES = 128 << 10, MEMORY_WRITER_HANDLE = 1 };

/* The runtime pads each allocation, and programs rely on that. */
static size_t padded(uint64_t size_bytes) { return size_bytes + ALIGNMENT_BYTES; }

/* The guard protects whole pages, so under it no two blocks share one. */
static bool is_mapped(uint64_t size_bytes) {
    return size_bytes >= MAPPED_FROM_BYTES || guard_is_on();
}

uint64_t memory_allocate(uint64_t size_bytes) {
    void *block = NULL;
    if (is_mapped(size_bytes)) {
        /* Pages that are never touched cost nothing, so a laptop can hold a card's memory. */
        block = mmap(NULL, padded(size_bytes), PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        guard_lift(BITS(block));
        return block == MAP_FAILED ? 0 : BITS(block);
    }
    if (posix_memalign(&block, ALIGNMENT_BYTES, padded(size_bytes)) != 0) {
        return 0;
    }
    return BITS(memset(block, 0, padded(size_bytes)));
}

TaskId first_open_task(void) {
    const Schedule *schedule = engine_schedule(session.engine);
    while (session.ended_tasks < schedule->tasks.count &&
           schedule->tasks.items[session.ended_tasks].state >= TASK_DONE) {
        session.ended_tasks++;
    }
    return session.ended_tasks;
}

/* Tasks that were queued before a free may still use the memory, and must not crash. */
static void release_unused_blocks(void) {
    TaskId first_open = first_open_task();
    uint32_t gone = 0;
    for (; gone < session.freed.count; gone++) {
        FreedBlock block = session.freed.items[gone];
        if (block.task_count > first_open) {
            break;
        }
        if (is_mapped(block.size_bytes)) {
            munmap(pointer_from_bits(block.start), padded(block.size_bytes));
        } else {
            free(pointer_from_bits(block.start));
        }
    }
    if (gone) {
        session.freed.count -= gone;
        memmove(session.freed.items, session.freed.items + gone,
                session.freed.count * sizeof(FreedBlock));
    }
}

void memory_release(uint64_t start, uint64_t size_bytes) {
    guard_release(start, size_bytes);
    vec_push(&session.freed,
             (FreedBlock){start, size_bytes, engine_schedule(session.engine)->tasks.count});
    release_unused_blocks();
}

static Watch *find_watch(uint64_t address) {
    vec_each (i, &session.watches) {
        if (session.watches.items[i].address == address) {
            return &session.watches.items[i];
        }
    }
    return NULL;
}

void watch_add(uint64_t address) {
    if (!find_watch(address)) {
        vec_push(&session.watches, (Watch){address, 0});
    }
}

void watches_remove(uint64_t start, uint64_t size_bytes) {
    uint32_t kept = 0;
    vec_each (i, &session.watches) {
        session.watches.items[kept] = session.watches.items[i];
        kept += session.watches.items[i].address - start >= size_bytes;
    }
    session.watches.count = kept;
}

void watches_check(void) {
    LiveThread *writer = &session.memory_writer;
    vec_each (i, &session.watches) {
        Watch *watch = &session.watches.items[i];
        guard_lift(watch->address);
        uint64_t value = *(const uint64_t *)pointer_from_bits(watch->address);
        if (value == watch->known) {
            continue;
        }
        watch->known = value;
        if (!writer->handle) {
            *writer = (LiveThread){
                .handle = MEMORY_WRITER_HANDLE,
                .host_thread = translator_host_thread(&session.translator, MEMORY_WRITER_HANDLE),
                .engine_thread = NONE};
            live_post(writer, (RecordingEntry){.api = API_aclsimSetThreadName}, TEXT("memory"));
        }
        live_post(
            writer,
            (RecordingEntry){.api = MARK_VALUE_STORE, .object = watch->address, .amount = value},
            NULL);
    }
}

void effect_attach(CallId call, const LiveEffect *effect) {
    vec_lengthen(&session.effect_by_call, call + 1, 0xff);
    session.effect_by_call.items[call] = session.effects.count;
    vec_push(&session.effects, *effect);
}

const LiveEffect *effect_of(CallId call) {
    bool has_one =
        call < session.effect_by_call.count && session.effect_by_call.items[call] != NONE;
    return has_one ? &session.effects.items[session.effect_by_call.items[call]] : NULL;
}

static bool is_usable(Ref buffer) {
    return !buffer || engine_object_is_alive(session.engine, buffer);
}

/* Outputs become zeros, unless a stand-in then computes something better. */
static void run_model(const LiveEffect *effect) {
    const RecordedBuffer *buffers = effect->from;
    uint32_t count = effect->input_count + effect->output_count;
    void **addresses = NEW_ARRAY(void *, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        const Allocation *allocation =
            translator_allocation(&session.translator, buffers[i].address);
        addresses[i] = pointer_from_bits(buffers[i].address);
        if (i >= effect->input_count && allocation) {
            uint64_t room = allocation->start + allocation->size_bytes - buffers[i].address;
            memset(addresses[i], 0, buffers[i].size_bytes < room ? buffers[i].size_bytes : room);
        }
    }
    if (effect->stand_in) {
        effect->stand_in(addresses, count * sizeof *addresses);
    }
    free(addresses);
}

static void fill_memory(char *start, uint32_t pattern, size_t size_bytes) {
    if (pattern == (pattern << 8 | pattern >> 24)) {
        memset(start, (uint8_t)pattern, size_bytes);
        return;
    }
    for (size_t i = 0; i + sizeof pattern <= size_bytes; i += sizeof pattern) {
        memcpy(start + i, &pattern, sizeof pattern);
    }
}

void effect_apply(CallId id) {
    const LiveEffect *effect = effect_of(id);
    if (!effect) {
        return;
    }
    const Call *call = &session.program.calls.items[id];
    const CallDetail *detail = call_detail(&session.program, call);
    if (op_moves_bytes(call->op)) {
        guard_lift(BITS(effect->from));
        guard_lift(BITS(effect->to));
    } else {
        guard_lift_all();
    }
    if (op_runs_model(call->op)) {
        run_model(effect);
    } else if (call->op == OP_LAUNCH && effect->stand_in) {
        effect->stand_in(effect->to, effect->size_bytes);
    } else if (!is_usable(call->object) || !is_usable(detail->other)) {
        return;
    } else if (op_copies(call->op)) {
        memmove(effect->to, effect->from, effect->size_bytes);
    } else if (call->op == OP_MEMSET || call->op == OP_MEMSET_ASYNC) {
        fill_memory(effect->to, effect->fill, effect->size_bytes);
    } else if (call->op == OP_VALUE_WRITE && find_watch(BITS(effect->to))) {
        *(uint64_t *)effect->to = find_watch(BITS(effect->to))->known = (uint64_t)detail->amount;
    }
}

static void note_exception(const Schedule *schedule, const Happening *happening) {
    const LiveEffect *effect = effect_of(happening->call);
    const Task *task = &schedule->tasks.items[happening->task];
    Code fault = call_detail(&session.program, task_call(&session.program, task))->fault;
    Code timeout = task->kind == TASK_WAIT ? CODE_TASK_TIMEOUT : CODE_AICORE_TIMEOUT;
    vec_push(&session.exceptions,
             (aclrtExceptionInfo){.task = happening->task,
                                  .stream = task->stream,
                                  .thread = effect ? effect->tid : 0,
                                  .device = schedule->streams.items[task->stream].device,
                                  .code = (uint32_t)(fault ? fault : timeout),
                                  .function = effect ? effect->function : 0,
                                  .args = effect ? effect->to : NULL,
                                  .args_bytes = effect ? (uint32_t)effect->size_bytes : 0});
}

static bool is_host_func(CallId call) {
    return session.program.calls.items[call].op == OP_HOST_FUNC;
}

/* NULL if the call is no copy or fill. */
static const LiveEffect *copy_of(CallId call) {
    return op_moves_bytes(session.program.calls.items[call].op) ? effect_of(call) : NULL;
}

static void task_ended(const Schedule *schedule, const Happening *happening) {
    const Task *task = &schedule->tasks.items[happening->task];
    CallOp op = task_call(&session.program, task)->op;
    session.activity++;
    session.open_host_funcs -= is_host_func(happening->call);
    guard_copy_ended(copy_of(happening->call));
    /* A model's execution may queue helper tasks under the same call. */
    bool is_helper = op_runs_model(op) && task->kind != TASK_MODEL;
    if (task->state == TASK_DONE && !is_helper) {
        effect_apply(happening->call);
    } else if (task->state == TASK_FAILED && session.on_exception) {
        note_exception(schedule, happening);
    }
}

/* The callback may add calls to its block until the real function returns. A graph runs the
 * function again on each replay. */
static void callback_began(const Happening *happening) {
    const Call *call = &session.program.calls.items[happening->call];
    Block *body = &session.program.blocks.items[call_detail(&session.program, call)->body];
    body->open = true;
    body->calls.count = 0;
    vec_lengthen(&session.callback_by_engine_thread, happening->thread + 1, 0xff);
    session.callback_by_engine_thread.items[happening->thread] = happening->call;
}

void effects_observe(void *unused, const Engine *engine, const Happening *happening) {
    (void)unused;
    LiveThread *thread = thread_on_engine(happening->thread);
    switch (happening->kind) {
    case HAPPENED_THREAD_FOLLOWS:
        if (thread && happening->source.kind == CAUSE_SYNC) {
            thread->found_ended_ns =
                engine_schedule(engine)->tasks.items[happening->source.id].end_ns;
        }
        break;
    case HAPPENED_TASK_SUBMITTED:
        session.open_host_funcs += is_host_func(happening->call);
        guard_copy_queued(copy_of(happening->call));
        if (thread) {
            thread->last_task = happening->task;
        }
        break;
    case HAPPENED_TASK_ENDED:
        task_ended(engine_schedule(engine), happening);
        break;
    case HAPPENED_CALLBACK_BEGAN:
        callback_began(happening);
        break;
    default:
        break;
    }
}

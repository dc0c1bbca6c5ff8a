#include "traces/profile/infer/scope_index.h"

#include "model/base/sorting.h"
#include "sim/program/span_order.h"

/* Of events that start together, the outer comes first. */
static int compare_events(const void *left, const void *right) {
    const FrameworkEvent *a = left;
    const FrameworkEvent *b = right;
    int order = compare64(a->thread, b->thread);
    order = order ? order : compare64(a->start_ns, b->start_ns);
    order = order ? order : compare64(b->end_ns, a->end_ns);
    order = order ? order : compare64(a->kind, b->kind);
    return order ? order : compare64(a->name, b->name);
}

static int compare_mark_starts(const void *left, const void *right) {
    return compare64(((const StepMark *)left)->start_ns, ((const StepMark *)right)->start_ns);
}

static int compare_marks(const void *left, const void *right) {
    const StepMark *a = left;
    const StepMark *b = right;
    int order = compare_mark_starts(a, b);
    order = order ? order : compare64(a->end_ns, b->end_ns);
    return order ? order : compare64(a->step, b->step);
}

static int compare_queued(const void *left, const void *right) {
    const QueuedWork *a = left;
    const QueuedWork *b = right;
    return a->thread != b->thread ? compare64(a->thread, b->thread)
                                  : compare64(a->start_ns, b->start_ns);
}

/* PyTorch's own operators have a namespace, and those with a gradient a sequence number. */
static bool is_surely_operator(const Program *program, const FrameworkEvent *event) {
    const char *name = program_text(program, event->name);
    return event->kind == SCOPE_OPERATOR &&
           (strstr(name, "::") || event->sequence != NONE || string_starts_with(name, "aclnn"));
}

static Name function_stack(Program *program, const FrameworkEvent *event, ScopeId parent) {
    while (parent && scope_at(program, parent)->kind != SCOPE_FUNCTION) {
        parent = scope_at(program, parent)->parent;
    }
    char *stack = string_printf("%s%s%s", program_text(program, event->name), parent ? ";" : "",
                                scope_stack(program, parent));
    Name name = names_add(&program->names, stack);
    free(stack);
    return name;
}

/* The profiler lists record_function's ranges among the operators. One shows by what it holds. */
static void reveal_ranges(Program *program, const Ids *open, const FrameworkEvent *events,
                          ScopeId first) {
    for (uint32_t i = 0; i < open->count && !is_surely_operator(program, &events[open->items[i]]);
         i++) {
        Scope *scope = &program->scopes.items[first + open->items[i]];
        scope->kind = scope->kind == SCOPE_OPERATOR ? SCOPE_RANGE : scope->kind;
    }
}

/* An event that outlasts the one it starts in is cut short there, so that they form a tree. */
static void add_scopes(Program *program, FrameworkEvents *framework, ScopeId first) {
    FrameworkEvent *events = framework->events.items;
    Ids open = {0};
    vec_reserve(&program->scopes, (uint64_t)first + framework->events.count);
    vec_each (i, &framework->events) {
        FrameworkEvent *event = &events[i];
        while (open.count && (events[*vec_last(&open)].thread != event->thread ||
                              events[*vec_last(&open)].end_ns <= event->start_ns ||
                              open.count == SCOPE_DEPTH_LIMIT)) {
            open.count--;
        }
        Scope scope = {
            .name = event->name, .input_shapes = event->input_shapes, .kind = event->kind & 0xfU};
        if (open.count) {
            scope.parent = first + *vec_last(&open);
            event->end_ns = min64(event->end_ns, events[*vec_last(&open)].end_ns);
        }
        Name stack = event->kind == SCOPE_FUNCTION ? function_stack(program, event, scope.parent)
                                                   : event->stack;
        bool is_inherited = program_text(program, stack) == scope_stack(program, scope.parent);
        scope.stack = is_inherited && event->kind != SCOPE_FUNCTION ? 0 : stack;
        program_add_scope(program, scope);
        if (event->kind != SCOPE_OPERATOR || is_surely_operator(program, event)) {
            reveal_ranges(program, &open, events, first);
        }
        vec_push(&open, i);
    }
    vec_free(&open);
}

/* Operators share a sequence number until one of them makes a backward node, so it is the last. */
static void link_backward_operators(Program *program, const FrameworkEvents *framework,
                                    ScopeId first) {
    Map forwards = {0};
    vec_each (i, &framework->events) {
        const FrameworkEvent *event = &framework->events.items[i];
        uint32_t other = event->sequence == NONE ? NONE : map_get(&forwards, event->sequence);
        /* Each thread counts by itself, and a checkpoint's second run is on the backward one. */
        if (event->sequence != NONE && !event->is_backward &&
            (other == NONE || framework->events.items[other].thread == event->thread ||
             framework->events.items[other].start_ns > event->start_ns)) {
            map_put(&forwards, event->sequence, i);
        }
    }
    vec_each (i, &framework->events) {
        const FrameworkEvent *event = &framework->events.items[i];
        uint32_t forward = event->is_backward ? map_get(&forwards, event->sequence) : NONE;
        ScopeId owner = scope_operator(program, first + i);
        if (forward != NONE && owner && !scope_at(program, owner)->forward) {
            program->scopes.items[owner].forward = first + forward;
        }
    }
    map_free(&forwards);
}

/* Where a thread is, and until when at least. */
typedef struct {
    ScopeId scope;
    uint32_t step;
    int64_t until_ns;
} ThreadPlace;

static void find_step(const StepMarks *marks, int64_t time_ns, ThreadPlace *found) {
    uint32_t next =
        vec_count_before(&(StepMark){.start_ns = time_ns + 1}, marks, compare_mark_starts);
    if (next < marks->count) {
        found->until_ns = min64(found->until_ns, marks->items[next].start_ns);
    }
    if (next && time_ns < marks->items[next - 1].end_ns) {
        found->step = marks->items[next - 1].step;
        found->until_ns = min64(found->until_ns, marks->items[next - 1].end_ns);
    }
}

static ThreadPlace find_in_events(const ScopeIndex *index, const Capture *capture, uint32_t thread,
                                  int64_t time_ns) {
    const Span *spans = index->spans.items;
    uint32_t first = index->thread_starts.items[thread];
    uint32_t end = index->thread_starts.items[thread + 1];
    uint32_t next = first + count_before(&(Span){time_ns + 1}, &spans[first], end - first,
                                         sizeof *spans, compare_span_starts);
    ThreadPlace found = {.scope = next > first ? index->first_scope + next - 1 : 0,
                         .until_ns = next < end ? spans[next].start_ns : INT64_MAX};
    while (found.scope && spans[found.scope - index->first_scope].end_ns <= time_ns) {
        found.scope = scope_at(capture->program, found.scope)->parent;
    }
    if (found.scope) {
        found.until_ns = min64(found.until_ns, spans[found.scope - index->first_scope].end_ns);
    }
    find_step(&capture->framework.host_steps, time_ns, &found);
    return found;
}

/* The little that a queue thread does between two queued calls counts towards the earlier. */
static ThreadPlace find(const ScopeIndex *index, const Capture *capture, uint32_t thread,
                        int64_t time_ns) {
    const QueuedWork *queued = index->queued.items;
    QueuedWork key = {.thread = thread, .start_ns = time_ns + 1};
    uint32_t next = vec_count_before(&key, &index->queued, compare_queued);
    bool has_next = next < index->queued.count && queued[next].thread == thread;
    int64_t until_ns = has_next ? queued[next].start_ns : INT64_MAX;
    if (next && queued[next - 1].thread == thread) {
        const QueuedWork *work = &queued[next - 1];
        ThreadPlace origin = find_in_events(index, capture, work->queued_by, work->queued_ns);
        return (ThreadPlace){origin.scope, origin.step, until_ns};
    }
    return has_next ? (ThreadPlace){.until_ns = until_ns}
                    : find_in_events(index, capture, thread, time_ns);
}

/* The events' times are all that is still needed of them, and memory peaks while calls are added.
 */
static void keep_only_spans(ScopeIndex *index, Capture *capture) {
    vec_reserve(&index->spans, capture->framework.events.count);
    vec_lengthen(&index->thread_starts, capture->threads.count + 1, 0);
    vec_each (i, &capture->framework.events) {
        const FrameworkEvent *event = &capture->framework.events.items[i];
        vec_push(&index->spans, (Span){event->start_ns, event->end_ns});
        index->thread_starts.items[event->thread + 1]++;
    }
    vec_each (thread, &capture->threads) {
        index->thread_starts.items[thread + 1] += index->thread_starts.items[thread];
    }
    vec_free(&capture->framework.events);
}

void scope_index_list_queued(ScopeIndex *index, const Capture *capture, const Map *partners,
                             uint32_t logged_calls) {
    for (uint32_t i = 0; partners->count && i < logged_calls; i++) {
        const HostCall *call = &capture->calls.items[i];
        uint32_t partner = call->kind == HOST_DEQUEUE ? map_get(partners, i) : NONE;
        if (partner != NONE) {
            const HostCall *enqueue = &capture->calls.items[partner];
            vec_push(&index->queued, (QueuedWork){call->start_ns, enqueue->start_ns, call->thread,
                                                  enqueue->thread});
        }
    }
}

void scope_index_build(ScopeIndex *index, Capture *capture) {
    FrameworkEvents *framework = &capture->framework;
    index->first_scope = capture->program->scopes.count;
    vec_sort(&framework->events, compare_events);
    vec_sort(&framework->host_steps, compare_marks);
    vec_sort(&framework->device_steps, compare_marks);
    add_scopes(capture->program, framework, index->first_scope);
    link_backward_operators(capture->program, framework, index->first_scope);
    keep_only_spans(index, capture);
}

void scope_index_set_rank(const ScopeIndex *index, const Capture *capture, uint32_t rank) {
    vec_each (i, &index->spans) {
        capture->program->scopes.items[index->first_scope + i].rank = rank & 0xfffffffU;
    }
}

void scope_index_free(ScopeIndex *index) {
    vec_free(&index->spans);
    vec_free(&index->thread_starts);
    vec_free(&index->queued);
}

/* The marks leave out the tasks that start and end a graph, so a task takes the nearest. */
static uint32_t device_step(const StepMarks *marks, const CapturedTask *task) {
    uint32_t next =
        vec_count_before(&(StepMark){.start_ns = task->end_ns + 1}, marks, compare_mark_starts);
    bool takes_next =
        !next || (next < marks->count && marks->items[next].start_ns - task->end_ns <
                                             task->end_ns - marks->items[next - 1].end_ns);
    return marks->items[takes_next ? next : next - 1].step;
}

/* Host time is kept apart down to the operators that the user's code called, and no further. */
static ScopeId accounted_scope(const Program *program, ScopeId id) {
    ScopeId owner = scope_operator(program, id);
    return owner ? owner : id;
}

static bool is_same_place(const Program *program, const Call *a, const Call *b) {
    return a->step == b->step &&
           accounted_scope(program, a->scope) == accounted_scope(program, b->scope);
}

void scope_index_place(const ScopeIndex *index, const Capture *capture, CallMoments moments,
                       BlockId body, Call *call) {
    Program *program = capture->program;
    const FrameworkEvents *framework = &capture->framework;
    ThreadPlace own = find(index, capture, moments.thread, moments.at_ns);
    call->scope = own.scope;
    call->step = own.step;
    Call work = call_make_work(call, 0);
    for (int64_t ns = moments.work_ends_ns - call->before_ns; ns < moments.work_ends_ns;) {
        ThreadPlace found = find(index, capture, moments.thread, ns);
        Call place = {.scope = accounted_scope(program, found.scope), .step = found.step};
        if (!is_same_place(program, &work, &place)) {
            if (work.duration_ns) {
                program_add_call(program, body, work);
            }
            work = call_make_work(&place, 0);
        }
        work.duration_ns += min64(found.until_ns, moments.work_ends_ns) - ns;
        ns = found.until_ns;
    }
    call->before_ns = is_same_place(program, &work, call) ? work.duration_ns : 0;
    if (work.duration_ns > call->before_ns) {
        program_add_call(program, body, work);
    }
    if (moments.task && (moments.task->flags & HAS_NO_CALL)) {
        call->scope = 0;
    }
    if (!framework->host_steps.count && framework->device_steps.count) {
        const Ids *earlier = &program->blocks.items[body].calls;
        call->step = moments.task     ? device_step(&framework->device_steps, moments.task)
                     : earlier->count ? program->calls.items[*vec_last(earlier)].step
                                      : 0;
    }
}

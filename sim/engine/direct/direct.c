#include "sim/engine/direct/direct.h"

#include "model/base/parallel.h"
#include "sim/engine/calls.h"
#include "sim/engine/direct/id_use.h"
#include "sim/engine/direct/steps.h"
#include "sim/engine/events.h"
#include "sim/engine/queues.h"
#include "sim/engine/timing.h"

enum { CALLS_BETWEEN_REPORTS = 1 << 20, TASKS_FETCHED_AHEAD = 32 };

/* An event's latest record. */
typedef struct {
    TaskId task; /* NONE before the first */
    uint32_t id_use;
} Record;

typedef struct {
    Engine *engine;
    Steps steps;
    Record *records; /* by Ref */
    IdUses id_uses;
    int64_t now_ns;
    uint32_t last_row;
    int64_t calls_made, next_kept_call;
    bool suits;
} Evaluation;

/* The call returns at `end_ns`, and stopped blocking, if it blocked, now. */
RARE_PATH static void keep_row(Evaluation *run, const Step *step, int64_t start_ns, int64_t end_ns,
                               Cause released_by) {
    Schedule *schedule = &run->engine->schedule;
    vec_push(&schedule->calls, (CallRow){.start_ns = start_ns,
                                         .released_ns = run->now_ns,
                                         .end_ns = end_ns,
                                         .value = NO_TIME,
                                         .call = (CallId)(step - run->steps.by_call),
                                         .previous = run->last_row,
                                         .released_by = released_by});
    bool keeps_all = run->engine->options.keep_calls;
    /* A row that is kept only for being the last is no task's cause. */
    if (keeps_all || released_by.kind || run->last_row == NONE) {
        run->last_row = schedule->calls.count - 1;
    }
    run->next_kept_call = keeps_all ? 0 : run->steps.calls;
}

static bool call_needs_row(const Evaluation *run) { return run->calls_made >= run->next_kept_call; }

static void enter_call(Evaluation *run, const Step *step, bool needs_slot) {
    const Slot *slot = step->queue->next;
    int64_t start_ns = run->now_ns;
    if (needs_slot && slot->end_ns > start_ns) {
        run->now_ns = slot->end_ns;
        keep_row(run, step, start_ns, run->now_ns + step->host_ns,
                 cause_make(CAUSE_QUEUE, slot->task));
    } else if (call_needs_row(run)) {
        keep_row(run, step, start_ns, start_ns + step->host_ns, (Cause){0});
    }
}

static Task *begin_task(Evaluation *run, const Step *step) {
    Schedule *schedule = &run->engine->schedule;
    if (step->stream->implied.count) {
        stream_attach_implied(run->engine, step->stream, schedule->tasks.count);
    }
    Task *task = &schedule->tasks.items[schedule->tasks.count];
    *task = step->task;
    task->submit_ns = run->now_ns;
    task->started_by = cause_make(CAUSE_SUBMIT, run->last_row);
    task->start_ns = timing_take_up(step->stream, task, step->delay_ns, 0);
    return task;
}

static TaskId end_task(Evaluation *run, const Step *step, Task *task, int64_t end_ns) {
    Queue *queue = step->queue;
    TaskId id = run->engine->schedule.tasks.count++;
    task->end_ns = end_ns;
    timing_end_task(step->stream, id, end_ns + step->gap_after_ns);
    __builtin_prefetch(queue->next + SLOTS_FETCHED_AHEAD);
    __builtin_prefetch(task + TASKS_FETCHED_AHEAD, 1);
    *queue->next = (Slot){end_ns, id};
    queue->next = queue->next == queue->last ? queue->first : queue->next + 1;
    run->now_ns += step->host_ns;
    if (end_ns > TIME_LIMIT_NS) {
        run->suits = false;
    }
    return id;
}

static TaskId run_launch(Evaluation *run, const Step *step) {
    enter_call(run, step, true);
    Task *task = begin_task(run, step);
    return end_task(run, step, task, task->start_ns + step->duration_ns);
}

/* An id is held until the record and its waits end, and a plain event's until its next record. */
static void run_record(Evaluation *run, const Step *step) {
    Record *latest = &run->records[step->event];
    bool is_plain = object_at(run->engine, step->event)->event.kind == EVENT_PLAIN;
    uint32_t position = run->id_uses.count++;
    if (is_plain && latest->task != NONE) {
        run->id_uses.items[latest->id_use].free_from = position;
    }
    *latest = (Record){run_launch(run, step), position};
    const Task *task = task_at(run->engine, latest->task);
    run->id_uses.items[position] =
        (IdUse){task->submit_ns, task->end_ns, is_plain ? NONE : position + 1};
}

/* A wait that finds the queue full looks at its record again when there is room. */
static void run_wait(Evaluation *run, const Step *step) {
    Engine *engine = run->engine;
    Record latest = run->records[step->event];
    if (latest.task == NONE) {
        run->suits = false;
        return;
    }
    const Task *record = task_at(engine, latest.task);
    const Event *event = &object_at(engine, step->event)->event;
    Edge edge = {latest.task, NONE, EDGE_EVENT, false};
    bool is_own = record->stream == step->task.stream;
    enter_call(run, step, !event_wait_is_needless(event, record->end_ns <= run->now_ns, is_own));
    if (event_wait_is_needless(event, record->end_ns <= run->now_ns, is_own)) {
        run->now_ns += step->host_ns;
        engine->schedule.streams.items[step->task.stream].task_count--;
        stream_add_edge(engine, step->stream, edge);
        return;
    }
    Task *task = begin_task(run, step);
    int64_t end_ns = timing_wait_end_ns(step->stream->figures, task->start_ns, record->end_ns);
    if (timing_wait_was_held(step->stream->figures, task->start_ns, record->end_ns, end_ns)) {
        task->released_by = cause_make(CAUSE_RECORD, latest.task);
    }
    edge.to = end_task(run, step, task, end_ns);
    stream_add_edge(engine, step->stream, edge);
    IdUse *use = &run->id_uses.items[latest.id_use];
    use->free_ns = max64(use->free_ns, end_ns);
}

static void await_task(Evaluation *run, Thread *thread, TaskId id) {
    if (id == NONE) {
        return;
    }
    const Task *task = task_at(run->engine, id);
    if (task->end_ns > run->now_ns) {
        run->now_ns = task->end_ns;
        thread->has_blocked = true;
        thread->row.released_by = cause_make(CAUSE_SYNC, id);
    }
    thread->synced_ns =
        max64(thread->synced_ns,
              timing_synced_ns(thread->figures, task, call_at(run->engine, task->call)));
}

RARE_PATH static void run_sync_or_work(Evaluation *run, const Step *step) {
    Engine *engine = run->engine;
    Thread *thread = thread_at(engine, 0);
    thread->call = *call_at(engine, (CallId)(step - run->steps.by_call));
    thread->row = (CallRow){.start_ns = run->now_ns};
    thread->busy_ns = thread->synced_ns = 0;
    thread->has_blocked = false;
    thread->awaits = AWAITS_STREAM;
    if (step->op == OP_WORK) {
        call_work(engine, thread);
    } else if (step->op == OP_SYNC_EVENT) {
        await_task(run, thread, run->records[step->event].task);
    } else if (step->op == OP_SYNC_STREAM) {
        await_task(run, thread, step->stream ? step->stream->last_ended : NONE);
    } else {
        const Ids *streams = &context_at(engine, thread->context)->streams;
        vec_each (i, streams) {
            await_task(run, thread, stream_at(engine, streams->items[i])->last_ended);
        }
    }
    int64_t end_ns = timing_call_end_ns(thread, thread_detail(engine, thread), run->now_ns);
    if (thread->has_blocked || call_needs_row(run)) {
        keep_row(run, step, thread->row.start_ns, end_ns, thread->row.released_by);
    }
    run->now_ns = end_ns;
}

/* Runs calls from that position up to a loop, or the end. Returns where it stopped. */
HOT_PATH RARE_PATH static uint32_t run_calls(Evaluation *run, const Ids *calls, uint32_t position) {
    const Step *steps = run->steps.by_call;
    const CallId *end = calls->items + calls->count;
    const CallId *id = calls->items + position;
    for (; id < end && run->suits; id++) {
        const Step *step = &steps[*id];
        run->now_ns += step->before_ns;
        if (step->op == OP_REPEAT || run->now_ns > TIME_LIMIT_NS) {
            break;
        }
        run->calls_made++;
        if (step->op == OP_LAUNCH) {
            run_launch(run, step);
        } else if (step->op == OP_RECORD) {
            run_record(run, step);
        } else if (step->op == OP_WAIT) {
            run_wait(run, step);
        } else {
            run_sync_or_work(run, step);
        }
    }
    run->suits = run->suits && run->now_ns <= TIME_LIMIT_NS;
    return (uint32_t)(id - calls->items);
}

static void run_thread(Evaluation *run) {
    Engine *engine = run->engine;
    Thread *thread = thread_at(engine, 0);
    int64_t reported_calls = 0;
    while (thread->frames.count && run->suits) {
        Frame *frame = vec_last(&thread->frames);
        const Ids *calls = &engine->program->blocks.items[frame->block].calls;
        frame->position = calls->count ? run_calls(run, calls, frame->position) : 0;
        if (frame->position < calls->count && run->suits) {
            const CallDetail *loop = detail_at(engine, calls->items[frame->position++]);
            if (loop->amount > 0) {
                thread_enter(thread, loop->body, loop->amount, NONE);
            }
        } else if (frame->passes_left > 0 && calls->count) {
            frame->passes_left--;
            frame->position = 0;
        } else {
            thread->frames.count--;
        }
        if (run->calls_made - reported_calls > CALLS_BETWEEN_REPORTS) {
            reported_calls = run->calls_made;
            progress_report(engine->options.progress, "simulating, calls", run->calls_made,
                            run->steps.calls);
        }
    }
}

/* Fresh pages cost as much as the work, so a second core gets them ready. */
static bool run_or_prepare_rows(void *context, uint32_t index, Error *error) {
    Evaluation *run = context;
    (void)error;
    if (index == 0) {
        run_thread(run);
    } else {
        memory_prepare(run->engine->schedule.tasks.items, (size_t)run->steps.tasks * sizeof(Task));
    }
    return true;
}

static void evaluate(Evaluation *run) {
    Engine *engine = run->engine;
    vec_reserve(&engine->schedule.tasks, run->steps.tasks + TASKS_FETCHED_AHEAD);
    /* Growing would wait for the core that prepares pages; untouched ones cost nothing. */
    vec_reserve(&engine->schedule.calls, run->steps.calls / (engine->options.keep_calls ? 1 : 4));
    vec_reserve(&engine->schedule.edges, run->steps.waits);
    vec_reserve(&run->id_uses, run->steps.records);
    run->records = memory_resize(NULL, engine->objects.count, sizeof(Record));
    vec_each (i, &engine->objects) {
        run->records[i].task = NONE;
    }
    uint32_t jobs = parallel_threads_for(run->steps.tasks) > 1 ? 2 : 1;
    parallel_run(&(ParallelJob){jobs, jobs, run_or_prepare_rows, run}, &(Error){0});
    vec_each (i, &engine->streams) {
        TaskId last = stream_at(engine, i)->last_ended;
        run->now_ns = max64(run->now_ns, last == NONE ? 0 : task_at(engine, last)->end_ns);
    }
    free(run->records);
}

bool direct_simulate(const Program *program, EngineOptions options, Schedule *schedule) {
    if (options.observe || options.stepped || options.queue_every_wait ||
        !steps_may_suit(program)) {
        return false;
    }
    Engine *engine = engine_new(program, options);
    Evaluation run = {.engine = engine, .last_row = NONE};
    run.suits = steps_make(&run.steps, engine);
    if (run.suits) {
        evaluate(&run);
        /* Only flag events have taken ids so far, and those are held for life. */
        engine->schedule.peak.event_ids += id_uses_peak(&run.id_uses);
    }
    steps_free(&run.steps);
    vec_free(&run.id_uses);
    if (run.suits &&
        engine->schedule.peak.event_ids <= thread_at(engine, 0)->figures[FIGURE_EVENT_IDS]) {
        *schedule = engine->schedule;
        schedule->makespan_ns = run.now_ns;
        engine->schedule = (Schedule){0};
    } else {
        run.suits = false;
    }
    engine_free(engine);
    return run.suits;
}

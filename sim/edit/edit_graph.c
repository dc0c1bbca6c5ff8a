/* Replays ranges of tasks as graphs. A replay costs the host one launch, so all else that the host
 * did from the range's first task to its last takes no time. The tasks keep their streams and
 * events. */
#include "sim/edit/launch_time.h"
#include "sim/edit/submission_queue.h"
#include "sim/program/unmodelled.h"

/* The steps of one thread that a replay stands for: after `first`, up to and including `last`. */
typedef struct {
    StepId first, last;
    uint32_t tasks;
} GraphedSteps;

typedef struct {
    Editor *editor;
    GraphedSteps *open; /* by thread */
    StepId *next;       /* by step: the same thread's next */
    StepId *awaited;    /* by step: its thread's latest await */
    bool *ends_queue;   /* by step: see find_ends_of_unrecorded_queues */
    uint32_t graphs, tasks;
    int64_t cleared_ns, longest_cleared_ns; /* of the host's time */
} Grapher;

static void clear_host_time(Grapher *grapher, StepId id) {
    Call *call = step_call(grapher->editor->program, &grapher->editor->flow.steps.items[id]);
    int64_t ns =
        call->before_ns + max64(call->op == OP_WORK ? call->duration_ns : call->host_ns, 0);
    grapher->cleared_ns = min64(grapher->cleared_ns + ns, TIME_LIMIT_NS);
    grapher->longest_cleared_ns = max64(grapher->longest_cleared_ns, ns);
    call->before_ns = 0;
    call->host_ns = 0;
    if (call->op == OP_WORK) {
        call->duration_ns = 0;
    }
}

static void widen(GraphedSteps *range, StepId id) {
    range->first = range->first == NONE || id < range->first ? id : range->first;
    range->last = range->last == NONE || id > range->last ? id : range->last;
}

/* Under a submission queue, the framework's time for these tasks is spent by the threads that feed
 * the submitting one. */
static void clear_feeders(Grapher *grapher, GraphedSteps range) {
    const FlowStep *steps = grapher->editor->flow.steps.items;
    uint32_t thread_count = grapher->editor->program->threads.count;
    GraphedSteps *feeders = NEW_ARRAY(GraphedSteps, thread_count);
    for (uint32_t t = 0; t < thread_count; t++) {
        feeders[t] = (GraphedSteps){NONE, NONE};
    }
    StepId start =
        grapher->awaited[range.first] == NONE ? range.first : grapher->awaited[range.first];
    for (StepId id = start; id <= range.last; id = grapher->next[id]) {
        if (step_call(grapher->editor->program, &steps[id])->op == OP_AWAIT &&
            steps[id].source != NONE) {
            widen(&feeders[steps[steps[id].source].thread], steps[id].source);
        }
    }
    for (uint32_t t = 0; t < thread_count; t++) {
        for (StepId id = feeders[t].first; id < feeders[t].last;) {
            id = grapher->next[id];
            clear_host_time(grapher, id);
        }
    }
    free(feeders);
}

static void close_range(Grapher *grapher, uint32_t thread) {
    GraphedSteps range = grapher->open[thread];
    grapher->open[thread].tasks = 0;
    if (range.tasks < 2) {
        return;
    }
    for (StepId id = range.first; id < range.last;) {
        id = grapher->next[id];
        clear_host_time(grapher, id);
    }
    /* The one launch is paid for once all the tasks are on their way. */
    const FlowStep *steps = grapher->editor->flow.steps.items;
    Call *first = step_call(grapher->editor->program, &steps[range.first]);
    step_call(grapher->editor->program, &steps[range.last])->host_ns = first->host_ns;
    first->host_ns = 0;
    clear_feeders(grapher, range);
    grapher->graphs++;
    grapher->tasks += range.tasks;
}

/* A graph can hold nothing that makes the host wait for the device or touch its data. */
static bool breaks_graphs(const Program *program, const FlowStep *step) {
    const Call *call = step_call(program, step);
    return step->role == ROLE_SYNC || step->drains ||
           (step->role == ROLE_HOST &&
            (call->op == OP_COPY || call->op == OP_MEMSET || call_task_kind(call) == TASK_MODEL ||
             call_detail(program, call)->access_count));
}

static void link_threads(Grapher *grapher) {
    const Flow *flow = &grapher->editor->flow;
    Ids last = {0};
    vec_lengthen(&last, grapher->editor->program->threads.count, 0xff);
    vec_each (id, &flow->steps) {
        const FlowStep *step = &flow->steps.items[id];
        StepId previous = last.items[step->thread];
        grapher->next[id] = NONE;
        grapher->awaited[id] = previous == NONE ? NONE : grapher->awaited[previous];
        if (step_call(grapher->editor->program, step)->op == OP_AWAIT) {
            grapher->awaited[id] = id;
        }
        if (previous != NONE) {
            grapher->next[previous] = id;
        }
        last.items[step->thread] = id;
    }
    vec_free(&last);
}

static void find_ranges(Grapher *grapher, int64_t most_tasks) {
    const Editor *editor = grapher->editor;
    const Program *program = editor->program;
    vec_each (id, &editor->flow.steps) {
        const FlowStep *step = &editor->flow.steps.items[id];
        GraphedSteps *range = &grapher->open[step->thread];
        if (breaks_graphs(program, step)) {
            vec_each (t, &program->threads) {
                if (thread_rank(program, t) == thread_rank(program, step->thread)) {
                    close_range(grapher, t);
                }
            }
        } else if (grapher->ends_queue[id]) {
            close_range(grapher, step->thread);
        } else if (step->role == ROLE_WORK) {
            bool joins = editor->chosen[step->call] && !step_capture(&editor->flow, step);
            if (!joins || range->tasks == most_tasks) {
                close_range(grapher, step->thread);
            }
            if (joins) {
                *range = (GraphedSteps){range->tasks ? range->first : id, id, range->tasks + 1};
            }
        }
    }
    vec_each (t, &program->threads) {
        close_range(grapher, t);
    }
}

bool edit_graph(Editor *editor, const Edit *edit) {
    const Program *program = editor->program;
    if (!program->device.figures[FIGURE_HAS_CAPTURE]) {
        (void)fail(editor->error, "device '%s' cannot capture graphs", program->device.name);
        error_add_help(editor->error,
                       "to see the gain all the same, put `device: {has_capture: 1}` first");
        return false;
    }
    if (!editor_follow(editor, &edit->select, AMONG_TASKS)) {
        return false;
    }
    uint32_t step_count = editor->flow.steps.count;
    Grapher grapher = {editor, NEW_ARRAY(GraphedSteps, program->threads.count),
                       NEW_ARRAY(StepId, step_count), NEW_ARRAY(StepId, step_count),
                       find_ends_of_unrecorded_queues(program, &editor->flow)};
    link_threads(&grapher);
    int64_t *batches_ns = measure_queue_batches(program, &editor->flow, grapher.ends_queue);
    find_ranges(&grapher, edit->count ? edit->count : -1);
    shorten_queue_feeders(editor, grapher.ends_queue, batches_ns);
    free(grapher.open);
    free(grapher.next);
    free(grapher.awaited);
    free(grapher.ends_queue);
    if (!grapher.graphs) {
        editor_say(editor, "made no graph: no two of those tasks are launched in a row");
        return true;
    }
    editor_say(editor, "replayed %s as %s", counted(grapher.tasks, "task", "tasks").text,
               counted(grapher.graphs, "graph", "graphs").text);
    editor_assume(editor,
                  "the graphs were captured beforehand, a replay costs the host one launch, "
                  "and its tasks run as they did one by one");
    if (program->input->is_measured &&
        grapher.longest_cleared_ns > max64(grapher.cleared_ns / 2, LONGEST_DISPATCH_NS)) {
        program_add_unmodelled(editor->program, edit->place,
                               "most of the host time that the graphs save is one pause of %s, "
                               "which may be compiling or loading that happens only once",
                               duration_text(grapher.longest_cleared_ns).text);
    }
    return true;
}

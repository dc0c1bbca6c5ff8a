/* A rank is two processes, its host and its device, and a lane is a thread in one of them. Viewers
 * bind a flow event to the slice that they saw last on its thread, so each one follows its slice,
 * at that slice's start. */
#include "traces/export/chrome.h"

#include "model/base/json_write.h"
#include "sim/store/schema.h"

#include <inttypes.h>

typedef struct {
    const Timeline *timeline;
    OutputFile *file;
    Text text;
    bool has_events;
    Ids first_end; /* by task: the first of the flow ends that lie on it */
    Ids next_end;  /* by flow end, which is twice the edge's index, plus one for its head */
} Trace;

static void add_microseconds(Text *text, const char *key, int64_t ns) {
    json_add_integer(text, key, ns / 1000);
    char fraction[] = {'.', (char)('0' + ns / 100 % 10), (char)('0' + ns / 10 % 10),
                       (char)('0' + ns % 10)};
    text_add_bytes(text, fraction, sizeof fraction);
}

static int64_t lane_process(const TimelineLane *lane) {
    return 2 * (int64_t)lane->rank + (lane->is_thread ? 1 : 2);
}

static void open_event(Trace *trace, const char *phase, const char *name, uint32_t lane) {
    output_file_drain(trace->file, &trace->text);
    text_add(&trace->text, trace->has_events ? ",\n{" : "\n{");
    trace->has_events = true;
    json_add_string(&trace->text, "ph", phase);
    json_add_string(&trace->text, "name", name);
    json_add_integer(&trace->text, "pid", lane_process(&trace->timeline->lanes.items[lane]));
    /* Clear of the process ids: viewers take a thread with its process's id for the main one. */
    json_add_integer(&trace->text, "tid", 100000 + (int64_t)lane);
}

static void write_name(Trace *trace, const char *what, uint32_t lane, const char *name) {
    open_event(trace, "M", what, lane);
    json_open(&trace->text, "args", '{');
    json_add_string(&trace->text, "name", name);
    text_add(&trace->text, "}}");
}

static void write_lanes(Trace *trace) {
    Map named = {0};
    vec_each (i, &trace->timeline->lanes) {
        const TimelineLane *lane = &trace->timeline->lanes.items[i];
        if (map_get(&named, lane_process(lane)) == NONE) {
            map_put(&named, lane_process(lane), i);
            char *name = string_printf("rank %u %s", lane->rank, lane->is_thread ? "host" : "device");
            write_name(trace, "process_name", i, name);
            free(name);
        }
        write_name(trace, "thread_name", i, timeline_text(trace->timeline, lane->name));
    }
    map_free(&named);
}

static void add_if_known(Text *text, const char *key, int64_t value) {
    if (value != NO_TIME) {
        json_add_integer(text, key, value);
    }
}

/* Leaves the event's arguments open. */
static void open_slice(Trace *trace, const Slice *slice, const char *category, uint32_t id) {
    Text *text = &trace->text;
    open_event(trace, "X", timeline_text(trace->timeline, slice->name), slice->lane);
    json_add_string(text, "cat", category);
    add_microseconds(text, "ts", slice->start_ns);
    add_microseconds(text, "dur", slice_end_ns(trace->timeline, slice) - slice->start_ns);
    json_open(text, "args", '{');
    json_add_integer(text, "id", id);
    add_if_known(text, "line", slice->line ? slice->line : NO_TIME);
    if (slice->end_ns == NO_TIME) {
        json_add_bool(text, "stuck", true);
    }
}

static void write_flow_ends(Trace *trace, TaskId id) {
    const Slice *task = &trace->timeline->tasks.items[id];
    for (uint32_t end = trace->first_end.items[id]; end != NONE; end = trace->next_end.items[end]) {
        const Edge *edge = &trace->timeline->edges.items[end / 2];
        open_event(trace, end % 2 ? "f" : "s", EDGE_KIND_WORDS[edge->kind], task->lane);
        json_add_string(&trace->text, "cat", edge->inferred ? "inferred" : "dependency");
        json_add_integer(&trace->text, "id", end / 2 + 1);
        add_microseconds(&trace->text, "ts", task->start_ns);
        text_add(&trace->text, end % 2 ? ", \"bp\": \"e\"}" : "}");
    }
}

static void write_task(Trace *trace, TaskId id) {
    const Slice *task = &trace->timeline->tasks.items[id];
    Text *text = &trace->text;
    open_slice(trace, task, TASK_KIND_WORDS[task->kind], id);
    json_add_bool(text, "critical", task->critical);
    add_if_known(text, "submit_ns", task->ready_ns);
    add_if_known(text, "recorded_start_ns", task->recorded.start_ns);
    add_if_known(text, "recorded_end_ns", task->recorded.end_ns);
    if (task->state != TASK_DONE) {
        json_add_string(text, "state", TASK_STATE_WORDS[task->state]);
    }
    text_add(text, "}}");
    write_flow_ends(trace, id);
}

static void write_call(Trace *trace, uint32_t id) {
    const Slice *call = &trace->timeline->calls.items[id];
    open_slice(trace, call, "call", id);
    if (call->target) {
        json_add_string(&trace->text, "target", timeline_text(trace->timeline, call->target));
    }
    add_if_known(&trace->text, "result", call->result ? (int64_t)call->result : NO_TIME);
    text_add(&trace->text, "}}");
}

static void index_flow_ends(Trace *trace) {
    const Timeline *timeline = trace->timeline;
    vec_lengthen(&trace->first_end, timeline->tasks.count, 0xff);
    vec_lengthen(&trace->next_end, 2 * (uint64_t)timeline->edges.count, 0xff);
    for (uint32_t end = trace->next_end.count; end-- > 0;) {
        const Edge *edge = &timeline->edges.items[end / 2];
        TaskId task = end % 2 ? edge->to : edge->from;
        if (timeline->tasks.items[edge->from].start_ns != NO_TIME &&
            timeline->tasks.items[edge->to].start_ns != NO_TIME) {
            trace->next_end.items[end] = trace->first_end.items[task];
            trace->first_end.items[task] = end;
        }
    }
}

void chrome_trace_write(const Timeline *timeline, OutputFile *file) {
    Trace trace = {.timeline = timeline, .file = file};
    index_flow_ends(&trace);
    text_add(&trace.text, CHROME_TRACE_MARK ", \"displayTimeUnit\": \"ns\", \"traceEvents\": [");
    write_lanes(&trace);
    vec_each (id, &timeline->tasks) {
        if (timeline->tasks.items[id].start_ns != NO_TIME) {
            write_task(&trace, id);
        }
    }
    vec_each (id, &timeline->calls) {
        write_call(&trace, id);
    }
    text_add(&trace.text, "\n]}\n");
    output_file_write(file, &trace.text);
    text_free(&trace.text);
    vec_free(&trace.first_end);
    vec_free(&trace.next_end);
}

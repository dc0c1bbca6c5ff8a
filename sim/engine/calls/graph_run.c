/* One execution of a graph. It queues a start task and a wait for the end on the caller's stream,
 * and copies the stored tasks onto the graph's streams, behind a wait for that start task. */
#include "sim/engine/calls/calls.h"
#include "sim/engine/calls/events.h"

typedef struct {
    uint32_t stream;
    SignalId gate;
} StartedStream;

typedef struct {
    const Graph *graph;
    Stream *caller;
    VEC(StartedStream) streams; /* the head streams, then those that they activate */
    Ids owned_signals;
} Execution;

uint32_t graph_find_stream(const Graph *graph, uint32_t stream) {
    vec_each (i, &graph->streams) {
        if (graph->streams.items[i].stream == stream) {
            return i;
        }
    }
    return NONE;
}

static TaskId add_task(Engine *engine, Stream *stream, Thread *thread, QueueEntry entry,
                       TaskKind kind) {
    QueueEntry *draft = stream_draft(stream);
    *draft = entry;
    return stream_add_task(engine, stream, thread, draft, kind);
}

static SignalId run_signal(Engine *engine, Execution *run, Ref object, EdgeKind kind) {
    SignalId signal = signal_create(engine, object, kind);
    vec_push(&run->owned_signals, signal);
    return signal;
}

/* The signal that lets an activated stream start. A stream starts only once in a run. */
static SignalId gate_for(Engine *engine, Execution *run, Ref graph, uint32_t stream) {
    vec_each (i, &run->streams) {
        if (run->streams.items[i].stream == stream) {
            return run->streams.items[i].gate;
        }
    }
    SignalId gate = run_signal(engine, run, graph, EDGE_GRAPH);
    if (graph_find_stream(run->graph, stream) != NONE) {
        vec_push(&run->streams, (StartedStream){stream, gate});
    }
    return gate;
}

static SignalId copy_of_pattern(Engine *engine, Execution *run, SignalId pattern) {
    if (signal_at(engine, pattern)->copy_run != engine->calls.graph_runs) {
        SignalId copy = run_signal(engine, run, signal_at(engine, pattern)->object, EDGE_EVENT);
        signal_at(engine, pattern)->copy = copy;
        signal_at(engine, pattern)->copy_run = engine->calls.graph_runs;
    }
    return signal_at(engine, pattern)->copy;
}

/* Whether a stored record or wait binds to its event anew at each execution. */
static bool reaches_event(const Engine *engine, const Call *call, const QueueEntry *entry) {
    const ObjectState *state = object_at(engine, call->object);
    return (call->op == OP_RECORD || call->op == OP_WAIT) && state->life == LIFE_ALIVE &&
           (entry->signal == NONE || entry->signal == state->event.signal);
}

static void queue_stored(Engine *engine, Thread *thread, Execution *run, Stream *member,
                         QueueEntry entry) {
    const Call *call = call_at(engine, entry.call);
    bool through_event = reaches_event(engine, call, &entry);
    if (through_event && call->op == OP_WAIT) {
        event_bind_wait(engine, call->object, &entry);
    } else if (through_event) {
        through_event = event_renew(engine, call->object, member->card);
        entry.signal = object_at(engine, call->object)->event.signal;
    } else if (call->op == OP_ACTIVATE_STREAM) {
        entry.signal = gate_for(engine, run, thread->call.object, entry.link);
    } else if (entry.signal != NONE && signal_at(engine, entry.signal)->pattern_stream != NONE) {
        entry.signal = copy_of_pattern(engine, run, entry.signal);
    }
    if (entry.signal == NONE && (entry.action == ACTION_UPDATE || entry.action == ACTION_WAIT)) {
        entry.signal = run_signal(engine, run, call->object, EDGE_EVENT); /* its event is gone */
    }
    TaskId task = add_task(engine, member, thread, entry, call_task_kind(call));
    if (through_event && call->op == OP_RECORD) {
        event_note_record(engine, thread, call->object, member, task);
        object_at(engine, call->object)->event.last_record_is_stored =
            member->storage.stores_in == member->id;
    }
}

static void queue_streams(Engine *engine, Thread *thread, Execution *run) {
    vec_each (i, &run->streams) {
        Stream *member = stream_at(engine, run->streams.items[i].stream);
        QueueEntry gate = entry_awaiting(thread->row.call, run->streams.items[i].gate);
        gate.flags = ENTRY_OPENS_RUN;
        gate.link = run->caller->id;
        stream_add_entry(engine, member, gate);
        vec_each (e, &member->storage.stored) {
            queue_stored(engine, thread, run, member, member->storage.stored.items[e]);
        }
    }
}

void graph_queue_run(Engine *engine, Thread *thread, const Graph *graph, Stream *caller) {
    Execution run = {.graph = graph, .caller = caller};
    CallId call = thread->row.call;
    engine->calls.graph_runs++;
    SignalId started = run_signal(engine, &run, thread->call.object, EDGE_GRAPH);
    QueueEntry start = entry_setting(call, started, true);
    start.duration_ns = submit_marker_ns(thread);
    add_task(engine, caller, thread, start, TASK_MODEL);
    vec_each (i, &graph->streams) {
        if (graph->streams.items[i].is_head) {
            vec_push(&run.streams, (StartedStream){graph->streams.items[i].stream, started});
        }
    }
    queue_streams(engine, thread, &run);
    QueueEntry wait =
        entry_awaiting(call, run_signal(engine, &run, thread->call.object, EDGE_GRAPH));
    wait.operand = run.streams.count;
    wait.flags = ENTRY_AWAITS_RUN;
    QueueEntry end = entry_setting(call, wait.signal, true);
    end.mode = UPDATE_ADD;
    end.flags = ENTRY_ENDS_RUN;
    end.link = add_task(engine, caller, thread, wait, TASK_WAIT);
    vec_each (i, &run.streams) {
        stream_add_entry(engine, stream_at(engine, run.streams.items[i].stream), end);
    }
    vec_each (i, &run.owned_signals) {
        signal_release(engine, run.owned_signals.items[i]);
    }
    vec_free(&run.owned_signals);
    vec_free(&run.streams);
}

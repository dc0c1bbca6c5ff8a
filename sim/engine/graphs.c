/* Building graphs from persistent streams, and executing graphs of either origin.
 *
 * An execution queues a start task and a wait for the end on the caller's stream, and at once
 * copies the stored tasks onto the graph's streams, behind a gate that the start task opens. */
#include "sim/engine/calls.h"
#include "sim/engine/capture.h"
#include "sim/engine/contexts.h"
#include "sim/engine/events.h"
#include "sim/engine/phrases.h"
#include "sim/engine/signals.h"
#include "sim/engine/submit.h"
#include "sim/engine/syncs.h"

enum { EXECUTION_SLOTS = 2 };

typedef struct {
    uint32_t stream;
    SignalId gate;
} StartedLane;

typedef struct {
    const Graph *graph;
    Stream *caller;
    VEC(StartedLane) lanes; /* the head streams, then those that they activate */
    Ids owned_signals;
} Execution;

static Code find_graph(Engine *engine, const Thread *thread, Graph **graph) {
    Code code = require_object(engine, thread, thread->call.object, OBJECT_GRAPH);
    if (code == CODE_OK) {
        *graph = &engine->graphs.items[object_at(engine, thread->call.object)->index];
    }
    return code;
}

static uint32_t find_lane(const Graph *graph, uint32_t stream) {
    vec_each (i, &graph->lanes) {
        if (graph->lanes.items[i].stream == stream) {
            return i;
        }
    }
    return NONE;
}

static SignalId run_signal(Engine *engine, Execution *run, Ref object, EdgeKind kind) {
    SignalId signal = signal_create(engine, object, kind);
    vec_push(&run->owned_signals, signal);
    return signal;
}

/* The gate of a stream that this run activates. A stream starts once in a run. */
static SignalId gate_for(Engine *engine, Execution *run, Ref graph, uint32_t stream) {
    vec_each (i, &run->lanes) {
        if (run->lanes.items[i].stream == stream) {
            return run->lanes.items[i].gate;
        }
    }
    SignalId gate = run_signal(engine, run, graph, EDGE_GRAPH);
    if (find_lane(run->graph, stream) != NONE) {
        vec_push(&run->lanes, (StartedLane){stream, gate});
    }
    return gate;
}

static SignalId copy_of_pattern(Engine *engine, Execution *run, SignalId pattern) {
    if (signal_at(engine, pattern)->copy_run != engine->graph_runs) {
        SignalId copy = run_signal(engine, run, signal_at(engine, pattern)->object, EDGE_EVENT);
        signal_at(engine, pattern)->copy = copy;
        signal_at(engine, pattern)->copy_run = engine->graph_runs;
    }
    return signal_at(engine, pattern)->copy;
}

/* Whether a stored record or wait goes through its event as the event is now. */
static bool reaches_event(const Engine *engine, const Call *call, const Entry *entry) {
    const ObjectState *state = object_at(engine, call->object);
    return (call->op == OP_RECORD || call->op == OP_WAIT) && state->life == LIFE_ALIVE &&
           (entry->signal == NONE || entry->signal == state->event.signal);
}

static void queue_stored(Engine *engine, Thread *thread, Execution *run, Stream *lane,
                         Entry entry) {
    const Call *call = call_at(engine, entry.call);
    bool through_event = reaches_event(engine, call, &entry);
    if (through_event && call->op == OP_WAIT) {
        event_bind_wait(engine, call->object, &entry);
    } else if (through_event) {
        through_event = event_renew(engine, call->object, lane->card);
        entry.signal = object_at(engine, call->object)->event.signal;
    } else if (call->op == OP_ACTIVATE_STREAM) {
        entry.signal = gate_for(engine, run, thread->call.object, entry.link);
    } else if (entry.signal != NONE && signal_at(engine, entry.signal)->pattern_stream != NONE) {
        entry.signal = copy_of_pattern(engine, run, entry.signal);
    }
    if (entry.signal == NONE && (entry.action == ACTION_UPDATE || entry.action == ACTION_WAIT)) {
        entry.signal = run_signal(engine, run, call->object, EDGE_EVENT); /* its event is gone */
    }
    TaskId task = stream_add_task(engine, lane, thread, entry, call_task_kind(call));
    if (through_event && call->op == OP_RECORD) {
        event_note_record(engine, call->object, lane, task);
        object_at(engine, call->object)->event.last_record_is_stored = lane->stores_in == lane->id;
    }
}

static void queue_lanes(Engine *engine, Thread *thread, Execution *run) {
    vec_each (i, &run->lanes) {
        Stream *lane = stream_at(engine, run->lanes.items[i].stream);
        Entry gate = entry_awaiting(thread->row.call, run->lanes.items[i].gate);
        gate.flags = ENTRY_OPENS_RUN;
        gate.link = run->caller->id;
        stream_add_entry(engine, lane, gate);
        vec_each (e, &lane->stored) {
            queue_stored(engine, thread, run, lane, lane->stored.items[e]);
        }
    }
}

static void queue_execution(Engine *engine, Thread *thread, const Graph *graph, Stream *caller) {
    Execution run = {.graph = graph, .caller = caller};
    CallId call = thread->row.call;
    engine->graph_runs++;
    SignalId started = run_signal(engine, &run, thread->call.object, EDGE_GRAPH);
    Entry start = entry_setting(call, started, true);
    start.duration_ns = submit_marker_ns(thread);
    stream_add_task(engine, caller, thread, start, TASK_MODEL);
    vec_each (i, &graph->lanes) {
        if (graph->lanes.items[i].is_head) {
            vec_push(&run.lanes, (StartedLane){graph->lanes.items[i].stream, started});
        }
    }
    queue_lanes(engine, thread, &run);
    Entry wait = entry_awaiting(call, run_signal(engine, &run, thread->call.object, EDGE_GRAPH));
    wait.operand = run.lanes.count;
    wait.flags = ENTRY_AWAITS_RUN;
    Entry end = entry_setting(call, wait.signal, true);
    end.mode = UPDATE_ADD;
    end.flags = ENTRY_ENDS_RUN;
    end.link = stream_add_task(engine, caller, thread, wait, TASK_WAIT);
    vec_each (i, &run.lanes) {
        stream_add_entry(engine, stream_at(engine, run.lanes.items[i].stream), end);
    }
    vec_each (i, &run.owned_signals) {
        signal_release(engine, run.owned_signals.items[i]);
    }
    vec_free(&run.owned_signals);
    vec_free(&run.lanes);
}

static Code find_own_graph(Engine *engine, const Thread *thread, Graph **graph) {
    Code code = require_context(engine, thread);
    code = code ? code : find_graph(engine, thread, graph);
    if (code || (*graph)->context == thread->context) {
        return code;
    }
    return refuse(engine, thread, CODE_STREAM_CONTEXT, NULL, "%s belongs to %s, but %s is current",
                  object_phrase(engine, thread->call.object),
                  context_phrase(engine, (*graph)->context),
                  context_phrase(engine, thread->context));
}

Code call_execute_graph(Engine *engine, Thread *thread) {
    Graph *graph = NULL;
    Stream *stream = NULL;
    Code code = find_own_graph(engine, thread, &graph);
    code = code ? code : find_open_stream(engine, thread, &stream);
    code = code ? code : capture_forbid_stream(engine, thread, stream);
    if (!code && stream->stores_in != NONE) {
        code =
            refuse(engine, thread, CODE_PARAM_INVALID, NULL,
                   "%s is persistent, and runs nothing itself", stream_phrase(engine, stream->id));
    }
    code = code ? code : reserve_slots(engine, thread, stream, EXECUTION_SLOTS);
    if (code == CODE_OK) {
        queue_execution(engine, thread, graph, stream);
    }
    return code;
}

Code call_run_graph(Engine *engine, Thread *thread) {
    if (thread->stage) {
        return sync_stream_resume(engine, thread);
    }
    Graph *graph = NULL;
    Code code = find_own_graph(engine, thread, &graph);
    code = code ? code : sync_check_timeout(engine, thread, CODE_PARAM_INVALID);
    if (code) {
        return code;
    }
    if (graph->own_stream == NONE) {
        Stream *stream = stream_create(
            engine, 0, string_copy(object_name(engine->program, thread->call.object)));
        stream_attach(engine, stream, graph->context);
        graph->own_stream = stream->id;
    }
    if (!context_at(engine, graph->context)->stopped_by.code) {
        queue_execution(engine, thread, graph, stream_at(engine, graph->own_stream));
    }
    return sync_stream(engine, thread, stream_at(engine, graph->own_stream));
}

Code call_create_graph(Engine *engine, Thread *thread) {
    Code code = thread->call.object ? require_context(engine, thread)
                                    : require_object(engine, thread, 0, OBJECT_GRAPH);
    if (code == CODE_OK) {
        object_create(engine, thread->call.object, thread_card(engine, thread),
                      engine->graphs.count, thread->row.call);
        vec_push(&engine->graphs,
                 (Graph){.context = thread->context, .capturing_thread = NONE, .own_stream = NONE});
    }
    return code;
}

Code call_destroy_graph(Engine *engine, Thread *thread) {
    Graph *graph = NULL;
    Code code = find_graph(engine, thread, &graph);
    if (code) {
        return code;
    }
    vec_each (i, &graph->lanes) {
        Stream *lane = stream_at(engine, graph->lanes.items[i].stream);
        lane->graph = NONE;
        if (!lane->is_counted && lane->head == lane->tail) {
            stream_detach(engine, lane);
        }
        while (lane->stored.count) {
            signal_release(engine, vec_pop(&lane->stored).signal);
        }
    }
    object_destroy(engine, thread->call.object, thread->row.call);
    return CODE_OK;
}

Code call_bind_stream(Engine *engine, Thread *thread) {
    Graph *graph = NULL;
    Stream *stream = NULL;
    Code code = find_own_graph(engine, thread, &graph);
    code = code ? code : find_own_stream(engine, thread, &stream);
    if (code) {
        return code;
    }
    if (!(stream->create_flags & STREAM_PERSISTENT) || stream->graph != NONE) {
        return refuse(engine, thread, CODE_PARAM_INVALID, NULL, "%s is %s",
                      stream_phrase(engine, stream->id),
                      stream->graph == NONE ? "not persistent" : "already in a graph");
    }
    stream->graph = object_at(engine, thread->call.object)->index;
    vec_push(&graph->lanes, (Lane){stream->id, NONE, !(thread->call.flags & CALL_INACTIVE)});
    return CODE_OK;
}

Code call_unbind_stream(Engine *engine, Thread *thread) {
    Graph *graph = NULL;
    Stream *stream = NULL;
    Code code = find_graph(engine, thread, &graph);
    code = code ? code : find_stream(engine, thread, &stream);
    if (code) {
        return code;
    }
    uint32_t lane = find_lane(graph, stream->id);
    if (lane == NONE) {
        return refuse(engine, thread, CODE_PARAM_INVALID, NULL, "%s is not bound to %s",
                      stream_phrase(engine, stream->id),
                      object_phrase(engine, thread->call.object));
    }
    graph->lanes.items[lane] = *vec_last(&graph->lanes);
    graph->lanes.count--;
    stream->graph = NONE;
    return CODE_OK;
}

Code call_activate_stream(Engine *engine, Thread *thread) {
    Stream *stream = NULL;
    Code code = require_object(engine, thread, thread->call.object, OBJECT_STREAM);
    code = code ? code : find_open_stream(engine, thread, &stream);
    if (code) {
        return code;
    }
    if (!(stream->create_flags & STREAM_PERSISTENT)) {
        return refuse(engine, thread, CODE_PARAM_INVALID, NULL, "%s is not persistent",
                      stream_phrase(engine, stream->id));
    }
    Entry entry = entry_setting(thread->row.call, NONE, true);
    entry.duration_ns = submit_marker_ns(thread);
    entry.link = object_at(engine, thread->call.object)->index;
    return submit(engine, thread, stream, entry);
}

/* The calls on graphs: building one from persistent streams, and executing one of either origin. */
#include "sim/engine/calls/calls.h"
#include "sim/engine/calls/capture.h"
#include "sim/engine/calls/contexts.h"
#include "sim/engine/calls/syncs.h"

static Code find_graph(Engine *engine, const Thread *thread, Graph **graph) {
    Code code = require_object(engine, thread, thread->call.object, OBJECT_GRAPH);
    if (code == CODE_OK) {
        *graph = &engine->calls.graphs.items[object_at(engine, thread->call.object)->index];
    }
    return code;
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
    if (!code && stream->storage.stores_in != NONE) {
        code =
            refuse(engine, thread, CODE_PARAM_INVALID, NULL,
                   "%s is persistent, and runs nothing itself", stream_phrase(engine, stream->id));
    }
    code = code ? code : context_require_graph_queues(engine, thread, graph);
    code = code ? code : reserve_slots(engine, thread, stream, EXECUTION_SLOTS);
    if (code == CODE_OK) {
        graph_queue_run(engine, thread, graph, stream);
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
    code = code ? code : context_require_graph_queues(engine, thread, graph);
    if (code) {
        return code;
    }
    if (graph->own_stream == NONE) {
        graph->own_stream = context_add_own_stream(engine, graph->context, thread->call.object);
    }
    if (!context_at(engine, graph->context)->stopped_by.code) {
        graph_queue_run(engine, thread, graph, stream_at(engine, graph->own_stream));
    }
    return sync_stream(engine, thread, stream_at(engine, graph->own_stream));
}

Code call_create_graph(Engine *engine, Thread *thread) {
    Code code = thread->call.object ? require_context(engine, thread)
                                    : refuse_object(engine, thread, 0, OBJECT_GRAPH);
    if (code == CODE_OK) {
        object_create(engine, thread->call.object, thread_card(engine, thread),
                      engine->calls.graphs.count, thread->row.call);
        vec_push(&engine->calls.graphs,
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
    vec_each (i, &graph->streams) {
        Stream *member = stream_at(engine, graph->streams.items[i].stream);
        member->storage.graph = NONE;
        context_release_graph_stream(engine, member);
        if (!member->is_counted && member->head == member->tail) {
            stream_detach(engine, member);
        }
        while (member->storage.stored.count) {
            signal_release(engine, vec_pop(&member->storage.stored).signal);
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
    if (!(stream->create_flags & STREAM_PERSISTENT) || stream->storage.graph != NONE) {
        return refuse(engine, thread, CODE_PARAM_INVALID, NULL, "%s is %s",
                      stream_phrase(engine, stream->id),
                      stream->storage.graph == NONE ? "not persistent" : "already in a graph");
    }
    stream->storage.graph = object_at(engine, thread->call.object)->index;
    vec_push(&graph->streams,
             (GraphStream){stream->id, NONE, !(thread->call.flags & CALL_INACTIVE)});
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
    uint32_t member = graph_find_stream(graph, stream->id);
    if (member == NONE) {
        return refuse(engine, thread, CODE_PARAM_INVALID, NULL, "%s is not bound to %s",
                      stream_phrase(engine, stream->id),
                      object_phrase(engine, thread->call.object));
    }
    graph->streams.items[member] = *vec_last(&graph->streams);
    graph->streams.count--;
    stream->storage.graph = NONE;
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
    QueueEntry entry = entry_setting(thread->row.call, NONE, true);
    entry.duration_ns = submit_marker_ns(thread);
    entry.link = object_at(engine, thread->call.object)->index;
    return submit(engine, thread, stream, entry);
}

#include "sim/engine/hang/producers.h"

#include "sim/engine/calls/transfers.h"
#include "sim/engine/core/signals.h"
#include "sim/program/communication.h"

typedef struct {
    const Engine *engine;
    Producers found;
    Actor actor;
    uint32_t rank;
    Ids pending_blocks;
    Map seen; /* (rank, block or graph) */
} Scan;

const Producer *producers_find(const Producers *producers, ProducerKey kind, uint64_t key) {
    uint32_t index = map_get(&producers->by[kind], key);
    return index == NONE ? NULL : &producers->all.items[index];
}

Actor producer_holder(const Engine *engine, const Producer *producer) {
    const Thread *thread =
        producer->actor.is_thread ? thread_at(engine, producer->actor.index) : NULL;
    uint32_t stream =
        thread && thread->phase != THREAD_BLOCKED
            ? thread_named_stream(engine, thread, call_at(engine, producer->call)->stream)
            : NONE;
    return stream != NONE && stream_at(engine, stream)->phase == STREAM_AWAITS_PEERS
               ? (Actor){false, stream}
               : producer->actor;
}

static void add(Scan *scan, ProducerKey kind, uint64_t key, CallId call, TaskId task) {
    if (!producers_find(&scan->found, kind, key)) {
        map_put(&scan->found.by[kind], key, scan->found.all.count);
        vec_push(&scan->found.all, (Producer){scan->actor, call, task});
    }
}

static bool is_new(Scan *scan, bool is_graph, uint32_t index) {
    uint64_t key = map_key(scan->rank * 2 + is_graph, index);
    bool unseen = map_get(&scan->seen, key) == NONE;
    map_put(&scan->seen, key, 0);
    return unseen;
}

static void visit_block(Scan *scan, BlockId block) {
    if (is_new(scan, false, block)) {
        vec_push(&scan->pending_blocks, block);
    }
}

/* Whether the change could let one of the signal's waiters pass. Sums and masks always might. */
static bool could_release(const Engine *engine, SignalId id, Update update, int64_t operand) {
    Signal changed = *signal_at(engine, id);
    changed.value = operand;
    for (uint32_t waiter = changed.first_waiter; waiter != NONE;
         waiter = stream_at(engine, waiter)->next_waiter) {
        if (update != UPDATE_SET ||
            signal_satisfies(&changed, head_entry(stream_at(engine, waiter)))) {
            return true;
        }
    }
    return false;
}

static void scan_transfers(Scan *scan, CallId id) {
    const Program *program = scan->engine->program;
    const Call *call = call_at(scan->engine, id);
    uint32_t own = program->ranks.items[scan->rank].number;
    for (uint32_t i = 0; i < call_transfer_count(program, call); i++) {
        PeerTransfer transfer = call_transfer(program, call, i);
        if (transfer.receives) {
            add(scan, BY_RECEIVE_CALL, channel_key(call->object, transfer.peer, own), id, NONE);
        } else {
            add(scan, BY_SEND_CALL, channel_key(call->object, own, transfer.peer), id, NONE);
        }
    }
}

static void scan_plain_call(Scan *scan, CallId id) {
    const Call *call = call_at(scan->engine, id);
    scan_transfers(scan, id);
    switch (call->op) {
    case OP_RECORD:
    case OP_NOTIFY_RECORD:
    case OP_COUNT_RECORD:
    case OP_VALUE_WRITE:
    case OP_VALUE_STORE:
    case OP_SIGNAL:
        add(scan, BY_OBJECT, call->object, id, NONE);
        break;
    case OP_COLLECTIVE:
        add(scan, BY_COLLECTIVE_CALL, map_key(call->object, scan->rank), id, NONE);
        break;
    case OP_CALLBACK:
        add(scan, BY_CALLBACK, NONE, id, NONE);
        visit_block(scan, detail_at(scan->engine, id)->body);
        break;
    case OP_HOST_FUNC:
        visit_block(scan, detail_at(scan->engine, id)->body);
        break;
    case OP_REPEAT:
        if (detail_at(scan->engine, id)->amount > 0) {
            visit_block(scan, detail_at(scan->engine, id)->body);
        }
        break;
    default:
        break;
    }
}

static void scan_call(Scan *scan, CallId id) {
    const Engine *engine = scan->engine;
    const Call *call = call_at(engine, id);
    scan_plain_call(scan, id);
    if ((call->op != OP_EXECUTE_GRAPH && call->op != OP_RUN_GRAPH) ||
        !object_is_alive(engine, call->object, OBJECT_GRAPH) || !is_new(scan, true, call->object)) {
        return;
    }
    const Graph *graph = &engine->calls.graphs.items[object_at(engine, call->object)->index];
    vec_each (member, &graph->streams) {
        const Entries *stored =
            &stream_at(engine, graph->streams.items[member].stream)->storage.stored;
        vec_each (i, stored) {
            scan_plain_call(scan, stored->items[i].call);
        }
    }
}

static void scan_from(Scan *scan, BlockId block, uint32_t position) {
    const Ids *calls = &scan->engine->program->blocks.items[block].calls;
    for (; position < calls->count; position++) {
        scan_call(scan, calls->items[position]);
    }
}

static void scan_pending_blocks(Scan *scan) {
    while (scan->pending_blocks.count) {
        scan_from(scan, vec_pop(&scan->pending_blocks), 0);
    }
}

static void scan_stream(Scan *scan, const Stream *stream) {
    for (uint64_t position = stream->head; position < stream->tail; position++) {
        const QueueEntry *entry = entry_at(stream, position);
        if (entry->action == ACTION_UPDATE &&
            could_release(scan->engine, entry->signal, entry->mode, entry->operand)) {
            add(scan, BY_SIGNAL, entry->signal, entry->call, entry->task);
        } else if (call_at(scan->engine, entry->call)->op == OP_COLLECTIVE &&
                   entry->action == ACTION_COLLECTIVE) {
            Ref group = call_at(scan->engine, entry->call)->object;
            add(scan, BY_MEETING, producers_meeting_key(group, entry->link, stream->rank),
                entry->call, entry->task);
        } else if (entry->action == ACTION_CALLBACK &&
                   task_at(scan->engine, entry->task)->state == TASK_QUEUED) {
            add(scan, BY_CALLBACK, entry->link, entry->call, entry->task);
            visit_block(scan, detail_at(scan->engine, entry->call)->body);
        }
    }
}

static void scan_thread(Scan *scan, const Thread *thread) {
    if (thread->next_call != NONE) {
        scan_call(scan, thread->next_call);
    } else if (thread->phase == THREAD_BLOCKED && thread->awaits == AWAITS_SLOT) {
        scan_call(scan, thread->row.call);
    }
    for (uint32_t depth = thread->frames.count; depth-- > 0;) {
        const Frame *frame = &thread->frames.items[depth];
        scan_from(scan, frame->block, frame->position);
        if (frame->passes_left > 0) {
            visit_block(scan, frame->block);
        }
    }
    for (uint32_t i = thread->callbacks.next_due;
         thread->phase != THREAD_DONE && i < thread->callbacks.due.count; i++) {
        visit_block(scan, detail_at(scan->engine,
                                    task_at(scan->engine, thread->callbacks.due.items[i])->call)
                              ->body);
    }
}

Producers producers_index(const Engine *engine) {
    Scan scan = {.engine = engine};
    vec_each (i, &engine->streams) {
        scan.actor = (Actor){false, i};
        scan.rank = stream_at(engine, i)->rank;
        scan_stream(&scan, stream_at(engine, i));
        scan_pending_blocks(&scan);
    }
    vec_each (i, &engine->threads) {
        scan.actor = (Actor){true, i};
        scan.rank = thread_at(engine, i)->rank;
        scan_thread(&scan, thread_at(engine, i));
        scan_pending_blocks(&scan);
    }
    vec_free(&scan.pending_blocks);
    map_free(&scan.seen);
    return scan.found;
}

void producers_free(Producers *producers) {
    vec_free(&producers->all);
    for (int kind = 0; kind < PRODUCER_KEY_COUNT; kind++) {
        map_free(&producers->by[kind]);
    }
}

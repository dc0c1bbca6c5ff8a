#include "sim/engine/calls/transfers.h"

#include "model/base/sorting.h"
#include "sim/engine/calls/collectives.h"
#include "sim/engine/calls/peer_timers.h"
#include "sim/engine/core/streams.h"
#include "sim/program/communication.h"

typedef struct {
    PeerTransfer transfer;
    uint64_t turn;
    uint32_t index; /* in the call */
} SortedTransfer;

static int compare_turns(const void *left, const void *right) {
    const SortedTransfer *a = left;
    const SortedTransfer *b = right;
    return a->turn != b->turn ? compare64((int64_t)a->turn, (int64_t)b->turn)
                              : compare64(a->index, b->index);
}

/* HCCL sends to the ranks below its own first, going down, and receives from those above first,
 * going up. So every rank of a group reaches the same pair at the same turn. */
static uint64_t turn_of(const Engine *engine, const Stream *stream, Ref group,
                        PeerTransfer transfer) {
    uint32_t own = collective_position(engine, group, stream_rank_number(engine, stream));
    uint32_t peer = collective_position(engine, group, transfer.peer);
    return transfer.receives ? peer - own : own - peer;
}

static uint32_t join_pairing(Engine *engine, const Stream *stream, Ref group,
                             PeerTransfer transfer) {
    CallState *state = &engine->calls;
    uint32_t own = stream_rank_number(engine, stream);
    Pairing fresh = {.ends = {{.rank_number = transfer.receives ? transfer.peer : own},
                              {.rank_number = transfer.receives ? own : transfer.peer}},
                     .is_one_sided = collective_position(engine, group, transfer.peer) == NONE};
    fresh.ends[SIDE_SEND].exchange = fresh.ends[SIDE_RECEIVE].exchange = NONE;
    uint64_t key =
        channel_key(group, fresh.ends[SIDE_SEND].rank_number, fresh.ends[SIDE_RECEIVE].rank_number);
    uint32_t index = map_intern(&state->channels_by_key, key);
    vec_lengthen(&state->channels, index + 1, 0);
    TransferChannel *channel = &state->channels.items[index];
    fresh.sequence = channel->issued[transfer.receives]++;
    if (fresh.sequence == channel->pairings.count) {
        vec_push(&channel->pairings, state->pairings.count);
        vec_push(&state->pairings, fresh);
    }
    return channel->pairings.items[fresh.sequence];
}

uint32_t exchange_issue(Engine *engine, const Stream *stream, TaskId task) {
    const Call *call = call_at(engine, task_at(engine, task)->call);
    VEC(SortedTransfer) sorted = {0};
    for (uint32_t i = 0; i < call_transfer_count(engine->program, call); i++) {
        PeerTransfer transfer = call_transfer(engine->program, call, i);
        vec_push(&sorted,
                 (SortedTransfer){transfer, turn_of(engine, stream, call->object, transfer), i});
    }
    vec_sort(&sorted, compare_turns);
    uint32_t id = engine->calls.exchanges.count;
    Exchange exchange = {.task = task, .next = {NONE, NONE}};
    CollectiveCost cost = communication_cost(&engine->costing.topologies, engine->program,
                                             stream->figures, stream->rank, call);
    bool has_sizes = cost.total_ns > cost.fixed_ns || call->duration_ns == NO_TIME;
    exchange.modelled_ns = has_sizes ? cost.total_ns : 0;
    uint32_t last[SIDE_COUNT] = {NONE, NONE};
    vec_each (i, &sorted) {
        PeerTransfer transfer = sorted.items[i].transfer;
        TransferSide side = transfer.receives ? SIDE_RECEIVE : SIDE_SEND;
        uint32_t pairing = join_pairing(engine, stream, call->object, transfer);
        PairingEnd *end = &pairing_at(engine, pairing)->ends[side];
        *end = (PairingEnd){transfer.bytes, end->rank_number, id, NONE};
        *(last[side] == NONE ? &exchange.next[side]
                             : &pairing_at(engine, last[side])->ends[side].next) = pairing;
        last[side] = pairing;
        uint32_t peer = pairing_at(engine, pairing)->ends[!side].exchange;
        if (pairing_at(engine, pairing)->sequence == 0 && peer < id) {
            peer_check_connect(engine, exchange_at(engine, peer)->task, task);
        }
    }
    vec_push(&engine->calls.exchanges, exchange);
    vec_free(&sorted);
    return id;
}

static Stream *exchange_stream(const Engine *engine, const Exchange *exchange) {
    return stream_at(engine, task_at(engine, exchange->task)->stream);
}

static bool has_turn(const Engine *engine, uint32_t pairing, TransferSide side) {
    uint32_t id = pairing_at(engine, pairing)->ends[side].exchange;
    return id != NONE && exchange_at(engine, id)->is_waiting &&
           exchange_at(engine, id)->next[side] == pairing;
}

bool pairing_has_met(const Engine *engine, uint32_t pairing) {
    return has_turn(engine, pairing, SIDE_SEND) && has_turn(engine, pairing, SIDE_RECEIVE);
}

static bool can_move(const Engine *engine, uint32_t id) {
    const Pairing *pairing = pairing_at(engine, id);
    return pairing->is_one_sided ||
           (pairing_has_met(engine, id) &&
            sizes_agree(pairing->ends[SIDE_SEND].bytes, pairing->ends[SIDE_RECEIVE].bytes));
}

/* The task's duration is divided among its transfers as the cost model divides it. Without sizes
 * to go by, all of it comes after the last peer has. */
static int64_t transfer_duration_ns(const Engine *engine, const Pairing *pairing,
                                    TransferSide side) {
    const Exchange *exchange = exchange_at(engine, pairing->ends[side].exchange);
    const Stream *stream = exchange_stream(engine, exchange);
    if (!exchange->modelled_ns) {
        return 0;
    }
    PeerTransfer transfer = {pairing->ends[!side].rank_number, side == SIDE_RECEIVE,
                             pairing->ends[side].bytes};
    CollectiveShape shape = transfer_shape(engine->program, stream->figures, stream->rank,
                                           call_at(engine, head_entry(stream)->call), transfer);
    return scale64(collective_cost(stream->figures, &shape).total_ns,
                   head_entry(stream)->duration_ns, exchange->modelled_ns);
}

static void finish(Engine *engine, Exchange *exchange, TaskId last_arrival) {
    Stream *stream = exchange_stream(engine, exchange);
    int64_t moved_ns = max64(exchange->free_ns[SIDE_SEND], exchange->free_ns[SIDE_RECEIVE]);
    exchange->is_waiting = false;
    collective_run(engine, stream, last_arrival,
                   max64(moved_ns - engine->now_ns, 0) +
                       (exchange->modelled_ns ? 0 : head_entry(stream)->duration_ns));
}

static void observe_pairing(Engine *engine, const Pairing *pairing) {
    for (TransferSide side = 0; side < SIDE_COUNT && !pairing->is_one_sided; side++) {
        const Exchange *own = exchange_at(engine, pairing->ends[side].exchange);
        const Exchange *peer = exchange_at(engine, pairing->ends[!side].exchange);
        stream_follows(engine, exchange_stream(engine, own), own->task,
                       cause_make(CAUSE_PEER, peer->task));
    }
}

/* Both ends go on to their next transfers, which are added to `due`. */
static void move(Engine *engine, const Pairing *pairing, TaskId last_arrival, Ids *due) {
    int64_t start_ns = engine->now_ns;
    for (TransferSide side = 0; side < SIDE_COUNT; side++) {
        if (pairing->ends[side].exchange != NONE) {
            start_ns =
                max64(start_ns, exchange_at(engine, pairing->ends[side].exchange)->free_ns[side]);
        }
    }
    observe_pairing(engine, pairing);
    for (TransferSide side = 0; side < SIDE_COUNT; side++) {
        const PairingEnd *end = &pairing->ends[side];
        if (end->exchange == NONE) {
            continue;
        }
        Exchange *exchange = exchange_at(engine, end->exchange);
        exchange->free_ns[side] =
            min64(start_ns + transfer_duration_ns(engine, pairing, side), TIME_LIMIT_NS + 1);
        exchange->next[side] = end->next;
        if (end->next != NONE) {
            vec_push(due, end->next);
        } else if (exchange->next[!side] == NONE) {
            finish(engine, exchange, last_arrival);
        }
    }
}

void exchange_arrive(Engine *engine, Stream *stream) {
    Exchange *exchange = exchange_at(engine, head_entry(stream)->link);
    exchange->is_waiting = true;
    Ids due = {0};
    for (TransferSide side = 0; side < SIDE_COUNT; side++) {
        if (exchange->next[side] != NONE) {
            vec_push(&due, exchange->next[side]);
        }
    }
    if (!due.count) {
        finish(engine, exchange, exchange->task);
    }
    while (due.count) {
        uint32_t pairing = vec_pop(&due);
        if (can_move(engine, pairing)) {
            move(engine, pairing_at(engine, pairing), exchange->task, &due);
        }
    }
    vec_free(&due);
}

void exchange_withdraw(Engine *engine, Stream *stream) {
    exchange_at(engine, head_entry(stream)->link)->is_waiting = false;
}

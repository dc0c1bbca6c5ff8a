#include "traces/profile/read/communication.h"

#include "model/base/sorting.h"
#include "sim/analysis/activity.h"

#include <strings.h>

/* A collective and its last piece are rounded separately. */
#define ROUNDING_NS NS_PER_US
/* A notify goes over RDMA as a write of this many bytes. */
enum { NOTIFY_BYTES = 4, INDEX_DIGITS = 3 };

uint64_t group_hash(TextSlice name) {
    uint64_t number = 0;
    uint32_t high = 0;
    uint32_t low = 0;
    bool is_number = true;
    /* The profiler makes its 64 bits from two polynomial hashes of the name. */
    for (size_t i = 0; i < name.length; i++) {
        unsigned char byte = (unsigned char)name.bytes[i];
        is_number = is_number && byte >= '0' && byte <= '9';
        number = number * 10 + byte - '0';
        high = high * 29 + byte;
        low = low * 131 + byte;
    }
    if (is_number) {
        return name.length > INDEX_DIGITS ? number : 0;
    }
    return SLICE_IS(name, "N/A") ? 0 : map_key(high, low);
}

static bool starts_as(TextSlice type, const char *prefix) {
    return type.length >= strlen(prefix) && strncasecmp(type.bytes, prefix, strlen(prefix)) == 0;
}

PieceKind piece_kind(TextSlice type, int64_t bytes) {
    if (starts_as(type, "Notify_Wait") || starts_as(type, "Notify Wait")) {
        return PIECE_WAIT;
    }
    if (starts_as(type, "RDMA")) {
        return bytes > NOTIFY_BYTES ? PIECE_RDMA : PIECE_OTHER;
    }
    return bytes > 0 && !starts_as(type, "Notify") ? PIECE_COPY : PIECE_OTHER;
}

void communication_add_piece(Communication *communication, CollectivePiece piece) {
    if (piece.peer != NONE && piece.peer != piece.position) {
        vec_push(&communication->pieces, piece);
    }
}

typedef struct {
    uint32_t device, track;
    int64_t start_ns;
    uint32_t collective;
} TrackEntry;

typedef VEC(TrackEntry) TrackEntries;

static int compare_entries(const void *left, const void *right) {
    const TrackEntry *a = left;
    const TrackEntry *b = right;
    int order = compare64(a->device, b->device);
    order = order ? order : compare64(a->track, b->track);
    order = order ? order : compare64(a->start_ns, b->start_ns);
    return order ? order : compare64(a->collective, b->collective);
}

/* A group's pieces lie on the threads that follow its own. The 2023 export has one thread for all
 * collectives, after those of the pieces. */
static uint32_t find_collective(const TrackEntries *entries, uint32_t device,
                                const CollectivePiece *piece) {
    TrackEntry key = {device, piece->track, INT64_MAX};
    uint32_t at = vec_count_before(&key, entries, compare_entries);
    at -= at && entries->items[at - 1].device == device;
    if (at == entries->count || entries->items[at].device != device) {
        return NONE;
    }
    /* A first wait may begin before its collective, so a piece goes by where it ends. */
    key = (TrackEntry){device, entries->items[at].track,
                       max64(piece->start_ns, piece->end_ns - ROUNDING_NS), NONE};
    at = vec_count_before(&key, entries, compare_entries);
    const TrackEntry *entry = at ? &entries->items[at - 1] : NULL;
    return entry && entry->device == device && entry->track == key.track ? entry->collective : NONE;
}

static void assign_pieces(Communication *communication, const CapturedCollectives *collectives) {
    TrackEntries entries = {0};
    vec_reserve(&entries, 1);
    vec_each (i, collectives) {
        const CapturedCollective *collective = &collectives->items[i];
        vec_push(&entries,
                 (TrackEntry){collective->device, collective->track, collective->start_ns, i});
    }
    vec_sort(&entries, compare_entries);
    vec_each (i, &communication->pieces) {
        CollectivePiece *piece = &communication->pieces.items[i];
        uint32_t found = find_collective(&entries, piece->device, piece);
        found = found == NONE ? find_collective(&entries, NONE, piece) : found;
        bool is_inside =
            found != NONE && piece->end_ns <= collectives->items[found].end_ns + ROUNDING_NS;
        piece->collective = is_inside ? found : NONE;
    }
    vec_free(&entries);
}

static int compare_pieces(const void *left, const void *right) {
    const CollectivePiece *a = left;
    const CollectivePiece *b = right;
    int order = compare64(a->collective, b->collective);
    order = order ? order : compare64(a->start_ns, b->start_ns);
    order = order ? order : compare64(a->end_ns, b->end_ns);
    order = order ? order : compare64(a->peer, b->peer);
    return order ? order : compare64(a->kind, b->kind);
}

/* An RDMA write only rings a doorbell. Its bytes are in transit during the wait that follows. */
static int64_t measure_transit_ns(CollectivePiece *pieces, uint32_t count) {
    Cover transit = {0};
    Map writing = {0}; /* by peer */
    for (uint32_t i = 0; i < count; i++) {
        CollectivePiece *piece = &pieces[i];
        if (piece->kind == PIECE_RDMA) {
            map_put(&writing, piece->peer, 0);
        } else if (piece->kind == PIECE_WAIT && map_get(&writing, piece->peer) != NONE) {
            map_remove(&writing, piece->peer);
            piece->kind = PIECE_COPY;
        }
        if (piece->kind == PIECE_COPY || piece->kind == PIECE_RDMA) {
            cover_add(&transit, piece->start_ns, piece->end_ns);
        }
    }
    map_free(&writing);
    return transit.length_ns;
}

/* The first wait for a peer ends when that peer arrives. A later one is for the peer's copies, so
 * it shows lateness only if it outlasts all of this rank's own. */
static bool shows_lateness(const CapturedCollective *collective, const CollectivePiece *wait,
                           bool is_first) {
    int64_t excess_ns = wait->end_ns - wait->start_ns - COLLECTIVE_LATENCY_NS;
    return is_first ? excess_ns > 0 : collective->transit_ns && excess_ns > collective->transit_ns;
}

static void sum_up(Communication *communication, CapturedCollective *collective,
                   CollectivePiece *pieces, uint32_t count) {
    Cover waiting = {0};
    Map peers = {0};
    Map arrived = {0};
    collective->position = pieces[0].position;
    collective->first_peer = communication->peers.count;
    collective->transit_ns = measure_transit_ns(pieces, count);
    for (uint32_t i = 0; i < count; i++) {
        CollectivePiece piece = pieces[i];
        piece.start_ns = max64(piece.start_ns, collective->start_ns);
        uint32_t index = collective->first_peer + map_intern(&peers, piece.peer);
        if (index == communication->peers.count) {
            vec_push(&communication->peers, (CollectivePeer){piece.peer});
        }
        CollectivePeer *peer = &communication->peers.items[index];
        peer->done_ns = max64(peer->done_ns, piece.end_ns);
        if (piece.kind == PIECE_WAIT &&
            shows_lateness(collective, &piece, map_get(&arrived, piece.peer) == NONE)) {
            peer->late_ns = min64(peer->late_ns + piece.end_ns - piece.start_ns, TIME_LIMIT_NS);
            cover_add(&waiting, piece.start_ns, piece.end_ns);
        }
        if (piece.kind != PIECE_OTHER) {
            map_put(&arrived, piece.peer, 0);
        }
    }
    collective->peer_count = peers.count;
    collective->waiting_ns = waiting.length_ns;
    map_free(&peers);
    map_free(&arrived);
}

void communication_sum_pieces(Communication *communication, CapturedCollectives *collectives) {
    assign_pieces(communication, collectives);
    vec_sort(&communication->pieces, compare_pieces);
    CollectivePiece *pieces = communication->pieces.items;
    uint32_t count = communication->pieces.count;
    for (uint32_t first = 0, end = 0; first < count && pieces[first].collective != NONE;
         first = end) {
        while (end < count && pieces[end].collective == pieces[first].collective) {
            end++;
        }
        sum_up(communication, &collectives->items[pieces[first].collective], &pieces[first],
               end - first);
    }
    vec_free(&communication->pieces);
}

const DescribedGroup *communication_find_group(const Communication *communication, uint64_t hash) {
    vec_each (i, &communication->groups) {
        if (communication->groups.items[i].hash == hash) {
            return &communication->groups.items[i];
        }
    }
    return NULL;
}

Communication communication_clone(const Communication *communication) {
    Communication copy = {0};
    vec_clone(&copy.peers, &communication->peers);
    vec_clone(&copy.groups, &communication->groups);
    vec_each (i, &copy.groups) {
        vec_clone(&copy.groups.items[i].ranks, &communication->groups.items[i].ranks);
    }
    return copy;
}

void communication_free(Communication *communication) {
    vec_each (i, &communication->groups) {
        vec_free(&communication->groups.items[i].ranks);
    }
    vec_free(&communication->groups);
    vec_free(&communication->pieces);
    vec_free(&communication->peers);
}

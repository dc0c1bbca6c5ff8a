#include "sim/optimize/ordering.h"

void ordering_init(Ordering *ordering, TaskGraph *graph, uint32_t track_count) {
    *ordering = (Ordering){graph};
    vec_lengthen(&ordering->tracks, track_count, 0);
    vec_lengthen(&ordering->host_clock, track_count, 0);
}

void ordering_free(Ordering *ordering) {
    vec_each (i, &ordering->tracks) {
        Track *track = &ordering->tracks.items[i];
        vec_free(&track->nodes);
        vec_free(&track->barriers);
        vec_free(&track->clock);
        vec_free(&track->covered);
        vec_free(&track->pending);
    }
    vec_each (i, &ordering->records) {
        vec_free(&ordering->records.items[i].clock);
        vec_free(&ordering->records.items[i].behind);
    }
    vec_each (i, &ordering->uses) {
        vec_free(&ordering->uses.items[i].readers);
    }
    vec_free(&ordering->tracks);
    vec_free(&ordering->host_clock);
    vec_free(&ordering->records);
    vec_free(&ordering->uses);
    vec_free(&ordering->places);
    map_free(&ordering->records_by_key);
    map_free(&ordering->uses_by_key);
}

static Track *track_at(Ordering *ordering, uint32_t track_id) {
    Track *track = &ordering->tracks.items[track_id];
    vec_lengthen(&track->clock, ordering->tracks.count, 0);
    vec_lengthen(&track->covered, ordering->tracks.count, 0);
    return track;
}

static void merge(Ids *clock, const Ids *other) {
    vec_each (i, other) {
        clock->items[i] = (uint32_t)max64(clock->items[i], other->items[i]);
    }
}

static void add_edge(Ordering *ordering, uint32_t from) {
    TaskGraph *graph = ordering->graph;
    uint32_t to = graph->nodes.count - 1;
    if (from == NONE || from == to) {
        return;
    }
    NodePlace *place = &ordering->places.items[from];
    if (place->last_successor != to &&
        place->position >= ordering->host_clock.items[place->track]) {
        place->last_successor = to;
        vec_push(&graph->predecessors, from);
        graph->nodes.items[to].predecessor_count++;
    }
}

static void add_edges_from_all(Ordering *ordering, Track *track) {
    vec_each (t, &ordering->tracks) {
        uint32_t first = (uint32_t)max64(track->covered.items[t], ordering->host_clock.items[t]);
        for (uint32_t position = first; position < track->clock.items[t]; position++) {
            add_edge(ordering, ordering->tracks.items[t].nodes.items[position]);
        }
    }
}

void ordering_queue(Ordering *ordering, uint32_t track_id, OrderKind kind) {
    Track *track = track_at(ordering, track_id);
    uint32_t node = ordering->graph->nodes.count - 1;
    vec_lengthen(&ordering->places, node + 1, 0);
    ordering->places.items[node] = (NodePlace){track_id, track->nodes.count, NONE};
    if (kind == ORDER_BY_BUFFERS) {
        vec_each (t, &ordering->tracks) {
            uint32_t count = track->clock.items[t];
            add_edge(ordering, count ? ordering->tracks.items[t].barriers.items[count - 1] : NONE);
        }
    } else {
        add_edges_from_all(ordering, track);
        merge(&track->covered, &track->clock);
    }
    /* A record that stays is no task, so what the waits are for is passed on beyond it. */
    while (kind != ORDER_AFTER_ALL && track->pending.count) {
        add_edge(ordering, vec_pop(&track->pending));
    }
    uint32_t barrier = track->barriers.count ? *vec_last(&track->barriers) : NONE;
    vec_push(&track->barriers, kind == ORDER_AMONG_ALL ? node : barrier);
    vec_push(&track->nodes, node);
    track->clock.items[track_id] = track->nodes.count;
}

void ordering_access(Ordering *ordering, uint64_t key, bool writes) {
    uint32_t node = ordering->graph->nodes.count - 1;
    if (map_get(&ordering->uses_by_key, key) == NONE) {
        map_put(&ordering->uses_by_key, key, ordering->uses.count);
        vec_push(&ordering->uses, (BufferUse){NONE});
    }
    BufferUse *use = &ordering->uses.items[map_get(&ordering->uses_by_key, key)];
    add_edge(ordering, use->writer);
    if (!writes) {
        vec_push(&use->readers, node);
        return;
    }
    while (use->readers.count) {
        add_edge(ordering, vec_pop(&use->readers));
    }
    use->writer = node;
}

void ordering_record(Ordering *ordering, uint32_t track_id, uint64_t key) {
    const Track *track = track_at(ordering, track_id);
    RecordPoint point = {0};
    vec_clone(&point.clock, &track->clock);
    vec_clone(&point.behind, &track->pending);
    if (track->nodes.count) {
        vec_push(&point.behind, *vec_last(&track->nodes));
    }
    map_put(&ordering->records_by_key, key, ordering->records.count);
    vec_push(&ordering->records, point);
}

void ordering_wait(Ordering *ordering, uint32_t track_id, uint64_t key) {
    uint32_t record = map_get(&ordering->records_by_key, key);
    if (record == NONE) {
        return;
    }
    const RecordPoint *point = &ordering->records.items[record];
    Track *track = track_at(ordering, track_id);
    vec_each (i, &point->behind) {
        const NodePlace *place = &ordering->places.items[point->behind.items[i]];
        if (place->position >= track->clock.items[place->track]) {
            vec_push(&track->pending, point->behind.items[i]);
        }
    }
    merge(&track->clock, &point->clock);
}

void ordering_sync_track(Ordering *ordering, uint32_t track_id, bool with_edges) {
    Track *track = track_at(ordering, track_id);
    if (with_edges) {
        add_edges_from_all(ordering, track);
    }
    merge(&ordering->host_clock, &track->clock);
}

void ordering_sync_record(Ordering *ordering, uint64_t key) {
    uint32_t record = map_get(&ordering->records_by_key, key);
    if (record != NONE) {
        merge(&ordering->host_clock, &ordering->records.items[record].clock);
    }
}

bool ordering_is_drained(const Ordering *ordering) {
    vec_each (t, &ordering->tracks) {
        if (ordering->host_clock.items[t] < ordering->tracks.items[t].nodes.count) {
            return false;
        }
    }
    return true;
}

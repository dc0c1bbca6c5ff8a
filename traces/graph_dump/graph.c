#include "traces/graph_dump/graph.h"

#include "traces/graph_dump/communication.h"
#include "traces/profile/read/vocabulary.h"

#include <string.h>

/* Found in the type, in any letter case. The first match counts. */
static const struct {
    const char *part;
    CallOp op;
    SignalKind kind;
} SYNC_TYPES[] = {
    {"NOTIFY_RECORD", OP_NOTIFY_RECORD, SIGNAL_NOTIFY},
    {"NOTIFY_WAIT", OP_NOTIFY_WAIT, SIGNAL_NOTIFY},
    {"EVENT_RECORD", OP_RECORD, SIGNAL_EVENT},
    {"EVENT_WAIT", OP_WAIT, SIGNAL_EVENT},
    {"EVENT_RESET", OP_RESET, SIGNAL_EVENT},
    {"CAPTURE_RECORD", OP_RECORD, SIGNAL_ADDRESS},
    {"CAPTURE_WAIT", OP_WAIT, SIGNAL_ADDRESS},
    {"CAPTURE_RESET", OP_RESET, SIGNAL_ADDRESS},
    {"MEM_WRITE_VALUE", OP_RECORD, SIGNAL_ADDRESS},
    {"MEM_WAIT_VALUE", OP_WAIT, SIGNAL_ADDRESS},
};

/* The numbers at the end of a name: "7" in EVENT_WAIT_7, and "7_2" in EVENT_WAIT_7_2. */
static const char *signal_name(const char *task_name) {
    const char *suffix = task_name + strlen(task_name);
    while (suffix > task_name && strchr("0123456789_", suffix[-1])) {
        suffix--;
    }
    return *suffix == '_' ? suffix + strspn(suffix, "_") : "";
}

static uint32_t find_signal(DumpedGraph *graph, SignalKind kind, Name name) {
    uint32_t index = map_get(&graph->signals_by_name, map_key(kind, name));
    if (index == NONE) {
        index = graph->signals.count;
        map_put(&graph->signals_by_name, map_key(kind, name), index);
        vec_push(&graph->signals, (GraphSignal){name, kind, .first_wait = NONE, .last_wait = NONE});
    }
    return index;
}

static void attach_signal(DumpedGraph *graph, GraphTask *task, SignalKind kind, Names *names) {
    const char *type = names_text(names, task->dumped.type);
    const char *name = signal_name(names_text(names, task->dumped.name));
    bool waits = task->op == OP_WAIT || task->op == OP_NOTIFY_WAIT;
    if (!*name) {
        graph->unnamed_external_waits += waits;
        return;
    }
    task->signal = find_signal(graph, kind, names_add(names, name));
    GraphSignal *signal = &graph->signals.items[task->signal];
    signal->is_marked_external |= strcasestr(type, "EXTERNAL") != NULL;
    /* The dump does not give the value written. After the stream's own wait, it clears the word. */
    if (strcasestr(type, "MEM_WRITE_VALUE") && signal->last_wait != NONE &&
        graph->tasks.items[signal->last_wait].lane == task->lane) {
        task->op = OP_RESET;
    }
    if (waits) {
        signal->first_wait = signal->first_wait == NONE ? graph->tasks.count : signal->first_wait;
        signal->last_wait = graph->tasks.count;
    } else {
        ++*(task->op == OP_RESET ? &signal->reset_count : &signal->record_count);
    }
}

/* A mixed kernel takes vector cores with each cube core: two, unless the dump says otherwise. */
static void count_cores(DumpedGraph *graph, GraphTask *task, RowType type, const char *type_name) {
    enum { MOST_CORES = 1 << 16, USUAL_VECTORS_PER_BLOCK = 2 };
    uint32_t blocks = (uint32_t)min64(task->dumped.blocks, MOST_CORES);
    uint32_t ratio = task->dumped.vectors_per_block;
    if (type == ROW_VECTOR || strcasestr(type_name, "MIX_AIV")) {
        task->vector_cores = blocks;
    } else {
        task->cube_cores = blocks;
        task->vector_cores =
            type == ROW_MIX
                ? blocks * (ratio > USUAL_VECTORS_PER_BLOCK ? USUAL_VECTORS_PER_BLOCK : ratio)
                : 0;
    }
    GraphLane *lane = &graph->lanes.items[task->lane];
    lane->most_cube_cores = (uint32_t)max64(lane->most_cube_cores, task->cube_cores);
    lane->most_vector_cores = (uint32_t)max64(lane->most_vector_cores, task->vector_cores);
}

static void classify(DumpedGraph *graph, GraphTask *task, Names *names) {
    const char *type = names_text(names, task->dumped.type);
    const char *name = names_text(names, task->dumped.name);
    for (size_t i = 0; i < COUNT_OF(SYNC_TYPES); i++) {
        if (strcasestr(type, SYNC_TYPES[i].part)) {
            task->op = SYNC_TYPES[i].op;
            attach_signal(graph, task, SYNC_TYPES[i].kind, names);
            task->kind = call_task_kind(&(Call){.op = (uint8_t)task->op});
            return;
        }
    }
    RowType row_type = row_type_of(type, type);
    task->kind = row_task_kind(row_type);
    if (task->dumped.activated_stream != NONE && strcasestr(type, "STREAM_ACTIVE")) {
        task->op = OP_ACTIVATE_STREAM;
    } else if (row_is_core_kernel(row_type) &&
               (task->dumped.is_marked_communication || kernel_name_communicates(name))) {
        graph->lanes.items[task->lane].communicates = true;
        if (task->dumped.blocks == NONE) {
            graph->unsized_line = task->dumped.line;
            return;
        }
        task->op = OP_COLLECTIVE;
        task->kind = TASK_COLLECTIVE;
        count_cores(graph, task, row_type, type);
    } else if (strcasestr(type, "SWITCH") || strcasestr(type, "GOTO") ||
               strcasestr(type, "CONDITION")) {
        graph->branch_line = task->dumped.line;
    }
}

void dumped_graph_add_task(DumpedGraph *graph, DumpedTask dumped, Names *names) {
    GraphTask task = {dumped, OP_LAUNCH, .lane = map_get(&graph->lanes_by_id, dumped.stream),
                      .signal = NONE};
    if (task.lane == NONE) {
        task.lane = graph->lanes.count;
        map_put(&graph->lanes_by_id, dumped.stream, task.lane);
        vec_push(&graph->lanes, (GraphLane){dumped.stream});
    }
    classify(graph, &task, names);
    vec_push(&graph->tasks, task);
}

/* What cannot be replayed becomes a task that just passes: a wait whose record is outside the graph
 * must not hang. If every stream is activated by another, the first is taken to start the graph. */
void dumped_graph_settle(DumpedGraph *graph) {
    uint32_t activated = 0;
    vec_each (i, &graph->tasks) {
        GraphTask *task = &graph->tasks.items[i];
        if (task->op == OP_ACTIVATE_STREAM) {
            uint32_t lane = map_get(&graph->lanes_by_id, task->dumped.activated_stream);
            if (lane == NONE || lane == task->lane) {
                task->op = OP_LAUNCH;
            } else if (!graph->lanes.items[lane].is_activated) {
                graph->lanes.items[lane].is_activated = true;
                activated++;
            }
        } else if (task->op != OP_COLLECTIVE &&
                   (task->signal == NONE ||
                    !signal_is_internal(&graph->signals.items[task->signal]))) {
            task->op = OP_LAUNCH;
        }
    }
    if (activated == graph->lanes.count) {
        graph->lanes.items[0].is_activated = false;
    }
}

void dumped_graph_free(DumpedGraph *graph) {
    vec_free(&graph->tasks);
    vec_free(&graph->lanes);
    vec_free(&graph->signals);
    map_free(&graph->lanes_by_id);
    map_free(&graph->signals_by_name);
}

bool dumped_graph_may_run_out_of_cores(const DumpedGraph *graph, const Device *device) {
    int64_t cube = 0;
    int64_t vector = 0;
    uint32_t lanes = 0;
    vec_each (i, &graph->lanes) {
        const GraphLane *lane = &graph->lanes.items[i];
        cube += lane->most_cube_cores;
        vector += lane->most_vector_cores;
        lanes += lane->most_cube_cores || lane->most_vector_cores;
    }
    return lanes > 1 && (cube > device->figures[FIGURE_CUBE_CORES] ||
                         vector > device->figures[FIGURE_VECTOR_CORES]);
}

uint32_t dumped_graph_count_event_ids(const DumpedGraph *graph, const Names *names, Map *shared) {
    Map own = {0};
    vec_each (i, &graph->signals) {
        const GraphSignal *signal = &graph->signals.items[i];
        /* An id has 16 bits, so a larger number is the address of a software event. */
        uint64_t id = strtoull(names_text(names, signal->name), NULL, 10);
        if (signal->kind == SIGNAL_EVENT && id <= UINT16_MAX) {
            map_put(signal_is_internal(signal) ? &own : shared, id, 0);
        }
    }
    uint32_t count = own.count;
    map_free(&own);
    return count;
}

#include "traces/profile/read/host_tables.h"

enum {
    API_RUNTIME = 5000,
    API_HCCL = 5500,
    API_NODE = 10000,
    API_MODEL = 15000,
    API_TORCH_OPERATOR = 50001,
    API_TORCH_QUEUE = 50002,
    API_PYTHON_TRACE = 50003
};

typedef struct {
    Capture *capture;
    Names *names;
    Map host_kinds; /* by level and string, so that each is examined once */
    Map connections;
    VEC(Text) stacks;
    Map stacks_by_id;
} HostTables;

/* The first three columns are the start, the end and the thread. */
static HostCall call_at(HostTables *tables, const DatabaseRow *row) {
    return (HostCall){.start_ns = integer_at(row, 0),
                      .end_ns = integer_at(row, 1),
                      .thread = capture_thread(tables->capture, (uint32_t)integer_at(row, 2)),
                      .connection = NONE};
}

static void read_runtime_call(void *context, const DatabaseRow *row) {
    HostTables *tables = context;
    int64_t type = integer_at(row, 5);
    HostLevel level = type == API_NODE      ? LEVEL_NODE
                      : type == API_MODEL   ? LEVEL_MODEL
                      : type == API_HCCL    ? LEVEL_HCCL
                      : type == API_RUNTIME ? LEVEL_RUNTIME
                                            : LEVEL_ACL;
    uint64_t key = map_key(level, id_at(row, 3));
    uint32_t kind = map_get(&tables->host_kinds, key);
    if (kind == NONE) {
        kind = host_kind_of(level, string_at(row, 3));
        map_put(&tables->host_kinds, key, kind);
    }
    HostCall call = call_at(tables, row);
    call.kind = (uint8_t)kind;
    call.connection = id_at(row, 4);
    capture_add_call(tables->capture, call);
}

static void read_connection(void *context, const DatabaseRow *row) {
    HostTables *tables = context;
    if (id_at(row, 1) != NONE) {
        map_put(&tables->connections, (uint64_t)integer_at(row, 0), id_at(row, 1));
    }
}

/* The exporter writes a stack's frames in order, innermost first. */
static void read_frame(void *context, const DatabaseRow *row) {
    HostTables *tables = context;
    uint32_t index = map_intern(&tables->stacks_by_id, (uint64_t)integer_at(row, 0));
    vec_lengthen(&tables->stacks, index + 1, 0);
    text_printf(&tables->stacks.items[index], "%s;", string_at(row, 1));
}

/* The fourth column is the name. */
static FrameworkRecord record_of(HostCall call, FrameworkSource source, const DatabaseRow *row) {
    return (FrameworkRecord){.source = source,
                             .start_ns = call.start_ns,
                             .end_ns = call.end_ns,
                             .thread = call.thread,
                             .name = slice_at(row, 3),
                             .input_shapes = {"", 0},
                             .stack = {"", 0},
                             .sequence = -1};
}

static void add_torch_event(HostTables *tables, FrameworkRecord record, const DatabaseRow *row) {
    record.sequence = integer_at(row, 6);
    record.forward_thread = integer_at(row, 7);
    record.input_shapes = slice_at(row, 8);
    uint32_t stack = map_get(&tables->stacks_by_id, (uint64_t)integer_at(row, 9));
    if (stack != NONE) {
        const Text *text = &tables->stacks.items[stack];
        record.stack = (TextSlice){text->bytes, text->length};
    }
    framework_add(&tables->capture->framework, tables->names, &record);
}

static void read_torch_call(void *context, const DatabaseRow *row) {
    HostTables *tables = context;
    Capture *capture = tables->capture;
    const char *name = string_at(row, 3);
    HostCall call = call_at(tables, row);
    uint32_t connection = map_get(&tables->connections, (uint64_t)integer_at(row, 4));
    int64_t type = integer_at(row, 5);
    if (type == API_TORCH_QUEUE) {
        call.kind = string_starts_with(name, "Enqueue") ? HOST_ENQUEUE : HOST_DEQUEUE;
        call.queued_kind = (uint8_t)queued_kind_of(name, strlen(name));
        call.connection = connection;
        capture_add_call(capture, call);
        return;
    }
    if (type < 0 || type == API_TORCH_OPERATOR || type == API_PYTHON_TRACE) {
        FrameworkSource source = type == API_PYTHON_TRACE ? FROM_PYTHON : FROM_OPERATOR;
        add_torch_event(tables, record_of(call, source, row), row);
    }
    if (torch_operator_may_sync(name)) {
        call.kind = HOST_MAY_SYNC;
        capture_add_call(capture, call);
    } else {
        capture_add_marks(capture, call.thread, call.start_ns, call.end_ns);
    }
    if (connection != NONE) {
        vec_push(&capture->operator_flows, (FlowEnd){connection, call.start_ns, call.thread});
    }
}

static void read_marked_range(void *context, const DatabaseRow *row) {
    HostTables *tables = context;
    FrameworkRecord record = record_of(call_at(tables, row), FROM_MARKED_RANGE, row);
    framework_add(&tables->capture->framework, tables->names, &record);
}

static void read_step(void *context, const DatabaseRow *row) {
    HostTables *tables = context;
    step_marks_add(&tables->capture->framework.host_steps, integer_at(row, 0), integer_at(row, 1),
                   integer_at(row, 2));
}

/* In the order they are needed. */
static const DatabaseTable TABLES[] = {
    {"CANN_API", "startNs endNs globalTid name connectionId type", 4, read_runtime_call},
    {"CONNECTION_IDS", "id connectionId", 2, read_connection},
    {"PYTORCH_CALLCHAINS", "id stack", 0, read_frame},
    {"PYTORCH_API",
     "startNs endNs globalTid name connectionId type sequenceNumber fwdThreadId inputShapes "
     "callchainId",
     4, read_torch_call},
    {"MSTX_EVENTS", "startNs endNs globalTid message", 0, read_marked_range},
    {"STEP_TIME", "id startNs endNs", 0, read_step},
    {NULL},
};

bool host_tables_read(const ProfileDatabase *database, Capture *capture, Names *names,
                      Error *error) {
    HostTables tables = {capture, names};
    bool ok = profile_database_read_tables(database, TABLES, &tables, NULL, error);
    vec_each (i, &tables.stacks) {
        text_free(&tables.stacks.items[i]);
    }
    vec_free(&tables.stacks);
    map_free(&tables.stacks_by_id);
    map_free(&tables.connections);
    map_free(&tables.host_kinds);
    return ok;
}

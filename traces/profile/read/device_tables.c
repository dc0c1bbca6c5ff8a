#include "traces/profile/read/device_tables.h"

#include "traces/profile/read/group_files.h"

enum { COPY_TO_DEVICE = 1, COPY_TO_HOST = 2, COPY_ON_DEVICE = 3 };

typedef struct {
    Name name;
    uint32_t detail;
    RowType type; /* ROW_OTHER or ROW_UNKNOWN if it tells nothing */
    PipeRatios pipes;
} TaskInfo;

typedef struct {
    Capture *capture;
    Map element_sizes;
    Map names, row_types, pipe_sorts; /* by string, so that each is examined once */
    VEC(TaskInfo) infos;
    Map infos_by_task;
    VEC(CollectivePiece) pieces; /* without their times, which are their tasks' */
    Map pieces_by_task;
} DeviceTables;

/* Shapes and their like are stored in quotes, or as N/A. */
static Name name_at(DeviceTables *tables, const DatabaseRow *row, int column) {
    uint64_t key = (uint64_t)integer_at(row, column);
    Name name = map_get(&tables->names, key);
    if (name != NONE) {
        return name;
    }
    const char *text = string_at(row, column);
    size_t length = string_equal(text, "N/A") ? 0 : strlen(text);
    size_t quoted = length >= 2 && text[0] == '"' && text[length - 1] == '"';
    name = names_add_bytes(&tables->capture->program->names, text + quoted, length - 2 * quoted);
    map_put(&tables->names, key, name);
    return name;
}

static RowType row_type_at(DeviceTables *tables, const DatabaseRow *row, int column) {
    uint64_t key = (uint64_t)integer_at(row, column);
    uint32_t type = map_get(&tables->row_types, key);
    if (type == NONE) {
        type = row_type_of(string_at(row, column), "");
        map_put(&tables->row_types, key, type);
    }
    return (RowType)type;
}

static void read_element_size(void *context, const DatabaseRow *row) {
    DeviceTables *tables = context;
    map_put(&tables->element_sizes, (uint64_t)integer_at(row, 0),
            (uint32_t)collective_element_bytes(text_at(row, 1)));
}

static void add_info(DeviceTables *tables, const DatabaseRow *row, TaskInfo info) {
    map_put(&tables->infos_by_task, (uint64_t)integer_at(row, 0), tables->infos.count);
    vec_push(&tables->infos, info);
}

static void read_kernel_info(void *context, const DatabaseRow *row) {
    DeviceTables *tables = context;
    Operator description = {.type = name_at(tables, row, 3),
                            .input_shapes = name_at(tables, row, 4),
                            .input_dtypes = name_at(tables, row, 5),
                            .input_formats = name_at(tables, row, 6),
                            .output_shapes = name_at(tables, row, 7),
                            .output_dtypes = name_at(tables, row, 8),
                            .output_formats = name_at(tables, row, 9)};
    description.blocks = (uint32_t)max64(max64(integer_at(row, 10), integer_at(row, 11)), 0);
    description.mix_blocks = (uint32_t)max64(max64(integer_at(row, 12), integer_at(row, 13)), 0);
    RowType type = row_type_at(tables, row, 2);
    description.core = row_core_kind(type);
    uint32_t detail = description.type || description.core
                          ? program_add_operator(tables->capture->program, description)
                          : NONE;
    add_info(tables, row, (TaskInfo){name_at(tables, row, 1), detail, type});
}

static void read_expanding_kernel(void *context, const DatabaseRow *row) {
    DeviceTables *tables = context;
    add_info(tables, row, (TaskInfo){name_at(tables, row, 1), NONE, ROW_AI_CPU});
}

static void read_counter(void *context, const DatabaseRow *row) {
    DeviceTables *tables = context;
    uint32_t info = map_get(&tables->infos_by_task, (uint64_t)integer_at(row, 0));
    uint64_t key = (uint64_t)integer_at(row, 1);
    uint32_t sort = map_get(&tables->pipe_sorts, key);
    if (sort == NONE) {
        sort = pipe_sort_of(string_at(row, 1));
        map_put(&tables->pipe_sorts, key, sort);
    }
    if (info != NONE) {
        pipe_ratios_add(&tables->infos.items[info].pipes, (PipeSort)sort,
                        sqlite3_value_double(row->values[2]));
    }
}

static void read_copy_info(void *context, const DatabaseRow *row) {
    DeviceTables *tables = context;
    int64_t direction = integer_at(row, 2);
    RowType type = direction == COPY_ON_DEVICE                                ? ROW_DEVICE_COPY
                   : direction == COPY_TO_DEVICE || direction == COPY_TO_HOST ? ROW_HOST_COPY
                                                                              : ROW_COPY;
    add_info(tables, row,
             (TaskInfo){0, capture_copy_size(tables->capture, integer_at(row, 1)), type});
}

static void apply_info(const TaskInfo *info, CapturedTask *task) {
    task->name = info->name;
    task->pipes = info->pipes;
    if (row_is_copy(info->type) != row_is_copy(task->type)) {
        return;
    }
    if (row_is_kernel(info->type) || row_is_copy(info->type)) {
        task->type = (uint8_t)info->type;
    } else if ((task->type == ROW_OTHER || task->type == ROW_UNKNOWN) && info->name) {
        task->type = ROW_CORE;
    }
    task->detail = row_is_kernel(task->type) || row_is_copy(task->type) ? info->detail : NONE;
}

static void read_task(void *context, const DatabaseRow *row) {
    DeviceTables *tables = context;
    Capture *capture = tables->capture;
    uint32_t model = id_at(row, 7);
    uint64_t global_id = (uint64_t)integer_at(row, 9);
    CapturedTask task = {.start_ns = integer_at(row, 0),
                         .end_ns = integer_at(row, 1),
                         .stream = capture_stream(capture, id_at(row, 4), id_at(row, 2)),
                         .type = (uint8_t)row_type_at(tables, row, 3),
                         .task_id = id_at(row, 5),
                         .flags = capture_row_flags(id_at(row, 6), model),
                         .model = (uint16_t)model,
                         .connection = id_at(row, 8),
                         .detail = NONE};
    uint32_t info = map_get(&tables->infos_by_task, global_id);
    if (info != NONE) {
        apply_info(&tables->infos.items[info], &task);
    }
    task.name = task.name ? task.name : name_at(tables, row, 3);
    if (task.type == ROW_UNKNOWN) {
        task.detail = task.name ? task.name : names_add(&capture->program->names, "N/A");
    }
    capture_add_row(capture, task);
    uint32_t known = map_get(&tables->pieces_by_task, global_id);
    if (known != NONE && capture_times_are_sane(task.start_ns, task.end_ns)) {
        CollectivePiece piece = tables->pieces.items[known];
        piece.start_ns = task.start_ns;
        piece.end_ns = task.end_ns;
        piece.device = id_at(row, 4);
        communication_add_piece(&capture->communication, piece);
    }
}

static void read_collective(void *context, const DatabaseRow *row) {
    DeviceTables *tables = context;
    uint32_t element_bytes = map_get(&tables->element_sizes, (uint64_t)integer_at(row, 6));
    CapturedCollective collective = {
        .start_ns = integer_at(row, 0),
        .end_ns = integer_at(row, 1),
        .name = name_at(tables, row, 2),
        .connection = id_at(row, 3),
        .device = id_at(row, 4),
        .track = id_at(row, 8),
        .group = group_hash(slice_at(row, 8)),
        .group_size = id_at(row, 7) == NONE ? 0 : id_at(row, 7),
        .position = NONE,
        .bytes =
            element_bytes == NONE ? 0 : scale64(max64(integer_at(row, 5), 0), element_bytes, 1)};
    if (capture_times_are_sane(collective.start_ns, collective.end_ns)) {
        vec_push(&tables->capture->collectives, collective);
    }
    capture_note_job_size(tables->capture, id_at(row, 7));
}

static void read_piece(void *context, const DatabaseRow *row) {
    DeviceTables *tables = context;
    CollectivePiece piece = {.track = id_at(row, 2),
                             .position = id_at(row, 3),
                             .peer = id_at(row, 4),
                             .kind = piece_kind(slice_at(row, 1), integer_at(row, 5))};
    capture_note_job_size(tables->capture, piece.peer + 1);
    if (piece.peer != NONE && integer_at(row, 0) >= 0) {
        map_put(&tables->pieces_by_task, (uint64_t)integer_at(row, 0), tables->pieces.count);
        vec_push(&tables->pieces, piece);
    }
}

static void read_metadata(void *context, const DatabaseRow *row) {
    DeviceTables *tables = context;
    if (string_equal(text_at(row, 0), "parallel_group_info")) {
        read_described_groups(tables->capture, row->database->path, text_at(row, 1));
    }
}

static void read_rank(void *context, const DatabaseRow *row) {
    DeviceTables *tables = context;
    tables->capture->rank_id = id_at(row, 0);
}

static void read_chip(void *context, const DatabaseRow *row) {
    DeviceTables *tables = context;
    capture_note_chip(tables->capture, text_at(row, 0));
}

/* In the order they are needed. */
static const DatabaseTable TABLES[] = {
    {"ENUM_HCCL_DATA_TYPE", "id name", 0, read_element_size},
    {"COMPUTE_TASK_INFO",
     "globalTaskId name taskType opType inputShapes inputDataTypes inputFormats outputShapes "
     "outputDataTypes outputFormats blockDim blockNum mixBlockDim mixBlockNum",
     1, read_kernel_info},
    {"COMMUNICATION_SCHEDULE_TASK_INFO", "globalTaskId name", 1, read_expanding_kernel},
    {"TASK_PMU_INFO", "globalTaskId name value", 0, read_counter},
    {"MEMCPY_INFO", "globalTaskId size memcpyOperation", 1, read_copy_info},
    {"COMMUNICATION_TASK_INFO", "globalTaskId taskType groupName srcRank dstRank size", 0,
     read_piece},
    {"TASK",
     "startNs endNs streamId taskType deviceId taskId contextId modelId connectionId globalTaskId",
     4, read_task},
    {"COMMUNICATION_OP",
     "startNs endNs opName connectionId deviceId count dataType rankSize groupName", 3,
     read_collective},
    {"META_DATA", "name value", 0, read_metadata},
    {"RANK_DEVICE_MAP", "rankId", 0, read_rank},
    {"NPU_INFO", "name", 0, read_chip},
    {NULL},
};

bool device_tables_read(const ProfileDatabase *database, Capture *capture, Progress *progress,
                        Error *error) {
    DeviceTables tables = {capture};
    bool ok = profile_database_read_tables(database, TABLES, &tables, progress, error);
    map_free(&tables.element_sizes);
    map_free(&tables.names);
    map_free(&tables.row_types);
    map_free(&tables.pipe_sorts);
    vec_free(&tables.infos);
    map_free(&tables.infos_by_task);
    vec_free(&tables.pieces);
    map_free(&tables.pieces_by_task);
    communication_sum_pieces(&capture->communication, &capture->collectives);
    return ok;
}

/* A lane is one process (pid) of the timeline. Its name may come after its events, or never if the
 * file is cut off. So each event is classified by its own fields, and at the end the events are
 * dropped whose lane has turned out to hold something else. */
#include "traces/profile/read/timeline.h"

#include "model/base/text.h"
#include "model/base/units.h"
#include "traces/profile/read/event_stream.h"

/* A pid ends in five bits of device number. */
enum { DEVICE_MASK = 31 };

typedef enum { LANE_UNNAMED, LANE_DEVICE, LANE_HOST, LANE_COLLECTIVES, LANE_OTHER } LaneRole;

typedef struct {
    int64_t pid;
    LaneRole role;
} ProcessLane;

/* The class of a name, kept so that each name is classified only once. */
typedef struct {
    bool is_classified, is_vague;
    uint8_t meaning; /* a RowType or a HostKind */
} NameClass;

typedef struct {
    Names names;
    VEC(NameClass) classes;
} NameClasses;

typedef struct {
    Capture *capture;
    VEC(ProcessLane) lanes;
    Map lanes_by_pid, tracks;
    Numbers groups_by_track; /* the hash of the group that a thread is named after, or 0 */
    NameClasses task_types, call_names, operator_names;
    Ids types_by_name; /* for rows whose type is vague */
} TimelineReader;

/* The text's value if it is a whole number of up to 18 digits, or else -1. */
static inline int64_t whole_number(TextSlice text) {
    if (text.length == 0 || text.length > 18) {
        return -1;
    }
    int64_t value = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] < '0' || text.bytes[i] > '9') {
            return -1;
        }
        value = value * 10 + (text.bytes[i] - '0');
    }
    return value;
}

static int64_t integer_field(const TraceEvent *event, Field field) {
    TextSlice text = event_field(event, field);
    /* A tool that passed the file through floating point writes 12 as 12.0. */
    if (text.length > 2 && memcmp(text.bytes + text.length - 2, ".0", 2) == 0) {
        text.length -= 2;
    }
    return whole_number(text);
}

static uint32_t id_field(const TraceEvent *event, Field field) {
    return capture_id(integer_field(event, field));
}

static bool time_field(const TraceEvent *event, Field field, int64_t *time_ns) {
    TextSlice text = event_field(event, field);
    /* Nearly every time has exactly three decimals, and can skip the general parser. */
    if (text.length > 4 && text.bytes[text.length - 4] == '.') {
        int64_t whole_us = whole_number((TextSlice){text.bytes, text.length - 4});
        int64_t part_ns = whole_number((TextSlice){text.bytes + text.length - 3, 3});
        if (whole_us >= 0 && part_ns >= 0 && whole_us < INT64_MAX / NS_PER_US) {
            *time_ns = whole_us * NS_PER_US + part_ns;
            return true;
        }
    }
    return text.length && decimal_parse(text.bytes, text.length, 3, time_ns) == text.length;
}

static const char *read_interval(const TraceEvent *event, int64_t *start_ns, int64_t *end_ns) {
    int64_t duration_ns = 0;
    if (!time_field(event, FIELD_TS, start_ns)) {
        return "an event's \"ts\" is missing or is not a time in microseconds";
    }
    if (!time_field(event, FIELD_DUR, &duration_ns) ||
        __builtin_add_overflow(*start_ns, duration_ns, end_ns)) {
        return "an event's \"dur\" is missing or is not a time in microseconds";
    }
    return NULL;
}

static uint32_t lane_of(TimelineReader *timeline, const TraceEvent *event) {
    int64_t pid = integer_field(event, FIELD_PID);
    uint32_t lane = map_intern(&timeline->lanes_by_pid, (uint64_t)pid);
    if (lane == timeline->lanes.count) {
        vec_push(&timeline->lanes, (ProcessLane){.pid = pid});
    }
    return lane;
}

static uint32_t track_of(TimelineReader *timeline, uint32_t lane, const TraceEvent *event) {
    return map_intern(&timeline->tracks, map_key(lane, id_field(event, FIELD_TID)));
}

static uint32_t thread_of(TimelineReader *timeline, const TraceEvent *event) {
    return capture_thread(timeline->capture, id_field(event, FIELD_TID));
}

static Name name_of(TimelineReader *timeline, const TraceEvent *event) {
    TextSlice name = event_field(event, FIELD_NAME);
    return names_add_bytes(&timeline->capture->program->names, name.bytes, name.length);
}

static NameClass *find_class(NameClasses *known, TextSlice slice, const char **text) {
    Name name = names_add_bytes(&known->names, slice.bytes, slice.length);
    if (name >= known->classes.count) {
        vec_lengthen(&known->classes, name + 1, 0);
    }
    *text = names_text(&known->names, name);
    return &known->classes.items[name];
}

static RowType classify_row(TimelineReader *timeline, const TraceEvent *event, Name name) {
    const char *type = NULL;
    NameClass *class =
        find_class(&timeline->task_types, event_field(event, FIELD_TASK_TYPE), &type);
    if (!class->is_classified) {
        *class = (NameClass){true, row_type_is_vague(type), (uint8_t)row_type_of(type, "")};
    }
    if (!class->is_vague) {
        return class->meaning;
    }
    if (class->meaning != ROW_OTHER) {
        return row_type_of(type, program_text(timeline->capture->program, name));
    }
    vec_lengthen(&timeline->types_by_name, name + 1, 0xff);
    uint32_t *known = &timeline->types_by_name.items[name];
    if (*known == NONE) {
        *known = row_type_of(type, program_text(timeline->capture->program, name));
    }
    return (RowType)*known;
}

/* Where the type says nothing, the row's name stands for it. */
static Name unknown_type_of(TimelineReader *timeline, const TraceEvent *event, Name name) {
    const char *type = NULL;
    bool is_vague =
        find_class(&timeline->task_types, event_field(event, FIELD_TASK_TYPE), &type)->is_vague;
    return is_vague && name ? name
                            : names_add(&timeline->capture->program->names, *type ? type : "N/A");
}

static const char *take_row(TimelineReader *timeline, uint32_t lane, const TraceEvent *event) {
    Capture *capture = timeline->capture;
    CapturedTask row = {
        .name = name_of(timeline, event),
        .connection = id_field(event, FIELD_CONNECTION),
        .task_id = id_field(event, FIELD_TASK_ID),
        .model = (uint16_t)id_field(event, FIELD_MODEL),
        .flags = capture_row_flags(id_field(event, FIELD_SUBTASK), id_field(event, FIELD_MODEL))};
    row.type = (uint8_t)classify_row(timeline, event, row.name);
    row.detail = row_is_copy(row.type)
                     ? capture_copy_size(capture, integer_field(event, FIELD_COPY_BYTES))
                 : row.type == ROW_UNKNOWN ? unknown_type_of(timeline, event, row.name)
                                           : NONE;
    Field stream_field = event_has(event, FIELD_PHYSICAL_STREAM) ? FIELD_PHYSICAL_STREAM
                         : event_has(event, FIELD_STREAM)        ? FIELD_STREAM
                                                                 : FIELD_TID;
    /* The lane's index is used as the device number until the whole file has been read. */
    row.stream = capture_stream(capture, lane, id_field(event, stream_field));
    if (capture->streams.items[row.stream].track == NONE) {
        capture->streams.items[row.stream].track = track_of(timeline, lane, event);
    }
    const char *fault = read_interval(event, &row.start_ns, &row.end_ns);
    if (!fault) {
        capture_add_row(capture, row);
    }
    return fault;
}

static HostKind classify_call(const char *name) {
    const char *at = strchr(name, '@');
    HostLevel level = string_starts_with(name, "Node@")      ? LEVEL_NODE
                      : string_starts_with(name, "Model@")   ? LEVEL_MODEL
                      : string_starts_with(name, "Hccl@")    ? LEVEL_HCCL
                      : string_starts_with(name, "Runtime@") ? LEVEL_RUNTIME
                                                             : LEVEL_ACL;
    return host_kind_of(level, at ? at + 1 : name);
}

static const char *take_call(TimelineReader *timeline, const TraceEvent *event, HostKind kind,
                             Field link) {
    HostCall call = {.connection = id_field(event, link),
                     .thread = thread_of(timeline, event),
                     .kind = (uint8_t)kind};
    if (kind == HOST_DEQUEUE) {
        TextSlice name = event_field(event, FIELD_NAME);
        call.queued_kind = (uint8_t)queued_kind_of(name.bytes, name.length);
    }
    const char *fault = read_interval(event, &call.start_ns, &call.end_ns);
    if (!fault) {
        capture_add_call(timeline->capture, call);
    }
    return fault;
}

static const char *take_runtime_call(TimelineReader *timeline, const TraceEvent *event) {
    const char *name = NULL;
    NameClass *class = find_class(&timeline->call_names, event_field(event, FIELD_NAME), &name);
    if (!class->is_classified) {
        *class = (NameClass){.is_classified = true, .meaning = (uint8_t)classify_call(name)};
    }
    return take_call(timeline, event, class->meaning, FIELD_CONNECTION);
}

static void take_framework_event(TimelineReader *timeline, const TraceEvent *event,
                                 FrameworkSource source) {
    FrameworkRecord record = {.source = source,
                              .thread = thread_of(timeline, event),
                              .name = event_field(event, FIELD_NAME),
                              .input_shapes = event_field(event, FIELD_INPUT_SHAPES),
                              .stack = event_field(event, FIELD_STACK),
                              .sequence = integer_field(event, FIELD_SEQUENCE),
                              .forward_thread = integer_field(event, FIELD_FORWARD_THREAD)};
    if (!read_interval(event, &record.start_ns, &record.end_ns)) {
        framework_add(&timeline->capture->framework, &timeline->capture->program->names, &record);
    }
}

static void take_iteration(TimelineReader *timeline, const TraceEvent *event) {
    int64_t start_ns = 0;
    int64_t end_ns = 0;
    if (!read_interval(event, &start_ns, &end_ns)) {
        step_marks_add(&timeline->capture->framework.device_steps,
                       step_number_after("Iteration ", event_field(event, FIELD_NAME)), start_ns,
                       end_ns);
    }
}

static const char *take_torch_operator(TimelineReader *timeline, const TraceEvent *event) {
    const char *name = NULL;
    NameClass *class = find_class(&timeline->operator_names, event_field(event, FIELD_NAME), &name);
    if (!class->is_classified) {
        class->is_classified = true;
        class->meaning = torch_operator_may_sync(name) ? HOST_MAY_SYNC : HOST_OTHER;
    }
    if (class->meaning == HOST_MAY_SYNC) {
        return take_call(timeline, event, HOST_MAY_SYNC, FIELD_CONNECTION);
    }
    int64_t start_ns = 0;
    int64_t end_ns = 0;
    if (!read_interval(event, &start_ns, &end_ns)) {
        capture_add_marks(timeline->capture, thread_of(timeline, event), start_ns, end_ns);
    }
    return NULL;
}

static void take_collective(TimelineReader *timeline, uint32_t lane, const TraceEvent *event) {
    Capture *capture = timeline->capture;
    uint32_t group_size = id_field(event, FIELD_RANK_SIZE);
    CapturedCollective collective = {.device = lane,
                                     .track = id_field(event, FIELD_TID),
                                     .group_size = group_size == NONE ? 0 : group_size,
                                     .position = NONE,
                                     .connection = id_field(event, FIELD_CONNECTION)};
    if (read_interval(event, &collective.start_ns, &collective.end_ns) ||
        !capture_times_are_sane(collective.start_ns, collective.end_ns)) {
        return;
    }
    const char *data_type = NULL;
    find_class(&timeline->task_types, event_field(event, FIELD_DATA_TYPE), &data_type);
    collective.bytes = scale64(max64(integer_field(event, FIELD_COUNT), 0),
                               collective_element_bytes(data_type), 1);
    collective.name = name_of(timeline, event);
    vec_push(&capture->collectives, collective);
    capture_note_job_size(capture, group_size);
}

static void take_piece(TimelineReader *timeline, uint32_t lane, const TraceEvent *event) {
    CollectivePiece piece = {.device = lane,
                             .track = id_field(event, FIELD_TID),
                             .position = id_field(event, FIELD_POSITION),
                             .peer = id_field(event, FIELD_PEER),
                             .kind = piece_kind(event_field(event, FIELD_PIECE_TYPE),
                                                integer_field(event, FIELD_PIECE_BYTES))};
    capture_note_job_size(timeline->capture, piece.peer + 1);
    if (!read_interval(event, &piece.start_ns, &piece.end_ns) &&
        capture_times_are_sane(piece.start_ns, piece.end_ns)) {
        communication_add_piece(&timeline->capture->communication, piece);
    }
}

static bool is_torch_category(TextSlice category) {
    return SLICE_IS(category, "cpu_op") || SLICE_IS(category, "python_function") ||
           SLICE_IS(category, "user_annotation");
}

/* The overlap analysis has a slice or two per task, and its name usually comes after them. */
static bool is_overlap_analysis(TextSlice name) {
    return SLICE_IS(name, "Computing") || SLICE_IS(name, "Free") ||
           SLICE_STARTS(name, "Communication");
}

static const char *take_slice(TimelineReader *timeline, const TraceEvent *event) {
    TextSlice category = event_field(event, FIELD_CATEGORY);
    TextSlice name = event_field(event, FIELD_NAME);
    if (is_torch_category(category)) {
        take_framework_event(timeline, event,
                             SLICE_IS(category, "cpu_op")            ? FROM_OPERATOR
                             : SLICE_IS(category, "python_function") ? FROM_PYTHON
                                                                     : FROM_MARKED_RANGE);
        return take_torch_operator(timeline, event);
    }
    if (event_has(event, FIELD_MARK_TYPE) && !event_has(event, FIELD_TASK_TYPE)) {
        take_framework_event(timeline, event, FROM_MARKED_RANGE);
        return NULL;
    }
    if (SLICE_IS(category, "Iteration Time")) {
        take_iteration(timeline, event);
        return NULL;
    }
    if (SLICE_IS(category, "enqueue") || SLICE_IS(category, "dequeue")) {
        HostKind kind = SLICE_IS(category, "enqueue") ? HOST_ENQUEUE : HOST_DEQUEUE;
        return take_call(timeline, event, kind, FIELD_CORRELATION);
    }
    if (is_overlap_analysis(name) && !event_has(event, FIELD_TASK_TYPE)) {
        return NULL;
    }
    uint32_t lane = lane_of(timeline, event);
    LaneRole role = timeline->lanes.items[lane].role;
    if (event_has(event, FIELD_TASK_TYPE)) {
        return take_row(timeline, lane, event);
    }
    /* A lane that a tool has renamed still holds calls, if they show both signs of one. */
    int signs_of_call = event_has(event, FIELD_THREAD) + !!memchr(name.bytes, '@', name.length);
    if (role == LANE_HOST || signs_of_call >= (role == LANE_UNNAMED ? 1 : 2)) {
        return take_runtime_call(timeline, event);
    }
    if (event_has(event, FIELD_PIECE_TYPE)) {
        take_piece(timeline, lane, event);
    } else if (role == LANE_UNNAMED || role == LANE_COLLECTIVES) {
        take_collective(timeline, lane, event);
    }
    return NULL;
}

static void take_flow(TimelineReader *timeline, const TraceEvent *event, bool is_start) {
    Capture *capture = timeline->capture;
    TextSlice category = event_field(event, FIELD_CATEGORY);
    TextSlice id = event_field(event, FIELD_ID);
    bool is_launch = SLICE_IS(category, "HostToDevice");
    FlowEnd end = {0};
    if (!(is_launch || (is_start && SLICE_IS(category, "async_npu"))) ||
        !time_field(event, FIELD_TS, &end.time_ns)) {
        return;
    }
    end.place =
        is_start ? thread_of(timeline, event) : track_of(timeline, lane_of(timeline, event), event);
    int64_t task_start_ns = 0;
    if (is_launch) {
        /* Ids mostly ascend, which saves sorting them, but some exceed 64 bits. */
        int64_t number = integer_field(event, FIELD_ID);
        end.id = number >= 0 ? (uint64_t)number : hash_bytes(id.bytes, id.length);
        FlowEnds *ends = is_start ? &capture->flow_starts : &capture->flow_finishes;
        vec_push(ends, end);
    } else if (decimal_parse(id.bytes, id.length, 0, &task_start_ns)) {
        end.id = (uint64_t)task_start_ns;
        vec_push(&capture->operator_flows, end);
    }
}

static void name_lane(TimelineReader *timeline, const TraceEvent *event) {
    TextSlice name = event_field(event, FIELD_LANE_NAME);
    uint32_t lane = lane_of(timeline, event);
    bool has_collectives = SLICE_IS(name, "HCCL") || SLICE_IS(name, "Communication");
    timeline->lanes.items[lane].role = SLICE_STARTS(name, "Ascend Hardware") ? LANE_DEVICE
                                       : SLICE_IS(name, "CANN")              ? LANE_HOST
                                       : has_collectives                     ? LANE_COLLECTIVES
                                                                             : LANE_OTHER;
}

/* A group's collectives lie on a thread named "Group NAME Communication". */
static void name_track(TimelineReader *timeline, const TraceEvent *event) {
    static const char before[] = "Group ";
    static const char after[] = " Communication";
    TextSlice name = event_field(event, FIELD_LANE_NAME);
    const char *end = memmem(name.bytes, name.length, after, strlen(after));
    if (SLICE_STARTS(name, before) && end && end > name.bytes + strlen(before)) {
        const char *start = name.bytes + strlen(before);
        uint32_t track = track_of(timeline, lane_of(timeline, event), event);
        vec_lengthen(&timeline->groups_by_track, track + 1, 0);
        timeline->groups_by_track.items[track] =
            (int64_t)group_hash((TextSlice){start, (size_t)(end - start)});
    }
}

static void name_groups(TimelineReader *timeline) {
    CapturedCollectives *collectives = &timeline->capture->collectives;
    vec_each (i, collectives) {
        CapturedCollective *collective = &collectives->items[i];
        uint32_t track = map_get(&timeline->tracks, map_key(collective->device, collective->track));
        if (track < timeline->groups_by_track.count) {
            collective->group = (uint64_t)timeline->groups_by_track.items[track];
        }
    }
}

static const char *take_event(void *context, const TraceEvent *event) {
    TimelineReader *timeline = context;
    TextSlice phase = event_field(event, FIELD_PHASE);
    if (SLICE_IS(phase, "X")) {
        return take_slice(timeline, event);
    }
    if (SLICE_IS(phase, "s") || SLICE_IS(phase, "f")) {
        take_flow(timeline, event, SLICE_IS(phase, "s"));
    } else if (SLICE_IS(phase, "M") && SLICE_IS(event_field(event, FIELD_NAME), "process_name")) {
        name_lane(timeline, event);
    } else if (SLICE_IS(phase, "M") && SLICE_IS(event_field(event, FIELD_NAME), "thread_name")) {
        name_track(timeline, event);
    }
    return NULL;
}

/* Drops the rows of lanes that are named as something else than the device, unless no lane has the
 * usual name of a device. */
static void drop_rows_of_other_lanes(TimelineReader *timeline) {
    Capture *capture = timeline->capture;
    bool knows_device = false;
    vec_each (i, &timeline->lanes) {
        knows_device = knows_device || timeline->lanes.items[i].role == LANE_DEVICE;
    }
    uint32_t kept = 0;
    vec_each (i, &capture->tasks) {
        CapturedTask row = capture->tasks.items[i];
        LaneRole role = timeline->lanes.items[capture->streams.items[row.stream].device].role;
        if (role == LANE_DEVICE || role == LANE_UNNAMED || !knows_device) {
            capture->tasks.items[kept++] = row;
        }
    }
    capture->tasks.count = kept;
}

/* Older exports number their lanes in other ways, but those hold one device. */
static void turn_lanes_into_devices(TimelineReader *timeline) {
    Capture *capture = timeline->capture;
    Ids lanes = capture_devices(capture);
    Ids devices = {0};
    vec_reserve(&devices, lanes.count);
    vec_each (i, &lanes) {
        uint32_t device = (uint32_t)(timeline->lanes.items[lanes.items[i]].pid & DEVICE_MASK);
        vec_push(&devices, ids_find(&devices, device) == NONE ? device : DEVICE_MASK + 1 + i);
    }
    vec_each (i, &capture->streams) {
        uint32_t position = ids_find(&lanes, capture->streams.items[i].device);
        capture->streams.items[i].device = position == NONE ? NONE : devices.items[position];
    }
    uint32_t kept = 0;
    vec_each (i, &capture->collectives) {
        CapturedCollective collective = capture->collectives.items[i];
        const ProcessLane *lane = &timeline->lanes.items[collective.device];
        bool is_hcom = string_starts_with(program_text(capture->program, collective.name), "hcom_");
        if (lane->role == LANE_COLLECTIVES || (lane->role == LANE_UNNAMED && is_hcom)) {
            collective.device = lanes.count > 1 ? (uint32_t)(lane->pid & DEVICE_MASK) : NONE;
            capture->collectives.items[kept++] = collective;
        }
    }
    capture->collectives.count = kept;
    vec_free(&lanes);
    vec_free(&devices);
}

static void name_classes_free(NameClasses *known) {
    names_free(&known->names);
    vec_free(&known->classes);
}

bool timeline_read(Capture *capture, char *const *paths, uint32_t count, Progress *progress,
                   Error *error) {
    TimelineReader timeline = {.capture = capture};
    vec_reserve(&timeline.lanes, 1);
    EventStream stream = {.take = take_event, .context = &timeline, .progress = progress};
    const char *cut_path = NULL;
    uint64_t cut_line = 0;
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = event_stream_read(&stream, paths[i], error);
        if (ok && stream.was_cut) {
            capture->was_cut = true;
            cut_path = paths[i];
            cut_line = stream.last_line;
        }
    }
    name_groups(&timeline);
    communication_sum_pieces(&capture->communication, &capture->collectives);
    drop_rows_of_other_lanes(&timeline);
    turn_lanes_into_devices(&timeline);
    if (ok && capture->was_cut && capture->tasks.count == 0) {
        ok = fail_at(error, cut_path, cut_line, "the JSON is cut off before its first device task");
        error_add_help(error, "Copy or export the timeline again, or use the .db of the same run.");
    }
    vec_free(&timeline.lanes);
    vec_free(&timeline.groups_by_track);
    vec_free(&timeline.types_by_name);
    map_free(&timeline.lanes_by_pid);
    map_free(&timeline.tracks);
    name_classes_free(&timeline.task_types);
    name_classes_free(&timeline.call_names);
    name_classes_free(&timeline.operator_names);
    return ok;
}

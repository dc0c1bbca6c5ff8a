#include "tests/kit/trace_writer.h"

#include "tests/kit/scratch.h"

#include <inttypes.h>

#define ORIGIN_NS INT64_C(1784177144500000007)

enum { PROCESS = 4242, LANE_CANN = 7, LANE_HARDWARE = 13, LANE_HCCL = 15, LANE_OVERLAP = 30 };

static int lane_pid(const TraceWriter *writer, int lane) {
    return PROCESS << 10 | lane << 5 | (lane == LANE_CANN ? 31 : writer->device);
}

static void open_event(TraceWriter *writer, const char *name, int pid, int tid) {
    text_add(&writer->text, writer->has_events ? ", {\"name\": " : "[{\"name\": ");
    writer->has_events = true;
    text_add_json(&writer->text, name);
    text_printf(&writer->text, ", \"pid\": %d, \"tid\": %d", pid, tid);
}

static void add_time(TraceWriter *writer, int64_t time_ns) {
    time_ns += ORIGIN_NS + writer->skew_ns;
    text_printf(&writer->text, ", \"ts\": \"%" PRId64 ".%03d\"", time_ns / 1000,
                (int)(time_ns % 1000));
}

static void open_slice(TraceWriter *writer, const char *name, int pid, int tid, int64_t start_ns,
                       int64_t length_ns) {
    open_event(writer, name, pid, tid);
    add_time(writer, start_ns);
    text_printf(&writer->text, ", \"dur\": %" PRId64 ".%03d, \"ph\": \"X\"", length_ns / 1000,
                (int)(length_ns % 1000));
}

void trace_task(TraceWriter *writer, int stream, const char *type, const char *name,
                int64_t start_ns, int64_t length_ns, int64_t connection) {
    open_slice(writer, name, lane_pid(writer, LANE_HARDWARE), stream, start_ns, length_ns);
    text_printf(&writer->text,
                ", \"args\": {\"Model Id\": %" PRId64 ", \"Task Type\": \"%s\", "
                "\"Physic Stream Id\": %d, \"Task Id\": %d, \"Batch Id\": 0, "
                "\"Subtask Id\": 4294967295, \"connection_id\": %" PRId64 "}}",
                writer->model_id ? writer->model_id : UINT32_MAX, type, stream,
                writer->task_ids[stream]++ % 65536, connection);
}

void trace_call(TraceWriter *writer, int thread, const char *name, int64_t start_ns,
                int64_t length_ns, int64_t connection) {
    open_slice(writer, name, lane_pid(writer, LANE_CANN), thread, start_ns, length_ns);
    text_printf(&writer->text,
                ", \"args\": {\"Thread Id\": %d, \"Mode\": \"ACL_RTS\", \"level\": \"acl\", "
                "\"id\": \"0\", \"item_id\": \"0\", \"connection_id\": %" PRId64 "}}",
                thread, connection);
}

void trace_torch(TraceWriter *writer, int thread, const char *category, const char *name,
                 int64_t start_ns, int64_t length_ns, int64_t correlation) {
    open_slice(writer, name, PROCESS, thread, start_ns, length_ns);
    text_printf(&writer->text, ", \"cat\": \"%s\", \"args\": {\"correlation_id\": %" PRId64 "}}",
                category, correlation);
}

void trace_flow(TraceWriter *writer, int thread, int64_t call_ns, int stream, int64_t task_ns) {
    for (int is_start = 1; is_start >= 0; is_start--) {
        open_event(writer, "HostToDevice", lane_pid(writer, is_start ? LANE_CANN : LANE_HARDWARE),
                   is_start ? thread : stream);
        text_printf(&writer->text,
                    ", \"ph\": \"%s\", \"cat\": \"HostToDevice\", \"id\": \"3083642812%d%" PRId64
                    "\"",
                    is_start ? "s" : "f", stream, task_ns);
        add_time(writer, is_start ? call_ns : task_ns);
        text_add_char(&writer->text, '}');
    }
}

void trace_collective(TraceWriter *writer, const char *name, int64_t start_ns, int64_t length_ns,
                      int64_t floats, int64_t connection) {
    open_slice(writer, name, lane_pid(writer, LANE_HCCL), writer->group_track, start_ns, length_ns);
    text_printf(&writer->text,
                ", \"args\": {\"connection_id\": %" PRId64 ", \"data_type\": \"FP32\", "
                "\"count\": %" PRId64 "}}",
                connection, floats);
}

void trace_piece(TraceWriter *writer, const char *type, int own, int peer, int64_t start_ns,
                 int64_t length_ns, int64_t bytes) {
    open_slice(writer, type, lane_pid(writer, LANE_HCCL), writer->group_track + 1, start_ns,
               length_ns);
    text_printf(&writer->text,
                ", \"args\": {\"task type\": \"%s\", \"src rank\": %d, \"dst rank\": %d, "
                "\"size(Byte)\": %" PRId64 "}}",
                type, own, peer, bytes);
}

void trace_name_group(TraceWriter *writer, const char *group) {
    open_event(writer, "thread_name", lane_pid(writer, LANE_HCCL), writer->group_track);
    text_printf(&writer->text, ", \"ph\": \"M\", \"args\": {\"name\": \"Group %s Communication\"}}",
                group);
}

void trace_name_lanes(TraceWriter *writer) {
    static const struct {
        int lane;
        const char *name;
    } lanes[] = {{LANE_CANN, "CANN"},
                 {LANE_HARDWARE, "Ascend Hardware"},
                 {LANE_HCCL, "HCCL"},
                 {LANE_OVERLAP, "Overlap Analysis"}};
    for (size_t i = 0; i < sizeof lanes / sizeof *lanes; i++) {
        open_event(writer, "process_name", lane_pid(writer, lanes[i].lane), 0);
        text_printf(&writer->text, ", \"ph\": \"M\", \"args\": {\"name\": \"%s\"}}", lanes[i].name);
    }
}

const char *trace_save(TraceWriter *writer, const char *name) {
    trace_name_lanes(writer);
    text_add_char(&writer->text, ']');
    const char *path = scratch_write(name, text_string(&writer->text));
    text_free(&writer->text);
    *writer = (TraceWriter){0};
    return path;
}

/* Writes made-up profiler timelines, event by event, in the profiler's own layout. Times are ns
 * from an origin of 19 digits. Zero-initialise the writer. */
#pragma once

#include "model/base/text.h"

typedef struct {
    Text text;
    int64_t skew_ns; /* added to every time */
    int device;
    int64_t model_id; /* of the tasks that follow; 0 for none */
    int group_track;  /* the thread of the collectives that follow; their pieces are on the next */
    int task_ids[64]; /* by stream */
    bool has_events;
} TraceWriter;

/* A connection of -1 is none. */
void trace_task(TraceWriter *writer, int stream, const char *type, const char *name,
                int64_t start_ns, int64_t length_ns, int64_t connection);
/* `name` has its prefix: "AscendCL@aclrtRecordEvent", "Node@launch". */
void trace_call(TraceWriter *writer, int thread, const char *name, int64_t start_ns,
                int64_t length_ns, int64_t connection);
/* The category is "cpu_op", "enqueue" or "dequeue". */
void trace_torch(TraceWriter *writer, int thread, const char *category, const char *name,
                 int64_t start_ns, int64_t length_ns, int64_t correlation);
/* Both ends of an arrow from a thread to the task that starts on the stream at `task_ns`. */
void trace_flow(TraceWriter *writer, int thread, int64_t call_ns, int stream, int64_t task_ns);
void trace_collective(TraceWriter *writer, const char *name, int64_t start_ns, int64_t length_ns,
                      int64_t floats, int64_t connection);
/* One of a collective's pieces, such as a Notify_Wait or a Memcpy, between two ranks of its group.
 */
void trace_piece(TraceWriter *writer, const char *type, int own, int peer, int64_t start_ns,
                 int64_t length_ns, int64_t bytes);
/* Names the group of the current `group_track`. */
void trace_name_group(TraceWriter *writer, const char *group);
/* The lanes' names of the current device, which real files also give late. */
void trace_name_lanes(TraceWriter *writer);

/* Names the lanes, closes the array, saves it in the scratch folder and empties the writer. */
const char *trace_save(TraceWriter *writer, const char *name);

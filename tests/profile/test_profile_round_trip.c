/* Random graph and pipeline programs are timed by a few lines of arithmetic here, and written as
 * timelines with skewed clocks. Reading one back must give the same schedule, and a what-if the
 * same answer as that arithmetic does with the changed durations. */
#include "tests/kit/trace_writer.h"
#include "tests/support/replay.h"

#define US NS_PER_US
#define LAUNCH_NS (5 * US)
#define EVENT_NS US
#define WAKEUP_NS (20 * US)

enum { THREAD = 10, CALLER = 1, FIRST_GRAPH_STREAM = 10, STREAM_LIMIT = 4, RANK_LIMIT = 6 };

/* The draws of one program. The what-if multiplies the kernels named "changed" by `percent`. */
typedef struct {
    uint64_t state;
    int64_t percent;
    int64_t last_id;
} Draws;

static int64_t draw(Draws *draws, int64_t low, int64_t high) {
    return low + random_below(&draws->state, (uint32_t)(high - low + 1));
}

/* Returns the kernel's end. */
static int64_t add_kernel(TraceWriter *trace, Draws *draws, int stream, int64_t start_ns,
                          int64_t longest_us, int64_t connection) {
    bool is_changed = draw(draws, 0, 1);
    int64_t length_ns =
        draw(draws, 300, 10 * longest_us) * 100 * (is_changed ? draws->percent : 100) / 100;
    trace_task(trace, stream, "KERNEL_AICPU", is_changed ? "changed" : "kept", start_ns, length_ns,
               connection);
    return start_ns + length_ns;
}

static void expect_recorded_schedule(const Replay *replay, uint64_t seed) {
    int64_t worst_ns = 0;
    vec_each (id, &replay->schedule.tasks) {
        const Task *task = &replay->schedule.tasks.items[id];
        Span recorded = recorded_span(&replay->measurements, task->call);
        worst_ns = recorded.end_ns == NO_TIME
                       ? worst_ns
                       : max64(worst_ns, llabs(task->end_ns - recorded.end_ns));
    }
    cr_expect(worst_ns <= US && !replay->analysis.accuracy.assisted_ns &&
                  !replay->program.findings.count,
              "seed %d: off by %d ns, assisted by %d ns", (int)seed, (int)worst_ns,
              (int)replay->analysis.accuracy.assisted_ns);
}

/* Returns how far the end of the last task moved. */
static int64_t scale_changed_kernels(Replay *replay, int64_t percent) {
    int64_t before_ns = replay->analysis.activity.span_ns;
    vec_each (i, &replay->program.calls) {
        Call *call = &replay->program.calls.items[i];
        if (string_equal(program_text(&replay->program, call->name), "changed")) {
            call->duration_ns = call->duration_ns * percent / 100;
        }
    }
    replay_again(replay);
    return replay->analysis.activity.span_ns - before_ns;
}

/* `write` saves the program at that path, and returns when its last task ends. */
typedef int64_t ProgramWriter(uint64_t seed, int64_t percent, const char *path);

static void expect_round_trip(ProgramWriter *write, uint64_t seed) {
    const char *path = kept_printf("%d/same", (int)seed);
    int64_t end_ns = write(seed, 100, path);
    Replay *replay = replay_open(scratch_path(path));
    expect_recorded_schedule(replay, seed);
    int64_t percent = seed % 2 ? 50 : 200;
    int64_t expected_ns = write(seed, percent, kept_printf("%d/edited", (int)seed)) - end_ns;
    int64_t change_ns = scale_changed_kernels(replay, percent);
    cr_expect(llabs(change_ns - expected_ns) <= US, "seed %d: changes by %d ns, not %d", (int)seed,
              (int)change_ns, (int)expected_ns);
    replay_close(replay);
}

/* ACLSIM_SEEDS=FIRST,COUNT tries other seeds. */
static void expect_round_trips(ProgramWriter *write) {
    const char *wanted = getenv("ACLSIM_SEEDS");
    char *rest = NULL;
    uint64_t first = wanted ? strtoull(wanted, &rest, 10) : 0;
    uint64_t count = rest && *rest ? strtoull(rest + 1, NULL, 10) : 60;
    for (uint64_t seed = first; seed < first + count; seed++) {
        expect_round_trip(write, seed);
    }
}

typedef enum { CAPTURED_GRAPH, GE_GRAPH, BLOCKING_MODEL, GRAPH_STYLE_COUNT } GraphStyle;

typedef struct {
    TraceWriter trace;
    Draws draws;
    GraphStyle style;
    int64_t host_skew_ns;
    int64_t free_ns[STREAM_LIMIT];
    int64_t body_id; /* the next task's id from when the graph was built */
} GraphWriter;

enum { FIRST_BODY_ID = 100000, BODY_IDS = 100 };

static int64_t add_call(GraphWriter *writer, const char *name, int64_t start_ns,
                        int64_t length_ns) {
    trace_call(&writer->trace, THREAD, name, start_ns + writer->host_skew_ns, length_ns,
               ++writer->draws.last_id);
    return writer->draws.last_id;
}

static void add_body_kernels(GraphWriter *writer, int stream, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        writer->free_ns[stream] =
            add_kernel(&writer->trace, &writer->draws, FIRST_GRAPH_STREAM + stream,
                       writer->free_ns[stream], 400, writer->body_id++);
    }
}

static void add_event(GraphWriter *writer, int from, int to) {
    bool is_captured = writer->style == CAPTURED_GRAPH;
    const char *record = is_captured ? "CAPTURE_RECORD" : "EVENT_RECORD";
    const char *wait = is_captured ? "CAPTURE_WAIT" : "EVENT_WAIT";
    int64_t end_ns = max64(writer->free_ns[to], writer->free_ns[from] + EVENT_NS);
    trace_task(&writer->trace, FIRST_GRAPH_STREAM + from, record, record, writer->free_ns[from], 0,
               -1);
    trace_task(&writer->trace, FIRST_GRAPH_STREAM + to, wait, wait, writer->free_ns[to],
               end_ns - writer->free_ns[to], -1);
    writer->free_ns[to] = end_ns;
}

/* The first stream forks the others and joins them again, a few times over. Returns the end. */
static int64_t add_body(GraphWriter *writer, uint64_t shape_seed, int64_t start_ns) {
    Draws shape = {shape_seed};
    int streams = (int)draw(&shape, 1, STREAM_LIMIT);
    writer->trace.model_id = 7;
    writer->body_id = FIRST_BODY_ID;
    for (int stream = 0; stream < streams; stream++) {
        writer->free_ns[stream] = start_ns;
        writer->trace.task_ids[FIRST_GRAPH_STREAM + stream] = 0;
    }
    for (int64_t round = draw(&shape, 1, 3); round > 0; round--) {
        for (int side = 1; side < streams; side++) {
            add_body_kernels(writer, 0, draw(&shape, 1, 2));
            add_event(writer, 0, side);
            add_body_kernels(writer, side, draw(&shape, 1, 4));
        }
        add_body_kernels(writer, 0, draw(&shape, 1, 4));
        for (int side = 1; side < streams; side++) {
            add_event(writer, side, 0);
        }
    }
    add_body_kernels(writer, 0, 1);
    writer->trace.model_id = 0;
    return writer->free_ns[0];
}

/* The calls that built the graph, whose ids its kernels carry. */
static void add_building_calls(GraphWriter *writer) {
    if (writer->style != CAPTURED_GRAPH) {
        add_call(writer, "Model@ModelLoad", -200 * NS_PER_MS, 50 * NS_PER_MS);
    }
    for (int64_t i = 0; i < BODY_IDS; i++) {
        trace_call(&writer->trace, THREAD, "Node@launch", -190 * NS_PER_MS + 10 * i * US, 2 * US,
                   FIRST_BODY_ID + i);
    }
}

static int64_t write_graph_program(uint64_t seed, int64_t percent, const char *path) {
    static const char *const calls[] = {"AscendCL@aclmdlRIExecuteAsync", "Model@ModelExecute",
                                        "Model@ModelExecute"};
    GraphWriter writer = {.draws = {seed, percent},
                          .style = (GraphStyle)(seed % GRAPH_STYLE_COUNT)};
    writer.host_skew_ns = draw(&writer.draws, -300, 300) * US;
    const char *closing = writer.style == CAPTURED_GRAPH ? "MODEL_WAIT_COMPLETE" : "NOTIFY_WAIT";
    bool runs_ahead = writer.style != BLOCKING_MODEL && draw(&writer.draws, 0, 1);
    add_building_calls(&writer);
    int64_t host_ns = 0;
    int64_t free_ns = 0;
    for (int64_t run = draw(&writer.draws, 3, 6); run > 0; run--) {
        int64_t id = add_call(&writer, calls[writer.style], host_ns, 2 * US);
        int64_t start_ns = max64(host_ns + LAUNCH_NS, free_ns);
        free_ns = add_body(&writer, ~seed, start_ns + 2 * US) + EVENT_NS;
        trace_task(&writer.trace, CALLER, "MODEL_EXECUTE", "MODEL_EXECUTE", start_ns, 2 * US, id);
        trace_task(&writer.trace, CALLER, closing, closing, start_ns + 2 * US,
                   free_ns - start_ns - 2 * US, id);
        if (writer.style == BLOCKING_MODEL) {
            add_call(&writer, "AscendCL@aclmdlExecute", host_ns - 10 * US,
                     free_ns + WAKEUP_NS - host_ns + 10 * US);
        } else {
            id = add_call(&writer, "Node@launch", host_ns + 10 * US, 2 * US);
            free_ns = add_kernel(&writer.trace, &writer.draws, CALLER, free_ns, 60, id);
        }
        if (writer.style != BLOCKING_MODEL && !runs_ahead) {
            add_call(&writer, "AscendCL@aclrtSynchronizeStream", host_ns + 20 * US,
                     free_ns + WAKEUP_NS - host_ns - 20 * US);
        }
        host_ns = (runs_ahead ? host_ns + 20 * US : free_ns + WAKEUP_NS) +
                  draw(&writer.draws, 15, 40) * US;
    }
    trace_save(&writer.trace, kept_printf("%s/trace_view.json", path));
    return free_ns;
}

Test(round_trip, of_graphs) { expect_round_trips(write_graph_program); }

Test(round_trip, of_graphs_in_which_a_second_record_ends_as_a_wait_is_released) {
    expect_round_trip(write_graph_program, 192);
    expect_round_trip(write_graph_program, 202);
}

typedef struct {
    TraceWriter trace;
    int64_t host_ns, free_ns;
    int count; /* of its operations in the group, which their names carry */
} PipelineStage;

static int64_t launch(PipelineStage *stage, Draws *draws) {
    trace_call(&stage->trace, THREAD, "Node@launch", stage->host_ns, 2 * US, ++draws->last_id);
    stage->host_ns += 3 * US;
    return draws->last_id;
}

static void communicate(PipelineStage *stage, Draws *draws, const char *operation, int64_t end_ns) {
    int64_t id = launch(stage, draws);
    const char *name = kept_printf("hcom_%s__123_%d_1", operation, stage->count++);
    trace_task(&stage->trace, CALLER, "NOTIFY_WAIT", "NOTIFY_WAIT", stage->free_ns,
               end_ns - stage->free_ns, id);
    trace_collective(&stage->trace, name, stage->free_ns, end_ns - stage->free_ns, 1024, id);
    stage->free_ns = end_ns;
}

/* Both ranks compute, and then one sends to the other. */
static void add_exchange(PipelineStage *stages, Draws *draws, uint64_t seed, const int ranks[2]) {
    static const char *const operations[2][2] = {{"send", "receive"},
                                                 {"batchSendRecv", "batchSendRecv"}};
    int64_t met_ns = 0;
    for (int side = 0; side < 2; side++) {
        PipelineStage *stage = &stages[ranks[side]];
        stage->free_ns =
            add_kernel(&stage->trace, draws, CALLER, stage->free_ns, 3000, launch(stage, draws));
        met_ns = max64(met_ns, stage->free_ns);
    }
    int64_t end_ns = met_ns + draw(draws, 20, 400) * US;
    for (int side = 0; side < 2; side++) {
        PipelineStage *stage = &stages[ranks[side]];
        if (seed & 2) {
            trace_piece(&stage->trace, "Notify_Wait", ranks[side], ranks[!side], stage->free_ns,
                        met_ns - stage->free_ns, 0);
            trace_piece(&stage->trace, "Memcpy", ranks[side], ranks[!side], met_ns, end_ns - met_ns,
                        4096);
        }
        communicate(stage, draws, operations[seed % 5 == 0][side], end_ns);
    }
}

/* Neighbours exchange in a random order, each way. Every rank has a clock of its own, which is off
 * by microseconds up to seconds. In some programs all meet in an all-reduce at the end. */
static int64_t write_pipeline_program(uint64_t seed, int64_t percent, const char *path) {
    static const int64_t skews_ns[] = {0, 40 * US, 900 * US, 3 * NS_PER_S};
    Draws draws = {seed, percent};
    PipelineStage stages[RANK_LIMIT] = {0};
    int count = (int)draw(&draws, 2, RANK_LIMIT);
    int64_t skew_ns = skews_ns[draw(&draws, 0, COUNT_OF(skews_ns) - 1)];
    for (int rank = 0; rank < count; rank++) {
        stages[rank].free_ns = LAUNCH_NS;
        stages[rank].trace.skew_ns = skew_ns * draw(&draws, -100, 100) / 100;
    }
    for (int i = 0; i < 8 * (count - 1); i++) {
        int lower = i < 4 * (count - 1) ? i % (count - 1) : (int)draw(&draws, 0, count - 2);
        int is_backward = (int)draw(&draws, 0, 1);
        add_exchange(stages, &draws, seed,
                     (const int[]){lower + is_backward, lower + !is_backward});
    }
    int64_t end_ns = 0;
    for (int rank = 0; rank < count; rank++) {
        end_ns = max64(end_ns, stages[rank].free_ns);
    }
    end_ns += seed & 4 ? 500 * US : 0;
    for (int rank = 0; rank < count; rank++) {
        if (seed & 4) {
            communicate(&stages[rank], &draws, "allReduce", end_ns);
        }
        trace_save(&stages[rank].trace, kept_printf("%s/PROF_%d/msprof_1.json", path, rank));
    }
    return end_ns;
}

Test(round_trip, of_pipelines) { expect_round_trips(write_pipeline_program); }

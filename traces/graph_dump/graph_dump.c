/* Each graph is built from persistent streams and run once. They take turns in one thread, since
 * the orders of independent threads would use up the search. A dump holds no durations: every task
 * takes a nominal time.
 *
 * Collectives hang for lack of cores only when two ranks start them in different orders. So the
 * graphs that could run out of cores go first, and also run on a second rank. */
#include "traces/graph_dump/graph_dump.h"

#include "model/base/input_file.h"
#include "traces/graph_dump/graph.h"
#include "traces/profile/folders.h"

#include <string.h>

enum { DUMP_SIZE_LIMIT_BYTES = 1 << 30, NOMINAL_TASK_NS = 1000, WAITS_SHOWN = 8 };

typedef struct {
    Program *program;
    VEC(DumpedGraph) graphs;
} GraphSet;

/* The objects of one graph on one rank. */
typedef struct {
    Program *program;
    const DumpedGraph *graph;
    const char *prefix; /* keeps the names of several graphs apart */
    uint32_t rank;
    BlockId body;
    const Ref *groups; /* by lane; NULL if the graph has no peer */
    Ref *streams, *signals;
} Instance;

static bool starts_like_dump(const InputSample *sample) {
    char first = sample_first_character(sample);
    const char *thread = strstr(sample->head, "\"tid\"");
    return (first == '[' || first == '{') && strstr(sample->head, "\"Task Type\"") &&
           (strstr(sample->head, "aclGraph\"") ||
            (thread && string_starts_with(thread + strspn(thread, "\"tid: "), "stream")));
}

/* Adds the dumps that lie directly in the folder. */
static void find_dumps(const char *folder, Paths *found) {
    Paths files = folder_list(folder, "*.json*");
    vec_each (i, &files) {
        Text head = {0};
        if (input_file_peek(files.items[i], INPUT_SAMPLE_BYTES, &head, &(Error){0}) &&
            starts_like_dump(&(InputSample){.head = text_string(&head)})) {
            vec_push(found, string_copy(files.items[i]));
        }
        text_free(&head);
    }
    paths_free(&files);
}

bool graph_dump_recognises(const InputSample *sample) {
    Paths found = {0};
    if (sample->is_folder) {
        find_dumps(sample->path, &found);
    }
    bool any = found.count;
    paths_free(&found);
    return any || starts_like_dump(sample);
}

static Ref declare(const Instance *instance, ObjectKind kind, const char *name, unsigned variety) {
    char *full = string_printf("%s%s", instance->prefix, name);
    Ref object = program_declare(instance->program, kind, instance->rank, full, variety);
    free(full);
    return object;
}

static void add_call(const Instance *instance, Call call, CallDetail detail) {
    Program *program = instance->program;
    Name file = names_add(&program->names, instance->graph->path);
    detail.file = file == program->source ? 0 : file;
    call.detail = program_add_detail(program, detail);
    program_add_call(program, instance->body, call);
}

static void add_task(const Instance *instance, const GraphTask *task) {
    Call call = call_make(task->op);
    CallDetail detail = {0};
    call.line = task->dumped.line;
    call.name = task->dumped.name ? task->dumped.name : task->dumped.type;
    call.stream = instance->streams[task->lane];
    if (task->op == OP_COLLECTIVE && instance->groups) {
        call.object = instance->groups[task->lane];
        call.duration_ns = NOMINAL_TASK_NS;
        detail = (CallDetail){.cube_cores = task->cube_cores, .vector_cores = task->vector_cores};
    } else if (task->op == OP_COLLECTIVE || task->op == OP_LAUNCH) {
        call.op = OP_LAUNCH;
        call.task_kind = (uint8_t)task->kind;
        call.duration_ns = NOMINAL_TASK_NS;
    } else if (task->op == OP_ACTIVATE_STREAM) {
        call.object =
            instance
                ->streams[map_get(&instance->graph->lanes_by_id, task->dumped.activated_stream)];
    } else {
        call.object = instance->signals[task->signal];
    }
    add_call(instance, call, detail);
}

static void declare_signals(const Instance *instance) {
    vec_each (i, &instance->graph->signals) {
        const GraphSignal *signal = &instance->graph->signals.items[i];
        const char *name = program_text(instance->program, signal->name);
        if (signal_is_internal(signal)) {
            instance->signals[i] = signal->kind == SIGNAL_NOTIFY
                                       ? declare(instance, OBJECT_NOTIFY, name, NOTIFY_BINARY)
                                       : declare(instance, OBJECT_EVENT, name, EVENT_FLAG);
        }
    }
}

static void add_instance(Instance instance, const char *name) {
    const DumpedGraph *graph = instance.graph;
    Program *program = instance.program;
    instance.streams = NEW_ARRAY(Ref, graph->lanes.count);
    instance.signals = NEW_ARRAY(Ref, graph->signals.count);
    declare_signals(&instance);
    Call call = call_make(OP_CREATE_GRAPH);
    call.object = program_add_object(program, OBJECT_GRAPH, instance.rank, name);
    add_call(&instance, call, (CallDetail){0});
    vec_each (i, &graph->lanes) {
        Call bind = call;
        bind.op = OP_BIND_STREAM;
        bind.flags = graph->lanes.items[i].is_activated ? CALL_INACTIVE : 0;
        bind.stream = instance.streams[i] =
            declare(&instance, OBJECT_STREAM,
                    quantity_text(QUANTITY_COUNT, graph->lanes.items[i].id).text, 0);
        program->objects.items[bind.stream].create_flags = STREAM_PERSISTENT;
        add_call(&instance, bind, (CallDetail){0});
    }
    vec_each (i, &graph->tasks) {
        add_task(&instance, &graph->tasks.items[i]);
    }
    call.op = OP_RUN_GRAPH;
    add_call(&instance, call, (CallDetail){0});
    call.op = OP_DESTROY_GRAPH;
    add_call(&instance, call, (CallDetail){0});
    free(instance.streams);
    free(instance.signals);
}

/* Each stream's collectives are taken to belong to a communicator of their own. */
static Ref *add_groups(const Instance *instance) {
    Ref *groups = NEW_ARRAY(Ref, instance->graph->lanes.count);
    vec_each (i, &instance->graph->lanes) {
        const GraphLane *lane = &instance->graph->lanes.items[i];
        if (lane->most_cube_cores || lane->most_vector_cores) {
            Ids members = {0};
            vec_push(&members, 0);
            vec_push(&members, 1);
            char *name = string_printf("%sstream%u", instance->prefix, lane->id);
            groups[i] = program_add_group(instance->program, name, members);
            free(name);
        }
    }
    return groups;
}

/* Runs the graph on the first `rank_count` ranks, each of which has one thread. */
static void add_graph(const GraphSet *set, uint32_t index, uint32_t rank_count) {
    Program *program = set->program;
    while (program->ranks.count < rank_count) {
        program_add_thread(program, program_add_rank(program, program->ranks.count), "main");
    }
    char *name = string_printf("graph%u", index + 1);
    char *prefix = string_printf("%s.", name);
    Instance instance = {program, &set->graphs.items[index], set->graphs.count > 1 ? prefix : ""};
    Ref *groups = rank_count > 1 ? add_groups(&instance) : NULL;
    for (instance.groups = groups; instance.rank < rank_count; instance.rank++) {
        instance.body = program->threads.items[instance.rank].body;
        add_instance(instance, name);
    }
    free(groups);
    free(prefix);
    free(name);
}

static void add_graphs(const GraphSet *set) {
    Program *program = set->program;
    for (uint32_t rank_count = 2; rank_count > 0; rank_count--) {
        vec_each (i, &set->graphs) {
            bool needs_peer =
                dumped_graph_may_run_out_of_cores(&set->graphs.items[i], &program->device);
            if (needs_peer == (rank_count == 2)) {
                add_graph(set, i, rank_count);
            }
        }
    }
    if (program->ranks.count > 1) {
        program_add_note(program, "Rank 1 stands for a peer that is assumed to run the same graph, "
                                  "with a communicator for each stream.");
    }
}

static void report_unmatched_waits(Program *program, const DumpedGraph *graph,
                                   uint32_t *external_count) {
    static const char *const kinds[] = {"event", "notify", "the word at address"};
    Finding *finding = NULL;
    *external_count += graph->unnamed_external_waits;
    uint32_t unmatched = 0;
    vec_each (i, &graph->signals) {
        const GraphSignal *signal = &graph->signals.items[i];
        if (signal->first_wait == NONE || signal->record_count) {
            continue;
        }
        *external_count += signal->is_marked_external;
        if (signal->is_marked_external || unmatched++ >= WAITS_SHOWN) {
            continue;
        }
        const DumpedTask *wait = &graph->tasks.items[signal->first_wait].dumped;
        finding =
            findings_add(&program->findings, FINDING_TRUNCATED, 0, (Place){graph->path, wait->line},
                         "stream '%u' has an unmatched wait: nothing in this graph records %s "
                         "'%s', so it may be external",
                         wait->stream, kinds[signal->kind], program_text(program, signal->name));
        finding_set_help(finding, "the graph hangs here unless something outside it records that "
                                  "once for each run; it was taken to pass");
    }
    if (unmatched > WAITS_SHOWN) {
        finding_add_note(finding, (Place){0}, "the graph has %u more such waits",
                         unmatched - WAITS_SHOWN);
    }
}

/* Past a limit this is the one finding: the replay lifts the limit, so that it still checks the
 * rest.
 */
static void check_limit(Program *program, Figure figure, int64_t needed, const char *what,
                        Code code) {
    int64_t limit = program->device.figures[figure];
    if (needed > limit) {
        Finding *finding = findings_add(
            &program->findings, FINDING_API_ERROR, code, (Place){0},
            "these graphs need %s %s, and %s has %s: capturing them all returns %d (%s)",
            count_text(needed).text, what, program->device.name, count_text(limit).text, code,
            code_vendor_name(code));
        finding_set_help(finding,
                         "capture fewer graphs, such as fewer batch sizes, or smaller ones");
    }
}

static void lift_limit(Program *program, Figure figure, ObjectKind kind) {
    int64_t count = 1;
    vec_each (i, &program->objects) {
        count += program->objects.items[i].kind == kind && program->objects.items[i].rank == 0;
    }
    for (uint32_t i = 0; count > program->device.figures[figure] && i < program->ranks.count; i++) {
        vec_push(&program->ranks.items[i].figures, (FigureSetting){figure, count});
    }
}

static void report_needs(const GraphSet *set) {
    Program *program = set->program;
    const int64_t *figures = program->device.figures;
    Map shared_ids = {0};
    int64_t streams = 0;
    int64_t event_ids = 0;
    uint32_t external_waits = 0;
    vec_each (i, &set->graphs) {
        streams += set->graphs.items[i].lanes.count;
        event_ids +=
            dumped_graph_count_event_ids(&set->graphs.items[i], &program->names, &shared_ids);
        report_unmatched_waits(program, &set->graphs.items[i], &external_waits);
    }
    event_ids += shared_ids.count;
    map_free(&shared_ids);
    program_add_note(program,
                     "%s graph%s need%s %s of the %s streams and %s of the %s event ids of %s.",
                     count_text(set->graphs.count).text, plural(set->graphs.count),
                     set->graphs.count == 1 ? "s" : "", count_text(streams).text,
                     count_text(figures[FIGURE_STREAMS]).text, count_text(event_ids).text,
                     count_text(figures[FIGURE_EVENT_IDS]).text, program->device.name);
    if (external_waits) {
        program_add_note(
            program,
            "Waits that are marked external or name no event were taken to pass (%u of them).",
            external_waits);
    }
    check_limit(program, FIGURE_STREAMS, streams + 1, "streams with the default one",
                CODE_NO_STREAMS);
    check_limit(program, FIGURE_EVENT_IDS, event_ids, "event ids", CODE_NO_EVENT_IDS);
    lift_limit(program, FIGURE_STREAMS, OBJECT_STREAM);
    lift_limit(program, FIGURE_EVENT_IDS, OBJECT_EVENT);
}

/* A file may hold several models. */
static void split_models(GraphSet *set, const char *path, const Dump *dump) {
    Map by_model = {0};
    vec_each (i, &dump->tasks) {
        DumpedTask task = dump->tasks.items[i];
        uint32_t graph = map_get(&by_model, task.model);
        if (graph == NONE) {
            graph = set->graphs.count;
            map_put(&by_model, task.model, graph);
            vec_push(&set->graphs, (DumpedGraph){path, task.model});
        }
        dumped_graph_add_task(&set->graphs.items[graph], task, &set->program->names);
    }
    map_free(&by_model);
}

static bool read_dump(GraphSet *set, const char *path, Error *error) {
    Text text = {0};
    Dump dump = {0};
    bool ok = input_file_load_text(path, DUMP_SIZE_LIMIT_BYTES, &text, error) &&
              dump_scan(path, text_string(&text), &set->program->names, &dump, error);
    if (ok && dump.is_cut) {
        findings_add(&set->program->findings, FINDING_TRUNCATED, 0,
                     (Place){path, vec_last(&dump.tasks)->line},
                     "the dump is cut off after this task, so only a part of the graph is checked");
    }
    if (ok) {
        split_models(set, path, &dump);
    }
    vec_free(&dump.tasks);
    text_free(&text);
    return ok;
}

bool graph_dump_load(const InputRequest *request, Program *program, Error *error) {
    GraphSet set = {program};
    program->origin = ORIGIN_GRAPH_DUMP;
    program->source = names_add(&program->names, request->paths[0]);
    /* What is built and reported depends on the device's limits. */
    bool ok = device_load(&program->device, request->device ? request->device : DEFAULT_DEVICE_NAME,
                          error);
    Paths paths = {0};
    for (uint32_t i = 0; i < request->path_count; i++) {
        if (path_is_folder(request->paths[i])) {
            find_dumps(request->paths[i], &paths);
        } else {
            vec_push(&paths, string_copy(request->paths[i]));
        }
    }
    for (uint32_t i = 0; ok && i < paths.count; i++) {
        ok = read_dump(&set, paths.items[i], error);
        progress_report(request->progress, "reading graphs", i + 1, paths.count);
    }
    vec_each (i, &set.graphs) {
        dumped_graph_settle(&set.graphs.items[i]);
    }
    if (ok) {
        add_graphs(&set);
        report_needs(&set);
    }
    vec_each (i, &set.graphs) {
        dumped_graph_free(&set.graphs.items[i]);
    }
    vec_free(&set.graphs);
    paths_free(&paths);
    return ok;
}

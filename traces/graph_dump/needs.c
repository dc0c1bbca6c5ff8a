/* What the graphs need from outside: records that they do not hold, streams and event ids, and
 * facts that their dumps lack. */
#include "traces/graph_dump/graph_set.h"

enum { WAITS_SHOWN = 8 };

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

static void report_unmodelled(Program *program, const DumpedGraph *graph) {
    uint32_t communicating_lanes = 0;
    vec_each (i, &graph->lanes) {
        communicating_lanes += graph->lanes.items[i].communicates;
    }
    if (graph->unsized_line && communicating_lanes > 1) {
        findings_add(&program->findings, FINDING_UNMODELLED, 0,
                     (Place){graph->path, graph->unsized_line},
                     "this kernel communicates and has no 'Numblocks', so it was not checked "
                     "whether it keeps another stream's collective from its cores");
    }
    if (graph->branch_line) {
        findings_add(
            &program->findings, FINDING_UNMODELLED, 0, (Place){graph->path, graph->branch_line},
            "this task branches or loops, but every task of the graph was taken to run once");
    }
}

/* This is the only finding for a limit: the replay lifts it, so that the rest is still checked. */
static void check_limit(Program *program, Figure figure, int64_t needed, const char *what,
                        Code code) {
    int64_t limit = program->device.figures[figure];
    if (needed > limit) {
        Finding *finding =
            findings_add(&program->findings, FINDING_API_ERROR, code, (Place){0},
                         "these graphs need %s %s, and %s has %s: using them all returns %d (%s)",
                         count_text(needed).text, what, program->device.name,
                         count_text(limit).text, code, code_vendor_name(code));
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

void graph_set_report_needs(const GraphSet *set) {
    Program *program = set->program;
    const int64_t *figures = program->device.figures;
    Map shared_ids = {0};
    int64_t streams = 0;
    int64_t event_ids = 0;
    uint32_t external_waits = 0;
    vec_each (i, &set->graphs) {
        /* Under a current driver a graph takes streams only while it runs, and its events are
         * words of memory, which a dump names by their addresses as if those were ids. */
        const DumpedGraph *graph = &set->graphs.items[i];
        if (figures[FIGURE_GRAPHS_HOLD_STREAMS]) {
            streams += graph->lanes.count;
            event_ids += dumped_graph_count_event_ids(graph, &program->names, &shared_ids);
        } else {
            streams = max64(streams, graph->lanes.count);
        }
        report_unmatched_waits(program, graph, &external_waits);
        report_unmodelled(program, graph);
    }
    event_ids += shared_ids.count;
    map_free(&shared_ids);
    program_add_note(program,
                     "%s graph%s need%s %s of the %s streams and %s of the %s event ids of %s.",
                     count_text(set->graphs.count).text, plural(set->graphs.count),
                     set->graphs.count == 1 ? "s" : "", count_text(streams).text,
                     count_text(figures[FIGURE_STREAMS]).text, count_text(event_ids).text,
                     count_text(figures[FIGURE_EVENT_IDS]).text, program->device.name);
    if (!figures[FIGURE_GRAPHS_HOLD_STREAMS]) {
        program_add_note(program,
                         "That is under a current driver; for an older one, where every graph "
                         "keeps its streams and event ids, set 'graphs_hold_streams: 1'.");
    }
    if (external_waits) {
        program_add_note(
            program,
            "Waits that are marked external or name no event were taken to pass (%u of them).",
            external_waits);
    }
    check_limit(program, FIGURE_STREAMS, streams + 1, "streams with the default one",
                figures[FIGURE_GRAPHS_HOLD_STREAMS] ? CODE_NO_STREAMS : CODE_NO_QUEUES);
    check_limit(program, FIGURE_EVENT_IDS, event_ids, "event ids", CODE_NO_EVENT_IDS);
    lift_limit(program, FIGURE_STREAMS, OBJECT_STREAM);
    lift_limit(program, FIGURE_EVENT_IDS, OBJECT_EVENT);
}

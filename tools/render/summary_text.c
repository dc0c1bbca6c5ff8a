/* The summary for people: the verdict first, and never much more than a screen. */
#include "model/base/sorting.h"
#include "model/base/units.h"
#include "tools/render/lost_time.h"
#include "tools/render/summary.h"
#include "tools/render/time_by_place.h"

enum {
    SHOWN_TASKS = 4,
    SHOWN_STREAMS = 5,
    SHOWN_FINDINGS = 8,
    SHOWN_FINDING_NOTES = 16,
    LABEL_COLUMNS = 40,
    BAR_COLUMNS = 20
};

void summary_write_heading(const char *heading, bool colour, Text *text) {
    text_printf(text, colour ? "\n\033[1m%s\033[0m\n" : "\n%s\n", heading);
}

static void write_line(const char *line, Text *text) {
    text_add_visible(text, line);
    text_add_char(text, '\n');
}

/* Leaves the line open. */
static void write_row(const char *label, int64_t ns, int64_t whole_ns, Text *text) {
    text_add(text, "  ");
    text_add_column(text, label, LABEL_COLUMNS);
    text_printf(text, " %10s %5s", duration_text(ns).text, percent_text(ns, whole_ns).text);
}

static void write_count(const char *before, uint32_t count, const char *noun, Text *text) {
    text_printf(text, "%s%s %s%s", before, count_text(count).text, noun, plural(count));
}

static void write_size(const Outcome *outcome, Text *text) {
    const Schedule *schedule = &outcome->schedule;
    const Program *program = outcome->program;
    text_add(text, schedule->deadlocked ? "Stuck" : "Completed");
    if (program->input->has_timings) {
        text_printf(text, " %s %s", schedule->deadlocked ? "after" : "in",
                    duration_text(schedule->makespan_ns).text);
    }
    text_add(text, " on ");
    text_add_visible(text, program->device.name);
    write_count(": ", schedule->tasks.count, "task", text);
    write_count(" on ", outcome_stream_count(outcome), "stream", text);
    if (program->ranks.count > 1) {
        write_count(" of ", program->ranks.count, "rank", text);
    }
    if (schedule->deadlocked) {
        uint32_t unfinished = 0;
        vec_each (i, &schedule->tasks) {
            unfinished += schedule->tasks.items[i].state < TASK_DONE;
        }
        text_printf(text, ", %s unfinished", count_text(unfinished).text);
    }
    text_add(text, ".\n");
}

static void write_title(const Outcome *outcome, bool colour, Text *text) {
    const Program *program = outcome->program;
    /* The replay of logs has stand-ins for tasks and a default device, which the job never had. */
    if (!program->input->findings_leave_gaps) {
        write_size(outcome, text);
    }
    text_add(text, colour ? "\033[1m" : "");
    analysis_write_verdict(&outcome->analysis, program, &outcome->schedule, text);
    text_add(text, colour ? "\033[0m\n" : "\n");
    Text waiting = {0};
    stragglers_write(&outcome->analysis.stragglers, program, &waiting);
    text_printf(text, "%s%s", text_string(&waiting), waiting.length ? "\n" : "");
    text_free(&waiting);
    vec_each (i, &outcome->more_lines) {
        write_line(outcome->more_lines.items[i], text);
    }
}

static void write_path(const Outcome *outcome, bool colour, Text *text) {
    const CriticalPath *path = &outcome->analysis.path;
    int64_t makespan_ns = outcome->schedule.makespan_ns;
    summary_write_heading("Critical path", colour, text);
    for (Share share = 0; share < SHARE_COUNT; share++) {
        if (path->share_ns[share]) {
            int bar = (int)scale64(path->share_ns[share], BAR_COLUMNS, makespan_ns);
            write_row(SHARE_LABELS[share], path->share_ns[share], makespan_ns, text);
            text_printf(text, "%s%.*s\n", bar ? "  " : "", bar, "####################");
        }
    }
    host_causes_write_text(outcome, text);
    if (path->by_name.count) {
        summary_write_heading("Top tasks on the path", colour, text);
    }
    for (uint32_t i = 0; i < path->by_name.count && i < SHOWN_TASKS; i++) {
        const PathTasks *tasks = &path->by_name.items[i];
        write_row(tasks->name, tasks->total_ns, makespan_ns, text);
        write_count("  ", tasks->count, "task", text);
        text_add_char(text, '\n');
    }
}

typedef struct {
    uint32_t stream;
    int64_t busy_ns;
} BusyStream;

static int compare_busiest_first(const void *left, const void *right) {
    const BusyStream *a = left;
    const BusyStream *b = right;
    int order = compare64(b->busy_ns, a->busy_ns);
    return order ? order : compare64(a->stream, b->stream);
}

static void write_streams(const Outcome *outcome, Text *text) {
    const Schedule *schedule = &outcome->schedule;
    VEC(BusyStream) streams = {0};
    vec_each (i, &schedule->streams) {
        if (schedule->streams.items[i].task_count) {
            vec_push(&streams, (BusyStream){i, outcome->analysis.activity.stream_busy_ns.items[i]});
        }
    }
    vec_sort(&streams, compare_busiest_first);
    uint32_t shown = streams.count > SHOWN_STREAMS ? SHOWN_STREAMS - 1 : streams.count;
    for (uint32_t i = 0; i < shown; i++) {
        Text label = {0};
        outcome_write_actor(outcome, (Actor){.index = streams.items[i].stream}, &label);
        write_row(text_string(&label), streams.items[i].busy_ns, schedule->makespan_ns, text);
        write_count("  ", schedule->streams.items[streams.items[i].stream].task_count, "task",
                    text);
        text_add_char(text, '\n');
        text_free(&label);
    }
    if (shown < streams.count) {
        write_count("  and ", streams.count - shown, "less busy stream", text);
        text_add_char(text, '\n');
    }
    vec_free(&streams);
}

static void write_overlap(const Activity *activity, int64_t makespan_ns, Text *text) {
    DeviceActivity mean = {0};
    int64_t count = 0;
    vec_each (i, &activity->devices) {
        count += activity->devices.items[i].busy_ns > 0;
    }
    for (uint32_t i = 0; count && i < activity->devices.count; i++) {
        const DeviceActivity *device = &activity->devices.items[i];
        mean.busy_ns += device->busy_ns / count;
        mean.overlap_ns += device->overlap_ns / count;
        mean.communication_ns += device->communication_ns / count;
        mean.exposed_communication_ns += device->exposed_communication_ns / count;
    }
    text_printf(text, "  %s works for %s of the run, with streams overlapping for %s.\n",
                count > 1 ? "The average device" : "The device",
                percent_text(mean.busy_ns, makespan_ns).text,
                percent_text(mean.overlap_ns, makespan_ns).text);
    if (mean.communication_ns) {
        text_printf(text, "  Of its %s of communication, other work hides %s.\n",
                    duration_text(mean.communication_ns).text,
                    percent_text(mean.communication_ns - mean.exposed_communication_ns,
                                 mean.communication_ns)
                        .text);
    }
}

static void write_move(const Outcome *outcome, Text *text) {
    const Program *program = outcome->program;
    text_printf(text, "  Device span %s recorded on ",
                duration_text(outcome->analysis.accuracy.recorded_span_ns).text);
    text_add_visible(text, program_text(program, outcome->measurements->moved_from));
    text_printf(text, ", %s predicted on ", duration_text(outcome->analysis.activity.span_ns).text);
    text_add_visible(text, program->device.name);
}

static void write_replay(const Outcome *outcome, bool colour, Text *text) {
    const Analysis *analysis = &outcome->analysis;
    const Accuracy *accuracy = &analysis->accuracy;
    summary_write_heading("Recorded against simulated", colour, text);
    if (accuracy->is_moved) {
        write_move(outcome, text);
    } else {
        text_printf(text, "  Device span %s against %s; error %.2f%%",
                    duration_text(accuracy->recorded_span_ns).text,
                    duration_text(analysis->activity.span_ns).text, 100 * accuracy_error(accuracy));
        write_count(" over ", accuracy->busy_periods, "busy period", text);
        if (analysis->path.share_ns[SHARE_STALL]) {
            text_printf(
                text, ", with %s of the time assisted",
                percent_text(analysis->path.share_ns[SHARE_STALL], outcome->schedule.makespan_ns)
                    .text);
        }
        if (findings_find(&outcome->schedule.findings, FINDING_UNMODELLED)) {
            text_add(
                text,
                ".\n  That error says nothing of what is not modelled; see the warnings below");
        }
    }
    text_add(text, ".\n");
    if (accuracy->assisted_ns) {
        text_add(text, "  Assisted:");
        if (accuracy->assisted_tasks) {
            write_count(" ", accuracy->assisted_tasks, "task", text);
        }
        if (accuracy->assisted_calls) {
            write_count(accuracy->assisted_tasks ? " and " : " ", accuracy->assisted_calls, "call",
                        text);
        }
        text_printf(text, ", by %s of delays that the capture does not explain.\n",
                    duration_text(accuracy->assisted_ns).text);
    }
}

static void write_timings(const Outcome *outcome, bool colour, Text *text) {
    const Analysis *analysis = &outcome->analysis;
    int64_t makespan_ns = outcome->schedule.makespan_ns;
    steps_write_text(outcome, text);
    write_path(outcome, colour, text);
    if (outcome->schedule.tasks.count) {
        summary_write_heading("Busy time per stream", colour, text);
        write_streams(outcome, text);
        write_overlap(&analysis->activity, makespan_ns, text);
        LostTime lost = lost_time_in_all(&outcome->schedule.slowdowns);
        lost_time_write_text(&lost, text);
    }
    if (analysis->accuracy.compared_tasks) {
        write_replay(outcome, colour, text);
    } else if (analysis->noise_ns) {
        text_printf(text, "\nThis program was edited from a replay that is off by %s.\n",
                    duration_text(analysis->noise_ns).text);
    }
}

static void write_finding(const Finding *finding, bool colour, Text *text) {
    if (finding->notes.count <= SHOWN_FINDING_NOTES) {
        finding_write(finding, colour, text);
        return;
    }
    FindingNote notes[SHOWN_FINDING_NOTES];
    Finding shortened = *finding;
    uint32_t kept = SHOWN_FINDING_NOTES - 1;
    for (uint32_t i = 0; i < kept; i++) {
        notes[i] = finding->notes.items[i];
    }
    notes[kept] = (FindingNote){
        .text = string_printf("and %u more, which --json lists", finding->notes.count - kept)};
    shortened.notes.items = notes;
    shortened.notes.count = SHOWN_FINDING_NOTES;
    finding_write(&shortened, colour, text);
    free(notes[kept].text);
}

void summary_write_findings(const Findings *findings, bool colour, Text *text) {
    uint32_t shown = 0;
    uint32_t hidden[FINDING_KIND_COUNT] = {0};
    for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_NOTE; severity++) {
        vec_each (i, findings) {
            const Finding *finding = &findings->items[i];
            if (finding_severity(finding->kind) != severity) {
                continue;
            }
            if (shown++ < SHOWN_FINDINGS) {
                write_finding(finding, colour, text);
            } else {
                hidden[finding->kind]++;
            }
        }
    }
    const char *before = "Not shown: ";
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (hidden[kind]) {
            text_printf(text, "%s%u %s", before, hidden[kind], FINDING_KIND_WORDS[kind]);
            before = ", ";
        }
    }
    text_add(text, shown > SHOWN_FINDINGS ? ". --json lists every finding.\n" : "");
}

void summary_write_text(const Outcome *outcome, bool colour, Text *text) {
    const Program *program = outcome->program;
    const Schedule *schedule = &outcome->schedule;
    bool findings_lead =
        schedule->deadlocked || (program->input->findings_leave_gaps &&
                                 findings_count(&schedule->findings, SEVERITY_ERROR));
    if (findings_lead) {
        summary_write_findings(&schedule->findings, colour, text);
        text_add_char(text, '\n');
    }
    write_title(outcome, colour, text);
    if (!schedule->deadlocked && program->input->has_timings && schedule->makespan_ns) {
        write_timings(outcome, colour, text);
    }
    vec_each (i, &program->notes) {
        text_add(text, i ? "Note: " : "\nNote: ");
        write_line(program_text(program, program->notes.items[i]), text);
    }
    if (!findings_lead && schedule->findings.count) {
        text_add_char(text, '\n');
        summary_write_findings(&schedule->findings, colour, text);
    }
}

/* Findings for the tasks that timeouts, stalls and snapshots name as stuck. Where the logs show the
 * sending of tasks, each also says who was waiting for whom. */
#include "traces/plog/history.h"

enum { ALERTS_SHOWN = 20, HOPS_SHOWN = 8 };

typedef struct {
    const LogHistory *history;
    Program *program;
    Names phrases;
} Reporter;

/* Where the search for the cause of a wait ended. */
typedef enum { CAUSE_UNSEEN, CAUSE_SLOW, CAUSE_VISIBLE_HANG } Conclusion;

PRINTF_LIKE(2, 3) static const char *phrase(Reporter *reporter, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Name name = names_vprintf(&reporter->phrases, format, arguments);
    va_end(arguments);
    return names_text(&reporter->phrases, name);
}

static const LogLine *line_at(const Reporter *reporter, uint32_t line) {
    return &reporter->history->logs->lines.items[line];
}

static Place task_place(const Reporter *reporter, uint32_t id) {
    const LoggedTask *task = logged_task(reporter->history, id);
    return log_place(reporter->history->logs, task->file, task->number);
}

static const char *stream_phrase(Reporter *reporter, uint32_t stream) {
    const LogHistory *history = reporter->history;
    const char *own = phrase(reporter, "stream '%s'", stream_label(history, stream).text);
    if (history->processes.count == 1) {
        return own;
    }
    Text name = {0};
    job_write_name(history->job, history->streams.items[stream].process, &name);
    const char *whole = phrase(reporter, "%s of %s", own, text_string(&name));
    text_free(&name);
    return whole;
}

static const char *signal_phrase(Reporter *reporter, Act act, uint32_t id) {
    const char *kind = act_uses_notify(act) ? "notify" : "event";
    return id == NONE ? phrase(reporter, "an unnamed %s", kind)
                      : phrase(reporter, "%s '%u'", kind, id);
}

/* What holds up `goal` at that position: a task that a line names, or else the first wait for a
 * record that is not known to have run, or else the first task that is not known to have. */
static uint32_t find_blocker(const LogHistory *history, uint32_t goal, uint32_t position) {
    uint32_t first = goal;
    uint32_t wait = NONE;
    for (uint32_t id = goal; id != NONE && logged_task(history, id)->finished_at > position;
         id = logged_task(history, id)->previous) {
        const LoggedTask *task = logged_task(history, id);
        bool is_released = task->source != NONE && !task->is_replayed &&
                           logged_task(history, task->source)->finished_at <= position;
        wait = act_waits(task->act) && !task->is_silent && !is_released ? id : wait;
        first = id;
    }
    return wait == NONE || logged_task(history, first)->is_stuck ? first : wait;
}

/* A graph's wait for an event that nothing records is the likeliest reason for it not to end. */
static void note_graph_waits(Reporter *reporter, Finding *finding, uint32_t process) {
    const LogHistory *history = reporter->history;
    uint32_t shown = 0;
    vec_each (i, &history->signals) {
        const LoggedSignal *signal = &history->signals.items[i];
        if (signal->process == process && signal->graph_wait != NONE &&
            !signal->is_recorded_in_graph && !signal->tasks.count && shown++ < HOPS_SHOWN) {
            finding_add_note(
                finding,
                log_line_place(reporter->history->logs, line_at(reporter, signal->graph_wait)),
                "a graph waits for event '%u', of which the logs show no record", signal->id);
        }
    }
}

static Conclusion explain_lone_wait(Reporter *reporter, Finding *finding, uint32_t id,
                                    const char *waits) {
    const LogHistory *history = reporter->history;
    const LoggedTask *wait = logged_task(history, id);
    Place place = task_place(reporter, id);
    if (waits_for_graph(history, id)) {
        finding_add_note(finding, place, "%s waits for a graph or a model to end",
                         stream_phrase(reporter, wait->stream));
        note_graph_waits(reporter, finding, history->streams.items[wait->stream].process);
        finding_set_help(finding, "a graph's tasks are not logged when they run: dump it with "
                                  "aclmdlRIDebugJsonPrint, and give that file to 'aclsim check'");
        return CAUSE_SLOW;
    }
    if (wait->signal != NONE && history->signals.items[wait->signal].is_value) {
        finding_add_note(finding, place, "%s, and the logs show no stream writing it", waits);
        finding_set_help(finding,
                         "find what should write it: a stream, a kernel, the host or another "
                         "process. torch_npu's external events are such words");
        return CAUSE_SLOW;
    }
    if (record_may_be_unlogged(history, id)) {
        finding_add_note(finding, place, "%s, whose record may lie in a graph or a rotated file",
                         waits);
        return CAUSE_SLOW;
    }
    finding_add_note(finding, place, "%s, but the logs show no %srecord of it", waits,
                     wait->earlier == NONE ? "" : "new ");
    finding_set_help(finding, "find the code that should record it, and why it was not reached");
    return CAUSE_VISIBLE_HANG;
}

/* Follows waits to their records, a note for each, until it comes to a cause. */
static Conclusion explain_delay(Reporter *reporter, Finding *finding, uint32_t id,
                                uint32_t position) {
    const LogHistory *history = reporter->history;
    uint32_t seen[HOPS_SHOWN];
    for (uint32_t hop = 0; hop < HOPS_SHOWN; hop++) {
        const LoggedTask *task = logged_task(history, id);
        const char *stream = stream_phrase(reporter, task->stream);
        if (ids_find(&(Ids){seen, hop}, id) != NONE) {
            finding_add_note(finding, (Place){0}, "so these waits form a cycle");
            finding_set_help(finding, "queue one of these records before its stream's wait");
            return CAUSE_VISIBLE_HANG;
        }
        seen[hop] = id;
        if (!act_waits(task->act)) {
            const char *name = names_text(&history->logs->texts, task->name);
            finding_add_note(finding, task_place(reporter, id),
                             "%s is not known to have finished this task%s", stream,
                             *name ? phrase(reporter, " (%s)", name) : "");
            return CAUSE_SLOW;
        }
        uint32_t signal = task->signal == NONE ? NONE : history->signals.items[task->signal].id;
        bool is_value = signal != NONE && history->signals.items[task->signal].is_value;
        const char *waits = is_value ? phrase(reporter, "%s waits for the word at %s", stream,
                                              log_text(history->logs, signal))
                                     : phrase(reporter, "%s waits for %s", stream,
                                              signal_phrase(reporter, task->act, signal));
        if (task->source == NONE) {
            return explain_lone_wait(reporter, finding, id, waits);
        }
        const LoggedTask *record = logged_task(history, task->source);
        finding_add_note(finding, task_place(reporter, id), "%s", waits);
        finding_add_note(finding, task_place(reporter, task->source), "its record, on %s, %s",
                         stream_phrase(reporter, record->stream),
                         task->source >= position          ? "was sent only afterwards"
                         : record->finished_at <= position ? "had run, so it may have been reset"
                                                           : "had been sent");
        if (task->source >= position || record->finished_at <= position) {
            return CAUSE_SLOW;
        }
        id = find_blocker(history, task->source, position);
    }
    return CAUSE_SLOW;
}

static const char *task_phrase(Reporter *reporter, const LogLine *line) {
    const char *name = names_text(&reporter->history->logs->texts, line->text);
    if (act_waits(line->act)) {
        return phrase(reporter, "task %u, a wait for %s", line->task,
                      signal_phrase(reporter, line->act, line->object));
    }
    return *name ? phrase(reporter, "task %u (%s)", line->task, name)
                 : phrase(reporter, "task %u", line->task);
}

static Finding *add_alert_finding(Reporter *reporter, const Alert *alert) {
    const LogLine *line = line_at(reporter, alert->line);
    const char *stream = stream_phrase(reporter, alert->stream);
    const char *task = task_phrase(reporter, line);
    const char *message =
        phrase(reporter, "%s was stuck at %s, when a timeout struck", stream, task);
    if (line->kind == LINE_STALL) {
        message = phrase(reporter, "thread '%u' has waited over three minutes for %s to finish %s",
                         line->thread, stream, task);
    } else if (line->kind == LINE_TIMEOUT) {
        message =
            phrase(reporter, "%s gave up on %s%s", stream, task,
                   line->detail == NONE ? "" : phrase(reporter, ", after %u s", line->detail));
    }
    return findings_add(&reporter->program->findings, FINDING_TIMEOUT, 0,
                        log_line_place(reporter->history->logs, line), "%s", message);
}

/* A stall names the task that the sync waits for, which may lie far behind the one that is stuck.
 */
static void note_position(Reporter *reporter, const Alert *alert, Finding *finding) {
    enum { UNKNOWN_POSITION = UINT16_MAX };
    const LogLine *first = line_at(reporter, alert->line);
    const LogLine *last = first;
    const Alert *end = vec_last(&reporter->history->alerts);
    for (const Alert *later = alert; later <= end; later++) {
        last = later->sync == alert->sync ? line_at(reporter, later->line) : last;
    }
    if (last->object >= UNKNOWN_POSITION) {
        return;
    }
    ShortText gap = gap_text(last->time_us - first->time_us);
    finding_add_note(finding, log_line_place(reporter->history->logs, last),
                     "the stream stands at position %u of its queue%s%s", last->object,
                     last->detail == NONE ? ""
                                          : phrase(reporter, ", with %u task%s pending",
                                                   last->detail, plural(last->detail)),
                     last == first ? ""
                     : last->object == first->object
                         ? phrase(reporter, ", and has not moved for %s", gap.text)
                         : phrase(reporter, "; %s before it stood at %u, so it may only be slow",
                                  gap.text, first->object));
}

/* Returns whether it added a finding. */
static bool report_alert(Reporter *reporter, const Alert *alert) {
    const LogHistory *history = reporter->history;
    Findings *findings = &reporter->program->findings;
    bool is_stall = line_at(reporter, alert->line)->kind == LINE_STALL;
    Finding *finding = add_alert_finding(reporter, alert);
    if (is_stall) {
        note_position(reporter, alert, finding);
    }
    Conclusion conclusion = CAUSE_UNSEEN;
    if (alert->task != NONE) {
        uint32_t blocker =
            is_stall ? find_blocker(history, alert->task, alert->position) : alert->task;
        conclusion = explain_delay(reporter, finding, blocker, alert->position);
    } else if (stream_process(history, alert->stream)->task_count) {
        finding_add_note(finding, (Place){0},
                         "the producer is unknown: the logs that are left do "
                         "not show this task being sent");
    } else {
        finding_add_note(finding, (Place){0},
                         "the producer is unknown: at this log level the "
                         "runtime does not log records and waits");
        finding_set_help(finding, RERUN_HELP);
    }
    /* The replay reports the same cause, and better. */
    if (is_stall && conclusion == CAUSE_VISIBLE_HANG &&
        stream_process(history, alert->stream)->is_hung) {
        Findings dropped = {0};
        vec_push(&dropped, vec_pop(findings));
        findings_free(&dropped);
        return false;
    }
    return true;
}

/* At the default level nothing says that a sync has returned. But its stall is reported every three
 * minutes, so it has if the process logs on for much longer without another report. */
static bool stall_has_ended(const LogHistory *history, const Alert *alert) {
    enum { TWO_REPORTS_S = 360 };
    const LoggedSync *sync = &history->syncs.items[alert->sync];
    uint32_t process = history->streams.items[alert->stream].process;
    const JobMember *member = job_member(history->job, process);
    return sync->has_ended ||
           (member->failure == NONE &&
            is_later(sync->last_stall_us, member->last_us, TWO_REPORTS_S * US_PER_S));
}

void log_history_mark_stalls(const LogHistory *history, LoggedJob *job) {
    vec_each (i, &history->alerts) {
        const Alert *alert = &history->alerts.items[i];
        const LogLine *line = &history->logs->lines.items[alert->line];
        if (line->kind == LINE_STALL && !stall_has_ended(history, alert)) {
            job_member(job, history->streams.items[alert->stream].process)->stall =
                (LogSpot){line->time_us, line->file, line->number};
        }
    }
}

/* Each stuck task is named once: by its timeout if it has one, and else by its stall or snapshot.
 */
void log_history_report_alerts(const LogHistory *history, const bool *is_wanted, Program *program) {
    static const LineKind order[] = {LINE_TIMEOUT, LINE_STALL, LINE_SNAPSHOT};
    Reporter *reporter = &(Reporter){history, program};
    Map named = {0};
    Map left_out = {0};
    uint32_t shown = 0;
    for (size_t k = 0; k < COUNT_OF(order); k++) {
        vec_each (i, &history->alerts) {
            const Alert *alert = &history->alerts.items[i];
            const LogLine *line = line_at(reporter, alert->line);
            uint64_t key = map_key(alert->stream, line->task);
            uint64_t kind_key = mix64(key) + line->kind;
            if (line->kind != order[k] ||
                !is_wanted[history->streams.items[alert->stream].process] ||
                map_get(&named, kind_key) != NONE) {
                continue;
            }
            uint32_t earlier = map_get(&named, key);
            map_put(&named, kind_key, 0);
            if (line->kind == LINE_STALL && stall_has_ended(history, alert)) {
                program_add_note(program,
                                 "A sync of %s took over three minutes, and then returned.",
                                 stream_phrase(reporter, alert->stream));
            } else if (shown == ALERTS_SHOWN) {
                if (earlier == NONE) {
                    map_put(&left_out, key, 0);
                }
            } else if (line->kind == LINE_SNAPSHOT && program->findings.count) {
                if (earlier == NONE ||
                    line_at(reporter, history->alerts.items[earlier].line)->kind == LINE_STALL) {
                    shown++;
                    finding_add_note(&program->findings.items[0],
                                     log_line_place(history->logs, line), "%s was stuck at %s",
                                     stream_phrase(reporter, alert->stream),
                                     task_phrase(reporter, line));
                }
            } else if (earlier == NONE) {
                shown++;
                if (report_alert(reporter, alert)) {
                    map_put(&named, key, i);
                }
            }
        }
    }
    if (left_out.count) {
        program_add_note(program, "The logs name %u more stuck task%s than are shown.",
                         left_out.count, plural(left_out.count));
    }
    map_free(&left_out);
    map_free(&named);
    names_free(&reporter->phrases);
}

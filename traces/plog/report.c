/* Findings and notes that the lines state outright, with no replay. */
#include "traces/plog/history.h"

enum { PROCESSES_SHOWN = 16 };

static FindingKind kind_of_code(Code code) {
    enum { FIRST_DEVICE_CODE = 500000 };
    bool is_timeout = code == CODE_WAIT_TIMEOUT || code == CODE_TASK_TIMEOUT ||
                      code == CODE_REPORT_TIMEOUT || code == CODE_AICORE_TIMEOUT ||
                      code == CODE_STREAM_SYNC_TIMEOUT || code == CODE_EVENT_SYNC_TIMEOUT;
    return is_timeout                  ? FINDING_TIMEOUT
           : code >= FIRST_DEVICE_CODE ? FINDING_TASK_FAILURE
                                       : FINDING_API_ERROR;
}

static bool has_code(const LogLine *line) {
    return (line->kind == LINE_ERROR || line->kind == LINE_SYNC_EXIT) && line->detail != CODE_OK &&
           code_meaning((Code)line->detail);
}

/* Later errors mostly follow from the first. One without a known code may be harmless, so it is
 * only quoted. */
static void report_first_error(const LogHistory *history, Program *program) {
    const Logs *logs = history->logs;
    const LogLine *first = NULL;
    const LogLine *coded = NULL;
    for (uint32_t i = 0; !coded && i < logs->lines.count; i++) {
        const LogLine *line = &logs->lines.items[i];
        coded = has_code(line) ? line : NULL;
        first = !first && (coded || line->kind >= LINE_TIMEOUT) ? line : first;
    }
    if (first && first != coded && first->kind == LINE_ERROR) {
        program_add_note(program, "The first error is at %s:%u: %s", logs->paths.items[first->file],
                         first->number, names_text(&logs->texts, first->text));
    }
    if (!coded) {
        return;
    }
    Code code = (Code)coded->detail;
    const char *name = code_vendor_name(code);
    if (first->kind != LINE_ERROR && first != coded && program->findings.count) {
        program->findings.items[0].code = code;
        finding_add_note(&program->findings.items[0], log_line_place(logs, coded),
                         "the first error code after that is %d (%s): %s", code, name,
                         code_meaning(code));
        return;
    }
    Finding *finding =
        findings_add(&program->findings, kind_of_code(code), code, log_line_place(logs, coded),
                     "the first error code is %d (%s): %s", code, name, code_meaning(code));
    if (coded->text) {
        finding_add_note(finding, (Place){0}, "%s", names_text(&logs->texts, coded->text));
    }
    if (!history->tasks.count && program->findings.count == 1) {
        finding_set_help(finding, "the producer is unknown at this log level; " RERUN_HELP);
    }
}

static void report_void_waits(const LogHistory *history, Program *program) {
    const Logs *logs = history->logs;
    Finding *finding = NULL;
    vec_each (i, &logs->lines) {
        const LogLine *line = &logs->lines.items[i];
        if (line->kind == LINE_VOID_WAIT && finding) {
            finding->times++;
        } else if (line->kind == LINE_VOID_WAIT) {
            finding =
                findings_add(&program->findings, FINDING_VOID_WAIT, 0, log_line_place(logs, line),
                             "a wait did nothing, since its event had never been recorded");
            finding_set_help(finding, "record the event before the wait is called");
        }
    }
}

static void note_processes(const LogHistory *history, Program *program) {
    Text pids = {0};
    uint32_t lost = 0;
    vec_each (i, &history->processes) {
        lost += history->processes.items[i].start_is_lost;
        if (i < PROCESSES_SHOWN) {
            text_printf(&pids, "%s%u", i ? ", " : "", history->processes.items[i].pid);
        }
    }
    if (history->processes.count > 1) {
        program_add_note(program, "Ranks 0 to %u stand for processes %s%s.",
                         history->processes.count - 1, text_string(&pids),
                         history->processes.count > PROCESSES_SHOWN ? " and so on" : "");
    }
    if (lost) {
        char *several = string_printf("%u processes' logs", lost);
        program_add_note(program,
                         "The beginning of %s seems to have been rotated away, so a wait with no "
                         "record in sight is not counted as a hang.",
                         lost == 1 ? "a process's log" : several);
        free(several);
    }
    text_free(&pids);
}

static void note_limits(const LogHistory *history, Program *program) {
    const Logs *logs = history->logs;
    program_add_note(program, "Read %s line%s in %u log%s, and skipped %s of other kinds.",
                     count_text(logs->line_count).text, plural(logs->line_count), logs->paths.count,
                     plural(logs->paths.count), count_text(logs->skipped_count).text);
    note_processes(history, program);
    if (history->captured_count) {
        program_add_note(program, "Graphs hold %u of the logged tasks, whose runs are not logged.",
                         history->captured_count);
    }
    if (history->order_is_assumed) {
        program_add_note(program, "The logs do not show when unfinished tasks ran, or when an id "
                                  "changed hands; what would explain a hang was assumed.");
    }
    if (!history->tasks.count && !program->findings.count) {
        program_add_note(program,
                         "The logs show no task. To see who waits for whom, " RERUN_HELP ".");
    }
    if (logs->cut_file != NONE) {
        findings_add(&program->findings, FINDING_TRUNCATED, 0, log_place(logs, logs->cut_file, 0),
                     "this compressed log is cut off, and was read as far as it goes");
    }
}

void log_history_report(const LogHistory *history, Program *program) {
    log_history_report_alerts(history, program);
    report_first_error(history, program);
    report_void_waits(history, program);
    note_limits(history, program);
}

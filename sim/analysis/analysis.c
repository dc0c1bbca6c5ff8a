#include "sim/analysis/analysis.h"

#include "model/base/units.h"
#include "sim/program/scopes.h"

const char *const BOUND_WORDS[] = {"none", "host", "device", NULL};

/* A gap between two queued tasks is the device's. The rest of launch latency passes with the
 * device waiting for the host, or the host waking up. */
static int64_t host_side_ns(const CriticalPath *path) {
    return path->share_ns[SHARE_HOST] + path->share_ns[SHARE_LAUNCH] - path->device_gap_ns;
}

static int64_t device_side_ns(const CriticalPath *path) {
    return path->share_ns[SHARE_COMPUTE] + path->share_ns[SHARE_COPY] +
           path->share_ns[SHARE_COMMUNICATION] + path->device_gap_ns;
}

/* The larger of two errors: that of the busy periods, scaled to the whole run, and that of the
 * device's span. A program that cannot be compared with a capture has only what it inherited. */
static int64_t replay_noise_ns(const Analysis *analysis, const Measurements *measurements,
                               int64_t makespan_ns) {
    const Accuracy *accuracy = &analysis->accuracy;
    if (!accuracy_is_known(accuracy)) {
        return measurements ? measurements->inherited_noise_ns : 0;
    }
    return max64(scale64(makespan_ns, accuracy->busy_error_ns, max64(accuracy->busy_ns, 1)),
                 llabs(analysis->activity.span_ns - accuracy->recorded_span_ns));
}

void analysis_run(Analysis *analysis, const Program *program, const Measurements *measurements,
                  const Schedule *schedule) {
    *analysis = (Analysis){.accuracy = accuracy_measure(program, measurements, schedule)};
    const CriticalPath *path = &analysis->path;
    activity_measure(&analysis->activity, schedule);
    critical_path_find(&analysis->path, program, schedule);
    analysis->stragglers = stragglers_find(program, schedule);
    step_report_find(&analysis->steps, program, schedule);
    if (program_is_attributed(program)) {
        attribution_find(&analysis->attribution, program, schedule);
    }
    analysis->noise_ns = replay_noise_ns(analysis, measurements, schedule->makespan_ns);
    for (Share share = 0; share < SHARE_COUNT; share++) {
        if (path->share_ns[share] > path->share_ns[analysis->leading_share]) {
            analysis->leading_share = share;
        }
    }
    if (!schedule->deadlocked && program->input->has_timings &&
        host_side_ns(path) + device_side_ns(path) > 0) {
        analysis->bound = host_side_ns(path) > device_side_ns(path) ? BOUND_HOST : BOUND_DEVICE;
    }
}

void analysis_free(Analysis *analysis) {
    critical_path_free(&analysis->path);
    activity_free(&analysis->activity);
    step_report_free(&analysis->steps);
    attribution_free(&analysis->attribution);
}

static void write_device_bound(const CriticalPath *path, int64_t makespan_ns, Text *text) {
    const struct {
        const char *what;
        int64_t ns;
    } parts[] = {{"compute takes", path->share_ns[SHARE_COMPUTE]},
                 {"copies take", path->share_ns[SHARE_COPY]},
                 {"communication takes", path->share_ns[SHARE_COMMUNICATION]},
                 {"gaps between tasks take", path->device_gap_ns}};
    size_t largest = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        largest = parts[i].ns > parts[largest].ns ? i : largest;
    }
    text_printf(text, "The run is bound by the device: %s %s of the critical path",
                parts[largest].what, percent_text(parts[largest].ns, makespan_ns).text);
}

static const char *verdict_without_bound(const Program *program, const Schedule *schedule) {
    if (program->input->findings_leave_gaps && findings_count(&program->findings, SEVERITY_ERROR)) {
        return program->findings.items[0].kind == FINDING_TIMEOUT
                   ? "The job stalled or timed out; the findings say what its logs show."
                   : "The job failed; the findings say what its logs show.";
    }
    if (schedule->deadlocked) {
        return "The run hangs: nothing can advance, and work is unfinished.";
    }
    if (!program->input->has_timings && !schedule->tasks.count) {
        return "This input shows no failure, and no work on any stream, so it cannot tell whether "
               "the job hangs.";
    }
    if (!program->input->has_timings) {
        return schedule->findings.count
                   ? "This input gives the order of work, but no timings; see the findings."
                   : "No hang is visible. This input gives the order of work, but no timings.";
    }
    return schedule->makespan_ns ? "The run's time is all spent in stalls and timeouts."
                                 : "The run completes, and nothing in it takes any time.";
}

void analysis_write_verdict(const Analysis *analysis, const Program *program,
                            const Schedule *schedule, Text *text) {
    const CriticalPath *path = &analysis->path;
    int64_t makespan_ns = schedule->makespan_ns;
    if (analysis->bound == BOUND_NONE) {
        text_add(text, verdict_without_bound(program, schedule));
        return;
    }
    if (analysis->leading_share == SHARE_STALL || analysis->leading_share == SHARE_WAITING) {
        text_printf(text, "%s %s of the critical path; the rest is bound by the %s.",
                    analysis->leading_share == SHARE_STALL
                        ? "Stalls take"
                        : "Waiting for ranks outside the capture takes",
                    percent_text(path->share_ns[analysis->leading_share], makespan_ns).text,
                    BOUND_WORDS[analysis->bound]);
        return;
    }
    if (analysis->bound == BOUND_HOST) {
        text_printf(text, "The run is bound by the host: %s %s of the critical path",
                    host_side_ns(path) > path->share_ns[SHARE_HOST] + makespan_ns / 200
                        ? "its work and latency take"
                        : "its work takes",
                    percent_text(host_side_ns(path), makespan_ns).text);
    } else {
        write_device_bound(path, makespan_ns, text);
    }
    if (path->share_ns[SHARE_STALL] > makespan_ns / 10) {
        text_printf(text, ", and stalls %s",
                    percent_text(path->share_ns[SHARE_STALL], makespan_ns).text);
    }
    if (path->share_ns[SHARE_WAITING] > makespan_ns / 10) {
        text_printf(text, ", and waiting for outside ranks %s",
                    percent_text(path->share_ns[SHARE_WAITING], makespan_ns).text);
    }
    text_add_char(text, '.');
}

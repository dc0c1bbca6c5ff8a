#include "sim/study/trial.h"

#include "sim/check/check.h"
#include "sim/optimize/optimize.h"
#include "sim/program/scopes.h"
#include "sim/program/unmodelled.h"

#include <string.h>

static bool variant_has_trait(const Variant *variant, EditTrait trait) {
    return edits_have_trait(variant->edits, variant->edit_count, trait);
}

static bool blame_variant(const Variant *variant, Error *error) {
    error_add_help(error, "this is in variant '%.200s'", variant->name);
    return false;
}

bool study_baseline_prepare(StudyBaseline *baseline, const Outcome *outcome, const Study *study,
                            Error *error) {
    *baseline = (StudyBaseline){{outcome->program},
                                outcome,
                                study->is_advice,
                                .inherited.inherited_noise_ns = outcome->analysis.noise_ns};
    baseline->overlap = overlap_summarise(outcome->program, &outcome->schedule);
    findings_add_all(&baseline->known, &outcome->schedule.findings);
    bool ok = true;
    bool reorders = false;
    bool spreads = false;
    for (uint32_t i = 0; ok && i < study->variants.count; i++) {
        const Variant *variant = &study->variants.items[i];
        ok = baseline_prepare(&baseline->editable, variant->edits, variant->edit_count, error);
        ok = ok || blame_variant(variant, error);
        reorders |= variant_has_trait(variant, EDIT_REORDERS);
        spreads |= variant_has_trait(variant, EDIT_SPREADS);
    }
    baseline->has_parts =
        ok && spreads && !outcome->schedule.deadlocked &&
        makespan_divide(outcome->program, &outcome->schedule, &baseline->parts, &(Error){0});
    if (ok && reorders) {
        Schedule checked = {0};
        ok = check_quickly(outcome->program, false, &checked, error);
        findings_add_all(&baseline->known, &checked.findings);
        schedule_free(&checked);
    }
    return ok;
}

void study_baseline_free(StudyBaseline *baseline) {
    baseline_free(&baseline->editable);
    findings_free(&baseline->known);
}

/* The baseline's summary lists no races or possible hangs, since it comes from a plain run. Those
 * that the baseline has too are left out of the variant's, or its edits would seem to cause them.
 */
static void drop_known_hazards(Findings *findings, const Findings *known) {
    Findings kept = {0};
    vec_each (i, findings) {
        const Finding *finding = &findings->items[i];
        bool is_hazard = finding->kind == FINDING_RACE || finding->kind == FINDING_POSSIBLE_HANG;
        if (!is_hazard || !check_finding_is_known(finding, known)) {
            findings_add_copy(&kept, finding);
        }
    }
    findings_free(findings);
    *findings = kept;
}

/* Makes the edits, and then lets the optimiser plan the streams if the variant asks for that. */
static bool make_variant(const StudyBaseline *baseline, const Variant *variant, Program *program,
                         EditLog *log, Error *error) {
    bool ok =
        edits_apply(&baseline->editable, variant->edits, variant->edit_count, program, log, error);
    if (!ok || !log->optimization) {
        return ok;
    }
    Optimized optimized;
    ok = optimize_program(program, (OptimizeOptions){(uint32_t)log->optimization->count},
                          &optimized, error);
    if (ok && optimized.verdict < OPTIMIZE_NO_GAIN) {
        edit_log_forget_check(log);
        Program unplanned = *program;
        *program = optimized.program;
        optimized.program = unplanned;
        text_add(&log->effects, text_string(&optimized.changes));
    } else if (ok) {
        text_add(&log->effects,
                 optimized.verdict == OPTIMIZE_UNDECLARED
                     ? "kept the streams, as nothing says what the tasks read and write; "
                       "--dataflow does for a profile\n"
                     : "kept the streams, as no faster use of them was found that is safe\n");
    }
    optimized_free(&optimized);
    return ok;
}

/* Stretches the range to the variant's makespan with its estimates at one end of their spreads. */
static bool reach_leaning(MakespanRange *range, const StudyBaseline *baseline,
                          const Variant *variant, Leaning leaning, Error *error) {
    Program program;
    Schedule schedule = {0};
    EditLog log = {.uncertainty.leaning = leaning};
    bool ok = make_variant(baseline, variant, &program, &log, error) &&
              simulate(&program, (EngineOptions){0}, &schedule, error);
    if (ok && !schedule.deadlocked) {
        range->low_ns = min64(range->low_ns, schedule.makespan_ns);
        range->high_ns = max64(range->high_ns, schedule.makespan_ns);
    }
    schedule_free(&schedule);
    edit_log_free(&log);
    program_free(&program);
    return ok;
}

MakespanRange range_with_errors(MakespanRange range, int64_t makespan_ns,
                                const Uncertainty *uncertainty, int64_t noise_ns) {
    int64_t below_ns = noise_ns + rounded_ns((double)makespan_ns * uncertainty->makespan_below);
    int64_t above_ns = noise_ns + rounded_ns((double)makespan_ns * uncertainty->makespan_above);
    return (MakespanRange){max64(0, range.low_ns - below_ns),
                           min64(TIME_LIMIT_NS, range.high_ns + above_ns)};
}

static bool find_range(Trial *trial, const StudyBaseline *baseline, const Variant *variant,
                       int64_t makespan_ns, Error *error) {
    const Uncertainty *uncertainty = &trial->log.uncertainty;
    MakespanRange range = {makespan_ns, makespan_ns};
    bool ok = !uncertainty->has_estimates ||
              (reach_leaning(&range, baseline, variant, LEANING_LOW, error) &&
               reach_leaning(&range, baseline, variant, LEANING_HIGH, error));
    trial->range =
        range_with_errors(range, makespan_ns, uncertainty, baseline->inherited.inherited_noise_ns);
    return ok;
}

/* Work that the captured ranks do while they wait is hidden for them, but not for the late rank,
 * which does it afterwards. That rank is not simulated, so only a run in which none is late shows
 * it. */
static void allow_for_hidden_work(Trial *trial, const Outcome *baseline, int64_t makespan_ns) {
    enum { NOTABLE_PART = 100 };
    int64_t change_ns = trial->log.punctual_change_ns;
    int64_t other_ns = max64(baseline->schedule.makespan_ns + change_ns, 0);
    int64_t hidden_ns = change_ns < 0 ? makespan_ns - other_ns : other_ns - makespan_ns;
    if (!trial->log.has_punctual_change || llabs(change_ns) <= baseline->analysis.noise_ns ||
        hidden_ns <= max64(baseline->analysis.noise_ns, makespan_ns / NOTABLE_PART)) {
        return;
    }
    trial->range = (MakespanRange){min64(trial->range.low_ns, other_ns),
                                   max64(trial->range.high_ns, other_ns)};
    program_add_unmodelled(&trial->program, (Place){0},
                           "what a late rank outside the capture does while the others wait for it "
                           "is not modelled; if none were late, the edits would %s %s",
                           change_ns < 0 ? "save" : "cost", duration_text(llabs(change_ns)).text);
}

/* Each rank keeps its batch, so at full efficiency a step would take as long as on one replica. An
 * edit that names a rank beyond that replica leaves this unknown. */
static int64_t one_replica_ns(const StudyBaseline *baseline, const Variant *variant) {
    Program program;
    Outcome outcome = {0};
    EditLog log = {.on_one_replica = true};
    Error ignored;
    int64_t pace_ns = 0;
    if (make_variant(baseline, variant, &program, &log, &ignored) &&
        outcome_simulate(&outcome, &program, NULL, (EngineOptions){0}, &ignored)) {
        RunResult result = baseline_result(&outcome);
        pace_ns = result.hangs ? 0 : result_pace_ns(&result);
        run_result_free(&result);
    }
    outcome_free(&outcome);
    edit_log_free(&log);
    program_free(&program);
    return pace_ns;
}

/* A variant that hangs, even if only under a faster host, gets no such account. */
static void explain_shortfall(Trial *trial, const StudyBaseline *baseline,
                              const Schedule *schedule) {
    MakespanParts parts;
    if (baseline->has_parts && !schedule->deadlocked &&
        makespan_divide(&trial->program, schedule, &parts, &(Error){0})) {
        trial->shortfall = shortfall_between(&baseline->parts, &parts, max64(trial->log.samples, 1),
                                             max64(trial->log.baseline_samples, 1));
        shortfall_describe(&trial->shortfall, schedule, &trial->log.effects);
    }
}

/* Runs the variant, under other timings too if its edits could have brought in a hang or a race. */
static bool run_variant(Trial *trial, const StudyBaseline *baseline, const Variant *variant,
                        Schedule *schedule, Error *error) {
    EditLog *log = &trial->log;
    bool keep_calls = log->keeps_calls || program_needs_call_rows(&trial->program);
    if (!variant_has_trait(variant, EDIT_REORDERS)) {
        return simulate(&trial->program, (EngineOptions){.keep_calls = keep_calls}, schedule,
                        error);
    }
    bool ok = log->is_checked || check_quickly(&trial->program, keep_calls, &log->checked, error);
    *schedule = log->checked;
    log->checked = (Schedule){0};
    log->is_checked = false;
    drop_known_hazards(&schedule->findings, &baseline->known);
    return ok;
}

/* Turns the refusal of an edit into a finding of the unedited program. */
static void leave_unedited(Trial *trial, const StudyBaseline *baseline, Error *refusal) {
    bool keeps_calls = trial->log.keeps_calls;
    trial_free(trial);
    *trial = (Trial){program_clone(baseline->outcome->program), .log.keeps_calls = keeps_calls};
    program_add_unmodelled(&trial->program, (Place){0}, "this change could not be made: %.*s",
                           (int)strcspn(refusal->message, "\n"), refusal->message);
    *refusal = (Error){0};
}

bool trial_run(Trial *trial, const StudyBaseline *baseline, const Variant *variant, bool keep_calls,
               Error *error) {
    *trial = (Trial){.log.keeps_calls = keep_calls};
    Schedule schedule = {0};
    bool ok = make_variant(baseline, variant, &trial->program, &trial->log, error);
    Variant unedited = {variant->name};
    if (!ok && baseline->is_advice) {
        leave_unedited(trial, baseline, error);
        variant = &unedited;
        ok = true;
    }
    ok = ok && run_variant(trial, baseline, variant, &schedule, error);
    if (ok) {
        overlap_judge_change(&baseline->overlap, &trial->program, &schedule, &trial->log);
    }
    ok = ok && find_range(trial, baseline, variant, schedule.makespan_ns, error);
    if (ok && !schedule.deadlocked) {
        allow_for_hidden_work(trial, baseline->outcome, schedule.makespan_ns);
    }
    if (ok && variant_has_trait(variant, EDIT_SPREADS)) {
        explain_shortfall(trial, baseline, &schedule);
    }
    if (ok && trial->log.scaled_ranks) {
        trial->scaling = (Scaling){trial->log.scaled_ranks, one_replica_ns(baseline, variant)};
    }
    if (ok) {
        outcome_adopt(&trial->outcome, &trial->program, &baseline->inherited, &schedule);
    }
    schedule_free(&schedule);
    return ok || blame_variant(variant, error);
}

void trial_free(Trial *trial) {
    outcome_free(&trial->outcome);
    program_free(&trial->program);
    edit_log_free(&trial->log);
}

static RunResult result_of(const Outcome *outcome, uint32_t run) {
    const Analysis *analysis = &outcome->analysis;
    Text verdict = {0};
    analysis_write_verdict(analysis, outcome->program, &outcome->schedule, &verdict);
    RunResult result = {.run = run,
                        .device = string_copy(outcome->program->device.name),
                        .verdict = text_take(&verdict),
                        .hangs = outcome->schedule.deadlocked,
                        .has_replay_error = accuracy_is_known(&analysis->accuracy),
                        .makespan_ns = outcome->schedule.makespan_ns,
                        .noise_ns = analysis->noise_ns,
                        .step_ns = max64(steady_step_ns(&analysis->steps), 0),
                        .effect = EFFECT_SAME};
    memcpy(result.share_ns, analysis->path.share_ns, sizeof result.share_ns);
    findings_add_all(&result.findings, &outcome->schedule.findings);
    return result;
}

RunResult baseline_result(const Outcome *outcome) { return result_of(outcome, BASELINE_RUN); }

static VariantEffect judge(const RunResult *result, const Outcome *baseline) {
    int64_t gain_ns =
        baseline->schedule.makespan_ns - result_comparable_ns(result, result->makespan_ns);
    if (result->hangs || result->introduced.count) {
        return EFFECT_BROKEN;
    }
    if (baseline->schedule.deadlocked) {
        return EFFECT_FIXED;
    }
    if (result_comparable_ns(result, result->range.low_ns) <= baseline->schedule.makespan_ns &&
        baseline->schedule.makespan_ns <= result_comparable_ns(result, result->range.high_ns)) {
        return gain_ns ? EFFECT_NOISE : EFFECT_SAME;
    }
    return gain_ns > 0 ? EFFECT_FASTER : EFFECT_SLOWER;
}

/* A run's findings are those of its program, and those that the engine met on the way. */
static Sentences list_new_unmodelled(const Findings *of_variant, const Findings *of_baseline) {
    Sentences messages = {0};
    vec_each (i, of_variant) {
        const Finding *finding = &of_variant->items[i];
        bool is_new = finding->kind == FINDING_UNMODELLED;
        for (uint32_t b = 0; is_new && b < of_baseline->count; b++) {
            is_new = !string_equal(of_baseline->items[b].message, finding->message);
        }
        if (is_new) {
            vec_push(&messages, string_copy(finding->message));
        }
    }
    return messages;
}

/* Ranks outside the capture that do not get the edits hide both gains and losses. */
static void note_outside_ranks(RunResult *result, const Trial *trial, const Outcome *baseline) {
    if (trial->log.reaches_every_rank || trial->log.scaled_ranks) {
        return;
    }
    int64_t noise_ns = baseline->analysis.noise_ns;
    int64_t slower_ns = result->makespan_ns - baseline->schedule.makespan_ns;
    int64_t waits_longer_ns =
        trial->outcome.analysis.stragglers.outside_ns - baseline->analysis.stragglers.outside_ns;
    if (waits_longer_ns > noise_ns && slower_ns <= noise_ns) {
        result->capped_ns = waits_longer_ns;
        vec_push(&result->assumptions,
                 string_copy(
                     "ranks outside the capture stay as late as they were, which caps the gain"));
    } else if (waits_longer_ns < -noise_ns && slower_ns >= -noise_ns) {
        vec_push(&result->assumptions,
                 string_copy("ranks outside the capture come no later than they did, so time lost "
                             "only shortens the wait for them; --every-rank slows them too"));
    }
}

RunResult trial_result(const Trial *trial, const StudyBaseline *baseline, const Variant *variant,
                       uint32_t run) {
    RunResult result = result_of(&trial->outcome, run);
    result.name = string_copy(variant->name);
    result.sweep = variant->sweep ? string_copy(variant->sweep) : NULL;
    vec_each (i, &result.findings) {
        const Finding *finding = &result.findings.items[i];
        if (finding_severity(finding->kind) == SEVERITY_ERROR &&
            !check_finding_is_known(finding, &baseline->known)) {
            vec_push(&result.introduced, i);
        }
    }
    result.range = trial->range;
    result.scaling = trial->scaling;
    result.shortfall = trial->shortfall;
    result.samples = trial->log.samples;
    result.baseline_samples = trial->log.baseline_samples;
    result.effect = judge(&result, baseline->outcome);
    for (uint32_t i = 0; i < variant->edit_count; i++) {
        vec_push(&result.edits, string_copy(variant->edits[i].text));
    }
    result.changes = sentences_from_lines(&trial->log.effects);
    result.assumptions = sentences_from_lines(&trial->log.assumptions);
    note_outside_ranks(&result, trial, baseline->outcome);
    result.unmodelled =
        list_new_unmodelled(&result.findings, &baseline->outcome->schedule.findings);
    return result;
}

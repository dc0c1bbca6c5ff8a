#include "sim/check/check.h"

#include "model/base/units.h"
#include "sim/check/choices.h"
#include "sim/check/communicators.h"
#include "sim/check/hang_report.h"
#include "sim/check/host_order.h"
#include "sim/check/leaks.h"
#include "sim/check/recorder.h"
#include "sim/check/search.h"
#include "sim/check/syncs.h"
#include "sim/dependencies/dataflow.h"

typedef struct {
    CheckOptions options;
    Traits traits;
    Trail trail;
    CheckedRun run;
    RaceList races;
    Findings notes;
    bool has_choices;
    const char *doubt; /* see find_doubt */
} Checker;

/* Runs the program and records its trail. Leaks are added to `leaks` unless it is NULL. */
static bool run_recorded(const Traits *traits, EngineOptions options, Trail *trail,
                         Schedule *schedule, Findings *leaks, Error *error) {
    TrailRecorder *recorder = trail_recorder_new(traits, trail);
    options.observe = trail_recorder_observe;
    options.observer = recorder;
    Engine *engine = engine_new(traits->program, options);
    while (engine_advance(engine) != NONE) {
    }
    trail_recorder_note_blocked(recorder, engine);
    trail_recorder_free(recorder);
    if (leaks) {
        leaks_find(traits->program, engine, leaks);
    }
    return engine_finish(engine, schedule, error);
}

/* A profile or a log does not show all that a sync may be there for. */
static bool wants_notes(const Checker *checker) {
    return !checker->options.quick && !checker->run.schedule->deadlocked &&
           checker->traits.program->input->has_every_call;
}

static void analyse(Checker *checker) {
    const CheckedRun *run = &checker->run;
    race_list_free(&checker->races);
    findings_free(&checker->notes);
    Order *order = order_new(run);
    ChoiceFinder chooser = choice_finder_make(run, 1);
    RaceFinder racer = race_finder_make(run, &checker->races);
    SyncFinder *syncs = sync_finder_new(run);
    vec_each (id, &run->trail->marks) {
        order_enter(order, id);
        choice_finder_visit(&chooser, order, id);
        race_finder_visit(&racer, order, id);
        sync_finder_visit(syncs, order, id);
    }
    checker->has_choices = chooser.choices.count > 0 || checker->traits.uncovered != NONE ||
                           findings_find(&run->schedule->findings, FINDING_TIMEOUT);
    /* A sync that orders nothing in this timing may be needed in another. */
    sync_finder_finish(syncs,
                       wants_notes(checker) && !checker->has_choices ? &checker->notes : NULL);
    race_finder_free(&racer);
    choice_finder_free(&chooser);
    vec_free(&chooser.choices);
    order_free(order);
}

/* The runtime skips a wait whose record has already run. A skipped wait takes no slot and cannot
 * hang, so a program that is safe when every wait is queued is also safe when some are skipped. */
static bool is_safe_without_skips(const Checker *checker) {
    Checker worst = {.options = {.quick = true}, .traits = checker->traits};
    Schedule schedule;
    Error error;
    worst.run = (CheckedRun){worst.traits.program, &schedule, &worst.trail, DETAIL_PLAIN};
    bool safe = run_recorded(&worst.traits, (EngineOptions){.queue_every_wait = true}, &worst.trail,
                             &schedule, NULL, &error) &&
                !schedule.deadlocked;
    if (safe) {
        analyse(&worst);
    }
    race_list_free(&worst.races);
    trail_free(&worst.trail);
    schedule_free(&schedule);
    return safe && !worst.has_choices;
}

/* Most programs are safe without relying on skipped waits or full queues, so the search can leave
 * those out. */
static Detail detail_needed(const Checker *checker) {
    const Trail *trail = &checker->trail;
    Detail most = trail->queue_may_fill             ? DETAIL_QUEUES
                  : checker->traits.has_close_calls ? DETAIL_CLOSE
                                                    : DETAIL_PLAIN;
    bool in_doubt =
        checker->has_choices || checker->races.findings.count || checker->run.schedule->deadlocked;
    if (most == DETAIL_PLAIN || in_doubt) {
        return most;
    }
    bool skips_matter = trail->skipped_waits && checker->traits.waits_ahead;
    return skips_matter && !is_safe_without_skips(checker) ? most : DETAIL_PLAIN;
}

/* A plain or Ex record holds an id while it is queued, so a host that runs ahead needs the most. */
static int64_t try_event_ids(const Checker *checker, Findings *other_errors) {
    const Program *program = checker->traits.program;
    const Schedule *baseline = checker->run.schedule;
    int64_t records = 0, most = baseline->peak.event_ids;
    vec_each (i, &baseline->tasks) {
        records += baseline->tasks.items[i].kind == TASK_RECORD;
    }
    if (checker->options.quick || !most ||
        most + records <= program->device.figures[FIGURE_EVENT_IDS]) {
        return most;
    }
    Schedule ahead;
    Error error;
    if (timing_run_host_ahead(program, &ahead, &error)) {
        most = max64(most, ahead.peak.event_ids);
        vec_each (i, &ahead.findings) {
            const Finding *finding = &ahead.findings.items[i];
            if (finding->code == CODE_NO_EVENT_IDS &&
                !findings_find(other_errors, FINDING_API_ERROR) &&
                !check_finding_is_known(finding, &baseline->findings)) {
                report_other_timing_when("if the device falls behind the host", finding,
                                         other_errors);
            }
        }
    }
    schedule_free(&ahead);
    return most;
}

/* Whether the reader reported something that it could not turn into calls. */
static bool is_partial(const Program *program, const Schedule *schedule) {
    return (!program->input->has_every_call && !schedule->tasks.count) ||
           findings_find(&program->findings, FINDING_TRUNCATED) ||
           (program->input->findings_leave_gaps && program->findings.count) ||
           program_is_open(program);
}

/* Why even a search of every timing proves nothing here, or NULL. What the reader of a capture did
 * not model, such as a task of an unknown type, may be a wait or the call that releases one. */
static const char *find_doubt(const Program *program, const Schedule *schedule, Findings *notes) {
    const char *doubt = communication_doubt(program, schedule, notes);
    if (!doubt && !program->input->is_authored &&
        findings_find(&program->findings, FINDING_UNMODELLED)) {
        return "the input holds something that aclsim does not model, as a warning below says";
    }
    return doubt;
}

static bool is_covered(const Checker *checker, const TimingSearch *search) {
    const Traits *traits = &checker->traits;
    return !checker->has_choices || search->exhausted ||
           (!traits->waits_ahead && !traits->has_accesses);
}

static void describe_bound(const Checker *checker, const TimingSearch *search, Text *text) {
    const Program *program = checker->traits.program;
    text_printf(text, "Searched, not proven: %s timings were run",
                count_text(search->timings + 1).text);
    if (search->untried) {
        text_printf(text, ", and %s reordering%s left untried (--timings raises the bound)",
                    count_text(search->untried).text, search->untried == 1 ? " was" : "s were");
    }
    if (checker->traits.uncovered != NONE) {
        const Call *call = &program->calls.items[checker->traits.uncovered];
        text_printf(text, "; the effects of %s", call_api_name(program, call));
        if (call->line) {
            text_printf(text, " at line %u", call->line);
        }
        text_add(text, " are only sampled");
    }
    if (search->timed_out) {
        text_add(text, "; the orders that can follow a timeout are only sampled");
    }
    if (search->unconfirmed) {
        text_add(text, "; one order of steps hangs, but no timing was found that gives that order");
    }
    text_add_char(text, '.');
}

static char *describe_coverage(const Checker *checker, const TimingSearch *search, bool found) {
    const Program *program = checker->traits.program;
    Text text = {0};
    if (!is_covered(checker, search)) {
        describe_bound(checker, search, &text);
    } else if (is_partial(program, checker->run.schedule)) {
        text_add(&text, "Not proven: the input shows only part of the program. That part was "
                        "checked under every timing.");
    } else if (checker->doubt) {
        text_printf(&text, "Not proven: %s. The rest was checked under every timing.",
                    checker->doubt);
    } else {
        text_add(&text,
                 found ? "The check covers every timing, as " : "Proven for every timing: no hang");
        bool covers_races = checker->traits.has_accesses && !program_has_dataflow(program);
        text_add(&text, found ? "" : covers_races ? " and no race, as " : ", as ");
        if (checker->has_choices && !search->exhausted) {
            text_add(&text, "every wait is for a call that has been made.");
        } else if (checker->has_choices) {
            text_printf(&text, "a search of %s runs left no order untried.",
                        count_text(search->timings + 1).text);
        } else {
            text_add(&text, "no wait, lock or claim depends on which side gets there first.");
        }
    }
    if (checker->traits.has_timeouts) {
        text_add(&text, " Timeouts are taken to be long enough, unless one fired in this run.");
    }
    if (!checker->traits.has_accesses) {
        text_printf(&text, " No call names its buffers, so races were %s.",
                    communicators_are_checked(program) ? "looked for on communicators only"
                                                       : "not looked for");
    } else if (program_has_dataflow(program)) {
        text_add(&text, " Races were looked for only among the operators that line up with the "
                        "execution trace.");
    }
    if (communicators_are_checked(program)) {
        text_add(&text, " HCCL's timeouts are taken to be long enough, and its links to be built.");
    }
    if (program->input->is_profiled && program->groups.count) {
        text_add(&text, " Ranks outside the capture are taken to come, as they did.");
    }
    if (program->input->hides_events) {
        text_add(&text, " A profile shows no event handles, so each wait keeps the record that it "
                        "was paired with.");
    }
    if (!program->input->is_authored && program->threads.count > program->ranks.count) {
        text_add(&text, " Host threads were kept in the order captured.");
    }
    return text_take(&text);
}

static void add_findings(Checker *checker, TimingSearch *search, Findings *findings) {
    findings_add_all(findings, &search->hangs);
    findings_add_all(findings, &checker->races.findings);
    if (checker->races.left_out) {
        finding_add_note(vec_last(findings), (Place){0}, "%s more pair%s of places race",
                         count_text(checker->races.left_out).text, plural(checker->races.left_out));
    }
    findings_add_all(findings, &search->other_errors);
    findings_add_all(findings, &checker->notes);
    findings_free(&search->hangs);
    findings_free(&search->other_errors);
}

static bool look_at_one_run(Checker *checker, Schedule *schedule, Error *error) {
    Findings leaks = {0};
    EngineOptions options = {.keep_calls = checker->options.keep_calls,
                             .progress = checker->options.progress};
    bool ran = run_recorded(&checker->traits, options, &checker->trail, schedule, &leaks, error);
    if (ran) {
        analyse(checker);
        checker->run.detail = detail_needed(checker);
    }
    if (checker->run.detail != DETAIL_PLAIN) {
        analyse(checker);
    }
    if (ran && wants_notes(checker)) {
        findings_add_all(&checker->notes, &leaks);
    }
    findings_free(&leaks);
    return ran;
}

/* `schedule` becomes the program's run, and `findings` what the check adds to that. */
static bool check_as_written(const Program *program, CheckOptions options, Schedule *schedule,
                             Findings *findings, CheckResult *result, Error *error) {
    Checker checker = {.options = options, .traits = traits_of(program)};
    checker.run = (CheckedRun){program, schedule, &checker.trail, DETAIL_PLAIN};
    bool ran;
    if (options.quick && !checker.traits.has_accesses && !checker.traits.has_rivalry) {
        EngineOptions plain = {.keep_calls = options.keep_calls, .progress = options.progress};
        ran = simulate(program, plain, schedule, error);
    } else {
        ran = look_at_one_run(&checker, schedule, error);
    }
    uint32_t marks = checker.trail.marks.count;
    trail_free(&checker.trail);
    TimingSearch search = {&checker.traits, schedule, options, checker.run.detail, &checker.races};
    int64_t most_event_ids = ran ? try_event_ids(&checker, &search.other_errors) : 0;
    ran = ran && (!checker.has_choices || search_timings(&search, marks, error));
    checker.doubt = ran && !options.quick ? find_doubt(program, schedule, &checker.notes) : NULL;
    bool found = schedule->deadlocked || search.hangs.count || checker.races.findings.count;
    *result = (CheckResult){.proven = ran && is_covered(&checker, &search) &&
                                      !is_partial(program, schedule) && !checker.doubt,
                            .timings = 1 + search.timings,
                            .untried = search.untried,
                            .most_event_ids = most_event_ids,
                            .coverage = describe_coverage(&checker, &search, found),
                            .witness = search.witness};
    add_findings(&checker, &search, findings);
    race_list_free(&checker.races);
    findings_free(&checker.notes);
    traits_free(&checker.traits);
    return ran;
}

bool check_program(const Program *program, CheckOptions options, Schedule *schedule,
                   CheckResult *result, Error *error) {
    Findings findings = {0};
    bool ran;
    *result = (CheckResult){0};
    if (!host_order_is_hidden(program)) {
        ran = check_as_written(program, options, schedule, &findings, result, error);
    } else if ((ran = simulate(program, (EngineOptions){.keep_calls = true}, schedule, error))) {
        Program ordered = host_order_made_explicit(program, schedule);
        Schedule same;
        ran = check_as_written(&ordered, options, &same, &findings, result, error);
        schedule_free(&same);
        program_free(&ordered);
    }
    findings_add_all(&schedule->findings, &findings);
    findings_free(&findings);
    return ran;
}

void check_result_free(CheckResult *result) {
    if (result->witness) {
        program_free(result->witness);
    }
    free(result->witness);
    free(result->coverage);
    *result = (CheckResult){0};
}

bool check_quickly(const Program *program, bool keep_calls, Schedule *schedule, Error *error) {
    CheckResult result;
    bool ok = check_program(program, (CheckOptions){.quick = true, .keep_calls = keep_calls},
                            schedule, &result, error);
    check_result_free(&result);
    return ok;
}

bool check_finding_is_known(const Finding *finding, const Findings *baseline) {
    vec_each (i, baseline) {
        const Finding *known = &baseline->items[i];
        if (known->kind != finding->kind || known->code != finding->code) {
            continue;
        }
        /* A race has two places, and either may have come first. */
        bool same = finding->kind == FINDING_RACE && finding->notes.count
                        ? finding_mentions(known, finding->place) &&
                              finding_mentions(known, finding->notes.items[0].place)
                        : place_equal(known->place, finding->place);
        if (same && (finding->place.line || string_equal(known->message, finding->message))) {
            return true;
        }
    }
    return false;
}

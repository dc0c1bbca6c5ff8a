#include "sim/check/check.h"

bool check_program(const Program *program, CheckOptions options, Schedule *schedule,
                   CheckResult *result, Error *error) {
    *result = (CheckResult){.timings = 1, .coverage = string_copy("Only one timing was run.")};
    EngineOptions run = {.keep_calls = options.keep_calls, .progress = options.progress};
    return simulate(program, run, schedule, error);
}

void check_result_free(CheckResult *result) {
    if (result->witness) {
        program_free(result->witness);
    }
    free(result->witness);
    free(result->coverage);
    *result = (CheckResult){0};
}

static bool mentions(const Finding *finding, Place place) {
    bool found = finding->place.line == place.line;
    vec_each (i, &finding->notes) {
        found = found || finding->notes.items[i].place.line == place.line;
    }
    return found;
}

bool check_finding_is_known(const Finding *finding, const Findings *baseline) {
    vec_each (i, baseline) {
        const Finding *known = &baseline->items[i];
        if (known->kind != finding->kind || known->code != finding->code) {
            continue;
        }
        /* A race has two places, and either may have come first. */
        bool same =
            finding->kind == FINDING_RACE && finding->notes.count
                ? mentions(known, finding->place) && mentions(known, finding->notes.items[0].place)
                : known->place.line == finding->place.line;
        if (same && (finding->place.line || string_equal(known->message, finding->message))) {
            return true;
        }
    }
    return false;
}

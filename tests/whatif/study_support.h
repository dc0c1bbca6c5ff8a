/* Edits written inside a test. Results live until the test ends. */
#pragma once

#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"
#include "traces/study/study_read.h"

#include <string.h>

typedef struct {
    Simulated run;
    EditLog log;
    Study study;
    Error error;
} Edited;

/* `edits` is the inside of a list: "streams: 1, scale_host: 0". Free the result either way. */
static inline bool try_edits(const Program *program, const char *edits, Edited *edited) {
    char *text = string_printf("variants: {v: [%s]}", edits);
    Baseline baseline = {program};
    *edited = (Edited){0};
    bool ok = study_parse(&edited->study, "study.yaml", text, strlen(text), &edited->error);
    const Variant *variant = edited->study.variants.items;
    ok = ok && baseline_prepare(&baseline, variant->edits, variant->edit_count, &edited->error) &&
         edits_apply(&baseline, variant->edits, variant->edit_count, &edited->run.program,
                     &edited->log, &edited->error);
    baseline_free(&baseline);
    free(text);
    return ok;
}

static inline void edited_free(Edited *edited) {
    program_free(&edited->run.program);
    schedule_free(&edited->run.schedule);
    edit_log_free(&edited->log);
    study_free(&edited->study);
}

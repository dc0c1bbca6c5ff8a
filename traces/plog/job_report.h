/* Findings about the job's failures and its root cause. The first finding is the cause. */
#pragma once

#include "sim/program/program.h"
#include "traces/plog/root_cause.h"

/* Starts a note that the first finding may not be the cause. The report looks for these words. */
#define DOUBT_LEAD "the logs do not settle this: "

/* report_failures.c */
/* The failure that is the likeliest cause of the job's end, or NULL. */
const Failure *job_main_failure(const LoggedJob *job, const RootCause *root);
/* One finding for each distinct failure: the main one, then the others in time order. It leaves out
 * those for which `is_reported`, by failure, is true. */
void job_report_failures(const LoggedJob *job, const RootCause *root, const bool *is_reported,
                         Program *program);
/* "507015 (ACL_ERROR_RT_AICORE_EXCEPTION): an AI Core fault" */
void code_write(Code code, Text *text);

/* report_root.c */
/* Adds the finding for a root cause that is not simply a rank's own failure. */
void job_report_root(const LoggedJob *job, const RootCause *root, Program *program);
/* Says under the first finding who waited, whose logs are missing and what is not settled. */
void job_report_ranks(const LoggedJob *job, const RootCause *root, Program *program);
/* Adds a note on what the member waited in and for whom, if its lines say. */
void job_note_wait(const LoggedJob *job, uint32_t member, Finding *finding);

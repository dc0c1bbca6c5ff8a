/* Groups each process's errors into failures, and tells the one that ended it from those that it
 * outlived. */
#include "model/base/sorting.h"
#include "traces/graph_dump/communication.h"
#include "traces/plog/fields.h"
#include "traces/plog/job.h"

static int compare_errors(const void *left, const void *right) {
    const LoggedError *a = left;
    const LoggedError *b = right;
    int order = compare64(a->source, b->source);
    order = order ? order : log_spot_compare(a->at, b->at);
    return order ? order : compare64(a->text, b->text);
}

static const char *error_text(const LoggedJob *job, uint32_t error) {
    return log_text(job->logs, job->errors.items[error].text);
}

TextSlice failure_field(const LoggedJob *job, const Failure *failure, const char *keys) {
    TextSlice value = {0};
    for (uint32_t i = 0; !value.length && i < failure->count; i++) {
        uint32_t error = failure->first + (failure->lead - failure->first + i) % failure->count;
        value = field_slice(error_text(job, error), keys);
    }
    return value;
}

static uint32_t stated_limit_s(const char *message) {
    enum { MS_PER_S = 1000, S_PER_MINUTE = 60 };
    const char *watchdog = field_slice(message, "Timeout(ms)").bytes;
    const char *at = watchdog ? watchdog : field_slice(message, "timeout").bytes;
    uint32_t limit = at ? take_number(&at) : NONE;
    if (limit == NONE || !limit) {
        return NONE;
    }
    return watchdog || string_starts_with(at, "ms") ? limit / MS_PER_S
           : string_starts_with(at, "min")          ? limit * S_PER_MINUTE
                                                    : limit;
}

uint32_t failure_limit_s(const LoggedJob *job, const Failure *failure) {
    uint32_t limit_s = NONE;
    for (uint32_t i = failure->first; i < failure->first + failure->count; i++) {
        FailureKind kind = job->errors.items[i].kind;
        if (kind == failure->kind || (kind == FAILED_WAIT && limit_s == NONE)) {
            uint32_t stated = stated_limit_s(error_text(job, i));
            limit_s = stated == NONE ? limit_s : stated;
        }
    }
    return limit_s;
}

bool failure_holds(const LoggedJob *job, const Failure *failure, const Clue *clue) {
    int64_t start_us = job->errors.items[failure->first].at.time_us;
    return clue->is_error && !is_later(clue->at.time_us, start_us, 0) &&
           !is_later(failure->last_us, clue->at.time_us, 0);
}

/* After one of these, a process does no more work with its device. */
static bool is_final(FailureKind kind) {
    FailureRole role = FAILURE_INFO[kind].role;
    return role == ROLE_FAULT || role == ROLE_TRANSFER || role == ROLE_PEER_WAIT;
}

/* Of two final errors the first explains the second, except where the second only says more exactly
 * what the first was: HCCL's waits run inside kernels, and its sockets serve two stages. */
static bool says_more(FailureKind later, FailureKind earlier) {
    if (is_final(earlier)) {
        return (earlier == FAILED_KERNEL && later == FAILED_KERNEL_TIMEOUT) ||
               (earlier == FAILED_AI_CPU && is_final(later) && later != earlier) ||
               (earlier == FAILED_COPY && later == FAILED_KERNEL) ||
               (earlier == FAILED_MEETING && later == FAILED_LINK) ||
               (earlier == FAILED_UNFINISHED && is_final(later) && later != earlier) ||
               (later == FAILED_MEMORY_CHIP && earlier != later);
    }
    FailureRole role = FAILURE_INFO[later].role;
    return is_final(later) || role > FAILURE_INFO[earlier].role ||
           (role == FAILURE_INFO[earlier].role && role == ROLE_UNKNOWN && later < earlier);
}

/* These say only which layer passed an error on. */
static bool is_vague(Code code) {
    enum { FIRST_INTERNAL = 500000, DRIVER_INTERNAL = 507899 };
    return (code >= FIRST_INTERNAL && code <= CODE_INTERNAL) || code == DRIVER_INTERNAL;
}

/* The first code from the lead on; one before it may belong to an error that did no harm. */
static Code find_code(const LoggedJob *job, const Failure *failure) {
    Code found = 0;
    for (uint32_t i = 0; i < failure->count; i++) {
        uint32_t error = failure->first + (failure->lead - failure->first + i) % failure->count;
        Code code = job->errors.items[error].code;
        found = !found || (code && is_vague(found) && !is_vague(code)) ? code : found;
    }
    return found;
}

static void read_kernel(const LoggedJob *job, Failure *failure) {
    failure->kernel =
        failure_field(job, failure, "fault kernel_name|kernelName|kernel_name|fault op_name");
    if (!failure->kernel.length) {
        return;
    }
    char *name = string_printf("%.*s", (int)failure->kernel.length, failure->kernel.bytes);
    failure->kernel_communicates = kernel_name_communicates(name);
    /* A kernel was waiting for a peer if it communicates and ran out of time, or is HCCL's own. */
    bool waited =
        (failure->kind == FAILED_KERNEL_TIMEOUT && failure->kernel_communicates) ||
        (failure->kind == FAILED_AI_CPU && has_phrase(name, "RunAicpuRpc|RunAicpuKfc|Hccl"));
    if (failure->kind == FAILED_KERNEL && string_starts_with(name, "aiv_")) {
        TextSlice reason = failure_field(job, failure, "errorStr");
        waited = !reason.length || SLICE_IS(reason, "timeout");
    }
    failure->kind = waited ? FAILED_COLLECTIVE : failure->kind;
    free(name);
}

static bool may_be_harmless(const LoggedJob *job, const Failure *failure) {
    FailureKind kind = job->errors.items[failure->lead].kind;
    for (uint32_t i = failure->first; i < failure->first + failure->count; i++) {
        if (job->errors.items[i].is_raised && job->errors.items[i].kind == kind) {
            return false;
        }
    }
    return kind == FAILED_OTHER ||
           (FAILURE_INFO[kind].role == ROLE_REFUSAL && kind != FAILED_KILLED);
}

static void settle_failure(const LoggedJob *job, Failure *failure) {
    const LoggedError *errors = job->errors.items;
    failure->lead = failure->first;
    for (uint32_t i = failure->first; i < failure->first + failure->count; i++) {
        failure->lead = says_more(errors[i].kind, errors[failure->lead].kind) ? i : failure->lead;
        failure->last_us = max64(failure->last_us, errors[i].last_us);
    }
    failure->may_be_harmless = may_be_harmless(job, failure);
    /* An exception that does not mention the refused call is about something else. */
    for (uint32_t i = failure->first; i < failure->first + failure->count; i++) {
        if (failure->may_be_harmless && errors[i].kind == FAILED_EXCEPTION) {
            failure->lead = i;
            failure->may_be_harmless = false;
        }
    }
    failure->kind = errors[failure->lead].kind;
    failure->at = errors[failure->lead].at;
    failure->at.time_us = failure->at.time_us == NO_TIME ? failure->last_us : failure->at.time_us;
    failure->code = find_code(job, failure);
    if (failure_role(failure) != ROLE_WAIT) {
        read_kernel(job, failure);
    }
}

/* Console lines without a time are sorted last, and so join the last failure. */
static void group_errors(LoggedJob *job) {
    vec_clone(&job->errors, &job->logs->errors);
    vec_each (i, &job->errors) {
        job->errors.items[i].source = job->source_members.items[job->errors.items[i].source];
    }
    vec_sort(&job->errors, compare_errors);
    vec_each (i, &job->errors) {
        const LoggedError *error = &job->errors.items[i];
        if (!i || error[-1].source != error->source ||
            is_later(error[-1].at.time_us, error->at.time_us, ONE_FAILURE_US)) {
            vec_push(&job->failures, (Failure){error->source, i, .last_us = NO_TIME});
        }
        vec_last(&job->failures)->count++;
    }
    vec_each (i, &job->failures) {
        settle_failure(job, &job->failures.items[i]);
        job_member(job, job->failures.items[i].member)->last_failure = i;
    }
}

/* torch_npu's watchdog allows about twice HCCL's limit. */
static int64_t reach_us(const LoggedJob *job) {
    int64_t limit_s = DEFAULT_EXEC_TIMEOUT_S;
    vec_each (i, &job->members) {
        const JobMember *member = job_member(job, i);
        limit_s = max64(limit_s, max64(member->exec_timeout_s, member->connect_timeout_s));
    }
    vec_each (i, &job->failures) {
        const Failure *failure = &job->failures.items[i];
        uint32_t stated =
            failure_role(failure) == ROLE_PEER_WAIT ? failure_limit_s(job, failure) : NONE;
        limit_s = stated == NONE ? limit_s : max64(limit_s, stated);
    }
    return (2 * limit_s + WORK_BEFORE_WAITING_S) * US_PER_S;
}

/* An exception without a time may have come long after the errors that it was grouped with. */
static int64_t known_end_us(const LoggedJob *job, const Failure *failure) {
    const LoggedError *lead = &job->errors.items[failure->lead];
    return lead->is_raised && lead->at.time_us == NO_TIME ? NO_TIME : failure->last_us;
}

/* A process outlived a failure if it joined a communicator afterwards, or if the failure is not
 * final and it lived to log another. */
static void find_outlived_in_process(LoggedJob *job) {
    vec_each (i, &job->failures) {
        Failure *failure = &job->failures.items[i];
        const JobMember *member = job_member(job, failure->member);
        const Failure *last = &job->failures.items[member->last_failure];
        FailureRole role = failure_role(failure);
        bool is_passing = !is_final(failure->kind) && role != ROLE_WAIT && role != ROLE_WITNESS;
        failure->is_outlived =
            member->is_of_earlier_run ||
            is_later(known_end_us(job, failure), member->started_us, ONE_FAILURE_US) ||
            (is_passing && is_later(failure->last_us, last->at.time_us, 0) &&
             last->kind != FAILED_OTHER);
    }
}

/* The job outlived a failure if it timed out only much later, or if a process that failed had not
 * even started until much later. */
static void find_outlived_in_job(LoggedJob *job) {
    int64_t reach = job->reach_us = reach_us(job);
    int64_t last_start_us = NO_TIME;
    int64_t first_wait_us = NO_TIME;
    vec_each (i, &job->failures) {
        const JobMember *member = job_member(job, job->failures.items[i].member);
        if (!member->is_device_system && job->failures.items[i].kind != FAILED_OTHER) {
            last_start_us = max64(last_start_us, member->first_us);
        }
    }
    vec_each (i, &job->failures) {
        Failure *failure = &job->failures.items[i];
        failure->is_outlived |=
            is_later(job_member(job, failure->member)->last_us, last_start_us, reach) &&
            !job_member(job, failure->member)->counts_in_job;
        if (!failure->is_outlived && failure_role(failure) == ROLE_PEER_WAIT &&
            (first_wait_us == NO_TIME || is_later(failure->at.time_us, first_wait_us, 0))) {
            first_wait_us = failure->at.time_us;
        }
    }
    vec_each (i, &job->failures) {
        Failure *failure = &job->failures.items[i];
        failure->is_outlived |= is_later(known_end_us(job, failure), first_wait_us, reach);
    }
}

/* Gives each process the first of its final failures, or else its most telling one. */
static bool choose_failures(LoggedJob *job, bool takes_outlived) {
    bool found = false;
    vec_each (i, &job->failures) {
        const Failure *failure = &job->failures.items[i];
        const Failure *known = member_failure(job, failure->member);
        const JobMember *member = job_member(job, failure->member);
        bool counts = !failure->is_outlived ||
                      (takes_outlived && is_final(failure->kind) && !member->is_of_earlier_run);
        if (counts &&
            (!known || (!is_final(known->kind) &&
                        (known->kind == failure->kind || says_more(failure->kind, known->kind))))) {
            job_member(job, failure->member)->failure = i;
            found |= !member->is_device_system;
        }
    }
    return found;
}

void job_find_failures(LoggedJob *job) {
    group_errors(job);
    find_outlived_in_process(job);
    find_outlived_in_job(job);
    /* If the job has logged nothing since it recovered, what it recovered from is still explained.
     */
    if (!choose_failures(job, false)) {
        choose_failures(job, true);
    }
}

/* A peer's end makes ranks time out, and makes kernels that communicate fail. It does not make them
 * run out of memory, so of two such errors the job survived the earlier one. An error without a
 * time may be from any day, and so explains no timeout either. */
bool failure_outweighs(const Failure *a, const Failure *b) {
    bool stands_alone = a->kind == FAILED_EXCEPTION ||
                        (failure_role(a) >= ROLE_REFUSAL && !a->kernel_communicates) ||
                        b->at.time_us == NO_TIME;
    return b->may_be_harmless && stands_alone &&
           (!a->may_be_harmless || is_later(b->at.time_us, a->at.time_us, ONE_FAILURE_US));
}

bool failure_precedes(const Failure *a, const Failure *b) {
    if (a->is_outlived != b->is_outlived) {
        return b->is_outlived;
    }
    if (a->is_outlived) {
        return a->last_us > b->last_us;
    }
    if (failure_outweighs(a, b) || failure_outweighs(b, a)) {
        return failure_outweighs(a, b);
    }
    FailureRole role = failure_role(a);
    FailureRole other = failure_role(b);
    bool are_far_apart = is_later(a->at.time_us, b->at.time_us, ONE_FAILURE_US) ||
                         is_later(b->at.time_us, a->at.time_us, ONE_FAILURE_US);
    if (role == other || (are_far_apart && role >= ROLE_PEER_WAIT && other >= ROLE_PEER_WAIT)) {
        return log_spot_compare(a->at, b->at) < 0;
    }
    return role > other;
}

#include "model/base/sorting.h"

#include "traces/plog/fields.h"
#include "traces/plog/job_report.h"

enum { FINDINGS_KEPT = 20, QUOTE_BYTES = 200, QUOTES_SHOWN = 3, CODES_SHOWN = 4 };

/* The same failure, in one process or in many. */
typedef struct {
    const Failure *first;
    Ids members;
    uint32_t times;
    bool is_device_system; /* whose clock is often in another time zone */
} DistinctFailure;

typedef VEC(DistinctFailure) DistinctFailures;

static const LoggedError *error_at(const LoggedJob *job, uint32_t error) {
    return &job->errors.items[error];
}

const Failure *job_main_failure(const LoggedJob *job, const RootCause *root) {
    uint32_t speaker = root->reason == ROOT_FAILED_FIRST ? root->members.items[0] : root->witness;
    speaker = speaker == NONE && root->members.count ? root->members.items[0] : speaker;
    if (root->reason != ROOT_UNKNOWN && member_failure(job, speaker)) {
        return member_failure(job, speaker);
    }
    /* A device's own log holds the errors of every job that ever used it. */
    const Failure *best = NULL;
    vec_each (i, &job->failures) {
        const Failure *failure = &job->failures.items[i];
        int order = best ? job_member(job, best->member)->is_device_system -
                               job_member(job, failure->member)->is_device_system
                         : 1;
        best = order > 0 || (!order && failure_precedes(failure, best)) ? failure : best;
    }
    return best;
}

void code_write(Code code, Text *text) {
    text_printf(text, "%d", code);
    if (code_meaning(code)) {
        text_printf(text, " (%s): %s", code_vendor_name(code), code_meaning(code));
    }
}

/* The line that names the kernel knows its stream and task, where others name those of the sync. */
static Failure led_by_kernel(const LoggedJob *job, const Failure *failure) {
    Failure led = *failure;
    for (uint32_t i = failure->count; failure->kernel.length && i-- > 0;) {
        const char *text = log_text(job->logs, error_at(job, failure->first + i)->text);
        led.lead = has_phrase(text, "kernel_name|kernelName") ? failure->first + i : led.lead;
    }
    return led;
}

static void write_whereabouts(const LoggedJob *job, const Failure *failure, Text *text) {
    static const char *const parts[][2] = {{"device", "device_id|deviceId|deviceID|chipId"},
                                           {"stream", "stream_id|streamID|streamId|streamID(sqId)"},
                                           {"task", "task_id|taskID|taskId|task_pos|taskID(sqeId)"},
                                           {"notify", "notify_id|notifyId"},
                                           {"event", "event_id"}};
    enum { PARTS_OF_ANY_TASK = 3 };
    FailureRole role = failure_role(failure);
    bool waits = role == ROLE_WAIT || role == ROLE_PEER_WAIT;
    Failure led = led_by_kernel(job, failure);
    const char *separator = ": ";
    if (failure->kernel.length) {
        text_printf(text, ": %.*s", (int)min64((int64_t)failure->kernel.length, QUOTE_BYTES),
                    failure->kernel.bytes);
        separator = ", ";
    }
    for (size_t i = 0; i < (waits ? COUNT_OF(parts) : PARTS_OF_ANY_TASK); i++) {
        const char *value = failure_field(job, &led, parts[i][1]).bytes;
        uint32_t number = value ? take_number(&value) : NONE;
        if (number != NONE) {
            text_printf(text, "%s%s %u", separator, parts[i][0], number);
            separator = ", ";
        }
    }
    uint32_t limit_s = waits ? failure_limit_s(job, failure) : NONE;
    if (limit_s != NONE) {
        text_printf(text, ", after %u s", limit_s);
    }
}

/* Lines that the runtime and HCCL put before or after every error. */
static bool is_filler(const LoggedJob *job, const LoggedError *error) {
    return has_phrase(
        log_text(job->logs, error->text),
        "report error module_type|call trace|Inner Error!|Task from HCCL run failed|ERR0|ERR9");
}

static void add_quote(const LoggedJob *job, const LoggedError *error, const char *lead,
                      Finding *finding) {
    const char *text = log_text(job->logs, error->text);
    const char *trailer = strstr(text, "[FUNC:");
    size_t length = trailer ? (size_t)(trailer - text) : strlen(text);
    size_t shown = (size_t)min64((int64_t)length, QUOTE_BYTES);
    while (shown < length && shown && (text[shown] & 0xc0) == 0x80) {
        shown--;
    }
    Place place = log_spot_place(job->logs, error->at);
    finding_add_note(finding, place_equal(place, finding->place) ? (Place){0} : place, "%s%.*s%s",
                     lead, (int)shown, text, shown < length ? "..." : "");
}

/* The hardware's own account of a kernel's fault. */
static bool add_reason(const LoggedJob *job, const Failure *failure, Finding *finding) {
    for (uint32_t i = failure->first; i < failure->first + failure->count; i++) {
        const char *text = log_text(job->logs, error_at(job, i)->text);
        const char *reason = field_slice(text, "errorStr|error string").bytes;
        if (reason) {
            finding_add_note(finding, log_spot_place(job->logs, error_at(job, i)->at),
                             "the reason given: %.*s", (int)strcspn(reason, ".["), reason);
            return true;
        }
    }
    return false;
}

/* Where no rule knows the failure, its first lines have to speak for it. */
static void add_quotes(const LoggedJob *job, const Failure *failure, bool is_main,
                       Finding *finding) {
    FailureRole role = failure_role(failure);
    bool is_explained =
        add_reason(job, failure, finding) || failure->kernel.length ||
        (role == ROLE_PEER_WAIT && job_member(job, failure->member)->wait.operation.name);
    uint32_t wanted = is_explained                                                ? 0
                      : is_main && (role == ROLE_UNKNOWN || role == ROLE_REFUSAL) ? QUOTES_SHOWN
                                                                                  : 1;
    uint32_t from = role == ROLE_UNKNOWN && is_main ? failure->first : failure->lead;
    for (uint32_t i = from; wanted && i < failure->first + failure->count; i++) {
        if (i == failure->lead ||
            (!is_filler(job, error_at(job, i)) && (wanted > 1 || i > failure->lead))) {
            add_quote(job, error_at(job, i), "", finding);
            wanted--;
        }
    }
}

/* Errors of another kind that came in the same minute, before the lead or after it. */
static void add_other_errors(const LoggedJob *job, const Failure *failure, Finding *finding) {
    uint32_t kinds_seen = 1U << error_at(job, failure->lead)->kind;
    for (uint32_t i = failure->first; i < failure->first + failure->count; i++) {
        const LoggedError *error = error_at(job, i);
        FailureRole role = FAILURE_INFO[error->kind].role;
        bool is_first_and_unknown = i == failure->first && error->kind == FAILED_OTHER &&
                                    !is_filler(job, error) && failure_role(failure) != ROLE_UNKNOWN;
        bool is_distinct = (role >= ROLE_REFUSAL || error->kind == FAILED_NETWORK) &&
                           error->kind != FAILED_KERNEL && error->kind != FAILED_KERNEL_TIMEOUT;
        if ((is_first_and_unknown || is_distinct) && !(kinds_seen & 1U << error->kind)) {
            kinds_seen |= 1U << error->kind;
            add_quote(job, error,
                      i < failure->lead && error_at(job, failure->lead)->at.time_us != NO_TIME
                          ? "just before: "
                          : "also: ",
                      finding);
        }
    }
}

static void add_codes(const LoggedJob *job, const Failure *failure, Finding *finding) {
    Text text = {0};
    Ids seen = {0};
    const char *console_code = NULL;
    if (failure->code) {
        text_add(&text, "code ");
        code_write(failure->code, &text);
        vec_push(&seen, (uint32_t)failure->code);
    }
    for (uint32_t i = failure->first; i < failure->first + failure->count; i++) {
        const LoggedError *error = error_at(job, i);
        const char *found = message_find_console_code(log_text(job->logs, error->text));
        bool is_general = !found || string_starts_with(found + 2, "9999") ||
                          string_starts_with(found + 2, "8888");
        console_code = console_code || is_general ? console_code : found;
        if (error->code && seen.count < CODES_SHOWN &&
            ids_find(&seen, (uint32_t)error->code) == NONE) {
            text_printf(&text, "%s%d", seen.count == 1 ? "; also " : ", ", error->code);
            vec_push(&seen, (uint32_t)error->code);
        }
    }
    if (console_code) {
        text_printf(&text, "%sconsole code %.6s", text.length ? "; " : "", console_code);
    }
    if (text.length) {
        finding_add_note(finding, (Place){0}, "%s", text_string(&text));
    }
    text_free(&text);
    vec_free(&seen);
}

/* How the failure stands to the main one. */
static void write_relation(const LoggedJob *job, const Failure *failure, const Failure *chief,
                           Text *text) {
    bool is_system = job_member(job, failure->member)->is_device_system;
    if (failure == chief || is_system) {
        text_add(text, failure->is_outlived && !is_system
                           ? "the job went on or was restarted after this: "
                           : "");
        return;
    }
    bool is_earlier = is_later(failure->at.time_us, chief->at.time_us, 0);
    if (is_later(failure->at.time_us, chief->at.time_us, US_PER_S) ||
        is_later(chief->at.time_us, failure->at.time_us, US_PER_S)) {
        text_printf(text, "%s %s, ", gap_text(failure->at.time_us - chief->at.time_us).text,
                    is_earlier ? "earlier" : "later");
    }
    /* Without times, only a wait is taken to have come second. */
    bool may_follow =
        failure->at.time_us == NO_TIME ? failure_role(failure) != ROLE_UNKNOWN : !is_earlier;
    if (failure->is_outlived && is_earlier) {
        text_add(text, "and outlived by the job, ");
    } else if (may_follow && failure_role(failure) <= ROLE_TRANSFER &&
               !is_later(chief->last_us, failure->at.time_us, job->reach_us) &&
               !chief->is_outlived) {
        text_add(text, "probably as a result, ");
    }
}

static void add_finding(const LoggedJob *job, const DistinctFailure *distinct, const Failure *chief,
                        Program *program) {
    const Failure *failure = distinct->first;
    const JobMember *member = job_member(job, failure->member);
    bool leads = !program->findings.count;
    Text text = {0};
    write_relation(job, failure, chief, &text);
    if (member->is_device_system) {
        text_add(&text, "in a device's own log, which other jobs write to as well, ");
    } else if (distinct->members.count > 1) {
        text_add(&text, "on ");
        job_write_members(job, &distinct->members, &text);
        text_add(&text, ", ");
    } else if (member->pid != NONE || member->self.rank != NONE) {
        text_add(&text, member->self.rank == NONE ? "in " : "on ");
        (leads ? job_write_member : job_write_name)(job, failure->member, &text);
        text_add(&text, ", ");
    }
    text_add(&text, failure->kernel.length && failure->kind == FAILED_COLLECTIVE
                        ? "a kernel that communicates timed out or failed"
                        : FAILURE_INFO[failure->kind].what);
    write_whereabouts(job, failure, &text);
    FindingKind kind = failure->kind == FAILED_OTHER && failure->code >= CODE_INTERNAL
                           ? FINDING_TASK_FAILURE
                           : FAILURE_INFO[failure->kind].finding;
    Finding *finding =
        findings_add(&program->findings, kind, failure->code,
                     log_spot_place(job->logs, failure->at), "%s", text_string(&text));
    finding->times = distinct->times > distinct->members.count ? distinct->times : 1;
    text_free(&text);
    add_quotes(job, failure, failure == chief, finding);
    if (failure == member_failure(job, failure->member) && (leads || failure != chief)) {
        job_note_wait(job, failure->member, finding);
    }
    if (failure == chief) {
        add_other_errors(job, failure, finding);
    }
    add_codes(job, failure, finding);
    if (leads && failure->may_be_harmless && !failure->is_outlived) {
        finding_add_note(finding, (Place){0},
                         DOUBT_LEAD "programs often survive such an error, and no exception shows "
                                    "that this one ended its process");
    }
    if (leads) {
        finding_set_help(
            finding, "%s%s",
            failure->kernel_communicates
                ? "this kernel communicates, so look at the other ranks of its group too; "
                : "",
            FAILURE_INFO[failure->kind].help);
    }
}

/* Ranks that time out together get different codes from their different syncs. */
static uint64_t distinct_key(const LoggedJob *job, const Failure *failure) {
    if (job_member(job, failure->member)->is_device_system) {
        return failure->kind == FAILED_MEMORY_CHIP;
    }
    uint32_t detail = failure_role(failure) == ROLE_UNKNOWN ? error_at(job, failure->lead)->shape
                      : failure_role(failure) == ROLE_PEER_WAIT ? 0
                                                                : (uint32_t)failure->code;
    uint32_t kind = 4 * (failure->kind + 1U) + 2U * failure->may_be_harmless + failure->is_outlived;
    return mix64(map_key(detail, kind)) ^
           (failure->kernel.length ? hash_bytes(failure->kernel.bytes, failure->kernel.length) : 0);
}

static int compare_distinct(const void *left, const void *right) {
    const DistinctFailure *a = left;
    const DistinctFailure *b = right;
    int order = a->is_device_system - b->is_device_system;
    return order ? order : log_spot_compare(a->first->at, b->first->at);
}

/* Of equal failures, one that ended its process is the better example, and then the earlier one. */
static bool is_better_example(const LoggedJob *job, const Failure *failure, const Failure *known) {
    int order = (failure == member_failure(job, failure->member)) -
                (known == member_failure(job, known->member));
    return order ? order > 0 : log_spot_compare(failure->at, known->at) < 0;
}

static DistinctFailures list_distinct(const LoggedJob *job, const Failure *chief,
                                      const bool *is_reported) {
    DistinctFailures list = {0};
    Map by_key = {0};
    vec_each (i, &job->failures) {
        const Failure *failure = &job->failures.items[i];
        if (is_reported[i]) {
            continue;
        }
        uint64_t key = distinct_key(job, failure);
        uint32_t index = map_get(&by_key, key);
        if (index >= list.count) {
            index = list.count;
            map_put(&by_key, key, index);
            vec_push(&list, (DistinctFailure){
                                failure, .is_device_system =
                                             job_member(job, failure->member)->is_device_system});
        }
        DistinctFailure *distinct = &list.items[index];
        if (!distinct->members.count || *vec_last(&distinct->members) != failure->member) {
            vec_push(&distinct->members, failure->member);
        }
        distinct->times++;
        if (failure == chief ||
            (distinct->first != chief && is_better_example(job, failure, distinct->first))) {
            distinct->first = failure;
        }
    }
    map_free(&by_key);
    vec_sort(&list, compare_distinct);
    return list;
}

void job_report_failures(const LoggedJob *job, const RootCause *root, const bool *is_reported,
                         Program *program) {
    const Failure *chief = job_main_failure(job, root);
    DistinctFailures list = list_distinct(job, chief, is_reported);
    vec_each (i, &list) {
        if (list.items[i].first == chief) {
            add_finding(job, &list.items[i], chief, program);
        }
    }
    /* Of too many, the latest are kept, since those are nearest to the job's end. */
    uint32_t left_out = (uint32_t)max64((int64_t)list.count - FINDINGS_KEPT, 0);
    vec_each (i, &list) {
        if (list.items[i].first != chief && i >= left_out) {
            add_finding(job, &list.items[i], chief, program);
        }
        vec_free(&list.items[i].members);
    }
    if (left_out) {
        program_add_note(program, "Up to %u earlier kinds of error are not listed.", left_out);
    }
    vec_free(&list);
}

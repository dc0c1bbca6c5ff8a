/* The job behind some logs: its processes and communicators, how each process failed, and whom it
 * was waiting for. Ranks keep HCCL's numbers. */
#pragma once

#include "model/base/units.h"
#include "traces/plog/logs.h"

/* HCCL's defaults, in seconds. */
enum { DEFAULT_CONNECT_TIMEOUT_S = 120, DEFAULT_EXEC_TIMEOUT_S = 1836 };

/* After a rank fails, the others may work on for this long before they wait for it. */
enum { WORK_BEFORE_WAITING_S = 600 };

/* The errors that one process logged close together. */
typedef struct {
    uint32_t member;
    uint32_t first, count; /* in LoggedJob.errors */
    uint32_t lead;         /* in LoggedJob.errors: the one that says best what happened */
    FailureKind kind;
    Code code;
    LogSpot at; /* of the lead */
    int64_t last_us;
    TextSlice kernel;
    bool kernel_communicates;
    /* It is a refused call or an unknown error, and no exception shows that it ended the process.
     * torch_npu, for one, empties its cache and tries again when an allocation fails. */
    bool may_be_harmless;
    bool is_outlived; /* the job went on afterwards, or was started again */
} Failure;

/* The wait in which a process ended. */
typedef struct {
    bool exists;
    FailureKind kind; /* FAILED_WAIT for a stall, too */
    LogSpot at;
    uint32_t limit_s; /* of the timer that fired */
    uint32_t group;   /* in LoggedJob.groups */
    bool names_group; /* if not, the group is taken to be the whole job */
    LoggedOperation operation;
    Ids peers;             /* members that its lines name */
    Endpoint unknown_peer; /* one that they name and that no log identifies */
    bool is_local;         /* its lines name only other streams of its own rank */
} PeerWait;

/* A process, or a rank that is known only from the lines of others. */
typedef struct {
    uint32_t pid;
    Endpoint self; /* its rank counts in `group` */
    Name group;
    uint32_t size; /* of that group, as in LogSource */
    Name host_folder;
    int64_t first_us, last_us;
    int64_t started_us; /* when it last started or joined a communicator, or NO_TIME */
    uint32_t connect_timeout_s, exec_timeout_s;
    uint32_t tls_clue;
    Ids clues;
    Ids joins; /* those of them in which it joins a communicator */
    bool has_log, is_device_system, is_meeting_root, has_physical_device;
    bool is_of_earlier_run;
    bool counts_in_job; /* its rank is its number in the whole job, and no other process has it */
    uint32_t failure;   /* the one that ended it, or NONE */
    uint32_t last_failure;
    LogSpot stall; /* its last report of a sync that had not ended; `number` is 0 if none */
    PeerWait wait;
} JobMember;

typedef struct {
    Name name;
    uint32_t size;
    Ids members;
    Map by_rank;
} LoggedGroup;

enum { WHOLE_JOB = 0 }; /* the first of the groups */

typedef struct {
    const Logs *logs;
    VEC(JobMember) members;
    Ids source_members; /* by source */
    VEC(LoggedGroup) groups;
    Map groups_by_name;
    Map by_address, by_device; /* members; NONE - 1 where several have the same */
    bool ranks_are_ambiguous;  /* some number is that of two processes, in different groups */
    VEC(LoggedError) errors;   /* by member, which is their `source` here, then in time order */
    VEC(Failure) failures;     /* likewise */
    int64_t reach_us; /* how long after a failure the timeouts that it causes may still come */
    Ids waiters;      /* the members that ended in a wait, in the order of their ends */
} LoggedJob;

/* members.c */
void job_build(LoggedJob *job, const Logs *logs);
void job_free(LoggedJob *job);
/* The group that holds the members of this one, which for one with every rank is WHOLE_JOB. */
uint32_t job_listing_group(const LoggedJob *job, uint32_t group);
/* The member with that rank in the group. If it has no log it is added, which moves the members. */
uint32_t job_member_at(LoggedJob *job, uint32_t group, uint32_t rank);
/* The member that `speaker` means by an address or a device, or NONE. */
uint32_t job_find_member(const LoggedJob *job, uint32_t speaker, Endpoint end);

/* failures.c */
void job_find_failures(LoggedJob *job);
/* Whether `b` may be harmless, and `a` explains the job's end without it. */
bool failure_outweighs(const Failure *a, const Failure *b);
/* Whether `a` is a likelier cause of the job's end than `b`. */
bool failure_precedes(const Failure *a, const Failure *b);
/* The first value that one of the failure's lines gives for the keys, starting with its lead. */
TextSlice failure_field(const LoggedJob *job, const Failure *failure, const char *keys);
/* The limit of the timer that fired, as its lines give it; NONE if they do not. */
uint32_t failure_limit_s(const LoggedJob *job, const Failure *failure);
bool failure_holds(const LoggedJob *job, const Failure *failure, const Clue *clue);

/* waits.c: after the failures and the stalls. */
void job_find_waits(LoggedJob *job);

/* wording.c: each appends to the text. */
void job_write_name(const LoggedJob *job, uint32_t id, Text *text); /* "rank 5", "process 812" */
/* "rank 5 (process 812, device 5 of 192.0.2.1)" */
void job_write_member(const LoggedJob *job, uint32_t id, Text *text);
void job_write_members(const LoggedJob *job, const Ids *members,
                       Text *text); /* "ranks 0-4, 6 and 7" */
void ranks_write(const Numbers *sorted, Text *text);
void job_write_endpoint(const LoggedJob *job, Endpoint end, Text *text);
/* "AllReduce (operation 9, 512 x float32) of group 'tp'" */
void job_write_operation(const LoggedJob *job, const PeerWait *wait, Text *text);
ShortText gap_text(int64_t us); /* "31 min" */

static inline JobMember *job_member(const LoggedJob *job, uint32_t member) {
    return &job->members.items[member];
}

static inline const Clue *member_clue(const LoggedJob *job, const JobMember *member,
                                      uint32_t index) {
    return &job->logs->clues.items[member->clues.items[index]];
}

static inline FailureRole failure_role(const Failure *failure) {
    return FAILURE_INFO[failure->kind].role;
}

/* The failure that ended the member, or NULL. */
static inline const Failure *member_failure(const LoggedJob *job, uint32_t member) {
    uint32_t failure = job_member(job, member)->failure;
    return failure == NONE ? NULL : &job->failures.items[failure];
}

/* Whether both times are known, and the second is more than `gap_us` after the first. */
static inline bool is_later(int64_t first_us, int64_t second_us, int64_t gap_us) {
    return first_us != NO_TIME && second_us != NO_TIME && second_us - first_us > gap_us;
}

/* Steps to the next number in a list of ranks, such as "[0, 2]". False at the end. */
bool take_listed_rank(const char **at, uint32_t *rank);

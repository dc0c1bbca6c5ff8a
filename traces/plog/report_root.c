#include "model/base/sorting.h"
#include "traces/plog/job_report.h"

enum { ROOTS_DESCRIBED = 3, PEERS_NAMED = 4 };

#define SAME_CALLS                                                                                 \
    "every rank must call the same collectives in the same order; look for a branch, a loop "      \
    "count or a shape that differs there"

static const struct {
    FindingKind finding;
    const char *what;  /* follows the ranks' names */
    const char *doubt; /* why it may not be settled */
    const char *help;
} REASONS[] = {
    [ROOT_UNKNOWN] = {.doubt = "nothing in these logs tells one rank from the others"},
    [ROOT_FAILED_FIRST] = {.doubt = "this error came first, but may not be the one at fault"},
    [ROOT_BAD_LINK] = {FINDING_TASK_FAILURE, "stood at an end of a network link that failed",
                       "either end of a link may be at fault, or a switch between them",
                       "see whether a process at either end had died, and check both ports with "
                       "'hccn_tool -i N -link_stat -g'"},
    [ROOT_NEVER_CONNECTED] =
        {FINDING_MISSING_PEER, "never reached the root while a communicator was being created", "",
         "see whether that process started, and whether it can reach the root's "
         "address (HCCL_IF_IP, HCCL_SOCKET_IFNAME, firewalls)"},
    [ROOT_OTHER_TLS] = {FINDING_MISSING_PEER, "had another TLS setting than the other ranks",
                        "neither setting has a majority",
                        "give every device the same setting; 'hccn_tool -i N -tls -g' shows it"},
    [ROOT_HEARTBEAT] = {FINDING_MISSING_PEER, "stopped, according to HCCL's heartbeat",
                        "the heartbeat also names ranks that merely wait or were ended afterwards",
                        "if lost, see whether the process was killed (dmesg) or its network went "
                        "down; if stuck, take its stack with py-spy or gdb"},
    [ROOT_SILENT] =
        {FINDING_MISSING_PEER, "never joined the ranks that waited",
         "a rank also logs no timeout if it waits somewhere else, or is killed first",
         "see what the host was doing there: an exception in its console output, a kill "
         "in dmesg, data loading, saving, or a branch that skips the collective"},
    [ROOT_LATE] =
        {FINDING_TIMEOUT, "arrived only after the first rank had given up",
         "most ranks were late, and the hosts' clocks may differ",
         "find what delayed it, such as compiling, loading or saving; if that is expected, "
         "raise the limit that the next finding names"},
    [ROOT_BEHIND] = {FINDING_MISSING_PEER, "stayed in an earlier collective than the other ranks",
                     "most ranks are in the earlier one, so the others may have run ahead",
                     SAME_CALLS},
    [ROOT_OTHER_CALL] = {FINDING_MISSING_PEER, "made another call than the other ranks",
                         "neither call has a majority", SAME_CALLS},
    [ROOT_OTHER_GROUP] = {FINDING_DEADLOCK,
                          "waited in another communicator than the other ranks, and each holds up "
                          "the other",
                          "neither communicator has most of the ranks", SAME_CALLS},
    [ROOT_NO_LOG] = {FINDING_MISSING_PEER, "did not answer, and no log from there is given",
                     "without that log, a rank that failed looks like one that waited too",
                     "give aclsim that rank's logs too; if it has none, it may never have started"},
    [ROOT_WAITS_LOCALLY] =
        {FINDING_TIMEOUT, "waited for a stream of the same rank, and held up the others",
         "several ranks did so",
         "something on that rank's other streams never ended; its snapshot lines "
         "(PrintStreamTimeoutSnapshotInfo) say what"},
    [ROOT_CYCLE] =
        {FINDING_DEADLOCK, "waited for one another in a cycle",
         "a ring that stalls anywhere looks like a cycle",
         "run again with HCCL_ENTRY_LOG_ENABLE=1 and compare the ranks' last calls; check "
         "that no communicator is used from two streams, and the links between these ranks"},
    [ROOT_LINK_END] = {FINDING_TIMEOUT, "could not set up a link to a peer that has no log here",
                       "the fault may lie with this rank, the peer or the network between them",
                       "give aclsim the peer's logs too; if it was running, test the link with "
                       "'hccn_tool -i N -ping -g address IP'"},
    [ROOT_MEETING_HOST] = {FINDING_TIMEOUT,
                           "hosted the creation of a communicator, in which all timed out",
                           "no rank stands out, so the network may be at fault",
                           "check that its address and port can be reached from every host "
                           "(HCCL_IF_IP, HCCL_SOCKET_IFNAME, HCCL_IF_BASE_PORT)"},
};

static void write_peers(const LoggedJob *job, const JobMember *member, Text *text) {
    const PeerWait *wait = &member->wait;
    const char *lead = wait->exists ? ", for " : ", with ";
    for (uint32_t i = 0; i < wait->peers.count && i < PEERS_NAMED; i++) {
        bool has_log = job_member(job, wait->peers.items[i])->has_log;
        text_add(text, i ? " and " : lead);
        (has_log ? job_write_name : job_write_member)(job, wait->peers.items[i], text);
    }
    if (endpoint_is_named(wait->unknown_peer)) {
        text_add(text, wait->peers.count ? " and " : lead);
        job_write_endpoint(job, wait->unknown_peer, text);
        text_add(text, ", which has no log here");
    }
    text_add(text, wait->is_local ? ", for another of its own streams" : "");
    for (uint32_t i = member->clues.count; wait->kind == FAILED_MEETING && i-- > 0;) {
        const Clue *clue = member_clue(job, member, i);
        if (clue->root_host) {
            text_printf(text, ", whose root is on %s", log_text(job->logs, clue->root_host));
            break;
        }
    }
}

static void add_note(Finding *finding, Place place, Text *text) {
    finding_add_note(finding, place_equal(place, finding->place) ? (Place){0} : place, "%s",
                     text_string(text));
    text_free(text);
}

static void note_wait(const LoggedJob *job, uint32_t id, bool in_full, Finding *finding) {
    const JobMember *member = job_member(job, id);
    Text text = {0};
    (in_full ? job_write_member : job_write_name)(job, id, &text);
    text_add(&text, member->wait.exists ? " waited in " : " failed in ");
    job_write_operation(job, &member->wait, &text);
    write_peers(job, member, &text);
    add_note(finding, log_spot_place(job->logs, member->wait.at), &text);
}

void job_note_wait(const LoggedJob *job, uint32_t member, Finding *finding) {
    const PeerWait *wait = &job_member(job, member)->wait;
    if (wait->at.number && (wait->operation.name || wait->names_group || wait->peers.count ||
                            endpoint_is_named(wait->unknown_peer))) {
        note_wait(job, member, false, finding);
    }
}

/* What the logs show of one accused rank. */
static void note_state(const LoggedJob *job, uint32_t id, Finding *finding) {
    const JobMember *member = job_member(job, id);
    if (member->wait.at.number) {
        note_wait(job, id, true, finding);
        return;
    }
    Text text = {0};
    Place place = {0};
    job_write_member(job, id, &text);
    if (!member->has_log) {
        text_add(&text, ": no log was given");
    } else if (member->last_failure != NONE) {
        const Failure *last = &job->failures.items[member->last_failure];
        place = log_spot_place(job->logs, last->at);
        text_printf(&text, " logged no such timeout; its last error: %s",
                    FAILURE_INFO[last->kind].what);
    } else {
        const Clue *last =
            member->clues.count ? member_clue(job, member, member->clues.count - 1) : NULL;
        place = last ? log_spot_place(job->logs, last->at) : place;
        text_add(&text, " has a log, and logged no error");
    }
    add_note(finding, place, &text);
}

static void note_heartbeat(const LoggedJob *job, const Clue *clue, Finding *finding) {
    Text text = {0};
    uint32_t accused = job_find_member(job, job->source_members.items[clue->source], clue->peer);
    text_add(&text, "HCCL's heartbeat names ");
    job_write_endpoint(job, clue->peer, &text);
    text_printf(&text, " as %s%s", log_text(job->logs, clue->text),
                accused == NONE ? "; no log here is known to be that device's, so look at its logs"
                                : "");
    add_note(finding, log_spot_place(job->logs, clue->at), &text);
}

static Place root_place(const LoggedJob *job, const RootCause *root) {
    const JobMember *first = job_member(job, root->members.items[0]);
    if (root->clue != NONE) {
        return log_spot_place(job->logs, job->logs->clues.items[root->clue].at);
    }
    bool speaks = first->wait.at.number || root->witness == NONE;
    return log_spot_place(job->logs, (speaks ? first : job_member(job, root->witness))->wait.at);
}

void job_report_root(const LoggedJob *job, const RootCause *root, Program *program) {
    if (root->reason == ROOT_UNKNOWN || root->reason == ROOT_FAILED_FIRST) {
        return;
    }
    Text names = {0};
    job_write_members(job, &root->members, &names);
    const Failure *failure = job_main_failure(job, root);
    Finding *finding =
        findings_add(&program->findings, REASONS[root->reason].finding,
                     failure && !failure->is_outlived ? failure->code : 0, root_place(job, root),
                     "%s %s", text_string(&names), REASONS[root->reason].what);
    text_free(&names);
    for (uint32_t i = 0; i < root->members.count && i < ROOTS_DESCRIBED; i++) {
        note_state(job, root->members.items[i], finding);
    }
    if (root->witness != NONE && ids_find(&root->members, root->witness) == NONE &&
        job_member(job, root->witness)->wait.at.number) {
        note_wait(job, root->witness, false, finding);
    }
    const JobMember *first = job_member(job, root->members.items[0]);
    if (root->reason == ROOT_LATE) {
        finding_add_note(
            finding, (Place){0}, "their timeouts are %s apart, and the limit is %u s",
            gap_text(first->wait.at.time_us - job_member(job, root->witness)->wait.at.time_us).text,
            first->wait.limit_s);
    } else if (root->reason == ROOT_OTHER_TLS) {
        const Clue *clue = &job->logs->clues.items[first->tls_clue];
        finding_add_note(finding, log_spot_place(job->logs, clue->at), "its TLS switch is %u",
                         clue->number);
    }
    finding_set_help(finding, "%s", REASONS[root->reason].help);
}

/* The line that accuses the root, or else the first report of any rank's error log. */
static const Clue *find_heartbeat(const LoggedJob *job, const RootCause *root) {
    if (root->reason == ROOT_HEARTBEAT) {
        return &job->logs->clues.items[root->clue];
    }
    vec_each (i, &job->logs->clues) {
        const Clue *clue = &job->logs->clues.items[i];
        const Failure *failure = member_failure(job, job->source_members.items[clue->source]);
        if (clue->kind == CLUE_HEARTBEAT && failure && failure_holds(job, failure, clue)) {
            return clue;
        }
    }
    return NULL;
}

static void note_coverage(const LoggedJob *job, Program *program) {
    const LoggedGroup *whole = &job->groups.items[WHOLE_JOB];
    Ids quiet = {0};
    uint32_t logged = 0;
    bool is_size_stated = false;
    vec_each (i, &whole->members) {
        const JobMember *member = job_member(job, whole->members.items[i]);
        logged += member->has_log;
        is_size_stated |= member->size && member->size != NONE;
        if (member->has_log && member->last_failure == NONE && !member->stall.number) {
            vec_push(&quiet, whole->members.items[i]);
        }
    }
    Text text = {0};
    text_printf(&text, "There are logs of %u of the %u ranks known", logged, whole->size);
    if (logged < whole->size) {
        Numbers absent = {0};
        for (uint32_t rank = 0; rank < whole->size; rank++) {
            uint32_t member = map_get(&whole->by_rank, rank);
            if (member == NONE || !job_member(job, member)->has_log) {
                vec_push(&absent, rank);
            }
        }
        text_add(&text, "; none was given for ");
        ranks_write(&absent, &text);
        vec_free(&absent);
    }
    if (quiet.count && quiet.count < logged) {
        text_add(&text, "; ");
        job_write_members(job, &quiet, &text);
        text_add(&text, " logged no error");
    }
    if (logged && (logged > 1 || is_size_stated) && whole->size > 1 && !job->ranks_are_ambiguous) {
        program_add_note(program, "%s.", text_string(&text));
    }
    text_free(&text);
    vec_free(&quiet);
}

static void list_processes(const LoggedJob *job, const RootCause *root, Program *program) {
    Map listed = {0};
    Numbers roots = {0};
    vec_each (i, &root->members) {
        const JobMember *member = job_member(job, root->members.items[i]);
        /* The number of a rank without a log in a smaller communicator would name the wrong one. */
        if (member->self.rank != NONE && (member->has_log || member->counts_in_job) &&
            map_get(&listed, member->self.rank) == NONE) {
            map_put(&listed, member->self.rank, 0);
            vec_push(&roots, member->self.rank);
        }
    }
    numbers_sort(&roots);
    vec_each (i, &roots) {
        vec_push(&program->root_ranks, (uint32_t)roots.items[i]);
    }
    vec_each (i, &job->members) {
        const JobMember *member = job_member(job, i);
        if (member->has_log && (member->pid != NONE || member->self.rank != NONE)) {
            vec_push(
                &program->processes,
                (JobProcess){member->self.rank, member->pid, member->self.device,
                             names_add(&program->names, log_text(job->logs, member->self.host)),
                             names_add(&program->names, log_text(job->logs, member->group))});
        }
    }
    vec_free(&roots);
    map_free(&listed);
}

void job_report_ranks(const LoggedJob *job, const RootCause *root, Program *program) {
    list_processes(job, root, program);
    note_coverage(job, program);
    if (!findings_count(&program->findings, SEVERITY_ERROR)) {
        return;
    }
    Finding *finding = &program->findings.items[0];
    const Clue *heartbeat = find_heartbeat(job, root);
    if (heartbeat) {
        note_heartbeat(job, heartbeat, finding);
    }
    const Failure *failure = job_main_failure(job, root);
    if (root->reason != ROOT_UNKNOWN && !root->is_settled) {
        finding_add_note(finding, (Place){0}, DOUBT_LEAD "%s", REASONS[root->reason].doubt);
    } else if (root->reason == ROOT_UNKNOWN && failure && failure_role(failure) == ROLE_PEER_WAIT) {
        finding_add_note(finding, (Place){0}, "the logs do not settle which rank is at fault: %s",
                         REASONS[ROOT_UNKNOWN].doubt);
    }
}

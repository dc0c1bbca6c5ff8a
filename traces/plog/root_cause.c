#include "traces/plog/root_cause.h"

#include "traces/plog/fields.h"

#include <assert.h>

typedef struct {
    LoggedJob *job;
    RootCause root;
    /* The waiters of the communicator that holds up the others, in the order of their timeouts. */
    Ids stuck;
    PeerWait first; /* of those; only its numbers are valid */
    Ids elsewhere;  /* if communicators wait for each other: its members that wait in another */
    Ids *named_by;  /* by member, as far as `named_count`: the waiters whose lines name it */
    uint32_t named_count;
} RootSearch;

static void add_once(Ids *ids, uint32_t id) {
    if (ids_find(ids, id) == NONE) {
        vec_push(ids, id);
    }
}

static const PeerWait *wait_of(const RootSearch *search, uint32_t member) {
    return &job_member(search->job, member)->wait;
}

static uint32_t times_named(const RootSearch *search, uint32_t member) {
    return member < search->named_count ? search->named_by[member].count : 0;
}

/* Whether the rule has found anybody. */
static bool conclude(RootSearch *search, RootReason reason, bool is_settled) {
    search->root.reason = search->root.members.count ? reason : ROOT_UNKNOWN;
    search->root.is_settled = is_settled;
    return search->root.members.count;
}

/* Accuses those of the members whose value is not the commonest. With a tie, it accuses them all. A
 * value of 0 is unknown. Returns whether there was a majority. */
static bool accuse_minority(RootSearch *search, const Ids *members, const Ids *values) {
    Map counts = {0};
    uint32_t commonest = 0;
    uint32_t most = 0;
    bool is_tied = false;
    vec_each (i, values) {
        uint32_t known = map_get(&counts, values->items[i]);
        uint32_t count = known == NONE ? 1 : known + 1;
        if (values->items[i]) {
            map_put(&counts, values->items[i], count);
            is_tied = count > most ? false : is_tied || count == most;
            commonest = count > most ? values->items[i] : commonest;
            most = (uint32_t)max64(most, count);
        }
    }
    for (uint32_t i = 0; counts.count > 1 && i < values->count; i++) {
        if (values->items[i] && (is_tied || values->items[i] != commonest)) {
            vec_push(&search->root.members, members->items[i]);
        } else if (values->items[i]) {
            search->root.witness = members->items[i];
        }
    }
    map_free(&counts);
    return !is_tied;
}

/* The wait that timed out first. Its time is NO_TIME if there is none. */
static PeerWait first_timeout(const RootSearch *search) {
    const Ids *waiters = &search->job->waiters;
    return waiters->count ? *wait_of(search, waiters->items[0]) : (PeerWait){.at.time_us = NO_TIME};
}

/* The failure of a rank that is no wait, and came before any wait had timed out; or NULL. A refused
 * call does not count if the others began to wait only much later. */
static const Failure *own_failure(const RootSearch *search, uint32_t member) {
    const LoggedJob *job = search->job;
    const Failure *failure = member_failure(job, member);
    if (!failure || job_member(job, member)->self.rank == NONE || wait_of(search, member)->exists) {
        return NULL;
    }
    FailureRole role = failure_role(failure);
    PeerWait first = first_timeout(search);
    int64_t reach_us = ((int64_t)first.limit_s + WORK_BEFORE_WAITING_S) * US_PER_S;
    if (failure->may_be_harmless && role == ROLE_REFUSAL && first.limit_s &&
        is_later(failure->last_us, first.at.time_us, reach_us)) {
        return NULL;
    }
    bool is_first = failure->kind != FAILED_OTHER || !first.exists
                        ? !is_later(first.at.time_us, failure->at.time_us, 0)
                        : is_later(failure->at.time_us, first.at.time_us, 0);
    return is_first && (role == ROLE_UNKNOWN || role >= ROLE_TRANSFER) ? failure : NULL;
}

/* Both ends of a link report that their arguments differ, and most ranks have the right value. */
static bool narrow_mismatch(RootSearch *search) {
    Ids reporters = search->root.members;
    Ids values = {0};
    vec_each (i, &reporters) {
        const JobMember *member = job_member(search->job, reporters.items[i]);
        vec_push(&values, 0);
        vec_each (c, &member->clues) {
            const Clue *clue = member_clue(search->job, member, c);
            values.items[i] =
                clue->kind == CLUE_MISMATCH && clue->text ? clue->text : values.items[i];
        }
    }
    search->root.members = (Ids){0};
    bool is_settled = accuse_minority(search, &reporters, &values) && search->root.members.count;
    if (!search->root.members.count) {
        vec_clone(&search->root.members, &reporters);
    }
    vec_free(&reporters);
    vec_free(&values);
    return conclude(search, ROOT_FAILED_FIRST, is_settled);
}

/* Counts, for each end, the links that failed. An end that all of several links share is to blame;
 * otherwise any end may be. */
static bool narrow_bad_links(RootSearch *search) {
    Ids *ends = &search->root.members;
    uint32_t reporters = ends->count;
    uint32_t *counts = NEW_ARRAY(uint32_t, search->job->members.count);
    Map links = {0};
    for (uint32_t i = 0; i < reporters; i++) {
        uint32_t own = ends->items[i];
        const PeerWait *wait = wait_of(search, own);
        for (uint32_t p = 0; p < wait->peers.count || !p; p++) {
            uint32_t peer = p < wait->peers.count ? wait->peers.items[p] : NONE;
            uint64_t link = map_key((uint32_t)min64(own, peer), (uint32_t)max64(own, peer));
            if (map_get(&links, link) == NONE) {
                map_put(&links, link, 0);
                counts[own]++;
                if (peer != NONE) {
                    counts[peer]++;
                    add_once(ends, peer);
                }
            }
        }
    }
    uint32_t shared = NONE;
    vec_each (i, ends) {
        shared = links.count > 1 && counts[ends->items[i]] == links.count ? ends->items[i] : shared;
    }
    if (shared != NONE) {
        search->root.witness = ends->items[ends->items[0] == shared];
        ends->items[0] = shared;
        ends->count = 1;
    }
    free(counts);
    map_free(&links);
    return conclude(search, ROOT_BAD_LINK, shared != NONE);
}

/* Every rank that gives up and exits is soon reported as lost, and every one that waits as stuck.
 * So only reports from before the first timeout count, and at first only about ranks that do not
 * wait. The error log repeats such earlier reports when a timeout strikes. */
static bool accuse_by_heartbeat(RootSearch *search, bool takes_waiters) {
    const LoggedJob *job = search->job;
    int64_t first_wait_us = first_timeout(search).at.time_us;
    vec_each (i, &job->logs->clues) {
        const Clue *clue = &job->logs->clues.items[i];
        uint32_t speaker = job->source_members.items[clue->source];
        const Failure *failure = member_failure(job, speaker);
        bool is_current = clue->is_error ? failure && failure_holds(job, failure, clue)
                                         : !is_later(first_wait_us, clue->at.time_us, 0) &&
                                               first_wait_us != NO_TIME;
        if (clue->kind != CLUE_HEARTBEAT || !is_current ||
            job_member(job, speaker)->is_of_earlier_run) {
            continue;
        }
        uint32_t accused = job_find_member(job, speaker, clue->peer);
        if (accused != NONE && (takes_waiters || !wait_of(search, accused)->exists)) {
            search->root.clue = search->root.members.count ? search->root.clue : i;
            add_once(&search->root.members, accused);
        }
    }
    return conclude(search, ROOT_HEARTBEAT, !takes_waiters && search->root.members.count == 1);
}

static bool find_lost_heartbeat(RootSearch *search) { return accuse_by_heartbeat(search, false); }

static bool find_stuck_heartbeat(RootSearch *search) { return accuse_by_heartbeat(search, true); }

static bool find_first_failure(RootSearch *search) {
    const LoggedJob *job = search->job;
    const Failure *first = NULL;
    vec_each (i, &job->members) {
        const Failure *failure = own_failure(search, i);
        first = failure && (!first || failure_precedes(failure, first)) ? failure : first;
    }
    if (!first) {
        return false;
    }
    /* The heartbeat's word against another rank is better evidence than such an error. */
    bool is_weak = failure_role(first) == ROLE_UNKNOWN || failure_role(first) == ROLE_REFUSAL;
    if (is_weak && find_lost_heartbeat(search) &&
        ids_find(&search->root.members, first->member) == NONE) {
        return true;
    }
    search->root.clue = NONE;
    search->root.members.count = 0;
    vec_push(&search->root.members, first->member);
    vec_each (i, &job->members) {
        const Failure *failure = own_failure(search, i);
        if (failure && failure != first && failure->kind == first->kind &&
            !failure_outweighs(first, failure) &&
            (first->kind == FAILED_NETWORK ||
             !is_later(first->at.time_us, failure->at.time_us, ONE_FAILURE_US))) {
            vec_push(&search->root.members, i);
        }
    }
    if (first->kind == FAILED_MISMATCH || first->kind == FAILED_NETWORK) {
        return first->kind == FAILED_MISMATCH ? narrow_mismatch(search) : narrow_bad_links(search);
    }
    uint32_t not_waiting = 0;
    vec_each (i, &job->members) {
        const JobMember *member = job_member(job, i);
        not_waiting += member->has_log && member->counts_in_job && !member->wait.exists;
    }
    return conclude(search, ROOT_FAILED_FIRST,
                    !is_weak || !job->waiters.count || not_waiting <= search->root.members.count);
}

static const Ids *group_members(const RootSearch *search, uint32_t group) {
    return &search->job->groups.items[job_listing_group(search->job, group)].members;
}

static uint32_t group_size(const RootSearch *search) {
    return search->job->groups.items[job_listing_group(search->job, search->first.group)].size;
}

/* HCCL and torch_npu have different names for one communicator, so only like lines compare. */
static bool waits_elsewhere(const PeerWait *wait, const PeerWait *first) {
    bool is_named = (wait->names_group && first->names_group) || first->kind == FAILED_UNFINISHED;
    return wait->exists && is_named && wait->kind == first->kind && wait->group != first->group;
}

/* A communicator whose member waits in another is held up by that one. Starts from the first
 * timeout and goes on until no member waits elsewhere, or until it comes round. */
static void find_stuck_group(RootSearch *search) {
    const LoggedJob *job = search->job;
    Ids visited = {0};
    search->first = first_timeout(search);
    for (bool goes_on = true; goes_on;) {
        const Ids *members = group_members(search, search->first.group);
        search->elsewhere.count = 0;
        vec_each (i, members) {
            if (waits_elsewhere(wait_of(search, members->items[i]), &search->first)) {
                vec_push(&search->elsewhere, members->items[i]);
            }
        }
        goes_on = search->elsewhere.count && ids_find(&visited, search->first.group) == NONE;
        vec_push(&visited, search->first.group);
        if (goes_on) {
            search->first = *wait_of(search, search->elsewhere.items[0]);
        }
    }
    vec_each (i, &job->waiters) {
        const PeerWait *wait = wait_of(search, job->waiters.items[i]);
        bool is_same =
            job_listing_group(job, wait->group) == job_listing_group(job, search->first.group);
        if (is_same && !waits_elsewhere(wait, &search->first)) {
            vec_push(&search->stuck, job->waiters.items[i]);
        }
    }
    assert(search->stuck.count); /* the first wait is among them */
    search->first = *wait_of(search, search->stuck.items[0]);
    search->root.witness = search->stuck.items[0];
    vec_free(&visited);
}

enum { RANKS_LISTED_LIMIT = 1 << 16 };

/* Marks the ranks that the root's lists show as connected or not, and moves `end` past them.
 * Returns a line of them, or NONE.
 */
static uint32_t read_rank_lists(const RootSearch *search, Map *listed, int64_t *end,
                                bool *lists_connected) {
    const LoggedJob *job = search->job;
    uint32_t found = NONE;
    vec_each (s, &search->stuck) {
        const JobMember *member = job_member(job, search->stuck.items[s]);
        vec_each (c, &member->clues) {
            const Clue *clue = member_clue(job, member, c);
            if (clue->kind != CLUE_CONNECTED && clue->kind != CLUE_UNCONNECTED) {
                continue;
            }
            const char *list = log_text(job->logs, clue->text);
            for (uint32_t rank = 0; take_listed_rank(&list, &rank);) {
                map_put(listed, rank, clue->kind);
                *end = rank < RANKS_LISTED_LIMIT ? max64(*end, rank + 1) : *end;
            }
            *lists_connected |= clue->kind == CLUE_CONNECTED;
            found = found == NONE ? member->clues.items[c] : found;
        }
    }
    return found;
}

static bool find_never_connected(RootSearch *search) {
    Map listed = {0};
    bool lists_connected = false;
    int64_t end = group_size(search);
    uint32_t clue = read_rank_lists(search, &listed, &end, &lists_connected);
    for (uint32_t rank = 0; clue != NONE && rank < min64(end, RANKS_LISTED_LIMIT); rank++) {
        uint32_t state = map_get(&listed, rank);
        if (state == CLUE_UNCONNECTED || (state == NONE && lists_connected)) {
            vec_push(&search->root.members, job_member_at(search->job, search->first.group, rank));
        }
    }
    map_free(&listed);
    search->root.clue = search->root.members.count ? clue : NONE;
    return conclude(search, ROOT_NEVER_CONNECTED, true);
}

static bool find_other_tls(RootSearch *search) {
    const Ids *members = group_members(search, search->first.group);
    Ids values = {0};
    for (uint32_t i = 0; search->first.kind == FAILED_LINK && i < members->count; i++) {
        uint32_t clue = job_member(search->job, members->items[i])->tls_clue;
        vec_push(&values, clue == NONE ? 0 : search->job->logs->clues.items[clue].number + 1);
    }
    bool is_settled = accuse_minority(search, members, &values);
    vec_free(&values);
    return conclude(search, ROOT_OTHER_TLS, is_settled);
}

static bool is_between_two(const LoggedJob *job, const PeerWait *wait) {
    const char *name = log_text(job->logs, wait->operation.name);
    return has_phrase(name, "Send|Recv|Receive|send|recv|SEND|RECV");
}

static void list_silent(const RootSearch *search, uint32_t group, bool only_named, Ids *silent) {
    const Ids *members = group_members(search, group);
    vec_each (i, members) {
        const JobMember *member = job_member(search->job, members->items[i]);
        /* A rank whose transfer broke when the others gave up had reached the collective. */
        if (member->has_log && !member->wait.at.number &&
            (!only_named || times_named(search, members->items[i]))) {
            vec_push(silent, members->items[i]);
        }
    }
}

/* A collective needs every member, but a link or a send only its peer. A launcher kills the ranks
 * that have yet to time out, so where many are silent only those that lines name are accused. */
static bool find_silent(RootSearch *search) {
    Ids *silent = &search->root.members;
    uint32_t group = search->first.group;
    bool needs_all =
        search->first.kind != FAILED_LINK && !is_between_two(search->job, &search->first);
    list_silent(search, group, false, silent);
    bool are_few = silent->count < search->stuck.count;
    if (!needs_all || !are_few) {
        Ids named = {0};
        list_silent(search, WHOLE_JOB, true, &named);
        if (named.count || (!needs_all && search->first.peers.count)) {
            vec_free(silent);
            vec_clone(silent, &named);
        }
        vec_free(&named);
    }
    /* Console output does not say who belongs to a smaller communicator. */
    if (!silent->count && needs_all && group_members(search, group)->count < group_size(search)) {
        list_silent(search, WHOLE_JOB, false, silent);
    }
    return conclude(search, ROOT_SILENT, silent->count == 1 && search->first.kind != FAILED_WAIT);
}

/* Each rank's timer starts when it arrives. One that timed out more than a whole limit after the
 * first arrived when that one had already given up. */
static bool find_late(RootSearch *search) {
    Ids *late = &search->root.members;
    for (uint32_t i = 0; search->first.kind != FAILED_WAIT && i < search->stuck.count; i++) {
        const PeerWait *wait = wait_of(search, search->stuck.items[i]);
        if (wait->kind == search->first.kind &&
            is_later(search->first.at.time_us, wait->at.time_us, wait->limit_s * US_PER_S)) {
            vec_push(late, search->stuck.items[i]);
        }
    }
    bool are_few = 2 * late->count <= search->stuck.count;
    if (!are_few) {
        late->items[0] = *vec_last(late);
        late->count = 1;
    }
    return conclude(search, ROOT_LATE, are_few);
}

/* Sends and receives are counted for each peer, and torch_npu counts otherwise than HCCL. */
static bool is_comparable(const RootSearch *search, const PeerWait *wait) {
    return wait->kind == search->first.kind && wait->group == search->first.group &&
           !is_between_two(search->job, wait);
}

static bool find_behind(RootSearch *search) {
    uint32_t lowest = NONE;
    uint32_t known = 0;
    vec_each (i, &search->stuck) {
        const PeerWait *wait = wait_of(search, search->stuck.items[i]);
        if (is_comparable(search, wait) && wait->operation.index != NONE) {
            lowest = (uint32_t)min64(lowest, wait->operation.index);
            known++;
        }
    }
    Ids *behind = &search->root.members;
    for (uint32_t i = search->stuck.count; known && i-- > 0;) {
        const PeerWait *wait = wait_of(search, search->stuck.items[i]);
        if (is_comparable(search, wait) && wait->operation.index == lowest) {
            vec_push(behind, search->stuck.items[i]);
        } else if (is_comparable(search, wait) && wait->operation.index != NONE) {
            search->root.witness = search->stuck.items[i];
        }
    }
    behind->count = behind->count == known ? 0 : behind->count;
    return conclude(search, ROOT_BEHIND, 2 * behind->count <= known);
}

/* Compares the operations, then their types, then their counts where those must be equal. */
static bool find_other_call(RootSearch *search) {
    const char *name = log_text(search->job->logs, search->first.operation.name);
    bool counts_may_differ = has_phrase(name, "toAll|TOALL|to_all|toall") ||
                             string_ends_with(name, "V") || string_ends_with(name, "_v");
    bool is_settled = true;
    for (int part = 0; !search->root.members.count && part < 3 - counts_may_differ; part++) {
        Ids values = {0};
        vec_each (i, &search->stuck) {
            const PeerWait *wait = wait_of(search, search->stuck.items[i]);
            Name parts[] = {wait->operation.name, wait->operation.type, wait->operation.count};
            vec_push(&values, is_comparable(search, wait) ? parts[part] : 0);
        }
        is_settled = accuse_minority(search, &search->stuck, &values);
        vec_free(&values);
    }
    return conclude(search, ROOT_OTHER_CALL, is_settled);
}

/* Communicators wait for each other. The fewest ranks that left most of their group behind are the
 * likeliest to have called them in another order. */
static bool find_other_group(RootSearch *search) {
    const LoggedJob *job = search->job;
    uint32_t *counts = NEW_ARRAY(uint32_t, job->groups.count);
    uint32_t fullest = search->elsewhere.count ? job->waiters.items[0] : NONE;
    for (uint32_t i = 0; fullest != NONE && i < job->waiters.count; i++) {
        uint32_t group = wait_of(search, job->waiters.items[i])->group;
        fullest = ++counts[group] > counts[wait_of(search, fullest)->group] ? job->waiters.items[i]
                                                                            : fullest;
    }
    bool is_settled = false;
    if (fullest != NONE) {
        const PeerWait *most = wait_of(search, fullest);
        const Ids *members = group_members(search, most->group);
        vec_each (i, members) {
            if (waits_elsewhere(wait_of(search, members->items[i]), most)) {
                vec_push(&search->root.members, members->items[i]);
            }
        }
        is_settled = search->root.members.count < counts[most->group];
        search->root.witness = fullest;
    }
    free(counts);
    return conclude(search, ROOT_OTHER_GROUP, is_settled);
}

/* Often only some logs are given, so their absence accuses a rank only if most of the others are
 * there, or if it is the only one that lines name. One failed link does not say which end is bad.
 */
static bool find_without_log(RootSearch *search) {
    LoggedJob *job = search->job;
    Ids *absent = &search->root.members;
    bool is_link = search->first.kind == FAILED_LINK;
    const Ids *members = group_members(search, search->first.group);
    uint32_t logged = 0;
    vec_each (i, members) {
        const JobMember *member = job_member(job, members->items[i]);
        logged += member->has_log;
        if (!member->has_log && times_named(search, members->items[i]) > (uint32_t)is_link) {
            vec_push(absent, members->items[i]);
        }
    }
    uint32_t size = group_size(search);
    bool are_few = size < 2 * logged;
    absent->count = are_few || absent->count == 1 ? absent->count : 0;
    bool takes_all = !absent->count && are_few && !is_link && search->first.kind != FAILED_WAIT;
    for (uint32_t rank = 0; takes_all && rank < size; rank++) {
        uint32_t member = job_member_at(job, search->first.group, rank);
        if (!job_member(job, member)->has_log) {
            vec_push(absent, member);
        }
    }
    return conclude(search, ROOT_NO_LOG, false);
}

static bool find_local_wait(RootSearch *search) {
    vec_each (i, &search->stuck) {
        uint32_t member = search->stuck.items[i];
        if (wait_of(search, member)->is_local && times_named(search, member)) {
            vec_push(&search->root.members, member);
        }
    }
    return conclude(search, ROOT_WAITS_LOCALLY, search->root.members.count == 1);
}

static bool find_cycle(RootSearch *search) {
    vec_free(&search->root.members);
    search->root.members = job_find_cycle(search->job);
    return conclude(search, ROOT_CYCLE, false);
}

/* Follows the links from the first failure to the last rank that has a log. There is no cycle. */
static bool find_link_end(RootSearch *search) {
    uint32_t at = search->stuck.items[0];
    while (wait_of(search, at)->peers.count &&
           wait_of(search, wait_of(search, at)->peers.items[0])->exists) {
        at = wait_of(search, at)->peers.items[0];
    }
    const PeerWait *last = wait_of(search, at);
    if (last->kind == FAILED_LINK && job_member(search->job, at)->self.rank != NONE &&
        (last->peers.count || endpoint_is_named(last->unknown_peer))) {
        vec_push(&search->root.members, at);
    }
    return conclude(search, ROOT_LINK_END, false);
}

static bool find_meeting_host(RootSearch *search) {
    for (uint32_t i = 0; search->first.kind == FAILED_MEETING && i < search->stuck.count; i++) {
        if (job_member(search->job, search->stuck.items[i])->is_meeting_root) {
            vec_push(&search->root.members, search->stuck.items[i]);
        }
    }
    return conclude(search, ROOT_MEETING_HOST, false);
}

static void search_among_waits(RootSearch *search) {
    static bool (*const rules[])(RootSearch *) = {find_never_connected,
                                                  find_other_tls,
                                                  find_lost_heartbeat,
                                                  find_silent,
                                                  find_late,
                                                  find_behind,
                                                  find_other_call,
                                                  find_other_group,
                                                  find_without_log,
                                                  find_local_wait,
                                                  find_stuck_heartbeat,
                                                  find_cycle,
                                                  find_link_end,
                                                  find_meeting_host};
    find_stuck_group(search);
    for (size_t i = 0; i < COUNT_OF(rules) && !rules[i](search); i++) {
        search->root.witness = search->stuck.items[0];
    }
}

RootCause job_find_root_cause(LoggedJob *job) {
    RootSearch search = {job, .root = {.witness = NONE, .clue = NONE},
                         .named_by = NEW_ARRAY(Ids, job->members.count),
                         .named_count = job->members.count};
    vec_each (i, &job->waiters) {
        const Ids *peers = &wait_of(&search, job->waiters.items[i])->peers;
        vec_each (p, peers) {
            vec_push(&search.named_by[peers->items[p]], job->waiters.items[i]);
        }
    }
    if (!find_first_failure(&search)) {
        if (job->waiters.count) {
            search_among_waits(&search);
        } else {
            find_lost_heartbeat(&search);
        }
    }
    RootCause *root = &search.root;
    bool is_contrasted = root->reason >= ROOT_LATE && root->reason <= ROOT_OTHER_GROUP;
    if (root->members.count && !is_contrasted && times_named(&search, root->members.items[0])) {
        root->witness = search.named_by[root->members.items[0]].items[0];
    } else if (root->witness == NONE && job->waiters.count) {
        root->witness = job->waiters.items[0];
    }
    for (uint32_t i = 0; i < search.named_count; i++) {
        vec_free(&search.named_by[i]);
    }
    free(search.named_by);
    vec_free(&search.stuck);
    vec_free(&search.elsewhere);
    return search.root;
}

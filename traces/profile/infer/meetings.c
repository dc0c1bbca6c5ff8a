/* Ranks are added one at a time. For each, the shift of its clock is sought under which most of its
 * operations end together with meetings of the ranks before it, and then they join those. */
#include "traces/profile/infer/meetings.h"

#include "model/base/sorting.h"
#include "model/cost/collective.h"
#include "sim/program/collective_names.h"

/* Ends this close are taken as one moment, and the clocks that give them as agreeing. */
#define SAME_MOMENT_NS (25 * NS_PER_US)
#define VERY_CLOSE_NS (5 * NS_PER_US)

enum {
    NEIGHBOURS = 16,      /* meetings looked at on each side of an operation's end */
    SAMPLE_MEMBERS = 256, /* a shift is judged on about this many of a rank's operations */
    KINDS_TRIED = 8,      /* Shifts are drawn from this many kinds of operation, */
    FIRST_TRIED = 12,     /* and from this many of the first of each kind on either side. */
};

typedef struct {
    int64_t end_ns;
    uint32_t meeting;
} OpenMeeting;

typedef struct {
    VEC(OpenMeeting) by_end;
    uint32_t newest; /* 1 + the last meeting of the kind that was opened; 0 if there is none */
} OpenMeetings;

typedef struct {
    uint32_t first_member, end_member;
    Ids kinds;
    /* How many meetings there were when it last met none: under any shift, and as its clock stands.
     */
    uint32_t tried_at[2];
} RankProgress;

typedef struct {
    CapturedMeetings found;
    RankProgress *ranks;
    OpenMeetings *open; /* by kind: those that can take another member */
    Map kinds;
} MeetingFinder;

static MemberRole role_of(const char *operation) {
    CollectiveKind kind = collective_kind(operation);
    return string_starts_with(operation, "batch_send") ? ROLE_BATCH
           : kind == COLLECTIVE_SEND                   ? ROLE_SEND
           : kind == COLLECTIVE_RECV                   ? ROLE_RECEIVE
                                                       : ROLE_COLLECTIVE;
}

static void add_members(MeetingFinder *finder, uint32_t rank) {
    CapturedMeetings *found = &finder->found;
    RankProgress *progress = &finder->ranks[rank];
    Map own_kinds = {0};
    progress->first_member = found->members.count;
    const Capture *capture = &found->ranks[rank].capture;
    vec_each (i, &capture->tasks) {
        const CapturedTask *task = &capture->tasks.items[i];
        if (task->type != ROW_COLLECTIVE) {
            continue;
        }
        const CapturedCollective *collective = &capture->collectives.items[task->detail];
        Name operation = collective_operation(capture->program, collective->name);
        MemberRole role = role_of(program_text(capture->program, operation));
        uint32_t digits = collective_group_digits(program_text(capture->program, collective->name));
        /* The end of the window is not the end of the collective, so it says nothing of peers. */
        uint64_t key = collective->is_partial
                           ? mix64(rank)
                           : map_key(digits, role == ROLE_COLLECTIVE ? operation : NONE);
        MeetingMember member = {.end_ns = task->end_ns,
                                .kind = map_intern(&finder->kinds, key),
                                .rank = rank,
                                .task = i,
                                .peer = NONE,
                                .next = NONE,
                                .role = role};
        if (map_intern(&own_kinds, member.kind) == progress->kinds.count) {
            vec_push(&progress->kinds, member.kind);
        }
        uint32_t peers = role == ROLE_COLLECTIVE ? 0 : collective->peer_count;
        peers = role == ROLE_BATCH ? peers : peers == 1;
        for (uint32_t n = 0; n < peers; n++) {
            CollectivePeer peer = capture->communication.peers.items[collective->first_peer + n];
            member.peer = peer.position;
            member.end_ns = peers > 1 ? min64(peer.done_ns, task->end_ns) : task->end_ns;
            vec_push(&found->members, member);
        }
        if (!peers) {
            vec_push(&found->members, member);
        }
    }
    progress->end_member = found->members.count;
    map_free(&own_kinds);
}

static bool both_known_and_differ(uint64_t a, uint64_t b) { return a && b && a != b; }

static bool may_exchange(const CapturedMeetings *found, const MeetingMember *a,
                         const MeetingMember *b) {
    const CapturedCollective *of_a = member_collective(found, a);
    const CapturedCollective *of_b = member_collective(found, b);
    bool has_batch = a->role == ROLE_BATCH || b->role == ROLE_BATCH;
    if (!has_batch && (a->role == b->role ||
                       both_known_and_differ((uint64_t)of_a->bytes, (uint64_t)of_b->bytes))) {
        return false;
    }
    bool names_same_ends =
        a->peer != NONE && a->peer == b->peer && of_a->position == of_b->position;
    return names_same_ends ||
           ((a->peer == NONE || of_b->position == NONE || a->peer == of_b->position) &&
            (b->peer == NONE || of_a->position == NONE || b->peer == of_a->position));
}

static bool may_join(const CapturedMeetings *found, const MeetingMember *member,
                     const CapturedMeeting *meeting) {
    const CapturedCollective *own = member_collective(found, member);
    if (both_known_and_differ(own->group, meeting->group) ||
        both_known_and_differ(own->group_size, meeting->group_size)) {
        return false;
    }
    if (member->role != ROLE_COLLECTIVE) {
        return may_exchange(found, member, &found->members.items[meeting->first]);
    }
    return !meeting_has_position(found, meeting, own->position) &&
           (!both_known_and_differ((uint64_t)own->bytes, (uint64_t)meeting->bytes) ||
            collective_sizes_vary(program_text(found->ranks->capture.program, own->name)));
}

/* Whether more than their times says that the two belong to one group. */
static bool is_identified(const CapturedMeetings *found, const MeetingMember *member,
                          const CapturedMeeting *meeting) {
    const MeetingMember *first = &found->members.items[meeting->first];
    const CapturedCollective *own = member_collective(found, member);
    const CapturedCollective *its = member_collective(found, first);
    if (member->role != ROLE_COLLECTIVE) {
        return member->peer != NONE || first->peer != NONE || (own->group && own->group_size == 2);
    }
    return (own->group && its->group) || (own->position != NONE && its->position != NONE) ||
           (own->name == its->name && meeting->size == 1);
}

typedef struct {
    uint32_t meeting; /* NONE if it found none */
    int score;
    int64_t lead_ns; /* the shift under which it would end just with the meeting */
    bool is_identified;
} MeetingMatch;

/* On a ring, the members of a collective can end milliseconds apart. So where the group is known,
 * it is enough that they overlap. */
static MeetingMatch judge(const CapturedMeetings *found, const MeetingMember *member,
                          OpenMeeting open, int64_t shift_ns) {
    const CapturedMeeting *meeting = &found->meetings.items[open.meeting];
    int64_t start_ns = member_task(found, member)->start_ns + shift_ns;
    int64_t end_ns = member->end_ns + shift_ns;
    if (start_ns > meeting->shared.end_ns + SAME_MOMENT_NS ||
        end_ns < meeting->shared.start_ns - SAME_MOMENT_NS || !may_join(found, member, meeting)) {
        return (MeetingMatch){NONE};
    }
    int64_t apart_ns = llabs(open.end_ns - end_ns);
    MeetingMatch match = {open.meeting, 1, open.end_ns - member->end_ns,
                          is_identified(found, member, meeting)};
    if (apart_ns > COLLECTIVE_LATENCY_NS && !match.is_identified) {
        return (MeetingMatch){NONE};
    }
    Name name = member_collective(found, &found->members.items[meeting->first])->name;
    bool shares_name =
        member->role == ROLE_COLLECTIVE && member_collective(found, member)->name == name;
    match.score += (apart_ns <= COLLECTIVE_LATENCY_NS) + (apart_ns <= SAME_MOMENT_NS) +
                   (apart_ns <= VERY_CLOSE_NS) + 2 * shares_name;
    return match;
}

static bool is_better(MeetingMatch a, MeetingMatch b, int64_t shift_ns) {
    return a.score != b.score ? a.score > b.score
                              : llabs(a.lead_ns - shift_ns) < llabs(b.lead_ns - shift_ns);
}

static int compare_open(const void *left, const void *right) {
    const OpenMeeting *a = left;
    const OpenMeeting *b = right;
    int order = compare64(a->end_ns, b->end_ns);
    return order ? order : compare64(a->meeting, b->meeting);
}

static MeetingMatch best_match(const MeetingFinder *finder, uint32_t index, int64_t shift_ns) {
    const MeetingMember *member = &finder->found.members.items[index];
    const OpenMeetings *open = &finder->open[member->kind];
    MeetingMatch best = {NONE};
    OpenMeeting key = {member->end_ns + shift_ns};
    int64_t middle = vec_count_before(&key, &open->by_end, compare_open);
    for (int64_t i = max64(middle - NEIGHBOURS, 0);
         i < min64(middle + NEIGHBOURS, open->by_end.count); i++) {
        MeetingMatch match = judge(&finder->found, member, open->by_end.items[i], shift_ns);
        best = match.score && is_better(match, best, shift_ns) ? match : best;
    }
    return best;
}

/* The rank's operations of the kinds that are open, thinned out evenly. */
static Ids take_sample(const MeetingFinder *finder, uint32_t rank) {
    Ids sample = {0};
    for (uint32_t i = finder->ranks[rank].first_member; i < finder->ranks[rank].end_member; i++) {
        if (finder->open[finder->found.members.items[i].kind].by_end.count) {
            vec_push(&sample, i);
        }
    }
    for (uint32_t i = 0; sample.count > SAMPLE_MEMBERS && i < SAMPLE_MEMBERS; i++) {
        sample.items[i] = sample.items[(uint64_t)i * sample.count / SAMPLE_MEMBERS];
    }
    sample.count = (uint32_t)min64(sample.count, SAMPLE_MEMBERS);
    return sample;
}

typedef struct {
    int64_t shift_ns;
    int64_t score;
    uint32_t matched, identified;
    uint32_t exact;    /* matches that end at the same moment */
    int64_t lead_ns;   /* the median of the matches' leads */
    uint32_t contrary; /* how many of those point the other way */
} ShiftTrial;

static ShiftTrial try_shift(const MeetingFinder *finder, const Ids *sample, int64_t shift_ns) {
    ShiftTrial trial = {shift_ns};
    Numbers leads = {0};
    vec_each (i, sample) {
        MeetingMatch match = best_match(finder, sample->items[i], shift_ns);
        if (match.score) {
            trial.score += match.score;
            trial.identified += match.is_identified;
            trial.exact += llabs(match.lead_ns - shift_ns) <= SAME_MOMENT_NS;
            vec_push(&leads, match.lead_ns);
        }
    }
    trial.matched = leads.count;
    trial.lead_ns = numbers_median(&leads);
    vec_each (i, &leads) {
        trial.contrary += trial.lead_ns > 0 ? leads.items[i] <= 0 : leads.items[i] >= 0;
    }
    vec_free(&leads);
    return trial;
}

/* A few operations end together by chance under almost any shift. A middle stage of a pipeline has
 * only some of its partners among the ranks added so far. */
static bool is_convincing(ShiftTrial trial, const Ids *sample) {
    return trial.identified || (trial.exact && 3 * trial.matched >= sample->count) ||
           (trial.exact >= 4 && 10 * trial.exact >= sample->count);
}

/* The shifts under which one of the rank's first operations ends with one of the first meetings. */
static Numbers list_shifts(const MeetingFinder *finder, uint32_t rank) {
    const CapturedMeetings *found = &finder->found;
    Numbers shifts = {0};
    Map tried = {0}; /* by kind: how many of its operations */
    for (uint32_t i = finder->ranks[rank].first_member; i < finder->ranks[rank].end_member; i++) {
        const MeetingMember *member = &found->members.items[i];
        const OpenMeetings *open = &finder->open[member->kind];
        uint32_t turn = map_get(&tried, member->kind) + 1;
        if (turn >= FIRST_TRIED || (turn == 0 && tried.count == KINDS_TRIED)) {
            continue;
        }
        uint32_t before = shifts.count;
        for (uint32_t n = 0;
             n < open->by_end.count && n < SAMPLE_MEMBERS && shifts.count - before < FIRST_TRIED;
             n++) {
            if (may_join(found, member, &found->meetings.items[open->by_end.items[n].meeting])) {
                vec_push(&shifts, open->by_end.items[n].end_ns - member->end_ns);
            }
        }
        if (shifts.count > before) {
            map_put(&tried, member->kind, turn);
        }
    }
    map_free(&tried);
    numbers_sort(&shifts);
    return shifts;
}

/* Regular work also lines up when it is moved by a whole period. So clocks that agree as they are
 * stay that way unless a shift explains much more, and of equal shifts the smaller is taken. */
static ShiftTrial choose_shift(const MeetingFinder *finder, uint32_t rank, const Ids *sample,
                               ShiftTrial unshifted) {
    ShiftTrial best = unshifted.identified || unshifted.exact ? unshifted : (ShiftTrial){0};
    Numbers shifts = list_shifts(finder, rank);
    int64_t last_ns = INT64_MIN;
    vec_each (i, &shifts) {
        int64_t shift_ns = shifts.items[i];
        if (shift_ns - VERY_CLOSE_NS < last_ns) {
            continue;
        }
        last_ns = shift_ns;
        ShiftTrial trial = try_shift(finder, sample, shift_ns);
        if (is_convincing(trial, sample) &&
            (trial.score > best.score ||
             (trial.score == best.score && llabs(shift_ns) < llabs(best.shift_ns)))) {
            best = trial;
        }
    }
    vec_free(&shifts);
    bool agree = llabs(unshifted.lead_ns) <= SAME_MOMENT_NS;
    return agree && 4 * unshifted.score >= 3 * best.score ? unshifted : best;
}

static void note_member_facts(CapturedMeetings *found, const MeetingMember *member) {
    CapturedMeeting *meeting = &found->meetings.items[member->meeting];
    const CapturedCollective *own = member_collective(found, member);
    meeting->group = meeting->group ? meeting->group : own->group;
    meeting->bytes = meeting->bytes ? meeting->bytes : own->bytes;
    meeting->group_size = meeting->group_size ? meeting->group_size : own->group_size;
    if (own->position != NONE) {
        map_put(&found->positions, map_key(meeting->first, own->position), true);
    }
}

static void open_meeting(MeetingFinder *finder, uint32_t index) {
    CapturedMeetings *found = &finder->found;
    MeetingMember *member = &found->members.items[index];
    member->meeting = found->meetings.count;
    int64_t end_ns = member->end_ns + found->ranks[member->rank].clock_shift_ns;
    OpenMeetings *open = &finder->open[member->kind];
    open->newest = found->meetings.count + 1;
    vec_push(&open->by_end, (OpenMeeting){end_ns, found->meetings.count});
    vec_push(&found->meetings,
             (CapturedMeeting){index, index, 1, {member_span(found, member).start_ns, end_ns}});
}

static void join_meeting(CapturedMeetings *found, uint32_t index, uint32_t joined) {
    CapturedMeeting *meeting = &found->meetings.items[joined];
    found->members.items[index].meeting = joined;
    Span span = member_span(found, &found->members.items[index]);
    found->members.items[meeting->last].next = index;
    meeting->last = index;
    meeting->size++;
    meeting->shared = (Span){max64(meeting->shared.start_ns, span.start_ns),
                             min64(meeting->shared.end_ns, span.end_ns)};
}

static void close_full_meetings(const CapturedMeetings *found, OpenMeetings *open) {
    uint32_t kept = 0;
    vec_each (i, &open->by_end) {
        const CapturedMeeting *meeting = &found->meetings.items[open->by_end.items[i].meeting];
        const MeetingMember *first = &found->members.items[meeting->first];
        uint32_t size =
            first->role == ROLE_COLLECTIVE ? member_collective(found, first)->group_size : 2;
        if (meeting->size != size) {
            open->by_end.items[kept++] = open->by_end.items[i];
        }
    }
    open->by_end.count = kept;
    vec_sort(&open->by_end, compare_open);
}

/* Where several of the rank's operations want one meeting, the one that fits best gets it. */
static void add_rank(MeetingFinder *finder, uint32_t rank) {
    CapturedMeetings *found = &finder->found;
    Rebuild *rebuild = &found->ranks[rank];
    uint32_t first = finder->ranks[rank].first_member;
    uint32_t count = finder->ranks[rank].end_member - first;
    MeetingMatch *matches = NEW_ARRAY(MeetingMatch, count);
    Map winners = {0}; /* by meeting */
    for (uint32_t i = 0; rebuild->meets_earlier_rank && i < count; i++) {
        matches[i] = best_match(finder, first + i, rebuild->clock_shift_ns);
        uint32_t rival = map_get(&winners, matches[i].meeting);
        if (rival == NONE || is_better(matches[i], matches[rival], rebuild->clock_shift_ns)) {
            map_put(&winners, matches[i].meeting, i);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (matches[i].score && map_get(&winners, matches[i].meeting) == i) {
            join_meeting(found, first + i, matches[i].meeting);
        } else {
            open_meeting(finder, first + i);
        }
        note_member_facts(found, &found->members.items[first + i]);
    }
    const Ids *kinds = &finder->ranks[rank].kinds;
    vec_each (i, kinds) {
        close_full_meetings(found, &finder->open[kinds->items[i]]);
    }
    map_free(&winners);
    free(matches);
}

/* Sets the rank's clock if it meets the ranks added so far. Where a quarter of the ends point the
 * other way, their difference comes from the algorithm and not from the clocks. */
static bool align_clock(MeetingFinder *finder, uint32_t rank, bool only_if_agreeing) {
    Ids sample = take_sample(finder, rank);
    ShiftTrial unshifted = try_shift(finder, &sample, 0);
    ShiftTrial trial = {0};
    if (!only_if_agreeing || is_convincing(unshifted, &sample)) {
        trial = choose_shift(finder, rank, &sample, unshifted);
    }
    vec_free(&sample);
    Rebuild *rebuild = &finder->found.ranks[rank];
    rebuild->meets_earlier_rank = trial.matched > 0;
    bool is_unclear = 4 * trial.contrary >= trial.matched && unshifted.matched >= trial.matched;
    rebuild->clock_shift_ns = is_unclear ? 0 : trial.lead_ns;
    return rebuild->meets_earlier_rank;
}

/* A thread's wake-up time applies only if it is already waiting when its first signal comes, so the
 * rank must start early enough for that. */
static int64_t first_step_ns(const Rebuild *rank) {
    const HostStep *first = &rank->steps.items[0];
    int64_t host_ns =
        first->at_ns + host_clock_offset_ns(rank->fitted) - (first->kind == STEP_SIGNAL);
    return min64(host_ns, rank->capture.tasks.items[0].start_ns) + rank->clock_shift_ns;
}

/* A rank that met none is worth another try only once there is a new meeting that it might join. */
static bool has_new_meetings(const MeetingFinder *finder, const RankProgress *rank,
                             uint32_t since) {
    vec_each (i, &rank->kinds) {
        if (finder->open[rank->kinds.items[i]].newest > since) {
            return true;
        }
    }
    return false;
}

/* Ranks that meet as their clocks stand come first, then those that meet under a shift, each in the
 * order of their numbers. That makes neighbours partners where nothing else decides. A rank that
 * shares neither a meeting nor a moment with the first starts along with it. */
static uint32_t choose_next_rank(MeetingFinder *finder, const Ids *remaining) {
    for (int only_if_agreeing = 1; only_if_agreeing >= 0; only_if_agreeing--) {
        vec_each (i, remaining) {
            RankProgress *rank = &finder->ranks[remaining->items[i]];
            if (has_new_meetings(finder, rank, rank->tried_at[only_if_agreeing]) &&
                align_clock(finder, remaining->items[i], only_if_agreeing)) {
                return remaining->items[i];
            }
            rank->tried_at[only_if_agreeing] = finder->found.meetings.count;
        }
    }
    Rebuild *ranks = finder->found.ranks;
    Rebuild *next = &ranks[remaining->items[0]];
    if (!ran_together(&ranks[0], next)) {
        next->clock_shift_ns = first_step_ns(&ranks[0]) - first_step_ns(next);
    }
    return remaining->items[0];
}

CapturedMeetings meetings_find(Rebuild *ranks, uint32_t count) {
    MeetingFinder finder = {{ranks}, NEW_ARRAY(RankProgress, count)};
    Ids remaining = {0};
    vec_reserve(&finder.found.members, 1);
    vec_reserve(&finder.found.meetings, 1);
    for (uint32_t rank = 0; rank < count; rank++) {
        add_members(&finder, rank);
        vec_push(&remaining, rank);
    }
    finder.open = NEW_ARRAY(OpenMeetings, finder.kinds.count);
    int64_t origin_ns = INT64_MAX;
    while (remaining.count) {
        uint32_t rank = choose_next_rank(&finder, &remaining);
        add_rank(&finder, rank);
        ids_remove(&remaining, rank);
        origin_ns = min64(origin_ns, first_step_ns(&ranks[rank]));
    }
    for (uint32_t rank = 0; rank < count; rank++) {
        ranks[rank].clock_shift_ns -= origin_ns;
        vec_free(&finder.ranks[rank].kinds);
    }
    vec_each (i, &finder.found.meetings) {
        finder.found.meetings.items[i].shared.start_ns -= origin_ns;
        finder.found.meetings.items[i].shared.end_ns -= origin_ns;
    }
    vec_each (i, &finder.kinds) {
        vec_free(&finder.open[i].by_end);
    }
    free(finder.open);
    map_free(&finder.kinds);
    free(finder.ranks);
    vec_free(&remaining);
    return finder.found;
}

void meetings_free(CapturedMeetings *found) {
    vec_free(&found->members);
    vec_free(&found->meetings);
    map_free(&found->positions);
}

#include "traces/profile/infer/rank_groups.h"

#include "sim/program/collective_names.h"

/* A larger size is taken for a damaged one. */
enum { GROUP_SIZE_LIMIT = 1 << 17 };

typedef struct {
    RankGroups groups;
    const CapturedMeetings *found;
    Map by_key;
    Map members;        /* by group and rank */
    Map last_members;   /* by queue and rank: see keeps_order */
    Map unnamed_digits; /* the digits of groups that some rank does not identify */
} GroupMaker;

static GroupFacts *facts_of(const RankGroups *groups, Ref group) {
    return &groups->facts.items[groups->program->objects.items[group].index];
}

static uint32_t digits_of(const GroupMaker *maker, const CapturedCollective *collective) {
    return collective_group_digits(program_text(maker->groups.program, collective->name));
}

static bool is_exchange(const CapturedMeetings *found, const CapturedMeeting *meeting) {
    return meeting->size > 1 && found->members.items[meeting->first].role != ROLE_COLLECTIVE;
}

/* The engine has a collective wait for all of its group, so each set of ranks is a group of its
 * own. Sends and receives name their peers, and a batch needs all of those in one group. */
static uint64_t group_key(const GroupMaker *maker, const CapturedMeeting *meeting) {
    const MeetingMember *first = &maker->found->members.items[meeting->first];
    const CapturedCollective *collective = member_collective(maker->found, first);
    uint32_t digits = digits_of(maker, collective);
    uint64_t key = mix64(map_key(digits, first->role != ROLE_COLLECTIVE));
    if (is_exchange(maker->found, meeting)) {
        return key + (map_get(&maker->unnamed_digits, digits) == NONE ? collective->group : 0);
    }
    key = mix64(key + (collective->group ? collective->group : collective->track));
    each_member(at, maker->found, meeting) {
        key = mix64(key + maker->found->members.items[at].rank);
    }
    return key;
}

/* The engine matches a group's collectives by the order in which each rank submits them, and sends
 * with receives likewise for each sender and receiver. */
static bool keeps_order(GroupMaker *maker, const CapturedMeeting *meeting, uint64_t queue) {
    const CapturedMeetings *found = maker->found;
    if (is_exchange(found, meeting)) {
        const MeetingMember *first = &found->members.items[meeting->first];
        const MeetingMember *last = &found->members.items[meeting->last];
        queue = mix64(queue + (member_receives(first, last) ? map_key(last->rank, first->rank)
                                                            : map_key(first->rank, last->rank)));
    }
    each_member(at, found, meeting) {
        const MeetingMember *member = &found->members.items[at];
        uint32_t before = map_get(&maker->last_members, queue + member->rank);
        if (before != NONE &&
            (before > at || member_task(found, &found->members.items[before])->submit_ns >
                                member_task(found, member)->submit_ns)) {
            return false;
        }
    }
    each_member(at, found, meeting) {
        map_put(&maker->last_members, queue + found->members.items[at].rank, at);
    }
    return true;
}

static const DescribedGroup *description_of(const GroupMaker *maker, const MeetingMember *member) {
    return communication_find_group(&maker->found->ranks[member->rank].capture.communication,
                                    member_collective(maker->found, member)->group);
}

static Ref add_group(GroupMaker *maker, const CapturedMeeting *meeting) {
    Program *program = maker->groups.program;
    const MeetingMember *first = &maker->found->members.items[meeting->first];
    const DescribedGroup *described = description_of(maker, first);
    uint32_t digits = digits_of(maker, member_collective(maker->found, first));
    Text name = {0};
    text_printf(&name, "group%u", program->groups.count);
    if (described && described->role) {
        text_printf(&name, "_%s", program_text(program, described->role));
    } else if (digits != NONE) {
        text_printf(&name, "_%03u", digits);
    }
    Ref group = program_add_group(program, text_string(&name), (Ids){0});
    vec_push(
        &maker->groups.facts,
        (GroupFacts){group, described, .is_for_exchanges = is_exchange(maker->found, meeting)});
    text_free(&name);
    return group;
}

static void note_member(GroupMaker *maker, Ref group, const MeetingMember *member) {
    Program *program = maker->groups.program;
    const Capture *capture = &maker->found->ranks[member->rank].capture;
    const CapturedCollective *collective = member_collective(maker->found, member);
    GroupFacts *facts = facts_of(&maker->groups, group);
    Ids *members = &program->groups.items[program->objects.items[group].index];
    if (map_get(&maker->members, map_key(group, member->rank)) == NONE) {
        map_put(&maker->members, map_key(group, member->rank), true);
        vec_push(members, member->rank);
    }
    facts->stated_size = (uint32_t)max64(facts->stated_size, collective->group_size);
    if (!collective->peer_count || collective->position == NONE) {
        return;
    }
    uint32_t highest = collective->position;
    for (uint32_t i = 0; i < collective->peer_count; i++) {
        highest = (uint32_t)max64(
            highest, capture->communication.peers.items[collective->first_peer + i].position);
    }
    facts->positions = (uint32_t)max64(facts->positions, highest + 1);
    facts->most_peers = (uint32_t)max64(facts->most_peers, collective->peer_count);
    facts->is_renumbered = facts->is_renumbered ||
                           (capture->rank_id != NONE && capture->rank_id != collective->position);
}

/* 0 if unknown. On a ring, a rank sees only its neighbours, so the size is taken to be the next
 * power of two. */
static uint32_t whole_size(const RankGroups *groups, const GroupFacts *facts) {
    uint32_t members = group_members(groups->program, facts->group)->count;
    uint32_t size = facts->stated_size ? facts->stated_size : facts->positions;
    if (!facts->stated_size && size > facts->most_peers + 1 && size > members) {
        while (size < GROUP_SIZE_LIMIT && (size & (size - 1))) {
            size++;
        }
    }
    return size <= GROUP_SIZE_LIMIT ? size : 0;
}

static bool is_captured(const Program *program, uint32_t number) {
    vec_each (i, &program->ranks) {
        if (program->ranks.items[i].number == number) {
            return true;
        }
    }
    return false;
}

/* Without metadata, the outside members get the lowest numbers that are free. That is right for the
 * group of the whole job, and for others it at least keeps their size. */
static void add_outside_members(const RankGroups *groups, const GroupFacts *facts) {
    Program *program = groups->program;
    Ids *outside = group_outside_members(program, facts->group);
    uint32_t size = facts->is_for_exchanges ? 0 : whole_size(groups, facts);
    const Ids *described = facts->described ? &facts->described->ranks : NULL;
    uint32_t end = described ? described->count : NONE;
    for (uint32_t i = 0; i < end && group_size(program, facts->group) < size; i++) {
        uint32_t number = described ? described->items[i] : i;
        if (!is_captured(program, number) && (!described || ids_find(outside, number) == NONE)) {
            vec_push(outside, number);
        }
    }
}

RankGroups rank_groups_make(const CapturedMeetings *found, uint32_t rank_count) {
    GroupMaker maker = {{found->ranks->capture.program, NEW_ARRAY(Ref, found->meetings.count)},
                        found};
    for (uint32_t rank = 0; rank < rank_count; rank++) {
        const Capture *capture = &found->ranks[rank].capture;
        uint32_t size = (uint32_t)max64(capture->job_size, (uint32_t)(capture->rank_id + 1));
        size = capture->job_size > 1 || size > rank_count ? size : 0;
        maker.groups.job_size = (uint32_t)max64(maker.groups.job_size, size);
        vec_each (i, &capture->collectives) {
            if (!capture->collectives.items[i].group) {
                map_put(&maker.unnamed_digits, digits_of(&maker, &capture->collectives.items[i]),
                        0);
            }
        }
    }
    vec_each (i, &found->meetings) {
        const CapturedMeeting *meeting = &found->meetings.items[i];
        uint64_t key = group_key(&maker, meeting);
        if (!keeps_order(&maker, meeting, key)) {
            continue;
        }
        Ref group = map_get(&maker.by_key, key);
        group = group == NONE ? add_group(&maker, meeting) : group;
        map_put(&maker.by_key, key, group);
        maker.groups.by_meeting[i] = group;
        each_member(at, found, meeting) { note_member(&maker, group, &found->members.items[at]); }
    }
    vec_each (i, &maker.groups.facts) {
        add_outside_members(&maker.groups, &maker.groups.facts.items[i]);
    }
    map_free(&maker.by_key);
    map_free(&maker.members);
    map_free(&maker.last_members);
    map_free(&maker.unnamed_digits);
    return maker.groups;
}

void rank_groups_free(RankGroups *groups) {
    free(groups->by_meeting);
    vec_free(&groups->facts);
}

bool rank_groups_may_lack_members(const RankGroups *groups, Ref group) {
    uint32_t members = group_members(groups->program, group)->count;
    uint32_t size = whole_size(groups, facts_of(groups, group));
    return size ? size > members
                : members == 1 || !groups->job_size ||
                      groups->job_size > groups->program->ranks.count;
}

uint32_t rank_groups_outside_number(const RankGroups *groups, Ref group, uint32_t position) {
    const GroupFacts *facts = facts_of(groups, group);
    const Ids *outside = group_outside_members(groups->program, group);
    bool is_whole_job = !facts->is_renumbered && whole_size(groups, facts) >= groups->job_size;
    if (!facts->described && !is_whole_job) {
        return NONE;
    }
    if (position == NONE) {
        return outside->count == 1 && facts->described ? outside->items[0] : NONE;
    }
    if (!facts->described) {
        return position < GROUP_SIZE_LIMIT ? position : NONE;
    }
    const Ids *ranks = &facts->described->ranks;
    return position < ranks->count ? ranks->items[position] : NONE;
}

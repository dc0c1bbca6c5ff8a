/* Finds which operations of different ranks belong together, and with that aligns their clocks.
 *
 * A meeting is one collective on all of its captured ranks, or a send with its receive. Names do
 * not settle which those are: the three digits in a name are shared by unrelated groups, and its
 * number is each rank's own count. So operations meet if nothing that the capture says of their
 * groups, peers and sizes rules it out, and if they end together. */
#pragma once

#include "traces/profile/infer/rebuild.h"

typedef enum { ROLE_COLLECTIVE, ROLE_SEND, ROLE_RECEIVE, ROLE_BATCH } MemberRole;

/* One rank's part in a meeting. A batch of sends and receives has one for each of its peers. */
typedef struct {
    int64_t end_ns; /* on the rank's own clock */
    uint32_t kind;  /* equal for all members of a meeting; they are numbered from 0 */
    uint32_t rank, task;
    uint32_t peer; /* the position of the rank that it exchanges with; NONE if unknown */
    uint32_t meeting;
    uint32_t next; /* the next member of the same meeting, or NONE */
    MemberRole role;
} MeetingMember;

typedef struct {
    uint32_t first, last; /* members */
    uint32_t size;
    Span shared; /* from the last member's arrival to the first one's end */
    /* What any member states; 0 if none does. */
    uint64_t group;
    int64_t bytes;
    uint32_t group_size;
} CapturedMeeting;

typedef struct {
    Rebuild *ranks;
    VEC(MeetingMember) members; /* by rank, then in order of start */
    /* Those of one set of ranks are in order. An operation that met no other has one to itself. */
    VEC(CapturedMeeting) meetings;
    Map positions; /* those that are taken, by a meeting's first member and position */
} CapturedMeetings;

/* Also sets each rank's `clock_shift_ns`, so that the first step is at 0, and `meets_earlier_rank`.
 */
CapturedMeetings meetings_find(Rebuild *ranks, uint32_t count);
void meetings_free(CapturedMeetings *found);

#define each_member(at, found, meeting)                                                            \
    for (uint32_t at = (meeting)->first; (at) != NONE; /* NOLINT(bugprone-macro-parentheses) */    \
         (at) = (found)->members.items[at].next)

static inline const CapturedTask *member_task(const CapturedMeetings *found,
                                              const MeetingMember *member) {
    return &found->ranks[member->rank].capture.tasks.items[member->task];
}

static inline const CapturedCollective *member_collective(const CapturedMeetings *found,
                                                          const MeetingMember *member) {
    return &found->ranks[member->rank]
                .capture.collectives.items[member_task(found, member)->detail];
}

static inline bool meeting_has_position(const CapturedMeetings *found,
                                        const CapturedMeeting *meeting, uint32_t position) {
    return map_get(&found->positions, map_key(meeting->first, position)) != NONE;
}

/* The other of a send and its receive. */
static inline const MeetingMember *meeting_partner(const CapturedMeetings *found,
                                                   const CapturedMeeting *meeting,
                                                   const MeetingMember *member) {
    const MeetingMember *first = &found->members.items[meeting->first];
    return first == member ? &found->members.items[meeting->last] : first;
}

/* A capture does not say which way two batches send. They wait for each other either way, so the
 * lower rank is taken as the sender. */
static inline bool member_receives(const MeetingMember *member, const MeetingMember *partner) {
    return member->role != ROLE_BATCH    ? member->role == ROLE_RECEIVE
           : partner->role != ROLE_BATCH ? partner->role == ROLE_SEND
                                         : member->rank > partner->rank;
}

/* On the common clock. */
static inline Span member_span(const CapturedMeetings *found, const MeetingMember *member) {
    const CapturedTask *task = member_task(found, member);
    int64_t shift_ns = found->ranks[member->rank].clock_shift_ns;
    return (Span){task->start_ns + shift_ns, task->end_ns + shift_ns};
}

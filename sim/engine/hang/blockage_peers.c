/* Which rank is missing from a collective, and whether it would ever come. */
#include "sim/engine/calls/collectives.h"
#include "sim/engine/hang/blockage.h"

enum { RANKS_NAMED = 8 };

static const char *const SAME_CALLS =
    "every rank of a group must issue the same collectives in the same order; look for a branch or "
    "a loop count that differs between ranks";

static const char *const SAME_ARGUMENTS =
    "every rank must give a collective the same size, type and root. HCCL compares them only while "
    "it builds links (EI0005); later, a difference times out (EI0002) or gives wrong data";

static uint32_t rank_number(const Engine *engine, uint32_t rank) {
    return engine->program->ranks.items[rank].number;
}

/* "rank 3", "ranks 1, 2 and 5" */
static const char *ranks_phrase(Engine *engine, const Ids *ranks) {
    Text text = {0};
    text_printf(&text, "rank%s ", plural(ranks->count));
    for (uint32_t i = 0; i < ranks->count && i < RANKS_NAMED; i++) {
        text_printf(&text, "%s%u",
                    i == 0                  ? ""
                    : i + 1 == ranks->count ? " and "
                                            : ", ",
                    rank_number(engine, ranks->items[i]));
    }
    if (ranks->count > RANKS_NAMED) {
        text_printf(&text, " and %u more", ranks->count - RANKS_NAMED);
    }
    const char *kept = phrase(engine, "%s", text_string(&text));
    text_free(&text);
    return kept;
}

/* What the stream's collective gives for the thing that differs. */
static const char *given_phrase(Engine *engine, const Stream *stream, Mismatch mismatch) {
    const CallDetail *detail = detail_at(engine, head_entry(stream)->call);
    switch (mismatch) {
    case MISMATCH_SIZE:
        return phrase(engine, "%s", quantity_text(QUANTITY_SIZE, detail->amount).text);
    case MISMATCH_DATA_TYPE:
        return program_text(engine->program, detail->data_type);
    case MISMATCH_ROOT:
        return phrase(engine, "root %u", detail->peer);
    default:
        return program_text(engine->program, detail->operation);
    }
}

static void report_mismatch(Inquiry *inquiry, const Stream *stream, const Stream *other,
                            Blockage *blockage) {
    Engine *engine = inquiry->engine;
    Mismatch mismatch = collective_mismatch(engine, stream, other);
    const char *theirs = given_phrase(engine, other, mismatch);
    const char *own = mismatch == MISMATCH_OPERATION
                          ? ""
                          : phrase(engine, ", with %s", given_phrase(engine, stream, mismatch));
    Finding *finding = blockage_add_verdict(inquiry, blockage, FINDING_MISSING_PEER,
                                            phrase(engine, "%s%s, but rank %u joins it with %s",
                                                   blockage->sentence, own,
                                                   rank_number(engine, other->rank), theirs));
    finding_add_note(finding, place_of(engine, head_entry(other)->call), "%s issues %s%s here",
                     stream_phrase(engine, other->id), *own ? "it with " : "", theirs);
    finding_set_help(finding, "%s", *own ? SAME_ARGUMENTS : SAME_CALLS);
}

static void report_absent(Inquiry *inquiry, const Ids *absent, uint32_t issued,
                          Blockage *blockage) {
    Engine *engine = inquiry->engine;
    const char *never = inquiry->future_is_unknown ? "not joined it when the input ends" : NULL;
    const char *verb = never ? phrase(engine, "%s %s", absent->count == 1 ? "has" : "have", never)
                       : absent->count == 1 ? "never joins it"
                                            : "never join it";
    Finding *finding = blockage_add_verdict(
        inquiry, blockage, FINDING_MISSING_PEER,
        phrase(engine, "%s, but %s %s", blockage->sentence, ranks_phrase(engine, absent), verb));
    finding_add_note(finding, (Place){0}, "rank %u issues %u collective%s on this group in all",
                     rank_number(engine, absent->items[0]), issued, plural(issued));
    finding_set_help(finding, "%s", SAME_CALLS);
}

/* What would issue the rank's collective; NULL if it has arrived, or never will. */
static const Producer *find_pending_member(const Inquiry *inquiry, Ref group, uint32_t sequence,
                                           uint32_t rank, bool *is_there) {
    const Producer *queued = producers_find(&inquiry->producers, BY_MEETING,
                                            producers_meeting_key(group, sequence, rank));
    *is_there = queued && task_at(inquiry->engine, queued->task)->state == TASK_STARTED;
    if (queued) {
        return *is_there ? NULL : queued;
    }
    return producers_find(&inquiry->producers, BY_COLLECTIVE_CALL, map_key(group, rank));
}

static Attendance take_attendance(const Inquiry *inquiry, const Stream *stream, Ref group) {
    const Engine *engine = inquiry->engine;
    Attendance found = {.speaker = collective_speaker(engine, stream)};
    found.mismatch = collective_find_mismatch(engine, stream_at(engine, found.speaker));
    const Ids *members = group_members(engine->program, group);
    const Ids *issued = &collective_group(engine, head_entry(stream)->call)->issued;
    vec_each (i, members) {
        bool is_there = false;
        const Producer *producer = find_pending_member(inquiry, group, head_entry(stream)->link,
                                                       members->items[i], &is_there);
        if (producer) {
            found.first_late = found.first_late ? found.first_late : producer;
            vec_push(&found.late, members->items[i]);
        } else if (!is_there) {
            found.issued = found.absent.count ? found.issued : issued->items[i];
            vec_push(&found.absent, members->items[i]);
        }
    }
    return found;
}

/* Taking it once for each member would make the report quadratic in the ranks. */
static const Attendance *attendance_of(Inquiry *inquiry, const Stream *stream, Ref group) {
    uint32_t index =
        map_intern(&inquiry->attendances_by_meeting, map_key(group, head_entry(stream)->link));
    if (index == inquiry->attendances.count) {
        vec_push(&inquiry->attendances, take_attendance(inquiry, stream, group));
    }
    return &inquiry->attendances.items[index];
}

static void name_late(Engine *engine, const Ids *late, const Producer *first, Blockage *blockage) {
    blockage->holder = producer_holder(engine, first);
    blockage->sentence =
        phrase(engine, "%s, for %s; %s has yet to %s it%s", blockage->sentence,
               ranks_phrase(engine, late), actor_phrase(engine, first->actor),
               first->task == NONE ? "issue" : "reach", line_phrase(engine, first->call));
    blockage->blame = BLAME_ORDER;
    blockage->help = "issue collectives in the same order on every rank, across groups too";
    blockage->help_place = place_of(engine, first->call);
}

void blockage_of_peers(Inquiry *inquiry, const Stream *stream, Blockage *blockage) {
    Engine *engine = inquiry->engine;
    const Call *call = call_at(engine, blockage->call);
    blockage->what =
        phrase(engine, "%s, collective %u of %s", call_task_name(engine->program, call),
               head_entry(stream)->link + 1, object_phrase(engine, call->object));
    blockage->sentence =
        phrase(engine, "%s waits in %s", stream_phrase(engine, stream->id), blockage->what);
    const Attendance *attendance = attendance_of(inquiry, stream, call->object);
    if (attendance->mismatch != NONE) {
        report_mismatch(inquiry, stream_at(engine, attendance->speaker),
                        stream_at(engine, attendance->mismatch), blockage);
    } else if (attendance->absent.count) {
        report_absent(inquiry, &attendance->absent, attendance->issued, blockage);
    } else if (attendance->first_late) {
        name_late(engine, &attendance->late, attendance->first_late, blockage);
    }
    if (blockage->holder.index == NONE && attendance->speaker != stream->id) {
        blockage->same_as = (Actor){false, attendance->speaker};
    }
}

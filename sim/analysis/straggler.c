/* A meeting is the n-th collective of a group, on each of its ranks. The last to arrive is charged
 * with the time since the first did. The reason is found by comparing what those two devices did
 * since the group's meeting before. */
#include "sim/analysis/straggler.h"

#include "model/base/sorting.h"
#include "model/base/units.h"
#include "model/text/json_write.h"
#include "sim/program/communication.h"

/* Waiting for less than this part of the run is not worth a word. */
enum { NOTABLE_FRACTION = 100 };

typedef struct {
    TaskId first, last; /* to arrive */
    uint32_t previous;  /* the group's meeting before, or NONE */
    int64_t end_ns;
    int64_t outside_ns;
} CollectiveRun;

typedef VEC(CollectiveRun) Meetings;

static uint32_t rank_of(const Schedule *schedule, TaskId task) {
    return schedule->streams.items[schedule->tasks.items[task].stream].rank;
}

static void join_meeting(CollectiveRun *meeting, const Schedule *schedule, TaskId id) {
    const Task *tasks = schedule->tasks.items;
    meeting->first = tasks[id].start_ns < tasks[meeting->first].start_ns ? id : meeting->first;
    meeting->last = tasks[id].start_ns > tasks[meeting->last].start_ns ? id : meeting->last;
    meeting->end_ns = min64(meeting->end_ns, tasks[id].end_ns);
}

int64_t outside_wait_ns(const Program *program, const Task *last) {
    int64_t transfer_ns = call_detail(program, task_call(program, last))->transfer_ns;
    return transfer_ns ? max64(last->end_ns - last->start_ns - transfer_ns, 0) : 0;
}

static Meetings list_meetings(const Program *program, const Schedule *schedule) {
    Meetings meetings = {0};
    Map turns = {0};   /* by group and rank */
    Map by_turn = {0}; /* by group and turn */
    vec_each (id, &schedule->tasks) {
        const Task *task = &schedule->tasks.items[id];
        const Call *call = task_call(program, task);
        Ref group = call->op == OP_COLLECTIVE ? call->object : 0;
        if (!group || task->state != TASK_DONE) {
            continue;
        }
        uint32_t turn = map_get(&turns, map_key(group, rank_of(schedule, id))) + 1;
        map_put(&turns, map_key(group, rank_of(schedule, id)), turn);
        uint32_t meeting = map_get(&by_turn, map_key(group, turn));
        if (meeting >= meetings.count) {
            map_put(&by_turn, map_key(group, turn), meetings.count);
            vec_push(&meetings, (CollectiveRun){id, id, map_get(&by_turn, map_key(group, turn - 1)),
                                                task->end_ns});
        } else {
            join_meeting(&meetings.items[meeting], schedule, id);
        }
    }
    vec_each (i, &meetings) {
        const Task *last = &schedule->tasks.items[meetings.items[i].last];
        meetings.items[i].outside_ns = outside_wait_ns(program, last);
    }
    map_free(&turns);
    map_free(&by_turn);
    return meetings;
}

static int64_t lateness_ns(const Schedule *schedule, const CollectiveRun *meeting) {
    return schedule->tasks.items[meeting->last].start_ns -
           schedule->tasks.items[meeting->first].start_ns;
}

static LateRank latest_rank(const Program *program, const Schedule *schedule,
                            const Meetings *meetings, bool behind_outsider) {
    LateRank *ranks = NEW_ARRAY(LateRank, program->ranks.count);
    LateRank latest = {.rank = NONE, .late_ns = schedule->makespan_ns / NOTABLE_FRACTION};
    vec_each (i, meetings) {
        const CollectiveRun *meeting = &meetings->items[i];
        if ((meeting->outside_ns > 0) == behind_outsider && lateness_ns(schedule, meeting) > 0) {
            LateRank *rank = &ranks[rank_of(schedule, meeting->last)];
            rank->collectives++;
            rank->late_ns = min64(rank->late_ns + lateness_ns(schedule, meeting), TIME_LIMIT_NS);
        }
    }
    vec_each (rank, &program->ranks) {
        if (ranks[rank].late_ns > latest.late_ns) {
            latest = (LateRank){rank, ranks[rank].collectives, ranks[rank].late_ns};
        }
    }
    free(ranks);
    return latest.rank == NONE ? (LateRank){.rank = NONE} : latest;
}

/* A stretch in which a rank's device does one kind of work. */
typedef struct {
    uint64_t owner; /* the rank and the share */
    Span span;
    int64_t before_ns; /* the owner's earlier stretches, summed */
} BlamedSpan;

typedef VEC(BlamedSpan) BlamedSpans;

static int compare_stretches(const void *left, const void *right) {
    const BlamedSpan *a = left;
    const BlamedSpan *b = right;
    int order = compare64((int64_t)a->owner, (int64_t)b->owner);
    order = order ? order : compare64(a->span.start_ns, b->span.start_ns);
    return order ? order : compare64(a->span.end_ns, b->span.end_ns);
}

/* SHARE_HOST stands for work of any kind: what it leaves is idle time. */
static BlamedSpans list_stretches(const Schedule *schedule) {
    BlamedSpans all = {0};
    vec_each (id, &schedule->tasks) {
        const Task *task = &schedule->tasks.items[id];
        Share share = task->kind == TASK_COPY         ? SHARE_COPY
                      : task->kind == TASK_COLLECTIVE ? SHARE_COMMUNICATION
                                                      : SHARE_COMPUTE;
        if (task->state == TASK_DONE && task->kind != TASK_WAIT && task->kind != TASK_CALLBACK) {
            Span span = {task->start_ns, task->end_ns};
            vec_push(&all, (BlamedSpan){map_key(rank_of(schedule, id), share), span});
            vec_push(&all, (BlamedSpan){map_key(rank_of(schedule, id), SHARE_HOST), span});
        }
    }
    vec_sort(&all, compare_stretches);
    uint32_t kept = 0;
    vec_each (i, &all) {
        BlamedSpan next = all.items[i];
        BlamedSpan *open =
            kept && all.items[kept - 1].owner == next.owner ? &all.items[kept - 1] : NULL;
        if (open && next.span.start_ns <= open->span.end_ns) {
            open->span.end_ns = max64(open->span.end_ns, next.span.end_ns);
        } else {
            next.before_ns = open ? open->before_ns + open->span.end_ns - open->span.start_ns : 0;
            all.items[kept++] = next;
        }
    }
    all.count = kept;
    return all;
}

static int64_t worked_until_ns(const BlamedSpans *stretches, uint64_t owner, int64_t time_ns) {
    BlamedSpan key = {owner, {time_ns, INT64_MAX}};
    uint32_t count = vec_count_before(&key, stretches, compare_stretches);
    const BlamedSpan *last = count ? &stretches->items[count - 1] : NULL;
    return last && last->owner == owner
               ? last->before_ns + min64(last->span.end_ns, time_ns) - last->span.start_ns
               : 0;
}

/* From the time given until the task's start. */
static int64_t spent_ns(const BlamedSpans *stretches, const Schedule *schedule, TaskId task,
                        Share share, int64_t from_ns) {
    uint64_t owner = map_key(rank_of(schedule, task), share);
    int64_t until_ns = schedule->tasks.items[task].start_ns;
    int64_t worked_ns =
        worked_until_ns(stretches, owner, until_ns) - worked_until_ns(stretches, owner, from_ns);
    return share == SHARE_HOST ? until_ns - from_ns - worked_ns : worked_ns;
}

static void find_reason(Stragglers *found, const Schedule *schedule, const Meetings *meetings) {
    BlamedSpans stretches = list_stretches(schedule);
    for (Share share = SHARE_COMPUTE; share <= SHARE_HOST; share++) {
        int64_t more_ns = 0;
        vec_each (i, meetings) {
            const CollectiveRun *meeting = &meetings->items[i];
            if (meeting->outside_ns || rank_of(schedule, meeting->last) != found->straggler.rank) {
                continue;
            }
            int64_t from_ns =
                meeting->previous == NONE ? 0 : meetings->items[meeting->previous].end_ns;
            from_ns = min64(from_ns, schedule->tasks.items[meeting->first].start_ns);
            more_ns += spent_ns(&stretches, schedule, meeting->last, share, from_ns) -
                       spent_ns(&stretches, schedule, meeting->first, share, from_ns);
        }
        if (more_ns > found->reason_ns) {
            found->reason = share;
            found->reason_ns = more_ns;
        }
    }
    vec_free(&stretches);
}

static void find_outside_rank(Stragglers *found, const Program *program, const Schedule *schedule,
                              const Meetings *meetings) {
    Map positions = {0}; /* in `waits_ns`, by rank */
    Numbers waits_ns = {0};
    vec_each (i, meetings) {
        const CollectiveRun *meeting = &meetings->items[i];
        const Call *call = task_call(program, &schedule->tasks.items[meeting->last]);
        uint32_t rank = call_detail(program, call)->late_rank - 1;
        if (rank == NONE) {
            continue;
        }
        uint32_t position = map_intern(&positions, rank);
        vec_lengthen(&waits_ns, position + 1, 0);
        int64_t *wait_ns = &waits_ns.items[position];
        *wait_ns = min64(*wait_ns + meeting->outside_ns, TIME_LIMIT_NS);
        if (*wait_ns > found->outside_rank_ns) {
            found->outside_rank = rank;
            found->outside_rank_ns = *wait_ns;
        }
    }
    map_free(&positions);
    vec_free(&waits_ns);
}

Stragglers stragglers_find(const Program *program, const Schedule *schedule) {
    Stragglers found = {.straggler.rank = NONE, .outside_rank = NONE, .harmless.rank = NONE};
    if (program->groups.count == 0) {
        return found;
    }
    Meetings meetings = list_meetings(program, schedule);
    find_outside_rank(&found, program, schedule, &meetings);
    vec_each (i, &meetings) {
        const CollectiveRun *meeting = &meetings.items[i];
        Ref group = task_call(program, &schedule->tasks.items[meeting->last])->object;
        found.collectives += group_members(program, group)->count > 1;
        found.outside_ns = min64(found.outside_ns + meeting->outside_ns, TIME_LIMIT_NS);
        if (meeting->outside_ns > found.outside_task_ns) {
            const Task *task = &schedule->tasks.items[meeting->last];
            found.outside_task = call_task_name(program, task_call(program, task));
            found.outside_task_ns = meeting->outside_ns;
        }
    }
    found.straggler = latest_rank(program, schedule, &meetings, false);
    found.harmless = latest_rank(program, schedule, &meetings, true);
    if (found.outside_ns <= schedule->makespan_ns / NOTABLE_FRACTION) {
        found.outside_ns = 0;
    }
    if (found.straggler.rank != NONE) {
        find_reason(&found, schedule, &meetings);
    }
    vec_free(&meetings);
    return found;
}

static void write_outsider(const Stragglers *stragglers, const Program *program, Text *text) {
    text_printf(text, "%s %s for ", program->ranks.count > 1 ? "All wait" : "This rank waits",
                duration_text(stragglers->outside_ns).text);
    if (stragglers->outside_rank == NONE) {
        text_add(text, "a rank outside the capture (inferred), ");
    } else {
        text_printf(text, "%srank %u, which is outside the capture, ",
                    stragglers->outside_rank_ns < stragglers->outside_ns ? "others, longest for "
                                                                         : "",
                    stragglers->outside_rank);
    }
    text_printf(text, "%s of it in ",
                stragglers->outside_task_ns == stragglers->outside_ns
                    ? "all"
                    : duration_text(stragglers->outside_task_ns).text);
    text_add_visible(text, stragglers->outside_task);
    text_add_char(text, '.');
    if (stragglers->harmless.rank != NONE) {
        text_printf(text, "\nRank %u arrives %s late, but the outside rank is later still.",
                    program->ranks.items[stragglers->harmless.rank].number,
                    duration_text(stragglers->harmless.late_ns).text);
    }
}

static void write_straggler(const Stragglers *stragglers, const Program *program, Text *text) {
    static const char *const reasons[SHARE_COUNT] = {
        [SHARE_COMPUTE] = "it computes",
        [SHARE_COPY] = "it copies",
        [SHARE_COMMUNICATION] = "it is in other collectives",
        [SHARE_HOST] = "its device waits for its host"};
    const LateRank *late = &stragglers->straggler;
    text_printf(text, "The others wait %s for rank %u, the last to reach %u of %u collective%s: ",
                duration_text(late->late_ns).text, program->ranks.items[late->rank].number,
                late->collectives, stragglers->collectives, plural(stragglers->collectives));
    text_printf(text, "%s for %s longer.", reasons[stragglers->reason],
                duration_text(stragglers->reason_ns).text);
}

void stragglers_write(const Stragglers *stragglers, const Program *program, Text *text) {
    if (stragglers->outside_ns) {
        write_outsider(stragglers, program, text);
    }
    if (stragglers->straggler.rank != NONE) {
        text_add(text, stragglers->outside_ns ? "\n" : "");
        write_straggler(stragglers, program, text);
    }
}

void stragglers_write_json(const Stragglers *stragglers, const Program *program, Text *text) {
    const LateRank *late = &stragglers->straggler;
    Text waiting = {0};
    stragglers_write(stragglers, program, &waiting);
    json_add_string(text, "waiting", waiting.length ? text_string(&waiting) : NULL);
    text_free(&waiting);
    json_add_string(text, "outside_task", stragglers->outside_ns ? stragglers->outside_task : NULL);
    json_add_integer(text, "outside_wait_ns", stragglers->outside_ns);
    json_add_integer(text, "outside_rank",
                     stragglers->outside_rank == NONE ? NO_TIME : stragglers->outside_rank);
    if (late->rank == NONE) {
        json_add_string(text, "straggler", NULL);
        return;
    }
    json_open(text, "straggler", '{');
    json_add_integer(text, "rank", program->ranks.items[late->rank].number);
    json_add_integer(text, "collectives", late->collectives);
    json_add_integer(text, "late_ns", late->late_ns);
    json_add_string(text, "reason", SHARE_WORDS[stragglers->reason]);
    json_add_integer(text, "reason_ns", stragglers->reason_ns);
    text_add_char(text, '}');
}

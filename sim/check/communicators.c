#include "sim/check/communicators.h"

#include "sim/check/words.h"
#include "sim/costing/communication_cost.h"

static void report_race(RaceFinder *finder, MarkId first, MarkId second) {
    const CheckedRun *run = finder->run;
    Words words = {run};
    const char *group = object_name(run->program, mark_call(run, second)->object);
    Finding *finding = findings_add(
        &finder->list->findings, FINDING_RACE, 0, mark_place(run, second),
        "two streams may use the communicator of group '%s' at once; they share its notifies, so "
        "either may time out or get wrong data",
        group);
    race_set_subjects(run, finding, second, first);
    finding_add_note(finding, mark_place(run, first), "%s uses it", words_step(&words, first));
    finding_add_note(finding, mark_place(run, second), "%s uses it", words_step(&words, second));
    finding_set_help(finding,
                     "put both on one stream, make %s wait for an event that %s records after its "
                     "operation, or give each stream a group of its own",
                     words_actor(&words, second), words_actor(&words, first));
    words_free(&words);
}

void communicator_visit(RaceFinder *finder, const Order *order, MarkId start) {
    const CheckedRun *run = finder->run;
    const Trail *trail = run->trail;
    Ref group = mark_call(run, start)->object;
    if (group_size(run->program, group) < 2 || !communicators_are_checked(run->program)) {
        return;
    }
    uint64_t key = map_key(group, schedule_actor_rank(run->schedule, mark_actor(trail, start)));
    MarkId last = map_get(&finder->last_operations, key);
    map_put(&finder->last_operations, key, start);
    if (last == NONE) {
        return;
    }
    const Mark *earlier = &trail->marks.items[last];
    const Mark *later = &trail->marks.items[start];
    if (earlier->actor != later->actor &&
        !order_precedes(order, trail->tasks.items[earlier->subject].ended) &&
        race_is_new(finder, group, last, start)) {
        bool in_order = earlier->source < later->source;
        report_race(finder, in_order ? last : start, in_order ? start : last);
    }
}

/* Each rank's collectives in AICPU mode, in the order of their calls. */
static Ids *list_aicpu_launches(const Program *program, const Schedule *schedule) {
    Ids *launches = NEW_ARRAY(Ids, program->ranks.count);
    int64_t figures[FIGURE_COUNT];
    vec_each (id, &schedule->tasks) {
        const Task *task = &schedule->tasks.items[id];
        const Call *call = task_call(program, task);
        uint32_t rank = schedule->streams.items[task->stream].rank;
        if (call->op != OP_COLLECTIVE || !call->object) {
            continue;
        }
        program_rank_figures(program, rank, figures);
        if (communication_mode(program, figures, call) == HCCL_MODE_AICPU) {
            vec_push(&launches[rank], task->call);
        }
    }
    return launches;
}

/* Plays the launches as if each rank made them on one stream. Returns a call at which that sticks,
 * or NONE. */
static CallId find_crossed_launch(const Program *program, const Ids *launches) {
    uint32_t *next = NEW_ARRAY(uint32_t, program->ranks.count);
    uint32_t *arrived = NEW_ARRAY(uint32_t, program->objects.count);
    Ids ready = {0};
    vec_each (rank, &program->ranks) {
        vec_push(&ready, rank);
    }
    while (ready.count) {
        uint32_t rank = vec_pop(&ready);
        if (next[rank] == launches[rank].count) {
            continue;
        }
        Ref group = program->calls.items[launches[rank].items[next[rank]]].object;
        const Ids *members = group_members(program, group);
        arrived[group] = (arrived[group] + 1) % members->count;
        for (uint32_t i = 0; !arrived[group] && i < members->count; i++) {
            next[members->items[i]]++;
            vec_push(&ready, members->items[i]);
        }
    }
    CallId stuck = NONE;
    for (uint32_t rank = program->ranks.count; rank-- > 0;) {
        stuck = next[rank] < launches[rank].count ? launches[rank].items[next[rank]] : stuck;
    }
    free(next);
    free(arrived);
    vec_free(&ready);
    return stuck;
}

static bool report_crossed_launches(const Program *program, const Schedule *schedule,
                                    Findings *findings) {
    Ids *launches = list_aicpu_launches(program, schedule);
    CallId stuck = find_crossed_launch(program, launches);
    vec_each (rank, &program->ranks) {
        vec_free(&launches[rank]);
    }
    free(launches);
    if (stuck != NONE) {
        Finding *finding = findings_add(
            findings, FINDING_UNMODELLED, 0, call_place(program, &program->calls.items[stuck]),
            "the ranks launch their groups' collectives in different orders. In AICPU mode HCCL "
            "keeps launch order across communicators, which may hang even on separate streams");
        finding_set_help(finding, "launch collectives in the same order on every rank");
    }
    return stuck != NONE;
}

const char *communication_doubt(const Program *program, const Schedule *schedule,
                                Findings *findings) {
    /* A profile shows that its peers came, in an order that worked. */
    if (program->input->is_profiled) {
        return NULL;
    }
    if (!schedule->deadlocked && program->groups.count > 1 &&
        report_crossed_launches(program, schedule, findings)) {
        return "the order of launches in AICPU mode is not modelled";
    }
    vec_each (id, &schedule->tasks) {
        const Call *call = task_call(program, &schedule->tasks.items[id]);
        if (!op_communicates(call->op)) {
            continue;
        }
        if (call->object ? group_outside_members(program, call->object)->count
                         : !program->input->is_authored) {
            return "it communicates with ranks that are not in the input";
        }
        if (schedule->tasks.items[id].released_by.kind == CAUSE_TIMER) {
            return "a wait for peers timed out, and the search takes every peer to come in time";
        }
        if (call_lacks_peer(program, call)) {
            return "a send or a receive names no peer";
        }
    }
    return NULL;
}

#include "sim/check/timing.h"

#include "sim/check/recorder.h"
#include "sim/engine/stepping.h"

typedef struct {
    Engine *engine;
    TrailRecorder *recorder;
    Timing *timing;
    uint32_t last_mover[2]; /* the stream, and the thread, that moved last */
    Favour favour;
    uint64_t random, starved;
} Driver;

/* False if the step changed nothing, as when a sync looks and has to go on waiting. */
static bool take_step(Driver *driver, Actor mover) {
    Timing *timing = driver->timing;
    MarkId first_mark = timing->trail.marks.count;
    engine_step(driver->engine, mover);
    if (timing->trail.marks.count == first_mark) {
        return false;
    }
    if (timing->first_blocked == NONE) {
        uint32_t actor = actor_index_add(trail_recorder_actor_index(driver->recorder),
                                         engine_schedule(driver->engine), mover);
        vec_push(&timing->steps, (TimingStep){actor, first_mark});
    }
    return true;
}

static void follow_script(Driver *driver, const Script *script) {
    vec_each (i, &script->actors) {
        Actor actor = actor_index_find(trail_recorder_actor_index(driver->recorder),
                                       engine_schedule(driver->engine), script->actors.items[i]);
        while (actor.index != NONE && engine_can_move(driver->engine, actor) &&
               !take_step(driver, actor)) {
        }
    }
}

/* In a random order, about a quarter of the actors move only when the others cannot. */
static bool moves_last(const Driver *driver, Actor actor) {
    return mix64(driver->starved + map_key(actor.is_thread, actor.index)) % 4 == 0;
}

/* Goes round the threads or the streams from the one that moved last. */
static bool find_mover(Driver *driver, bool is_thread, bool skip_slow, Actor *mover) {
    const Schedule *schedule = engine_schedule(driver->engine);
    uint32_t count = is_thread ? schedule->threads.count : schedule->streams.count;
    uint32_t *last_mover = &driver->last_mover[is_thread];
    if (driver->favour == FAVOUR_BY_CHANCE && count) {
        *last_mover = random_below(&driver->random, count);
    }
    for (uint32_t i = 0, index = *last_mover; i < count;
         i++, index = index + 1 < count ? index + 1 : 0) {
        *mover = (Actor){is_thread, index};
        if (engine_can_move(driver->engine, *mover) && !(skip_slow && moves_last(driver, *mover))) {
            *last_mover = index;
            return true;
        }
    }
    return false;
}

static bool choose_mover(Driver *driver, Actor *mover) {
    bool by_chance = driver->favour == FAVOUR_BY_CHANCE;
    bool host_first = by_chance ? random_below(&driver->random, 2) : driver->favour == FAVOUR_HOST;
    if (by_chance && (find_mover(driver, host_first, true, mover) ||
                      find_mover(driver, !host_first, true, mover))) {
        return true;
    }
    return find_mover(driver, host_first, false, mover) ||
           find_mover(driver, !host_first, false, mover);
}

/* Finding an actor that can move may scan them all, so each takes several steps in a row. */
static uint32_t steps_in_a_row(Driver *driver, Actor mover) {
    if (driver->favour == FAVOUR_BY_CHANCE) {
        return 1U << random_below(&driver->random, 5);
    }
    return driver->favour == FAVOUR_DEVICE && mover.is_thread ? 1 : UINT32_MAX;
}

/* False if nobody could move at all. */
static bool run_until_blocked(Driver *driver) {
    bool moved = false;
    for (Actor mover; choose_mover(driver, &mover); moved = true) {
        uint32_t steps = steps_in_a_row(driver, mover);
        do {
            take_step(driver, mover);
        } while (--steps && engine_can_move(driver->engine, mover));
    }
    return moved;
}

bool timing_run(const Traits *traits, const Script *script, Timing *timing, Schedule *schedule,
                Error *error) {
    *timing = (Timing){.first_blocked = NONE};
    Driver driver = {.recorder = trail_recorder_new(traits, &timing->trail),
                     .timing = timing,
                     .favour = script->favour,
                     .random = script->seed,
                     .starved = mix64(script->seed)};
    driver.engine = engine_new(traits->program, (EngineOptions){.stepped = true,
                                                                .observe = trail_recorder_observe,
                                                                .observer = driver.recorder});
    follow_script(&driver, script);
    run_until_blocked(&driver);
    timing->first_blocked = timing->trail.marks.count;
    trail_recorder_note_blocked(driver.recorder, driver.engine);
    while (engine_step_blocked(driver.engine)) {
        timing->timed_out |= run_until_blocked(&driver);
    }
    trail_recorder_free(driver.recorder);
    return engine_finish(driver.engine, schedule, error);
}

bool timing_run_host_ahead(const Program *program, Schedule *schedule, Error *error) {
    Timing unmarked = {0};
    Driver driver = {.engine = engine_new(program, (EngineOptions){.stepped = true}),
                     .timing = &unmarked,
                     .favour = FAVOUR_HOST};
    do {
        run_until_blocked(&driver);
    } while (engine_step_blocked(driver.engine));
    return engine_finish(driver.engine, schedule, error);
}

void timing_free(Timing *timing) {
    trail_free(&timing->trail);
    vec_free(&timing->steps);
}

/* A touch is identified by its actor, that actor's previous touch, and the write it sees. */
typedef struct {
    uint64_t *by_actor, *by_resource;
    uint64_t sum;
} Hasher;

static Hasher hasher_make(const Trail *trail) {
    return (Hasher){NEW_ARRAY(uint64_t, trail->actors.count),
                    NEW_ARRAY(uint64_t, trail->resources.count), 0};
}

static void hasher_add(Hasher *hasher, const CheckedRun *run, const Mark *touch) {
    if (touch->kind != MARK_TOUCH || !run_touches(run, touch)) {
        return;
    }
    uint64_t own =
        mix64(hasher->by_actor[touch->actor] + run->trail->actors.items[touch->actor].key);
    own = mix64(own + hasher->by_resource[touch->subject] + touch->call);
    hasher->by_actor[touch->actor] = own;
    if (touch_writes(touch)) {
        hasher->by_resource[touch->subject] = own;
    }
    hasher->sum += own;
}

static uint64_t hasher_finish(Hasher *hasher) {
    free(hasher->by_actor);
    free(hasher->by_resource);
    return hasher->sum;
}

uint64_t timing_hash(const CheckedRun *run) {
    Hasher hasher = hasher_make(run->trail);
    vec_each (id, &run->trail->marks) {
        hasher_add(&hasher, run, &run->trail->marks.items[id]);
    }
    return hasher_finish(&hasher);
}

/* To reverse a choice, its first step is held back, with everything here that depends on it. */
typedef struct {
    CheckedRun run;
    bool any;
    bool *marks, *actors;
    bool *read, *written; /* by resource */
} Held;

static bool is_held(const Held *held, const Mark *mark) {
    if (held->actors[mark->actor] || (mark->source != NONE && held->marks[mark->source])) {
        return true;
    }
    return run_touches(&held->run, mark) &&
           (held->written[mark->subject] || (touch_writes(mark) && held->read[mark->subject]));
}

static void hold(Held *held, MarkId id) {
    const Mark *mark = &held->run.trail->marks.items[id];
    held->any = held->marks[id] = held->actors[mark->actor] = true;
    if (run_touches(&held->run, mark)) {
        (touch_writes(mark) ? held->written : held->read)[mark->subject] = true;
    }
}

static MarkId step_end(const Timing *timing, uint32_t step) {
    return step + 1 < timing->steps.count ? timing->steps.items[step + 1].first_mark
                                          : timing->first_blocked;
}

/* Whether the actor can get to the mark while the held steps wait. */
static bool can_reach(const Held *held, MarkId first_of_step, MarkId goal) {
    const Mark *marks = held->run.trail->marks.items;
    bool reaches = !held->actors[marks[goal].actor];
    for (MarkId id = first_of_step; id <= goal; id++) {
        reaches = reaches && (marks[id].source == NONE || !held->marks[marks[id].source]);
    }
    return reaches;
}

/* The step's first mark that is held, or its end. A step is held whole, except that a sync can
 * still begin when what it then waits for is held. */
static MarkId first_held(const Held *held, TimingStep step, MarkId end) {
    const Trail *trail = held->run.trail;
    bool may_split = trail->marks.items[step.first_mark].kind == MARK_CALL;
    if (held->actors[step.actor]) {
        return step.first_mark;
    }
    for (MarkId id = step.first_mark; held->any && id < end; id++) {
        const Mark *mark = &trail->marks.items[id];
        if (is_held(held, mark)) {
            return may_split && mark->kind == MARK_FOLLOW ? id : step.first_mark;
        }
        may_split = may_split && !(mark->kind == MARK_TOUCH && touch_waits(mark));
    }
    return end;
}

static bool write_reversal(const Timing *timing, Held *held, Hasher *hasher, Choice choice,
                           Script *script) {
    const Trail *trail = &timing->trail;
    const Mark *second = &trail->marks.items[choice.second];
    uint32_t second_mover = second->actor;
    vec_each (s, &timing->steps) {
        TimingStep step = timing->steps.items[s];
        MarkId end = step_end(timing, s);
        if (step.first_mark <= choice.second && choice.second < end) {
            second_mover = second->kind == MARK_BLOCKED ? second->actor : step.actor;
            if (!can_reach(held, step.first_mark, choice.second)) {
                return false;
            }
        }
        bool has_first = step.first_mark <= choice.first && choice.first < end;
        MarkId held_from = has_first ? step.first_mark : first_held(held, step, end);
        for (MarkId id = step.first_mark; id < end; id++) {
            if (id >= held_from) {
                hold(held, id);
            } else {
                hasher_add(hasher, &held->run, &trail->marks.items[id]);
            }
        }
        held->actors[step.actor] |= held_from < end;
        /* A call that only began and blocked is left out. It might not block in the new order, and
         * would then run too early. */
        bool only_blocked =
            end == step.first_mark + 1 && trail->marks.items[end - 1].kind == MARK_CALL;
        if (held_from > step.first_mark && !only_blocked) {
            vec_push(&script->actors, trail->actors.items[step.actor].key);
        }
    }
    vec_push(&script->actors, trail->actors.items[second_mover].key);
    return choice.second < timing->first_blocked ||
           (second->kind == MARK_BLOCKED && can_reach(held, choice.second, choice.second));
}

bool timing_reverse(const Timing *timing, Detail detail, Choice choice, Script *script,
                    uint64_t *start) {
    const Trail *trail = &timing->trail;
    Held held = {.run = {.trail = trail, .detail = detail},
                 .marks = NEW_ARRAY(bool, trail->marks.count),
                 .actors = NEW_ARRAY(bool, trail->actors.count),
                 .read = NEW_ARRAY(bool, trail->resources.count),
                 .written = NEW_ARRAY(bool, trail->resources.count)};
    Hasher hasher = hasher_make(trail);
    script->actors.count = 0;
    bool possible = write_reversal(timing, &held, &hasher, choice, script);
    *start = hasher_finish(&hasher);
    free(held.marks);
    free(held.actors);
    free(held.read);
    free(held.written);
    return possible;
}

void timing_repeat(const Timing *timing, Script *script) {
    script->actors.count = 0;
    vec_each (s, &timing->steps) {
        vec_push(&script->actors, timing->trail.actors.items[timing->steps.items[s].actor].key);
    }
}

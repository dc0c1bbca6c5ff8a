#include "sim/check/roster.h"

#include <string.h>

static uint32_t add_actor(Roster *roster, const Schedule *schedule, Actor actor) {
    const char *name = schedule_actor_name(schedule, actor);
    uint64_t key = hash_bytes(name, strlen(name)) +
                   map_key(schedule_actor_rank(schedule, actor), actor.is_thread);
    /* The first of a name keeps count of its namesakes. */
    uint32_t namesakes = map_get(&roster->by_key, ~key);
    namesakes = namesakes == NONE ? 0 : namesakes;
    map_put(&roster->by_key, ~key, namesakes + 1);
    key = mix64(key + mix64(namesakes));
    map_put(&roster->by_key, key, roster->trail->actors.count);
    vec_push(&roster->trail->actors, (TrailActor){actor, key, NONE});
    return roster->trail->actors.count - 1;
}

uint32_t roster_actor(Roster *roster, const Schedule *schedule, Actor actor) {
    Ids *known = actor.is_thread ? &roster->by_thread : &roster->by_stream;
    if (actor.index >= known->count) {
        vec_lengthen(known, actor.index + 1, 0xff);
    }
    if (known->items[actor.index] == NONE) {
        known->items[actor.index] = add_actor(roster, schedule, actor);
    }
    return known->items[actor.index];
}

Actor roster_find(Roster *roster, const Schedule *schedule, uint64_t key) {
    if (map_get(&roster->by_key, key) == NONE) {
        vec_each (thread, &schedule->threads) {
            roster_actor(roster, schedule, (Actor){true, thread});
        }
    }
    uint32_t actor = map_get(&roster->by_key, key);
    return actor == NONE ? (Actor){false, NONE} : roster->trail->actors.items[actor].actor;
}

void roster_free(Roster *roster) {
    vec_free(&roster->by_stream);
    vec_free(&roster->by_thread);
    map_free(&roster->by_key);
}

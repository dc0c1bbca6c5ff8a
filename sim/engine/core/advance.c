/* The main loop: takes the earliest alarm and moves its actor. */
#include "sim/engine/core/phrases.h"
#include "sim/engine/core/streams.h"
#include "sim/engine/core/threads.h"
#include "sim/engine/hang/hang.h"

/* An actor's alarm is its first member, so a pointer to the one is a pointer to the other. */
void alarm_fire(Engine *engine, Alarm *owner) {
    Alarm alarm = *owner;
    *owner = ALARM_NEVER;
    if (alarm_is_threads(alarm)) {
        thread_step(engine, (Thread *)owner, alarm_is_timer(alarm));
    } else {
        stream_step(engine, (Stream *)owner, alarm_is_timer(alarm));
    }
}

static void fail_past_time_limit(Engine *engine, Alarm alarm) {
    CallId call = alarm_is_threads(alarm) ? thread_at(engine, alarm_id(alarm))->row.call
                                          : head_entry(stream_at(engine, alarm_id(alarm)))->call;
    engine_fail(engine, place_of(engine, call), "virtual time passes its limit of 36 years here");
}

HOT_PATH uint32_t engine_advance_until(Engine *engine, int64_t limit_ns) {
    engine->resting_thread = NONE;
    engine->stop_ns = min64(limit_ns, TIME_LIMIT_NS) + 1;
    Alarm next = ALARM_NEVER;
    while (engine->resting_thread == NONE && !engine->failure.kind) {
        Alarm alarm = agenda_exchange(&engine->agenda, next);
        next = ALARM_NEVER;
        if (alarm_kind(alarm) == ALARM_OFF) {
            break;
        }
        Alarm *owner = alarm_owner(engine, alarm);
        if (*owner != alarm || (alarm_kind(alarm) == ALARM_STREAM_TIMER &&
                                hang_stops_timer(engine, alarm_id(alarm)))) {
            continue;
        }
        if (alarm_ns(alarm) >= engine->stop_ns) {
            agenda_push(&engine->agenda, alarm);
            if (alarm_ns(alarm) <= limit_ns) {
                fail_past_time_limit(engine, alarm);
            }
            break;
        }
        engine->now_ns = alarm_ns(alarm);
        engine->moving = owner;
        alarm_fire(engine, owner);
        next = *owner;
    }
    engine->moving = NULL;
    engine->stop_ns = 0;
    return engine->resting_thread;
}

uint32_t engine_advance(Engine *engine) { return engine_advance_until(engine, INT64_MAX); }

int64_t engine_next_ns(Engine *engine) {
    Agenda *agenda = &engine->agenda;
    while (agenda->count && *alarm_owner(engine, agenda->items[0]) != agenda->items[0]) {
        agenda_exchange(agenda, ALARM_NEVER);
    }
    return agenda->count && !engine->failure.kind ? alarm_ns(agenda->items[0]) : NO_TIME;
}

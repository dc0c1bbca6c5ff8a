#include "sim/engine/stepping.h"

#include "sim/engine/core/state.h"
#include "sim/engine/touches.h"

static bool is_hidden(const Engine *engine, Alarm alarm) {
    if (alarm_is_threads(alarm)) {
        return thread_at(engine, alarm_id(alarm))->phase == THREAD_BETWEEN_CALLS;
    }
    const Stream *stream = stream_at(engine, alarm_id(alarm));
    const QueueEntry *entry = head_entry(stream);
    return entry->task == NONE ||
           (stream->phase == STREAM_RUNNING && entry->action != ACTION_COLLECTIVE);
}

/* A stepped engine uses the agenda only to list the alarms set since the last step. */
void stepping_take_hidden(Engine *engine) {
    while (engine->agenda.count) {
        Alarm alarm = agenda_exchange(&engine->agenda, ALARM_NEVER);
        Alarm *owner = alarm_owner(engine, alarm);
        if (*owner == alarm && !alarm_is_timer(alarm) && is_hidden(engine, alarm)) {
            alarm_fire(engine, owner);
        }
    }
}

bool engine_can_move(const Engine *engine, Actor actor) {
    Alarm alarm = *actor_alarm(engine, actor);
    return alarm != ALARM_NEVER && !alarm_is_timer(alarm) && !engine->failure.kind &&
           !engine_is_blocked(engine, actor);
}

void engine_step(Engine *engine, Actor actor) {
    engine->now_ns++;
    alarm_fire(engine, actor_alarm(engine, actor));
    stepping_take_hidden(engine);
}

bool engine_step_blocked(Engine *engine) {
    Alarm first = ALARM_NEVER;
    for (uint32_t n = 0; n < actor_count(engine); n++) {
        Alarm alarm = *actor_alarm(engine, nth_actor(engine, n));
        if (alarm != ALARM_NEVER && !alarm_is_timer(alarm)) {
            first = alarm;
            break;
        }
        first = alarm < first ? alarm : first;
    }
    if (first == ALARM_NEVER || engine->failure.kind) {
        return false;
    }
    engine_step(engine, (Actor){alarm_is_threads(first), alarm_id(first)});
    return true;
}

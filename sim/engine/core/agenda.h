/* Who moves next: a binary heap of alarms, ordered by time, then kind, then number. An alarm that
 * was replaced stays in the heap and is skipped when it comes up, since it no longer equals its
 * actor's. */
#pragma once

#include "model/base/numbers.h"
#include "model/base/vec.h"

#include <stdbool.h>

/* Bit 0 is set for a thread, and bit 1 for a timer. */
typedef enum {
    ALARM_STREAM,
    ALARM_THREAD,
    ALARM_STREAM_TIMER,
    ALARM_THREAD_TIMER,
    ALARM_OFF
} AlarmKind;

/* One integer, so that ordering needs no branch: time, kind and number from high bits to low. */
__extension__ typedef unsigned __int128 Alarm;

#define ALARM_NEVER ((Alarm)INT64_MAX << 64 | (Alarm)ALARM_OFF << 32)

/* ALARM_NEVER always stands after the last alarm, which spares the checks for an empty heap and for
 * a missing child. */
typedef VEC(Alarm) Agenda;

static inline Alarm alarm_make(AlarmKind kind, uint32_t id, int64_t at_ns) {
    return (Alarm)(uint64_t)at_ns << 64 | ((uint64_t)kind << 32 | id);
}

static inline int64_t alarm_ns(Alarm alarm) { return (int64_t)(alarm >> 64); }
static inline AlarmKind alarm_kind(Alarm alarm) { return (AlarmKind)((uint64_t)alarm >> 32); }
static inline uint32_t alarm_id(Alarm alarm) { return (uint32_t)alarm; }

static inline bool alarm_is_threads(Alarm alarm) { return alarm_kind(alarm) & ALARM_THREAD; }

static inline bool alarm_is_timer(Alarm alarm) { return alarm_kind(alarm) & ALARM_STREAM_TIMER; }

/* Keeps only the first `count` alarms. With 0, it also readies a zeroed agenda for use. */
static inline void agenda_cut(Agenda *agenda, uint32_t count) {
    vec_reserve(agenda, (uint64_t)count + 1);
    agenda->count = count;
    agenda->items[count] = ALARM_NEVER;
}

static inline void agenda_push(Agenda *agenda, Alarm alarm) {
    uint32_t at = agenda->count;
    agenda_cut(agenda, at + 1);
    for (; at && alarm < agenda->items[(at - 1) / 2]; at = (at - 1) / 2) {
        agenda->items[at] = agenda->items[(at - 1) / 2];
    }
    agenda->items[at] = alarm;
}

/* Adds `alarm`, unless it is ALARM_NEVER, and takes the earliest; ALARM_NEVER if there is none. */
static inline Alarm agenda_exchange(Agenda *agenda, Alarm alarm) {
    Alarm *items = agenda->items;
    Alarm earliest = items[0];
    if (alarm <= earliest) {
        return alarm;
    }
    if (alarm_kind(alarm) == ALARM_OFF) {
        alarm = items[--agenda->count];
    }
    size_t count = agenda->count;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += items[child + 1] < items[child];
        if (alarm <= items[child]) {
            break;
        }
        items[at] = items[child];
    }
    items[at] = alarm;
    items[count] = ALARM_NEVER;
    return earliest;
}

#include "sim/engine/hang.h"

void hang_diagnose(Engine *engine) {
    vec_each (i, &engine->streams) {
        engine->schedule.deadlocked |= stream_at(engine, i)->head < stream_at(engine, i)->tail;
    }
    vec_each (i, &engine->threads) {
        engine->schedule.deadlocked |= thread_at(engine, i)->phase == THREAD_BLOCKED;
    }
    if (engine->schedule.deadlocked) {
        findings_add(&engine->schedule.findings, FINDING_DEADLOCK, 0, (Place){0},
                     "nothing can advance");
    }
}

void hang_explain_lateness(Engine *engine, Actor waiter, Finding *finding) {
    (void)engine, (void)waiter, (void)finding;
}

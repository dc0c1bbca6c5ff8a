/* A stepped engine leaves it to its caller who moves next. Durations, latencies and delays count
 * for nothing, and each step takes one ns.
 *
 * A step is a call, or a whole task; only a collective arrives and ends in two. A wait, a lock or a
 * claim is not offered until it would pass at once, since to arrive early and wait in line leads
 * nowhere that to arrive late does not. */
#pragma once

#include "sim/engine/engine.h"

bool engine_can_move(const Engine *engine, Actor actor);
void engine_step(Engine *engine, Actor actor);

/* For when nobody can move: lets one actor begin its wait, or if all have, fires the timer that is
 * due first. False if there was nothing to do. */
bool engine_step_blocked(Engine *engine);

/* For the engine itself: takes the moves that are too small to be steps. */
void stepping_take_hidden(Engine *engine);

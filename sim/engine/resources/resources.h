/* The cores that tasks declare, which they hold whole until they end. A task that does not fit
 * waits, and when cores come free those waiting get them in order of arrival; a later one that fits
 * may pass one that does not. What tasks share unasked is in running.h. */
#pragma once

#include "sim/engine/core/state.h"

/* Whether the call's task must claim anything before it starts. */
static inline bool resources_needed(const Engine *engine, const Call *call) {
    return declares_cores(call_detail(engine->program, call));
}

/* What the task at the stream's head holds while it runs. */
Cores resources_wanted(const Engine *engine, const Stream *stream);
bool resources_available(const Engine *engine, const Stream *stream);
/* For the task at the stream's head. If it must wait, stream_grant follows when it has them. */
bool resources_claim(Engine *engine, Stream *stream);
void resources_release(Engine *engine, Stream *stream);
void resources_withdraw(Engine *engine, Stream *stream);

/* For a hang report: what the stream's head lacks, and the streams that hold it. */
const char *resources_lacking(Engine *engine, const Stream *stream, Ids *holders);

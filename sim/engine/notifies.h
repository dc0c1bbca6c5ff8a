/* Notifies, count notifies and values in memory. Each is one signal that lives as long as its
 * object, so a wait may be queued before the record. */
#pragma once

#include "sim/engine/state.h"

/* Brings the notify to life, whatever the limit on notifies. */
void notify_create(Engine *engine, Ref object, uint32_t card, NotifyKind kind, CallId by);

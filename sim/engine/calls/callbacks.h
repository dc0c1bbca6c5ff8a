/* Host callbacks. A subscribed thread runs them inside process_report; host functions run on one
 * internal thread per context. Either way the body is a block that the thread enters. */
#pragma once

#include "sim/engine/core/state.h"

/* The callback at the stream's head has become due. */
void callback_dispatch(Engine *engine, Stream *stream);
void callback_enter_next(Engine *engine, Thread *thread);
/* The thread has finished the task's body, and enters the next that is due. */
void callback_return(Engine *engine, Thread *thread, TaskId task);
void callback_unsubscribe(Engine *engine, Stream *stream);

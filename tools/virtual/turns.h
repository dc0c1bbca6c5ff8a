/* Real threads on virtual time. Threads run the program's code freely, but virtual time moves only
 * while each of them is waiting in the library or is asleep elsewhere, and calls that arrive
 * together go in order of thread creation. Whichever thread waits drives the engine. */
#pragma once

#include "tools/virtual/threads.h"

/* Takes the lock and waits for the calling thread's turn. */
LiveThread *turn_begin(void);
/* The same for what is no runtime call: a sleep, a join. */
LiveThread *turn_begin_aside(void);
void turn_end(LiveThread *self);
/* Waits until the engine has come to the end of the thread's block. */
void turn_await_engine(LiveThread *self);

/* These need no turn. */
bool thread_is_in_library(void);
bool threads_are_tracked(void);

/* Starts a thread for host functions, which also keeps time moving while the program is away. */
LiveThread *thread_start_runner(void);

/* hangs.c */

/* Called while the engine has nothing to do. Ends the process if that will never change. */
void hang_check_stall(void);
/* Called after a fruitless call, which will keep its thread for `pause_ns` of real time. Ends the
 * process if nothing else has happened for too long. */
void hang_check_idling(const LiveThread *self, int64_t pause_ns);

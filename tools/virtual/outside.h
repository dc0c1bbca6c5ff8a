/* Whether virtual time may move while threads are in the program's own code. One that computes, or
 * is in input or output, is waited for, but only so long. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Whether no such thread needs waiting for. It removes those that have ended. */
bool outside_is_quiet(void);
/* The virtual time that must not be passed yet, as of the last quiet look; or INT64_MAX. */
int64_t outside_limit_ns(void);

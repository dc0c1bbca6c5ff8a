/* How the virtual runtime answers a call that it does not model. */
#pragma once

#include <stdbool.h>

/* Returns the vendor's "not supported", and says so the first time, which `has_said` remembers. It
 * needs no turn. */
int refuse_unmodelled(const char *function, bool *has_said);

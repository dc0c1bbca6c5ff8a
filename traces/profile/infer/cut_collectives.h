/* Where the captured window begins or ends inside a collective, the export has some of its pieces
 * among the device's rows, but does not list the collective. */
#pragma once

#include "traces/profile/read/capture.h"

/* The program must have this name already, since several ranks are rebuilt at once. */
#define CUT_COLLECTIVE_NAME "hcom_partial"

/* Adds a collective for each such set of pieces, and keeps the collectives in order. */
void add_cut_collectives(Capture *capture);

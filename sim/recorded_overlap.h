/* A recorded duration already includes whatever the task suffered from those beside it. So that a
 * replay does not charge that again, tasks that together asked for more than the chip has are taken
 * to have needed only their part of it. They then fit side by side, as they did. */
#pragma once

#include "sim/costing.h"

/* Fills `scales` by CallId with what to multiply a task's demand by, in parts of WHOLE_RESOURCE.
 * Calls past its end are not scaled. */
void recorded_overlap_scales(Costing *costing, const Program *program, Ids *scales);

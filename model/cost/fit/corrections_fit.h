/* Finds the corrections that bring a formula within the noise of its measurements. */
#pragma once

#include "model/cost/corrections.h"
#include "model/cost/fit/samples.h"

/* `corrections` starts empty, and ends in the order that it is written in. */
void corrections_fit(Corrections *corrections, const Formula *formula, const SampleList *samples);

/* Finds what a run created and never destroyed. */
#pragma once

#include "sim/engine/touches.h"

/* The engine has run to its end, with keep_calls. */
void leaks_find(const Program *program, const Engine *engine, Findings *findings);

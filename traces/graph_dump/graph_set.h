/* The graphs of all the dumps, on their way to one program. */
#pragma once

#include "traces/graph_dump/graph.h"

typedef struct {
    Program *program;
    VEC(DumpedGraph) graphs;
} GraphSet;

/* emit.c */
void graph_set_emit(const GraphSet *set);
/* needs.c: after the emitting. */
void graph_set_report_needs(const GraphSet *set);

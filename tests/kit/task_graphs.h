/* Random graphs of kernels, as one-stream scenarios in which each kernel writes a buffer of its own
 * and reads those of its predecessors. */
#pragma once

#include "model/base/text.h"
#include "model/base/vec.h"

typedef struct {
    int64_t duration_ns;
    uint32_t cube_cores;
    Ids predecessors;
} GraphTask;

typedef VEC(GraphTask) GraphTasks;

typedef struct {
    uint32_t tasks;
    uint32_t most_predecessors; /* each task draws from 0 to this many */
    uint32_t reach;             /* among that many tasks before it */
    int64_t longest_us;
    bool has_cores;
} GraphRecipe;

GraphTasks random_tasks(GraphRecipe recipe, uint64_t seed);
void graph_tasks_free(GraphTasks *tasks);
/* Tasks are called t0, t1 and so on. The caller frees the text. */
Text graph_tasks_yaml(const GraphTasks *tasks, const char *device);
/* The longer of the critical path and the work divided among the streams. */
int64_t graph_tasks_bound_ns(const GraphTasks *tasks, uint32_t streams);

#include "tests/kit/task_graphs.h"

#include "model/base/numbers.h"

GraphTasks random_tasks(GraphRecipe recipe, uint64_t seed) {
    GraphTasks tasks = {0};
    for (uint32_t i = 0; i < recipe.tasks; i++) {
        GraphTask task = {(1 + random_below(&seed, (uint32_t)recipe.longest_us)) * NS_PER_US};
        task.cube_cores = recipe.has_cores ? 6 * random_below(&seed, 5) : 0;
        for (uint32_t n = i ? random_below(&seed, recipe.most_predecessors + 1) : 0; n > 0; n--) {
            uint32_t other =
                i - 1 - random_below(&seed, (uint32_t)max64(min64(recipe.reach, i), 1));
            if (ids_find(&task.predecessors, other) == NONE) {
                vec_push(&task.predecessors, other);
            }
        }
        vec_push(&tasks, task);
    }
    return tasks;
}

void graph_tasks_free(GraphTasks *tasks) {
    vec_each (i, tasks) {
        vec_free(&tasks->items[i].predecessors);
    }
    vec_free(tasks);
}

Text graph_tasks_yaml(const GraphTasks *tasks, const char *device) {
    Text text = {0};
    text_printf(&text, "aclsim: 1\ndevice: %s\nstreams: [s]\nbuffers:\n", device);
    vec_each (i, tasks) {
        text_printf(&text, "  b%u: device\n", i);
    }
    text_add(&text, "threads:\n  main:\n");
    vec_each (i, tasks) {
        const GraphTask *task = &tasks->items[i];
        text_printf(&text, "    - launch: {stream: s, name: t%u, duration: %lldns, ", i,
                    (long long)task->duration_ns);
        text_printf(&text, "cores: {cube: %u}, writes: [b%u], reads: [", task->cube_cores, i);
        vec_each (p, &task->predecessors) {
            text_printf(&text, "%sb%u", p ? ", " : "", task->predecessors.items[p]);
        }
        text_add(&text, "]}\n");
    }
    text_add(&text, "    - sync_device: {}\n");
    return text;
}

int64_t graph_tasks_bound_ns(const GraphTasks *tasks, uint32_t streams) {
    Numbers ends_ns = {0};
    vec_lengthen(&ends_ns, tasks->count, 0);
    int64_t work_ns = 0;
    int64_t path_ns = 0;
    vec_each (i, tasks) {
        const GraphTask *task = &tasks->items[i];
        int64_t start_ns = 0;
        vec_each (p, &task->predecessors) {
            start_ns = max64(start_ns, ends_ns.items[task->predecessors.items[p]]);
        }
        ends_ns.items[i] = start_ns + task->duration_ns;
        work_ns += task->duration_ns;
        path_ns = max64(path_ns, start_ns + task->duration_ns);
    }
    vec_free(&ends_ns);
    return max64(path_ns, (work_ns + streams - 1) / streams);
}

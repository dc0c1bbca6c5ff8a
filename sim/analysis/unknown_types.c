#include "sim/analysis/unknown_types.h"

#include "model/base/units.h"
#include "sim/program/unmodelled.h"

typedef struct {
    Name type;
    int64_t path_ns;
} TypeShare;

static void add_share(const Program *program, TypeShare share, Schedule *schedule) {
    char *message = unknown_type_message(program, share.type);
    vec_each (i, &schedule->findings) {
        Finding *finding = &schedule->findings.items[i];
        if (string_equal(finding->message, message)) {
            free(finding->message);
            finding->message =
                string_printf("%s; %s of the critical path (%s) rests on that", message,
                              percent_text(share.path_ns, schedule->makespan_ns).text,
                              duration_text(share.path_ns).text);
        }
    }
    free(message);
}

void unknown_types_weigh(const Program *program, const CriticalPath *path, Schedule *schedule) {
    if (!findings_find(&schedule->findings, FINDING_UNMODELLED) || schedule->deadlocked) {
        return;
    }
    VEC(TypeShare) shares = {0};
    Map by_type = {0};
    vec_reserve(&shares, 1);
    vec_each (id, &schedule->tasks) {
        const Task *task = &schedule->tasks.items[id];
        Name type = call_detail(program, task_call(program, task))->unknown_type;
        if (!type || task->state != TASK_DONE) {
            continue;
        }
        uint32_t index = map_intern(&by_type, type);
        if (index == shares.count) {
            vec_push(&shares, (TypeShare){type});
        }
        if (critical_path_has(path, id)) {
            shares.items[index].path_ns += task->end_ns - task->start_ns;
        }
    }
    vec_each (i, &shares) {
        add_share(program, shares.items[i], schedule);
    }
    vec_free(&shares);
    map_free(&by_type);
}

#include "sim/edit/outside_ranks.h"

#include "sim/engine/engine.h"

void program_forget_outside_ranks(Program *program) {
    vec_each (id, &program->calls) {
        Call *call = &program->calls.items[id];
        if (call_waits_for_outside(program, call)) {
            CallDetail detail = *call_detail(program, call);
            detail.transfer_ns = detail.outside_from_ns = 0;
            detail.late_rank = 0;
            call->detail = program_add_detail(program, detail);
        }
    }
}

/* The engine places outside ranks by the times that collectives take alone. */
static bool collectives_were_slowed(const Schedule *schedule) {
    bool were_slowed = false;
    vec_each (i, &schedule->slowdowns) {
        were_slowed |=
            schedule->tasks.items[schedule->slowdowns.items[i].task].kind == TASK_COLLECTIVE;
    }
    return were_slowed;
}

bool program_place_outside_ranks(Program *program) {
    Map details = {0}; /* by call: the one that it had */
    vec_each (id, &program->calls) {
        if (call_waits_for_outside(program, &program->calls.items[id])) {
            map_put(&details, id, program->calls.items[id].detail);
        }
    }
    program_forget_outside_ranks(program);
    Map previous_tasks = {0}; /* by group and rank */
    Schedule schedule = {0};
    Error ignored; /* whoever runs the program will meet it again */
    bool ran = details.count && simulate(program, (EngineOptions){0}, &schedule, &ignored);
    bool is_exact = !collectives_were_slowed(&schedule);
    for (TaskId id = 0; ran && id < schedule.tasks.count; id++) {
        const Task *task = &schedule.tasks.items[id];
        Call *call = &program->calls.items[task->call];
        if (call->op != OP_COLLECTIVE || task->state != TASK_DONE) {
            continue;
        }
        uint64_t key = map_key(call->object, schedule.streams.items[task->stream].rank);
        TaskId previous = map_get(&previous_tasks, key);
        map_put(&previous_tasks, key, id);
        if (map_get(&details, task->call) == NONE || call->duration_ns == NO_TIME) {
            continue;
        }
        CallDetail detail = program->details.items[map_get(&details, task->call)];
        detail.outside_from_ns = task->end_ns - call->duration_ns -
                                 (previous == NONE ? 0 : schedule.tasks.items[previous].end_ns);
        /* One that overlaps the previous collective keeps its waiting in its duration. */
        if (detail.outside_from_ns >= 0) {
            call->detail = program_add_detail(program, detail);
        }
    }
    schedule_free(&schedule);
    map_free(&previous_tasks);
    map_free(&details);
    return is_exact;
}

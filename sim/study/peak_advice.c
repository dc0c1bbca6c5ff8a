#include "sim/study/peak_advice.h"

#include "model/base/sorting.h"
#include "model/base/units.h"
#include "sim/costing/headroom.h"
#include "sim/study/advice.h"

#include <string.h>

enum { TRIED_TYPE_LIMIT = 5 };

typedef struct {
    Name type;
    int64_t own_ns, best_ns;
} TypeHeadroom;

typedef VEC(TypeHeadroom) TypeHeadrooms;

static int compare_headroom(const void *left, const void *right) {
    const TypeHeadroom *a = left;
    const TypeHeadroom *b = right;
    int order = compare64(b->own_ns - b->best_ns, a->own_ns - a->best_ns);
    return order ? order : compare64(a->type, b->type);
}

static TypeHeadrooms measure_headroom(const Outcome *baseline) {
    const Program *program = baseline->program;
    TypeHeadrooms types = {0};
    Map places = {0};
    Headroom known = {0};
    vec_reserve(&types, 1);
    vec_each (i, &baseline->schedule.tasks) {
        const Task *task = &baseline->schedule.tasks.items[i];
        const Call *call = task_call(program, task);
        int64_t best_ns = kernel_best_ns(&known, program, call);
        if (task->state != TASK_DONE || best_ns == NO_TIME) {
            continue;
        }
        Name type = program->operators.items[call_detail(program, call)->operator_id].type;
        uint32_t found = map_intern(&places, type);
        if (found == types.count) {
            vec_push(&types, (TypeHeadroom){type});
        }
        TypeHeadroom *headroom = &types.items[found];
        int64_t own_ns =
            call->duration_ns == NO_TIME ? task->end_ns - task->start_ns : call->duration_ns;
        headroom->own_ns = min64(headroom->own_ns + own_ns, TIME_LIMIT_NS);
        headroom->best_ns = min64(headroom->best_ns + min64(own_ns, best_ns), TIME_LIMIT_NS);
    }
    headroom_free(&known);
    map_free(&places);
    vec_sort(&types, compare_headroom);
    return types;
}

void peak_advice_write(const Outcome *baseline, Text *study) {
    TypeHeadrooms types = measure_headroom(baseline);
    for (uint32_t i = 0; i < types.count && i < TRIED_TYPE_LIMIT; i++) {
        const TypeHeadroom *headroom = &types.items[i];
        const char *type = program_text(baseline->program, headroom->type);
        /* A selector would read these characters as a pattern. */
        if (headroom->best_ns == headroom->own_ns || !*type || strpbrk(type, "*?[|\\")) {
            continue;
        }
        char *name = string_printf("%s at the chip's peak (now %s of it)", type,
                                   percent_text(headroom->best_ns, headroom->own_ns).text);
        Text quoted = {0};
        text_add_json(&quoted, type);
        advice_add_variant(study, name, "reach_peak: {type: %s}", text_string(&quoted));
        text_free(&quoted);
        free(name);
    }
    vec_free(&types);
}

/* Kernel durations from a profile. A profile has no handles, so kernels are paired by name and in
 * order of launch. Where no name is shared but the counts agree, order alone pairs them. */
#include "model/base/units.h"
#include "traces/recording/recording.h"

#include <string.h>

typedef struct {
    Ids calls; /* in the profile */
    uint32_t used;
    int64_t total_ns;
} Kernels;

/* The profile's kernels for one of the recording's names. */
typedef struct {
    Kernels exact, suffixed;
} NamedKernels;

typedef struct {
    Program *program;
    const Program *profile;
    Kernels all;
    VEC(NamedKernels) named;
    Map named_by_name; /* by the recording's Name */
    uint32_t paired, averaged;
} DurationPairing;

static void add_kernel(Kernels *kernels, CallId id, const Call *call) {
    vec_push(&kernels->calls, id);
    kernels->total_ns = min64(kernels->total_ns + call->duration_ns, TIME_LIMIT_NS);
}

/* NULL if none of the rank's launches has that name. */
static NamedKernels *find_named(const DurationPairing *pairing, Name name) {
    uint32_t index = map_get(&pairing->named_by_name, name);
    return index < pairing->named.count ? &pairing->named.items[index] : NULL;
}

/* A profile may add suffixes, as in add_custom_0. Such a kernel belongs to the longest recorded
 * name that it starts with, so `add` does not take it from `add_custom`. Returns NULL if there is
 * none.
 */
static Kernels *kernels_for(DurationPairing *pairing, const char *profiled_name) {
    char *stem = string_copy(profiled_name);
    Kernels *found = NULL;
    for (char *end = strchr(stem, 0); end && !found; end = strrchr(stem, '_')) {
        bool is_whole = !*end;
        *end = 0;
        NamedKernels *named = find_named(pairing, names_find(&pairing->program->names, stem));
        if (named) {
            found = is_whole ? &named->exact : &named->suffixed;
        }
    }
    free(stem);
    return found;
}

static void collect_kernels(DurationPairing *pairing, const Ids *launches, uint32_t rank) {
    const Program *profile = pairing->profile;
    vec_each (i, launches) {
        Name name = pairing->program->calls.items[launches->items[i]].name;
        if (!find_named(pairing, name)) {
            map_put(&pairing->named_by_name, name, pairing->named.count);
            vec_push(&pairing->named, (NamedKernels){0});
        }
    }
    vec_each (thread, &profile->threads) {
        const ProgramThread *source = &profile->threads.items[thread];
        const Ids *calls = &profile->blocks.items[source->body].calls;
        for (uint32_t i = 0;
             profile->objects.items[source->object].rank == rank && i < calls->count; i++) {
            const Call *call = &profile->calls.items[calls->items[i]];
            if (call->op != OP_LAUNCH || call->task_kind != TASK_KERNEL || call->duration_ns < 0) {
                continue;
            }
            add_kernel(&pairing->all, calls->items[i], call);
            Kernels *kernels = kernels_for(pairing, program_text(profile, call->name));
            if (kernels) {
                add_kernel(kernels, calls->items[i], call);
            }
        }
    }
}

static void take_duration(DurationPairing *pairing, Call *call, Kernels *kernels) {
    if (kernels->used == kernels->calls.count) {
        call->duration_ns = kernels->total_ns / kernels->calls.count;
        pairing->averaged++;
        return;
    }
    const Call *source = &pairing->profile->calls.items[kernels->calls.items[kernels->used++]];
    call->duration_ns = source->duration_ns;
    if (kernels == &pairing->all) {
        call->name = names_add(&pairing->program->names, call_task_name(pairing->profile, source));
    }
    pairing->paired++;
}

/* Appends the launches that stay without a duration to `left`. */
static void pair_rank(DurationPairing *pairing, const Ids *launches, Ids *left) {
    Ids unnamed = {0};
    vec_each (i, launches) {
        Call *call = &pairing->program->calls.items[launches->items[i]];
        NamedKernels *named = find_named(pairing, call->name);
        if (named && named->exact.calls.count) {
            take_duration(pairing, call, &named->exact);
        } else if (named && named->suffixed.calls.count) {
            take_duration(pairing, call, &named->suffixed);
        } else {
            vec_push(&unnamed, launches->items[i]);
        }
    }
    bool by_order = unnamed.count == launches->count && unnamed.count == pairing->all.calls.count;
    vec_each (i, &unnamed) {
        if (by_order) {
            take_duration(pairing, &pairing->program->calls.items[unnamed.items[i]], &pairing->all);
        } else {
            vec_push(left, unnamed.items[i]);
        }
    }
    vec_free(&unnamed);
}

static void drop_kernels(DurationPairing *pairing) {
    vec_each (i, &pairing->named) {
        vec_free(&pairing->named.items[i].exact.calls);
        vec_free(&pairing->named.items[i].suffixed.calls);
    }
    vec_free(&pairing->named);
    map_free(&pairing->named_by_name);
    vec_free(&pairing->all.calls);
    pairing->all = (Kernels){0};
}

static void take_figures(Rank *rank, const Rank *profiled) {
    vec_each (i, &profiled->figures) {
        if (profiled->figures.items[i].figure != FIGURE_THREAD_WAKEUP) {
            vec_push(&rank->figures, profiled->figures.items[i]);
        }
    }
}

/* Ranks are read one after another, so a launch is in the last rank that began before it. */
static Ids first_calls_of_ranks(const Program *program) {
    Ids first = {0};
    vec_lengthen(&first, program->ranks.count + 1, 0xff);
    vec_each (i, &program->threads) {
        const Ids *calls = &program->blocks.items[program->threads.items[i].body].calls;
        uint32_t *least =
            &first.items[program->objects.items[program->threads.items[i].object].rank];
        vec_each (j, calls) {
            *least = calls->items[j] < *least ? calls->items[j] : *least;
        }
    }
    for (uint32_t rank = program->ranks.count; rank-- > 0;) {
        first.items[rank] = first.items[rank] == NONE ? first.items[rank + 1] : first.items[rank];
    }
    return first;
}

/* The profile's ranks in the order of the program's: by number if they have the same ones. */
static Ids pair_ranks(const Program *program, const Program *profile) {
    Ids paired = {0};
    vec_each (rank, &program->ranks) {
        vec_each (other, &profile->ranks) {
            if (profile->ranks.items[other].number == program->ranks.items[rank].number) {
                vec_push(&paired, other);
            }
        }
    }
    if (paired.count != program->ranks.count) {
        paired.count = 0;
        vec_each (rank, &program->ranks) {
            vec_push(&paired, rank);
        }
    }
    return paired;
}

void recording_take_durations(Program *program, Ids *uncosted, const Program *profile) {
    DurationPairing pairing = {.program = program, .profile = profile};
    Ids first = first_calls_of_ranks(program);
    Ids paired = pair_ranks(program, profile);
    Ids left = {0};
    uint32_t next = 0;
    vec_each (rank, &program->ranks) {
        Ids launches = {0};
        while (next < uncosted->count && uncosted->items[next] < first.items[rank + 1]) {
            vec_push(&launches, uncosted->items[next++]);
        }
        collect_kernels(&pairing, &launches, paired.items[rank]);
        pair_rank(&pairing, &launches, &left);
        take_figures(&program->ranks.items[rank], &profile->ranks.items[paired.items[rank]]);
        drop_kernels(&pairing);
        vec_free(&launches);
    }
    program_add_note(program,
                     "The profile gives %s of %s launches their own duration, and %s the mean for "
                     "their name.",
                     count_text(pairing.paired).text, count_text(uncosted->count).text,
                     count_text(pairing.averaged).text);
    vec_free(&first);
    vec_free(&paired);
    vec_free(uncosted);
    *uncosted = left;
}

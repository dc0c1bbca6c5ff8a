#include "model/cost/fit/corrections_fit.h"

#include "model/base/sorting.h"
#include "model/cost/decimal.h"

#include <math.h>
#include <string.h>

/* Past this many shapes a table is a sweep, whose shapes will not come again and which the formula
 * has learnt from anyway. Only those that ran most often are corrected then. */
enum { ANCHOR_LIMIT = 400, SWEEP_LEAST_RUNS = 8, PASS_LIMIT = 4, FACTOR_DIGITS = 3 };

#define ROUND_TOLERANCE 1.05

/* A measured outline. */
typedef struct {
    Correction correction;
    const Sample *sample; /* the one that ran most often */
    double tolerance;
    uint32_t family; /* its first member's index before sorting */
    uint32_t index;
    bool is_kept;
} Anchor;

typedef VEC(Anchor) Anchors;

/* The typical relative difference between runs of one shape. */
static double run_to_run_noise(const SampleList *samples) {
    Numbers per_million = {0};
    vec_each (i, samples) {
        const Sample *sample = samples->items[i];
        for (uint32_t j = 0; sample->times_ns.count > 3 && j < sample->times_ns.count; j++) {
            double off = fabs((double)sample->times_ns.items[j] / sample->ns - 1);
            vec_push(&per_million, (int64_t)(1e6 * fmin(off, 1)));
        }
    }
    double noise = per_million.count ? (double)numbers_median(&per_million) / 1e6 : 0;
    vec_free(&per_million);
    return noise;
}

static uint32_t least_runs_to_keep(const SampleList *samples) {
    if (samples->count <= ANCHOR_LIMIT) {
        return 1;
    }
    Numbers runs = {0};
    vec_each (i, samples) {
        vec_push(&runs, samples->items[i]->times_ns.count);
    }
    numbers_sort(&runs);
    int64_t least = max64(SWEEP_LEAST_RUNS, runs.items[runs.count - ANCHOR_LIMIT - 1] + 1);
    vec_free(&runs);
    return (uint32_t)least;
}

static void add_anchor(Anchors *anchors, Anchor anchor) {
    vec_each (i, anchors) {
        Anchor *known = &anchors->items[i];
        uint32_t varying = 0;
        if (outline_scales_to(&known->correction.outline, &anchor.correction.outline, &varying) &&
            !varying) {
            anchor.index = i;
            *known =
                anchor.sample->times_ns.count > known->sample->times_ns.count ? anchor : *known;
            return;
        }
    }
    anchor.index = anchors->count;
    vec_push(anchors, anchor);
}

static Anchors list_anchors(const Formula *formula, const SampleList *samples) {
    Anchors anchors = {0};
    double noise = run_to_run_noise(samples);
    uint32_t least_runs = least_runs_to_keep(samples);
    vec_each (i, samples) {
        const Sample *sample = samples->items[i];
        Neighbours neighbours = NEIGHBOURS_NONE;
        double predicted_ns =
            sample->times_ns.count < least_runs
                ? 0
                : corrected_ns(formula, &(Corrections){0}, &sample->shape, &neighbours);
        if (predicted_ns > 0 && sample->shape.inputs.count) {
            Anchor anchor = {.sample = sample, .family = NONE};
            outline_make(&anchor.correction.outline, &sample->shape);
            anchor.correction.factor = decimal_round(sample->ns / predicted_ns, FACTOR_DIGITS);
            anchor.tolerance = fmax(LEAST_TOLERANCE, noise / sqrt(sample->times_ns.count));
            add_anchor(&anchors, anchor);
        }
    }
    return anchors;
}

/* The dimensions in which two anchors differ, if they are one size N in each; else 0. */
static uint32_t shared_size(const Anchor *a, const Anchor *b) {
    const Outline *first = &a->correction.outline;
    const Outline *second = &b->correction.outline;
    uint32_t varying = 0;
    if (!outline_scales_to(first, second, &varying) || !varying) {
        return 0;
    }
    int lead = __builtin_ctz(varying);
    for (int dim = lead; dim < first->dim_count; dim++) {
        if (varying >> dim & 1 &&
            (first->dims[dim] != first->dims[lead] || second->dims[dim] != second->dims[lead])) {
            return 0;
        }
    }
    return varying;
}

/* Joins anchors that are still alone. Unless `any_axis`, only along the leading dimension. */
static void form_families(Anchors *anchors, bool any_axis) {
    vec_each (i, anchors) {
        Anchor *head = &anchors->items[i];
        bool is_free = head->family == NONE;
        for (uint32_t j = i + 1; is_free && j < anchors->count; j++) {
            Anchor *other = &anchors->items[j];
            uint32_t varying = other->family == NONE ? shared_size(head, other) : 0;
            bool fits = head->family == NONE ? varying & (any_axis ? UINT32_MAX : 1)
                                             : varying == head->correction.varying;
            if (fits) {
                head->family = other->family = i;
                head->correction.varying = other->correction.varying = varying;
            }
        }
        head->family = any_axis && head->family == NONE ? i : head->family;
    }
}

static int compare_anchors(const void *a, const void *b) {
    const Anchor *left = a;
    const Anchor *right = b;
    const Outline *first = &left->correction.outline;
    const Outline *second = &right->correction.outline;
    int order = strcmp(first->kind, second->kind);
    order = order ? order : compare64(left->family, right->family);
    for (int dim = 0; !order && dim < first->dim_count; dim++) {
        order = compare64((int64_t)first->dims[dim], (int64_t)second->dims[dim]);
    }
    return order ? order : compare64(left->index, right->index);
}

/* Whether the time goes by rounds over the largest member's blocks. The smallest member then leaves
 * cores idle, and takes longer than a fixed part and its share of the work explain. */
static bool goes_by_rounds(const Anchor *smallest, const Anchor *largest) {
    double small = smallest->correction.outline.dims[0];
    double large = largest->correction.outline.dims[0];
    double cores = largest->sample->blocks;
    if (!(largest->correction.varying & 1) || small >= cores || large < cores) {
        return false;
    }
    double small_ns = smallest->sample->ns;
    double large_ns = largest->sample->ns;
    double fixed_ns = small_ns - (large_ns - small_ns) * small / (large - small);
    bool is_even = fmod(large, cores) == 0;
    /* More blocks than items hint at a finer split, and then the times must be twice as clear. */
    double clear_ns = FIXED_PART_NS * (smallest->sample->blocks > small ? 2 : 1);
    return fixed_ns > clear_ns &&
           (is_even || large_ns <= ROUND_TOLERANCE * small_ns * ceil(large / cores));
}

static void find_rounds(Anchors *anchors) {
    for (uint32_t first = 0, end = 0; first < anchors->count; first = end) {
        while (end < anchors->count && anchors->items[end].family == anchors->items[first].family) {
            end++;
        }
        const Anchor *largest = &anchors->items[end - 1];
        if (goes_by_rounds(&anchors->items[first], largest)) {
            for (uint32_t i = first; i < end; i++) {
                anchors->items[i].correction.cores = largest->sample->blocks;
            }
        }
    }
}

static void keep_family(Anchors *anchors, uint32_t family, Corrections *corrections) {
    corrections->count = 0;
    vec_each (i, anchors) {
        Anchor *anchor = &anchors->items[i];
        anchor->is_kept |= anchor->family == family;
        if (anchor->is_kept) {
            vec_push(corrections, anchor->correction);
        }
    }
}

void corrections_fit(Corrections *corrections, const Formula *formula, const SampleList *samples) {
    Anchors anchors = list_anchors(formula, samples);
    form_families(&anchors, false);
    form_families(&anchors, true);
    vec_sort(&anchors, compare_anchors);
    find_rounds(&anchors);
    /* Batch sizes are kept even where the formula is right: the sizes between would otherwise be
     * corrected from some other family, or miss their rounds. */
    vec_each (i, &anchors) {
        anchors.items[i].is_kept = anchors.items[i].correction.varying & 1;
    }
    keep_family(&anchors, NONE, corrections);
    /* A new correction reaches its neighbours, which may then need their own. */
    for (int pass = 0; pass < PASS_LIMIT; pass++) {
        vec_each (i, &anchors) {
            const Anchor *anchor = &anchors.items[i];
            Neighbours neighbours = NEIGHBOURS_NONE;
            if (!anchor->is_kept &&
                fabs(corrected_ns(formula, corrections, &anchor->sample->shape, &neighbours) /
                         anchor->sample->ns -
                     1) > anchor->tolerance) {
                keep_family(&anchors, anchor->family, corrections);
            }
        }
    }
    vec_free(&anchors);
}

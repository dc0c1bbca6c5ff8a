#include "model/cost/corrections.h"

#include "model/cost/decimal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Padding to whole tiles makes sizes scale only nearly alike. */
#define RATIO_TOLERANCE 1.02
/* Data that outgrows the cache can cost this much more for each byte. */
#define CACHE_LOSS 1.25

static int rank_without_trailing_ones(const Tensor *tensor) {
    int rank = tensor->rank;
    while (rank && tensor->dims[rank - 1] <= 1) {
        rank--;
    }
    return rank;
}

/* Where the tensor's dimensions start in the outline, or -1. */
static int find_tensor(const Outline *outline, const Tensor *tensor) {
    int rank = rank_without_trailing_ones(tensor);
    for (int i = 0, first = 0; rank && i < OUTLINE_TENSOR_LIMIT; first += outline->ranks[i++]) {
        bool same = outline->ranks[i] == rank;
        for (int axis = 0; same && axis < rank; axis++) {
            same = outline->dims[first + axis] == tensor_dim(tensor, axis);
        }
        if (same) {
            return first;
        }
    }
    return -1;
}

static void describe(const Tensor *tensor, char words[24]) {
    snprintf(words, 24, "%s%d %s", tensor->is_integer ? "int" : "fp", 8 * tensor->element_bytes,
             PACKING_WORDS[tensor->layout]);
}

/* The outline's shapes leave out scalars and repeats, so its kind tells x * x from x * 2. */
static void describe_inputs(const Tensors *inputs, char words[24]) {
    int scalars = 0;
    for (int i = 0; i < inputs->kept_count; i++) {
        scalars += !rank_without_trailing_ones(&inputs->kept[i]);
    }
    if (scalars && scalars < inputs->count) {
        snprintf(words, 24, "%d+%d", inputs->count - scalars, scalars);
    } else {
        snprintf(words, 24, "%d", inputs->count);
    }
}

void outline_make(Outline *outline, const OpShape *shape) {
    *outline = (Outline){0};
    char inputs[24];
    char in[24];
    char out[24];
    describe(&shape->inputs.kept[0], in);
    describe(&shape->outputs.kept[0], out);
    describe_inputs(&shape->inputs, inputs);
    snprintf(outline->kind, sizeof outline->kind, "%s of %s to %s", inputs, in, out);
    int count = 0;
    for (int i = 0; i < op_tensor_count(shape) && count < OUTLINE_TENSOR_LIMIT; i++) {
        const Tensor *tensor = op_tensor(shape, i);
        int rank = rank_without_trailing_ones(tensor);
        if (rank && outline->dim_count + rank <= OUTLINE_DIM_LIMIT &&
            find_tensor(outline, tensor) < 0) {
            outline->ranks[count++] = (uint8_t)rank;
            for (int axis = 0; axis < rank; axis++) {
                outline->dims[outline->dim_count++] = tensor_dim(tensor, axis);
            }
        }
    }
}

static bool same_form(const Outline *a, const Outline *b) {
    return memcmp(a->ranks, b->ranks, sizeof a->ranks) == 0 && string_equal(a->kind, b->kind);
}

bool outline_scales_to(const Outline *from, const Outline *to, uint32_t *varying) {
    *varying = 0;
    bool scales = same_form(from, to);
    double ratio = 1;
    for (int i = 0; scales && i < from->dim_count; i++) {
        if (from->dims[i] != to->dims[i]) {
            double own = to->dims[i] / from->dims[i];
            ratio = *varying ? ratio : own;
            *varying |= UINT32_C(1) << i;
            scales = own <= ratio * RATIO_TOLERANCE && ratio <= own * RATIO_TOLERANCE;
        }
    }
    return scales;
}

/* How many times more elements the first tensor that differs has; height and width both count. */
static double growth(const Outline *from, const Outline *to) {
    double ratio = 1;
    for (int tensor = 0, dim = 0; ratio == 1 && tensor < OUTLINE_TENSOR_LIMIT; tensor++) {
        for (int end = dim + from->ranks[tensor]; dim < end; dim++) {
            ratio *= to->dims[dim] / from->dims[dim];
        }
    }
    return ratio;
}

typedef struct {
    const Correction *correction; /* NULL if there is none */
    double ratio;                 /* of its size to ours */
} Neighbour;

/* The nearest measured sizes either side of ours, along one way of scaling. */
typedef struct {
    uint32_t varying;
    Neighbour below, above;
} Line;

typedef VEC(Line) Lines;

static void add_neighbour(Lines *lines, uint32_t varying, Neighbour neighbour) {
    uint32_t index = 0;
    while (index < lines->count && lines->items[index].varying != varying) {
        index++;
    }
    if (index == lines->count) {
        vec_push(lines, (Line){.varying = varying});
    }
    bool is_below = neighbour.ratio < 1;
    Neighbour *side = is_below ? &lines->items[index].below : &lines->items[index].above;
    if (!side->correction || (neighbour.ratio > side->ratio) == is_below) {
        *side = neighbour;
    }
}

/* Lower is better: near neighbours, on both sides, along the leading dimension. */
static double line_doubt(const Line *line) {
    double down = line->below.correction ? -portable_log(line->below.ratio) : 0;
    double up = line->above.correction ? portable_log(line->above.ratio) : 0;
    double doubt = down > 0 && up > 0 ? down * up / (down + up) : 1.5 * (down + up);
    return line->varying & 1 ? doubt : 2 * doubt;
}

static void resize_tensors(Tensors *tensors, const Outline *from, const Outline *to) {
    for (int i = 0; i < tensors->kept_count; i++) {
        Tensor *tensor = &tensors->kept[i];
        int first = find_tensor(from, tensor);
        if (first >= 0) {
            memcpy(tensor->dims, &to->dims[first],
                   (size_t)rank_without_trailing_ones(tensor) * sizeof(double));
        }
    }
}

static double neighbour_ns(const Formula *formula, const OpShape *shape, const Outline *outline,
                           const Correction *correction) {
    OpShape resized = *shape;
    resize_tensors(&resized.inputs, outline, &correction->outline);
    resize_tensors(&resized.outputs, outline, &correction->outline);
    return formula_ns(formula, &resized) * correction->factor;
}

/* A formula written by hand may give 0. */
static double log_ratio(double a, double b) { return portable_log(fmax(a, 1e-9) / fmax(b, 1e-9)); }

/* The geometric mean of three curves through both neighbours, each of which suits some operators:
 * the formula's own, bent to fit, a straight line, and a power law. A formula that is right at both
 * is trusted alone. */
static double interpolate(const Formula *formula, const OpShape *shape, const Outline *outline,
                          const Line *line) {
    Neighbour below = line->below;
    Neighbour above = line->above;
    double way = -portable_log(below.ratio) / portable_log(above.ratio / below.ratio);
    double bent = formula_ns(formula, shape) * below.correction->factor *
                  portable_exp(way * log_ratio(above.correction->factor, below.correction->factor));
    if (fmax(fabs(below.correction->factor - 1), fabs(above.correction->factor - 1)) <=
        LEAST_TOLERANCE) {
        return bent;
    }
    double below_ns = neighbour_ns(formula, shape, outline, below.correction);
    double above_ns = neighbour_ns(formula, shape, outline, above.correction);
    double straight =
        below_ns + (above_ns - below_ns) * (1 - below.ratio) / (above.ratio - below.ratio);
    double power_law = below_ns * portable_exp(way * log_ratio(above_ns, below_ns));
    return portable_exp(log_ratio(bent * straight * power_law, 1) / 3);
}

static double ns_in_rounds(double measured_ns, const Correction *measured, double size) {
    double fixed_ns = fmin(FIXED_PART_NS, measured_ns);
    return fixed_ns + (measured_ns - fixed_ns) * ceil(size / measured->cores) /
                          ceil(measured->outline.dims[0] / measured->cores);
}

/* A batch too small for the cores is often compiled another, slower way, so only a neighbour that
 * fills them, as we do, tells the time of a round. */
static bool tells_rounds(const Line *line, const Correction *correction, const Outline *outline) {
    return correction->cores > 0 && line->varying & 1 &&
           fmin(outline->dims[0], correction->outline.dims[0]) >= correction->cores;
}

/* The neighbour's factor carries over, but time grows with size, and not much faster than size
 * does. */
static double extrapolate(const Formula *formula, const OpShape *shape, const Outline *outline,
                          Neighbour neighbour) {
    double same_ns = neighbour_ns(formula, shape, outline, neighbour.correction);
    double scaled_ns =
        same_ns / neighbour.ratio * (neighbour.ratio < 1 ? CACHE_LOSS : 1 / CACHE_LOSS);
    double ns = formula_ns(formula, shape) * neighbour.correction->factor;
    return fmax(fmin(same_ns, scaled_ns), fmin(ns, fmax(same_ns, scaled_ns)));
}

static double along_line(const Formula *formula, const OpShape *shape, const Outline *outline,
                         const Line *line, Neighbours *neighbours) {
    Neighbour guide = line->above.correction ? line->above : line->below;
    if (!guide.correction) {
        *neighbours = NEIGHBOURS_NONE;
        return formula_ns(formula, shape);
    }
    bool is_between = line->below.correction && line->above.correction;
    *neighbours = is_between ? NEIGHBOURS_BOTH_SIDES : NEIGHBOURS_ONE_SIDE;
    if (tells_rounds(line, guide.correction, outline)) {
        return ns_in_rounds(neighbour_ns(formula, shape, outline, guide.correction),
                            guide.correction, outline->dims[0]);
    }
    return is_between ? interpolate(formula, shape, outline, line)
                      : extrapolate(formula, shape, outline, guide);
}

double corrected_ns(const Formula *formula, const Corrections *corrections, const OpShape *given,
                    Neighbours *neighbours) {
    OpShape plain = *given;
    const OpShape *shape = &plain;
    op_forget_attributes(&plain);
    Outline outline;
    outline_make(&outline, shape);
    Lines lines = {0};
    vec_each (i, corrections) {
        Neighbour neighbour = {.correction = &corrections->items[i]};
        uint32_t varying = 0;
        if (!outline_scales_to(&outline, &neighbour.correction->outline, &varying)) {
            continue;
        }
        if (!varying) {
            vec_free(&lines);
            *neighbours = NEIGHBOURS_EXACT;
            return formula_ns(formula, shape) * neighbour.correction->factor;
        }
        neighbour.ratio = growth(&outline, &neighbour.correction->outline);
        add_neighbour(&lines, varying, neighbour);
    }
    Line best = {0};
    vec_each (i, &lines) {
        best = !i || line_doubt(&lines.items[i]) < line_doubt(&best) ? lines.items[i] : best;
    }
    vec_free(&lines);
    return along_line(formula, shape, &outline, &best, neighbours);
}

#include "sim/costing/recost.h"

#include "model/cost/law_choice.h"
#include "model/cost/spread.h"

#include <string.h>

typedef enum {
    FATE_PREDICTED, /* by the new device's law for the operator */
    FATE_SCALED,    /* its own time, moved by the two chips' peak rates */
    FATE_SAME,      /* both devices cost it alike */
    FATE_NO_SHAPES,
    FATE_AI_CPU,
    FATE_TRANSFER, /* a copy or a collective, which keeps its time */
    FATE_COUNT
} Fate;

/* For one operator on one rank. */
typedef struct {
    Fate fate;
    double ratio; /* of the two predictions; 0 if they are not compared */
    double within;
    int64_t predicted_ns;
    KernelWork work;
    ChipPeaks from, to;
    uint32_t moved_id; /* the operator without the old chip's block counts */
} RecostVerdict;

typedef struct {
    int64_t from[FIGURE_COUNT], to[FIGURE_COUNT];
} RankFigureChange;

typedef struct {
    Program *program;
    DeviceEdit *edit;
    const char *from_name;
    Predictor from, to;
    RankFigureChange *ranks;
    bool is_other_chip;
    /* They are of another design, so the built-in laws tell more than the peaks. */
    bool has_other_cores;
    VEC(RecostVerdict) verdicts;
    Map verdict_places; /* by operator and rank */
    int64_t counts[FATE_COUNT], recorded_ns[FATE_COUNT];
} Move;

/* A kernel that left cores idle gains nothing from more, and loses nothing until it lacks some. */
static ChipPeaks usable_peaks(const int64_t *figures, const int64_t *recorded_on,
                              const Operator *spec, bool uses_cube) {
    Figure cores =
        uses_cube || !figures[FIGURE_VECTOR_CORES] ? FIGURE_CUBE_CORES : FIGURE_VECTOR_CORES;
    int64_t usable[FIGURE_COUNT];
    memcpy(usable, figures, sizeof usable);
    if (spec->blocks && spec->blocks < recorded_on[cores]) {
        usable[cores] = min64(usable[cores], spec->blocks);
    }
    return chip_peaks(usable);
}

static bool has_same_peak_times(const RecostVerdict *verdict) {
    PeakTimes from = peak_times(&verdict->from, &verdict->work);
    PeakTimes to = peak_times(&verdict->to, &verdict->work);
    return from.cube_ns == to.cube_ns && from.vector_ns == to.vector_ns &&
           from.memory_ns == to.memory_ns && from.cached_ns == to.cached_ns;
}

/* The error of moved_ns grows with the change of whichever rate the kernel may depend on. */
static double within_of_move(const Move *move, const RecostVerdict *verdict) {
    PeakTimes old = peak_times(&verdict->from, &verdict->work);
    PeakTimes new = peak_times(&verdict->to, &verdict->work);
    double cores = (1 + new.cube_ns + new.vector_ns) / (1 + old.cube_ns + old.vector_ns);
    double memory = (1 + new.memory_ns) / (1 + old.memory_ns);
    double doublings =
        fmax(fabs(portable_log(cores)), fabs(portable_log(memory))) / portable_log(2);
    return move->has_other_cores
               ? WITHIN_OTHER_PRODUCT
               : within_part(WITHIN_OTHER_CARD, fmax(doublings, move->is_other_chip));
}

/* Two tables measured in different ways differ even on one chip, so built-in laws are compared only
 * across designs. Far from the new device's measurements, the peaks are the better guide. */
static void compare_laws(const Move *move, const OpShape *shape, RecostVerdict *verdict) {
    OpShape used = op_used_part(shape);
    Prediction here = predictor_predict(&move->from, shape);
    Prediction there = predictor_predict(&move->to, shape);
    LawChoice old = law_choose(&move->from, LAWS_OWN, &used);
    LawChoice new = law_choose(&move->to, LAWS_OWN, &used);
    bool is_own = new.layer == LAWS_OWN && !new.is_relative;
    bool is_same_law = is_own && old.layer == LAWS_OWN &&
                       law_predict(old.law, &move->to.roofline, shape).ns == there.ns;
    bool is_trusted = cost_rests_on_measurement(there.source) || (is_own && !new.law->source);
    verdict->predicted_ns = there.ns;
    if (is_trusted && !is_same_law && (move->has_other_cores || is_own)) {
        bool has_ratio = new.law->source && (here.source <= COST_SIMILAR || used.guessed);
        verdict->fate = FATE_PREDICTED;
        verdict->ratio = has_ratio ? (double)there.ns / (double)max64(1, here.ns) : 0;
        double hidden = used.guessed ? WITHIN_GUESSED : 1;
        verdict->within = within_both(within_without(there.spread.high, hidden),
                                      has_ratio ? within_without(here.spread.high, hidden) : 1);
    } else if (verdict->fate == FATE_SAME && !move->is_other_chip && !new.law && !old.law &&
               there.ns != here.ns) {
        /* Only the roofline's own figures differ. */
        verdict->fate = FATE_SCALED;
        verdict->ratio = (double)there.ns / (double)max64(1, here.ns);
    }
}

static RecostVerdict judge(Move *move, uint32_t id, const RankFigureChange *figures) {
    Operator spec = move->program->operators.items[id];
    OpShape shape;
    if (spec.core >= CORE_AI_CPU) {
        return (RecostVerdict){FATE_AI_CPU};
    }
    if (!operator_shape(move->program, id, &shape)) {
        return (RecostVerdict){FATE_NO_SHAPES};
    }
    RecostVerdict verdict = {.work = kernel_work(&shape), .moved_id = id};
    bool uses_cube = verdict.work.cube_ops > 0;
    verdict.from = usable_peaks(figures->from, figures->from, &spec, uses_cube);
    verdict.to = usable_peaks(figures->to, figures->from, &spec, uses_cube);
    verdict.fate = has_same_peak_times(&verdict) ? FATE_SAME : FATE_SCALED;
    verdict.within = within_of_move(move, &verdict);
    move->from.roofline = roofline_of(figures->from);
    move->to.roofline = roofline_of(figures->to);
    compare_laws(move, &shape, &verdict);
    if (move->has_other_cores) {
        spec.core = spec.blocks = spec.mix_blocks = 0;
    } else if (spec.blocks >= (uses_cube ? verdict.from.cube_cores : verdict.from.vector_cores)) {
        spec.blocks = (uint32_t)(uses_cube ? verdict.to.cube_cores : verdict.to.vector_cores);
    }
    verdict.moved_id = verdict.fate == FATE_SAME ? id : program_add_operator(move->program, spec);
    return verdict;
}

static RecostVerdict verdict_of(Move *move, const Call *call) {
    uint32_t id = call_detail(move->program, call)->operator_id;
    uint32_t rank = call_rank(move->program, call);
    uint32_t place = map_intern(&move->verdict_places, map_key(id, rank));
    if (place == move->verdicts.count) {
        vec_push(&move->verdicts, judge(move, id, &move->ranks[rank]));
    }
    return move->verdicts.items[place];
}

/* No kernel passes the new chip's peak, but for one that seemed to pass the old one's. */
static int64_t new_duration(const RecostVerdict *verdict, int64_t own_ns) {
    if (verdict->fate == FATE_PREDICTED && verdict->ratio == 0) {
        return verdict->predicted_ns;
    }
    PeakTimes old = peak_times(&verdict->from, &verdict->work);
    PeakTimes new = peak_times(&verdict->to, &verdict->work);
    double ns = (double)own_ns;
    return rounded_ns(fmax(least_ns(&new) * fmin(1, ns / fmax(1, least_ns(&old))),
                           verdict->ratio > 0
                               ? ns * verdict->ratio
                               : moved_ns(ns, &verdict->work, &verdict->from, &verdict->to)));
}

static void recost_call(Move *move, CallId id) {
    Call *call = &move->program->calls.items[id];
    TaskKind kind = call_task_kind(call);
    bool is_transfer = op_queues_task(call->op) && (kind == TASK_COPY || kind == TASK_COLLECTIVE);
    if (!is_transfer && (!call_computes(call) || (call->flags & CALL_ENDLESS))) {
        return;
    }
    RecostVerdict verdict = is_transfer ? (RecostVerdict){FATE_TRANSFER} : verdict_of(move, call);
    move->edit->shaped += verdict.fate <= FATE_SAME;
    move->edit->shapeless += verdict.fate == FATE_NO_SHAPES || verdict.fate == FATE_AI_CPU;
    if (call->duration_ns != NO_TIME) {
        move->counts[verdict.fate]++;
        move->recorded_ns[verdict.fate] += min64(call->duration_ns, TIME_LIMIT_NS >> 28);
    }
    if (call->duration_ns != NO_TIME && verdict.fate <= FATE_SCALED) {
        CallDetail detail = *call_detail(move->program, call);
        detail.operator_id = verdict.moved_id;
        call->detail = program_add_detail(move->program, detail);
        call->duration_ns = new_duration(&verdict, call->duration_ns);
    }
    if (verdict.fate <= FATE_SAME) {
        int64_t ns = call->duration_ns == NO_TIME ? verdict.predicted_ns : call->duration_ns;
        vec_push(&move->edit->estimates, (KernelEstimate){id, ns, verdict.within});
    }
}

static void describe_fates(const Move *move, Fate first, Fate last, Text *text) {
    /* What goes before and after the plural's "s". */
    static const char *const phrases[FATE_COUNT][2] = {
        {"kernel", " by its operator costs"},
        {"kernel", " scaled by the peak rates, an estimate"},
        {"kernel", " costing the same on both"},
        {"kernel", " without shapes"},
        {"AI CPU kernel", ""},
        {"task", " of copies and collectives"},
    };
    int64_t whole_ns = 0;
    for (Fate fate = 0; fate < FATE_COUNT; fate++) {
        whole_ns += move->recorded_ns[fate];
    }
    for (Fate fate = first; fate <= last; fate++) {
        if (move->counts[fate]) {
            text_printf(text, "%s%s %s%s%s (%s%s)", text->length ? ", " : "",
                        count_text(move->counts[fate]).text, phrases[fate][0],
                        plural(move->counts[fate]), phrases[fate][1],
                        percent_text(move->recorded_ns[fate], whole_ns).text,
                        text->length ? "" : " of recorded task time");
        }
    }
}

static void add_notes(const Move *move, const char *name) {
    Text changed = {0};
    Text kept = {0};
    describe_fates(move, FATE_PREDICTED, FATE_SCALED, &changed);
    describe_fates(move, FATE_SAME, FATE_TRANSFER, &kept);
    if (changed.length) {
        program_add_note(move->program, "Re-costed for %s, from %s: %s.", name, move->from_name,
                         changed.bytes);
    }
    if (changed.length || move->is_other_chip) {
        program_add_note(move->program,
                         "Not re-costed for %s, so as recorded: %s%shost time and launch gaps.",
                         name, text_string(&kept), kept.length ? ", " : "");
    }
    text_free(&changed);
    text_free(&kept);
}

static void drop_rank_figure(Program *program, Figure figure) {
    vec_each (rank, &program->ranks) {
        FigureSettings *settings = &program->ranks.items[rank].figures;
        uint32_t kept = 0;
        vec_each (i, settings) {
            settings->items[kept] = settings->items[i];
            kept += settings->items[i].figure != figure;
        }
        settings->count = kept;
    }
}

static void replace_device(Move *move, Device *device) {
    Program *program = move->program;
    vec_each (rank, &program->ranks) {
        program_rank_figures(program, rank, move->ranks[rank].from);
    }
    for (uint32_t i = 0; i < move->edit->figure_count; i++) {
        program_override_ranks(program, move->edit->figures[i]);
    }
    bool is_captured = program->input->is_profiled && program->device.name;
    for (Figure cores = FIGURE_CUBE_CORES; is_captured && cores <= FIGURE_VECTOR_CORES; cores++) {
        if (move->is_other_chip || device->figures[cores] != program->device.figures[cores]) {
            drop_rank_figure(program, cores);
        }
    }
    Device old = program->device;
    program->device = *device;
    *device = old;
    vec_each (rank, &program->ranks) {
        program_rank_figures(program, rank, move->ranks[rank].to);
        Roofline from = roofline_of(move->ranks[rank].from);
        Roofline to = roofline_of(move->ranks[rank].to);
        move->edit->changes_chip |=
            !chip_peaks_equal(&from.peaks, &to.peaks) || from.latency_ns != to.latency_ns ||
            from.bytes_per_ns != to.bytes_per_ns || from.flops_per_ns != to.flops_per_ns;
    }
}

static void recost_kernels(Move *move, const Device *old) {
    const Device *new = &move->program->device;
    move->from_name = old->name;
    move->from = predictor_make(old);
    move->to = predictor_make(new);
    move->has_other_cores = move->is_other_chip && old->figures[FIGURE_CUBE_CORE_GFLOPS] !=
                                                       new->figures[FIGURE_CUBE_CORE_GFLOPS];
    vec_each (id, &move->program->calls) {
        recost_call(move, id);
    }
    if (move->program->input->is_measured) {
        add_notes(move, new->name);
    }
    vec_free(&move->verdicts);
    map_free(&move->verdict_places);
    predictor_free(&move->from);
    predictor_free(&move->to);
}

void program_change_device(Program *program, Device *device, DeviceEdit *edit) {
    DeviceEdit unasked = {0};
    Move move = {program, edit ? edit : &unasked,
                 .ranks = NEW_ARRAY(RankFigureChange, program->ranks.count + 1),
                 .is_other_chip = device->built_in != program->device.built_in};
    replace_device(&move, device);
    const Device *old = device;
    const Device *new = &program->device;
    bool has_other_laws = !string_equal(old->own_operators ? old->own_operators : "",
                                        new->own_operators ? new->own_operators : "");
    /* `ideal` stands for rules without overheads, not for a chip with other kernels. */
    bool is_chip = !move.is_other_chip || new->figures[FIGURE_HAS_CONTENTION] || new->own_operators;
    move.edit->changes_chip =
        is_chip && (move.edit->changes_chip || move.is_other_chip || has_other_laws);
    if (old->name && move.edit->changes_chip && (edit || program->input->is_profiled)) {
        recost_kernels(&move, old);
    } else if (old->name && !is_chip && program->input->is_profiled) {
        program_add_note(program, "On %s, tasks, host time and launch gaps stay as recorded.",
                         new->name);
    }
    vec_free(&unasked.estimates);
    free(move.ranks);
    device_free(device);
}

void program_remove_profiler_overhead(Program *program) {
    device_switch_profiler(&program->device, false);
    if (!program->input->is_profiled) {
        return;
    }
    drop_rank_figure(program, FIGURE_TASK_PERIOD);
    drop_rank_figure(program, FIGURE_KERNEL_GAP);
    vec_each (rank, &program->ranks) {
        FigureSettings *settings = &program->ranks.items[rank].figures;
        vec_each (i, settings) {
            FigureSetting *setting = &settings->items[i];
            if (setting->figure == FIGURE_TASK_GAP) {
                setting->value = min64(setting->value, program->device.figures[FIGURE_TASK_GAP]);
            }
        }
    }
}

/* The collective cost model: its formulas, and its fit to published measurements. With
 * ACLSIM_VERBOSE set, the fit prints its figures and each error. */
#include "model/base/sorting.h"
#include "sim/costing/communication_cost.h"
#include "tests/kit/collective_fit.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/replay.h"
#include "tests/support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { KIB = 1 << 10, MIB = 1 << 20, US = 1000, COLUMNS = 13 };

static const int64_t *figures_of(const char *device) {
    return program_from_yaml(kept_printf("device: %s\nthreads: {}\n", device))->device.figures;
}

static int64_t cost_ns(const int64_t *figures, const char *operation, int64_t bytes,
                       uint32_t ranks) {
    CollectiveShape shape = {collective_kind(operation), HCCL_MODE_DEFAULT, bytes,
                             topology_of_first(figures, ranks)};
    return collective_cost(figures, &shape).total_ns;
}

Test(collective_cost, a_ring_moves_each_share_past_every_other_rank) {
    const int64_t *ring = figures_of("{base: ideal, link_latency: 5ns}");
    expect_equal(cost_ns(ring, "all_reduce", 800, 8), 1405);
    expect_equal(cost_ns(ring, "HcclAllGather", 800, 8), 5605);
    expect_equal(cost_ns(ring, "hcom_reduceScatter_", 800, 8), 705);
    expect_equal(cost_ns(ring, "all_to_all", 800, 8), 705);
    expect_equal(cost_ns(ring, "alltoallv", 800, 8), 705);
    expect_equal(cost_ns(ring, "broadcast", 800, 8), 805);
    expect_equal(cost_ns(ring, "send", 800, 2), 805);
    expect_equal(cost_ns(ring, "barrier", 800, 8), 5);
    expect_equal(cost_ns(ring, "all_reduce", 800, 1), 5);
}

Test(collective_cost, a_small_group_reaches_few_links_of_a_mesh) {
    const int64_t *mesh =
        figures_of("{base: ideal, has_link_mesh: true, ranks_per_node: 8, link_bandwidth: 7GB/s}");
    expect_equal(cost_ns(mesh, "all_reduce", 8000, 8), 2000);
    expect_equal(cost_ns(mesh, "all_reduce", 8000, 2), 8000);
    expect_equal(cost_ns(mesh, "broadcast", 8000, 8), 2000);
    expect_equal(cost_ns(mesh, "send", 8000, 2), 8000);
}

Test(collective_cost, the_algorithm_between_nodes_sets_the_steps) {
    const char *steps_only =
        "{base: ideal, ranks_per_node: 8, network_step: 1us, has_link_mesh: %d, "
        "has_nhr: %d, link_bandwidth: 1000TB/s, network_bandwidth: 1000TB/s}";
    const int64_t *nhr = figures_of(kept_printf(steps_only, 1, 1));
    expect_equal(cost_ns(nhr, "all_reduce", 8, 8), 0);
    expect_equal(cost_ns(nhr, "all_reduce", 8, 6 * 8), 2 * 3 * US);
    expect_equal(cost_ns(nhr, "all_reduce", 8, 1024), 2 * 7 * US);
    expect_equal(cost_ns(nhr, "all_to_all", 8, 1024), 127 * US);
    expect_equal(cost_ns(nhr, "all_gather", 32 * KIB, 64) / US, 7);
    const int64_t *halving = figures_of(kept_printf(steps_only, 0, 0));
    expect_equal(cost_ns(halving, "all_reduce", 8, 4 * 8), 2 * 2 * US);
    expect_equal(cost_ns(halving, "all_reduce", 8, 6 * 8), 2 * 5 * US);
    expect_equal(cost_ns(halving, "all_reduce", 8, 12 * 8), 2 * (3 + 1) * US);
}

Test(collective_cost, only_a_ranks_part_of_the_buffer_crosses_the_network) {
    const int64_t *figures = figures_of("{base: ideal, ranks_per_node: 8}");
    expect_equal(cost_ns(figures, "all_reduce", 6400, 16), 2 * 5600 + 2 * 400);
}

Test(collective_cost, an_all_reduce_takes_longer_on_more_nodes) {
    const char *const devices[] = {"atlas-a2", "atlas-a3", "atlas-910"};
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        const int64_t *figures = figures_of(devices[i]);
        for (uint32_t ranks = 16; ranks < 1024; ranks *= 2) {
            cr_expect(cost_ns(figures, "all_reduce", 25 * MIB, 2 * ranks) >
                          cost_ns(figures, "all_reduce", 25 * MIB, ranks),
                      "%s, %u ranks", devices[i], ranks);
        }
    }
}

Test(collective_cost, a3_leaves_aiv_mode_above_a_size) {
    const int64_t *a3 = figures_of("atlas-a3");
    CollectiveShape shape = {COLLECTIVE_ALL_REDUCE, HCCL_MODE_AIV, 8 * MIB,
                             topology_of_first(a3, 8)};
    expect_equal(collective_mode(a3, &shape), HCCL_MODE_AIV);
    shape.bytes++;
    expect_equal(collective_mode(a3, &shape), HCCL_MODE_AICPU);
    expect_equal(collective_mode(figures_of("atlas-a2"), &shape), HCCL_MODE_AIV);
}

/* Splits the next line at its tabs. False at the end. */
static bool next_row(const char **at, const char *cells[COLUMNS]) {
    *at += strcspn(*at, "\n");
    for (int i = 0; i < COLUMNS; i++) {
        bool has_cell = **at == (i ? '\t' : '\n');
        *at += has_cell;
        cells[i] = kept_printf("%.*s", (int)strcspn(*at, "\t\n"), *at);
        *at += strlen(cells[i]);
    }
    return *cells[0];
}

/* The table words where the ranks were: "dies 0,1,4,5", or how many cards of two dies they took. */
static Topology placed(const int64_t *figures, uint32_t ranks, const char *placement) {
    bool one_to_a_card = strstr(placement, ranks == 2 ? "two cards" : "four cards");
    const char *listed = string_starts_with(placement, "dies ") ? placement + strlen("dies") : NULL;
    Ids cards = {0};
    for (uint32_t i = 0; i < ranks; i++) {
        char *end = NULL;
        vec_push(&cards, listed ? (uint32_t)strtoul(listed + 1, &end, 10) : i << one_to_a_card);
        listed = end;
    }
    Topology topology = topology_of(figures, &cards);
    vec_free(&cards);
    return topology;
}

static void add_published(const int64_t *figures, const char *chip, CollectiveSamples *samples) {
    enum { CHIP, OP, RANKS, NODES, PLACEMENT, MODE, DTYPE, STATED, BYTES, TIME_US, GB_PER_S };
    const char *cells[COLUMNS];
    for (const char *at = file_contents(shared_path("field/figures/hccl.tsv"));
         next_row(&at, cells);) {
        if (!string_starts_with(cells[CHIP], chip)) {
            continue;
        }
        uint32_t ranks = (uint32_t)atoi(cells[RANKS]);
        /* A bandwidth with no size is the peak of a sweep, so it stands for a large buffer. */
        int64_t whole = *cells[BYTES] ? atoll(cells[BYTES]) : 1024 * MIB;
        CollectiveKind kind = collective_kind(cells[OP]);
        double ns =
            *cells[TIME_US] ? atof(cells[TIME_US]) * US : (double)whole / atof(cells[GB_PER_S]);
        vec_push(samples,
                 (CollectiveSample){
                     {kind, strstr(cells[MODE], "production") ? HCCL_MODE_AIV : HCCL_MODE_DEFAULT,
                      kind == COLLECTIVE_ALL_GATHER ? whole / ranks : whole,
                      placed(figures, ranks, cells[PLACEMENT])},
                     rounded_ns(ns)});
    }
}

static void add_aiv_table(const int64_t *figures, CollectiveSamples *samples) {
    const char *cells[COLUMNS];
    for (const char *at = file_contents(shared_path("field/figures/hccl-a3-aiv.tsv"));
         next_row(&at, cells);) {
        char *unit = NULL;
        uint32_t ranks = (uint32_t)atoi(cells[1]);
        CollectiveKind kind = collective_kind(cells[0]);
        double bytes = strtod(cells[2], &unit) * (kind == COLLECTIVE_REDUCE_SCATTER ? ranks : 1);
        vec_push(samples, (CollectiveSample){{kind, HCCL_MODE_AIV,
                                              llround(bytes * (*unit == 'K' ? KIB : MIB)),
                                              topology_of_first(figures, ranks)},
                                             rounded_ns(atof(cells[3]) * US)});
    }
}

/* A collective lasts as long as its slowest link, so each takes the longest transit of its ranks.
 */
static void add_capture(const int64_t *figures, const char *capture, CollectiveSamples *samples) {
    Replay *replay = replay_open(shared_path(capture));
    const Program *program = &replay->program;
    Topologies topologies = {0};
    Map by_name = {0};
    vec_each (id, &program->calls) {
        const Call *call = &program->calls.items[id];
        int64_t transit_ns = call_detail(program, call)->transit_ns;
        if (transit_ns && map_get(&by_name, call->name) == NONE) {
            map_put(&by_name, call->name, samples->count);
            vec_push(samples,
                     (CollectiveSample){collective_shape(&topologies, program, figures, call)});
        }
        if (transit_ns) {
            CollectiveSample *sample = &samples->items[map_get(&by_name, call->name)];
            sample->measured_ns = max64(sample->measured_ns, transit_ns);
        }
    }
    map_free(&by_name);
    vec_free(&topologies);
    replay_close(replay);
}

/* The only small collectives measured on an A2: all-reduces of one float between two ranks. This
 * rank came last to each, so their whole time counts. */
static void add_small_all_reduces(const int64_t *figures, CollectiveSamples *samples) {
    const char *table =
        file_contents(shared_path("field/profiles/pipeline-kernels-only/rank_2_ascend_pt/"
                                  "ASCEND_PROFILER_OUTPUT/communication.json"));
    for (int i = 3; i <= 5; i++) {
        const char *elapsed_ms = json_text(
            table,
            kept_printf("$.step13.collective.\"hcom_allReduce__346_%d_1@3985310379703952346\"."
                        "\"Communication Time Info\".\"Elapse Time(ms)\"",
                        i));
        vec_push(samples, (CollectiveSample){{COLLECTIVE_ALL_REDUCE, HCCL_MODE_HOST, 4,
                                              topology_of_first(figures, 2)},
                                             rounded_ns(atof(elapsed_ms) * 1e6)});
    }
}

typedef struct {
    const char *device;
    Figure fitted[8];
    size_t fitted_count;
    CollectiveSamples samples;
} DeviceFit;

static void refit(const DeviceFit *fit, const CollectiveSamples *samples,
                  int64_t figures[FIGURE_COUNT]) {
    memcpy(figures, figures_of(fit->device), FIGURE_COUNT * sizeof *figures);
    collective_fit(figures, fit->fitted, fit->fitted_count, samples);
}

static bool is_same_size(const CollectiveShape *a, const CollectiveShape *b) {
    return a->kind == b->kind && a->bytes == b->bytes && a->topology.ranks == b->topology.ranks;
}

/* Each time is predicted by a fit without it and without its repeats in other placements. Adds
 * measured over predicted, in thousandths. */
static void leave_each_out(const DeviceFit *fit, Numbers *ratios) {
    vec_each (out, &fit->samples) {
        const CollectiveSample *sample = &fit->samples.items[out];
        CollectiveSamples rest = {0};
        vec_each (i, &fit->samples) {
            if (!is_same_size(&fit->samples.items[i].shape, &sample->shape)) {
                vec_push(&rest, fit->samples.items[i]);
            }
        }
        int64_t figures[FIGURE_COUNT];
        refit(fit, &rest, figures);
        int64_t predicted_ns = collective_cost(figures, &sample->shape).total_ns;
        vec_push(ratios, scale64(sample->measured_ns, 1000, predicted_ns));
        if (getenv("ACLSIM_VERBOSE")) {
            printf("%s: kind %d, %u ranks, %s: %s for %s, %+.0f%%\n", fit->device,
                   sample->shape.kind, sample->shape.topology.ranks,
                   size_text(sample->shape.bytes).text, duration_text(predicted_ns).text,
                   duration_text(sample->measured_ns).text, 1e5 / (double)*vec_last(ratios) - 100);
        }
        vec_free(&rest);
    }
}

static void expect_built_in_is_the_fit(const DeviceFit *fit) {
    int64_t figures[FIGURE_COUNT];
    refit(fit, &fit->samples, figures);
    for (size_t i = 0; i < fit->fitted_count; i++) {
        const FigureInfo *info = &FIGURE_INFO[fit->fitted[i]];
        int64_t fitted = figures[fit->fitted[i]];
        const char *result =
            kept_printf("%s: %s fits as %s, from %u times", fit->device, info->key,
                        quantity_text(info->quantity, fitted).text, fit->samples.count);
        cr_expect(llabs(figures_of(fit->device)[fit->fitted[i]] - fitted) <= fitted / 50 + 1, "%s",
                  result);
        if (getenv("ACLSIM_VERBOSE")) {
            puts(result);
        }
    }
}

Test(collective_fit, predicts_times_that_were_left_out) {
    DeviceFit fits[] = {
        {"atlas-a3",
         {FIGURE_LINK_BANDWIDTH, FIGURE_REDUCE_SLOWDOWN, FIGURE_AICPU_STEP, FIGURE_AICPU_LEAST,
          FIGURE_AIV_STEP, FIGURE_AIV_SLOWDOWN},
         6},
        {"atlas-a2", {FIGURE_LINK_BANDWIDTH, FIGURE_LINK_STEP}, 2},
        {"atlas-910"},
    };
    add_published(figures_of("atlas-a3"), "A3", &fits[0].samples);
    add_aiv_table(figures_of("atlas-a3"), &fits[0].samples);
    add_published(figures_of("atlas-a2"), "910B", &fits[1].samples);
    add_small_all_reduces(figures_of("atlas-a2"), &fits[1].samples);
    add_capture(figures_of("atlas-a2"), "profiles/ddp-a2-text-level2", &fits[1].samples);
    add_capture(figures_of("atlas-910"), "profiles/ddp-910-text-level1", &fits[2].samples);
    Numbers ratios = {0};
    for (size_t i = 0; i < COUNT_OF(fits); i++) {
        expect_built_in_is_the_fit(&fits[i]);
        leave_each_out(&fits[i], &ratios);
        vec_free(&fits[i].samples);
    }
    Numbers errors = {0};
    Spread spread = collective_spread(&(CollectiveShape){0});
    uint32_t within_spread = 0;
    uint32_t far_off = 0;
    vec_each (i, &ratios) {
        double ratio = (double)ratios.items[i] / 1000;
        vec_push(&errors, llround(fabs(1 / ratio - 1) * 1000));
        within_spread += ratio >= spread.low && ratio <= spread.high;
        far_off += *vec_last(&errors) > 400;
    }
    if (getenv("ACLSIM_VERBOSE")) {
        printf("%u times: median error %.1f%%, worst %.1f%%, %u above 40%%, %u within the spread\n",
               errors.count, (double)numbers_median(&errors) / 10,
               (double)numbers_quantile(&errors, 1000) / 10, far_off, within_spread);
    }
    cr_expect(errors.count >= 79);
    cr_expect(numbers_median(&errors) <= 120);
    /* docs/accuracy.md says which four these are, and why. */
    cr_expect(far_off <= 4, "%u", far_off);
    cr_expect(within_spread >= errors.count * 4 / 5);
    vec_free(&errors);
    vec_free(&ratios);
}

/* The ranked table: a row a variant, then what each did and what its result rests on. */
#include "model/base/names.h"
#include "model/base/units.h"
#include "sim/analysis/critical_path.h"
#include "tools/render/ranking.h"

#include <stdio.h>

enum { NAME_COLUMN_LIMIT = 56, BROKEN_ROW_LIMIT = 5, FINDING_LIMIT = 3 };

typedef struct {
    const RunResult *result;
    uint32_t place;
} RankingRow;

typedef struct {
    const Ranking *ranking;
    RankingStyle style;
    VEC(RankingRow) rows;
    Names assumptions; /* numbered as they first come up */
    uint32_t assumption_count;
    int name_columns;
    Text *text;
} RankingTable;

/* The broken come last, and a few of them show however long the table is. */
static void choose_rows(RankingTable *table) {
    Ids order = ranking_order(table->ranking);
    uint32_t broken = 0;
    table->name_columns = string_columns("baseline");
    vec_each (i, &order) {
        const RunResult *result = &table->ranking->variants.items[order.items[i]];
        bool shown = table->rows.count < table->style.most_rows ||
                     (result->effect == EFFECT_BROKEN && broken < BROKEN_ROW_LIMIT);
        if (table->style.gains_only) {
            shown &= result->effect == EFFECT_FASTER || result->effect == EFFECT_FIXED;
        }
        if (shown) {
            RankingRow row = {result, table->style.gains_only ? table->rows.count + 1 : i + 1};
            vec_push(&table->rows, row);
            broken += result->effect == EFFECT_BROKEN;
            int columns = string_columns(result->name);
            table->name_columns =
                (int)min64(max64(table->name_columns, columns), NAME_COLUMN_LIMIT);
        }
    }
    vec_free(&order);
}

/* Lists all of the run's findings, or only those that its edits brought in. What is not modelled is
 * never left out, since every row may rest on it. */
static void write_findings(Text *text, const RunResult *result, bool introduced) {
    const char *lead = introduced ? "  " : "";
    size_t shown = 0;
    for (uint32_t i = 0; i < (introduced ? result->introduced.count : result->findings.count);
         i++) {
        const Finding *finding =
            &result->findings.items[introduced ? result->introduced.items[i] : i];
        Severity severity = finding_severity(finding->kind);
        if (severity == SEVERITY_NOTE ||
            (finding->kind != FINDING_UNMODELLED && shown++ >= FINDING_LIMIT)) {
            continue;
        }
        Text line = {0};
        if (finding->place.line) {
            text_printf(&line, "%s:%u: ", finding->place.file ? finding->place.file : "",
                        finding->place.line);
        }
        text_printf(&line, "%s: %s [%s]", SEVERITY_WORDS[severity], finding->message,
                    FINDING_KIND_WORDS[finding->kind]);
        text_add(text, lead);
        text_add_visible(text, text_string(&line));
        text_add_char(text, '\n');
        text_free(&line);
    }
    if (shown > FINDING_LIMIT) {
        text_printf(text, "%sand %zu more; --json lists them\n", lead, shown - FINDING_LIMIT);
    }
}

static void write_head(const RankingTable *table) {
    Text *text = table->text;
    const RunResult *baseline = &table->ranking->baseline;
    text_add(text, "Baseline on ");
    text_add_visible(text, baseline->device);
    text_add(text, ". ");
    text_add_visible(text, baseline->verdict);
    text_add_char(text, '\n');
    if (baseline->has_replay_error || baseline->noise_ns) {
        text_printf(text, "%s is off by %s (%s), so a change of that size is noise.\n",
                    baseline->has_replay_error ? "Its replay" : "It was edited from a replay that",
                    duration_text(baseline->noise_ns).text,
                    percent_text(baseline->noise_ns, baseline->makespan_ns).text);
        if (baseline->has_replay_error && baseline->share_ns[SHARE_STALL]) {
            text_printf(text,
                        "%s of its time is assisted by delays that the capture does not explain.\n",
                        percent_text(baseline->share_ns[SHARE_STALL], baseline->makespan_ns).text);
        }
    } else {
        text_add(text,
                 "The input has no times measured on this device to hold the replay against.\n");
    }
    write_findings(text, baseline, false);
    text_add_char(text, '\n');
}

/* "device: compute 81%". */
static void write_bound(Text *text, const RunResult *result) {
    Share leading = 0;
    for (Share share = 0; share < SHARE_COUNT; share++) {
        if (result->share_ns[share] > result->share_ns[leading]) {
            leading = share;
        }
    }
    if (result->hangs || !result->share_ns[leading]) {
        text_add(text, "-");
    } else {
        text_printf(text, "%s %s", SHARE_LABELS[leading],
                    percent_text(result->share_ns[leading], result->makespan_ns).text);
    }
}

static void write_remarks(RankingTable *table, const RunResult *result, Text *text) {
    /* The head of the table has already stated the part of a range that is noise. */
    MakespanRange range = result->range;
    bool is_estimate =
        !result->hangs && range.high_ns - range.low_ns > 2 * table->ranking->baseline.noise_ns;
    if (is_estimate) {
        bool is_within = result->effect == EFFECT_NOISE || result->effect == EFFECT_SAME;
        text_printf(text, "  %s %s to %s", is_within ? "within its range," : "range",
                    duration_text(range.low_ns).text, duration_text(range.high_ns).text);
    }
    if (result->effect == EFFECT_NOISE && !is_estimate) {
        text_add(text, "  within the noise");
    } else if (result->effect == EFFECT_FIXED) {
        text_add(text, "  no longer hangs");
    } else if (result->effect == EFFECT_BROKEN && result->introduced.count) {
        text_printf(text, "  BROKEN: %s",
                    FINDING_KIND_WORDS[result->findings.items[result->introduced.items[0]].kind]);
    } else if (result->effect == EFFECT_BROKEN) {
        text_add(text, "  still hangs");
    }
    text_add(text, result->samples && !result->hangs ? "  speed-up per sample" : "");
    text_add(text, result->capped_ns ? "  capped" : "");
    text_add(text, result->unmodelled.count ? "  not all modelled" : "");
    vec_each (i, &result->assumptions) {
        Name number = names_add(&table->assumptions, result->assumptions.items[i]);
        table->assumption_count = (uint32_t)max64(table->assumption_count, number);
        text_printf(text, "%s[%u]", i ? "" : "  ", number);
    }
}

static const char *colour_of(VariantEffect effect) {
    if (effect == EFFECT_FASTER || effect == EFFECT_FIXED) {
        return "\033[32m";
    }
    return effect == EFFECT_BROKEN ? "\033[31m" : "";
}

static void write_row(RankingTable *table, const RankingRow *row) {
    Text *text = table->text;
    int64_t before_ns = table->ranking->baseline.makespan_ns;
    int64_t makespan_ns = row->result->makespan_ns;
    char place[16] = "";
    char change[48] = "";
    char speedup[48] = "";
    if (row->place && row->result->effect != EFFECT_BROKEN) {
        snprintf(place, sizeof place, "%u", row->place);
    }
    if (row->place && !row->result->hangs && !table->ranking->baseline.hangs) {
        snprintf(change, sizeof change, "%s%s", makespan_ns < before_ns ? "-" : "+",
                 duration_text(llabs(makespan_ns - before_ns)).text);
        snprintf(speedup, sizeof speedup, "%.3fx",
                 (double)before_ns /
                     (double)max64(result_comparable_ns(row->result, makespan_ns), 1));
    }
    /* The edit may have had no effect only because what it would change is not modelled. */
    if (string_equal(speedup, "1.000x") &&
        findings_find(&row->result->findings, FINDING_UNMODELLED)) {
        snprintf(speedup, sizeof speedup, "unsure");
    }
    const char *colour = table->style.colour ? colour_of(row->result->effect) : "";
    text_printf(text, "%s%4s  ", colour, place);
    text_add_column(text, row->place ? row->result->name : "baseline", table->name_columns);
    text_printf(text, " %10s %11s %9s",
                row->result->hangs ? "hangs" : duration_text(makespan_ns).text,
                *change && makespan_ns == before_ns ? "none" : change, makespan_ns ? speedup : "");
    if (table->ranking->baseline.step_ns) {
        text_printf(text, " %10s",
                    row->result->step_ns ? duration_text(row->result->step_ns).text : "-");
    }
    text_add(text, "  ");
    Text bound = {0};
    Text remarks = {0};
    write_bound(&bound, row->result);
    write_remarks(table, row->result, &remarks);
    text_printf(text, "%-*s%s%s\n", remarks.length ? 18 : 0, text_string(&bound),
                text_string(&remarks), *colour ? "\033[0m" : "");
    text_free(&bound);
    text_free(&remarks);
}

static void write_rows(RankingTable *table) {
    const Ranking *ranking = table->ranking;
    Text *text = table->text;
    text_printf(text, "%4s  %-*s %10s %11s %9s%s  %s\n", "", table->name_columns, "variant",
                "makespan", "change", "speed-up", ranking->baseline.step_ns ? "   per step" : "",
                "bound by");
    write_row(table, &(RankingRow){&ranking->baseline, 0});
    vec_each (i, &table->rows) {
        write_row(table, &table->rows.items[i]);
    }
    uint32_t hidden = ranking->variants.count - table->rows.count;
    uint32_t broken = 0;
    uint32_t capped = 0;
    vec_each (i, &ranking->variants) {
        capped += ranking->variants.items[i].capped_ns > 0;
        broken += ranking->variants.items[i].effect == EFFECT_BROKEN;
    }
    if (hidden && table->style.gains_only) {
        text_printf(text,
                    "%s other change%s ranked lower, gained nothing or could not be modelled; "
                    "--json says which.\n",
                    count_text(hidden).text, plural(hidden));
    } else if (hidden) {
        text_printf(text, "%s more not shown; --top N or --json has them.",
                    count_text(hidden).text);
        text_printf(text, broken ? " In all, %s broke the program.\n" : "\n",
                    count_text(broken).text);
    }
    if (capped) {
        text_printf(text,
                    "The gain of %s change%s is capped: ranks outside the capture stay as late as "
                    "they were, so time saved becomes waiting.\n",
                    count_text(capped).text, plural(capped));
    }
    if (ranking->variants.count < ranking->study_size) {
        text_printf(text, "This is %s of the study's %s variants.\n",
                    count_text(ranking->variants.count).text, count_text(ranking->study_size).text);
    }
}

/* The variants that `ranks` scaled, in the study's order, since more ranks are not meant to be
 * faster. */
static void write_scaling(const RankingTable *table) {
    Text *text = table->text;
    size_t shown = 0;
    vec_each (i, &table->ranking->variants) {
        const RunResult *result = &table->ranking->variants.items[i];
        if (!result->scaling.ranks || result->hangs) {
            continue;
        }
        if (!shown++) {
            text_printf(text, "\n%4s  %-*s %10s %11s %11s\n", "", table->name_columns, "scaled",
                        "ranks", result->step_ns ? "step time" : "run time", "efficiency");
        }
        text_add(text, "      ");
        text_add_column(text, result->name, table->name_columns);
        text_printf(text, " %10s %11s %11s\n", count_text(result->scaling.ranks).text,
                    duration_text(result_pace_ns(result)).text,
                    result->scaling.one_replica_ns
                        ? percent_text(result->scaling.one_replica_ns, result_pace_ns(result)).text
                        : "unknown");
    }
    text_add(text,
             shown ? "Efficiency is one replica's time over that time; each rank keeps its batch.\n"
                   : "");
}

static void write_list(Text *text, const Sentences *sentences, const char *lead) {
    vec_each (i, sentences) {
        text_add(text, lead);
        text_add_visible(text, sentences->items[i]);
        text_add_char(text, '\n');
    }
}

/* Of a sweep, only the best point and the broken ones are described. */
static void write_details(const RankingTable *table) {
    Names sweeps = {0};
    Text *text = table->text;
    vec_each (i, &table->rows) {
        const RunResult *result = table->rows.items[i].result;
        const char *sweep = result->sweep ? result->sweep : "";
        bool seen = *sweep && names_find(&sweeps, sweep) != NONE;
        names_add(&sweeps, sweep);
        if (!result->edits.count ||
            (seen && !result->introduced.count && !result->unmodelled.count)) {
            continue;
        }
        text_add_visible(text, result->name);
        bool one_line = !table->style.gains_only && result->changes.count == 1;
        text_add(text, one_line ? ":" : ":\n");
        if (table->style.gains_only) {
            write_list(text, &result->edits, "  - ");
        }
        write_list(text, &result->changes, one_line ? " " : "  ");
        write_findings(text, result, true);
        vec_each (n, &result->unmodelled) {
            text_add(text, "  warning: ");
            text_add_visible(text, result->unmodelled.items[n]);
            text_printf(text, " [%s]\n", FINDING_KIND_WORDS[FINDING_UNMODELLED]);
        }
    }
    names_free(&sweeps);
}

void ranking_write_text(const Ranking *ranking, RankingStyle style, Text *text) {
    RankingTable table = {ranking, style, .text = text};
    choose_rows(&table);
    write_head(&table);
    write_rows(&table);
    write_scaling(&table);
    text_add(text, table.assumption_count ? "\n" : "");
    for (Name number = 1; number <= table.assumption_count; number++) {
        text_printf(text, "[%u] Assumes that ", number);
        text_add_visible(text, names_text(&table.assumptions, number));
        text_add(text, ".\n");
    }
    text_add(text, table.rows.count ? "\n" : "");
    write_details(&table);
    vec_free(&table.rows);
    names_free(&table.assumptions);
}

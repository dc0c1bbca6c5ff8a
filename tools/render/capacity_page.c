/* Latency is on a logarithmic axis, as it rises steeply near the most load. */
#include "tools/render/capacity.h"

#include <math.h>

enum { PLOT_LEFT = 80, PLOT_RIGHT = 940, PLOT_TOP = 20, PLOT_BOTTOM = 400, RATE_TICKS = 8 };

static const char *const COLOURS[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#7a5195", "#555555"};

typedef struct {
    int64_t rate_step, highest_rate;
    int64_t lowest_ns, highest_ns;
} PlotAxes;

/* The next of 1, 2, 5, 10, 20 and so on. */
static int64_t next_round(int64_t round) {
    int64_t decade = 1;
    while (decade <= round / 10) {
        decade *= 10;
    }
    return round / decade == 2 ? 5 * decade : 2 * round;
}

static PlotAxes find_axes(const CapacityStudy *study) {
    int64_t rate = 1;
    int64_t least_ns = study->slo_ns ? study->slo_ns : TIME_LIMIT_NS;
    int64_t most_ns = study->slo_ns;
    vec_each (c, &study->curves) {
        const LoadCurve *curve = &study->curves.items[c];
        vec_each (i, &curve->points) {
            const LoadPoint *point = &curve->points.items[i];
            rate = max64(rate, min64(point->rate, curve->most_rate));
            least_ns = min64(least_ns, point->result.p50_ns);
            most_ns = max64(most_ns, point->is_stable ? point->result.p99_ns : 0);
        }
    }
    PlotAxes axes = {1, 0, 1, 1};
    while (axes.rate_step * RATE_TICKS < rate) {
        axes.rate_step = next_round(axes.rate_step);
    }
    axes.highest_rate = (rate / axes.rate_step + 1) * axes.rate_step;
    while (next_round(axes.lowest_ns) < least_ns) {
        axes.lowest_ns = next_round(axes.lowest_ns);
    }
    for (axes.highest_ns = next_round(axes.lowest_ns); axes.highest_ns < most_ns;) {
        axes.highest_ns = next_round(axes.highest_ns);
    }
    return axes;
}

static double x_of(const PlotAxes *axes, int64_t rate) {
    return PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * (double)rate / (double)axes->highest_rate;
}

static double y_of(const PlotAxes *axes, int64_t ns) {
    double lowest = (double)axes->lowest_ns;
    return PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * log((double)max64(ns, 1) / lowest) /
                             log((double)axes->highest_ns / lowest);
}

static void draw_axes(const CapacityStudy *study, const PlotAxes *axes, Text *text) {
    for (int64_t ns = axes->lowest_ns; ns <= axes->highest_ns; ns = next_round(ns)) {
        text_printf(text,
                    "<path d='M%d %.1fH%d' stroke='#ddd'/><text x='%d' y='%.1f' "
                    "text-anchor='end'>%s</text>\n",
                    PLOT_LEFT, y_of(axes, ns), PLOT_RIGHT, PLOT_LEFT - 8, y_of(axes, ns) + 4,
                    duration_text(ns).text);
    }
    for (int64_t rate = 0; rate <= axes->highest_rate; rate += axes->rate_step) {
        text_printf(text,
                    "<path d='M%.1f %dV%d' stroke='#ddd'/><text x='%.1f' y='%d' "
                    "text-anchor='middle'>%s</text>\n",
                    x_of(axes, rate), PLOT_TOP, PLOT_BOTTOM, x_of(axes, rate), PLOT_BOTTOM + 18,
                    rate_text(rate).text);
    }
    text_printf(text, "<text x='%d' y='%d' text-anchor='middle'>requests offered a second</text>\n",
                (PLOT_LEFT + PLOT_RIGHT) / 2, PLOT_BOTTOM + 38);
    if (study->slo_ns) {
        text_printf(text,
                    "<path d='M%d %.1fH%d' stroke='#b00' stroke-width='2'/><text x='%d' y='%.1f' "
                    "fill='#b00'>limit on %s</text>\n",
                    PLOT_LEFT, y_of(axes, study->slo_ns), PLOT_RIGHT, PLOT_LEFT + 6,
                    y_of(axes, study->slo_ns) - 6, LATENCY_WORDS[study->slo_measure]);
    }
}

static void draw_line(const LoadCurve *curve, const PlotAxes *axes, bool is_p99, Text *text) {
    text_printf(text, "<polyline fill='none' %s points='",
                is_p99 ? "stroke-width='2'" : "stroke-dasharray='4 4'");
    for (uint32_t i = 0; i < curve->points.count && curve->points.items[i].is_stable; i++) {
        const LoadPoint *point = &curve->points.items[i];
        text_printf(text, "%.1f,%.1f ", x_of(axes, point->rate),
                    y_of(axes, is_p99 ? point->result.p99_ns : point->result.p50_ns));
    }
    text_add(text, "'/>\n");
}

static void draw_curve(const LoadCurve *curve, const PlotAxes *axes, const char *colour,
                       Text *text) {
    text_printf(text, "<g stroke='%s' fill='%s'><title>", colour, colour);
    capacity_write_setting(curve->setting, text);
    text_add(text, "</title>\n");
    draw_line(curve, axes, true, text);
    draw_line(curve, axes, false, text);
    vec_each (i, &curve->points) {
        const LoadPoint *point = &curve->points.items[i];
        if (point->is_stable) {
            text_printf(text, "<circle cx='%.1f' cy='%.1f' r='3'/>", x_of(axes, point->rate),
                        y_of(axes, point->result.p99_ns));
        }
    }
    if (curve->most_rate <= axes->highest_rate) {
        text_printf(text, "<path d='M%.1f %dl-6 -12h12z'/>", x_of(axes, curve->most_rate),
                    PLOT_BOTTOM);
    }
    text_add(text, "</g>\n");
}

void capacity_write_page(const CapacityStudy *study, Text *text) {
    PlotAxes axes = find_axes(study);
    text_add(
        text,
        "<html lang='en'><meta charset='utf-8'><title>aclsim capacity</title>\n"
        "<style>body{font:14px sans-serif;max-width:980px;margin:16px "
        "auto;color:#222;background:#fff}"
        "svg{font-size:12px}ul{columns:3;list-style:none;padding:0}pre{overflow-x:auto}</style>\n"
        "<h2>Latency against load</h2>\n"
        "<p>Solid lines are p99 and dashed lines p50. A triangle marks the most that a setting "
        "serves: beyond it, the queue grows without bound.</p>\n"
        "<svg viewBox='0 0 980 450' role='img' aria-label='Latency against load'>\n");
    draw_axes(study, &axes, text);
    vec_each (c, &study->curves) {
        draw_curve(&study->curves.items[c], &axes, COLOURS[c % COUNT_OF(COLOURS)], text);
    }
    text_add(text, "</svg>\n<ul>");
    vec_each (c, &study->curves) {
        text_printf(text, "<li><span style='color:%s'>&#9632;</span> ",
                    COLOURS[c % COUNT_OF(COLOURS)]);
        capacity_write_setting(study->curves.items[c].setting, text);
    }
    Text table = {0};
    capacity_write_text(study, &table);
    /* As in the report, the user's text goes in as JSON and is never read as markup. */
    text_add(text, "</ul>\n<pre></pre>\n<script>document.querySelector('pre').textContent = ");
    text_add_json(text, text_string(&table));
    text_add(text, "</script>\n");
    text_free(&table);
}

/* Draws speedup against threads as SVG. */
#include "cli/commands/scale.h"

#include <utf8proc.h>

enum { WIDTH = 680, LEFT = 64, RIGHT = 648, TOP = 72, BOTTOM = 392, LEGEND = 462, LINE = 22 };
enum { MOST_LABEL_LETTERS = 76, LEAST_TICK_GAP = 26 };

/* Okabe and Ito's colours, which colour-blind readers can tell apart. */
static const char *const COLOURS[STANDARD_WORKLOADS] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                        "#e69f00"};
static const char IDEAL[] = "stroke='#777' stroke-width='1.5' stroke-dasharray='6 5'";

typedef struct axes {
    double first_threads, last_threads, most_speedup, speedup_step;
} axes;

static double x_of(const axes *axes, double threads) {
    double span = axes->last_threads - axes->first_threads;
    return LEFT + (RIGHT - LEFT) * (span > 0 ? (threads - axes->first_threads) / span : 0.5);
}

static double y_of(const axes *axes, double speedup) {
    return BOTTOM - (BOTTOM - TOP) * speedup / axes->most_speedup;
}

static axes fit_axes(const scale_series *series, size_t count) {
    axes axes = {series->points[0].threads, series->points[series->count - 1].threads, 0, 0.25};
    double highest = axes.last_threads / axes.first_threads;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < series[i].count; j++)
            if (series[i].points[j].speedup > highest) highest = series[i].points[j].speedup;
    while (highest > 8 * axes.speedup_step) axes.speedup_step *= 2;
    while (axes.most_speedup < highest) axes.most_speedup += axes.speedup_step;
    return axes;
}

/* XML allows neither control characters nor bytes that are not UTF-8. */
static void add_label(text *svg, const char *label) {
    for (unsigned letters = 0; *label && letters < MOST_LABEL_LETTERS; letters++) {
        utf8proc_int32_t letter;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)label, -1, &letter);
        bool allowed = letter >= ' ' && letter != 0xFFFE && letter != 0xFFFF;
        if (allowed && letter != '<' && letter != '>' && letter != '&')
            text_add_bytes(svg, label, (size_t)length);
        else
            text_format(svg, "&#%d;", allowed ? letter : 0xFFFD);
        label += length > 0 ? length : 1;
    }
    if (*label) text_add(svg, "...");
}

static void add_axes(text *svg, const axes *axes, const scale_series *series) {
    for (unsigned tick = 0; tick * axes->speedup_step <= axes->most_speedup; tick++) {
        double speedup = tick * axes->speedup_step, y = y_of(axes, speedup);
        text_format(svg,
                    "<path d='M%d %.1fH%d' stroke='%s'/>"
                    "<text x='%d' y='%.1f' text-anchor='end'>%g</text>\n",
                    LEFT, y, RIGHT, tick ? "#e4e4e4" : "#444", LEFT - 10, y + 4, speedup);
    }
    double labelled = 0;
    for (size_t i = 0; i < series->count; i++) {
        double x = x_of(axes, series->points[i].threads);
        text_format(svg, "<path d='M%.1f %dv5' stroke='#444'/>\n", x, BOTTOM);
        if (x - labelled < LEAST_TICK_GAP) continue;
        text_format(svg, "<text x='%.1f' y='%d' text-anchor='middle'>%u</text>\n", x, BOTTOM + 20,
                    series->points[i].threads);
        labelled = x;
    }
    text_format(
        svg,
        "<text x='%d' y='%d' text-anchor='middle'>threads</text>\n"
        "<text transform='translate(18 %d) rotate(-90)' text-anchor='middle'>speedup</text>\n"
        "<path d='M%.1f %.1fL%.1f %.1f' %s/>\n",
        (LEFT + RIGHT) / 2, BOTTOM + 40, (TOP + BOTTOM) / 2, x_of(axes, axes->first_threads),
        y_of(axes, 1), x_of(axes, axes->last_threads),
        y_of(axes, axes->last_threads / axes->first_threads), IDEAL);
}

static void add_curve(text *svg, const axes *axes, const scale_series *series, const char *colour) {
    text_format(svg, "<polyline fill='none' stroke='%s' stroke-width='2' points='", colour);
    for (const scale_point *point = series->points; point < series->points + series->count; point++)
        text_format(svg, "%.1f,%.1f ", x_of(axes, point->threads), y_of(axes, point->speedup));
    text_add(svg, "'/>\n");
    for (const scale_point *point = series->points; point < series->points + series->count; point++)
        text_format(svg, "<circle cx='%.1f' cy='%.1f' r='4' fill='%s'/>\n",
                    x_of(axes, point->threads), y_of(axes, point->speedup), colour);
}

void scale_add_plot(text *svg, scale_series *series, size_t count, const scale_setting *setting) {
    axes axes = fit_axes(series, count);
    int y = LEGEND, height = LEGEND + LINE * ((int)count + 1);
    text_format(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='sans-serif' font-size='13' fill='#222'>\n"
        "<rect width='100%%' height='100%%' fill='white'/>\n"
        "<text x='%d' y='28' font-size='17' font-weight='bold'>Speedup over %u thread%s"
        "</text>\n<text x='%d' y='48' fill='#555'>",
        WIDTH, height, WIDTH, height, LEFT, series->points[0].threads,
        series->points[0].threads == 1 ? "" : "s", LEFT);
    add_label(svg, setting->cpu);
    text_format(svg, ", %u CPU%s, %s kernel</text>\n", setting->cpus, setting->cpus == 1 ? "" : "s",
                setting->kernel);
    add_axes(svg, &axes, series);
    text_format(svg, "<path d='M%d %dh28' %s/><text x='%d' y='%d'>ideal</text>\n", LEFT, y, IDEAL,
                LEFT + 38, y + 4);
    for (size_t i = 0; i < count; i++) {
        y += LINE;
        add_curve(svg, &axes, &series[i], COLOURS[i]);
        text_format(svg, "<path d='M%d %dh28' stroke='%s' stroke-width='3'/><text x='%d' y='%d'>",
                    LEFT, y, COLOURS[i], LEFT + 38, y + 4);
        add_label(svg, text_string(&series[i].name));
        text_add(svg, "</text>\n");
    }
    text_add(svg, "</svg>\n");
}

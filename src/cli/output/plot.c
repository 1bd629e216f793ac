#include "cli/output/plot.h"

#include "cli/output/save.h"

#include <math.h>
#include <utf8proc.h>

enum { WIDTH = 680, LEFT = 78, RIGHT = 656, FRAME_HEIGHT = 340, LINE = 20, NOTE_LINE = 16 };
enum { LETTER_WIDTH = 7, SAMPLE_WIDTH = 38, MOST_LABEL_LETTERS = 74, MOST_NOTE_LETTERS = 92 };
enum { MOST_TICKS = 32 };

/* Okabe and Ito's colours, which colour-blind readers can tell apart. The markers serve in print.
 */
static const char *const COLOURS[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000"};
static const char *const MARKERS[] = {"m-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0-6.8 0z",
                                      "m-3-3h6v6h-6z",
                                      "m0-4.4l4 7h-8z",
                                      "m0-4.3l4.3 4.3l-4.3 4.3l-4.3-4.3z",
                                      "m0 4.4l4-7h-8z",
                                      "m4.4 0l-7 4v-8z"};

/* An axis that has been fitted to the data. On a log axis, its ends are logarithms. */
typedef struct scale {
    bool is_log;
    double least, most;
    double first_pixel, last_pixel;
    double ticks[MOST_TICKS];
    size_t tick_count;
} scale;

static double pixel_of(const scale *scale, double value) {
    if (scale->is_log) value = value > 0 ? log10(value) : scale->least;
    const double share = fmin(fmax((value - scale->least) / (scale->most - scale->least), 0), 1);
    return scale->first_pixel + (scale->last_pixel - scale->first_pixel) * share;
}

static void add_tick(scale *scale, double value) {
    const double at = scale->is_log ? log10(value) : value;
    if (at >= scale->least && at <= scale->most && scale->tick_count < MOST_TICKS)
        scale->ticks[scale->tick_count++] = value;
}

/* Ticks fall on 1, 2 or 5 times a power of ten, or on the multiples of one such. */
static void choose_ticks(scale *scale, bool whole) {
    static const double ROUND[] = {1, 2, 5, 10};
    const double span = scale->most - scale->least;
    if (scale->is_log) {
        for (int power = (int)floor(scale->least); power <= scale->most; power++)
            for (size_t i = 0; i < (span > 3 ? 1 : 3); i++)
                add_tick(scale, ROUND[i] * pow(10, power));
        return;
    }
    const double least_step = span / 9, unit = pow(10, floor(log10(least_step)));
    size_t round = 0;
    while (round + 1 < COUNT_OF(ROUND) && ROUND[round] * unit < least_step) round++;
    const double step = fmax(ROUND[round] * unit, whole), first = floor(scale->least / step);
    for (unsigned i = 0; i < MOST_TICKS; i++) add_tick(scale, (first + i) * step);
}

static scale fit(const plot *plot, bool is_x, double first_pixel, double last_pixel) {
    const plot_axis *axis = is_x ? &plot->x : &plot->y;
    double least = NAN, most = NAN, least_positive = NAN, least_value = NAN;
    for (const plot_curve *curve = plot->curves; curve < plot->curves + plot->count; curve++) {
        for (size_t i = 0; i < curve->count; i++) {
            const plot_point *point = &curve->points[i];
            const bool has_bar = !is_x && point->low < point->high;
            const double value = is_x ? point->x : point->y, low = has_bar ? point->low : value;
            least_value = fmin(least_value, value);
            least = fmin(least, low);
            least_positive = fmin(least_positive, low > 0 ? low : value);
            most = fmax(most, has_bar ? point->high : value);
        }
    }
    if (isnan(least)) {
        least = 0;
        most = 1;
    }
    scale scale = {.is_log = axis->may_be_log && least_value > 0 && most > 6 * least_value,
                   .first_pixel = first_pixel,
                   .last_pixel = last_pixel};
    if (scale.is_log) {
        least = log10(least_positive);
        most = log10(most);
    } else if (axis->from_zero) {
        least = 0;
    }
    const double margin = most > least ? (most - least) / 25 : most > 0 ? most / 10 : 1;
    scale.least = axis->from_zero && !scale.is_log ? 0 : least - margin;
    scale.most = most + margin;
    choose_ticks(&scale, axis->whole_ticks);
    return scale;
}

/* XML allows neither control characters nor bytes that are not UTF-8. */
static void add_words(text *svg, const char *words, unsigned most_letters) {
    for (unsigned letters = 0; *words && letters < most_letters; letters++) {
        utf8proc_int32_t letter;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)words, -1, &letter);
        bool allowed = letter >= ' ' && letter != 0xFFFE && letter != 0xFFFF;
        if (allowed && letter != '<' && letter != '>' && letter != '&')
            text_add_bytes(svg, words, (size_t)length);
        else
            text_format(svg, "&#%d;", allowed ? letter : 0xFFFD);
        words += length > 0 ? length : 1;
    }
    text_add(svg, *words ? "...</text>\n" : "</text>\n");
}

static void add_tick_label(text *svg, const scale *scale, double tick) {
    const double first = scale->ticks[0], last = scale->ticks[scale->tick_count - 1];
    if (tick > 0 && last >= 1e6) {
        const double power = floor(log10(scale->is_log ? tick : last) + 1e-9);
        const double factor = tick / pow(10, power);
        if (!scale->is_log || factor > 1.5) text_format(svg, "%.7g&#215;", factor);
        text_format(svg, "10<tspan dy='-5' font-size='10'>%.0f</tspan></text>\n", power);
        return;
    }
    const double step = scale->is_log ? tick : scale->tick_count > 1 ? scale->ticks[1] - first : 1;
    text_format(svg, "%.*f</text>\n", (int)fmax(-floor(log10(step) + 1e-3), 0), tick);
}

static void add_axes(text *svg, const plot *plot, const scale *x, const scale *y) {
    const double top = y->last_pixel, bottom = y->first_pixel;
    for (size_t i = 0; i < y->tick_count; i++) {
        const double at = pixel_of(y, y->ticks[i]);
        text_format(svg,
                    "<path d='M%d %.1fH%d' stroke='#e8e8e8'/><path d='M%d %.1fh-5' stroke='#222'/>"
                    "<text x='%d' y='%.1f' text-anchor='end'>",
                    LEFT, at, RIGHT, LEFT, at, LEFT - 9, at + 4.5);
        add_tick_label(svg, y, y->ticks[i]);
    }
    for (size_t i = 0; i < x->tick_count; i++) {
        const double at = pixel_of(x, x->ticks[i]);
        text_format(svg,
                    "<path d='M%.1f %.1fV%.1f' stroke='#e8e8e8'/><path d='M%.1f %.1fv5' "
                    "stroke='#222'/><text x='%.1f' y='%.1f' text-anchor='middle'>",
                    at, top, bottom, at, bottom, at, bottom + 21);
        add_tick_label(svg, x, x->ticks[i]);
    }
    text_format(svg,
                "<path d='M%d %.1fH%dV%.1fH%dz' fill='none' stroke='#222'/>\n"
                "<text x='%d' y='%.1f' text-anchor='middle' font-size='14'>",
                LEFT, top, RIGHT, bottom, LEFT, (LEFT + RIGHT) / 2, bottom + 43);
    add_words(svg, plot->x.label, MOST_LABEL_LETTERS);
    text_format(svg,
                "<text transform='translate(20 %.1f) rotate(-90)' text-anchor='middle' "
                "font-size='14'>",
                (top + bottom) / 2);
    add_words(svg, plot->y.label, MOST_LABEL_LETTERS);
}

static const char *colour_of(const plot_curve *curve) {
    return curve->style == PLOT_GREY ? "#777777" : COLOURS[curve->style % COUNT_OF(COLOURS)];
}

/* The caller adds the points, and closes the element. */
static void begin_line(text *svg, const plot_curve *curve) {
    static const char *const DASHES[] = {
        [PLOT_SOLID] = "none", [PLOT_DASHED] = "6 4", [PLOT_DOTTED] = "1.5 3"};
    text_format(svg,
                "<polyline fill='none' stroke='%s' stroke-width='1.5' stroke-linejoin='round' "
                "stroke-dasharray='%s' points='",
                colour_of(curve), DASHES[curve->line]);
}

static void add_marker(text *svg, const plot_curve *curve, const char *class, double x, double y) {
    if (curve->line != PLOT_SOLID) return;
    text_format(svg, "<path class='%s' d='M%.1f %.1f%s' fill='%s'/>\n", class, x, y,
                MARKERS[curve->style % COUNT_OF(MARKERS)], colour_of(curve));
}

static void add_curve(text *svg, const plot_curve *curve, const scale *x, const scale *y) {
    begin_line(svg, curve);
    for (size_t i = 0; i < curve->count; i++)
        if (!isnan(curve->points[i].y))
            text_format(svg, "%.1f,%.1f ", pixel_of(x, curve->points[i].x),
                        pixel_of(y, curve->points[i].y));
    text_add(svg, "'/>\n");
    for (size_t i = 0; i < curve->count; i++) {
        const plot_point *point = &curve->points[i];
        if (isnan(point->y)) continue;
        const double at = pixel_of(x, point->x);
        if (point->low < point->high)
            text_format(svg,
                        "<path class='bar' d='M%.1f %.1fh9m-4.5 0V%.1fm-4.5 0h9' fill='none' "
                        "stroke='%s'/>\n",
                        at - 4.5, pixel_of(y, point->low), pixel_of(y, point->high),
                        colour_of(curve));
        add_marker(svg, curve, "point", at, pixel_of(y, point->y));
    }
}

/* The legend is below the frame, where it hides no data, in as many columns as its labels allow. */
static size_t legend_columns(const plot *plot, size_t *lines) {
    size_t longest = 0, labels = 0;
    for (const plot_curve *curve = plot->curves; curve < plot->curves + plot->count; curve++) {
        if (!curve->label) continue;
        labels++;
        if (strlen(curve->label) > longest) longest = strlen(curve->label);
    }
    size_t columns = (RIGHT - LEFT) / (SAMPLE_WIDTH + LETTER_WIDTH * (longest + 2));
    if (!columns) columns = 1;
    *lines = (labels + columns - 1) / columns;
    return columns;
}

static void add_legend(text *svg, const plot *plot, size_t columns, size_t top) {
    size_t entry = 0;
    for (const plot_curve *curve = plot->curves; curve < plot->curves + plot->count; curve++) {
        if (!curve->label) continue;
        const size_t x = LEFT + entry % columns * (RIGHT - LEFT) / columns;
        const size_t y = top + entry++ / columns * LINE;
        begin_line(svg, curve);
        text_format(svg, "%zu,%zu %zu,%zu'/>", x, y, x + 30, y);
        add_marker(svg, curve, "sample", (double)x + 15, (double)y);
        text_format(svg, "<text x='%zu' y='%zu.5'>", x + SAMPLE_WIDTH, y + 4);
        add_words(svg, curve->label, MOST_LABEL_LETTERS);
    }
}

breadth_status plot_save(const plot *plot, const char *path, breadth_error *error) {
    size_t notes = 0, legend_lines;
    while (notes < COUNT_OF(plot->notes) && plot->notes[notes]) notes++;
    const size_t columns = legend_columns(plot, &legend_lines);
    const size_t top = 40 + NOTE_LINE * notes, bottom = top + FRAME_HEIGHT, legend = bottom + 68;
    const size_t height = legend + LINE * legend_lines;
    const scale x = fit(plot, true, LEFT, RIGHT), y = fit(plot, false, (double)bottom, (double)top);
    text svg = {0};
    text_format(&svg,
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%zu' "
                "viewBox='0 0 %d %zu' font-family='Helvetica, Arial, Liberation Sans, sans-serif' "
                "font-size='13' fill='#222'>\n<rect width='100%%' height='100%%' fill='white'/>\n"
                "<text x='%d' y='25' font-size='16' font-weight='bold'>",
                WIDTH, height, WIDTH, height, LEFT);
    add_words(&svg, plot->title, MOST_LABEL_LETTERS);
    for (size_t i = 0; i < notes; i++) {
        text_format(&svg, "<text x='%d' y='%zu' font-size='11.5' fill='#555'>", LEFT,
                    44 + NOTE_LINE * i);
        add_words(&svg, plot->notes[i], MOST_NOTE_LETTERS);
    }
    add_axes(&svg, plot, &x, &y);
    for (size_t i = 0; i < plot->count; i++) add_curve(&svg, &plot->curves[i], &x, &y);
    add_legend(&svg, plot, columns, legend);
    text_add(&svg, "</svg>\n");
    const breadth_status status = save_text(path, &svg, error);
    text_free(&svg);
    return status;
}

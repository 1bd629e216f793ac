/* Draws curves with error bars, as SVG. */
#ifndef BREADTH_CLI_OUTPUT_PLOT_H
#define BREADTH_CLI_OUTPUT_PLOT_H

#include <breadth/base.h>

/* One whose y is NAN is left out. It has a bar if `low` is below `high`. */
typedef struct plot_point {
    double x, y, low, high;
} plot_point;

/* Only solid curves have markers. */
typedef enum plot_line { PLOT_SOLID, PLOT_DASHED, PLOT_DOTTED } plot_line;

/* The style of a curve that is there only for comparison. */
#define PLOT_GREY SIZE_MAX

typedef struct plot_curve {
    const char *label; /* NULL leaves it out of the legend */
    size_t style;      /* from 0: chooses a colour and a marker */
    plot_line line;
    const plot_point *points; /* from left to right */
    size_t count;
} plot_curve;

typedef struct plot_axis {
    const char *label;
    bool may_be_log; /* if its values are positive and far apart */
    bool from_zero, whole_ticks;
} plot_axis;

typedef struct plot {
    const char *title, *notes[3]; /* a line each, or NULL */
    plot_axis x, y;
    const plot_curve *curves;
    size_t count;
} plot;

breadth_status plot_save(const plot *plot, const char *path, breadth_error *error);

#endif

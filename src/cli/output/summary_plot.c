/* If the specs have several densities, there is a curve along those for each kind and size.
 * Otherwise there is a curve along the sizes for each kind. */
#include "cli/output/summary_plot.h"

#include "cli/output/console.h"
#include "cli/output/plot.h"
#include "cli/support/status.h"

#include <breadth/generate.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct sample {
    breadth_shape shape;
    double density; /* NAN if the kind has none */
    char label[96];
    size_t curve; /* the first spec that has this label */
    plot_point point;
} sample;

typedef struct study {
    const request *request;
    sample *samples;
    size_t count;
    bool by_density, all_square; /* or cubic */
    uint64_t fewest_runs, most_runs;
} study;

/* To nine places, it is the decimal that was written. */
double density_written(const char *spec) {
    double density;
    breadth_grid_spec_density(spec, &density, NULL);
    return density < 0 ? (double)NAN : round(density * 1e9) / 1e9;
}

/* The specs have all been checked. */
static void read_specs(study *study) {
    double first_density = NAN;
    study->all_square = true;
    for (size_t i = 0; i < study->count; i++) {
        sample *sample = &study->samples[i];
        const char *spec = study->request->input.specs.words[i];
        breadth_grid_spec_shape(spec, &sample->shape, NULL);
        sample->density = density_written(spec);
        if (isnan(first_density)) first_density = sample->density;
        study->by_density |= islessgreater(sample->density, first_density);
        study->all_square &=
            sample->shape.rows == sample->shape.cols &&
            (sample->shape.axes == 2 || sample->shape.layers == sample->shape.rows);
    }
}

typedef enum quantity { CELLS_REACHED, SHARE_FOUND, STEPS, COST, TORTUOSITY } quantity;

static const struct {
    const char *title, *label, *bars;
} QUANTITIES[] = {
    [CELLS_REACHED] = {"Cells reached", "mean cells reached", ""},
    [SHARE_FOUND] = {"Share of grids with a path", "share found",
                     "; bars are 95% Wilson intervals"},
    [STEPS] = {"Length of the shortest path", "mean steps",
               "; bars are one standard deviation, among the paths found"},
    [COST] = {"Length of the shortest path", "mean true length",
              "; bars are one standard deviation, among the paths found"},
    [TORTUOSITY] = {"Geodesic tortuosity", "mean tortuosity",
                    "; bars are one standard deviation, among the grids that are spanned"}};

static quantity quantity_of(const study *study) {
    const search_request *search = &study->request->search;
    if (search->explore) return search->tortuosity ? TORTUOSITY : CELLS_REACHED;
    return study->by_density ? SHARE_FOUND : search->weighted ? COST : STEPS;
}

static void place_sample(study *study, size_t index, const totals *totals) {
    sample *sample = &study->samples[index];
    const char *spec = study->request->input.specs.words[index];
    const int kind = (int)strcspn(spec, ":");
    const breadth_shape shape = sample->shape;
    char layers[32] = "";
    if (shape.axes == 3) snprintf(layers, sizeof layers, "%" PRIu64 " × ", shape.layers);
    if (study->by_density)
        snprintf(sample->label, sizeof sample->label, "%.*s, %s%" PRIu64 " × %" PRIu64, kind, spec,
                 layers, shape.rows, shape.cols);
    else if (isnan(sample->density))
        snprintf(sample->label, sizeof sample->label, "%.*s", kind, spec);
    else
        snprintf(sample->label, sizeof sample->label, "%.*s, density %.9g", kind, spec,
                 sample->density);
    while (strcmp(study->samples[sample->curve].label, sample->label) != 0) sample->curve++;

    const estimates is = totals_estimate(totals);
    const double x =
        study->by_density
            ? sample->density
            : (double)shape.rows * (study->all_square ? 1 : (double)(shape.layers * shape.cols));
    const average length = study->request->search.weighted ? is.measure : is.steps;
    if (quantity_of(study) == CELLS_REACHED)
        sample->point = (plot_point){.x = x, .y = is.states.mean};
    else if (quantity_of(study) == SHARE_FOUND)
        sample->point = (plot_point){x, is.share, is.share_low, is.share_high};
    else
        sample->point =
            (plot_point){x, length.mean, length.mean - length.sd, length.mean + length.sd};
    if (isnan(x)) {
        console_warn(study->request->output.quiet, "%s has no density, so the plot leaves it out",
                     spec);
        sample->curve = SIZE_MAX;
    }
    const uint64_t runs = totals->runs - totals->failed;
    if (!index || runs < study->fewest_runs) study->fewest_runs = runs;
    if (runs > study->most_runs) study->most_runs = runs;
}

static int compare_samples(const void *first, const void *second) {
    const sample *a = first, *b = second;
    if (a->curve != b->curve) return a->curve < b->curve ? -1 : 1;
    return (a->point.x > b->point.x) - (a->point.x < b->point.x);
}

static size_t join_curves(study *study, plot_point *points, plot_curve *curves) {
    qsort(study->samples, study->count, sizeof *study->samples, compare_samples);
    size_t count = 0;
    for (size_t i = 0; i < study->count && study->samples[i].curve != SIZE_MAX; i++) {
        const sample *sample = &study->samples[i];
        if (!i || sample->curve != sample[-1].curve) {
            curves[count] = (plot_curve){sample->label, count, PLOT_SOLID, &points[i], 0};
            count++;
        }
        points[i] = sample->point;
        curves[count - 1].count++;
    }
    return count;
}

static void add_ends(text *note, const char *before, const word_list *ends, const char *otherwise) {
    text_add(note, before);
    if (!ends->count) text_add(note, otherwise);
    for (size_t i = 0; i < ends->count; i++)
        text_format(note, "%s%s", i ? " or " : "", ends->words[i]);
}

/* What a reader needs to repeat the study. */
static void describe(const study *study, text *question, text *evidence) {
    const search_request *search = &study->request->search;
    static const int NEIGHBOURS[2][4] = {{4, 8, 8, 8}, {6, 26, 26, 18}};
    if (search->tortuosity) {
        text_format(question, "Along axis %s", search->tortuosity);
    } else if (search->queries) {
        text_format(question, "The queries in %s", search->queries);
    } else {
        add_ends(question, "From ", &search->from, "the top left corner");
        if (!search->explore) add_ends(question, " to ", &search->to, "the bottom right corner");
    }
    text_format(question, ", with %d neighbours",
                NEIGHBOURS[study->samples->shape.axes == 3][search->neighbours]);
    if (search->max_steps != BREADTH_NO_LIMIT)
        text_format(question, ", within %" PRIu64 " steps", search->max_steps);
    if (study->fewest_runs < study->most_runs)
        text_format(evidence, "%" PRIu64 " to ", study->fewest_runs);
    text_format(evidence, "%" PRIu64 " run%s a point%s", study->most_runs,
                study->most_runs == 1 ? "" : "s", QUANTITIES[quantity_of(study)].bars);
}

static breadth_status draw(const study *study, const plot_curve *curves, size_t count,
                           breadth_error *error) {
    const bool explores = study->request->search.explore, by_size = !study->by_density;
    text question = {0}, evidence = {0};
    describe(study, &question, &evidence);
    const plot plot = {.title = QUANTITIES[quantity_of(study)].title,
                       .notes = {text_string(&question), text_string(&evidence)},
                       .x = {!by_size            ? "density of walls"
                             : study->all_square ? "side of the grid (cells)"
                                                 : "size of the grid (cells)",
                             .may_be_log = by_size, .whole_ticks = by_size},
                       .y = {QUANTITIES[quantity_of(study)].label, .may_be_log = by_size,
                             .from_zero = by_size || explores},
                       .curves = curves,
                       .count = count};
    const breadth_status status = question.failed || evidence.failed
                                      ? no_memory(error)
                                      : plot_save(&plot, study->request->output.plot, error);
    text_free(&question);
    text_free(&evidence);
    return status;
}

breadth_status summary_plot(const request *request, const totals *totals, breadth_error *error) {
    const size_t count = request->input.specs.count;
    study study = {request, calloc(count, sizeof(sample)), .count = count};
    plot_point *points = calloc(count, sizeof *points);
    plot_curve *curves = calloc(count, sizeof *curves);
    breadth_status status = study.samples && points && curves ? BREADTH_OK : no_memory(error);
    if (!status) {
        read_specs(&study);
        for (size_t i = 0; i < count; i++) place_sample(&study, i, &totals[i]);
        status = draw(&study, curves, join_curves(&study, points, curves), error);
    }
    free(curves);
    free(points);
    free(study.samples);
    return status;
}

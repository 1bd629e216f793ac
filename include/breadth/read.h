/* Reads problems from files. Part of libbreadth-io.
 *
 * The path "-" is standard input. Any input may be gzipped. Bad input gives BREADTH_INVALID and a
 * message that starts with FILE:LINE, or FILE where there are no lines. So does input that could be
 * read in two ways, and the message then names the setting that chooses. */
#ifndef BREADTH_READ_H
#define BREADTH_READ_H

#include <breadth/breadth.h>
#include <breadth/puzzle.h>

/* Where a ROS map lies in the world, in metres and radians. */
typedef struct breadth_frame {
    double resolution; /* the side of a cell */
    double x, y, yaw;  /* of the map's lower left corner */
    uint64_t rows, cols;
} breadth_frame;

typedef struct breadth_position {
    double x, y;
} breadth_position;

/* False if the position is off the map. */
BREADTH_API bool breadth_frame_cell(const breadth_frame *frame, breadth_position position,
                                    breadth_cell *cell);
BREADTH_API breadth_position breadth_frame_centre(const breadth_frame *frame, breadth_cell cell);

/* How to read an input. NULL stands for the defaults. */
typedef struct breadth_read_options {
    bool invert;          /* mazes: swap open and wall */
    bool ends_given;      /* the caller has all the ends that it needs */
    unsigned threshold;   /* pictures: this grey, from 0 to 255, and lighter is open */
    const char *format;   /* NULL: recognise it by content */
    const char *encoding; /* an iconv name; NULL: UTF-8 */
    /* Text mazes: the legend, each as a string of symbols. NULL: as the form has it. */
    const char *wall_symbols, *open_symbols, *start_symbols, *goal_symbols;
    bool collapse;     /* mazes: merge each run of identical rows, then of identical columns */
    bool ignore_marks; /* pictures: a strongly coloured pixel is open */
    bool start_given;  /* the caller has a start, so a lone word after a file's rules is the goal */
    bool goal_given;   /* the caller has a goal, or needs none */
    /* Queries: the grid's file. A scenario that names another map must have no end on a wall. */
    const char *maze_path;
    bool threshold_given; /* it is meant even if it is the default, so the greys are not doubted */
    bool unknown_is_open; /* ROS maps: cells that are neither free nor occupied */

    bool layers; /* blocks of text, parted by blank lines, are the layers of a volume */
    bool costs;  /* the values are costs, by this rule */
    breadth_cost_rule cost_rule;
    const double *phases; /* just the cells with these values are open */
    size_t phase_count;
    breadth_shape shape;        /* unless its axes are 0: the input is raw, a byte for each cell */
    const breadth_frame *frame; /* queries: they are X,Y positions in this */
} breadth_read_options;

static inline breadth_read_options breadth_read_options_defaults(void) {
    breadth_read_options options;
    memset(&options, 0, sizeof options);
    options.threshold = 128;
    return options;
}

BREADTH_API void breadth_read_options_init(breadth_read_options *options, size_t size);

/* The structs below are allocated by the library. */

typedef struct breadth_maze {
    const breadth_grid *grid;
    /* The ends that the file marks or implies, which may be none. */
    const breadth_cell *starts, *goals;
    size_t start_count, goal_count;
    const char *picture_path;   /* the file that a ROS map's description names, or NULL */
    const breadth_frame *frame; /* a ROS map's, if it has a resolution and an origin; or NULL */
    double cell_size[2];        /* an ESRI grid's, from row to row and column to column, or 0 */
} breadth_maze;

BREADTH_API breadth_status breadth_read_maze(const char *path, const breadth_read_options *how,
                                             const breadth_options *options, breadth_maze **maze,
                                             breadth_error *error);

/* The same picture_path, without reading the picture. Empty for any other file, or one that cannot
 * be read. `size` is at least 1. */
BREADTH_API void breadth_maze_picture_path(const char *path, const breadth_read_options *how,
                                           char *picture_path, size_t size);
/* Whether the maze is a picture with floor all round its outer wall, so that a path may run round
 * the outside. With no ends given, such a margin becomes wall if there are two gaps. */
BREADTH_API bool breadth_maze_has_margin(const breadth_maze *maze);

/* Whether the result's path leaves the bounding box of such a picture's walls. */
BREADTH_API bool breadth_maze_path_uses_margin(const breadth_maze *maze,
                                               const breadth_result *result);
BREADTH_API void breadth_maze_free(breadth_maze *maze);

/* The mazes of a text that holds several, each under a size line or parted by blank lines. */
typedef struct breadth_maze_list {
    const breadth_maze *const *mazes;
    size_t count;
} breadth_maze_list;

BREADTH_API breadth_status breadth_read_maze_cases(const char *path,
                                                   const breadth_read_options *how,
                                                   const breadth_options *options,
                                                   breadth_maze_list **list, breadth_error *error);
BREADTH_API void breadth_maze_list_free(breadth_maze_list *list);

typedef struct breadth_rule_list {
    const breadth_rule *rules;
    size_t count;
    const char *start, *goal; /* NULL if the file gives none */
    bool is_judges_form;      /* a start, a goal and the rules, all as pairs of words */
    bool epsilon_is_empty;    /* the file writes ε for the empty string */
    bool one_is_empty;        /* it writes 1 for it */
    /* A relation gives two rules. The last so many are the relations again, from right to left. If
     * that is half, the first half with BREADTH_RULES_BOTH_WAYS is the same, in less memory. */
    size_t relation_count;
} breadth_rule_list;

BREADTH_API breadth_status breadth_read_rules(const char *path, const breadth_read_options *how,
                                              const breadth_options *options,
                                              breadth_rule_list **list, breadth_error *error);
BREADTH_API void breadth_rule_list_free(breadth_rule_list *list);

typedef struct breadth_word_list {
    const char *const *words;
    size_t count;
    const char *start, *goal; /* NULL if the file gives none */
} breadth_word_list;

BREADTH_API breadth_status breadth_read_words(const char *path, const breadth_read_options *how,
                                              const breadth_options *options,
                                              breadth_word_list **list, breadth_error *error);
BREADTH_API void breadth_word_list_free(breadth_word_list *list);

/* Generators in cycle notation, or a KSolve or twsearch definition: the formats "cycles" and "tws".
 */
BREADTH_API breadth_status breadth_read_puzzle(const char *path, breadth_metric metric,
                                               const breadth_read_options *how,
                                               const breadth_options *options,
                                               breadth_space **space, breadth_error *error);

/* Queries, a FROM TO pair a line. A line with FROM alone is accepted when `exploring`, and its
 * goal is then its start. */
typedef struct breadth_query_list {
    size_t count;
    const breadth_cell *start_cells, *goal_cells;       /* for a grid */
    const char *const *start_texts, *const *goal_texts; /* for strings */
    /* From a scenario, or else NULL: the length that each should have, and its line. */
    const double *lengths;
    const uint64_t *lines;
    breadth_shape shape; /* that the cells are counted in */
} breadth_query_list;

/* With a grid, reads pairs of cells or a Moving AI scenario, and refuses cells outside that grid.
 * With NULL, reads strings. Naming any format makes the commas and quotes among them letters. */
BREADTH_API breadth_status breadth_read_queries(const char *path, const breadth_grid *grid,
                                                bool exploring, const breadth_read_options *how,
                                                const breadth_options *options,
                                                breadth_query_list **list, breadth_error *error);
/* A scenario on its own. The list's shape is one that holds all of its cells. */
BREADTH_API breadth_status breadth_read_scenario(const char *path, const breadth_options *options,
                                                 breadth_query_list **list, breadth_error *error);

BREADTH_API void breadth_query_list_free(breadth_query_list *list);

#endif

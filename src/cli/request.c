/* What the options mean together. */
#include "cli/status.h"
#include "cli/values.h"

#include <stdlib.h>
#include <unistd.h>

static const char *const CONFLICTS[][2] = {
    {"explore", "to"},     {"explore", "path"},   {"explore", "all-paths"},
    {"levels", "to"},      {"levels", "path"},    {"levels", "all-paths"},
    {"distances", "to"},   {"distances", "path"}, {"distances", "all-paths"},
    {"queries", "from"},   {"queries", "to"},     {"queries", "image"},
    {"gen", "files-from"}, {"gen", "format"},     {"gen", "invert"},
    {"gen", "threshold"},  {"resume", "image"},   {"resume", "distances"},
};

bool request_is_batch(const request *request) {
    return request->files.count > 1 || request->files_from || request->seeds.is_range;
}

static breadth_status check_commands(const request *request, breadth_error *error) {
    unsigned commands = request->command | (request->scale ? SCALE : 0);
    for (const option_row *option = OPTIONS; option->name; option++) {
        if (option->commands & commands || !request_has(request, option->name)) continue;
        const command_row *command = COMMANDS;
        while (!(command->bit & commands)) command++;
        return refuse(error, "%s has no option --%s; see breadth %s --help", command->name,
                      option->name, command->name);
    }
    return BREADTH_OK;
}

static breadth_status check_together(const request *request, breadth_error *error) {
    for (size_t i = 0; i < COUNT_OF(CONFLICTS); i++)
        if (request_has(request, CONFLICTS[i][0]) && request_has(request, CONFLICTS[i][1]))
            return refuse(error, "--%s cannot be used with --%s", CONFLICTS[i][0], CONFLICTS[i][1]);
    bool writes_file = request->distances || request->image;
    if (request->spec && request->files.count)
        return refuse(error, "--gen takes the place of a file, so '%s' would not be read",
                      request->files.words[0]);
    if (request->spec && strlen(request->spec) > MOST_SPEC_BYTES)
        return refuse(error, "--gen is past the limit of %d characters", MOST_SPEC_BYTES);
    if (request->repeats > MOST_REPEATS)
        return refuse(error, "--repeats is past the limit of %d", MOST_REPEATS);
    if (!request->spec && request_has(request, "seed")) return refuse(error, "--seed needs --gen");
    if (writes_file && request_is_batch(request))
        return refuse(error, "--distances and --image take one input");
    if (request->distances && request->queries && request->command != MAZE)
        return refuse(error, "only for a maze can --distances be used with --queries");
    if (request->scale && (writes_file || request->resume))
        return refuse(error, "scale cannot be used with --distances, --image or --resume");
    if (request->resume && !(request->json && request->output))
        return refuse(error, "--resume needs --json and -o FILE");
    return BREADTH_OK;
}

static breadth_status read_cells(const char *option, const word_list *list, breadth_cell *cells,
                                 breadth_error *error) {
    for (size_t i = 0; i < list->count; i++)
        if (!value_read_cell(list->words[i], &cells[i]))
            return refuse(error, "--%s takes a cell as ROW,COL, counted from 0, not '%s'", option,
                          list->words[i]);
    return BREADTH_OK;
}

static breadth_status settle_maze(request *request, breadth_error *error) {
    if (request->diagonal)
        request->moves = *request->diagonal ? BREADTH_MOVES_DIAGONAL_CUT : BREADTH_MOVES_DIAGONAL;
    uint64_t rows, cols;
    breadth_status status = read_cells("from", &request->from, request->start_cells, error);
    if (!status) status = read_cells("to", &request->to, request->goal_cells, error);
    if (!status && request->spec)
        status = breadth_grid_spec_size(request->spec, &rows, &cols, error);
    return status;
}

static breadth_status settle_gen(request *request, breadth_error *error) {
    if (request->files.count != 1)
        return refuse(error, "gen takes one SPEC, such as kruskal:101x101");
    if (request->seeds.is_range) return refuse(error, "gen takes one --seed, not a range");
    request->spec = request->files.words[--request->files.count];
    return BREADTH_OK;
}

breadth_status request_settle(request *request, breadth_error *error) {
    breadth_status status = check_commands(request, error);
    if (status) return status;
    if (request->command == GEN) return settle_gen(request, error);
    request->explore |= request->levels || request->distances;
    request->count_states =
        request->count ? strcmp(request->count, "states") == 0 : request->command == MAZE;
    if (request->command == REWRITE && !request_has(request, "max-steps"))
        request->max_steps = DEFAULT_REWRITE_STEPS;
    status = check_together(request, error);
    return !status && request->command == MAZE ? settle_maze(request, error) : status;
}

unsigned request_clamp_threads(const request *request, unsigned threads) {
    unsigned most = threads == 1 || request->machine.stress ? threads : breadth_available_cpus();
    return threads < most ? threads : most;
}

static unsigned default_threads(unsigned neighbours) {
    unsigned threads = breadth_default_threads();
    if (neighbours == 1 || getenv("OMP_NUM_THREADS")) return threads;
    unsigned share = (unsigned)sysconf(_SC_NPROCESSORS_ONLN) / neighbours;
    return share < 1 ? 1 : share < threads ? share : threads;
}

breadth_status request_resolve(request *request, unsigned neighbours, breadth_error *error) {
    static const char *const FLAGS[] = {"wall_symbols",
                                        "--wall",
                                        "open_symbols",
                                        "--open",
                                        "start_symbols",
                                        "--start",
                                        "goal_symbols",
                                        "--goal",
                                        "collapse",
                                        "--collapse",
                                        "ignore_marks",
                                        "--ignore-marks",
                                        "breadth_read_maze_cases",
                                        "--cases",
                                        "max_memory",
                                        "--max-memory",
                                        "timeout_seconds",
                                        "--timeout",
                                        "max_length",
                                        "--max-length",
                                        "starts",
                                        "--from",
                                        "goals",
                                        "--to",
                                        "format",
                                        "--format",
                                        "encoding",
                                        "--encoding",
                                        "threshold",
                                        "--threshold",
                                        "invert",
                                        "--invert",
                                        "distance_bytes",
                                        "--dtype",
                                        "BREADTH_RULES_BOTH_WAYS",
                                        "--both-ways",
                                        "BREADTH_WORDS_IGNORE_CASE",
                                        "--ignore-case",
                                        NULL};
    breadth_options *machine = &request->machine;
    machine->setting_names = FLAGS;
    const char *stress = getenv("BREADTH_STRESS");
    machine->stress = stress && strcmp(stress, "1") == 0;
    unsigned asked = request->scale ? 0 : request->thread_counts.each[0];
    machine->threads = asked ? request_clamp_threads(request, asked) : default_threads(neighbours);
    if (!machine->max_memory) machine->max_memory = breadth_default_memory() / neighbours;
    return breadth_kernel_choose(BREADTH_KERNEL_AUTO, &machine->kernel, error);
}

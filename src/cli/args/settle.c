#include "cli/args/settle.h"

#include "cli/args/options.h"
#include "cli/args/settle_maze.h"
#include "cli/support/status.h"

/* Each of the options on the left, and each of those on the right. */
typedef struct option_pairs {
    const char *left, *right;
} option_pairs;

static const option_pairs CONFLICTS[] = {
    {"explore levels distances edges", "to path all-paths moves"},
    {"queries", "from to scramble image edges checkpoint cases"},
    {"scramble", "from"},
    {"gen",
     "files-from format invert threshold cases wall open start goal collapse ignore-marks unknown"},
    {"resume", "image distances edges"},
    {"csv", "json path all-paths moves levels"},
    {"cases", "image distances"},
    {"gen", "costs layers shape phase world"},
    {"euclidean spacing costs world check tortuosity", "levels max-steps count"},
    {"costs", "phase invert threshold collapse wall open"},
    {"connectivity", "diagonal"},
    {"world", "spacing collapse"},
    {"check", "explore distances summary resume connectivity spacing costs max-cost radius world"},
    {"tortuosity", "from to queries explore path moves costs max-cost"},
};

static const option_pairs NEEDS[] = {
    {"seed", "gen"},        {"reverse", "queries"},
    {"dtype", "distances"}, {"checkpoint-every", "checkpoint"},
    {"classes", "levels"},  {"zero", "costs"},
    {"check", "queries"},
};

/* The first of these options that was given, or NULL. */
static const char *first_given(const request *request, const char *names) {
    for (const option_row *option = OPTIONS; option->name; option++)
        if (request->given[option - OPTIONS] && is_listed(option->name, names)) return option->name;
    return NULL;
}

static breadth_status check_commands(const request *request, breadth_error *error) {
    unsigned commands = request->command | (request->scale ? SCALE : 0);
    for (const option_row *option = OPTIONS; option->name; option++) {
        if (option->commands & commands || !request->given[option - OPTIONS]) continue;
        const command_row *command = COMMANDS;
        while (!(command->bit & commands)) command++;
        return refuse(error, "%s has no option --%s; see breadth %s --help", command->name,
                      option->name, command->name);
    }
    return BREADTH_OK;
}

static breadth_status check_pairs(const request *request, breadth_error *error) {
    for (size_t i = 0; i < COUNT_OF(CONFLICTS); i++) {
        const char *left = first_given(request, CONFLICTS[i].left);
        const char *right = left ? first_given(request, CONFLICTS[i].right) : NULL;
        if (right) return refuse(error, "--%s cannot be used with --%s", left, right);
    }
    for (size_t i = 0; i < COUNT_OF(NEEDS); i++)
        if (option_given(request, NEEDS[i].left) && !option_given(request, NEEDS[i].right))
            return refuse(error, "--%s needs --%s", NEEDS[i].left, NEEDS[i].right);
    return BREADTH_OK;
}

static breadth_status check_inputs(const request *request, breadth_error *error) {
    const input_request *input = &request->input;
    if (input->specs.count && input->files.count)
        return refuse(error, "--gen takes the place of a file, so '%s' would not be read",
                      input->files.words[0]);
    for (size_t i = 0; i < input->specs.count; i++)
        if (strlen(input->specs.words[i]) > MOST_SPEC_BYTES)
            return refuse(error, "--gen is past the limit of %d characters", MOST_SPEC_BYTES);
    if (input->specs.count > UINT64_MAX / input->seeds.count)
        return refuse(error, "--gen and --seed make more inputs than can be counted");
    const char *single = first_given(request, "distances image edges checkpoint");
    if (single && request->output.is_batch) return refuse(error, "--%s takes one input", single);
    return BREADTH_OK;
}

static breadth_status check_outputs(const request *request, breadth_error *error) {
    const output_request *output = &request->output;
    const char *name;
    if (output->distances && request->search.queries && request->command != MAZE)
        return refuse(error, "only for a maze can --distances be used with --queries");
    if (output->resume && !(output->json && output->path))
        return refuse(error, "--resume needs --json and -o FILE");
    if (output->omit_answers && (name = first_given(request, "path all-paths moves levels count")))
        return refuse(error, "--summary would hide --%s; add --json -o FILE to keep the answers",
                      name);
    if (!request->scale && output->plot && !(output->summary && request->input.specs.count))
        return refuse(error, "--plot needs --summary and --gen");
    return BREADTH_OK;
}

static breadth_status check_scale(const request *request, breadth_error *error) {
    const char *name = first_given(request, "distances image edges resume checkpoint summary");
    if (name) return refuse(error, "scale cannot be used with --%s", name);
    if (request->timing.repeats > MOST_REPEATS)
        return refuse(error, "--repeats is past the limit of %d", MOST_REPEATS);
    if (request->timing.weak && request->command &&
        !(request->command == MAZE && request->input.specs.count))
        return refuse(error, "--weak needs maze --gen");
    return BREADTH_OK;
}

static breadth_status settle_gen(input_request *input, breadth_error *error) {
    if (input->files.count != 1)
        return refuse(error, "gen takes one SPEC, such as kruskal:101x101");
    if (input->has_seed_range || input->seeds.count > 1)
        return refuse(error, "gen takes one --seed, not a range or several");
    input->specs.words[input->specs.count++] = input->files.words[--input->files.count];
    return BREADTH_OK;
}

static void fill_implied(request *request) {
    input_request *input = &request->input;
    search_request *search = &request->search;
    output_request *output = &request->output;
    search->explore |= search->levels || output->distances || output->edges || search->tortuosity;

    input->how.start_given = search->from.count || search->tortuosity;
    input->how.goal_given = search->to.count || search->explore;
    input->how.ends_given = search->queries || (input->how.start_given && input->how.goal_given);
    output->count_states =
        output->count ? strcmp(output->count, "states") == 0 : request->command == MAZE;
    output->is_batch = input->files.count > 1 || input->files_from || input->cases ||
                       input->specs.count > 1 || input->has_seed_range || input->seeds.count > 1;
    output->omit_answers =
        output->summary && !(output->json && output->path && strcmp(output->path, "-") != 0);
}

breadth_status request_settle(request *request, breadth_error *error) {
    breadth_status status = check_commands(request, error);
    if (status) return status;
    if (!request->input.seeds.count && !number_list_add(&request->input.seeds, 1, 1))
        return no_memory(error);
    if (request->command == GEN) return settle_gen(&request->input, error);
    fill_implied(request);
    status = check_pairs(request, error);
    if (!status) status = check_inputs(request, error);
    if (!status) status = check_outputs(request, error);
    if (!status && request->scale) status = check_scale(request, error);
    return !status && request->command == MAZE ? settle_maze(request, error) : status;
}

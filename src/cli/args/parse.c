#include "cli/args/parse.h"

#include "cli/args/settle.h"
#include "cli/args/values.h"
#include "cli/support/status.h"

#include <getopt.h>
#include <stdlib.h>
#include <unistd.h>

enum { FIRST_CODE = 256, NOT_AN_OPTION = 1 };

static int code_of(const option_row *option) {
    return option->letter ? option->letter : FIRST_CODE + (int)(option - OPTIONS);
}

static const option_row *option_with(int code) {
    for (const option_row *option = OPTIONS; option->name; option++)
        if (code_of(option) == code) return option;
    return NULL;
}

static void fill_tables(struct option *names, char *letters) {
    /* "-" keeps files and options in order; ":" leaves the messages to us. */
    char *letter = stpcpy(letters, "-:");
    for (const option_row *option = OPTIONS; option->name; option++) {
        int takes = option->fallback     ? optional_argument
                    : option->value_name ? required_argument
                                         : no_argument;
        names[option - OPTIONS] = (struct option){option->name, takes, 0, code_of(option)};
        if (option->letter) *letter++ = option->letter;
        if (option->letter && option->value_name) *letter++ = ':';
    }
}

static breadth_status take_word(request *request, const char *word, breadth_error *error) {
    if (request->command) {
        request->input.files.words[request->input.files.count++] = word;
        return BREADTH_OK;
    }
    if (!request->scale && strcmp(word, "help") == 0) {
        request->help = true;
        return BREADTH_OK;
    }
    const command_row *command = COMMANDS;
    while (command->name && strcmp(command->name, word) != 0) command++;
    if (request->scale && !(command->bit & SEARCHES))
        return refuse(error, "scale times maze, rewrite, ladder or puzzle, not '%s'", word);
    if (!command->name)
        return refuse(
            error, "'%s' is not a command; try maze, rewrite, ladder, puzzle, gen or scale", word);
    if (command->bit == SCALE)
        request->scale = true;
    else
        request->command = command->bit;
    return BREADTH_OK;
}

/* In "--all-paths 3" the 3 would be a file, since an optional value needs its "=". */
static bool is_stray_value(const option_row *option, const char *next) {
    if (!option->fallback || optarg || !next || access(next, F_OK) == 0) return false;
    return option->choices ? is_listed(next, option->choices)
                           : *next && !next[strspn(next, "0123456789")];
}

/* getopt takes any unambiguous prefix, and a script that used one would break on a new option. */
static bool is_abbreviated(const option_row *option, const char *word) {
    return strncmp(word, "--", 2) == 0 && strcspn(word + 2, "=") != strlen(option->name);
}

static breadth_status take(request *request, int code, const char *word, const char *next,
                           breadth_error *error) {
    if (code == NOT_AN_OPTION) return take_word(request, optarg, error);
    const option_row *option = option_with(code);
    if (option && is_abbreviated(option, word))
        return refuse(error, "there is no option %s; did you mean --%s?", word, option->name);
    if (option && is_stray_value(option, next))
        return refuse(error, "write --%s=%s, with no space", option->name, next);
    if (option) {
        const char *value = optarg ? optarg : option->fallback;
        request->given[option - OPTIONS] = value ? value : "";
        return value_store(request, option, value, error);
    }
    option = option_with(optopt);
    if (option)
        return refuse(error, "--%s %s", option->name,
                      code == ':' ? "needs a value" : "takes no value");
    if (optopt) return refuse(error, "there is no option -%c; see breadth --help", optopt);
    return refuse(error, "there is no option %s; see breadth --help", word);
}

static breadth_status take_all(request *request, int argc, char **argv, breadth_error *error) {
    char letters[2 * FIRST_CODE] = "";
    struct option *names = calloc(OPTION_COUNT + 1, sizeof *names);
    if (!names) return no_memory(error);
    fill_tables(names, letters);
    breadth_status status = BREADTH_OK;
    optind = 0; /* starts afresh, since scale parses its standard set too */
    for (int code, at = 1; !status && (code = getopt_long(argc, argv, letters, names, 0)) > 0;
         at = optind)
        status = take(request, code, argv[at], argv[optind], error);
    for (; !status && optind < argc; optind++) status = take_word(request, argv[optind], error);
    free(names);
    return status;
}

breadth_status request_parse(request *request, int argc, char **argv, breadth_error *error) {
    const size_t most = (size_t)argc + 1;
    *request = (struct request){.given = calloc(OPTION_COUNT, sizeof(char *)),
                                .input = {.files.words = calloc(most, sizeof(char *)),
                                          .specs.words = calloc(most, sizeof(char *)),
                                          .how = breadth_read_options_defaults()},
                                .search = {.from.words = calloc(most, sizeof(char *)),
                                           .to.words = calloc(most, sizeof(char *)),
                                           .max_steps = BREADTH_NO_LIMIT,
                                           .max_length = BREADTH_NO_LIMIT,
                                           .checkpoint_seconds = 600},
                                .timing.repeats = 5,
                                .machine = breadth_options_defaults()};
    if (!request->given || !request->input.files.words || !request->input.specs.words ||
        !request->search.from.words || !request->search.to.words)
        return no_memory(error);
    breadth_status status = take_all(request, argc, argv, error);
    if (status || request->help || request->version || !(request->command || request->scale))
        return status;
    return request_settle(request, error);
}

void request_free(request *request) {
    free(request->given);
    free(request->input.files.words);
    free(request->input.specs.words);
    number_list_free(&request->input.seeds);
    free(request->search.from.words);
    free(request->search.to.words);
    free(request->search.starts.each);
    free(request->search.goals.each);
    free(request->setting_names);
}

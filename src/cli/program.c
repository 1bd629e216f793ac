#include "cli/commands.h"
#include "cli/console.h"
#include "cli/process.h"
#include "cli/status.h"

breadth_status save_text(const char *path, const text *text, breadth_error *error) {
    if (text->failed) return no_memory(error);
    breadth_output *output;
    breadth_options options = breadth_options_defaults();
    options.on_progress = until_interrupted;
    breadth_status status = breadth_output_open(path, &options, &output, error);
    if (!status) status = breadth_output_write(output, text->bytes, text->length, error);
    if (!status) return breadth_output_commit(output, error);
    breadth_output_free(output);
    return status;
}

void warn_of_idle_crew(const request *request, const char *why) {
    if (!request->quiet) console_say("warning: running on one rank: ", why);
}

static int describe(const request *request) {
    text words = {0};
    breadth_error error;
    int status = EXIT_BAD;
    if (request->version)
        text_format(&words, "breadth %s\n", breadth_version());
    else
        help_describe(&words, request);
    if (request->version || request->help)
        status = console_conclude(save_text("-", &words, &error), &error);
    else
        console_write(&words);
    text_free(&words);
    return status;
}

int program_run(request *request, int argc, char **argv, const crew *crew) {
    breadth_error error;
    breadth_status status = request_parse(request, argc, argv, &error);
    if (status) return console_conclude(status, &error);
    if (request->help || request->version || !(request->command || request->scale))
        return describe(request);
    bool is_search = !request->scale && request->command != GEN;
    status = request_resolve(request, crew && is_search ? crew->neighbours : 1, &error);
    if (status) return console_conclude(status, &error);
    catch_signals();
    if (is_search) return command_search(request, crew);
    if (crew) warn_of_idle_crew(request, "gen and scale cannot be spread");
    return request->scale ? command_scale(request) : command_gen(request);
}

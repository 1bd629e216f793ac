#include "cli/program.h"

#include "cli/args/help.h"
#include "cli/args/parse.h"
#include "cli/commands/gen.h"
#include "cli/commands/scale.h"
#include "cli/commands/search.h"
#include "cli/output/console.h"
#include "cli/output/save.h"
#include "cli/support/process.h"
#include "cli/support/status.h"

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

int program_run(request *request, int argc, char **argv, const ranks *ranks) {
    breadth_error error;
    breadth_status status = request_parse(request, argc, argv, &error);
    if (status) return console_conclude(status, &error);
    if (request->help || request->version || !(request->command || request->scale))
        return describe(request);
    bool is_search = !request->scale && request->command != GEN;
    status = machine_resolve(request, ranks && is_search ? &ranks->share : NULL, &error);
    if (status) return console_conclude(status, &error);
    catch_signals();
    if (is_search) return command_search(request, ranks);
    if (ranks)
        console_warn(request->output.quiet, "running on one rank: gen and scale cannot be spread");
    return request->scale ? command_scale(request) : command_gen(request);
}

/* What the command parses for itself: its arguments, a list of files, and earlier answers. */
#include "cli/args/parse.h"
#include "cli/batch/resume.h"
#include "fuzz.h"

#include <unistd.h>

enum { MOST_ARGUMENTS = 40 };

/* A line is an argument. Nothing is run, so no file that they name is touched. */
bool fuzz_arguments(const uint8_t *data, size_t size) {
    char *lines = strndup((const char *)data, size), *argv[MOST_ARGUMENTS + 1] = {"breadth"};
    int argc = 1;
    for (char *rest = lines; rest && argc < MOST_ARGUMENTS;) argv[argc++] = strsep(&rest, "\n");
    request request;
    breadth_error error = {""};
    breadth_status status = request_parse(&request, argc, argv, &error);
    require(!status || (status == BREADTH_INVALID && *error.message), "a refusal has its cause");
    require(status || (request.input.how.threshold <= UINT8_MAX && request.timing.repeats > 0 &&
                       request.machine.timeout_seconds >= 0 &&
                       request.timing.threads.each[0] <= BREADTH_MAX_THREADS),
            "values are in range");
    request_free(&request);
    free(lines);
    return !status;
}

bool fuzz_file_list(const uint8_t *data, size_t size) {
    stored_file file = store(data, size);
    const request request = {
        .command = MAZE, .input.files_from = file.path, .machine.max_memory = 8192};
    inputs inputs;
    breadth_error error;
    breadth_status status = inputs_gather(&inputs, &request, &error);
    require(status != BREADTH_IO_FAILED, error.message);
    for (uint64_t i = 0; !status && i < inputs.count; i++) {
        const char *name = inputs.paths[i];
        require(*name && !strpbrk(name, "\r\n") && memmem(data, size, name, strlen(name)),
                "a name is part of one line");
    }
    inputs_free(&inputs);
    close(file.descriptor);
    return !status;
}

static bool try_resuming(const request *request, const uint8_t *data, size_t size) {
    inputs inputs;
    kept_answers kept = {0};
    breadth_error error;
    require(inputs_gather(&inputs, request, &error) == BREADTH_OK, error.message);
    breadth_status status = resume_scan(&kept, &inputs, "0123456789abcdef", NULL, &error);
    require(!status || status == BREADTH_INVALID, error.message);
    kept_run before = {0};
    for (size_t i = 0; i < kept.count; before = kept.runs[i++]) {
        const kept_run run = kept.runs[i];
        require(before.end_job <= run.first_job && run.first_job < run.end_job &&
                    before.end_byte <= run.first_byte && run.first_byte < run.end_byte &&
                    run.end_byte <= size && data[run.end_byte - 1] == '\n',
                "what is kept is whole lines, in order");
    }
    free(kept.runs);
    inputs_free(&inputs);
    return !status && kept.count;
}

/* As a sweep of seeds and as a list of files, each with and without queries, and as cases. */
bool fuzz_resume(const uint8_t *data, size_t size) {
    stored_file file = store(data, size);
    const char *names[] = {"a", "b\"", "a"}, *specs[] = {"open:1x1", "open:2x2"};
    number_range seeds[] = {{3, 99, 0}, {1, 5, 97}};
    bool any = false;
    for (int way = 0; way < 5; way++) {
        request request = {.command = MAZE,
                           .output.path = file.path,
                           .input.cases = way == 4,
                           .input.seeds = {seeds, COUNT_OF(seeds), .count = 102}};
        if (way / 2 == 1)
            request.input.specs = (word_list){specs, COUNT_OF(specs)};
        else
            request.input.files = (word_list){names, COUNT_OF(names)};
        request.search.queries = way % 2 ? "queries" : NULL;
        any |= try_resuming(&request, data, size);
    }
    close(file.descriptor);
    return any;
}

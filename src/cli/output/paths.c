#include "cli/output/paths.h"

#include "cli/support/process.h"
#include "cli/support/status.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A regular file or, for one that is yet to be made, its folder and its name there. */
typedef struct place {
    struct stat file;
    const char *leaf; /* NULL for what writing cannot replace, such as a terminal */
} place;

static place place_of(const char *path, int standard) {
    place place = {0};
    if (!path) return place;
    if ((is_standard(path) ? fstat(standard, &place.file) : stat(path, &place.file)) == 0) {
        place.leaf = S_ISREG(place.file.st_mode) ? "" : NULL;
        return place;
    }
    const char *slash = strrchr(path, '/'), *leaf = slash ? slash + 1 : path;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(leaf - path), path);
    if (stat(folder, &place.file) == 0) place.leaf = leaf;
    return place;
}

static bool is_at(const place *output, const char *path, int standard) {
    place other = place_of(path, standard);
    return other.leaf && output->file.st_dev == other.file.st_dev &&
           output->file.st_ino == other.file.st_ino && strcmp(output->leaf, other.leaf) == 0;
}

static const char *input_at(const inputs *inputs, const place *output) {
    const request *request = inputs->request;
    if (is_at(output, request->search.queries, STDIN_FILENO)) return request->search.queries;
    if (is_at(output, request->input.files_from, STDIN_FILENO)) return request->input.files_from;
    for (uint64_t i = 0; inputs->paths && i < inputs->count && !interrupted(); i++)
        if (is_at(output, inputs->paths[i], STDIN_FILENO)) return inputs->paths[i];
    return NULL;
}

/* So that a mistyped folder does not cost a long search. */
static breadth_status try_creating(const char *path, breadth_error *error) {
    if (!path || is_stream(path)) return BREADTH_OK;
    breadth_output *output;
    breadth_status status = breadth_output_open(path, NULL, &output, error);
    breadth_output_free(output);
    return status;
}

breadth_status check_output_paths(const inputs *inputs, breadth_error *error) {
    const output_request *asked = &inputs->request->output;
    /* A summary goes to standard output if the answers take -o. */
    const char *summary = asked->summary && !asked->omit_answers ? "-" : NULL;
    const char *outputs[] = {asked->path,  asked->distances, asked->image,
                             asked->edges, asked->plot,      summary};
    size_t to_standard = 0;
    for (size_t i = 0; i < COUNT_OF(outputs); i++) to_standard += is_standard(outputs[i]);
    if (to_standard > 1) return refuse(error, "only one output can go to standard output");
    if (!asked->path && to_standard && asked->summary)
        return refuse(error, "the summary needs -o FILE if another output takes standard output");
    if (!asked->path && !to_standard) outputs[0] = "-";
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        place output = place_of(outputs[i], STDOUT_FILENO);
        const char *input = output.leaf ? input_at(inputs, &output) : NULL;
        if (interrupted()) return interruption(error);
        if (input) return refuse(error, "%s: an output would replace this input", input);
        for (size_t j = 0; output.leaf && j < i; j++)
            if (is_at(&output, outputs[j], STDOUT_FILENO))
                return refuse(error, "%s: two outputs would go to this file", outputs[i]);
        breadth_status status =
            i || asked->omit_answers ? try_creating(outputs[i], error) : BREADTH_OK;
        if (status) return status;
    }
    return BREADTH_OK;
}

#include "cli/output/paths.h"

#include "cli/support/process.h"
#include "cli/support/status.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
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

bool holds_earlier_result(const char *path) {
    const place place = is_standard(path) ? (struct place){0} : place_of(path, -1);
    return place.leaf && !*place.leaf && place.file.st_size > 0;
}

static breadth_status refuse_input(const char *input, breadth_error *error) {
    return refuse(error, "%s: an output would replace this input", input);
}

breadth_status check_is_no_output(const output_request *outputs, const char *input,
                                  breadth_error *error) {
    const char *paths[] = {outputs->path, outputs->distances, outputs->image, outputs->plot};
    const place place = place_of(input, STDIN_FILENO);
    for (size_t i = 0; place.leaf && i < COUNT_OF(paths); i++)
        if (is_at(&place, paths[i], STDOUT_FILENO)) return refuse_input(input, error);
    return BREADTH_OK;
}

/* One input is checked again once it is read. In a batch, an answer may be written before that. */
static breadth_status check_inputs(const inputs *inputs, const place *output,
                                   breadth_error *error) {
    const request *request = inputs->request;
    const char *lists[] = {request->search.queries, request->input.files_from};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (is_at(output, lists[i], STDIN_FILENO)) return refuse_input(lists[i], error);
    const bool may_be_picture =
        request->command == MAZE && inputs->count > 1 && !*output->leaf && output->file.st_size > 0;
    for (uint64_t i = 0; inputs->paths && i < inputs->count; i++) {
        const char *path = inputs->paths[i];
        if (interrupted()) return interruption(error);
        if (is_at(output, path, STDIN_FILENO)) return refuse_input(path, error);
        char picture[PATH_MAX] = "";
        if (may_be_picture && !is_stream(path))
            breadth_maze_picture_path(path, &request->input.how, picture, sizeof picture);
        if (*picture && is_at(output, picture, -1)) return refuse_input(picture, error);
    }
    return BREADTH_OK;
}

static bool lies_in(const char *path, const char *folder) {
    char real[PATH_MAX], parent[PATH_MAX + 1];
    if (!folder || is_stream(path)) return false;
    if (realpath(path, real)) path = real;
    const char *slash = strrchr(path, '/');
    snprintf(parent, sizeof parent, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    struct stat one, other;
    return stat(parent, &one) == 0 && stat(folder, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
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
    const request *request = inputs->request;
    const output_request *asked = &request->output;
    const breadth_content contents[] = {asked->json  ? BREADTH_CONTENT_JSON
                                        : asked->csv ? BREADTH_CONTENT_CSV
                                                     : BREADTH_CONTENT_LINES,
                                        request->command == MAZE ? BREADTH_CONTENT_FIELD
                                                                 : BREADTH_CONTENT_LINES,
                                        BREADTH_CONTENT_IMAGE,
                                        BREADTH_CONTENT_EDGES,
                                        BREADTH_CONTENT_SVG,
                                        BREADTH_CONTENT_LINES};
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
        if (!outputs[i]) continue;
        place output = place_of(outputs[i], STDOUT_FILENO);
        breadth_status status = output.leaf ? check_inputs(inputs, &output, error) : BREADTH_OK;
        if (!status) status = breadth_output_check_name(outputs[i], contents[i], error);
        if (status) return status;
        if (lies_in(outputs[i], request->search.checkpoint))
            return refuse(error, "%s: an output may not lie in the folder of --checkpoint",
                          outputs[i]);
        for (size_t j = 0; output.leaf && j < i; j++)
            if (is_at(&output, outputs[j], STDOUT_FILENO))
                return refuse(error, "%s: two outputs would go to this file", outputs[i]);
        status = i || asked->omit_answers ? try_creating(outputs[i], error) : BREADTH_OK;
        if (status) return status;
    }
    return BREADTH_OK;
}

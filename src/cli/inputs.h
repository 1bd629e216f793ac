/* The inputs of a request, by number: files, a list of files, or seeds. */
#ifndef BREADTH_CLI_INPUTS_H
#define BREADTH_CLI_INPUTS_H

#include "cli/request.h"
#include "cli/text.h"

typedef struct inputs {
    const request *request;
    uint64_t count;
    text names;         /* back to back, each with its NUL; none for seeds */
    const char **paths; /* into the names */
    bool has_stream;    /* an input can be read only once, and only by this process */
} inputs;

/* Free the inputs whether or not these succeed. */
breadth_status inputs_gather(inputs *inputs, const request *request, breadth_error *error);

/* The same, given the request and names that were gathered elsewhere. */
breadth_status inputs_index(inputs *inputs, breadth_error *error);

typedef struct seed_name {
    char text[MOST_SPEC_BYTES + sizeof "@18446744073709551615"];
} seed_name;

/* The file's name or SPEC@SEED, which may be kept in `storage`. */
const char *inputs_name(const inputs *inputs, uint64_t index, seed_name *storage);

/* Standard input, a pipe or a device. */
bool is_stream(const char *path);
bool is_standard(const char *path);
void inputs_free(inputs *inputs);

#endif

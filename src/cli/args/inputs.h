/* The inputs of a request, by number: files, a list of files, or each spec with each seed. */
#ifndef BREADTH_CLI_ARGS_INPUTS_H
#define BREADTH_CLI_ARGS_INPUTS_H

#include "cli/args/request.h"
#include "cli/support/text.h"

#include <limits.h>

typedef struct inputs {
    const request *request;
    uint64_t count;
    text names;         /* back to back, each with its NUL; none for specs */
    const char **paths; /* into the names */
    bool has_stream;    /* an input can be read only once, and only by this process */
} inputs;

/* Free the inputs whether or not these succeed. */
breadth_status inputs_gather(inputs *inputs, const request *request, breadth_error *error);

/* The same, given the request and names that were gathered elsewhere. */
breadth_status inputs_index(inputs *inputs, breadth_error *error);

/* Room for SPEC@SEED or FILE#CASE. */
typedef struct name_buffer {
    char text[PATH_MAX + MOST_DIGITS + 2];
} name_buffer;

/* The file's name, a puzzle's spec, or SPEC@SEED, which is kept in the buffer. */
const char *inputs_name(const inputs *inputs, uint64_t index, name_buffer *buffer);

/* NAME, the mark and the number. */
const char *numbered_name(const char *name, char mark, uint64_t number, name_buffer *buffer);

/* Of an input that is generated. */
const char *inputs_spec(const inputs *inputs, uint64_t index);
uint64_t inputs_seed(const inputs *inputs, uint64_t index);

/* A group is a spec with all of its seeds, or all the files. */
size_t inputs_group_count(const inputs *inputs);
size_t inputs_group_of(const inputs *inputs, uint64_t index);

/* Whether each input is loaded once and gives a job for each of its queries or cases. */
bool inputs_have_parts(const inputs *inputs);

/* Standard input, a pipe or a device. */
bool is_stream(const char *path);
bool is_standard(const char *path);
void inputs_free(inputs *inputs);

#endif

#include "cli/args/inputs.h"

#include "cli/support/process.h"
#include "cli/support/status.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

bool is_standard(const char *path) { return path && strcmp(path, "-") == 0; }

bool is_stream(const char *path) {
    struct stat file;
    if (is_standard(path) || strcmp(path, "/dev/stdin") == 0) return true;
    return stat(path, &file) == 0 && !S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode);
}

static void add_name(inputs *inputs, const char *name, size_t length) {
    text_add_bytes(&inputs->names, name, length);
    text_add_bytes(&inputs->names, "", 1);
    inputs->count++;
}

/* False if the names, with the pointers that they will need, pass the memory limit. */
static bool add_line(inputs *inputs, const char *line, size_t length) {
    size_t mark = length >= 3 && memcmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (length > mark && strchr(" \t", line[length - 1])) length--;
    if (length > mark) add_name(inputs, line + mark, length - mark);
    return inputs->names.length + inputs->count * sizeof *inputs->paths <=
           inputs->request->machine.max_memory;
}

static breadth_status add_listed(inputs *inputs, FILE *list, const char *path,
                                 breadth_error *error) {
    char line[PATH_MAX];
    size_t length = 0, number = 1;
    for (int c = 0; c != EOF; number += c == '\n') {
        c = getc(list);
        if (interrupted()) return interruption(error);
        if (ferror(list))
            return fail(error, errno == EISDIR ? BREADTH_INVALID : BREADTH_IO_FAILED, "%s: %s",
                        path, strerror(errno));
        if (c == '\0' || length == sizeof line)
            return refuse(error, "%s:%zu: not plain text with one name a line", path, number);
        if (c != '\n' && c != '\r' && c != EOF)
            line[length++] = (char)c;
        else if (add_line(inputs, line, length))
            length = 0;
        else
            return fail(error, BREADTH_OUT_OF_MEMORY, "%s: ran out of memory (see --max-memory)",
                        path);
    }
    return inputs->count ? BREADTH_OK : refuse(error, "%s: lists no files", path);
}

static breadth_status add_list(inputs *inputs, const char *path, breadth_error *error) {
    if (is_standard(path)) return add_listed(inputs, stdin, path, error);
    FILE *list = fopen(path, "re");
    if (!list) return refuse(error, "%s: %s", path, strerror(errno));
    breadth_status status = add_listed(inputs, list, path, error);
    fclose(list);
    return status;
}

breadth_status inputs_index(inputs *inputs, breadth_error *error) {
    const input_request *input = &inputs->request->input;
    const text *names = &inputs->names;
    inputs->count = input->specs.count * input->seeds.count;
    if (input->specs.count) return BREADTH_OK;
    for (size_t at = 0; at < names->length; at++) inputs->count += !names->bytes[at];
    inputs->paths = calloc(inputs->count + 1, sizeof *inputs->paths);
    if (!inputs->paths || names->failed) return no_memory(error);
    for (size_t at = 0, i = 0; i < inputs->count; at += strlen(names->bytes + at) + 1)
        inputs->paths[i++] = names->bytes + at;
    return BREADTH_OK;
}

breadth_status inputs_gather(inputs *inputs, const request *request, breadth_error *error) {
    *inputs = (struct inputs){.request = request};
    const input_request *input = &request->input;
    const char *queries = request->search.queries;
    for (size_t i = 0; i < input->files.count; i++)
        add_name(inputs, input->files.words[i], strlen(input->files.words[i]));
    if (!input->specs.count && !input->files.count && !input->files_from) add_name(inputs, "-", 1);
    breadth_status status = BREADTH_OK;
    if (input->files_from) status = add_list(inputs, input->files_from, error);
    if (!status) status = inputs_index(inputs, error);
    if (status) return status;
    uint64_t readers = (uint64_t)is_standard(input->files_from) + is_standard(queries);
    for (uint64_t i = 0; inputs->paths && i < inputs->count; i++) {
        if (interrupted()) return interruption(error);
        readers += is_standard(inputs->paths[i]);
        inputs->has_stream |= is_stream(inputs->paths[i]);
    }
    if (readers > 1) return refuse(error, "standard input can be read only once; name a file");
    if (inputs_have_parts(inputs) && inputs->count > UINT32_MAX)
        return refuse(error, "too many inputs for --queries or --cases");
    if (!queries || !is_stream(queries)) return BREADTH_OK;
    inputs->has_stream = true;
    if (inputs->count == 1 && !request->output.resume) return BREADTH_OK;
    return refuse(error, "with several inputs or --resume, --queries must name a file");
}

const char *numbered_name(const char *name, char mark, uint64_t number, name_buffer *buffer) {
    char *end = mempcpy(buffer->text, name, strnlen(name, PATH_MAX));
    *end++ = mark;
    *write_digits(end, number) = '\0';
    return buffer->text;
}

const char *inputs_name(const inputs *inputs, uint64_t index, name_buffer *buffer) {
    if (inputs->paths) return inputs->paths[index];
    const char *spec = inputs_spec(inputs, index);
    if (inputs->request->command != MAZE) return spec;
    return numbered_name(spec, '@', inputs_seed(inputs, index), buffer);
}

const char *inputs_spec(const inputs *inputs, uint64_t index) {
    return inputs->request->input.specs.words[inputs_group_of(inputs, index)];
}

uint64_t inputs_seed(const inputs *inputs, uint64_t index) {
    const number_list *seeds = &inputs->request->input.seeds;
    return number_list_at(seeds, index % seeds->count);
}

size_t inputs_group_count(const inputs *inputs) {
    return inputs->paths ? 1 : inputs->request->input.specs.count;
}

size_t inputs_group_of(const inputs *inputs, uint64_t index) {
    return inputs->paths ? 0 : index / inputs->request->input.seeds.count;
}

bool inputs_have_parts(const inputs *inputs) {
    return inputs->request->search.queries || inputs->request->input.cases;
}

void inputs_free(inputs *inputs) {
    text_free(&inputs->names);
    free(inputs->paths);
}

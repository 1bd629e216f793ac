/* Which endings of a name each kind of output can honour. An unknown ending promises nothing. */
#include "io/output/output.h"

#include <string.h>
#include <strings.h>

static const char *const WRITTEN_AS[] = {
    [BREADTH_CONTENT_GRID] = ".txt .pbm .png .npy .map .tif .tiff",
    [BREADTH_CONTENT_FIELD] = ".npy .csv .tif .tiff",
    [BREADTH_CONTENT_IMAGE] = ".png",
    [BREADTH_CONTENT_EDGES] = ".txt .tsv .dot .gv",
    [BREADTH_CONTENT_LINES] = ".txt .tsv",
    [BREADTH_CONTENT_CSV] = ".txt .csv",
    [BREADTH_CONTENT_JSON] = ".txt .json .jsonl .ndjson",
    [BREADTH_CONTENT_SVG] = ".svg",
};

static const char NEVER_WRITTEN[] = ".jpg .jpeg .gif .bmp .webp .pgm .ppm .pnm .pdf .raw .3dmap "
                                    ".eps .ps .npz .mat .h5 .hdf5 .nii .vtk "
                                    ".asc .xls .xlsx .ods .parquet .pkl .graphml .gml .gexf .xml "
                                    ".html .yaml .yml .zip .bz2 .xz .zst";

enum { CONTENTS = sizeof WRITTEN_AS / sizeof *WRITTEN_AS };

static bool is_among(const char *ending, size_t length, const char *endings) {
    for (const char *at = endings; at; at = strchr(at + 1, '.'))
        if (strcspn(at, " ") == length && strncasecmp(at, ending, length) == 0) return true;
    return false;
}

bool output_check_name(run *run, const char *path, breadth_content content) {
    if ((unsigned)content >= CONTENTS)
        return run_fail(run, BREADTH_INVALID, "there is no such content");
    size_t end = path ? strlen(path) : 0;
    if (end > 3 && strcasecmp(path + end - 3, ".gz") == 0) end -= 3;
    const char *ending = end ? memrchr(path, '.', end) : NULL;
    const size_t length = ending ? (size_t)(path + end - ending) : 0;
    if (!ending || is_among(ending, length, WRITTEN_AS[content])) return true;
    bool is_promise = is_among(ending, length, NEVER_WRITTEN);
    for (size_t i = 0; i < CONTENTS; i++) is_promise |= is_among(ending, length, WRITTEN_AS[i]);
    return !is_promise || run_fail(run, BREADTH_INVALID,
                                   "%.700s: this output is not written as %.*s; its endings are %s",
                                   path, (int)length, ending, WRITTEN_AS[content]);
}

breadth_status breadth_output_check_name(const char *path, breadth_content content,
                                         breadth_error *error) {
    run run;
    run_begin(&run, NULL, error);
    output_check_name(&run, path, content);
    return run_status(&run);
}

breadth_status output_open_for(breadth_content content, const char *path,
                               const breadth_options *options, breadth_output **output,
                               breadth_error *error) {
    *output = NULL;
    const breadth_status status = breadth_output_check_name(path, content, error);
    return status ? status : breadth_output_open(path, options, output, error);
}

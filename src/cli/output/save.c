#include "cli/output/save.h"

#include "cli/support/process.h"
#include "cli/support/status.h"

#include <breadth/write.h>

breadth_status save_text(const char *path, const text *text, breadth_error *error) {
    if (text->failed) return no_memory(error);
    breadth_output *output;
    breadth_options options = breadth_options_defaults();
    double give_up_at = 0;
    options.on_progress = until_stalled;
    options.context = &give_up_at;
    breadth_status status = breadth_output_open(path, &options, &output, error);
    if (!status) status = breadth_output_write(output, text->bytes, text->length, error);
    if (!status) return breadth_output_commit(output, error);
    breadth_output_free(output);
    return status;
}

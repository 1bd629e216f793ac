#include "io/input/input.h"

#include "io/input/file.h"
#include "io/input/gunzip.h"

#include <stdarg.h>
#include <stdio.h>

void input_close_file(input *in) {
    stream_free(in->stream);
    in->stream = NULL;
}

/* Raw bytes may begin in any way, but are known by their number. */
static bool is_gzipped(const input *in) {
    const breadth_shape raw = in->how.shape;
    if (!raw.axes) return stream_starts_with(in->stream, "\x1f\x8b");
    return stream_starts_with(in->stream, "\x1f\x8b\x08") &&
           in->stream->likely_size != (raw.axes == 3 ? raw.layers : 1) * raw.rows * raw.cols;
}

bool input_switch_to(input *in, const char *path, const char *name) {
    input_close_file(in);
    in->name = name;
    in->line = 0;
    in->stream = stream_open_file(&in->run, path, name);
    if (!in->stream) return false;
    if (is_gzipped(in) && !stream_push_gunzip(&in->stream)) return false;
    return stream_want(in->stream, 1) || input_fail(in, "the input is empty");
}

bool input_open(input *in, const char *path, const breadth_read_options *how,
                const breadth_options *options, breadth_error *error) {
    *in = (input){.how = how ? *how : breadth_read_options_defaults(),
                  .name = path,
                  .formats = "lines, scenarios"};
    run *run = &in->run;
    if (!run_begin(run, options, error)) return false;
    if (!path) return run_fail(run, BREADTH_INVALID, "no file was named");
    if (in->how.threshold > UINT8_MAX)
        return run_fail(run, BREADTH_INVALID, "{threshold} must be from 0 to 255");
    in->is_literal = in->how.format;
    in->how.threshold_given |= in->how.threshold != breadth_read_options_defaults().threshold;
    run->progress.activity = "reading";
    return input_switch_to(in, path, path);
}

DEFINE_INIT(breadth_read_options, options)

breadth_status input_close(input *in) {
    input_close_file(in);
    return run_status(&in->run);
}

bool input_format_is(const input *in, const char *names) {
    const char *format = in->how.format;
    for (const char *at = names; format && *at; at += strspn(at, ", ")) {
        size_t length = strcspn(at, ",");
        if (length == strlen(format) && memcmp(at, format, length) == 0) return true;
        at += length;
    }
    return false;
}

bool input_check_format(input *in, const char *problem, const char *names) {
    in->formats = names;
    return !in->how.format || input_format_is(in, names) ||
           run_fail(&in->run, BREADTH_INVALID, "{format} %s is not a form of %s; those are %s",
                    in->how.format, problem, names);
}

bool input_drain(input *in) {
    stream *stream = in->stream;
    bool blank = true;
    for (; stream_want(stream, 1); stream->at = stream->end)
        blank = blank && strspn(stream->at, SPACES) == stream_held(stream);
    return blank;
}

__attribute__((format(printf, 3, 0))) static breadth_error
with_place(const input *in, uint64_t line, const char *format, va_list arguments) {
    breadth_error text;
    /* A name of absurd length must leave room for the cause. */
    int used =
        line ? snprintf(text.message, sizeof text.message, "%.700s:%" PRIu64 ": ", in->name, line)
             : snprintf(text.message, sizeof text.message, "%.700s: ", in->name);
    run_format(&in->run, text.message + used, sizeof text.message - (size_t)used, format,
               arguments);
    return text;
}

void input_record_fault(input *in, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    run_record_failure(&in->run, BREADTH_INVALID, "%s",
                       with_place(in, in->line, format, arguments).message);
    va_end(arguments);
}

void input_note_at(input *in, uint64_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (run_ok(&in->run)) run_warn(&in->run, "%s", with_place(in, line, format, arguments).message);
    va_end(arguments);
}

#include "io/input/input.h"

#include <stdarg.h>
#include <stdio.h>

/* Files that people try, and which would otherwise be reported only as bad text. */
static bool refuse_foreign(input *in) {
    static const struct {
        const char *magic, *advice;
    } kinds[] = {
        {"\xff\xd8\xff", "a JPEG picture; convert it to PNG"},
        {"GIF89a", "a GIF picture; convert it to PNG"},
        {"%PDF-", "a PDF; export the maze as PNG"},
        {"PK\3\4", "a zip archive, such as .xlsx or .npz; save it as CSV or .npy"},
        {"\xd0\xcf\x11\xe0", "an Office document; save it as CSV or plain text"},
        {"\xfd\x37zXZ", "compressed with xz; pipe it through xzcat"},
        {"\x28\xb5\x2f\xfd", "compressed with zstd; pipe it through zstdcat"},
        {"BZh91AY&SY", "compressed with bzip2; pipe it through bzcat"},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (stream_starts_with(in->stream, kinds[i].magic))
            return input_fail(in, "this is %s", kinds[i].advice);
    return run_ok(&in->run);
}

bool input_open(input *in, const char *path, const breadth_read_options *how,
                const breadth_options *options, breadth_error *error) {
    *in = (input){.how = breadth_read_options_defaults(), .name = path};
    run *run = &in->run;
    size_t first_size = offsetof(breadth_read_options, encoding) + sizeof(char *);
    if (!run_begin(run, options, error)) return false;
    if (how && !run_accept(run, &in->how, sizeof in->how, first_size, how)) return false;
    if (!path) return run_fail(run, BREADTH_INVALID, "no file was named");
    if (in->how.threshold > UINT8_MAX)
        return run_fail(run, BREADTH_INVALID, "{threshold} must be from 0 to 255");
    run->progress.activity = "reading";
    in->stream = stream_open_file(run, path);
    if (!in->stream) return false;
    if (stream_starts_with(in->stream, "\x1f\x8b") && !stream_push_gunzip(&in->stream))
        return false;
    if (!stream_want(in->stream, 1)) return input_fail(in, "the input is empty");
    return in->how.format || in->how.encoding || refuse_foreign(in);
}

void breadth_read_options_init(breadth_read_options *options, size_t size) {
    const breadth_read_options defaults = breadth_read_options_defaults();
    sized_init(options, size, &defaults);
}

breadth_status input_close(input *in) {
    stream_free(in->stream);
    in->stream = NULL;
    return run_status(&in->run);
}

bool input_check_format(input *in, const char *problem, const char *names) {
    const char *format = in->how.format;
    if (!format) return true;
    for (const char *at = names; *at; at += strspn(at, ", ")) {
        size_t length = strcspn(at, ",");
        if (length == strlen(format) && memcmp(at, format, length) == 0) return true;
        at += length;
    }
    return run_fail(&in->run, BREADTH_INVALID, "{format} %s is not a form of %s; those are %s",
                    format, problem, names);
}

bool input_drain(input *in) {
    stream *stream = in->stream;
    bool blank = true;
    for (; stream_want(stream, 1); stream->at = stream->end)
        blank = blank && strspn(stream->at, SPACES) == stream_held(stream);
    return blank;
}

__attribute__((format(printf, 2, 0))) static breadth_error
placed(const input *in, const char *format, va_list arguments) {
    breadth_error text;
    /* A name of absurd length must leave room for the cause. */
    int used = in->line ? snprintf(text.message, sizeof text.message, "%.700s:%" PRIu64 ": ",
                                   in->name, in->line)
                        : snprintf(text.message, sizeof text.message, "%.700s: ", in->name);
    run_format(&in->run, text.message + used, sizeof text.message - (size_t)used, format,
               arguments);
    return text;
}

void input_record_fault(input *in, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    run_record_failure(&in->run, BREADTH_INVALID, "%s", placed(in, format, arguments).message);
    va_end(arguments);
}

void input_warn(input *in, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (run_ok(&in->run)) run_warn(&in->run, "%s", placed(in, format, arguments).message);
    va_end(arguments);
}

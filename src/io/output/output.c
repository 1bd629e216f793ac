#include "io/output/output.h"

#include "io/input/span.h"
#include "io/shape.h"

#include <stdarg.h>
#include <stdio.h>

static bool ends_with(const char *name, size_t length, const char *ending) {
    char *end = (char *)name + length;
    return length >= strlen(ending) && span_is((span){end - strlen(ending), end}, ending);
}

bool output_is_named(const breadth_output *output, const char *ending) {
    const char *name = output->destination.name;
    return ends_with(name, strlen(name) - (output->compressing ? strlen(".gz") : 0), ending);
}

/* At the fastest level: the others are many times slower on grids, for little gain. */
static bool start_compressing(breadth_output *output) {
    enum { MEMORY_LEVEL = 8 };
    output->zlib = zlib_stream(&output->run);
    output->compressing = deflateInit2(&output->zlib, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS,
                                       MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK;
    return output->compressing || run_fail(&output->run, BREADTH_IO_FAILED, "zlib could not start");
}

static bool flush(breadth_output *output, int zlib_flush) {
    size_t length = output->buffered;
    output->buffered = 0;
    if (!output->compressing)
        return destination_write(&output->run, &output->destination, output->buffer, length,
                                 IN_SEQUENCE);
    z_stream *zlib = &output->zlib;
    zlib->next_in = (const Bytef *)output->buffer;
    zlib->avail_in = (uInt)length;
    do {
        Bytef packed[16 << 10];
        zlib->next_out = packed;
        zlib->avail_out = sizeof packed;
        deflate(zlib, zlib_flush);
        if (!destination_write(&output->run, &output->destination, packed,
                               sizeof packed - zlib->avail_out, IN_SEQUENCE))
            return false;
    } while (zlib->avail_out == 0);
    return run_poll(&output->run);
}

bool output_put(breadth_output *output, const void *bytes, size_t length) {
    output->has_bytes = true;
    for (const char *at = bytes; length && run_ok(&output->run);) {
        if (output->buffered == 0 && length >= OUTPUT_BUFFER && !output->compressing)
            return destination_write(&output->run, &output->destination, at, length, IN_SEQUENCE);
        size_t room = OUTPUT_BUFFER - output->buffered, taken = length < room ? length : room;
        memcpy(output->buffer + output->buffered, at, taken);
        output->buffered += taken;
        at += taken;
        length -= taken;
        if (taken == room) flush(output, Z_NO_FLUSH);
    }
    return run_ok(&output->run);
}

bool output_print(breadth_output *output, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return output_put(output, text, strlen(text));
}

breadth_status output_report(const breadth_output *output, breadth_error *error) {
    if (error) memcpy(error->message, output->failure.message, strlen(output->failure.message) + 1);
    return run_status(&output->run);
}

bool output_check_shape(run *run, const breadth_result *result, breadth_shape shape) {
    const breadth_shape its = breadth_grid_result_axes(result);
    if (!its.axes)
        return run_fail(run, BREADTH_INVALID,
                        "the result is not that of a finished search of a grid");
    return same_shape(its, shape) ||
           run_fail(run, BREADTH_INVALID, "the result is for a grid of %s, not %s",
                    shape_text(its).text, shape_text(shape).text);
}

/* Opens the descriptor or, with -1, the name. */
static breadth_status open_output(int descriptor, const char *name, const breadth_options *options,
                                  breadth_output **output, breadth_error *error) {
    run run;
    *output = NULL;
    breadth_output *made =
        run_begin(&run, options, error) ? memory_alloc(&run, 1, sizeof *made) : NULL;
    if (!made) return run_status(&run);
    memset(made, 0, offsetof(breadth_output, buffer));
    made->run = run;
    made->run.error = &made->failure;
    made->run.progress.activity = "writing";
    if (descriptor >= 0)
        destination_adopt(&made->destination, descriptor, name ? name : "output");
    else if (destination_open(&made->run, &made->destination, name) && output_is_named(made, ".gz"))
        start_compressing(made);
    breadth_status status = output_report(made, error);
    if (status == BREADTH_OK)
        *output = made;
    else
        breadth_output_free(made);
    return status;
}

breadth_status breadth_output_open(const char *path, const breadth_options *options,
                                   breadth_output **output, breadth_error *error) {
    return open_output(-1, path, options, output, error);
}

breadth_status breadth_output_adopt(int descriptor, const char *name,
                                    const breadth_options *options, breadth_output **output,
                                    breadth_error *error) {
    return open_output(descriptor, descriptor < 0 ? NULL : name, options, output, error);
}

breadth_status breadth_output_flush(breadth_output *output, breadth_error *error) {
    if (run_ok(&output->run) && output->buffered) flush(output, Z_NO_FLUSH);
    return output_report(output, error);
}

breadth_status breadth_output_write(breadth_output *output, const void *bytes, size_t length,
                                    breadth_error *error) {
    output_put(output, bytes, length);
    return output_report(output, error);
}

breadth_status breadth_output_commit(breadth_output *output, breadth_error *error) {
    run *run = &output->run;
    uint64_t missing = output->tables.count - output->tables.added;
    /* Relaxed: the caller has joined the threads that placed tables. */
    for (uint64_t i = output->tables.added; output->tables.placed && i < output->tables.count; i++)
        missing -= atomic_load_explicit(&output->tables.placed[i], memory_order_relaxed);
    if (missing)
        run_record_failure(run, BREADTH_INVALID, "%" PRIu64 " of the tables were never added",
                           missing);
    if (run_ok(run) && flush(output, Z_FINISH)) destination_commit(run, &output->destination);
    breadth_status status = output_report(output, error);
    breadth_output_free(output);
    return status;
}

void breadth_output_free(breadth_output *output) {
    if (!output) return;
    if (output->compressing) deflateEnd(&output->zlib);
    destination_close(&output->destination);
    memory_free(NULL, output->tables.placed);
    memory_free(NULL, output);
}

#include "search/checkpoint/attachments.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

file_name attachment_name(file_name part, uint64_t number) {
    file_name name;
    snprintf(name.text, sizeof name.text, "%.40s.%u", part.text,
             (unsigned)(number % MOST_ATTACHMENTS));
    return name;
}

void attach(stream *out, attachments *attachments, const spill_file *file) {
    unsigned number = 0;
    while (number < attachments->count && attachments->files[number] != file) number++;
    if (number == attachments->count && !out->error) {
        assert(number < MOST_ATTACHMENTS);
        attachments->files[attachments->count++] = file;
        out->error = spill_keep(file, out->folder, attachment_name(out->name, number).text);
    }
    stream_write_number(out, number);
}

void write_extent(stream *out, extent extent) {
    stream_write_number(out, extent.offset);
    stream_write_number(out, extent.words);
    stream_write_number(out, extent.checksum);
}

int attachment_open(stream *in) {
    const uint64_t number = stream_read_number(in);
    if (!stream_expect(in, number < MOST_ATTACHMENTS)) return -1;
    const file_name name = attachment_name(in->name, number);
    const int descriptor = openat(in->folder, name.text, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor >= 0) return descriptor;
    in->error = errno;
    in->name = name;
    return -1;
}

extent read_extent(stream *in) {
    extent extent;
    extent.offset = stream_read_number(in);
    extent.words = stream_read_number(in);
    extent.checksum = stream_read_number(in);
    return extent;
}

bool attachment_read(run *run, stream *in, int descriptor, extent extent, list *words) {
    struct stat about;
    words->count = 0;
    if (!stream_expect(
            in, fstat(descriptor, &about) == 0 && extent.offset <= (uint64_t)about.st_size &&
                    extent.words <= ((uint64_t)about.st_size - extent.offset) / sizeof(uint64_t)) ||
        !list_reserve(run, words, extent.words))
        return false;
    words->count = extent.words;
    in->error = extent_read(descriptor, extent, words->items);
    return !in->error;
}

/* The last goes first, so that those that a kill leaves are still numbered from 0. */
int attachments_remove(const folder *folder, file_name part) {
    unsigned count = 0;
    while (count < MOST_ATTACHMENTS && folder_has(folder, attachment_name(part, count))) count++;
    int error = 0;
    while (count && !error) error = folder_remove(folder, attachment_name(part, --count));
    return error;
}

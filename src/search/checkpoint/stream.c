#include "search/checkpoint/stream.h"

#include "core/numbers.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are stored as they lie in memory");

enum {
    CHECKSUM_BYTES = sizeof(uint64_t),
    PAYLOAD_BYTES = BLOCK_BYTES - CHECKSUM_BYTES,
    DIGIT_BITS = 7,
    MORE_DIGITS = 1 << DIGIT_BITS
};

/* Each checksum goes on from the last, so blocks cannot be dropped, swapped or borrowed. */
static uint64_t checksum_block(uint64_t checksum, const uint8_t *payload, size_t length) {
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, payload + at, sizeof word);
        checksum = checksum_add(checksum, word);
    }
    uint64_t rest = 0;
    memcpy(&rest, payload + at, length - at);
    return checksum_add(checksum_add(checksum, rest), length);
}

static void begin(stream *stream, int folder, file_name name, uint64_t seed) {
    memset(stream, 0, offsetof(struct stream, block));
    stream->folder = folder;
    stream->name = name;
    stream->checksum = seed;
}

void stream_create(stream *out, int folder, file_name name, uint64_t seed) {
    begin(out, folder, name, seed);
    out->file = openat(folder, name.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (out->file < 0) out->error = errno;
}

static void write_block(stream *out) {
    out->checksum = checksum_block(out->checksum, out->block, out->at);
    memcpy(out->block + out->at, &out->checksum, CHECKSUM_BYTES);
    for (size_t done = 0, length = out->at + CHECKSUM_BYTES; done < length && !out->error;) {
        const ssize_t written = write(out->file, out->block + done, length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            out->error = errno;
    }
    out->at = 0;
}

void stream_write(stream *out, const void *bytes, size_t count) {
    for (const uint8_t *from = bytes; count && !out->error;) {
        if (out->at == PAYLOAD_BYTES) write_block(out);
        const size_t piece = least_of(count, PAYLOAD_BYTES - out->at);
        memcpy(out->block + out->at, from, piece);
        out->at += piece;
        from += piece;
        count -= piece;
    }
}

static inline void write_byte(stream *out, uint8_t byte) {
    if (out->at == PAYLOAD_BYTES) write_block(out);
    out->block[out->at++] = byte;
}

void stream_write_number(stream *out, uint64_t number) {
    for (; number >= MORE_DIGITS; number >>= DIGIT_BITS)
        write_byte(out, (uint8_t)(number | MORE_DIGITS));
    write_byte(out, (uint8_t)number);
}

int stream_finish(stream *out) {
    if (out->file < 0) return out->error;
    write_block(out);
    if (!out->error && fsync(out->file) != 0) out->error = errno;
    if (close(out->file) != 0 && !out->error) out->error = errno;
    return out->error;
}

/* The next block as it is in the file, unchecked. Returns its length, which is 0 at the end. */
static size_t fetch_block(stream *in) {
    /* Without O_NONBLOCK, a pipe of this name would be waited on for ever. */
    const int file = openat(in->folder, in->name.text, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        in->error = errno;
        return 0;
    }
    size_t length = 0;
    for (ssize_t got = 1; got && length < BLOCK_BYTES && !in->error;) {
        got = pread(file, in->block + length, BLOCK_BYTES - length, (off_t)(in->offset + length));
        if (got >= 0)
            length += (size_t)got;
        else if (errno != EINTR)
            in->error = errno;
    }
    close(file);
    in->offset += length;
    return length;
}

static bool read_block(stream *in) {
    in->at = in->end = 0;
    const size_t length = in->error ? 0 : fetch_block(in);
    if (!stream_expect(in, length > CHECKSUM_BYTES)) return false;
    const size_t payload = length - CHECKSUM_BYTES;
    in->checksum = checksum_block(in->checksum, in->block, payload);
    if (!stream_expect(in, memcmp(in->block + payload, &in->checksum, CHECKSUM_BYTES) == 0))
        return false;
    in->end = payload;
    return true;
}

void stream_open(stream *in, int folder, file_name name, uint64_t seed) {
    begin(in, folder, name, seed);
    read_block(in);
}

static inline bool has_byte(stream *in) {
    return !in->error && (in->at < in->end || read_block(in));
}

void stream_read(stream *in, void *bytes, size_t count) {
    uint8_t *to = bytes;
    while (count && has_byte(in)) {
        const size_t piece = least_of(count, in->end - in->at);
        memcpy(to, in->block + in->at, piece);
        in->at += piece;
        to += piece;
        count -= piece;
    }
    if (count) memset(to, 0, count);
}

uint64_t stream_read_number(stream *in) {
    uint64_t number = 0;
    for (unsigned shift = 0; has_byte(in); shift += DIGIT_BITS) {
        const uint64_t byte = in->block[in->at++];
        if (shift == 63 && !stream_expect(in, byte <= 1)) break;
        number |= byte % MORE_DIGITS << shift;
        if (byte < MORE_DIGITS) return number;
    }
    return 0;
}

void stream_expect_end(stream *in) {
    if (stream_expect(in, in->at == in->end)) stream_expect(in, fetch_block(in) == 0);
}

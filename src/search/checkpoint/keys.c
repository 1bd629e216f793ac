#include "search/checkpoint/keys.h"

#include "search/sort.h"
#include <unistd.h>

/* A run begins with twice its count of keys, plus its form. A group ends with 0, and spilled keys
 * begin with 1. */
enum { RUN_OF_BLOCKS = 1 };
enum { RUN_OF_GAPS, RUN_OF_WHOLE_KEYS, RUN_FORMS };

enum { SHORTEST_RUN = 1 << 8, LONGEST_RUN = 1 << 17, STRESSED_RUN = 5, BATCH_WORDS = 1 << 12 };

bool key_writer_reserve(key_writer *writer) {
    run *run = writer->run;
    /* Longer runs have smaller gaps, but a tight budget is better left to the states. */
    const uint64_t affordable = memory_room(run) / 128 / (2 * sizeof(uint64_t));
    writer->run_length = run->options.stress
                             ? STRESSED_RUN
                             : most_of(least_of(affordable, LONGEST_RUN), SHORTEST_RUN);
    return list_reserve(run, &writer->waiting, writer->run_length) &&
           list_reserve(run, &writer->spare, writer->run_length);
}

void key_writer_free(key_writer *writer) {
    memory_free(writer->run, writer->waiting.items);
    memory_free(writer->run, writer->spare.items);
}

static void write_gaps(key_writer *writer) {
    list *keys = &writer->waiting;
    if (keys->count == 0) return;
    sort_list(writer->run, keys, &writer->spare, UINT64_MAX); /* which has the room that it needs */
    stream_write_number(writer->out, keys->count * RUN_FORMS + RUN_OF_GAPS);
    for (size_t i = 0; i < keys->count; i++)
        stream_write_number(writer->out, keys->items[i] - (i ? keys->items[i - 1] : 0));
    keys->count = 0;
}

static size_t stored_bytes(size_t key_bits, size_t words) {
    return key_bits == KEY_VARIABLE ? words * sizeof(uint64_t) : divide_up(key_bits, 8);
}

/* Writes the keys of several words with which the list begins. Returns what follows them. */
static const uint64_t *write_whole_keys(key_writer *writer, const uint64_t *keys,
                                        const uint64_t *end) {
    const size_t key_bits = writer->key_bits;
    size_t count = 0;
    for (const uint64_t *key = keys; key < end && key_words(key_bits, key) > 1; count++)
        key += key_words(key_bits, key);
    stream_write_number(writer->out, count * RUN_FORMS + RUN_OF_WHOLE_KEYS);
    for (; count; count--) {
        const size_t words = key_words(key_bits, keys);
        stream_write(writer->out, keys, stored_bytes(key_bits, words));
        keys += words;
    }
    return keys;
}

bool keys_write(void *context, const uint64_t *keys, size_t count, size_t words) {
    (void)count;
    key_writer *writer = context;
    list *waiting = &writer->waiting;
    for (const uint64_t *end = keys + words; keys < end;) {
        if (key_words(writer->key_bits, keys) > 1) {
            keys = write_whole_keys(writer, keys, end);
        } else {
            waiting->items[waiting->count++] = *keys++;
            if (waiting->count == writer->run_length) write_gaps(writer);
        }
    }
    return !writer->out->error;
}

bool keys_write_blocks(void *context, const spill_file *file, const key_block *blocks,
                       size_t count) {
    key_writer *writer = context;
    stream *out = writer->out;
    if (count == 0) return !out->error;
    stream_write_number(out, RUN_OF_BLOCKS);
    attach(out, &writer->attachments, file);
    stream_write_number(out, count);
    for (size_t i = 0; i < count; i++) {
        write_extent(out, blocks[i].extent);
        stream_write_number(out, blocks[i].key_words);
    }
    return !out->error;
}

void keys_end_group(key_writer *writer) {
    write_gaps(writer);
    stream_write_number(writer->out, 0);
}

static bool read_gap(run *run, stream *in, size_t key_bits, uint64_t *key, list *batch) {
    const size_t most_bits = key_bits == KEY_VARIABLE ? 63 : key_bits;
    const uint64_t gap = stream_read_number(in);
    *key += gap;
    return stream_expect(in, most_bits <= 64 && *key >= gap && bit_width(*key) <= most_bits) &&
           list_push(run, batch, *key);
}

static bool read_whole_key(run *run, stream *in, size_t key_bits, list *batch) {
    if (key_bits == KEY_VARIABLE) {
        for (uint64_t word = KEY_MORE; word & KEY_MORE;) {
            stream_read(in, &word, sizeof word);
            if (!list_push(run, batch, word)) return false;
        }
        return !in->error;
    }
    const size_t words = words_for(key_bits);
    if (!list_reserve(run, batch, words)) return false;
    uint64_t *key = batch->items + batch->count, *last = key + words - 1;
    batch->count += words;
    *last = 0;
    stream_read(in, key, stored_bytes(key_bits, words));
    return stream_expect(in, 64 * (words - 1) + bit_width(*last) <= key_bits);
}

/* 0 unless the words are whole keys of this width. */
static size_t count_keys(size_t key_bits, const uint64_t *keys, size_t words) {
    size_t count = 0;
    if (key_bits == KEY_VARIABLE) {
        for (size_t i = 0; i < words; i++) count += !(keys[i] & KEY_MORE);
        return words && keys[words - 1] & KEY_MORE ? 0 : count;
    }
    const size_t size = words_for(key_bits);
    for (size_t last = size - 1; last < words; last += size)
        count += 64 * (size - 1) + bit_width(keys[last]) <= key_bits;
    return count * size == words ? count : 0;
}

static bool read_blocks(run *run, stream *in, size_t key_bits, list *batch, key_visitor *visit,
                        void *context) {
    const int file = attachment_open(in);
    if (file < 0) return false;
    bool ok = true;
    for (uint64_t left = stream_read_number(in); ok && left; left--) {
        const extent extent = read_extent(in);
        const uint64_t words = stream_read_number(in);
        ok = stream_expect(in, words <= extent.words) &&
             attachment_read(run, in, file, extent, batch);
        const size_t count = ok ? count_keys(key_bits, batch->items, words) : 0;
        ok = ok && stream_expect(in, count > 0) && visit(context, batch->items, count, words);
    }
    close(file);
    batch->count = 0;
    return ok;
}

bool keys_read_group(run *run, stream *in, size_t key_bits, list *batch, key_visitor *visit,
                     void *context) {
    size_t count = batch->count = 0;
    for (uint64_t header; (header = stream_read_number(in));) {
        if (header == RUN_OF_BLOCKS) {
            if ((count && !visit(context, batch->items, count, batch->count)) ||
                !read_blocks(run, in, key_bits, batch, visit, context))
                return false;
            count = 0;
        }
        uint64_t previous = 0;
        for (uint64_t left = header / RUN_FORMS; left; left--) {
            if (header % RUN_FORMS == RUN_OF_GAPS ? !read_gap(run, in, key_bits, &previous, batch)
                                                  : !read_whole_key(run, in, key_bits, batch))
                return false;
            count++;
            if (batch->count < (run->options.stress ? STRESSED_RUN : BATCH_WORDS)) continue;
            if (!visit(context, batch->items, count, batch->count)) return false;
            count = batch->count = 0;
        }
    }
    return !in->error && (!count || visit(context, batch->items, count, batch->count));
}

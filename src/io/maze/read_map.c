/* The .map files of the Moving AI benchmarks: https://movingai.com/benchmarks/formats.html */
#include "io/input/number.h"
#include "io/maze/loader.h"

enum { UNKNOWN = 0, WALL = 1, OPEN = 2 };

static bool next_line(input *in, span *line) {
    while (text_read_line(in, line)) {
        *line = span_trim(*line, SPACES);
        if (!span_is_empty(*line) && !text_is_fence(*line)) return true;
    }
    return false;
}

static bool read_header(loader *load, span line) {
    uint64_t height = 0, width = 0;
    do {
        span words[2];
        size_t count = span_split(line, SPACES, words, 2);
        if (count == 1 && span_is(words[0], "map")) return loader_promise(load, height, width);
        bool understood =
            count == 2 && (span_is(words[0], "type") ||
                           (span_is(words[0], "height") && number_from_digits(words[1], &height)) ||
                           (span_is(words[0], "width") && number_from_digits(words[1], &width)));
        if (!understood)
            return input_fail(&load->in,
                              "expected \"height N\", \"width N\" or \"map\", not \"%s\"",
                              span_excerpt(line).text);
    } while (next_line(&load->in, &line));
    return input_fail(&load->in, "the input ends before the line \"map\"");
}

static bool add_row(loader *load, span line) {
    static const uint8_t terrain[256] = {['.'] = OPEN, ['G'] = OPEN, ['S'] = OPEN, ['E'] = OPEN,
                                         ['@'] = WALL, ['O'] = WALL, ['T'] = WALL, ['W'] = WALL};
    size_t length = span_length(line);
    uint64_t *words = bit_list_extend(&load->in.run, &load->row, length);
    if (!words) return false;
    uint8_t *cells = (uint8_t *)line.begin;
    for (size_t col = 0; col < length; col++) {
        if (terrain[cells[col]] == UNKNOWN) {
            span character = span_first_character((span){line.begin + col, line.end});
            return input_fail(&load->in,
                              "character %zu is \"%s\", but a map has only . G S E for open "
                              "ground and @ O T W for walls",
                              col + 1, span_excerpt(character).text);
        }
        cells[col] = terrain[cells[col]];
    }
    pack_at_least(cells, length, OPEN, words);
    return loader_end_row(load);
}

bool read_map(loader *load, span line) {
    if (!read_header(load, line)) return false;
    while (next_line(&load->in, &line))
        if (!add_row(load, line)) return false;
    return true;
}

#include "io/maze/picture/pixels.h"

#include "io/maze/border.h"

enum { STRONG_COLOUR = 96 }; /* between a mark's brightest channel and its dimmest */

static uint8_t over_white(unsigned value, unsigned alpha) {
    return (uint8_t)((value * alpha + 255 * (255 - alpha) + 127) / 255);
}

/* The grey that stands for a colour. A wall mark is strongly coloured, and a wall by its grey. */
static inline uint8_t grey_of(const loader *load, colour c, bool *is_wall_mark) {
    const breadth_read_options *how = &load->in->how;
    *is_wall_mark = false;
    if (c.red == c.green && c.red == c.blue && c.alpha == UINT8_MAX) return c.red;
    uint8_t grey;
    if (load->kind == MAZE_ROS) {
        grey = c.alpha == UINT8_MAX ? (uint8_t)((c.red + c.green + c.blue + 1) / 3)
                                    : load->pixels.unknown_grey;
    } else {
        /* The luminance weights of sRGB, in 15 bits. */
        grey = over_white((6968U * c.red + 23434U * c.green + 2366U * c.blue) >> 15, c.alpha);
    }
    const uint64_t spread =
        most_of(c.red, most_of(c.green, c.blue)) - least_of(c.red, least_of(c.green, c.blue));
    if (spread * c.alpha < (uint64_t)STRONG_COLOUR * UINT8_MAX) return grey;
    *is_wall_mark = (grey >= how->threshold) == how->invert;
    return !how->ignore_marks ? grey : how->invert ? 0 : UINT8_MAX;
}

void palette_add(const loader *load, palette *palette, colour colour) {
    assert(palette->count < sizeof palette->greys);
    const unsigned index = palette->count++;
    palette->greys[index] = grey_of(load, colour, &palette->is_wall_mark[index]);
}

static bool is_mid_grey(uint8_t grey) { return (uint8_t)(grey - 32) <= 223 - 32; }

static uint64_t count_mid_greys(const uint8_t *greys, size_t count) {
    enum { BATCH = 240 }; /* whole vectors, and few enough to count in bytes */
    uint64_t total = 0;
    for (size_t first = 0; first < count; first += BATCH) {
        uint8_t in_batch = 0;
        for (size_t i = first; i < least_of(first + BATCH, count); i++)
            in_batch = (uint8_t)(in_batch + is_mid_grey(greys[i]));
        total += in_batch;
    }
    return total;
}

bool pixels_add_greys(loader *load, const uint8_t *greys, size_t count) {
    assert(load->row.count % 64 == 0);
    uint64_t *words = bit_list_extend(&load->in->run, &load->row, count);
    if (!words) return false;
    pack_at_least(greys, count, (uint8_t)load->in->how.threshold, words);
    load->pixels.mid_greys += count_mid_greys(greys, count);
    return input_poll(load->in, count);
}

bool pixels_add_samples(loader *load, const uint8_t *samples, size_t count, unsigned channels) {
    if (channels == 1) return pixels_add_greys(load, samples, count);
    const size_t step = channels > 2; /* from one colour's sample to the next */
    uint8_t greys[PIXELS_A_PIECE];
    for (size_t piece; count; count -= piece) {
        piece = least_of(count, PIXELS_A_PIECE);
        uint64_t marks = 0;
        for (size_t i = 0; i < piece; i++, samples += channels) {
            const uint8_t alpha = channels % 2 ? UINT8_MAX : samples[channels - 1];
            bool is_wall_mark;
            greys[i] = grey_of(load, (colour){samples[0], samples[step], samples[2 * step], alpha},
                               &is_wall_mark);
            marks += is_wall_mark;
        }
        load->pixels.wall_marks += marks;
        if (!pixels_add_greys(load, greys, piece)) return false;
    }
    return true;
}

static bool refuse_index(loader *load, unsigned index, const palette *palette) {
    return input_fail(load->in,
                      "the picture is damaged: a pixel has colour %u, but the palette has only %u",
                      index, palette->count);
}

bool pixels_add_indices(loader *load, const uint8_t *indices, size_t count,
                        const palette *palette) {
    uint8_t greys[PIXELS_A_PIECE];
    for (size_t piece; count; count -= piece, indices += piece) {
        piece = least_of(count, PIXELS_A_PIECE);
        uint8_t highest = 0;
        for (size_t i = 0; i < piece; i++) highest = indices[i] > highest ? indices[i] : highest;
        if (highest >= palette->count) return refuse_index(load, highest, palette);
        for (size_t i = 0; i < piece; i++) greys[i] = palette->greys[indices[i]];
        if (memchr(palette->is_wall_mark, true, highest + 1U))
            for (size_t i = 0; i < piece; i++)
                load->pixels.wall_marks += palette->is_wall_mark[indices[i]];
        if (!pixels_add_greys(load, greys, piece)) return false;
    }
    return true;
}

bool pixels_add_bilevel(loader *load, const uint8_t *packed, size_t count, const palette *palette) {
    uint64_t *words = bit_list_extend(&load->in->run, &load->row, count);
    if (!words) return false;
    pack_mirrored(packed, count, words);
    const size_t length = words_for(count);
    const uint8_t *greys = palette->greys;
    const bool *marks = palette->is_wall_mark;
    if (palette->count < 2 || is_mid_grey(greys[0]) || is_mid_grey(greys[1]) || marks[0] ||
        marks[1]) {
        uint64_t ones = 0;
        for (size_t i = 0; i < length; i++) ones += (unsigned)__builtin_popcountll(words[i]);
        if (palette->count <= (ones > 0)) return refuse_index(load, ones > 0, palette);
        load->pixels.mid_greys +=
            is_mid_grey(greys[0]) * (count - ones) + is_mid_grey(greys[1]) * ones;
        load->pixels.wall_marks += marks[0] * (count - ones) + marks[1] * ones;
    }
    const uint64_t if_zero = greys[0] >= load->in->how.threshold ? UINT64_MAX : 0;
    const uint64_t if_one = greys[1] >= load->in->how.threshold ? UINT64_MAX : 0;
    for (size_t i = 0; i < length; i++) words[i] = (words[i] & if_one) | (~words[i] & if_zero);
    words[length - 1] &= low_mask(count - 64 * (length - 1));
    return input_poll(load->in, count);
}

bool pixels_warn(loader *load) {
    enum { MOST_NOISE = 7 }; /* stray coloured pixels, where a lossy picture has sharp edges */
    input *in = load->in;
    const uint64_t pixels = load->rows * load->cols, marks = load->pixels.wall_marks;
    if (load->pixels.mid_greys * 20 > pixels)
        input_warn_at(in, 0,
                      "%.0f%% of the pixels are mid grey; grey %u and lighter is taken as %s (see "
                      "{threshold})",
                      100.0 * (double)load->pixels.mid_greys / (double)pixels, in->how.threshold,
                      in->how.invert ? "wall" : "open");
    if (marks <= (load->pixels.is_lossy ? MOST_NOISE : 0)) return true;
    breadth_rectangle box;
    uint64_t walls;
    if (!border_find_walls(load, &box, &walls)) return false;
    if (in->how.ignore_marks && walls == 0)
        input_warn_at(in, 0,
                      "all the walls are strongly coloured, so {ignore_marks} has left none");
    if (!in->how.ignore_marks && walls > 2 * marks)
        input_warn_at(in, 0,
                      "%" PRIu64 " strongly coloured pixel%s taken as wall; for a drawn route or "
                      "marked ends, see {ignore_marks}",
                      marks, marks == 1 ? " is" : "s are");
    return true;
}

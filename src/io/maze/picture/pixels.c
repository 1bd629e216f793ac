#include "io/maze/picture/pixels.h"

#include "io/maze/values/values.h"

#include <math.h>

enum { STRONG_COLOUR = 96 }; /* between a mark's brightest channel and its dimmest */

static uint8_t over_white(unsigned value, unsigned alpha) {
    return (uint8_t)((value * alpha + 255 * (255 - alpha) + 127) / 255);
}

static hue hue_of(colour c) {
    const uint64_t spread =
        most_of(c.red, most_of(c.green, c.blue)) - least_of(c.red, least_of(c.green, c.blue));
    if (spread * c.alpha < (uint64_t)STRONG_COLOUR * UINT8_MAX) return HUE_NONE;
    if (c.red >= most_of(c.green, c.blue) + 2 * spread / 3) return HUE_RED;
    return c.green >= most_of(c.red, c.blue) + spread / 3 ? HUE_GREEN : HUE_OTHER;
}

static inline uint8_t grey_of(const loader *load, colour c, uint8_t *hue) {
    *hue = HUE_NONE;
    if (c.red == c.green && c.red == c.blue && c.alpha == UINT8_MAX) return c.red;
    *hue = (uint8_t)hue_of(c);
    if (load->kind == MAZE_ROS)
        return c.alpha == UINT8_MAX ? (uint8_t)((c.red + c.green + c.blue + 1) / 3)
                                    : load->pixels.unknown_grey;
    /* The luminance weights of sRGB, in 15 bits. */
    return over_white((6968U * c.red + 23434U * c.green + 2366U * c.blue) >> 15, c.alpha);
}

/* Where the greys are costs or phases, a transparent pixel is a wall, and a coloured one a fault.
 */
typedef enum flaw { FLAW_NONE, FLAW_CLEAR, FLAW_COLOURED } flaw;

static flaw flaw_of(unsigned red, unsigned green, unsigned blue, unsigned alpha, unsigned opaque) {
    return !alpha                                          ? FLAW_CLEAR
           : alpha < opaque || red != green || red != blue ? FLAW_COLOURED
                                                           : FLAW_NONE;
}

static bool value_of(const loader *load, unsigned grey, flaw flaw, double *value) {
    *value = flaw ? (double)NAN : grey;
    return flaw != FLAW_COLOURED ||
           input_fail(load->in, "{costs} and {phases} take a picture's greys, but this one has "
                                "colours, or is partly transparent; save it in grey");
}

void palette_add(const loader *load, palette *palette, colour colour) {
    assert(palette->count < sizeof palette->greys);
    const unsigned index = palette->count++;
    palette->flaws[index] =
        (uint8_t)flaw_of(colour.red, colour.green, colour.blue, colour.alpha, UINT8_MAX);
    palette->greys[index] = grey_of(load, colour, &palette->hues[index]);
}

static breadth_cell place_of(const loader *load, uint64_t index) {
    const breadth_cell first = load->pixels.first;
    return load->pixels.step ? (breadth_cell){first.row, first.col + index * load->pixels.step}
                             : (breadth_cell){load->rows, index};
}

static void note_extremes(tones *tones, const uint8_t *greys, const uint8_t *hues, size_t count) {
    uint8_t black = 0, white = 0, bits = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t is_neutral = !hues || !hues[i];
        black |= is_neutral & is_black(greys[i]);
        white |= is_neutral & is_white(greys[i]);
        bits |= greys[i];
    }
    tones->has_black |= black;
    tones->has_white |= white;
    tones->grey_bits |= bits;
}

/* Notes each coloured pixel, and makes it black or white as its cell will be. */
static bool take_colours(loader *load, uint8_t *greys, const uint8_t *hues, uint64_t first,
                         size_t count) {
    const breadth_read_options *how = &load->in->how;
    for (size_t i = 0; i < count; i++) {
        if (!hues[i]) continue;
        const bool is_light = grey_is_open(load, greys[i]);
        if (!colour_marks_add(&load->in->run, &load->pixels.marks, hues[i],
                              place_of(load, first + i), is_light == how->invert))
            return false;
        greys[i] = (how->ignore_marks ? !how->invert : is_light) ? UINT8_MAX : 0;
    }
    return true;
}

static void pack_ros(const loader *load, const uint8_t *greys, const uint8_t *hues, size_t count,
                     uint64_t *words) {
    const breadth_read_options *how = &load->in->how;
    uint8_t flags[PIXELS_A_PIECE];
    for (size_t i = 0; i < count; i++)
        flags[i] =
            how->ignore_marks && hues && hues[i] ? !how->invert : grey_is_open(load, greys[i]);
    pack_at_least(flags, count, 1, words);
}

/* At most PIXELS_A_PIECE. With no hues, all are neutral. */
static bool add_piece(loader *load, const uint8_t *greys, const uint8_t *hues, size_t count) {
    assert(load->row.count % 64 == 0);
    input *in = load->in;
    const uint64_t first = load->row.count;
    uint64_t *words = bit_list_extend(&in->run, &load->row, count);
    if (!words) return false;
    if (load->kind == MAZE_ROS) {
        pack_ros(load, greys, hues, count, words);
        return input_poll(in, count);
    }
    note_extremes(&load->pixels.tones, greys, hues, count);
    uint8_t settled[PIXELS_A_PIECE];
    if (hues) {
        greys = memcpy(settled, greys, count);
        if (!take_colours(load, settled, hues, first, count)) return false;
    }
    pack_at_least(greys, count, (uint8_t)in->how.threshold, words);
    return (in->how.threshold_given ||
            tones_add(&in->run, &load->pixels.tones, greys, first, count)) &&
           input_poll(in, count);
}

/* Samples have one byte or two. */
static unsigned sample_at(const void *samples, size_t size, size_t index) {
    return size == 1 ? ((const uint8_t *)samples)[index] : ((const uint16_t *)samples)[index];
}

static bool add_values(loader *load, const void *samples, unsigned size, size_t count,
                       unsigned channels, unsigned white) {
    if (channels == 1)
        return values_add_items(load, (item_type){BREADTH_UNSIGNED, size, false}, samples, count);
    const size_t step = channels > 2;
    double values[PIXELS_A_PIECE];
    for (size_t at = 0, piece; count; count -= piece) {
        piece = least_of(count, PIXELS_A_PIECE);
        for (size_t i = 0; i < piece; i++, at += channels) {
            const unsigned red = sample_at(samples, size, at),
                           alpha =
                               channels % 2 ? white : sample_at(samples, size, at + channels - 1);
            const flaw flaw = flaw_of(red, sample_at(samples, size, at + step),
                                      sample_at(samples, size, at + 2 * step), alpha, white);
            if (!value_of(load, red, flaw, &values[i])) return false;
        }
        if (!values_add(load, values, piece)) return false;
    }
    return true;
}

bool pixels_add_samples(loader *load, const uint8_t *samples, size_t count, unsigned channels) {
    if (loader_takes_values(load)) return add_values(load, samples, 1, count, channels, UINT8_MAX);
    const size_t step = channels > 2; /* from one colour's sample to the next */
    uint8_t greys[PIXELS_A_PIECE], hues[PIXELS_A_PIECE];
    for (size_t piece; count; count -= piece, samples += piece * channels) {
        piece = least_of(count, PIXELS_A_PIECE);
        uint8_t any_hue = 0;
        for (size_t i = 0; channels > 1 && i < piece; i++) {
            const uint8_t *pixel = samples + i * channels;
            const uint8_t alpha = channels % 2 ? UINT8_MAX : pixel[channels - 1];
            greys[i] =
                grey_of(load, (colour){pixel[0], pixel[step], pixel[2 * step], alpha}, &hues[i]);
            any_hue |= hues[i];
        }
        if (!add_piece(load, channels > 1 ? greys : samples, any_hue ? hues : NULL, piece))
            return false;
    }
    return true;
}

bool pixels_add_wide_samples(loader *load, const uint16_t *samples, size_t count, unsigned channels,
                             unsigned white) {
    if (loader_takes_values(load)) return add_values(load, samples, 2, count, channels, white);
    uint8_t narrow[4 * PIXELS_A_PIECE] = {0};
    for (size_t piece; count; count -= piece, samples += piece * channels) {
        piece = least_of(count, PIXELS_A_PIECE);
        for (size_t i = 0; i < piece * channels; i++)
            narrow[i] = (uint8_t)((samples[i] * 255U + white / 2) / white);
        if (!pixels_add_samples(load, narrow, piece, channels)) return false;
    }
    return true;
}

bool pixels_pad(loader *load, uint64_t length) {
    const bool are_values = loader_takes_values(load);
    uint8_t hue;
    if (!load->in->how.costs)
        return bit_list_pad(&load->in->run, &load->row, length,
                            !are_values && grey_is_open(load, grey_of(load, (colour){0}, &hue)));
    while (load->row.count < length)
        if (!values_add(load, &(double){NAN}, 1)) return false;
    return true;
}

static bool add_indexed_values(loader *load, const uint8_t *indices, size_t count,
                               const palette *palette) {
    double values[PIXELS_A_PIECE];
    for (size_t i = 0; i < count; i++)
        if (!value_of(load, palette->greys[indices[i]], palette->flaws[indices[i]], &values[i]))
            return false;
    return values_add(load, values, count);
}

bool pixels_add_indices(loader *load, const uint8_t *indices, size_t count,
                        const palette *palette) {
    uint8_t greys[PIXELS_A_PIECE], hues[PIXELS_A_PIECE];
    for (size_t piece; count; count -= piece, indices += piece) {
        piece = least_of(count, PIXELS_A_PIECE);
        uint8_t highest = 0, any_hue = 0;
        for (size_t i = 0; i < piece; i++) highest = indices[i] > highest ? indices[i] : highest;
        if (highest >= palette->count)
            return input_fail(
                load->in,
                "the picture is damaged: a pixel has colour %u, but the palette has only %u",
                highest, palette->count);
        if (loader_takes_values(load)) {
            if (!add_indexed_values(load, indices, piece, palette)) return false;
            continue;
        }
        for (unsigned i = 0; i <= highest; i++) any_hue |= palette->hues[i];
        for (size_t i = 0; i < piece; i++) greys[i] = palette->greys[indices[i]];
        for (size_t i = 0; any_hue && i < piece; i++) hues[i] = palette->hues[indices[i]];
        if (!add_piece(load, greys, any_hue ? hues : NULL, piece)) return false;
    }
    return true;
}

static bool is_black_and_white(const palette *palette) {
    const uint8_t *greys = palette->greys;
    return palette->count >= 2 && !palette->hues[0] && !palette->hues[1] &&
           (is_black(greys[0]) || is_white(greys[0])) && (is_black(greys[1]) || is_white(greys[1]));
}

bool pixels_add_bilevel(loader *load, const uint8_t *packed, size_t count, const palette *palette) {
    if (loader_takes_values(load) || !is_black_and_white(palette)) {
        uint8_t indices[PIXELS_A_PIECE];
        for (size_t done = 0, piece; done < count; done += piece) {
            piece = least_of(count - done, PIXELS_A_PIECE);
            for (size_t i = 0; i < piece; i++)
                indices[i] = packed[(done + i) / 8] >> (7 - i % 8) & 1;
            if (!pixels_add_indices(load, indices, piece, palette)) return false;
        }
        return true;
    }
    uint64_t *words = bit_list_extend(&load->in->run, &load->row, count);
    if (!words) return false;
    pack_mirrored(packed, count, words);
    const size_t length = words_for(count);
    const uint64_t if_zero = grey_is_open(load, palette->greys[0]) ? UINT64_MAX : 0;
    const uint64_t if_one = grey_is_open(load, palette->greys[1]) ? UINT64_MAX : 0;
    for (size_t i = 0; i < length; i++) words[i] = (words[i] & if_one) | (~words[i] & if_zero);
    words[length - 1] &= low_mask(count - 64 * (length - 1));
    return input_poll(load->in, count);
}

#include "io/puzzle/ignored_twists.h"

#include <inttypes.h>

static uint32_t count_ignored(const uint32_t *twists, uint32_t pieces) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < pieces; i++) count += twists[i] == IGNORED_TWIST;
    return count;
}

/* The places that each piece of the set will take. */
static uint32_t stickers_of(breadth_piece_set set, uint32_t ignored) {
    return ignored && ignored < set.pieces ? set.twists : 1;
}

/* Rewrites one set of a move or of the solved state. */
static void rewrite_set(breadth_piece_set set, uint32_t ignored, bool is_move, definition old,
                        definition new) {
    const uint32_t stickers = stickers_of(set, ignored);
    for (uint32_t i = 0; i < set.pieces; i++) {
        const uint32_t twist = old.twists[is_move ? old.places[i] : i];
        if (!ignored) new.twists[i] = old.twists[i];
        for (uint32_t side = 0; side < stickers; side++)
            new.places[i * stickers + side] =
                old.places[i] * stickers + (twist == IGNORED_TWIST || stickers == 1
                                                ? 0
                                                : (side + stickers - twist) % stickers);
    }
}

static bool rewrite(input *in, const puzzle_file *file, const uint32_t *ignored, size_t places,
                    definition *block) {
    definition old = *block, new = *block;
    if (!old.places) return true;
    block->places = new.places = memory_zeroed(&in->run, 2 * places, sizeof *new.places);
    uint32_t *const old_block = old.places;
    if (new.places) block->twists = new.twists = new.places + places;
    for (size_t s = 0; new.places &&s < file->set_count; s++) {
        const breadth_piece_set set = file->sets[s];
        rewrite_set(set, ignored[s], block != &file->solved, old, new);
        old.places += set.pieces;
        old.twists += set.pieces;
        new.places += set.pieces *stickers_of(set, ignored[s]);
        new.twists += set.pieces *stickers_of(set, ignored[s]);
    }
    memory_free(&in->run, old_block);
    return input_poll(in, places) && run_ok(&in->run);
}

static bool check_identical_pieces(input *in, const uint32_t *pieces, const uint32_t *twists,
                                   uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (pieces[i] > UINT32_MAX / IGNORED_TWIST - 1)
            return input_fail(in, "piece %" PRIu32 " has too high a number for a set with ?",
                              pieces[i]);
        for (uint32_t k = 0; k < i; k++)
            if (pieces[k] == pieces[i] &&
                (twists[k] == IGNORED_TWIST) != (twists[i] == IGNORED_TWIST))
                return input_fail(in, "piece %" PRIu32 " has ? for its twist in only some places",
                                  pieces[i]);
    }
    return true;
}

bool remove_ignored_twists(input *in, puzzle_file *file) {
    definition *solved = &file->solved;
    uint32_t ignored[BREADTH_PUZZLE_MAX_PLACES], any = 0;
    size_t places = 0;
    in->line = solved->line;
    for (size_t s = 0, first = 0; solved->places && s < file->set_count;
         first += file->sets[s++].pieces) {
        const breadth_piece_set set = file->sets[s];
        any |= ignored[s] = count_ignored(solved->twists + first, set.pieces);
        places += set.pieces * stickers_of(set, ignored[s]);
        if (ignored[s] &&
            !check_identical_pieces(in, solved->places + first, solved->twists + first, set.pieces))
            return false;
    }
    if (!any) return true;
    if (places > BREADTH_PUZZLE_MAX_PLACES)
        return input_fail(in,
                          "with a place for each twist of the sets that have ?, the puzzle is past "
                          "the limit of %d places",
                          BREADTH_PUZZLE_MAX_PLACES);
    for (size_t i = 0; i <= file->move_count; i++)
        if (!rewrite(in, file, ignored, places, i < file->move_count ? &file->moves[i] : solved))
            return false;
    for (size_t s = 0; s < file->set_count; s++)
        if (ignored[s])
            file->sets[s] = (breadth_piece_set){
                file->sets[s].pieces * stickers_of(file->sets[s], ignored[s]), 1};
    return true;
}

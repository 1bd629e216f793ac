/* The body of a kernel. Its source defines KERNEL, the name, and VECTOR_BYTES. */
#include "grid/generate/kernels/boruvka.h"
#include "grid/generate/kernels/draws.h"
#include "grid/generate/kernels/splice.h"
#include "grid/generate/kernels/tile.h"

const generator_kernel KERNEL = {keep_with_odds,  toss_coins,    roll_dice,
                                 splice_outlines, contract_tile, contract_graph};

/* Judy 1.0.5 writes past an array when a leaf of fifteen keys is packed into its parent. Unless
 * that is patched, newer compilers turn it into lost keys. This exits with 0 if none is lost. */
#include <Judy.h>

enum { LEAVES = 9, KEYS_A_LEAF = 15 };

int main(void) {
    Pvoid_t set = NULL, map = NULL;
    int lost = 0;
    for (Word_t high = 0; high < LEAVES; high++) {
        for (Word_t low = 0; low < KEYS_A_LEAF; low++) {
            lost |= Judy1Set(&set, high << 8 | low, PJE0) != 1;
            lost |= JudyLIns(&map, high << 8 | low, PJE0) == PPJERR;
        }
    }
    for (Word_t high = 0; high < LEAVES; high++) {
        for (Word_t low = 0; low < KEYS_A_LEAF; low++) {
            lost |= Judy1Test(set, high << 8 | low, PJE0) != 1;
            lost |= !JudyLGet(map, high << 8 | low, PJE0);
        }
    }
    Judy1FreeArray(&set, PJE0);
    JudyLFreeArray(&map, PJE0);
    return lost;
}

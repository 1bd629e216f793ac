/* Numbers as text, the same in every locale. Each returns the end of what it wrote. */
#ifndef BREADTH_IO_OUTPUT_NUMERALS_H
#define BREADTH_IO_OUTPUT_NUMERALS_H

#include <stdbool.h>
#include <stdint.h>

enum { LONGEST_NUMERAL = 32 };

char *spell_integer(char *to, int64_t number);

/* In few enough digits to be read, and enough to read back exactly as a double, or as a float. */
char *spell_real(char *to, double number, bool is_single);

#endif

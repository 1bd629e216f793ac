/* Rows of named values, as a table for people, CSV, or JSON objects. One function describes a row
 * in every format, and is also run to find the names and the widths of the columns. */
#ifndef BREADTH_CLI_OUTPUT_ROWS_H
#define BREADTH_CLI_OUTPUT_ROWS_H

#include "cli/args/request.h"
#include "cli/support/text.h"

typedef enum row_format { ROWS_TABLE, ROWS_CSV, ROWS_JSON } row_format;

static inline row_format row_format_of(const output_request *output) {
    return output->json ? ROWS_JSON : output->csv ? ROWS_CSV : ROWS_TABLE;
}

typedef struct row row;

/* Every row must have the same names in the same order. */
typedef void row_maker(row *row, size_t index, const void *context);

/* JSON has no header. */
void rows_add(text *out, row_format format, bool with_header, size_t count, row_maker *make,
              const void *context);

void row_text(row *row, const char *name, const char *value);
void row_count(row *row, const char *name, uint64_t value);

/* A table shows so many decimal places, and the others ten digits. NAN stands for no value. */
void row_number(row *row, const char *name, double value, int places);

/* Only for a table: "95%", and "12.3 M". */
void row_percent(row *row, const char *name, double share);
void row_amount(row *row, const char *name, double amount);

/* An array in JSON, and otherwise parted by spaces. */
void row_seconds(row *row, const char *name, const double *values, size_t count);

#endif

/* The four figures of --tortuosity, whose keys run from KEY_POROSITY. */
#ifndef BREADTH_CLI_OUTPUT_TORTUOSITY_H
#define BREADTH_CLI_OUTPUT_TORTUOSITY_H

#include "cli/output/answer.h"

enum { TORTUOSITY_FIGURES = 4 };

/* NAN where there is none. */
double tortuosity_figure(const answer *answer, unsigned number);

/* As a table. The input comes last, so that columns line up before all names are known. */
void tortuosity_add_header(text *table);
void tortuosity_add_row(const answer *answer);

#endif

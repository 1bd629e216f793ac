#include "cli/output/tortuosity.h"

#include "cli/output/keys.h"

#include <math.h>

double tortuosity_figure(const answer *answer, unsigned number) {
    breadth_tortuosity is;
    if (answer->status || !breadth_grid_result_tortuosity(answer->result, &is)) return NAN;
    return (double[TORTUOSITY_FIGURES]){is.porosity, is.spanning_porosity, is.tortuosity,
                                        is.least_tortuosity}[number];
}

void tortuosity_add_header(text *table) {
    for (unsigned i = 0; i < TORTUOSITY_FIGURES; i++)
        text_format(table, "%s  ", KEYS[KEY_POROSITY + i].name);
    text_format(table, "%s\n", KEYS[KEY_INPUT].name);
}

void tortuosity_add_row(const answer *answer) {
    text *table = answer->text;
    if (!answer->request->output.is_batch) {
        if (answer->status) return;
        tortuosity_add_header(table);
    }
    for (unsigned i = 0; i < TORTUOSITY_FIGURES; i++) {
        const int width = (int)strlen(KEYS[KEY_POROSITY + i].name);
        const double figure = tortuosity_figure(answer, i);
        if (isnan(figure))
            text_format(table, "%*s  ", width, answer->status ? answer_status_name(answer) : "-");
        else
            text_format(table, "%*.6f  ", width, figure);
    }
    text_add_field(table, answer->input);
    text_add(table, "\n");
}

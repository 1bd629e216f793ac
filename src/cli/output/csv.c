#include "cli/output/csv.h"

#include "cli/output/keys.h"
#include "cli/output/tortuosity.h"

#include <math.h>

static const answer_key COLUMNS[] = {KEY_INPUT,  KEY_QUERY, KEY_STATUS,       KEY_STEPS,
                                     KEY_STATES, KEY_DEPTH, KEY_LOAD_SECONDS, KEY_SEARCH_SECONDS};

void csv_add_header(text *csv, const search_request *search) {
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++)
        text_format(csv, "%s%s", i ? "," : "", KEYS[COLUMNS[i]].name);
    if (search->weighted) text_format(csv, ",%s", KEYS[KEY_COST].name);
    for (unsigned i = 0; search->tortuosity && i < TORTUOSITY_FIGURES; i++)
        text_format(csv, ",%s", KEYS[KEY_POROSITY + i].name);
    text_add(csv, "\n");
}

static text *next_field(text *csv) {
    text_add(csv, ",");
    return csv;
}

static void add_optional(text *csv, bool has_value, uint64_t value) {
    next_field(csv);
    if (has_value) text_add_number(csv, value);
}

static void add_real(text *csv, double value) {
    next_field(csv);
    if (!isnan(value)) text_add_real(csv, value);
}

void csv_add_answer(answer *answer) {
    const search_request *search = &answer->request->search;
    text *csv = answer->text;
    const bool found = answer_is_found(answer), has_counts = answer_has_counts(answer);
    text_add_csv(csv, answer->input);
    add_optional(csv, answer->query, answer->query);
    text_add(next_field(csv), answer_status_name(answer));
    add_optional(csv, found, found ? breadth_result_steps(answer->result) : 0);
    add_optional(csv, has_counts, answer_states(answer));
    add_optional(csv, has_counts && !search->weighted, answer_depth(answer));
    text_add_seconds(next_field(csv), answer->load_seconds);
    text_add_seconds(next_field(csv), answer->search_seconds);
    if (search->weighted) add_real(csv, answer_cost(answer));
    for (unsigned i = 0; search->tortuosity && i < TORTUOSITY_FIGURES; i++)
        add_real(csv, tortuosity_figure(answer, i));
    text_add(csv, "\n");
}

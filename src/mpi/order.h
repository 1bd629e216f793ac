/* The leader runs the ordinary program. The other ranks wait for its orders. All ranks are one
 * build on one kind of machine, so structs travel as they are. */
#ifndef BREADTH_MPI_ORDER_H
#define BREADTH_MPI_ORDER_H

#include "cli/batch/fingerprint.h"
#include "cli/batch/report.h"

typedef enum order_kind { ORDER_INPUTS, ORDER_PARTS, ORDER_SEARCH, ORDER_END } order_kind;

typedef struct order {
    order_kind kind;
    char fingerprint[FINGERPRINT_SIZE];
    /* For the queries or cases of one input. */
    uint64_t input, part_count;
    double seconds_spent; /* of the input's --timeout */
    /* For a search of rules. */
    size_t rule_count;
    bool has_start, has_goal, is_judges_form, epsilon_is_empty;
    /* For the end. */
    bool wants_stats;
} order;

/* On the leader, these send. On the others they fill in what was sent, and the text, which starts
 * empty, is the caller's to free. Each order is followed by the names of the inputs, and that of a
 * search by its rules. */
void order_share(order *order);
void order_share_text(text *strings);

#endif

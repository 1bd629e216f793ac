/* The leader runs the ordinary program. The other ranks wait for its orders. All ranks are one
 * build on one kind of machine, so structs travel as they are. */
#ifndef BREADTH_MPI_ORDER_H
#define BREADTH_MPI_ORDER_H

#include "cli/crew.h"

typedef enum order_kind { ORDER_INPUTS, ORDER_QUERIES, ORDER_SEARCH, ORDER_END } order_kind;

typedef struct order {
    order_kind kind;
    uint64_t strings_length;
    /* For inputs and queries; the strings are the names of all inputs. */
    uint64_t input, query_count, job_count;
    double seconds_spent; /* of the input's --timeout */
    char fingerprint[FINGERPRINT_SIZE];
    /* For a search; the strings are both sides of each rule, then the starts, then the goals. */
    size_t rule_count;
    breadth_space_query query; /* its pointers mean nothing to other ranks */
    /* For the end. */
    bool wants_stats;
} order;

void order_give(order order, const text *strings);

/* The strings are the caller's to free. */
order order_take(text *strings);

/* Each pair is one step: the leader's side, which is a function of its crew, and the others'. */
void share_lead(const session *session, problem *problem, uint64_t count, feed *feed);
void share_follow(const request *request, const order *order, const text *names);

breadth_status span_lead(const problem *problem, const breadth_space_query *query,
                         const breadth_options *options, breadth_result **result,
                         breadth_error *error);
void span_follow(const request *request, const order *order, const text *strings);

#endif

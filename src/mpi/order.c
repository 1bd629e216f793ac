#include "mpi/order.h"

#include "mpi/wire.h"

void order_give(order order, const text *strings) {
    if (strings->failed) wire_abort("no memory for a message");
    order.strings_length = strings->length;
    wire_broadcast(&order, sizeof order);
    wire_broadcast(strings->bytes, strings->length);
}

order order_take(text *strings) {
    order order;
    wire_broadcast(&order, sizeof order);
    *strings = (text){0};
    if (!text_grow(strings, order.strings_length)) wire_abort("no memory for a message");
    strings->length = order.strings_length;
    wire_broadcast(strings->bytes, strings->length);
    return order;
}

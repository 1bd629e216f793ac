#include "mpi/order.h"

#include "mpi/transport.h"

void order_share(order *order) { transport_broadcast(order, sizeof *order); }

void order_share_text(text *strings) {
    size_t length = strings->length;
    transport_broadcast(&length, sizeof length);
    if (strings->failed || (WORLD.rank != LEADER && !text_grow(strings, length)))
        transport_abort("no memory for a message");
    strings->length = length;
    transport_broadcast(strings->bytes, length);
}

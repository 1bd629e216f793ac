/* Stands between the libraries and the system's allocators, through the linker's --wrap. */
#ifndef BREADTH_TESTS_API_ALLOCATOR_H
#define BREADTH_TESTS_API_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>

/* Counting from now and from 0, requests `first` to `last` will fail. */
void allocator_refuse(size_t first, size_t last);
bool allocator_has_refused(void);

size_t allocator_blocks_held(void);
size_t allocator_bytes_mapped(void);

#endif

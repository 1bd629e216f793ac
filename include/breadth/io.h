/* All of libbreadth-io: reads problems from files and writes results to them. */
#ifndef BREADTH_IO_H
#define BREADTH_IO_H

#include <breadth/read.h>
#include <breadth/write.h>

#endif

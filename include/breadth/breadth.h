/* All of libbreadth: exact shortest paths through grids, rule sets and word lists in memory.
 * The file readers and writers are in <breadth/io.h> and libbreadth-io. */
#ifndef BREADTH_BREADTH_H
#define BREADTH_BREADTH_H

#include <breadth/base.h>
#include <breadth/batch.h>
#include <breadth/cluster.h>
#include <breadth/costs.h>
#include <breadth/custom.h>
#include <breadth/generate.h>
#include <breadth/grid.h>
#include <breadth/puzzle.h>
#include <breadth/result.h>
#include <breadth/space.h>
#include <breadth/strings.h>

#endif

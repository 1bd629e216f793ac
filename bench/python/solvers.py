"""Each library's way from a boolean array to an answer, with four moves.

A solver is made from the array, in whatever form its library needs, and that time counts. In its
distances, a cell out of reach is negative or huge.
"""

from typing import Any

import dijkstra3d
import numpy as np
import pyastar2d
import scipy.sparse
import scipy.sparse.csgraph
import skimage.graph
import tcod.path
from numpy.typing import NDArray

import breadth

Cell = tuple[int, int]
Cells = NDArray[np.bool_]


def costs_of(cells: Cells) -> NDArray[np.float32]:
    return np.where(cells, np.float32(1), np.float32(np.inf))


class Solver:
    name: str

    def __init__(self, cells: Cells) -> None:
        self.cells = cells

    def distances(self, start: Cell) -> Any:
        raise NotImplementedError

    def path(self, start: Cell, goal: Cell) -> Any:
        raise NotImplementedError

    def steps_many(self, starts: list[Cell], goals: list[Cell]) -> Any:
        return [len(self.path(*pair)) - 1 for pair in zip(starts, goals, strict=True)]


class Breadth(Solver):
    name = "breadth"
    threads: int | None = None

    def __init__(self, cells: Cells) -> None:
        self.grid = breadth.Grid(cells, threads=self.threads)

    def distances(self, start: Cell) -> Any:
        return self.grid.distances(start, threads=self.threads)

    def path(self, start: Cell, goal: Cell) -> Any:
        return self.grid.path(start, goal, threads=self.threads)

    def steps_many(self, starts: list[Cell], goals: list[Cell]) -> Any:
        return self.grid.steps_many(starts, goals, threads=self.threads)


class BreadthAlone(Breadth):
    name = "on 1 thread"
    threads = 1


class ScikitImage(Solver):
    name = "scikit-image"

    def __init__(self, cells: Cells) -> None:
        self.graph = skimage.graph.MCP(costs_of(cells), fully_connected=False)

    def distances(self, start: Cell) -> Any:
        return self.graph.find_costs([start])[0] - 1  # it charges for the first cell too

    def path(self, start: Cell, goal: Cell) -> Any:
        self.graph.find_costs([start], [goal])
        return self.graph.traceback(goal)


class SciPy(Solver):
    name = "SciPy"

    def __init__(self, cells: Cells) -> None:
        self.shape = cells.shape
        cols = cells.shape[1]
        ringed = np.pad(cells, 1)
        beside = [ringed[:-2, 1:-1], ringed[1:-1, :-2], ringed[1:-1, 2:], ringed[2:, 1:-1]]
        steps = (np.stack(beside, axis=-1) & cells[..., None]).reshape(-1, 4)
        sources, moves = np.nonzero(steps)
        targets = (sources + np.array([-cols, -1, 1, cols])[moves]).astype(np.int32)
        firsts = np.concatenate([[0], steps.sum(axis=1).cumsum()]).astype(np.int32)
        edges = np.ones(len(targets)), targets, firsts
        self.graph = scipy.sparse.csr_array(edges, shape=(cells.size, cells.size))

    def distances(self, start: Cell) -> Any:
        source = np.ravel_multi_index(start, self.shape)
        return scipy.sparse.csgraph.dijkstra(self.graph, indices=source).reshape(self.shape)

    def path(self, start: Cell, goal: Cell) -> Any:
        source, target = (np.ravel_multi_index(end, self.shape) for end in (start, goal))
        parents = memoryview(scipy.sparse.csgraph.breadth_first_order(self.graph, target)[1])
        nodes = [int(source)]
        while nodes[-1] != target:
            nodes.append(parents[nodes[-1]])
        return np.transpose(np.unravel_index(nodes, self.shape))


class Tcod(Solver):
    name = "tcod"

    def __init__(self, cells: Cells) -> None:
        self.costs = cells.view(np.uint8)
        self.graph = tcod.path.SimpleGraph(cost=self.costs, cardinal=1, diagonal=0)

    def distances(self, start: Cell) -> Any:
        field = tcod.path.maxarray(self.costs.shape, np.int32)
        field[start] = 0
        return tcod.path.dijkstra2d(field, self.costs, 1, None, out=field)

    def path(self, start: Cell, goal: Cell) -> Any:
        finder = tcod.path.Pathfinder(self.graph)
        finder.add_root(start)
        return finder.path_to(goal)


class Dijkstra3d(Solver):
    """It works in column order, so it is given the transpose, which it need not copy."""

    name = "dijkstra3d"

    def distances(self, start: Cell) -> Any:
        return dijkstra3d.distance_field(costs_of(self.cells).T, start[::-1], connectivity=4).T

    def path(self, start: Cell, goal: Cell) -> Any:
        path = dijkstra3d.binary_dijkstra(self.cells.T, start[::-1], goal[::-1], connectivity=4)
        return path[:, 1::-1]


class Pyastar2d(Solver):
    name = "pyastar2d"

    def __init__(self, cells: Cells) -> None:
        self.costs = costs_of(cells)

    def path(self, start: Cell, goal: Cell) -> Any:
        return pyastar2d.astar_path(self.costs, start, goal)


PEERS: list[type[Solver]] = [ScikitImage, SciPy, Tcod, Dijkstra3d, Pyastar2d]

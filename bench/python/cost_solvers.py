"""Each library's way from an array of costs to an answer, with 8 or 26 neighbours.

A wall is infinity. A step costs the cell that it enters or, if it is geometric, its true length
times the mean of its two cells. Paths go from the first cell to the last.
"""

import itertools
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

Costs = NDArray[np.float32]


class CostSolver:
    name: str

    def __init__(self, costs: Costs) -> None:
        self.costs = costs
        self.first, self.last = (0,) * costs.ndim, tuple(side - 1 for side in costs.shape)

    def field(self, geometric: bool) -> Any:
        raise NotImplementedError

    def path(self, geometric: bool) -> Any:
        raise NotImplementedError

    def need(self, possible: bool) -> None:
        if not possible:
            raise NotImplementedError


class Breadth(CostSolver):
    name = "breadth"
    threads: int | None = None

    def ask(self, geometric: bool) -> tuple[breadth.Grid, breadth.GridOptions]:
        charge: Any = "mean" if geometric else "enter"
        grid = breadth.Grid.from_costs(self.costs, charge, threads=self.threads)
        return grid, {"diagonal": "cut", "euclidean": geometric, "threads": self.threads}

    def field(self, geometric: bool) -> Any:
        grid, options = self.ask(geometric)
        return grid.distances(self.first, **options)

    def path(self, geometric: bool) -> Any:
        grid, options = self.ask(geometric)
        return grid.path(self.first, self.last, **options)


class BreadthAlone(Breadth):
    name = "on 1 thread"
    threads = 1


class ScikitImage(CostSolver):
    name = "scikit-image"

    def graph(self, geometric: bool) -> Any:
        return (skimage.graph.MCP_Geometric if geometric else skimage.graph.MCP)(self.costs)

    def field(self, geometric: bool) -> Any:
        field = self.graph(geometric).find_costs([self.first])[0]
        return field - field[self.first]  # MCP charges for the first cell too

    def path(self, geometric: bool) -> Any:
        graph = self.graph(geometric)
        graph.find_costs([self.first], [self.last])
        return graph.traceback(self.last)


class SciPy(CostSolver):
    name = "SciPy"

    def search(self, geometric: bool) -> Any:
        self.need(self.costs.ndim == 2)  # a volume's 26 edges a cell take too much memory
        rows, cols = self.costs.shape
        ringed = np.pad(self.costs.astype(np.float64), 1, constant_values=np.inf)
        moves = np.array([move for move in itertools.product((-1, 0, 1), repeat=2) if any(move)])
        steps = np.stack([ringed[1 + r :, 1 + c :][:rows, :cols] for r, c in moves], axis=-1)
        if geometric:
            steps = (steps + self.costs[..., None]) / 2 * np.hypot(*moves.T)
        steps = steps.reshape(-1, len(moves))
        possible = np.isfinite(steps)
        sources, kinds = np.nonzero(possible)
        targets = (sources + (moves @ (cols, 1))[kinds]).astype(np.int32)
        firsts = np.concatenate([[0], possible.sum(axis=1).cumsum()]).astype(np.int32)
        graph = scipy.sparse.csr_array((steps[possible], targets, firsts), shape=(rows * cols,) * 2)
        return scipy.sparse.csgraph.dijkstra(graph, indices=0, return_predecessors=True)

    def field(self, geometric: bool) -> Any:
        return self.search(geometric)[0].reshape(self.costs.shape)

    def path(self, geometric: bool) -> Any:
        parents = memoryview(self.search(geometric)[1])
        nodes = [self.costs.size - 1]
        while nodes[-1]:
            nodes.append(parents[nodes[-1]])
        return np.transpose(np.unravel_index(nodes[::-1], self.costs.shape))


class Tcod(CostSolver):
    """It takes only whole costs."""

    name = "tcod"

    def whole_costs(self, geometric: bool) -> NDArray[np.int32]:
        self.need(self.costs.ndim == 2 and not geometric)
        return self.costs.astype(np.int32)

    def field(self, geometric: bool) -> Any:
        costs = self.whole_costs(geometric)
        field = tcod.path.maxarray(costs.shape, np.int32)
        field[self.first] = 0
        return tcod.path.dijkstra2d(field, costs, 1, 1, out=field)

    def path(self, geometric: bool) -> Any:
        graph = tcod.path.SimpleGraph(cost=self.whole_costs(geometric), cardinal=1, diagonal=1)
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(self.first)
        return finder.path_to(self.last)


class Dijkstra3d(CostSolver):
    """It is given the transpose, which it need not copy. It has true lengths only in a mask."""

    name = "dijkstra3d"

    def field(self, geometric: bool) -> Any:
        if not geometric:
            neighbours = 3**self.costs.ndim - 1
            return dijkstra3d.distance_field(self.costs.T, self.first, connectivity=neighbours).T
        self.need(self.costs.ndim == 3)
        return dijkstra3d.euclidean_distance_field((self.costs == 1).T, self.first).T

    def path(self, geometric: bool) -> Any:
        self.need(not geometric)
        axes = self.costs.ndim
        path = dijkstra3d.dijkstra(
            self.costs.T, self.first, self.last[::-1], connectivity=3**axes - 1
        )
        return path[:, axes - 1 :: -1]


class Pyastar2d(CostSolver):
    name = "pyastar2d"

    def path(self, geometric: bool) -> Any:
        self.need(self.costs.ndim == 2 and not geometric)
        return pyastar2d.astar_path(self.costs, self.first, self.last, allow_diagonal=True)


COST_SOLVERS: list[type[CostSolver]] = [
    Breadth,
    BreadthAlone,
    ScikitImage,
    SciPy,
    Tcod,
    Dijkstra3d,
    Pyastar2d,
]

"""A plain search, to which the package's answers are held."""

import heapq
import itertools
import math
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).parents[2]
DATA = ROOT / "data"

Cell = tuple[int, int]
State = TypeVar("State", bound=Hashable)


def search(
    starts: Iterable[State], successors: Callable[[State], Iterable[State]]
) -> dict[State, int]:
    steps = dict.fromkeys(starts, 0)
    queue = deque(steps)
    while queue:
        state = queue.popleft()
        for successor in successors(state):
            if successor not in steps:
                steps[successor] = steps[state] + 1
                queue.append(successor)
    return steps


def distances(
    cells: NDArray[Any], starts: Iterable[Cell], diagonal: bool | str = False
) -> NDArray[np.int64]:
    floor = {(row, col) for row, col in np.argwhere(cells).tolist()}

    def neighbours(cell: Cell) -> set[Cell]:
        row, col = cell
        near = {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
        for r, c in [(row + i, col + j) for i in (-1, 1) for j in (-1, 1)]:
            if diagonal == "cut" or (diagonal and {(r, col), (row, c)} <= floor):
                near.add((r, c))
        return near & floor

    field = np.full(cells.shape, -1)
    for cell, steps in search(floor.intersection(starts), neighbours).items():
        field[cell] = steps
    return field


def cheapest(
    costs: NDArray[Any], start: tuple[int, ...], spacing: tuple[float, ...], mean: bool = False
) -> NDArray[np.float64]:
    """By true lengths, to every neighbour, whatever is beside the step."""
    field = np.full(costs.shape, np.inf)
    floor = set(map(tuple, np.argwhere(np.isfinite(costs)).tolist()))
    heap = [(0.0, start)]
    while heap:
        cost, cell = heapq.heappop(heap)
        if field[cell] < np.inf:
            continue
        field[cell] = cost
        for move in itertools.product((-1, 0, 1), repeat=costs.ndim):
            near = tuple(x + by for x, by in zip(cell, move, strict=True))
            if near in floor and field[near] == np.inf:
                charge = (costs[cell] + costs[near]) / 2 if mean else costs[near]
                length = math.hypot(*np.multiply(move, spacing))
                heapq.heappush(heap, (cost + length * float(charge), near))
    return field

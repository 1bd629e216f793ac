"""A plain search, to which the package's answers are held."""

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

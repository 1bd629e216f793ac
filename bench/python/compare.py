"""Time breadth beside other Python libraries on the same arrays, and compare their answers."""

import argparse
import functools
import importlib.metadata
import sys
import time
import timeit
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

import breadth
from solvers import PEERS, Breadth, BreadthAlone, Cells, Solver

SOLVERS: list[type[Solver]] = [Breadth, BreadthAlone, *PEERS]
ENOUGH_SECONDS = 2  # of repeats, for one solver of one task


class Task(NamedTuple):
    name: str
    cells: Cells
    solve: Callable[[Solver], Any]
    essence: Callable[[Any], Any]  # what all right answers have in common


def cells_of(kind: str, side: int, density: str = "") -> Cells:
    """A maze needs an odd side, so it gets a row and a column of walls."""
    made = side - 1 if kind != "noise" and side % 2 == 0 else side
    cells = np.asarray(breadth.Grid.generate(f"{kind}:{made}x{made}{density}"))
    return np.pad(cells, (0, side - made))


def field_task(kind: str, side: int, density: str = "") -> Task:
    cells = cells_of(kind, side, density)
    return Task(
        f"distances, {kind} {side}",
        cells,
        lambda solver: solver.distances((0, 0)),
        lambda field: np.where((field >= 0) & (field < cells.size), field, -1),
    )


def path_task(kind: str, side: int) -> Task:
    cells = cells_of(kind, side)
    corner = side - 1 - (side % 2 == 0)

    def ends_and_length(path: Any) -> list[int]:
        path = np.asarray(path, np.int64)
        walkable = cells[tuple(path.T)].all() and (abs(np.diff(path, axis=0)).sum(1) == 1).all()
        return [*path[0], *path[-1], len(path) if walkable else -1]

    return Task(
        f"one path, {kind} {side}",
        cells,
        lambda solver: solver.path((0, 0), (corner, corner)),
        ends_and_length,
    )


def pairs_task(kind: str, side: int, count: int, density: str = "") -> Task:
    cells = cells_of(kind, side, density)
    connected = np.argwhere(breadth.Grid(cells).distances((0, 0)) >= 0)
    ends = [
        (row, col) for row, col in np.random.default_rng(1).choice(connected, 2 * count).tolist()
    ]
    return Task(
        f"{count} pairs, {kind} {side}",
        cells,
        lambda solver: solver.steps_many(ends[:count], ends[count:]),
        np.asarray,
    )


def tasks(side: int, pairs: int) -> Iterator[Task]:
    for size in (256, side):
        yield field_task("noise", size, ":0.2")
        yield field_task("rooms", size)
        yield field_task("braid", size)
    yield path_task("kruskal", side)
    yield path_task("backtracker", side)
    yield pairs_task("noise", 256, pairs, ":0.2")
    yield pairs_task("rooms", 256, pairs)


def best_time(task: Task, solver: type[Solver]) -> tuple[float, Any]:
    times: list[float] = []
    while sum(times) < ENOUGH_SECONDS and len(times) < 50:
        began = time.perf_counter()
        answer = task.solve(solver(task.cells))
        times.append(time.perf_counter() - began)
    return min(times), task.essence(answer)


def compare(task: Task) -> None:
    print(f"{task.name:28}", end="", flush=True)
    seconds: dict[type[Solver], float] = {}
    ours = None
    for solver in SOLVERS:
        try:
            seconds[solver], answer = best_time(task, solver)
        except NotImplementedError:
            print(f"{'-':>13}", end="")
            continue
        ours = answer if ours is None else ours
        if not np.array_equal(answer, ours):
            sys.exit(f"\n{solver.name} and breadth disagree")
        print(f"{1000 * seconds[solver]:13.2f}", end="", flush=True)
    fastest = min(seconds[peer] for peer in PEERS if peer in seconds)
    print(f"{fastest / seconds[Breadth]:12.1f}x")


def time_tiny_calls() -> None:
    grid = breadth.Grid.generate("kruskal:9x9")
    calls: dict[str, Callable[[], object]] = {
        "steps": functools.partial(grid.steps, (0, 0), (8, 8)),
        "path": functools.partial(grid.path, (0, 0), (8, 8)),
        "distances": functools.partial(grid.distances, (0, 0)),
    }
    if grid.steps((0, 0), (8, 8), verify=True) != grid.distances((0, 0), verify=True)[8, 8]:
        sys.exit("breadth disagrees with itself")
    print("\nOne call on a 9 x 9 maze that is already made, in microseconds")
    for name, call in calls.items():
        print(f"{name:28}{min(timeit.repeat(call, number=1000, repeat=20)) * 1000:13.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=4096, help="of the large grids")
    parser.add_argument("--pairs", type=int, default=1000, help="on the small ones")
    arguments = parser.parse_args()
    print(", ".join(f"{peer.name} {importlib.metadata.version(peer.name)}" for peer in PEERS))
    print("\nMilliseconds from a boolean array to the answer, and breadth over its fastest peer")
    names = [solver.name for solver in SOLVERS]
    print(" " * 28 + "".join(f"{name:>13}" for name in [*names, "faster by"]))
    for task in tasks(arguments.side, arguments.pairs):
        compare(task)
    time_tiny_calls()


if __name__ == "__main__":
    main()
